//! Adding code once the [`Schedule`] has been made: each new value is given its form.

use super::schedule::{Form, Schedule};
use crate::ir::{Builder, Function, Op, Value};
use crate::lang::{Precision, Type};
use crate::source::Id;

impl Schedule {
    /// Adds an instruction that is printed inside its users. Unlike the builder, it folds nothing.
    pub(super) fn add_nested(
        &mut self,
        ir: &mut Builder<'_>,
        op: Op,
        ty: Type,
        precision: Option<Precision>,
        arguments: &[Value],
    ) -> Value {
        let value = ir.add(op, ty, precision, arguments);
        ir.append(value);
        self.set_form(value, Form::Nested);
        value
    }

    /// Adds a copy of an instruction, which is printed inside its users.
    pub(super) fn repeat_nested(&mut self, ir: &mut Builder<'_>, original: Value) -> Value {
        let instruction = ir[original];
        let copy = ir.instructions.push(instruction);
        ir.append(copy);
        self.set_form(copy, Form::Nested);
        copy
    }

    /// Makes a load that is printed as the variable's name at each use. It stands in no block yet.
    /// The variable must keep its value for as long as the load is used.
    pub(super) fn read_by_name(&mut self, ir: &mut Builder<'_>, variable: Value) -> Value {
        let declared = ir[variable];
        let load = ir.add(Op::Load, declared.ty, declared.precision, &[variable]);
        self.set_form(load, Form::Path);
        load
    }

    /// Turns `value` itself into such a load, so that its users need no change.
    pub(super) fn keep_in(&mut self, ir: &mut Builder<'_>, value: Value, variable: Value) {
        ir[value].op = Op::Load;
        ir.set_arguments(value, &[variable]);
        self.set_form(value, Form::Path);
    }

    /// Adds `for (int i = 0; i < count; ++i)` around what `build` adds. That is given the index.
    pub(super) fn add_counting_loop(
        &mut self,
        ir: &mut Builder<'_>,
        count: u32,
        build: impl FnOnce(&mut Self, &mut Builder<'_>, Value),
    ) {
        let counted = ir.count_to(count);
        self.counters.insert(counted.index);
        let open = ir.open_counted(&counted, &[]);
        build(self, ir, counted.index);
        ir.close_counted(open, &counted, false, &[]);
    }
}

/// Puts helpers in the call order, ahead of all that may call them.
pub(super) fn declare_helpers(ir: &mut Builder<'_>, helpers: Vec<Id<Function>>) {
    ir.call_order.splice(..0, helpers);
}
