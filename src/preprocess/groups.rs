//! The record of a shader's `#if` groups, from which [`needs`](super::needs) are worked out once
//! all of it has been read.

use std::cmp::Reverse;

use super::conditional::Test;
use super::macros::Macro;
use super::needs::Budget;
use super::{Group, Preprocessor};
use crate::diagnostic::Sink;
use crate::source::{Id, Name, Span};

#[derive(Default)]
pub(super) struct Groups {
    /// In the order of their starts. None is inside one that is off.
    all: Vec<Record>,
    /// The innermost that has not ended.
    current: Option<usize>,
    /// The name of each `#define` and `#undef`, and what it meant before.
    changes: Vec<(Name, Option<Id<Macro>>)>,
}

/// Groups refer to one another by their places in the record.
#[derive(Clone, Copy)]
pub(super) struct Record {
    /// From the `#` that begins it to the one that ends it.
    pub span: Span,
    pub test: Test,
    /// Where the words of the test start.
    test_start: u32,
    is_live: bool,
    /// The group before it under the same `#if`.
    pub sibling: Option<usize>,
    pub parent: Option<usize>,
    /// How many changes came before its `#if`. If it is the live one, no other comes before it.
    changes_before: usize,
}

impl Groups {
    /// Takes note that `name`, which means `definition`, may be about to change.
    pub fn note_change(&mut self, name: Name, definition: Option<Id<Macro>>) {
        self.changes.push((name, definition));
    }

    /// At the `#` of an `#if`, or else of a directive that ends the current group.
    #[inline(never)]
    pub fn begin(&mut self, hash: u32, is_first: bool, test: Test, test_start: u32) {
        let sibling = if is_first { None } else { self.end(hash) };
        let changes_before =
            sibling.map_or(self.changes.len(), |sibling| self.all[sibling].changes_before);
        let parent = self.current.replace(self.all.len());
        let span = Span::empty(hash);
        self.all.push(Record {
            span,
            test,
            test_start,
            is_live: false,
            sibling,
            parent,
            changes_before,
        });
    }

    /// The group that has just begun is the one to keep.
    pub fn take_current(&mut self) {
        if let Some(current) = self.current {
            self.all[current].is_live = true;
        }
    }

    /// Ends the current group, and gives it.
    pub fn end(&mut self, at: u32) -> Option<usize> {
        let ended = self.current?;
        self.all[ended].span.end = at;
        self.current = self.all[ended].parent;
        Some(ended)
    }
}

impl Preprocessor<'_, '_> {
    /// Puts the groups in the notes. The macros mean nothing afterwards.
    pub(super) fn note_groups(&mut self) {
        let Some(context) = &mut self.context else { return };
        let mut record = std::mem::take(&mut context.groups);
        context.is_on_trial = true;
        while record.end(self.scanner.text.len() as u32).is_some() {}
        let mut groups = Vec::with_capacity(record.all.len());
        for &Record { span, is_live, .. } in &record.all {
            let range = self.out.file.resolve(span).range();
            groups.push(Group { range, is_live, needs: Vec::new() });
        }
        if !self.out.abandoned {
            let has_searched_all =
                self.on_trial(|preprocessor| preprocessor.find_all_needs(record, &mut groups));
            if !has_searched_all {
                self.note_unknown();
            }
        }
        if let Some(context) = &mut self.context {
            for group in groups.iter().filter(|group| !group.needs.is_empty()) {
                context.surroundings.note_dormant(&self.out.file.text[group.range.clone()]);
            }
        }
        if let Some(notes) = &mut self.out.notes {
            notes.groups = groups;
        }
    }

    /// Goes back through the text, undoing each change of a macro on the way. It gives `false` if
    /// it has run into a limit.
    fn find_all_needs(&mut self, mut record: Groups, groups: &mut [Group]) -> bool {
        let mut off: Vec<_> = (0..groups.len()).filter(|&at| !groups[at].is_live).collect();
        off.sort_by_key(|&at| Reverse(record.all[at].changes_before));
        let mut budget = Budget::for_shader(self.scanner.text);
        for at in off {
            for (name, definition) in record.changes.drain(record.all[at].changes_before..).rev() {
                self.macros.restore(name, definition);
            }
            groups[at].needs = self.find_needs(&record.all, at, &mut budget);
        }
        !budget.is_spent() && !self.out.abandoned
    }

    /// Gets ready to read a group's test again.
    pub(super) fn go_back_to(&mut self, group: Record) {
        self.directive_start = group.span.start;
        self.scanner.at = group.test_start;
        self.at_line_start = false;
        if let Some(context) = &mut self.context {
            context.unknown_directive = None;
        }
    }

    /// Lets `work` read conditions again, and leave no trace in what is reported of the shader.
    fn on_trial<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let reports = std::mem::replace(self.sink, Sink::new(1));
        let expansions = std::mem::take(&mut self.out.file.expansions);
        let notes = self.out.notes.take();
        self.expander = Default::default();
        self.in_directive = true;
        let outcome = work(self);
        *self.sink = reports;
        self.out.file.expansions = expansions;
        self.out.notes = notes;
        self.out.abandoned = false;
        outcome
    }
}
