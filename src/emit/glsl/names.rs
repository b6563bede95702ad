//! What everything is called in the output.
//!
//! A name of the source is spelled the same way in every shader, so that the stages still link.
//! What is made up starts with `_` and a digit, and a source name that does so is escaped.

use std::ops::Range;

use super::{Dialect, reserved};
use crate::ir::{Function, Module, Table, Value};
use crate::lang::{Type, words};
use crate::source::{Id, Name};

/// How the source's names are spelled in ESSL and GLSL. Start from the default and set what differs.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Naming {
    /// Goes in front of every name. It is empty by default.
    pub prefix: String,
    /// A name that would be longer than this is replaced by a hash of 18 characters.
    pub longest: Option<usize>,
}

impl Naming {
    pub(crate) fn spell(&self, name: &str, dialect: Dialect) -> String {
        let mut spelled = String::new();
        self.append(&mut spelled, "", name, dialect);
        spelled
    }

    /// `mark` sets the spelling apart from that of the name alone.
    fn append(&self, out: &mut String, mark: &str, name: &str, dialect: Dialect) {
        out.push_str(mark);
        let start = out.len();
        out.extend([&self.prefix, name]);
        let spelled = &out[start..];
        let looks_made_up = matches!(spelled.as_bytes(), [b'_', b'0'..=b'9', ..]);
        let is_reserved = match dialect.desktop {
            Some(_) => reserved::in_desktop(spelled),
            // The source's own names have passed the rules of its version.
            None => !self.prefix.is_empty() && reserved::in_essl(spelled),
        };
        if looks_made_up
            || is_reserved
            || reserved::everywhere(spelled)
            || has_double_underscore(spelled)
        {
            let escaped = format!("_0{}", spelled.replace('_', "_0"));
            out.replace_range(start.., &escaped);
        }
        let longest = self.longest.unwrap_or(usize::MAX).min(dialect.longest_name());
        if mark.len() + out.len() - start > longest {
            out.replace_range(start.., &format!("_0{:016x}", stable_hash(name)));
        }
    }
}

/// A general search takes longer to set up than a name takes to read.
fn has_double_underscore(name: &str) -> bool {
    name.as_bytes().windows(2).any(|pair| pair == b"__")
}

/// FNV-1a, which is the same in every release and on every machine.
fn stable_hash(name: &str) -> u64 {
    let step = |hash: u64, byte| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
    name.bytes().fold(0xCBF2_9CE4_8422_2325, step)
}

/// A source name, made unique by a number unless that is 0.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) struct Symbol(Name, u32);

impl Symbol {
    const TYPE_OF: u32 = u32::MAX;

    /// For a struct with no name, which must still be called the same in both stages.
    pub fn type_of(variable: Name) -> Self {
        Self(variable, Self::TYPE_OF)
    }
}

#[derive(Clone, Default)]
struct Use {
    /// Where its spelling is in the pool, once it has one.
    spelling: Range<u32>,
    /// The function that last gave it to a local, or one of the constants below.
    owner: u32,
}

impl Use {
    const GLOBAL: u32 = u32::MAX;
    /// A struct has [`Symbol::type_of`] this name, which hides nothing.
    const STRUCT: u32 = u32::MAX - 1;
}

pub(super) struct Names<'a> {
    ir: &'a Module<'a>,
    naming: &'a Naming,
    dialect: Dialect,
    pool: String,
    uses: Vec<Use>,
    values: Table<Option<Symbol>>,
    functions: Vec<Option<Symbol>>,
    pub structs: Vec<Option<Symbol>>,
    function: u32,
    counter: u32,
}

impl<'a> Names<'a> {
    pub fn new(ir: &'a Module<'a>, dialect: Dialect, naming: &'a Naming) -> Self {
        Self {
            ir,
            naming,
            dialect,
            pool: String::with_capacity(1024),
            uses: vec![Use::default(); ir.name_count()],
            values: Table::new(ir),
            functions: vec![None; ir.functions.len()],
            structs: vec![None; ir.types.len()],
            function: Use::GLOBAL,
            counter: 0,
        }
    }

    pub fn start_function(&mut self) {
        self.function = self.function.wrapping_add(1).max(1);
    }

    /// Keeps everything else from having the name of a part of the interface.
    pub fn reserve(&mut self, name: Name) -> Symbol {
        self.uses[name.index()].owner = Use::GLOBAL;
        Symbol(name, 0)
    }

    /// Whether a global has the name of this built-in function, and so hides it.
    pub fn hides(&self, function: &str) -> bool {
        let is_global = |name: Name| self.uses[name.index()].owner == Use::GLOBAL;
        self.dialect.desktop.is_none()
            && self.naming.prefix.is_empty()
            && words::VOCABULARY.find(function).is_some_and(is_global)
            && !reserved::everywhere(function)
    }

    fn claim(&mut self, name: Name, owner: u32) -> Symbol {
        let taken = self.uses[name.index()].owner;
        let is_free = taken != Use::GLOBAL && taken != self.function;
        if is_free && name != Name::EMPTY && words::function(name).is_none() {
            self.uses[name.index()].owner = owner;
            return Symbol(name, 0);
        }
        self.counter += 1;
        Symbol(name, self.counter)
    }

    pub fn global(&mut self, name: Name) -> Symbol {
        self.claim(name, Use::GLOBAL)
    }

    /// A struct of the interface must be called the same in both stages, and they come first.
    pub fn structure(&mut self, name: Name) -> Symbol {
        let owner = &mut self.uses[name.index()].owner;
        if words::function(name).is_some() && *owner < Use::STRUCT {
            *owner = Use::STRUCT;
            return Symbol::type_of(name);
        }
        self.global(name)
    }

    pub fn local(&mut self, name: Name) -> Symbol {
        self.claim(name, self.function)
    }

    /// Overloads share their name.
    pub fn name_functions(&mut self) {
        let mut order = self.ir.call_order.clone();
        order.sort_by_key(|&id| self.ir.functions[id].name);
        let ir = self.ir;
        let name = |id: Id<Function>| ir.functions[id].name;
        for overloads in order.chunk_by(|&a, &b| name(a) == name(b) && name(a) != Name::EMPTY) {
            let symbol = self.global(name(overloads[0]));
            overloads.iter().for_each(|id| self.functions[id.index()] = Some(symbol));
        }
    }

    pub fn bind(&mut self, value: Value, symbol: Symbol) {
        self.values[value] = Some(symbol);
    }

    #[inline]
    pub fn of(&self, value: Value) -> Option<Symbol> {
        self.values[value]
    }

    pub fn of_struct(&self, ty: Type) -> Option<Symbol> {
        self.structs[ty.index()]
    }

    pub fn write_function(&mut self, out: &mut String, id: Id<Function>) {
        match self.functions[id.index()].filter(|_| id != self.ir.entry) {
            Some(symbol) => self.write(out, symbol),
            None => out.push_str("main"),
        }
    }

    pub fn write_name(&mut self, out: &mut String, name: Name) {
        let spelling = &mut self.uses[name.index()].spelling;
        if spelling.end == 0 {
            spelling.start = self.pool.len() as u32;
            self.naming.append(&mut self.pool, "", self.ir.name(name), self.dialect);
            spelling.end = self.pool.len() as u32;
        }
        out.push_str(&self.pool[spelling.start as usize..spelling.end as usize]);
    }

    #[inline]
    pub fn write(&mut self, out: &mut String, Symbol(name, number): Symbol) {
        if number == 0 {
            return self.write_name(out, name);
        }
        if number == Symbol::TYPE_OF {
            return self.naming.append(out, "_0type", self.ir.name(name), self.dialect);
        }
        out.extend(["_", itoa::Buffer::new().format(number)]);
        let hint = self.ir.name(name);
        if hint.len() <= 32 && !has_double_underscore(hint) {
            out.push_str(hint);
        }
    }
}
