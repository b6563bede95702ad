//! Questions about places in a shader, and what they share: the meaning of each word.
//!
//! An `offset` is a byte of the text. `at` is the index of a lexeme.

use std::ops::Range;

use super::Survey;
use super::scopes::{GLOBAL_SCOPE_END, Scopes};
use super::skeleton::Skeleton;
use crate::check::Entity;
use crate::lang::{Type, words};
use crate::preprocess::Definition;
use crate::source::{Map, Name, Set, Span};

/// Answers questions about places in a surveyed text. Making one takes a pass over the text.
pub struct Guide<'a> {
    pub(super) survey: &'a Survey,
    pub(super) skeleton: Skeleton<'a>,
    /// For each lexeme.
    pub(super) meanings: Vec<Option<Meaning<'a>>>,
    /// For each lexeme, the type of the operand that ends with it. A `.` has that of its operand.
    pub(super) typings: Vec<Option<Typing>>,
    /// What the checker took each name for, by its offset.
    pub(super) checked: Map<usize, Entity>,
    /// The offsets of the names that are parameters of a macro.
    pub(super) macro_parameters: Set<usize>,
    /// What a word in a macro's body stands for, if that differs from one call to the next.
    pub(super) ambiguous: Set<Entity>,
    /// The declarations that the checker has seen.
    pub(super) scopes: Scopes<'a>,
    pub(super) unchecked_scopes: Scopes<'a>,
    pub(super) fields: Map<(Typing, &'a str), Meaning<'a>>,
    /// The lexemes that declare functions, by the name and the number of commas in the parameters.
    pub(super) prototypes: Map<(&'a str, usize), Vec<usize>>,
    /// By name, in the order of the text.
    pub(super) macros: Map<&'a str, Vec<Definition>>,
    /// The groups that are switched off, in order.
    dead: Vec<Range<usize>>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Meaning<'a> {
    Declared(Entity),
    /// What this lexeme declares in text that the checker has not read.
    Unchecked(usize),
    /// All definitions of one name count as one macro.
    Macro(&'a str),
    Builtin(Name),
    /// Of a vector of this type.
    Swizzle(Type),
}

/// What is known of the type of a value.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Typing {
    Checked(Type),
    /// The struct that this lexeme declares in text that the checker has not read, or an array of it.
    Unchecked(usize),
}

impl<'a> Guide<'a> {
    pub(super) fn new(survey: &'a Survey) -> Self {
        let Survey { tree, notes, file, .. } = survey;
        let start = |span| survey.written_range(span).start;
        let mut guide = Self {
            survey,
            skeleton: Skeleton::new(&file.text, tree.spec, &tree.features),
            meanings: Vec::new(),
            typings: Vec::new(),
            checked: Map::default(),
            macro_parameters: notes.parameters.iter().map(|&span| start(span)).collect(),
            ambiguous: Set::default(),
            scopes: checked_scopes(survey),
            unchecked_scopes: Scopes::default(),
            fields: Map::default(),
            prototypes: Map::default(),
            macros: Map::default(),
            dead: survey.inactive().collect(),
        };
        for (span, entity) in checked_names(survey) {
            // A word in a macro's body is checked once for each call.
            if let Some(earlier) = guide.checked.insert(start(span), entity)
                && earlier != entity
            {
                guide.ambiguous.extend([earlier, entity]);
            }
        }
        for ty in tree.types.compounds() {
            for (index, field) in (0..).zip(tree.types.fields(ty)) {
                let meaning = Meaning::Declared(Entity::Field(ty, index));
                guide.fields.insert((Typing::Checked(ty), &tree.names[field.name]), meaning);
            }
        }
        for &definition in &notes.definitions {
            guide.macros.entry(file.spelling(definition.name)).or_default().push(definition);
        }
        guide.find_meanings();
        guide
    }

    /// The name that a place is in or next to, if it has a meaning.
    pub fn name_at(&self, offset: usize) -> Option<Range<usize>> {
        let at = self.skeleton.word_at(offset)?;
        self.meanings[at].map(|_| self.skeleton.span(at, at))
    }

    /// The name in the declaration of what is named at a place. What is built in has none.
    pub fn definition(&self, offset: usize) -> Option<Range<usize>> {
        self.definition_of(self.meanings[self.skeleton.word_at(offset)?]?, offset)
    }

    /// `offset` tells which definition of a macro is meant.
    pub(super) fn definition_of(
        &self,
        meaning: Meaning<'_>,
        offset: usize,
    ) -> Option<Range<usize>> {
        let tree = &self.survey.tree;
        Some(self.survey.written_range(match meaning {
            Meaning::Declared(Entity::Variable(id)) => tree.variables[id].span,
            Meaning::Declared(Entity::Function(id)) => tree.functions[id].span,
            Meaning::Declared(Entity::Type(ty)) => self.survey.own_struct(ty)?.span,
            Meaning::Declared(Entity::Field(ty, index)) => {
                self.survey.own_struct(ty)?.fields[index as usize].span
            }
            Meaning::Unchecked(at) => return Some(self.skeleton.span(at, at)),
            Meaning::Macro(name) => self.macro_at(name, offset)?.name,
            Meaning::Builtin(_) | Meaning::Swizzle(_) => return None,
        }))
    }

    /// Whether a lexeme is the name in a declaration, a prototype or a `#define`.
    pub(super) fn is_declaration(&self, at: usize) -> bool {
        let Some(meaning) = self.meanings[at] else { return false };
        let start = self.skeleton.start(at);
        let is_definition =
            self.definition_of(meaning, start).is_some_and(|name| name.start == start);
        // After a missing `;` a use may look like a declaration, and the checker knows better.
        let may_be_another = !self.checked.contains_key(&start)
            || matches!(meaning, Meaning::Declared(Entity::Function(_)));
        is_definition
            || self.skeleton.is_defined(at)
            || may_be_another && self.skeleton.declared_type(at).is_some()
    }

    /// The innermost declaration of a name that is in scope at a place.
    pub(super) fn visible(&self, name: &str, offset: usize) -> Option<Meaning<'a>> {
        let both = [&self.unchecked_scopes, &self.scopes].into_iter();
        let visible = both.filter_map(|scopes| scopes.visible(name, offset));
        Some(visible.max_by_key(|binding| binding.scope.start)?.meaning)
    }

    /// Whether a function's own declaration of a name is in scope at a place.
    pub(super) fn is_local(&self, name: &str, offset: usize) -> bool {
        let both = [&self.unchecked_scopes, &self.scopes].into_iter();
        let mut visible = both.filter_map(|scopes| scopes.visible(name, offset));
        visible.any(|binding| binding.scope.end != GLOBAL_SCOPE_END)
    }

    /// The definition in force at a place, or else the first.
    pub(super) fn macro_at(&self, name: &str, offset: usize) -> Option<&Definition> {
        let all = self.macros.get(name)?;
        let earlier = all
            .partition_point(|definition| self.survey.used_range(definition.name).start <= offset);
        all.get(earlier.saturating_sub(1))
    }

    /// The group that is switched off and has a place in it.
    pub(super) fn dead_group(&self, offset: usize) -> Option<&Range<usize>> {
        let earlier = self.dead.partition_point(|group| group.start <= offset);
        self.dead[..earlier].last().filter(|group| offset <= group.end)
    }
}

fn checked_scopes(survey: &Survey) -> Scopes<'_> {
    let mut scopes = Scopes::default();
    for binding in &survey.index.bindings {
        let end = match binding.until.map(|span| survey.used_range(span)) {
            // A scope that the text ends in has an empty last token, and takes in that place.
            Some(last) if last.is_empty() => last.end + 1,
            Some(last) => last.end,
            None => GLOBAL_SCOPE_END,
        };
        let scope = survey.used_range(binding.named.span).start..end;
        scopes.add(
            &survey.tree.names[binding.named.name],
            scope,
            Meaning::Declared(binding.entity),
        );
    }
    scopes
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
    if tree.spec.is_native() {
        unite_port_members(survey, &mut names);
    }
    names
}

/// The checker has each member of a block of inputs or outputs both as a field and as a variable.
/// To an editor it is the field if the block has an instance name, and else the variable.
fn unite_port_members(survey: &Survey, names: &mut [(Span, Entity)]) {
    let mut fields = Map::default();
    for &(span, entity) in names.iter().filter(|(_, entity)| matches!(entity, Entity::Field(..))) {
        fields.insert(span.start, entity);
    }
    let mut stand_ins = Map::default();
    for (id, variable) in survey.tree.variables.iter() {
        let block = survey.port_block_of(variable);
        let Some((block, &field)) = block.zip(fields.get(&variable.span.start)) else { continue };
        if block.instance == Name::EMPTY {
            stand_ins.insert(field, Entity::Variable(id));
        } else {
            stand_ins.insert(Entity::Variable(id), field);
        }
    }
    for (_, entity) in names {
        *entity = stand_ins.get(entity).copied().unwrap_or(*entity);
    }
}
