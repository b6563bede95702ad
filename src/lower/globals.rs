//! Global variables: which of them exist, and where the layout puts each.

use super::{Destination, Lowerer};
use crate::interface::{Binding, Layout, Slot};
use crate::ir::{Capture, Class, Declaration, Global, Op, Port, Value, Wire};
use crate::lang::{BuiltinVariable, Decorations, Type};
use crate::source::Id;
use crate::tree::{StmtKind, Storage, Variable};

impl Lowerer<'_> {
    pub(super) fn declare_globals(&mut self, destination: Destination<'_>) {
        let tree = self.tree;
        for &id in &tree.builtins {
            self.declare_global(id, destination);
        }
        for (id, variable) in tree.global_variables() {
            // A built-in variable is among these too if the shader has declared it again.
            if variable.builtin.is_none() {
                self.declare_global(id, destination);
            }
        }
        if let Destination::Pipeline(layout) = destination {
            self.ir.default_block = layout.default_block;
            self.note_captures(layout);
        }
    }

    fn declare_global(&mut self, id: Id<Variable>, destination: Destination<'_>) {
        let variable = &self.tree.variables[id];
        let class = self.class(id, destination).unwrap_or(Class::Private);
        let stays_if_unused = match (variable.builtin, destination) {
            (Some(BuiltinVariable::Position), _) => true,
            (Some(_), _) => links_by_invariance(variable, destination),
            // The next stage may read it.
            (None, Destination::Pipeline(_)) => matches!(class, Class::Output(_)),
            // The driver must link what the page has linked.
            (None, Destination::Gl) => !class.is_internal(),
        };
        if !stays_if_unused && !self.analysis.usage.is_active(id) {
            return;
        }

        let Variable { name, span, ty, precision, storage, .. } = *variable;
        let Variable { builtin, location, blend_index, row_major, decorations, .. } = *variable;
        self.ir.span = span;
        let Decorations { member_of, interface_name, .. } = self.tree.decorations_of(variable);
        let keeps_name = member_of.is_some() && matches!(destination, Destination::Gl);
        let name = interface_name.filter(|_| !keeps_name).unwrap_or(name);
        let place = self.ir.add_global(name, ty, precision, class);
        self.global(place).declaration = Declaration {
            builtin,
            location,
            blend_index,
            row_major,
            decorations,
            initializer: None,
        };
        // An input that nothing supplies reads as zero.
        if storage == Storage::Input && class == Class::Private {
            self.global(place).initial = Some(self.ir.zero(ty));
        }
        // To be declared is to be zeroed, which would hide points that have no size.
        if links_by_invariance(variable, destination) && variable.writes == 0 {
            self.global(place).initial = Some(self.ir.float(1.0));
        }
        self.variables[id.index()] = Some(place);
    }

    /// `None` for a variable that has no part in the pipeline.
    fn class(&mut self, id: Id<Variable>, destination: Destination<'_>) -> Option<Class> {
        let variable = &self.tree.variables[id];
        let Variable { ty, storage, builtin, writes, .. } = *variable;
        // To write a built-in output at all changes what the pipeline does, so none is invented.
        // The position is needed in any case.
        let is_only_read = writes == 0
            && builtin.is_some_and(|builtin| builtin != BuiltinVariable::Position)
            && !links_by_invariance(variable, destination);
        match (storage, destination) {
            (Storage::Input, _) => self.port(id, destination).map(Class::Input),
            (Storage::Output, _) if is_only_read => None,
            (Storage::Output, _) if builtin.is_none() && self.has_idle_colors => None,
            (Storage::Output, _) => self.port(id, destination).map(Class::Output),
            // A built-in uniform has no place in the layout, and the IR takes it for an input.
            (Storage::Uniform, _) if builtin.is_some() => {
                self.port(id, destination).map(Class::Input)
            }
            (Storage::Uniform, _) if self.tree.types.without_array(ty) == Type::ATOMIC_COUNTER => {
                let binding = match destination {
                    Destination::Gl => Binding::default(),
                    Destination::Pipeline(layout) => layout.placement(id)?.binding,
                };
                Some(Class::Counter { offset: self.tree.decorations_of(variable).offset, binding })
            }
            (Storage::Uniform, Destination::Gl) => {
                Some(Class::Uniform { offset: 0, binding: Binding::default() })
            }
            (Storage::Uniform, Destination::Pipeline(layout)) => {
                let placement = layout.placement(id)?;
                Some(Class::Uniform { offset: placement.offset, binding: placement.binding })
            }
            (Storage::Block, Destination::Gl) => Some(Class::Block { binding: Binding::default() }),
            (Storage::Block, Destination::Pipeline(layout)) => {
                Some(Class::Block { binding: layout.block_binding(id)? })
            }
            (Storage::Buffer, Destination::Gl) => {
                Some(Class::Buffer { binding: Binding::default() })
            }
            (Storage::Buffer, Destination::Pipeline(layout)) => {
                Some(Class::Buffer { binding: layout.block_binding(id)? })
            }
            (Storage::Shared, _) => Some(Class::Shared),
            (Storage::PortBlock, _) => None,
            (Storage::Const | Storage::Global | Storage::Local | Storage::Parameter(_), _) => None,
        }
    }

    /// `None` for an input or output that the layout has left out.
    fn port(&mut self, id: Id<Variable>, destination: Destination<'_>) -> Option<Port> {
        let variable = &self.tree.variables[id];
        // GL goes by the declaration, so any slot will do.
        let any_slot = [Slot::whole(id, 0)];
        let slots = match destination {
            Destination::Gl => &any_slot,
            Destination::Pipeline(layout) => layout.slots_of(id),
        };
        let wire = match variable.builtin {
            Some(builtin) => Wire::Builtin(builtin),
            None if slots.first()?.is_packed() => {
                let runs = slots.iter().flat_map(|slot| slot.runs(&self.tree.types, variable.ty));
                Wire::Packed(self.ir.packings.push(runs.collect()))
            }
            None => Wire::of(slots[0]),
        };
        let live_parts = match variable.builtin {
            Some(BuiltinVariable::FragData) => self.analysis.usage.used_parts(id),
            _ => slots.first().map_or(Port::ALL_PARTS, |slot| slot.live_parts),
        };
        Some(Port {
            wire,
            interpolation: variable.interpolation,
            sampling: variable.sampling,
            invariant: variable.invariant || variable.invariant_by_pragma,
            rate: self.tree.decorations_of(variable).rate,
            live_parts,
        })
    }

    /// Says in the IR's own terms what transform feedback asks for.
    fn note_captures(&mut self, layout: &Layout) {
        for capture in &layout.captures {
            let wire = match (layout.slots_of(capture.variable), &capture.path[..]) {
                (&[slot], []) if !slot.is_packed() => Some(Wire::of(slot)),
                _ => None,
            };
            self.ir.captures.push(Capture {
                name: capture.name.clone(),
                ty: capture.ty(self.tree),
                variable: self.variables[capture.variable.index()],
                path: capture.path.clone(),
                wire,
                buffer: capture.buffer,
                offset: capture.offset,
                stride: layout.feedback_strides[capture.buffer as usize],
            });
        }
    }

    /// A constant initialiser goes on the global. Any other runs here, as the entry point starts.
    pub(super) fn initialize_globals(&mut self) {
        let entry_span = self.ir.span;
        for &id in &self.tree.globals {
            let declaration = &self.tree.stmts[id];
            let StmtKind::Declare(variable, Some(initializer)) = declaration.kind else { continue };
            self.ir.span = declaration.span;
            let Some(place) = self.variables[variable.index()] else {
                self.evaluate_unused(initializer);
                continue;
            };
            let value = self.value(initializer);
            if self.tree.variables[variable].storage == Storage::Uniform {
                // For a pipeline the engine writes it, from the reflection.
                let is_stated = self.ir.target.links_by_name;
                self.global(place).declaration.initializer = is_stated.then_some(value);
            } else if self.tree.exprs[initializer].value.is_some() {
                self.global(place).initial = Some(value);
            } else {
                self.ir.store(place, value);
            }
        }
        self.ir.span = entry_span;
    }

    fn global(&mut self, place: Value) -> &mut Global {
        let Op::Global(global) = self.ir[place].op else { unreachable!("not a global's place") };
        &mut self.ir.globals[global]
    }
}

/// GL links an invariant `gl_PointCoord` only to a `gl_PointSize` that is declared so too, whether or
/// not any code names it (ESSL 1.00, section 4.6.4). One in `gl_in` or `gl_out` is an array.
fn links_by_invariance(variable: &Variable, destination: Destination<'_>) -> bool {
    matches!(destination, Destination::Gl)
        && variable.builtin == Some(BuiltinVariable::PointSize)
        && variable.ty == Type::FLOAT
        && variable.invariant
}
