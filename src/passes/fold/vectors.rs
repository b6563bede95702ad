//! Swizzles, insertions and constructors only move components. This follows each component to
//! where it is computed, and takes it from there if one instruction can.

use crate::ir::{Builder, Module, Op, Value};
use crate::lang::{Bits, Swizzle};

/// How many moves a component is followed through, so that a long chain costs its length once.
const MOST_STEPS: usize = 12;

const MOST_COMPONENTS: usize = 4;

/// One component of a scalar or vector.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Source {
    value: Value,
    component: u8,
}

/// Where the component was moved from, if its instruction only moves it.
fn step_back(ir: &Module<'_>, Source { value, component }: Source) -> Option<Source> {
    match (ir[value].op, ir.arguments(value)) {
        (Op::Swizzle(swizzle), &[vector]) => {
            Some(Source { value: vector, component: swizzle.components()[component as usize] })
        }
        (Op::Insert(swizzle), &[vector, new]) => Some(match swizzle.position(component) {
            Some(at) => Source { value: new, component: at as u8 },
            None => Source { value: vector, component },
        }),
        (Op::Construct, &[scalar]) => Some(Source { value: scalar, component: 0 }),
        (Op::Construct, parts) => {
            parts.iter().flat_map(|&part| components_of(ir, part)).nth(component.into())
        }
        _ => None,
    }
}

fn components_of(ir: &Module<'_>, value: Value) -> impl Iterator<Item = Source> {
    (0..ir[value].ty.rows()).map(move |component| Source { value, component })
}

fn origin(ir: &Module<'_>, mut source: Source) -> Source {
    for _ in 1..MOST_STEPS {
        let Some(earlier) = step_back(ir, source) else { break };
        source = earlier;
    }
    source
}

/// `None` unless it is a component of a constant.
fn constant_bits(ir: &Module<'_>, source: Source) -> Option<Bits> {
    Some(ir.scalars(source.value)?[usize::from(source.component)])
}

/// What gives the same as `id` from nearer the source, if anything does.
pub(super) fn regroup(ir: &mut Builder<'_>, id: Value) -> Option<Value> {
    let mut sources = [Source { value: id, component: 0 }; MOST_COMPONENTS];
    for own in components_of(ir, id) {
        sources[usize::from(own.component)] = origin(ir, own);
    }
    let sources = &sources[..usize::from(ir[id].ty.rows())];

    if let Some(bits) = all_constant_bits(ir, sources) {
        let ty = ir[id].ty;
        return Some(ir.constant(ty, &bits[..sources.len()]));
    }
    let base = sources[0].value;
    if sources.iter().all(|source| source.value == base) {
        let swizzle = Swizzle::new(sources.iter().map(|source| source.component));
        let op = if ir[base].ty.is_scalar() { Op::Construct } else { Op::Swizzle(swizzle) };
        return rebuilt(ir, id, op, &[base]);
    }
    if let Some((parts, count)) = whole_parts(ir, sources) {
        return rebuilt(ir, id, Op::Construct, &parts[..count]);
    }
    insert_into_earlier(ir, id, sources)
}

fn all_constant_bits(ir: &Module<'_>, sources: &[Source]) -> Option<[Bits; MOST_COMPONENTS]> {
    let mut all = [Bits::ZERO; MOST_COMPONENTS];
    for (bits, &source) in all.iter_mut().zip(sources) {
        *bits = constant_bits(ir, source)?;
    }
    Some(all)
}

/// The sources as a run of constants, scalars and whole vectors, with the length of that run.
fn whole_parts(
    ir: &mut Builder<'_>,
    mut sources: &[Source],
) -> Option<([Value; MOST_COMPONENTS], usize)> {
    let mut parts = [sources[0].value; MOST_COMPONENTS];
    let mut count = 0;
    while let Some(&first) = sources.first() {
        let ty = ir[first.value].ty;
        let size = usize::from(ty.rows());
        let is_whole = sources.iter().copied().take(size).eq(components_of(ir, first.value));
        if is_whole {
            parts[count] = first.value;
            sources = &sources[size..];
        } else {
            let bits = constant_bits(ir, first)?;
            parts[count] = ir.constant(ty.resized(1), &[bits]);
            sources = &sources[1..];
        }
        count += 1;
    }
    Some((parts, count))
}

/// For an insertion whose other components all stand where they do in one earlier vector.
fn insert_into_earlier(ir: &mut Builder<'_>, id: Value, sources: &[Source]) -> Option<Value> {
    let Op::Insert(swizzle) = ir[id].op else { return None };
    let [_, new] = ir.operands(id);
    let mut others = (0..).zip(sources).filter(|&(at, _)| swizzle.position(at).is_none());
    let (_, first) = others.clone().next()?;
    let earlier = first.value;
    let are_in_place = ir[earlier].ty == ir[id].ty
        && others.all(|(at, source)| source.value == earlier && source.component == at);
    if !are_in_place {
        return None;
    }
    rebuilt(ir, id, Op::Insert(swizzle), &[earlier, new])
}

/// `None` if that is what `id` is already.
fn rebuilt(ir: &mut Builder<'_>, id: Value, op: Op, arguments: &[Value]) -> Option<Value> {
    let ty = ir[id].ty;
    (ir[id].op != op || ir.arguments(id) != arguments).then(|| ir.emit(op, ty, arguments))
}
