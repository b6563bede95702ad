//! Short names. Each function's locals have the same few in the same order, which compresses well.
//!
//! Names are numbered. A local takes the number of the locals that are in scope before it, and a
//! global one that is above those of the locals in each item that uses it.

use super::Setting;
use super::symbols::{Role, SWIZZLE_SETS, Symbols, swizzle_set};
use super::syntax::{Declaration, Item, Statement, SymbolId};
use crate::lang::{Spec, words};
use crate::source::Set;

/// Those that shaders have most of come first, since they take the fewest bits.
const LETTERS: &str = "eoratinvlcsmfdupxgyhwbzkjqCMPSTLDFRANIEOVUBGHWXYZKJQ";
const SMALL_LETTERS: &str = LETTERS.split_at(LETTERS.len() / 2).0;

/// The free names that are made of some letters, the shortest first.
struct Supply<'a> {
    prefix: &'static str,
    letters: &'static str,
    is_free: &'a dyn Fn(&str) -> bool,
    names: Vec<String>,
    tried: usize,
}

impl<'a> Supply<'a> {
    fn new(prefix: &'static str, letters: &'static str, is_free: &'a dyn Fn(&str) -> bool) -> Self {
        Self { prefix, letters, is_free, names: Vec::new(), tried: 0 }
    }

    fn nth(&mut self, number: usize) -> String {
        while self.names.len() <= number {
            let name = self.spell(self.tried);
            self.tried += 1;
            if (self.is_free)(&name) {
                self.names.push(name);
            }
        }
        self.names[number].clone()
    }

    fn spell(&self, mut number: usize) -> String {
        let mut name = self.prefix.to_owned();
        let letters = self.letters.as_bytes();
        loop {
            name.push(letters[number % letters.len()].into());
            let Some(rest) = (number / letters.len()).checked_sub(1) else { return name };
            number = rest;
        }
    }
}

/// The new name of each symbol that gets one.
pub fn choose(items: &mut [Item], symbols: &Symbols, setting: &Setting) -> Vec<Option<String>> {
    let mut kept_fields = Set::default();
    let mut kept_others = Set::default();
    for symbol in symbols.all.iter().filter(|symbol| symbol.is_kept) {
        match symbol.role {
            Role::Field | Role::Selector => kept_fields.insert(symbol.name),
            _ => kept_others.insert(symbol.name),
        };
    }
    let is_unclaimed = |name: &str| {
        !symbols.pinned.contains(name)
            && words::find_under(Spec::WebGl2, name).is_none()
            && !setting.tools.may_define(name)
    };
    let is_free_for_field = |name: &str| is_unclaimed(name) && !kept_fields.contains(name);
    let is_free = |name: &str| is_unclaimed(name) && !kept_others.contains(name);
    let is_free_beside_unseen = |name: &str| is_free(name) && !setting.tools.may_share(name);

    // Text that is out of sight may well have a macro `A` or a global `a`.
    let letters = if setting.is_final { LETTERS } else { SMALL_LETTERS };
    let mut plain = Supply::new("", letters, &is_free);
    let mut prefixed = Supply::new("_", letters, &is_free_beside_unseen);
    let mut fields = Supply::new("", letters, &is_free_for_field);
    let numbers = Numberer::number(items, symbols, setting.is_final);
    let mut names = Vec::new();
    for (symbol, number) in symbols.all.iter().zip(numbers) {
        names.push(match symbol.role {
            Role::Selector => usual_swizzle(symbol.name).filter(|_| !symbol.is_kept),
            Role::Field => number.map(|number| fields.nth(number)),
            _ if symbol.is_local || setting.is_final => number.map(|number| plain.nth(number)),
            _ => number.map(|number| prefixed.nth(number)),
        });
    }
    names
}

fn usual_swizzle(swizzle: &str) -> Option<String> {
    let set = swizzle_set(swizzle)?;
    swizzle.chars().map(|letter| SWIZZLE_SETS[0].chars().nth(set.find(letter)?)).collect()
}

struct Numberer<'a, 't> {
    symbols: &'a Symbols<'t>,
    numbers: Vec<Option<usize>>,
    globals: Vec<SymbolId>,
    fields: usize,
    /// How many locals with new names are in scope, and the most that have been in this item.
    visible: usize,
    most_visible: usize,
}

impl<'a, 't> Numberer<'a, 't> {
    fn number(
        items: &mut [Item],
        symbols: &'a Symbols<'t>,
        share_names: bool,
    ) -> Vec<Option<usize>> {
        let numbers = vec![None; symbols.all.len()];
        let mut numberer =
            Self { symbols, numbers, globals: Vec::new(), fields: 0, visible: 0, most_visible: 0 };
        let mut least = vec![0; symbols.all.len()];
        for Item { statement, .. } in items {
            numberer.statement(statement);
            let locals = std::mem::take(&mut numberer.most_visible);
            statement.each_use(&mut |word| {
                if let Some(id) = word.symbol.filter(|_| share_names) {
                    least[id] = least[id].max(locals);
                }
            });
        }
        let Self { mut numbers, mut globals, .. } = numberer;
        globals.sort_by_key(|&id| least[id]);
        let mut next = 0;
        for id in globals {
            let number = least[id].max(next);
            numbers[id] = Some(number);
            next = number + 1;
        }
        numbers
    }

    fn statement(&mut self, statement: &Statement) {
        let outer = self.visible;
        match statement {
            Statement::Declaration(declaration) => return self.declaration(declaration),
            Statement::Function(function) => {
                self.declare(function.name.symbol);
                function.parameters.iter().for_each(|parameter| self.declaration(parameter));
                function.body.iter().flatten().for_each(|inner| self.statement(inner));
            }
            Statement::Compound(compound) => {
                compound.start.iter().for_each(|start| self.statement(start));
                let after_start = self.visible;
                for body in &compound.bodies {
                    body.statements.iter().for_each(|inner| self.statement(inner));
                    self.visible = after_start;
                }
            }
            _ => {}
        }
        self.visible = outer;
    }

    fn declaration(&mut self, declaration: &Declaration) {
        if let Some(members) = &declaration.members {
            self.declare(declaration.ty.symbol);
            members.iter().for_each(|member| self.declaration(member));
        }
        declaration.declarators.iter().for_each(|declarator| self.declare(declarator.name.symbol));
    }

    fn declare(&mut self, symbol: Option<SymbolId>) {
        let Some(id) = symbol.filter(|&id| self.numbers[id].is_none()) else { return };
        let symbol = &self.symbols[id];
        if symbol.is_kept || symbol.is_overload {
            return;
        }
        if symbol.role == Role::Field {
            self.numbers[id] = Some(self.fields);
            self.fields += 1;
        } else if symbol.is_local {
            self.numbers[id] = Some(self.visible);
            self.visible += 1;
            self.most_visible = self.most_visible.max(self.visible);
        } else {
            self.numbers[id] = Some(self.globals.len());
            self.globals.push(id);
        }
    }
}
