//! What the words of some GLSL show, with no macro expanded and every `#if` group read.
//!
//! It needs no context, so it serves for pieces, and for a first look at a whole project.

use foldhash::HashSet;

use crate::lang::Version;
use crate::preprocess::{HOLE, Lexeme, TokenKind, lexemes};

/// A name after one of these is used, and not declared.
const BEFORE_USES: [&str; 4] = ["return", "else", "case", "do"];
/// A statement that starts with one of these can stand only outside functions.
#[rustfmt::skip]
const GLOBAL_QUALIFIERS: [&str; 9] =
    ["uniform", "attribute", "varying", "in", "out", "layout", "flat", "centroid", "invariant"];
/// A statement that starts with one of these can stand anywhere.
const NEUTRAL_STARTS: [&str; 3] = ["const", "struct", "precision"];
/// Outside parentheses, only ESSL 3.00 has these.
const WORDS_OF_ESSL_300: [&str; 7] = ["in", "out", "layout", "uint", "uvec2", "uvec3", "uvec4"];

#[derive(Default)]
pub struct Outline<'a> {
    /// The macros that it defines.
    pub macros: Vec<&'a str>,
    /// The names that it declares outside braces and parentheses, or in a uniform block.
    pub globals: Vec<&'a str>,
    /// The other names that it declares.
    pub locals: Vec<&'a str>,
    /// Those of either that are uniforms.
    pub uniforms: Vec<&'a str>,
    /// The functions that it gives a body, once for each body.
    pub functions: Vec<&'a str>,
    /// The words of its code.
    pub words: HashSet<&'a str>,
    /// The words of its conditions.
    pub tested: Vec<&'a str>,
    /// The words of its pragmas.
    pub pragmas: HashSet<&'a str>,
    /// The names in its `#extension` lines.
    pub extensions: Vec<&'a str>,
    /// Whether its `#version` or its words are those of ESSL 3.00.
    pub is_essl_300: bool,
    pub sets_precision: bool,
    /// Whether it has statements outside any function, and nothing that is only a global's.
    pub is_statements: bool,
    /// How many `}` close nothing.
    pub stray_braces: usize,
    /// How many `{` are left open.
    pub open_braces: usize,
    /// The offset of the last word that only a global can start with.
    pub last_global: Option<usize>,
    /// How many `#if` are left open.
    pub open_ifs: usize,
    /// Whether it starts or ends within a statement, starts within an `#if`, or has a `$1` for `replace`.
    pub is_ragged: bool,
}

impl<'a> Outline<'a> {
    pub fn of(text: &'a str) -> Self {
        let all = lexemes(text);
        let mut reader =
            Reader { text, outline: Self::default(), code: Vec::new(), forks: Vec::new() };
        for run in all.chunk_by(|one, next| one.directive == next.directive) {
            match run[0].directive {
                Some(_) => reader.directive(run),
                None => reader.code.extend(run),
            }
        }
        reader.read_code();
        reader.outline
    }

    pub fn defines(&self, function: &str) -> bool {
        self.functions.contains(&function)
    }

    /// The names that text after it can use.
    pub fn exports(&self) -> impl Iterator<Item = &'a str> {
        self.macros.iter().chain(&self.globals).copied()
    }
}

struct Reader<'a, 'l> {
    text: &'a str,
    outline: Outline<'a>,
    /// The lexemes that are in no directive.
    code: Vec<&'l Lexeme>,
    /// The conditional directives, each with the number of the lexeme of the code that follows it.
    forks: Vec<(usize, Fork)>,
}

#[derive(Clone, Copy)]
enum Fork {
    If,
    Else,
    Endif,
}

/// Where the reader is among the brackets of the code.
#[derive(Clone, Copy, Default)]
struct Position<'a> {
    braces: usize,
    stray_braces: usize,
    parentheses: usize,
    /// The first word of the latest statement outside braces.
    first_word: Option<&'a str>,
    /// A name has been declared in this statement, so a `,` outside parentheses brings another.
    is_declaring: bool,
    /// The function whose parameters have begun in this statement.
    function: Option<&'a str>,
    is_in_block: bool,
    has_globals_only: bool,
    has_statements: bool,
}

impl Position<'_> {
    fn starts_neutrally(&self) -> bool {
        self.first_word.is_some_and(|word| NEUTRAL_STARTS.contains(&word))
    }
}

impl<'a> Reader<'a, '_> {
    fn word(&self, lexeme: &Lexeme) -> Option<&'a str> {
        (lexeme.kind == TokenKind::Identifier).then(|| &self.text[lexeme.range.clone()])
    }

    fn is_hole(&self, lexeme: &Lexeme) -> bool {
        self.text[lexeme.range.clone()].contains(HOLE)
    }

    fn directive(&mut self, line: &[Lexeme]) {
        let words: Vec<_> = line.iter().filter_map(|lexeme| self.word(lexeme)).collect();
        let outline = &mut self.outline;
        match words[..] {
            ["define", name, ..] => outline.macros.push(name),
            ["extension", name, ..] => outline.extensions.push(name),
            ["pragma", ref rest @ ..] => outline.pragmas.extend(rest),
            ["version", ..] => {
                let number = Version::Essl300.number().to_string();
                outline.is_essl_300 |=
                    line.iter().any(|lexeme| self.text[lexeme.range.clone()] == number);
            }
            ["if" | "ifdef" | "ifndef", ref tested @ ..] => {
                outline.tested.extend(tested);
                self.forks.push((self.code.len(), Fork::If));
            }
            ["elif" | "else", ref tested @ ..] => {
                outline.tested.extend(tested);
                self.forks.push((self.code.len(), Fork::Else));
            }
            ["endif", ..] => self.forks.push((self.code.len(), Fork::Endif)),
            _ => {}
        }
    }

    fn read_code(&mut self) {
        let mut at = Position::default();
        let mut forks = std::mem::take(&mut self.forks).into_iter().peekable();
        let mut open_ifs = Vec::new();
        for number in 0..=self.code.len() {
            while let Some((_, fork)) = forks.next_if(|&(next, _)| next == number) {
                self.read_fork(fork, &mut open_ifs, &mut at);
            }
            let Some(&lexeme) = self.code.get(number) else { break };
            match self.word(lexeme) {
                Some(word) => self.read_word(word, number, &mut at),
                None => self.read_symbol(lexeme.kind, &mut at),
            }
            self.outline.is_ragged |= self.text[lexeme.range.clone()].starts_with('$');
        }
        let starts_well = self.code.first().is_none_or(|first| match self.word(first) {
            Some(word) => word != "else",
            None => {
                matches!(first.kind, TokenKind::LeftBrace | TokenKind::RightBrace)
                    || self.is_hole(first)
            }
        });
        let ends_well =
            self.code.last().is_none_or(|last| ends_statement(last.kind) || self.is_hole(last));
        self.outline.is_ragged |= !starts_well || !ends_well;
        self.outline.open_ifs = open_ifs.len();
        // A struct or a block that is left open cannot be closed without its members.
        self.outline.is_ragged |=
            at.braces > 0 && matches!(at.first_word, Some("struct" | "uniform" | "layout"));
        self.outline.open_braces = at.braces;
        self.outline.stray_braces = at.stray_braces;
        self.outline.is_statements = at.has_statements && !at.has_globals_only;
    }

    /// Each group of an `#if` may open the same bracket, so each starts as deep as the first.
    fn read_fork(&mut self, fork: Fork, open_ifs: &mut Vec<Position<'a>>, at: &mut Position<'a>) {
        match (fork, open_ifs.last()) {
            (Fork::If, _) => open_ifs.push(*at),
            (Fork::Else, Some(&Position { braces, stray_braces, parentheses, .. })) => {
                *at = Position { braces, stray_braces, parentheses, ..*at };
            }
            (Fork::Endif, Some(_)) => drop(open_ifs.pop()),
            (Fork::Else | Fork::Endif, None) => self.outline.is_ragged = true,
        }
    }

    fn read_word(&mut self, word: &'a str, number: usize, at: &mut Position<'a>) {
        self.outline.words.insert(word);
        if at.parentheses == 0 {
            self.outline.is_essl_300 |= WORDS_OF_ESSL_300.contains(&word);
        }
        if at.braces == 0 && at.first_word.is_none() {
            at.first_word = Some(word);
            if GLOBAL_QUALIFIERS.contains(&word) {
                at.has_globals_only = true;
                self.outline.last_global = Some(self.code[number].range.start);
            }
            self.outline.sets_precision |= word == "precision";
        }
        let is_called =
            self.code.get(number + 1).is_some_and(|next| next.kind == TokenKind::LeftParen);
        if !self.is_declared(number, at) {
            // A global's initialiser reads no variable.
            at.has_statements |=
                at.braces == 0 && at.is_declaring && !is_called && !at.starts_neutrally();
            return;
        }
        // Separate `#if`s may open the same brace, so a function is told at any depth.
        let is_function = at.parentheses == 0 && is_called;
        if is_function {
            at.function = Some(word);
            at.has_globals_only = true;
        }
        if is_function || at.parentheses == 0 && at.braces <= usize::from(at.is_in_block) {
            self.outline.globals.push(word);
        } else {
            self.outline.locals.push(word);
        }
        if at.first_word == Some("uniform") {
            self.outline.uniforms.push(word);
        }
        at.is_declaring |= at.parentheses == 0;
    }

    /// A name is declared where it follows a type, and no further name follows it.
    fn is_declared(&self, number: usize, at: &Position<'_>) -> bool {
        use TokenKind::*;
        let (Some(before), Some(after)) = (number.checked_sub(1), self.code.get(number + 1)) else {
            return false;
        };
        let follows_type = match self.code[before].kind {
            Identifier => {
                self.word(self.code[before]).is_some_and(|word| !BEFORE_USES.contains(&word))
            }
            Comma => at.is_declaring && at.parentheses == 0,
            RightBracket => true,
            // The instance of a struct or a block.
            RightBrace => matches!(after.kind, Semicolon | Comma) && at.braces == 0,
            _ => self.is_hole(self.code[before]) && after.kind == Semicolon,
        };
        let is_last_name = matches!(
            after.kind,
            Semicolon | Comma | Assign(None) | LeftParen | RightParen | LeftBracket | LeftBrace
        );
        follows_type && (is_last_name || self.is_hole(after)) && at.first_word != Some("precision")
    }

    fn read_symbol(&mut self, kind: TokenKind, at: &mut Position<'a>) {
        let is_end =
            kind == TokenKind::LeftBrace || kind == TokenKind::Semicolon && at.first_word.is_some();
        at.has_statements |= is_end && at.braces == 0 && !at.is_declaring && !at.starts_neutrally();
        match kind {
            TokenKind::LeftParen => at.parentheses += 1,
            TokenKind::RightParen if at.parentheses == 0 => self.outline.is_ragged = true,
            TokenKind::RightParen => at.parentheses -= 1,
            TokenKind::LeftBrace => {
                if at.braces == 0 {
                    at.is_in_block = matches!(at.first_word, Some("uniform" | "layout"));
                }
                self.outline.functions.extend(at.function);
                at.braces += 1;
                // Separate `#if`s may have opened the same parenthesis.
                at.parentheses = 0;
            }
            TokenKind::RightBrace if at.braces == 0 => at.stray_braces += 1,
            TokenKind::RightBrace => at.braces -= 1,
            _ => {}
        }
        if ends_statement(kind) && at.parentheses == 0 {
            at.is_declaring = false;
            at.function = None;
            at.first_word = at.first_word.filter(|_| at.braces > 0);
        }
    }
}

fn ends_statement(kind: TokenKind) -> bool {
    matches!(kind, TokenKind::Semicolon | TokenKind::LeftBrace | TokenKind::RightBrace)
}
