//! Prints diagnostics in the chosen format, and works out the exit status.
//!
//! Formats made of lines are printed as each file is done. JSON and SARIF are one document, printed
//! at the end even when it is empty.

mod excerpt;
mod human;
mod json;
mod sarif;

use chamfer::{Diagnostic, Diagnostics, Severity};
use serde_json::Value;

use crate::input::Sources;
use crate::outcome::{Fault, Status};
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
    faults: Vec<String>,
    shaders: usize,
    errors: usize,
    warnings: usize,
}

impl Report {
    pub fn new(format: Format, stream: Stream, several: bool) -> Self {
        let (entries, faults) = Default::default();
        Self { format, stream, several, entries, faults, shaders: 0, errors: 0, warnings: 0 }
    }

    /// The whole report of a command that has another use for standard output.
    pub fn aside(format: Format, of: &Sources, found: &[Diagnostics]) -> Result<Status, Fault> {
        let mut report = Self::new(format, Stream::Error, of.all().len() > 1);
        report.add(of, found)?;
        report.finish()
    }

    pub fn add(&mut self, sources: &Sources, found: &[Diagnostics]) -> Result<(), Fault> {
        let each = found.iter().flatten();
        let count = |severity| each.clone().filter(|it| it.severity == severity).count();
        self.shaders += sources.all().len();
        self.errors += count(Severity::Error);
        self.warnings += count(Severity::Warning);

        let mut text = String::new();
        match self.format {
            Format::Human => {
                text.extend(each.map(|it| human::render(it, sources, self.stream.has_color())));
            }
            Format::Short => text.extend(each.map(|it| short(it, sources))),
            Format::Angle => text.extend(found.iter().map(|it| self.info_log(it, sources))),
            Format::Json => self.entries.extend(each.map(|it| json::entry(it, sources))),
            Format::Sarif => self.entries.extend(each.map(|it| sarif::result(it, sources))),
        }
        self.stream.write(text)
    }

    /// Reports a file that could not be checked.
    pub fn add_fault(&mut self, fault: Fault) {
        self.faults.push(fault.0.clone());
        fault.show();
    }

    pub fn show_count(&self) {
        let counted = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        if self.format == Format::Human && (self.shaders > 0 || self.faults.is_empty()) {
            terminal::remark(&format!(
                "checked {}: {}, {}",
                counted(self.shaders, "shader"),
                counted(self.errors, "error"),
                counted(self.warnings, "warning"),
            ));
        }
    }

    pub fn finish(self) -> Result<Status, Fault> {
        match self.format {
            Format::Json => self.stream.write(terminal::json_document(&self.entries))?,
            Format::Sarif => {
                let log = sarif::log(&self.entries, &self.faults);
                self.stream.write(terminal::json_document(&log))?;
            }
            Format::Human | Format::Short | Format::Angle => {}
        }
        Ok(match (self.faults.len(), self.errors) {
            (0, 0) => Status::Valid,
            (0, _) => Status::Invalid,
            _ => Status::Fault,
        })
    }

    fn info_log(&self, diagnostics: &Diagnostics, sources: &Sources) -> String {
        let heading = diagnostics.first().filter(|_| self.several);
        let heading = heading.map(|it| sources.holding(it.location).path.to_string_lossy());
        let log = diagnostics.info_log();
        heading.as_deref().into_iter().chain(log.lines()).map(|it| abridged(it) + "\n").collect()
    }
}

fn short(diagnostic: &Diagnostic, sources: &Sources) -> String {
    let file = printable(&sources.holding(diagnostic.location).path.to_string_lossy());
    format!("{file}:{}\n", abridged(&diagnostic.to_string()))
}
