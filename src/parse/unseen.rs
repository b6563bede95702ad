//! Text that is out of sight: a hole, or a name with no meaning that such text may define as a
//! macro. Either is taken as whatever fits where it stands. Here `¤` is a hole.
//!
//! The rest of the grammar comes here only from where it would fail otherwise. A syntax error that
//! touches a hole is not reported, so a form that is not foreseen costs one statement's checks.

use super::{Parsed, Parser};
use crate::check::{Callee, Members, Qualifiers};
use crate::lang::Type;
use crate::lang::keywords::{Keyword, Meaning};
use crate::preprocess::TokenKind::*;
use crate::source::{Id, Span};
use crate::tree::Expr;

/// What unseen text is, at the start of a statement, a global declaration or a member.
#[derive(PartialEq, Eq)]
enum Role {
    /// `¤ vec2 uv;`
    Qualifier,
    /// `¤ x = 1.0;`
    Type,
    /// `¤.x = 1.0;`
    Operand,
    /// Any number of whole statements, declarations or members.
    Code,
}

impl Parser<'_, '_> {
    /// Whether the token is unseen text. Ask only where a name with no meaning is an error.
    pub(super) fn at_unseen(&mut self) -> bool {
        let name = self.token.name();
        self.is(Hole)
            || self.at_name() && self.check.is_undeclared(name) && self.check.excuses(name)
    }

    pub(super) fn follows_hole(&self) -> bool {
        self.tokens[..self.at].last().is_some_and(|token| token.is(Hole))
    }

    /// Reads a statement or a global declaration, if it starts with unseen text.
    #[inline(never)]
    pub(super) fn unseen_statement(&mut self) -> Option<Parsed<()>> {
        if self.resumes_after_unseen_braces() {
            return Some(Ok(()));
        }
        if !self.at_unseen() {
            return None;
        }
        let start = *self.token;
        // Whatever else it holds, it may hold the braces that the shader lacks.
        if self.is(Hole) && self.brace_balance().is_ne() {
            self.hole_holds_code(start.span);
        }
        let parsed = match self.role() {
            Role::Qualifier | Role::Type => {
                if self.is(Hole) && self.may_precede_declaration() {
                    self.hole_holds_code(start.span);
                }
                self.declaration()
            }
            Role::Operand => {
                let may_declare = self.is(Hole) && self.peek(1).is(Assign(None));
                // It may hold a `return`, or be a macro that does.
                if !self.is_assignment(0) {
                    self.check.forget_unreliable_facts();
                }
                let parsed = self.expression_statement();
                if may_declare {
                    self.check.admit_any_name(start.span);
                }
                parsed
            }
            Role::Code => {
                self.pass_unseen();
                if start.is(Hole) {
                    self.check.admit_any_name(start.span);
                }
                self.holds_code(start.span);
                self.rest_of_unseen_code(start.span);
                Ok(())
            }
        };
        Some(parsed)
    }

    /// Reads members of a struct or block, if unseen text stands for some here.
    #[cold]
    pub(super) fn unseen_members(&mut self, members: &mut Members) -> bool {
        if !self.at_unseen() || matches!(self.role(), Role::Qualifier | Role::Type) {
            return false;
        }
        members.add_unseen(self.token.span);
        self.pass_unseen();
        self.eat(Semicolon);
        true
    }

    /// Adds the qualifiers from here on, if the first is unseen.
    #[inline(never)]
    pub(super) fn unseen_qualifiers(&mut self, all: &mut Qualifiers) -> Parsed<()> {
        while self.check.has_surroundings() && self.precedes_type() && self.at_unseen() {
            all.add_unseen();
            self.pass_unseen();
            while self.at_qualifier() {
                self.qualifier(all)?;
            }
        }
        Ok(())
    }

    /// Reads an unseen type. A hole that no name follows is left, to be the name as well.
    pub(super) fn unseen_type(&mut self) -> Type {
        if !self.is(Hole) {
            self.pass_unseen();
        } else if self.precedes_name() {
            self.advance();
        }
        Type::ERROR
    }

    /// From a hole on, which holds operands or operators. What is in sight began at `start`.
    #[cold]
    #[inline(never)]
    pub(super) fn unseen_operands(&mut self, start: Span) -> Parsed<Id<Expr>> {
        while self.eat(Hole) {}
        // The point of a number, as in `¤.`.
        if self.is(Dot) && !matches!(self.peek(1).kind, Identifier | Hole) {
            self.advance();
        }
        match self.token.kind {
            LeftParen => _ = self.call(Callee::Unseen(start))?,
            Identifier if self.at_next_statement() => {}
            Identifier | Int | Uint | Float | Double | Bang | Tilde => {
                _ = self.nested(Self::unary)?
            }
            _ => {}
        }
        Ok(self.check.wrong(start.to(self.previous())))
    }

    /// Notes that a hole at `span` may hold any statements or declarations.
    pub(super) fn hole_holds_code(&mut self, span: Span) {
        self.check.admit_any_name(span);
        self.holds_code(span);
    }

    fn holds_code(&mut self, span: Span) {
        self.check.note_unseen_code(span);
        if self.brace_balance().is_ne() {
            self.check.note_unseen_braces();
        }
    }

    /// Whether the token, which follows a hole, begins a statement of its own.
    pub(super) fn at_next_statement(&self) -> bool {
        match self.keyword {
            Some(Keyword::True | Keyword::False) => false,
            Some(Keyword::Type(_)) | None => {
                self.at_type().is_some() && self.at_declaration()
                    || self.starts_line(0) && (self.at_declaration() || self.is_assignment(0))
            }
            Some(_) => true,
        }
    }

    fn role(&self) -> Role {
        if self.precedes_type() && !self.peek(1).is(Hole) {
            return Role::Qualifier;
        }
        if self.precedes_name() && self.precedes_declarator() {
            return Role::Type;
        }
        let next = self.unseen_length();
        let is_operand = match self.peek(next).kind {
            Assign(_) | Binary(_) | Dot | Question | Comma | LeftBracket => true,
            Increment | Decrement => !self.starts_line(next),
            Semicolon => next > 1 && !(1..next).any(|ahead| self.is_bare_type(ahead)),
            _ => false,
        };
        if is_operand && !self.check.is_global() { Role::Operand } else { Role::Code }
    }

    /// Whether the token `ahead` is a type that only a macro can take as an argument.
    fn is_bare_type(&self, ahead: usize) -> bool {
        matches!(self.meaning(self.peek(ahead)), Meaning::Keyword(Keyword::Type(_)))
            && !matches!(self.peek(ahead + 1).kind, LeftParen | LeftBracket)
    }

    /// How many tokens the unseen text has, with the arguments that a macro may take.
    fn unseen_length(&self) -> usize {
        if self.peek(1).is(LeftParen) && !self.starts_line(1) { self.past_brackets(1) } else { 1 }
    }

    fn pass_unseen(&mut self) {
        self.move_to(self.at + self.unseen_length());
    }

    fn starts_line(&self, ahead: usize) -> bool {
        let before = (self.at + ahead).saturating_sub(1).min(self.tokens.len() - 1);
        self.check.line_ends_between(self.tokens[before].span, self.peek(ahead).span)
    }

    /// Whether the token `ahead` may be the name that a declaration declares.
    fn is_new_name(&self, ahead: usize) -> bool {
        let token = self.peek(ahead);
        token.is(Identifier)
            && self.meaning(token) == Meaning::Identifier
            && self.check.struct_named(token.name()).is_none()
            && self.check.variable_row(token.name()).is_none()
    }

    /// Whether a type, with or without qualifiers, follows on the token's line.
    pub(super) fn precedes_type(&self) -> bool {
        let next = self.unseen_length();
        let token = self.peek(next);
        let is_not_called = !self.peek(next + 1).is(LeftParen);
        let is_type = match (token.kind, self.meaning(token)) {
            (_, Meaning::Keyword(Keyword::Type(ty))) => ty != Type::VOID && is_not_called,
            (_, Meaning::Keyword(keyword)) => {
                matches!(keyword, Keyword::Qualifier(_) | Keyword::Precision(_) | Keyword::Layout)
            }
            (Identifier, _) if self.check.struct_named(token.name()).is_some() => is_not_called,
            (Identifier | Hole, _) => self.is_new_name(next + 1) && !self.starts_line(next + 1),
            _ => false,
        };
        is_type && !self.starts_line(next)
    }

    /// Where a declared name would be, if the token were a type.
    fn past_type(&self) -> usize {
        let next = if self.is(Hole) { 1 } else { self.unseen_length() };
        if self.peek(next).is(LeftBracket) { self.past_brackets(next) } else { next }
    }

    /// Whether a name follows that the token may be the type of. Only a function's result is
    /// written on a line of its own.
    fn precedes_name(&self) -> bool {
        let name = self.past_type();
        let is_name = self.is_new_name(name) || self.peek(name).is(Hole) && !self.is(Hole);
        is_name && (!self.starts_line(name) || self.is_function_head(name))
    }

    /// Whether that name goes on as a declared one does.
    fn precedes_declarator(&self) -> bool {
        let name = self.past_type();
        let is_taken = self.is(Hole) && self.check.is_declared_here(self.peek(name).name());
        match self.peek(name + 1).kind {
            LeftParen => self.check.is_global() || self.is_function_head(name),
            Semicolon | Comma | Assign(None) | LeftBracket | Hole => !is_taken,
            _ => false,
        }
    }

    fn is_function_head(&self, name: usize) -> bool {
        self.peek(name + 1).is(LeftParen) && self.peek(self.past_brackets(name + 1)).is(LeftBrace)
    }

    /// Whether a hole that is read as a qualifier or a type may as well be code that ends before
    /// the declaration: strings are often joined with no line end between them.
    fn may_precede_declaration(&self) -> bool {
        if self.role() == Role::Type {
            let name = self.past_type();
            return self.starts_line(name) || self.check.is_variable(self.peek(name).name());
        }
        // A global with no qualifier and no value would be of little use.
        let is_bare =
            self.is_new_name(2) && matches!(self.peek(3).kind, Semicolon | Comma | LeftBracket);
        !(is_bare && self.check.is_global())
    }
}
