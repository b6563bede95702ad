//! A tree of the text as it is written: with directives, without types, and with runs of tokens
//! where the grammar does not fit.

mod cursor;
mod declarations;
mod expressions;
mod items;
mod print;
mod statements;
mod walk;

pub use self::items::parse;
pub use self::print::print;
use super::tokens::Token;
use crate::Spec;
use crate::lang::keywords::Keyword;
use crate::lang::{BinaryOp, Precision, Type, words};

/// Which declaration a name stands for.
pub type SymbolId = usize;

#[derive(Clone, Copy, Default)]
pub struct Word<'t> {
    pub text: &'t str,
    pub symbol: Option<SymbolId>,
}

impl<'t> Word<'t> {
    pub fn new(text: &'t str) -> Self {
        Self { text, symbol: None }
    }
}

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Form {
    Name,
    Integer,
    Float,
    /// A float with no fraction, where an integer means the same.
    WholeFloat,
    /// Parentheses that are written. Those that precedence needs are put in by the printer.
    Group,
    Prefix,
    Postfix,
    Binary(BinaryOp),
    Assign(Option<BinaryOp>),
    Conditional,
    Sequence,
    /// Of the function or type that the word names.
    Call,
    /// Of the first operand: an array's type, or its `length`.
    IndirectCall,
    /// With one operand, it is the type of an array without a size.
    Index,
    Field,
    /// What is left out, such as the size in `[]` or the step of a `for`.
    #[default]
    Nothing,
}

#[derive(Clone, Default)]
pub struct Expression<'t> {
    pub form: Form,
    /// The name, the number or the unary operator.
    pub word: Word<'t>,
    pub operands: Vec<Self>,
}

impl<'t> Expression<'t> {
    pub fn new(form: Form, text: &'t str, operands: Vec<Self>) -> Self {
        Self { form, word: Word::new(text), operands }
    }

    /// The variable, if it is just that.
    pub fn variable(&self) -> Option<SymbolId> {
        self.word.symbol.filter(|_| self.form == Form::Name)
    }

    /// Whether its first operand decides if the others are evaluated.
    pub fn is_branch(&self) -> bool {
        matches!(self.form, Form::Conditional | Form::Binary(BinaryOp::And | BinaryOp::Or))
    }

    /// Whether it writes its first operand.
    pub fn is_write(&self) -> bool {
        match self.form {
            Form::Prefix | Form::Postfix => matches!(self.word.text, "++" | "--"),
            form => matches!(form, Form::Assign(_)),
        }
    }
}

/// Of variables, a parameter, members, a struct or a block; or a function's result and name.
#[derive(Default)]
pub struct Declaration<'t> {
    /// With all the tokens of a `layout`.
    pub qualifiers: Vec<&'t str>,
    pub is_struct: bool,
    /// It is empty for a struct with no name.
    pub ty: Word<'t>,
    /// Those of a struct or a block.
    pub members: Option<Vec<Self>>,
    pub sizes: Vec<Expression<'t>>,
    pub declarators: Vec<Declarator<'t>>,
}

impl Declaration<'_> {
    pub fn has(&self, qualifier: &str) -> bool {
        self.qualifiers.contains(&qualifier)
    }

    pub fn precision(&self) -> Option<Precision> {
        self.qualifiers.iter().find_map(|word| precision_named(word))
    }

    /// For one outside functions.
    pub fn is_interface(&self) -> bool {
        self.qualifiers.iter().any(|&word| word != "const" && precision_named(word).is_none())
    }
}

pub struct Declarator<'t> {
    pub name: Word<'t>,
    pub sizes: Vec<Expression<'t>>,
    pub value: Option<Expression<'t>>,
}

pub struct Function<'t> {
    pub result: Declaration<'t>,
    pub name: Word<'t>,
    pub parameters: Vec<Declaration<'t>>,
    pub body: Option<Vec<Statement<'t>>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Construct {
    Block,
    If,
    For,
    While,
    Do,
    Switch,
}

/// A statement that has others in it.
pub struct Compound<'t> {
    pub construct: Construct,
    /// The first statement of a `for`.
    pub start: Vec<Statement<'t>>,
    /// The condition, and the step of a `for`.
    pub header: Vec<Expression<'t>>,
    /// Two for an `if` with an `else`.
    pub bodies: Vec<Body<'t>>,
}

pub struct Body<'t> {
    pub statements: Vec<Statement<'t>>,
    /// If not, the printer still puts in those that are needed.
    pub has_braces: bool,
}

pub enum Statement<'t> {
    /// Only outside functions.
    Unparsed(Vec<Token<'t>>),
    Directive(Token<'t>),
    Precision {
        precision: Precision,
        ty: &'t str,
    },
    Declaration(Box<Declaration<'t>>),
    Function(Box<Function<'t>>),
    /// An empty statement has [`Form::Nothing`].
    Expression(Expression<'t>),
    /// `return`, `break`, `continue` or `discard`.
    Jump(&'t str, Expression<'t>),
    /// `case` or `default`.
    Label(&'t str, Expression<'t>),
    Compound(Box<Compound<'t>>),
}

/// What stands outside functions, or is one.
pub struct Item<'t> {
    pub statement: Statement<'t>,
    /// A macro or a directive may make it something other than it seems, so only its names change.
    pub is_rigid: bool,
}

/// What a word is in those of a browser's versions that have it as a keyword.
pub fn keyword(word: &str) -> Option<Keyword> {
    let (_, keyword) = words::keyword_under(Spec::WebGl2, word)?;
    Some(keyword)
}

pub fn precision_named(word: &str) -> Option<Precision> {
    match keyword(word)? {
        Keyword::Precision(precision) => Some(precision),
        _ => None,
    }
}

pub fn type_named(word: &str) -> Option<Type> {
    match keyword(word)? {
        Keyword::Type(ty) => Some(ty),
        _ => None,
    }
}
