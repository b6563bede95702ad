//! What is wrong with a single token. A flawed token may sit in a macro that is never used, so it
//! is reported only as it leaves the preprocessor.

use lexical_parse_float::FromLexical;

use std::ops::RangeInclusive;

use super::token::Mark;
use super::{Preprocessor, Token, TokenKind};
use crate::diagnostic::{Code, Report};
use crate::lang::Feature;
use crate::source::Span;

const BYTE_ORDER_MARK: char = '\u{feff}';

/// What pages and word processors put in place of plain characters, each with its name.
#[rustfmt::skip]
const LOOKALIKES: [(char, &str, &str); 15] = [
    ('\u{a0}', " ", "a no-break space"), ('\u{202f}', " ", "a no-break space"),
    ('\u{2002}', " ", "a wide space"), ('\u{2003}', " ", "a wide space"), ('\u{3000}', " ", "a wide space"),
    ('\u{2009}', " ", "a thin space"), ('\u{200b}', "", "a space of no width"), ('\u{ad}', "", "a soft hyphen"),
    ('\u{2212}', "-", "a minus sign"), ('\u{2013}', "-", "a dash"), ('\u{2010}', "-", "a hyphen"),
    ('\u{d7}', "*", "a multiplication sign"), ('\u{2217}', "*", "an asterisk"), ('\u{37e}', ";", "a Greek question mark"),
    ('\u{f7}', "/", "a division sign"),
];

/// The same for those that may have been meant otherwise: `--` is often made a long dash.
const LIKELY_LOOKALIKES: [(char, &str, &str); 1] = [('\u{2014}', "-", "a long dash")];

/// The full-width forms of the ASCII characters from `!` on, in the same order.
const FULL_WIDTH: RangeInclusive<char> = '\u{ff01}'..='\u{ff5e}';

const QUOTES: [char; 7] = ['"', '\'', '`', '\u{2018}', '\u{2019}', '\u{201c}', '\u{201d}'];

/// The start of a longer string, in characters, is not looked for.
const LONGEST_STRING: usize = 200;

/// What C and HLSL end a number with to make it a float of some size.
const FLOAT_SUFFIXES: [char; 4] = ['f', 'F', 'h', 'H'];

/// What C and desktop GLSL end a number with to make it wider than ESSL's, and what is left of each.
const WIDE_SUFFIXES: [(&str, &str); 6] =
    [("ull", "u"), ("ul", "u"), ("lu", "u"), ("ll", ""), ("lf", "f"), ("l", "")];

impl Preprocessor<'_, '_> {
    /// Gives the token that the parser is to get in its place.
    #[cold]
    pub(super) fn report_flaw(&mut self, token: Token) -> Token {
        // A full sink would drop the report, and a shader can have millions of these.
        if token.mark != Mark::Reported && !self.sink.is_full() && !self.closes_string(token) {
            self.sink.push(self.describe_flaw(token));
        }
        match (token.kind, token.mark) {
            // A version that has no suffix `u` has no `uint` to give the number.
            (TokenKind::Hash, _) | (TokenKind::Uint, Mark::Suffixed) => {
                Token::new(TokenKind::Invalid, token.span)
            }
            _ => token,
        }
    }

    /// Whether the token is the second quote of a pair, of which the first has had the error.
    fn closes_string(&self, token: Token) -> bool {
        let file = &self.out.file;
        if !self.sink.has_errors() || !file.spelling(token.span).starts_with(QUOTES) {
            return false;
        }
        let before = file.text[..file.resolve(token.span).range().start].chars().rev();
        let line =
            before.take(LONGEST_STRING).take_while(|character| !matches!(character, '\n' | '\r'));
        line.filter(|character| QUOTES.contains(character)).count() % 2 == 1
    }

    fn describe_flaw(&self, token: Token) -> Report {
        let span = token.span;
        // The token is as wrong for every use of a macro, so it is mended in the definition.
        let written = self.out.file.expansions.origin(span).map_or(span, |origin| origin.written);
        let text = self.out.file.spelling(span);
        match token.mark {
            Mark::Suffixed => {
                let (bare, suffix) = text.split_at(text.len() - 1);
                let version = self.out.version;
                let message = if self.has(Feature::NumberSuffixes) {
                    format!("a number has no suffix `{suffix}` in {version}")
                } else {
                    format!("a number has no suffix in {version}")
                };
                let report = Report::error(Code::INVALID_NUMBER, span, message)
                    .help(format!("write `{bare}`"))
                    .fix(written, bare);
                // Without its `u`, a number is of another type.
                if token.is(TokenKind::Uint) { report.guessed() } else { report }
            }
            Mark::Overflows if token.is(TokenKind::Float) => {
                Report::warning(Code::NUMBER_TOO_LARGE, span, "this is too large for a `float`")
            }
            Mark::Overflows if token.is(TokenKind::Double) => {
                Report::warning(Code::NUMBER_TOO_LARGE, span, "this is too large for a `double`")
            }
            Mark::Overflows => {
                let is_tolerated = self.has(Feature::OversizedIntegers);
                let report = if is_tolerated { Report::warning } else { Report::error };
                report(Code::NUMBER_TOO_LARGE, span, "this integer does not fit in 32 bits")
            }
            _ if token.is(TokenKind::Hash) && self.has(Feature::TokenPasting) => {
                Report::error(Code::INVALID_CHARACTER, span, "the character `#` cannot stand here")
                    .help("a directive must begin its line, and `##` must be in a macro's body")
            }
            _ => stray(text, span, written),
        }
    }
}

/// Text that is no token of the language.
fn stray(text: &str, span: Span, written: Span) -> Report {
    let first = text.chars().next().unwrap_or_default();
    if first == '.' || first.is_ascii_digit() {
        let report = Report::error(Code::INVALID_NUMBER, span, format!("`{text}` is not a number"));
        return match (as_float(text), as_narrow(text)) {
            (Some(float), _) => report.help(format!("write `{float}`")).fix(written, float),
            (_, Some(narrow)) => {
                let advice = format!("ESSL has no numbers of 64 bits: write `{narrow}`");
                report.help(advice).fix(written, narrow).guessed()
            }
            (None, None) => report,
        };
    }
    let shown = if first.is_ascii_graphic() {
        format!("`{first}`")
    } else {
        format!("U+{:04X}", u32::from(first))
    };
    let message = format!("the character {shown} cannot stand here");
    let report = Report::error(Code::INVALID_CHARACTER, span, message);
    match first {
        '#' => report.help("a directive must begin its line, and there is no `#` or `##` operator"),
        BYTE_ORDER_MARK => report.help("this is a byte order mark; take it off").fix(written, ""),
        '@' => report.help("GLSL has no attributes such as WGSL's `@fragment`"),
        _ if QUOTES.contains(&first) => report.help("GLSL has no strings or characters"),
        _ => match lookalike(first) {
            Some((plain, name)) => {
                let advice = match plain.as_str() {
                    "" => "take it out".to_owned(),
                    " " => "write a plain space".to_owned(),
                    _ => format!("write `{plain}`"),
                };
                let report = report.label(name).help(advice).fix(written, plain);
                let is_guess = LIKELY_LOOKALIKES.iter().any(|row| row.0 == first);
                if is_guess { report.guessed() } else { report }
            }
            None => report,
        },
    }
}

/// The plain text that a character looks like, and its own name.
fn lookalike(character: char) -> Option<(String, &'static str)> {
    if FULL_WIDTH.contains(&character) {
        let plain = b'!' + (u32::from(character) - u32::from(*FULL_WIDTH.start())) as u8;
        return Some((char::from(plain).to_string(), "a full-width character"));
    }
    let (_, plain, name) =
        LOOKALIKES.iter().chain(&LIKELY_LOOKALIKES).find(|row| row.0 == character)?;
    Some(((*plain).to_owned(), name))
}

/// `2.0` for `2f`, and `0.5` for `0.5h`.
fn as_float(text: &str) -> Option<String> {
    let number = text.strip_suffix(FLOAT_SUFFIXES)?;
    let (whole, fraction) = number.split_once('.').unwrap_or((number, "0"));
    let is_plain = whole.bytes().chain(fraction.bytes()).all(|byte| byte.is_ascii_digit());
    is_plain.then(|| format!("{whole}.{fraction}"))
}

/// `1` for `1L`, and `2.0` for `2.0lf`.
fn as_narrow(text: &str) -> Option<String> {
    let lower = text.to_ascii_lowercase();
    let split = |&(suffix, kept)| Some((lower.strip_suffix::<&str>(suffix)?, kept));
    let (number, kept) = WIDE_SUFFIXES.iter().find_map(split)?;
    let narrow = format!("{number}{kept}");
    f32::from_lexical(number.as_bytes()).is_ok().then(|| as_float(&narrow).unwrap_or(narrow))
}
