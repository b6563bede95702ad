//! What a catalog needs of one file. It takes no other shader to find out.

use std::path::PathBuf;
use std::sync::Arc;

use foldhash::HashSet;

use super::sources::{Entry, SnippetId, Sources};
use crate::project::files::{Language, Text, is_foreign};
use crate::project::includes;
use crate::project::outline::Outline;
use crate::project::script::Script;
use crate::project::settings::Settings;
use crate::project::snippet::{Destination, Snippet};

#[derive(Default)]
pub struct Inventory {
    pub script: Arc<Script>,
    pub items: Vec<Item>,
}

/// One snippet. The lists of names are those of its [`Outline`].
pub struct Item {
    pub id: SnippetId,
    pub snippet: Arc<Snippet>,
    /// The identities of the files that it includes itself.
    pub includes: Vec<PathBuf>,
    /// Where it takes text from other files: their identities, and the offsets there.
    pub borrowed: Vec<(PathBuf, usize)>,
    pub can_be_whole: bool,
    pub functions: Vec<String>,
    pub exports: Vec<String>,
    pub locals: Vec<String>,
    pub uniforms: Vec<String>,
    /// The words that it has and does not declare.
    pub needs: Vec<String>,
    /// Those that it defines, but for guards and defaults, which it also tests.
    pub macros: Vec<String>,
    pub extensions: Vec<String>,
    pub is_essl_300: bool,
    pub sets_precision: bool,
}

impl Inventory {
    /// It is empty for a file that the settings skip, or that is in another language.
    pub fn of(sources: &Sources<'_>, file: &Arc<Text>) -> Self {
        let Some(settings) =
            sources.project.settings(file).ok().filter(|found| !found.skip && !is_foreign(file))
        else {
            return Self::default();
        };
        let items =
            sources.entries(file).into_iter().map(|entry| Item::new(sources, entry, &settings));
        Self { script: sources.of(file), items: items.collect() }
    }

    /// Whether the two give other files the same verdicts, near enough for an editor between saves:
    /// what a whole shader declares, and the plain words of a script, only excuse names in pieces.
    pub fn bears_alike(&self, other: &Self) -> bool {
        let chunks = |script: &Script| -> Vec<String> {
            script.chunks.iter().map(|chunk| chunk.passage.text().to_owned()).collect()
        };
        let (own, others) = (&self.script, &other.script);
        own.macros == others.macros
            && own.packages == others.packages
            && own.shader_files == others.shader_files
            && chunks(own) == chunks(others)
            && self.items.len() == other.items.len()
            && self.items.iter().zip(&other.items).all(|(one, other)| one.bears_alike(other))
    }
}

impl Item {
    pub fn has_main(&self) -> bool {
        self.can_be_whole && self.functions.iter().any(|name| name == "main")
    }

    fn bears_alike(&self, other: &Self) -> bool {
        let as_piece = |item: &Self| {
            (item.is_essl_300, item.sets_precision, item.extensions.clone(), item.exports.clone())
        };
        self.includes == other.includes
            && self.borrowed == other.borrowed
            && self.has_main() == other.has_main()
            && (self.has_main() || as_piece(self) == as_piece(other))
    }

    fn new(sources: &Sources<'_>, Entry { id, snippet }: Entry, settings: &Settings) -> Self {
        let outline = Outline::of(snippet.passage.text());
        let declared: HashSet<_> =
            outline.exports().chain(outline.locals.iter().copied()).collect();
        let needs = outline.words.iter().copied().filter(|word| !declared.contains(word));
        let tested: HashSet<_> = outline.tested.iter().collect();
        let foreign = snippet.passage.origins().filter(|origin| !origin.is_in(&snippet.file));
        let mut borrowed: Vec<_> =
            foreign.map(|origin| (origin.file.identity.clone(), origin.range.start)).collect();
        borrowed.dedup();
        Self {
            includes: includes::targets(sources.project, settings, &snippet.passage),
            borrowed,
            can_be_whole: can_be_whole(&snippet, &outline),
            functions: owned(outline.functions.iter().copied()),
            exports: owned(outline.exports()),
            locals: owned(outline.locals.iter().copied()),
            uniforms: owned(outline.uniforms.iter().copied()),
            needs: owned(needs),
            macros: owned(outline.macros.iter().copied().filter(|name| !tested.contains(name))),
            extensions: owned(outline.extensions.iter().copied()),
            is_essl_300: outline.is_essl_300,
            sets_precision: outline.sets_precision,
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

fn owned<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    names.map(str::to_owned).collect()
}
