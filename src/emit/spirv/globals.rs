//! Global variables, and the decorations that connect them to the pipeline.

use rspirv::spirv::{BuiltIn, Capability, Decoration, Op as Opcode, StorageClass};

use super::{Emitter, Limit, Word};
use crate::interface::Binding;
use crate::ir::{Class, Feedback, Global, Module, Port, Value, Wire};
use crate::lang::{BuiltinVariable, Field, Interpolation, MemoryLayout, Sampling};
use crate::source::{Id, Map, Name, Span};

pub(super) struct Known {
    /// The inputs and outputs, which the entry point lists.
    pub interface: Vec<Word>,
    /// For each loose uniform and push constant, which member of its block it is.
    pub members: Vec<Option<u32>>,
    /// The variables that hold constants, so that those can be indexed.
    pub tables: Map<Value, Word>,
    count: usize,
}

impl Known {
    pub fn new(ir: &Module<'_>) -> Self {
        let members = vec![None; ir.globals.len()];
        Self { interface: Vec::new(), members, tables: Map::default(), count: 0 }
    }
}

/// A global that is a member of a block made for it, and its offset there.
type Member = (Id<Global>, u32);

impl Emitter<'_> {
    pub(super) fn storage(&self, global: &Global) -> StorageClass {
        match global.class {
            Class::Private => StorageClass::Private,
            Class::Input(_) => StorageClass::Input,
            Class::Output(_) => StorageClass::Output,
            _ if self.ir[global.place].ty.is_sampler() => StorageClass::UniformConstant,
            Class::Uniform { .. } | Class::Block { .. } => StorageClass::Uniform,
            Class::PushConstant(_) => StorageClass::PushConstant,
            #[cfg(test)]
            Class::Shared => StorageClass::Workgroup,
        }
    }

    pub(super) fn declare_globals(&mut self) {
        let std140 = MemoryLayout::std140(&self.ir.types);
        let (mut uniforms, mut push_constants) = (Vec::new(), Vec::new());
        for (id, global) in self.ir.declared_globals() {
            match global.class {
                Class::Uniform { offset, .. } if self.storage(&global) == StorageClass::Uniform => {
                    uniforms.push((id, offset));
                }
                Class::PushConstant(parameter) => push_constants.push((id, parameter.offset())),
                Class::Block { binding } => self.declare_blocks(&std140, &global, binding),
                _ => self.declare_global(&global),
            }
        }
        if self.allows(Limit::UNIFORMS, uniforms.len()) && !uniforms.is_empty() {
            let block = self.gather(&std140, "Uniforms", StorageClass::Uniform, &uniforms);
            self.bind(block, self.ir.default_block);
        } else {
            // The module is refused, but the code that reads them is still written.
            uniforms.iter().for_each(|&(id, _)| self.ids[self.ir.globals[id].place.index()] = 1);
        }
        for &Feedback { output, buffer, offset, stride } in &self.ir.feedback {
            let id = self.id(output);
            self.require(Capability::TransformFeedback);
            self.decorate(id, Decoration::XfbBuffer, &[buffer]);
            self.decorate(id, Decoration::XfbStride, &[stride]);
            self.decorate(id, Decoration::Offset, &[offset]);
        }
        if !push_constants.is_empty() {
            push_constants.sort_by_key(|&(_, offset)| offset);
            self.gather(&std140, "PushConstants", StorageClass::PushConstant, &push_constants);
        }
    }

    pub(super) fn variable(
        &mut self,
        storage: StorageClass,
        ty: Word,
        initial: Option<Word>,
    ) -> Word {
        let (pointer, id) = (self.pointer_type(storage, ty), self.fresh_id());
        let operands = [pointer, id, storage as u32];
        self.declarations.write_all(Opcode::Variable, &operands, initial.as_slice());
        self.globals.count += 1;
        self.allows(Limit::GLOBALS, self.globals.count);
        id
    }

    fn declare_global(&mut self, global: &Global) {
        let ty = self.type_id(self.ir[global.place].ty);
        let initial = global.initial.map(|value| self.id(value));
        let id = self.variable(self.storage(global), ty, initial);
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
        self.pointer_type(StorageClass::Uniform, block);
        self.ids[global.place.index()] = self.bound;
        if self.allows(Limit::GLOBALS, self.globals.count + count as usize) {
            for element in 0..count {
                let id = self.variable(StorageClass::Uniform, block, None);
                self.name(id, global.name);
                self.bind(id, first_binding.plus(element));
            }
        }
    }

    /// Declares one block that has these globals as its members.
    fn gather(
        &mut self,
        std140: &MemoryLayout<'_>,
        name: &str,
        storage: StorageClass,
        members: &[Member],
    ) -> Word {
        let ir = self.ir;
        let field = |&(id, _): &Member| {
            let Global { name, place, .. } = ir.globals[id];
            Field::new(name, Span::default(), ir[place].ty, ir[place].precision)
        };
        let fields: Vec<_> = members.iter().map(field).collect();
        let offsets = members.iter().map(|&(_, offset)| offset);
        let block = self.laid_out_fields(std140, Name::EMPTY, &fields, offsets, false);
        self.decorate(block, Decoration::Block, &[]);
        self.names.write_text(Opcode::Name, &[block], name, &[]);
        let variable = self.variable(storage, block, None);
        for (at, &(id, _)) in (0..).zip(members) {
            self.globals.members[id.index()] = Some(at);
            self.ids[ir.globals[id].place.index()] = variable;
        }
        variable
    }

    fn bind(&mut self, id: Word, binding: Binding) {
        self.decorate(id, Decoration::DescriptorSet, &[binding.set]);
        self.decorate(id, Decoration::Binding, &[binding.number]);
    }

    fn connect(&mut self, id: Word, global: &Global, port: Port) {
        self.globals.interface.push(id);
        match port.wire {
            Wire::Builtin(variable) => {
                let (builtin, capability) = builtin(variable);
                self.decorate(id, Decoration::BuiltIn, &[builtin as u32]);
                self.require(capability);
            }
            Wire::Location { location, component, blend_index } => {
                self.decorate(id, Decoration::Location, &[location]);
                if component != 0 {
                    self.decorate(id, Decoration::Component, &[component.into()]);
                }
                if blend_index != 0 {
                    self.decorate(id, Decoration::Index, &[blend_index.into()]);
                }
            }
            Wire::Packed(_) => unreachable!("packed varyings have been split"),
        }
        match global.class {
            Class::Output(_) if port.invariant => self.decorate(id, Decoration::Invariant, &[]),
            Class::Input(_) if self.ir.stage.facts().follows_rasterizer => {
                self.interpolate(id, global, port)
            }
            _ => {}
        }
    }

    /// Vulkan takes interpolation from the fragment stage alone.
    fn interpolate(&mut self, id: Word, global: &Global, port: Port) {
        let is_integer = self.ir.types.contents(self.ir[global.place].ty).has_integer;
        match if is_integer { Interpolation::Flat } else { port.interpolation } {
            Interpolation::Smooth => {}
            Interpolation::Flat => self.decorate(id, Decoration::Flat, &[]),
            Interpolation::NoPerspective => self.decorate(id, Decoration::NoPerspective, &[]),
        }
        match port.sampling {
            Sampling::Center => {}
            Sampling::Centroid => self.decorate(id, Decoration::Centroid, &[]),
            Sampling::Sample => {
                self.require(Capability::SampleRateShading);
                self.decorate(id, Decoration::Sample, &[]);
            }
        }
    }
}

fn builtin(variable: BuiltinVariable) -> (BuiltIn, Capability) {
    use {BuiltinVariable as Gl, Capability as Needs};
    match variable {
        Gl::VertexId => (BuiltIn::VertexIndex, Needs::Shader),
        Gl::InstanceId => (BuiltIn::InstanceIndex, Needs::Shader),
        Gl::ViewId => (BuiltIn::ViewIndex, Needs::MultiView),
        Gl::Position => (BuiltIn::Position, Needs::Shader),
        Gl::PointSize => (BuiltIn::PointSize, Needs::Shader),
        Gl::ClipDistance => (BuiltIn::ClipDistance, Needs::ClipDistance),
        Gl::CullDistance => (BuiltIn::CullDistance, Needs::CullDistance),
        Gl::FragCoord => (BuiltIn::FragCoord, Needs::Shader),
        Gl::FrontFacing => (BuiltIn::FrontFacing, Needs::Shader),
        Gl::PointCoord => (BuiltIn::PointCoord, Needs::Shader),
        Gl::SampleId => (BuiltIn::SampleId, Needs::SampleRateShading),
        Gl::SamplePosition => (BuiltIn::SamplePosition, Needs::SampleRateShading),
        Gl::SampleMaskIn | Gl::SampleMask => (BuiltIn::SampleMask, Needs::Shader),
        Gl::FragDepth => (BuiltIn::FragDepth, Needs::Shader),
        other => unreachable!("a pass has replaced {other:?}"),
    }
}
