//! What the word at a place means.
//!
//! The checker's answer counts where it has one. It has none for dead groups, for macros that are
//! never called, or for what it skipped after an error: those words are looked up by scope.
//!
//! An `offset` is a byte of the text. `at` is the index of a lexeme.

use std::ops::Range;

use super::Survey;
use crate::check::Entity;
use crate::lang::{Swizzle, Type, words};
use crate::preprocess::{Definition, Lexeme, TokenKind, lexemes};
use crate::source::{Map, Name, Set, Span};

/// The directives whose words may be names.
const WITH_NAMES: [&str; 7] = ["define", "undef", "if", "ifdef", "ifndef", "elif", "line"];
/// How many steps back the operand of a `.` is followed, which bounds the recursion.
const LONGEST_CHAIN: u32 = 32;
/// How many lexemes back a `layout(` is looked for.
const LONGEST_LAYOUT: usize = 32;
/// How many lexemes ahead a declaration is looked for.
const FARTHEST_DECLARATION: usize = 2000;
/// The scope of a global name never ends.
const GLOBAL_SCOPE_END: usize = usize::MAX;

/// Answers questions about places in a surveyed text.
pub struct Guide<'a> {
    pub(super) survey: &'a Survey,
    /// The text as it is written, with its directives and dead groups.
    pub(super) lexemes: Vec<Lexeme>,
    /// What the checker took each name for, by its offset.
    checked: Map<usize, Entity>,
    /// The type that the checker found before each `.`, by its offset.
    operands: Map<usize, Type>,
    /// The offsets of the names that are parameters of a macro.
    pub(super) macro_parameters: Set<usize>,
    /// What a word in a macro's body stands for, if that differs from one call to the next.
    pub(super) ambiguous: Vec<Entity>,
    /// By name, in the order of the text.
    pub(super) bindings: Map<&'a str, Vec<Binding>>,
    /// By name, in the order of the text.
    pub(super) macros: Map<&'a str, Vec<Definition>>,
}

/// One declaration of a name.
pub(super) struct Binding {
    /// From the name to the end of its scope.
    pub scope: Range<usize>,
    pub entity: Entity,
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
        let start = |span| survey.written_range(span).start;
        let mut guide = Self {
            survey,
            lexemes: lexemes(&survey.file.text),
            checked: Map::default(),
            operands: index.selections.iter().map(|&(dot, ty)| (start(dot), ty)).collect(),
            macro_parameters: notes.parameters.iter().map(|&span| start(span)).collect(),
            ambiguous: Vec::new(),
            bindings: Map::default(),
            macros: Map::default(),
        };
        for (span, entity) in checked_names(survey) {
            // A word in a macro's body is checked once for each call.
            if let Some(earlier) = guide.checked.insert(start(span), entity)
                && earlier != entity
            {
                guide.ambiguous.extend([earlier, entity]);
            }
        }
        for binding in &index.bindings {
            let end = match binding.until.map(|span| survey.used_range(span)) {
                // A scope that the text ends in has an empty last token, and takes in that place.
                Some(last) if last.is_empty() => last.end + 1,
                Some(last) => last.end,
                None => GLOBAL_SCOPE_END,
            };
            let scope = survey.used_range(binding.named.span).start..end;
            let namesakes = guide.bindings.entry(&tree.names[binding.named.name]).or_default();
            namesakes.push(Binding { scope, entity: binding.entity });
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
        Some(self.survey.written_range(match self.meaning(self.word_at(offset)?)? {
            Meaning::Declared(Entity::Variable(id)) => tree.variables[id].span,
            Meaning::Declared(Entity::Function(id)) => tree.functions[id].span,
            Meaning::Declared(Entity::Type(ty)) => self.survey.own_struct(ty)?.span,
            Meaning::Declared(Entity::Field(ty, index)) => {
                self.survey.own_struct(ty)?.fields[index as usize].span
            }
            Meaning::Macro(name) => self.macro_at(name, offset)?.name,
            Meaning::Builtin(_) | Meaning::Swizzle(_) => return None,
        }))
    }

    /// Empty past the last lexeme.
    pub(super) fn text(&self, at: usize) -> &'a str {
        self.lexemes.get(at).map_or("", |lexeme| &self.survey.file.text[lexeme.range.clone()])
    }

    /// How many lexemes start before a place. So it is also the index of one that starts there.
    pub(super) fn count_before(&self, offset: usize) -> usize {
        self.lexemes.partition_point(|lexeme| lexeme.range.start < offset)
    }

    /// The word that a place is in, or just after.
    pub(super) fn word_at(&self, offset: usize) -> Option<usize> {
        let last = self.count_before(offset + 1).checked_sub(1)?;
        // Between `a` and `(`, the last lexeme to start is the bracket, and the word is meant.
        (last.saturating_sub(1)..=last).rfind(|&at| {
            self.lexemes[at].kind == TokenKind::Identifier && offset <= self.lexemes[at].range.end
        })
    }

    pub(super) fn meaning(&self, at: usize) -> Option<Meaning<'a>> {
        self.meaning_within(at, LONGEST_CHAIN)
    }

    /// `reach` is how many more steps back an operand may be followed.
    fn meaning_within(&self, at: usize, reach: u32) -> Option<Meaning<'a>> {
        if !self.may_be_name(at) {
            return None;
        }
        let Lexeme { range, directive, .. } = &self.lexemes[at];
        let word = self.text(at);
        if let Some(&entity) = self.checked.get(&range.start) {
            return Some(Meaning::Declared(entity));
        }
        // A directive may name a macro before its definition, as an include guard does.
        if let Some((name, definitions)) = self.macros.get_key_value(word)
            && (directive.is_some()
                || self.survey.used_range(definitions[0].name).start < range.start)
        {
            return Some(Meaning::Macro(name));
        }
        if at > 0 && self.text(at - 1) == "." {
            let ty = self.operand_type_within(at - 1, reach.checked_sub(1)?)?;
            let swizzle = ty.is_vector().then_some(Meaning::Swizzle(ty));
            return self.field(ty, word).map(Meaning::Declared).or(swizzle);
        }
        let builtin = || words::VOCABULARY.find(word).map(Meaning::Builtin);
        // The `location` of `layout(location = 0)` is not a variable of that name.
        if self.is_in_layout(at) {
            return builtin();
        }
        let visible = self.declaration_in_scope(word, range.start).map(Meaning::Declared);
        visible.or_else(builtin).or_else(|| self.declared_after(at).map(Meaning::Declared))
    }

    /// Whether it is a word, other than a directive's own or a macro's parameter.
    fn may_be_name(&self, at: usize) -> bool {
        let Lexeme { kind, range, directive } = &self.lexemes[at];
        // `hash` is the index of the `#`, so the directive's name is the lexeme after it.
        let belongs_to_directive = directive
            .is_some_and(|hash| at == hash + 1 || !WITH_NAMES.contains(&self.text(hash + 1)));
        *kind == TokenKind::Identifier
            && !belongs_to_directive
            && !self.macro_parameters.contains(&range.start)
    }

    fn is_in_layout(&self, at: usize) -> bool {
        let earlier = (0..at).rev().take(LONGEST_LAYOUT);
        let mut unclosed = earlier.take_while(|&other| self.text(other) != ")");
        unclosed.any(|other| self.text(other) == "layout" && self.text(other + 1) == "(")
    }

    /// A macro's body, or one group of an `#if`, may come before the declaration that counts.
    fn declared_after(&self, at: usize) -> Option<Entity> {
        let Lexeme { range, directive, .. } = &self.lexemes[at];
        let namesakes = self.bindings.get(self.text(at))?;
        let mut later = namesakes.iter().filter(|binding| binding.scope.start > range.start);
        let next = later.clone().next()?;
        if self.share_scope(at, self.count_before(next.scope.start)) {
            return Some(next.entity);
        }
        // A macro may be called anywhere further on, so any later global may be meant.
        if directive.is_some() {
            return later
                .find(|binding| binding.scope.end == GLOBAL_SCOPE_END)
                .map(|global| global.entity);
        }
        None
    }

    /// Whether two lexemes are near, and every bracket between them has its partner there too.
    fn share_scope(&self, first: usize, last: usize) -> bool {
        if last >= first + FARTHEST_DECLARATION {
            return false;
        }
        let mut depth = 0;
        for at in first..last {
            match self.text(at) {
                "}" | ")" if depth == 0 => return false,
                "}" | ")" => depth -= 1,
                "{" | "(" => depth += 1,
                _ => {}
            }
        }
        depth == 0
    }

    /// The innermost declaration of a name that is in scope at a place.
    pub(super) fn declaration_in_scope(&self, name: &str, offset: usize) -> Option<Entity> {
        let namesakes = self.bindings.get(name)?;
        Some(namesakes.iter().rfind(|binding| binding.scope.contains(&offset))?.entity)
    }

    /// The definition in force at a place, or else the first.
    pub(super) fn macro_at(&self, name: &str, offset: usize) -> Option<&Definition> {
        let all = self.macros.get(name)?;
        let in_force =
            all.iter().rfind(|definition| self.survey.used_range(definition.name).start <= offset);
        in_force.or(all.first())
    }

    pub(super) fn field(&self, ty: Type, name: &str) -> Option<Entity> {
        let tree = &self.survey.tree;
        let index =
            tree.types.fields(ty).iter().position(|field| &tree.names[field.name] == name)?;
        Some(Entity::Field(ty, index as u32))
    }

    /// The type of what stands before the lexeme `dot`.
    pub(super) fn operand_type(&self, dot: usize) -> Option<Type> {
        self.operand_type_within(dot, LONGEST_CHAIN)
    }

    fn operand_type_within(&self, dot: usize, reach: u32) -> Option<Type> {
        match self.operands.get(&self.lexemes[dot].range.start) {
            Some(&checked) if checked != Type::ERROR => Some(checked),
            _ => self.type_before(dot, reach),
        }
    }

    /// The type of the name, call or subscript that ends just before the lexeme `end`.
    fn type_before(&self, end: usize, reach: u32) -> Option<Type> {
        let tree = &self.survey.tree;
        let last = end.checked_sub(1)?;
        let reach = reach.checked_sub(1)?;
        match self.text(last) {
            "]" => {
                let whole = self.type_before(self.open_bracket(last)?, reach)?;
                tree.types.subscripted(whole).map(|(element, _)| element)
            }
            // A call has the type that the name before its arguments gives.
            ")" => self.type_before(self.open_bracket(last)?, reach),
            word => match self.meaning_within(last, reach)? {
                Meaning::Declared(Entity::Variable(id)) => Some(tree.variables[id].ty),
                Meaning::Declared(Entity::Function(id)) => Some(tree.functions[id].result),
                Meaning::Declared(Entity::Type(ty)) => Some(ty),
                Meaning::Declared(Entity::Field(ty, index)) => Some(tree.types.part(ty, index)),
                Meaning::Swizzle(ty) => swizzled(ty, word),
                Meaning::Builtin(name) => self.survey.builtin_type(name),
                Meaning::Macro(_) => None,
            },
        }
    }

    /// The bracket that is open at the lexeme `from`, within its statement.
    pub(super) fn open_bracket(&self, from: usize) -> Option<usize> {
        let mut depth = 0;
        for at in (0..from).rev() {
            match self.text(at) {
                ";" | "{" | "}" => break,
                "(" | "[" if depth == 0 => return Some(at),
                "(" | "[" => depth -= 1,
                ")" | "]" => depth += 1,
                _ => {}
            }
        }
        None
    }
}

/// The type of those components of a vector. `None` if there are too many.
pub(super) fn swizzled(vector: Type, components: &str) -> Option<Type> {
    (components.len() <= Swizzle::LONGEST).then(|| vector.resized(components.len() as u8))
}

/// Each use and declaration that the checker has seen of what the shader itself declares.
fn checked_names(survey: &Survey) -> Vec<(Span, Entity)> {
    let tree = &survey.tree;
    let mut names = survey.index.uses.clone();
    for (id, variable) in tree.variables.iter() {
        if variable.name != Name::EMPTY {
            names.push((variable.span, Entity::Variable(id)));
        }
    }
    // The tree has the built-in variables that are used beside the shader's own.
    names.retain(|&(_, entity)| match entity {
        Entity::Variable(id) => words::variable(tree.variables[id].name).is_none(),
        _ => true,
    });
    for (ty, definition) in survey.own_structs() {
        if definition.name != Name::EMPTY {
            names.push((definition.span, Entity::Type(ty)));
        }
        for (index, field) in (0..).zip(&definition.fields) {
            names.push((field.span, Entity::Field(ty, index)));
        }
    }
    names
}
