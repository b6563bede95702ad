//! Finds the fewest changes of macros that turn a group on.
//!
//! The group's own test must hold, and those of its earlier siblings must not. Whichever of these
//! is not met, one of the macros in it has to change, so only those are tried: first one change in
//! all, then two, and so on. Each try runs the real tests again.

use super::conditional::Test;
use super::context::HOLE_NAME;
use super::groups::Record;
use super::macros::{DEFINED, Form, Predefined};
use super::version::HIGH_PRECISION;
use super::{Assumption, HOLE, Preprocessor, TokenKind};
use crate::lang::{BinaryOp, Version};
use crate::source::Name;

const MOST_CHANGES: usize = 6;
/// For one group.
const MOST_MACROS: usize = 64;
const MOST_NUMBERS: usize = 24;
const MOST_TRIES: usize = 1000;
/// For one shader. three.js's largest material takes a tenth of it.
const MOST_BYTES_READ: usize = 2 << 20;

/// How much of a shader's tests has been read again.
#[derive(Default)]
pub(super) struct Budget {
    bytes_read: usize,
}

/// A test, and the result that it must have.
struct Requirement {
    of: Record,
    result: bool,
    /// The places in [`Search::macros`] of those that it reads.
    macros: Vec<usize>,
}

/// A macro that a test reads, itself or through other macros.
struct Mention {
    name: Name,
    is_tested_for_existence: bool,
    is_expanded: bool,
    /// What it may become, the plainest first.
    values: Vec<Option<i32>>,
    /// It has been changed, or no change of it has helped, on the way to the current try.
    is_settled: bool,
}

struct Search<'s, 'a, 't> {
    preprocessor: &'s mut Preprocessor<'a, 't>,
    budget: &'s mut Budget,
    requirements: Vec<Requirement>,
    macros: Vec<Mention>,
    /// Those that the tests compare with.
    numbers: Vec<i32>,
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
            macros: Vec::new(),
            numbers: Vec::new(),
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

    /// What a build may make of a macro, before any number that a test compares it with.
    fn freedom(&self, name: Name) -> Freedom {
        if name == HOLE_NAME {
            return Freedom::AnyNumber;
        }
        let spelling = &self.out.names[name];
        let depends_on_device = self.extension_of_macro(spelling).is_some()
            || (spelling == HIGH_PRECISION && self.out.version == Version::Essl100);
        let is_reserved = spelling.starts_with("GL_") || spelling.starts_with("__");
        let may_change = |context: &super::Context<'_>| {
            context.surroundings.may_change(spelling, self.macros.is_defined(name))
        };
        if (is_reserved && !depends_on_device) || !self.context.as_ref().is_some_and(may_change) {
            Freedom::None
        } else if depends_on_device {
            Freedom::OneOrUndefined
        } else {
            Freedom::AnyNumber
        }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Freedom {
    None,
    OneOrUndefined,
    AnyNumber,
}

/// The tests that decide whether a group is the live one of its `#if`, and their results if it is.
fn deciding_tests(groups: &[Record], group: usize) -> impl Iterator<Item = (Record, bool)> {
    let siblings = std::iter::successors(Some(group), |&later| groups[later].sibling);
    siblings.map(move |sibling| (groups[sibling], sibling == group))
}

impl Search<'_, '_, '_> {
    /// Leaves what it finds in `changes`.
    fn run(&mut self, groups: &[Record], group: usize) {
        for (of, result) in deciding_tests(groups, group) {
            if self.is_spent() {
                return;
            }
            let macros = self.read_mentions(of);
            self.requirements.push(Requirement { of, result, macros });
        }
        for at in 0..self.macros.len() {
            self.macros[at].values = self.values(&self.macros[at]);
        }
        let changeable = self.macros.iter().filter(|mention| !mention.values.is_empty()).count();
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
                self.requirements.push(Requirement { of, result, macros: Vec::new() });
            }
        }
        for most_changes in 1..=changeable.min(MOST_CHANGES) {
            if self.meet_requirements(most_changes) {
                return;
            }
        }
    }

    fn is_spent(&self) -> bool {
        self.tries > MOST_TRIES
            || self.budget.bytes_read > MOST_BYTES_READ
            || self.preprocessor.out.abandoned
    }

    /// Whether so many further changes are enough. It leaves the macros as it found them.
    fn meet_requirements(&mut self, most_changes: usize) -> bool {
        self.tries += 1;
        let mut unmet = None;
        for at in 0..self.requirements.len() {
            if self.is_spent() {
                return false;
            }
            let Requirement { of, result, .. } = self.requirements[at];
            if self.result_of(of) != Some(result) {
                unmet = Some(at);
                break;
            }
        }
        let Some(unmet) = unmet else { return true };
        if most_changes == 0 {
            return false;
        }
        let mut candidates = self.requirements[unmet].macros.clone();
        candidates.retain(|&candidate| !self.macros[candidate].is_settled);
        let is_met = candidates.iter().any(|&candidate| self.change(candidate, most_changes - 1));
        for candidate in candidates {
            self.macros[candidate].is_settled = false;
        }
        is_met
    }

    /// Whether some value of one macro, with so many changes of others, meets the requirements.
    fn change(&mut self, mention: usize, other_changes: usize) -> bool {
        self.macros[mention].is_settled = true;
        let name = self.macros[mention].name;
        let definition = self.preprocessor.macros.get(name);
        let hole_value = self.preprocessor.hole_value();
        let mut is_met = false;
        for at in 0..self.macros[mention].values.len() {
            let value = self.macros[mention].values[at];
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

    /// Has `read` read a group's test again, and pays for that.
    fn reread<T>(&mut self, group: Record, read: impl FnOnce(&mut Preprocessor<'_, '_>) -> T) -> T {
        self.preprocessor.directive_start = group.span.start;
        self.preprocessor.scanner.at = group.test_start;
        self.preprocessor.at_line_start = false;
        let outcome = read(self.preprocessor);
        self.preprocessor.drop_pending();
        self.budget.bytes_read += (self.preprocessor.scanner.at - group.span.start) as usize;
        outcome
    }

    /// `None` if the test is in error.
    fn result_of(&mut self, group: Record) -> Option<bool> {
        self.reread(group, |preprocessor| preprocessor.passes(group.test).ok())
    }

    /// Takes note of the macros and numbers in a group's test, and gives the places of the macros.
    fn read_mentions(&mut self, group: Record) -> Vec<usize> {
        let mut tokens = Vec::new();
        self.reread(group, |preprocessor| {
            while group.test != Test::Always && !preprocessor.at_line_start {
                tokens.push(preprocessor.lex_in_line());
            }
        });
        let mut mentioned = Vec::new();
        let mut expanded = Vec::new();
        let mut tests_existence = group.test != Test::Expression;
        let mut is_negated = false;
        // The bodies of the macros join the queue, so those that the test names come first.
        let mut read = 0;
        while let Some(&token) = tokens.get(read) {
            read += 1;
            let name = match token.kind {
                TokenKind::Identifier if token.name() == DEFINED => {
                    tests_existence = true;
                    continue;
                }
                TokenKind::Identifier => token.name(),
                TokenKind::Hole => HOLE_NAME,
                TokenKind::Int | TokenKind::Uint => {
                    let number = self.preprocessor.out.literals.value(token).as_i32();
                    self.note_number(if is_negated { number.wrapping_neg() } else { number });
                    continue;
                }
                kind => {
                    is_negated = kind == TokenKind::Binary(BinaryOp::Subtract);
                    continue;
                }
            };
            let is_expanded = !std::mem::take(&mut tests_existence) || name == HOLE_NAME;
            let Some(place) = self.note_macro(name, is_expanded) else { continue };
            if !mentioned.contains(&place) {
                mentioned.push(place);
            }
            let macros = &self.preprocessor.macros;
            if let Some(id) = macros.get(name).filter(|_| is_expanded && !expanded.contains(&place))
            {
                expanded.push(place);
                tokens.extend(macros.body(&macros[id]));
                if let Form::Predefined(Predefined::Number(number)) = macros[id].form {
                    self.note_number(number as i32);
                }
            }
        }
        self.budget.bytes_read += tokens.len();
        mentioned
    }

    fn note_number(&mut self, number: i32) {
        if self.numbers.len() < MOST_NUMBERS && !self.numbers.contains(&number) {
            self.numbers.push(number);
        }
    }

    /// Gives its place, unless there are too many.
    fn note_macro(&mut self, name: Name, is_expanded: bool) -> Option<usize> {
        let known = self.macros.iter().position(|mention| mention.name == name);
        let place = known.unwrap_or(self.macros.len());
        if known.is_none() && place < MOST_MACROS {
            self.macros.push(Mention {
                name,
                is_tested_for_existence: false,
                is_expanded: false,
                values: Vec::new(),
                is_settled: false,
            });
        }
        let mention = self.macros.get_mut(place)?;
        mention.is_expanded |= is_expanded;
        mention.is_tested_for_existence |= !is_expanded;
        Some(place)
    }

    fn values(&self, mention: &Mention) -> Vec<Option<i32>> {
        let freedom = self.preprocessor.freedom(mention.name);
        let mut values = Vec::new();
        if freedom == Freedom::None {
            return values;
        }
        if !self.preprocessor.macros.is_defined(mention.name) {
            values.push(Some(1));
        } else if mention.is_tested_for_existence {
            values.push(None);
        }
        if mention.is_expanded && freedom == Freedom::AnyNumber {
            let around = |&number: &i32| [number, number.wrapping_add(1), number.wrapping_sub(1)];
            for number in [1, 0].into_iter().chain(self.numbers.iter().flat_map(around)) {
                if !values.contains(&Some(number)) {
                    values.push(Some(number));
                }
            }
        }
        values
    }
}
