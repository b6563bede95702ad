//! Prints diagnostics in the chosen format, and works out the exit status.
//!
//! JSON and SARIF are one document, printed at the end even when it is empty.

mod excerpt;
mod fingerprints;
mod human;
mod json;
mod sarif;

use std::collections::HashSet;
use std::ops::Range;
use std::path::PathBuf;

use serde_json::Value;

use self::fingerprints::Fingerprints;
pub use self::human::render as for_people;
pub use self::json::entry as json_entry;
use super::census::Census;
use super::status::Status;
use super::terminal::{self, Printer};
use crate::host::Host;
use crate::project::Finding;
use crate::project::assembly::Place;
use crate::project::fault::Fault;
use crate::project::printable::{abridged, printable_path};

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
pub enum Format {
    Human,
    Short,
    Json,
    Sarif,
    Angle,
}

pub struct Report<'a> {
    host: &'a dyn Host,
    format: Format,
    printer: Printer<'a>,
    /// Whether there may be more than one file, so that a format without file names needs them.
    has_several_files: bool,
    /// The items of the JSON or SARIF document.
    entries: Vec<Value>,
    fingerprints: Fingerprints,
    /// The file, range and code of each finding so far. Many shaders and builds may have one mistake.
    shown: HashSet<(PathBuf, Range<usize>, String)>,
    faults: Vec<String>,
    errors: usize,
    warnings: usize,
}

impl<'a> Report<'a> {
    pub fn new(
        host: &'a dyn Host,
        format: Format,
        printer: Printer<'a>,
        has_several_files: bool,
    ) -> Self {
        Self {
            host,
            format,
            printer,
            has_several_files,
            entries: Vec::new(),
            fingerprints: Fingerprints::default(),
            shown: HashSet::new(),
            faults: Vec::new(),
            errors: 0,
            warnings: 0,
        }
    }

    /// Counts the findings of some shaders, and prints them unless the format is one document.
    pub fn add<'f>(
        &mut self,
        findings: impl IntoIterator<Item = &'f Finding>,
    ) -> Result<(), Fault> {
        let mut text = String::new();
        // ANGLE's form has no file names, so one stands on a line above that file's findings.
        let mut heading = None;
        for finding in findings {
            let Place { file, range, .. } = &finding.place;
            let key = (file.identity.clone(), range.clone(), finding.cause().to_owned());
            if !self.shown.insert(key) {
                continue;
            }
            if finding.is_error() {
                self.errors += 1;
            } else {
                self.warnings += 1;
            }
            match self.format {
                Format::Human => text += &human::render(finding, self.printer.has_color()),
                Format::Short => text += &short(finding),
                Format::Json => self.entries.push(json::entry(finding)),
                Format::Sarif => self.entries.push(sarif::result(finding, &mut self.fingerprints)),
                Format::Angle => {
                    let is_included = !finding.chain.is_empty();
                    // Once there is a heading, the shader's own file needs one to be told from it.
                    let needs_name = self.has_several_files || heading.is_some() || is_included;
                    if needs_name && heading != Some(&file.path) {
                        heading = Some(&file.path);
                        text += &format!("{}\n", printable_path(&file.path));
                    }
                    let log = &finding.log;
                    text += &format!("{}: {}\n", log.heading(), abridged(&log.body()));
                }
            }
        }
        self.printer.print(text)
    }

    /// Reports a file that could not be checked. A bad `chamfer.toml` is reported once.
    pub fn add_fault(&mut self, fault: Fault) {
        if !self.faults.contains(&fault.0) {
            terminal::show_fault(self.host, &fault);
            self.faults.push(fault.0);
        }
    }

    pub fn has_faults(&self) -> bool {
        !self.faults.is_empty()
    }

    /// Says nothing in a format that is for programs, or if no file could be read.
    pub fn show_count(&self, census: &Census) {
        let counted = |count, noun| format!("{count} {noun}{}", if count == 1 { "" } else { "s" });
        if matches!(self.format, Format::Human | Format::Short)
            && (!census.is_empty() || self.faults.is_empty())
        {
            terminal::remark(
                self.host,
                &format!(
                    "checked {census}: {}, {}",
                    counted(self.errors, "error"),
                    counted(self.warnings, "warning"),
                ),
            );
        }
    }

    pub fn finish(mut self, denies_warnings: bool) -> Result<Status, Fault> {
        match self.format {
            Format::Json => self.printer.print(terminal::json_document(&self.entries))?,
            Format::Sarif => {
                let log = sarif::log(&self.entries, &self.faults);
                self.printer.print(terminal::json_document(&log))?;
            }
            Format::Human | Format::Short | Format::Angle => {}
        }
        Ok(if !self.faults.is_empty() {
            Status::Fault
        } else if self.errors > 0 || (denies_warnings && self.warnings > 0) {
            Status::Invalid
        } else {
            Status::Valid
        })
    }
}

fn short(finding: &Finding) -> String {
    let line = |place: &Place, kind: &str, message: &str| {
        let (line, column) = place.line_and_column();
        let file = printable_path(&place.file.path);
        format!("{file}:{line}:{column}: {kind}: {}\n", abridged(message))
    };
    let mut text = line(&finding.place, &finding.severity.to_string(), &finding.message);
    for include in &finding.chain {
        text += &line(include, "note", "included from here");
    }
    text
}
