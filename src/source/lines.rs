//! Line and column numbers. A line ends at a line feed, a carriage return, or the two together.

/// The offset just past each line end in `text`.
pub fn line_starts(text: &[u8]) -> impl Iterator<Item = usize> {
    memchr::memchr2_iter(b'\n', b'\r', text)
        .filter(|&at| text[at] == b'\n' || text.get(at + 1) != Some(&b'\n'))
        .map(|at| at + 1)
}

pub(crate) fn count_line_ends(text: &[u8]) -> u32 {
    line_starts(text).count() as u32
}

/// Where the lines of a text start.
#[derive(Debug)]
pub(crate) struct LineMap<'a> {
    text: &'a str,
    starts: Vec<u32>,
}

impl<'a> LineMap<'a> {
    pub fn new(text: &'a str) -> Self {
        let later = line_starts(text.as_bytes()).map(|start| start as u32);
        Self { text, starts: std::iter::once(0).chain(later).collect() }
    }

    /// The line of a byte, from 1.
    pub fn line(&self, offset: u32) -> u32 {
        self.starts.partition_point(|&start| start <= offset) as u32
    }

    /// The column of a byte, in characters, from 1.
    pub fn column(&self, offset: u32) -> u32 {
        let start = self.starts[self.line(offset) as usize - 1];
        let before = self.text.get(start as usize..offset as usize).unwrap_or_default();
        before.chars().count() as u32 + 1
    }
}
