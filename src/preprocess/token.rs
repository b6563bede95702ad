//! Tokens, and the patterns that logos finds them by.

use logos::{Filter, Lexer, Logos};

use crate::lang::BinaryOp::{self, *};
use crate::source::{Name, Span};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub kind: TokenKind,
    pub(super) mark: Mark,
    /// An identifier's [`Name`], or a number's bits.
    pub value: u32,
    pub span: Span,
}

const _: () = assert!(size_of::<Token>() <= 16);

impl Token {
    pub(super) fn new(kind: TokenKind, value: u32, span: Span) -> Self {
        Self { kind, mark: Mark::None, value, span }
    }

    pub fn name(self) -> Name {
        Name(self.value)
    }

    /// A flawed token as the parser gets it, once the flaw has been reported.
    pub(super) fn for_parser(self) -> Self {
        let kind = match (self.kind, self.mark) {
            (TokenKind::Hash, _) | (TokenKind::Uint, Mark::Suffixed) => TokenKind::Invalid,
            (kind, _) => kind,
        };
        Self { kind, ..self }
    }
}

/// What is unusual about a token. A flaw matters only if the token reaches the parser.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    None,
    /// A macro's name that was met inside that macro, and so is never expanded.
    Painted,
    /// A number too large for its type.
    Overflows,
    /// A number with `u` or `f`, in a version that has neither.
    Suffixed,
    /// It stands in for a macro call that failed.
    Reported,
}

/// The [scanner](super::scanner) finds those that have no pattern here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Logos)]
#[rustfmt::skip]
pub(crate) enum TokenKind {
    /// Keywords too: which words those are depends on the version and the extensions.
    Identifier,
    #[regex("[1-9][0-9]*|0[0-7]*|0[xX][0-9a-fA-F]+", priority = 4)]
    Int,
    #[regex("([1-9][0-9]*|0[0-7]*|0[xX][0-9a-fA-F]+)[uU]", priority = 4)]
    Uint,
    #[regex(r"([0-9]+\.[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?[fF]?", priority = 4)]
    #[regex("[0-9]+[eE][+-]?[0-9]+[fF]?", priority = 4)]
    Float,

    LeftParen, RightParen, LeftBracket, RightBracket, LeftBrace, RightBrace,
    Comma, Colon, Semicolon, Question, Tilde,
    #[token(".")] Dot, #[token("!")] Bang,
    #[token("++")] Increment, #[token("--")] Decrement,

    /// `+` and `-` are these even where they stand before one operand.
    #[token("+", |_| Add)] #[token("-", |_| Subtract)]
    #[token("*", |_| Multiply)] #[token("/", |_| Divide)] #[token("%", |_| Remainder)]
    #[token("<<", |_| ShiftLeft)] #[token(">>", |_| ShiftRight)]
    #[token("&", |_| BitAnd)] #[token("|", |_| BitOr)] #[token("^", |_| BitXor)]
    #[token("<", |_| Less)] #[token("<=", |_| LessEqual)]
    #[token(">", |_| Greater)] #[token(">=", |_| GreaterEqual)]
    #[token("==", |_| Equal)] #[token("!=", |_| NotEqual)]
    #[token("&&", |_| And)] #[token("||", |_| Or)] #[token("^^", |_| Xor)]
    Binary(BinaryOp),

    /// `=`, or a compound assignment.
    #[token("=", |_| assign(None))]
    #[token("+=", |_| assign(Some(Add)))] #[token("-=", |_| assign(Some(Subtract)))]
    #[token("*=", |_| assign(Some(Multiply)))] #[token("/=", |_| assign(Some(Divide)))]
    #[token("%=", |_| assign(Some(Remainder)))]
    #[token("<<=", |_| assign(Some(ShiftLeft)))] #[token(">>=", |_| assign(Some(ShiftRight)))]
    #[token("&=", |_| assign(Some(BitAnd)))] #[token("|=", |_| assign(Some(BitOr)))]
    #[token("^=", |_| assign(Some(BitXor)))]
    Assign(Option<BinaryOp>),

    /// The end of the text; inside the preprocessor, also that of a directive or an argument.
    End,
    /// A stray character or a malformed number. The parser sees it only after it is reported.
    #[regex(r"\.?[0-9][_a-zA-Z0-9.]*", priority = 1)]
    Invalid,

    // The rest never leave the preprocessor.
    Hash,
    #[regex(r"\r\n?")] Newline,
    /// A blank or a comment.
    #[token("//", line_comment)] #[token("/*", block_comment)]
    Ignored,
    UnclosedComment,
    /// In a macro's body; the value is the parameter's number.
    Parameter,
    /// Follows a macro's expansion; the value is the macro, and the span ends at its size.
    EndOfMacro,
}

/// To logos, a bare `None` would mean that the token is an error.
fn assign(op: Option<BinaryOp>) -> Filter<Option<BinaryOp>> {
    Filter::Emit(op)
}

fn line_comment(lexer: &mut Lexer<'_, TokenKind>) {
    lexer.bump(rest_of_line(lexer.remainder().as_bytes()));
}

fn block_comment(lexer: &mut Lexer<'_, TokenKind>) -> TokenKind {
    let len = rest_of_comment(lexer.remainder().as_bytes());
    lexer.bump(len.unwrap_or(lexer.remainder().len()));
    if len.is_some() { TokenKind::Ignored } else { TokenKind::UnclosedComment }
}

/// How many bytes come before the next line end.
pub(super) fn rest_of_line(text: &[u8]) -> usize {
    memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len())
}

/// How many bytes there are up to and with the next `*/`.
pub(super) fn rest_of_comment(text: &[u8]) -> Option<usize> {
    memchr::memchr_iter(b'/', text).find(|&at| at > 0 && text[at - 1] == b'*').map(|at| at + 1)
}
