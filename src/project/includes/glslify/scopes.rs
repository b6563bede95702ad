//! Which words of a module are names of its top level. Like glslify, it expands no macro, and reads
//! every `#if` group.

use std::ops::Range;

use foldhash::{HashMap, HashSet};

use crate::lang::keywords::Keyword;
use crate::lang::{Feature, Spec, Version, words};
use crate::preprocess::{Lexeme, TokenKind, lexemes};

/// A word of the code.
pub struct Word {
    pub range: Range<usize>,
    /// It is no local variable, field, macro of this text, or word of ESSL 1.00.
    pub is_global: bool,
}

#[derive(Default)]
pub struct Scopes<'a> {
    pub words: Vec<Word>,
    macros: HashSet<&'a str>,
    /// What it declares at its top level.
    declared: HashSet<&'a str>,
    /// The local names in scope, each with the depth of its braces.
    locals: Vec<(&'a str, usize)>,
    /// How often each name is among those.
    local_counts: HashMap<&'a str, usize>,
    braces: usize,
    parentheses: usize,
    /// The depth of parentheses at which a `,` brings another declaration.
    list_depth: Option<usize>,
}

impl<'a> Scopes<'a> {
    pub fn of(text: &'a str) -> Self {
        let mut scopes = Self::default();
        let all = lexemes(text);
        for (number, lexeme) in all.iter().enumerate() {
            let is_third = lexeme.directive.is_some_and(|hash| number == hash + 2);
            if is_third && text[all[number - 1].range.clone()] == *"define" {
                scopes.macros.insert(&text[lexeme.range.clone()]);
            }
        }
        let code: Vec<_> = all.iter().filter(|lexeme| lexeme.directive.is_none()).collect();
        for (number, lexeme) in code.iter().enumerate() {
            if lexeme.kind == TokenKind::Identifier {
                let before = number.checked_sub(1).map(|before| code[before]);
                let is_last_word =
                    code.get(number + 1).is_none_or(|next| next.kind != TokenKind::Identifier);
                let is_declared = is_last_word && scopes.expects_name(text, before);
                let is_field = before.is_some_and(|before| before.kind == TokenKind::Dot);
                scopes.read_word(text, lexeme.range.clone(), is_declared, is_field);
            } else {
                scopes.read_symbol(lexeme.kind);
            }
        }
        scopes
    }

    /// Whether a global name belongs to the module, and is not the language's own or a macro.
    pub fn owns(&self, name: &str) -> bool {
        let is_free =
            words::find_under(Spec::WebGl2, name).is_none() || self.declared.contains(name);
        is_free && !is_fixed(name) && !self.macros.contains(name)
    }

    fn expects_name(&self, text: &str, before: Option<&Lexeme>) -> bool {
        before.is_some_and(|before| match before.kind {
            TokenKind::Identifier => matches!(
                keyword(&text[before.range.clone()]),
                None | Some((_, Keyword::Type(_) | Keyword::Struct))
            ),
            TokenKind::Comma => self.list_depth == Some(self.parentheses),
            kind => kind == TokenKind::RightBracket,
        })
    }

    fn read_word(&mut self, text: &'a str, range: Range<usize>, is_declared: bool, is_field: bool) {
        let word = &text[range.clone()];
        if is_declared {
            self.list_depth = Some(self.parentheses);
            if self.braces == 0 && self.parentheses == 0 {
                self.declared.insert(word);
            } else {
                // A parameter lasts as long as the body.
                self.locals.push((word, self.braces.max(1)));
                *self.local_counts.entry(word).or_default() += 1;
            }
        }
        let is_local = self.local_counts.get(word).is_some_and(|&count| count > 0);
        let is_global = !is_field && !is_local && !self.macros.contains(word) && !is_fixed(word);
        self.words.push(Word { range, is_global });
    }

    fn read_symbol(&mut self, kind: TokenKind) {
        match kind {
            TokenKind::LeftParen => self.parentheses += 1,
            TokenKind::RightParen => {
                self.parentheses = self.parentheses.saturating_sub(1);
                self.list_depth = self.list_depth.filter(|&depth| depth <= self.parentheses);
            }
            TokenKind::LeftBrace => {
                self.braces += 1;
                self.parentheses = 0;
                self.list_depth = None;
            }
            TokenKind::RightBrace => {
                self.braces = self.braces.saturating_sub(1);
                self.end_locals();
            }
            TokenKind::Semicolon => {
                self.list_depth = None;
                self.end_locals();
            }
            _ => {}
        }
    }

    fn end_locals(&mut self) {
        while let Some((name, _)) = self.locals.pop_if(|&mut (_, depth)| depth > self.braces) {
            self.local_counts.entry(name).and_modify(|count| *count -= 1);
        }
    }
}

fn keyword(word: &str) -> Option<(Feature, Keyword)> {
    words::keyword_under(Spec::WebGl2, word)
}

/// glslify renames no keyword or built-in of ESSL 1.00, even where a module overloads it.
fn is_fixed(word: &str) -> bool {
    let is_of_100 = |feature: Feature| {
        feature.is_in_browsers()
            && feature
                .ways()
                .any(|way| way.extension.is_none() && way.has_version(Version::Essl100))
    };
    let function = words::find_under(Spec::WebGl2, word).and_then(words::function);
    word.starts_with("gl_")
        || keyword(word).is_some_and(|(feature, _)| is_of_100(feature))
        || function.is_some_and(|row| row.signatures.iter().any(|each| is_of_100(each.needs)))
}
