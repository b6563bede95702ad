//! What each built-in variable is, in one line.

use crate::lang::BuiltinVariable;
use crate::lang::variables::{Role, Row};

pub(super) fn summary(row: &Row) -> &'static str {
    match row.role {
        Role::Input(which)
        | Role::Output(which)
        | Role::Varying(which)
        | Role::OutputOf(_, which)
        | Role::Uniform(which) => of_variable(which),
        Role::FixedInput => "An input of the compatibility profile.",
        Role::FixedOutput | Role::FixedVarying => "A varying of the compatibility profile.",
        Role::FixedUniform => "State of the fixed-function pipeline.",
        Role::VertexInputs => "The built-in outputs of the stage before, for each vertex.",
        Role::VertexOutputs => "The built-in outputs, for each vertex of the new patch.",
        Role::Constant(_) | Role::Constants(_) => "A limit of the device.",
        Role::WorkGroupSize => "The `local_size` that this shader declares.",
        Role::TypeName => "The type of a built-in uniform.",
    }
}

fn of_variable(which: BuiltinVariable) -> &'static str {
    use BuiltinVariable::*;
    match which {
        VertexId => "The index of this vertex.",
        InstanceId => "The number of this instance, from 0.",
        DrawId => "The number of this draw in a multi-draw call.",
        ViewId => "The number of the view that is being drawn.",
        Position => "The vertex's position in clip space.",
        PointSize => "A point's width in pixels.",
        ClipDistance => "Distances to clip planes. What lies below 0 is cut off.",
        CullDistance => {
            "Distances to cull planes. A primitive that lies wholly below 0 is dropped."
        }
        FragCoord => {
            "The fragment's position in pixels from the bottom left, its depth, and 1 / w."
        }
        FrontFacing => "Whether the fragment is on a triangle's front.",
        PointCoord => "Where in a point the fragment is, from 0 to 1.",
        SampleId => "The number of the sample that is being shaded.",
        SamplePosition => "Where in its pixel the sample is, from 0 to 1.",
        SampleMaskIn => "The samples that the primitive covers, as bits.",
        SampleMask => "The samples to keep, as bits.",
        FragColor => "The fragment's colour.",
        FragData => "The fragment's colour for each draw buffer.",
        SecondaryFragColor | SecondaryFragData => "The second source colour for blending.",
        FragDepth => "The fragment's depth, in place of the interpolated one.",
        DepthRange => "The `near` and `far` of `depthRange`, and their `diff`.",
        NumSamples => "How many samples the framebuffer has.",
        BaseVertex => "What the draw call adds to each index.",
        BaseInstance => "The first instance of the draw call.",
        PatchVertices => "How many vertices the patch that comes in has.",
        InvocationId => "The number of this invocation, among those of its patch or primitive.",
        TessLevelOuter => "How finely each edge of the patch is divided.",
        TessLevelInner => "How finely the inside of the patch is divided.",
        TessCoord => "Where in the patch this vertex is.",
        BoundingBox => "Two corners, in clip space, of a box around all that the patch draws.",
        PrimitiveIdIn | PrimitiveId => "The number of the primitive in its draw call.",
        Layer => "The layer of the framebuffer that the primitive goes to.",
        ViewportIndex => "The viewport that the primitive goes to.",
        HelperInvocation => "Whether this invocation runs only for its neighbours' derivatives.",
        NumWorkGroups => "How many work groups were dispatched, on each axis.",
        WorkGroupId => "The place of this work group in the dispatch.",
        LocalInvocationId => "The place of this invocation in its work group.",
        GlobalInvocationId => "The place of this invocation in the whole dispatch.",
        LocalInvocationIndex => "The number of this invocation in its work group.",
    }
}
