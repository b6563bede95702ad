//! The pieces of source that one diagnostic shows.
//!
//! The renderer prints whole lines as they are, and a minified shader is one long line. So it is
//! given a small file in place of the real one: a printable row for each line that has a label,
//! cut to the label's surroundings, with the real line and column numbers.

use std::ops::Range;

use codespan_reporting::files::{Error, Files};

use crate::project::assembly::Place;
use crate::project::files::Text;
use crate::project::printable::{printable, printable_path};

/// The most characters shown on either side of where a label starts.
const REACH: usize = 100;
const CUT: &str = "…";

#[derive(Default)]
pub struct Excerpts {
    /// One for each file that has a label.
    files: Vec<Excerpt>,
}

struct Excerpt {
    name: String,
    text: String,
    rows: Vec<Row>,
    /// The location of each label, by its offset in `text`.
    labels: Vec<(usize, Place)>,
}

#[derive(Clone)]
struct Row {
    line: usize,
    /// What it shows of the real file.
    source: Range<usize>,
    /// Where it is in the excerpt's text.
    range: Range<usize>,
    /// Where its source starts there, past the mark of a cut.
    body: usize,
}

impl Excerpts {
    /// Gives the file and the range that stand for a location, as far as its first row goes.
    /// Locations must come file by file, and in rising order.
    pub fn include(&mut self, at: &Place) -> (usize, Range<usize>) {
        if self.files.last().is_none_or(|excerpt| !excerpt.is_of(&at.file)) {
            let name = printable_path(&at.file.path);
            self.files.push(Excerpt { name, text: String::new(), rows: vec![], labels: vec![] });
        }
        let file = self.files.len() - 1;
        (file, self.files[file].include(at))
    }
}

impl Excerpt {
    fn is_of(&self, file: &Text) -> bool {
        self.labels.first().is_some_and(|(_, place)| place.is_in(file))
    }

    fn include(&mut self, at: &Place) -> Range<usize> {
        let text = &at.file.content;
        let Range { start, end } = at.range;
        let row = match self.rows.last() {
            Some(row) if start <= row.source.end => row.clone(),
            _ => self.add_row(text, start, at.line()),
        };
        // From an offset in the file to one in the excerpt. What `printable` puts in place of a
        // character may have another length.
        let shown = |offset: usize| {
            row.body + printable(&text[row.source.start..offset.clamp(start, row.source.end)]).len()
        };
        self.labels.push((shown(start), at.clone()));
        shown(start)..shown(end)
    }

    fn add_row(&mut self, text: &str, around: usize, line: usize) -> Row {
        if self.rows.last().is_some_and(|above| above.line + 1 < line) {
            // The renderer prints a lone row between two labels, but marks a gap for two.
            let gap = Row { line, source: 0..0, range: 0..0, body: 0 };
            self.rows.extend([gap.clone(), gap]);
        }
        let (before, cut_before) = reach(text[..around].chars().rev());
        let (after, cut_after) = reach(text[around..].chars());
        let source = around - before..around + after;
        let start = self.text.len();
        self.text += &format!("{cut_before}{}{cut_after}\n", printable(&text[source.clone()]));
        let row =
            Row { line, source, range: start..self.text.len(), body: start + cut_before.len() };
        self.rows.push(row.clone());
        row
    }
}

/// How many bytes of the line to show in one direction, and the mark to put past them.
fn reach(characters: impl Iterator<Item = char>) -> (usize, &'static str) {
    let mut line = characters.take_while(|c| !matches!(c, '\n' | '\r')).fuse();
    let bytes = line.by_ref().take(REACH).map(char::len_utf8).sum();
    (bytes, line.next().map_or("", |_| CUT))
}

impl<'a> Files<'a> for Excerpts {
    type FileId = usize;
    type Name = &'a str;
    type Source = &'a str;

    fn name(&'a self, file: usize) -> Result<&'a str, Error> {
        Ok(&self.files[file].name)
    }

    fn source(&'a self, file: usize) -> Result<&'a str, Error> {
        Ok(&self.files[file].text)
    }

    fn line_index(&self, file: usize, offset: usize) -> Result<usize, Error> {
        let Excerpt { rows, text, .. } = &self.files[file];
        let row = rows.iter().position(|row| row.range.contains(&offset));
        row.ok_or(Error::IndexTooLarge { given: offset, max: text.len() })
    }

    fn line_range(&self, file: usize, row: usize) -> Result<Range<usize>, Error> {
        Ok(self.files[file].rows[row].range.clone())
    }

    fn line_number(&self, file: usize, row: usize) -> Result<usize, Error> {
        Ok(self.files[file].rows[row].line)
    }

    fn column_number(&self, file: usize, _: usize, offset: usize) -> Result<usize, Error> {
        let label = self.files[file].labels.iter().find(|&&(start, _)| start == offset);
        let (_, place) = label.ok_or(Error::InvalidCharBoundary { given: offset })?;
        let (_, column) = place.line_and_column();
        Ok(column)
    }
}
