//! Replacements in a passage, after which each byte still knows its place.

use std::collections::HashSet;
use std::ops::Range;

use memchr::memmem;

use crate::project::passage::{Origin, Passage};
use crate::project::settings::library::{Match, Rename, Rewrite};

/// In a rewrite, it stands for text that is not known.
const HOLE_FIELD: &str = "hole";

enum Segment<'t> {
    Literal(&'t str),
    /// What stands between `${` and `}`.
    Field(&'t str),
}

fn segments(template: &str) -> Vec<Segment<'_>> {
    let mut segments = Vec::new();
    let mut rest = template;
    while let Some((literal, after)) = rest.split_once("${")
        && let Some((field, after)) = after.split_once('}')
    {
        segments.extend([Segment::Literal(literal), Segment::Field(field)]);
        rest = after;
    }
    segments.push(Segment::Literal(rest));
    segments
}

/// `None` if a field has no value.
pub(super) fn filled<'v>(
    template: &str,
    value: impl Fn(&str) -> Option<&'v str>,
) -> Option<String> {
    let mut text = String::new();
    for segment in segments(template) {
        text += match segment {
            Segment::Literal(literal) => literal,
            Segment::Field(name) => value(name)?,
        };
    }
    Some(text)
}

/// The template with the groups of a match. One that took no part is empty.
pub(super) fn filled_by(template: &str, found: &Match<'_>) -> String {
    filled(template, |group| found.text(group).or(Some(""))).unwrap_or_default()
}

/// The same for a match in `source`. The template's own text counts as written where the match is.
pub(super) fn push_filled(out: &mut Passage, template: &str, found: &Match<'_>, source: &Passage) {
    for segment in segments(template) {
        match segment {
            Segment::Literal("") => {}
            Segment::Literal(literal) => push_at(out, literal, source.origin(found.range())),
            Segment::Field(HOLE_FIELD) => {
                if let Some(origin) = source.origin(found.range()) {
                    out.push_hole(origin);
                }
            }
            Segment::Field(name) => {
                if let Some(group) = found.group(name) {
                    out.push_part(source, group);
                }
            }
        }
    }
}

pub(super) fn push_at(out: &mut Passage, text: &str, origin: Option<Origin>) {
    match origin {
        Some(origin) => out.push_for(text, origin),
        None => out.push_made_up(text),
    }
}

pub(super) fn rewritten(source: Passage, rule: &Rewrite) -> Passage {
    let text = source.text();
    let scopes: Vec<Range<usize>> = match &rule.within {
        Some(within) => within.ranges(text).collect(),
        None => std::iter::once(0..text.len()).collect(),
    };
    let most = if rule.once { 1 } else { usize::MAX };
    let finds = scopes.into_iter().flat_map(|scope| rule.pattern.matches_within(text, scope));
    let mut finds = finds.take(most).peekable();
    if finds.peek().is_none() {
        drop(finds);
        return source;
    }
    let mut out = Passage::default();
    let mut copied = 0;
    for found in finds {
        out.push_part(&source, copied..found.range().start);
        push_filled(&mut out, &rule.with, &found, &source);
        copied = found.range().end;
    }
    out.push_part(&source, copied..text.len());
    out
}

/// With a text in the place of each word, even within a longer one. Of two that start at one
/// place, the longer counts.
pub(super) fn with_words_replaced(source: Passage, table: &[(&str, String)]) -> Passage {
    let mut edits: Vec<(Range<usize>, &str)> = Vec::new();
    for (word, text) in table.iter().filter(|(word, _)| !word.is_empty()) {
        let starts = memmem::find_iter(source.text().as_bytes(), word.as_bytes());
        edits.extend(starts.map(|start| (start..start + word.len(), text.as_str())));
    }
    if edits.is_empty() {
        return source;
    }
    edits.sort_by_key(|(range, _)| (range.start, usize::MAX - range.end));
    edits.dedup_by(|(later, _), (kept, _)| later.start < kept.end);
    source.edited(edits)
}

/// With a prefix for each name that the rule finds in `shader`, wherever that is no field.
pub(super) fn renamed(source: Passage, rule: &Rename, shader: &str) -> Passage {
    let found = rule.pattern.matches(shader).filter_map(|found| found.text("1"));
    let names: HashSet<&str> =
        found.filter(|name| !rule.except.iter().any(|kept| kept == name)).collect();
    let text = source.text();
    let mut edits = Vec::new();
    let mut end = 0;
    for run in text.as_bytes().chunk_by(|&one, &next| is_in_word(one) == is_in_word(next)) {
        let start = end;
        end += run.len();
        let word = &text[start..end];
        if is_in_word(run[0]) && names.contains(word) && !text[..start].ends_with('.') {
            let (first, rest) = word.split_at(1);
            edits.push((start..end, format!("{}{}{rest}", rule.prefix, first.to_uppercase())));
        }
    }
    source.edited(edits)
}

pub(super) fn is_in_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_'
}
