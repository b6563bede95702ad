//! What a shader says of its stage as a whole, as in `layout(triangles) in;`.

/// Each part is absent, or `false`, in a stage that cannot have it. A valid shader has all that its
/// stage needs.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Modes {
    /// What a geometry shader is given, or what tessellation divides.
    pub input_primitive: Option<Primitive>,
    pub output_primitive: Option<Primitive>,
    /// A geometry shader's `max_vertices`, or a tessellation control shader's `vertices`.
    pub output_vertices: Option<u32>,
    pub invocations: Option<u32>,
    pub spacing: Option<Spacing>,
    /// `cw` or `ccw`.
    pub is_clockwise: Option<bool>,
    pub point_mode: bool,
    pub local_size: Option<[u32; 3]>,
    pub early_fragment_tests: bool,
    /// Present if `gl_FragCoord` is declared again.
    pub frag_coord: Option<FragCoordLayout>,
    /// A bit for each of [`BLEND_EQUATIONS`] that the shader supports.
    pub blend_equations: u16,
    /// By buffer, each `xfb_stride`.
    pub feedback_strides: [Option<u32>; FEEDBACK_BUFFERS],
    /// Whether it has any `xfb_` qualifier, and so says itself what is captured.
    pub states_feedback: bool,
    /// Whether `gl_PerVertex` is declared again for the inputs, and for the outputs.
    pub redeclares_vertex_inputs: bool,
    pub redeclares_vertex_outputs: bool,
    /// Whether anything is `precise`. All of the shader's arithmetic is then treated so.
    pub is_precise: bool,
}

/// How many buffers transform feedback has.
pub(crate) const FEEDBACK_BUFFERS: usize = 4;

/// The layout qualifiers of `KHR_blend_equation_advanced`.
#[rustfmt::skip]
pub(crate) const BLEND_EQUATIONS: [&str; 15] = [
    "blend_support_multiply", "blend_support_screen", "blend_support_overlay", "blend_support_darken",
    "blend_support_lighten", "blend_support_colordodge", "blend_support_colorburn",
    "blend_support_hardlight", "blend_support_softlight", "blend_support_difference",
    "blend_support_exclusion", "blend_support_hsl_hue", "blend_support_hsl_saturation",
    "blend_support_hsl_color", "blend_support_hsl_luminosity",
];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct FragCoordLayout {
    pub origin_upper_left: bool,
    pub pixel_center_integer: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Primitive {
    Points,
    Lines,
    LinesAdjacency,
    Triangles,
    TrianglesAdjacency,
    Quads,
    Isolines,
    LineStrip,
    TriangleStrip,
}

impl Primitive {
    pub const fn keyword(self) -> &'static str {
        match self {
            Self::Points => "points",
            Self::Lines => "lines",
            Self::LinesAdjacency => "lines_adjacency",
            Self::Triangles => "triangles",
            Self::TrianglesAdjacency => "triangles_adjacency",
            Self::Quads => "quads",
            Self::Isolines => "isolines",
            Self::LineStrip => "line_strip",
            Self::TriangleStrip => "triangle_strip",
        }
    }

    /// How many vertices a geometry shader gets of it. `None` for one that it cannot be given.
    pub fn vertices(self) -> Option<u32> {
        match self {
            Self::Points => Some(1),
            Self::Lines => Some(2),
            Self::Triangles => Some(3),
            Self::LinesAdjacency => Some(4),
            Self::TrianglesAdjacency => Some(6),
            Self::Quads | Self::Isolines | Self::LineStrip | Self::TriangleStrip => None,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Spacing {
    Equal,
    FractionalEven,
    FractionalOdd,
}

impl Spacing {
    pub const fn keyword(self) -> &'static str {
        match self {
            Self::Equal => "equal_spacing",
            Self::FractionalEven => "fractional_even_spacing",
            Self::FractionalOdd => "fractional_odd_spacing",
        }
    }
}
