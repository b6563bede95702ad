//! The browser's verdict on a file as it is written, which may be less than a whole shader.
//!
//! ```text
//! file ─▶ snippets ─▶ the shaders that have each (catalog) ─▶ plans ─▶ best reading ─▶ other builds ─▶ link
//! ```
//!
//! A snippet is checked through the whole shaders that have its text, or by itself if there are none.

mod builds;
mod catalog;
mod gather;
mod inventory;
mod leeway;
mod link;
mod missing;
mod placeholders;
mod plan;
mod reading;
mod sources;
mod verdict;

use std::path::PathBuf;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use self::catalog::Catalog;
pub use self::catalog::Catalogs;
use self::plan::{Form, Subject};
pub use self::reading::Reading;
pub use self::sources::Entry;
use self::sources::{SnippetId, Sources};
use self::verdict::Verdict;
use super::Project;
use super::assembly::Place;
use super::fault::Fault;
use super::files::{Language, Text, is_f_sharp};
use super::finding::Finding;
use super::libraries::Evidence;
use super::memo::Memo;
use super::outline::Outline;
use super::passage::Origin;
use super::snippet::Snippet;
use crate::Stage;
use crate::diagnostic::Code;
use crate::preprocess::lexemes;

/// Whether a global is used says nothing of a file that other shaders include too.
const OF_WHOLE_SHADERS: [Code; 2] = [Code::UNUSED_GLOBAL, Code::UNUSED_FUNCTION];
/// How many of the shaders that have a piece it is checked through.
const MOST_HOSTS: usize = 16;

/// How much of a shader was checked, and why no more.
#[derive(Clone)]
pub enum Coverage {
    Whole,
    Part(String),
    Unread(String),
}

impl Coverage {
    /// What to say of a shader that was not checked whole.
    pub fn shortfall(&self) -> Option<String> {
        match self {
            Self::Whole => None,
            Self::Part(reason) => Some(format!("this shader is checked in part: {reason}")),
            Self::Unread(reason) => Some(format!("this shader is not read: {reason}")),
        }
    }
}

/// What one file comes to.
#[derive(Default)]
pub struct Review {
    /// Its identity.
    pub file: PathBuf,
    /// What a browser would say.
    pub findings: Vec<Finding>,
    pub lints: Vec<Finding>,
    /// Each shader or piece, by where it is written.
    pub shaders: Vec<(Origin, Coverage)>,
    /// It is a shader file with `main`, but nothing tells its stage.
    pub lacks_stage: bool,
    pub is_skipped: bool,
    /// For an editor, a reading of each snippet.
    pub readings: Vec<Arc<Reading>>,
}

/// The members of each program of a script, by its number.
type Programs = HashMap<usize, Vec<Entry>>;

/// It keeps what it has found, so it must not outlive a change to a file.
pub struct Reviewer<'a> {
    sources: Sources<'a>,
    catalogs: &'a Catalogs,
    is_for_editor: bool,
    verdicts: Memo<SnippetId, Result<Arc<Verdict>, Fault>>,
    /// By the identity of the script.
    programs: Memo<PathBuf, Arc<Programs>>,
    /// By the identity of the script, and the program's number.
    links: Memo<(PathBuf, usize), Vec<Finding>>,
}

impl<'a> Reviewer<'a> {
    pub fn new(project: &'a Project, catalogs: &'a Catalogs) -> Self {
        Self {
            sources: Sources::new(project),
            catalogs,
            is_for_editor: false,
            verdicts: Memo::default(),
            programs: Memo::default(),
            links: Memo::default(),
        }
    }

    pub fn for_editor(project: &'a Project, catalogs: &'a Catalogs) -> Self {
        Self { is_for_editor: true, ..Self::new(project, catalogs) }
    }

    pub fn project(&self) -> &'a Project {
        self.sources.project
    }

    /// Does the part of the work on a file that needs no other, for reviews to share.
    pub fn prepare(&self, file: &Arc<Text>) {
        self.catalogs.inventory(&self.sources, file);
    }

    pub fn review(&self, file: &Arc<Text>) -> Result<Review, Fault> {
        let is_skipped = self.project().settings(file)?.skip;
        let mut review = Review { file: file.identity.clone(), is_skipped, ..Review::default() };
        // A hook or an editor goes by the extension, which F# shares.
        if is_skipped || is_f_sharp(file) {
            return Ok(review);
        }
        for entry in self.sources.entries(file) {
            self.review_snippet(&entry, &mut review)?;
        }
        for (range, reason) in &self.sources.of(file).unread {
            review
                .shaders
                .push((Origin::new(file, range.clone()), Coverage::Unread(reason.clone())));
        }
        Ok(review)
    }

    fn review_snippet(&self, entry: &Entry, review: &mut Review) -> Result<(), Fault> {
        let Entry { id, snippet } = entry;
        if let Some(verdict) = self.self_contained(entry)? {
            review.add_own(snippet, &verdict, Vec::new());
            return Ok(());
        }
        let catalog = self.catalogs.around(&self.sources, &snippet.file);
        let mut seen = HashSet::default();
        let hosts = catalog.hosts_of(snippet).filter(|host| host.is_whole && seen.insert(&host.id));
        let mut verdicts = Vec::new();
        for host in hosts.take(MOST_HOSTS).filter_map(|host| self.sources.entry(&host.id)) {
            let verdict = self.verdict(&host)?;
            if verdict.files.contains(&id.file) {
                verdicts.push((verdict, self.link_errors(&host.snippet)));
            }
        }
        if verdicts.is_empty() {
            review.add_own(snippet, &*self.verdict(entry)?, self.link_errors(snippet));
            return Ok(());
        }
        review.add_through(snippet, &verdicts);
        // The lack of a last `}` or `;` shows only in what follows the file.
        let has_syntax_error = |verdict: &Verdict| verdict.findings.iter().any(is_syntax_error);
        if snippet.file.language == Language::Shader
            && verdicts.iter().any(|(verdict, _)| has_syntax_error(verdict))
            && !review.findings.iter().any(Finding::is_error)
        {
            let alone = self.verdict(entry)?;
            review
                .findings
                .extend(alone.findings.iter().filter(|found| is_cut_short(found)).cloned());
        }
        Ok(())
    }

    /// The verdict on a valid shader file that no other file can bear on. That spares a search of
    /// whatever folder it happens to lie in.
    fn self_contained(&self, entry: &Entry) -> Result<Option<Verdict>, Fault> {
        let file = &entry.snippet.file;
        if file.language != Language::Shader || self.project().is_in_package(file.folder()) {
            return Ok(None);
        }
        let verdict = self.judge(&Catalog::default(), entry)?;
        let is_valid = verdict.gap.is_none() && !verdict.findings.iter().any(Finding::is_error);
        Ok((is_valid && !verdict.has_dead_groups).then_some(verdict))
    }

    fn verdict(&self, entry: &Entry) -> Result<Arc<Verdict>, Fault> {
        self.verdicts.get(entry.id.clone(), || {
            self.judge(&self.catalogs.around(&self.sources, &entry.snippet.file), entry)
                .map(Arc::new)
        })
    }

    fn judge(&self, catalog: &Catalog, entry: &Entry) -> Result<Verdict, Fault> {
        Ok(Verdict::of(&self.subject(catalog, entry)?, self.is_for_editor))
    }

    /// A file that a script imports has the settings of its own name.
    fn subject<'s>(&'s self, catalog: &'s Catalog, entry: &'s Entry) -> Result<Subject<'s>, Fault> {
        let core = entry.snippet.core().file;
        let owner = if core.language == Language::Shader { &core } else { &entry.snippet.file };
        Ok(Subject::new(&self.sources, catalog, entry, self.project().settings(owner)?))
    }

    fn link_errors(&self, snippet: &Snippet) -> Vec<Finding> {
        let Some(program) = snippet.program else { return Vec::new() };
        let file = &snippet.file;
        self.links.get((file.identity.clone(), program), || {
            let programs = self.programs.get(file.identity.clone(), || self.programs_in(file));
            let members = programs.get(&program).into_iter().flatten();
            let verdicts: Vec<_> = members.flat_map(|member| self.verdict(member)).collect();
            match verdicts.iter().map(|verdict| verdict.linkable.as_ref()).collect::<Vec<_>>()[..] {
                [Some(one), Some(other)] => link::link(one, other),
                _ => Vec::new(),
            }
        })
    }

    fn programs_in(&self, file: &Arc<Text>) -> Arc<Programs> {
        let mut programs = Programs::default();
        for entry in self.sources.entries(file) {
            if let Some(program) = entry.snippet.program {
                programs.entry(program).or_default().push(entry);
            }
        }
        Arc::new(programs)
    }

    /// The whole shaders of a file, or all its snippets if it has no whole one.
    pub fn shaders_in(&self, file: &Arc<Text>) -> Vec<Entry> {
        let all = self.sources.entries(file);
        let is_whole = |Entry { snippet, .. }: &&Entry| {
            let outline = Outline::of(snippet.passage.text());
            let entry_points = self.sources.entry_points(snippet, &Evidence::default());
            entry_points.is_some_and(|names| names.iter().any(|name| outline.defines(name)))
        };
        if all.len() <= 1 {
            return all;
        }
        let whole: Vec<_> = all.iter().filter(is_whole).cloned().collect();
        if whole.is_empty() { all } else { whole }
    }

    /// A snippet as a shader of its own, in its plain build. `stage` overrules the settings.
    pub fn read(&self, entry: &Entry, stage: Option<Stage>) -> Result<Reading, Fault> {
        let read_with = |catalog: &Catalog| {
            let subject = self.subject(catalog, entry)?;
            let outline = Outline::of(subject.bundled.passage.text());
            Ok(Reading::best(&subject, &outline, &subject.roles(&outline, stage)[0], Form::Whole))
        };
        let alone = read_with(&Catalog::default())?;
        // A translation takes nothing from the project but the chunks that its scripts add.
        let settings = &alone.assembly.settings;
        let lacks_chunk = alone.obstacles.iter().any(|found| found.code == Code::INCLUDE.name());
        let is_helped = if settings.is_exact { lacks_chunk } else { !alone.is_valid() };
        if is_helped && !settings.is_detached {
            return read_with(&self.catalogs.around(&self.sources, &entry.snippet.file));
        }
        Ok(alone)
    }

    /// The plain builds of every shader or outermost piece of another file that has some of this one.
    pub fn hosts(&self, file: &Text) -> Vec<Arc<Reading>> {
        let catalog = self.catalogs.around(&self.sources, file);
        let mut seen = HashSet::default();
        let mut readings = Vec::new();
        for host in catalog.hosts_in(file, 0..usize::MAX).filter(|host| seen.insert(&host.id)) {
            if let Some(entry) = self.sources.entry(&host.id)
                && let Ok(verdict) = self.verdict(&entry)
                && verdict.files.contains(&file.identity)
            {
                readings.extend(verdict.readings.iter().cloned());
            }
        }
        readings
    }
}

fn is_syntax_error(finding: &Finding) -> bool {
    finding.code == Code::SYNTAX.name()
}

/// Whether it is a syntax error at the last token of its file.
fn is_cut_short(finding: &Finding) -> bool {
    let Place { file, range, .. } = &finding.place;
    is_syntax_error(finding) && lexemes(&file.content[range.end..]).is_empty()
}

impl Review {
    /// Keeps all that is found in a snippet of this file, wherever that text is written.
    fn add_own(&mut self, snippet: &Snippet, verdict: &Verdict, link_errors: Vec<Finding>) {
        self.findings.extend(verdict.findings.iter().cloned().chain(link_errors));
        self.lints.extend(verdict.lints.iter().filter(|lint| lint.chain.is_empty()).cloned());
        self.lacks_stage |= verdict.lacks_stage;
        self.readings.extend(verdict.readings.iter().cloned());
        if verdict.is_read {
            self.add_shader(snippet, verdict.gap.clone());
        }
    }

    /// Keeps what other files' shaders find in the snippet's file, or in what that includes.
    fn add_through(&mut self, snippet: &Snippet, verdicts: &[(Arc<Verdict>, Vec<Finding>)]) {
        let file = &snippet.file;
        let is_here = |finding: &&Finding| {
            finding.chain.iter().chain([&finding.place]).any(|place| place.is_in(file))
        };
        let holds_anywhere = |lint: &&Finding| {
            lint.chain.is_empty() || !OF_WHOLE_SHADERS.iter().any(|code| code.name() == lint.code)
        };
        for (verdict, link_errors) in verdicts {
            self.findings
                .extend(verdict.findings.iter().chain(link_errors).filter(is_here).cloned());
        }
        let (first, _) = &verdicts[0];
        self.lints.extend(
            first
                .lints
                .iter()
                .filter(|lint| lint.place.is_in(file))
                .filter(holds_anywhere)
                .cloned(),
        );
        self.readings.extend(first.readings.iter().cloned());
        self.add_shader(snippet, verdicts.iter().find_map(|(verdict, _)| verdict.gap.clone()));
    }

    fn add_shader(&mut self, snippet: &Snippet, gap: Option<String>) {
        let mut core = snippet.core();
        if core.file.language == Language::Shader {
            core.range = 0..0;
        }
        self.shaders.push((core, gap.map_or(Coverage::Whole, Coverage::Part)));
    }

    /// The findings and the lints.
    pub fn all(&self) -> impl Iterator<Item = &Finding> {
        self.findings.iter().chain(&self.lints)
    }
}
