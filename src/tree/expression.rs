//! Expressions.

use super::{Function, Variable};
use crate::lang::{BinaryOp, Bits, Builtin, Precision, Swizzle, Type, UnaryOp};
use crate::source::{Id, List, Span};

/// Where a value's first scalar is in [`Tree::constants`](super::Tree::constants).
pub(crate) type Constant = Id<Bits>;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Expr {
    pub kind: ExprKind,
    pub ty: Type,
    pub span: Span,
    /// Present exactly if it is a constant expression (ESSL 3.00, section 4.3.3).
    pub value: Option<Constant>,
    /// From the operands. `None` if they have none: a literal takes that of what consumes it.
    pub precision: Option<Precision>,
    /// Whether evaluating it may write a variable, or calls one of the shader's functions.
    pub has_side_effects: bool,
    /// Whether it or any part of it calls one of the shader's functions. This and the next let a
    /// walk pass over what cannot hold what it looks for.
    pub has_call: bool,
    /// Whether it or any part of it has a subscript that is not constant.
    pub has_computed_subscript: bool,
    /// The nodes on the longest way down, this one included. A constant expression counts as one.
    pub height: u16,
}

impl Expr {
    pub fn leaf(kind: ExprKind, ty: Type, span: Span) -> Self {
        Self {
            kind,
            ty,
            span,
            value: None,
            precision: None,
            has_side_effects: false,
            has_call: false,
            has_computed_subscript: false,
            height: 1,
        }
    }
}

const _: () = assert!(size_of::<Expr>() <= 40, "every stage reads these, so they must stay small");

#[derive(Clone, Copy, Debug)]
pub(crate) enum ExprKind {
    /// A literal, or what stands in for an expression that is wrong or out of sight.
    Literal,
    Variable(Id<Variable>),
    Unary(UnaryOp, Id<Expr>),
    Step(Step, Id<Expr>),
    /// `&&` and `||` evaluate the right side only if they must. `==` and `!=` take arrays and
    /// structs too. A shift's operands may differ in signedness.
    Binary(BinaryOp, Id<Expr>, Id<Expr>),
    /// `target = value`, or `target op= value`.
    Assign(Option<BinaryOp>, Id<Expr>, Id<Expr>),
    /// `condition ? then : otherwise`. It may be `void`, but never holds a sampler.
    Conditional(Id<Expr>, Id<Expr>, Id<Expr>),
    /// `first, second`
    Sequence(Id<Expr>, Id<Expr>),
    /// An `int` or `uint` subscript on an array, matrix or vector, which need not be a variable.
    Index(Id<Expr>, Id<Expr>),
    /// A struct's field, by number.
    Field(Id<Expr>, u32),
    Swizzle(Id<Expr>, Swizzle),
    /// `array.length()`. It is a constant expression unless the array has side effects, or is
    /// the last member of a storage block and has no size.
    Length(Id<Expr>),
    /// The same components, each as the scalar of the expression's type.
    Convert(Id<Expr>),
    /// Any other constructor of the expression's type, with the arguments as they were written.
    Construct(List<Id<Expr>>),
    /// An argument for an `out` parameter may be of a type that the parameter's converts to.
    Call(Id<Function>, List<Id<Expr>>),
    Builtin(Builtin, List<Id<Expr>>),
}

/// `++` or `--`, on a scalar, vector or matrix.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Step {
    /// [`BinaryOp::Add`] or [`BinaryOp::Subtract`].
    pub op: BinaryOp,
    /// Whether it yields the old value.
    pub postfix: bool,
}

impl Step {
    pub fn symbol(self) -> &'static str {
        if self.op == BinaryOp::Add { "++" } else { "--" }
    }
}
