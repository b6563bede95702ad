//! Following what holds samplers to the calls and texture reads that use them.

use super::{Hoister, Holder, Step};
use crate::ir::{Builder, Edit, Op, Value};
use crate::source::Map;

/// The indices that the `switch`es around the open block have fixed, each with its value.
type Choices = Vec<(Value, u32)>;

impl Hoister {
    pub(super) fn instruction(&mut self, ir: &mut Builder<'_>, id: Value) -> Edit {
        let Some(held) = ir.arguments(id).iter().find_map(|it| self.holders.get(it)) else {
            return Edit::Keep;
        };
        let holder = match ir[id].op {
            Op::Load => Holder { numbers: held.numbers.map(|it| ir.load(it)), ..held.clone() },
            Op::Access | Op::Extract => self.part(ir, held, ir.arguments(id)[1]),
            _ => {
                let holders = ir.arguments(id).iter().filter_map(|it| self.holders.get(it));
                let steps: Vec<_> = holders.flat_map(|it| &it.steps).collect();
                let lengths: Map<_, _> =
                    steps.iter().rev().map(|it| (it.index, it.length)).collect();
                ir.require_cases(ir.arguments(id).len() + steps.len(), lengths.into_values());
                return Edit::Replace(self.dispatch(ir, id, &mut Choices::new()));
            }
        };
        match holder.numbers {
            Some(numbers) if ir.types.contents(holder.ty).samplers == 0 => Edit::Replace(numbers),
            _ => {
                self.holders.insert(id, holder);
                Edit::Remove
            }
        }
    }

    fn part(&self, ir: &mut Builder<'_>, whole: &Holder, mut index: Value) -> Holder {
        let known = ir.integer(index);
        let ty = ir.types.part(whole.ty, known.unwrap_or(0));
        let (mut part, samplers_each) =
            (Holder { ty, ..whole.clone() }, ir.types.contents(ty).samplers);
        match (ir.types.as_array(whole.ty), known) {
            (Some(_), Some(at)) => part.first += at * samplers_each,
            (Some((_, 1)), None) => {}
            (Some((_, length)), None) => part.steps.push(Step { index, length, samplers_each }),
            (None, _) => {
                let field = ir.types.fields(whole.ty)[known.unwrap_or(0) as usize];
                let left =
                    self.stripped[whole.ty.index()].map_or(&[][..], |it| ir.types.fields(it));
                let position = left.partition_point(|it| it.first_scalar < field.first_scalar);
                part.first += field.first_sampler;
                index = ir.int(position as u32);
            }
        }
        let has_numbers = self.stripped[ty.index()].is_some();
        part.numbers =
            whole.numbers.filter(|_| has_numbers).map(|numbers| ir.index(numbers, index));
        part
    }

    /// Repeats a call or a texture read for each value of each index that is still open.
    fn dispatch(&self, ir: &mut Builder<'_>, id: Value, choices: &mut Choices) -> Value {
        let holders = ir.arguments(id).iter().filter_map(|it| self.holders.get(it));
        let open = holders.flat_map(|it| &it.steps).find(|it| chosen(choices, it).is_none());
        let Some(&step) = open.filter(|_| ir.check_size().is_ok()) else {
            return self.repeat(ir, id, choices);
        };
        ir.switch_over(step.index, step.length, id, |ir, at| {
            choices.push((step.index, at));
            let result = self.dispatch(ir, id, choices);
            choices.pop();
            result
        })
    }

    fn repeat(&self, ir: &mut Builder<'_>, id: Value, choices: &Choices) -> Value {
        let (original, mut arguments) = (ir[id], Vec::new());
        for argument in ir.arguments(id) {
            let Some(holder) = self.holders.get(argument) else {
                arguments.push(*argument);
                continue;
            };
            let offset = |step: &Step| chosen(choices, step).unwrap_or(0) * step.samplers_each;
            let first = holder.first + holder.steps.iter().map(offset).sum::<u32>();
            let count = ir.types.contents(holder.ty).samplers;
            let samplers = holder.samplers.slice(first as usize, count as usize);
            arguments.extend(holder.numbers.iter().chain(&ir.values[samplers]));
        }
        ir.at(original.precision).emit(original.op, original.ty, &arguments)
    }
}

/// One index may subscript arrays of different lengths, if it needed no clamp.
fn chosen(choices: &Choices, step: &Step) -> Option<u32> {
    let choice = choices.iter().find(|(index, _)| *index == step.index);
    choice.map(|&(_, at)| at.min(step.length - 1))
}
