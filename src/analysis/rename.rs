//! Where else a thing is named, and whether all those places can take another name.

use std::ops::Range;

use super::Guide;
use super::guide::Meaning;
use crate::check::Entity;
use crate::lang::{Type, words};
use crate::preprocess::{TokenKind, lexemes};
use crate::source::{Name, Set};
use crate::tree::Storage;

impl Guide<'_> {
    /// Every name that means the same as that at a place, its declaration included.
    pub fn references(&self, offset: usize) -> Vec<Range<usize>> {
        let Some((own, meaning)) =
            self.word_at(offset).and_then(|at| Some((at, self.meaning(at)?)))
        else {
            return Vec::new();
        };
        let alike = (0..self.lexemes.len()).filter(|&at| self.text(at) == self.text(own));
        alike
            .filter(|&at| self.meaning(at) == Some(meaning))
            .map(|at| self.lexemes[at].range.clone())
            .collect()
    }

    /// Why what is named at a place cannot be called `new`, if it cannot.
    pub fn objection(&self, offset: usize, new: &str) -> Option<String> {
        let is_word = matches!(&lexemes(new)[..], [only] if only.kind == TokenKind::Identifier && only.range.len() == new.len());
        let is_reserved = ["gl_", "GL_", "webgl_", "_webgl_"].iter().any(|it| new.starts_with(it))
            || new.contains("__");
        let meaning = self.meaning(self.word_at(offset)?)?;
        if self.entangled.iter().any(|&it| Meaning::Declared(it) == meaning) {
            return Some("a macro uses this name for several things".into());
        }
        let places = self.references(offset);
        let is_taken = self.macros.contains_key(new)
            || self.would_be_captured(&places, new)
            || match meaning {
                Meaning::Declared(Entity::Field(ty, _)) if self.field(ty, new).is_some() => true,
                Meaning::Declared(Entity::Field(ty, _)) if !self.is_open_block(ty) => false,
                Meaning::Macro(_) => (0..self.lexemes.len()).any(|at| self.text(at) == new),
                _ => {
                    places.iter().any(|it| self.visible(new, it.start).is_some())
                        || self.would_clash(offset, new)
                }
            };
        let is_built_in = words::VOCABULARY.find(new).is_some_and(|it| {
            words::keyword(it).is_some() || words::function(it).is_some() || it == words::MAIN
        });
        let fault = match () {
            _ if !is_word => "is not a name",
            _ if is_reserved || is_built_in => "is reserved",
            _ if is_taken => "is in use already",
            _ => return None,
        };
        Some(format!("`{new}` {fault}"))
    }

    /// Whether `new` is declared later in the scope that declares what is named at a place.
    fn would_clash(&self, offset: usize, new: &str) -> bool {
        let scope_end = |name, entity: Option<Meaning<'_>>| {
            let own =
                self.bindings.get(name)?.iter().find(|it| Some(Meaning::Declared(it.1)) == entity);
            own.map(|it| it.0.end)
        };
        let end = self.word_at(offset).and_then(|at| scope_end(self.text(at), self.meaning(at)));
        self.bindings.get(new).into_iter().flatten().any(|it| Some(it.0.end) == end)
    }

    /// Whether a macro that holds one of the places has a parameter called `new`.
    fn would_be_captured(&self, places: &[Range<usize>], new: &str) -> bool {
        let directive = |start| self.lexemes.get(self.before(start))?.directive;
        let is_called_new = |&&start: &&usize| self.text(self.before(start)) == new;
        let takers: Set<_> =
            self.parameters.iter().filter(is_called_new).filter_map(|&it| directive(it)).collect();
        places.iter().filter_map(|it| directive(it.start)).any(|it| takers.contains(&it))
    }

    /// Whether it is a uniform block with no instance name, whose members are global names.
    fn is_open_block(&self, ty: Type) -> bool {
        let mut globals = self.survey.tree.global_variables();
        globals.any(|(_, it)| (it.storage, it.ty, it.name) == (Storage::Block, ty, Name::EMPTY))
    }
}
