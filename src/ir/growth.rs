//! How far the passes may let a module grow, so that no shader can exhaust the memory or the clock.

use super::Builder;
use crate::lang::limits::{GROWTH_BUDGET, IR_INSTRUCTIONS, PICKED_OPERANDS};

/// The cases multiply with each sampler that one call picks. This is two picks among 64.
const MOST_CASES: usize = 64 * 64;

/// The lists of arguments and of code together. Each rewrite of a block leaves its old list behind.
const MOST_OPERANDS: usize = IR_INSTRUCTIONS * 8;

/// A valid shader needs more of something than can be translated.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TooLarge {
    pub what: &'static str,
    pub most: usize,
}

impl TooLarge {
    pub fn check(what: &'static str, count: usize, most: usize) -> Result<(), Self> {
        if count > most { Err(Self { what, most }) } else { Ok(()) }
    }
}

pub(super) struct Growth {
    /// How many more instructions the passes that are free to decline may add.
    budget: usize,
    /// How many operands have been repeated in the `switch`es that pick samplers.
    picked_operands: usize,
    /// The first limit that a pass has run into.
    verdict: Result<(), TooLarge>,
}

impl Default for Growth {
    fn default() -> Self {
        Self { budget: GROWTH_BUDGET, picked_operands: 0, verdict: Ok(()) }
    }
}

impl Builder<'_> {
    /// Takes so many `instructions` from the growth budget, if it has them.
    pub fn afford(&mut self, instructions: usize) -> bool {
        let Some(left) = self.growth.budget.checked_sub(instructions) else { return false };
        self.growth.budget = left;
        true
    }

    /// Gives up on the shader if it needs too many of something. The pass may then stop halfway.
    /// `None` says that it has been given up on, here or before.
    pub fn require(&mut self, what: &'static str, count: usize, most: usize) -> Option<()> {
        self.growth.verdict = self.growth.verdict.and(TooLarge::check(what, count, most));
        self.check_size().ok()
    }

    /// Requires room to repeat so many `operands` in nested `switch`es with these `lengths`. That
    /// bounds their depth too.
    pub fn require_cases(&mut self, operands: usize, lengths: impl Iterator<Item = u32>) {
        let cases = lengths.map(|length| length as usize).fold(1, usize::saturating_mul);
        self.require("cases to pick the samplers of one call", cases, MOST_CASES);

        let added = operands.saturating_mul(cases) - operands;
        self.growth.picked_operands = self.growth.picked_operands.saturating_add(added);
        self.require("operands to pick samplers", self.growth.picked_operands, PICKED_OPERANDS);
    }

    /// A pass that cannot decline stops adding code once this fails.
    pub fn check_size(&self) -> Result<(), TooLarge> {
        self.growth.verdict?;
        TooLarge::check("instructions", self.instructions.len(), IR_INSTRUCTIONS)?;
        TooLarge::check("operands", self.values.total_len(), MOST_OPERANDS)
    }
}
