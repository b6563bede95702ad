//! Statements.

use super::{Parsed, Parser};
use crate::check::{Declarator, Switch};
use crate::lang::keywords::Keyword;
use crate::preprocess::TokenKind::*;
use crate::source::{Id, Span};
use crate::tree::{Expr, Loop, LoopKind, Stmt, StmtKind};

/// What stands between the parentheses of a loop, its declarations apart.
#[derive(Default)]
struct LoopHeader {
    condition: Option<Id<Expr>>,
    step: Option<Id<Expr>>,
}

impl Parser<'_, '_> {
    /// `{ ... }`, in the scope that is open.
    pub(super) fn compound(&mut self) -> Id<Stmt> {
        let open = self.advance();
        let block = self.check.begin_block(open);
        while !self.at_block_end() {
            self.statement();
        }
        self.closing_brace(open);
        self.check.end_block(block, open)
    }

    fn at_block_end(&self) -> bool {
        matches!(self.token.kind, RightBrace | End) || self.recovery.is_closing_blocks
    }

    fn statement(&mut self) {
        let _ = self.recovering(|parser| parser.nested(Self::any_statement));
    }

    /// What `if` or a loop controls, as a block, in the scope that is open.
    fn body(&mut self) -> Id<Stmt> {
        if self.is(LeftBrace) {
            return self.compound();
        }
        let span = self.token.span;
        let block = self.check.begin_block(span);
        self.statement();
        self.check.end_block(block, span)
    }

    fn scoped<T>(&mut self, parse: impl FnOnce(&mut Self) -> T) -> T {
        let scope = self.check.open_scope();
        let parsed = parse(self);
        self.check.close_scope(scope, self.end_of_scope());
        parsed
    }

    /// A statement that holds others, and so is a level of the tree.
    fn control(&mut self, parse: fn(&mut Self, Span) -> Parsed<StmtKind>) -> Parsed<()> {
        let span = self.advance();
        self.check.descend(span);
        let kind = self.scoped(|parser| parse(parser, span));
        self.check.ascend();
        self.check.add_statement(kind?, span);
        Ok(())
    }

    fn any_statement(&mut self) -> Parsed<()> {
        match self.keyword {
            Some(Keyword::If) => self.control(Self::if_statement),
            Some(Keyword::For) => self.control(|it, _| it.loop_statement(LoopKind::For)),
            Some(Keyword::While) => self.control(|it, _| it.loop_statement(LoopKind::While)),
            Some(Keyword::Do) => self.control(Self::do_statement),
            Some(Keyword::Switch) => self.control(Self::switch_statement),
            Some(Keyword::Case | Keyword::Default) => self.label(None),
            Some(Keyword::Break) => self.jump(StmtKind::Break),
            Some(Keyword::Continue) => self.jump(StmtKind::Continue),
            Some(Keyword::Discard) => self.jump(StmtKind::Discard),
            Some(Keyword::Return) => {
                let span = self.advance();
                let value = if self.is(Semicolon) { None } else { Some(self.expression()?) };
                self.check.return_statement(value, span);
                self.semicolon()
            }
            _ if self.is(LeftBrace) => {
                let block = self.scoped(Self::compound);
                self.check.append(block);
                Ok(())
            }
            _ => self.simple_statement(),
        }
    }

    #[inline(never)]
    fn simple_statement(&mut self) -> Parsed<()> {
        if self.at_declaration() {
            return self.declaration();
        }
        // A reserved word has been reported: `switch` in ESSL 1.00, or `goto`.
        if self.check.is_blamed(self.token.span) {
            return Err(self.give_up());
        }
        if !self.is(Semicolon) {
            let expression = self.expression()?;
            self.check.expression_statement(expression);
        }
        self.semicolon()
    }

    fn jump(&mut self, kind: StmtKind) -> Parsed<()> {
        let span = self.advance();
        self.check.jump(kind, span);
        self.semicolon()
    }

    /// A parenthesised expression, or what stands in for a wrong one.
    fn tested(&mut self, keyword: Span) -> Parsed<Id<Expr>> {
        Ok(self.header(Semicolon, Self::expression)?.unwrap_or_else(|| self.check.wrong(keyword)))
    }

    fn if_statement(&mut self, keyword: Span) -> Parsed<StmtKind> {
        let condition = self.tested(keyword)?;
        self.check.condition(condition);
        let then = self.scoped(Self::body);
        let otherwise = (self.keyword == Some(Keyword::Else)).then(|| {
            self.advance();
            self.scoped(Self::body)
        });
        Ok(StmtKind::If(condition, then, otherwise))
    }

    fn loop_statement(&mut self, kind: LoopKind) -> Parsed<StmtKind> {
        let declarations = self.check.begin_list();
        let header = match kind {
            LoopKind::For => self.header(End, Self::for_header),
            _ => self.header(Semicolon, |parser| {
                Ok(LoopHeader { condition: Some(parser.loop_condition()?), step: None })
            }),
        };
        let init = self.check.end_list(declarations);
        let LoopHeader { condition, step } = header?.unwrap_or_else(|| {
            let wrong = Some(self.check.wrong(self.token.span));
            LoopHeader { condition: wrong, step: wrong }
        });
        let body = self.loop_body();
        Ok(StmtKind::Loop(Loop { kind, init, condition, step, body }))
    }

    fn loop_body(&mut self) -> Id<Stmt> {
        self.check.enclosing.loops += 1;
        let body = self.body();
        self.check.enclosing.loops -= 1;
        body
    }

    fn for_header(&mut self) -> Parsed<LoopHeader> {
        let mut header = LoopHeader::default();
        self.simple_statement()?;
        if !self.is(Semicolon) {
            header.condition = Some(self.loop_condition()?);
        }
        self.expect(Semicolon, "`;`")?;
        if !self.is(RightParen) {
            let step = self.expression()?;
            self.check.discarded(step);
            header.step = Some(step);
        }
        Ok(header)
    }

    #[inline(never)]
    fn loop_condition(&mut self) -> Parsed<Id<Expr>> {
        let condition = if self.at_declaration() {
            let (qualifiers, specifier) = (self.qualifiers()?, self.specifier()?);
            let mut declaration = self.check.begin_declaration(&qualifiers, specifier);
            let declarator = Declarator { name: self.name()?, size: None };
            self.expect(Assign(None), "`=`")?;
            let value = self.assignment()?;
            self.check.declare_in_condition(&mut declaration, declarator, value)
        } else {
            self.expression()?
        };
        self.check.condition(condition);
        Ok(condition)
    }

    fn do_statement(&mut self, keyword: Span) -> Parsed<StmtKind> {
        let body = self.scoped(Self::loop_body);
        if self.keyword != Some(Keyword::While) {
            return Err(self.unexpected("`while`"));
        }
        self.advance();
        let condition = self.tested(keyword)?;
        self.check.condition(condition);
        self.semicolon()?;
        let (kind, init) = (LoopKind::DoWhile, crate::source::List::EMPTY);
        Ok(StmtKind::Loop(Loop { kind, init, condition: Some(condition), step: None, body }))
    }

    fn switch_statement(&mut self, keyword: Span) -> Parsed<StmtKind> {
        let selector = self.tested(keyword)?;
        let open = self.expect(LeftBrace, "`{`")?;
        let mut switch = self.check.begin_switch(keyword, selector, open);
        while !self.at_block_end() {
            match self.keyword {
                Some(Keyword::Case | Keyword::Default) => {
                    if self.label(Some(&mut switch)).is_ok() {
                        continue;
                    }
                    self.check.switch_statement(&mut switch, self.token.span);
                }
                Some(Keyword::If) => {
                    let span = self.token.span;
                    self.statement();
                    self.check.switch_if_statement(&mut switch, span);
                    continue;
                }
                Some(Keyword::DefaultPrecision) => {}
                _ => self.check.switch_statement(&mut switch, self.token.span),
            }
            self.statement();
        }
        self.closing_brace(open);
        Ok(self.check.end_switch(switch))
    }

    fn label(&mut self, switch: Option<&mut Switch>) -> Parsed<()> {
        let (is_case, span) = (self.keyword == Some(Keyword::Case), self.advance());
        let value = if is_case { self.conditional().map(Some) } else { Ok(None) };
        let checked = value.as_ref().map_or_else(|_| Some(self.check.wrong(span)), |&it| it);
        self.check.label(switch, checked, span);
        value?;
        self.expect(Colon, "`:`").map(drop)
    }
}
