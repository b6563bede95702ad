//! Has a function give an array of `mediump` or `lowp` floats through an `out` parameter. NVIDIA's
//! OpenGL ES driver refuses to assign such a result to anything.
//!
//! ```text
//! mediump float[2] f() { return a; }     =>     void f(out mediump float r[2]) { r = a; }
//! use(f());                                     mediump float t[2]; f(t); use(t);
//! ```

use crate::ir::{Builder, Edit, Function, Jump, Module, Op};
use crate::lang::limits::PARAMETERS;
use crate::lang::{Direction, Type};
use crate::passes::Pass;
use crate::passes::least_range::is_narrow;
use crate::source::{Id, Name, Set};

pub(super) const PASS: Pass = Pass { name: "return-by-parameter", run: |ir, _| run(ir) };

fn run(ir: &mut Builder<'_>) -> bool {
    let mut affected = Set::default();
    for position in 0..ir.call_order.len() {
        let function = ir.call_order[position];
        if is_affected(ir, ir.functions[function]) {
            add_result_parameter(ir, function);
            affected.insert(function);
        }
    }
    if affected.is_empty() {
        return false;
    }
    ir.rewrite(|ir, id| {
        let call = ir[id];
        if !matches!(call.op, Op::Call(callee) if affected.contains(&callee)) {
            return Edit::Keep;
        }
        let result = ir.at(call.precision).local(Name::EMPTY, call.ty, None);
        let arguments = [ir.arguments(id), &[result]].concat();
        ir.emit(call.op, Type::VOID, &arguments);
        Edit::Replace(ir.load(result))
    })
}

/// Others call a function that is kept as it is declared, and no function may have a parameter
/// more than the limit.
fn is_affected(ir: &Module<'_>, function: Function) -> bool {
    is_narrow(function.precision)
        && matches!(ir.types.as_array(function.result), Some((Type::FLOAT, _)))
        && function.export.is_none()
        && ir.parameters(function.body).len() < PARAMETERS
}

fn add_result_parameter(ir: &mut Builder<'_>, function: Id<Function>) {
    let Function { result, precision, body, .. } = ir.functions[function];
    let place = ir.add(Op::Parameter(Name::EMPTY, Direction::Out), result, precision, &[]);
    let parameters = ir.blocks[body].parameters;
    ir.blocks[body].parameters = ir.values.extended(parameters, [place]);
    // With one more parameter it could have the signature of an overload, so it loses its name.
    ir.functions[function].name = Name::EMPTY;
    ir.functions[function].result = Type::VOID;
    ir.rewrite_block(body, &mut |ir, id| {
        if let (Op::Jump(Jump::Return), &[value]) = (ir[id].op, ir.arguments(id)) {
            ir.store(place, value);
            ir.set_arguments(id, &[]);
        }
        Edit::Keep
    });
}
