//! Which errors stand whatever a `${...}` hides, or a host program defines.

use std::ops::Range;

use crate::Diagnostics;
use crate::project::assemble::{Assembly, script_words};

/// Text further on can clear these.
#[rustfmt::skip]
const CLEARED_BY_LATER_TEXT: [&str; 9] = [
    "main", "undefined-function", "unmatched-conditional", "unclosed-comment", "macro-call",
    "return", "switch", "loop-form", "infinite-loop",
];

/// No declaration in earlier text can clear these: they are about operands of known types.
#[rustfmt::skip]
const OF_KNOWN_OPERANDS: [&str; 5] = ["type-mismatch", "bad-operands", "bad-swizzle", "bad-subscript", "not-assignable"];

/// The codes of an unknown name that may be a macro.
const OF_MISSING_MACROS: [&str; 2] = ["undeclared-name", "bad-condition"];

/// The places where the text that a browser gets differs from what is known, in order.
pub(super) struct Doubts {
    holes: Vec<Range<usize>>,
    /// The first `#if` that hidden text may decide. What is live from there on is not known.
    fork: usize,
}

impl Doubts {
    pub fn of(assembly: &Assembly, found: &Diagnostics, is_library: bool) -> Self {
        let (text, mut holes) = (&assembly.text, assembly.holes.clone());
        if assembly.root().is_embedded() {
            // A string with no `main` is a piece of some other shader.
            holes.extend(is_library.then_some(0..0));
            let missing = found
                .iter()
                .filter(|it| OF_MISSING_MACROS.contains(&it.code))
                .map(|it| it.location.range());
            let host = || script_words(&assembly.root().file);
            holes.extend(missing.filter(|it| host().may_define(assembly.spelling(it.clone()))));
            holes.sort_by_key(|it| it.start);
        }
        let fork = holes.first().and_then(|hole| {
            let start = line_start(text, hole.start)
                .max(assembly.offset_of(&assembly.root().file, assembly.root().extent().start)?);
            let mut directives = text[start..].match_indices('#').map(|(at, _)| start + at);
            directives.find(|at| {
                ["if", "el"].iter().any(|it| text[at + 1..].trim_start().starts_with(it))
            })
        });
        Self { holes, fork: fork.unwrap_or(usize::MAX) }
    }

    pub fn is_empty(&self) -> bool {
        self.holes.is_empty()
    }

    pub fn allow(&self, text: &str, code: &str, at: Range<usize>) -> bool {
        let Some(first) = self.holes.first() else { return true };
        let statement_end =
            memchr::memchr3(b';', b'{', b'}', &text.as_bytes()[at.end.saturating_sub(1)..])
                .map_or(text.len(), |it| at.end + it);
        let is_last = text[at.end..].trim().is_empty();
        let near = line_start(text, at.start)..=if is_last {
            text.len()
        } else {
            statement_end.saturating_sub(1)
        };
        if self.holes.iter().any(|it| near.contains(&it.start) || near.contains(&it.end)) {
            return false;
        }
        match at.start < first.start {
            true => !CLEARED_BY_LATER_TEXT.contains(&code),
            false => OF_KNOWN_OPERANDS.contains(&code) && at.start < self.fork,
        }
    }

    /// A host may hide a part of the name, or add a chunk of its own under it.
    pub fn allow_failure(&self, assembly: &Assembly, at: Range<usize>) -> bool {
        let (root, directive) =
            (assembly.root(), assembly.text.get(at.clone()).unwrap_or_default());
        let name = directive.split(['<', '>']).nth(1).filter(|it| !it.is_empty());
        let is_hidden = self.holes.iter().any(|it| it.start > at.start && it.start < at.end);
        !root.is_embedded()
            || !is_hidden
                && at.start < self.fork
                && !name.is_some_and(|it| script_words(&root.file).has(it))
    }
}

fn line_start(text: &str, offset: usize) -> usize {
    text[..offset].rfind(['\n', '\r']).map_or(0, |at| at + 1)
}
