//! The names that stand where the tree does not show what they mean: in directives and in items
//! that were not parsed.

use super::{builtin, is_the_languages};
use crate::analysis::minify::Tools;
use crate::analysis::minify::directives::{Macro, is_unseen_text, subject};
use crate::analysis::minify::syntax::{Item, Statement, type_named};
use crate::analysis::minify::tokens::{Kind, Token};
use crate::source::{Map, Set};

#[derive(Default)]
pub struct Mentions<'t> {
    pub words: Set<&'t str>,
    /// Whether each macro is surely one number, and the same one wherever it is used.
    pub macros: Map<&'t str, bool>,
    /// The names that a directive tests or undefines, and so expects may be macros.
    pub tested: Set<&'t str>,
    /// The macros that lead to a name which only unseen text can give.
    pub exposing: Set<&'t str>,
    /// An item was not parsed, or a tool may put text in.
    pub has_unread_text: bool,
    /// The macros whose bodies use each name.
    users: Map<&'t str, Vec<&'t str>>,
    open_groups: isize,
}

impl<'t> Mentions<'t> {
    pub fn of(items: &mut [Item<'t>], tools: &dyn Tools) -> Self {
        let mut mentions = Self::default();
        let mut declared = Set::default();
        for item in items {
            item.statement.each_declaration(&mut |declaration| {
                let names = declaration.declarators.iter().map(|declarator| declarator.name.text);
                declared.extend(names.chain(declaration.is_struct.then_some(declaration.ty.text)));
            });
            item.statement.each_part(&mut |statement| match statement {
                Statement::Directive(line) => mentions.add(line),
                Statement::Unparsed(tokens) => {
                    mentions.has_unread_text = true;
                    tokens.iter().for_each(|token| mentions.add(token));
                    // What a call of it does is as little known as what a macro does.
                    mentions.macros.extend(overloaded_builtin(tokens).map(|name| (name, false)));
                }
                Statement::Function(function) => declared.extend([function.name.text]),
                _ => {}
            });
        }
        mentions.find_exposing(|name| declared.contains(name) || tools.declares(name));
        mentions
    }

    fn find_exposing(&mut self, is_declared: impl Fn(&str) -> bool) {
        let is_known =
            |name| is_declared(name) || is_the_languages(name) || self.macros.contains_key(name);
        let mut pending: Vec<_> =
            self.users.keys().copied().filter(|&name| !is_known(name)).collect();
        while let Some(name) = pending.pop() {
            let users = self.users.get(name).into_iter().flatten();
            pending.extend(users.filter(|&&user| self.exposing.insert(user)));
        }
    }

    fn add(&mut self, token: &Token<'t>) {
        self.open_groups += token.group_nesting();
        self.has_unread_text |= is_unseen_text(token);
        let Some(found) = Macro::defined_by(token) else {
            if token.is_conditional() || token.directive_name() == "undef" {
                self.tested.extend(token.words());
            }
            if let Some(name) = subject(token) {
                self.macros.entry(name).and_modify(|is_number| *is_number = false);
            }
            return self.words.extend(token.words());
        };
        for name in needed_names(&found) {
            self.users.entry(name).or_default().push(found.name);
        }
        self.words.extend(found.free_words().chain([found.name]));
        let is_number = matches!(found.body[..], [Token { kind: Kind::Integer | Kind::Float, .. }]);
        *self.macros.entry(found.name).or_insert(true) &=
            is_number && found.parameters.is_none() && self.open_groups == 0;
    }
}

/// Those in its body that are no parameter, no field, and not declared there.
fn needed_names<'t>(found: &Macro<'t>) -> Set<&'t str> {
    let mut names: Set<_> = found.free_words().collect();
    for pair in found.body.windows(2) {
        if pair[0].text == "." || type_named(pair[0].text).is_some() {
            names.remove(pair[1].text);
        }
    }
    names
}

/// The built-in function that an item seems to be an overload of.
fn overloaded_builtin<'t>(item: &[Token<'t>]) -> Option<&'t str> {
    let open = item.iter().position(|token| matches!(token.text, "(" | "="))?;
    Some(item[..open].last()?.text).filter(|name| builtin(name).is_some())
}
