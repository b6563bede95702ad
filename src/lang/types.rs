//! A type's id, and what can be told from the id alone. The types that the language names have the
//! same id in every shader; arrays and structs are in a shader's own [`Types`](super::Types).

use super::named_types::{GlEnum, Structure, TABLE};
use super::{Image, Scalar, ScalarKind};

/// A scalar, vector or matrix type, taken apart. A vector is one column.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Shape {
    pub scalar: Scalar,
    pub columns: u8,
    pub rows: u8,
}

impl Shape {
    pub fn transposed(self) -> Self {
        Self { columns: self.rows, rows: self.columns, ..self }
    }

    pub const fn components(self) -> u32 {
        self.columns as u32 * self.rows as u32
    }

    /// How many locations a varying of it takes. A `dvec3` or `dvec4` takes two.
    pub const fn locations(self) -> u32 {
        let is_wide = self.scalar.is_double() && self.rows > 2;
        (self.columns as u32) << is_wide as u32
    }

    pub const fn is_scalar(self) -> bool {
        self.rows == 1
    }

    pub const fn is_vector(self) -> bool {
        self.rows > 1 && self.columns == 1
    }

    pub const fn is_matrix(self) -> bool {
        self.columns > 1
    }
}

/// A type's id. Two types are the same exactly if their ids are; precision is no part of a type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Type(pub(super) u32);

/// The shape of each named type, packed apart from its row because every stage asks for it.
const SHAPES: &[Option<Shape>; Type::NAMED] = &{
    let mut shapes = [None; Type::NAMED];
    let mut id = 0;
    while id < Type::NAMED {
        if let Structure::Numbers(shape) = TABLE[id].structure {
            shapes[id] = Some(shape);
        }
        id += 1;
    }
    shapes
};

/// The other way: the id of each shape by its [`slot`], or that of [`Type::ERROR`].
const IDS_OF_SHAPES: &[u8; SLOTS] = &{
    let mut ids = [Type::ERROR.index() as u8; SLOTS];
    let mut id = 0;
    while id < Type::NAMED {
        if let Some(shape) = SHAPES[id] {
            ids[slot(shape)] = id as u8;
        }
        id += 1;
    }
    ids
};

const _: () = assert!(Type::NAMED <= u8::MAX as usize, "the ids of shapes are kept as bytes");

/// How many values each part of a shape has: its scalar's kind, its scalar's width (1, 2, 4 or 8
/// bytes), its columns and its rows.
const RADIX: usize = 4;
const SLOTS: usize = RADIX * RADIX * RADIX * RADIX;

/// A number below [`SLOTS`] for each shape, with the four parts as its digits.
const fn slot(Shape { scalar, columns, rows }: Shape) -> usize {
    let scalar = scalar.kind as usize * RADIX + scalar.width.trailing_zeros() as usize;
    (scalar * RADIX + columns as usize - 1) * RADIX + rows as usize - 1
}

impl Type {
    /// How many types the language names. Their ids come first.
    pub const NAMED: usize = TABLE.len();

    /// The type of whatever has already been reported as wrong. It fits everywhere, silently.
    pub const ERROR: Self = Self::named("{error}");
    pub const VOID: Self = Self::named("void");
    pub const FLOAT: Self = Self::named("float");
    pub const VEC2: Self = Self::named("vec2");
    pub const VEC3: Self = Self::named("vec3");
    pub const VEC4: Self = Self::named("vec4");
    pub const INT: Self = Self::named("int");
    pub const UINT: Self = Self::named("uint");
    pub const DOUBLE: Self = Self::named("double");
    pub const BOOL: Self = Self::named("bool");
    pub const SAMPLER_2D: Self = Self::named("sampler2D");
    pub const ATOMIC_COUNTER: Self = Self::named("atomic_uint");
    pub const EXTERNAL_SAMPLER: Self = Self::named("samplerExternalOES");

    /// The type with this keyword. It searches, so it is for constants, where a slip fails the build.
    pub const fn named(keyword: &str) -> Self {
        let mut id = 0;
        // Constants cannot use `==` on text, and no two keywords differ in case alone.
        while !TABLE[id].keyword.eq_ignore_ascii_case(keyword) {
            id += 1;
        }
        Self(id as u32)
    }

    /// [`Self::ERROR`] if the language has no such type, as for a matrix of `int`.
    #[inline]
    pub const fn of_shape(shape: Shape) -> Self {
        // The remainder spares a check of the bounds.
        Self(IDS_OF_SHAPES[slot(shape) % SLOTS] as u32)
    }

    /// A vector of `size` components, or the scalar itself for a size of 1.
    #[inline]
    pub const fn vector(scalar: Scalar, size: u8) -> Self {
        Self::of_shape(Shape { scalar, columns: 1, rows: size })
    }

    /// For tables indexed by type; below [`Types::len`](super::Types::len).
    pub const fn index(self) -> usize {
        self.0 as usize
    }

    #[inline]
    pub const fn shape(self) -> Option<Shape> {
        if self.is_compound() { None } else { SHAPES[self.index()] }
    }

    pub fn as_image(self) -> Option<Image> {
        match TABLE.get(self.index())?.structure {
            Structure::Image(image) => Some(image),
            Structure::Nothing | Structure::Numbers(_) | Structure::Counter => None,
        }
    }

    /// Whether it is a sampler, an image or an atomic counter: a handle, and no value.
    pub fn is_opaque(self) -> bool {
        self.as_image().is_some() || self == Self::ATOMIC_COUNTER
    }

    pub fn is_sampler(self) -> bool {
        self.as_image().is_some_and(|image| !image.is_storage())
    }

    pub fn is_storage_image(self) -> bool {
        self.as_image().is_some_and(Image::is_storage)
    }

    /// The same shape with another scalar; [`Self::ERROR`] if the language has no such type.
    pub fn with_scalar(self, scalar: Scalar) -> Self {
        self.shape().map_or(Self::ERROR, |shape| Self::of_shape(Shape { scalar, ..shape }))
    }

    /// The component type of a scalar, vector or matrix.
    #[inline]
    pub fn scalar(self) -> Option<Scalar> {
        self.shape().map(|shape| shape.scalar)
    }

    /// Whether it is a scalar, vector or matrix with components of this kind, of any width.
    #[inline]
    pub fn is_made_of(self, kind: ScalarKind) -> bool {
        self.scalar().is_some_and(|scalar| scalar.kind == kind)
    }

    /// The components of a scalar, a vector or a matrix's column; 0 for any other type.
    #[inline]
    pub fn rows(self) -> u8 {
        self.shape().map_or(0, |shape| shape.rows)
    }

    /// The scalar or vector with this type's scalar and so many components.
    #[inline]
    pub fn resized(self, size: u8) -> Self {
        self.scalar().map_or(Self::ERROR, |scalar| Self::vector(scalar, size))
    }

    #[inline]
    pub fn is_scalar(self) -> bool {
        self.rows() == 1
    }

    #[inline]
    pub fn is_vector(self) -> bool {
        self.shape().is_some_and(Shape::is_vector)
    }

    #[inline]
    pub fn is_matrix(self) -> bool {
        self.shape().is_some_and(Shape::is_matrix)
    }

    /// Whether it is an array or a struct.
    pub const fn is_compound(self) -> bool {
        self.index() >= Self::NAMED
    }

    /// Whether it is a matrix, an array or a struct: whatever is more than one vector.
    #[inline]
    pub fn is_aggregate(self) -> bool {
        self.is_compound() || self.is_matrix()
    }

    /// Whether a precision qualifier applies to it (ESSL 3.00, sections 4.5.3 and 4.5.4). For an
    /// array, ask about the element.
    #[inline]
    pub fn takes_precision(self) -> bool {
        match self.scalar() {
            Some(scalar) => !scalar.is_bool() && !scalar.is_double(),
            None => self.is_opaque(),
        }
    }

    /// The name of a type that is not an array or a struct.
    pub const fn keyword(self) -> Option<&'static str> {
        if self.is_compound() { None } else { Some(TABLE[self.index()].keyword) }
    }

    pub fn gl_enum(self) -> Option<GlEnum> {
        TABLE.get(self.index())?.gl_enum
    }
}
