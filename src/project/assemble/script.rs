//! Finds the template strings in JavaScript or TypeScript that are marked `/* glsl */` or tagged
//! `glsl`. It reads no grammar, only enough tokens to tell code from comments and strings.

use std::ops::Range;
use std::sync::Arc;

use logos::{Lexer, Logos};

use super::{HIDDEN, Snippet};
use crate::project::files::{Text, stage};

/// Templates nested deeper than this are not followed, which bounds the stack.
const DEEPEST: usize = 64;
/// After these words a `/` starts a regular expression.
const BEFORE_OPERAND: [&str; 8] =
    ["return", "typeof", "case", "in", "of", "void", "yield", "await"];

#[derive(Clone, Copy, PartialEq, Logos)]
#[logos(skip r"\s+")]
#[logos(skip(r"//[^\n\r]*", allow_greedy = true))]
enum Token {
    #[token("/*", rest_of_comment)]
    Comment,
    #[regex(r"[\w$]+")]
    Word,
    /// An apostrophe in JSX text has no partner, so a string also ends with its line.
    #[regex(r#""([^"\\\n]|\\(.|\n))*"?"#)]
    #[regex(r"'([^'\\\n]|\\(.|\n))*'?")]
    String,
}

fn rest_of_comment(lexer: &mut Lexer<'_, Token>) {
    lexer.bump(lexer.remainder().find("*/").map_or(lexer.remainder().len(), |at| at + 2));
}

pub(super) fn snippets(file: &Arc<Text>, range: Range<usize>) -> Vec<Snippet> {
    let mut reader =
        Reader { file, lexer: Token::lexer(&file.content[..range.end]), found: Vec::new() };
    reader.lexer.bump(range.start);
    let text = reader.lexer.remainder();
    if text.contains("glsl") || text.contains("GLSL") {
        reader.code(0);
    }
    reader.found.sort_by_key(|it| it.extent().start);
    reader.found
}

struct Reader<'a> {
    file: &'a Arc<Text>,
    lexer: Lexer<'a, Token>,
    found: Vec<Snippet>,
}

impl Reader<'_> {
    /// Reads to the end of the text, or past the `}` of the `${` that it is in.
    fn code(&mut self, depth: usize) {
        let (mut braces, mut previous, mut name, mut is_marked, mut is_joined) =
            (0, "", "", false, false);
        while let Some(token) = self.lexer.next() {
            let text = self.lexer.slice();
            match (token, text) {
                (Ok(Token::Comment), _) => {
                    is_marked =
                        text.trim_matches(['/', '*', ' ', '\t']).eq_ignore_ascii_case("glsl");
                    continue;
                }
                (Ok(Token::Word), "glsl") => {
                    (is_marked, previous) = (true, text);
                    continue;
                }
                (_, "String" | "." | "raw") if is_marked && previous != "glsl" => {
                    previous = text;
                    continue;
                }
                (Ok(Token::Word | Token::String), _) => name = text,
                (_, "`") => {
                    self.template(is_marked.then_some((name, is_joined)), previous == "raw", depth)
                }
                (_, "/") if starts_operand(previous) => {
                    self.lexer.bump(rest_of_pattern(self.lexer.remainder()))
                }
                (_, "{") => braces += 1,
                (_, "}") if braces == 0 && depth > 0 => return,
                (_, "}") => braces -= 1,
                (_, "," | ";" | "(") => name = "",
                _ => {}
            }
            (is_joined, is_marked, previous) =
                (text == "+" || previous == "+" && text == "=", false, text);
        }
    }

    /// Reads past the closing backquote. For a shader, `marked` has the name that it is given to,
    /// and whether it is added to other text.
    fn template(&mut self, marked: Option<(&str, bool)>, is_raw: bool, depth: usize) {
        let (source, start) = (self.lexer.source(), self.lexer.span().end);
        let mut snippet =
            Snippet::embedded(self.file, marked.and_then(|it| stage::from_identifier(it.0)), start);
        if marked.is_some_and(|it| it.1) {
            snippet.hide(start..start, "");
        }
        loop {
            let (from, rest) = (self.lexer.span().end, self.lexer.remainder());
            let plain = rest.find(['`', '\\', '$']).unwrap_or(rest.len());
            let (at, rest) = (from + plain, &rest[plain..]);
            snippet.copy(from..at);
            self.lexer.bump(plain);
            if rest.starts_with("${") && depth < DEEPEST {
                self.lexer.bump(2);
                self.code(depth + 1);
                let end = self.lexer.span().end;
                let is_alone = is_blank_to_line_end(snippet.text().chars().rev())
                    && is_blank_to_line_end(source[end..].chars());
                snippet.hide(at..end, if is_alone { "" } else { HIDDEN });
            } else if let Some((length, meant)) = rest.strip_prefix('\\').map(escape) {
                self.lexer.bump(1 + length);
                let meant = String::from_iter(meant);
                snippet.replace(
                    at..at + 1 + length,
                    if is_raw { &rest[..1 + length] } else { &meant },
                );
            } else if rest.starts_with('$') {
                self.lexer.bump(1);
                snippet.copy(at..at + 1);
            } else {
                self.lexer.bump(rest.len().min(1));
                // What is added, or a method such as `replace`, may make anything of it.
                match self.lexer.remainder().trim_start() {
                    after if after.starts_with('+') => snippet.hide(at..at, ""),
                    after if after.starts_with(".replace") => snippet.holes.insert(0, 0..0),
                    _ => {}
                }
                return self.found.extend(marked.map(|_| snippet));
            }
        }
    }
}

fn starts_operand(previous: &str) -> bool {
    let ends_operand = |c: char| c.is_alphanumeric() || "_$)]}\"'`<".contains(c);
    !previous.ends_with(ends_operand) || BEFORE_OPERAND.contains(&previous)
}

/// How many bytes a regular expression has after its first `/`.
fn rest_of_pattern(text: &str) -> usize {
    let (mut in_class, mut is_escaped) = (false, false);
    let mut is_last = |c: char| {
        match (std::mem::take(&mut is_escaped), c) {
            (false, '\\') => is_escaped = true,
            (false, '[' | ']') => in_class = c == '[',
            (false, '/') => return !in_class,
            _ => {}
        }
        c == '\n'
    };
    text.find(&mut is_last).map_or(text.len(), |at| at + 1)
}

/// How many bytes an escape has after its backslash, and what it stands for.
fn escape(text: &str) -> (usize, Option<char>) {
    #[rustfmt::skip]
    const ESCAPES: [(&str, Option<char>); 8] = [
        ("\r\n", None), ("\n", None), ("\r", None), ("n", Some('\n')), ("r", Some('\r')),
        ("t", Some('\t')), ("v", Some('\x0b')), ("f", Some('\x0c')),
    ];
    let named = ESCAPES.into_iter().find(|it| text.starts_with(it.0));
    let itself = text.chars().next();
    let other = || numbered(text).unwrap_or((itself.map_or(0, char::len_utf8), itself));
    named.map_or_else(other, |(written, meant)| (written.len(), meant))
}

/// The same for `x20`, `u0020` and `u{20}`.
fn numbered(text: &str) -> Option<(usize, Option<char>)> {
    let (digits, length) = match text.as_bytes() {
        [b'u', b'{', rest @ ..] => {
            let count = rest.iter().take(9).position(|&it| it == b'}')?;
            (2..2 + count, 3 + count)
        }
        [b'u', ..] => (1..5, 5),
        [b'x', ..] => (1..3, 3),
        _ => return None,
    };
    let number = u32::from_str_radix(text.get(digits)?, 16).ok()?;
    Some((length, char::from_u32(number).or(Some(char::REPLACEMENT_CHARACTER))))
}

fn is_blank_to_line_end(mut characters: impl Iterator<Item = char>) -> bool {
    characters.find(|it| !matches!(it, ' ' | '\t')).is_none_or(|it| matches!(it, '\n' | '\r' | '`'))
}
