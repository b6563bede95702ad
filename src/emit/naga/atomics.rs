//! Atomic functions. naga wants the integers that they work on to have a type of their own.
//!
//! A variable that has any is loaded and stored only by scalars, vectors and matrices, so its
//! types are never those of a value.

use naga::{
    AtomicFunction, BinaryOperator, Expression, Handle, PredeclaredType, Statement, TypeInner,
};

use super::types::{self, Member};
use super::{Emitter, Expr};
use crate::ir::{Module, Op, Value};
use crate::lang::{Atomic, Builtin, Scalar, Type};
use crate::source::{Map, Name, Set};

/// The members of what a comparing exchange gives.
const OLD_VALUE: u32 = 0;
const EXCHANGED: u32 = 1;

/// Where a module's atomic functions work. All the elements of an array go together.
#[derive(Default)]
pub(super) struct Atomics {
    variables: Set<Value>,
    /// The structs' fields on the way from those variables to the integers.
    fields: Set<(Type, u32)>,
    /// By the IR's type: the same with atomic integers.
    types: Map<Type, Handle<naga::Type>>,
}

impl Atomics {
    pub fn of(ir: &Module<'_>) -> Self {
        let mut atomics = Self::default();
        ir.walk_all(|id| {
            if !matches!(ir[id].op, Op::Builtin(Builtin::Atomic(_))) {
                return;
            }
            let [mut place] = ir.operands(id);
            while ir[place].op == Op::Access {
                let [whole, index] = ir.operands(place);
                if ir.types.as_struct(ir[whole].ty).is_some() {
                    atomics.fields.extend(ir.integer(index).map(|at| (ir[whole].ty, at)));
                }
                place = whole;
            }
            atomics.variables.insert(place);
        });
        atomics
    }
}

impl Emitter<'_> {
    /// That of a storage buffer or a shared variable.
    pub(super) fn memory_type(&mut self, variable: Value) -> Handle<naga::Type> {
        let ty = self.ir[variable].ty;
        if self.atomics.variables.contains(&variable) { self.atomic_type(ty) } else { self.ty(ty) }
    }

    fn atomic_type(&mut self, ty: Type) -> Handle<naga::Type> {
        if let Some(&known) = self.atomics.types.get(&ty) {
            return known;
        }
        let made = if let Some(definition) = self.ir.types.as_struct(ty) {
            let mut members = Vec::new();
            for (at, field) in (0..).zip(&definition.fields) {
                let held = match self.atomics.fields.contains(&(ty, at)) {
                    true => self.atomic_type(field.ty),
                    false => self.ty(field.ty),
                };
                members.push(Member::new(self.name(field.name), held));
            }
            self.named_structure(definition.name, members)
        } else if let Some((element, length)) = self.ir.types.as_declared_array(ty) {
            let base = self.atomic_type(element);
            let inner = self.array(base, length);
            self.unnamed(inner)
        } else {
            self.unnamed(TypeInner::Atomic(types::scalar(ty.scalar().unwrap_or(Scalar::UINT))))
        };
        self.atomics.types.insert(ty, made);
        made
    }

    pub(super) fn atomic(&mut self, function: Atomic, ty: Type, operands: &[Expr]) -> Expr {
        let fun = match function {
            Atomic::Add => AtomicFunction::Add,
            Atomic::Subtract => AtomicFunction::Subtract,
            Atomic::Min => AtomicFunction::Min,
            Atomic::Max => AtomicFunction::Max,
            Atomic::And => AtomicFunction::And,
            Atomic::Or => AtomicFunction::InclusiveOr,
            Atomic::Xor => AtomicFunction::ExclusiveOr,
            Atomic::Exchange => AtomicFunction::Exchange { compare: None },
            Atomic::CompareSwap => return self.compare_swap(ty, operands),
        };
        let ty = self.ty(ty);
        let result = self.add(Expression::AtomicResult { ty, comparison: false });
        let (pointer, value) = (operands[0], operands[1]);
        self.push(Statement::Atomic { pointer, fun, value, result: Some(result) });
        result
    }

    /// naga's may fail though the values are equal, so it is tried until it has had a fair answer.
    fn compare_swap(&mut self, ty: Type, operands: &[Expr]) -> Expr {
        let &[pointer, expected, value] = operands else { unreachable!("it has three arguments") };
        let old = self.variable(Name::EMPTY, ty);
        let outer = std::mem::take(&mut self.block);

        let scalar = types::scalar(ty.scalar().unwrap_or(Scalar::UINT));
        let pair = PredeclaredType::AtomicCompareExchangeWeakResult(scalar);
        let ty = self.module.generate_predeclared_type(pair);
        let answer = self.add(Expression::AtomicResult { ty, comparison: true });
        let fun = AtomicFunction::Exchange { compare: Some(expected) };
        self.push(Statement::Atomic { pointer, fun, value, result: Some(answer) });
        let found = self.part(answer, OLD_VALUE);
        self.store(old, found);
        let exchanged = self.part(answer, EXCHANGED);
        let differs = self.apply(found, BinaryOperator::NotEqual, expected);
        let condition = self.apply(exchanged, BinaryOperator::InclusiveOr, differs);
        let accept = naga::Block::from_vec(vec![Statement::Break]);
        self.push(Statement::If { condition, accept, reject: naga::Block::new() });

        let body = std::mem::replace(&mut self.block, outer);
        self.push(Statement::Loop { body, continuing: naga::Block::new(), break_if: None });
        self.load(old)
    }
}
