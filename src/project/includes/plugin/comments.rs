//! The comments that the plug-in drops. Unlike a browser, it lets no `\` continue one.

use std::ffi::OsStr;
use std::ops::Range;

use regex::bytes::Regex;

use super::is_in_shader_file;
use crate::project::passage::Passage;

/// Each comment of a shader file becomes a space, but for a line that starts with `///`.
pub fn without_comments(passage: &Passage, directive: &Regex) -> Passage {
    let text = passage.text();
    let nests =
        passage.origins().any(|origin| origin.file.path.extension() == Some(OsStr::new("wgsl")));
    let is_kept = |comment: &str| {
        let is_plain = !comment.contains("/*") && !comment.contains("*/");
        comment.starts_with("///") && is_plain && !directive.is_match(comment.as_bytes())
    };
    let mut dropped = Vec::new();
    let mut done = 0;
    while let Some(comment) = next_comment(text, done, nests) {
        done = comment.end;
        let is_in_file = passage.origin(comment.clone()).is_some_and(|at| is_in_shader_file(&at));
        if is_in_file && !is_kept(&text[comment.clone()]) {
            let is_block = text[comment.clone()].starts_with("/*");
            dropped.push((comment, if is_block { " " } else { "" }));
        }
    }
    passage.edited(dropped)
}

/// One that is never closed is left for the compiler to report.
fn next_comment(text: &str, from: usize, nests: bool) -> Option<Range<usize>> {
    let bytes = text.as_bytes();
    let mut slashes = memchr::memchr_iter(b'/', &bytes[from..]).map(|at| from + at);
    let start = slashes.find(|&at| matches!(bytes.get(at + 1), Some(b'/' | b'*')))?;
    if bytes[start + 1] == b'/' {
        let length = memchr::memchr2(b'\n', b'\r', &bytes[start..]);
        return Some(start..length.map_or(bytes.len(), |length| start + length));
    }
    let mut at = start + 2;
    let mut depth = 1_usize;
    while depth > 0 {
        match bytes.get(at..at + 2)? {
            b"*/" => depth -= 1,
            b"/*" if nests => depth += 1,
            _ => {
                at += 1;
                continue;
            }
        }
        at += 2;
    }
    Some(start..at)
}
