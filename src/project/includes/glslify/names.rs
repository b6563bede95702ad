//! What the global names of one module stand for.

use crate::lang::words::is_in_word;

use std::collections::BTreeMap;

use super::pragma::Mapping;
use super::scopes::Scopes;
use super::symbols::Symbol;

/// The names that a module is given, and those that it requires.
pub type Bindings = BTreeMap<String, Symbol>;

pub struct Names<'a> {
    pub scopes: Scopes<'a>,
    /// `None` for the entry.
    pub module: Option<usize>,
    pub bindings: Bindings,
}

impl Names<'_> {
    pub fn symbol(&self, name: &str) -> Symbol {
        self.bindings.get(name).cloned().unwrap_or_else(|| Symbol {
            name: name.to_owned(),
            module: self.module.filter(|_| self.scopes.owns(name)),
            selection: String::new(),
        })
    }

    /// A mapping's value is a number, or a name with any fields after it.
    pub fn given_by(&self, mappings: &[Mapping<'_>]) -> Bindings {
        let mut given = Bindings::new();
        for &Mapping { name, value } in mappings {
            let is_number = value.starts_with(|c: char| c.is_ascii_digit() || !is_in_word(c));
            let symbol = if is_number {
                Symbol { name: value.to_owned(), module: None, selection: String::new() }
            } else {
                let (head, rest) =
                    value.split_at(value.find(|c| !is_in_word(c)).unwrap_or(value.len()));
                let head = self.symbol(head);
                Symbol { selection: head.selection + rest, ..head }
            };
            given.insert(name.to_owned(), symbol);
        }
        given
    }
}
