//! A module's constants. Each is made once, so equal constants are the same value.

use std::hash::BuildHasher;

use hashbrown::HashTable;

use super::{Instruction, Module, Op, Value};
use crate::lang::fold::{MOST_COMPONENTS, Operand};
use crate::lang::{Bits, Type};
use crate::source::{Id, List, Span};

/// The length of the longest vector.
const MOST_ROWS: usize = 4;

#[derive(Debug)]
pub(super) struct Constants {
    /// The scalars of them all, end to end.
    pool: Vec<Bits>,
    table: HashTable<Entry>,
    hasher: foldhash::fast::RandomState,
}

#[derive(Clone, Copy, Debug)]
struct Entry {
    /// It is kept because a large array would be slow to give it again.
    hash: u64,
    ty: Type,
    /// With the type, this is all of a scalar, so one is found without a look at the pool.
    first_scalar: Bits,
    value: Value,
}

impl Constants {
    pub fn with_capacity(count: usize) -> Self {
        Self {
            pool: Vec::with_capacity(count),
            table: HashTable::with_capacity(count),
            hasher: Default::default(),
        }
    }
}

impl Module<'_> {
    /// With no `scalars`, the zero of an array or struct.
    #[inline]
    pub fn constant(&mut self, ty: Type, scalars: &[Bits]) -> Value {
        match *scalars {
            [only] if !ty.is_compound() => self.scalar_constant(ty, only),
            _ => self.composite_constant(ty, scalars),
        }
    }

    fn scalar_constant(&mut self, ty: Type, bits: Bits) -> Value {
        let hash = self.constants.hasher.hash_one((ty, bits));
        let is_same = |entry: &Entry| entry.first_scalar == bits && entry.ty == ty;
        match self.constants.table.find(hash, is_same) {
            Some(entry) => entry.value,
            None => self.add_constant(hash, ty, &[bits]),
        }
    }

    fn composite_constant(&mut self, ty: Type, scalars: &[Bits]) -> Value {
        let hash = self.constants.hasher.hash_one((ty, scalars));
        let is_same = |entry: &Entry| {
            entry.ty == ty && self.scalars(entry.value).unwrap_or_default() == scalars
        };
        match self.constants.table.find(hash, is_same) {
            Some(entry) => entry.value,
            None => self.add_constant(hash, ty, scalars),
        }
    }

    #[inline(never)]
    fn add_constant(&mut self, hash: u64, ty: Type, scalars: &[Bits]) -> Value {
        let start = Id::new(self.constants.pool.len());
        self.constants.pool.extend_from_slice(scalars);
        let value = self.instructions.push(Instruction {
            op: if scalars.is_empty() { Op::Zero } else { Op::Constant(start) },
            ty,
            precision: None,
            arguments: List::EMPTY,
            // It stands for every place that has this constant.
            span: Span::default(),
        });
        let first_scalar = scalars.first().copied().unwrap_or_default();
        let entry = Entry { hash, ty, first_scalar, value };
        self.constants.table.insert_unique(hash, entry, |entry| entry.hash);
        value
    }

    pub fn zero(&mut self, ty: Type) -> Value {
        // That of an array or struct is not spelled out.
        let count = ty.shape().map_or(0, |shape| shape.components() as usize);
        self.constant(ty, &[Bits::ZERO; MOST_COMPONENTS][..count])
    }

    /// A scalar, or a vector with the same value in each component.
    pub fn splat(&mut self, ty: Type, value: Bits) -> Value {
        self.constant(ty, &[value; MOST_ROWS][..ty.rows().into()])
    }

    pub fn int(&mut self, value: u32) -> Value {
        self.scalar_constant(Type::INT, Bits::from_u32(value))
    }

    pub fn uint(&mut self, value: u32) -> Value {
        self.scalar_constant(Type::UINT, Bits::from_u32(value))
    }

    pub fn float(&mut self, value: f32) -> Value {
        self.scalar_constant(Type::FLOAT, Bits::from_f32(value))
    }

    pub fn bool(&mut self, value: bool) -> Value {
        self.scalar_constant(Type::BOOL, Bits::from_bool(value))
    }

    /// The scalars of a constant that is spelled out.
    #[inline]
    pub fn scalars(&self, id: Value) -> Option<&[Bits]> {
        let Op::Constant(start) = self[id].op else { return None };
        let count = self.types.contents(self[id].ty).scalars as usize;
        Some(&self.constants.pool[start.index()..][..count])
    }

    /// The value of a constant that has just one scalar.
    #[inline]
    pub fn scalar(&self, id: Value) -> Option<Bits> {
        let Instruction { op: Op::Constant(start), ty, .. } = self[id] else { return None };
        let is_single = ty.is_scalar() || ty.is_compound() && self.types.contents(ty).scalars == 1;
        is_single.then(|| self.constants.pool[start.index()])
    }

    /// The same for an `int` or `uint`, such as a subscript.
    #[inline]
    pub fn integer(&self, id: Value) -> Option<u32> {
        self.scalar(id).map(Bits::as_u32)
    }

    /// The same for a `bool`.
    #[inline]
    pub fn truth(&self, id: Value) -> Option<bool> {
        self.scalar(id).map(Bits::as_bool)
    }

    /// A constant scalar, vector or matrix, for the evaluator.
    #[inline]
    pub(super) fn operand(&self, id: Value) -> Option<Operand<'_>> {
        Some(Operand { bits: self.scalars(id)?, shape: self[id].ty.shape()? })
    }
}
