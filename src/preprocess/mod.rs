//! Text to tokens.
//!
//! The whole shader is preprocessed before any of it is parsed. Tokens are made only for text that
//! is switched on: comments and dead groups are passed over by searching for bytes. A flawed token
//! may sit in a macro that is never used, so flaws are reported only as tokens leave this module.

mod arithmetic;
mod conditional;
mod directive;
mod expand;
mod includes;
mod lexer;
mod macros;
mod notes;
mod number;
mod print;
mod scanner;
mod settings;
mod token;

use std::cell::OnceCell;

pub(crate) use directive::NAMES as DIRECTIVES;
pub use includes::{Conditions, version_line};
pub(crate) use notes::{Definition, Lexeme, Notes, lexemes};
pub(crate) use print::in_one_line;
use token::Mark;
pub(crate) use token::{Token, TokenKind};

use crate::diagnostic::{Code, Report, Sink};
use crate::lang::limits::{SOURCE_BYTES, TOKEN_LENGTH};
use crate::lang::{ExtensionSet, Spec, Version, words};
use crate::options::Options;
use crate::source::{File, LineMap, Names, Span, Stage};

#[derive(Debug)]
pub(crate) struct Preprocessed {
    pub file: File,
    pub names: Names,
    /// With every macro expanded. The last one, and no other, is [`TokenKind::End`].
    pub tokens: Vec<Token>,
    pub version: Version,
    pub spec: Spec,
    /// The effect of each `#extension`, in order. Before the first, none is enabled.
    pub extension_changes: Vec<ExtensionChange>,
    /// The first token after `#pragma STDGL invariant(all)`.
    pub invariant_all: Option<usize>,
    /// Each live `#extension` and `#pragma` without its `#`, and the first token after it.
    pub passed_on: Vec<(Span, usize)>,
    /// The tokens are not the shader that was meant (a `#version` that Chamfer does not read, a
    /// limit passed, an unclosed comment), so parsing them would only add noise to the errors.
    pub abandoned: bool,
    pub notes: Option<Notes>,
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ExtensionChange {
    /// The first token that it applies to.
    pub from_token: usize,
    /// Those with the behaviour `require`, `enable` or `warn`.
    pub enabled: ExtensionSet,
    /// Those with the behaviour `warn`.
    pub warned: ExtensionSet,
}

struct Preprocessor<'a> {
    out: Preprocessed,
    sink: &'a mut Sink,
    /// The text as it was given. The scanner reads it without its line continuations.
    source: &'a str,
    lines: OnceCell<LineMap>,
    scanner: scanner::Scanner<'a>,
    longest_token: usize,
    offered: ExtensionSet,
    macros: macros::Macros,
    expander: expand::Expander,
    conditionals: Vec<conditional::Conditional>,
    /// No token has been read since the last line end.
    at_line_start: bool,
    in_directive: bool,
    /// `defined` is an operator.
    in_condition: bool,
    seen_code: bool,
}

pub(crate) fn preprocess(
    source: &str,
    stage: Stage,
    options: &Options,
    notes: Option<Notes>,
    sink: &mut Sink,
) -> Preprocessed {
    with_preprocessor(source, stage, sink, |mut preprocessor| {
        preprocessor.out.notes = notes;
        if let Err(message) = options.limits.check() {
            preprocessor.abandon(Report::error(Code::ABSURD_LIMIT, Span::default(), message));
        }
        preprocessor.begin(options);
        preprocessor.run();
        let end = preprocessor.scanner.text.len() as u32;
        preprocessor.check_line_number(Span::new(end, end));
        preprocessor.out
    })
}

fn with_preprocessor<T>(
    source: &str,
    stage: Stage,
    sink: &mut Sink,
    work: impl FnOnce(Preprocessor<'_>) -> T,
) -> T {
    let too_long = source.len() > SOURCE_BYTES;
    let source = if too_long { "" } else { up_to_nul(source, sink) };
    let mut file = File::new(stage, source);
    let spliced = file.splice_lines();
    let out = Preprocessed {
        file,
        names: Names::new(&words::VOCABULARY, (source.len() / 16).clamp(56, 448)),
        tokens: Vec::with_capacity((source.len() / 2).min(8192)),
        version: Version::Essl100,
        spec: Spec::WebGl1,
        extension_changes: Vec::new(),
        invariant_all: None,
        passed_on: Vec::new(),
        abandoned: false,
        notes: None,
    };
    let mut preprocessor = Preprocessor {
        out,
        sink,
        source,
        lines: OnceCell::new(),
        scanner: scanner::Scanner { text: spliced.as_deref().unwrap_or(source), at: 0 },
        longest_token: TOKEN_LENGTH,
        offered: ExtensionSet::default(),
        macros: macros::Macros::new(),
        expander: Default::default(),
        conditionals: Vec::new(),
        at_line_start: true,
        in_directive: false,
        in_condition: false,
        seen_code: false,
    };
    if too_long {
        let message = format!("a shader may have at most {} MiB of text", SOURCE_BYTES >> 20);
        preprocessor.abandon(Report::error(Code::SOURCE_TOO_LONG, Span::default(), message));
    }
    work(preprocessor)
}

/// A browser hands the text on as a C string.
fn up_to_nul<'a>(source: &'a str, sink: &mut Sink) -> &'a str {
    let Some(end) = memchr::memchr(0, source.as_bytes()) else { return source };
    let (span, message) = (Span::default(), "a NUL character ends this shader early");
    sink.push(Report::warning(Code::INVALID_CHARACTER, span, message));
    &source[..end]
}

impl Preprocessor<'_> {
    fn run(&mut self) {
        loop {
            self.copy_plain_tokens();
            let mut token = self.expand();
            let is_stray = matches!(token.kind, TokenKind::Invalid | TokenKind::Hash);
            if is_stray || token.mark != Mark::None {
                token = self.report_flaw(token);
            }
            self.out.tokens.push(token);
            if token.kind == TokenKind::End {
                return self.check_conditionals_closed();
            }
        }
    }

    /// Most tokens go from the text to the output as they are. This stops at the first that may not.
    #[inline(never)]
    fn copy_plain_tokens(&mut self) {
        use TokenKind::{End, Hash, Identifier, Invalid};
        while self.expander.pending.is_empty() {
            let token = self.read_code();
            let is_macro = token.kind == Identifier && self.macros.get(token.name()).is_some();
            match is_macro || token.mark != Mark::None || matches!(token.kind, End | Hash | Invalid)
            {
                true => self.expander.pending.push(token),
                false => self.out.tokens.push(token),
            }
        }
    }

    #[cold]
    fn report_flaw(&mut self, token: Token) -> Token {
        if matches!(token.mark, Mark::Painted | Mark::Reported) || self.sink.is_full() {
            return token.for_parser();
        }
        let (span, text) = (token.span, self.out.file.spelling(token.span));
        self.sink.push(match token.mark {
            Mark::Suffixed => {
                let bare = &text[..text.len() - 1];
                Report::error(Code::INVALID_NUMBER, span, "a number has no suffix in ESSL 1.00")
                    .help(format!("write `{bare}`"))
                    .fix(span, bare)
            }
            Mark::Overflows if token.kind == TokenKind::Float => {
                Report::warning(Code::NUMBER_TOO_LARGE, span, "this is too large for a `float`")
            }
            Mark::Overflows => {
                let lenient = self.out.version == Version::Essl100;
                let report = if lenient { Report::warning } else { Report::error };
                report(Code::NUMBER_TOO_LARGE, span, "this integer does not fit in 32 bits")
            }
            _ => stray(text, span),
        });
        token.for_parser()
    }
}

fn stray(text: &str, span: Span) -> Report {
    let first = text.chars().next().unwrap_or_default();
    if first == '.' || first.is_ascii_digit() {
        return Report::error(Code::INVALID_NUMBER, span, format!("`{text}` is not a number"));
    }
    let shown = match first.is_ascii_graphic() {
        true => format!("`{first}`"),
        false => format!("U+{:04X}", u32::from(first)),
    };
    let message = format!("the character {shown} cannot stand here");
    let report = Report::error(Code::INVALID_CHARACTER, span, message);
    match first {
        '#' => report.help("a directive must begin its line, and there is no `#` or `##` operator"),
        '\u{feff}' => report.help("this is a byte order mark; take it off").fix(span, ""),
        _ => report,
    }
}
