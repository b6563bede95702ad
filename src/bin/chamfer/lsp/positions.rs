//! Between byte offsets and the protocol's lines and columns.

use std::ops::Range;

use lsp_types::Position;

use super::{Answer, invalid};
use crate::project::Text;

/// What a column counts.
#[derive(Clone, Copy, PartialEq)]
pub enum Encoding {
    Utf8,
    Utf16,
}

impl Encoding {
    pub fn length(self, text: &str) -> u32 {
        (if self == Self::Utf8 { text.len() } else { text.encode_utf16().count() }) as u32
    }

    pub fn range(self, text: &Text, range: &Range<usize>) -> lsp_types::Range {
        let [start, end] = [range.start, range.end].map(|offset| {
            let (line, before) = text.locate(offset);
            Position::new(line as u32, self.length(before))
        });
        lsp_types::Range { start, end }
    }

    /// As the protocol has it, a column past its line's end stands for that end.
    pub fn offset(self, text: &Text, Position { line, character }: Position) -> Answer<usize> {
        let starts = text.line_starts();
        let Some(&start) = starts.get(line as usize) else {
            // Some editors give the end of a text as the start of one more line.
            let is_end = (line as usize, character) == (starts.len(), 0);
            let message = format!("{} has no line {}", text.path.display(), u64::from(line) + 1);
            return is_end.then_some(text.content.len()).ok_or_else(|| invalid(message));
        };
        let mut column = 0;
        let found = text.content[start..].find(|c: char| {
            column += self.length(c.encode_utf8(&mut [0; 4]));
            column > character || matches!(c, '\n' | '\r')
        });
        Ok(found.map_or(text.content.len(), |at| start + at))
    }

    pub fn offsets(self, text: &Text, range: lsp_types::Range) -> Answer<Range<usize>> {
        let range = self.offset(text, range.start)?..self.offset(text, range.end)?;
        (range.start <= range.end)
            .then_some(range)
            .ok_or_else(|| invalid("a range ends before it starts".into()))
    }
}
