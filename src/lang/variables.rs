//! The built-in variables and constants: one row for each name (ESSL 1.00 and 3.00, section 7).

use super::Feature::{self, *};
use super::Precision::{High, Low, Medium};
use super::{Features, Limits, Precision, Type};

/// A built-in input, output or uniform, whatever name a version or an extension gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[rustfmt::skip]
pub(crate) enum BuiltinVariable {
    VertexId, InstanceId, DrawId, ViewId,
    Position, PointSize, ClipDistance, CullDistance,
    FragCoord, FrontFacing, PointCoord, SampleId, SamplePosition, SampleMaskIn,
    FragColor, FragData, SecondaryFragColor, SecondaryFragData, FragDepth, SampleMask,
    /// A struct of `near`, `far` and `diff`.
    DepthRange,
    NumSamples,
}

/// Who writes it and who reads it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Role {
    Input(BuiltinVariable),
    Output(BuiltinVariable),
    /// An output of the vertex shader and an input of the fragment shader.
    Varying(BuiltinVariable),
    Uniform(BuiltinVariable),
    /// A `const int`, whose value comes from the device.
    Constant(fn(&Limits) -> i32),
}

/// Its type, which for an array or a struct has no id until a shader names the variable.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Form {
    Plain(Type),
    /// The element, and how many of them the device has.
    Array(Type, fn(&Limits) -> u32),
    DepthRange,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    pub name: &'static str,
    pub needs: Feature,
    pub role: Role,
    pub form: Form,
    precision: Precision,
    /// Without [`HighpBuiltins`] it is `mediump` instead.
    was_mediump: bool,
}

impl Row {
    pub fn precision(&self, features: &Features) -> Precision {
        if self.was_mediump && !features.has(HighpBuiltins) { Medium } else { self.precision }
    }
}

const BOOL: Form = Form::Plain(Type::BOOL);
const INT: Form = Form::Plain(Type::INT);
const UINT: Form = Form::Plain(Type::UINT);
const FLOAT: Form = Form::Plain(Type::FLOAT);
const VEC2: Form = Form::Plain(Type::VEC2);
const VEC4: Form = Form::Plain(Type::VEC4);
/// A bit for each sample.
const MASK: Form = Form::Array(Type::INT, |limits| limits.max_samples.div_ceil(i32::BITS));

/// Some limits are given in components by the API, and in vectors by the language.
const VECTOR_COMPONENTS: u32 = 4;

const fn row(
    name: &'static str,
    needs: Feature,
    role: Role,
    precision: Precision,
    form: Form,
) -> Row {
    Row { name, needs, role, form, precision, was_mediump: false }
}

/// A variable that is `mediump` in ESSL 1.00 and `highp` after it.
const fn widened(name: &'static str, needs: Feature, role: Role, form: Form) -> Row {
    Row { was_mediump: true, ..row(name, needs, role, High, form) }
}

const fn constant(name: &'static str, needs: Feature, value: fn(&Limits) -> i32) -> Row {
    row(name, needs, Role::Constant(value), Medium, INT)
}

#[rustfmt::skip]
pub(crate) const TABLE: &[Row] = {
    use BuiltinVariable as B;
    use Role::{Input, Output, Uniform, Varying};
    &[
        row("gl_VertexID", VertexIds, Input(B::VertexId), High, INT),
        row("gl_InstanceID", VertexIds, Input(B::InstanceId), High, INT),
        // It is the same for a whole draw, so the engine supplies it as a uniform.
        row("gl_DrawID", DrawId, Uniform(B::DrawId), High, INT),
        row("gl_ViewID_OVR", ViewId, Input(B::ViewId), High, UINT),
        row("gl_Position", VertexOutputs, Output(B::Position), High, VEC4),
        widened("gl_PointSize", VertexOutputs, Output(B::PointSize), FLOAT),
        row("gl_ClipDistance", Distances, Varying(B::ClipDistance), High, Form::Array(Type::FLOAT, |limits| limits.max_clip_distances)),
        row("gl_CullDistance", Distances, Varying(B::CullDistance), High, Form::Array(Type::FLOAT, |limits| limits.max_cull_distances)),

        widened("gl_FragCoord", FragmentInputs, Input(B::FragCoord), VEC4),
        row("gl_FrontFacing", FragmentInputs, Input(B::FrontFacing), Low, BOOL),
        row("gl_PointCoord", FragmentInputs, Input(B::PointCoord), Medium, VEC2),
        row("gl_SampleID", SampleInputs, Input(B::SampleId), Low, INT),
        row("gl_SamplePosition", SampleInputs, Input(B::SamplePosition), Medium, VEC2),
        row("gl_SampleMaskIn", SampleInputs, Input(B::SampleMaskIn), High, MASK),
        row("gl_FragColor", ColorOutputs, Output(B::FragColor), Medium, VEC4),
        row("gl_FragData", ColorOutputs, Output(B::FragData), Medium, Form::Array(Type::VEC4, |limits| limits.max_draw_buffers)),
        row("gl_SecondaryFragColorEXT", SecondaryColorOutputs, Output(B::SecondaryFragColor), Medium, VEC4),
        row("gl_SecondaryFragDataEXT", SecondaryColorOutputs, Output(B::SecondaryFragData), Medium, Form::Array(Type::VEC4, |limits| limits.max_dual_source_draw_buffers)),
        row("gl_FragDepth", DepthOutput, Output(B::FragDepth), High, FLOAT),
        row("gl_FragDepthEXT", DepthOutputExt, Output(B::FragDepth), High, FLOAT),
        row("gl_SampleMask", SampleInputs, Output(B::SampleMask), High, MASK),

        row("gl_DepthRange", Core, Uniform(B::DepthRange), High, Form::DepthRange),
        row("gl_NumSamples", SampleCount, Uniform(B::NumSamples), Low, INT),

        constant("gl_MaxVertexAttribs", Core, |limits| limits.max_vertex_attribs as i32),
        constant("gl_MaxVertexUniformVectors", Core, |limits| limits.max_vertex_uniform_vectors as i32),
        constant("gl_MaxFragmentUniformVectors", Core, |limits| limits.max_fragment_uniform_vectors as i32),
        constant("gl_MaxVaryingVectors", VaryingLimit, |limits| limits.max_varying_vectors as i32),
        constant("gl_MaxVertexOutputVectors", StageLimits, |limits| (limits.max_vertex_output_components / VECTOR_COMPONENTS) as i32),
        constant("gl_MaxFragmentInputVectors", StageLimits, |limits| (limits.max_fragment_input_components / VECTOR_COMPONENTS) as i32),
        constant("gl_MaxVertexTextureImageUnits", Core, |limits| limits.max_vertex_texture_image_units as i32),
        constant("gl_MaxTextureImageUnits", Core, |limits| limits.max_texture_image_units as i32),
        constant("gl_MaxCombinedTextureImageUnits", Core, |limits| limits.max_combined_texture_image_units as i32),
        constant("gl_MaxDrawBuffers", Core, |limits| limits.max_draw_buffers as i32),
        constant("gl_MaxDualSourceDrawBuffersEXT", DualSourceLimit, |limits| limits.max_dual_source_draw_buffers as i32),
        constant("gl_MinProgramTexelOffset", StageLimits, |limits| limits.min_program_texel_offset),
        constant("gl_MaxProgramTexelOffset", StageLimits, |limits| limits.max_program_texel_offset),
        constant("gl_MaxClipDistances", Distances, |limits| limits.max_clip_distances as i32),
        constant("gl_MaxCullDistances", Distances, |limits| limits.max_cull_distances as i32),
        constant("gl_MaxCombinedClipAndCullDistances", Distances, |limits| limits.max_combined_clip_and_cull_distances as i32),
        constant("gl_MaxSamples", SampleCount, |limits| limits.max_samples as i32),
    ]
};
