//! Tokens back to text.

use std::fmt::Write;

use super::{ExtensionChange, Preprocessed, Token, TokenKind};
use crate::lang::Version;
use crate::source::{File, LineMap};

/// Keeps the text's size in proportion however deep its braces nest.
const DEEPEST_INDENT: usize = 16;

impl Preprocessed {
    /// The tokens as a shader that means the same, with no comments, macros or dead groups.
    pub fn to_text(&self) -> String {
        let mut text = String::new();
        if self.version == Version::Essl300 {
            text += "#version 300 es\n";
        }
        let lines = LineMap::new(&self.file.text);
        let mut changes = self.extension_changes.iter().peekable();
        let (mut in_force, mut previous) = (ExtensionChange::default(), None);
        let (mut line, mut depth) = (0, 0usize);
        for (at, &token) in self.tokens.iter().enumerate() {
            while let Some(&change) = changes.next_if(|change| change.from_token <= at) {
                write_extensions(&mut text, in_force, change);
                in_force = change;
            }
            if self.invariant_all == Some(at) {
                end_line(&mut text);
                text += "#pragma STDGL invariant(all)\n";
            }
            let starts_on = lines.line(self.file.resolve(token.span).start);
            if starts_on > line || token.kind == TokenKind::End {
                end_line(&mut text);
                line = starts_on;
            }
            depth = depth.saturating_sub((token.kind == TokenKind::RightBrace).into());
            if text.ends_with('\n') {
                text.extend(std::iter::repeat_n("    ", depth.min(DEEPEST_INDENT)));
            } else if previous.is_some_and(|previous| wants_blank(previous, token.kind)) {
                text.push(' ');
            }
            write_token(&self.file, &mut text, token);
            depth += usize::from(token.kind == TokenKind::LeftBrace);
            previous = Some(token.kind);
        }
        text
    }
}

pub(crate) fn in_one_line(file: &File, tokens: &[Token]) -> String {
    let mut text = String::new();
    for (at, &token) in tokens.iter().enumerate() {
        if at > 0 && wants_blank(tokens[at - 1].kind, token.kind) {
            text.push(' ');
        }
        write_token(file, &mut text, token);
    }
    text
}

fn write_token(file: &File, text: &mut String, token: Token) {
    let spelling = file.spelling(token.span).replace(['\\', '\r', '\n'], "");
    match token.kind {
        TokenKind::End => {}
        // From a predefined macro.
        TokenKind::Int if !spelling.starts_with(|c: char| c.is_ascii_digit()) => {
            let _ = write!(text, "{}", token.value);
        }
        _ => *text += &spelling,
    }
}

fn end_line(text: &mut String) {
    if !text.is_empty() && !text.ends_with('\n') {
        text.push('\n');
    }
}

fn write_extensions(text: &mut String, old: ExtensionChange, new: ExtensionChange) {
    let behavior = |change: ExtensionChange, extension| match change.enabled.contains(extension) {
        true if change.warned.contains(extension) => "warn",
        true => "enable",
        false => "disable",
    };
    for extension in crate::lang::ExtensionSet::EVERY.iter() {
        if behavior(old, extension) != behavior(new, extension) {
            end_line(text);
            let name = extension.directive_names()[0];
            let _ = writeln!(text, "#extension {name} : {}", behavior(new, extension));
        }
    }
}

fn wants_blank(previous: TokenKind, next: TokenKind) -> bool {
    use TokenKind::*;
    !matches!(
        (previous, next),
        (LeftParen | LeftBracket, _)
            | (_, RightParen | RightBracket | Comma | Semicolon)
            | (Identifier | RightParen | RightBracket, LeftParen | LeftBracket | Dot)
            | (Dot, Identifier)
    )
}
