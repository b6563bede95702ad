//! Changing code in place: the walk that every pass is built on.

use super::{Block, Builder, Control, Instruction, Op, Value};
use crate::lang::{Precision, Swizzle, Type};
use crate::source::Id;

/// What becomes of an instruction. Whatever was added while it was looked at comes before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Edit {
    Keep,
    Remove,
    /// It is removed, and its users get this value instead.
    Replace(Value),
}

/// Where a rewrite has kept an instruction.
#[derive(Clone, Copy)]
pub(crate) struct Position {
    pub block: Id<Block>,
    /// Its index in the builder's stack of open code.
    at: usize,
}

/// A pass that also needs to know when the walk goes into a block.
pub(crate) trait Rewriter<'a> {
    /// The walk is about to start on this block of the control instruction `owner`.
    fn enter(&mut self, _ir: &mut Builder<'a>, _owner: Value, _block: usize) {}

    fn edit(&mut self, ir: &mut Builder<'a>, id: Value) -> Edit;
}

/// A rewriter that is only a function.
struct Editor<F> {
    edit: F,
}

impl<'a, F: FnMut(&mut Builder<'a>, Value) -> Edit> Rewriter<'a> for Editor<F> {
    #[inline]
    fn edit(&mut self, ir: &mut Builder<'a>, id: Value) -> Edit {
        (self.edit)(ir, id)
    }
}

impl<'a> Builder<'a> {
    /// Offers each instruction of each function to `edit`, after the instructions in its own
    /// blocks, and with its arguments already replaced. Says whether any code changed.
    ///
    /// What `edit` adds has the span and the precision of the instruction on offer, or `highp` if
    /// that has none.
    pub fn rewrite(&mut self, edit: impl FnMut(&mut Self, Value) -> Edit) -> bool {
        self.rewrite_with(&mut Editor { edit })
    }

    /// Replaces each instruction that passes `test` by what `build` makes of it. It walks the code
    /// only if there is one.
    pub fn replace_where(
        &mut self,
        test: impl Fn(&Instruction) -> bool,
        mut build: impl FnMut(&mut Self, Value) -> Value,
    ) -> bool {
        self.instructions.iter().any(|(_, instruction)| test(instruction))
            && self.rewrite(
                |ir, id| {
                    if test(&ir[id]) { Edit::Replace(build(ir, id)) } else { Edit::Keep }
                },
            )
    }

    pub fn rewrite_with(&mut self, rewriter: &mut impl Rewriter<'a>) -> bool {
        // A page downloads each copy of the walk.
        #[cfg(target_family = "wasm")]
        let rewriter: &mut dyn Rewriter<'a> = rewriter;
        let mut changed = false;
        for at in 0..self.call_order.len() {
            changed |= self.offer_block(self.functions[self.call_order[at]].body, rewriter);
        }
        changed
    }

    /// The same for one block, and those within it.
    pub fn rewrite_block(
        &mut self,
        block: Id<Block>,
        edit: &mut impl FnMut(&mut Self, Value) -> Edit,
    ) -> bool {
        self.offer_block(block, &mut Editor { edit })
    }

    fn offer_block(
        &mut self,
        block: Id<Block>,
        rewriter: &mut (impl Rewriter<'a> + ?Sized),
    ) -> bool {
        let old_code = self.blocks[block].code;
        let outer_span = self.span;
        let open = self.open();
        let mut changed_within = false;
        for at in 0..old_code.len() {
            let id = self.item(old_code, at);
            if !self.replacements.is_empty() {
                self.resolve_arguments(id);
            }
            if let Some(control) = self.as_control(id) {
                changed_within |= self.offer_blocks_of(id, control, rewriter);
            }
            let Instruction { precision, span, .. } = self[id];
            self.block = block;
            self.span = span;
            self.precision = precision.or(Some(Precision::High));
            match rewriter.edit(self, id) {
                Edit::Keep => {
                    self.append(id);
                    continue;
                }
                Edit::Remove => {}
                Edit::Replace(new) => self.replace(id, new),
            }
            // If a jump has taken the instruction's place, the rest cannot run.
            if self.code.len() > open.start && self.has_ended() {
                break;
            }
        }
        self.span = outer_span;

        // A block whose code is the same keeps its list.
        if self.code[open.start..] == self.values[old_code] {
            self.code.truncate(open.start);
            return changed_within;
        }
        self.blocks[block].code = self.take_code(open);
        true
    }

    #[inline]
    fn offer_blocks_of(
        &mut self,
        owner: Value,
        control: Control,
        rewriter: &mut (impl Rewriter<'a> + ?Sized),
    ) -> bool {
        let mut changed = false;
        self.span = self[owner].span;
        for (position, block) in control.blocks().enumerate() {
            rewriter.enter(self, owner, position);
            changed |= self.offer_block(block, rewriter);
        }
        changed
    }

    /// Where the instruction that is being offered will stand, if it is kept.
    pub fn position(&self) -> Position {
        Position { block: self.block, at: self.code.len() }
    }

    /// Whether an instruction that was kept at `position` can be used from here.
    pub fn is_visible(&self, id: Value, position: Position) -> bool {
        self.code.get(position.at) == Some(&id)
    }

    /// Has the users of `old` that the walk has not come to yet use `new`.
    pub fn replace(&mut self, old: Value, new: Value) {
        if self.replacements.len() <= old.index() {
            self.replacements.resize(self.instructions.len(), None);
        }
        self.replacements[old.index()] = Some(new);
    }

    /// What has replaced a value, or else that value.
    #[inline]
    pub fn resolve(&self, id: Value) -> Value {
        self.replacements.get(id.index()).copied().flatten().unwrap_or(id)
    }

    fn resolve_arguments(&mut self, id: Value) {
        let Instruction { op, arguments, .. } = self[id];
        let mut last_was_replaced = false;
        for argument in &mut self.module.values[arguments] {
            let replacement = self.replacements.get(argument.index()).copied().flatten();
            last_was_replaced = replacement.is_some();
            *argument = replacement.unwrap_or(*argument);
        }
        // A subscript's last argument is its index.
        if last_was_replaced && matches!(op, Op::Access | Op::Extract) {
            self.normalize_index(id);
        }
    }

    /// Gives a subscript whose index has become constant the form that the builder would.
    fn normalize_index(&mut self, id: Value) {
        let [whole, index] = self.operands(id);
        let Some(at) = self.known_index(whole, index) else { return };
        let arguments = self[id].arguments;
        if self[id].op == Op::Extract && self[whole].ty.is_vector() {
            self[id].op = Op::Swizzle(Swizzle::new([at as u8]));
            self[id].arguments = arguments.slice(0, 1);
        } else if self.integer(index) != Some(at) || self[index].ty != Type::INT {
            self.values[arguments][1] = self.int(at);
        }
    }

    pub fn set_arguments(&mut self, id: Value, arguments: &[Value]) {
        let Instruction { op, ty, .. } = self[id];
        self.module.landmarks |= self.module.landmarks_of(op, ty, arguments);
        self[id].arguments = self.list(arguments);
    }

    /// Forgets the replacements of the pass that has just run. What the next one adds outside a
    /// rewrite is `highp`, and belongs to the entry point as a whole.
    pub fn end_pass(&mut self) {
        self.replacements.clear();
        self.precision = Some(Precision::High);
        self.span = self.functions[self.entry].span;
    }
}
