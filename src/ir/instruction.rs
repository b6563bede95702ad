//! Instructions and blocks.

use super::{Function, Global};
use crate::lang::{BinaryOp, Bits, Builtin, Direction, Precision, Swizzle, Type, UnaryOp};
use crate::source::{Id, List, Name, Span};

/// An instruction, and what it gives.
pub(crate) type Value = Id<Instruction>;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Instruction {
    pub op: Op,
    pub ty: Type,
    /// The least that it may be computed at. A comparison has that of the numbers it compares.
    pub precision: Option<Precision>,
    pub arguments: List<Value>,
    /// The expression or statement that it is a part of. A constant has none.
    pub span: Span,
}

const _: () = assert!(size_of::<Instruction>() <= 32);

/// The arguments of each operation are listed in brackets.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Op {
    /// Where its scalars start in the module's pool. Equal constants are one value.
    Constant(Id<Bits>),
    /// An array or struct of zeros, which may be too large to spell out.
    Zero,
    Global(Id<Global>),
    /// A function's parameter: a place if it writes back, and else a value. Such a place is the
    /// caller's own local, and the callee can reach it in no other way.
    Parameter(Name, Direction),
    /// A block's parameter or a control instruction's result: what a jump has brought.
    Phi(Name),

    /// `[initial value?]`: declares a variable afresh each time it runs.
    Local(Name),
    /// `[place, index]`: a field, element, column or component. A field's index is constant.
    Access,
    /// `[place]`
    Load,
    /// `[place, value]`
    Store,

    Unary(UnaryOp),
    /// A scalar stands beside a vector only in a `float` product.
    Binary(BinaryOp),
    /// With vectors wherever the language would take a scalar for one. Never `modf`.
    Builtin(Builtin),
    /// `[value]`: the same components as another scalar type.
    Convert,
    /// An array, struct or matrix from all its parts. A vector from scalars and vectors that add
    /// up to it, or from one scalar for every component. Only `scalarize-constructors` makes a
    /// matrix from all its scalars.
    Construct,
    /// `[value, index]`. A constant index into a vector is a swizzle instead.
    Extract,
    /// `[vector]`
    Swizzle(Swizzle),
    /// `[vector, new components]`
    Insert(Swizzle),
    /// `[condition, if true, if false]`, on scalars and vectors. A vector condition picks each
    /// component.
    Select,
    Call(Id<Function>),

    Control(Id<Control>),
    Jump(Jump),
}

impl Op {
    /// Whether it stands for a variable, or a part of one.
    #[inline]
    pub fn is_place(self) -> bool {
        match self {
            Self::Global(_) | Self::Local(_) | Self::Access => true,
            Self::Parameter(_, direction) => direction.writes_back(),
            _ => false,
        }
    }

    #[inline]
    pub fn is_constant(self) -> bool {
        matches!(self, Self::Constant(_) | Self::Zero)
    }
}

/// How a block ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Jump {
    /// From a branch, to after its `if`. From a case, with no arguments, into the next case. From
    /// a loop's continuing block, back to its body.
    Yield,
    /// To after the nearest loop or `switch`.
    Break,
    /// To the nearest loop's continuing block.
    Continue,
    Return,
    Discard,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Block {
    /// Phis, or a function's parameters.
    pub parameters: List<Value>,
    /// It ends in a jump, and has no other.
    pub code: List<Value>,
    /// In a `switch`: the case's constant, or `None` for the default.
    pub label: Option<Bits>,
}

impl Block {
    pub fn of(code: List<Value>) -> Self {
        Self { parameters: List::EMPTY, code, label: None }
    }
}

/// An instruction that owns blocks.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Control {
    pub kind: ControlKind,
    /// Its blocks are neighbours in the arena.
    pub(super) first_block: Id<Block>,
    pub(super) block_count: u32,
    /// Phis, which are visible after it.
    pub results: List<Value>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum ControlKind {
    /// `[condition]`, with two blocks.
    If,
    /// `[the body's first parameters]`, with the body and the continuing block. The body's
    /// parameters are visible in both. Nothing leaves the continuing block but its `Yield`.
    Loop { unroll: bool },
    /// `[selector]`, with a block for each label. One is the default, and the last does not yield.
    Switch,
}

impl ControlKind {
    #[inline]
    pub fn is_loop(self) -> bool {
        matches!(self, Self::Loop { .. })
    }
}

impl Control {
    pub fn block(self, at: usize) -> Id<Block> {
        Id::new(self.first_block.index() + at)
    }

    pub fn blocks(self) -> impl DoubleEndedIterator<Item = Id<Block>> + ExactSizeIterator + Clone {
        (0..self.block_count as usize).map(move |at| self.block(at))
    }
}
