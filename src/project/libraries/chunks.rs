//! The texts that a library has for shaders to include.
//!
//! A library puts them in before any preprocessor runs, so an `#if` hides no `#include` from it.

use std::path::Path;

use super::Route;
use super::facts::{Facts, Occasion};
use super::loops::{Allowance, BYTES_PER_RUN, numbered, repeated};
use super::route::Member;
use super::template::{filled_by, is_in_word, rewritten, with_words_replaced};
use crate::project::files::{Language, mentions};
use crate::project::includes::{self, Found};
use crate::project::passage::{Origin, Passage, Rewritten};
use crate::project::settings::Settings;
use crate::project::settings::library::{ChunkFile, Chunks, Match, Pattern};

const DEEPEST: usize = 50;
/// Compiling a pattern counts as this much text, so that a shader cannot ask for very many.
const BYTES_PER_PATTERN: usize = 64 << 10;
/// Where a range of indices ends when checking, if the settings do not say.
const ASSUMED_END: u64 = 1;

pub(super) struct Resolver<'r, 'a> {
    pub route: &'r Route<'a>,
    pub member: &'r Member,
    pub rule: &'r Chunks,
    pub occasion: Occasion<'r>,
    pub settings: &'r Settings,
    pub allowance: &'r mut Allowance,
}

/// Why a directive gives no chunk.
enum Absence {
    /// It names a file of the project, and is for the preprocessor.
    IsFile,
    Unseen(String),
    /// Its text is out of sight, but the library tells what it may declare.
    Listed(String),
    Failure(String),
}

impl Resolver<'_, '_> {
    /// Adds `source` to `out`, with its chunks in the place of their directives. In text that was
    /// made up, a chunk counts as made up too, and one that is not there is left out.
    pub fn resolve(&mut self, source: &Passage, depth: usize, out: &mut Rewritten) {
        let text = source.text();
        if !mentions(text, "#include") {
            return out.passage.push(source);
        }
        let mut copied = 0;
        for found in self.rule.pattern.matches(text) {
            let directive = found.range();
            let blanks = text[directive.clone()].find('#').unwrap_or(0);
            let site = source.origin(directive.start + blanks..directive.end);
            // One failure says that there is too much text, and the other chunks are left out.
            let chunk = if self.allowance.has_ended() {
                Ok(Passage::default())
            } else {
                self.chunk(&found, site.as_ref(), depth)
            };
            if matches!(chunk, Err(Absence::IsFile)) {
                continue;
            }
            out.passage.push_part(source, copied..directive.start);
            copied = directive.end;
            match (chunk, site) {
                (Ok(chunk), Some(site)) => self.resolve(&chunk.included_at(site), depth + 1, out),
                (Ok(chunk), None) => self.resolve(&Passage::made_up(chunk.text()), depth + 1, out),
                (Err(Absence::Unseen(cause)), Some(site)) => {
                    out.passage.push_hole(site);
                    out.unseen.push(cause);
                }
                (Err(Absence::Listed(cause)), Some(_)) => out.unseen.push(cause),
                (Err(Absence::Failure(cause)), Some(site)) => {
                    out.passage.push_hole(site.clone());
                    out.failures.push((site, cause));
                }
                (Err(_), _) => {}
            }
        }
        out.passage.push_part(source, copied..text.len());
    }

    /// The text for a directive, with the changes that the directive asks for.
    fn chunk(
        &mut self,
        directive: &Match<'_>,
        site: Option<&Origin>,
        depth: usize,
    ) -> Result<Passage, Absence> {
        let name = directive.text("name").unwrap_or_default();
        let is_file = || {
            let written = directive.text("0").unwrap_or_default().trim_start();
            let project = self.route.facts.project;
            let find = |site: &Origin| includes::find(project, self.settings, &site.file, written);
            matches!(site.map(find), Some(Found::File { .. }))
        };
        if !self.settings.include.is_empty() && is_file() {
            return Err(Absence::IsFile);
        }
        let Some(mut chunk) = self.named(name) else {
            return Err(if is_file() { Absence::IsFile } else { self.absence(name) });
        };
        if depth >= DEEPEST {
            // A cycle may branch, so nothing more is let in.
            self.allowance.end();
            return Err(Absence::Failure(format!("<{name}> is included in a cycle")));
        }
        self.allowance.spend(&chunk).map_err(Absence::Failure)?;

        let replacements: Vec<&str> =
            directive.text("replacements").iter().flat_map(|list| list.split(',')).collect();
        for &[pattern, with] in replacements.as_chunks().0 {
            chunk = self.replaced(chunk, pattern, with).map_err(Absence::Failure)?;
        }
        match (directive.text("indices"), &self.rule.index) {
            (Some(indices), Some(index)) => self.indexed(chunk, index, indices),
            _ => Ok(chunk),
        }
    }

    /// What a replacement will add is paid for before it is made.
    fn replaced(&mut self, chunk: Passage, pattern: &str, with: &str) -> Result<Passage, String> {
        let cost = |count: usize| {
            count.saturating_mul(with.len() + BYTES_PER_RUN).saturating_add(chunk.text().len())
        };
        if pattern.bytes().all(is_in_word) {
            self.allowance.spend_bytes(cost(chunk.text().matches(pattern).count()))?;
            return Ok(with_words_replaced(chunk, &[(pattern, with.to_owned())]));
        }
        let pattern = Pattern::from(pattern.to_owned());
        let count = pattern.matches(chunk.text()).count();
        self.allowance.spend_bytes(cost(count).saturating_add(BYTES_PER_PATTERN))?;
        Ok(chunk.edited(pattern.matches(chunk.text()).map(|found| (found.range(), with))))
    }

    /// For one index, or once for each in a range such as `0..4`.
    fn indexed(
        &mut self,
        mut chunk: Passage,
        index: &Pattern,
        indices: &str,
    ) -> Result<Passage, Absence> {
        let Some((first, end)) = indices.split_once("..") else {
            return Ok(numbered(&chunk, index, indices));
        };
        let given = self.settings.defines.get(end).and_then(Option::as_deref).unwrap_or(end);
        let end = match given.trim().parse() {
            Ok(number) => number,
            Err(_) if !self.settings.is_exact => ASSUMED_END,
            Err(_) => {
                let cause = format!("`{end}` depends on more than the shader: pass -D {end}=N");
                return Err(Absence::Failure(cause));
            }
        };
        chunk.push_made_up("\n");
        let numbers = first.trim().parse().unwrap_or(end)..end;
        repeated(&chunk, index, numbers, self.allowance).map_err(Absence::Failure)
    }

    fn named(&self, name: &str) -> Option<Passage> {
        self.exactly(name).or_else(|| {
            let aliases = self.rule.aliases.iter();
            let holding =
                aliases.filter(|alias| self.route.holds(*alias, self.member, self.occasion));
            self.exactly(holding.fold(Passage::made_up(name), rewritten).text())
        })
    }

    /// What a script stores wins over the library's own.
    fn exactly(&self, name: &str) -> Option<Passage> {
        let facts = &self.route.facts;
        let stored = |table: &String| facts.evidence.chunks.get(table, name).cloned();
        let beside = (!facts.is_detached).then(|| facts.snippet.file.folder());
        let filed = |file: &ChunkFile| {
            let folder = if file.is_beside { beside } else { self.member.folder() }?;
            let found = file.pattern.matches(name).next()?;
            facts.chunk_in(&folder.join(filled_by(&file.path, &found)), file.nth)
        };
        self.rule.tables.iter().find_map(stored).or_else(|| self.rule.files.iter().find_map(filed))
    }

    fn absence(&self, name: &str) -> Absence {
        let Member { name: library, library: rules, .. } = self.member;
        let package = rules.evidence.packages.first().unwrap_or(library);
        let project = self.route.facts.project;
        let is_there = |top: &Path| {
            let mut folders = self.rule.folders.iter().map(|folder| top.join(folder));
            folders.len() == 0 || folders.any(|folder| project.locate_folder(&folder).is_some())
        };
        let has_chunks = self.member.folder().is_some_and(is_there);
        let has_words_only = self.rule.files.is_empty() && !self.rule.folders.is_empty();
        if self.settings.is_exact || has_chunks && !has_words_only {
            return Absence::Failure(format!(
                "cannot find <{name}>: it is no chunk of `node_modules/{package}`, and is in no include folder"
            ));
        }
        if has_chunks {
            return Absence::Listed(format!("`{package}` puts in the chunk `{name}`"));
        }
        let cause = format!("`{package}` is not installed, so its chunks are out of sight");
        let is_listed = self.rule.listed.as_ref().is_some_and(|listed| listed.is_in(name));
        if is_listed { Absence::Listed(cause) } else { Absence::Unseen(cause) }
    }
}

impl Facts<'_> {
    fn chunk_in(&self, path: &Path, nth: usize) -> Option<Passage> {
        let file = self.project.find(path)?.ok()?;
        if file.language == Language::Shader {
            return Some(Passage::whole(&file));
        }
        let script = self.libraries.scripts.of(self.project, &file);
        let stored = script.chunks.get(nth).map(|chunk| &chunk.passage);
        stored.or(script.snippets.get(nth).map(|snippet| &snippet.passage)).cloned()
    }
}
