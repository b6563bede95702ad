//! Following what holds samplers to the calls and texture reads that use them.

use super::{Hoister, Holder, Subscript};
use crate::ir::{Builder, Edit, Op, Value};
use crate::source::Map;

/// The indices that the `switch`es around the open block have fixed, each with its value.
type Choices = Vec<(Value, u32)>;

impl Hoister {
    pub(super) fn edit(&mut self, ir: &mut Builder<'_>, id: Value) -> Edit {
        let Some(held) = self.holders_among_arguments(ir, id).next() else { return Edit::Keep };
        let holder = match ir[id].op {
            Op::Load => {
                Holder { numbers: held.numbers.map(|place| ir.load(place)), ..held.clone() }
            }
            Op::Access | Op::Extract => self.part(ir, held, ir.arguments(id)[1]),
            _ => {
                self.require_cases(ir, id);
                return Edit::Replace(self.dispatch(ir, id, &mut Choices::new()));
            }
        };
        match holder.numbers {
            // A part with no samplers in it is an ordinary place or value again.
            Some(numbers) if !ir.types.holds_opaque(holder.ty) => Edit::Replace(numbers),
            _ => {
                self.holders.insert(id, holder);
                Edit::Remove
            }
        }
    }

    fn holders_among_arguments(
        &self,
        ir: &Builder<'_>,
        id: Value,
    ) -> impl Iterator<Item = &Holder> {
        ir.arguments(id).iter().filter_map(|argument| self.holders.get(argument))
    }

    /// Has the module refused if repeating `id` for every value of its indices is too much code.
    fn require_cases(&self, ir: &mut Builder<'_>, id: Value) {
        let mut cost_each = ir.arguments(id).len();
        // An index that is used twice gets one `switch`, over the first array that it subscripts.
        let mut lengths: Map<Value, u32> = Map::default();
        for holder in self.holders_among_arguments(ir, id) {
            cost_each += holder.subscripts.len();
            for subscript in &holder.subscripts {
                lengths.entry(subscript.index).or_insert(subscript.length);
            }
        }
        ir.require_cases(cost_each, lengths.into_values());
    }

    /// The element or field of `whole` that `index` picks.
    fn part(&self, ir: &mut Builder<'_>, whole: &Holder, mut index: Value) -> Holder {
        let known = ir.integer(index);
        let at = known.unwrap_or(0);
        let ty = ir.types.part(whole.ty, at);
        let samplers_each = ir.types.contents(ty).opaques;
        let mut part = Holder { ty, ..whole.clone() };
        match ir.types.as_array(whole.ty) {
            Some((_, length)) if known.is_none() && length != 1 => {
                part.subscripts.push(Subscript { index, length, samplers_each });
            }
            Some(_) => part.first += at * samplers_each,
            None => {
                let field = ir.types.fields(whole.ty)[at as usize];
                part.first += field.first_opaque;
                // The fields that held only samplers are gone, so the others have moved up.
                let remaining = match self.stripped[whole.ty.index()] {
                    Some(stripped) => ir.types.fields(stripped),
                    None => &[],
                };
                let position =
                    remaining.partition_point(|other| other.first_scalar < field.first_scalar);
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
        let open = self
            .holders_among_arguments(ir, id)
            .flat_map(|holder| &holder.subscripts)
            .find(|subscript| chosen(choices, subscript).is_none());
        // A module that is too large will be refused, so more cases would only take time.
        let Some(&subscript) = open.filter(|_| ir.check_size().is_ok()) else {
            return self.repeat(ir, id, choices);
        };
        ir.switch_over(subscript.index, subscript.length, id, |ir, at| {
            choices.push((subscript.index, at));
            let result = self.dispatch(ir, id, choices);
            choices.pop();
            result
        })
    }

    /// Emits `id` again, with the numbers and the chosen samplers of each holder in its place.
    fn repeat(&self, ir: &mut Builder<'_>, id: Value, choices: &Choices) -> Value {
        let original = ir[id];
        let mut arguments = Vec::new();
        for argument in ir.arguments(id) {
            let Some(holder) = self.holders.get(argument) else {
                arguments.push(*argument);
                continue;
            };
            let offset = |subscript: &Subscript| {
                chosen(choices, subscript).unwrap_or(0) * subscript.samplers_each
            };
            let first = holder.first + holder.subscripts.iter().map(offset).sum::<u32>();
            let count = ir.types.contents(holder.ty).opaques;
            let samplers = holder.samplers.slice(first as usize, count as usize);
            arguments.extend(holder.numbers.iter().chain(&ir.values[samplers]));
        }
        ir.at(original.precision).emit(original.op, original.ty, &arguments)
    }
}

/// One index may subscript arrays of different lengths, if it needed no clamp.
fn chosen(choices: &Choices, subscript: &Subscript) -> Option<u32> {
    let choice = choices.iter().find(|(index, _)| *index == subscript.index);
    choice.map(|&(_, at)| at.min(subscript.length - 1))
}
