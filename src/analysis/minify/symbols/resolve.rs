//! Gives each word of the tree its symbol.

use super::keep::mark_kept;
use super::mentions::Mentions;
use super::scopes::Scopes;
use super::{Defaults, Role, Symbol, Symbols, builtin};
use crate::analysis::minify::Setting;
use crate::analysis::minify::directives::is_unseen_text;
use crate::analysis::minify::syntax::{
    Compound, Construct, Declaration, Expression, Function, Item, Statement, SymbolId, Word,
    type_named,
};
use crate::source::Map;

pub struct Resolver<'a, 't> {
    pub(super) setting: &'a Setting<'a>,
    pub(super) mentions: Mentions<'t>,
    pub(super) symbols: Symbols<'t>,
    pub(super) scopes: Scopes<'t>,
    /// By their names and their numbers of parameters.
    pub(super) functions: Map<(&'t str, usize), SymbolId>,
    pub(super) fields: Map<&'t str, SymbolId>,
    defaults: Defaults,
    /// How many `#if` are open in the innermost list of statements.
    open_groups: isize,
    pub(super) item: ItemTraits,
}

/// What has been found in the item that is being read.
#[derive(Default)]
pub(super) struct ItemTraits {
    pub is_rigid: bool,
    /// Text that is out of sight may stand in it, and use or declare any name there.
    pub is_exposed: bool,
    pub acts: bool,
}

/// It also finds which items are rigid.
pub fn resolve<'t>(items: &mut [Item<'t>], setting: &Setting) -> Symbols<'t> {
    let mut mentions = Mentions::of(items);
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
    pub(super) fn add(&mut self, symbol: Symbol<'t>) -> SymbolId {
        self.symbols.all.push(symbol);
        self.symbols.all.len() - 1
    }

    fn statements(&mut self, statements: &mut [Statement<'t>]) {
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

    fn function(&mut self, function: &mut Function<'t>) {
        let name = function.name.text;
        self.head(&mut function.result);
        // Only types could tell its calls from those of the built-in function.
        if builtin(name).is_some() || self.open_groups > 0 || self.item.is_rigid {
            self.symbols.pinned.insert(name);
        }
        let own = Symbol { role: Role::Function, ..self.symbol_for(name, &function.result, &[]) };
        let (ty, precision) = (own.ty, own.precision);
        let key = (name, function.parameters.len());
        let id = self.functions.get(&key).copied().unwrap_or_else(|| self.add(own));
        self.functions.insert(key, id);
        function.name.symbol = Some(id);

        let outer_groups = std::mem::take(&mut self.open_groups);
        self.scopes.enter();
        function.parameters.iter_mut().for_each(|parameter| self.declaration(parameter));
        self.statements(function.body.as_deref_mut().unwrap_or_default());
        self.scopes.leave();
        self.open_groups = outer_groups;

        // Calls may come between a prototype and its body, and a pinned name may have other bodies.
        let is_unsure =
            function.body.is_none() || self.item.is_rigid || self.symbols.pinned.contains(name);
        let is_output = |parameter: &Declaration| parameter.has("out") || parameter.has("inout");
        let symbol = &mut self.symbols[id];
        symbol.acts |= is_unsure || self.item.acts;
        symbol.writes_arguments |= is_unsure || function.parameters.iter().any(is_output);
        symbol.ty = symbol.ty.filter(|&first| Some(first) == ty);
        symbol.precision = symbol.precision.min(precision);
        // Its body may be in a text that is put after this one.
        symbol.is_kept |= function.body.is_none() && !self.setting.is_final;
    }

    fn declaration(&mut self, declaration: &mut Declaration<'t>) {
        let is_interface = !self.scopes.is_local() && declaration.is_interface();
        let is_known_type = self.head(declaration);
        let mut declarators = std::mem::take(&mut declaration.declarators);
        for declarator in &mut declarators {
            let expressions = declarator.sizes.iter_mut().chain(&mut declarator.value);
            expressions.for_each(|expression| self.expression(expression));
            let symbol = self.symbol_for(declarator.name.text, declaration, &declarator.sizes);
            self.declare(&mut declarator.name, symbol);
            if !is_known_type {
                self.symbols.pinned.insert(declarator.name.text);
            }
        }
        declaration.declarators = declarators;
        if is_interface {
            let names = declaration.declarators.iter().map(|declarator| declarator.name);
            for id in names.chain([declaration.ty]).filter_map(|word| word.symbol) {
                self.symbols[id].is_kept = true;
            }
        }
    }

    /// Reads the qualifiers and the type. `false` if a macro or unseen text gives the type.
    fn head(&mut self, declaration: &mut Declaration<'t>) -> bool {
        if declaration.has("layout") {
            self.symbols.pinned.extend(&declaration.qualifiers);
        }
        declaration.sizes.iter_mut().for_each(|size| self.expression(size));
        if declaration.members.is_some() {
            self.members(declaration);
            return true;
        }
        let name = declaration.ty.text;
        declaration.ty.symbol = self.scopes.find(name);
        self.note_use(declaration.ty, false);
        !self.mentions.macros.contains_key(name)
            && (declaration.ty.symbol.is_some() || type_named(name).is_some())
    }

    fn members(&mut self, declaration: &mut Declaration<'t>) {
        let are_globals = !declaration.is_struct && declaration.declarators.is_empty();
        let mut parts = Vec::new();
        for member in declaration.members.iter_mut().flatten() {
            self.head(member);
            parts.extend(member.ty.symbol);
            for at in 0..member.declarators.len() {
                member.declarators[at].sizes.iter_mut().for_each(|size| self.expression(size));
                let declarator = &member.declarators[at];
                let mut name = declarator.name;
                if are_globals {
                    let symbol = self.symbol_for(name.text, member, &declarator.sizes);
                    self.declare(&mut name, Symbol { is_kept: true, ..symbol });
                }
                let field = self.field(name.text);
                self.symbols[field].role = Role::Field;
                member.declarators[at].name.symbol = Some(field);
                parts.push(field);
            }
        }
        let name = declaration.ty.text;
        let is_local = self.scopes.is_local();
        let symbol = Symbol {
            name,
            role: Role::Struct,
            parts,
            is_local,
            is_kept: name.is_empty(),
            ..Symbol::default()
        };
        self.declare(&mut declaration.ty, symbol);
    }

    fn symbol_for(
        &self,
        name: &'t str,
        declaration: &Declaration,
        sizes: &[Expression],
    ) -> Symbol<'t> {
        let is_sure = declaration.ty.symbol.is_none()
            && self.open_groups == 0
            && !self.symbols.pinned.contains(name);
        let element = type_named(declaration.ty.text).filter(|_| is_sure);
        Symbol {
            name,
            is_local: self.scopes.is_local(),
            is_constant: declaration.has("const"),
            ty: element.filter(|_| sizes.is_empty() && declaration.sizes.is_empty()),
            precision: element.and_then(|ty| declaration.precision().or(self.defaults.get(ty))),
            ..Symbol::default()
        }
    }

    fn declare(&mut self, word: &mut Word<'t>, symbol: Symbol<'t>) {
        let id = self.add(symbol);
        word.symbol = Some(id);
        // Then a use may stand for one declaration in one build, and for another in the next.
        if !self.scopes.declare(word.text, id) || self.open_groups > 0 {
            self.symbols.pinned.insert(word.text);
        }
        self.item.is_rigid |= self.mentions.macros.contains_key(word.text);
    }
}
