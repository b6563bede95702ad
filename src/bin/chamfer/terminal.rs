//! The standard streams, and text that is safe to show on them.
//!
//! Shaders and file names come from anywhere. Whatever quotes one passes through here, so that it
//! cannot move the cursor, recolour the screen or reorder a line.

use std::io::{self, Write};

use anstream::{AutoStream, ColorChoice};
use serde::Serialize;

use crate::outcome::Fault;

#[derive(Clone, Copy)]
pub enum Stream {
    Out,
    Error,
}

impl Stream {
    /// Follows the terminal, `NO_COLOR` and `CLICOLOR_FORCE`.
    pub fn has_color(self) -> bool {
        ColorChoice::Never
            != match self {
                Self::Out => AutoStream::choice(&io::stdout()),
                Self::Error => AutoStream::choice(&io::stderr()),
            }
    }

    pub fn write(self, text: impl AsRef<[u8]>) -> Result<(), Fault> {
        match self {
            Self::Out => send(AutoStream::always(io::stdout()), "standard output", text.as_ref()),
            Self::Error => send(AutoStream::always(io::stderr()), "standard error", text.as_ref()),
        }
    }
}

/// A reader that has seen enough and left, as `head` does, is no fault.
pub fn send(mut to: impl Write, name: &str, bytes: &[u8]) -> Result<(), Fault> {
    match to.write_all(bytes).and_then(|()| to.flush()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Fault::cannot("write", name, error))
        }
        _ => Ok(()),
    }
}

/// Prints a line on standard error. If that fails, there is nowhere left to say so.
pub fn remark(line: &str) {
    let _ = Stream::Error.write(printable(line) + "\n");
}

/// Control characters but the tab, and those that break a line or change the direction of text.
fn acts_on_terminal(c: char) -> bool {
    let is_mark = matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}');
    let is_layout = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    c != '\t' && c.is_control() || is_mark || is_layout
}

/// The text as one line that a terminal only shows.
pub fn printable(text: &str) -> String {
    text.replace(acts_on_terminal, "\u{fffd}")
}

/// The same for a message, which may quote any length of a shader.
pub fn abridged(message: &str) -> String {
    const MOST_CHARACTERS: usize = 500;
    match message.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => printable(&message[..end]) + "…",
        None => printable(message),
    }
}

pub fn json_line(value: &impl Serialize) -> String {
    escaped(serde_json::to_string(value))
}

pub fn json_document(value: &impl Serialize) -> String {
    escaped(serde_json::to_string_pretty(value))
}

/// JSON escapes only the controls below the space. The others can occur only inside its strings,
/// where an escape means the same.
fn escaped(json: serde_json::Result<String>) -> String {
    let json = json.expect("every map has strings for keys");
    let mut safe = String::with_capacity(json.len() + 1);
    for c in json.chars() {
        match c > '~' && acts_on_terminal(c) {
            true => safe += &format!("\\u{:04x}", u32::from(c)),
            false => safe.push(c),
        }
    }
    safe + "\n"
}
