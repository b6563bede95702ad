//! Expands the macros that need not stay, and drops their definitions.

use std::rc::Rc;

use super::macros::{Expander, Macro, subject};
use crate::analysis::minify::tokens::{Kind, Token, is_balanced};
use crate::source::{Map, Set};

/// The macros of a text whose groups are resolved, and those that the settings give.
pub struct Definitions<'a, 't> {
    tokens: &'a [Token<'t>],
    given: &'a [Token<'t>],
    all: Map<&'t str, Vec<Macro<'t>>>,
    /// Those that the text leads to, and all that an engine may ask for.
    pub used: Set<&'t str>,
    /// Those of them that cannot be expanded.
    pub staying: Set<&'t str>,
}

impl<'a, 't> Definitions<'a, 't> {
    pub fn new(tokens: &'a [Token<'t>], given: &'a [Token<'t>], is_final: bool) -> Self {
        let mut all: Map<_, Vec<_>> = Map::default();
        // Those that are defined only in some builds.
        let mut conditional = Set::default();
        let mut depth = 0;
        for token in given.iter().chain(tokens) {
            depth += token.group_nesting();
            if let Some(name) = subject(token) {
                all.entry(name).or_default().extend(Macro::defined_by(token));
                conditional.extend(Some(name).filter(|_| depth > 0));
            }
        }
        let mut definitions =
            Self { tokens, given, all, used: Set::default(), staying: Set::default() };

        let uses = || tokens.iter().filter(|token| !is_final || subject(token).is_none());
        definitions.used = definitions.reached_from(uses().flat_map(Token::words));
        let left_alone = uses().filter(|token| token.is_fixed || token.kind == Kind::Directive);
        let unsettled = conditional.intersection(&definitions.used).copied();
        definitions.staying =
            definitions.reached_from(left_alone.flat_map(Token::words).chain(unsettled));
        definitions
    }

    /// The macros among some words, and those that their bodies lead to.
    fn reached_from(&self, words: impl Iterator<Item = &'t str>) -> Set<&'t str> {
        let mut pending: Vec<_> = words.collect();
        let mut reached = Set::default();
        while let Some(name) = pending.pop() {
            if let Some(macros) = self.all.get(name)
                && reached.insert(name)
            {
                pending.extend(macros.iter().flat_map(Macro::free_words));
            }
        }
        reached
    }

    /// The text without the definitions that nothing uses.
    pub fn pruned(&self) -> Vec<Token<'t>> {
        let is_used = |token: &&Token| subject(token).is_none_or(|name| self.used.contains(name));
        self.tokens.iter().filter(is_used).copied().collect()
    }

    /// The text with no macros but those that stay. `None` if that might change its meaning.
    pub fn expanded(&self, mut fuel: usize) -> Option<Vec<Token<'t>>> {
        // One that stays must not come to see other arguments, nor to supply them.
        let is_simple = |found: &Macro| found.parameters.is_none() && is_balanced(&found.body);
        let pastes = |found: &Macro| found.body.iter().any(|token| token.kind == Kind::Foreign);
        if !self.staying.iter().flat_map(|name| &self.all[name]).all(is_simple)
            || self.used.iter().flat_map(|name| &self.all[name]).any(pastes)
        {
            return None;
        }

        let given = self.given.iter().filter_map(Macro::defined_by);
        let given = given.filter(|found| !self.staying.contains(found.name));
        let mut current: Map<_, _> = given.map(|found| (found.name, Rc::new(found))).collect();
        let mut expanded = Vec::with_capacity(self.tokens.len());
        let is_code = |token: &Token| token.kind != Kind::Directive;
        for run in self.tokens.chunk_by(|one, next| is_code(one) && is_code(next)) {
            if is_code(&run[0]) {
                let find = |name: &str| current.get(name).cloned();
                expanded.extend(Expander::new(&find, &mut fuel).expand(run)?);
            } else if let Some(name) = subject(&run[0]).filter(|name| !self.staying.contains(name))
            {
                current.remove(name);
                current.extend(Macro::defined_by(&run[0]).map(|found| (name, Rc::new(found))));
            } else {
                expanded.push(run[0]);
            }
        }
        Some(expanded)
    }
}
