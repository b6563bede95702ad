//! Takes out the `#if` groups that are off in every build, and the tests that are then left over.

use std::rc::Rc;

use super::is_unseen_text;
use super::macros::{Macro, subject};
use super::table::{State, Table};
use crate::analysis::minify::tokens::Token;

/// How deep the groups that stay may nest. A change to a macro is undone at each level.
const DEEPEST: usize = 64;

/// From an `#if` to its `#endif`.
#[derive(Default)]
struct Chain<'t> {
    /// The group that is being read is in no build.
    is_off: bool,
    /// One of the groups so far is surely on, if it is come to.
    is_decided: bool,
    /// It has been written, since a test could not be decided.
    is_written: bool,
    /// Where its changes to macros start.
    first_change: usize,
    /// The macro, if the chain is so far just an `#ifndef`.
    guard: Option<&'t str>,
}

struct Resolver<'a, 't> {
    table: Table<'a, 't>,
    chains: Vec<Chain<'t>>,
    /// How many of the chains have been written.
    written: usize,
    /// The macros that have been changed within those.
    changed: Vec<&'t str>,
    kept: Vec<Token<'t>>,
}

/// `None` unless each `#if` has its `#endif`.
pub fn resolve<'t>(tokens: &[Token<'t>], table: Table<'_, 't>) -> Option<Vec<Token<'t>>> {
    let mut resolver =
        Resolver { table, chains: Vec::new(), written: 0, changed: Vec::new(), kept: Vec::new() };
    for token in tokens {
        match token.directive_name() {
            "if" | "ifdef" | "ifndef" => resolver.open(token)?,
            "elif" | "else" => resolver.branch(token)?,
            "endif" => resolver.close(token)?,
            _ if resolver.is_off() => {}
            _ => resolver.keep(token),
        }
    }
    resolver.chains.is_empty().then_some(resolver.kept)
}

impl<'t> Resolver<'_, 't> {
    fn is_off(&self) -> bool {
        self.chains.last().is_some_and(|chain| chain.is_off)
    }

    fn open(&mut self, directive: &Token<'t>) -> Option<()> {
        let first_change = self.changed.len();
        self.chains.push(Chain { is_decided: self.is_off(), first_change, ..Chain::default() });
        self.branch(directive)
    }

    fn branch(&mut self, directive: &Token<'t>) -> Option<()> {
        let mut chain = self.chains.pop()?;
        if chain.is_written {
            self.forget_changes(&mut chain);
        }
        let truth = if chain.is_decided { Some(false) } else { self.table.decide(directive) };
        let name = directive.directive_name();
        chain.is_off = truth == Some(false);
        chain.is_decided |= truth == Some(true);
        chain.guard = directive.words().first().copied().filter(|_| name == "ifndef");
        match (truth, chain.is_written) {
            (Some(false), _) | (Some(true), false) => {}
            (Some(true), true) => self.kept.push(Token { text: "else", ..*directive }),
            (None, true) => self.kept.push(*directive),
            (None, false) => {
                let text = match name {
                    "elif" => directive.text.trim_start().strip_prefix("el")?,
                    _ => directive.text,
                };
                self.kept.push(Token { text, ..*directive });
                chain.is_written = true;
                self.written += 1;
            }
        }
        self.chains.push(chain);
        (self.written <= DEEPEST).then_some(())
    }

    fn close(&mut self, directive: &Token<'t>) -> Option<()> {
        let mut chain = self.chains.pop()?;
        if chain.is_written {
            let guard = chain.guard.filter(|name| self.table.is_defined(name) == Some(true));
            self.forget_changes(&mut chain);
            self.written -= 1;
            self.kept.push(*directive);
            if let Some(name) = guard {
                self.table.set(name, State::Varies);
            }
        }
        Some(())
    }

    /// At the end of a group that some builds pass over.
    fn forget_changes(&mut self, chain: &mut Chain<'t>) {
        for name in &self.changed[chain.first_change..] {
            self.table.set(name, State::Unknown);
        }
        chain.first_change = self.changed.len();
    }

    fn keep(&mut self, token: &Token<'t>) {
        if is_unseen_text(token) {
            self.table.forget();
        }
        if let Some(name) = subject(token) {
            let state = match Macro::defined_by(token) {
                _ if token.is_fixed => State::Unknown,
                Some(definition) => State::Defined(Rc::new(definition)),
                None if token.directive_name() == "undef" => State::Undefined,
                None => State::Unknown,
            };
            self.table.set(name, state);
            self.changed.push(name);
        }
        self.kept.push(*token);
    }
}
