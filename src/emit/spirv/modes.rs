//! A stage's execution model, and its execution modes.

use rspirv::spirv::{Capability, ExecutionMode, ExecutionModel, Op as Opcode};

use super::{Section, Word};
use crate::ir::Module;
use crate::lang::{BuiltinVariable, DepthLayout, Modes, Primitive, Spacing};
use crate::source::Stage;

pub(super) fn model(stage: Stage) -> (ExecutionModel, Capability) {
    match stage {
        Stage::Vertex => (ExecutionModel::Vertex, Capability::Shader),
        Stage::TessControl => (ExecutionModel::TessellationControl, Capability::Tessellation),
        Stage::TessEvaluation => (ExecutionModel::TessellationEvaluation, Capability::Tessellation),
        Stage::Geometry => (ExecutionModel::Geometry, Capability::Geometry),
        Stage::Fragment => (ExecutionModel::Fragment, Capability::Shader),
        Stage::Compute => (ExecutionModel::GLCompute, Capability::Shader),
    }
}

pub(super) fn write(ir: &Module<'_>, entry: Word, section: &mut Section) {
    let mut writer = Writer { entry, section };
    let modes = &ir.modes;
    match ir.stage {
        Stage::Vertex => {}
        Stage::TessControl => writer.output_vertices(modes),
        Stage::TessEvaluation => writer.tessellation(modes),
        Stage::Geometry => writer.geometry(modes),
        Stage::Fragment => writer.fragment(ir),
        Stage::Compute => {
            writer.state(ExecutionMode::LocalSize, &modes.local_size.unwrap_or([1; 3]));
        }
    }
    writer.state_if(!ir.feedback.is_empty(), ExecutionMode::Xfb);
}

struct Writer<'a> {
    entry: Word,
    section: &'a mut Section,
}

impl Writer<'_> {
    fn state(&mut self, mode: ExecutionMode, literals: &[u32]) {
        self.section.write_all(Opcode::ExecutionMode, &[self.entry, mode as u32], literals);
    }

    fn state_if(&mut self, condition: bool, mode: ExecutionMode) {
        if condition {
            self.state(mode, &[]);
        }
    }

    /// GL allows `max_vertices = 0`, and Vulkan does not.
    fn output_vertices(&mut self, modes: &Modes) {
        self.state(ExecutionMode::OutputVertices, &[modes.output_vertices.unwrap_or(0).max(1)]);
    }

    fn tessellation(&mut self, modes: &Modes) {
        if let Some(domain) = modes.input_primitive {
            self.state(primitive(domain), &[]);
        }
        let spacing = match modes.spacing.unwrap_or(Spacing::Equal) {
            Spacing::Equal => ExecutionMode::SpacingEqual,
            Spacing::FractionalEven => ExecutionMode::SpacingFractionalEven,
            Spacing::FractionalOdd => ExecutionMode::SpacingFractionalOdd,
        };
        self.state(spacing, &[]);
        // The domain has its origin at the lower left in GL and at the upper left in Vulkan, so the
        // same order of coordinates has the other name.
        let is_clockwise_in_gl = modes.is_clockwise == Some(true);
        self.state_if(is_clockwise_in_gl, ExecutionMode::VertexOrderCcw);
        self.state_if(!is_clockwise_in_gl, ExecutionMode::VertexOrderCw);
        self.state_if(modes.point_mode, ExecutionMode::PointMode);
    }

    fn geometry(&mut self, modes: &Modes) {
        if let Some(input) = modes.input_primitive {
            self.state(primitive(input), &[]);
        }
        self.state(ExecutionMode::Invocations, &[modes.invocations.unwrap_or(1)]);
        match modes.output_primitive {
            Some(Primitive::Points) | None => self.state(ExecutionMode::OutputPoints, &[]),
            Some(strip) => self.state(primitive(strip), &[]),
        }
        self.output_vertices(modes);
    }

    fn fragment(&mut self, ir: &Module<'_>) {
        self.state(ExecutionMode::OriginUpperLeft, &[]);
        self.state_if(ir.modes.early_fragment_tests, ExecutionMode::EarlyFragmentTests);
        if ir.builtin_place(BuiltinVariable::FragDepth).is_some() {
            self.state(ExecutionMode::DepthReplacing, &[]);
            self.state_if(ir.depth_layout == DepthLayout::Greater, ExecutionMode::DepthGreater);
            self.state_if(ir.depth_layout == DepthLayout::Less, ExecutionMode::DepthLess);
            self.state_if(ir.depth_layout == DepthLayout::Unchanged, ExecutionMode::DepthUnchanged);
        }
    }
}

/// Only points can be both an input and an output. This takes them for an input.
fn primitive(primitive: Primitive) -> ExecutionMode {
    match primitive {
        Primitive::Points => ExecutionMode::InputPoints,
        Primitive::Lines => ExecutionMode::InputLines,
        Primitive::LinesAdjacency => ExecutionMode::InputLinesAdjacency,
        Primitive::Triangles => ExecutionMode::Triangles,
        Primitive::TrianglesAdjacency => ExecutionMode::InputTrianglesAdjacency,
        Primitive::Quads => ExecutionMode::Quads,
        Primitive::Isolines => ExecutionMode::Isolines,
        Primitive::LineStrip => ExecutionMode::OutputLineStrip,
        Primitive::TriangleStrip => ExecutionMode::OutputTriangleStrip,
    }
}
