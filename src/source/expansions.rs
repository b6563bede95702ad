//! Where the tokens that macros produce come from.

use super::{Name, Span};

/// The record of a shader's macro expansions. Each takes a range of offsets above
/// [`Span::EXPANDED`], one for each token of the macro's body.
#[derive(Clone, Debug, Default)]
pub(crate) struct Expansions {
    expansions: Vec<Expansion>,
    /// Where each token of every macro body is written.
    body_spans: Vec<Span>,
    offsets_taken: u32,
}

#[derive(Clone, Copy, Debug)]
struct Expansion {
    first_offset: u32,
    /// The body's first token in `body_spans`.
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
    /// Notes where the next token of a macro's body is written.
    pub fn push_body_token(&mut self, span: Span) {
        self.body_spans.push(span);
    }

    /// Notes a call of a macro whose body is `len` tokens from number `body`, and returns the
    /// offset of the first token that it produces.
    pub fn push(&mut self, name: Name, call: Span, body: u32, len: u32) -> u32 {
        let first_offset = Span::EXPANDED + self.offsets_taken;
        self.offsets_taken += len;
        self.expansions.push(Expansion { first_offset, body, name, call: self.used_at(call) });
        first_offset
    }

    /// The text that `span` stands for: a macro's tokens count as the outermost call.
    pub fn used_at(&self, span: Span) -> Span {
        let start = self.containing(span.start).map_or(span.start, |it| it.call.start);
        let end = self.containing(span.end.saturating_sub(1)).map_or(span.end, |it| it.call.end);
        // A macro may reorder its arguments.
        Span::new(start.min(end), start.max(end))
    }

    /// The definition that `span` starts in, with as much of `span` as lies in the same one.
    pub fn origin(&self, span: Span) -> Option<Origin> {
        let expansion = self.containing(span.start)?;
        let written = |offset: u32| {
            self.body_spans.get((expansion.body + offset - expansion.first_offset) as usize)
        };
        let last = span.end.saturating_sub(1);
        let ends_here = self.containing(last).is_some_and(|it| std::ptr::eq(it, expansion));
        let first = *written(span.start)?;
        let last = if ends_here && last > span.start { *written(last)? } else { first };
        Some(Origin { name: expansion.name, written: first.to(last) })
    }

    /// The calls of macros, each as the outermost one that led to it.
    pub fn calls(&self) -> impl Iterator<Item = Span> {
        self.expansions.iter().map(|it| it.call)
    }

    fn containing(&self, offset: u32) -> Option<&Expansion> {
        if offset < Span::EXPANDED {
            return None;
        }
        let after = self.expansions.partition_point(|it| it.first_offset <= offset);
        self.expansions.get(after.checked_sub(1)?)
    }
}
