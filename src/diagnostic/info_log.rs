//! The info log, in the form that pages and their tools parse.

use std::fmt;

use super::{Diagnostic, Diagnostics, Severity};

impl Diagnostics {
    /// The text for `getShaderInfoLog` or `getProgramInfoLog`, in ANGLE's form and with `#line`
    /// applied: a line `ERROR: 0:line: 'token' : message` for each diagnostic. It holds no control
    /// characters but the line ends.
    pub fn info_log(&self) -> String {
        self.iter().map(|diagnostic| format!("{}\n", diagnostic.log_line())).collect()
    }
}

impl Diagnostic {
    pub(crate) fn log_line(&self) -> LogLine {
        let harmless = |text: &str| text.replace(char::is_control, "?");
        LogLine::new(
            self.severity,
            self.renumbered,
            &harmless(&self.token),
            &harmless(&self.message),
        )
    }
}

/// One line of an info log, in its parts.
#[derive(Clone)]
pub(crate) struct LogLine {
    pub severity: Severity,
    /// The number of the source string, as `#line` gives it.
    pub string: i32,
    pub line: i32,
    /// `'token' : message`
    pub text: String,
}

impl LogLine {
    pub fn new(severity: Severity, (string, line): (i32, i32), token: &str, message: &str) -> Self {
        let text = format!("'{token}' : {message}");
        Self { severity, string, line, text }
    }

    /// The word that the line starts with.
    pub fn heading(&self) -> &'static str {
        match self.severity {
            Severity::Error => "ERROR",
            Severity::Warning => "WARNING",
        }
    }

    /// All that follows the heading and its colon.
    pub fn body(&self) -> String {
        format!("{}:{}: {}", self.string, self.line, self.text)
    }
}

impl fmt::Display for LogLine {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}: {}", self.heading(), self.body())
    }
}

/// The word, number or operator that `text` starts with.
pub(super) fn first_token(text: &str) -> String {
    const LONGEST: usize = 64;
    let is_word = |character: char| character.is_ascii_alphanumeric() || character == '_';
    let is_operator = |character: char| "<>=!&|^+-*/%".contains(character);
    let continues = |next: char| match text.chars().next() {
        Some('0'..='9') => is_word(next) || next == '.',
        Some(first) if is_word(first) => is_word(next),
        first => first.is_some_and(is_operator) && is_operator(next),
    };
    let tail = text.chars().skip(1).take_while(|&next| continues(next));
    text.chars().take(1).chain(tail).take(LONGEST).collect()
}
