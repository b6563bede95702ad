//! Building a value that is computed in one of several ways.

use super::{Block, Builder, ControlKind, Instruction, Jump, Value};
use crate::lang::{Bits, Type};
use crate::source::Name;

impl Builder<'_> {
    /// `condition ? then : otherwise`, of which only one side runs. The result has the precision
    /// that is current after both.
    pub fn if_else(
        &mut self,
        condition: Value,
        then: impl FnOnce(&mut Self) -> Value,
        otherwise: impl FnOnce(&mut Self) -> Value,
    ) -> Value {
        let open = self.open();
        let value = then(self);
        let then = self.close(open, Jump::Yield, &[value]);

        let open = self.open();
        let value = otherwise(self);
        let otherwise = self.close(open, Jump::Yield, &[value]);

        let result = self.phi(Name::EMPTY, self[value].ty);
        self.control(ControlKind::If, &[condition], &[then, otherwise], &[result]);
        result
    }

    /// A `switch` with a case for each value of `index` below `count`, of which the last is the
    /// default. Each case gives what stands for the instruction `original` there, and so does the
    /// whole.
    pub fn switch_over(
        &mut self,
        index: Value,
        count: u32,
        original: Value,
        mut case: impl FnMut(&mut Self, u32) -> Value,
    ) -> Value {
        let Instruction { ty, precision, .. } = self[original];
        let has_result = ty != Type::VOID;
        let mut cases = Vec::new();
        for at in 0..count {
            let open = self.open();
            let value = case(self, at);
            let block = self.close(open, Jump::Break, has_result.then_some(value).as_slice());
            // A module that is too large will be refused, so more cases would only take time.
            if at + 1 == count || self.check_size().is_err() {
                cases.push(block);
                break;
            }
            cases.push(Block { label: Some(Bits::from_u32(at)), ..block });
        }
        let result = has_result.then(|| self.at(precision).phi(Name::EMPTY, ty));
        let switch = self.control(ControlKind::Switch, &[index], &cases, result.as_slice());
        result.unwrap_or(switch)
    }
}
