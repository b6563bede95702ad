//! What the word at a place means, and where else that is named.
//!
//! The checker's word counts where it has one. It has none for dead groups, for macros that are
//! never called, or for what it skipped after an error: those words are looked up by scope.

use std::ops::Range;

use super::Survey;
use crate::check::Entity;
use crate::lang::{Type, words};
use crate::preprocess::{Definition, Lexeme, TokenKind, lexemes};
use crate::source::{Map, Name, Set, Span};
use crate::tree::Storage;

/// The directives whose words may be names.
const WITH_NAMES: [&str; 7] = ["define", "undef", "if", "ifdef", "ifndef", "elif", "line"];
/// How far back the operand of a `.` is followed.
const LONGEST_CHAIN: u32 = 32;

/// Answers questions about places in a surveyed text.
pub struct Guide<'a> {
    pub(super) survey: &'a Survey,
    pub(super) lexemes: Vec<Lexeme>,
    /// By the offset where a word or `.` is written.
    checked: Map<usize, Entity>,
    operands: Map<usize, Type>,
    parameters: Set<usize>,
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
        let mut guide = Self {
            survey,
            lexemes: lexemes(&survey.file.text),
            checked: named.into_iter().map(|(span, entity)| (start(span), entity)).collect(),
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
        let is_taken = self.macros.contains_key(new)
            || match self.meaning(self.word_at(offset)?)? {
                Meaning::Declared(Entity::Field(ty, _)) if self.field(ty, new).is_some() => true,
                Meaning::Declared(Entity::Field(ty, _)) if !self.survey.is_open_block(ty) => false,
                Meaning::Macro(_) => (0..self.lexemes.len()).any(|at| self.text(at) == new),
                _ => {
                    self.references(offset).iter().any(|it| self.visible(new, it.start).is_some())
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
        own.map(Meaning::Declared).or_else(|| words::VOCABULARY.find(word).map(Meaning::Builtin))
    }

    pub(super) fn visible(&self, name: &str, offset: usize) -> Option<Entity> {
        self.bindings.get(name)?.iter().rfind(|it| it.0.contains(&offset)).map(|it| it.1)
    }

    /// The definition in force at a place, or else the first.
    pub(super) fn macro_at(&self, name: &str, offset: usize) -> Option<&Definition> {
        let all = self.macros.get(name)?;
        all.iter().rfind(|it| self.survey.used(it.name).start <= offset).or(all.first())
    }

    fn field(&self, ty: Type, name: &str) -> Option<Entity> {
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

impl Survey {
    /// Whether it is a uniform block with no instance name, whose members are global names.
    fn is_open_block(&self, ty: Type) -> bool {
        let mut globals = self.tree.global_variables();
        globals.any(|(_, it)| (it.storage, it.ty, it.name) == (Storage::Block, ty, Name::EMPTY))
    }
}
