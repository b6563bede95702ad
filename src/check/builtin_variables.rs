//! Built-in variables: each enters the tree when the shader first names it. A few may be declared
//! again, to give them a size or a promise.

use super::scope::Symbol;
use super::{Checker, Declaration, Named};
use crate::diagnostic::{Code, Report};
use crate::lang::variables::{Form, Role, Row};
use crate::lang::{Bits, BuiltinVariable, Feature, Field, Precision, Struct, Type, words};
use crate::source::{Id, Name, Span};
use crate::tree::{Expr, ExprKind, Storage, Variable};

const POSITION: Name = words::known("gl_Position");

const DISTANCES: [BuiltinVariable; 2] =
    [BuiltinVariable::ClipDistance, BuiltinVariable::CullDistance];
const DEPTH_RANGE_FIELDS: [Name; 3] =
    [words::known("near"), words::known("far"), words::known("diff")];

/// `gl_ClipDistance` or `gl_CullDistance`, which unless it is declared again is as long as its
/// constant subscripts need.
#[derive(Clone, Copy, Default)]
pub(super) struct Distances {
    is_redeclared: bool,
    needed: u32,
    /// The uses that are neither a constant subscript nor `.length()`.
    other_uses: u32,
}

impl Checker<'_> {
    /// `None` if this shader does not have it.
    pub(super) fn builtin_variable(&mut self, row: &Row, named: Named) -> Option<Id<Variable>> {
        if !self.tree.has(row.needs) {
            return None;
        }
        self.note_feature(row.needs, named.span);
        match self.scopes.find(named.name) {
            Some(Symbol::Variable(id)) => Some(id),
            _ => Some(self.add_builtin(row, named)),
        }
    }

    /// A built-in variable in an expression.
    pub(super) fn use_builtin(&mut self, row: &Row, named: Named) -> Option<Id<Variable>> {
        let id = self.builtin_variable(row, named)?;
        if let Some(distances) = self.distances_of(self.tree.variables[id].builtin) {
            distances.other_uses += 1;
        }
        Some(id)
    }

    fn add_builtin(&mut self, row: &Row, Named { name, span }: Named) -> Id<Variable> {
        let ty = match row.form {
            Form::Plain(ty) => ty,
            Form::Array(element, length) => {
                self.tree.types.array(element, length(self.limits).max(1))
            }
            Form::DepthRange => {
                let field = |name| Field::new(name, span, Type::FLOAT, Some(Precision::High));
                self.add_struct(Struct { name, span, fields: DEPTH_RANGE_FIELDS.map(field).into() })
            }
        };
        let (storage, builtin, value) = match row.role {
            Role::Varying(it) => (self.tree.varying_storage(), Some(it), None),
            Role::Input(it) => (Storage::Input, Some(it), None),
            Role::Output(it) => (Storage::Output, Some(it), None),
            Role::Uniform(it) => (Storage::Uniform, Some(it), None),
            Role::Constant(of) => {
                (Storage::Const, None, Some(self.constant(&[Bits::from_i32(of(self.limits))])))
            }
        };
        let takes_precision = self.tree.types.without_array(ty).takes_precision();
        let precision = takes_precision.then_some(row.precision(&self.tree.features));
        let variable =
            Variable { builtin, value, precision, ..Variable::new(name, span, ty, storage) };
        let id = self.tree.variables.push(variable);
        self.tree.builtins.extend(builtin.map(|_| id));
        self.scopes.bind_builtin(name, id);
        id
    }

    /// The built-in variable that `id` is, whole.
    pub(super) fn builtin_named(&self, id: Id<Expr>) -> Option<BuiltinVariable> {
        match self.tree.exprs[id].kind {
            ExprKind::Variable(variable) => self.tree.variables[variable].builtin,
            _ => None,
        }
    }

    fn distances_of(&mut self, builtin: Option<BuiltinVariable>) -> Option<&mut Distances> {
        let at = DISTANCES.iter().position(|&it| Some(it) == builtin)?;
        Some(&mut self.distances[at]).filter(|distances| !distances.is_redeclared)
    }

    /// If `array` is an array of distances without a size, notes a use that needs `length`
    /// elements, and gives its length so far.
    pub(super) fn note_distance(&mut self, array: Id<Expr>, length: u32) -> Option<u32> {
        let distances = self.distances_of(self.builtin_named(array))?;
        distances.needed = distances.needed.max(length);
        distances.other_uses -= u32::from(distances.needed > 0 && distances.other_uses > 0);
        Some(distances.needed)
    }

    /// Takes the declaration of `named` as that of a built-in variable, if it may be one.
    pub(super) fn redeclare_builtin(
        &mut self,
        of: &Declaration,
        named: Named,
        ty: Type,
    ) -> Option<Id<Variable>> {
        let row = words::variable(named.name).filter(|row| self.tree.has(row.needs))?;
        let (Role::Varying(builtin) | Role::Output(builtin)) = row.role else { return None };
        let has_depth_layouts = self.has(Feature::DepthLayouts);
        if !(DISTANCES.contains(&builtin)
            || builtin == BuiltinVariable::FragDepth && has_depth_layouts)
        {
            return None;
        }
        let id = self.tree.builtin(builtin).unwrap_or_else(|| self.add_builtin(row, named));
        let original = self.tree.variables[id];
        let fits = match (self.tree.types.as_array(ty), self.tree.types.as_array(original.ty)) {
            (Some((element, length)), Some((wanted, most))) => element == wanted && length <= most,
            _ => ty == original.ty,
        };
        if self.scopes.find_here(named.name).is_some() {
            self.redeclared(named, Some(original.span));
        } else if original.used && DISTANCES.contains(&builtin) {
            let report =
                Report::error(Code::BUILTIN_REDECLARATION, named.span, "this comes too late");
            self.report(report.related(original.span, "it is used here, before it has its size"));
        } else if ty != Type::ERROR && (!fits || of.variable.storage != original.storage) {
            let direction = if original.storage == Storage::Input { "in" } else { "out" };
            let message = format!(
                "`{}` must stay within `{direction} {}`",
                row.name,
                self.spell(original.ty)
            );
            self.error(Code::BUILTIN_REDECLARATION, named.span, message);
        } else if of.is_interpolated || self.layout(of.layout).location.is_some() {
            let message = format!("`{}` takes no interpolation and no location", row.name);
            self.error(Code::BUILTIN_REDECLARATION, named.span, message);
        } else if fits {
            let variable = &mut self.tree.variables[id];
            (variable.ty, variable.span) = (ty, named.span);
            variable.invariant |= of.variable.invariant;
        }
        if let Some(distances) = self.distances_of(Some(builtin)) {
            distances.is_redeclared = true;
        }
        if let Some((layout, _)) =
            self.layout(of.layout).depth.filter(|_| builtin == BuiltinVariable::FragDepth)
        {
            self.tree.depth_layout = layout;
        }
        self.scopes.bind(named.name, Symbol::Variable(id));
        Some(id)
    }

    pub(super) fn finish_builtins(&mut self) {
        // Every vertex shader has a position, if only the zero that it starts as.
        if self.has(Feature::VertexOutputs)
            && self.tree.builtin(BuiltinVariable::Position).is_none()
            && let Some(row) = words::variable(POSITION)
        {
            self.add_builtin(row, Named { name: POSITION, span: Span::default() });
        }
        let (mut total, mut last) = (0, Span::default());
        for (builtin, distances) in DISTANCES.into_iter().zip(self.distances) {
            let Some(id) = self.tree.builtin(builtin) else { continue };
            let Variable { name, span, .. } = self.tree.variables[id];
            if !distances.is_redeclared {
                self.tree.variables[id].ty =
                    self.tree.types.array(Type::FLOAT, distances.needed.max(1));
                if distances.other_uses > 0 {
                    let name = self.text(name);
                    let help = format!("declare it again with a size, as in `float {name}[2]`");
                    let message =
                        format!("`{name}` has no size, so it takes constant subscripts only");
                    self.report(
                        Report::error(Code::BUILTIN_REDECLARATION, span, message).help(help),
                    );
                }
            }
            (total, last) = (total + self.tree.types.part_count(self.tree.variables[id].ty), span);
        }
        let most = self.limits.max_combined_clip_and_cull_distances;
        if total > most {
            let message = format!("there are {total} clip and cull distances, but room for {most}");
            self.error(Code::BUILTIN_REDECLARATION, last, message);
        }
        for &id in &self.tree.builtins {
            let variable = &mut self.tree.variables[id];
            variable.invariant_by_pragma =
                self.invariant_all && variable.storage == Storage::Output;
        }
    }
}
