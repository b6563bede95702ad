//! The unary and binary operators, and the types that they take and give (ESSL 3.00, section 5.9).

use super::{Scalar, Shape, Type};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum UnaryOp {
    Plus,
    Negate,
    Not,
    Complement,
}

impl UnaryOp {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Plus => "+",
            Self::Negate => "-",
            Self::Not => "!",
            Self::Complement => "~",
        }
    }

    pub fn applies_to(self, ty: Type) -> bool {
        match self {
            Self::Plus | Self::Negate => ty.scalar().is_some_and(|scalar| !scalar.is_bool()),
            Self::Not => ty == Type::BOOL,
            Self::Complement => ty.scalar().is_some_and(Scalar::is_integer),
        }
    }
}

/// With GLSL's typing: a scalar operand may stand beside a vector or matrix, `Multiply` is the
/// linear-algebra product where a matrix meets a vector or matrix, and `Equal` gives one `bool`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum BinaryOp {
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
    ShiftLeft,
    ShiftRight,
    BitAnd,
    BitOr,
    BitXor,
    Less,
    LessEqual,
    Greater,
    GreaterEqual,
    Equal,
    NotEqual,
    And,
    Or,
    Xor,
}

impl BinaryOp {
    pub fn symbol(self) -> &'static str {
        match self {
            Self::Add => "+",
            Self::Subtract => "-",
            Self::Multiply => "*",
            Self::Divide => "/",
            Self::Remainder => "%",
            Self::ShiftLeft => "<<",
            Self::ShiftRight => ">>",
            Self::BitAnd => "&",
            Self::BitOr => "|",
            Self::BitXor => "^",
            Self::Less => "<",
            Self::LessEqual => "<=",
            Self::Greater => ">",
            Self::GreaterEqual => ">=",
            Self::Equal => "==",
            Self::NotEqual => "!=",
            Self::And => "&&",
            Self::Or => "||",
            Self::Xor => "^^",
        }
    }

    pub fn needs_integers(self) -> bool {
        use BinaryOp::*;
        matches!(self, Remainder | ShiftLeft | ShiftRight | BitAnd | BitOr | BitXor)
    }

    pub fn is_relational(self) -> bool {
        matches!(self, Self::Less | Self::LessEqual | Self::Greater | Self::GreaterEqual)
    }

    /// The type of `left op right`, if both are scalars, vectors or matrices that it applies to.
    #[inline(always)]
    pub fn result(self, left: Type, right: Type) -> Option<Type> {
        use BinaryOp::*;
        // Most operators are arithmetic on floats and their vectors.
        let is_float_vector = |ty| matches!(ty, Type::FLOAT | Type::VEC2 | Type::VEC3 | Type::VEC4);
        if matches!(self, Add | Subtract | Multiply | Divide)
            && is_float_vector(left)
            && (right == left || right == Type::FLOAT)
        {
            return Some(left);
        }
        self.result_by_shapes(left, right)
    }

    fn result_by_shapes(self, left: Type, right: Type) -> Option<Type> {
        use BinaryOp::*;
        let (left_shape, right_shape) = (left.shape()?, right.shape()?);
        let (scalar, right_scalar) = (left_shape.scalar, right_shape.scalar);
        let are_alike = left == right;
        match self {
            Equal | NotEqual => are_alike.then_some(Type::BOOL),
            And | Or | Xor => (are_alike && left == Type::BOOL).then_some(Type::BOOL),
            // Every other operator is for numbers.
            _ if scalar.is_bool() => None,
            Less | LessEqual | Greater | GreaterEqual => {
                (are_alike && left_shape.is_scalar()).then_some(Type::BOOL)
            }
            _ if self.needs_integers() && !(scalar.is_integer() && right_scalar.is_integer()) => {
                None
            }
            // Only a shift may mix signed and unsigned, and it cannot turn a scalar into a vector.
            ShiftLeft | ShiftRight => {
                (right_shape.is_scalar() || left_shape.rows == right_shape.rows).then_some(left)
            }
            _ if scalar != right_scalar => None,
            // A scalar is applied to each component of the other side.
            _ if right_shape.is_scalar() => Some(left),
            _ if left_shape.is_scalar() => Some(right),
            Multiply if left_shape.is_matrix() || right_shape.is_matrix() => {
                linear_product(left_shape, right_shape)
            }
            _ => are_alike.then_some(left),
        }
    }

    /// How tightly it binds, from 1 for `||`. All group to the left (ESSL 3.00, section 5.1).
    pub fn precedence(self) -> u8 {
        use BinaryOp::*;
        match self {
            Or => 1,
            Xor => 2,
            And => 3,
            BitOr => 4,
            BitXor => 5,
            BitAnd => 6,
            Equal | NotEqual => 7,
            Less | LessEqual | Greater | GreaterEqual => 8,
            ShiftLeft | ShiftRight => 9,
            Add | Subtract => 10,
            Multiply | Divide | Remainder => 11,
        }
    }
}

/// The type of a product of two matrices, or of a matrix and a vector.
fn linear_product(left: Shape, right: Shape) -> Option<Type> {
    if left.is_matrix() {
        let product = Shape { columns: right.columns, ..left };
        (left.columns == right.rows).then(|| Type::of_shape(product))
    } else {
        // A vector on the left is taken as a row.
        (left.rows == right.rows).then(|| Type::vector(left.scalar, right.columns))
    }
}
