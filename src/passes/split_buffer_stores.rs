//! Stores an array or struct to a storage block part by part, for the reason that
//! [it is loaded so](super::split_buffer_loads).
//!
//! ```text
//! lights[i] = light;     =>     lights[i].position = light.position; lights[i].on = light.on;
//!
//! weights = w;           =>     for (int i = 0; i < 64; i++) weights[i] = w[i];
//! ```
//!
//! What is large gets a function that every such store calls, so it is spelled out only once.

use super::Pass;
use super::split_buffer_loads::{Path, is_large};
use crate::ir::{AddressSpace, Builder, Edit, Function, Jump, Op, Value};
use crate::lang::{Direction, Feature, Type};
use crate::source::{Id, Map, Name};

pub(super) const PASS: Pass = Pass {
    name: "split-buffer-stores",
    run: |ir, _| ir.features.has(Feature::StorageBlocks) && run(ir),
};

fn run(ir: &mut Builder<'_>) -> bool {
    split(ir, |ir, place| ir.address_space(place) == Some(AddressSpace::Storage))
}

/// Splits the stores to the places that pass `test`.
pub(super) fn split(ir: &mut Builder<'_>, test: impl Fn(&Builder<'_>, Value) -> bool) -> bool {
    let mut by_path: Map<Path, Id<Function>> = Map::default();
    let mut helpers = Vec::new();
    let changed = ir.rewrite(|ir, id| {
        let (Op::Store, &[place, value]) = (ir[id].op, ir.arguments(id)) else { return Edit::Keep };
        if !ir[place].ty.is_compound() || !test(ir, place) {
            return Edit::Keep;
        }
        if !is_large(ir, place) {
            store_parts(ir, place, value);
            return Edit::Remove;
        }
        let (path, mut arguments) = Path::to(ir, place);
        let helper = *by_path.entry(path).or_insert_with_key(|path| {
            helpers.push(define(ir, path));
            helpers[helpers.len() - 1]
        });
        arguments.push(value);
        ir.emit(Op::Call(helper), Type::VOID, &arguments);
        Edit::Remove
    });
    // A function must come before its callers.
    ir.call_order.splice(0..0, helpers);
    changed
}

/// Its parameters are the path's subscripts, and then the value.
fn define(ir: &mut Builder<'_>, path: &Path) -> Id<Function> {
    let open = ir.open();
    let (place, mut parameters) = path.follow(ir);
    let held = ir[place];
    let value = ir.add(Op::Parameter(Name::EMPTY, Direction::In), held.ty, held.precision, &[]);
    parameters.push(value);
    // Only an array in memory takes a computed index.
    let copy = ir.at(held.precision).local(Name::EMPTY, held.ty, Some(value));
    store_parts(ir, place, copy);
    let body = ir.close(open, Jump::Return, &[]);
    let name = ir.make_name("store".into());
    ir.at(None).add_function(name, Type::VOID, &parameters, body)
}

/// `source` is a value, or a place that holds it.
fn store_parts(ir: &mut Builder<'_>, place: Value, source: Value) {
    let ty = ir[place].ty;
    // A module that is too large will be refused, so more parts would only take time.
    if !ty.is_compound() || ir.check_size().is_err() {
        let value = ir.load(source);
        return ir.store(place, value);
    }
    let count = ir.types.part_count(ty);
    if ir.types.is_array(ty) && is_large(ir, place) {
        let counted = ir.count_to(count);
        let open = ir.open_counted(&counted, &[]);
        let [to, from] = [place, source].map(|whole| ir.index(whole, counted.index));
        store_parts(ir, to, from);
        return ir.close_counted(open, &counted, false, &[]);
    }
    for at in 0..count {
        let [to, from] = [place, source].map(|whole| ir.part(whole, at));
        store_parts(ir, to, from);
    }
}
