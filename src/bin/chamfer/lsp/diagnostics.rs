//! Findings as diagnostics and quick fixes.

use lsp_types::{
    CodeAction, CodeActionKind, CodeActionParams, Diagnostic, DiagnosticRelatedInformation,
    DiagnosticSeverity, DiagnosticTag, Location, NumberOrString, Range, TextEdit, WorkspaceEdit,
};

use super::Answer;
use super::documents::{Document, Server};
use crate::finding::Finding;
use crate::project::Text;
use crate::review::Review;
use crate::source::Place;

/// An editor dims the code that these are about.
const NEEDLESS: [&str; 4] =
    ["unused-local", "unused-global", "unused-function", "unreachable-code"];

impl Server {
    pub fn diagnostics(&self, document: &Document) -> Vec<Diagnostic> {
        let (text, reviews) = (&document.text, document.reviews.iter());
        let fault = document
            .fault
            .iter()
            .map(|it| plain(Range::default(), DiagnosticSeverity::ERROR, it.0.clone()));
        let findings =
            reviews.clone().flat_map(Review::all).filter_map(|it| self.diagnostic(it, text));
        fault.chain(findings).chain(reviews.flat_map(|it| self.inactive(it, text))).collect()
    }

    /// What is in an included file is shown at the `#include` that leads there.
    fn diagnostic(&self, finding: &Finding, text: &Text) -> Option<Diagnostic> {
        let Finding { place, code, label, .. } = finding;
        let shown = [place].into_iter().chain(&finding.chain).find(|it| it.is_in(text))?;
        let mut message = finding.message.clone();
        let mut others: Vec<_> = finding.others().filter(|it| !std::ptr::eq(it.0, shown)).collect();
        if !place.is_in(text) {
            let name = place.file.path.file_name().unwrap_or_default().display();
            message = format!("in {name}, line {}: {message}", place.line_and_column().0);
            others.insert(0, (place, &finding.message));
        }
        message.extend((!label.is_empty()).then(|| format!("\n{label}")));
        message.extend(finding.help.iter().map(|it| format!("\nhelp: {it}")));
        let related = |(place, message): (&Place, &str)| {
            Some(DiagnosticRelatedInformation {
                location: self.location(place)?,
                message: message.into(),
            })
        };
        let severity = if finding.is_error() {
            DiagnosticSeverity::ERROR
        } else {
            DiagnosticSeverity::WARNING
        };
        Some(Diagnostic {
            code: Some(NumberOrString::String((*code).into())),
            related_information: (!others.is_empty())
                .then(|| others.into_iter().filter_map(related).collect()),
            tags: NEEDLESS.contains(code).then(|| vec![DiagnosticTag::UNNECESSARY]),
            ..plain(self.encoding.range(text, &shown.range), severity, message)
        })
    }

    fn inactive(
        &self,
        Review { assembly, survey, .. }: &Review,
        text: &Text,
    ) -> impl Iterator<Item = Diagnostic> {
        survey.inactive().filter_map(move |range| {
            let place = assembly
                .place(range.clone())
                .filter(|it| it.is_in(text) && assembly.is_first_inclusion(range.start))?;
            Some(Diagnostic {
                code: Some(NumberOrString::String("inactive".into())),
                tags: Some(vec![DiagnosticTag::UNNECESSARY]),
                ..plain(
                    self.encoding.range(text, &place.range),
                    DiagnosticSeverity::HINT,
                    "inactive `#if` group".into(),
                )
            })
        })
    }

    pub fn location(&self, place: &Place) -> Option<Location> {
        Some(Location::new(self.uri(&place.file)?, self.encoding.range(&place.file, &place.range)))
    }

    pub fn quick_fixes(&self, params: CodeActionParams) -> Answer<Vec<CodeAction>> {
        let Document { text, reviews, .. } = self.document(&params.text_document.uri)?;
        self.encoding.offsets(text, params.range)?;
        let wants_fixes =
            params.context.only.is_none_or(|it| it.contains(&CodeActionKind::QUICKFIX));
        let action = |finding: &Finding| {
            let ((place, new_text), diagnostic) =
                (finding.fix.clone()?, self.diagnostic(finding, text)?);
            // The cursor is seldom on the very token, so the line will do.
            let (asked, own) = (params.range, diagnostic.range);
            let is_asked = asked.start.line <= own.end.line && own.start.line <= asked.end.line;
            let Location { uri, range } =
                self.location(&place).filter(|_| is_asked && wants_fixes)?;
            let title = match (place.range.is_empty(), new_text.trim()) {
                (_, "") => "Remove it".to_owned(),
                (true, text) => format!("Add `{text}`"),
                (false, text) => format!("Write `{text}`"),
            };
            Some(CodeAction {
                title,
                kind: Some(CodeActionKind::QUICKFIX),
                diagnostics: Some(vec![diagnostic]),
                edit: Some(WorkspaceEdit::new([(uri, vec![TextEdit { range, new_text }])].into())),
                is_preferred: Some(true),
                ..CodeAction::default()
            })
        };
        Ok(reviews.iter().flat_map(Review::all).filter_map(action).collect())
    }
}

fn plain(range: Range, severity: DiagnosticSeverity, message: String) -> Diagnostic {
    Diagnostic {
        range,
        severity: Some(severity),
        source: Some("chamfer".into()),
        message,
        ..Diagnostic::default()
    }
}
