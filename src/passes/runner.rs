//! Running a plan's passes, with the optimiser's rounds in the middle.

use super::plans::EVERY_TARGET;
use super::{Context, Pass, Plan, dead_io};
use crate::ir::{Builder, Module, TooLarge};

/// Rounds go on until one changes nothing, or there have been this many.
const MOST_ROUNDS: usize = 4;

/// The passes that may be asked for by name, beside a round of optimisation.
pub(crate) fn optional(round: &[Pass]) -> impl Iterator<Item = Pass> + Clone {
    [dead_io::PASS].into_iter().chain(round.iter().copied())
}

/// Which of the optional passes run.
#[derive(Clone, Copy)]
pub(crate) enum Optimization<'a> {
    /// This round, until it has done all that it can.
    Full(&'a [Pass]),
    /// Once each and in this order, except that `dead-io` keeps its place in the plan.
    Only(&'a [Pass]),
}

/// Is given the name of each step that has changed the module, and the module.
pub(crate) type Observer<'a> = &'a mut dyn FnMut(&str, &Module<'_>);

pub(crate) struct Runner<'a, 'o> {
    pub context: Context<'a>,
    pub optimization: Optimization<'a>,
    /// These come between the optimiser and the plan's last passes.
    pub workarounds: &'a [Pass],
    pub observer: Observer<'o>,
}

impl Runner<'_, '_> {
    pub fn run(&mut self, ir: &mut Builder<'_>) -> Result<(), TooLarge> {
        let Plan { prepare, finish, .. } = *self.context.plan;
        let is_dead_io = |pass: &Pass| pass.name == dead_io::PASS.name;
        let (round, most_rounds, cuts_dead_io) = match self.optimization {
            Optimization::Full(round) => (round, MOST_ROUNDS, true),
            Optimization::Only(chosen) => (chosen, 1, chosen.iter().any(is_dead_io)),
        };

        ir.end_pass();
        self.check(ir, "lowering")?;
        for pass in EVERY_TARGET.iter().chain(prepare.iter().copied().flatten()) {
            if cuts_dead_io || !is_dead_io(pass) {
                self.run_pass(ir, pass)?;
            }
        }

        ir.protect_invariance();
        for _ in 0..most_rounds {
            let mut changed = false;
            for pass in round.iter().filter(|pass| !is_dead_io(pass)) {
                changed |= self.run_pass(ir, pass)?;
            }
            if !changed {
                break;
            }
        }

        for pass in self.workarounds.iter().chain(finish.iter().copied().flatten()) {
            self.run_pass(ir, pass)?;
        }
        Ok(())
    }

    /// Says whether it changed anything.
    fn run_pass(&mut self, ir: &mut Builder<'_>, pass: &Pass) -> Result<bool, TooLarge> {
        let changed = (pass.run)(ir, &self.context);
        ir.end_pass();
        if changed {
            self.check(ir, pass.name)?;
        }
        Ok(changed)
    }

    fn check(&mut self, ir: &Builder<'_>, step: &str) -> Result<(), TooLarge> {
        check_after(ir, step)?;
        (self.observer)(step, ir);
        Ok(())
    }
}

/// Holds the module to the limits on its size, and in debug builds to the rules of the IR.
pub(super) fn check_after(ir: &Builder<'_>, step: &str) -> Result<(), TooLarge> {
    // A pass that has run into a limit may have stopped halfway, so this comes first.
    ir.check_size()?;
    debug_assert_eq!(ir.validate(), Ok(()), "after {step}:\n{}", ir.module);
    Ok(())
}
