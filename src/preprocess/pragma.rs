//! `#pragma`.

use super::Preprocessor;
use super::grammar::{Rule, parts};
use crate::diagnostic::{Code, Report};
use crate::lang::Feature;
use crate::source::Span;

impl Preprocessor<'_, '_> {
    pub(super) fn pragma(&mut self, keyword: Span) -> Result<(), Report> {
        let (span, rest) = self.pass_on(keyword);
        match parts(Rule::pragma, rest).as_deref() {
            Some(["STDGL", "invariant", "all"]) => {
                if !self.has(Feature::InvariantAll) {
                    let message =
                        "in ESSL 3.00, only a vertex shader can make all outputs invariant";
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
}
