//! Scalar types, and the value of one scalar.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) enum ScalarKind {
    Float,
    Int,
    Uint,
    Bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(crate) struct Scalar {
    pub kind: ScalarKind,
    /// In bytes. That of a `bool` is what it takes in a buffer.
    pub width: u8,
}

impl Scalar {
    pub const FLOAT: Self = Self { kind: ScalarKind::Float, width: 4 };
    pub const DOUBLE: Self = Self { kind: ScalarKind::Float, width: 8 };
    pub const INT: Self = Self { kind: ScalarKind::Int, width: 4 };
    pub const UINT: Self = Self { kind: ScalarKind::Uint, width: 4 };
    pub const BOOL: Self = Self { kind: ScalarKind::Bool, width: 4 };

    pub const fn is_float(self) -> bool {
        matches!(self.kind, ScalarKind::Float)
    }

    pub const fn is_double(self) -> bool {
        super::HAS_NATIVE_SPECS && self.width == Self::DOUBLE.width
    }

    pub const fn is_integer(self) -> bool {
        matches!(self.kind, ScalarKind::Int | ScalarKind::Uint)
    }

    pub const fn is_bool(self) -> bool {
        matches!(self.kind, ScalarKind::Bool)
    }

    pub const fn bit_count(self) -> u32 {
        self.width as u32 * u8::BITS
    }
}

/// The value of a constant scalar, whose type is kept beside it. A narrow value has zeros above
/// its own bits, whatever its sign, so two values of a type are the same exactly if these are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Bits(u64);

impl Bits {
    /// The zero of every type.
    pub const ZERO: Self = Self(0);
    pub const FALSE: Self = Self(0);
    pub const TRUE: Self = Self(1);

    pub const fn from_f32(value: f32) -> Self {
        Self::from_u32(value.to_bits())
    }

    pub const fn from_f64(value: f64) -> Self {
        Self(value.to_bits())
    }

    /// The nearest `float` or `double`.
    pub const fn from_real(value: f64, scalar: Scalar) -> Self {
        if scalar.is_double() { Self::from_f64(value) } else { Self::from_f32(value as f32) }
    }

    pub const fn from_i32(value: i32) -> Self {
        Self::from_u32(value as u32)
    }

    pub const fn from_u32(value: u32) -> Self {
        Self(value as u64)
    }

    pub const fn from_bool(value: bool) -> Self {
        Self(value as u64)
    }

    /// 1, 1.0 or `true`.
    pub const fn one(scalar: Scalar) -> Self {
        if scalar.is_float() { Self::from_real(1.0, scalar) } else { Self(1) }
    }

    pub const fn as_f32(self) -> f32 {
        f32::from_bits(self.as_u32())
    }

    pub const fn as_f64(self) -> f64 {
        f64::from_bits(self.0)
    }

    pub const fn as_i32(self) -> i32 {
        self.0 as i32
    }

    pub const fn as_u32(self) -> u32 {
        self.0 as u32
    }

    pub const fn as_bool(self) -> bool {
        self.0 != 0
    }

    /// The number that it stands for, so that values can be compared whatever their type.
    pub fn as_number(self, scalar: Scalar) -> f64 {
        match scalar.kind {
            ScalarKind::Float if scalar.is_double() => self.as_f64(),
            ScalarKind::Float => self.as_f32().into(),
            ScalarKind::Int => self.as_i32().into(),
            ScalarKind::Uint | ScalarKind::Bool => self.as_u32().into(),
        }
    }

    /// For people to read: `1.0`, `-1`, `1u` or `true`.
    pub fn display(self, scalar: Scalar) -> impl std::fmt::Display {
        Displayed { bits: self, scalar }
    }
}

struct Displayed {
    bits: Bits,
    scalar: Scalar,
}

impl std::fmt::Display for Displayed {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self.scalar.kind {
            ScalarKind::Float if self.scalar.is_double() => write!(f, "{:?}lf", self.bits.as_f64()),
            ScalarKind::Float => write!(f, "{:?}", self.bits.as_f32()),
            ScalarKind::Int => write!(f, "{}", self.bits.as_i32()),
            ScalarKind::Uint => write!(f, "{}u", self.bits.as_u32()),
            ScalarKind::Bool => write!(f, "{}", self.bits.as_bool()),
        }
    }
}
