//! Where else a thing is named, and whether all those places can take another name.

use std::ops::Range;

use super::Guide;
use super::guide::Meaning;
use super::scopes::GLOBAL_SCOPE_END;
use super::unchecked::Sort;
use crate::Spec;
use crate::check::Entity;
use crate::lang::words;
use crate::preprocess::{HOLE, TokenKind, lexemes};
use crate::source::Set;

/// No name of a shader's own may start with one of these.
const RESERVED_PREFIXES: [&str; 4] = ["gl_", "GL_", "webgl_", "_webgl_"];
/// Past how many members and subscripts an assignment to a name is looked for.
const LONGEST_PATH: usize = 16;

/// One place where a thing is named.
#[derive(Clone)]
pub struct Occurrence {
    pub range: Range<usize>,
    pub is_declaration: bool,
    /// An operator assigns to it, or to a part of it.
    pub is_assigned: bool,
    /// It is in an `#if` group that is switched off.
    pub is_dead: bool,
}

/// How text that comes after a shader could name a thing.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Reach {
    Global,
    /// After a `.`.
    Member,
}

/// Why a name cannot be changed.
pub struct Objection {
    pub cause: String,
    /// The text that stands in the way.
    pub range: Range<usize>,
}

impl<'a> Guide<'a> {
    /// Every name that means the same as one at these places, in order.
    pub fn occurrences(&self, offsets: &[usize]) -> Vec<Occurrence> {
        let skeleton = &self.skeleton;
        // All swizzles of one type have the same meaning.
        let named = |at: usize| {
            let meaning = self.meanings[at]?;
            Some((meaning, matches!(meaning, Meaning::Swizzle(_)).then(|| skeleton.text(at))))
        };
        let sought: Set<_> =
            offsets.iter().filter_map(|&at| named(skeleton.word_at(at)?)).collect();
        let is_sought = |&at: &usize| named(at).is_some_and(|name| sought.contains(&name));
        let occurrence = |at| Occurrence {
            range: skeleton.span(at, at),
            is_declaration: self.is_declaration(at),
            is_assigned: self.is_assigned(at),
            is_dead: self.dead_group(skeleton.start(at)).is_some(),
        };
        (0..self.meanings.len()).filter(is_sought).map(occurrence).collect()
    }

    /// The word that a place is in, whether or not it has a meaning.
    pub fn word_at(&self, offset: usize) -> Option<Range<usize>> {
        self.skeleton.word_at(offset).map(|at| self.skeleton.span(at, at))
    }

    /// That of what is named at a place. `None` for a local.
    pub fn reach(&self, offset: usize) -> Option<Reach> {
        let at = self.skeleton.word_at(offset)?;
        let name = self.skeleton.text(at);
        let meaning = self.meanings[at]?;
        let mut globals = [&self.scopes, &self.unchecked_scopes]
            .into_iter()
            .filter_map(|scopes| scopes.global(name));
        if matches!(meaning, Meaning::Macro(_) | Meaning::Declared(Entity::Function(_)))
            || globals.any(|global| global.meaning == meaning)
        {
            return Some(Reach::Global);
        }
        self.fields.values().any(|&field| field == meaning).then_some(Reach::Member)
    }

    pub fn is_macro(&self, offset: usize) -> bool {
        let meaning = self.skeleton.word_at(offset).and_then(|at| self.meanings[at]);
        meaning.is_some_and(|meaning| self.means_macro(meaning))
    }

    fn means_macro(&self, meaning: Meaning<'_>) -> bool {
        match meaning {
            Meaning::Unchecked(at) => self.sort(at) == Sort::Macro,
            _ => matches!(meaning, Meaning::Macro(_)),
        }
    }

    /// If a name with no meaning starts at a place, the reach of what it would be the name of.
    pub fn reach_of_unknown(&self, offset: usize) -> Option<Reach> {
        let skeleton = &self.skeleton;
        let at = skeleton
            .word_at(offset)
            .filter(|&at| self.may_be_name(at) && self.meanings[at].is_none())?;
        Some(if skeleton.follows(at, ".") { Reach::Member } else { Reach::Global })
    }

    fn is_assigned(&self, at: usize) -> bool {
        let skeleton = &self.skeleton;
        let mut next = at + 1;
        for _ in 0..LONGEST_PATH {
            match (skeleton.text(next), skeleton.closer(next)) {
                (".", _) => next += 2,
                ("[", Some(close)) => next = close + 1,
                _ => break,
            }
        }
        let after = skeleton.lexemes.get(next).map(|lexeme| lexeme.kind);
        matches!(after, Some(TokenKind::Assign(_) | TokenKind::Increment | TokenKind::Decrement))
            || skeleton.follows(at, "++")
            || skeleton.follows(at, "--")
    }

    /// Why the names that start at these offsets cannot all be `new`, if they cannot.
    pub fn objection_to_rename(&self, offsets: &[usize], new: &'a str) -> Option<Objection> {
        let skeleton = &self.skeleton;
        let places: Vec<_> =
            offsets.iter().filter_map(|&offset| skeleton.word_at(offset)).collect();
        let first = *places.first()?;
        let meanings: Set<_> = places.iter().filter_map(|&at| self.meanings[at]).collect();
        let is_ambiguous =
            self.ambiguous.iter().any(|&entity| meanings.contains(&Meaning::Declared(entity)));
        let (cause, at) = if is_ambiguous {
            let in_macro = places.iter().find(|&&at| skeleton.lexemes[at].directive.is_some());
            ("a macro uses this name for several things".into(), *in_macro.unwrap_or(&first))
        } else if self.is_taken(&places, &meanings, new) {
            let namesake = (0..self.meanings.len()).find(|&at| skeleton.text(at) == new);
            (format!("`{new}` is in use already"), namesake.unwrap_or(first))
        } else {
            let (cause, at) = self.possible_use(first)?;
            (cause.into(), at)
        };
        Some(Objection { cause, range: skeleton.span(at, at) })
    }

    /// A call that may be of the function that is named at a place, or of another overload: the
    /// checker has not read it, and both take as many arguments.
    pub fn doubtful_call(&self, offset: usize) -> Option<Range<usize>> {
        let skeleton = &self.skeleton;
        let own = skeleton.word_at(offset)?;
        let name = skeleton.text(own);
        let count = skeleton.commas(own + 1).len();
        let meanings: Set<_> =
            self.prototypes.get(&(name, count))?.iter().map(|&at| self.meanings[at]).collect();
        if meanings.len() < 2 || !meanings.contains(&self.meanings[own]) {
            return None;
        }
        let is_doubtful = |&at: &usize| {
            skeleton.text(at) == name
                && meanings.contains(&self.meanings[at])
                && !self.checked.contains_key(&skeleton.start(at))
                && skeleton.commas(at + 1).len() == count
        };
        (0..self.meanings.len()).find(is_doubtful).map(|at| skeleton.span(at, at))
    }

    /// A word that may or may not mean the same as the lexeme `own`, and why that is not known.
    fn possible_use(&self, own: usize) -> Option<(&'static str, usize)> {
        let skeleton = &self.skeleton;
        let name = skeleton.text(own);
        let is_field = self.fields.values().any(|&field| Some(field) == self.meanings[own]);
        let is_shared = is_field || !self.is_local(name, skeleton.start(own));
        (0..self.meanings.len()).filter(|&at| skeleton.is_word(at)).find_map(|at| {
            let Range { start, end } = skeleton.span(at, at);
            let word = skeleton.text(at);
            let is_selected = skeleton.follows(at, ".");
            let may_be_joined = skeleton.source[end..].starts_with(HOLE) && name.starts_with(word)
                || skeleton.source[..start].ends_with(HOLE) && name.ends_with(word);
            if may_be_joined && is_selected == is_field && is_shared {
                return Some(("a script may put this name together", at));
            }
            if word == name && self.meanings[at] != self.meanings[own] && self.is_in_spare_head(at)
            {
                return Some(("a head of a function in a group that is off has this name too", at));
            }
            let is_untyped = || self.meanings[at].is_none() && self.typings[at - 1].is_none();
            (is_field && is_selected && word == name && is_untyped() && self.may_be_name(at))
                .then_some(("a value of a type that is not known has a field of this name", at))
        })
    }

    /// Whether a lexeme is among the parameters of a head whose body is outside its dead group.
    fn is_in_spare_head(&self, at: usize) -> bool {
        let skeleton = &self.skeleton;
        let Some(group) = self.dead_group(skeleton.start(at)) else { return false };
        let close = skeleton.context(at).bracket.and_then(|open| skeleton.closer(open));
        let Some(next) = close.map(|close| close + 1) else { return false };
        let is_within = |lexeme: usize| skeleton.start(lexeme) < group.end;
        skeleton.declared_type(at).is_some()
            && match skeleton.text(next) {
                "{" => !skeleton.closer(next).is_some_and(is_within),
                after => after == "#",
            }
    }

    /// Whether `new` would mean something else at one of the lexemes `places`.
    fn is_taken(&self, places: &[usize], meanings: &Set<Meaning<'a>>, new: &'a str) -> bool {
        let skeleton = &self.skeleton;
        if self.macros.contains_key(new) || self.would_be_captured(places, new) {
            return true;
        }
        // A macro replaces its name wherever that stands.
        if meanings.iter().any(|&meaning| self.means_macro(meaning)) {
            return (0..self.meanings.len()).any(|at| skeleton.text(at) == new);
        }
        let mut own_fields = self.fields.iter().filter(|(_, field)| meanings.contains(*field));
        if own_fields.any(|(&(owner, _), _)| self.fields.contains_key(&(owner, new))) {
            return true;
        }

        let bindings = |name| self.scopes.of(name).iter().chain(self.unchecked_scopes.of(name));
        let own = bindings(skeleton.text(places[0])).filter(|own| meanings.contains(&own.meaning));
        let mut scope_ends: Set<_> = own.map(|binding| binding.scope.end).collect();
        // Only the first overload of a function has a binding.
        if meanings.iter().any(|own| matches!(own, Meaning::Declared(Entity::Function(_)))) {
            scope_ends.insert(GLOBAL_SCOPE_END);
        }
        // A field is in no scope, but for that of a block with no instance name.
        let is_hidden = |&at: &usize| match skeleton.lexemes[at].directive {
            // A macro's words take their meanings wherever it is called.
            Some(_) => bindings(new).next().is_some(),
            None => self.visible(new, skeleton.start(at)).is_some(),
        };
        !scope_ends.is_empty() && places.iter().any(is_hidden)
            || bindings(new).any(|other| scope_ends.contains(&other.scope.end))
    }

    /// Whether a macro that holds one of the places has a parameter called `new`.
    fn would_be_captured(&self, places: &[usize], new: &str) -> bool {
        let skeleton = &self.skeleton;
        let holding: Set<_> =
            places.iter().filter_map(|&at| skeleton.lexemes[at].directive).collect();
        holding.into_iter().any(|hash| {
            // The `(` comes after `#`, `define` and the name.
            let open = hash + 3;
            skeleton.text(open) == "("
                && skeleton.is_defined(open - 1)
                && skeleton.items(open).any(|parameter| skeleton.text(parameter.start) == new)
        })
    }
}

/// Why no shader under this spec can declare something of this name, if none can.
pub fn objection_to_name(name: &str, spec: Spec) -> Option<String> {
    let is_one_word = match &lexemes(name)[..] {
        [only] => only.kind == TokenKind::Identifier && only.range.len() == name.len(),
        _ => false,
    };
    if !is_one_word || name.contains('\\') {
        return Some(format!("`{name}` is not a name"));
    }
    let is_built_in = words::find_under(spec, name).is_some_and(|name| {
        words::keyword(name).is_some() || words::function(name).is_some() || name == words::MAIN
    });
    let is_reserved = is_built_in
        || name == "defined"
        || name.contains("__")
        || RESERVED_PREFIXES.iter().any(|prefix| name.starts_with(prefix));
    is_reserved.then(|| format!("`{name}` is reserved"))
}
