//! Expressions that are written.

use super::Lowerer;
use crate::ir::Value;
use crate::lang::{BinaryOp, Bits, Swizzle, Type};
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
            ExprKind::Swizzle(base, outer) => {
                let Target { place, swizzle } = self.target(base);
                let swizzle = swizzle.map_or(outer, |inner| inner.then(outer));
                let &[component] = swizzle.components() else {
                    return Target { place, swizzle: Some(swizzle) };
                };
                self.ir.part(place, component.into())
            }
            ExprKind::Index(base, index) => {
                let (Target { place, swizzle }, mut index) = (self.target(base), self.value(index));
                if let Some(swizzle) = swizzle {
                    let picked = swizzle.components();
                    let order: [Bits; 4] =
                        std::array::from_fn(|at| Bits::from_u32(picked[at % picked.len()].into()));
                    let ty = Type::INT.resized(picked.len() as u8);
                    let order = self.ir.constant(ty, &order[..picked.len()]);
                    index = self.ir.index(order, index);
                }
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
        let is_whole = |it: &Swizzle| it.is_in_order() && self.ir[place].ty == self.ir[value].ty;
        if let Some(swizzle) = swizzle.filter(|it| !is_whole(it)) {
            let old = self.ir.load(place);
            value = self.ir.insert(old, swizzle, value);
        }
        self.ir.store(place, value);
    }

    pub(super) fn assign(
        &mut self,
        op: Option<BinaryOp>,
        left: Id<Expr>,
        right: Id<Expr>,
    ) -> Value {
        let (target, mut value) = (self.target(left), self.value(right));
        if let Some(op) = op {
            let precision = self.tree.exprs[left].precision.max(self.tree.exprs[right].precision);
            let old = self.read(target);
            value = self.ir.at(precision).binary(op, old, value);
        }
        self.write(target, value);
        value
    }

    pub(super) fn step(&mut self, step: Step, id: Id<Expr>) -> Value {
        let (Expr { ty, precision, .. }, target) = (self.tree.exprs[id], self.target(id));
        let one = self.ir.constant(ty.resized(1), &[ty.scalar().map_or(Bits::ZERO, Bits::one)]);
        let old = self.read(target);
        let new = self.ir.at(precision).binary(step.op, old, one);
        self.write(target, new);
        if step.postfix { old } else { new }
    }
}
