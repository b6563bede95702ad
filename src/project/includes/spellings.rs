//! The directives of loaders, rewritten as the preprocessor's own.

use std::ops::Range;

use super::{home, uses_package};
use crate::preprocess::{HOLE, lexemes};
use crate::project::Project;
use crate::project::files::mentions;
use crate::project::passage::Passage;
use crate::project::settings::Settings;

/// A word that a loader acts on.
struct Spelling {
    word: &'static str,
    /// The package that must be in use. `None` if the word is evidence enough.
    package: Option<&'static str>,
    meaning: Meaning,
}

#[derive(Clone, Copy)]
enum Meaning {
    /// The name of a file follows.
    Include,
    /// `@define NAME value`
    Define,
    /// `@const type name`, whose value a script puts in.
    Constant,
    /// The line only tells the loader something.
    Note,
    /// The line brings in some of the functions of a file.
    Functions,
    /// `$name`, for a file in the loader's folder of chunks.
    Chunk { has_folder: bool },
}

const INCLUDE: &str = "#include";
const MINIFIER: Option<&str> = Some("webpack-glsl-minify");

const SPELLINGS: [Spelling; 7] = [
    // webpack-glsl-loader
    Spelling { word: "@import", package: None, meaning: Meaning::Include },
    // openFrameworks, and the resolvers that follow it
    Spelling { word: "#pragma include", package: None, meaning: Meaning::Include },
    // glsl-shader-loader
    Spelling { word: "#pragma loader:", package: None, meaning: Meaning::Functions },
    Spelling { word: "@include", package: None, meaning: Meaning::Include },
    Spelling { word: "@define", package: MINIFIER, meaning: Meaning::Define },
    Spelling { word: "@const", package: MINIFIER, meaning: Meaning::Constant },
    Spelling { word: "@nomangle", package: MINIFIER, meaning: Meaning::Note },
];

/// The loader of `$name`.
const CHUNK_LOADER: &str = "shader-loader";

/// `None` if there is nothing to rewrite. `unseen` is told why any hole is left.
pub fn respelt(
    project: &Project,
    settings: &Settings,
    passage: &Passage,
    unseen: &mut Vec<String>,
) -> Option<Passage> {
    let text = passage.text();
    let is_in_use = |package| uses_package(project, settings, passage, package);
    let build = home(settings, passage).and_then(|folder| project.build(folder));
    let mut words = Vec::new();
    for Spelling { word, package, meaning } in SPELLINGS {
        if mentions(text, word) && package.is_none_or(is_in_use) {
            words.push((word, meaning));
        }
    }
    for word in build.iter().flat_map(|build| &build.plugin.include_words) {
        if word != INCLUDE && mentions(text, word) {
            words.push((word, Meaning::Include));
        }
    }
    if mentions(text, "$") && is_in_use(CHUNK_LOADER) {
        let has_folder = build.as_ref().is_some_and(|build| build.chunk_folder.is_some());
        words.push(("$", Meaning::Chunk { has_folder }));
    }
    if words.is_empty() {
        return None;
    }

    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    for start in lexemes(text).into_iter().map(|lexeme| lexeme.range.start) {
        if edits.last().is_some_and(|(done, _)| start < done.end) {
            continue;
        }
        edits.extend(words.iter().find_map(|&(word, meaning)| {
            let (length, replacement) =
                meaning.replace(text[start..].strip_prefix(word)?, unseen)?;
            Some((start..start + word.len() + length, replacement))
        }));
    }
    (!edits.is_empty()).then(|| passage.edited(edits))
}

impl Meaning {
    /// How much of what follows the word goes with it, and what is to stand for both.
    fn replace(self, rest: &str, unseen: &mut Vec<String>) -> Option<(usize, String)> {
        let line = || rest.split(['\n', '\r']).next().unwrap_or_default();
        let mut hole = |reason: &str| {
            unseen.push(reason.to_owned());
            HOLE.to_string()
        };
        Some(match self {
            Self::Chunk { has_folder } => {
                let is_in_name = |c: char| c.is_ascii_alphanumeric() || "_-.".contains(c);
                let name = rest.split(|c| !is_in_name(c)).next().filter(|name| !name.is_empty())?;
                let included = has_folder.then(|| format!("\n{INCLUDE} \"{name}\"\n"));
                (
                    name.len(),
                    included.unwrap_or_else(|| hole("the folder of its chunks is not known")),
                )
            }
            _ if !rest.starts_with([' ', '\t']) => return None,
            Self::Include => (0, INCLUDE.to_owned()),
            Self::Define => (0, "#define".to_owned()),
            Self::Constant => {
                let declaration = line().split([';', '/']).next().unwrap_or_default();
                let value = hole("a script gives a `@const` its value");
                (line().len(), format!("const{declaration} = {value};"))
            }
            Self::Note => (line().len(), String::new()),
            Self::Functions => {
                (line().len(), hole("a loader picks functions for it from another file"))
            }
        })
    }
}
