//! A diagnostic with its places in the files that people wrote.

use std::ops::Range;

use super::assemble::{Assembly, Place};
use super::printable::printable;
use super::settings::Level;
use crate::diagnostic::{Code, LogLine};
use crate::{Diagnostic, Diagnostics, Location, Severity};

/// How a message speaks of a place that is in no file.
const IN_ADDED_TEXT: &str = "in what the preset, the prelude or a define adds";

#[derive(Clone)]
pub struct Finding {
    pub severity: Severity,
    pub code: &'static str,
    pub message: String,
    pub place: Place,
    pub label: String,
    pub related: Vec<(Place, String)>,
    /// The `#include` lines that led to `place`, the nearest first.
    pub chain: Vec<Place>,
    pub help: Vec<String>,
    /// What to replace, and the text to put there.
    pub fix: Option<(Place, String)>,
    /// As a browser's info log has it.
    pub log: LogLine,
}

impl Finding {
    /// A finding for each diagnostic that `is_wanted` and that the settings show. `shaders` are
    /// those that the diagnostics may point into.
    pub fn all(
        found: &Diagnostics,
        shaders: &[&Assembly],
        is_wanted: impl Fn(&Diagnostic) -> bool,
    ) -> Vec<Self> {
        let wanted = found.iter().filter(|diagnostic| is_wanted(diagnostic));
        wanted.filter_map(|diagnostic| Self::new(diagnostic, shaders)).collect()
    }

    /// `None` for a warning that is not to be shown.
    fn new(diagnostic: &Diagnostic, shaders: &[&Assembly]) -> Option<Self> {
        let shader_of = |at: Location| {
            *shaders.iter().find(|shader| shader.stage == at.stage).unwrap_or(&shaders[0])
        };
        let place_of = |at: Location| shader_of(at).place(at.range());
        let &Diagnostic { code, location, .. } = diagnostic;
        let shader = shader_of(location);
        let written = place_of(location);
        let is_written = written.is_some();
        // What is said of the shader as a whole has an empty range at its start.
        let is_added = !is_written && location.end > 0;

        let severity = match shader.settings.level(code) {
            _ if diagnostic.severity == Severity::Error => Severity::Error,
            // The user can do nothing about a warning in text that they did not write.
            _ if is_added => return None,
            Level::Allow => return None,
            Level::Warn => diagnostic.severity,
            Level::Deny => Severity::Error,
        };
        let fix = diagnostic.fix.as_ref();
        let mut finding = Self {
            severity,
            code,
            message: diagnostic.message.clone(),
            place: written.unwrap_or_else(|| shader.start()),
            label: diagnostic.label.clone(),
            related: Vec::new(),
            chain: shader.chain(location.range().start),
            help: diagnostic.help.clone(),
            fix: fix.and_then(|fix| Some((place_of(fix.location)?, fix.replacement.clone()))),
            log: LogLine { severity, ..diagnostic.log_line() },
        };
        finding.advise(shader, location, is_written);
        if is_added {
            finding.help.push(format!("this is {IN_ADDED_TEXT}"));
            // The log points at the start of the shader, as `place` does.
            finding.log.string = 0;
            finding.log.line = 1;
        }
        for other in &diagnostic.related {
            match place_of(other.location) {
                Some(place) => finding.related.push((place, other.message.clone())),
                None => finding.help.push(format!("{}: {IN_ADDED_TEXT}", other.message)),
            }
        }
        Some(finding)
    }

    /// Replaces the compiler's help where the cause lies in how the shader was put together.
    fn advise(&mut self, shader: &Assembly, location: Location, is_written: bool) {
        let preset = shader.settings.preset;
        let is_included = !self.chain.is_empty();
        let advice = if self.code == Code::VERSION.name() && is_included {
            Some("only the shader's own file may have one")
        } else if self.code == Code::UNDEFINED_FUNCTION.name() && is_written {
            // The preset's advice is about the function that its own text calls.
            None
        } else {
            preset.advice(self.code)
        };
        if let Some(advice) = advice {
            self.help = vec![advice.into()];
        }
        if shader.settings.is_exact
            && self.code == Code::UNDECLARED_NAME.name()
            && let Some(advice) = preset.advice_for_name(shader.spelling(location.range()))
        {
            self.help = vec![advice];
            self.fix = None;
        }
    }

    /// An error for each failed `#include` whose range `is_certain` accepts, up to the limit on
    /// diagnostics.
    pub fn of_failed_includes(
        shader: &Assembly,
        is_certain: impl Fn(Range<usize>) -> bool,
    ) -> Vec<Self> {
        let failures = shader.failures.iter().filter(|(range, _)| is_certain(range.clone()));
        failures
            .take(shader.settings.options.max_diagnostics)
            .map(|(at, cause)| Self::error(Code::INCLUDE, shader, at.clone(), "#include", cause))
            .collect()
    }

    /// An error that is found outside the compiler. `token` is for the info log.
    pub fn error(
        code: Code,
        shader: &Assembly,
        range: Range<usize>,
        token: &str,
        message: &str,
    ) -> Self {
        let place = shader.place(range.clone()).unwrap_or_else(|| shader.start());
        let string_and_line = (0, place.line() as i32);
        Self {
            severity: Severity::Error,
            code: code.name(),
            message: message.to_owned(),
            log: LogLine::new(Severity::Error, string_and_line, token, &printable(message)),
            place,
            label: String::new(),
            related: Vec::new(),
            chain: shader.chain(range.start),
            help: Vec::new(),
            fix: None,
        }
    }

    pub fn is_error(&self) -> bool {
        self.severity == Severity::Error
    }

    /// The related places, and then the chain of includes, each with what to say of it.
    pub fn secondary_places(&self) -> impl Iterator<Item = (&Place, &str)> {
        let related = self.related.iter().map(|(place, message)| (place, message.as_str()));
        related.chain(self.chain.iter().map(|place| (place, "included from here")))
    }

    /// The help as lines to follow a message, each after a line end.
    pub fn help_lines(&self) -> String {
        self.help.iter().map(|help| format!("\nhelp: {help}")).collect()
    }
}
