//! Statements.

use super::{Parsed, Parser};
use crate::check::{Declarator, Qualifiers, Switch};
use crate::lang::Feature;
use crate::lang::keywords::Keyword;
use crate::preprocess::TokenKind::*;
use crate::source::{Id, List, Span};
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
        self.statements();
        self.closing_brace(open);
        self.check.end_block(block, open)
    }

    /// Up to the end of the block.
    #[inline(always)]
    pub(super) fn statements(&mut self) {
        while !self.at_block_end() {
            self.statement();
        }
    }

    fn at_block_end(&self) -> bool {
        matches!(self.token.kind, RightBrace | End) || self.recovery.is_closing_blocks
    }

    fn statement(&mut self) {
        let parsed = self.nested(Self::any_statement);
        self.recover(parsed);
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

    /// Reads something in a scope of its own.
    fn scoped<T>(&mut self, parse: impl FnOnce(&mut Self) -> T) -> T {
        let scope = self.check.open_scope();
        let parsed = parse(self);
        self.check.close_scope(scope, self.end_of_scope());
        parsed
    }

    /// A statement that holds others, and so is a level of the tree. `parse` starts after its
    /// keyword, and is given that keyword's span.
    fn control(&mut self, parse: fn(&mut Self, Span) -> Parsed<StmtKind>) -> Parsed<()> {
        let span = self.advance();
        self.check.descend(span);
        self.check.enclosing.controls += 1;
        let kind = self.scoped(|parser| parse(parser, span));
        self.check.enclosing.controls -= 1;
        self.check.ascend();
        self.check.add_statement(kind?, span);
        Ok(())
    }

    fn any_statement(&mut self) -> Parsed<()> {
        match self.keyword {
            Some(Keyword::If) => self.control(Self::if_statement),
            Some(Keyword::For) => self.control(|parser, _| parser.loop_statement(LoopKind::For)),
            Some(Keyword::While) => {
                self.control(|parser, _| parser.loop_statement(LoopKind::While))
            }
            Some(Keyword::Do) => self.control(Self::do_statement),
            Some(Keyword::Switch) => self.control(Self::switch_statement),
            // A label that is directly in its `switch` is read by `switch_statement`.
            Some(Keyword::Case | Keyword::Default) => self.label(None),
            Some(Keyword::Break) => self.jump(StmtKind::Break),
            Some(Keyword::Continue) => self.jump(StmtKind::Continue),
            Some(Keyword::Discard) => self.jump(StmtKind::Discard),
            Some(Keyword::Return) => self.return_statement(),
            _ if self.is(LeftBrace) => {
                let block = self.scoped(Self::compound);
                self.check.append(block);
                Ok(())
            }
            _ => self.simple_statement(),
        }
    }

    /// A declaration, an expression or nothing, and its `;`.
    #[inline(never)]
    fn simple_statement(&mut self) -> Parsed<()> {
        if self.check.has_surroundings()
            && let Some(parsed) = self.unseen_statement()
        {
            return parsed;
        }
        if self.at_declaration() {
            return self.declaration();
        }
        // A reserved word has been reported: `switch` in ESSL 1.00, or `goto`.
        if self.check.is_blamed(self.token.span) && self.at != self.recovery.resumed_at {
            return Err(self.give_up());
        }
        self.expression_statement()
    }

    #[inline(always)]
    pub(super) fn expression_statement(&mut self) -> Parsed<()> {
        if !self.is(Semicolon) {
            let expression = self.expression()?;
            self.check.expression_statement(expression);
        }
        self.semicolon()
    }

    #[inline(never)]
    fn return_statement(&mut self) -> Parsed<()> {
        let keyword = self.advance();
        if self.at_list() {
            return Err(self.list(self.wanted(self.check.result_of_function())));
        }
        let value = if self.is(Semicolon) { None } else { Some(self.expression()?) };
        self.check.return_statement(value, keyword);
        self.semicolon()
    }

    #[inline(never)]
    fn jump(&mut self, kind: StmtKind) -> Parsed<()> {
        let span = self.advance();
        self.check.jump(kind, span);
        self.semicolon()
    }

    /// A parenthesised expression, or what stands in for a wrong one.
    fn header_expression(&mut self, keyword: Span) -> Parsed<Id<Expr>> {
        let expression = self.header(Semicolon, Self::expression)?;
        Ok(expression.unwrap_or_else(|| self.check.wrong(keyword)))
    }

    fn if_statement(&mut self, keyword: Span) -> Parsed<StmtKind> {
        let condition = self.header_expression(keyword)?;
        self.check.condition(condition);
        let then = self.scoped(Self::body);
        let mut otherwise = None;
        if self.keyword == Some(Keyword::Else) {
            self.advance();
            otherwise = Some(self.scoped(Self::body));
        }
        Ok(StmtKind::If(condition, then, otherwise))
    }

    /// `for` or `while`. Usually the body is in the scope of the header, and opens none of its own.
    fn loop_statement(&mut self, kind: LoopKind) -> Parsed<StmtKind> {
        let declarations = self.check.begin_list();
        let header = match kind {
            // This header has `;` in it, so only a brace or the end shows that it is over.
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
        let has_own_scope = self.check.has(Feature::HiddenLoopVariables);
        let body = if has_own_scope { self.scoped(Self::loop_body) } else { self.loop_body() };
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

    /// An expression, or a declaration as in `while (bool more = step())`.
    #[inline(never)]
    fn loop_condition(&mut self) -> Parsed<Id<Expr>> {
        let condition = if self.at_declaration() {
            let mut qualifiers = Qualifiers::default();
            self.qualifiers(&mut qualifiers)?;
            let specifier = self.specifier()?;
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
        let condition = self.header_expression(keyword)?;
        self.check.condition(condition);
        self.semicolon()?;
        Ok(StmtKind::Loop(Loop {
            kind: LoopKind::DoWhile,
            init: List::EMPTY,
            condition: Some(condition),
            step: None,
            body,
        }))
    }

    fn switch_statement(&mut self, keyword: Span) -> Parsed<StmtKind> {
        let selector = self.header_expression(keyword)?;
        let open = self.expect(LeftBrace, "`{`")?;
        let mut switch = self.check.begin_switch(keyword, selector, open);
        while !self.at_block_end() {
            let keyword = self.keyword;
            match keyword {
                Some(Keyword::Case | Keyword::Default) => {
                    if self.label(Some(&mut switch)).is_ok() {
                        continue;
                    }
                    // What is left of the label is read as a statement, which finds the way on.
                    self.check.switch_statement(&mut switch, self.token.span);
                }
                // Whether an `if` counts as a statement here is known only once it is read.
                Some(Keyword::If) => {
                    let span = self.token.span;
                    self.statement();
                    self.check.switch_if_statement(&mut switch, span);
                    continue;
                }
                // This may stand before the first label, and does not count as following one.
                Some(Keyword::DefaultPrecision) => {}
                _ if self.at_unseen() => self.check.unseen_in_switch(&mut switch),
                _ => self.check.switch_statement(&mut switch, self.token.span),
            }
            self.statement();
        }
        self.closing_brace(open);
        Ok(self.check.end_switch(switch))
    }

    /// `case ...:` or `default:`. `switch` is the statement that it is directly in.
    #[inline(never)]
    fn label(&mut self, switch: Option<&mut Switch>) -> Parsed<()> {
        let is_case = self.keyword == Some(Keyword::Case);
        let keyword = self.advance();
        let parsed = if is_case { self.conditional().map(Some) } else { Ok(None) };
        // A `case` whose value cannot be read is a label all the same.
        let value = match parsed {
            Ok(value) => value,
            Err(_) => Some(self.check.wrong(keyword)),
        };
        self.check.label(switch, value, keyword);
        parsed?;
        self.expect(Colon, "`:`").map(drop)
    }
}
