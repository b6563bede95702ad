//! The table of macros.

use std::ops::{Index, IndexMut, Range};

use super::Token;
use crate::lang::ByName;
use crate::lang::words::known;
use crate::source::{Arena, Id, Name, Span};

pub(super) const DEFINED: Name = known("defined");

#[derive(Clone, Copy, Debug)]
pub(super) struct Macro {
    pub form: Form,
    /// The name in its definition.
    pub span: Span,
    /// Where its parameters start among the tokens of [`Macros`]. Its body follows them.
    first_token: u32,
    pub parameter_count: u32,
    pub body_length: u32,
    /// Its body has a `##`.
    pub pastes: bool,
    /// Set while its expansion is being read, so that it cannot recur.
    pub is_expanding: bool,
    /// How many calls of it are having their arguments read.
    pub open_calls: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Object,
    /// It has a list of parameters, which may be empty.
    Function,
    Predefined(Predefined),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Predefined {
    Number(u32),
    /// A number that stands for whatever another build defines. In code it is a hole.
    Assumed(u32),
    /// `__LINE__`
    Line,
    /// `__FILE__`
    SourceString,
}

impl Macro {
    /// The numbers of its body's tokens, among those of all macros.
    pub fn body_tokens(&self) -> Range<u32> {
        let first = self.first_token + self.parameter_count;
        first..first + self.body_length
    }
}

#[derive(Debug)]
pub(super) struct Macros {
    /// One that has been undefined stays here, since an expansion of it may still be open.
    all: Arena<Macro>,
    /// Each macro's parameters and body. [`Expansions`](crate::source::Expansions) has their spans
    /// under the same numbers.
    tokens: Vec<Token>,
    definitions: ByName<Macro>,
    /// Where in `tokens` each name last was a parameter. So the parameters of one macro need not
    /// be searched, nor cleared away before the next.
    parameters: ByName<Token>,
}

impl Macros {
    /// `expected` is a guess at how many there will be.
    pub fn new(expected: usize) -> Self {
        Self {
            all: Arena::with_capacity(expected),
            tokens: Vec::new(),
            definitions: ByName::default(),
            parameters: ByName::default(),
        }
    }

    #[inline]
    pub fn get(&self, name: Name) -> Option<Id<Macro>> {
        self.definitions.get(name)
    }

    #[inline]
    pub fn is_defined(&self, name: Name) -> bool {
        self.get(name).is_some()
    }

    /// An empty macro, to which the tokens that are pushed next belong.
    pub fn begin(&self, form: Form, span: Span) -> Macro {
        Macro {
            form,
            span,
            first_token: self.tokens.len() as u32,
            parameter_count: 0,
            body_length: 0,
            pastes: false,
            is_expanding: false,
            open_calls: 0,
        }
    }

    pub fn push_parameter(&mut self, to: &mut Macro, parameter: Token) {
        self.parameters.set(parameter.name(), Some(Id::new(self.tokens.len())));
        self.tokens.push(parameter);
        to.parameter_count += 1;
    }

    pub fn push_body_token(&mut self, to: &mut Macro, token: Token) {
        self.tokens.push(token);
        to.body_length += 1;
    }

    /// The number of `name` among the parameters of `latest`, the macro that was begun last.
    pub fn parameter_number(&self, latest: &Macro, name: Name) -> Option<u32> {
        let token = self.parameters.get(name)?.index() as u32;
        token.checked_sub(latest.first_token)
    }

    pub fn define(&mut self, name: Name, definition: Macro) {
        self.definitions.set(name, Some(self.all.push(definition)));
    }

    pub fn undefine(&mut self, name: Name) {
        self.definitions.set(name, None);
    }

    /// Gives a name back what [`Self::get`] once gave for it.
    pub fn restore(&mut self, name: Name, definition: Option<Id<Macro>>) {
        self.definitions.set(name, definition);
    }

    pub fn parameters(&self, of: &Macro) -> &[Token] {
        &self.tokens[of.first_token as usize..][..of.parameter_count as usize]
    }

    pub fn body(&self, of: &Macro) -> &[Token] {
        let Range { start, end } = of.body_tokens();
        &self.tokens[start as usize..end as usize]
    }
}

impl Index<Id<Macro>> for Macros {
    type Output = Macro;

    fn index(&self, id: Id<Macro>) -> &Macro {
        &self.all[id]
    }
}

impl IndexMut<Id<Macro>> for Macros {
    fn index_mut(&mut self, id: Id<Macro>) -> &mut Macro {
        &mut self.all[id]
    }
}
