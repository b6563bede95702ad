//! The built-in variables and constants: one row for each name.

use super::Extension::{
    BlendFuncExtended, ClipCullDistance, FragDepth, MultiDraw, Multiview, SampleVariables,
};
use super::Precision::{High, Low, Medium};
use super::{Availability, Limits, Precision, Type};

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

#[derive(Clone, Copy, Debug)]
pub(crate) enum Role {
    Input(BuiltinVariable),
    Output(BuiltinVariable),
    /// An output of the vertex shader and an input of the fragment shader.
    Varying(BuiltinVariable),
    Uniform(BuiltinVariable),
    Constant(fn(&Limits) -> i32),
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum Form {
    Plain(Type),
    Array(Type, fn(&Limits) -> u32),
    DepthRange,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    pub name: &'static str,
    pub availability: Availability,
    pub role: Role,
    pub form: Form,
    /// By [`Version`](super::Version).
    pub precision: [Precision; 2],
}

const ANY: Availability = Availability::ALWAYS;
const V100: Availability = Availability::ONLY_100;
const V300: Availability = Availability::SINCE_300;
const SAMPLES: Availability = V300.fragment().with(SampleVariables);
const DISTANCES: Availability = V300.with(ClipCullDistance);
const DUAL_SOURCE: Availability = V100.fragment().with(BlendFuncExtended);

const BOOL: Form = Form::Plain(Type::BOOL);
const INT: Form = Form::Plain(Type::INT);
const UINT: Form = Form::Plain(Type::UINT);
const FLOAT: Form = Form::Plain(Type::FLOAT);
const VEC2: Form = Form::Plain(Type::VEC2);
const VEC4: Form = Form::Plain(Type::VEC4);
const MASK: Form = Form::Array(Type::INT, |limits| limits.max_samples.div_ceil(32));

const fn row(name: &'static str, at: Availability, role: Role, of: Precision, form: Form) -> Row {
    Row { name, availability: at, role, form, precision: [of; 2] }
}

/// One that is `mediump` in ESSL 1.00 and `highp` since.
const fn widened(name: &'static str, at: Availability, role: Role, form: Form) -> Row {
    Row { precision: [Medium, High], ..row(name, at, role, High, form) }
}

const fn constant(name: &'static str, at: Availability, value: fn(&Limits) -> i32) -> Row {
    row(name, at, Role::Constant(value), Medium, INT)
}

#[rustfmt::skip]
pub(crate) static TABLE: [Row; 40] = {
    use BuiltinVariable as B;
    use Role::{Input, Output, Uniform, Varying};
    [
        row("gl_VertexID", V300.vertex(), Input(B::VertexId), High, INT),
        row("gl_InstanceID", V300.vertex(), Input(B::InstanceId), High, INT),
        row("gl_DrawID", ANY.vertex().with(MultiDraw), Uniform(B::DrawId), High, INT),
        row("gl_ViewID_OVR", V300.with(Multiview), Input(B::ViewId), High, UINT),
        row("gl_Position", ANY.vertex(), Output(B::Position), High, VEC4),
        widened("gl_PointSize", ANY.vertex(), Output(B::PointSize), FLOAT),
        row("gl_ClipDistance", DISTANCES, Varying(B::ClipDistance), High, Form::Array(Type::FLOAT, |it| it.max_clip_distances)),
        row("gl_CullDistance", DISTANCES, Varying(B::CullDistance), High, Form::Array(Type::FLOAT, |it| it.max_cull_distances)),

        widened("gl_FragCoord", ANY.fragment(), Input(B::FragCoord), VEC4),
        row("gl_FrontFacing", ANY.fragment(), Input(B::FrontFacing), Low, BOOL),
        row("gl_PointCoord", ANY.fragment(), Input(B::PointCoord), Medium, VEC2),
        row("gl_SampleID", SAMPLES, Input(B::SampleId), Low, INT),
        row("gl_SamplePosition", SAMPLES, Input(B::SamplePosition), Medium, VEC2),
        row("gl_SampleMaskIn", SAMPLES, Input(B::SampleMaskIn), High, MASK),
        row("gl_FragColor", V100.fragment(), Output(B::FragColor), Medium, VEC4),
        row("gl_FragData", V100.fragment(), Output(B::FragData), Medium, Form::Array(Type::VEC4, |it| it.max_draw_buffers)),
        row("gl_SecondaryFragColorEXT", DUAL_SOURCE, Output(B::SecondaryFragColor), Medium, VEC4),
        row("gl_SecondaryFragDataEXT", DUAL_SOURCE, Output(B::SecondaryFragData), Medium, Form::Array(Type::VEC4, |it| it.max_dual_source_draw_buffers)),
        row("gl_FragDepth", V300.fragment(), Output(B::FragDepth), High, FLOAT),
        row("gl_FragDepthEXT", V100.fragment().with(FragDepth), Output(B::FragDepth), High, FLOAT),
        row("gl_SampleMask", SAMPLES, Output(B::SampleMask), High, MASK),

        row("gl_DepthRange", ANY, Uniform(B::DepthRange), High, Form::DepthRange),
        row("gl_NumSamples", V300.with(SampleVariables), Uniform(B::NumSamples), Low, INT),

        constant("gl_MaxVertexAttribs", ANY, |it| it.max_vertex_attribs as i32),
        constant("gl_MaxVertexUniformVectors", ANY, |it| it.max_vertex_uniform_vectors as i32),
        constant("gl_MaxFragmentUniformVectors", ANY, |it| it.max_fragment_uniform_vectors as i32),
        constant("gl_MaxVaryingVectors", V100, |it| it.max_varying_vectors as i32),
        constant("gl_MaxVertexOutputVectors", V300, |it| (it.max_vertex_output_components / 4) as i32),
        constant("gl_MaxFragmentInputVectors", V300, |it| (it.max_fragment_input_components / 4) as i32),
        constant("gl_MaxVertexTextureImageUnits", ANY, |it| it.max_vertex_texture_image_units as i32),
        constant("gl_MaxTextureImageUnits", ANY, |it| it.max_texture_image_units as i32),
        constant("gl_MaxCombinedTextureImageUnits", ANY, |it| it.max_combined_texture_image_units as i32),
        constant("gl_MaxDrawBuffers", ANY, |it| it.max_draw_buffers as i32),
        constant("gl_MaxDualSourceDrawBuffersEXT", ANY.with(BlendFuncExtended), |it| it.max_dual_source_draw_buffers as i32),
        constant("gl_MinProgramTexelOffset", V300, |it| it.min_program_texel_offset),
        constant("gl_MaxProgramTexelOffset", V300, |it| it.max_program_texel_offset),
        constant("gl_MaxClipDistances", DISTANCES, |it| it.max_clip_distances as i32),
        constant("gl_MaxCullDistances", DISTANCES, |it| it.max_cull_distances as i32),
        constant("gl_MaxCombinedClipAndCullDistances", DISTANCES, |it| it.max_combined_clip_and_cull_distances as i32),
        constant("gl_MaxSamples", V300.with(SampleVariables), |it| it.max_samples as i32),
    ]
};
