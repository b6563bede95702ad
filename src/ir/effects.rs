//! What may be done with an instruction. A pass that merges, moves, drops or forwards anything
//! asks here, and each answer follows from [`Op::effects`] and the address spaces alone.

use super::{Access, Jump, Module, Op, Value};
use crate::lang::Effects;

impl Op {
    /// There is no arm for "the rest", so that no new operation is taken to be pure by default.
    #[inline(always)]
    pub fn effects(self) -> Effects {
        match self {
            Self::Constant(_)
            | Self::Zero
            | Self::Global(_)
            | Self::Parameter(..)
            | Self::Phi(_)
            | Self::Access
            | Self::Unary(_)
            | Self::Binary(_)
            | Self::Convert
            | Self::Construct
            | Self::Extract
            | Self::Swizzle(_)
            | Self::Insert(_)
            | Self::Select => Effects::empty(),
            Self::Builtin(function) => function.effects(),
            Self::Local(_) => Effects::DECLARES,
            Self::Load => Effects::READS_PLACES,
            Self::Store => Effects::WRITES_PLACES,
            // `CallEffects` knows better, from the callee's code.
            Self::Call(_) => Effects::all(),
            // The instructions in a control instruction's blocks speak for themselves.
            Self::Control(_)
            | Self::Jump(Jump::Yield | Jump::Break | Jump::Continue | Jump::Return) => {
                Effects::BRANCHES
            }
            Self::Jump(Jump::Discard) => Effects::BRANCHES | Effects::DISCARDS,
        }
    }

    /// Whether it gives a value, and touches no memory and does nothing else for that.
    #[inline]
    pub fn is_pure(self) -> bool {
        Effects::NEEDS_NEIGHBOURS.contains(self.effects()) && !self.is_place()
    }
}

impl Module<'_> {
    /// Whether a store or another side effect may change what the instruction gives.
    #[inline]
    pub fn reads_changing_memory(&self, id: Value) -> bool {
        let effects = self[id].op.effects();
        effects.contains(Effects::ACTS)
            || effects.contains(Effects::READS_PLACES) && self.access_of_arguments(id).may_change()
    }

    /// Whether the same arguments give the same result, and nothing else happens, so long as the
    /// same invocations run it.
    #[inline]
    pub fn is_repeatable(&self, id: Value) -> bool {
        let harmless = Effects::READS_PLACES | Effects::NEEDS_NEIGHBOURS;
        harmless.contains(self[id].op.effects()) && !self.reads_changing_memory(id)
    }

    /// Whether it may be moved out of its branch, to run where the shader would not run it.
    pub fn can_run_needlessly(&self, id: Value) -> bool {
        Effects::READS_PLACES.contains(self[id].op.effects())
            && !self.access_of_arguments(id).contains(Access::CHANGED_BY_OTHERS)
    }

    /// The variables that an instruction uses other than as a plain load or store does. A pass
    /// cannot follow what happens to those, so they must stay as they are.
    #[inline]
    pub fn lent_variables(&self, id: Value) -> impl Iterator<Item = Value> {
        let op = self[id].op;
        let lends =
            !matches!(op, Op::Load | Op::Store) && op.effects().intersects(Effects::USES_PLACES);
        let arguments = if lends { self.arguments(id) } else { &[] };
        let places = arguments.iter().filter(|&&argument| self[argument].op.is_place());
        places.map(|&place| self.root(place))
    }
}

/// The [side effects](Effects::SIDE_EFFECTS) of each function that its caller can tell.
pub(crate) struct CallEffects {
    by_function: Vec<Effects>,
    /// Whether a load from memory that others change counts as acting.
    counts_common_loads: bool,
}

impl CallEffects {
    pub fn of(ir: &Module<'_>) -> Self {
        Self::new(ir, false)
    }

    /// The same for what drops code. A loop may do nothing but wait for another invocation's store.
    pub fn with_common_loads(ir: &Module<'_>) -> Self {
        let mut accesses = ir.declared_globals().map(|(_, global)| global.class.access());
        Self::new(ir, accesses.any(|access| access.contains(Access::CHANGED_BY_OTHERS)))
    }

    fn new(ir: &Module<'_>, counts_common_loads: bool) -> Self {
        let by_function = vec![Effects::empty(); ir.functions.len()];
        let mut calls = Self { by_function, counts_common_loads };
        // Callees come first, and nothing calls the entry point.
        for &function in ir.call_order.iter().filter(|&&function| function != ir.entry) {
            let mut found = Effects::empty();
            ir.walk(ir.functions[function].body, &mut |id| found |= calls.seen_by_caller(ir, id));
            calls.by_function[function.index()] = found;
        }
        calls
    }

    /// Those of any instruction. For a call, they are its callee's.
    #[inline]
    pub fn side_effects(&self, ir: &Module<'_>, id: Value) -> Effects {
        match ir[id].op {
            Op::Call(callee) => self.by_function[callee.index()],
            Op::Load if self.counts_common_loads && !ir.can_run_needlessly(id) => Effects::ACTS,
            op => op.effects() & Effects::SIDE_EFFECTS,
        }
    }

    #[inline]
    pub fn has_side_effects(&self, ir: &Module<'_>, id: Value) -> bool {
        !self.side_effects(ir, id).is_empty()
    }

    #[inline]
    fn seen_by_caller(&self, ir: &Module<'_>, id: Value) -> Effects {
        let effects = self.side_effects(ir, id);
        // What a callee writes need not be among the arguments of the call.
        let writes_only_locals = effects == Effects::WRITES_PLACES
            && !matches!(ir[id].op, Op::Call(_))
            && !ir.access_of_arguments(id).contains(Access::OUTLIVES_CALL);
        if writes_only_locals { Effects::empty() } else { effects }
    }
}
