//! Picks an element of an array of blocks with a `switch` where its subscript is not constant, since
//! each has a binding of its own. No device feature is needed for that.
//!
//! ```text
//! lights[i].color[j]     =>     switch (i) {
//!                                   case 0: lights[0].color[j]; break;
//!                                   default: lights[1].color[j];
//!                               }
//! ```

use super::Pass;
use crate::ir::{Builder, Edit, Landmark, Module, Op, Table, Value};

pub(super) const PASS: Pass = Pass { name: "select-blocks", run: |ir, _| run(ir) };

fn run(ir: &mut Builder<'_>) -> bool {
    if !ir.may_have(Landmark::COMPUTED_INDEX)
        || !ir.declared_globals().any(|(_, global)| ir.is_array_of_blocks(global.place))
    {
        return false;
    }
    // The accesses that have a computed choice of block on their way. Their users repeat them.
    let mut is_open = Table::<bool>::new(ir);
    ir.rewrite(|ir, id| {
        let Some(&place) = ir.arguments(id).first() else { return Edit::Keep };
        if ir[id].op == Op::Access {
            is_open[id] = is_open[place] || is_choice(ir, id);
            return if is_open[id] { Edit::Remove } else { Edit::Keep };
        }
        if !is_open[place] {
            return Edit::Keep;
        }
        let path = path_to(ir, place);
        let choices = path.iter().filter(|&&step| is_choice(ir, step));
        let lengths: Vec<_> = choices.map(|&choice| array_length(ir, choice)).collect();
        ir.require_cases(ir.arguments(id).len() + path.len(), lengths.into_iter());
        Edit::Replace(dispatch(ir, id, ir.root(place), &path))
    })
}

/// The accesses that lead from a variable to `place`.
fn path_to(ir: &Module<'_>, mut place: Value) -> Vec<Value> {
    let mut path = Vec::new();
    while ir[place].op == Op::Access {
        path.push(place);
        place = ir.arguments(place)[0];
    }
    path.reverse();
    path
}

fn is_choice(ir: &Module<'_>, access: Value) -> bool {
    let [whole, index] = ir.operands(access);
    ir.integer(index).is_none() && ir.is_array_of_blocks(whole)
}

fn array_length(ir: &Module<'_>, access: Value) -> u32 {
    let [array] = ir.operands(access);
    ir.types.part_count(ir[array].ty)
}

/// Repeats `user` on what the rest of its `path` leads to from `place`, in each block that it may be.
fn dispatch(ir: &mut Builder<'_>, user: Value, place: Value, path: &[Value]) -> Value {
    let Some((&step, rest)) = path.split_first() else {
        let original = ir[user];
        let arguments = [&[place], &ir.arguments(user)[1..]].concat();
        return ir.at(original.precision).emit(original.op, original.ty, &arguments);
    };
    let [_, index] = ir.operands(step);
    if !is_choice(ir, step) {
        let part = ir.index(place, index);
        return dispatch(ir, user, part, rest);
    }
    let in_element = |ir: &mut Builder<'_>, at| {
        let element = ir.part(place, at);
        dispatch(ir, user, element, rest)
    };
    match array_length(ir, step) {
        1 => in_element(ir, 0),
        length => ir.switch_over(index, length, user, in_element),
    }
}
