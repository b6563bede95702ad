//! Text that is not known.
//!
//! A [`HOLE`] is one token with the word or number that it touches, but the scanner has passed that
//! word before it meets the hole. So such tokens are masked in the text that the scanner reads:
//!
//! ```text
//! vec¤ a = b¤.xy * 1.¤;    ─▶    ░░░░ a = ░░.xy * ░░░;
//! ```

use std::borrow::Cow;

use memchr::memmem::Finder;

use super::scanner::{MASK, Scanner};
use super::{HOLE, Preprocessor, TokenKind};
use crate::source::Span;

/// `text` with a [`MASK`] for each byte of each token that has a hole in it.
pub(super) fn mask_holes(text: Cow<'_, str>) -> Cow<'_, str> {
    let mut encoded = [0; 4];
    let holes = Finder::new(HOLE.encode_utf8(&mut encoded));
    let mut masked = String::new();
    while let Some(distance) = holes.find(&text.as_bytes()[masked.len()..]) {
        let hole = masked.len() + distance;
        // Only from the start of a token can one tell whether a point or a sign belongs to it.
        let may_be_in_token = |character: char| is_in_word(character) || ".+-".contains(character);
        let mut start =
            masked.len() + text[masked.len()..hole].trim_end_matches(may_be_in_token).len();
        let mut end = token_end(&text, start);
        while end <= hole {
            start = end;
            end = token_end(&text, start);
        }
        masked += &text[masked.len()..start];
        masked.extend(std::iter::repeat_n(char::from(MASK), end - start));
    }
    if masked.is_empty() {
        return text;
    }
    masked += &text[masked.len()..];
    Cow::Owned(masked)
}

fn is_in_word(character: char) -> bool {
    is_letter(character) || may_be_digit(character)
}

fn is_letter(character: char) -> bool {
    character.is_ascii_alphabetic() || character == '_'
}

fn may_be_digit(character: char) -> bool {
    character.is_ascii_digit() || character == HOLE
}

/// Where the word, number, point or sign at `start` ends.
fn token_end(text: &str, start: usize) -> usize {
    let token = &text[start..];
    let follows_operand = text[..start].ends_with(|last| is_in_word(last) || ")]".contains(last));
    let digits = token.strip_prefix('.').filter(|_| !follows_operand).unwrap_or(token);
    if !digits.starts_with(may_be_digit) {
        return start + (token.len() - token.trim_start_matches(is_in_word).len()).max(1);
    }
    let is_number = !token.starts_with(HOLE);
    let mut rest = digits;
    loop {
        rest = rest.trim_start_matches(is_in_word);
        let end = text.len() - rest.len();
        let goes_on = match rest.split_at_checked(1) {
            // After a hole, a point and a letter select a field.
            Some((".", after)) => is_number || !after.starts_with(is_letter),
            Some(("+" | "-", after)) => {
                let mantissa = text[start..end].strip_suffix(['e', 'E']);
                mantissa.is_some_and(|mantissa| !mantissa.ends_with(is_letter))
                    && after.starts_with(may_be_digit)
            }
            _ => false,
        };
        if !goes_on {
            return end;
        }
        rest = &rest[1..];
    }
}

impl<'t> Preprocessor<'_, 't> {
    /// The text of `span` up to its first hole, if it has one outside comments.
    #[inline]
    pub(super) fn before_hole(&self, span: Span) -> Option<&'t str> {
        self.context.as_ref()?;
        let mut scanner = Scanner::new(self.text(span));
        loop {
            match scanner.next() {
                (TokenKind::Hole, hole) => return Some(&scanner.text[..hole.start as usize]),
                (TokenKind::End, _) => return None,
                _ => {}
            }
        }
    }

    /// Whether the meaning of the current directive depends on text that is not known.
    pub(super) fn is_directive_unknown(&self) -> bool {
        let Some(context) = &self.context else { return false };
        if context.unknown_directive == Some(self.directive_start) {
            return true;
        }
        let mut line = Scanner { at: self.directive_start, ..self.scanner };
        loop {
            match line.next().0 {
                TokenKind::Hole => return true,
                TokenKind::Newline | TokenKind::End => return false,
                _ => {}
            }
        }
    }

    /// Notes that the current directive depends on text that is not known.
    pub(super) fn note_unknown(&mut self) {
        if let Some(context) = &mut self.context {
            context.unknown_directive = Some(self.directive_start);
        }
        if let Some(notes) = &mut self.out.notes {
            notes.is_partial = true;
        }
    }

    /// What a hole counts as in a directive.
    #[cold]
    pub(super) fn hole_value(&mut self) -> i32 {
        self.note_unknown();
        self.context.as_ref().map_or(0, |context| context.hole_value)
    }
}
