//! What differs between ESSL 1.00 and 3.00, read from the tables of the language.

use super::Sharing;
use crate::lang::keywords::{Keyword, Meaning};
use crate::lang::{Extension, ExtensionSet, Features, Spec, Version, words};
use crate::source::Stage;

pub const VERSION_MACRO: &str = "__VERSION__";

/// The old qualifier, its stage, the new one, and which shaders may share an edit of it.
pub const QUALIFIERS: [(&str, Stage, &str, Sharing); 3] = [
    ("attribute", Stage::Vertex, "in", Sharing::SameVersion),
    ("varying", Stage::Vertex, "out", Sharing::SameStage),
    ("varying", Stage::Fragment, "in", Sharing::SameStage),
];

/// The features of one stage before the move, and after it.
pub struct Versions {
    pub old: Features,
    pub new: Features,
}

impl Versions {
    /// `enabled` are the extensions that the old shader has asked for.
    pub fn of(stage: Stage, enabled: ExtensionSet) -> Self {
        Self {
            old: Features::of(Version::Essl100, Spec::WebGl1, stage, enabled),
            new: Features::of(Version::Essl300, Spec::WebGl2, stage, ExtensionSet::default()),
        }
    }

    /// Whether it could be a name, and has become a keyword or a reserved word.
    pub fn is_new_keyword(&self, word: &str) -> bool {
        meaning(word, &self.old) == Meaning::Identifier
            && meaning(word, &self.new) != Meaning::Identifier
    }

    pub fn is_new_function(&self, word: &str) -> bool {
        is_function(word, &self.new) && !is_function(word, &self.old)
    }

    pub fn old_keyword(&self, word: &str) -> Option<Keyword> {
        match meaning(word, &self.old) {
            Meaning::Keyword(keyword) => Some(keyword),
            Meaning::Identifier | Meaning::Reserved => None,
        }
    }

    /// Whether it is a keyword, a built-in or an extension that the two versions do not agree on.
    pub fn differ_in(&self, word: &str) -> bool {
        let name = words::find_under(Spec::WebGl2, word);
        let variable = name.and_then(words::variable);
        meaning(word, &self.old) != meaning(word, &self.new)
            || name.and_then(words::function).is_some()
                && !(is_function(word, &self.old) && is_function(word, &self.new))
            || variable.is_some_and(|row| !(self.old.has(row.needs) && self.new.has(row.needs)))
            || absorbed_extension(word).is_some()
    }
}

fn meaning(word: &str, features: &Features) -> Meaning {
    let row = words::VOCABULARY.find(word).and_then(words::keyword);
    row.map_or(Meaning::Identifier, |row| row.meaning(features))
}

pub fn is_function(word: &str, features: &Features) -> bool {
    let row = words::VOCABULARY.find(word).and_then(words::function);
    row.is_some_and(|row| row.exists_with(features))
}

/// The extension of this `#extension` name, if ESSL 3.00 has its features without it.
pub fn absorbed_extension(word: &str) -> Option<Extension> {
    Extension::from_directive_name(word)
        .filter(|extension| extension.is_in_browsers())
        .filter(|extension| !extension.exists_in(Spec::WebGl2, Version::Essl300))
}
