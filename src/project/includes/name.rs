//! What an `#include` names.

#[derive(Clone, Copy)]
pub struct Name<'a> {
    /// With any quotes or brackets.
    pub written: &'a str,
    pub path: &'a str,
}

impl<'a> Name<'a> {
    /// What follows the `#include` that a directive starts with.
    pub fn argument_of(directive: &str) -> Option<&str> {
        let argument = after_gap(directive.strip_prefix('#')?).strip_prefix("include")?;
        let is_longer_word = argument.starts_with(|c: char| c.is_alphanumeric() || c == '_');
        (!is_longer_word).then(|| after_gap(argument))
    }

    /// The name that a text starts with: `"name"`, `'name'`, `<name>`, or one that runs up to a
    /// blank or a `;`.
    pub fn starting(text: &'a str) -> Option<Self> {
        let close = match text.chars().next()? {
            '<' => '>',
            quote @ ('"' | '\'') => quote,
            _ => {
                let path = text.split(|c: char| c.is_whitespace() || c == ';').next()?;
                return (!path.is_empty()).then_some(Self { written: path, path });
            }
        };
        match text[1..].find(close) {
            Some(length) => Some(Self { written: &text[..length + 2], path: &text[1..=length] }),
            // To the preprocessor, the `//` of a URL starts a comment.
            None => text.ends_with(':').then(|| Self { written: text, path: &text[1..] }),
        }
    }

    pub fn is_bracketed(&self) -> bool {
        self.written.starts_with('<')
    }
}

/// Past blanks, comments and line continuations.
pub fn after_gap(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        let after_block = text.strip_prefix("/*").and_then(|rest| Some(rest.split_once("*/")?.1));
        let after_line =
            text.strip_prefix("//").and_then(|rest| Some(rest.split_once(['\n', '\r'])?.1));
        let continued = text.strip_prefix('\\').filter(|rest| rest.starts_with(['\n', '\r']));
        match after_block.or(after_line).or(continued) {
            Some(rest) => text = rest,
            None => return text,
        }
    }
}
