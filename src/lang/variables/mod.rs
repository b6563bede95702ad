//! The built-in variables and constants: one row for each name (GLSL 4.60 and ESSL 3.20, section 7).

mod constants;
mod fixed_function;
mod pipeline;

use super::Feature::{self, HighpBuiltins};
use super::Precision::{High, Medium};
use super::{Features, Limits, Precision, Type};
use crate::source::Stage;

/// A built-in input, output or uniform, whatever name a version or an extension gives it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[rustfmt::skip]
pub(crate) enum BuiltinVariable {
    VertexId, InstanceId, DrawId, BaseVertex, BaseInstance, ViewId,
    Position, PointSize, ClipDistance, CullDistance,
    PatchVertices, InvocationId, TessLevelOuter, TessLevelInner, TessCoord, BoundingBox,
    /// A geometry shader reads the first of these two, and writes the second.
    PrimitiveIdIn, PrimitiveId,
    Layer, ViewportIndex,
    FragCoord, FrontFacing, PointCoord, SampleId, SamplePosition, SampleMaskIn, HelperInvocation,
    FragColor, FragData, SecondaryFragColor, SecondaryFragData, FragDepth, SampleMask,
    NumWorkGroups, WorkGroupId, LocalInvocationId, GlobalInvocationId, LocalInvocationIndex,
    /// A struct of `near`, `far` and `diff`.
    DepthRange,
    NumSamples,
}

/// Who writes it and who reads it.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Role {
    Input(BuiltinVariable),
    Output(BuiltinVariable),
    /// An input of the fragment shader, and an output of the stages before it.
    Varying(BuiltinVariable),
    /// An output of this stage, and an input of any other.
    OutputOf(Stage, BuiltinVariable),
    Uniform(BuiltinVariable),
    /// The same four for the compatibility profile, whose variables are ordinary but for their names.
    FixedInput,
    FixedOutput,
    FixedVarying,
    FixedUniform,
    /// `gl_in` and `gl_out`.
    VertexInputs,
    VertexOutputs,
    /// A `const int`, whose value comes from the device.
    Constant(fn(&Limits) -> i32),
    /// The same for an `ivec3`.
    Constants(fn(&Limits) -> [u32; 3]),
    /// The constant that `layout(local_size_x = ...) in;` gives.
    WorkGroupSize,
    /// The name of a struct.
    TypeName,
}

impl Role {
    pub fn builtin(self) -> Option<BuiltinVariable> {
        match self {
            Self::Input(builtin)
            | Self::Output(builtin)
            | Self::Varying(builtin)
            | Self::OutputOf(_, builtin)
            | Self::Uniform(builtin) => Some(builtin),
            _ => None,
        }
    }
}

/// Its type, which for an array or a struct has no id until a shader names the variable.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Form {
    Plain(Type),
    /// The element, and how many of them the device has.
    Array(Type, fn(&Limits) -> u32),
    /// The same for one that a shader gives its own length, up to that.
    Unsized(Type, fn(&Limits) -> u32),
    Struct(&'static BuiltinStruct),
    Structs(&'static BuiltinStruct, u32),
}

#[derive(Debug)]
pub(crate) struct BuiltinStruct {
    pub name: &'static str,
    pub fields: &'static [(Type, &'static str)],
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Row {
    pub name: &'static str,
    pub needs: Feature,
    pub role: Role,
    pub form: Form,
    /// It is a member of `gl_PerVertex`, and so of `gl_in` and `gl_out`.
    pub is_per_vertex: bool,
    pub is_per_patch: bool,
    precision: Precision,
    /// Without [`HighpBuiltins`] it is `mediump` instead.
    was_mediump: bool,
}

impl Row {
    pub fn precision(&self, features: &Features) -> Precision {
        if !features.has(Feature::Precisions) {
            High
        } else if self.was_mediump && !features.has(HighpBuiltins) {
            Medium
        } else {
            self.precision
        }
    }

    const fn per_vertex(self) -> Self {
        Self { is_per_vertex: true, ..self }
    }

    const fn per_patch(self) -> Self {
        Self { is_per_patch: true, ..self }
    }
}

const fn row(
    name: &'static str,
    needs: Feature,
    role: Role,
    precision: Precision,
    form: Form,
) -> Row {
    Row {
        name,
        needs,
        role: if needs.is_built() { role } else { Role::FixedInput },
        form: if needs.is_built() { form } else { Form::Plain(Type::VOID) },
        is_per_vertex: false,
        is_per_patch: false,
        precision,
        was_mediump: false,
    }
}

const fn plain(keyword: &str) -> Form {
    Form::Plain(Type::named(keyword))
}

/// The rows of the three files, end to end.
pub(crate) static TABLE: [Row; super::total_length(PARTS)] = super::joined(PARTS);
const PARTS: &[&[Row]] = &[pipeline::TABLE, constants::TABLE, fixed_function::TABLE];
