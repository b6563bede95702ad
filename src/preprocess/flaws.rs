//! What is wrong with a single token. A flawed token may sit in a macro that is never used, so it
//! is reported only as it leaves the preprocessor.

use super::token::Mark;
use super::{Preprocessor, Token, TokenKind};
use crate::diagnostic::{Code, Report};
use crate::lang::Feature;
use crate::source::Span;

const BYTE_ORDER_MARK: char = '\u{feff}';

impl Preprocessor<'_, '_> {
    /// Gives the token that the parser is to get in its place.
    #[cold]
    pub(super) fn report_flaw(&mut self, token: Token) -> Token {
        // A full sink would drop the report, and a shader can have millions of these.
        if token.mark != Mark::Reported && !self.sink.is_full() {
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

    fn describe_flaw(&self, token: Token) -> Report {
        let span = token.span;
        let text = self.out.file.spelling(span);
        match token.mark {
            Mark::Suffixed => {
                let bare = &text[..text.len() - 1];
                Report::error(Code::INVALID_NUMBER, span, "a number has no suffix in ESSL 1.00")
                    .help(format!("write `{bare}`"))
                    .fix(span, bare)
            }
            Mark::Overflows if token.is(TokenKind::Float) => {
                Report::warning(Code::NUMBER_TOO_LARGE, span, "this is too large for a `float`")
            }
            Mark::Overflows => {
                let is_tolerated = self.has(Feature::OversizedIntegers);
                let report = if is_tolerated { Report::warning } else { Report::error };
                report(Code::NUMBER_TOO_LARGE, span, "this integer does not fit in 32 bits")
            }
            _ => stray(text, span),
        }
    }
}

/// Text that is no token of the language.
fn stray(text: &str, span: Span) -> Report {
    let first = text.chars().next().unwrap_or_default();
    if first == '.' || first.is_ascii_digit() {
        return Report::error(Code::INVALID_NUMBER, span, format!("`{text}` is not a number"));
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
        BYTE_ORDER_MARK => report.help("this is a byte order mark; take it off").fix(span, ""),
        _ => report,
    }
}
