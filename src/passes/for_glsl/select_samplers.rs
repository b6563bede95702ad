//! Picks a sampler with a `switch` where its subscript is not constant, and leaves the uniform as
//! it was declared. It is [`hoist_samplers`](crate::passes::hoist_samplers) for the targets that
//! bind by name.
//!
//! ```text
//! texture(maps[i], p)     =>     switch (i) { case 0: texture(maps[0], p); ... }
//! ```
//!
//! A sampler is reached by a path of fields and subscripts. A *choice* is a step of that path whose
//! subscript is not constant.

use crate::ir::{Builder, Edit, Landmark, Module, Op, Value};
use crate::lang::Feature::{ComputedBlockIndex, ComputedImageIndex};
use crate::passes::Pass;

pub(super) const PASS: Pass = Pass { name: "select-samplers", run: |ir, _| run(ir) };

/// The same pass, for a language that takes any subscript which all invocations agree on.
pub(super) const UNLESS_UNIFORM: Pass =
    Pass { run: |ir, _| !has_uniform_subscripts(ir) && run(ir), ..PASS };

/// ESSL takes none on images, where a desktop source may have them.
pub(super) const UNLESS_UNIFORM_IN_ESSL: Pass = Pass {
    run: |ir, _| (!has_uniform_subscripts(ir) || ir.features.has(ComputedImageIndex)) && run(ir),
    ..PASS
};

/// Whether the source's language has that rule too. It came with the computed subscripts on blocks.
fn has_uniform_subscripts(ir: &Module<'_>) -> bool {
    ir.features.has(ComputedBlockIndex)
}

fn run(ir: &mut Builder<'_>) -> bool {
    let is_array_of_samplers = |ty| ir.types.is_array(ty) && ir.types.holds_opaque(ty);
    if !ir.may_have(Landmark::COMPUTED_INDEX) || !ir.types.compounds().any(is_array_of_samplers) {
        return false;
    }
    ir.rewrite(|ir, id| {
        let is_call = matches!(ir[id].op, Op::Builtin(_) | Op::Call(_));
        if !is_call || first_choice(ir, ir.arguments(id)).is_none() {
            return Edit::Keep;
        }
        let mut arguments = ir.arguments(id).to_vec();
        for argument in &mut arguments {
            *argument = without_sole_choices(ir, *argument);
        }
        let all_choices = arguments.iter().flat_map(|&argument| choices(ir, argument));
        let lengths: Vec<u32> = all_choices.map(|choice| array_length(ir, choice)).collect();
        ir.require_cases(arguments.len() + lengths.len(), lengths.into_iter());
        Edit::Replace(dispatch(ir, id, &arguments))
    })
}

/// Those on the path to a value that holds a sampler, the last step first.
fn choices(ir: &Module<'_>, value: Value) -> impl Iterator<Item = Value> {
    let holds_opaque = ir.types.holds_opaque(ir[value].ty);
    let step_before = |&step: &Value| {
        matches!(ir[step].op, Op::Access | Op::Extract | Op::Load).then(|| ir.arguments(step)[0])
    };
    let path = std::iter::successors(holds_opaque.then_some(value), step_before);
    path.filter(|&step| matches!(*ir.arguments(step), [_, index] if ir.integer(index).is_none()))
}

/// A choice, with the position of the argument whose path it is on.
fn first_choice(ir: &Module<'_>, arguments: &[Value]) -> Option<(usize, Value)> {
    let mut arguments = arguments.iter().enumerate();
    arguments.find_map(|(position, &argument)| Some((position, choices(ir, argument).next()?)))
}

fn array_length(ir: &Module<'_>, choice: Value) -> u32 {
    let [array] = ir.operands(choice);
    ir.types.part_count(ir[array].ty)
}

/// An array of one element needs no `switch`.
fn without_sole_choices(ir: &mut Builder<'_>, mut value: Value) -> Value {
    while ir.check_size().is_ok() {
        let sole = choices(ir, value).find(|&choice| array_length(ir, choice) == 1);
        let Some(sole) = sole else { break };
        value = with_choice_made(ir, value, sole, 0);
    }
    value
}

/// The same path as that to `value`, with a constant `element` in place of `choice`.
fn with_choice_made(ir: &mut Builder<'_>, value: Value, choice: Value, element: u32) -> Value {
    let whole = ir.arguments(value)[0];
    if value == choice {
        return ir.part(whole, element);
    }
    let whole = with_choice_made(ir, whole, choice, element);
    match *ir.arguments(value) {
        [_, index] => ir.index(whole, index),
        _ => ir.load(whole),
    }
}

/// Repeats `call` with these arguments, inside a `switch` for each of their choices.
fn dispatch(ir: &mut Builder<'_>, call: Value, arguments: &[Value]) -> Value {
    let original = ir[call];
    let next = first_choice(ir, arguments).filter(|_| ir.check_size().is_ok());
    let Some((position, choice)) = next else {
        return ir.at(original.precision).emit(original.op, original.ty, arguments);
    };
    let [_, index] = ir.operands(choice);
    let mut chosen = arguments.to_vec();
    ir.switch_over(index, array_length(ir, choice), call, |ir, element| {
        chosen[position] = with_choice_made(ir, arguments[position], choice, element);
        dispatch(ir, call, &chosen)
    })
}
