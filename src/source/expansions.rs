//! Where the tokens that macros produce come from.

use std::ops::Range;

use super::{Name, Span};

/// The record of a shader's macro expansions. Each takes a range of offsets above
/// [`Span::EXPANDED`], one for each token of the macro's body.
#[derive(Clone, Debug, Default)]
pub(crate) struct Expansions {
    expansions: Vec<Expansion>,
    /// Where each parameter and each token of the body is written, macro after macro.
    macro_tokens: Vec<Span>,
    offsets_taken: u32,
    /// The spelling of each token that `##` has made, by its offset.
    pasted: Vec<(u32, Box<str>)>,
}

/// The body of a token that `##` has made, which is written nowhere.
const UNWRITTEN: Range<u32> = u32::MAX - 1..u32::MAX;

#[derive(Clone, Copy, Debug)]
struct Expansion {
    first_offset: u32,
    /// The body's first token in `macro_tokens`.
    body: u32,
    name: Name,
    /// The outermost macro call that led here; always in the text itself.
    call: Span,
}

/// A token that came out of a macro's body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Origin {
    pub name: Name,
    /// The token in the macro's definition.
    pub written: Span,
}

impl Expansions {
    /// Notes where the next token of a macro's definition is written.
    pub fn push_macro_token(&mut self, span: Span) {
        self.macro_tokens.push(span);
    }

    /// Notes a call of a macro, and gives an offset for each token of its body. `body` numbers
    /// those in the order of [`Self::push_macro_token`].
    pub fn push(&mut self, name: Name, call: Span, body: Range<u32>) -> Range<u32> {
        let first_offset = Span::EXPANDED + self.offsets_taken;
        let length = body.end - body.start;
        self.offsets_taken += length;
        let call = self.used_at(call);
        self.expansions.push(Expansion { first_offset, body: body.start, name, call });
        first_offset..first_offset + length
    }

    /// Notes a token that `##` has made in a call of a macro, and gives its span.
    pub fn push_pasted(&mut self, name: Name, call: Span, spelling: &str) -> Span {
        let Range { start, end } = self.push(name, call, UNWRITTEN);
        self.pasted.push((start, spelling.into()));
        Span::new(start, end)
    }

    /// The spelling of the token that `span` starts with, if `##` has made it.
    pub fn pasted(&self, span: Span) -> Option<&str> {
        let found = self.pasted.binary_search_by_key(&span.start, |(offset, _)| *offset).ok()?;
        Some(&self.pasted[found].1)
    }

    /// The text that `span` stands for: a macro's tokens count as the outermost call.
    pub fn used_at(&self, span: Span) -> Span {
        let start = self.containing(span.start).map_or(span.start, |first| first.call.start);
        let last_offset = span.end.saturating_sub(1);
        let end = self.containing(last_offset).map_or(span.end, |last| last.call.end);
        // A macro may reorder its arguments.
        Span::new(start.min(end), start.max(end))
    }

    /// The definition that `span` starts in, with as much of `span` as lies in the same one.
    pub fn origin(&self, span: Span) -> Option<Origin> {
        let expansion = self.containing(span.start)?;
        let written = |offset: u32| {
            let in_body = offset - expansion.first_offset;
            self.macro_tokens.get((expansion.body + in_body) as usize).copied()
        };
        let last_offset = span.end.saturating_sub(1);
        let ends_here =
            self.containing(last_offset).is_some_and(|last| std::ptr::eq(last, expansion));
        let first = written(span.start)?;
        let last =
            if ends_here && last_offset > span.start { written(last_offset)? } else { first };
        Some(Origin { name: expansion.name, written: first.to(last) })
    }

    /// The macro whose body's first token is at `start`.
    pub fn macro_begun_at(&self, start: u32) -> Option<Name> {
        let expansion = self.containing(start)?;
        (expansion.first_offset == start).then_some(expansion.name)
    }

    /// The macro whose body's last token ends at `end`.
    pub fn macro_ended_at(&self, end: u32) -> Option<Name> {
        let expansion = self.containing(end.checked_sub(1)?)?;
        let is_last =
            end == Span::EXPANDED + self.offsets_taken || self.macro_begun_at(end).is_some();
        is_last.then_some(expansion.name)
    }

    /// The calls of macros, each as the outermost one that led to it.
    pub fn calls(&self) -> impl Iterator<Item = Span> {
        self.expansions.iter().map(|expansion| expansion.call)
    }

    /// The expansion that an offset belongs to, unless it is a byte of the text.
    fn containing(&self, offset: u32) -> Option<&Expansion> {
        if offset < Span::EXPANDED {
            return None;
        }
        let after = self.expansions.partition_point(|expansion| expansion.first_offset <= offset);
        self.expansions.get(after.checked_sub(1)?)
    }
}
