//! Global variables, and the blocks that are made for loose uniforms and push constants.

use rspirv::spirv::{Decoration, Op as Opcode, StorageClass};

use super::{Emitter, Limit, Word};
use crate::interface::Binding;
use crate::ir::{Class, Global, Module, Value};
use crate::lang::{Field, MemoryLayout};
use crate::source::{Id, Map, Name, Span};

/// What has been declared so far.
pub(super) struct Globals {
    /// The inputs and outputs, which the entry point lists.
    pub interface: Vec<Word>,
    /// By global: for a loose uniform or a push constant, which member of its block it is.
    pub members: Vec<Option<u32>>,
    /// The variables that hold constants, so that those can be indexed.
    pub tables: Map<Value, Word>,
    variable_count: usize,
}

impl Globals {
    pub fn new(ir: &Module<'_>) -> Self {
        let members = vec![None; ir.globals.len()];
        Self { interface: Vec::new(), members, tables: Map::default(), variable_count: 0 }
    }
}

/// A global that is a member of a block made for it.
struct Member {
    global: Id<Global>,
    offset: u32,
}

impl Emitter<'_> {
    pub(super) fn storage(&self, global: &Global) -> StorageClass {
        match global.class {
            Class::Private => StorageClass::Private,
            Class::Input(_) => StorageClass::Input,
            Class::Output(_) => StorageClass::Output,
            _ if self.ir[global.place].ty.is_opaque() => StorageClass::UniformConstant,
            Class::Uniform { .. } | Class::Block { .. } => StorageClass::Uniform,
            Class::PushConstant(_) => StorageClass::PushConstant,
            _ => todo!(),
            Class::Shared => StorageClass::Workgroup,
        }
    }

    pub(super) fn declare_globals(&mut self) {
        let std140 = MemoryLayout::std140(&self.ir.types);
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
                Class::Block { binding } => self.declare_blocks(&std140, &global, binding),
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

    /// Vulkan has no uniform outside a block, other than a sampler.
    fn declare_loose_uniforms(&mut self, std140: &MemoryLayout<'_>, uniforms: &[Member]) {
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
        let ty = self.type_id(self.ir[global.place].ty);
        let initial = global.initial.map(|value| self.id(value));
        let id = self.global_variable(self.storage(global), ty, initial);
        self.define(global.place, id);
        self.name(id, global.name);
        match global.class {
            Class::Uniform { binding, .. } => self.bind(id, binding),
            Class::Input(port) | Class::Output(port) => self.connect(id, global, port),
            _ => {}
        }
    }

    /// Each element of an array of blocks is a variable of its own, with consecutive ids.
    fn declare_blocks(
        &mut self,
        std140: &MemoryLayout<'_>,
        global: &Global,
        first_binding: Binding,
    ) {
        let ty = self.ir[global.place].ty;
        let (block, count) = self.ir.types.as_array(ty).unwrap_or((ty, 1));
        let block = self.laid_out_struct(std140, block, false);
        self.decorate(block, Decoration::Block, &[]);
        // With the pointer type declared first, the next id is that of the first element.
        self.pointer_type(StorageClass::Uniform, block);
        self.ids[global.place.index()] = self.next_id;
        if self.check_limit(Limit::GLOBALS, self.globals.variable_count + count as usize) {
            for element in 0..count {
                let id = self.global_variable(StorageClass::Uniform, block, None);
                self.name(id, global.name);
                self.bind(id, first_binding.plus(element));
            }
        }
    }

    /// Declares one block that has these globals as its members.
    fn declare_block_of(
        &mut self,
        std140: &MemoryLayout<'_>,
        name: &str,
        storage: StorageClass,
        members: &[Member],
    ) -> Word {
        let ir = self.ir;
        let field = |member: &Member| {
            let Global { name, place, .. } = ir.globals[member.global];
            Field::new(name, Span::default(), ir[place].ty, ir[place].precision)
        };
        let fields: Vec<_> = members.iter().map(field).collect();
        let offsets = members.iter().map(|member| member.offset);
        let block = self.laid_out_fields(std140, Name::EMPTY, &fields, offsets, false);
        self.decorate(block, Decoration::Block, &[]);
        self.names.write_text(Opcode::Name, &[block], name, &[]);
        let variable = self.global_variable(storage, block, None);
        for (at, member) in (0..).zip(members) {
            self.globals.members[member.global.index()] = Some(at);
            self.ids[ir.globals[member.global].place.index()] = variable;
        }
        variable
    }

    fn bind(&mut self, id: Word, binding: Binding) {
        self.decorate(id, Decoration::DescriptorSet, &[binding.set]);
        self.decorate(id, Decoration::Binding, &[binding.number]);
    }
}
