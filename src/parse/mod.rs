//! The grammar. It knows no rule of typing: each construct goes straight to the [`Checker`].
//!
//! A syntax error is reported where it is found, and [`Unwind`]s to the nearest statement, header
//! or declaration, which skips to its own end. So the parser always gives a tree.

mod casts;
mod cursor;
mod declaration;
mod expression;
mod function;
mod habits;
mod lists;
mod recovery;
mod semicolon;
mod slips;
mod statement;
mod types;
mod unseen;
mod unseen_blocks;

use crate::check::Checker;
use crate::diagnostic::{Code, Report};
use crate::lang::keywords::Keyword;
use crate::lang::limits::PARSER_DEPTH;
use crate::preprocess::{ExtensionChange, Literals, Token, TokenKind};
use crate::source::Id;
use crate::tree::Expr;

/// How many arguments of calls inside one another there is room for at first.
const USUAL_ARGUMENTS: usize = 32;

/// A syntax error that has been reported.
struct Unwind;

type Parsed<T> = Result<T, Unwind>;

struct Parser<'a, 'c> {
    check: &'a mut Checker<'c>,
    tokens: &'a [Token],
    literals: &'a Literals,
    /// The changes that have not yet taken effect.
    extension_changes: &'a [ExtensionChange],
    /// The tokens before the first of those. So one test tells whether a step forward meets either
    /// a change or the end.
    before_change: &'a [Token],
    /// The number of `token`, which is the next to be read.
    at: usize,
    token: &'a Token,
    /// What `token` is, if it is a keyword.
    keyword: Option<Keyword>,
    /// How many calls of [`Parser::nested`] are in progress.
    depth: u32,
    /// The arguments of the calls that are being read, the outermost call's first.
    arguments: Vec<Id<Expr>>,
    recovery: recovery::State,
}

/// Feeds `check` the whole shader, and says whether it was free of syntax errors. `tokens` ends
/// with [`TokenKind::End`]; those from `invariant_all` on follow that pragma.
pub(crate) fn parse(
    tokens: &[Token],
    literals: &Literals,
    extension_changes: &[ExtensionChange],
    invariant_all: Option<usize>,
    check: &mut Checker<'_>,
) -> bool {
    let mut parser = Parser {
        check,
        tokens,
        literals,
        extension_changes,
        before_change: &[],
        at: 0,
        token: &tokens[0],
        keyword: None,
        depth: 0,
        arguments: Vec::with_capacity(USUAL_ARGUMENTS),
        recovery: recovery::State::default(),
    };
    parser.move_to(0);
    parser.check.begin();
    while !parser.is(TokenKind::End) {
        parser.check.invariant_all = invariant_all.is_some_and(|from| parser.at >= from);
        parser.global_declaration();
    }
    parser.check.invariant_all = invariant_all.is_some();
    !parser.recovery.has_failed
}

impl Parser<'_, '_> {
    /// Every cycle of the grammar goes through here, which bounds the stack.
    #[inline(always)]
    fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.depth >= PARSER_DEPTH {
            return Err(self.too_deep());
        }
        self.depth += 1;
        let parsed = parse(self);
        self.depth -= 1;
        parsed
    }

    #[cold]
    fn too_deep(&mut self) -> Unwind {
        let message = format!("this is nested more than {PARSER_DEPTH} deep");
        let report = Report::error(Code::PARSER_DEPTH, self.token.span, message);
        self.check.report(report.help("move some of it to a variable or a function"));
        self.abandon()
    }
}
