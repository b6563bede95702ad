//! `gl_ClipDistance` and `gl_CullDistance` (`WEBGL_clip_cull_distance`). Unless the shader declares
//! one again with a size, it is as long as its constant subscripts need, and takes no others.

use super::Checker;
use crate::diagnostic::{Code, Report};
use crate::lang::{BuiltinVariable, Type};
use crate::source::{Id, Span};
use crate::tree::{Expr, Variable};

/// What is known so far of the two arrays. One that has been declared again is `None`.
pub(super) struct Distances {
    clip: Option<Unsized>,
    cull: Option<Unsized>,
}

#[derive(Clone, Copy, Default)]
struct Unsized {
    needed_length: u32,
    /// The uses that are neither a constant subscript nor `.length()`. Each use is counted when the
    /// name is read, and taken off again if one of those follows.
    uses_that_need_a_size: u32,
}

impl Distances {
    pub fn new() -> Self {
        Self { clip: Some(Unsized::default()), cull: Some(Unsized::default()) }
    }

    fn still_unsized(&mut self, builtin: BuiltinVariable) -> Option<&mut Unsized> {
        match builtin {
            BuiltinVariable::ClipDistance => self.clip.as_mut(),
            BuiltinVariable::CullDistance => self.cull.as_mut(),
            _ => None,
        }
    }

    pub fn note_redeclaration(&mut self, builtin: BuiltinVariable) {
        match builtin {
            BuiltinVariable::ClipDistance => self.clip = None,
            BuiltinVariable::CullDistance => self.cull = None,
            _ => {}
        }
    }
}

impl Checker<'_> {
    /// Notes that an expression names `variable`, if that is an array of distances with no size.
    pub(super) fn note_use_of_distances(&mut self, variable: Id<Variable>) {
        if let Some(builtin) = self.tree.variables[variable].builtin
            && let Some(array) = self.distances.still_unsized(builtin)
        {
            array.uses_that_need_a_size += 1;
        }
    }

    /// If `base` is an array of distances with no size, notes that this use of it needs only
    /// `length` elements, and gives its length so far.
    pub(super) fn note_sized_use_of_distances(
        &mut self,
        base: Id<Expr>,
        length: u32,
    ) -> Option<u32> {
        let builtin = self.as_builtin_variable(base)?;
        let array = self.distances.still_unsized(builtin)?;
        array.needed_length = array.needed_length.max(length);
        // A `.length()` before any subscript has no answer.
        if array.needed_length > 0 {
            array.uses_that_need_a_size = array.uses_that_need_a_size.saturating_sub(1);
        }
        Some(array.needed_length)
    }

    /// Settles both lengths, and checks their sum.
    pub(super) fn finish_distances(&mut self) {
        let mut total = 0;
        let mut last_span = Span::default();
        for builtin in [BuiltinVariable::ClipDistance, BuiltinVariable::CullDistance] {
            let Some(id) = self.tree.builtin(builtin) else { continue };
            if let Some(&mut array) = self.distances.still_unsized(builtin) {
                self.size_by_use(id, array);
            }
            let variable = &self.tree.variables[id];
            total += self.tree.types.part_count(variable.ty);
            last_span = variable.span;
        }
        let most = self.limits.max_combined_clip_and_cull_distances;
        if total > most {
            let message = format!("there are {total} clip and cull distances, but room for {most}");
            self.error(Code::BUILTIN_REDECLARATION, last_span, message);
        }
    }

    fn size_by_use(&mut self, id: Id<Variable>, array: Unsized) {
        self.tree.variables[id].ty = self.tree.types.array(Type::FLOAT, array.needed_length.max(1));
        if array.uses_that_need_a_size > 0 {
            let Variable { name, span, .. } = self.tree.variables[id];
            let name = self.text(name);
            let message = format!("`{name}` has no size, so it takes constant subscripts only");
            let help = format!("declare it again with a size, as in `float {name}[2]`");
            self.report(Report::error(Code::BUILTIN_REDECLARATION, span, message).help(help));
        }
    }
}
