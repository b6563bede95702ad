//! The directives of loaders, rewritten as the preprocessor's own.

use std::ops::Range;

use super::uses_package;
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
}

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

/// `unseen` is told why any hole is left.
pub fn respelt(
    project: &Project,
    settings: &Settings,
    passage: Passage,
    unseen: &mut Vec<String>,
) -> Passage {
    let text = passage.text();
    let is_in_use = |package| uses_package(project, settings, &passage, package);
    let mut words = Vec::new();
    for Spelling { word, package, meaning } in SPELLINGS {
        if mentions(text, word) && package.is_none_or(is_in_use) {
            words.push((word, meaning));
        }
    }
    if words.is_empty() {
        return passage;
    }

    let mut edits: Vec<(Range<usize>, String)> = Vec::new();
    for start in lexemes(text).into_iter().map(|lexeme| lexeme.range.start) {
        if edits.last().is_some_and(|(done, _)| start < done.end) {
            continue;
        }
        for &(word, meaning) in &words {
            let rest = text[start..].strip_prefix(word);
            if let Some(rest) = rest.filter(|rest| rest.starts_with([' ', '\t'])) {
                let (length, replacement) = meaning.replace(rest, unseen);
                edits.push((start..start + word.len() + length, replacement));
            }
        }
    }
    if edits.is_empty() { passage } else { passage.edited(edits) }
}

impl Meaning {
    /// How much of what follows the word goes with it, and what is to stand for both.
    fn replace(self, rest: &str, unseen: &mut Vec<String>) -> (usize, String) {
        let line = || rest.split(['\n', '\r']).next().unwrap_or_default();
        match self {
            Self::Include => (0, "#include".to_owned()),
            Self::Define => (0, "#define".to_owned()),
            Self::Constant => {
                let declaration = line().split([';', '/']).next().unwrap_or_default();
                unseen.push("a script gives a `@const` its value".to_owned());
                (line().len(), format!("const{declaration} = {HOLE};"))
            }
            Self::Note => (line().len(), String::new()),
            Self::Functions => {
                unseen.push("a loader picks functions for it from another file".to_owned());
                (line().len(), HOLE.to_string())
            }
        }
    }
}
