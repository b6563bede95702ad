//! The table of macros, and the directives that change it.

use super::{Definition, Preprocessor, Token, TokenKind};
use crate::diagnostic::{Code, Report};
use crate::lang::words::{self, known};
use crate::source::{Arena, Id, Name, Span};

pub(super) const DEFINED: Name = known("defined");

#[derive(Clone, Copy, Debug)]
pub(super) struct Macro {
    pub form: Form,
    /// The name in its definition.
    span: Span,
    /// Where in [`Macros::tokens`] its parameters start. Its body follows them.
    first_token: u32,
    pub parameters: u32,
    pub body_len: u32,
    /// Set while its expansion is being read, so that it cannot recur.
    pub expanding: bool,
    /// How many calls of it are having their arguments read.
    pub open_calls: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Form {
    Object,
    Function,
    Predefined(Predefined),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Predefined {
    Number(u32),
    Line,
    SourceString,
}

impl Macro {
    fn new(form: Form, span: Span, first_token: usize) -> Self {
        let first_token = first_token as u32;
        Self {
            form,
            span,
            first_token,
            parameters: 0,
            body_len: 0,
            expanding: false,
            open_calls: 0,
        }
    }

    pub fn first_body_token(&self) -> u32 {
        self.first_token + self.parameters
    }
}

#[derive(Debug)]
pub(super) struct Macros {
    pub all: Arena<Macro>,
    /// In step with the body spans of [`Expansions`](crate::source::Expansions).
    pub tokens: Vec<Token>,
    by_name: Vec<Slot>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Slot {
    definition: Option<Id<Macro>>,
    /// Where in [`Macros::tokens`] the name last was a parameter.
    parameter: Option<Id<Token>>,
}

impl Macros {
    pub fn new() -> Self {
        let by_name = vec![Slot::default(); words::COUNT + 32];
        Self { all: Arena::with_capacity(32), tokens: Vec::new(), by_name }
    }

    #[inline]
    pub fn get(&self, name: Name) -> Option<Id<Macro>> {
        self.by_name.get(name.index())?.definition
    }

    fn slot(&mut self, name: Name) -> &mut Slot {
        if name.index() >= self.by_name.len() {
            self.by_name.resize(name.index() * 2, Slot::default());
        }
        &mut self.by_name[name.index()]
    }

    /// The number of `name` among the parameters of `current`, the macro being defined.
    fn parameter(&self, current: &Macro, name: Name) -> Option<u32> {
        (self.by_name.get(name.index())?.parameter?.index() as u32).checked_sub(current.first_token)
    }

    fn tokens_of(&self, of: &Macro) -> &[Token] {
        &self.tokens[of.first_token as usize..][..(of.parameters + of.body_len) as usize]
    }
}

impl Preprocessor<'_> {
    pub(super) fn predefine(&mut self, name: &str, value: Predefined) {
        let id = self.macros.all.push(Macro::new(Form::Predefined(value), Span::default(), 0));
        self.macros.slot(self.out.names.intern(name)).definition = Some(id);
    }

    pub(super) fn define(&mut self) -> Result<(), Report> {
        let name = self.macro_name()?;
        self.check_new_name(name)?;
        let mut new = Macro::new(Form::Object, name.span, self.macros.tokens.len());
        let mut token = self.lex_in_line();
        if token.kind == TokenKind::LeftParen && token.span.start == name.span.end {
            new.form = Form::Function;
            self.parameters(&mut new)?;
            token = self.lex_in_line();
        }
        while token.kind != TokenKind::End {
            if token.kind == TokenKind::Identifier
                && let Some(number) = self.macros.parameter(&new, token.name())
            {
                token = Token::new(TokenKind::Parameter, number, token.span);
            }
            self.record(token);
            new.body_len += 1;
            token = self.lex_in_line();
        }
        if let Some(notes) = &mut self.out.notes {
            let tokens = self.macros.tokens_of(&new);
            let own = tokens.iter().enumerate();
            let own = own.filter(|&(at, it)| {
                at < new.parameters as usize || it.kind == TokenKind::Parameter
            });
            notes.parameters.extend(own.map(|(_, it)| it.span));
            let parameters = (new.form == Form::Function).then_some(new.parameters);
            notes.definitions.push(Definition { name: name.span, end: token.span.end, parameters });
        }
        match self.macros.get(name.name()).map(|id| &self.macros.all[id]) {
            None => self.macros.slot(name.name()).definition = Some(self.macros.all.push(new)),
            Some(old) if self.same_definition(old, &new) => {}
            Some(old) => {
                let text = self.text(name.span);
                let message = format!("the macro `{text}` is already defined as something else");
                return Err(Report::error(Code::MACRO_REDEFINED, name.span, message)
                    .related(old.span, "the first definition")
                    .help(format!("put `#undef {text}` before this line")));
            }
        }
        Ok(())
    }

    fn record(&mut self, token: Token) {
        self.macros.tokens.push(token);
        self.out.file.expansions.push_body_token(token.span);
    }

    fn check_new_name(&mut self, name: Token) -> Result<(), Report> {
        let text = self.text(name.span);
        self.check_not_predefined(name)?;
        if name.name() == DEFINED || text.starts_with("GL_") {
            let message = format!("`{text}` cannot be a macro's name");
            return Err(Report::error(Code::RESERVED_MACRO, name.span, message)
                .help("`defined` and names that start with `GL_` are reserved"));
        }
        if text.as_bytes().windows(2).any(|pair| pair == b"__") {
            let message = format!("names with `__`, such as `{text}`, are reserved");
            self.sink.push(Report::warning(Code::DOUBLE_UNDERSCORE, name.span, message));
        }
        Ok(())
    }

    fn check_not_predefined(&self, name: Token) -> Result<(), Report> {
        match self.macros.get(name.name()).map(|id| self.macros.all[id].form) {
            Some(Form::Predefined(_)) => {
                let message = format!("`{}` is predefined and cannot change", self.text(name.span));
                Err(Report::error(Code::RESERVED_MACRO, name.span, message))
            }
            _ => Ok(()),
        }
    }

    fn parameters(&mut self, new: &mut Macro) -> Result<(), Report> {
        let mut token = self.lex_in_line();
        while token.kind == TokenKind::Identifier {
            if self.macros.parameter(new, token.name()).is_some() {
                let message = format!("two parameters are called `{}`", self.text(token.span));
                return Err(Report::error(Code::MALFORMED_DIRECTIVE, token.span, message));
            }
            self.macros.slot(token.name()).parameter = Some(Id::new(self.macros.tokens.len()));
            self.record(token);
            new.parameters += 1;
            token = self.lex_in_line();
            if token.kind != TokenKind::Comma {
                break;
            }
            token = self.lex_in_line();
        }
        match token.kind {
            TokenKind::RightParen => Ok(()),
            _ => Err(self.expected("a parameter's name or `)`", token)),
        }
    }

    /// The same tokens, with blanks in the same places.
    fn same_definition(&self, old: &Macro, new: &Macro) -> bool {
        let spelled = |of: &Macro| {
            let (tokens, body) = (self.macros.tokens_of(of), of.parameters as usize);
            tokens.iter().enumerate().map(move |(at, token)| {
                let spaced = at > body && tokens[at - 1].span.end != token.span.start;
                (self.text(token.span), spaced)
            })
        };
        (old.form, old.parameters) == (new.form, new.parameters) && spelled(old).eq(spelled(new))
    }

    pub(super) fn undefine(&mut self) -> Result<(), Report> {
        let name = self.macro_name()?;
        self.check_not_predefined(name)?;
        if let Some(id) = self.macros.get(name.name()) {
            if self.macros.all[id].open_calls > 0 {
                let message = "a macro cannot be undefined inside a call of itself";
                return Err(Report::error(Code::MACRO_CALL, name.span, message));
            }
            self.macros.slot(name.name()).definition = None;
        }
        self.end_of_directive()
    }

    pub(super) fn macro_name(&mut self) -> Result<Token, Report> {
        match self.lex_in_line() {
            name if name.kind == TokenKind::Identifier => Ok(name),
            other => Err(self.expected("a macro's name", other)),
        }
    }
}
