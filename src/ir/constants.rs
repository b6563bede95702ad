//! A module's constants. Each is made once, so equal constants are the same value.

use std::hash::BuildHasher;

use hashbrown::HashTable;

use super::{Module, Op, Value};
use crate::lang::fold::{MOST_COMPONENTS, Operand};
use crate::lang::{Bits, Type};
use crate::source::Id;

#[derive(Debug)]
pub(super) struct Constants {
    scalars: Vec<Bits>,
    /// Each with its hash, which a large array would be slow to give again.
    known: HashTable<(u64, Value)>,
    hasher: foldhash::fast::RandomState,
}

impl Constants {
    pub fn with_capacity(count: usize) -> Self {
        let (scalars, known) = (Vec::with_capacity(count * 2), HashTable::with_capacity(count));
        Self { scalars, known, hasher: Default::default() }
    }
}

impl Module<'_> {
    /// With no `scalars`, the zero of an array or struct.
    pub fn constant(&mut self, ty: Type, scalars: &[Bits]) -> Value {
        let hash = match *scalars {
            [only] => self.constants.hasher.hash_one((ty, only)),
            _ => self.constants.hasher.hash_one((ty, scalars)),
        };
        let is_same = |&(_, id): &(u64, Value)| {
            self[id].ty == ty && self.scalars(id).unwrap_or_default().iter().eq(scalars)
        };
        if let Some(&(_, known)) = self.constants.known.find(hash, is_same) {
            return known;
        }
        let start = Id::new(self.constants.scalars.len());
        self.constants.scalars.extend_from_slice(scalars);
        let op = if scalars.is_empty() { Op::Zero } else { Op::Constant(start) };
        let id = self.add(op, ty, None, &[]);
        self.constants.known.insert_unique(hash, (hash, id), |known| known.0);
        id
    }

    pub fn zero(&mut self, ty: Type) -> Value {
        self.constant(
            ty,
            &[Bits::ZERO; MOST_COMPONENTS]
                [..ty.shape().map_or(0, |shape| shape.components() as usize)],
        )
    }

    /// A scalar, or a vector with the same value in each component.
    pub fn splat(&mut self, ty: Type, value: Bits) -> Value {
        self.constant(ty, &[value; 4][..ty.rows().into()])
    }

    pub fn int(&mut self, value: u32) -> Value {
        self.constant(Type::INT, &[Bits::from_u32(value)])
    }

    pub fn float(&mut self, value: f32) -> Value {
        self.constant(Type::FLOAT, &[Bits::from_f32(value)])
    }

    pub fn bool(&mut self, value: bool) -> Value {
        self.constant(Type::BOOL, &[Bits::from_bool(value)])
    }

    /// The scalars of a constant that is spelled out.
    #[inline]
    pub fn scalars(&self, id: Value) -> Option<&[Bits]> {
        let Op::Constant(start) = self[id].op else { return None };
        let count = self.types.contents(self[id].ty).scalars as usize;
        Some(&self.constants.scalars[start.index()..][..count])
    }

    /// The value of a constant scalar.
    #[inline]
    pub fn scalar(&self, id: Value) -> Option<Bits> {
        match self.scalars(id)? {
            &[bits] => Some(bits),
            _ => None,
        }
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
