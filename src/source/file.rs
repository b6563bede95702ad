//! One shader's text, and the way back to it from a [`Span`].

use std::borrow::Cow;

use super::{Expansions, Span, Splices, Stage};

#[derive(Clone, Debug)]
pub(crate) struct File {
    pub stage: Stage,
    /// The text as it was given.
    pub text: String,
    splices: Splices,
    pub expansions: Expansions,
    /// In the order of the text.
    pub line_directives: Vec<LineDirective>,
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
    /// One with no text yet.
    pub fn new(stage: Stage) -> Self {
        Self {
            stage,
            text: String::new(),
            splices: Splices::default(),
            expansions: Expansions::default(),
            line_directives: Vec::new(),
        }
    }

    /// Adds to the text, and gives that much without its line continuations. Spans count in what
    /// this gives.
    pub fn append<'t>(&mut self, text: &'t str) -> Cow<'t, str> {
        let offset = self.text.len();
        self.text += text;
        self.splices.cut(text, offset)
    }

    /// The bytes of [`File::text`] that `span` stands for. They are whole characters of that text,
    /// whatever the span is, so the result is safe to slice with.
    pub fn resolve(&self, span: Span) -> Span {
        let Span { start, end } = self.splices.restore(self.expansions.used_at(span));
        let length = self.text.len() as u32;
        let is_boundary = |offset: &u32| self.text.is_char_boundary(*offset as usize);
        let start = (0..=start.min(length)).rfind(is_boundary).unwrap_or(0);
        Span::new(start, (end..length).find(is_boundary).unwrap_or(length))
    }

    /// The text of a token or phrase as it is written, in a macro's definition if need be.
    pub fn spelling(&self, span: Span) -> &str {
        if let Some(pasted) = self.expansions.pasted(span) {
            return pasted;
        }
        let written = self.expansions.origin(span).map_or(span, |origin| origin.written);
        self.text.get(self.resolve(written).range()).unwrap_or_default()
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
