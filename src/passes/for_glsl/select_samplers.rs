//! Picks a sampler with a `switch` where its subscript is not constant, and leaves the uniform as
//! it was declared. It is [`hoist_samplers`](crate::passes::hoist_samplers) for the targets that bind by name.
//!
//! ```text
//! texture(maps[i], p)     =>     switch (i) { case 0: texture(maps[0], p); ... }
//! ```

use crate::ir::{Block, Builder, ControlKind, Edit, Jump, Module, Op, Value};
use crate::lang::{Bits, Type};
use crate::passes::Pass;
use crate::source::Name;

pub(super) const PASS: Pass = Pass { name: "select-samplers", run: |ir, _| run(ir) };

fn run(ir: &mut Builder<'_>) -> bool {
    ir.types.compounds().any(|ty| ir.types.is_array(ty) && ir.types.contents(ty).samplers > 0)
        && ir.rewrite(|ir, id| match ir[id].op {
            Op::Builtin(_) | Op::Call(_)
                if ir.arguments(id).iter().any(|&it| open_steps(ir, it).next().is_some()) =>
            {
                let mut arguments = ir.arguments(id).to_vec();
                arguments.iter_mut().for_each(|it| *it = without_sole_choices(ir, *it));
                let steps = arguments.iter().flat_map(|&it| open_steps(ir, it));
                let lengths: Vec<_> = steps.map(|it| length(ir, it)).collect();
                ir.require_cases(arguments.len() + lengths.len(), lengths.into_iter());
                Edit::Replace(dispatch(ir, id, &arguments))
            }
            _ => Edit::Keep,
        })
}

/// The subscripts that are not constant, on the way to a value that holds a sampler.
fn open_steps(ir: &Module<'_>, value: Value) -> impl Iterator<Item = Value> {
    let whole = |&it: &Value| {
        matches!(ir[it].op, Op::Access | Op::Extract | Op::Load).then(|| ir.arguments(it)[0])
    };
    let path = std::iter::successors(
        Some(value).filter(|&it| ir.types.contents(ir[it].ty).samplers > 0),
        whole,
    );
    path.filter(|&it| matches!(*ir.arguments(it), [_, index] if ir.integer(index).is_none()))
}

fn length(ir: &Module<'_>, step: Value) -> u32 {
    ir.types.part_count(ir[ir.arguments(step)[0]].ty)
}

/// An array of one element needs no `switch`.
fn without_sole_choices(ir: &mut Builder<'_>, mut value: Value) -> Value {
    loop {
        let step = open_steps(ir, value).find(|&it| length(ir, it) == 1);
        let Some(step) = step.filter(|_| ir.check_size().is_ok()) else { return value };
        value = fixed(ir, value, step, 0);
    }
}

/// The same path as `value`, with the element `at` in place of `step`.
fn fixed(ir: &mut Builder<'_>, value: Value, step: Value, at: u32) -> Value {
    let whole = ir.arguments(value)[0];
    if value == step {
        return ir.part(whole, at);
    }
    let whole = fixed(ir, whole, step, at);
    match *ir.arguments(value) {
        [_, index] => ir.index(whole, index),
        _ => ir.load(whole),
    }
}

fn dispatch(ir: &mut Builder<'_>, id: Value, arguments: &[Value]) -> Value {
    let original = ir[id];
    let open =
        arguments.iter().enumerate().find_map(|(at, &it)| Some((at, open_steps(ir, it).next()?)));
    let Some((position, step)) = open.filter(|_| ir.check_size().is_ok()) else {
        return ir.at(original.precision).emit(original.op, original.ty, arguments);
    };
    let (index, has_result) = (ir.arguments(step)[1], original.ty != Type::VOID);
    let (length, mut cases, mut chosen) = (length(ir, step), Vec::new(), arguments.to_vec());
    for at in 0..length {
        let open = ir.open();
        chosen[position] = fixed(ir, arguments[position], step, at);
        let result = Some(dispatch(ir, id, &chosen)).filter(|_| has_result);
        let is_last = at + 1 == length || ir.check_size().is_err();
        cases.push(Block {
            label: (!is_last).then_some(Bits::from_u32(at)),
            ..ir.close(open, Jump::Break, result.as_slice())
        });
        if is_last {
            break;
        }
    }
    let result = has_result.then(|| ir.at(original.precision).phi(Name::EMPTY, original.ty));
    let switch = ir.control(ControlKind::Switch, &[index], &cases, result.as_slice());
    result.unwrap_or(switch)
}
