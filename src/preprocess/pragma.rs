//! `#pragma`.

use super::grammar::{Rule, parts};
use super::scanner::Scanner;
use super::{Preprocessor, TokenKind};
use crate::diagnostic::{Code, Report};
use crate::lang::Feature;
use crate::source::Span;

impl Preprocessor<'_, '_> {
    pub(super) fn pragma(&mut self, keyword: Span) -> Result<(), Report> {
        let (span, rest) = self.pass_on(keyword);
        match parts(Rule::pragma, rest).as_deref() {
            Some(["STDGL", "invariant", "all"]) => {
                if !self.has(Feature::InvariantAll) {
                    let message = format!(
                        "in {}, only a vertex shader can make all outputs invariant",
                        self.out.version
                    );
                    return Err(Report::error(Code::INVARIANT, span, message));
                }
                self.out.invariant_all.get_or_insert(self.out.tokens.len());
                Ok(())
            }
            // These belong to the language, and change nothing that Chamfer does.
            Some([] | ["STDGL", ..] | ["optimize" | "debug", "on" | "off"]) => Ok(()),
            Some([name @ ("optimize" | "debug"), ..]) => {
                let message = format!("expected `{name}(on)` or `{name}(off)`");
                Err(Report::error(Code::MALFORMED_DIRECTIVE, span, message))
            }
            _ => Err(Report::warning(Code::UNKNOWN_PRAGMA, span, "this pragma has no effect")),
        }
    }

    /// Reports each `optimize` and `debug` that stands between braces.
    pub(super) fn check_pragma_places(&mut self) {
        let mut open_braces = 0_usize;
        let mut counted = 0;
        for &(span, next_token) in &self.out.passed_on {
            for token in &self.out.tokens[counted..next_token] {
                match token.kind {
                    TokenKind::LeftBrace => open_braces += 1,
                    TokenKind::RightBrace => open_braces = open_braces.saturating_sub(1),
                    _ => {}
                }
            }
            counted = next_token;
            let mut words = Scanner::new(self.out.file.spelling(span));
            if open_braces > 0
                && words.next_text() == "pragma"
                && let name @ ("optimize" | "debug") = words.next_text()
            {
                let message = format!("`#pragma {name}` cannot stand in a function");
                let report = Report::error(Code::MALFORMED_DIRECTIVE, span, message);
                self.sink.push(report.help("move it above the function"));
            }
        }
    }
}
