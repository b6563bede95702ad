//! Expressions that are written.

use super::Lowerer;
use crate::ir::{Access, Value};
use crate::lang::{BinaryOp, Bits, Swizzle};
use crate::source::Id;
use crate::tree::{Expr, ExprKind, Step};

/// An l-value whose subscripts have been evaluated.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub place: Value,
    /// Two or more of the components of `place`.
    pub swizzle: Option<Swizzle>,
}

impl Lowerer<'_> {
    pub(super) fn target(&mut self, id: Id<Expr>) -> Target {
        let place = match self.tree.exprs[id].kind {
            ExprKind::Swizzle(vector, outer) => {
                let Target { place, swizzle } = self.target(vector);
                let swizzle = swizzle.map_or(outer, |inner| inner.then(outer));
                // One component is a place of its own.
                let &[component] = swizzle.components() else {
                    return Target { place, swizzle: Some(swizzle) };
                };
                self.ir.part(place, component.into())
            }
            ExprKind::Index(whole, index) => {
                let Target { place, swizzle } = self.target(whole);
                let index = self.value(index);
                let index = swizzle.map_or(index, |swizzle| self.ir.index_through(swizzle, index));
                self.ir.index(place, index)
            }
            _ => match self.tree.passed_through(id) {
                Some(inner) => return self.target(inner),
                None => self.operand(id),
            },
        };
        Target { place, swizzle: None }
    }

    pub(super) fn read(&mut self, target: Target) -> Value {
        let whole = self.ir.load(target.place);
        target.swizzle.map_or(whole, |swizzle| self.ir.swizzle(whole, swizzle))
    }

    pub(super) fn write(&mut self, Target { place, swizzle }: Target, mut value: Value) {
        if let Some(swizzle) = swizzle {
            let is_whole_vector = swizzle.is_in_order() && self.ir[place].ty == self.ir[value].ty;
            if !is_whole_vector && self.is_written_by_others(place) {
                for (at, &component) in (0..).zip(swizzle.components()) {
                    let [to, from] =
                        [self.ir.part(place, component.into()), self.ir.part(value, at)];
                    self.ir.store(to, from);
                }
                return;
            }
            if !is_whole_vector {
                let old = self.ir.load(place);
                value = self.ir.insert(old, swizzle, value);
            }
        }
        self.ir.store(place, value);
    }

    /// To load such a vector and store it again could undo another invocation's write.
    #[inline]
    pub(super) fn is_written_by_others(&self, place: Value) -> bool {
        self.tree.spec.is_native()
            && self
                .ir
                .address_space(place)
                .is_some_and(|space| space.access().contains(Access::CHANGED_BY_OTHERS))
    }

    /// `left = right`, or `left op= right`.
    pub(super) fn assign(
        &mut self,
        op: Option<BinaryOp>,
        left: Id<Expr>,
        right: Id<Expr>,
    ) -> Value {
        let target = self.target(left);
        let mut value = self.value(right);
        if let Some(op) = op {
            let precision = self.tree.exprs[left].precision.max(self.tree.exprs[right].precision);
            let old = self.read(target);
            value = self.ir.at(precision).typed_binary(op, self.tree.exprs[left].ty, old, value);
        }
        self.write(target, value);
        value
    }

    /// `++` or `--`.
    pub(super) fn step(&mut self, step: Step, operand: Id<Expr>) -> Value {
        let Expr { ty, precision, .. } = self.tree.exprs[operand];
        let target = self.target(operand);
        let one = self.ir.constant(ty.resized(1), &[ty.scalar().map_or(Bits::ZERO, Bits::one)]);
        let old = self.read(target);
        let new = self.ir.at(precision).typed_binary(step.op, ty, old, one);
        self.write(target, new);
        if step.postfix { old } else { new }
    }
}
