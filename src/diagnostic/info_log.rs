//! The info log, in the form that pages and their tools parse.

use std::fmt::Write;

use super::{Diagnostics, Severity};

impl Diagnostics {
    /// The text for `getShaderInfoLog` or `getProgramInfoLog`, in ANGLE's form and with `#line`
    /// applied: a line `ERROR: 0:line: 'token' : message` for each diagnostic. It holds no control
    /// characters but the line ends.
    pub fn info_log(&self) -> String {
        let mut log = String::new();
        for diagnostic in self {
            let severity = match diagnostic.severity {
                Severity::Error => "ERROR",
                Severity::Warning => "WARNING",
            };
            let (string, line) = diagnostic.renumbered;
            let text = format!("'{}' : {}", diagnostic.token, diagnostic.message);
            let text = text.replace(char::is_control, "?");
            let _ = writeln!(log, "{severity}: {string}:{line}: {text}");
        }
        log
    }
}

/// The word, number or operator that `text` starts with.
pub(super) fn first_token(text: &str) -> String {
    const LONGEST: usize = 64;
    let is_word = |c: char| c.is_ascii_alphanumeric() || c == '_';
    let is_operator = |c: char| "<>=!&|^+-*/%".contains(c);
    let continues = |next: char| match text.chars().next() {
        Some('0'..='9') => is_word(next) || next == '.',
        Some(first) if is_word(first) => is_word(next),
        first => first.is_some_and(is_operator) && is_operator(next),
    };
    let tail = text.chars().skip(1).take_while(|&next| continues(next));
    text.chars().take(1).chain(tail).take(LONGEST).collect()
}
