//! Short names. Each function's locals have the same few in the same order, which compresses well.

use super::Setting;
use super::symbols::{Role, SWIZZLE_SETS, Symbols, swizzle_set};
use super::syntax::{Declaration, Item, Statement, SymbolId};
use crate::lang::words::VOCABULARY;
use crate::source::Set;

/// Those that shaders have most of come first, since they take the fewest bits.
const SMALL_LETTERS: &str = "eoratinvlcsmfdupxgyhwbzkjq";
const CAPITALS: &str = "CMPSTLDFRANIEOVUBGHWXYZKJQ";

/// Names that start with one of some letters, the shortest first.
struct Supply<'a> {
    prefix: &'static str,
    initials: &'static str,
    is_free: &'a dyn Fn(&str) -> bool,
    names: Vec<String>,
    tried: usize,
}

impl<'a> Supply<'a> {
    fn new(
        prefix: &'static str,
        initials: &'static str,
        is_free: &'a dyn Fn(&str) -> bool,
    ) -> Self {
        Self { prefix, initials, is_free, names: Vec::new(), tried: 0 }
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

    fn next(&mut self) -> String {
        self.nth(self.names.len())
    }

    fn spell(&self, mut number: usize) -> String {
        let mut name = self.prefix.to_owned();
        let mut letters = self.initials.as_bytes();
        loop {
            name.push(letters[number % letters.len()].into());
            let Some(rest) = (number / letters.len()).checked_sub(1) else { return name };
            number = rest;
            letters = SMALL_LETTERS.as_bytes();
        }
    }
}

struct Namer<'a, 't> {
    symbols: &'a Symbols<'t>,
    names: Vec<Option<String>>,
    locals: Supply<'a>,
    globals: Supply<'a>,
    fields: Supply<'a>,
    /// How many locals with new names are in scope.
    visible: usize,
}

/// The new name of each symbol that gets one.
pub fn choose(items: &[Item], symbols: &Symbols, setting: &Setting) -> Vec<Option<String>> {
    let kept = |are_fields: bool| -> Set<&str> {
        let kept = symbols.all.iter().filter(|symbol| symbol.is_kept);
        let alike =
            kept.filter(|symbol| matches!(symbol.role, Role::Field | Role::Selector) == are_fields);
        alike.map(|symbol| symbol.name).collect()
    };
    let kept_fields = kept(true);
    let kept_others = kept(false);
    let is_unclaimed = |name: &str| {
        !symbols.pinned.contains(name)
            && VOCABULARY.find(name).is_none()
            && !setting.tools.may_define(name)
    };
    let is_free_for_local = |name: &str| is_unclaimed(name) && !kept_others.contains(name);
    let is_free_for_global = |name: &str| is_free_for_local(name) && !setting.tools.may_share(name);
    let is_free_for_field = |name: &str| is_unclaimed(name) && !kept_fields.contains(name);
    // Text that is out of sight may well have a global `a` or a macro `A`.
    let (prefix, initials) = if setting.is_final { ("", CAPITALS) } else { ("_", SMALL_LETTERS) };
    let mut namer = Namer {
        symbols,
        names: vec![None; symbols.all.len()],
        locals: Supply::new("", SMALL_LETTERS, &is_free_for_local),
        globals: Supply::new(prefix, initials, &is_free_for_global),
        fields: Supply::new("", SMALL_LETTERS, &is_free_for_field),
        visible: 0,
    };
    items.iter().for_each(|item| namer.statement(&item.statement));
    for (id, symbol) in symbols.all.iter().enumerate() {
        if symbol.role == Role::Selector && !symbol.is_kept {
            namer.names[id] = usual_swizzle(symbol.name);
        }
    }
    namer.names
}

fn usual_swizzle(swizzle: &str) -> Option<String> {
    let set = swizzle_set(swizzle)?;
    swizzle.chars().map(|letter| SWIZZLE_SETS[0].chars().nth(set.find(letter)?)).collect()
}

impl Namer<'_, '_> {
    fn statement(&mut self, statement: &Statement) {
        let outer = self.visible;
        match statement {
            Statement::Declaration(declaration) => return self.declaration(declaration),
            Statement::Function(function) => {
                self.name(function.name.symbol);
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
            self.name(declaration.ty.symbol);
            members.iter().for_each(|member| self.declaration(member));
        }
        declaration.declarators.iter().for_each(|declarator| self.name(declarator.name.symbol));
    }

    fn name(&mut self, symbol: Option<SymbolId>) {
        let Some(id) = symbol.filter(|&id| !self.symbols[id].is_kept && self.names[id].is_none())
        else {
            return;
        };
        let symbol = &self.symbols[id];
        self.names[id] = Some(if symbol.role == Role::Field {
            self.fields.next()
        } else if symbol.is_local {
            self.visible += 1;
            self.locals.nth(self.visible - 1)
        } else {
            self.globals.next()
        });
    }
}
