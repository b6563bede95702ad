//! Arrays that are declared with no size (GLSL 4.60, section 4.1.9). Unless a later declaration
//! gives one, each is as long as its constant subscripts need, and takes no others. A browser's
//! shader has just two: `gl_ClipDistance` and `gl_CullDistance`.

use super::scope::Symbol;
use super::{Checker, Named};
use crate::diagnostic::{Code, Report};
use crate::lang::{Length, Rate, Type};
use crate::source::{Id, Map, Span};
use crate::tree::{Expr, ExprKind, Variable};

/// One array of a variable's type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct Dimension {
    variable: Id<Variable>,
    /// The member of a uniform block that has it.
    member: Option<u32>,
    /// How many arrays are around it, in that variable or member.
    depth: u8,
}

impl Dimension {
    fn outermost(variable: Id<Variable>) -> Self {
        Self { variable, member: None, depth: 0 }
    }
}

#[derive(Default)]
pub(super) struct ImplicitSizes {
    /// In the order of their ids.
    variables: Vec<Id<Variable>>,
    /// One more than the highest subscript so far.
    needed: Map<Dimension, u32>,
    /// For a built-in variable, the most elements that the device lets it have.
    most: Map<Id<Variable>, u32>,
    /// The members of blocks whose locations depend on such a size, in order.
    followers: Vec<Id<Variable>>,
}

impl Checker<'_> {
    /// Has a new variable's arrays get their sizes at the end, if any has none.
    pub(super) fn await_sizes(&mut self, id: Id<Variable>, most: Option<u32>) {
        if self.tree.types.contents(self.tree.variables[id].ty).has_open_array {
            self.implicit_sizes.variables.push(id);
            self.implicit_sizes.most.extend(most.map(|most| (id, most)));
        }
    }

    /// Has a block's member go after the one before it, once that has its size.
    pub(super) fn await_location(&mut self, member: Id<Variable>) {
        self.implicit_sizes.followers.push(member);
    }

    /// What the outermost array of a variable needs so far.
    pub(super) fn needed_length(&self, id: Id<Variable>) -> u32 {
        self.needed(Dimension::outermost(id))
    }

    fn needed(&self, dimension: Dimension) -> u32 {
        self.implicit_sizes.needed.get(&dimension).copied().unwrap_or(0)
    }

    pub(super) fn is_unsized(&self, ty: Type) -> bool {
        matches!(self.tree.types.as_declared_array(ty), Some((_, Length::Unsized)))
    }

    /// Which array an expression of such a type is.
    fn dimension(&self, mut array: Id<Expr>) -> Option<Dimension> {
        let mut depth = 0;
        loop {
            match self.tree.exprs[array].kind {
                ExprKind::Index(outer, _) => array = outer,
                ExprKind::Variable(variable) => {
                    return Some(Dimension { variable, member: None, depth });
                }
                ExprKind::Field(block, member) => {
                    let variable = self.tree.root_variable(block)?;
                    return Some(Dimension { variable, member: Some(member), depth });
                }
                _ => return None,
            }
            depth += 1;
        }
    }

    /// Whether `dimension` is the one that has an element for each vertex.
    fn is_of_vertices(&self, dimension: Dimension) -> bool {
        let variable = &self.tree.variables[dimension.variable];
        dimension.depth == 0 && self.tree.decorations_of(variable).rate == Rate::PerVertex
    }

    /// One more than the highest subscript that an array with no size takes.
    pub(super) fn bound_of_unsized(&self, array: Id<Expr>) -> Option<u32> {
        let dimension = self.dimension(array).filter(|&found| !self.is_of_vertices(found))?;
        self.implicit_sizes.most.get(&dimension.variable).copied()
    }

    pub(super) fn note_subscript_of_unsized(&mut self, array: Id<Expr>, position: u32) {
        if let Some(dimension) = self.dimension(array) {
            let needed = self.implicit_sizes.needed.entry(dimension).or_default();
            *needed = (*needed).max(position + 1);
        }
    }

    /// A tessellation control shader may use its outputs before it says how many there are.
    pub(super) fn takes_any_subscript(&self, array: Id<Expr>) -> bool {
        self.tree.stage.facts().has_arrayed_outputs
            && self.dimension(array).is_some_and(|dimension| self.is_of_vertices(dimension))
    }

    /// What Chromium gives for `.length()`: the elements that the subscripts so far need.
    pub(super) fn length_so_far(&self, array: Id<Expr>) -> Option<u32> {
        Some(self.needed(self.dimension(array)?)).filter(|&length| length > 0)
    }

    /// The error for any other use of an array with no size.
    #[cold]
    pub(super) fn needs_size(&self, array: Id<Expr>) -> Report {
        let span = self.span_of(array);
        let root = self.tree.root_variable(array).map(|id| &self.tree.variables[id]);
        let name = root.map_or("", |variable| self.text(variable.name));
        let message = "this array has no size yet, so it takes constant subscripts only";
        if self.dimension(array).is_some_and(|dimension| self.is_of_vertices(dimension)) {
            let report = Report::error(Code::ARRAY, span, message);
            return report.help("put the `layout` that gives the number of vertices above this");
        }
        if root.is_some_and(|variable| variable.builtin.is_some()) {
            let message = format!("`{name}` has no size, so it takes constant subscripts only");
            let help = format!("declare it again with a size, as in `float {name}[2]`");
            return Report::error(Code::BUILTIN_REDECLARATION, span, message).help(help);
        }
        Report::error(Code::ARRAY, span, message).help("give it a size where it is declared")
    }

    /// Takes the declaration of `named` as giving a size to the array of that name, if it does.
    pub(super) fn redeclare_array(&mut self, new: &Variable, named: Named) -> Option<Id<Variable>> {
        let Symbol::Variable(id) = self.scopes.find_here(named.name)? else { return None };
        let old = self.tree.variables[id];
        let (element, Length::Unsized) = self.tree.types.as_declared_array(old.ty)? else {
            return None;
        };
        let (new_element, length) = self.tree.types.as_declared_array(new.ty)?;
        if element != new_element || old.storage != new.storage {
            return None;
        }
        self.check_covers_subscripts(id, length, named.span);
        self.tree.variables[id].ty = new.ty;
        Some(id)
    }

    /// An array that gets a size late must have the elements that are already used.
    pub(super) fn check_covers_subscripts(
        &mut self,
        variable: Id<Variable>,
        length: Length,
        span: Span,
    ) {
        let needed = self.needed_length(variable);
        if needed > length.bound() {
            let message = format!("element {} of this array is already used", needed - 1);
            self.error(Code::ARRAY, span, message);
        }
    }

    pub(super) fn finish_implicit_sizes(&mut self) {
        for id in std::mem::take(&mut self.implicit_sizes.variables) {
            let mut variable = self.tree.variables[id];
            let ty = self.settled(variable.ty, Dimension::outermost(id));
            if ty != variable.ty && self.is_native() {
                self.decorate(&mut variable, |decorations| decorations.is_sized_by_use = true);
            }
            self.tree.variables[id] = Variable { ty, ..variable };
            if self.is_native() {
                self.check_late_bindings(&Variable { ty, ..variable });
            }
        }
        for member in std::mem::take(&mut self.implicit_sizes.followers) {
            let before = self.tree.variables[Id::new(member.index() - 1)];
            let location = self.location_after(&before, self.tree.decorations_of(&before).rate);
            self.tree.variables[member].location = location;
        }
    }

    /// `ty`, with the sizes that its subscripts need. `dimension` is its outermost array.
    fn settled(&mut self, ty: Type, dimension: Dimension) -> Type {
        if !self.tree.types.contents(ty).has_open_array {
            return ty;
        }
        if let Some((element, mut length)) = self.tree.types.as_declared_array(ty) {
            let element =
                self.settled(element, Dimension { depth: dimension.depth + 1, ..dimension });
            if length == Length::Unsized {
                length = Length::Fixed(self.needed(dimension).max(1));
            }
            return self.tree.types.array_of(element, length);
        }
        let Some(mut block) = self.tree.types.as_struct(ty).cloned() else { return ty };
        let mut has_changed = false;
        for (at, field) in (0..).zip(&mut block.fields) {
            let sized =
                self.settled(field.ty, Dimension { member: Some(at), depth: 0, ..dimension });
            has_changed |= std::mem::replace(&mut field.ty, sized) != sized;
        }
        if has_changed { self.tree.types.add_struct(block) } else { ty }
    }
}
