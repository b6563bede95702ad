//! What the text as it is written shows of its brackets and declarations, with no macro expanded
//! and every `#if` group read. It is made in one pass, and no question to it walks the text.
//!
//! An `offset` is a byte of the text. `at` is the index of a lexeme.

use std::ops::Range;

use super::comments::comments;
use crate::lang::keywords::{Keyword, Meaning, Qualifier};
use crate::lang::{Features, Spec, words};
use crate::preprocess::{HOLE, Lexeme, TokenKind, lexemes};
use crate::source::{Map, Name};

/// How many words before a type are looked at for qualifiers.
const MOST_QUALIFIERS: usize = 8;

pub(super) struct Skeleton<'a> {
    pub source: &'a str,
    pub lexemes: Vec<Lexeme>,
    pub comments: Vec<Range<usize>>,
    spec: Spec,
    features: &'a Features,
    /// For each lexeme. That of a directive's `#` is the one of the code around the directive.
    contexts: Vec<Context>,
    /// By the opening bracket.
    closers: Map<usize, usize>,
    /// By the bracket that they are directly in.
    commas: Map<usize, Vec<usize>>,
}

/// What comes before a lexeme. A directive is read apart from the code around it.
#[derive(Clone, Copy, Default)]
pub(super) struct Context {
    pub previous: Option<usize>,
    /// The innermost bracket of any kind that is open.
    pub bracket: Option<usize>,
    brace: Option<usize>,
    /// The type of the declaration to which a `,` would add a name.
    list_type: Option<usize>,
}

impl Context {
    /// The innermost bracket, unless that is a brace.
    pub fn inline_bracket(&self) -> Option<usize> {
        self.bracket.filter(|_| self.bracket != self.brace)
    }
}

impl<'a> Skeleton<'a> {
    pub fn new(source: &'a str, spec: Spec, features: &'a Features) -> Self {
        let lexemes = lexemes(source);
        let mut skeleton = Self {
            source,
            comments: comments(source, &lexemes),
            contexts: Vec::with_capacity(lexemes.len()),
            lexemes,
            spec,
            features,
            closers: Map::default(),
            commas: Map::default(),
        };
        let mut in_code = Context::default();
        let mut in_directive = Context::default();
        let mut open_ifs = Vec::new();
        for at in 0..skeleton.lexemes.len() {
            match skeleton.lexemes[at].directive {
                None => in_code = skeleton.read(at, in_code),
                Some(hash) if hash < at => in_directive = skeleton.read(at, in_directive),
                Some(_) => {
                    // Each group of an `#if` may open the same bracket, so each starts as the first.
                    match skeleton.text(at + 1) {
                        "if" | "ifdef" | "ifndef" => open_ifs.push(in_code),
                        "elif" | "else" => in_code = open_ifs.last().copied().unwrap_or(in_code),
                        "endif" => drop(open_ifs.pop()),
                        _ => {}
                    }
                    skeleton.contexts.push(in_code);
                    in_directive = Context { previous: Some(at), ..Context::default() };
                }
            }
        }
        skeleton
    }

    fn read(&mut self, at: usize, context: Context) -> Context {
        self.contexts.push(context);
        match (self.lexemes[at].kind, context.inline_bracket()) {
            (TokenKind::RightBrace, _) => self.closers.extend(context.brace.zip(Some(at))),
            (TokenKind::RightParen | TokenKind::RightBracket, Some(open)) => {
                self.closers.insert(open, at);
            }
            (TokenKind::Comma, Some(open)) => self.commas.entry(open).or_default().push(at),
            _ => {}
        }
        self.after(at)
    }

    /// The context of what follows a lexeme. The end of a statement closes what it has left open.
    fn after(&self, at: usize) -> Context {
        let before = self.contexts[at];
        let in_block = |brace| Context { bracket: brace, brace, ..Context::default() };
        let is_in_for = || before.bracket.is_some_and(|open| self.follows(open, "for"));
        let context = match self.lexemes[at].kind {
            TokenKind::LeftBrace => in_block(Some(at)),
            TokenKind::RightBrace => {
                in_block(before.brace.and_then(|open| self.contexts[open].brace))
            }
            TokenKind::LeftParen | TokenKind::LeftBracket => {
                Context { bracket: Some(at), list_type: None, ..before }
            }
            TokenKind::RightParen | TokenKind::RightBracket => {
                before.inline_bracket().map_or(before, |open| self.contexts[open])
            }
            TokenKind::Semicolon if is_in_for() => Context { list_type: None, ..before },
            TokenKind::Semicolon => in_block(before.brace),
            // Each parameter has a type of its own.
            TokenKind::Identifier if before.inline_bracket().is_none() || is_in_for() => {
                Context { list_type: self.declared_type(at).or(before.list_type), ..before }
            }
            _ => before,
        };
        Context { previous: Some(at), ..context }
    }

    pub fn context(&self, at: usize) -> Context {
        self.contexts[at]
    }

    /// The context of a word that would be written at a place.
    pub fn context_at(&self, offset: usize) -> Context {
        let Some(last) = self.count_before(offset).checked_sub(1) else {
            return Context::default();
        };
        let Lexeme { range, directive, .. } = &self.lexemes[last];
        let gap = self.source.get(range.end..offset).unwrap_or_default();
        match *directive {
            Some(hash) if gap.contains(['\n', '\r']) && !gap.contains('\\') => self.contexts[hash],
            Some(hash) if hash == last => Context { previous: Some(hash), ..Context::default() },
            _ => self.after(last),
        }
    }

    /// Empty past the last lexeme.
    pub fn text(&self, at: usize) -> &'a str {
        self.lexemes.get(at).map_or("", |lexeme| &self.source[lexeme.range.clone()])
    }

    pub fn start(&self, at: usize) -> usize {
        self.lexemes[at].range.start
    }

    /// From the start of one lexeme to the end of another.
    pub fn span(&self, first: usize, last: usize) -> Range<usize> {
        self.start(first)..self.lexemes[last].range.end
    }

    pub fn follows(&self, at: usize, text: &str) -> bool {
        self.contexts[at].previous.is_some_and(|previous| self.text(previous) == text)
    }

    /// How many lexemes start before a place. So it is also the index of one that starts there.
    pub fn count_before(&self, offset: usize) -> usize {
        self.lexemes.partition_point(|lexeme| lexeme.range.start < offset)
    }

    /// The word that a place is in, or just after.
    pub fn word_at(&self, offset: usize) -> Option<usize> {
        let last = self.count_before(offset + 1).checked_sub(1)?;
        // Between `a` and `(`, the last lexeme to start is the bracket, and the word is meant.
        (last.saturating_sub(1)..=last)
            .rfind(|&at| self.is_word(at) && offset <= self.lexemes[at].range.end)
    }

    pub fn is_word(&self, at: usize) -> bool {
        self.lexemes[at].kind == TokenKind::Identifier
    }

    /// Whether it is only a part of a word, which a script completes.
    pub fn touches_hole(&self, at: usize) -> bool {
        let Range { start, end } = self.lexemes[at].range;
        self.source[..start].ends_with(HOLE) || self.source[end..].starts_with(HOLE)
    }

    /// A word that is only reserved here counts too, since a dead group may be for another version.
    pub fn keyword(&self, at: usize) -> Option<Keyword> {
        let (_, keyword) = words::keyword_under(self.spec, self.text(at))?;
        let row = words::keyword(self.known(self.text(at))?)?;
        (row.meaning(self.features) != Meaning::Identifier).then_some(keyword)
    }

    /// The name of a word that the language has, in some version of this spec's kind.
    pub fn known(&self, word: &str) -> Option<Name> {
        words::find_under(self.spec, word)
    }

    /// Whether it is a word that the name of a block may follow.
    pub fn begins_block(&self, at: usize) -> bool {
        self.text(at) == "uniform"
            || self.spec.is_native() && matches!(self.keyword(at), Some(Keyword::Qualifier(_)))
    }

    /// For a word before a `{`.
    pub fn is_block_name(&self, at: usize) -> bool {
        self.contexts[at].previous.is_some_and(|previous| self.begins_block(previous))
    }

    pub fn closer(&self, open: usize) -> Option<usize> {
        self.closers.get(&open).copied()
    }

    /// The commas between the arguments or parameters after a `(`.
    pub fn commas(&self, open: usize) -> &[usize] {
        self.commas.get(&open).map_or(&[], Vec::as_slice)
    }

    /// The lexemes of each argument or parameter after a `(`. The last of an open list is empty.
    pub fn items(&self, open: usize) -> impl Iterator<Item = Range<usize>> {
        let commas = self.commas(open).iter().copied();
        let starts = [open].into_iter().chain(commas.clone()).map(|separator| separator + 1);
        let ends = commas.chain(self.closer(open)).map(Some).chain([None]);
        starts.zip(ends).map(|(start, end)| start..end.unwrap_or(start))
    }

    /// The last lexeme of the directive that a lexeme is in.
    pub fn end_of_directive(&self, at: usize) -> usize {
        let directive = self.lexemes[at].directive;
        at + self.lexemes[at + 1..].iter().take_while(|next| next.directive == directive).count()
    }

    /// Whether it is the name in a `#define`.
    pub fn is_defined(&self, at: usize) -> bool {
        let is_third = self.lexemes[at].directive.is_some_and(|hash| at == hash + 2);
        is_third && self.text(at - 1) == "define" && self.is_word(at)
    }

    /// If a name seems to be declared here, the word for its type. That of a struct's own name is
    /// `struct`, and that of a block's is its last qualifier.
    pub fn declared_type(&self, at: usize) -> Option<usize> {
        let next = self.text(at + 1);
        let is_last_word = matches!(next, ";" | "," | "=" | "(" | ")" | "[" | "{" | "#" | "");
        if !is_last_word || !self.is_word(at) || self.lexemes[at].directive.is_some() {
            return None;
        }
        let context = self.contexts[at];
        let is_block = next == "{" && self.is_block_name(at);
        let ty = if is_block { context.previous } else { self.type_before(context) };
        ty.filter(|_| self.keyword(at).is_none())
    }

    /// The word that would be the type of a name in this context. Any name may be a type's.
    pub fn type_before(&self, context: Context) -> Option<usize> {
        let previous = context.previous?;
        let inside = self.contexts[previous];
        let word = match self.lexemes[previous].kind {
            TokenKind::Comma => return context.list_type,
            TokenKind::RightBrace => return self.owner(inside.brace?),
            TokenKind::RightBracket => self.contexts[inside.inline_bracket()?].previous?,
            _ => previous,
        };
        let may_be_type = self.is_word(word)
            && matches!(self.keyword(word), None | Some(Keyword::Type(_) | Keyword::Struct));
        may_be_type.then_some(word)
    }

    /// If a bracket holds the members of a struct or a block, the name of that, or else `struct`.
    pub fn owner(&self, open: usize) -> Option<usize> {
        let name = self.contexts[open].previous.filter(|_| self.text(open) == "{")?;
        let is_owner =
            self.text(name) == "struct" || self.follows(name, "struct") || self.is_block_name(name);
        is_owner.then_some(name)
    }

    /// The first lexeme of the declaration that has this type.
    pub fn head(&self, ty: usize) -> usize {
        let mut first = ty;
        for _ in 0..MOST_QUALIFIERS {
            match self.qualifier_before(first) {
                Some(qualifier) => first = qualifier,
                None => break,
            }
        }
        first
    }

    fn qualifier_before(&self, at: usize) -> Option<usize> {
        let previous = self.contexts[at].previous.filter(|&previous| previous + 1 == at)?;
        if self.text(previous) == ")" {
            let open = self.contexts[previous].inline_bracket()?;
            return self.contexts[open].previous.filter(|&word| self.text(word) == "layout");
        }
        let is_qualifier = match self.keyword(previous) {
            Some(keyword) => {
                matches!(keyword, Keyword::Qualifier(_) | Keyword::Precision(_) | Keyword::Struct)
            }
            // A macro may stand for one.
            None => self.is_word(previous) && self.is_one_line(self.span(previous, at)),
        };
        is_qualifier.then_some(previous)
    }

    /// Those of the declaration that has this type.
    pub fn qualifiers(&self, ty: usize) -> impl Iterator<Item = Qualifier> {
        (self.head(ty)..ty).take(2 * MOST_QUALIFIERS).filter_map(|at| match self.keyword(at)? {
            Keyword::Qualifier(qualifier) => Some(qualifier),
            _ => None,
        })
    }

    pub fn is_one_line(&self, range: Range<usize>) -> bool {
        !self.source[range].contains(['\n', '\r'])
    }
}
