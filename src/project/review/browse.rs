//! What an editor asks of a file apart from its verdict.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::HashMap;

use super::builds::other_builds;
use super::plan::Form;
use super::{Reading, Reviewer};
use crate::project::fault::Fault;
use crate::project::files::{Language, Text};
use crate::project::includes;
use crate::project::outline::Outline;
use crate::project::partners::Folder;
use crate::project::passage::Origin;
use crate::project::script::{Script, Scripts};

/// The name in an `#include` or its like, and the start of the text that it brings in.
pub struct Link {
    pub directive: Origin,
    pub name: Origin,
    pub target: Origin,
}

impl Reviewer<'_> {
    /// A shader file is as a script that has one snippet.
    pub fn script(&self, file: &Arc<Text>) -> Arc<Script> {
        self.sources.of(file)
    }

    pub fn scripts(&self) -> &Scripts {
        &self.sources.libraries.scripts
    }

    /// The plain builds of each of a file's snippets, as a shader or piece of its own.
    pub fn own_readings(&self, file: &Arc<Text>) -> Vec<Arc<Reading>> {
        let entries = self.sources.entries(file);
        let verdicts = entries.iter().flat_map(|entry| self.verdict(entry));
        verdicts.flat_map(|verdict| verdict.readings.clone()).collect()
    }

    /// Shows `visit` every build of the shaders that a shader file is checked through.
    pub fn for_each_build(
        &self,
        file: &Arc<Text>,
        visit: &mut dyn FnMut(&Reading),
    ) -> Result<(), Fault> {
        let catalog = self.catalogs.around(&self.sources, file);
        for own in self.sources.entries(file) {
            let hosts = self.whole_hosts(&catalog, &own.snippet);
            for entry in if hosts.is_empty() { vec![own] } else { hosts } {
                let subject = self.subject(&catalog, &entry)?;
                let outline = Outline::of(subject.bundled.passage.text());
                let Some(form) = subject.form(&outline) else { continue };
                for role in subject.roles(&outline, None) {
                    let plain = Reading::best(&subject, &outline, &role, form);
                    visit(&plain);
                    other_builds(&subject, &outline, &plain, visit);
                }
            }
        }
        Ok(())
    }

    /// A reading of the string at an offset of a script, for one that a review passes over since it
    /// ends within a statement. So does any piece while its last line is typed.
    pub fn rough_reading(&self, file: &Arc<Text>, offset: usize) -> Option<Arc<Reading>> {
        let mut entries = self.sources.entries(file).into_iter();
        let entry =
            entries.find(|entry| entry.snippet.passage.offset_of(file, offset).is_some())?;
        let catalog = self.catalogs.around(&self.sources, file);
        let subject = self.subject(&catalog, &entry).ok().filter(|found| !found.settings.skip)?;
        let outline = Outline::of(subject.bundled.passage.text());
        let form = if outline.is_statements { Form::Statements } else { Form::Declarations };
        let role = subject.roles(&outline, None).pop()?;
        Some(Arc::new(Reading::best(&subject, &outline, &role, form)))
    }

    /// Those that are written in a file, in order and in any `#if` group. `readings` are the file's.
    pub fn links(&self, file: &Arc<Text>, readings: &[&Arc<Reading>]) -> Vec<Link> {
        let Ok(settings) = self.project().settings(file) else { return Vec::new() };
        // Only a reading knows the library whose chunks are meant.
        let mut brought_in = HashMap::default();
        for origin in readings.iter().flat_map(|reading| reading.assembly.passage.origins()) {
            for (inner, site) in [origin].into_iter().chain(origin.chain()).zip(origin.chain()) {
                if site.is_in(file) {
                    brought_in.entry(site.range.start).or_insert(inner);
                }
            }
        }
        let mut links = Vec::new();
        for snippet in &self.script(file).snippets {
            for found in includes::named(self.project(), &settings, &snippet.passage) {
                let Some(name) = found.name.filter(|name| name.is_in(file)) else { continue };
                let target = match (brought_in.get(&found.directive.range.start), found.file) {
                    (Some(&chunk), _) if chunk.file.language != Language::Shader => {
                        Origin::new(&chunk.file, chunk.range.start..chunk.range.start)
                    }
                    (Some(Origin { file, .. }), _) => Origin::new(file, 0..0),
                    (None, Some(file)) => Origin::new(&file, 0..0),
                    (None, None) => continue,
                };
                links.push(Link { directive: found.directive, name, target });
            }
        }
        links.sort_by_key(|link| link.name.range.start);
        links.dedup_by_key(|link| link.name.range.start);
        links
    }

    /// With the files that have not been saved yet.
    pub fn folder(&self, identity: &Path) -> Folder {
        let project = self.project();
        let unsaved = project.held().filter(|held| held.parent() == Some(identity));
        let mut names = project.disk.list(identity);
        names.extend(unsaved.filter_map(|held| Some(held.file_name()?.to_owned())));
        Folder::new(names)
    }

    /// The identities of the shader files, scripts and pages of the project that a file is in.
    pub fn files_around(&self, file: &Text) -> Vec<PathBuf> {
        let project = self.project();
        let root = project.root(file);
        let walked =
            project.disk.walk(&root).into_iter().filter_map(|path| project.locate_file(&path));
        let held = project.held().filter(|held| held.starts_with(&root)).cloned();
        let mut files: Vec<_> = walked.chain(held).collect();
        files.sort();
        files.dedup();
        files
    }
}
