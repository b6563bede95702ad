//! What one snippet comes to, in all its roles and builds.

use std::path::PathBuf;
use std::sync::Arc;

use foldhash::HashSet;

use super::builds::other_builds;
use super::link::{Linkable, link};
use super::plan::{Form, Subject};
use super::reading::Reading;
use crate::project::finding::Finding;
use crate::project::outline::Outline;

#[derive(Default)]
pub struct Verdict {
    pub findings: Vec<Finding>,
    pub lints: Vec<Finding>,
    /// Why it is checked only in part.
    pub gap: Option<String>,
    /// It has code, and the settings do not skip it.
    pub is_shader: bool,
    pub lacks_stage: bool,
    pub is_desktop: bool,
    /// It has so many errors that the rest of its text was not read.
    pub is_cut_off: bool,
    /// The identities of the files whose text it has in some build.
    pub files: HashSet<PathBuf>,
    /// Present if it belongs to a program, and can be linked.
    pub linkable: Option<Linkable>,
    /// Its plain builds, for an editor.
    pub readings: Vec<Arc<Reading>>,
}

impl Verdict {
    pub fn of(subject: &Subject<'_>) -> Self {
        Self::unless(subject, |_| false).expect("no reading is turned down")
    }

    /// `None` unless it is checked whole, has no errors, and has no `#if` group that is off.
    pub fn if_plainly_valid(subject: &Subject<'_>) -> Option<Self> {
        let has_errors = |findings: &[Finding]| findings.iter().any(Finding::is_error);
        let verdict = Self::unless(subject, |reading| {
            has_errors(&reading.findings)
                || reading.survey.groups().iter().any(|group| !group.is_live)
        })?;
        (verdict.gap.is_none() && !has_errors(&verdict.findings)).then_some(verdict)
    }

    /// It stops at a plain build that is turned down, before any other build is read.
    fn unless(subject: &Subject<'_>, is_turned_down: impl Fn(&Reading) -> bool) -> Option<Self> {
        let mut verdict = Self::default();
        let outline = Outline::of(subject.bundled.passage.text());
        let form = subject.form(&outline).filter(|_| !subject.settings.skip);
        verdict.is_shader = !subject.settings.skip && (form.is_some() || !outline.words.is_empty());
        let Some(form) = form else {
            let gap = "it starts or ends within a statement, so only its names were read";
            return Some(Self { gap: Some(gap.to_owned()), ..verdict });
        };
        let mut linkables = Vec::new();
        for role in subject.roles(&outline, None) {
            let reading = Reading::best(subject, &outline, &role, form);
            if is_turned_down(&reading) {
                return None;
            }
            verdict.add(subject, &outline, &reading);
            linkables.push(Linkable::of(subject, &reading));
            verdict.readings.extend(subject.sources.is_for_editor.then(|| Arc::new(reading)));
        }
        if let [Some(one), Some(other)] = &linkables[..] {
            verdict.findings.extend(link(one, other));
        } else if subject.snippet.program.is_some() {
            verdict.linkable = linkables.pop().flatten();
        }
        Some(verdict)
    }

    fn add(&mut self, subject: &Subject<'_>, outline: &Outline<'_>, reading: &Reading) {
        let Reading { assembly, survey, findings, gap, .. } = reading;
        let builds = other_builds(subject, outline, reading, &mut |_| {});
        self.findings.extend(findings.iter().cloned().chain(builds.findings));
        self.files.extend(assembly.files().map(|file| file.identity.clone()).chain(builds.files));
        self.is_cut_off |= reading.error_count() >= assembly.settings.options.max_diagnostics;
        self.lacks_stage |= reading.lacks_stage;
        self.is_desktop |= !survey.version().is_essl();
        // What is out of sight may use or write anything.
        if !reading.plan.is_joined && reading.plan.form != Form::Statements {
            self.lints.extend(Finding::all(&survey.lints, &[assembly], |lint| {
                assembly.place(lint.location.range()).is_some()
            }));
        }
        self.gap = self.gap.take().or(gap.clone()).or(builds.gap);
    }
}
