//! Line continuations, which are cut out of a text before it is lexed.

use std::borrow::Cow;

use super::Span;

/// Where the backslash-newline pairs of a text were, in order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Splices(Vec<Splice>);

#[derive(Clone, Copy, Debug)]
struct Splice {
    /// The offset in the spliced text.
    at: u32,
    /// The bytes cut so far, this continuation's included.
    removed: u32,
}

impl Splices {
    /// `text` without its continuations. `offset` bytes before it have been through here already.
    pub fn cut<'t>(&mut self, text: &'t str, offset: usize) -> Cow<'t, str> {
        let bytes = text.as_bytes();
        let mut removed = self.0.last().map_or(0, |splice| splice.removed);
        let mut spliced = String::new();
        // How much of the text has been copied or cut.
        let mut copied = 0;
        for backslash in memchr::memchr_iter(b'\\', bytes) {
            let length = match bytes[backslash + 1..] {
                [b'\r', b'\n', ..] => 3,
                [b'\r' | b'\n', ..] => 2,
                _ => continue,
            };
            spliced.push_str(&text[copied..backslash]);
            copied = backslash + length;
            removed += length as u32;
            self.0.push(Splice { at: (offset + copied) as u32 - removed, removed });
        }
        if copied == 0 { Cow::Borrowed(text) } else { Cow::Owned(spliced + &text[copied..]) }
    }

    /// From a span of the spliced text to the same bytes of the text as it was given.
    pub fn restore(&self, span: Span) -> Span {
        let start = self.unsplice(span.start);
        // By way of the last byte, so that a continuation just after the span is left out.
        let end = if span.end > span.start { self.unsplice(span.end - 1) + 1 } else { start };
        Span::new(start, end)
    }

    fn unsplice(&self, offset: u32) -> u32 {
        let before = self.0.partition_point(|splice| splice.at <= offset);
        offset + self.0[..before].last().map_or(0, |splice| splice.removed)
    }
}
