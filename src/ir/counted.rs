//! Counted loops: building one, recognising it again, and following its index.

use super::control::Open;
use super::{Block, Builder, ControlKind, Jump, Module, Op, Value};
use crate::lang::{BinaryOp, Bits, Precision, Type, fold};
use crate::source::Name;

/// `for (index = start; index comparison bound; index step_op= step)`, with constants throughout.
///
/// In the IR the index is the body's first parameter. The body starts with the comparison and an
/// `if` that breaks when it fails, and the continuing block holds only the step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Counted {
    pub index: Value,
    pub start: Value,
    pub comparison: BinaryOp,
    pub bound: Value,
    pub step_op: BinaryOp,
    pub step: Value,
}

impl Counted {
    /// How many of the body's instructions belong to the header.
    pub const HEADER: usize = 2;
}

impl Builder<'_> {
    /// The header `int i = 0; i < count; i++`.
    pub fn count_to(&mut self, count: u32) -> Counted {
        Counted {
            index: self.at(Some(Precision::High)).phi(Name::EMPTY, Type::INT),
            start: self.int(0),
            comparison: BinaryOp::Less,
            bound: self.int(count),
            step_op: BinaryOp::Add,
            step: self.int(1),
        }
    }

    /// Opens the body of a counted loop. If it runs out, it gives the results `exhausted`.
    pub fn open_counted(&mut self, counted: &Counted, exhausted: &[Value]) -> Open {
        let open = self.open();
        let goes_on = self.binary(counted.comparison, counted.index, counted.bound);
        self.jump_if(goes_on, false, Jump::Break, exhausted);
        open
    }

    /// Closes the body, and adds the loop. Its step has at least the current precision.
    pub fn close_counted(
        &mut self,
        open: Open,
        counted: &Counted,
        unroll: bool,
        results: &[Value],
    ) {
        let body = self.close(open, Jump::Continue, &[]);
        let body = Block { parameters: self.list(&[counted.index]), ..body };

        let open = self.open();
        let precision = self[counted.index].precision.max(self.precision);
        let next = self.at(precision).binary(counted.step_op, counted.index, counted.step);
        let continuing = self.close(open, Jump::Yield, &[next]);

        self.control(ControlKind::Loop { unroll }, &[counted.start], &[body, continuing], results);
    }
}

impl Module<'_> {
    /// The header of an instruction, if it is a loop that has the form of a counted one.
    #[inline]
    pub fn as_counted(&self, id: Value) -> Option<Counted> {
        let control = self.as_control(id).filter(|control| control.kind.is_loop())?;
        let index = *self.parameters(control.block(0)).first()?;
        let start = *self.arguments(id).first()?;
        self.counted_header(index, start, self.code(control.block(0)), self.code(control.block(1)))
    }

    fn counted_header(
        &self,
        index: Value,
        start: Value,
        body: &[Value],
        continuing: &[Value],
    ) -> Option<Counted> {
        let &[test, exit, ..] = body else { return None };
        let &[next, back_edge] = continuing else { return None };
        let (comparison, bound) = self.as_operation_on_index(index, test)?;
        let (step_op, step) = self.as_operation_on_index(index, next)?;

        let results = self.arguments(self.break_unless(test, exit)?);
        // What the header declares cannot be named after the loop.
        let keeps_header_inside = !results.contains(&index) && !results.contains(&test);
        let fits = keeps_header_inside
            && self.arguments(back_edge)[0] == next
            && self.scalar(start).is_some();
        fits.then_some(Counted { index, start, comparison, bound, step_op, step })
    }

    /// The operator and the constant of `id`, if it is `index op constant`.
    fn as_operation_on_index(&self, index: Value, id: Value) -> Option<(BinaryOp, Value)> {
        match (self[id].op, self.arguments(id)) {
            (Op::Binary(op), &[left, right]) if left == index && self.scalar(right).is_some() => {
                Some((op, right))
            }
            _ => None,
        }
    }

    /// The `break` in `id`, if that is `if (test) {} else break;`.
    fn break_unless(&self, test: Value, id: Value) -> Option<Value> {
        let branch = self.as_control(id).filter(|control| control.kind == ControlKind::If)?;
        let (Jump::Yield, _) = self.only_jump(branch.block(0))? else { return None };
        let (Jump::Break, exit) = self.only_jump(branch.block(1))? else { return None };
        (branch.results.is_empty() && self.arguments(id) == [test]).then_some(exit)
    }

    /// The index on each trip. There may be no last one.
    pub fn trips(&self, counted: &Counted) -> impl Iterator<Item = Bits> + use<> {
        let Counted { index, start, comparison, bound, step_op, step } = *counted;
        let [start, bound, step] = [start, bound, step].map(|id| self.scalar(id));
        let scalar = self[index].ty.scalar();
        let apply = move |op, left, right: Option<Bits>| fold::scalar(op, scalar?, left, right?);
        std::iter::successors(start, move |&index| apply(step_op, index, step))
            .take_while(move |&index| apply(comparison, index, bound) == Some(Bits::TRUE))
    }
}
