//! Text to tokens.
//!
//! The whole shader is preprocessed before any of it is parsed. Tokens are made only for text that
//! is switched on: comments and dead groups are passed over by searching for bytes.
//!
//! ```text
//! scanner ─▶ lexer ─┬─ plain tokens ───────────────────────┬─▶ Preprocessed::tokens
//!                   ├─ a macro's name ─▶ expand ─▶ flaws ──┘
//!                   └─ `#` ─▶ directive ─▶ define, conditional and skip, line, extension, pragma
//! ```
//!
//! A shader of a project has [`Surroundings`]. Then `texts` feeds the scanner with what it includes,
//! `holes` stand for what is not known, and `groups` and `needs` tell what other builds would read.

mod arithmetic;
mod conditional;
mod context;
mod cuts;
mod define;
mod directive;
mod expand;
mod extension;
mod flaws;
mod grammar;
mod groups;
mod holes;
mod lexer;
mod line;
mod macros;
mod mentions;
mod needs;
mod notes;
mod number;
mod pragma;
mod predefined;
mod print;
mod scanner;
mod skip;
mod surroundings;
mod texts;
mod token;
mod version;

use std::cell::OnceCell;

pub(crate) use directive::NAMES as DIRECTIVES;
pub(crate) use line::line_offset;
pub(crate) use notes::{Definition, Lexeme, Notes, lexemes};
pub(crate) use print::in_one_line;
pub(crate) use surroundings::{Assumption, Group, HOLE, Included, Part, Surroundings};
pub(crate) use token::{Literals, Token, TokenKind};
#[cfg(feature = "commands")]
pub(crate) use version::stated_version;
pub use version::version_line;
pub(crate) use {
    arithmetic::apply as apply_in_condition,
    number::{float_values, integer as integer_value},
};

use self::context::Context;
use self::scanner::Scanner;
use crate::diagnostic::{Code, Report, Sink};
use crate::lang::limits::{MIB, SOURCE_BYTES, TOKEN_LENGTH};
use crate::lang::{Availability, Directive, ExtensionSet, Feature, Spec, Version, words};
use crate::options::Options;
use crate::source::{File, LineMap, Names, Span, Stage};

#[derive(Debug)]
pub(crate) struct Preprocessed {
    pub file: File,
    pub names: Names,
    /// With every macro expanded. The last one, and no other, is [`TokenKind::End`].
    pub tokens: Vec<Token>,
    pub literals: Literals,
    pub version: Version,
    pub spec: Spec,
    /// The extensions that `#extension` may ask for.
    pub offered: ExtensionSet,
    /// The effect of the compatibility profile and of each `#extension`, in order. Before the
    /// first, none is enabled.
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

impl Preprocessed {
    /// Whether the shader has a feature that needs no extension. For a constant `feature`, this
    /// compiles to a test of the version or the spec.
    #[inline(always)]
    fn has(&self, feature: Feature) -> bool {
        let holds = |way: Availability| {
            way.holds(self.version, self.spec, self.file.stage, ExtensionSet::default())
        };
        feature.is_built() && feature.ways().any(holds)
    }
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

/// `'t` is the text's lifetime, which ends each time that an `#include` makes the text grow.
struct Preprocessor<'a, 't> {
    out: Preprocessed,
    sink: &'a mut Sink,
    context: Option<Context<'a>>,
    /// Made only if a line's number is asked for.
    lines: OnceCell<LineMap>,
    /// It reads the file's text without its line continuations.
    scanner: Scanner<'t>,
    /// The scanner's text stops short of a directive that the surroundings may have to carry out.
    has_more_text: bool,
    longest_token: usize,
    /// All that `#extension` may name, if the options list it.
    directives: Option<Vec<Directive>>,
    macros: macros::Macros,
    expander: expand::Expander,
    /// From the outermost to the innermost.
    conditionals: Vec<conditional::Conditional>,
    /// What has been switched off so far, where the scanner's text stops inside that.
    skipped: Option<Span>,
    /// The `#` of the latest directive.
    directive_start: u32,
    /// No token has been read since the last line end.
    at_line_start: bool,
    in_directive: bool,
    /// `defined` is an operator.
    in_condition: bool,
    /// A token other than a hole, outside directives, has been read.
    seen_code: bool,
}

/// With `notes`, those are filled in for an editor.
pub(crate) fn preprocess(
    source: &str,
    stage: Stage,
    options: &Options,
    notes: Option<Notes>,
    surroundings: Option<&mut (dyn Surroundings + '_)>,
    sink: &mut Sink,
) -> Preprocessed {
    let is_too_long = source.len() > SOURCE_BYTES;
    let source = if is_too_long { "" } else { up_to_nul(source, sink) };
    let mut preprocessor = Preprocessor::new(source, stage, sink);
    preprocessor.out.notes = notes;
    if is_too_long {
        preprocessor.abandon(too_long(Span::default()));
    }
    if let Err(message) = options.limits.check() {
        preprocessor.abandon(Report::error(Code::ABSURD_LIMIT, Span::default(), message));
    }
    if let Some(surroundings) = surroundings {
        preprocessor.context = Some(Context::new(surroundings));
        return texts::read_texts(preprocessor, source, options);
    }
    let spliced = preprocessor.out.file.append(source);
    preprocessor.scanner.text = &spliced;
    preprocessor.resume();
    preprocessor.begin(options);
    preprocessor.run();
    preprocessor.finish()
}

/// How many of something to make room for, by the size of the text. Growing a table copies it.
struct Estimate {
    bytes_for_each: usize,
    least: usize,
    /// A large text may be all comments.
    most: usize,
}

const NAMES: Estimate = Estimate { bytes_for_each: 16, least: 64, most: 512 };
const TOKENS: Estimate = Estimate { bytes_for_each: 2, least: 0, most: 8192 };
const LITERALS: Estimate = Estimate { bytes_for_each: 16, least: 0, most: 512 };
const MACROS: Estimate = Estimate { bytes_for_each: 128, least: 24, most: 256 };

impl Estimate {
    fn in_text(&self, text: &str) -> usize {
        (text.len() / self.bytes_for_each).clamp(self.least, self.most)
    }
}

fn too_long(span: Span) -> Report {
    let message = format!("a shader may have at most {} MiB of text", SOURCE_BYTES / MIB);
    Report::error(Code::SOURCE_TOO_LONG, span, message)
}

/// A browser hands the text on as a C string.
fn up_to_nul<'a>(source: &'a str, sink: &mut Sink) -> &'a str {
    let Some(end) = memchr::memchr(0, source.as_bytes()) else { return source };
    let message = "a NUL character ends this shader early";
    sink.push(Report::warning(Code::INVALID_CHARACTER, Span::default(), message));
    &source[..end]
}

impl<'a> Preprocessor<'a, '_> {
    /// One with no text yet, and with room for `source`.
    #[inline(always)]
    fn new(source: &str, stage: Stage, sink: &'a mut Sink) -> Self {
        let out = Preprocessed {
            file: File::new(stage),
            names: Names::new(&words::VOCABULARY, NAMES.in_text(source)),
            tokens: Vec::with_capacity(TOKENS.in_text(source)),
            literals: Literals::with_capacity(LITERALS.in_text(source)),
            // That of a shader with no `#version`.
            version: Version::Essl100,
            spec: Spec::WebGl1,
            offered: ExtensionSet::default(),
            extension_changes: Vec::new(),
            invariant_all: None,
            passed_on: Vec::new(),
            abandoned: false,
            notes: None,
        };
        Self {
            out,
            sink,
            context: None,
            lines: OnceCell::new(),
            scanner: Scanner::new(""),
            has_more_text: false,
            longest_token: TOKEN_LENGTH,
            directives: None,
            macros: macros::Macros::new(MACROS.in_text(source)),
            expander: Default::default(),
            conditionals: Vec::new(),
            skipped: None,
            directive_start: 0,
            at_line_start: true,
            in_directive: false,
            in_condition: false,
            seen_code: false,
        }
    }

    /// The same preprocessor, at the same offset of another text.
    fn reading<'t>(self, text: &'t str) -> Preprocessor<'a, 't> {
        Preprocessor {
            out: self.out,
            sink: self.sink,
            context: self.context,
            lines: self.lines,
            scanner: Scanner { text, at: self.scanner.at },
            has_more_text: self.has_more_text,
            longest_token: self.longest_token,
            directives: self.directives,
            macros: self.macros,
            expander: self.expander,
            conditionals: self.conditionals,
            skipped: self.skipped,
            directive_start: self.directive_start,
            at_line_start: self.at_line_start,
            in_directive: self.in_directive,
            in_condition: self.in_condition,
            seen_code: self.seen_code,
        }
    }

    /// Gets ready for text that the scanner has just been given.
    fn resume(&mut self) {
        self.at_line_start = true;
        if self.out.abandoned {
            self.scanner.skip_to_end();
        }
    }

    /// Reads to the end of the scanner's text.
    fn run(&mut self) {
        loop {
            if !self.expander.has_pending() {
                self.copy_plain_tokens();
            }
            let mut token = self.expand();
            if token.is_flawed() {
                token = self.report_flaw(token);
            }
            self.out.tokens.push(token);
            if token.is(TokenKind::End) {
                return;
            }
        }
    }

    #[inline(always)]
    fn finish(mut self) -> Preprocessed {
        self.check_conditionals_closed();
        if self.has(Feature::PragmasOutsideFunctions) {
            self.check_pragma_places();
        }
        self.check_line_number(Span::empty(self.scanner.text.len() as u32));
        if self.context.is_some() {
            self.note_groups();
        }
        self.out
    }

    #[inline(always)]
    fn has(&self, feature: Feature) -> bool {
        self.out.has(feature)
    }

    /// Reports what makes the rest of the text meaningless, and reads no further.
    #[cold]
    fn abandon(&mut self, report: Report) {
        if !self.out.abandoned {
            self.sink.push(report);
        }
        self.out.abandoned = true;
        self.scanner.skip_to_end();
    }
}
