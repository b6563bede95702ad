//! All that may yet happen to a snippet on its way to the browser.

use std::sync::Arc;

use super::Reviewer;
use super::catalog::Catalog;
use super::catalogs::is_near_scripts;
use super::inventory::Names;
use super::sources::{Entry, Sources};
use crate::project::fault::Fault;
use crate::project::files::{Language, Text};
use crate::project::passage::Passage;
use crate::project::settings::Settings;
use crate::project::settings::library::Library;
use crate::project::snippet::{Destination, Snippet};

pub struct Prospects<'a> {
    sources: &'a Sources<'a>,
    entry: &'a Entry,
    catalog: Arc<Catalog>,
    pub settings: Settings,
    /// Each that it may go through.
    pub libraries: Vec<Arc<Library>>,
    /// Wherever a script has it, it goes to `shaderSource` as it is.
    pub is_sent_as_it_is: bool,
    /// Another file puts it into a longer text.
    pub is_part: bool,
    /// A script is seen to change it, by a pattern that may depend on any of its characters.
    pub is_edited: bool,
}

impl Reviewer<'_> {
    pub fn prospects<'a>(&'a self, entry: &'a Entry) -> Result<Prospects<'a>, Fault> {
        let sources = &self.sources;
        let project = sources.project;
        let snippet = &*entry.snippet;
        let mut settings = project.settings(&snippet.file)?;
        // As in a check, any library that the project has may be the one.
        settings.is_exact = false;
        let has_scripts = !settings.is_detached && is_near_scripts(project, &snippet.file);
        let catalog =
            if has_scripts { self.catalogs.around(sources, &snippet.file) } else { Arc::default() };

        let hosts: Vec<_> =
            catalog.hosts.of(snippet).filter_map(|host| sources.entry(&host.id)).collect();
        let mut senders: Vec<&Snippet> = hosts.iter().map(|host| &*host.snippet).collect();
        let is_part =
            senders.iter().any(|host| host.passage.text().trim() != snippet.passage.text().trim());
        let own = snippet.passage.text().trim();
        let is_edited = senders.iter().any(|host| {
            let is_imported = host.passage.origins().any(|origin| origin.is_in(&snippet.file));
            is_imported && !host.passage.text().contains(own)
        });
        if snippet.file.language != Language::Shader || senders.is_empty() {
            senders.push(snippet);
        }
        let is_sent = senders.iter().all(|sender| sender.destination == Destination::Browser);
        let is_sent_as_it_is = is_sent && !is_part && !catalog.is_handed_on(&entry.id.file);

        let mut libraries: Vec<Arc<Library>> = Vec::new();
        for sender in senders.into_iter().take(super::MOST_HOSTS) {
            let routes = sources.libraries.routes(project, sender, &settings, &catalog.evidence);
            for library in routes.iter().flat_map(|route| route.shared_libraries()) {
                if !libraries.iter().any(|known| Arc::ptr_eq(known, library)) {
                    libraries.push(library.clone());
                }
            }
        }
        Ok(Prospects {
            sources,
            entry,
            catalog,
            settings,
            libraries,
            is_sent_as_it_is,
            is_part,
            is_edited,
        })
    }
}

impl Prospects<'_> {
    /// Whether the settings name a library.
    pub fn has_preset(&self) -> bool {
        self.settings.preset.is_some() && !self.libraries.is_empty()
    }

    /// Whether a script defines or replaces the word.
    pub fn is_set_by_script(&self, word: &str) -> bool {
        self.catalog.macros.contains(word)
    }

    pub fn is_loose_macro(&self, word: &str) -> bool {
        self.catalog.loose.macros.contains(word)
    }

    /// Whether a script spells the name, another snippet needs it, or a loose piece declares it.
    pub fn is_named_elsewhere(&self, name: &str) -> bool {
        let Self { catalog, entry, .. } = self;
        catalog.words.contains(name)
            || catalog.has_beside(Names::Needed, name, &entry.id)
            || catalog.loose.declares_beside(name, &entry.id)
    }

    /// What an `#include` of the file brings.
    pub fn text_of(&self, file: &Arc<Text>) -> Option<Passage> {
        Some(self.sources.of(file).snippets.first()?.passage.clone())
    }
}
