//! `--format human`: the message, the source with its cause underlined, and advice.

use chamfer::{Diagnostic, Severity};
use codespan_reporting::diagnostic::{self as codespan, Label, LabelStyle};
use codespan_reporting::term::termcolor::Buffer;
use codespan_reporting::term::{self, Config};

use super::excerpt::Excerpts;
use crate::input::Sources;
use crate::terminal::abridged;

pub fn render(diagnostic: &Diagnostic, sources: &Sources, color: bool) -> String {
    let cause = (LabelStyle::Primary, diagnostic.location, &diagnostic.label);
    let related = diagnostic.related.iter();
    let related = related.map(|it| (LabelStyle::Secondary, it.location, &it.message));
    let mut marks: Vec<_> = std::iter::once(cause).chain(related).collect();
    // The file with the cause comes first, and each file is read from the top.
    marks.sort_by_key(|&(_, at, _)| (at.stage != diagnostic.location.stage, at.start));

    let mut excerpts = Excerpts::default();
    let labels = marks.into_iter().map(|(style, at, message)| {
        let (file, range) = excerpts.include(sources.holding(at), at);
        Label::new(style, file, range).with_message(abridged(message))
    });
    let severity = match diagnostic.severity {
        Severity::Error => codespan::Severity::Error,
        _ => codespan::Severity::Warning,
    };
    let rendered = codespan::Diagnostic::new(severity)
        .with_code(diagnostic.code)
        .with_message(abridged(&diagnostic.message))
        .with_labels(labels.collect())
        .with_notes(notes(diagnostic));

    let mut buffer = if color { Buffer::ansi() } else { Buffer::no_color() };
    term::emit_to_write_style(&mut buffer, &Config::default(), &excerpts, &rendered)
        .expect("every label lies in its excerpt");
    String::from_utf8_lossy(buffer.as_slice()).into_owned()
}

fn notes(diagnostic: &Diagnostic) -> Vec<String> {
    let edit = diagnostic.fix.as_ref().filter(|_| diagnostic.help.is_empty());
    let edit = edit.map(|fix| match fix.replacement.trim() {
        "" => "remove it".to_owned(),
        replacement => format!("write `{replacement}`"),
    });
    let note = |help: &String| help.lines().map(abridged).collect::<Vec<_>>().join("\n");
    diagnostic.help.iter().chain(&edit).map(|help| format!("help: {}", note(help))).collect()
}
