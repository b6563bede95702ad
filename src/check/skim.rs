//! A rough reading of the whole shader, for errors that speak of text which the parser has not
//! reached or has left behind. Each part is made in one pass, when the first of them asks.

use std::cell::OnceCell;

use super::Checker;
use crate::lang::keywords::{Keyword, Meaning};
use crate::lang::words::is_in_word;
use crate::lang::{Features, words};
use crate::preprocess::Token;
use crate::preprocess::TokenKind::*;
use crate::source::{File, Map, Name, Set, Span};

#[derive(Default)]
pub(super) struct Skim<'a> {
    declarations: OnceCell<Declarations>,
    words: OnceCell<DeclaredWords<'a>>,
    /// In order, without those that are in the arguments of others.
    macro_calls: OnceCell<Vec<Span>>,
}

/// What looks like a declaration among the tokens.
#[derive(Default)]
pub(super) struct Declarations {
    /// Those of each name, in order.
    sites: Map<Name, Vec<Site>>,
    /// The first token of each global one.
    global_starts: Vec<Mark>,
}

/// What looks like one in the text, even in a comment or a group that is off.
#[derive(Default)]
pub(super) struct DeclaredWords<'a> {
    /// The words after `define`.
    pub macros: Set<&'a str>,
    /// The words after a type's keyword or `struct`.
    pub typed: Set<&'a str>,
}

/// A token, by its number and by its offset in the text.
#[derive(Clone, Copy)]
pub(super) struct Mark {
    pub token: usize,
    pub offset: u32,
}

/// A name where it is declared.
#[derive(Clone, Copy)]
pub(super) struct Site {
    pub name: Mark,
    pub kind: SiteKind,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum SiteKind {
    Function,
    /// A struct or a variable.
    Global,
    /// The same in a function, or a parameter.
    Local,
    Field,
}

impl<'a> Checker<'a> {
    #[cold]
    pub(super) fn declarations(&self) -> &Declarations {
        let read = || Declarations::among(self.tokens, self.file, &self.tree.features);
        self.skim.declarations.get_or_init(read)
    }

    #[cold]
    pub(super) fn declared_words(&self) -> &DeclaredWords<'a> {
        self.skim.words.get_or_init(|| DeclaredWords::of(&self.file.text))
    }

    /// Whether an offset is between the first and the last character of a macro's call.
    pub(super) fn is_in_macro_call(&self, offset: u32) -> bool {
        let calls = self.skim.macro_calls.get_or_init(|| outermost_calls(self.file));
        let after = calls.partition_point(|call| call.start < offset);
        calls[..after].last().is_some_and(|call| offset < call.end)
    }

    /// Where a token is, to compare with a [`Mark`].
    pub(super) fn offset_of(&self, span: Span) -> u32 {
        self.file.expansions.used_at(span).start
    }

    /// The tokens before a phrase, and those after it. A macro's call counts as a whole.
    pub(super) fn tokens_around(&self, phrase: Span) -> (&'a [Token], &'a [Token]) {
        let Span { start, end } = self.file.expansions.used_at(phrase);
        let count_before =
            |offset| self.tokens.partition_point(|token| self.offset_of(token.span) < offset);
        (&self.tokens[..count_before(start)], &self.tokens[count_before(end)..])
    }

    /// Whether token number `at` is a name that a declaration seems to begin with.
    pub fn seems_declared(&self, at: usize) -> bool {
        is_first_declarator(self.tokens, at, &self.tree.features)
    }
}

impl Declarations {
    pub fn sites(&self, name: Name) -> &[Site] {
        self.sites.get(&name).map_or(&[], Vec::as_slice)
    }

    /// The start of the global declaration that an offset is in.
    pub fn global_around(&self, offset: u32) -> Option<Mark> {
        let after = self.global_starts.partition_point(|start| start.offset <= offset);
        self.global_starts[..after].last().copied()
    }

    fn among(tokens: &[Token], file: &File, features: &Features) -> Self {
        let mut found = Self::default();
        let mut braces = 0_usize;
        let mut parentheses = 0_usize;
        let mut is_in_body = false;
        let mut starts_global = true;
        // How many parentheses are open around the declaration that a `,` would go on with.
        let mut declaring = None;
        for (at, token) in tokens.iter().enumerate() {
            let mark = || Mark { token: at, offset: file.expansions.used_at(token.span).start };
            if std::mem::take(&mut starts_global) {
                found.global_starts.push(mark());
            }
            let follows = |kind| at > 0 && tokens[at - 1].is(kind);
            match token.kind {
                LeftParen => parentheses += 1,
                RightParen => parentheses = parentheses.saturating_sub(1),
                LeftBrace => {
                    is_in_body |= follows(RightParen);
                    braces += 1;
                    declaring = None;
                }
                RightBrace => {
                    braces = braces.saturating_sub(1);
                    starts_global = braces == 0 && std::mem::take(&mut is_in_body);
                }
                Semicolon => {
                    starts_global = braces == 0;
                    declaring = None;
                }
                _ => {}
            }
            let is_later_declarator = follows(Comma)
                && declaring == Some(parentheses)
                && is_declarator(tokens, at, features);
            if !is_later_declarator && !is_first_declarator(tokens, at, features) {
                continue;
            }
            let kind = if is_in_body || parentheses > 0 {
                SiteKind::Local
            } else if braces > 0 {
                SiteKind::Field
            } else if tokens[at + 1].is(LeftParen) {
                SiteKind::Function
            } else {
                SiteKind::Global
            };
            declaring = Some(parentheses);
            found.sites.entry(token.name()).or_default().push(Site { name: mark(), kind });
        }
        found
    }
}

impl<'a> DeclaredWords<'a> {
    fn of(text: &'a str) -> Self {
        let mut found = Self::default();
        let mut previous = "";
        for piece in text.split_inclusive(|character| !is_in_word(character)) {
            let word = piece.trim_end_matches(|character| !is_in_word(character));
            if previous == "define" {
                found.macros.insert(word);
            } else if is_type_or_struct(previous) {
                found.typed.insert(word);
            }
            if !piece.ends_with(char::is_whitespace) {
                previous = "";
            } else if !word.is_empty() {
                previous = word;
            }
        }
        found
    }
}

fn outermost_calls(file: &File) -> Vec<Span> {
    let mut calls: Vec<Span> = file.expansions.calls().collect();
    calls.sort_unstable_by_key(|call| call.start);
    let mut outermost: Vec<Span> = Vec::new();
    for call in calls {
        match outermost.last_mut() {
            Some(outer) if call.start < outer.end => outer.end = outer.end.max(call.end),
            _ => outermost.push(call),
        }
    }
    outermost
}

fn is_type_or_struct(word: &str) -> bool {
    let row = words::VOCABULARY.find(word).and_then(words::keyword);
    matches!(row.and_then(|row| row.keyword), Some((_, Keyword::Type(_) | Keyword::Struct)))
}

/// `None` unless the token is a word.
pub(super) fn meaning(token: Token, features: &Features) -> Option<Meaning> {
    let of_word = || words::keyword(token.name()).map(|row| row.meaning(features));
    token.is(Identifier).then(|| of_word().unwrap_or(Meaning::Identifier))
}

/// Whether a token is a name, and is followed as a declared one may be.
fn is_declarator(tokens: &[Token], at: usize, features: &Features) -> bool {
    matches!(meaning(tokens[at], features), Some(Meaning::Identifier | Meaning::Reserved))
        && matches!(
            tokens[at + 1].kind,
            Semicolon
                | Comma
                | Colon
                | Assign(None)
                | LeftParen
                | RightParen
                | LeftBracket
                | LeftBrace
        )
}

/// The same, after what may be a type.
fn is_first_declarator(tokens: &[Token], at: usize, features: &Features) -> bool {
    let follows_type = match at.checked_sub(1).and_then(|at| meaning(tokens[at], features)) {
        Some(Meaning::Keyword(keyword)) => matches!(keyword, Keyword::Type(_) | Keyword::Struct),
        other => other.is_some(),
    };
    follows_type && is_declarator(tokens, at, features)
}
