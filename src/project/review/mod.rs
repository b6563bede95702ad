//! The browser's verdict on a file as it is written, which may be less than a whole shader.
//!
//! ```text
//! file ─▶ snippets ─▶ the shaders that have each (catalog) ─▶ plans ─▶ best reading ─▶ other builds ─▶ link
//! ```
//!
//! A snippet is checked through the whole shaders that have its text, or by itself if there are none.

mod assumed;
mod browse;
mod builds;
mod catalog;
mod catalogs;
mod dependencies;
mod dormant;
mod excused;
mod gather;
mod hosts;
mod inventory;
mod leeway;
mod link;
mod missing;
mod placeholders;
mod plan;
mod prospects;
mod readers;
mod reading;
mod result;
mod roles;
mod sources;
mod upgrade;
mod verdict;

use std::cell::LazyCell;
use std::path::PathBuf;
use std::slice;
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

pub use self::browse::Link;
use self::catalog::Catalog;
use self::catalogs::is_near_scripts;
pub use self::catalogs::{Catalogs, Pace};
pub use self::placeholders::placeholders;
use self::plan::{Form, Subject};
pub use self::prospects::Prospects;
pub use self::reading::Reading;
pub use self::result::{Coverage, Review};
pub use self::sources::Entry;
use self::sources::{SnippetId, Sources};
use self::verdict::Verdict;
use super::Project;
use super::assembly::Place;
use super::fault::Fault;
use super::files::{Language, Text, is_f_sharp, mentions};
use super::finding::Finding;
use super::libraries::Evidence;
use super::memo::Memo;
use super::outline::Outline;
use super::parallel::in_parallel;
use super::passage::Origin;
use super::snippet::Snippet;
use crate::Stage;
use crate::diagnostic::Code;
use crate::preprocess::lexemes;

/// How many of the shaders that have a piece it is checked through.
const MOST_HOSTS: usize = 16;

/// The members of each program of a script, by its number.
type Programs = HashMap<usize, Vec<Entry>>;

/// It keeps what it has found, so it must not outlive a change to a file.
pub struct Reviewer<'a> {
    sources: Sources<'a>,
    catalogs: &'a Catalogs,
    verdicts: Memo<SnippetId, Result<Arc<Verdict>, Fault>>,
    /// By the identity of the script.
    programs: Memo<PathBuf, Arc<Programs>>,
    /// By the identity of the script, and the program's number.
    links: Memo<(PathBuf, usize), Vec<Finding>>,
}

impl<'a> Reviewer<'a> {
    pub fn new(project: &'a Project, catalogs: &'a Catalogs) -> Self {
        Self {
            sources: Sources::new(project, &catalogs.libraries, false),
            catalogs,
            verdicts: Memo::default(),
            programs: Memo::default(),
            links: Memo::default(),
        }
    }

    pub fn for_editor(project: &'a Project, catalogs: &'a Catalogs) -> Self {
        let sources = Sources::new(project, &catalogs.libraries, true);
        Self { sources, ..Self::new(project, catalogs) }
    }

    pub fn project(&self) -> &'a Project {
        self.sources.project
    }

    /// A review of each file, in their order and on the host's threads.
    pub fn review_all(&self, files: &[Arc<Text>]) -> Result<Vec<Result<Review, Fault>>, Fault> {
        let host = self.project().host();
        // The first review to need the catalog would take all of these on one thread.
        if files.len() > 1 {
            in_parallel(host, files, |file| drop(self.catalogs.inventory(&self.sources, file)))?;
        }
        in_parallel(host, files, |file| self.review(file))
    }

    pub fn review(&self, file: &Arc<Text>) -> Result<Review, Fault> {
        self.project().note_use(file);
        let is_skipped = self.project().settings(file)?.skip;
        let mut review = Review { file: file.identity.clone(), is_skipped, ..Review::default() };
        // A hook or an editor goes by the extension, which F# shares.
        if is_skipped || is_f_sharp(file) {
            return Ok(review);
        }
        let entries = self.sources.entries(file);
        if let [only] = &entries[..]
            && let Some(verdict) = self.self_contained(only)?
        {
            review.add_own(&only.snippet, &verdict, Vec::new());
            return Ok(review);
        }
        let catalog = LazyCell::new(|| self.catalogs.around(&self.sources, file));
        let hosts = entries.iter().map(|entry| self.whole_hosts(&catalog, &entry.snippet));
        let hosted: Vec<_> = entries.iter().zip(hosts).collect();
        let judged =
            hosted.iter().flat_map(
                |(entry, hosts)| {
                    if hosts.is_empty() { slice::from_ref(*entry) } else { hosts }
                },
            );
        self.judge_ahead(judged);
        for (entry, hosts) in hosted {
            self.review_snippet(entry, hosts, &mut review)?;
        }
        for (range, reason) in &self.sources.of(file).unread {
            review
                .shaders
                .push((Origin::new(file, range.clone()), Coverage::Unread(reason.clone())));
        }
        Ok(review)
    }

    fn review_snippet(
        &self,
        entry: &Entry,
        hosts: Vec<Entry>,
        review: &mut Review,
    ) -> Result<(), Fault> {
        let Entry { id, snippet } = entry;
        let mut verdicts = Vec::new();
        for host in hosts {
            let verdict = self.verdict(&host)?;
            if verdict.files.contains(&id.file) && !verdict.is_cut_off {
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

    /// The shaders of other files that a snippet is checked through.
    fn whole_hosts(&self, catalog: &Catalog, snippet: &Snippet) -> Vec<Entry> {
        let mut seen = HashSet::default();
        let hosts = catalog.hosts.of(snippet).filter(|host| host.is_whole && seen.insert(&host.id));
        hosts.take(MOST_HOSTS).filter_map(|host| self.sources.entry(&host.id)).collect()
    }

    /// The verdict on a valid shader file that no other file can bear on. That spares a search of
    /// whatever folder it happens to lie in.
    fn self_contained(&self, entry: &Entry) -> Result<Option<Verdict>, Fault> {
        let file = &entry.snippet.file;
        if file.language != Language::Shader || is_near_scripts(self.project(), file) {
            return Ok(None);
        }
        let catalog = Catalog::default();
        let subject = self.subject(&catalog, entry)?;
        if !mentions(subject.bundled.passage.text(), "main") {
            return Ok(None);
        }
        Ok(Verdict::if_plainly_valid(&subject))
    }

    fn judge_ahead<'e>(&self, entries: impl Iterator<Item = &'e Entry>) {
        if !self.sources.is_for_editor {
            return;
        }
        let mut seen = HashSet::default();
        let is_new =
            |entry: &&'e Entry| seen.insert(&entry.id) && self.verdicts.known(&entry.id).is_none();
        let new: Vec<_> = entries.filter(is_new).collect();
        // A catalog is made on several threads too, which none of these may wait for.
        for of_one_file in new.chunk_by(|one, next| one.snippet.file.is(&next.snippet.file)) {
            self.catalogs.around(&self.sources, &of_one_file[0].snippet.file);
        }
        self.sources.work_ahead(&new, |entry| drop(self.verdict(entry)));
    }

    fn verdict(&self, entry: &Entry) -> Result<Arc<Verdict>, Fault> {
        self.verdicts.get(entry.id.clone(), || {
            let catalog = self.catalogs.around(&self.sources, &entry.snippet.file);
            Ok(Arc::new(Verdict::of(&self.subject(&catalog, entry)?)))
        })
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
        let hosts =
            catalog.hosts.of_range(file, 0..usize::MAX).filter(|host| seen.insert(&host.id));
        let hosts: Vec<_> = hosts.filter_map(|host| self.sources.entry(&host.id)).collect();
        self.judge_ahead(hosts.iter());
        let mut readings = Vec::new();
        for host in &hosts {
            if let Ok(verdict) = self.verdict(host)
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
