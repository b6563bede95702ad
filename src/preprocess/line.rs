//! `#line`, and the numbers that it gives to the lines after it.

use super::Preprocessor;
use crate::diagnostic::{Code, Report};
use crate::lang::{Feature, HAS_NATIVE_SPECS, Version};
use crate::source::{LineDirective, LineMap, Span};

/// How much more than a `#line` says is the number of the line after it.
pub(crate) fn line_offset(version: Version) -> i32 {
    let numbers_itself = Feature::LineNumbersItself.ways().any(|way| way.has_version(version));
    (HAS_NATIVE_SPECS && numbers_itself).into()
}

impl Preprocessor<'_, '_> {
    pub(super) fn line(&mut self) -> Result<(), Report> {
        let (line, source_string) = self.line_numbers()?;
        let line = line.saturating_add(line_offset(self.out.version));
        let line_end = self.last_byte_read();
        let (current_string, _) = self.renumbered(line_end);
        let source_string = source_string.unwrap_or(current_string);
        let from_line = self.line_of(line_end) + 1;
        // The numbers of the `#line` before this one reach as far as here.
        self.check_line_number(line_end);
        self.out.file.line_directives.push(LineDirective { from_line, line, source_string });
        Ok(())
    }

    /// Reports a `#line` whose numbers have run out by the time the text reaches `span`.
    pub(super) fn check_line_number(&mut self, span: Span) {
        let Some(latest) = self.out.file.line_directives.last() else { return };
        let line = self.lines().line(self.out.file.resolve(span).start);
        let lines_passed = line.saturating_sub(latest.from_line);
        if latest.line.saturating_add_unsigned(lines_passed) == i32::MAX {
            let message = "after `#line`, the line numbers no longer fit in an `int`";
            self.sink.push(Report::error(Code::NUMBER_TOO_LARGE, span, message));
        }
    }

    /// The values of `__FILE__` and `__LINE__` at the end of `span`.
    pub(super) fn renumbered(&self, span: Span) -> (i32, i32) {
        self.out.file.renumber(self.line_of(span))
    }

    /// Their values at the end of the text so far.
    pub(super) fn numbers_at_end(&self) -> (i32, i32) {
        self.out.file.renumber(self.lines().line(self.out.file.text.len() as u32))
    }

    /// Once a directive has been read, this is on its last line.
    pub(super) fn last_byte_read(&self) -> Span {
        Span::new(self.scanner.at - 1, self.scanner.at)
    }

    /// The line of the text that `span` ends on.
    fn line_of(&self, span: Span) -> u32 {
        self.lines().line(self.out.file.resolve(span).end.saturating_sub(1))
    }

    fn lines(&self) -> &LineMap {
        self.lines.get_or_init(|| LineMap::new(&self.out.file.text))
    }
}
