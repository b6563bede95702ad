//! What may be written at a place.

use std::collections::BTreeMap;

use super::describe::summary;
use super::guide::swizzled;
use super::{Guide, Kind};
use crate::check::Entity;
use crate::lang::{Feature, Swizzle, Type, functions, keywords, variables};
use crate::preprocess::{DIRECTIVES, TokenKind};

/// One choice.
pub struct Completion {
    /// What it is.
    pub kind: Kind,
    /// Its declaration, or nothing.
    pub detail: String,
    /// One line of plain text, or nothing.
    pub note: &'static str,
}

impl Completion {
    fn new(kind: Kind, detail: impl Into<String>) -> Self {
        Self { kind, detail: detail.into(), note: "" }
    }
}

/// By the word to write.
type Choices = BTreeMap<String, Completion>;

impl Guide<'_> {
    /// They are not narrowed down to what has been typed so far: editors do that.
    pub fn completions(&self, offset: usize) -> Choices {
        let mut previous = self.count_before(offset).checked_sub(1);
        let gap_start = previous.map_or(0, |at| self.lexemes[at].range.end);
        // What lies between that lexeme and the place. Inside a lexeme, there is nothing.
        let gap = self.survey.file.text.get(gap_start..offset).unwrap_or_default();
        if ends_in_comment(gap) {
            return Choices::new();
        }
        // A word that the place touches is being typed, so what precedes it decides the choices.
        let mut typed = "";
        if let Some(at) = previous
            && gap.is_empty()
        {
            match self.lexemes[at].kind {
                TokenKind::Identifier => {
                    typed = self.text(at);
                    previous = at.checked_sub(1);
                }
                TokenKind::Int | TokenKind::Uint | TokenKind::Float => return Choices::new(),
                _ => {}
            }
        }
        match previous {
            Some(dot) if self.text(dot) == "." => {
                self.operand_type(dot).map(|ty| self.members(ty, typed)).unwrap_or_default()
            }
            Some(hash) if self.text(hash) == "#" => {
                let words = DIRECTIVES.iter().chain(&["include"]);
                words.map(|&word| (word.into(), Completion::new(Kind::Keyword, ""))).collect()
            }
            _ => self.in_scope(offset),
        }
    }

    /// What may follow a `.` after a value of this type.
    fn members(&self, ty: Type, typed: &str) -> Choices {
        let tree = &self.survey.tree;
        let mut choices = Choices::new();
        for (index, field) in (0..).zip(tree.types.fields(ty)) {
            let declaration = self.survey.declaration(Entity::Field(ty, index));
            choices
                .insert(tree.names[field.name].into(), Completion::new(Kind::Field, declaration));
        }
        if tree.types.is_array(ty) && tree.has(Feature::ArrayValues) {
            choices.insert("length".into(), Completion::new(Kind::Function, "int length()"));
        }
        if ty.is_vector() {
            for set in Swizzle::LETTER_SETS {
                for swizzle in likely_swizzles(&set[..ty.rows().into()], typed) {
                    let Some(result) = swizzled(ty, &swizzle) else { continue };
                    let detail = tree.spell(result).to_string();
                    choices.insert(swizzle, Completion::new(Kind::Field, detail));
                }
            }
        }
        choices
    }

    /// Of two with the same word, the later hides the earlier.
    fn in_scope(&self, offset: usize) -> Choices {
        let survey = self.survey;
        let mut choices = Choices::new();
        let mut offer = |word: &str, kind, detail, note| {
            choices.insert(word.to_owned(), Completion { kind, detail, note });
        };
        for row in keywords::TABLE.iter() {
            if let keywords::Meaning::Keyword(_) = row.meaning(&survey.tree.features) {
                offer(row.word, Kind::Keyword, String::new(), "");
            }
        }
        for row in functions::TABLE.iter() {
            if let Some(first) = survey.builtin_overloads(row).next() {
                offer(row.name, Kind::Function, first.label(), row.summary);
            }
        }
        for row in variables::TABLE.iter() {
            if let Some(declaration) = survey.builtin_variable(row) {
                offer(row.name, Kind::Variable, declaration, summary(row));
            }
        }
        for name in self.bindings.keys() {
            if let Some(entity) = self.declaration_in_scope(name, offset) {
                offer(name, survey.kind(entity), survey.declaration(entity), "");
            }
        }
        for name in self.macros.keys() {
            if let Some(definition) = self.macro_at(name, offset)
                && survey.used_range(definition.name).end < offset
            {
                offer(name, Kind::Macro, survey.macro_text(definition), "");
            }
        }
        choices
    }
}

/// All 340 swizzles of a set would hide the usual ones. These are each component, each run from the
/// first, and what has been typed, alone and with one component more.
fn likely_swizzles(components: &str, typed: &str) -> Vec<String> {
    let mut swizzles: Vec<_> = components.chars().map(String::from).collect();
    swizzles.extend((2..=components.len()).map(|length| components[..length].to_owned()));
    if !typed.is_empty() && typed.chars().all(|c| components.contains(c)) {
        swizzles.push(typed.to_owned());
        swizzles.extend(components.chars().map(|next| format!("{typed}{next}")));
    }
    swizzles
}

/// `gap` is made of blanks and comments alone.
fn ends_in_comment(mut gap: &str) -> bool {
    while let Some((_, comment)) = gap.split_once('/') {
        let rest = match comment.strip_prefix('*') {
            Some(inside) => inside.split_once("*/"),
            None => comment.split_once(['\n', '\r']),
        };
        let Some((_, rest)) = rest else { return true };
        gap = rest;
    }
    false
}
