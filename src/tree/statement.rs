//! Statements.

use super::{Expr, Variable};
use crate::source::{Id, List, Span};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Stmt {
    pub kind: StmtKind,
    /// The keyword, the name declared, the opening brace, or the whole expression.
    pub span: Span,
}

#[derive(Clone, Copy, Debug)]
pub(crate) enum StmtKind {
    Block(List<Id<Stmt>>),
    /// One variable and its initialiser. `float a, b;` is two of these.
    Declare(Id<Variable>, Option<Id<Expr>>),
    Expr(Id<Expr>),
    /// The condition, then the branches. Both of those are blocks.
    If(Id<Expr>, Id<Stmt>, Option<Id<Stmt>>),
    Loop(Loop),
    /// The selector and the body. That is empty or starts with a [`StmtKind::Case`], and no label
    /// is nested deeper. A variable declared after one label is in scope after the next.
    Switch(Id<Expr>, List<Id<Stmt>>),
    /// A label with its constant, or `default`.
    Case(Option<Id<Expr>>),
    Break,
    Continue,
    Discard,
    Return(Option<Id<Expr>>),
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Loop {
    pub kind: LoopKind,
    /// What runs once before the loop. A condition that declares a variable becomes a declaration
    /// here and an assignment in `condition`.
    pub init: List<Id<Stmt>>,
    pub condition: Option<Id<Expr>>,
    pub step: Option<Id<Expr>>,
    /// A block.
    pub body: Id<Stmt>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum LoopKind {
    For,
    While,
    /// The condition comes after the body.
    DoWhile,
}

impl LoopKind {
    pub fn keyword(self) -> &'static str {
        match self {
            Self::For => "for",
            Self::While => "while",
            Self::DoWhile => "do",
        }
    }
}
