//! Has a work group zero its shared variables before it uses them. Each element has one writer, and
//! a barrier keeps the rest of the shader from racing with that.
//!
//! ```text
//! shared int sums[100];            void main() {
//! void main() { ... }       =>         for (int trip = 0; trip < 2; trip++) {
//!                                          int i = trip * 64 + int(gl_LocalInvocationIndex);
//!                                          if (i < 100) sums[i] = 0;
//!                                      }
//!                                      memoryBarrierShared(); barrier(); ...
//!                                  }
//! ```

use super::{Pass, globals};
use crate::ir::{Builder, Class, ControlKind, Jump, Op, Port, Value, Wire};
use crate::lang::{BinaryOp, Builtin, BuiltinVariable, Feature, Fence, Precision, Scalar, Type};

pub(super) const PASS: Pass = Pass {
    name: "zero-shared-memory",
    run: |ir, context| {
        ir.features.has(Feature::ComputeStage) && context.safety.zero_variables && run(ir)
    },
};

/// An invocation's place in its work group.
#[derive(Clone, Copy)]
struct Invocation {
    /// An `int`.
    number: Value,
    group_size: u32,
}

fn run(ir: &mut Builder<'_>) -> bool {
    let variables = globals::select(ir, |global| global.class == Class::Shared);
    if variables.is_empty() {
        return false;
    }
    let group_size = ir.modes.local_size.into_iter().flatten().fold(1, u32::saturating_mul);
    let index = ir.builtin_place(BuiltinVariable::LocalInvocationIndex).unwrap_or_else(|| {
        let port = Port::plain(Wire::Builtin(BuiltinVariable::LocalInvocationIndex));
        ir.make_global("gl_LocalInvocationIndex", Type::UINT, Class::Input(port))
    });
    ir.prepend(ir.functions[ir.entry].body, |ir| {
        let index = ir.load(index);
        let invocation = Invocation { number: ir.convert(index, Scalar::INT), group_size };
        for id in variables {
            zero_share(ir, ir.globals[id].place, invocation);
        }
        for barrier in [Builtin::MemoryBarrier(Fence::Shared), Builtin::ControlBarrier] {
            ir.emit(Op::Builtin(barrier), Type::VOID, &[]);
        }
    });
    true
}

/// Zeroes the elements that fall to one invocation. What is no array is one element.
fn zero_share(ir: &mut Builder<'_>, variable: Value, invocation: Invocation) {
    let count = ir.types.element_count(ir[variable].ty);
    if count <= invocation.group_size {
        return zero_element(ir, variable, invocation.number);
    }
    let trips = ir.count_to(count.div_ceil(invocation.group_size));
    let open = ir.open_counted(&trips, &[]);
    let group_size = ir.int(invocation.group_size);
    let first = ir.binary(BinaryOp::Multiply, trips.index, group_size);
    let number = ir.binary(BinaryOp::Add, first, invocation.number);
    zero_element(ir, variable, number);
    ir.close_counted(open, &trips, false, &[]);
}

/// `number` counts through all of the variable's arrays, and may be past the last element.
fn zero_element(ir: &mut Builder<'_>, variable: Value, mut number: Value) {
    let count = ir.types.element_count(ir[variable].ty);
    let count = ir.int(count);
    let exists = ir.at(Some(Precision::High)).binary(BinaryOp::Less, number, count);

    let open = ir.open();
    let mut place = variable;
    while let Some((element, _)) = ir.types.as_array(ir[place].ty) {
        let mut index = number;
        if ir.types.is_array(element) {
            let each = ir.types.element_count(element);
            let each = ir.int(each);
            index = ir.binary(BinaryOp::Divide, number, each);
            number = ir.binary(BinaryOp::Remainder, number, each);
        }
        place = ir.index(place, index);
    }
    let ty = ir[place].ty;
    let zero = ir.zero(ty);
    ir.store(place, zero);
    let blocks = [ir.close(open, Jump::Yield, &[]), ir.bare(Jump::Yield, &[])];
    ir.control(ControlKind::If, &[exists], &blocks, &[]);
}
