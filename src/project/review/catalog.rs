//! What a whole project shows: which shaders have which text, and what its loose pieces declare.
//!
//! A piece is a snippet with no entry point. It is loose if no whole shader is seen to have it, so
//! that unseen code may put it before any.
//!
//! A catalog takes in one file at a time, so an edit costs no more in a large project. A verdict
//! expires only with the answers that it has had from here.

use std::collections::BTreeMap;
use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::hosts::{Hosts, Placement};
use super::inventory::{Inventories, Inventory, Item, Names, Provision};
use super::sources::{SnippetId, Sources};
use crate::project::agenda::Agenda;
use crate::project::libraries::Evidence;
use crate::project::memo::Facts;
use crate::project::tally::Tally;
use crate::project::trace::{Parts, Traced};

/// What loose pieces would bring to a shader that they are put before.
#[derive(Default)]
pub struct Loose {
    pub macros: Tally<String>,
    pub provisions: Tally<Provision>,
    exports: Tally<String>,
    /// By the identity of their file, and their numbers there.
    pieces: HashMap<PathBuf, Pieces>,
    files: Parts,
}

type Pieces = BTreeMap<usize, Arc<Item>>;

#[derive(Default)]
pub struct Catalog {
    pub evidence: Evidence,
    pub hosts: Hosts,
    pub loose: Loose,
    /// The words that scripts may define or replace.
    pub macros: Tally<String>,
    /// The words of scripts' strings and keys.
    pub words: Tally<String>,
    /// The identities of the shader files that scripts import or name.
    pub imported: Tally<PathBuf>,
    /// What others have worked out from it.
    pub facts: Facts,
    /// The imported files that a script is not seen to put in any shader.
    handed_on: Tally<PathBuf>,
    /// Those of all snippets, in the order of [`Names::ALL`].
    names: [Tally<String>; Names::ALL.len()],
    inventories: Inventories,
    /// By the identity of their file.
    placements: HashMap<PathBuf, Vec<Placement>>,
    /// The files whose roots may be others, and those whose loose pieces may be.
    to_place: Agenda<PathBuf>,
    to_sort: Agenda<PathBuf>,
}

impl Catalog {
    /// Takes in a file's inventory, in place of any that it has had. [`Self::settle`] must follow.
    pub fn replace(&mut self, file: &Path, new: Arc<Inventory>) {
        let old = self.inventories.replace(file, new.clone());
        self.evidence.packages.replace(&old.packages, &new.packages);
        self.evidence.chunks.replace(file, &old.script.chunks, &new.script.chunks);
        self.macros.replace(&old.script.macros, &new.script.macros);
        self.words.replace(&old.script.words, &new.script.words);
        self.imported.replace(&old.imported, &new.imported);
        self.handed_on.replace(&old.handed_on, &new.handed_on);
        self.hosts.taken.replace(&old.taken, &new.taken);
        for (tally, kind) in self.names.iter_mut().zip(Names::ALL) {
            replace_each(tally, old.items.iter(), new.items.iter(), |item| item.names(kind));
        }
        self.to_place.add(file.to_owned());
        self.to_sort.add(file.to_owned());
    }

    /// That which it has taken in last.
    pub fn inventory(&self, file: &Path) -> Option<&Inventory> {
        self.inventories.get(file)
    }

    /// Finds the roots again, and then the loose pieces, wherever they may be others. The roots of
    /// the files that are `put_off` wait for a later call.
    pub fn settle(&mut self, sources: &Sources<'_>, put_off: &HashSet<PathBuf>) {
        for file in self.to_place.take_due() {
            if put_off.contains(&file) {
                self.to_place.add(file);
                continue;
            }
            let place = || self.hosts.place(sources, &self.inventories, &self.evidence, &file);
            let Traced { value: new, trace } = Traced::of(place);
            let kept = self.placements.entry(file.clone()).or_default();
            self.hosts.replace(kept, &new);
            *kept = new;
            self.to_place.add_on_expiry(file, &trace);
        }
        for file in self.to_sort.take_due() {
            let Traced { value: pieces, trace } = Traced::of(|| self.loose_pieces(&file));
            self.loose.replace(file.clone(), pieces);
            self.to_sort.add_on_expiry(file, &trace);
        }
    }

    fn loose_pieces(&self, file: &Path) -> Pieces {
        let is_loose = |item: &&Arc<Item>| {
            let is_placed = || self.hosts.of(&item.snippet).any(|host| host.is_whole);
            !self.hosts.is_whole(&item.id)
                && (!is_placed() || self.handed_on.contains(file) && !item.has_main())
        };
        let pieces = self.inventories.items(file).iter().filter(is_loose);
        pieces.map(|item| (item.id.number, item.clone())).collect()
    }

    /// Whether a snippet other than `own` has the name among those of this kind.
    pub fn has_beside(&self, kind: Names, name: &str, own: &SnippetId) -> bool {
        let own = self.inventories.items(&own.file).get(own.number);
        self.names[kind as usize].has_beside(name, own.map(|item| item.names(kind)))
    }

    /// Whether a script imports the file, and is not seen to put it in any shader.
    pub fn is_handed_on(&self, file: &Path) -> bool {
        self.handed_on.contains(file)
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
}

impl Loose {
    /// Whether a loose piece other than `own` declares the name outside its functions.
    pub fn declares_beside(&self, name: &str, own: &SnippetId) -> bool {
        self.files.note(own.file.as_os_str());
        let own = self.pieces.get(&own.file).and_then(|pieces| pieces.get(&own.number));
        self.exports.has_beside(name, own.map(|item| item.names(Names::Exported)))
    }

    fn replace(&mut self, file: PathBuf, new: Pieces) {
        let old = self.pieces.remove(&file).unwrap_or_default();
        if !old.values().map(Arc::as_ptr).eq(new.values().map(Arc::as_ptr)) {
            let old = old.values();
            let new = new.values();
            let exports = |item| Item::names(item, Names::Exported);
            replace_each(&mut self.exports, old.clone(), new.clone(), exports);
            replace_each(&mut self.macros, old.clone(), new.clone(), |item| &item.macros);
            replace_each(&mut self.provisions, old, new, |item| &item.provisions);
            self.files.expire(file.as_os_str());
        }
        self.pieces.insert(file, new);
    }
}

/// Replaces the sets of one file's items. Each is set against the one in its place, which is
/// nearly the same after most edits.
fn replace_each<'a, K: Eq + Hash + Clone + 'a>(
    tally: &mut Tally<K>,
    old: impl Iterator<Item = &'a Arc<Item>>,
    new: impl Iterator<Item = &'a Arc<Item>>,
    set_of: impl Fn(&'a Item) -> &'a HashSet<K>,
) {
    let mut old = old.map(|item| set_of(item)).fuse();
    for new in new.map(|item| set_of(item)) {
        match old.next() {
            Some(old) => tally.replace(old, new),
            None => new.iter().for_each(|key| tally.add(key)),
        }
    }
    old.flatten().for_each(|key| tally.remove(key));
}
