//! Global variables, and the blocks that are made for loose uniforms and push constants.

use rspirv::spirv::{Decoration, Op as Opcode, StorageClass};

use super::buffers::{Layout, Member, memory_decorations};
use super::{Emitter, Limit, Word};
use crate::interface::Binding;
use crate::ir::{Class, Global, Module, Value};
use crate::lang::Packing;
use crate::source::Map;

/// What has been declared so far.
pub(super) struct Globals {
    /// The inputs and outputs, which the entry point lists.
    pub interface: Vec<Word>,
    /// By global: for a loose uniform or a push constant, which member of its block it is.
    pub members: Vec<Option<u32>>,
    /// The variables that hold constants, so that those can be indexed.
    pub tables: Map<Value, Word>,
    pub variable_count: usize,
}

impl Globals {
    pub fn new(ir: &Module<'_>) -> Self {
        let members = vec![None; ir.globals.len()];
        Self { interface: Vec::new(), members, tables: Map::default(), variable_count: 0 }
    }
}

impl Emitter<'_> {
    pub(super) fn storage(&self, global: &Global) -> StorageClass {
        match global.class {
            Class::Private => StorageClass::Private,
            Class::Input(_) => StorageClass::Input,
            Class::Output(_) => StorageClass::Output,
            _ if self.ir[global.place].ty.is_opaque() => StorageClass::UniformConstant,
            Class::Uniform { .. } | Class::Block { .. } | Class::Buffer { .. } => {
                StorageClass::Uniform
            }
            Class::PushConstant(_) => StorageClass::PushConstant,
            Class::Shared => StorageClass::Workgroup,
            Class::Counter { .. } => unreachable!("a pass has put the counters in buffers"),
        }
    }

    pub(super) fn declare_globals(&mut self) {
        let std140 = Layout::of(&self.ir.types, Packing::Std140);
        let mut std430 = None;
        let mut uniforms = Vec::new();
        let mut push_constants = Vec::new();
        for (id, global) in self.ir.declared_globals() {
            match global.class {
                Class::Uniform { offset, .. } if self.storage(&global) == StorageClass::Uniform => {
                    uniforms.push(Member { global: id, offset });
                }
                Class::PushConstant(parameter) => {
                    push_constants.push(Member { global: id, offset: parameter.offset() });
                }
                Class::Block { binding } | Class::Buffer { binding } => {
                    let layout = match self.ir.decorations_of(&global).packing {
                        Packing::Std430 => std430
                            .get_or_insert_with(|| Layout::of(&self.ir.types, Packing::Std430)),
                        Packing::Std140 | Packing::Shared | Packing::Packed => &std140,
                    };
                    self.declare_blocks(layout, &global, binding);
                }
                _ => self.declare_global(&global),
            }
        }
        self.declare_loose_uniforms(&std140, &uniforms);
        self.decorate_feedback();
        if !push_constants.is_empty() {
            push_constants.sort_by_key(|member| member.offset);
            self.declare_block_of(
                &std140,
                "PushConstants",
                StorageClass::PushConstant,
                &push_constants,
            );
        }
    }

    /// Vulkan has no uniform outside a block, other than a sampler or an image.
    fn declare_loose_uniforms(&mut self, std140: &Layout<'_>, uniforms: &[Member]) {
        /// Any id but `NO_ID` will do in a module that is refused.
        const PLACEHOLDER: Word = 1;
        if !self.check_limit(Limit::UNIFORMS, uniforms.len()) {
            // The code that reads them is still written.
            for uniform in uniforms {
                self.ids[self.ir.globals[uniform.global].place.index()] = PLACEHOLDER;
            }
        } else if !uniforms.is_empty() {
            let block = self.declare_block_of(std140, "Uniforms", StorageClass::Uniform, uniforms);
            self.bind(block, self.ir.default_block);
        }
    }

    pub(super) fn global_variable(
        &mut self,
        storage: StorageClass,
        ty: Word,
        initial: Option<Word>,
    ) -> Word {
        let pointer = self.pointer_type(storage, ty);
        let id = self.fresh_id();
        let operands = [pointer, id, storage as u32];
        self.declarations.write_all(Opcode::Variable, &operands, initial.as_slice());
        self.globals.variable_count += 1;
        self.check_limit(Limit::GLOBALS, self.globals.variable_count);
        id
    }

    fn declare_global(&mut self, global: &Global) {
        let ty = self.ir[global.place].ty;
        let ty = match ty.as_image() {
            Some(image) => self.handle_type(image, self.format_of(global.place)),
            None => self.type_id(ty),
        };
        let initial = global.initial.map(|value| self.id(value));
        let id = self.global_variable(self.storage(global), ty, initial);
        self.define(global.place, id);
        self.name(id, global.name);
        match global.class {
            Class::Uniform { binding, .. } => {
                self.bind(id, binding);
                for decoration in memory_decorations(self.ir.decorations_of(global).memory) {
                    self.decorate(id, decoration, &[]);
                }
            }
            Class::Input(port) | Class::Output(port) => self.connect(id, global, port),
            _ => {}
        }
    }

    pub(super) fn bind(&mut self, id: Word, binding: Binding) {
        self.decorate(id, Decoration::DescriptorSet, &[binding.set]);
        self.decorate(id, Decoration::Binding, &[binding.number]);
    }
}
