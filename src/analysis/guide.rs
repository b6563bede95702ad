//! What the word at a place means.
//!
//! The checker's word counts where it has one. It has none for dead groups, for macros that are
//! never called, or for what it skipped after an error: those words are looked up by scope.

use std::ops::Range;

use super::Survey;
use crate::check::Entity;
use crate::lang::{Type, words};
use crate::preprocess::{Definition, Lexeme, TokenKind, lexemes};
use crate::source::{Map, Name, Set, Span};

/// The directives whose words may be names.
const WITH_NAMES: [&str; 7] = ["define", "undef", "if", "ifdef", "ifndef", "elif", "line"];
/// How far back the operand of a `.` is followed.
const LONGEST_CHAIN: u32 = 32;
/// How many lexemes ahead a declaration is looked for.
const FARTHEST: usize = 2000;

/// Answers questions about places in a surveyed text.
pub struct Guide<'a> {
    pub(super) survey: &'a Survey,
    pub(super) lexemes: Vec<Lexeme>,
    /// By the offset where a word or `.` is written.
    checked: Map<usize, Entity>,
    operands: Map<usize, Type>,
    pub(super) parameters: Set<usize>,
    /// What one word of a macro stands for, where it stands for several things.
    pub(super) entangled: Vec<Entity>,
    /// By name, in the order of the text, each with where it can be seen.
    pub(super) bindings: Map<&'a str, Vec<(Range<usize>, Entity)>>,
    pub(super) macros: Map<&'a str, Vec<Definition>>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Meaning<'a> {
    Declared(Entity),
    /// All definitions of one name count as one macro.
    Macro(&'a str),
    Builtin(Name),
    /// Of a vector of this type.
    Swizzle(Type),
}

impl<'a> Guide<'a> {
    pub(super) fn new(survey: &'a Survey) -> Self {
        let Survey { tree, index, notes, .. } = survey;
        let start = |span| survey.written(span).start;
        let mut named: Vec<(Span, Entity)> = index.uses.clone();
        named.extend(
            tree.variables
                .iter()
                .filter(|it| it.1.name != Name::EMPTY)
                .map(|(id, it)| (it.span, Entity::Variable(id))),
        );
        named.retain(|it| !matches!(it.1, Entity::Variable(id) if words::variable(tree.variables[id].name).is_some()));
        for (ty, definition) in survey.own_structs() {
            named.extend(
                (definition.name != Name::EMPTY).then_some((definition.span, Entity::Type(ty))),
            );
            named.extend(
                (0..).zip(&definition.fields).map(|(at, it)| (it.span, Entity::Field(ty, at))),
            );
        }
        let (mut checked, mut entangled) = (Map::default(), Vec::new());
        for (span, entity) in named {
            let other = checked.insert(start(span), entity).filter(|&it| it != entity);
            entangled.extend(other.into_iter().flat_map(|other| [other, entity]));
        }
        let mut guide = Self {
            survey,
            lexemes: lexemes(&survey.file.text),
            checked,
            entangled,
            operands: index.selections.iter().map(|&(dot, ty)| (start(dot), ty)).collect(),
            parameters: notes.parameters.iter().map(|&span| start(span)).collect(),
            bindings: Map::default(),
            macros: Map::default(),
        };
        for binding in &index.bindings {
            // A scope that the text ends in has an empty last token, and takes in that place.
            let end = |span| Some(survey.used(span)).map(|it| it.end + usize::from(it.is_empty()));
            let seen = survey.used(binding.named.span).start
                ..binding.until.and_then(end).unwrap_or(usize::MAX);
            guide
                .bindings
                .entry(&tree.names[binding.named.name])
                .or_default()
                .push((seen, binding.entity));
        }
        for &definition in &notes.definitions {
            guide.macros.entry(survey.file.spelling(definition.name)).or_default().push(definition);
        }
        guide
    }

    /// The name that a place is in or next to, if it has a meaning.
    pub fn name_at(&self, offset: usize) -> Option<Range<usize>> {
        let at = self.word_at(offset)?;
        self.meaning(at).map(|_| self.lexemes[at].range.clone())
    }

    /// The name in the declaration of what is named at a place. What is built in has none.
    pub fn definition(&self, offset: usize) -> Option<Range<usize>> {
        let tree = &self.survey.tree;
        Some(self.survey.written(match self.meaning(self.word_at(offset)?)? {
            Meaning::Declared(Entity::Variable(id)) => tree.variables[id].span,
            Meaning::Declared(Entity::Function(id)) => tree.functions[id].span,
            Meaning::Declared(Entity::Type(ty)) => self.survey.own_struct(ty)?.span,
            Meaning::Declared(Entity::Field(ty, at)) => {
                self.survey.own_struct(ty)?.fields[at as usize].span
            }
            Meaning::Macro(name) => self.macro_at(name, offset)?.name,
            Meaning::Builtin(_) | Meaning::Swizzle(_) => return None,
        }))
    }

    pub(super) fn text(&self, at: usize) -> &'a str {
        self.lexemes.get(at).map_or("", |it| &self.survey.file.text[it.range.clone()])
    }

    /// How many lexemes start before a place.
    pub(super) fn before(&self, offset: usize) -> usize {
        self.lexemes.partition_point(|it| it.range.start < offset)
    }

    pub(super) fn word_at(&self, offset: usize) -> Option<usize> {
        let last = self.before(offset + 1).checked_sub(1)?;
        (last.saturating_sub(1)..=last).rfind(|&at| {
            self.lexemes[at].kind == TokenKind::Identifier && offset <= self.lexemes[at].range.end
        })
    }

    pub(super) fn meaning(&self, at: usize) -> Option<Meaning<'a>> {
        self.meaning_within(at, LONGEST_CHAIN)
    }

    fn meaning_within(&self, at: usize, reach: u32) -> Option<Meaning<'a>> {
        let (Lexeme { kind, range, directive }, word) = (&self.lexemes[at], self.text(at));
        let is_no_name = directive
            .is_some_and(|hash| at == hash + 1 || !WITH_NAMES.contains(&self.text(hash + 1)));
        if *kind != TokenKind::Identifier || is_no_name || self.parameters.contains(&range.start) {
            return None;
        }
        if let Some(&entity) = self.checked.get(&range.start) {
            return Some(Meaning::Declared(entity));
        }
        if let Some((name, definitions)) = self.macros.get_key_value(word)
            && (directive.is_some() || self.survey.used(definitions[0].name).start < range.start)
        {
            return Some(Meaning::Macro(name));
        }
        if let Some(dot) = at.checked_sub(1).filter(|&it| self.text(it) == ".") {
            let ty = self.operand_within(dot, reach.checked_sub(1)?)?;
            return self
                .field(ty, word)
                .map(Meaning::Declared)
                .or(ty.is_vector().then_some(Meaning::Swizzle(ty)));
        }
        let mut earlier =
            (0..at).rev().take(LONGEST_CHAIN as usize).take_while(|&it| self.text(it) != ")");
        let is_layout = earlier.any(|it| self.text(it) == "layout" && self.text(it + 1) == "(");
        let own = self.visible(word, range.start).filter(|_| !is_layout);
        let builtin = || words::VOCABULARY.find(word).map(Meaning::Builtin);
        let later = || self.declared_after(at).filter(|_| !is_layout).map(Meaning::Declared);
        own.map(Meaning::Declared).or_else(builtin).or_else(later)
    }

    /// A macro's body, or one group of an `#if`, may come before the declaration that counts.
    fn declared_after(&self, at: usize) -> Option<Entity> {
        let start = self.lexemes[at].range.start;
        let is_in_same_scope = |declared: usize| {
            let mut depths = (at..self.before(declared)).scan(0, |depth, it| {
                *depth += i32::from(matches!(self.text(it), "{" | "("))
                    - i32::from(matches!(self.text(it), "}" | ")"));
                Some(*depth)
            });
            self.before(declared) < at + FARTHEST
                && depths.try_fold(0, |_, depth| (depth >= 0).then_some(depth)) == Some(0)
        };
        let later = || {
            self.bindings.get(self.text(at)).into_iter().flatten().filter(|it| it.0.start > start)
        };
        let near = later().next().filter(|it| is_in_same_scope(it.0.start));
        let is_macro = self.lexemes[at].directive.is_some();
        near.or_else(|| later().find(|it| is_macro && it.0.end == usize::MAX)).map(|it| it.1)
    }

    pub(super) fn visible(&self, name: &str, offset: usize) -> Option<Entity> {
        self.bindings.get(name)?.iter().rfind(|it| it.0.contains(&offset)).map(|it| it.1)
    }

    /// The definition in force at a place, or else the first.
    pub(super) fn macro_at(&self, name: &str, offset: usize) -> Option<&Definition> {
        let all = self.macros.get(name)?;
        all.iter().rfind(|it| self.survey.used(it.name).start <= offset).or(all.first())
    }

    pub(super) fn field(&self, ty: Type, name: &str) -> Option<Entity> {
        let tree = &self.survey.tree;
        let at = tree.types.fields(ty).iter().position(|it| &tree.names[it.name] == name)?;
        Some(Entity::Field(ty, at as u32))
    }

    /// The type of what stands before the lexeme `dot`.
    pub(super) fn operand(&self, dot: usize) -> Option<Type> {
        self.operand_within(dot, LONGEST_CHAIN)
    }

    fn operand_within(&self, dot: usize, reach: u32) -> Option<Type> {
        let checked = self.operands.get(&self.lexemes[dot].range.start);
        checked.copied().filter(|&it| it != Type::ERROR).or_else(|| self.type_before(dot, reach))
    }

    /// The type of the name, call or subscript that ends just before the lexeme `end`.
    fn type_before(&self, end: usize, reach: u32) -> Option<Type> {
        let (tree, last, reach) = (&self.survey.tree, end.checked_sub(1)?, reach.checked_sub(1)?);
        match self.text(last) {
            "]" => Some(tree.types.subscripted(self.type_before(self.opening(last)?, reach)?)?.0),
            ")" => self.type_before(self.opening(last)?, reach),
            word => match self.meaning_within(last, reach)? {
                Meaning::Declared(Entity::Variable(id)) => Some(tree.variables[id].ty),
                Meaning::Declared(Entity::Function(id)) => Some(tree.functions[id].result),
                Meaning::Declared(Entity::Type(ty)) => Some(ty),
                Meaning::Declared(Entity::Field(ty, at)) => Some(tree.types.part(ty, at)),
                Meaning::Swizzle(ty) => (word.len() <= 4).then(|| ty.resized(word.len() as u8)),
                Meaning::Builtin(name) => self.survey.builtin_type(name),
                Meaning::Macro(_) => None,
            },
        }
    }

    /// The bracket that is open at the lexeme `from`, within its statement.
    pub(super) fn opening(&self, from: usize) -> Option<usize> {
        let mut depth = 0;
        (0..from).rev().take_while(|&at| !matches!(self.text(at), ";" | "{" | "}")).find(|&at| {
            depth += i32::from(matches!(self.text(at), ")" | "]"))
                - i32::from(matches!(self.text(at), "(" | "["));
            depth < 0
        })
    }
}
