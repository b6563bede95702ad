//! The faults of GL drivers that a translation can keep clear of.

/// What ESSL and desktop GLSL avoid, for the sake of a driver that gets it wrong. All are off by
/// default, and the other targets ignore them. The embedding guide names the drivers.
///
/// ```
/// let mut options = chamfer::TranslateOptions::default();
/// options.workarounds.emulate_atan = true;
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Workarounds {
    /// `abs(i)` on integers becomes `i * sign(i)`.
    pub emulate_abs: bool,
    /// `isnan` becomes a test of the bits, or before GLSL 3.30 a pair of comparisons.
    pub emulate_isnan: bool,
    /// `atan(y, x)` is worked out from `atan(y / x)`.
    pub emulate_atan: bool,
    /// `a && b` becomes `a ? b : false`, and `a || b` becomes `a ? true : b`.
    pub unfold_short_circuits: bool,
    /// A loop's condition gets `&& true`. A browser refuses that in ESSL 1.00.
    pub pad_loop_conditions: bool,
    /// `texelFetchOffset` becomes `texelFetch`.
    pub fetch_without_offset: bool,
    /// `-x` on a `float` becomes `0.0 - x`, which is never a negative zero.
    pub negate_by_subtracting: bool,
    /// Every vertex shader starts by setting `gl_PointSize` to zero.
    pub initialize_point_size: bool,
    /// `gl_PointSize` is held to this.
    pub largest_point_size: Option<f32>,
    /// A matrix is constructed from scalars only.
    pub scalarize_constructors: bool,
    /// No swizzle has a computed subscript.
    pub index_without_swizzle: bool,
    /// An array is filled with zeros by a statement for each element, and not by a loop.
    pub zero_without_loops: bool,
    /// The members of a uniform block that the shader does not use are read.
    pub use_blocks: bool,
    /// A row-major matrix is declared as its column-major transpose. The bytes stay the same, but
    /// the driver reports the transpose, so answer a page's queries from [`Reflection`](crate::Reflection).
    pub transpose_row_major: bool,
    /// Nothing is declared `invariant`.
    pub drop_invariant: bool,
    /// Nothing is declared `centroid`.
    pub drop_centroid: bool,
}

/// No device's largest point size is NaN.
impl Eq for Workarounds {}

impl Workarounds {
    /// Every one, for a device whose points are at most so many pixels wide.
    pub fn all(largest_point_size: f32) -> Self {
        Self {
            emulate_abs: true,
            emulate_isnan: true,
            emulate_atan: true,
            unfold_short_circuits: true,
            pad_loop_conditions: true,
            fetch_without_offset: true,
            negate_by_subtracting: true,
            initialize_point_size: true,
            largest_point_size: Some(largest_point_size),
            scalarize_constructors: true,
            index_without_swizzle: true,
            zero_without_loops: true,
            use_blocks: true,
            transpose_row_major: true,
            drop_invariant: true,
            drop_centroid: true,
        }
    }
}
