//! Global variables and their bindings.

use naga::{AddressSpace, Expression, GlobalVariable, Handle, ResourceBinding, Span};

use super::{Builder, Expr, Known, Language};
use crate::interface::{Binding, Parameter};
use crate::ir::{Class, Op, Value};
use crate::lang::BuiltinVariable;

pub(super) fn resource_binding(binding: Binding) -> ResourceBinding {
    ResourceBinding { group: binding.set, binding: binding.number }
}

impl Builder<'_> {
    pub(super) fn declare_globals(&mut self) {
        let mut parameters = None;
        for (_, global) in self.ir.declared_globals() {
            let (name, ty) = (self.name(global.name), self.ir[global.place].ty);
            let handle = self.ty(ty);
            self.globals[global.place] = match global.class {
                Class::PushConstant(_) => {
                    [Some(*parameters.get_or_insert_with(|| self.declare_parameters())), None]
                }
                Class::Block { binding } => {
                    [Some(self.declare(name, handle, AddressSpace::Uniform, Some(binding))), None]
                }
                Class::Uniform { binding, .. } => {
                    let sampler_name = name.as_ref().map(|it| format!("{it}_sampler"));
                    let texture = self.declare(name, handle, AddressSpace::Handle, Some(binding));
                    let at = Some(binding.sampler());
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

    fn declare_parameters(&mut self) -> Handle<GlobalVariable> {
        let is_needed =
            |it: &Parameter| *it != Parameter::BaseVertex || self.setup.language == Language::Hlsl;
        let mut members = Vec::new();
        for parameter in Parameter::ALL.into_iter().filter(is_needed).collect::<Vec<_>>() {
            members.push((Some(parameter.name().into()), self.ty(parameter.ty()), None));
        }
        let name = Some("parameters".into());
        let ty = self.structure(Some("Parameters".into()), members);
        match self.setup.has_immediates {
            true => self.declare(name, ty, AddressSpace::Immediate, None),
            false => self.declare(name, ty, AddressSpace::Uniform, Some(Binding::PARAMETERS)),
        }
    }

    pub(super) fn declare(
        &mut self,
        name: Option<String>,
        ty: Handle<naga::Type>,
        space: AddressSpace,
        at: Option<Binding>,
    ) -> Handle<GlobalVariable> {
        let binding = at.map(resource_binding);
        let memory_decorations = naga::MemoryDecorations::empty();
        let variable = GlobalVariable { name, space, binding, ty, init: None, memory_decorations };
        self.module.global_variables.append(variable, Span::UNDEFINED)
    }

    /// `None` if the module has no such global.
    pub(super) fn load_global(&mut self, class: Class) -> Option<Expr> {
        let pointer = self.get(self.ir.find_global(|found| found == class)?);
        Some(self.load(pointer))
    }

    pub(super) fn builtin_place(&mut self, builtin: BuiltinVariable) -> Option<Expr> {
        Some(self.get(self.ir.builtin_place(builtin)?))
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
