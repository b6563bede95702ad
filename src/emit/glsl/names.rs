//! What each variable, function and struct is called, so that no name hides another.
//!
//! The first to claim a name of the source has it: a global for good, and a local for its function.
//! Whatever comes later, or has no name, is called `_` and a number, and then the name as a hint.

use std::num::NonZeroU32;

use super::{Dialect, Naming};
use crate::ir::{Function, Module, Table, Value};
use crate::lang::Type;
use crate::source::{Id, Name, has_double_underscore};

/// A longer name is left out as a hint, so that no limit on length needs checking.
const LONGEST_HINT: usize = 32;
/// Goes before another name, to name a struct that cannot have a name of its own.
const TYPE_MARK: &str = "_0type";
const USUAL_POOL_BYTES: usize = 1024;

/// An identifier of the text. It is spelled once, and this is where.
#[derive(Clone, Copy)]
pub(super) struct Symbol {
    start: u32,
    end: NonZeroU32,
}

/// Who has a name of the source. The locals of each function are an owner of their own.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Owner(u32);

impl Owner {
    const NOBODY: Self = Self(0);
    const FIRST_FUNCTION: Self = Self(1);
    const GLOBAL: Self = Self(u32::MAX);
    /// A struct that has it after [`TYPE_MARK`], which leaves the name itself free.
    const MARKED_STRUCT: Self = Self(u32::MAX - 1);
}

#[derive(Clone, Copy)]
struct SourceName {
    spelling: Option<Symbol>,
    owner: Owner,
}

pub(super) struct Names<'a> {
    ir: &'a Module<'a>,
    naming: &'a Naming,
    dialect: Dialect,
    /// The text of every symbol, end to end.
    pool: String,
    source_names: Vec<SourceName>,
    values: Table<Option<Symbol>>,
    functions: Vec<Option<Symbol>>,
    structs: Vec<Option<Symbol>>,
    /// The owner of the locals that are being declared.
    current: Owner,
    last_number: u32,
}

impl<'a> Names<'a> {
    pub fn new(ir: &'a Module<'a>, dialect: Dialect, naming: &'a Naming) -> Self {
        Self {
            ir,
            naming,
            dialect,
            pool: String::with_capacity(USUAL_POOL_BYTES),
            source_names: vec![
                SourceName { spelling: None, owner: Owner::NOBODY };
                ir.name_count()
            ],
            values: Table::new(ir),
            functions: vec![None; ir.functions.len()],
            structs: vec![None; ir.types.len()],
            current: Owner::GLOBAL,
            last_number: 0,
        }
    }

    #[inline]
    pub fn text(&self, symbol: Symbol) -> &str {
        &self.pool[symbol.start as usize..symbol.end.get() as usize]
    }

    #[inline]
    pub fn of(&self, value: Value) -> Option<Symbol> {
        self.values[value]
    }

    pub fn of_function(&self, id: Id<Function>) -> Option<Symbol> {
        self.functions[id.index()]
    }

    pub fn of_struct(&self, ty: Type) -> Option<Symbol> {
        self.structs[ty.index()]
    }

    #[inline]
    pub fn bind(&mut self, value: Value, symbol: Symbol) {
        self.values[value] = Some(symbol);
    }

    /// Frees the names of the last function's locals.
    pub fn start_function(&mut self) {
        self.current = match self.current {
            Owner::GLOBAL => Owner::FIRST_FUNCTION,
            Owner(previous) => Owner(previous + 1),
        };
    }

    /// A name as it is spelled with no number. A field has that, whoever owns the name.
    pub fn spelling(&mut self, name: Name) -> Symbol {
        if let Some(known) = self.source_names[name.index()].spelling {
            return known;
        }
        let start = self.pool.len();
        self.naming.append(&mut self.pool, self.ir.name(name), 0, &self.dialect);
        let symbol = self.symbol_from(start);
        self.source_names[name.index()].spelling = Some(symbol);
        symbol
    }

    /// The name of something built in.
    pub fn verbatim(&mut self, name: &str) -> Symbol {
        let start = self.pool.len();
        self.pool.push_str(name);
        self.symbol_from(start)
    }

    /// `owner.field`, to be printed as one name.
    pub fn field_of(&mut self, owner: Symbol, field: Symbol) -> Symbol {
        self.verbatim(&[self.text(owner), self.text(field)].join("."))
    }

    /// Keeps everything else from having the name of a part of the interface.
    pub fn reserve(&mut self, name: Name) {
        self.source_names[name.index()].owner = Owner::GLOBAL;
    }

    pub fn global(&mut self, name: Name) -> Symbol {
        self.claim(name, Owner::GLOBAL)
    }

    pub fn local(&mut self, name: Name) -> Symbol {
        self.claim(name, self.current)
    }

    /// Overloads share their name.
    pub fn name_functions(&mut self, mut functions: Vec<Id<Function>>) {
        let ir = self.ir;
        let name = |id: Id<Function>| ir.functions[id].name;
        functions.sort_by_key(|&id| name(id));
        let are_overloads = |&a: &_, &b: &_| name(a) == name(b) && name(a) != Name::EMPTY;
        for overloads in functions.chunk_by(are_overloads) {
            let symbol = self.global(name(overloads[0]));
            for id in overloads {
                self.functions[id.index()] = Some(symbol);
            }
        }
    }

    pub fn name_helper(&mut self, id: Id<Function>) -> Symbol {
        let symbol = self.numbered(Name::EMPTY);
        self.functions[id.index()] = Some(symbol);
        symbol
    }

    /// A struct of the interface must be called the same in both stages, so it can have no number.
    /// Those come first. One with no name is called after its `variable`.
    pub fn name_struct(&mut self, ty: Type, variable: Name) -> Symbol {
        let name = self.ir.types.as_struct(ty).map_or(Name::EMPTY, |definition| definition.name);
        let owner = &mut self.source_names[name.index()].owner;
        let symbol = if name == Name::EMPTY && variable != Name::EMPTY {
            self.marked_as_type(variable)
        } else if self.dialect.may_call(name) && *owner == Owner::NOBODY {
            // Under its own name it would hide a built-in function.
            *owner = Owner::MARKED_STRUCT;
            self.marked_as_type(name)
        } else {
            self.global(name)
        };
        self.structs[ty.index()] = Some(symbol);
        symbol
    }

    fn claim(&mut self, name: Name, claimant: Owner) -> Symbol {
        let owner = &mut self.source_names[name.index()].owner;
        let is_taken = *owner == Owner::GLOBAL || *owner == self.current;
        // A guard that the passes have added may call any built-in function.
        if is_taken || name == Name::EMPTY || self.dialect.may_call(name) {
            return self.numbered(name);
        }
        *owner = claimant;
        self.spelling(name)
    }

    fn numbered(&mut self, name: Name) -> Symbol {
        self.last_number += 1;
        let start = self.pool.len();
        self.pool.extend(["_", itoa::Buffer::new().format(self.last_number)]);
        let hint = self.ir.name(name);
        if hint.len() <= LONGEST_HINT && !has_double_underscore(hint) && !hint.contains('.') {
            self.pool.push_str(hint);
        }
        self.symbol_from(start)
    }

    fn marked_as_type(&mut self, name: Name) -> Symbol {
        let start = self.pool.len();
        self.pool.push_str(TYPE_MARK);
        self.naming.append(&mut self.pool, self.ir.name(name), TYPE_MARK.len(), &self.dialect);
        self.symbol_from(start)
    }

    /// The symbol that has just been added to the pool.
    fn symbol_from(&self, start: usize) -> Symbol {
        let end = NonZeroU32::new(self.pool.len() as u32).expect("no identifier is empty");
        Symbol { start: start as u32, end }
    }
}
