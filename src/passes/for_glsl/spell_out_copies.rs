//! Copies what holds an array part by part, where the text cannot assign it whole. ESSL 1.00 has no
//! assignment of arrays, and in any language an array of zeros may be too long to spell out.
//!
//! ```text
//! struct S { float x; vec2 a[8]; };          S s;
//! S s = zero;                          =>    s.x = 0.0;
//!                                            for (int i = 0; i < 8; ++i) s.a[i] = vec2(0.0);
//! ```
//!
//! A large struct gets a helper function, so that the text does not grow by its size at each use.

use super::TextRules;
use super::schedule::{Form, Schedule};
use super::scheduled::declare_helpers;
use crate::ir::{Builder, Edit, Function, Jump, Module, Op, Value};
use crate::lang::{Direction, Type};
use crate::source::{Id, Map, Name};

/// A struct with more fields or levels than these is large.
const MOST_FIELDS: usize = 8;
const MOST_LEVELS: u32 = 2;

pub(super) fn run(ir: &mut Builder<'_>, schedule: &mut Schedule, rules: &TextRules<'_>) -> bool {
    let has_arrays = ir.types.compounds().any(|ty| ir.types.is_array(ty));
    let may_be_copied = |value| is_copied_in_parts(ir, value, rules) && schedule.is_used(value);
    if !has_arrays || !ir.instructions.ids().any(may_be_copied) {
        return false;
    }
    let mut helpers = Helpers { zeroes_in_loops: rules.zeroes_in_loops, ..Helpers::default() };
    let changed = ir.rewrite(|ir, id| {
        let is_split = |value| is_copied_in_parts(ir, value, rules);
        match (ir[id].op, ir.arguments(id)) {
            (Op::Store, &[place, value]) if is_split(value) => {
                helpers.copy(ir, schedule, place, Source::of(ir, value));
                Edit::Remove
            }
            (Op::Local(_), &[initial]) if is_split(initial) => {
                ir.set_arguments(id, &[]);
                ir.append(id);
                helpers.copy(ir, schedule, id, Source::of(ir, initial));
                Edit::Remove
            }
            // The text would assign such a value to a variable of its own.
            _ if is_split(id) && schedule.form(id) == Form::Statement && schedule.is_used(id) => {
                let held = ir[id];
                let value = schedule.repeat_nested(ir, id);
                let variable = ir.at(held.precision).local(Name::EMPTY, held.ty, None);
                helpers.copy(ir, schedule, variable, Source::Value(value));
                schedule.keep_in(ir, id, variable);
                Edit::Keep
            }
            _ => Edit::Keep,
        }
    });
    declare_helpers(ir, helpers.in_order);
    changed
}

#[inline]
pub(super) fn is_copied_in_parts(ir: &Module<'_>, value: Value, rules: &TextRules<'_>) -> bool {
    let held = &ir[value];
    held.ty.is_compound()
        && !held.op.is_place()
        && (held.op == Op::Zero || !rules.assigns_arrays)
        && ir.types.contents(held.ty).has_array
}

#[derive(Clone, Copy)]
enum Source {
    Zeros,
    /// It is printed again for each part.
    Value(Value),
}

impl Source {
    fn of(ir: &Module<'_>, value: Value) -> Self {
        if ir[value].op == Op::Zero { Self::Zeros } else { Self::Value(value) }
    }

    fn value(self) -> Option<Value> {
        match self {
            Self::Zeros => None,
            Self::Value(value) => Some(value),
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Helper {
    /// `void clear(out S to)`
    Clear(Type),
    /// `void copy(out S to, S from)`
    Copy(Type),
}

#[derive(Default)]
struct Helpers {
    zeroes_in_loops: bool,
    known: Map<Helper, Id<Function>>,
    /// Each after those that it calls.
    in_order: Vec<Id<Function>>,
}

impl Helpers {
    fn copy(&mut self, ir: &mut Builder<'_>, schedule: &mut Schedule, to: Value, from: Source) {
        if ir.check_size().is_err() {
            return;
        }
        let ty = ir[to].ty;
        let contents = ir.types.contents(ty);
        let is_large =
            ir.types.fields(ty).len() > MOST_FIELDS || contents.struct_depth > MOST_LEVELS;
        let may_loop = self.zeroes_in_loops || matches!(from, Source::Value(_));
        if let Some((_, length)) = ir.types.as_array(ty).filter(|_| may_loop) {
            schedule.add_counting_loop(ir, length, |schedule, ir, index| {
                self.copy_part(ir, schedule, to, from, index);
            });
        } else if ir.types.is_array(ty) {
            self.copy_parts(ir, schedule, to, from);
        } else if is_large && (contents.has_array || matches!(from, Source::Zeros)) {
            self.call_helper(ir, schedule, to, from);
        } else if contents.has_array {
            self.copy_parts(ir, schedule, to, from);
        } else {
            let value = from.value().unwrap_or_else(|| spelled_zero(ir, schedule, ty));
            ir.store(to, value);
        }
    }

    fn copy_parts(
        &mut self,
        ir: &mut Builder<'_>,
        schedule: &mut Schedule,
        to: Value,
        from: Source,
    ) {
        for at in 0..ir.types.part_count(ir[to].ty) {
            if ir.check_size().is_err() {
                return;
            }
            let index = ir.int(at);
            self.copy_part(ir, schedule, to, from, index);
        }
    }

    fn copy_part(
        &mut self,
        ir: &mut Builder<'_>,
        schedule: &mut Schedule,
        to: Value,
        from: Source,
        index: Value,
    ) {
        let place = ir.index(to, index);
        schedule.set_form(place, Form::Path);
        let part = ir[place];
        let from = from.value().map_or(Source::Zeros, |whole| {
            let operands = [whole, index];
            Source::Value(schedule.add_nested(ir, Op::Extract, part.ty, part.precision, &operands))
        });
        self.copy(ir, schedule, place, from);
    }

    fn call_helper(
        &mut self,
        ir: &mut Builder<'_>,
        schedule: &mut Schedule,
        to: Value,
        from: Source,
    ) {
        let ty = ir[to].ty;
        let (helper, arguments): (_, &[Value]) = match from {
            Source::Zeros => (Helper::Clear(ty), &[to]),
            Source::Value(value) => (Helper::Copy(ty), &[to, value]),
        };
        let known = self.known.get(&helper).copied();
        let function = known.unwrap_or_else(|| self.define(ir, schedule, helper));
        ir.emit(Op::Call(function), Type::VOID, arguments);
    }

    fn define(
        &mut self,
        ir: &mut Builder<'_>,
        schedule: &mut Schedule,
        helper: Helper,
    ) -> Id<Function> {
        let mut parameter =
            |ty, direction| ir.add(Op::Parameter(Name::EMPTY, direction), ty, None, &[]);
        let (to, from) = match helper {
            Helper::Clear(ty) => (parameter(ty, Direction::Out), Source::Zeros),
            Helper::Copy(ty) => {
                (parameter(ty, Direction::Out), Source::Value(parameter(ty, Direction::In)))
            }
        };
        let open = ir.open();
        self.copy_parts(ir, schedule, to, from);
        let body = ir.close(open, Jump::Return, &[]);

        let parameters: Vec<Value> = [to].into_iter().chain(from.value()).collect();
        let function = ir.add_function(Name::EMPTY, Type::VOID, &parameters, body);
        self.known.insert(helper, function);
        self.in_order.push(function);
        function
    }
}

/// A small struct is built in place. As a constant it would need a declaration.
fn spelled_zero(ir: &mut Builder<'_>, schedule: &mut Schedule, ty: Type) -> Value {
    if !ty.is_compound() {
        return ir.zero(ty);
    }
    let mut fields = Vec::new();
    for field in 0..ir.types.part_count(ty) {
        let field_type = ir.types.part(ty, field);
        fields.push(spelled_zero(ir, schedule, field_type));
    }
    schedule.add_nested(ir, Op::Construct, ty, None, &fields)
}
