//! `#define` and `#undef`.

use super::macros::{DEFINED, Form, Macro, Predefined};
use super::{Definition, Preprocessor, Token, TokenKind};
use crate::diagnostic::{Code, Report};
use crate::lang::{Feature, HAS_NATIVE_SPECS};
use crate::source::{Name, Span, has_double_underscore};

impl Preprocessor<'_, '_> {
    pub(super) fn predefine(&mut self, name: Name, value: Predefined) {
        self.macros.define(name, self.macros.begin(Form::Predefined(value), Span::default()));
    }

    pub(super) fn define(&mut self) -> Result<(), Report> {
        let name = self.macro_name()?;
        if !self.begin_change(name.name()) {
            return Ok(());
        }
        self.check_new_name(name)?;
        let mut new = self.macros.begin(Form::Object, name.span);
        let mut token = self.lex_in_line();
        // After a blank, a `(` is the start of the body.
        if token.is(TokenKind::LeftParen) && token.span.start == name.span.end {
            new.form = Form::Function;
            if let Err(report) = self.parameters(&mut new) {
                self.define_as_hole(name);
                return Err(report);
            }
            token = self.lex_in_line();
        }
        while !token.is(TokenKind::End) {
            if token.is(TokenKind::Identifier)
                && let Some(number) = self.macros.parameter_number(&new, token.name())
            {
                token = Token::parameter(number, token.span);
            } else if token.is(TokenKind::Hash) && self.has(Feature::HashInMacrosRefused) {
                token = self.paste_operator(token)?;
                new.pastes = true;
            }
            self.macros.push_body_token(&mut new, token);
            self.out.file.expansions.push_macro_token(token.span);
            token = self.lex_in_line();
        }
        if HAS_NATIVE_SPECS && new.pastes {
            self.check_paste_operands(&new)?;
        }
        self.note_definition(&new, token.span.end);
        match self.macros.get(name.name()) {
            None => self.macros.define(name.name(), new),
            Some(old) => self.check_redefinition(&self.macros[old], &new)?,
        }
        Ok(())
    }

    /// If a macro's parameters are not known, neither is what a call of it gives.
    #[cold]
    fn define_as_hole(&mut self, name: Token) {
        if self.is_directive_unknown() {
            let mut unknown = self.macros.begin(Form::Object, name.span);
            self.macros.push_body_token(&mut unknown, Token::new(TokenKind::Hole, name.span));
            self.out.file.expansions.push_macro_token(name.span);
            self.macros.define(name.name(), unknown);
        }
    }

    /// From after the `(` to after the `)`.
    fn parameters(&mut self, new: &mut Macro) -> Result<(), Report> {
        let mut token = self.lex_in_line();
        while token.is(TokenKind::Identifier) {
            if self.macros.parameter_number(new, token.name()).is_some() {
                let message = format!("two parameters are called `{}`", self.text(token.span));
                return Err(Report::error(Code::MALFORMED_DIRECTIVE, token.span, message));
            }
            self.macros.push_parameter(new, token);
            self.out.file.expansions.push_macro_token(token.span);
            token = self.lex_in_line();
            if !token.is(TokenKind::Comma) {
                break;
            }
            token = self.lex_in_line();
        }
        match token.kind {
            TokenKind::RightParen => Ok(()),
            _ => Err(self.expected("a parameter's name or `)`", token)),
        }
    }

    /// `end` is where the directive's line ends.
    fn note_definition(&mut self, new: &Macro, end: u32) {
        let Some(notes) = &mut self.out.notes else { return };
        let in_body = self.macros.body(new).iter().filter(|token| token.is(TokenKind::Parameter));
        for parameter in self.macros.parameters(new).iter().chain(in_body) {
            notes.parameters.push(parameter.span);
        }
        let parameters = (new.form == Form::Function).then_some(new.parameter_count);
        notes.definitions.push(Definition { name: new.span, end, parameters });
    }

    fn check_new_name(&mut self, name: Token) -> Result<(), Report> {
        let text = self.text(name.span);
        self.check_not_predefined(name)?;
        if name.name() == DEFINED || text.starts_with("GL_") {
            let message = format!("`{text}` cannot be a macro's name");
            return Err(Report::error(Code::RESERVED_MACRO, name.span, message)
                .help("`defined` and names that start with `GL_` are reserved"));
        }
        if has_double_underscore(text) {
            let message = format!("names with `__`, such as `{text}`, are reserved");
            self.sink.push(Report::warning(Code::DOUBLE_UNDERSCORE, name.span, message));
        }
        Ok(())
    }

    #[inline]
    fn check_not_predefined(&self, name: Token) -> Result<(), Report> {
        match self.macros.get(name.name()).map(|id| self.macros[id].form) {
            Some(Form::Predefined(_)) => {
                let message = format!("`{}` is predefined and cannot change", self.text(name.span));
                Err(Report::error(Code::RESERVED_MACRO, name.span, message))
            }
            _ => Ok(()),
        }
    }

    /// A macro may be defined again with the same tokens, and with blanks between the same ones.
    fn check_redefinition(&self, old: &Macro, new: &Macro) -> Result<(), Report> {
        let spelling = |token: &Token| self.text(token.span);
        let are_apart = |pair: &[Token]| pair[0].span.end != pair[1].span.start;
        let parameters = |of| self.macros.parameters(of).iter().map(spelling);
        let body = |of| self.macros.body(of).iter().map(spelling);
        let blanks = |of| self.macros.body(of).windows(2).map(are_apart);
        if old.form == new.form
            && parameters(old).eq(parameters(new))
            && body(old).eq(body(new))
            && blanks(old).eq(blanks(new))
        {
            return Ok(());
        }
        if self.macros.body(old).iter().any(|token| token.is(TokenKind::Hole)) {
            return Ok(());
        }
        let text = self.text(new.span);
        let message = format!("the macro `{text}` is already defined as something else");
        Err(Report::error(Code::MACRO_REDEFINED, new.span, message)
            .related(old.span, "the first definition")
            .help(format!("put `#undef {text}` before this line")))
    }

    pub(super) fn undefine(&mut self) -> Result<(), Report> {
        let name = self.macro_name()?;
        if !self.begin_change(name.name()) {
            return Ok(());
        }
        self.check_not_predefined(name)?;
        if let Some(id) = self.macros.get(name.name()) {
            if self.macros[id].open_calls > 0 {
                let message = "a macro cannot be undefined inside a call of itself";
                return Err(Report::error(Code::MACRO_CALL, name.span, message));
            }
            self.macros.undefine(name.name());
        }
        self.end_of_directive()
    }

    #[inline]
    fn macro_name(&mut self) -> Result<Token, Report> {
        let name = self.lex_in_line();
        if name.is(TokenKind::Identifier) {
            Ok(name)
        } else {
            Err(self.expected("a macro's name", name))
        }
    }
}
