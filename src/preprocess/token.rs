//! Tokens, and the patterns that logos finds them by.

use logos::{Filter, Lexer, Logos};

use crate::lang::BinaryOp::{self, *};
use crate::lang::Bits;
use crate::source::{Name, Span};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Token {
    pub kind: TokenKind,
    pub(super) mark: Mark,
    /// An identifier's [`Name`], a number's place in [`Literals`], or a parameter's number.
    value: u32,
    pub span: Span,
}

// A token is copied with one instruction.
const _: () = assert!(size_of::<Token>() <= 16);

impl Token {
    /// One that has no value.
    pub(super) fn new(kind: TokenKind, span: Span) -> Self {
        Self { kind, mark: Mark::None, value: 0, span }
    }

    pub(super) fn word(name: Name, span: Span) -> Self {
        Self { value: name.0, ..Self::new(TokenKind::Identifier, span) }
    }

    pub(super) fn parameter(number: u32, span: Span) -> Self {
        Self { value: number, ..Self::new(TokenKind::Parameter, span) }
    }

    pub(super) fn marked(self, mark: Mark) -> Self {
        Self { mark, ..self }
    }

    pub(super) fn at(self, span: Span) -> Self {
        Self { span, ..self }
    }

    #[inline(always)]
    pub fn is(self, kind: TokenKind) -> bool {
        self.kind == kind
    }

    /// It means nothing unless this is an identifier.
    pub fn name(self) -> Name {
        Name(self.value)
    }

    pub(super) fn may_be_word(self) -> bool {
        matches!(self.kind, TokenKind::Identifier | TokenKind::Hole)
    }

    pub(super) fn parameter_number(self) -> Option<usize> {
        self.is(TokenKind::Parameter).then_some(self.value as usize)
    }

    /// Whether it is an error or a warning for this to reach the parser.
    pub(super) fn is_flawed(self) -> bool {
        matches!(self.kind, TokenKind::Invalid | TokenKind::Hash)
            || matches!(self.mark, Mark::Overflows | Mark::Suffixed)
    }
}

/// The values of a shader's numbers. They may have 64 bits, for which a token has no room.
#[derive(Debug, Default)]
pub(crate) struct Literals(Vec<Bits>);

impl Literals {
    pub(super) fn with_capacity(capacity: usize) -> Self {
        Self(Vec::with_capacity(capacity))
    }

    /// Keeps a value, and gives the token that stands for it.
    pub(super) fn token(&mut self, kind: TokenKind, bits: Bits, span: Span) -> Token {
        let value = self.0.len() as u32;
        self.0.push(bits);
        Token { value, ..Token::new(kind, span) }
    }

    /// The value of a token that is a number.
    pub fn value(&self, number: Token) -> Bits {
        self.0[number.value as usize]
    }
}

/// What is unusual about a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Mark {
    None,
    /// A macro's name that was met inside that macro, and so is never expanded.
    Painted,
    /// A number too large for its type.
    Overflows,
    /// A number with `u` or `f`, in a version that lacks it.
    Suffixed,
    /// It stands in for a macro call that failed.
    Reported,
}

/// The [scanner](super::scanner) finds those that have no pattern here.
///
/// A malformed number's pattern fits every number too, so it has the lowest priority: it wins only
/// where it is longer, as for `1.0x`.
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
    #[regex(r"([0-9]+\.[0-9]*|\.[0-9]+)([eE][+-]?[0-9]+)?(lf|LF)", priority = 4)]
    #[regex("[0-9]+[eE][+-]?[0-9]+(lf|LF)", priority = 4)]
    Double,

    LeftParen, RightParen, LeftBracket, RightBracket, LeftBrace, RightBrace,
    Comma, Colon, Semicolon, Question, Tilde, Dot, Bang,
    #[token("++")] Increment, #[token("--")] Decrement,

    /// `+` and `-` are these even where they stand before one operand.
    #[token("<<", |_| ShiftLeft)] #[token(">>", |_| ShiftRight)]
    #[token("<=", |_| LessEqual)] #[token(">=", |_| GreaterEqual)]
    #[token("==", |_| Equal)] #[token("!=", |_| NotEqual)]
    #[token("&&", |_| And)] #[token("||", |_| Or)] #[token("^^", |_| Xor)]
    Binary(BinaryOp),

    /// `=`, or a compound assignment.
    #[token("+=", |_| compound(Add))] #[token("-=", |_| compound(Subtract))]
    #[token("*=", |_| compound(Multiply))] #[token("/=", |_| compound(Divide))]
    #[token("%=", |_| compound(Remainder))]
    #[token("<<=", |_| compound(ShiftLeft))] #[token(">>=", |_| compound(ShiftRight))]
    #[token("&=", |_| compound(BitAnd))] #[token("|=", |_| compound(BitOr))]
    #[token("^=", |_| compound(BitXor))]
    Assign(Option<BinaryOp>),

    /// The end of the text; inside the preprocessor, also that of a directive or an argument.
    End,
    /// A stray character or a malformed number. The parser sees it only after it is reported.
    #[regex(r"\.?[0-9][_a-zA-Z0-9.]*", priority = 1)]
    Invalid,
    /// A [`HOLE`](super::HOLE) and the word or number that it touches, in a shader that has
    /// surroundings.
    Hole,

    // The rest never leave the preprocessor.
    Hash,
    Newline,
    #[token("//", line_comment)] #[token("/*", block_comment)]
    Comment,
    UnclosedComment,
    /// In a macro's body.
    Parameter,
    /// `##`, in a macro's body.
    Paste,
    /// Follows a macro's expansion.
    EndOfMacro,
}

/// The value of a compound assignment. logos takes a bare `Option` for success or failure.
fn compound(op: BinaryOp) -> Filter<Option<BinaryOp>> {
    Filter::Emit(Some(op))
}

fn line_comment(lexer: &mut Lexer<'_, TokenKind>) {
    lexer.bump(rest_of_line(lexer.remainder().as_bytes()));
}

fn block_comment(lexer: &mut Lexer<'_, TokenKind>) -> TokenKind {
    let rest = lexer.remainder().as_bytes();
    let (kind, length) = match rest_of_comment(rest) {
        Some(length) => (TokenKind::Comment, length),
        None => (TokenKind::UnclosedComment, rest.len()),
    };
    lexer.bump(length);
    kind
}

/// How many bytes come before the next line end.
pub(super) fn rest_of_line(text: &[u8]) -> usize {
    memchr::memchr2(b'\n', b'\r', text).unwrap_or(text.len())
}

/// How many bytes there are up to and with the next `*/`.
pub(super) fn rest_of_comment(text: &[u8]) -> Option<usize> {
    // A comment often has many stars, and few slashes.
    let slash = memchr::memchr_iter(b'/', text).find(|&at| text[..at].ends_with(b"*"))?;
    Some(slash + 1)
}
