//! Spells out `==` and `!=` on matrices, arrays and structs, which SPIR-V cannot compare.
//!
//! ```text
//!                      bool equal(Light a, Light b) { return a.on == b.on && equal(a.w, b.w); }
//! x != y        =>     bool equal(float a[9], float b[9]) {
//!                          for (int i = 0; i < 9; i++) if (!(a[i] == b[i])) return false;
//!                          return true;
//!                      }
//!                      !equal(x, y)
//! ```
//!
//! There is one function for each type, so structs that double at each level cost no more than
//! their declarations.

use super::Pass;
use crate::ir::{Builder, Edit, Function, Jump, Landmark, Op, Value};
use crate::lang::{BinaryOp, Direction, Precision, Type, UnaryOp};
use crate::source::{Id, Map, Name};

pub(super) const PASS: Pass = Pass { name: "expand-comparisons", run: |ir, _| run(ir) };

fn run(ir: &mut Builder<'_>) -> bool {
    if !ir.may_have(Landmark::AGGREGATE_COMPARISON) {
        return false;
    }
    let mut helpers = Helpers::default();
    let changed = ir.rewrite(|ir, id| {
        if !ir.is(id, Landmark::AGGREGATE_COMPARISON) {
            return Edit::Keep;
        }
        let [left, right] = ir.operands(id);
        let equal = helpers.equal(ir, left, right);
        let is_negated = ir[id].op == Op::Binary(BinaryOp::NotEqual);
        Edit::Replace(if is_negated { ir.unary(UnaryOp::Not, equal) } else { equal })
    });
    // A function must come before its callers.
    ir.call_order.splice(0..0, helpers.order);
    changed
}

#[derive(Default)]
struct Helpers {
    by_type: Map<Type, Id<Function>>,
    /// Each after those that it calls.
    order: Vec<Id<Function>>,
}

impl Helpers {
    fn equal(&mut self, ir: &mut Builder<'_>, left: Value, right: Value) -> Value {
        let ty = ir[left].ty;
        if ty.is_matrix() {
            return self.equal_parts(ir, left, right);
        }
        if !ty.is_compound() {
            return ir.binary(BinaryOp::Equal, left, right);
        }
        let helper = self.by_type.get(&ty).copied().unwrap_or_else(|| self.define(ir, ty));
        ir.emit(Op::Call(helper), Type::BOOL, &[left, right])
    }

    fn equal_parts(&mut self, ir: &mut Builder<'_>, left: Value, right: Value) -> Value {
        let mut all = None;
        for at in 0..ir.types.part_count(ir[left].ty) {
            let left_part = ir.part(left, at);
            let right_part = ir.part(right, at);
            let equal = self.equal(ir, left_part, right_part);
            all = Some(all.map_or(equal, |all| ir.binary(BinaryOp::And, all, equal)));
        }
        all.unwrap_or_else(|| ir.bool(true))
    }

    fn define(&mut self, ir: &mut Builder<'_>, ty: Type) -> Id<Function> {
        let op = Op::Parameter(Name::EMPTY, Direction::In);
        let sides = [(); 2].map(|()| ir.add(op, ty, Some(Precision::High), &[]));
        let open = ir.open();
        let result = match ir.types.as_array(ty) {
            Some((_, length)) => self.equal_elements(ir, sides, length),
            None => self.equal_parts(ir, sides[0], sides[1]),
        };
        let body = ir.close(open, Jump::Return, &[result]);
        let name = ir.make_name("equal".into());
        let helper = ir.at(None).add_function(name, Type::BOOL, &sides, body);
        self.by_type.insert(ty, helper);
        self.order.push(helper);
        helper
    }

    fn equal_elements(&mut self, ir: &mut Builder<'_>, sides: [Value; 2], length: u32) -> Value {
        let counted = ir.count_to(length);
        let ty = ir[sides[0]].ty;
        // Only an array in memory takes a computed index.
        let arrays = sides.map(|side| ir.local(Name::EMPTY, ty, Some(side)));
        let same = ir.bool(true);
        let different = ir.bool(false);
        let result = ir.at(None).phi(Name::EMPTY, Type::BOOL);
        let open = ir.open_counted(&counted, &[same]);
        let [left, right] = arrays.map(|array| {
            let element = ir.index(array, counted.index);
            ir.load(element)
        });
        let equal = self.equal(ir, left, right);
        ir.jump_if(equal, false, Jump::Break, &[different]);
        ir.close_counted(open, &counted, false, &[result]);
        result
    }
}
