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
use crate::source::Name;

pub(super) const PASS: Pass = Pass { name: "return-by-parameter", run: |ir, _| run(ir) };

fn run(ir: &mut Builder<'_>) -> bool {
    let mut is_changed = vec![false; ir.functions.len()];
    for at in 0..ir.call_order.len() {
        let id = ir.call_order[at];
        let Function { result, precision, body, .. } = ir.functions[id];
        if !is_affected(ir, ir.functions[id]) {
            continue;
        }
        let place = ir.add(Op::Parameter(Name::EMPTY, Direction::Out), result, precision, &[]);
        let parameters = ir.blocks[body].parameters;
        ir.blocks[body].parameters = ir.values.extended(parameters, [place]);
        // Under its own name, it might now repeat an overload.
        ir.functions[id].name = Name::EMPTY;
        ir.functions[id].result = Type::VOID;
        ir.rewrite_block(body, &mut |ir, id| {
            if let (Op::Jump(Jump::Return), &[value]) = (ir[id].op, ir.arguments(id)) {
                ir.store(place, value);
                ir.set_arguments(id, &[]);
            }
            Edit::Keep
        });
        is_changed[id.index()] = true;
    }
    is_changed.contains(&true)
        && ir.rewrite(|ir, id| match ir[id].op {
            op @ Op::Call(callee) if is_changed[callee.index()] => {
                let call = ir[id];
                let result = ir.at(call.precision).local(Name::EMPTY, call.ty, None);
                let arguments = [ir.arguments(id), &[result]].concat();
                ir.emit(op, Type::VOID, &arguments);
                Edit::Replace(ir.load(result))
            }
            _ => Edit::Keep,
        })
}

fn is_affected(ir: &Module<'_>, function: Function) -> bool {
    is_narrow(function.precision)
        && matches!(ir.types.as_array(function.result), Some((Type::FLOAT, _)))
        && function.export.is_none()
        && ir.parameters(function.body).len() < PARAMETERS
}
