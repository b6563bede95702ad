//! The names that stand where the tree does not show what they mean: in directives and in items
//! that were not parsed.

use crate::analysis::minify::directives::{Macro, is_unseen_text};
use crate::analysis::minify::syntax::{Item, Statement};
use crate::analysis::minify::tokens::{Kind, Token};
use crate::source::{Map, Set};

#[derive(Default)]
pub struct Mentions<'t> {
    pub words: Set<&'t str>,
    /// Whether each macro is surely one number.
    pub macros: Map<&'t str, bool>,
    /// An item was not parsed, or a tool may put text in.
    pub has_unread_text: bool,
    open_groups: isize,
}

impl<'t> Mentions<'t> {
    pub fn of(items: &mut [Item<'t>]) -> Self {
        let mut mentions = Self::default();
        for item in items {
            item.statement.each_part(&mut |statement| match statement {
                Statement::Directive(line) => mentions.add(line),
                Statement::Unparsed(tokens) => {
                    mentions.has_unread_text = true;
                    tokens.iter().for_each(|token| mentions.add(token));
                }
                _ => {}
            });
        }
        mentions
    }

    fn add(&mut self, token: &Token<'t>) {
        self.open_groups += token.group_nesting();
        self.has_unread_text |= is_unseen_text(token);
        let Some(found) = Macro::defined_by(token) else {
            return self.words.extend(token.words());
        };
        self.words.extend(found.free_words().chain([found.name]));
        let is_number = matches!(found.body[..], [Token { kind: Kind::Integer | Kind::Float, .. }]);
        *self.macros.entry(found.name).or_insert(true) &=
            is_number && found.parameters.is_none() && self.open_groups == 0;
    }
}
