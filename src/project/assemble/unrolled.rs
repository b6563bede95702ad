//! The loops that three.js spells out, under `#pragma unroll_loop_start`.

use std::fmt::Write;
use std::ops::Range;
use std::sync::LazyLock;

use regex::bytes::Regex;

use super::assembler::MOST_BYTES;
use super::assembly::Piece;
use super::{Assembly, HIDDEN};
use crate::project::settings::Settings;

/// The only form that three.js unrolls, once both bounds are numbers.
static LOOP: LazyLock<Regex> = LazyLock::new(|| {
    let head =
        r"for \( int\s+i = (?<first>\w+) ; i < (?<end>\w+) ; i \+\+ \) ".replace(' ', r"\s*");
    let whole = format!(
        r"(?s-u)#pragma unroll_loop_start\s+{head}\{{(?<body>.+?)\}}\s+#pragma unroll_loop_end"
    );
    Regex::new(&whole).expect("the pattern is valid")
});
/// What becomes the number of the trip. Any other `i` stays, and so is undeclared.
static INDEX: LazyLock<Regex> = LazyLock::new(|| {
    Regex::new(r"(?-u)\[\s*(i)\s*\]|(UNROLLED_LOOP_INDEX)").expect("the pattern is valid")
});

/// Bounds that are numbers by the time three.js looks.
const REPLACED: [&str; 3] = ["NUM_", "UNION_", HIDDEN];
/// How far from the pragma its loop's `{` is looked for.
const LONGEST_HEAD: usize = 1000;

/// For a verdict alone, which needs no bounds. For the text after `#pragma`: how many bytes reach
/// past the loop's `{`, and what stands in for them to make the body its first trip.
pub(super) fn first_trip(text: &str) -> Option<(usize, String)> {
    let brace = text.bytes().take(LONGEST_HEAD).position(|it| it == b'{')?;
    let head: String = text[..brace].split_whitespace().collect();
    let range = head.strip_prefix("unroll_loop_startfor(inti=")?.strip_suffix(";i++)")?;
    let (first, bound) = range.split_once(";i<")?;
    let first: u32 = first.parse().ok()?;
    let is_number = bound.parse::<u32>().is_ok() || REPLACED.iter().any(|it| bound.starts_with(it));
    let index = "UNROLLED_LOOP_INDEX";
    let stand_in = format!("{{ const int i = {first};\n#undef {index}\n#define {index} {first}\n");
    is_number.then_some((brace + 1, stand_in))
}

/// Writes the body of each loop once for each trip, with no braces around it, as three.js does.
/// `starts` are the offsets of the pragmas that are live, in order.
pub(super) fn spell_out(assembly: &mut Assembly, starts: &[usize]) {
    if starts.is_empty() || !assembly.failures.is_empty() {
        return;
    }
    let mut copy = Copier { from: assembly, text: String::new(), pieces: Vec::new() };
    let mut copied = 0;
    for found in LOOP.captures_iter(assembly.text.as_bytes()) {
        let whole = found.get(0).expect("a match has its whole").range();
        let bound = |name: &str| number(&found[name], &assembly.settings);
        let (Some(first), Some(end), Some(body)) =
            (bound("first"), bound("end"), found.name("body"))
        else {
            continue;
        };
        if starts.binary_search(&whole.start).is_err() {
            continue;
        }
        copy.range(copied..whole.start);
        // Past this size the library refuses the shader.
        for trip in first..end {
            if copy.text.len() > MOST_BYTES {
                break;
            }
            copy.trip(body.range(), trip);
        }
        copy.renumber(whole.end);
        copied = whole.end;
    }
    copy.range(copied..assembly.text.len());
    let Copier { text, pieces, .. } = copy;
    assembly.text = text;
    assembly.pieces = pieces;
}

/// The value of a bound, as three.js has it after it has written in its counts.
fn number(word: &[u8], settings: &Settings) -> Option<u64> {
    let word = str::from_utf8(word).ok()?;
    match settings.preset.has_count(word) {
        true => settings.defines.get(word)?.as_ref()?.trim().parse().ok(),
        false => word.parse().ok(),
    }
}

/// Makes a new text of parts of an assembly's, and keeps the way back to the files.
struct Copier<'a> {
    from: &'a Assembly,
    text: String,
    pieces: Vec<Piece>,
}

impl Copier<'_> {
    fn trip(&mut self, body: Range<usize>, trip: u64) {
        self.renumber(body.start);
        let mut copied = body.start;
        for found in INDEX.captures_iter(self.from.text[body.clone()].as_bytes()) {
            let Some(index) = found.get(1).or(found.get(2)) else { continue };
            let start = body.start + index.start();
            self.range(copied..start);
            let _ = write!(self.text, "{trip}");
            // The number counts as written where the index is.
            if let Some(last) = self.pieces.last_mut() {
                last.range.end = self.text.len();
            }
            copied = body.start + index.end();
        }
        self.range(copied..body.end);
    }

    fn range(&mut self, range: Range<usize>) {
        let all = &self.from.pieces;
        let from_first = &all[all.partition_point(|it| it.range.end < range.start)..];
        let moved = |offset: usize| self.text.len() + offset - range.start;
        for piece in from_first.iter().take_while(|it| it.range.start <= range.end) {
            let start = piece.range.start.max(range.start);
            self.pieces.push(Piece {
                range: moved(start)..moved(piece.range.end.min(range.end)),
                inclusion: piece.inclusion,
                offset: piece.offset + start - piece.range.start,
            });
        }
        self.text += &self.from.text[range];
    }

    /// Has what follows count as the text from an offset on.
    fn renumber(&mut self, offset: usize) {
        self.text.push('\n');
        if let Some((inclusion, line)) = self.from.inclusion_and_line(offset) {
            let _ = writeln!(self.text, "#line {line} {inclusion}");
        }
    }
}
