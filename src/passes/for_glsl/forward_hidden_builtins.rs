//! Calls a built-in function through a helper, where a variable of the interface has its name. Such
//! a variable cannot be renamed, and the text declares it before every function but the helpers.
//!
//! ```text
//! float f(float x) { return abs(x); }            float helper(float x) { return abs(x); }
//! uniform float abs;                      =>     uniform float abs;
//!                                                float f(float x) { return helper(x); }
//! ```

use super::TextRules;
use super::schedule::Schedule;
use super::scheduled::declare_helpers;
use crate::ir::{Builder, Edit, Function, Jump, Op, Value};
use crate::lang::{Builtin, Direction, Precision, Type};
use crate::source::{Id, Map, Name};

/// One overload of a built-in function.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Overload {
    op: Op,
    result: Type,
    parameters: Vec<Type>,
    /// A texel offset must stay a constant, so the helper has it, at this position, and not the call.
    offset: Option<(usize, Value)>,
}

pub(super) fn run(ir: &mut Builder<'_>, schedule: &mut Schedule, rules: &TextRules<'_>) -> bool {
    let Some(is_hidden) = rules.is_hidden else { return false };
    let mut known: Map<Overload, Id<Function>> = Map::default();
    let mut helpers = Vec::new();
    ir.rewrite(|ir, id| {
        let first = ir.arguments(id).first().map_or(Type::VOID, |&first| ir[first].ty);
        let function = match ir[id].op {
            Op::Builtin(function) => function,
            Op::Select if first.is_vector() => Builtin::Mix,
            _ => return Edit::Keep,
        };
        if !is_hidden(function, first) {
            return Edit::Keep;
        }
        let op = ir[id].op;
        let mut arguments = ir.arguments(id).to_vec();
        swap_order_for_mix(op, &mut arguments);
        let offset_position = match function {
            Builtin::Texture(texture) => texture.offset_argument(first),
            _ => None,
        };
        let offset = offset_position.map(|position| (position, arguments.remove(position)));
        let parameters = arguments.iter().map(|&argument| ir[argument].ty).collect();

        let overload = Overload { op, result: ir[id].ty, parameters, offset };
        let helper = *known.entry(overload).or_insert_with_key(|overload| {
            let helper = define(ir, schedule, overload, rules.highest_precision);
            helpers.push(helper);
            helper
        });
        ir[id].op = Op::Call(helper);
        ir.set_arguments(id, &arguments);
        Edit::Keep
    });
    declare_helpers(ir, helpers);
    !known.is_empty()
}

/// A `Select` on vectors is printed as `mix`, which takes the same arguments the other way round.
fn swap_order_for_mix(op: Op, arguments: &mut [Value]) {
    if op == Op::Select {
        arguments.reverse();
    }
}

fn define(
    ir: &mut Builder<'_>,
    schedule: &mut Schedule,
    overload: &Overload,
    precision: Option<Precision>,
) -> Id<Function> {
    let parameter =
        |&ty: &Type| ir.add(Op::Parameter(Name::EMPTY, Direction::In), ty, precision, &[]);
    let parameters: Vec<Value> = overload.parameters.iter().map(parameter).collect();

    let mut arguments = parameters.clone();
    if let Some((position, offset)) = overload.offset {
        arguments.insert(position, offset);
    }
    swap_order_for_mix(overload.op, &mut arguments);

    let open = ir.open();
    let result = schedule.add_nested(ir, overload.op, overload.result, precision, &arguments);
    let body = ir.close(open, Jump::Return, &[result]);
    ir.at(precision).add_function(Name::EMPTY, overload.result, &parameters, body)
}
