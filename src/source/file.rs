//! One shader's text, and the way back to it from a [`Span`].

use super::{Expansions, Span, Stage};

#[derive(Clone, Debug)]
pub(crate) struct File {
    pub stage: Stage,
    /// The text as it was given.
    pub text: Box<str>,
    /// The line continuations that were cut out before lexing, in order.
    splices: Vec<Splice>,
    pub expansions: Expansions,
    /// In the order of the text.
    pub line_directives: Vec<LineDirective>,
}

#[derive(Clone, Copy, Debug)]
struct Splice {
    /// The offset in the spliced text.
    at: u32,
    /// The bytes cut so far, this continuation's included.
    removed: u32,
}

/// The effect of one `#line`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct LineDirective {
    /// The first line of the text that it applies to.
    pub from_line: u32,
    /// That line's new number.
    pub line: i32,
    /// The value of `__FILE__` from there on.
    pub source_string: i32,
}

impl File {
    pub fn new(stage: Stage, text: &str) -> Self {
        Self {
            stage,
            text: text.into(),
            splices: Vec::new(),
            expansions: Expansions::default(),
            line_directives: Vec::new(),
        }
    }

    /// The text without its backslash-newline pairs, if it has any. Spans count in that text.
    pub fn splice_lines(&mut self) -> Option<String> {
        let bytes = self.text.as_bytes();
        let mut spliced = String::new();
        // How much of the text has been copied or cut.
        let mut copied = 0;
        for backslash in memchr::memchr_iter(b'\\', bytes) {
            let length = match bytes[backslash + 1..] {
                [b'\r', b'\n', ..] => 3,
                [b'\r' | b'\n', ..] => 2,
                _ => continue,
            };
            spliced.push_str(&self.text[copied..backslash]);
            copied = backslash + length;
            let at = spliced.len() as u32;
            self.splices.push(Splice { at, removed: copied as u32 - at });
        }
        (copied > 0).then(|| spliced + &self.text[copied..])
    }

    /// The bytes of [`File::text`] that `span` stands for. They are whole characters of that text,
    /// whatever the span is, so the result is safe to slice with.
    pub fn resolve(&self, span: Span) -> Span {
        let used = self.expansions.used_at(span);
        let start = self.unsplice(used.start);
        // By way of the last byte, so that a continuation just after the span is left out.
        let end = if used.end > used.start { self.unsplice(used.end - 1) + 1 } else { start };
        let length = self.text.len() as u32;
        let is_boundary = |offset: &u32| self.text.is_char_boundary(*offset as usize);
        let start = (0..=start.min(length)).rfind(is_boundary).unwrap_or(0);
        Span::new(start, (end..length).find(is_boundary).unwrap_or(length))
    }

    /// The text of a token or phrase as it is written, in a macro's definition if need be.
    pub fn spelling(&self, span: Span) -> &str {
        let written = self.expansions.origin(span).map_or(span, |origin| origin.written);
        self.text.get(self.resolve(written).range()).unwrap_or_default()
    }

    /// From an offset in the spliced text to that of the same byte in [`File::text`].
    fn unsplice(&self, offset: u32) -> u32 {
        let before = self.splices.partition_point(|splice| splice.at <= offset);
        offset + self.splices[..before].last().map_or(0, |splice| splice.removed)
    }

    /// The source string and line number that `#line` gives to a line of the text.
    pub fn renumber(&self, line: u32) -> (i32, i32) {
        let before = self.line_directives.partition_point(|directive| directive.from_line <= line);
        match self.line_directives[..before].last() {
            Some(latest) => {
                let lines_passed = line - latest.from_line;
                (latest.source_string, latest.line.wrapping_add_unsigned(lines_passed))
            }
            None => (0, line as i32),
        }
    }
}
