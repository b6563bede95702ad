//! Global variables and their bindings.

use naga::{
    AddressSpace, Expression, GlobalVariable, Handle, MemoryDecorations, ResourceBinding, Span,
    StorageAccess,
};

use super::types::Member;
use super::{Emitter, Expr, Language, Translated};
use crate::interface::{Binding, Parameter};
use crate::ir::{Class, Module, Op, Value};
use crate::lang::{BuiltinVariable, Memory, Type};

pub(super) fn resource_binding(binding: Binding) -> ResourceBinding {
    ResourceBinding { group: binding.set, binding: binding.number }
}

/// A block is `readonly` if all its members are, and has any other qualifier that one of them has.
pub(super) fn memory_of_block(ir: &Module<'_>, block: Type) -> Memory {
    let members = || ir.types.fields(block).iter().map(|member| member.memory);
    let mut memory: Memory = members().collect();
    memory.set(Memory::READ_ONLY, members().all(|own| own.contains(Memory::READ_ONLY)));
    memory
}

/// What stands for one of the IR's globals.
#[derive(Clone, Copy, Default)]
pub(super) struct Variables {
    /// For a combined sampler, its texture. For a parameter, the struct of them all.
    main: Option<Handle<GlobalVariable>>,
    sampler: Option<Handle<GlobalVariable>>,
}

impl Emitter<'_> {
    pub(super) fn declare_globals(&mut self) {
        let mut parameters = None;
        let mut globals: Vec<_> = self.ir.declared_globals().map(|(_, global)| global).collect();
        // MSL's list of the sizes of buffers has this order.
        globals.sort_by_key(|global| match global.class {
            Class::Buffer { binding } => Some(binding.number),
            _ => None,
        });
        for global in globals {
            let name = self.name(global.name);
            let ty = match global.class {
                Class::Buffer { .. } | Class::Shared => self.memory_type(global.place),
                _ => self.image_type(&global).unwrap_or_else(|| self.ty(self.ir[global.place].ty)),
            };
            let mut sampler = None;
            let main = match global.class {
                Class::PushConstant(_) => {
                    *parameters.get_or_insert_with(|| self.declare_parameters())
                }
                Class::Block { binding } => {
                    self.declare(name, ty, AddressSpace::Uniform, Some(binding))
                }
                Class::Buffer { binding } => {
                    let memory = memory_of_block(self.ir, self.ir[global.place].ty);
                    self.declare_storage(name, ty, memory, binding)
                }
                Class::Shared => self.declare(name, ty, AddressSpace::WorkGroup, None),
                // `lay-out-buffers` has moved every other uniform into a block.
                Class::Uniform { binding, .. } => {
                    let sampler_name = name.as_ref().map(|name| format!("{name}_sampler"));
                    let texture = self.declare(name, ty, AddressSpace::Handle, Some(binding));
                    if let Some(ty) = self.sampler_type(self.ir[global.place].ty) {
                        let binding = Some(binding.sampler());
                        sampler =
                            Some(self.declare(sampler_name, ty, AddressSpace::Handle, binding));
                    }
                    texture
                }
                _ => self.declare(name, ty, AddressSpace::Private, None),
            };
            self.globals[global.place] = Variables { main: Some(main), sampler };
        }
    }

    /// The struct has even the parameters that are not read, so that each has its fixed offset.
    fn declare_parameters(&mut self) -> Handle<GlobalVariable> {
        let is_base_vertex = |class| class == Class::PushConstant(Parameter::BaseVertex);
        let has_base_vertex =
            self.setup.language == Language::Hlsl || self.ir.find_global(is_base_vertex).is_some();
        let mut members = Vec::new();
        for parameter in Parameter::ALL {
            // It is the last, so no other moves.
            if parameter == Parameter::BaseVertex && !has_base_vertex {
                continue;
            }
            members.push(Member::new(Some(parameter.name().into()), self.ty(parameter.ty())));
        }
        let name = Some("parameters".into());
        let ty = self.structure(Some("Parameters".into()), members);
        if self.setup.has_immediates {
            self.declare(name, ty, AddressSpace::Immediate, None)
        } else {
            self.declare(name, ty, AddressSpace::Uniform, Some(Binding::PARAMETERS))
        }
    }

    fn declare_storage(
        &mut self,
        name: Option<String>,
        ty: Handle<naga::Type>,
        memory: Memory,
        binding: Binding,
    ) -> Handle<GlobalVariable> {
        let access = match memory.contains(Memory::READ_ONLY) {
            true => StorageAccess::LOAD,
            false => StorageAccess::LOAD | StorageAccess::STORE,
        };
        let buffer = self.declare(name, ty, AddressSpace::Storage { access }, Some(binding));
        // In the other two, every buffer is coherent within a work group, and none beyond it.
        if memory & (Memory::COHERENT | Memory::READ_ONLY) == Memory::COHERENT
            && self.setup.language == Language::Hlsl
        {
            self.module.global_variables[buffer].memory_decorations = MemoryDecorations::COHERENT;
        }
        buffer
    }

    pub(super) fn declare(
        &mut self,
        name: Option<String>,
        ty: Handle<naga::Type>,
        space: AddressSpace,
        binding: Option<Binding>,
    ) -> Handle<GlobalVariable> {
        let binding = binding.map(resource_binding);
        let memory_decorations = MemoryDecorations::empty();
        let variable = GlobalVariable { name, space, binding, ty, init: None, memory_decorations };
        self.module.global_variables.append(variable, Span::UNDEFINED)
    }

    /// `None` if the module has no such global.
    pub(super) fn load_global(&mut self, class: Class) -> Option<Expr> {
        let pointer = self.expression(self.ir.find_global(|found| found == class)?);
        Some(self.load(pointer))
    }

    pub(super) fn builtin_place(&mut self, builtin: BuiltinVariable) -> Option<Expr> {
        Some(self.expression(self.ir.builtin_place(builtin)?))
    }

    pub(super) fn global(&mut self, place: Value) -> Translated {
        let Variables { main, sampler } = self.globals[place];
        let mut expression = main.map(|main| self.add(Expression::GlobalVariable(main)));
        let companion = sampler.map(|sampler| self.add(Expression::GlobalVariable(sampler)));
        if let Op::Global(id) = self.ir[place].op
            && let Class::PushConstant(parameter) = self.ir.globals[id].class
        {
            // The members are in the order of the variants.
            expression = expression.map(|all| self.part(all, parameter as u32));
        }
        Translated { expression, companion, ..Translated::default() }
    }
}
