//! Text that knows where each of its bytes was written.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::ops::Range;
use std::sync::Arc;

use super::edit::Container;
use super::files::{Language, Text};
use crate::lang::words::is_in_word;
use crate::preprocess::HOLE;
use crate::source::Map;

pub type RunsByFile = Map<OsString, Vec<usize>>;

/// As long as [`HOLE`] in UTF-8, so that it takes that one's place in a file without moving the rest.
const NO_HOLE: &str = "\u{fffd}";

/// A range of a file.
#[derive(Clone)]
pub struct Origin {
    pub file: Arc<Text>,
    pub range: Range<usize>,
    /// The `#include`, or its like, that brought the file in.
    pub included_at: Option<Arc<Origin>>,
}

impl Origin {
    pub fn new(file: &Arc<Text>, range: Range<usize>) -> Self {
        Self { file: file.clone(), range, included_at: None }
    }

    pub fn is_in(&self, file: &Text) -> bool {
        self.file.is(file)
    }

    /// Whether it is in a library's string that an include has brought in.
    pub fn is_chunk(&self) -> bool {
        self.included_at.is_some() && self.file.language != Language::Shader
    }

    /// The includes that led here, the nearest first.
    pub fn chain(&self) -> impl Iterator<Item = &Self> {
        std::iter::successors(self.included_at.as_deref(), |site| site.included_at.as_deref())
    }

    fn narrowed(&self, range: Range<usize>) -> Self {
        Self { range, ..self.clone() }
    }
}

#[derive(Clone)]
struct Run {
    range: Range<usize>,
    origin: Origin,
    /// It is the file's text byte for byte. Else it stands for the origin as a whole.
    is_copy: bool,
    /// What a copy or an escape is written in. Without one it cannot be edited.
    container: Option<Container>,
}

impl Run {
    /// Whether the next is written right after it, but for what a string leaves out of its text.
    fn runs_on_to(&self, next: &Self) -> bool {
        let between = self.origin.range.end..next.origin.range.start;
        self.range.end == next.range.start
            && Arc::ptr_eq(&self.origin.file, &next.origin.file)
            && matches!(self.origin.file.content.get(between), Some("" | "\r" | "\\\n" | "\\\r\n"))
    }

    /// The origin of the bytes that `range` shares with it.
    fn origin_of(&self, range: &Range<usize>) -> Range<usize> {
        let in_file = |offset: usize| {
            let within = offset.clamp(self.range.start, self.range.end) - self.range.start;
            self.origin.range.start + within
        };
        if self.is_copy {
            in_file(range.start)..in_file(range.end)
        } else {
            self.origin.range.clone()
        }
    }
}

#[derive(Clone, Default)]
pub struct Passage {
    text: String,
    /// In order. What lies between them was made up, as a prelude is.
    runs: Vec<Run>,
}

impl Passage {
    /// A file without the byte order mark that an editor may pass on.
    pub fn whole(file: &Arc<Text>) -> Self {
        let unmarked = file.content.strip_prefix('\u{feff}').unwrap_or(&file.content);
        Self::of(file, file.content.len() - unmarked.len()..file.content.len())
    }

    pub fn of(file: &Arc<Text>, range: Range<usize>) -> Self {
        let mut passage = Self::default();
        passage.push_copy(file, range, Container::Bare);
        passage
    }

    pub fn made_up(text: &str) -> Self {
        Self { text: text.to_owned(), runs: Vec::new() }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    pub fn has_holes(&self) -> bool {
        self.text.contains(HOLE)
    }

    /// Adds a range of a file as it is.
    pub fn push_copy(&mut self, file: &Arc<Text>, range: Range<usize>, container: Container) {
        let written = &file.content[range.clone()];
        let origin = Origin::new(file, range);
        if written.contains(HOLE) {
            self.push_run(&written.replace(HOLE, NO_HOLE), origin, true, Some(container));
        } else {
            self.push_run(written, origin, true, Some(container));
        }
    }

    /// Adds what an escape stands for.
    pub fn push_escape(&mut self, meant: char, origin: Origin, container: Container) {
        self.push_run(meant.encode_utf8(&mut [0; 4]), origin, false, Some(container));
    }

    /// Adds text that stands for something else that is written, such as a script's number.
    pub fn push_for(&mut self, text: &str, origin: Origin) {
        self.push_run(text, origin, false, None);
    }

    /// Adds a [`HOLE`] for text that is not known.
    pub fn push_hole(&mut self, origin: Origin) {
        self.push_for(HOLE.encode_utf8(&mut [0; 4]), origin);
    }

    pub fn push_made_up(&mut self, text: &str) {
        self.text += text;
    }

    pub fn push(&mut self, other: &Self) {
        self.push_part(other, 0..other.text.len());
    }

    pub fn push_part(&mut self, other: &Self, range: Range<usize>) {
        let start = self.text.len();
        let moved = |offset: usize| start + offset.clamp(range.start, range.end) - range.start;
        for run in other.runs_over(&range) {
            let origin = run.origin.narrowed(run.origin_of(&range));
            let range = moved(run.range.start)..moved(run.range.end);
            self.runs.push(Run { range, origin, ..*run });
        }
        self.text += &other.text[range];
    }

    pub fn part(&self, range: Range<usize>) -> Self {
        let mut part = Self::default();
        part.push_part(self, range);
        part
    }

    /// With each range replaced by a text that counts as written where the range is. The ranges
    /// are in order and do not overlap.
    pub fn edited<T: AsRef<str>>(
        &self,
        edits: impl IntoIterator<Item = (Range<usize>, T)>,
    ) -> Self {
        let mut edited = Self::default();
        let mut copied = 0;
        for (range, text) in edits {
            edited.push_part(self, copied..range.start);
            copied = range.end;
            match self.origin(range) {
                Some(origin) => edited.push_for(text.as_ref(), origin),
                None => edited.push_made_up(text.as_ref()),
            }
        }
        edited.push_part(self, copied..self.text.len());
        edited
    }

    /// As it is when `site` brings it in. What it includes in turn is to be put in afterwards.
    pub fn included_at(mut self, site: Origin) -> Self {
        let site = Arc::new(site);
        for run in &mut self.runs {
            run.origin.included_at = Some(site.clone());
        }
        self
    }

    /// Where a range is written. `None` if it starts in text that was made up.
    pub fn origin(&self, range: Range<usize>) -> Option<Origin> {
        let runs = self.runs_over(&range);
        let first = runs.first().filter(|run| run.range.start <= range.start)?;
        let mut written = first.origin_of(&range);
        // A range may run on through a `${...}`, or into the next trip of an unrolled loop.
        let last = runs.last().filter(|run| Arc::ptr_eq(&run.origin.file, &first.origin.file));
        if let Some(last) = last {
            written.end = written.end.max(last.origin_of(&range).end);
        }
        Some(first.origin.narrowed(written))
    }

    /// The range of a file to replace, and what to write there, so that `text` takes the place of
    /// `range`. `None` unless that range is written in one piece, as it stands or in escapes.
    pub fn edit(&self, range: Range<usize>, text: &str) -> Option<(Origin, String)> {
        let runs = self.runs_to_edit(&range)?;
        let (first, last) = (runs.first()?, runs.last()?);
        let file = &first.origin.file;
        let within = |run: &Run, offset: usize| match offset {
            _ if offset <= run.range.start => run.origin.range.start,
            _ if offset >= run.range.end => run.origin.range.end,
            _ => run.origin.range.start + offset - run.range.start,
        };
        // A template gives CRLF as one line feed, and nothing may come between the two.
        let before_line_end = |offset: usize| {
            let (before, after) = file.content.split_at(offset);
            offset - usize::from(before.ends_with('\r') && after.starts_with('\n'))
        };
        let start = before_line_end(within(first, range.start));
        let end = before_line_end(within(last, range.end));
        let spelled = first.container?.spell(text, file.line_end(start))?;
        Some((first.origin.narrowed(start..end), spelled))
    }

    fn runs_to_edit(&self, range: &Range<usize>) -> Option<&[Run]> {
        let Range { start, end } = *range;
        let whole = |range: Range<usize>| {
            let runs = self.runs_over(&range);
            let covers =
                runs.first()?.range.start <= range.start && runs.last()?.range.end >= range.end;
            let is_editable = runs.iter().all(|run| run.container.is_some());
            (covers && is_editable && runs.windows(2).all(|pair| pair[0].runs_on_to(&pair[1])))
                .then_some(runs)
        };
        if start < end {
            // The line ends of a list of lines are written once for all, in its `join`.
            let line = self.text[start..end].strip_suffix('\n').filter(|line| !line.is_empty());
            return whole(start..end).or_else(|| whole(start..start + line?.len()));
        }
        // So too an insertion goes with the text that it touches, and not with white space.
        let follows_text = self.text[..start].ends_with(|letter: char| !letter.is_whitespace());
        let is_last = start == self.text.len() && start > 0;
        whole(if follows_text || is_last { start - 1..start } else { start..start + 1 })
    }

    /// Where a byte of a file first stands in the text, if it stands there as it is written. One
    /// in a name that a tool has respelled stands at the start of the new spelling.
    pub fn offset_of(&self, file: &Text, offset: usize) -> Option<usize> {
        self.runs.iter().find_map(|run| {
            let Origin { range, .. } = &run.origin;
            if !(range.start..=range.end).contains(&offset) || !run.origin.is_in(file) {
                None
            } else if run.is_copy {
                Some(run.range.start + offset - range.start)
            } else {
                self.is_respelled(run).then_some(run.range.start)
            }
        })
    }

    /// Each place at which the start of a word of a file stands in the text: its offset in the
    /// file, which is one of `starts`, and that in the text.
    pub fn offsets_of(&self, file: &Text, starts: &BTreeSet<usize>) -> Vec<(usize, usize)> {
        let own = (0..self.runs.len()).filter(|&run| self.runs[run].origin.is_in(file));
        self.offsets_in_runs(own, starts)
    }

    /// The numbers of the runs from each file, by its identity, for one who asks of many files.
    pub fn runs_by_file(&self) -> RunsByFile {
        let mut runs = RunsByFile::default();
        for (number, run) in self.runs.iter().enumerate() {
            runs.entry_ref(run.origin.file.identity.as_os_str()).or_default().push(number);
        }
        runs
    }

    /// As [`Self::offsets_of`], for the file that these runs are from.
    pub fn offsets_in_runs(
        &self,
        runs: impl Iterator<Item = usize>,
        starts: &BTreeSet<usize>,
    ) -> Vec<(usize, usize)> {
        let mut found = Vec::new();
        for run in runs.map(|number| &self.runs[number]) {
            let Origin { range, .. } = &run.origin;
            let mut within = starts.range(range.clone()).peekable();
            if within.peek().is_some() && (run.is_copy || self.is_respelled(run)) {
                found.extend(within.map(|&start| (start, run.range.start + start - range.start)));
            }
        }
        found
    }

    /// Where a word is written, if that is in one piece: as it stands, or as a name that a tool has
    /// respelled.
    pub fn word(&self, range: Range<usize>) -> Option<Origin> {
        let [run] = self.runs_over(&range) else { return None };
        let is_within = run.range.start <= range.start && range.end <= run.range.end;
        let is_word = run.is_copy && is_within || run.range == range && self.is_respelled(run);
        is_word.then(|| run.origin.narrowed(run.origin_of(&range)))
    }

    /// Where the parts of a range are written that stand as they are written.
    pub fn copies(&self, range: Range<usize>) -> impl Iterator<Item = Origin> {
        let copies = self.runs_over(&range).iter().filter(|run| run.is_copy);
        copies.map(move |run| run.origin.narrowed(run.origin_of(&range)))
    }

    fn is_respelled(&self, run: &Run) -> bool {
        let is_name = |text: &str| {
            text.starts_with(|c: char| !c.is_ascii_digit()) && text.chars().all(is_in_word)
        };
        let Origin { file, range, .. } = &run.origin;
        is_name(&self.text[run.range.clone()])
            && file.content.get(range.clone()).is_some_and(is_name)
    }

    /// Where each of its runs is written, in order.
    pub fn origins(&self) -> impl Iterator<Item = &Origin> {
        self.runs.iter().map(|run| &run.origin)
    }

    fn push_run(
        &mut self,
        text: &str,
        origin: Origin,
        is_copy: bool,
        container: Option<Container>,
    ) {
        let start = self.text.len();
        self.text += text;
        self.runs.push(Run { range: start..self.text.len(), origin, is_copy, container });
    }

    /// The runs that have bytes of the range. An empty range gets the last run that it touches.
    fn runs_over(&self, range: &Range<usize>) -> &[Run] {
        if range.is_empty() {
            let after = self.runs.partition_point(|run| run.range.start <= range.start);
            let is_touched = after > 0 && range.start <= self.runs[after - 1].range.end;
            return &self.runs[after - usize::from(is_touched)..after];
        }
        let first = self.runs.partition_point(|run| run.range.end <= range.start);
        let after = self.runs.partition_point(|run| run.range.start < range.end);
        &self.runs[first..after.max(first)]
    }
}

/// A passage after a tool has rewritten it.
#[derive(Clone, Default)]
pub struct Rewritten {
    pub passage: Passage,
    /// What the tool would stop at, such as a chunk that does not exist. Each has left a hole.
    pub failures: Vec<(Origin, String)>,
    /// Why text was out of sight, such as a package that is not installed. Each has left a hole.
    pub unseen: Vec<String>,
}

impl From<Passage> for Rewritten {
    fn from(passage: Passage) -> Self {
        Self { passage, ..Self::default() }
    }
}
