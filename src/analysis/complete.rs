//! What may be written at a place.

use std::collections::BTreeMap;

use super::describe::summary;
use super::{Guide, Kind};
use crate::check::Entity;
use crate::lang::{Feature, Type, functions, keywords, variables};
use crate::preprocess::{DIRECTIVES, TokenKind};

const COMPONENT_SETS: [&str; 3] = ["xyzw", "rgba", "stpq"];

/// One choice.
pub struct Completion {
    /// What it is.
    pub kind: Kind,
    /// Its declaration, or nothing.
    pub detail: String,
    /// One line of plain text, or nothing.
    pub note: &'static str,
}

type Choices = BTreeMap<String, Completion>;

fn choice(word: &str, kind: Kind, detail: String, note: &'static str) -> (String, Completion) {
    (word.to_owned(), Completion { kind, detail, note })
}

impl Guide<'_> {
    /// By word. They are not narrowed down to what has been typed so far: editors do that.
    pub fn completions(&self, offset: usize) -> BTreeMap<String, Completion> {
        let text = &self.survey.file.text;
        let mut last = self.before(offset).checked_sub(1);
        let gap =
            text.get(last.map_or(0, |at| self.lexemes[at].range.end)..offset).unwrap_or_default();
        let mut typed = "";
        if let Some(at) = last.filter(|_| gap.is_empty()) {
            match self.lexemes[at].kind {
                TokenKind::Identifier => (typed, last) = (self.text(at), at.checked_sub(1)),
                TokenKind::Int | TokenKind::Uint | TokenKind::Float => return Choices::new(),
                _ => {}
            }
        }
        match last.map(|at| (at, self.text(at))) {
            _ if ends_in_comment(gap) => Choices::new(),
            Some((dot, ".")) => {
                self.operand(dot).map(|ty| self.members(ty, typed)).unwrap_or_default()
            }
            Some((_, "#")) => {
                let words = DIRECTIVES.iter().chain(&["include"]);
                words.map(|it| choice(it, Kind::Keyword, String::new(), "")).collect()
            }
            _ => self.in_scope(offset),
        }
    }

    fn members(&self, ty: Type, typed: &str) -> Choices {
        let (survey, tree) = (self.survey, &self.survey.tree);
        let mut choices = Choices::new();
        for (at, field) in (0..).zip(tree.types.fields(ty)) {
            choices.extend([choice(
                &tree.names[field.name],
                Kind::Field,
                survey.declaration(Entity::Field(ty, at)),
                "",
            )]);
        }
        if tree.types.is_array(ty) && tree.has(Feature::ArrayValues) {
            choices.extend([choice("length", Kind::Function, "int length()".into(), "")]);
        }
        for set in
            COMPONENT_SETS.iter().filter(|_| ty.is_vector()).map(|it| &it[..ty.rows().into()])
        {
            // All 340 swizzles of a set would hide the usual ones.
            let stem = if typed.chars().all(|it| set.contains(it)) { typed } else { "" };
            let longer = ["", stem]
                .into_iter()
                .flat_map(|stem| set.chars().map(move |it| format!("{stem}{it}")));
            let runs =
                (2..=set.len()).map(|length| &set[..length]).chain([stem]).map(str::to_owned);
            for swizzle in longer.chain(runs).filter(|it| (1..=4).contains(&it.len())) {
                let detail = tree.spell(ty.resized(swizzle.len() as u8)).to_string();
                choices.extend([choice(&swizzle, Kind::Field, detail, "")]);
            }
        }
        choices
    }

    /// Of two with the same word, the later hides the earlier.
    fn in_scope(&self, offset: usize) -> Choices {
        let (survey, tree) = (self.survey, &self.survey.tree);
        let is_keyword = |row: &&keywords::Row| {
            matches!(row.meaning(&tree.features), keywords::Meaning::Keyword(_))
        };
        let keywords = keywords::TABLE
            .iter()
            .filter(is_keyword)
            .map(|row| choice(row.word, Kind::Keyword, String::new(), ""));
        let functions = functions::TABLE.iter().filter_map(|row| {
            Some(choice(
                row.name,
                Kind::Function,
                survey.builtin_overloads(row).next()?.label(),
                row.summary,
            ))
        });
        let variables = variables::TABLE.iter().filter_map(|row| {
            Some(choice(row.name, Kind::Variable, survey.builtin_variable(row)?, summary(row)))
        });
        let own = self.bindings.keys().filter_map(|name| {
            let entity = self.visible(name, offset)?;
            Some(choice(name, survey.kind(entity), survey.declaration(entity), ""))
        });
        let macros = self.macros.keys().filter_map(|name| {
            let definition =
                self.macro_at(name, offset).filter(|it| survey.used(it.name).end < offset)?;
            Some(choice(name, Kind::Macro, survey.macro_text(definition), ""))
        });
        keywords.chain(functions).chain(variables).chain(own).chain(macros).collect()
    }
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
