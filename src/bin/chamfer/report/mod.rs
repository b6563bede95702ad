//! Prints diagnostics in the chosen format, and works out the exit status.
//!
//! JSON and SARIF are one document, printed at the end even when it is empty.

mod excerpt;
mod human;
mod json;
mod sarif;

use std::collections::HashSet;
use std::path::PathBuf;

use serde_json::Value;

pub use self::json::entry as json_entry;
use crate::finding::Finding;
use crate::outcome::{Fault, Status};
use crate::source::Place;
use crate::terminal::{self, Stream, abridged, printable};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Human,
    Short,
    Json,
    Sarif,
    Angle,
}

pub struct Report {
    format: Format,
    stream: Stream,
    /// Whether there may be more than one file, so that a format without file names needs them.
    several: bool,
    /// The items of the JSON or SARIF document.
    entries: Vec<Value>,
    /// Many shaders may include one mistake.
    shown: HashSet<(PathBuf, usize, String)>,
    faults: Vec<String>,
    shaders: usize,
    errors: usize,
    warnings: usize,
}

impl Report {
    pub fn new(format: Format, stream: Stream, several: bool) -> Self {
        let (entries, shown, faults) = Default::default();
        Self { format, stream, several, entries, shown, faults, shaders: 0, errors: 0, warnings: 0 }
    }

    /// The whole report of a command that has another use for standard output.
    pub fn aside(format: Format, shaders: usize, findings: &[Finding]) -> Result<Status, Fault> {
        let mut report = Self::new(format, Stream::Error, shaders > 1);
        report.add(shaders, findings)?;
        report.finish(false)
    }

    pub fn add(&mut self, shaders: usize, findings: &[Finding]) -> Result<(), Fault> {
        self.shaders += shaders;
        let (mut text, mut heading) = (String::new(), None);
        for finding in findings {
            let Place { file, range, .. } = &finding.place;
            if !self.shown.insert((file.identity.clone(), range.start, finding.message.clone())) {
                continue;
            }
            *(if finding.is_error() { &mut self.errors } else { &mut self.warnings }) += 1;
            match self.format {
                Format::Human => text += &human::render(finding, self.stream.has_color()),
                Format::Short => text += &short(finding),
                Format::Json => self.entries.push(json::entry(finding)),
                Format::Sarif => self.entries.push(sarif::result(finding)),
                Format::Angle => {
                    let needs_name = self.several || heading.is_some() || !finding.chain.is_empty();
                    if needs_name && heading.replace(&file.path) != Some(&file.path) {
                        text += &(printable(&file.path.to_string_lossy()) + "\n");
                    }
                    text += &format!("{}: {}\n", finding.log_severity(), abridged(&finding.log));
                }
            }
        }
        self.stream.write(text)
    }

    /// Reports a file that could not be checked. A bad `chamfer.toml` is reported once.
    pub fn add_fault(&mut self, fault: Fault) {
        if !self.faults.contains(&fault.0) {
            self.faults.push(fault.0.clone());
            fault.show();
        }
    }

    pub fn show_count(&self) {
        let counted = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        if matches!(self.format, Format::Human | Format::Short)
            && (self.shaders > 0 || self.faults.is_empty())
        {
            terminal::remark(&format!(
                "checked {}: {}, {}",
                counted(self.shaders, "shader"),
                counted(self.errors, "error"),
                counted(self.warnings, "warning"),
            ));
        }
    }

    pub fn finish(self, denies_warnings: bool) -> Result<Status, Fault> {
        match self.format {
            Format::Json => self.stream.write(terminal::json_document(&self.entries))?,
            Format::Sarif => {
                let log = sarif::log(&self.entries, &self.faults);
                self.stream.write(terminal::json_document(&log))?;
            }
            Format::Human | Format::Short | Format::Angle => {}
        }
        Ok(match (self.faults.len(), self.errors) {
            (0, 0) if self.warnings == 0 || !denies_warnings => Status::Valid,
            (0, _) => Status::Invalid,
            _ => Status::Fault,
        })
    }
}

fn short(finding: &Finding) -> String {
    let line = |place: &Place, kind: &str, text: &str| {
        let (line, column) = place.line_and_column();
        format!(
            "{}:{line}:{column}: {kind}: {}\n",
            printable(&place.file.path.to_string_lossy()),
            abridged(text)
        )
    };
    let chain = finding.chain.iter().map(|it| line(it, "note", "included from here"));
    [line(&finding.place, &finding.severity.to_string(), &finding.message)]
        .into_iter()
        .chain(chain)
        .collect()
}
