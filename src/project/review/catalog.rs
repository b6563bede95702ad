//! What a whole project shows: which shaders have which text, and what its loose pieces declare.
//!
//! A piece is a snippet with no entry point. It is loose if no whole shader is seen to have it, so
//! that unseen code may put it before any.

use std::collections::BTreeMap;
use std::ops::Range;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::inventory::{Inventory, Item};
use super::sources::{SnippetId, Sources};
use crate::project::files::{Language, Text};
use crate::project::libraries::Evidence;
use crate::project::snippet::{Destination, Snippet};

/// A shader or piece that is no part of another.
#[derive(Clone)]
pub struct Root {
    pub id: SnippetId,
    pub is_whole: bool,
}

/// What loose pieces would bring to a shader that they are put before.
#[derive(Default)]
pub struct Loose {
    pub names: Declarers,
    pub macros: HashSet<String>,
    pub extensions: HashSet<String>,
    pub has_essl_300: bool,
    pub has_precision: bool,
}

/// Names, each with the snippet that declares it if there is just one.
#[derive(Default)]
pub struct Declarers(HashMap<String, Option<SnippetId>>);

impl Declarers {
    fn add(&mut self, names: &[String], id: &SnippetId) {
        for name in names {
            match self.0.get_mut(name) {
                Some(only) if only.as_ref() != Some(id) => *only = None,
                Some(_) => {}
                None => drop(self.0.insert(name.clone(), Some(id.clone()))),
            }
        }
    }

    /// Whether a snippet other than `own` has the name.
    pub fn has_beside(&self, name: &str, own: &SnippetId) -> bool {
        self.0.get(name).is_some_and(|only| only.as_ref() != Some(own))
    }
}

#[derive(Default)]
pub struct Catalog {
    pub evidence: Evidence,
    pub loose: Loose,
    /// The names that any snippet declares outside its functions, and those that any declares inside.
    pub globals: Declarers,
    pub locals: Declarers,
    pub uniforms: Declarers,
    /// The names that a snippet uses and does not declare.
    pub needed: Declarers,
    /// The words that scripts may define or replace.
    pub macros: HashSet<String>,
    /// The words of scripts' strings and keys.
    pub words: HashSet<String>,
    /// The identities of the shader files that scripts import or name.
    pub imported: HashSet<PathBuf>,
    whole: HashSet<SnippetId>,
    /// By a file's identity, and by an offset at which they begin to take its text.
    hosts: HashMap<PathBuf, BTreeMap<usize, Vec<Root>>>,
}

impl Catalog {
    pub fn new(sources: &Sources<'_>, inventories: &[Arc<Inventory>]) -> Self {
        let mut catalog = Self::default();
        // The files that a script imports, and is not seen to put in any shader.
        let mut handed_on = HashSet::default();
        for Inventory { script, items } in inventories.iter().map(Arc::as_ref) {
            catalog.evidence.packages.extend(script.packages.iter().cloned());
            catalog.evidence.chunks.extend(script.chunks.iter().cloned());
            catalog.macros.extend(script.macros.iter().cloned());
            catalog.words.extend(script.words.iter().cloned());
            catalog.imported.extend(script.shader_files.iter().cloned());
            let borrowed: HashSet<_> =
                items.iter().flat_map(|item| &item.borrowed).map(|(file, _)| file).collect();
            handed_on.extend(script.shader_files.iter().filter(|file| !borrowed.contains(file)));
        }
        let items: Vec<&Item> = inventories.iter().flat_map(|file| &file.items).collect();
        catalog.find_hosts(sources, &items);
        for item in items {
            catalog.globals.add(&item.exports, &item.id);
            catalog.locals.add(&item.locals, &item.id);
            catalog.uniforms.add(&item.uniforms, &item.id);
            catalog.needed.add(&item.needs, &item.id);
            let is_placed = catalog.hosts_of(&item.snippet).any(|host| host.is_whole);
            if !catalog.is_whole(&item.id)
                && (!is_placed || handed_on.contains(&item.id.file) && !item.has_main())
            {
                catalog.loose.add(item);
            }
        }
        catalog
    }

    /// Notes the text that each root takes from other files, and which roots are whole.
    fn find_hosts(&mut self, sources: &Sources<'_>, items: &[&Item]) {
        let is_file = |item: &Item| item.snippet.file.language == Language::Shader;
        let mut files: HashMap<&Path, &Item> = HashMap::default();
        let mut taken: HashSet<&Path> = HashSet::default();
        for &item in items {
            if is_file(item) {
                files.insert(&item.id.file, item);
            }
            let others = item.includes.iter().chain(item.borrowed.iter().map(|(file, _)| file));
            taken.extend(others.filter(|&file| *file != item.id.file).map(PathBuf::as_path));
        }
        for &item in items.iter().filter(|item| !is_file(item) || !taken.contains(&*item.id.file)) {
            let included = included_by(item, &files);
            let mut parts = included.iter().filter_map(|file| files.get(file)).chain([&item]);
            let is_sent = matches!(item.snippet.destination, Destination::Browser);
            let is_whole = is_sent
                || item.can_be_whole
                    && sources.entry_points(&item.snippet, &self.evidence).is_some_and(|entries| {
                        parts.any(|part| part.functions.iter().any(|name| entries.contains(name)))
                    });
            let root = Root { id: item.id.clone(), is_whole };
            let borrowed = item.borrowed.iter().map(|(file, start)| (file.as_path(), *start));
            for (file, start) in included.into_iter().map(|file| (file, 0)).chain(borrowed) {
                let by_start = self.hosts.entry(file.to_owned()).or_default();
                by_start.entry(start).or_default().push(root.clone());
            }
            self.whole.extend(is_whole.then_some(root.id));
        }
    }

    pub fn is_named_by_script(&self, name: &str) -> bool {
        self.words.contains(name) || self.macros.contains(name)
    }

    /// Whether scripts have the name as a word, or may join it of two.
    pub fn spells(&self, name: &str) -> bool {
        let is_seam = |&at: &usize| {
            name[..at].ends_with('_')
                || name[at..]
                    .starts_with(|c: char| c == '_' || c.is_ascii_uppercase() || c.is_ascii_digit())
        };
        let has_parts = |at: usize| {
            let (head, tail) = name.split_at(at);
            self.words.contains(head) && (self.words.contains(tail) || tail.parse::<u32>().is_ok())
        };
        self.words.contains(name)
            || (1..name.len())
                .filter(|&at| name.is_char_boundary(at))
                .filter(is_seam)
                .any(has_parts)
    }

    /// Whether it is a root that has an entry point, which may be in a file that it includes.
    pub fn is_whole(&self, id: &SnippetId) -> bool {
        self.whole.contains(id)
    }

    /// The roots of other files that have some of a snippet's own text. One may come twice.
    pub fn hosts_of(&self, snippet: &Snippet) -> impl Iterator<Item = &Root> {
        let own = match snippet.file.language {
            Language::Shader => Some(0..usize::MAX),
            // It is a shader in its own right where its own script hands it on.
            _ if matches!(snippet.destination, Destination::Browser | Destination::Call(_)) => None,
            _ => {
                Some(snippet.core()).filter(|core| core.is_in(&snippet.file)).map(|core| core.range)
            }
        };
        own.into_iter().flat_map(|range| self.hosts_in(&snippet.file, range))
    }

    /// The roots of other files that have some of a range of a file.
    pub fn hosts_in(&self, file: &Text, range: Range<usize>) -> impl Iterator<Item = &Root> {
        let by_start = self.hosts.get(&file.identity).into_iter();
        by_start.flat_map(move |all| all.range(range.clone())).flat_map(|(_, roots)| roots)
    }
}

/// The identities of all that it includes, at any depth.
fn included_by<'a>(root: &'a Item, files: &HashMap<&Path, &'a Item>) -> HashSet<&'a Path> {
    let mut found = HashSet::default();
    let mut pending = vec![root];
    while let Some(item) = pending.pop() {
        for file in item.includes.iter().filter(|&file| *file != root.id.file) {
            if found.insert(file.as_path()) {
                pending.extend(files.get(file.as_path()));
            }
        }
    }
    found
}

impl Loose {
    fn add(&mut self, item: &Item) {
        self.names.add(&item.exports, &item.id);
        self.macros.extend(item.macros.iter().cloned());
        self.extensions.extend(item.extensions.iter().cloned());
        self.has_essl_300 |= item.is_essl_300;
        self.has_precision |= item.sets_precision;
    }
}
