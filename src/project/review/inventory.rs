//! What a catalog needs of one file. It takes no other shader to find out.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use foldhash::{HashMap, HashSet};

use super::sources::{Entry, SnippetId, Sources};
use crate::project::files::{Language, Text, is_foreign};
use crate::project::includes;
use crate::project::outline::Outline;
use crate::project::passage::Passage;
use crate::project::script::Script;
use crate::project::settings::Settings;
use crate::project::snippet::{Destination, Snippet};
use crate::project::trace::Parts;

#[derive(Default)]
pub struct Inventory {
    pub script: Arc<Script>,
    pub items: Vec<Arc<Item>>,
    /// As the script has them.
    pub packages: HashSet<String>,
    /// The identities of the shader files that it imports or names.
    pub imported: HashSet<PathBuf>,
    /// Those of them that it is not seen to put in any shader.
    pub handed_on: HashSet<PathBuf>,
    /// The identities of the other files that it includes or borrows from.
    pub taken: HashSet<PathBuf>,
    /// Its own file, and each that it has text from.
    pub texts: Vec<Arc<Text>>,
}

/// One snippet. Its names are those of its [`Outline`].
pub struct Item {
    pub id: SnippetId,
    pub snippet: Arc<Snippet>,
    /// The identities of the files that it includes itself.
    pub includes: Vec<PathBuf>,
    /// Where it takes text from other files: their identities, and the offsets there.
    pub borrowed: Vec<(PathBuf, usize)>,
    pub can_be_whole: bool,
    functions: HashSet<String>,
    /// In the order of [`Names::ALL`].
    names: [HashSet<String>; Names::ALL.len()],
    /// Those that it defines, but for guards and defaults, which it also tests.
    pub macros: HashSet<String>,
    pub provisions: HashSet<Provision>,
}

/// A kind of the names that a snippet has.
#[derive(Clone, Copy)]
pub enum Names {
    /// Declared outside its functions.
    Exported,
    Local,
    Uniform,
    /// Used, and not declared.
    Needed,
}

impl Names {
    pub const ALL: [Self; 4] = [Self::Exported, Self::Local, Self::Uniform, Self::Needed];
}

/// What a piece does for the text after it, beside declaring names.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Provision {
    Essl300,
    Precision,
    Extension,
}

/// Those of a project, by the identities of their files.
#[derive(Default)]
pub struct Inventories {
    by_file: HashMap<PathBuf, Arc<Inventory>>,
    files: Parts,
    /// Only what [`Self::as_included`] promises, which few edits change.
    included_files: Parts,
}

impl Inventories {
    /// It does not count as reading anything.
    pub fn get(&self, file: &Path) -> Option<&Inventory> {
        self.by_file.get(file).map(Arc::as_ref)
    }

    pub fn items(&self, file: &Path) -> &[Arc<Item>] {
        self.files.note(file.as_os_str());
        self.by_file.get(file).map_or(&[], |inventory| &inventory.items)
    }

    /// A shader file, for one who reads only its includes and its functions.
    pub fn as_included(&self, file: &Path) -> Option<&Item> {
        self.included_files.note(file.as_os_str());
        self.by_file.get(file)?.as_file()
    }

    /// Gives the one that the file has had.
    pub fn replace(&mut self, file: &Path, new: Arc<Inventory>) -> Arc<Inventory> {
        let old = self.by_file.insert(file.to_owned(), new.clone()).unwrap_or_default();
        if !Arc::ptr_eq(&old, &new) {
            self.files.expire(file.as_os_str());
        }
        let [before, after] = [&old, &new]
            .map(|inventory| inventory.as_file().map(|item| (&item.includes, &item.functions)));
        if before != after {
            self.included_files.expire(file.as_os_str());
        }
        old
    }
}

impl Inventory {
    /// It is empty for a file that the settings skip, or that is in another language.
    pub fn of(sources: &Sources<'_>, file: &Arc<Text>) -> Self {
        let Some(settings) = sources.project.settings(file).ok().filter(|found| {
            !found.skip && !is_foreign(file) && !sources.project.is_beyond_the_web(file)
        }) else {
            return Self::default();
        };
        let script = sources.of(file);
        let item = |entry| Arc::new(Item::new(sources, entry, &settings));
        let items: Vec<_> = sources.entries(file).into_iter().map(item).collect();
        let mut borrowed = Vec::from_iter(items.iter().flat_map(|item| &item.borrowed));
        borrowed.dedup_by_key(|(file, _)| file.as_os_str());
        let borrowed: HashSet<_> = borrowed.into_iter().map(|(file, _)| file).collect();
        let included = items.iter().flat_map(|item| &item.includes);
        let taken = included.chain(borrowed.iter().copied());
        let imported = script.shader_files.iter();
        let snippets = script.snippets.iter().map(|snippet| &snippet.passage);
        let passages = snippets.chain(script.chunks.iter().map(|chunk| &chunk.passage));
        let texts = passages.flat_map(Passage::origins).map(|origin| &origin.file).chain([file]);
        let mut seen = HashSet::default();
        Self {
            packages: script.packages.iter().cloned().collect(),
            imported: imported.clone().cloned().collect(),
            handed_on: imported.filter(|file| !borrowed.contains(file)).cloned().collect(),
            taken: taken.filter(|&other| *other != file.identity).cloned().collect(),
            texts: texts.filter(|text| seen.insert(Arc::as_ptr(text))).cloned().collect(),
            script,
            items,
        }
    }

    fn as_file(&self) -> Option<&Item> {
        self.items.first().map(Arc::as_ref).filter(|item| item.is_file())
    }
}

impl Item {
    pub fn is_file(&self) -> bool {
        self.snippet.file.language == Language::Shader
    }

    pub fn has_main(&self) -> bool {
        self.can_be_whole && self.functions.contains("main")
    }

    pub fn has_functions(&self) -> bool {
        !self.functions.is_empty()
    }

    pub fn defines_any(&self, functions: &[String]) -> bool {
        functions.iter().any(|name| self.functions.contains(name))
    }

    pub fn names(&self, kind: Names) -> &HashSet<String> {
        &self.names[kind as usize]
    }

    fn new(sources: &Sources<'_>, Entry { id, snippet }: Entry, settings: &Settings) -> Self {
        let outline = Outline::of(snippet.passage.text());
        let exports = owned(outline.exports());
        let locals = owned(outline.locals.iter().copied());
        let is_declared = |word: &str| exports.contains(word) || locals.contains(word);
        let needs = owned(outline.words.iter().copied().filter(|word| !is_declared(word)));
        let tested: HashSet<_> = outline.tested.iter().collect();
        let foreign = snippet.passage.origins().filter(|origin| !origin.is_in(&snippet.file));
        let mut borrowed: Vec<_> =
            foreign.map(|origin| (origin.file.identity.clone(), origin.range.start)).collect();
        borrowed.dedup();
        let provisions = [
            outline.is_essl_300.then_some(Provision::Essl300),
            outline.sets_precision.then_some(Provision::Precision),
            (!outline.extensions.is_empty()).then_some(Provision::Extension),
        ];
        Self {
            includes: includes::targets(sources.project, settings, &snippet.passage),
            borrowed,
            can_be_whole: can_be_whole(&snippet, &outline),
            functions: owned(outline.functions.iter().copied()),
            names: [exports, locals, owned(outline.uniforms.iter().copied()), needs],
            macros: owned(outline.macros.iter().copied().filter(|name| !tested.contains(name))),
            provisions: provisions.into_iter().flatten().collect(),
            id,
            snippet: snippet.clone(),
        }
    }
}

/// A string may have the first line of `main` just to find its place in another shader.
pub fn can_be_whole(snippet: &Snippet, outline: &Outline<'_>) -> bool {
    let is_cut_off = outline.open_braces > 0 && !snippet.passage.has_holes();
    match snippet.destination {
        _ if snippet.file.language == Language::Shader => true,
        Destination::Splice => false,
        Destination::Unknown => {
            !is_cut_off || outline.functions.is_empty() || writes_result(outline)
        }
        Destination::Browser | Destination::Call(_) => true,
    }
}

/// Whether it writes a position or a colour, as more than the first lines of a shader would.
pub fn writes_result(outline: &Outline<'_>) -> bool {
    ["gl_Position", "gl_FragColor"].iter().any(|output| outline.words.contains(output))
}

fn owned<'a>(names: impl Iterator<Item = &'a str>) -> HashSet<String> {
    names.map(str::to_owned).collect()
}
