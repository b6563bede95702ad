//! Gives each word of the tree its symbol.

use super::keep::mark_kept;
use super::mentions::Mentions;
use super::scopes::Scopes;
use super::{Defaults, Symbol, Symbols};
use crate::analysis::minify::Setting;
use crate::analysis::minify::directives::is_unseen_text;
use crate::analysis::minify::syntax::{Compound, Construct, Item, Statement, SymbolId};
use crate::source::Map;

pub struct Resolver<'a, 't> {
    pub setting: &'a Setting<'a>,
    pub mentions: Mentions<'t>,
    pub symbols: Symbols<'t>,
    pub scopes: Scopes<'t>,
    /// By their names and their numbers of parameters.
    pub functions: Map<(&'t str, usize), SymbolId>,
    pub fields: Map<&'t str, SymbolId>,
    pub defaults: Defaults,
    /// How many `#if` are open in the innermost list of statements.
    pub open_groups: isize,
    pub item: ItemTraits,
}

/// What has been found in the item that is being read.
#[derive(Default)]
pub struct ItemTraits {
    pub is_rigid: bool,
    /// Text that is out of sight may stand in it, and use or declare any name there.
    pub is_exposed: bool,
    pub acts: bool,
}

/// It also finds which items are rigid.
pub fn resolve<'t>(items: &mut [Item<'t>], setting: &Setting) -> Symbols<'t> {
    let mut mentions = Mentions::of(items, setting.tools);
    let pinned = std::mem::take(&mut mentions.words);
    let mut resolver = Resolver {
        setting,
        mentions,
        symbols: Symbols { all: Vec::new(), pinned },
        scopes: Scopes::default(),
        functions: Map::default(),
        fields: Map::default(),
        defaults: setting.defaults(),
        open_groups: 0,
        item: ItemTraits::default(),
    };
    let mut has_main = false;
    let mut is_exposed = resolver.mentions.has_unread_text;
    for item in items {
        let first = resolver.symbols.all.len();
        resolver.defaults.pass(&mut item.statement);
        resolver.statement(&mut item.statement);
        let traits = std::mem::take(&mut resolver.item);
        item.is_rigid = traits.is_rigid;
        if traits.is_exposed && !setting.is_final {
            is_exposed = true;
            resolver.symbols.all[first..].iter_mut().for_each(|symbol| symbol.is_kept = true);
        }
        if let Statement::Function(function) = &item.statement {
            has_main |= function.name.text == "main" && function.body.is_some();
        }
    }
    let has_all_users = setting.is_final || has_main && !is_exposed && !setting.is_part;
    mark_kept(&mut resolver.symbols, setting, has_all_users);
    resolver.symbols
}

impl<'t> Resolver<'_, 't> {
    pub fn add(&mut self, symbol: Symbol<'t>) -> SymbolId {
        self.symbols.all.push(symbol);
        self.symbols.all.len() - 1
    }

    pub fn statements(&mut self, statements: &mut [Statement<'t>]) {
        let outer_groups = std::mem::take(&mut self.open_groups);
        statements.iter_mut().for_each(|statement| self.statement(statement));
        self.open_groups = outer_groups;
    }

    fn statement(&mut self, statement: &mut Statement<'t>) {
        match statement {
            Statement::Unparsed(_) => self.item.is_rigid = true,
            Statement::Precision { .. } => self.item.is_rigid |= self.scopes.is_local(),
            Statement::Directive(line) => {
                self.open_groups += line.group_nesting();
                self.item.is_rigid = true;
                // Engines mark the places for their plug-ins with a `#define`.
                let is_mark = self.scopes.is_local()
                    && line.words().len() == 1
                    && line.directive_name() == "define";
                self.item.is_exposed |= is_mark || is_unseen_text(line);
            }
            Statement::Declaration(declaration) => self.declaration(declaration),
            Statement::Function(function) => self.function(function),
            Statement::Expression(only) | Statement::Label(_, only) => self.expression(only),
            Statement::Jump(word, value) => {
                self.item.acts |= *word == "discard";
                self.expression(value);
            }
            Statement::Compound(compound) => self.compound(compound),
        }
    }

    fn compound(&mut self, compound: &mut Compound<'t>) {
        self.scopes.enter();
        self.statements(&mut compound.start);
        compound.header.iter_mut().for_each(|expression| self.expression(expression));
        for body in &mut compound.bodies {
            // The body of a `for` shares the scope of its index.
            let has_scope = compound.construct != Construct::For;
            if has_scope {
                self.scopes.enter();
            }
            self.statements(&mut body.statements);
            if has_scope {
                self.scopes.leave();
            }
        }
        self.scopes.leave();
    }
}
