//! The tokens that the parser reads.

use crate::lang::BinaryOp;
use crate::source::{Name, Span};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub kind: TokenKind,
    /// An identifier's [`Name`], or a number's bits.
    pub value: u32,
    pub span: Span,
}

const _: () = assert!(size_of::<Token>() <= 16);

impl Token {
    pub fn name(self) -> Name {
        Name(self.value)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[rustfmt::skip]
pub(crate) enum TokenKind {
    /// Keywords too: which words those are depends on the version and the extensions.
    Identifier,
    Int, Uint, Float,
    LeftParen, RightParen, LeftBracket, RightBracket, LeftBrace, RightBrace,
    Dot, Comma, Colon, Semicolon, Question, Bang, Tilde, Increment, Decrement,
    /// `+` and `-` are these even where they stand before one operand.
    Binary(BinaryOp),
    /// `=`, or a compound assignment.
    Assign(Option<BinaryOp>),
    /// Something that has been reported already, such as a stray character or a bad number.
    Invalid,
    End,
}
