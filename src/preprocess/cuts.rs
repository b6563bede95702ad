//! Finds the directives that a project carries out, and that a browser must not see.

use std::ops::Range;

use super::TokenKind;
use super::holes::mask_holes;
use super::scanner::Scanner;
use super::skip::next_directive;
use crate::source::{Span, Splices};

/// Other compilers want one of these before they take an `#include`.
const INCLUDE_EXTENSIONS: [&str; 2] =
    ["GL_GOOGLE_include_directive", "GL_ARB_shading_language_include"];

/// A directive that is cut out of its text, if it proves to be live.
pub(super) struct Cut {
    pub kind: CutKind,
    /// From its `#` to its last token.
    pub range: Range<usize>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum CutKind {
    Include,
    PragmaOnce,
    IncludeExtension,
}

/// In the order of the text.
pub(super) fn find_cuts(text: &str) -> Vec<Cut> {
    let mut splices = Splices::default();
    let text = mask_holes(splices.cut(text, 0));
    let mut cuts = Vec::new();
    let mut at = 0;
    while let Ok(Some(hash)) = next_directive(text.as_bytes(), at, at == 0, |_, _| {}) {
        at = hash + 1;
        let mut scanner = Scanner { text: &text, at: at as u32 };
        let Some(kind) = read_kind(&mut scanner) else { continue };
        if kind == CutKind::Include {
            pass_quoted_path(&mut scanner);
        }
        let end = last_token_end(scanner);
        cuts.push(Cut { kind, range: splices.restore(Span::new(hash as u32, end)).range() });
        at = end as usize;
    }
    cuts
}

fn read_kind(scanner: &mut Scanner<'_>) -> Option<CutKind> {
    match scanner.next_text() {
        "include" => Some(CutKind::Include),
        "pragma" if scanner.next_text() == "once" => Some(CutKind::PragmaOnce),
        "extension" if INCLUDE_EXTENSIONS.contains(&scanner.next_text()) => {
            Some(CutKind::IncludeExtension)
        }
        _ => None,
    }
}

/// Between quotes or brackets, `//` starts no comment.
fn pass_quoted_path(scanner: &mut Scanner<'_>) {
    let mut ahead = *scanner;
    let close = match ahead.next_text() {
        "\"" => b'"',
        "'" => b'\'',
        "<" => b'>',
        _ => return,
    };
    let rest = &ahead.text.as_bytes()[ahead.at as usize..];
    if let Some(length) = memchr::memchr3(close, b'\n', b'\r', rest)
        && rest[length] == close
    {
        scanner.at = ahead.at + length as u32 + 1;
    }
}

fn last_token_end(mut scanner: Scanner<'_>) -> u32 {
    loop {
        let end = scanner.at;
        if let TokenKind::Newline | TokenKind::End | TokenKind::UnclosedComment = scanner.next().0 {
            return end;
        }
    }
}
