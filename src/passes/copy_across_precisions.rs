//! Sends a value through a variable where `RelaxedPrecision` meets a call, a return or a selection,
//! as glslang does. NVIDIA's Vulkan driver keeps a relaxed value in 16 bits and converts it at a
//! store, but not in those places: it refuses the pipeline, or draws nonsense.
//!
//! ```text
//! float f(mediump float x) { ... x ... }     =>     float f(mediump float* x) { ... *x ... }
//! f(a);                                             mediump float copy = a; f(&copy);
//! ```
//!
//! A parameter stays a value if nothing about it is relaxed, and so does that of a kept function.

use super::Pass;
use super::least_range::is_narrow;
use crate::ir::{Builder, Edit, Function, Jump, Module, Op, Table, Value};
use crate::lang::{Direction, Precision};
use crate::source::{Id, Name};

pub(super) const PASS: Pass = Pass { name: "copy-across-precisions", run: |ir, _| run(ir) };

/// Marks the parameters that are relaxed, or are given a relaxed argument. `None` if nothing in the
/// module needs a copy.
fn find_relaxed_parameters(ir: &Module<'_>) -> Option<Table<bool>> {
    let mut meets_relaxed = Table::<bool>::new(ir);
    let mut has_work = false;
    for &function in &ir.call_order {
        let Function { body, precision, .. } = ir.functions[function];
        for &parameter in ir.parameters(body) {
            meets_relaxed[parameter] = is_relaxed(ir, parameter);
            has_work |= meets_relaxed[parameter];
        }
        ir.walk(body, &mut |id| match ir[id].op {
            Op::Call(callee) => {
                let parameters = ir.parameters(ir.functions[callee].body);
                for (&parameter, &argument) in parameters.iter().zip(ir.arguments(id)) {
                    meets_relaxed[parameter] |= is_relaxed(ir, argument);
                    has_work |= meets_relaxed[parameter];
                }
            }
            _ => {
                has_work |=
                    ir.arguments(id).iter().any(|&argument| needs_copy(ir, id, argument, precision))
            }
        });
    }
    has_work.then_some(meets_relaxed)
}

fn run(ir: &mut Builder<'_>) -> bool {
    let Some(meets_relaxed) = find_relaxed_parameters(ir) else { return false };
    // Callees come first, so each call finds its parameters as they will be.
    for at in 0..ir.call_order.len() {
        let function = ir.call_order[at];
        let loads = take_by_pointer(ir, function, &meets_relaxed);
        let Function { body, precision, .. } = ir.functions[function];
        ir.rewrite_block(body, &mut |ir, id| {
            copy_arguments(ir, id, precision);
            Edit::Keep
        });
        ir.prepend(body, |ir| loads.into_iter().for_each(|load| ir.append(load)));
    }
    true
}

/// Whether it is a value of numbers, or an array of them, with `RelaxedPrecision`.
fn is_relaxed(ir: &Module<'_>, value: Value) -> bool {
    is_narrow(ir[value].precision)
        && !ir[value].op.is_place()
        && ir.types.without_array(ir[value].ty).scalar().is_some_and(|scalar| !scalar.is_bool())
}

/// For an argument of anything but a call, in a function whose result has the precision `result`.
fn needs_copy(ir: &Module<'_>, user: Value, argument: Value, result: Option<Precision>) -> bool {
    match ir[user].op {
        Op::Select => is_relaxed(ir, argument) && !is_relaxed(ir, user),
        Op::Jump(Jump::Return) => {
            !ir[argument].op.is_constant() && is_relaxed(ir, argument) != is_narrow(result)
        }
        _ => false,
    }
}

/// Turns the marked parameters into pointers. Each old parameter becomes a load of its pointer, so
/// that its users need no change. Gives those loads, which are in no block yet.
fn take_by_pointer(
    ir: &mut Builder<'_>,
    function: Id<Function>,
    meets_relaxed: &Table<bool>,
) -> Vec<Value> {
    let Function { body, export, .. } = ir.functions[function];
    let parameters = ir.blocks[body].parameters;
    let mut loads = Vec::new();
    for at in 0..parameters.len() {
        let id = ir.item(parameters, at);
        let old = ir[id];
        let Op::Parameter(name, _) = old.op else { continue };
        if !meets_relaxed[id] {
            continue;
        }
        // Other modules rely on the signature, so it stays a value and stops being relaxed.
        if export.is_some() {
            ir[id].precision = Some(Precision::High);
            continue;
        }
        let pointer = ir.add(Op::Parameter(name, Direction::InOut), old.ty, old.precision, &[]);
        ir.values[parameters][at] = pointer;
        ir[id].op = Op::Load;
        ir.set_arguments(id, &[pointer]);
        loads.push(id);
    }
    loads
}

/// Sends each argument that needs it through a new local, of the precision that its receiver has.
fn copy_arguments(ir: &mut Builder<'_>, id: Value, result: Option<Precision>) {
    let user = ir[id];
    for at in 0..user.arguments.len() {
        let argument = ir.item(user.arguments, at);
        let (precision, is_pointer) = match user.op {
            Op::Call(callee) => {
                let parameter = ir[ir.parameters(ir.functions[callee].body)[at]];
                let is_pointer = parameter.op.is_place() && !ir[argument].op.is_place();
                if !is_pointer && !is_relaxed(ir, argument) {
                    continue;
                }
                (parameter.precision, is_pointer)
            }
            _ if !needs_copy(ir, id, argument, result) => continue,
            Op::Select => (user.precision, false),
            _ => (result, false),
        };
        let ty = ir[argument].ty;
        let copy = ir.at(precision).local(Name::EMPTY, ty, Some(argument));
        ir.values[user.arguments][at] = if is_pointer { copy } else { ir.load(copy) };
    }
}
