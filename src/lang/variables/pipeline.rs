//! The built-in inputs, outputs and uniforms.

use super::Role::{Input, Output, OutputOf, Uniform, Varying};
use super::{BuiltinStruct, BuiltinVariable as B, Form, Role, Row, plain, row};
use crate::lang::Feature::{self, *};
use crate::lang::Precision::{High, Low, Medium};
use crate::lang::Type;
use crate::source::Stage::{Geometry, TessControl};

const BOOL: Form = plain("bool");
const INT: Form = plain("int");
const UINT: Form = plain("uint");
const FLOAT: Form = plain("float");
const VEC2: Form = plain("vec2");
const VEC3: Form = plain("vec3");
const VEC4: Form = plain("vec4");
const UVEC3: Form = plain("uvec3");
/// A bit for each sample.
const MASK: Form = Form::Array(Type::INT, |limits| limits.max_samples.div_ceil(i32::BITS));
const TWO_CORNERS: Form = Form::Array(Type::VEC4, |_| 2);
/// The checker makes the type of `gl_in` and `gl_out`.
const NO_TYPE: Form = plain("void");

const DEPTH_RANGE: Form = Form::Struct(&BuiltinStruct {
    name: "gl_DepthRangeParameters",
    fields: &[(Type::FLOAT, "near"), (Type::FLOAT, "far"), (Type::FLOAT, "diff")],
});

/// A variable that is `mediump` in ESSL 1.00 and `highp` after it.
const fn widened(name: &'static str, needs: Feature, role: Role, form: Form) -> Row {
    Row { was_mediump: true, ..row(name, needs, role, High, form) }
}

/// Where several rows have the same variable, the first has its usual name.
#[rustfmt::skip]
pub(super) const TABLE: &[Row] = &[
    row("gl_VertexID", VertexId, Input(B::VertexId), High, INT),
    row("gl_InstanceID", InstanceId, Input(B::InstanceId), High, INT),
    row("gl_InstanceIDARB", InstanceIdArb, Input(B::InstanceId), High, INT),
    // These are the same for a whole draw, so the engine supplies them as uniforms.
    row("gl_DrawID", DrawId, Uniform(B::DrawId), High, INT),
    row("gl_BaseVertex", DrawParameters, Uniform(B::BaseVertex), High, INT),
    row("gl_BaseInstance", DrawParameters, Uniform(B::BaseInstance), High, INT),
    row("gl_DrawIDARB", DrawParametersArb, Uniform(B::DrawId), High, INT),
    row("gl_BaseVertexARB", DrawParametersArb, Uniform(B::BaseVertex), High, INT),
    row("gl_BaseInstanceARB", DrawParametersArb, Uniform(B::BaseInstance), High, INT),
    row("gl_ViewID_OVR", ViewId, Input(B::ViewId), High, UINT),
    row("gl_Position", VertexOutputs, Output(B::Position), High, VEC4).per_vertex(),
    widened("gl_PointSize", PointSizes, Output(B::PointSize), FLOAT).per_vertex(),
    row("gl_ClipDistance", ClipDistances, Varying(B::ClipDistance), High, Form::Unsized(Type::FLOAT, |limits| limits.max_clip_distances)).per_vertex(),
    row("gl_CullDistance", CullDistances, Varying(B::CullDistance), High, Form::Unsized(Type::FLOAT, |limits| limits.max_cull_distances)).per_vertex(),

    row("gl_in", VertexArrays, Role::VertexInputs, High, NO_TYPE),
    row("gl_out", TessControlStage, Role::VertexOutputs, High, NO_TYPE),
    row("gl_PatchVerticesIn", TessellationStage, Input(B::PatchVertices), High, INT),
    row("gl_InvocationID", InvocationId, Input(B::InvocationId), High, INT),
    row("gl_TessLevelOuter", TessellationStage, OutputOf(TessControl, B::TessLevelOuter), High, Form::Array(Type::FLOAT, |_| 4)).per_patch(),
    row("gl_TessLevelInner", TessellationStage, OutputOf(TessControl, B::TessLevelInner), High, Form::Array(Type::FLOAT, |_| 2)).per_patch(),
    row("gl_BoundingBox", BoundingBox, Output(B::BoundingBox), High, TWO_CORNERS).per_patch(),
    row("gl_BoundingBoxOES", BoundingBoxExt, Output(B::BoundingBox), High, TWO_CORNERS).per_patch(),
    row("gl_BoundingBoxEXT", BoundingBoxExt, Output(B::BoundingBox), High, TWO_CORNERS).per_patch(),
    row("gl_TessCoord", TessEvaluationStage, Input(B::TessCoord), High, VEC3),
    row("gl_PrimitiveIDIn", GeometryStage, Input(B::PrimitiveIdIn), High, INT),
    row("gl_PrimitiveID", PrimitiveId, OutputOf(Geometry, B::PrimitiveId), High, INT),
    row("gl_Layer", Layer, Varying(B::Layer), High, INT),
    row("gl_ViewportIndex", ViewportIndex, Varying(B::ViewportIndex), High, INT),

    widened("gl_FragCoord", FragmentInputs, Input(B::FragCoord), VEC4),
    row("gl_FrontFacing", FragmentInputs, Input(B::FrontFacing), Low, BOOL),
    row("gl_PointCoord", FragmentInputs, Input(B::PointCoord), Medium, VEC2),
    row("gl_HelperInvocation", HelperInvocation, Input(B::HelperInvocation), Low, BOOL),
    row("gl_SampleID", SampleInputs, Input(B::SampleId), Low, INT),
    row("gl_SamplePosition", SampleInputs, Input(B::SamplePosition), Medium, VEC2),
    row("gl_SampleMaskIn", SampleMaskInput, Input(B::SampleMaskIn), High, MASK),
    row("gl_FragColor", ColorOutputs, Output(B::FragColor), Medium, VEC4),
    row("gl_FragData", ColorOutputs, Output(B::FragData), Medium, Form::Array(Type::VEC4, |limits| limits.max_draw_buffers)),
    row("gl_SecondaryFragColorEXT", SecondaryColorOutputs, Output(B::SecondaryFragColor), Medium, VEC4),
    row("gl_SecondaryFragDataEXT", SecondaryColorOutputs, Output(B::SecondaryFragData), Medium, Form::Array(Type::VEC4, |limits| limits.max_dual_source_draw_buffers)),
    row("gl_FragDepth", DepthOutput, Output(B::FragDepth), High, FLOAT),
    row("gl_FragDepthEXT", DepthOutputExt, Output(B::FragDepth), High, FLOAT),
    row("gl_SampleMask", SampleInputs, Output(B::SampleMask), High, MASK),

    row("gl_NumWorkGroups", ComputeStage, Input(B::NumWorkGroups), High, UVEC3),
    row("gl_WorkGroupSize", ComputeStage, Role::WorkGroupSize, High, UVEC3),
    row("gl_WorkGroupID", ComputeStage, Input(B::WorkGroupId), High, UVEC3),
    row("gl_LocalInvocationID", ComputeStage, Input(B::LocalInvocationId), High, UVEC3),
    row("gl_GlobalInvocationID", ComputeStage, Input(B::GlobalInvocationId), High, UVEC3),
    row("gl_LocalInvocationIndex", ComputeStage, Input(B::LocalInvocationIndex), High, UINT),

    row("gl_DepthRange", Core, Uniform(B::DepthRange), High, DEPTH_RANGE),
    row("gl_DepthRangeParameters", DepthRangeType, Role::TypeName, High, DEPTH_RANGE),
    row("gl_NumSamples", SampleCount, Uniform(B::NumSamples), Low, INT),
];
