//! Loads an array or struct from a buffer part by part. There it has the buffer's strides and
//! offsets, and integers for booleans, so to SPIR-V it is another type than the value.
//!
//! ```text
//! shade(light);      =>     shade(Light(light.position, light.on));
//!
//! sum(weights);      =>     float copy[64];
//!                           for (int i = 0; i < 64; i++) copy[i] = weights[i];
//!                           sum(copy);
//! ```
//!
//! What is large gets a function that every such load calls, so it is spelled out only once.

use super::Pass;
use crate::ir::{Builder, Class, Edit, Function, Jump, Op, Value};
use crate::lang::limits::ALL_PRIVATE_BYTES;
use crate::lang::{Direction, Precision, Scalar, Type};
use crate::source::{Id, Map, Name};

pub(super) const PASS: Pass = Pass { name: "split-buffer-loads", run: |ir, _| run(ir) };

/// Anything with more vectors than this is loaded by a function, and an array by a loop.
const MOST_SPELLED_OUT: u32 = 16;
/// Each invocation has its own copy, so it is held to the limit on private variables.
const MOST_WORDS_COPIED: usize = ALL_PRIVATE_BYTES as usize / size_of::<u32>();

fn run(ir: &mut Builder<'_>) -> bool {
    split(ir, Some("load"), |ir, place| {
        ir.root_global(place).is_some_and(|root| {
            root.class.is_uniform_buffer() || matches!(root.class, Class::Buffer { .. })
        })
    })
}

/// Splits the loads from the places that pass `test`. The functions that it adds get `name`, if any.
/// In ESSL and GLSL it could clash with one of the shader's.
pub(super) fn split(
    ir: &mut Builder<'_>,
    name: Option<&'static str>,
    test: impl Fn(&Builder<'_>, Value) -> bool,
) -> bool {
    let is_split = |ir: &Builder<'_>, id: Value| {
        ir[id].op == Op::Load && ir[id].ty.is_compound() && test(ir, ir.arguments(id)[0])
    };
    if !ir.instructions.ids().any(|id| is_split(ir, id)) {
        return false;
    }
    let mut loaders = Loaders { name, ..Loaders::default() };
    let changed = ir.rewrite(|ir, id| {
        if !is_split(ir, id) {
            return Edit::Keep;
        }
        let [place] = ir.operands(id);
        Edit::Replace(if is_large(ir, place) {
            loaders.call(ir, place)
        } else {
            load_parts(ir, place)
        })
    });
    // A function must come before its callers.
    ir.call_order.splice(0..0, loaders.order);
    changed
}

pub(super) fn is_large(ir: &Builder<'_>, place: Value) -> bool {
    ir.types.contents(ir[place].ty).vectors > MOST_SPELLED_OUT
}

/// The way from a uniform or a block to a part of it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Path {
    root: Value,
    /// `None` is a subscript that the caller passes.
    steps: Vec<Option<u32>>,
}

#[derive(Default)]
struct Loaders {
    name: Option<&'static str>,
    by_path: Map<Path, Id<Function>>,
    order: Vec<Id<Function>>,
}

impl Path {
    /// The way to `place`, and the subscripts that a caller must pass for it.
    pub fn to(ir: &mut Builder<'_>, place: Value) -> (Self, Vec<Value>) {
        let mut path = Path { root: place, steps: Vec::new() };
        let mut subscripts = Vec::new();
        while ir[path.root].op == Op::Access {
            let [whole, index] = ir.operands(path.root);
            // Each element of an array of blocks is a buffer of its own.
            let is_block = ir.is_array_of_blocks(whole);
            if ir.types.is_array(ir[whole].ty) && !is_block {
                subscripts.push(ir.at(Some(Precision::High)).convert(index, Scalar::INT));
                path.steps.push(None);
            } else {
                path.steps.push(ir.integer(index));
            }
            path.root = whole;
        }
        path.steps.reverse();
        subscripts.reverse();
        (path, subscripts)
    }

    /// The place that it leads to in a new function, and the parameters for its subscripts.
    pub fn follow(&self, ir: &mut Builder<'_>) -> (Value, Vec<Value>) {
        let mut parameters = Vec::new();
        let mut place = self.root;
        for &step in &self.steps {
            place = match step {
                Some(at) => ir.part(place, at),
                None => {
                    let op = Op::Parameter(Name::EMPTY, Direction::In);
                    let subscript = ir.add(op, Type::INT, Some(Precision::High), &[]);
                    parameters.push(subscript);
                    ir.index(place, subscript)
                }
            };
        }
        (place, parameters)
    }
}

impl Loaders {
    /// Loads `place` through the function for its path, which is defined on its first use.
    fn call(&mut self, ir: &mut Builder<'_>, place: Value) -> Value {
        let (path, subscripts) = Path::to(ir, place);

        let loader = *self.by_path.entry(path).or_insert_with_key(|path| {
            let loader = define(ir, path, self.name);
            self.order.push(loader);
            loader
        });
        let held = ir[place];
        ir.at(held.precision).emit(Op::Call(loader), held.ty, &subscripts)
    }
}

fn define(ir: &mut Builder<'_>, path: &Path, name: Option<&str>) -> Id<Function> {
    let open = ir.open();
    let (place, parameters) = path.follow(ir);
    let value = load_parts(ir, place);
    let body = ir.close(open, Jump::Return, &[value]);
    let name = name.map_or(Name::EMPTY, |name| ir.make_name(name.into()));
    let held = ir[place];
    ir.at(held.precision).add_function(name, held.ty, &parameters, body)
}

fn load_parts(ir: &mut Builder<'_>, place: Value) -> Value {
    let held = ir[place];
    // A module that is too large will be refused, so more parts would only take time.
    if !held.ty.is_compound() || ir.check_size().is_err() {
        return ir.load(place);
    }
    let count = ir.types.part_count(held.ty);
    if ir.types.is_array(held.ty) && is_large(ir, place) {
        let words = ir.types.contents(held.ty).words;
        ir.require("words for the copy of one array", words as usize, MOST_WORDS_COPIED);
        let copy = ir.at(held.precision).local(Name::EMPTY, held.ty, None);
        let counted = ir.count_to(count);
        let open = ir.open_counted(&counted, &[]);
        let from = ir.index(place, counted.index);
        let to = ir.index(copy, counted.index);
        let element = load_parts(ir, from);
        ir.store(to, element);
        ir.close_counted(open, &counted, false, &[]);
        return ir.load(copy);
    }
    let load_part = |at| {
        let part = ir.part(place, at);
        load_parts(ir, part)
    };
    let parts: Vec<_> = (0..count).map(load_part).collect();
    ir.at(held.precision).emit(Op::Construct, held.ty, &parts)
}
