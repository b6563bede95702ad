//! Text that is safe to show.
//!
//! Shaders and file names come from anywhere. Whatever quotes one passes through here, so that it
//! cannot move the cursor, recolour the screen or reorder a line.

use std::path::Path;

/// Control characters but the tab, and those that break a line or change the direction of text.
pub fn acts_on_terminal(c: char) -> bool {
    let is_mark = matches!(c, '\u{61c}' | '\u{200e}' | '\u{200f}');
    let is_layout = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    (c != '\t' && c.is_control()) || is_mark || is_layout
}

/// The text as one line that a terminal only shows.
pub fn printable(text: &str) -> String {
    text.replace(acts_on_terminal, "\u{fffd}")
}

pub fn printable_path(path: &Path) -> String {
    printable(&path.to_string_lossy())
}

/// [`printable`] for a message, which may quote any length of a shader.
pub fn abridged(message: &str) -> String {
    const MOST_CHARACTERS: usize = 500;
    match message.char_indices().nth(MOST_CHARACTERS) {
        Some((end, _)) => printable(&message[..end]) + "…",
        None => printable(message),
    }
}
