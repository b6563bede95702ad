//! `#include`: many texts, read as one.
//!
//! The shader's text grows in reading order, so every offset after the preprocessor keeps its
//! meaning. It grows up to the next [`Cut`], and is preprocessed that far, which tells whether that
//! directive is live. A `#line` at each seam keeps the numbers that the texts have by themselves.
//!
//! ```text
//! int a;                       int a;
//! #include "b.glsl"     ─▶     #line 1 1
//! int c;                       int b;
//!                              #line 2 0
//!
//!                              int c;
//! ```

use std::sync::Arc;

use super::cuts::{Cut, CutKind, find_cuts};
use super::holes::mask_holes;
use super::{HOLE, Included, Part, Preprocessed, Preprocessor, line_offset, too_long, up_to_nul};
use crate::lang::limits::SOURCE_BYTES;
use crate::options::Options;
use crate::source::{Span, count_line_ends};

/// Ends an included text. The first line end may only finish a backslash.
const AFTER_TEXT: &str = "\n\n";

#[derive(Default)]
struct Texts {
    /// Each includes the next.
    open: Vec<OpenText>,
    count: usize,
    /// The bytes of all texts and seams so far, copied or not.
    size: usize,
    /// What has been copied since the preprocessor last read.
    unread: String,
    /// The bytes that came before that.
    read: usize,
    parts: Vec<Part>,
}

struct OpenText {
    number: usize,
    text: Arc<str>,
    cuts: std::vec::IntoIter<Cut>,
    /// How much of it has been copied or cut.
    done: usize,
    /// What leads back to its includer.
    seam: String,
}

impl Texts {
    fn open(&mut self, text: Arc<str>, seam: String) {
        let cuts = find_cuts(&text).into_iter();
        self.open.push(OpenText { number: self.count, text, cuts, done: 0, seam });
        self.count += 1;
    }

    /// Copies up to the next cut, and gives that with the number of its text.
    fn copy_to_cut(&mut self) -> Option<(usize, Cut)> {
        loop {
            let innermost = self.open.last_mut()?;
            let cut = innermost.cuts.next();
            let end = cut.as_ref().map_or(innermost.text.len(), |cut| cut.range.start);
            let start = self.read + self.unread.len();
            self.unread += &innermost.text[innermost.done..end];
            let range = start..self.read + self.unread.len();
            match self.parts.last_mut() {
                // The directive between the two was not live.
                Some(last) if last.range.end == start => last.range.end = range.end,
                _ => {
                    self.parts.push(Part { range, text: innermost.number, offset: innermost.done })
                }
            }
            innermost.done = end;
            if let Some(cut) = cut {
                return Some((innermost.number, cut));
            }
            self.unread += &innermost.seam;
            self.open.pop();
        }
    }

    /// Passes over the cut that has been copied up to, and gives how many line ends it has.
    fn pass(&mut self, cut: &Cut) -> u32 {
        let Some(innermost) = self.open.last_mut() else { return 0 };
        innermost.done = cut.range.end;
        count_line_ends(innermost.text[cut.range.clone()].as_bytes())
    }
}

/// Reads `source` and all that it includes. `idle` has read nothing yet.
pub(super) fn read_texts(
    mut idle: Preprocessor<'_, '_>,
    source: &str,
    options: &Options,
) -> Preprocessed {
    let mut texts = Texts { size: source.len(), ..Texts::default() };
    texts.open(source.into(), String::new());
    // The scanner borrows this, and so is parked while it grows.
    let mut scanned = String::new();
    let mut has_begun = false;
    loop {
        let cut = texts.copy_to_cut();
        if let Some(lines) = idle.lines.get_mut() {
            lines.extend(&texts.unread, texts.read);
        }
        scanned += &mask_holes(idle.out.file.append(&texts.unread));
        texts.read += texts.unread.len();
        texts.unread.clear();

        let mut preprocessor = idle.reading(&scanned);
        preprocessor.has_more_text = cut.is_some();
        preprocessor.resume();
        if !has_begun {
            preprocessor.begin(options);
            preprocessor.assume();
            has_begun = true;
        }
        preprocessor.run();
        let Some((from, cut)) = cut else {
            if let Some(notes) = &mut preprocessor.out.notes {
                notes.parts = texts.parts;
            }
            return preprocessor.finish();
        };
        // The end that it has met is only that of a line.
        preprocessor.out.tokens.pop();
        if !preprocessor.is_skipping() && !preprocessor.out.abandoned {
            preprocessor.carry_out(&cut, from, &mut texts);
        }
        idle = preprocessor.reading("");
    }
}

impl Preprocessor<'_, '_> {
    /// Puts what a live directive of text number `from` stands for in its place.
    fn carry_out(&mut self, cut: &Cut, from: usize, texts: &mut Texts) {
        let (source_string, line) = self.numbers_at_end();
        let line = line.saturating_add_unsigned(texts.pass(cut));
        let offset = line_offset(self.out.version);
        let resumption = line_directive(line.saturating_sub(offset), source_string);
        let (seam, included) = match self.ask_surroundings(cut, from) {
            Included::Text(text) => (line_directive(1 - offset, texts.count as i32), Some(text)),
            Included::Nothing => (resumption.clone(), None),
            Included::Unknown => (format!("{HOLE}\n{resumption}"), None),
        };
        texts.unread += &seam;
        texts.size += seam.len();
        texts.size +=
            included.as_ref().map_or(0, |text| text.len() + AFTER_TEXT.len() + resumption.len());
        if texts.size > SOURCE_BYTES {
            return self.abandon(too_long(Span::empty(self.scanner.at)));
        }
        let Some(text) = included else { return };
        let before_nul = up_to_nul(&text, self.sink);
        if before_nul.len() < text.len() {
            texts.open.clear();
            return texts.open(before_nul.into(), String::new());
        }
        texts.open(text, AFTER_TEXT.to_owned() + &resumption);
    }

    fn ask_surroundings(&mut self, cut: &Cut, from: usize) -> Included {
        let Some(context) = &mut self.context else { return Included::Unknown };
        match cut.kind {
            CutKind::Include => return context.surroundings.include(from, cut.range.clone()),
            CutKind::PragmaOnce => context.surroundings.include_once(from),
            CutKind::IncludeExtension => {}
        }
        Included::Nothing
    }
}

fn line_directive(line: i32, source_string: i32) -> String {
    if source_string < 0 {
        // Else the two numbers would read as a difference.
        return format!("#line {line} ({source_string})\n");
    }
    format!("#line {line} {source_string}\n")
}
