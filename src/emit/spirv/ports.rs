//! The decorations that connect an input or an output to the pipeline.

use rspirv::spirv::{BuiltIn, Capability, Decoration};

use super::{Emitter, Word};
use crate::ir::{Class, Feedback, Global, Port, Wire};
use crate::lang::{BuiltinVariable, Interpolation, Rate, Sampling};
use crate::source::Stage;

impl Emitter<'_> {
    pub(super) fn decorate_feedback(&mut self) {
        for &Feedback { output, buffer, offset, stride } in &self.ir.feedback {
            let id = self.id(output);
            self.require(Capability::TransformFeedback);
            self.decorate(id, Decoration::XfbBuffer, &[buffer]);
            self.decorate(id, Decoration::XfbStride, &[stride]);
            self.decorate(id, Decoration::Offset, &[offset]);
        }
    }

    pub(super) fn connect(&mut self, id: Word, global: &Global, port: Port) {
        self.globals.interface.push(id);
        match port.wire {
            Wire::Builtin(variable) => {
                let (builtin, capability) = builtin(variable, self.ir.stage);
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
        if port.rate == Rate::PerPatch {
            self.decorate(id, Decoration::Patch, &[]);
        }
        if self.has_streams && matches!(global.class, Class::Output(_)) {
            self.decorate(id, Decoration::Stream, &[self.ir.decorations_of(global).stream.into()]);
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
        let contents = self.ir.types.contents(self.ir[global.place].ty);
        // Vulkan wants `Flat` on every such input of that stage, built-in ones too.
        let must_be_flat = contents.has_integer || contents.has_double;
        let interpolation = if must_be_flat { Interpolation::Flat } else { port.interpolation };
        match interpolation {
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

fn builtin(variable: BuiltinVariable, stage: Stage) -> (BuiltIn, Capability) {
    use {BuiltinVariable as Gl, Capability as Needs};
    match variable {
        Gl::VertexId => (BuiltIn::VertexIndex, Needs::Shader),
        Gl::InstanceId => (BuiltIn::InstanceIndex, Needs::Shader),
        Gl::ViewId => (BuiltIn::ViewIndex, Needs::MultiView),
        Gl::Position => (BuiltIn::Position, Needs::Shader),
        Gl::PointSize => match stage {
            Stage::Vertex => (BuiltIn::PointSize, Needs::Shader),
            Stage::Geometry => (BuiltIn::PointSize, Needs::GeometryPointSize),
            _ => (BuiltIn::PointSize, Needs::TessellationPointSize),
        },
        Gl::ClipDistance => (BuiltIn::ClipDistance, Needs::ClipDistance),
        Gl::CullDistance => (BuiltIn::CullDistance, Needs::CullDistance),
        Gl::PatchVertices => (BuiltIn::PatchVertices, Needs::Tessellation),
        Gl::TessLevelOuter => (BuiltIn::TessLevelOuter, Needs::Tessellation),
        Gl::TessLevelInner => (BuiltIn::TessLevelInner, Needs::Tessellation),
        Gl::TessCoord => (BuiltIn::TessCoord, Needs::Tessellation),
        Gl::PrimitiveId if stage == Stage::Fragment => (BuiltIn::PrimitiveId, Needs::Geometry),
        // The capability of any stage that has these three gives them.
        Gl::PrimitiveId | Gl::PrimitiveIdIn => (BuiltIn::PrimitiveId, Needs::Shader),
        Gl::InvocationId => (BuiltIn::InvocationId, Needs::Shader),
        Gl::Layer => (BuiltIn::Layer, Needs::Geometry),
        Gl::ViewportIndex => (BuiltIn::ViewportIndex, Needs::MultiViewport),
        Gl::HelperInvocation => (BuiltIn::HelperInvocation, Needs::Shader),
        Gl::FragCoord => (BuiltIn::FragCoord, Needs::Shader),
        Gl::FrontFacing => (BuiltIn::FrontFacing, Needs::Shader),
        Gl::PointCoord => (BuiltIn::PointCoord, Needs::Shader),
        Gl::SampleId => (BuiltIn::SampleId, Needs::SampleRateShading),
        Gl::SamplePosition => (BuiltIn::SamplePosition, Needs::SampleRateShading),
        Gl::SampleMaskIn | Gl::SampleMask => (BuiltIn::SampleMask, Needs::Shader),
        Gl::FragDepth => (BuiltIn::FragDepth, Needs::Shader),
        Gl::NumWorkGroups => (BuiltIn::NumWorkgroups, Needs::Shader),
        Gl::WorkGroupId => (BuiltIn::WorkgroupId, Needs::Shader),
        Gl::LocalInvocationId => (BuiltIn::LocalInvocationId, Needs::Shader),
        Gl::GlobalInvocationId => (BuiltIn::GlobalInvocationId, Needs::Shader),
        Gl::LocalInvocationIndex => (BuiltIn::LocalInvocationIndex, Needs::Shader),
        Gl::DrawId
        | Gl::BaseVertex
        | Gl::BaseInstance
        | Gl::DepthRange
        | Gl::NumSamples
        | Gl::BoundingBox
        | Gl::FragColor
        | Gl::FragData
        | Gl::SecondaryFragColor
        | Gl::SecondaryFragData => unreachable!("a pass has replaced {variable:?}"),
    }
}
