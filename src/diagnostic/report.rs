//! Problems as the stages describe them, in spans.

use super::{Code, Diagnostic, Diagnostics, Fix, Label, Location, Severity};
use crate::source::{File, LineMap, Names, Span, Stage};

/// One problem. The message says what is wrong, the labels where and why, the help what to write.
#[derive(Clone, Debug)]
#[must_use]
pub(crate) struct Report(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    severity: Severity,
    code: Code,
    message: String,
    primary: Mark,
    related: Vec<Mark>,
    help: Vec<String>,
    fix: Option<(Span, String)>,
    noticed_at: Option<Span>,
}

#[derive(Clone, Debug)]
struct Mark {
    /// `None` stands for the sink's own shader.
    stage: Option<Stage>,
    span: Span,
    message: String,
}

impl Report {
    #[cold]
    pub fn error(code: Code, span: Span, message: impl Into<String>) -> Self {
        Self(Box::new(Details {
            severity: Severity::Error,
            code,
            message: message.into(),
            primary: Mark { stage: None, span, message: String::new() },
            related: Vec::new(),
            help: Vec::new(),
            fix: None,
            noticed_at: None,
        }))
    }

    #[cold]
    pub fn warning(code: Code, span: Span, message: impl Into<String>) -> Self {
        let mut report = Self::error(code, span, message);
        report.0.severity = Severity::Warning;
        report
    }

    pub fn code(&self) -> Code {
        self.0.code
    }

    /// The main span, unless this is only a warning.
    pub fn error_span(&self) -> Option<Span> {
        (self.0.severity == Severity::Error).then_some(self.0.primary.span)
    }

    /// Says which shader of a program the main span is in.
    pub fn in_stage(mut self, stage: Stage) -> Self {
        self.0.primary.stage = Some(stage);
        self
    }

    /// A few words to stand under the main span.
    pub fn label(mut self, message: impl Into<String>) -> Self {
        self.0.primary.message = message.into();
        self
    }

    /// Another place that bears on the problem, in the same shader as the main span.
    pub fn related(mut self, span: Span, message: impl Into<String>) -> Self {
        self.0.related.push(Mark { stage: None, span, message: message.into() });
        self
    }

    /// A related place in the given shader of a program.
    pub fn related_in(mut self, stage: Stage, span: Span, message: impl Into<String>) -> Self {
        self.0.related.push(Mark { stage: Some(stage), span, message: message.into() });
        self
    }

    pub fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help.push(help.into());
        self
    }

    /// Where a browser notices the problem, if that is not at its cause. The info log names this
    /// line, since pages and their tests go by it.
    pub fn noticed_at(mut self, span: Span) -> Self {
        self.0.noticed_at = Some(span);
        self
    }

    /// An edit that a tool can apply. Say the same in words with [`Report::help`].
    pub fn fix(mut self, span: Span, replacement: impl Into<String>) -> Self {
        self.0.fix = Some((span, replacement.into()));
        self
    }
}

/// The highest cap. A report can cost a search of the shader, and a shader can earn millions.
const MOST_DIAGNOSTICS: usize = 10_000;

/// Collects reports, up to a cap on errors and the same cap on warnings.
#[derive(Clone, Debug)]
pub(crate) struct Sink {
    reports: Vec<Report>,
    errors: usize,
    cap: usize,
}

impl Sink {
    pub fn new(cap: usize) -> Self {
        Self { reports: Vec::new(), errors: 0, cap: cap.clamp(1, MOST_DIAGNOSTICS) }
    }

    #[cold]
    pub fn push(&mut self, report: Report) {
        match report.0.severity {
            Severity::Error if !self.is_full() => self.errors += 1,
            Severity::Warning if self.reports.len() - self.errors < self.cap => {}
            _ => return,
        }
        self.reports.push(report);
    }

    pub fn has_errors(&self) -> bool {
        self.errors > 0
    }

    /// Whether further errors would be dropped, so that the work may as well stop.
    pub fn is_full(&self) -> bool {
        self.errors >= self.cap
    }

    /// Locates the reports and puts them in reading order. `shaders` are those that the reports
    /// point into; a report that names no stage is about the first.
    pub fn finish(self, shaders: &[(&File, &Names)]) -> Diagnostics {
        if self.reports.is_empty() {
            return Diagnostics::default();
        }
        let locators: Vec<_> = shaders
            .iter()
            .map(|&(file, names)| Locator { file, names, lines: LineMap::new(&file.text) })
            .collect();
        // Errors have first claim on the cap.
        let mut room_for_warnings = self.cap - self.errors;
        let mut fits = |report: &Report| match report.0.severity {
            Severity::Error => true,
            _ => room_for_warnings.checked_sub(1).map(|left| room_for_warnings = left).is_some(),
        };
        let kept = self.reports.into_iter().filter(|report| fits(report));
        let mut list: Vec<_> = kept.map(|report| resolve(*report.0, &locators)).collect();
        list.sort_by_key(|it| (it.location.stage, it.location.line));
        Diagnostics(list)
    }
}

struct Locator<'a> {
    file: &'a File,
    names: &'a Names,
    lines: LineMap,
}

impl Locator<'_> {
    fn locate(&self, span: Span) -> Location {
        let Span { start, end } = self.file.resolve(span);
        let (stage, line) = (self.file.stage, self.lines.line(start));
        Location { stage, line, column: self.lines.column(&self.file.text, start), start, end }
    }
}

fn resolve(report: Details, locators: &[Locator<'_>]) -> Diagnostic {
    let of_stage = |stage| locators.iter().find(|it| Some(it.file.stage) == stage);
    let own = of_stage(report.primary.stage).unwrap_or(&locators[0]);
    let span = report.primary.span;
    let location = own.locate(span);

    let in_macro = own.file.expansions.origin(span).map(|origin| Label {
        message: format!("in this part of the macro `{}`", &own.names[origin.name]),
        location: own.locate(origin.written),
    });
    let related = report.related.into_iter().map(|mark| Label {
        location: of_stage(mark.stage).unwrap_or(own).locate(mark.span),
        message: mark.message,
    });
    // The parts of one macro call all stand at the call.
    let related = related.filter(|it| in_macro.is_none() || it.location != location);
    let related: Vec<_> = in_macro.iter().cloned().chain(related).collect();
    // An edit inside a macro would change its other uses too.
    let fix = report.fix.filter(|(span, _)| span.start.max(span.end) < Span::EXPANDED);

    Diagnostic {
        severity: report.severity,
        code: report.code.name(),
        message: report.message,
        location,
        label: report.primary.message,
        related,
        help: report.help,
        fix: fix.map(|(span, replacement)| Fix { location: own.locate(span), replacement }),
        token: super::info_log::first_token(own.file.spelling(span)),
        renumbered: own.file.renumber(report.noticed_at.map_or(location, |it| own.locate(it)).line),
    }
}
