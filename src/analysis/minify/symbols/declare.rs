//! Makes the symbols of declarations and functions.

use super::resolve::Resolver;
use super::{Role, Symbol, builtin};
use crate::analysis::minify::syntax::{Declaration, Expression, Function, Word, type_named};

impl<'t> Resolver<'_, 't> {
    pub fn function(&mut self, function: &mut Function<'t>) {
        let name = function.name.text;
        self.head(&mut function.result);
        if self.open_groups > 0 || self.item.is_rigid {
            self.symbols.pinned.insert(name);
        }
        let is_overload = builtin(name).is_some();
        let own = Symbol {
            role: Role::Function,
            is_overload,
            ..self.symbol_for(name, &function.result, &[])
        };
        let ty = own.ty;
        let precision = own.precision.filter(|_| !is_overload);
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
        let is_unsure = function.body.is_none()
            || is_overload
            || self.item.is_rigid
            || self.symbols.pinned.contains(name);
        let is_output = |parameter: &Declaration| parameter.has("out") || parameter.has("inout");
        let symbol = &mut self.symbols[id];
        symbol.declarations += 1;
        symbol.acts |= is_unsure || self.item.acts;
        symbol.writes_arguments |= is_unsure || function.parameters.iter().any(is_output);
        symbol.ty = symbol.ty.filter(|&first| Some(first) == ty);
        symbol.precision = symbol.precision.min(precision);
        // Its body may be in a text that is put after this one.
        symbol.is_kept |= function.body.is_none() && !self.setting.is_final;
    }

    pub fn declaration(&mut self, declaration: &mut Declaration<'t>) {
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
        // `count INCREMENT;` only looks like a declaration.
        if declaration.ty.symbol.is_some_and(|id| self.symbols[id].role == Role::Variable) {
            self.symbols.pinned.insert(name);
            self.item.is_rigid = true;
            return false;
        }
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
