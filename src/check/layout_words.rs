//! The words that a `layout(...)` may have: one row for each (GLSL 4.60 and ESSL 3.20, section 4.4).

use crate::lang::Feature::{self, *};
use crate::lang::{BLEND_EQUATIONS, DepthLayout, ImageFormat, Packing, Primitive, Spacing};

bitflags::bitflags! {
    /// The things that a list can say. Each place takes some of them.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(super) struct Part: u32 {
        const LOCATION = 1 << 0;
        const COMPONENT = 1 << 1;
        const BLEND_INDEX = 1 << 2;
        const BINDING = 1 << 3;
        const OFFSET = 1 << 4;
        const ALIGN = 1 << 5;
        const MATRIX_ORDER = 1 << 6;
        const PACKING = 1 << 7;
        const FORMAT = 1 << 8;
        const DEPTH = 1 << 9;
        const ORIGIN = 1 << 10;
        const PIXEL_CENTER = 1 << 11;
        const STREAM = 1 << 12;
        const XFB_BUFFER = 1 << 13;
        const XFB_OFFSET = 1 << 14;
        const XFB_STRIDE = 1 << 15;
        const VIEW_COUNT = 1 << 16;
        const PRIMITIVE = 1 << 17;
        const SPACING = 1 << 18;
        const WINDING = 1 << 19;
        const POINT_MODE = 1 << 20;
        const OUTPUT_VERTICES = 1 << 21;
        const INVOCATIONS = 1 << 22;
        const LOCAL_SIZE_X = 1 << 23;
        const LOCAL_SIZE_Y = 1 << 24;
        const LOCAL_SIZE_Z = 1 << 25;
        const EARLY_TESTS = 1 << 26;
        const BLEND_EQUATIONS = 1 << 27;
    }
}

impl Part {
    pub const XFB: Self = Self::XFB_BUFFER.union(Self::XFB_OFFSET).union(Self::XFB_STRIDE);
    pub const BLOCK_DEFAULTS: Self = Self::MATRIX_ORDER.union(Self::PACKING);
    pub const LOCAL_SIZES: [Self; 3] = [Self::LOCAL_SIZE_X, Self::LOCAL_SIZE_Y, Self::LOCAL_SIZE_Z];
}

/// What a word says of its part.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Choice {
    /// Whatever follows its `=`.
    Number,
    Flag(bool),
    Packing(Packing),
    Depth(DepthLayout),
    Format(ImageFormat),
    Primitive(Primitive),
    Spacing(Spacing),
    /// A bit for each of [`BLEND_EQUATIONS`].
    Equations(u16),
}

#[derive(Clone, Copy)]
pub(super) struct Word {
    pub text: &'static str,
    pub part: Part,
    pub choice: Choice,
    pub needs: Feature,
}

const fn word(text: &'static str, part: Part, choice: Choice, needs: Feature) -> Word {
    Word { text, part, choice, needs }
}

const fn number(text: &'static str, part: Part, needs: Feature) -> Word {
    word(text, part, Choice::Number, needs)
}

const fn flag(text: &'static str, part: Part, needs: Feature) -> Word {
    word(text, part, Choice::Flag(true), needs)
}

const fn packing(packing: Packing, needs: Feature) -> Word {
    word(packing.keyword(), Part::PACKING, Choice::Packing(packing), needs)
}

const fn depth(text: &'static str, promise: DepthLayout) -> Word {
    word(text, Part::DEPTH, Choice::Depth(promise), DepthLayouts)
}

const fn primitive(primitive: Primitive, needs: Feature) -> Word {
    word(primitive.keyword(), Part::PRIMITIVE, Choice::Primitive(primitive), needs)
}

const fn spacing(spacing: Spacing) -> Word {
    word(spacing.keyword(), Part::SPACING, Choice::Spacing(spacing), TessEvaluationStage)
}

#[rustfmt::skip]
const IN_BROWSERS: &[Word] = &[
    number("location", Part::LOCATION, Core),
    number("index", Part::BLEND_INDEX, BlendIndexLayout),
    number("num_views", Part::VIEW_COUNT, ViewCountLayout),
    flag("row_major", Part::MATRIX_ORDER, Core),
    word("column_major", Part::MATRIX_ORDER, Choice::Flag(false), Core),
    packing(Packing::Std140, Core), packing(Packing::Shared, DriverLayouts), packing(Packing::Packed, DriverLayouts),
    depth("depth_any", DepthLayout::Any), depth("depth_greater", DepthLayout::Greater), depth("depth_less", DepthLayout::Less),
];

#[rustfmt::skip]
const NATIVE: &[Word] = &[
    number("binding", Part::BINDING, Bindings), number("offset", Part::OFFSET, Offsets),
    number("component", Part::COMPONENT, EnhancedLayouts), number("align", Part::ALIGN, EnhancedLayouts),
    number("xfb_buffer", Part::XFB_BUFFER, EnhancedLayouts),
    number("xfb_offset", Part::XFB_OFFSET, EnhancedLayouts),
    number("xfb_stride", Part::XFB_STRIDE, EnhancedLayouts),
    packing(Packing::Std430, StorageBlocks),

    number("vertices", Part::OUTPUT_VERTICES, TessControlStage),
    primitive(Primitive::Triangles, TessEvaluationStage), primitive(Primitive::Quads, TessEvaluationStage),
    primitive(Primitive::Isolines, TessEvaluationStage),
    spacing(Spacing::Equal), spacing(Spacing::FractionalEven), spacing(Spacing::FractionalOdd),
    flag("cw", Part::WINDING, TessEvaluationStage),
    word("ccw", Part::WINDING, Choice::Flag(false), TessEvaluationStage),
    flag("point_mode", Part::POINT_MODE, TessEvaluationStage),

    primitive(Primitive::Points, GeometryStage), primitive(Primitive::Lines, GeometryStage),
    primitive(Primitive::Triangles, GeometryStage), primitive(Primitive::LinesAdjacency, GeometryStage),
    primitive(Primitive::TrianglesAdjacency, GeometryStage),
    primitive(Primitive::LineStrip, GeometryStage), primitive(Primitive::TriangleStrip, GeometryStage),
    number("max_vertices", Part::OUTPUT_VERTICES, GeometryStage),
    number("invocations", Part::INVOCATIONS, InvocationsLayout), number("stream", Part::STREAM, VertexStreams),

    flag("origin_upper_left", Part::ORIGIN, CoordinateLayouts),
    flag("pixel_center_integer", Part::PIXEL_CENTER, CoordinateLayouts),
    flag("early_fragment_tests", Part::EARLY_TESTS, EarlyTestsLayout),
    depth("depth_unchanged", DepthLayout::Unchanged),
    word("blend_support_all_equations", Part::BLEND_EQUATIONS, Choice::Equations((1 << BLEND_EQUATIONS.len()) - 1), AdvancedBlendLayouts),

    number("local_size_x", Part::LOCAL_SIZE_X, ComputeStage), number("local_size_y", Part::LOCAL_SIZE_Y, ComputeStage),
    number("local_size_z", Part::LOCAL_SIZE_Z, ComputeStage),
];

pub(super) fn in_browsers() -> impl Iterator<Item = Word> {
    IN_BROWSERS.iter().copied()
}

/// Those that only the native specs have.
pub(super) fn native() -> impl Iterator<Item = Word> {
    let formats = ImageFormat::ALL.iter().map(|&format| {
        let needs = if format.is_in_essl() { Images } else { DesktopImages };
        word(format.keyword(), Part::FORMAT, Choice::Format(format), needs)
    });
    let equations = BLEND_EQUATIONS.iter().enumerate().map(|(bit, text)| {
        word(text, Part::BLEND_EQUATIONS, Choice::Equations(1 << bit), AdvancedBlendLayouts)
    });
    NATIVE.iter().copied().chain(formats).chain(equations)
}
