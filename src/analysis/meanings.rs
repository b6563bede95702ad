//! Gives each word its meaning, in one pass.
//!
//! The checker's answer counts where it has one. It has none for dead groups, for macros that are
//! never called, or for what it skipped after an error: those words are looked up by scope, and
//! what they declare is told from the skeleton.

use super::Guide;
use super::guide::{Meaning, Typing};
use super::scopes::GLOBAL_SCOPE_END;
use super::unchecked::Sort;
use crate::check::Entity;
use crate::lang::{Swizzle, Type, words};
use crate::preprocess::TokenKind;
use crate::source::{Map, Span};

/// The directives whose words may be names.
const WITH_NAMES: [&str; 7] = ["define", "undef", "if", "ifdef", "ifndef", "elif", "line"];

impl<'a> Guide<'a> {
    pub(super) fn find_meanings(&mut self) {
        self.meanings.reserve(self.skeleton.lexemes.len());
        self.typings.reserve(self.skeleton.lexemes.len());
        let operands = self.find_operands();
        for at in 0..self.skeleton.lexemes.len() {
            let meaning = if self.may_be_name(at) { self.read_name(at) } else { None };
            self.meanings.push(meaning);
            let typing = self.typing(at, &operands);
            self.typings.push(typing);
        }
        // A macro may be called anywhere further on, so any later global may be meant.
        for at in 0..self.skeleton.lexemes.len() {
            if self.meanings[at].is_none()
                && self.skeleton.lexemes[at].directive.is_some()
                && self.may_be_name(at)
                && !self.skeleton.follows(at, ".")
            {
                let name = self.skeleton.text(at);
                let global = self.scopes.global(name).or(self.unchecked_scopes.global(name));
                self.meanings[at] = global.map(|binding| binding.meaning);
            }
        }
    }

    /// The type that the checker has found before each `.`, by its offset. One in a macro may have
    /// several, which makes the fields ambiguous.
    fn find_operands(&mut self) -> Map<usize, Type> {
        let survey = self.survey;
        let mut operands = Map::default();
        for &(dot, ty) in survey.index.selections.iter().filter(|(_, ty)| *ty != Type::ERROR) {
            let dot = survey.written_range(dot).start;
            let Some(earlier) = operands.insert(dot, ty).filter(|&earlier| earlier != ty) else {
                continue;
            };
            let name = self.skeleton.text(self.skeleton.count_before(dot) + 1);
            for owner in [earlier, ty] {
                if let Some(&Meaning::Declared(field)) =
                    self.fields.get(&(Typing::Checked(owner), name))
                {
                    self.ambiguous.insert(field);
                }
            }
        }
        operands
    }

    /// Whether it is a whole word, other than a directive's own or a macro's parameter.
    pub(super) fn may_be_name(&self, at: usize) -> bool {
        let skeleton = &self.skeleton;
        // `hash` is the index of the `#`, so the directive's name is the lexeme after it.
        let belongs_to_directive = skeleton.lexemes[at]
            .directive
            .is_some_and(|hash| at == hash + 1 || !WITH_NAMES.contains(&skeleton.text(hash + 1)));
        skeleton.is_word(at)
            && !belongs_to_directive
            && !skeleton.touches_hole(at)
            && !self.macro_parameters.contains(&skeleton.start(at))
    }

    fn read_name(&mut self, at: usize) -> Option<Meaning<'a>> {
        let skeleton = &self.skeleton;
        let is_declared = skeleton.declared_type(at).is_some();
        if is_declared && skeleton.text(at + 1) == "(" {
            let key = (skeleton.text(at), skeleton.commas(at + 1).len());
            self.prototypes.entry(key).or_default().push(at);
        }
        if let Some(&entity) = self.checked.get(&skeleton.start(at)) {
            Some(Meaning::Declared(entity))
        } else if let Some(name) = self.macro_named(at) {
            Some(Meaning::Macro(name))
        } else if is_declared || skeleton.is_defined(at) {
            Some(self.declare(at))
        } else {
            self.look_up(at)
        }
    }

    /// A directive may name a macro before its definition, as an include guard does.
    fn macro_named(&self, at: usize) -> Option<&'a str> {
        let (name, definitions) = self.macros.get_key_value(self.skeleton.text(at))?;
        let is_defined =
            self.survey.used_range(definitions[0].name).start < self.skeleton.start(at);
        (is_defined || self.skeleton.lexemes[at].directive.is_some()).then_some(name)
    }

    fn look_up(&self, at: usize) -> Option<Meaning<'a>> {
        let skeleton = &self.skeleton;
        let word = skeleton.text(at);
        let context = skeleton.context(at);
        if skeleton.follows(at, ".") {
            return self.member(self.typings[context.previous?]?, word);
        }
        let builtin = || skeleton.known(word).map(Meaning::Builtin);
        // The `location` of `layout(location = 0)` is not a variable of that name.
        if context.bracket.is_some_and(|open| skeleton.follows(open, "layout")) {
            return builtin();
        }
        match self.visible(word, skeleton.start(at)) {
            Some(visible) if self.is_function(visible) => self.callee(at).or(Some(visible)),
            Some(visible) => Some(visible),
            None => builtin().or_else(|| self.declared_later(at, context.bracket)),
        }
    }

    fn member(&self, typing: Typing, word: &'a str) -> Option<Meaning<'a>> {
        match typing {
            Typing::Checked(ty) if ty.is_vector() => Some(Meaning::Swizzle(ty)),
            Typing::Checked(ty) if self.survey.is_per_vertex(ty) => {
                self.survey.per_vertex_members().find(|row| row.name == word)?;
                self.skeleton.known(word).map(Meaning::Builtin)
            }
            _ => self.fields.get(&(typing, word)).copied(),
        }
    }

    fn is_function(&self, meaning: Meaning<'_>) -> bool {
        match meaning {
            Meaning::Unchecked(at) => self.sort(at) == Sort::Function,
            _ => matches!(meaning, Meaning::Declared(Entity::Function(_))),
        }
    }

    /// The overload for a call that the checker has matched with none of the shader's own.
    fn callee(&self, at: usize) -> Option<Meaning<'a>> {
        let skeleton = &self.skeleton;
        let word = skeleton.text(at);
        let fitting = self.prototypes.get(&(word, skeleton.commas(at + 1).len()));
        let own = fitting.and_then(|prototypes| self.meanings[prototypes[0]]);
        let builtin = skeleton.known(word).filter(|&name| words::function(name).is_some());
        let builtin = builtin.map(Meaning::Builtin);
        if self.dead_group(skeleton.start(at)).is_some() {
            own.or(builtin)
        } else {
            builtin.or(own)
        }
    }

    /// One group of an `#if` may come before the declaration that counts, in the same bracket.
    fn declared_later(&self, at: usize, bracket: Option<usize>) -> Option<Meaning<'a>> {
        let skeleton = &self.skeleton;
        let word = skeleton.text(at);
        if bracket.is_none() {
            return Some(self.scopes.global(word)?.meaning);
        }
        let next = self.scopes.next(word, skeleton.start(at))?;
        let is_beside = skeleton.context(skeleton.word_at(next.scope.start)?).bracket == bracket;
        is_beside.then_some(next.meaning)
    }

    /// Takes in a declaration that the checker has not read.
    fn declare(&mut self, at: usize) -> Meaning<'a> {
        let word = self.skeleton.text(at);
        let own = Meaning::Unchecked(at);
        if self.sort(at) == Sort::Field {
            return match self.owner_of(at) {
                Some(owner) => *self.fields.entry((owner, word)).or_insert(own),
                None => own,
            };
        }
        let meaning = self.stood_in_for(at).unwrap_or(own);
        if !matches!(meaning, Meaning::Builtin(_)) {
            let end = self.scope_end(at).unwrap_or(GLOBAL_SCOPE_END);
            self.unchecked_scopes.add(word, self.skeleton.start(at)..end, meaning);
        }
        meaning
    }

    /// What an unchecked declaration takes the place of, in the build that has it. The two count
    /// as one, since the same uses mean the one or the other.
    fn stood_in_for(&self, at: usize) -> Option<Meaning<'a>> {
        let word = self.skeleton.text(at);
        let start = self.skeleton.start(at);
        let bracket = self.scope_bracket(at);
        let is_apart = (self.dead_group(start).zip(self.scope_end(at)))
            .is_some_and(|(group, end)| end <= group.end);
        // No live code is in its scope, so it hides whatever else has its name.
        if is_apart && self.declares_surely(at) {
            let earlier = self.unchecked_scopes.visible(word, start)?;
            return (Some(earlier.scope.end) == self.scope_end(at)).then_some(earlier.meaning);
        }
        if let Some(namesake) = self.visible(word, start).or(self.declared_later(at, bracket)) {
            let overload = || self.prototypes.get(&(word, self.skeleton.commas(at + 1).len()));
            let earlier = self.is_function(namesake).then(overload).flatten();
            return earlier.and_then(|all| *self.meanings.get(all[0])?).or(Some(namesake));
        }
        let is_built_in = |&name: &_| {
            words::keyword(name).is_some()
                || words::function(name).is_some()
                || words::variable(name).is_some()
        };
        let builtin = self.skeleton.known(word).filter(is_built_in).map(Meaning::Builtin);
        let later_macro = self.macros.get_key_value(word).map(|(name, _)| Meaning::Macro(name));
        later_macro.or(builtin).filter(|_| bracket.is_none())
    }

    /// A macro before a name may be a whole statement, and no type.
    fn declares_surely(&self, at: usize) -> bool {
        self.skeleton.declared_type(at).is_some_and(|ty| self.is_type(ty))
    }

    /// Whether a word names a type, or is a macro for one. An unknown word is taken to.
    pub(super) fn is_type(&self, at: usize) -> bool {
        let skeleton = &self.skeleton;
        match self.meanings[at] {
            Some(Meaning::Declared(entity)) => matches!(entity, Entity::Type(_)),
            Some(Meaning::Unchecked(declaration)) => self.sort(declaration) == Sort::Struct,
            Some(Meaning::Macro(_)) => self.typings[at].is_some(),
            Some(Meaning::Builtin(_)) => skeleton.keyword(at).is_some(),
            Some(Meaning::Swizzle(_)) => false,
            None => self.may_be_name(at) && !skeleton.follows(at, "."),
        }
    }

    /// `operands` has the types that the checker found before each `.`, by its offset.
    fn typing(&self, at: usize, operands: &Map<usize, Type>) -> Option<Typing> {
        let skeleton = &self.skeleton;
        let context = skeleton.context(at);
        let before = |at: usize| self.typings[skeleton.context(at).previous?];
        match skeleton.lexemes[at].kind {
            TokenKind::Identifier => self.typing_of_name(at),
            TokenKind::Dot => {
                operands.get(&skeleton.start(at)).map(|&ty| Typing::Checked(ty)).or(before(at))
            }
            // A call has the type that the name before its arguments gives.
            TokenKind::RightParen => {
                let open = context.inline_bracket()?;
                let callee = skeleton.context(open).previous.filter(|&word| skeleton.is_word(word));
                callee.map_or(before(at), |callee| self.typings[callee])
            }
            TokenKind::RightBracket => match before(context.inline_bracket()?)? {
                Typing::Checked(whole) => {
                    // An unchecked array has the type of its elements.
                    let element = self.survey.tree.types.subscripted(whole);
                    Some(Typing::Checked(element.map_or(whole, |(element, _)| element)))
                }
                unchecked @ Typing::Unchecked(_) => Some(unchecked),
            },
            _ => None,
        }
    }

    fn typing_of_name(&self, at: usize) -> Option<Typing> {
        let skeleton = &self.skeleton;
        let tree = &self.survey.tree;
        Some(Typing::Checked(match self.meanings[at]? {
            Meaning::Declared(Entity::Variable(id)) => tree.variables[id].ty,
            Meaning::Declared(Entity::Function(id)) => tree.functions[id].result,
            Meaning::Declared(Entity::Type(ty)) => ty,
            Meaning::Declared(Entity::Field(ty, index)) => tree.types.part(ty, index),
            Meaning::Unchecked(name) if self.sort(name) == Sort::Struct => {
                return Some(Typing::Unchecked(name));
            }
            Meaning::Unchecked(name) => return self.typings[skeleton.declared_type(name)?],
            Meaning::Swizzle(ty) => swizzled(ty, skeleton.text(at))?,
            Meaning::Builtin(name) => self.survey.builtin_type(name)?,
            // As in `#define real float`.
            Meaning::Macro(name) => {
                let definition = self.macro_at(name, skeleton.start(at))?;
                let body = skeleton.count_before(self.survey.used_range(definition.name).end);
                let line = self.survey.used_range(Span { end: definition.end, ..definition.name });
                let is_one_word = skeleton.count_before(line.end) == body + 1;
                let typing = (*self.typings.get(body)?).filter(|_| is_one_word);
                return typing.filter(|_| self.is_type(body));
            }
        }))
    }
}

/// The type of those components of a vector. `None` if there are too many.
pub(super) fn swizzled(vector: Type, components: &str) -> Option<Type> {
    (components.len() <= Swizzle::LONGEST).then(|| vector.resized(components.len() as u8))
}
