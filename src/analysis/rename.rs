//! Where else a thing is named, and whether all those places can take another name.

use std::ops::Range;

use super::Guide;
use super::guide::Meaning;
use crate::check::Entity;
use crate::lang::{Type, words};
use crate::preprocess::{TokenKind, lexemes};
use crate::source::{Name, Set};
use crate::tree::Storage;

/// No name of a shader's own may start with one of these.
const RESERVED_PREFIXES: [&str; 4] = ["gl_", "GL_", "webgl_", "_webgl_"];

impl Guide<'_> {
    /// Every name that means the same as that at a place, its declaration included.
    pub fn references(&self, offset: usize) -> Vec<Range<usize>> {
        let Some(own) = self.word_at(offset) else { return Vec::new() };
        let Some(meaning) = self.meaning(own) else { return Vec::new() };
        let is_same =
            |&at: &usize| self.text(at) == self.text(own) && self.meaning(at) == Some(meaning);
        (0..self.lexemes.len()).filter(is_same).map(|at| self.lexemes[at].range.clone()).collect()
    }

    /// Why what is named at a place cannot be called `new`, if it cannot.
    pub fn objection_to_rename(&self, offset: usize, new: &str) -> Option<String> {
        let at = self.word_at(offset)?;
        let meaning = self.meaning(at)?;
        if matches!(meaning, Meaning::Declared(entity) if self.ambiguous.contains(&entity)) {
            Some("a macro uses this name for several things".into())
        } else if !is_one_word(new) {
            Some(format!("`{new}` is not a name"))
        } else if is_reserved(new) {
            Some(format!("`{new}` is reserved"))
        } else if self.is_taken(self.text(at), meaning, &self.references(offset), new) {
            Some(format!("`{new}` is in use already"))
        } else {
            None
        }
    }

    /// Whether `new` would mean something else at one of the `places` that `old` has that meaning.
    fn is_taken(
        &self,
        old: &str,
        meaning: Meaning<'_>,
        places: &[Range<usize>],
        new: &str,
    ) -> bool {
        if self.macros.contains_key(new) || self.would_be_captured(places, new) {
            return true;
        }
        match meaning {
            Meaning::Declared(Entity::Field(ty, _)) if self.field(ty, new).is_some() => true,
            Meaning::Declared(Entity::Field(ty, _)) if !self.is_open_block(ty) => false,
            // A macro replaces its name wherever that stands.
            Meaning::Macro(_) => (0..self.lexemes.len()).any(|at| self.text(at) == new),
            _ => {
                places.iter().any(|place| self.declaration_in_scope(new, place.start).is_some())
                    || self.would_clash(old, meaning, new)
            }
        }
    }

    /// Whether `new` is declared, perhaps later, in the scope that declares `old` with that meaning.
    fn would_clash(&self, old: &str, meaning: Meaning<'_>, new: &str) -> bool {
        let bindings_of = |name: &str| self.bindings.get(name).into_iter().flatten();
        let own = bindings_of(old).find(|binding| Meaning::Declared(binding.entity) == meaning);
        own.is_some_and(|own| bindings_of(new).any(|other| other.scope.end == own.scope.end))
    }

    /// Whether a macro that holds one of the places has a parameter called `new`.
    fn would_be_captured(&self, places: &[Range<usize>], new: &str) -> bool {
        let directive_at = |offset| self.lexemes.get(self.count_before(offset))?.directive;
        let mut capturing = Set::default();
        for &parameter in &self.macro_parameters {
            if self.text(self.count_before(parameter)) == new {
                capturing.extend(directive_at(parameter));
            }
        }
        let mut holding = places.iter().filter_map(|place| directive_at(place.start));
        holding.any(|directive| capturing.contains(&directive))
    }

    /// Whether it is a uniform block with no instance name, whose members are global names.
    fn is_open_block(&self, ty: Type) -> bool {
        let mut globals = self.survey.tree.global_variables();
        globals.any(|(_, global)| {
            global.storage == Storage::Block && global.ty == ty && global.name == Name::EMPTY
        })
    }
}

fn is_one_word(text: &str) -> bool {
    match &lexemes(text)[..] {
        [only] => only.kind == TokenKind::Identifier && only.range.len() == text.len(),
        _ => false,
    }
}

fn is_reserved(word: &str) -> bool {
    let is_built_in = words::VOCABULARY.find(word).is_some_and(|name| {
        words::keyword(name).is_some() || words::function(name).is_some() || name == words::MAIN
    });
    is_built_in
        || word.contains("__")
        || RESERVED_PREFIXES.iter().any(|prefix| word.starts_with(prefix))
}
