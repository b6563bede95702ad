//! Splits a local array, struct or matrix that is written part by part into one local for each of
//! its vectors and scalars, so that those can be promoted.
//!
//! ```text
//! Light l;                       vec3 l_color; float l_range;
//! l.range = r;            =>     l_range = r;
//! use(l);                        use(Light(l_color, l_range));
//! ```

use super::Pass;
use crate::ir::{Builder, Edit, Instruction, Op, Table, Value};
use crate::lang::{Precision, Type};
use crate::source::{List, Name};

pub(super) const PASS: Pass = Pass { name: "split-aggregates", run: |ir, _| run(ir) };

/// A leaf is one of those vectors and scalars. A local with more stays whole.
const MOST_LEAVES: usize = 64;

#[derive(Clone, Copy, Default)]
struct Uses {
    is_written_in_part: bool,
    must_stay_whole: bool,
    /// How many leaves its loads and stores of more than one leaf come to.
    leaves_moved: usize,
}

fn leaf_count(ir: &Builder<'_>, ty: Type) -> usize {
    ir.types.contents(ty).vectors as usize
}

/// Marks the locals to split. `None` if there are none.
fn choose(ir: &mut Builder<'_>) -> Option<Table<bool>> {
    let mut uses = Table::<Uses>::new(ir);
    let mut locals = Vec::new();
    ir.walk_all(|id| match (ir[id].op, ir.arguments(id)) {
        (Op::Local(_), _) if ir[id].ty.is_aggregate() => locals.push(id),
        (op @ (Op::Load | Op::Store), &[place, ..]) => {
            let ty = ir[place].ty;
            let uses = &mut uses[ir.root(place)];
            uses.is_written_in_part |= op == Op::Store && ir[place].op == Op::Access;
            uses.leaves_moved += if ty.is_aggregate() { leaf_count(ir, ty) } else { 0 };
        }
        (Op::Access, &[whole, index]) if ir[whole].ty.is_aggregate() => {
            // No computed index can pick among separate variables.
            uses[ir.root(whole)].must_stay_whole |= ir.integer(index).is_none();
        }
        _ => ir.lent_variables(id).for_each(|variable| uses[variable].must_stay_whole = true),
    });
    let mut is_split = Table::<bool>::new(ir);
    for &id in &locals {
        let Uses { is_written_in_part, must_stay_whole, leaves_moved } = uses[id];
        let ty = ir[id].ty;
        is_split[id] = is_written_in_part
            && !must_stay_whole
            && ir.can_be_value(ty)
            && leaf_count(ir, ty) <= MOST_LEAVES
            && ir.afford(leaf_count(ir, ty) + leaves_moved);
    }
    locals.into_iter().any(|id| is_split[id]).then_some(is_split)
}

fn run(ir: &mut Builder<'_>) -> bool {
    let Some(is_split) = choose(ir) else { return false };
    // The new locals of each split variable, and of each aggregate part of one.
    let mut leaves = Table::<Option<List<Value>>>::new(ir);
    ir.rewrite(|ir, id| {
        let whole = ir.arguments(id).first().and_then(|&place| leaves[place]);
        match (ir[id].op, whole) {
            (Op::Local(name), _) if is_split[id] => {
                leaves[id] = Some(declare(ir, id, name));
            }
            (Op::Access, Some(whole)) => {
                let [place, index] = ir.operands(id);
                let ty = ir[id].ty;
                let own = part_of(ir, whole, ir[place].ty, ir.integer(index).unwrap_or(0));
                if !ty.is_aggregate() {
                    return Edit::Replace(ir.item(own, 0));
                }
                leaves[id] = Some(own);
            }
            (Op::Load, Some(whole)) => return Edit::Replace(load(ir, whole, ir[id].ty)),
            (Op::Store, Some(whole)) => store(ir, whole, ir.arguments(id)[1]),
            _ => return Edit::Keep,
        }
        Edit::Remove
    })
}

/// Declares the locals that stand for `local`, and gives them its initial value.
fn declare(ir: &mut Builder<'_>, local: Value, name: Name) -> List<Value> {
    let Instruction { ty, precision, .. } = ir[local];
    let mut leaves = Vec::new();
    declare_leaves(ir, name, ty, precision, &mut leaves);
    let leaves = ir.list(&leaves);
    if let &[initial] = ir.arguments(local) {
        store(ir, leaves, initial);
    }
    leaves
}

fn declare_leaves(
    ir: &mut Builder<'_>,
    name: Name,
    ty: Type,
    precision: Option<Precision>,
    leaves: &mut Vec<Value>,
) {
    if !ty.is_aggregate() {
        leaves.push(ir.at(precision).local(name, ty, None));
        return;
    }
    for at in 0..ir.types.part_count(ty) {
        let (name, precision) = match ir.types.fields(ty).get(at as usize) {
            Some(field) => (field.name, field.precision),
            None => (name, precision),
        };
        declare_leaves(ir, name, ir.types.part(ty, at), precision, leaves);
    }
}

/// Those among the leaves of something of type `ty` that belong to its part `at`.
fn part_of(ir: &Builder<'_>, leaves: List<Value>, ty: Type, at: u32) -> List<Value> {
    let count = |at| leaf_count(ir, ir.types.part(ty, at));
    leaves.slice((0..at).map(count).sum(), count(at))
}

fn load(ir: &mut Builder<'_>, leaves: List<Value>, ty: Type) -> Value {
    if !ty.is_aggregate() {
        return ir.load(ir.item(leaves, 0));
    }
    let count = ir.types.part_count(ty);
    let part = |at| load(ir, part_of(ir, leaves, ty, at), ir.types.part(ty, at));
    let parts: Vec<_> = (0..count).map(part).collect();
    let precision = ir[parts[0]].precision;
    ir.at(precision).emit(Op::Construct, ty, &parts)
}

fn store(ir: &mut Builder<'_>, leaves: List<Value>, value: Value) {
    let ty = ir[value].ty;
    if !ty.is_aggregate() {
        return ir.store(ir.item(leaves, 0), value);
    }
    for at in 0..ir.types.part_count(ty) {
        let part = ir.part(value, at);
        store(ir, part_of(ir, leaves, ty, at), part);
    }
}
