//! Finds the fewest changes of macros that turn a group on.
//!
//! The group's own test must hold, and those of its earlier siblings must not. Whichever of these
//! is not met, one of the macros in it has to change, so only those are tried: first one change in
//! all, then two, and so on. Each try runs the real tests again.

use super::conditional::Test;
use super::context::HOLE_NAME;
use super::groups::Record;
use super::mentions::{Mentions, Switch};
use super::{Assumption, HOLE, Preprocessor};
use crate::lang::limits::MIB;
use crate::source::Name;

/// For one group.
const MOST_CHANGES: usize = 6;
/// For one group.
const MOST_TRIES: usize = 1000;

/// How many more bytes of a shader's tests may be read again.
pub(super) struct Budget(usize);

impl Budget {
    /// Enough for a short shader that has sixty `#elif`s in a row.
    const LEAST: usize = MIB / 4;
    const MOST: usize = 4 * MIB;
    const FOR_EACH_BYTE: usize = 4;

    pub fn for_shader(text: &str) -> Self {
        Self((Self::LEAST + Self::FOR_EACH_BYTE * text.len()).min(Self::MOST))
    }

    pub fn is_spent(&self) -> bool {
        self.0 == 0
    }

    fn spend(&mut self, bytes: usize) {
        self.0 = self.0.saturating_sub(bytes);
    }
}

/// A test, and the result that it must have.
struct Requirement {
    of: Record,
    result: bool,
    /// The places in [`Search::switches`] of the macros that it reads.
    switches: Vec<usize>,
}

struct Search<'s, 'a, 't> {
    preprocessor: &'s mut Preprocessor<'a, 't>,
    budget: &'s mut Budget,
    requirements: Vec<Requirement>,
    switches: Vec<Switch>,
    /// The switches that have been changed, or tried in vain, on the way to the current try.
    settled: Vec<usize>,
    changes: Vec<(Name, Option<i32>)>,
    tries: usize,
}

impl Preprocessor<'_, '_> {
    /// The macros must be as they were at the group's `#if`.
    pub(super) fn find_needs(
        &mut self,
        groups: &[Record],
        group: usize,
        budget: &mut Budget,
    ) -> Vec<Assumption> {
        let mut search = Search {
            preprocessor: self,
            budget,
            requirements: Vec::new(),
            switches: Vec::new(),
            settled: Vec::new(),
            changes: Vec::new(),
            tries: 0,
        };
        search.run(groups, group);
        let mut needs = Vec::new();
        for (name, value) in search.changes {
            let name = if name == HOLE_NAME { HOLE.into() } else { self.out.names[name].into() };
            needs.push(Assumption { name, value });
        }
        needs
    }
}

/// The tests that decide whether a group is the live one of its `#if`, and their results if it is.
fn deciding_tests(groups: &[Record], group: usize) -> impl Iterator<Item = (Record, bool)> {
    let siblings = std::iter::successors(Some(group), |&later| groups[later].sibling);
    siblings.map(move |sibling| (groups[sibling], sibling == group))
}

impl Search<'_, '_, '_> {
    /// Leaves what it finds in `changes`.
    fn run(&mut self, groups: &[Record], group: usize) {
        let mut mentions = Mentions::default();
        for (of, result) in deciding_tests(groups, group) {
            if self.is_spent() {
                return;
            }
            let switches = self.read_mentions(of, &mut mentions);
            self.requirements.push(Requirement { of, result, switches });
        }
        self.switches = mentions.switches(self.preprocessor);
        let changeable = self.switches.iter().filter(|switch| !switch.values.is_empty()).count();
        if changeable == 0 {
            return;
        }
        // The groups around it must stay on. A test such as a guard's no longer holds here anyway.
        let parents = std::iter::successors(groups[group].parent, |&inner| groups[inner].parent);
        for (of, result) in parents.flat_map(|parent| deciding_tests(groups, parent)) {
            if self.is_spent() {
                return;
            }
            if self.result_of(of) == Some(result) {
                self.requirements.push(Requirement { of, result, switches: Vec::new() });
            }
        }
        for most_changes in 1..=changeable.min(MOST_CHANGES) {
            if self.meet_requirements(most_changes) {
                return;
            }
        }
    }

    fn is_spent(&self) -> bool {
        // A limit on macros abandons the reading.
        self.tries > MOST_TRIES || self.budget.is_spent() || self.preprocessor.out.abandoned
    }

    /// Whether so many further changes are enough. It leaves the macros as it found them.
    fn meet_requirements(&mut self, most_changes: usize) -> bool {
        self.tries += 1;
        for at in 0..self.requirements.len() {
            if self.is_spent() {
                return false;
            }
            let Requirement { of, result, .. } = self.requirements[at];
            if self.result_of(of) != Some(result) {
                return most_changes > 0 && self.change_one_of(at, most_changes - 1);
            }
        }
        true
    }

    /// Whether a change of a macro in an unmet requirement, and so many others, meet them all.
    fn change_one_of(&mut self, unmet: usize, other_changes: usize) -> bool {
        let settled_before = self.settled.len();
        for switch in self.requirements[unmet].switches.clone() {
            if self.settled.contains(&switch) {
                continue;
            }
            self.settled.push(switch);
            if self.change(switch, other_changes) {
                return true;
            }
        }
        self.settled.truncate(settled_before);
        false
    }

    fn change(&mut self, switch: usize, other_changes: usize) -> bool {
        let name = self.switches[switch].name;
        let definition = self.preprocessor.macros.get(name);
        let hole_value = self.preprocessor.hole_value();
        let mut is_met = false;
        for at in 0..self.switches[switch].values.len() {
            let value = self.switches[switch].values[at];
            self.preprocessor.set_value(name, value);
            self.changes.push((name, value));
            is_met = self.meet_requirements(other_changes);
            if is_met {
                break;
            }
            self.changes.pop();
        }
        self.preprocessor.macros.restore(name, definition);
        self.preprocessor.set_value(HOLE_NAME, Some(hole_value));
        is_met
    }

    /// `None` if the test is in error.
    fn result_of(&mut self, group: Record) -> Option<bool> {
        self.reread(group, |preprocessor| match preprocessor.passes(group.test) {
            Ok(result) => Some(result),
            Err(_) => preprocessor.is_directive_unknown().then_some(false),
        })
    }

    fn read_mentions(&mut self, group: Record, mentions: &mut Mentions) -> Vec<usize> {
        let mut tokens = Vec::new();
        self.reread(group, |preprocessor| {
            while group.test != Test::Always && !preprocessor.at_line_start {
                tokens.push(preprocessor.lex_in_line());
            }
        });
        let switches = mentions.read(group.test, &mut tokens, self.preprocessor);
        self.budget.spend(tokens.len());
        switches
    }

    /// Has `read` read a group's test again, and pays for that.
    fn reread<T>(&mut self, group: Record, read: impl FnOnce(&mut Preprocessor<'_, '_>) -> T) -> T {
        self.preprocessor.go_back_to(group);
        let outcome = read(self.preprocessor);
        self.preprocessor.drop_pending();
        self.preprocessor.rest_of_directive();
        self.budget.spend((self.preprocessor.scanner.at - group.span.start) as usize);
        outcome
    }
}
