//! Built-in variables: each enters the tree when the shader first names it (ESSL 3.00, section 7).

use super::scope::Symbol;
use super::{Checker, Named};
use crate::lang::variables::{Form, Role, Row};
use crate::lang::{Bits, BuiltinVariable, Feature, Field, Precision, Struct, Type, words};
use crate::source::{Id, Name, Span};
use crate::tree::{Expr, ExprKind, Storage, Variable};

const POSITION: Name = words::known("gl_Position");

impl Checker<'_> {
    /// `None` if this shader does not have it.
    pub(super) fn builtin_variable(&mut self, row: &Row, named: Named) -> Option<Id<Variable>> {
        if !self.has(row.needs) {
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
        self.note_use_of_distances(id);
        Some(id)
    }

    pub(super) fn add_builtin(&mut self, row: &Row, named: Named) -> Id<Variable> {
        let ty = self.builtin_type(row.form, named);
        let (storage, builtin) = match row.role {
            Role::Varying(builtin) => (self.tree.varying_storage(), Some(builtin)),
            Role::Input(builtin) => (Storage::Input, Some(builtin)),
            Role::Output(builtin) => (Storage::Output, Some(builtin)),
            Role::Uniform(builtin) => (Storage::Uniform, Some(builtin)),
            Role::Constant(_) => (Storage::Const, None),
            _ => todo!(),
        };
        let mut variable =
            Variable { builtin, ..Variable::new(named.name, named.span, ty, storage) };
        if let Role::Constant(value_for) = row.role {
            variable.value = Some(self.constant(&[Bits::from_i32(value_for(self.limits))]));
        }
        if self.tree.types.without_array(ty).takes_precision() {
            variable.precision = Some(row.precision(&self.tree.features));
        }
        let id = self.tree.variables.push(variable);
        if builtin.is_some() {
            self.tree.builtins.push(id);
        }
        self.scopes.bind_builtin(named.name, id);
        id
    }

    fn builtin_type(&mut self, form: Form, Named { name, span }: Named) -> Type {
        match form {
            Form::Plain(ty) => ty,
            // A device's limit may be 0, but no array is empty.
            Form::Array(element, length_for) | Form::Unsized(element, length_for) => {
                self.tree.types.array(element, length_for(self.limits).max(1))
            }
            Form::Struct(definition) => {
                let fields = definition
                    .fields
                    .iter()
                    .map(|&(ty, name)| {
                        Field::new(self.tree.names.intern(name), span, ty, Some(Precision::High))
                    })
                    .collect();
                self.add_struct(Struct { name, span, fields })
            }
            _ => todo!(),
        }
    }

    /// The built-in variable that `id` is, whole.
    pub(super) fn as_builtin_variable(&self, id: Id<Expr>) -> Option<BuiltinVariable> {
        match self.tree.exprs[id].kind {
            ExprKind::Variable(variable) => self.tree.variables[variable].builtin,
            _ => None,
        }
    }

    pub(super) fn finish_builtins(&mut self) {
        // Every vertex shader has a position, if only the zero that it starts as.
        if self.has(Feature::VertexOutputs)
            && self.tree.builtin(BuiltinVariable::Position).is_none()
            && let Some(row) = words::variable(POSITION)
        {
            self.add_builtin(row, Named { name: POSITION, span: Span::default() });
        }
        self.finish_distances();
        // A built-in output is never declared, so the pragma reaches it wherever that stands.
        for &id in &self.tree.builtins {
            let variable = &mut self.tree.variables[id];
            variable.invariant_by_pragma =
                self.invariant_all && variable.storage == Storage::Output;
        }
    }
}
