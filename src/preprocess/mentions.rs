//! The macros that some tests read, and the values that are worth trying for each.

use super::conditional::Test;
use super::context::{Context, HOLE_NAME};
use super::macros::{DEFINED, Form, Predefined};
use super::predefined::HIGH_PRECISION;
use super::{Preprocessor, Token, TokenKind};
use crate::lang::{BinaryOp, Version};
use crate::source::Name;

const MOST_MACROS: usize = 64;
const MOST_NUMBERS: usize = 24;

#[derive(Default)]
pub(super) struct Mentions {
    macros: Vec<Mention>,
    /// Those that the tests compare with.
    numbers: Vec<i32>,
}

struct Mention {
    name: Name,
    is_tested_for_existence: bool,
    is_expanded: bool,
}

/// A macro, and what another build may make of it.
pub(super) struct Switch {
    pub name: Name,
    /// The plainest first. Empty if it cannot change.
    pub values: Vec<Option<i32>>,
}

/// What a build may define a macro as.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Freedom {
    Fixed,
    OneOrUndefined,
    AnyNumber,
}

impl Mentions {
    /// Takes note of a test, and gives the places of its macros among [`Self::switches`]. The bodies
    /// of those join `tokens`, so that the macros which the test itself names come first.
    pub fn read(
        &mut self,
        test: Test,
        tokens: &mut Vec<Token>,
        from: &Preprocessor<'_, '_>,
    ) -> Vec<usize> {
        let mut places = Vec::new();
        let mut expanded = Vec::new();
        let mut tests_existence = test != Test::Expression;
        let mut is_negated = false;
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
                    let number = from.out.literals.value(token).as_i32();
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
            if !places.contains(&place) {
                places.push(place);
            }
            if is_expanded
                && !expanded.contains(&place)
                && let Some(id) = from.macros.get(name)
            {
                expanded.push(place);
                tokens.extend(from.macros.body(&from.macros[id]));
                if let Form::Predefined(Predefined::Number(number) | Predefined::Assumed(number)) =
                    from.macros[id].form
                {
                    self.note_number(number as i32);
                }
            }
        }
        places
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
            self.macros.push(Mention { name, is_tested_for_existence: false, is_expanded });
        }
        let mention = self.macros.get_mut(place)?;
        mention.is_expanded |= is_expanded;
        mention.is_tested_for_existence |= !is_expanded;
        Some(place)
    }

    pub fn switches(&self, from: &Preprocessor<'_, '_>) -> Vec<Switch> {
        let mut numbers = vec![1, 0];
        for &number in &self.numbers {
            for near in [number, number.wrapping_add(1), number.wrapping_sub(1)] {
                if !numbers.contains(&near) {
                    numbers.push(near);
                }
            }
        }
        let switch = |mention: &Mention| Switch {
            name: mention.name,
            values: mention.values(&numbers, from),
        };
        self.macros.iter().map(switch).collect()
    }
}

impl Mention {
    fn values(&self, numbers: &[i32], from: &Preprocessor<'_, '_>) -> Vec<Option<i32>> {
        let mut values = Vec::new();
        let freedom = from.freedom(self.name);
        if freedom == Freedom::Fixed {
            return values;
        }
        let is_defined = from.macros.is_defined(self.name);
        if is_defined && self.is_tested_for_existence {
            values.push(None);
        }
        if self.is_expanded && freedom == Freedom::AnyNumber {
            values.extend(numbers.iter().copied().map(Some));
        } else if !is_defined {
            values.push(Some(1));
        }
        values
    }
}

impl Preprocessor<'_, '_> {
    fn freedom(&self, name: Name) -> Freedom {
        if name == HOLE_NAME {
            return Freedom::AnyNumber;
        }
        let spelling = &self.out.names[name];
        // ESSL 3.00 always has `highp`.
        let depends_on_device = self.extension_of_macro(spelling).is_some()
            || (spelling == HIGH_PRECISION && self.out.version == Version::Essl100);
        let is_reserved = spelling.starts_with("GL_") || spelling.starts_with("__");
        let is_defined = self.macros.is_defined(name);
        let allows = |context: &Context<'_>| context.surroundings.may_change(spelling, is_defined);
        if (is_reserved && !depends_on_device) || !self.context.as_ref().is_some_and(allows) {
            Freedom::Fixed
        } else if depends_on_device {
            Freedom::OneOrUndefined
        } else {
            Freedom::AnyNumber
        }
    }
}
