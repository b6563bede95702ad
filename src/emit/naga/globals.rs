//! Global variables and their bindings.

use naga::{AddressSpace, Expression, GlobalVariable, Handle, ResourceBinding, Span};

use super::{Builder, Known};
use crate::interface::{Parameter, Resource};
use crate::ir::{Class, Op, Value};

impl Builder<'_> {
    pub(super) fn declare_globals(&mut self, has_immediates: bool) {
        let mut parameters = None;
        for (_, global) in self.ir.declared_globals() {
            let (name, ty) = (self.name(global.name), self.ir[global.place].ty);
            let handle = self.ty(ty);
            self.globals[global.place] = match global.class {
                Class::PushConstant(_) => [
                    Some(
                        *parameters.get_or_insert_with(|| self.declare_parameters(has_immediates)),
                    ),
                    None,
                ],
                Class::Block { binding } => [
                    Some(self.declare(name, handle, AddressSpace::Uniform, Some((0, binding)))),
                    None,
                ],
                Class::Uniform { binding, .. } => {
                    let sampler_name = name.as_ref().map(|it| format!("{it}_sampler"));
                    let texture =
                        self.declare(name, handle, AddressSpace::Handle, Some((0, binding)));
                    let at = Some((Resource::SECOND_GROUP, binding));
                    [
                        Some(texture),
                        self.sampler_type(ty)
                            .map(|it| self.declare(sampler_name, it, AddressSpace::Handle, at)),
                    ]
                }
                _ => [Some(self.declare(name, handle, AddressSpace::Private, None)), None],
            };
        }
    }

    fn declare_parameters(&mut self, has_immediates: bool) -> Handle<GlobalVariable> {
        let members = Parameter::ALL.map(|it| (Some(it.name().into()), self.ty(it.ty()), None));
        let (name, ty) =
            (Some("parameters".into()), self.structure(Some("Parameters".into()), members.into()));
        match has_immediates {
            true => self.declare(name, ty, AddressSpace::Immediate, None),
            false => {
                self.declare(name, ty, AddressSpace::Uniform, Some((Resource::SECOND_GROUP, 0)))
            }
        }
    }

    fn declare(
        &mut self,
        name: Option<String>,
        ty: Handle<naga::Type>,
        space: AddressSpace,
        at: Option<(u32, u32)>,
    ) -> Handle<GlobalVariable> {
        let binding = at.map(|(group, binding)| ResourceBinding { group, binding });
        let memory_decorations = naga::MemoryDecorations::empty();
        let variable = GlobalVariable { name, space, binding, ty, init: None, memory_decorations };
        self.module.global_variables.append(variable, Span::UNDEFINED)
    }

    pub(super) fn global(&mut self, place: Value) -> Known {
        let [mut expression, companion] =
            self.globals[place].map(|it| it.map(|it| self.add(Expression::GlobalVariable(it))));
        if let Op::Global(id) = self.ir[place].op
            && let Class::PushConstant(parameter) = self.ir.globals[id].class
        {
            expression = expression.map(|all| self.part(all, parameter as u32));
        }
        Known { expression, companion, ..Known::default() }
    }
}
