//! Swizzles, insertions and constructors only move components. This follows each component to
//! where it is computed, and takes it from there if one instruction can.

use crate::ir::{Builder, Module, Op, Value};
use crate::lang::{Bits, Swizzle};

/// How many moves a component is followed through, so that a long chain costs its length once.
const MOST_STEPS: usize = 12;

/// A scalar or vector, and one of its components.
type Source = (Value, u8);

fn step(ir: &Module<'_>, (value, component): Source) -> Option<Source> {
    match (ir[value].op, ir.arguments(value)) {
        (Op::Swizzle(swizzle), &[vector]) => {
            Some((vector, swizzle.components()[component as usize]))
        }
        (Op::Insert(swizzle), &[vector, new]) => {
            Some(swizzle.position(component).map_or((vector, component), |at| (new, at as u8)))
        }
        (Op::Construct, &[scalar]) => Some((scalar, 0)),
        (Op::Construct, parts) => {
            let components = |&part: &Value| (0..ir[part].ty.rows()).map(move |at| (part, at));
            parts.iter().flat_map(components).nth(component.into())
        }
        _ => None,
    }
}

/// What gives the same as `id` from nearer the source, if anything does.
pub(super) fn regroup(ir: &mut Builder<'_>, id: Value) -> Option<Value> {
    let (ty, size) = (ir[id].ty, usize::from(ir[id].ty.rows()));
    let origin = |at: usize| {
        let start = (id, at.min(size - 1) as u8);
        std::iter::successors(Some(start), |&it| step(ir, it))
            .take(MOST_STEPS)
            .last()
            .unwrap_or(start)
    };
    let sources: [Source; 4] = std::array::from_fn(origin);
    let (sources, (base, _)) = (&sources[..size], sources[0]);

    let bits = |&(value, at): &Source| Some(ir.scalars(value)?[usize::from(at)]);
    if sources.iter().all(|it| bits(it).is_some()) {
        let all: [Bits; 4] =
            std::array::from_fn(|at| sources.get(at).and_then(bits).unwrap_or_default());
        return Some(ir.constant(ty, &all[..size]));
    }
    if sources.iter().all(|it| it.0 == base) {
        let swizzle = Swizzle::new(sources.iter().map(|it| it.1));
        let op = if ir[base].ty.is_scalar() { Op::Construct } else { Op::Swizzle(swizzle) };
        return rebuilt(ir, id, op, &[base]);
    }
    if let Some((parts, count)) = whole_parts(ir, sources) {
        return rebuilt(ir, id, Op::Construct, &parts[..count]);
    }
    // An insertion whose other components all stand where they do in one earlier vector.
    let (op @ Op::Insert(swizzle), &[_, new]) = (ir[id].op, ir.arguments(id)) else { return None };
    let mut others = (0..).zip(sources).filter(|&(at, _)| swizzle.position(at).is_none());
    let &(vector, _) = others.clone().next()?.1;
    let is_in_place = ir[vector].ty == ty && others.all(|(at, &source)| source == (vector, at));
    is_in_place.then(|| rebuilt(ir, id, op, &[vector, new]))?
}

/// The sources as a run of constants, scalars and whole vectors, with the length of that run.
fn whole_parts(ir: &mut Builder<'_>, mut sources: &[Source]) -> Option<([Value; 4], usize)> {
    let (mut parts, mut count) = ([sources[0].0; 4], 0);
    while let &[(value, component), ..] = sources {
        let (ty, size) = (ir[value].ty, usize::from(ir[value].ty.rows()));
        let is_whole = sources.iter().copied().take(size).eq((0..size as u8).map(|at| (value, at)));
        (parts[count], sources) = match is_whole {
            true => (value, &sources[size..]),
            false => {
                let bits = ir.scalars(value)?[usize::from(component)];
                (ir.constant(ty.resized(1), &[bits]), &sources[1..])
            }
        };
        count += 1;
    }
    Some((parts, count))
}

/// `None` if that is what `id` is already.
fn rebuilt(ir: &mut Builder<'_>, id: Value, op: Op, arguments: &[Value]) -> Option<Value> {
    let ty = ir[id].ty;
    (ir[id].op != op || ir.arguments(id) != arguments).then(|| ir.emit(op, ty, arguments))
}
