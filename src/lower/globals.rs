//! Global variables: which of them exist, and where the layout puts each.

use super::Lowerer;
use crate::interface::{Binding, Layout, Slot};
use crate::ir::{Class, Global, Op, Port, Value, Wire};
use crate::lang::BuiltinVariable;
use crate::source::Id;
use crate::tree::{StmtKind, Storage, Variable};
use crate::validate::Usage;

impl Lowerer<'_> {
    pub(super) fn declare_globals(&mut self, usage: &Usage, layout: Option<&Layout>) {
        if let Some(layout) = layout {
            self.ir.default_block = layout.default_block;
        }
        let tree = self.tree;
        let own = tree.global_variables().filter(|(_, it)| it.builtin.is_none()).map(|(id, _)| id);
        for id in tree.builtins.iter().copied().chain(own) {
            let variable = &tree.variables[id];
            let class = class(id, variable, layout, usage).unwrap_or(Class::Private);
            let is_required = match (variable.builtin, layout) {
                (Some(builtin), _) => builtin == BuiltinVariable::Position,
                (None, Some(_)) => matches!(class, Class::Output(_)),
                (None, None) => class != Class::Private,
            };
            if usage.is_active(id) || is_required {
                let place =
                    self.ir.add_global(variable.name, variable.ty, variable.precision, class);
                self.global(place).variable = Some(id);
                if variable.storage == Storage::Input && class == Class::Private {
                    self.global(place).initial = Some(self.ir.zero(variable.ty));
                }
                self.variables[id.index()] = Some(place);
            }
        }
    }

    /// A constant initialiser goes on the global. Any other runs here, as the entry point starts.
    pub(super) fn initialize_globals(&mut self) {
        for &id in &self.tree.globals {
            let StmtKind::Declare(variable, Some(initializer)) = self.tree.stmts[id].kind else {
                continue;
            };
            let Some(place) = self.variables[variable.index()] else {
                self.effects(initializer);
                continue;
            };
            let value = self.value(initializer);
            match self.tree.exprs[initializer].value {
                Some(_) => self.global(place).initial = Some(value),
                None => self.ir.store(place, value),
            }
        }
    }

    fn global(&mut self, place: Value) -> &mut Global {
        let Op::Global(global) = self.ir[place].op else { unreachable!("not a global's place") };
        &mut self.ir.globals[global]
    }
}

/// `None` for a variable that has no part in the pipeline.
fn class(
    id: Id<Variable>,
    variable: &Variable,
    layout: Option<&Layout>,
    usage: &Usage,
) -> Option<Class> {
    let slot = layout.map_or(Some(Slot::whole(id, 0)), |it| it.slots_of(id).first().copied());
    let port = || {
        let wire = match (variable.builtin, slot) {
            (Some(builtin), _) => Wire::Builtin(builtin),
            (None, Some(slot)) if slot.field.is_some() => Wire::Fields(id),
            (None, slot) => Wire::of(slot?),
        };
        let Variable { interpolation, sampling, invariant, invariant_by_pragma, .. } = *variable;
        let live_parts = match variable.builtin {
            Some(BuiltinVariable::FragData) => usage.used_parts(id),
            _ => slot.map_or(Usage::WHOLE, |slot| slot.live_parts),
        };
        let invariant = invariant || invariant_by_pragma;
        Some(Port { wire, interpolation, sampling, invariant, live_parts })
    };
    // To write one of these at all changes what the pipeline does.
    let is_only_read = variable.writes == 0
        && variable.builtin.is_some_and(|builtin| builtin != BuiltinVariable::Position);
    match variable.storage {
        Storage::Input => port().map(Class::Input),
        Storage::Output if !is_only_read => port().map(Class::Output),
        Storage::Uniform if variable.builtin.is_some() => port().map(Class::Input),
        Storage::Uniform if layout.is_none() => {
            Some(Class::Uniform { offset: 0, binding: Binding::default() })
        }
        Storage::Uniform => layout?
            .placement(id)
            .map(|it| Class::Uniform { offset: it.offset, binding: it.binding }),
        Storage::Block => layout
            .map_or(Some(Binding::default()), |it| it.block_binding(id))
            .map(|binding| Class::Block { binding }),
        _ => None,
    }
}
