//! Makes atomic counters words of storage buffers, one buffer for each binding.
//!
//! ```text
//! layout(offset = 4) uniform atomic_uint hits[2];          buffer Counters { uint words[3]; };
//! atomicCounterIncrement(hits[i]);                  =>     atomicAdd(words[1 + i], 1u);
//! void count(atomic_uint counter);                         void count(uint counter);
//! ```
//!
//! A counter, or an array of them, becomes the *address* of its first word, in which the buffers lie
//! end to end. A function that is given one finds the buffer by comparing.

use std::collections::BTreeMap;

use super::{Pass, globals};
use crate::interface::Binding;
use crate::ir::{Builder, Class, Edit, Op, Value};
use crate::lang::{Atomic, BinaryOp, Builtin, Decorations, Feature, Field, Memory, Packing};
use crate::lang::{Precision, Scalar, Struct, Type};
use crate::source::{Id, Map, Span};

pub(super) const PASS: Pass = Pass {
    name: "counters-to-buffers",
    run: |ir, _| ir.features.has(Feature::AtomicCounters) && run(ir),
};

const WORD_BYTES: u32 = 4;

#[derive(Clone, Copy)]
struct Buffer {
    place: Value,
    /// The address of its first word.
    start: u32,
}

/// What has become of a counter, or of an array of them.
#[derive(Clone, Copy)]
struct Counter {
    /// Its type in the source.
    ty: Type,
    /// A `uint`: its word in `buffer`, or its address if that is not known.
    position: Value,
    buffer: Option<Buffer>,
}

#[derive(Default)]
struct Counters {
    /// In the order of their addresses.
    buffers: Vec<Buffer>,
    by_value: Map<Value, Counter>,
}

fn run(ir: &mut Builder<'_>) -> bool {
    let mut counters = Counters::default();
    counters.replace_globals(ir);
    counters.replace_parameters(ir);
    if counters.by_value.is_empty() {
        return false;
    }
    ir.rewrite(|ir, id| counters.edit(ir, id));
    true
}

impl Counters {
    fn replace_globals(&mut self, ir: &mut Builder<'_>) {
        // By the set and the number of a binding: its counters, each with its first word.
        let mut by_binding: BTreeMap<(u32, u32), Vec<(Value, u32)>> = BTreeMap::new();
        for (_, global) in ir.declared_globals() {
            if let Class::Counter { offset, binding } = global.class {
                let members = by_binding.entry((binding.set, binding.number)).or_default();
                members.push((global.place, offset / WORD_BYTES));
            }
        }
        ir.declared = globals::select(ir, |global| !matches!(global.class, Class::Counter { .. }));

        let mut start = 0_u32;
        for ((set, number), members) in by_binding {
            let end = |&(place, word): &(Value, u32)| {
                word.saturating_add(ir.types.element_count(ir[place].ty))
            };
            let length = members.iter().map(end).fold(1, u32::max);
            let place = declare_buffer(ir, Binding { set, number }, length);
            let buffer = Buffer { place, start };
            self.buffers.push(buffer);
            start = start.saturating_add(length);
            for (place, word) in members {
                let position = ir.uint(word);
                let counter = Counter { ty: ir[place].ty, position, buffer: Some(buffer) };
                self.by_value.insert(place, counter);
            }
        }
    }

    fn replace_parameters(&mut self, ir: &mut Builder<'_>) {
        let parameters = ir.bodies().flat_map(|body| ir.parameters(body));
        for parameter in parameters.copied().collect::<Vec<_>>() {
            let ty = ir[parameter].ty;
            if ir.types.without_array(ty) == Type::ATOMIC_COUNTER {
                ir[parameter].ty = Type::UINT;
                self.by_value.insert(parameter, Counter { ty, position: parameter, buffer: None });
            }
        }
    }

    fn edit(&mut self, ir: &mut Builder<'_>, id: Value) -> Edit {
        if let Op::Call(_) = ir[id].op {
            self.pass_addresses(ir, id);
            return Edit::Keep;
        }
        let first = ir.arguments(id).first();
        let Some(&counter) = first.and_then(|first| self.by_value.get(first)) else {
            return Edit::Keep;
        };
        let result = match ir[id].op {
            Op::Builtin(function) => return Edit::Replace(self.apply(ir, id, function, counter)),
            Op::Access | Op::Extract => element(ir, counter, ir.arguments(id)[1]),
            // An array is loaded to be passed on.
            _ => counter,
        };
        self.by_value.insert(id, result);
        Edit::Remove
    }

    fn pass_addresses(&self, ir: &mut Builder<'_>, call: Value) {
        let arguments = ir[call].arguments;
        for at in 0..arguments.len() {
            let Some(counter) = self.by_value.get(&ir.item(arguments, at)) else { continue };
            ir.at(Some(Precision::High));
            ir.values[arguments][at] = match counter.buffer {
                Some(buffer) => shifted(ir, counter.position, BinaryOp::Add, buffer.start),
                None => counter.position,
            };
        }
    }

    /// What the call `id` of a built-in function gives.
    fn apply(&self, ir: &mut Builder<'_>, id: Value, function: Builtin, counter: Counter) -> Value {
        let (atomic, operands) = match function {
            Builtin::CounterAtomic(atomic) => (atomic, ir.arguments(id)[1..].to_vec()),
            Builtin::CounterIncrement => (Atomic::Add, vec![ir.uint(1)]),
            Builtin::CounterDecrement => (Atomic::Subtract, vec![ir.uint(1)]),
            // A plain load would race with the other invocations' atomics.
            _ => (Atomic::Add, vec![ir.uint(0)]),
        };
        let operate = |ir: &mut Builder<'_>, buffer: Buffer, word: Value| {
            let words = ir.part(buffer.place, 0);
            let arguments = [&[ir.index(words, word)], &operands[..]].concat();
            ir.emit(Op::Builtin(Builtin::Atomic(atomic)), Type::UINT, &arguments)
        };
        let old = match counter.buffer {
            Some(buffer) => operate(ir, buffer, counter.position),
            None => at_address(ir, &self.buffers, counter.position, &operate),
        };
        match function {
            Builtin::CounterDecrement => shifted(ir, old, BinaryOp::Subtract, 1),
            _ => old,
        }
    }
}

/// Finds the buffer that has `address` by halving, and has `operate` work on its word there.
fn at_address(
    ir: &mut Builder<'_>,
    buffers: &[Buffer],
    address: Value,
    operate: &impl Fn(&mut Builder<'_>, Buffer, Value) -> Value,
) -> Value {
    match *buffers {
        // The function is kept for other modules, and this one has no counter to give it.
        [] => ir.uint(0),
        // A module that is too large will be refused, so more cases would only take time.
        [buffer, ..] if buffers.len() == 1 || ir.check_size().is_err() => {
            let word = shifted(ir, address, BinaryOp::Subtract, buffer.start);
            operate(ir, buffer, word)
        }
        _ => {
            let (lower, upper) = buffers.split_at(buffers.len() / 2);
            let middle = ir.uint(upper[0].start);
            let is_lower = ir.binary(BinaryOp::Less, address, middle);
            ir.if_else(
                is_lower,
                |ir| at_address(ir, lower, address, operate),
                |ir| at_address(ir, upper, address, operate),
            )
        }
    }
}

fn element(ir: &mut Builder<'_>, array: Counter, index: Value) -> Counter {
    let ty = ir.types.part(array.ty, 0);
    let mut words = ir.at(Some(Precision::High)).convert(index, Scalar::UINT);
    if ir.types.is_array(ty) {
        let count = ir.types.element_count(ty);
        let each = ir.uint(count);
        words = ir.binary(BinaryOp::Multiply, words, each);
    }
    Counter { ty, position: ir.binary(BinaryOp::Add, array.position, words), ..array }
}

fn declare_buffer(ir: &mut Builder<'_>, binding: Binding, length: u32) -> Value {
    let words = ir.types.to_mut().array(Type::UINT, length);
    let field = Field::new(ir.make_name("words".into()), Span::default(), words, None);
    let fields =
        vec![Field { memory: Memory::COHERENT, precision: Some(Precision::High), ..field }];
    let name = ir.make_name("Counters".into());
    let ty = ir.types.to_mut().add_struct(Struct { name, span: Span::default(), fields });

    let id = Id::new(ir.globals.len());
    let place = ir.make_global("counters", ty, Class::Buffer { binding });
    let decorations = Decorations { packing: Packing::Std430, ..Decorations::default() };
    ir.globals[id].declaration.decorations = Some(ir.decorations.push(decorations));
    place
}

fn shifted(ir: &mut Builder<'_>, value: Value, op: BinaryOp, amount: u32) -> Value {
    if amount == 0 {
        return value;
    }
    let amount = ir.uint(amount);
    ir.binary(op, value, amount)
}
