//! A diagnostic with its places in the files that people wrote.

use std::ops::Range;

use chamfer::analysis::INCLUDE;
use chamfer::{Diagnostic, Diagnostics, Location, Severity};

use crate::project::Level;
use crate::source::{Assembly, Place};
use crate::terminal::printable;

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
    pub fix: Option<(Place, String)>,
    /// Its line of a browser's info log, after the severity.
    pub log: String,
}

pub fn range(location: Location) -> Range<usize> {
    location.start as usize..location.end as usize
}

impl Finding {
    /// Those that `is_wanted` and the settings let pass. `shaders` are those that they may point into.
    pub fn all(
        found: &Diagnostics,
        shaders: &[&Assembly],
        is_wanted: impl Fn(&Diagnostic) -> bool,
    ) -> Vec<Self> {
        let log = found.info_log();
        let wanted = found.iter().zip(log.lines()).filter(|it| is_wanted(it.0));
        wanted.filter_map(|(it, line)| Self::new(it, line.split_once(' ')?.1, shaders)).collect()
    }

    fn new(diagnostic: &Diagnostic, log: &str, shaders: &[&Assembly]) -> Option<Self> {
        let Diagnostic { code, location, message, label, help, .. } = diagnostic.clone();
        let shader =
            |at: Location| *shaders.iter().find(|it| it.stage == at.stage).unwrap_or(&shaders[0]);
        let place = |at| shader(at).place(range(at));
        let written = place(location);
        let (is_written, is_added) = (written.is_some(), written.is_none() && location.end > 0);
        let severity = match (diagnostic.severity, shader(location).settings.level(code)) {
            (Severity::Error, _) => Severity::Error,
            (_, level) if level == Level::Allow || is_added => return None,
            (_, Level::Deny) => Severity::Error,
            (severity, _) => severity,
        };
        let mut finding = Self {
            severity,
            code,
            message,
            place: written.unwrap_or_else(|| shader(location).start()),
            label,
            related: Vec::new(),
            chain: shader(location).chain(range(location).start),
            help,
            fix: diagnostic
                .fix
                .as_ref()
                .and_then(|it| Some((place(it.location)?, it.replacement.clone()))),
            log: log.to_owned(),
        };
        let advice = match code {
            "version" if !finding.chain.is_empty() => {
                Some("only the shader's own file may have one")
            }
            "undefined-function" if is_written => None,
            _ => shader(location).settings.preset.advice(code),
        };
        if let Some(advice) = advice {
            finding.help = vec![advice.into()];
        }
        let Assembly { settings, .. } = shader(location);
        if settings.is_exact
            && code == "undeclared-name"
            && let Some(advice) =
                settings.preset.advice_for_name(shader(location).spelling(range(location)))
        {
            finding.help = vec![advice];
            finding.fix = None;
        }
        const ADDED: &str = "in what the preset, the prelude or a define adds";
        if is_added {
            finding.help.push(format!("this is {ADDED}"));
            finding.log = format!("0:1:{}", log.splitn(3, ':').last().unwrap_or_default());
        }
        for other in &diagnostic.related {
            match place(other.location) {
                Some(place) => finding.related.push((place, other.message.clone())),
                None => finding.help.push(format!("{}: {ADDED}", other.message)),
            }
        }
        Some(finding)
    }

    /// The first of those that `is_certain` lets pass.
    pub fn of_failed_includes(
        shader: &Assembly,
        is_certain: impl Fn(Range<usize>) -> bool,
    ) -> Vec<Self> {
        let failures = shader.failures.iter().filter(|(range, _)| is_certain(range.clone()));
        let first = failures.take(shader.settings.options.max_diagnostics);
        first
            .map(|(range, cause)| Self::error(INCLUDE, shader, range.clone(), "#include", cause))
            .collect()
    }

    /// One that the command finds itself. `token` is for the info log.
    pub fn error(
        code: &'static str,
        shader: &Assembly,
        range: Range<usize>,
        token: &str,
        message: &str,
    ) -> Self {
        let place = shader.place(range.clone()).unwrap_or_else(|| shader.start());
        Self {
            severity: Severity::Error,
            code,
            message: message.to_owned(),
            log: format!("0:{}: '{token}' : {}", place.line_and_column().0, printable(message)),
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

    /// The related places, and then the chain of includes.
    pub fn others(&self) -> impl Iterator<Item = (&Place, &str)> {
        let related = self.related.iter().map(|(place, message)| (place, message.as_str()));
        related.chain(self.chain.iter().map(|it| (it, "included from here")))
    }

    /// `ERROR` or `WARNING`.
    pub fn log_severity(&self) -> String {
        self.severity.to_string().to_uppercase()
    }
}
