//! What may be written at a place.

use std::collections::BTreeMap;

use super::guide::{Meaning, Typing};
use super::meanings::swizzled;
use super::skeleton::Context;
use super::variable_summaries::summary;
use super::{Guide, Kind};
use crate::lang::{Feature, Swizzle, functions, keywords, variables};
use crate::preprocess::{DIRECTIVES, Lexeme, TokenKind};

/// What follows one of these directives is no name that the shader has.
const WITHOUT_NAMES: [&str; 7] =
    ["include", "pragma", "version", "extension", "error", "else", "endif"];
/// After these, only a macro's name can stand.
const WITH_MACROS: [&str; 5] = ["if", "elif", "ifdef", "ifndef", "undef"];

/// Where a choice comes from. The nearer is the likelier to be wanted.
#[derive(Clone, Copy)]
pub enum Nearness {
    Local,
    Global,
    Language,
    Keyword,
}

/// One choice.
pub struct Completion {
    /// What it is.
    pub kind: Kind,
    pub nearness: Nearness,
    /// Its declaration, or nothing.
    pub detail: String,
    /// Plain text, or nothing.
    pub note: String,
}

impl Completion {
    fn new(kind: Kind, detail: impl Into<String>) -> Self {
        Self { kind, nearness: Nearness::Language, detail: detail.into(), note: String::new() }
    }
}

/// By the word to write.
type Choices = BTreeMap<String, Completion>;

impl Guide<'_> {
    /// They are not narrowed down to what has been typed so far: editors do that.
    pub fn completions(&self, offset: usize) -> Choices {
        let skeleton = &self.skeleton;
        if skeleton.is_in_comment(offset) {
            return Choices::new();
        }
        let last = skeleton.count_before(offset).checked_sub(1);
        let touched = last.filter(|&at| offset <= skeleton.lexemes[at].range.end);
        // A word that the place touches is being typed, so what precedes it decides the choices.
        let (context, typed) = match touched.map(|at| (at, skeleton.lexemes[at].kind)) {
            Some((at, TokenKind::Identifier)) => (skeleton.context(at), skeleton.text(at)),
            Some((
                _,
                TokenKind::Int
                | TokenKind::Uint
                | TokenKind::Float
                | TokenKind::Double
                | TokenKind::Invalid,
            )) => {
                return Choices::new();
            }
            _ => (skeleton.context_at(offset), ""),
        };
        let Some(previous) = context.previous else { return self.in_scope(offset) };
        let directive = skeleton.lexemes[previous].directive.map(|hash| skeleton.text(hash + 1));
        match skeleton.text(previous) {
            "#" => {
                let words = DIRECTIVES.iter().chain(&["include"]);
                words.map(|&word| (word.into(), Completion::new(Kind::Keyword, ""))).collect()
            }
            _ if directive.is_some_and(|name| WITHOUT_NAMES.contains(&name)) => Choices::new(),
            _ if directive.is_some_and(|name| WITH_MACROS.contains(&name)) => {
                let mut choices = self.in_scope(offset);
                choices.retain(|_, choice| choice.kind == Kind::Macro);
                choices
            }
            "." => self.typings[previous].map(|ty| self.members(ty, typed)).unwrap_or_default(),
            _ if self.expects_new_name(context, offset) => Choices::new(),
            _ => self.in_scope(offset),
        }
    }

    /// Whether a word in this context, at that place, is one that is being declared.
    fn expects_new_name(&self, context: Context, offset: usize) -> bool {
        let skeleton = &self.skeleton;
        let Some(previous) = context.previous else { return false };
        let Lexeme { range, directive, .. } = &skeleton.lexemes[previous];
        if let Some(hash) = *directive {
            // A macro's parameters touch its name, which comes after `#` and `define`.
            let name = hash + 2;
            let is_parameter = context.bracket == Some(name + 1)
                && skeleton.lexemes[name].range.end == skeleton.start(name + 1);
            if previous <= name || is_parameter {
                return previous != name && skeleton.text(hash + 1) == "define";
            }
        }
        let is_block_name = skeleton.begins_block(previous)
            && skeleton.word_at(offset).is_some_and(|word| skeleton.text(word + 1) == "{");
        is_block_name
            || skeleton.type_before(context).is_some_and(|ty| {
                // An unknown word on the line above is more likely the end of an unfinished statement.
                let is_stray = self.meanings[ty].is_none()
                    && !skeleton.is_one_line(range.end.min(offset)..offset);
                self.is_type(ty) && !is_stray
            })
    }

    fn choice(&self, meaning: Meaning<'_>, offset: usize) -> Option<Completion> {
        let (kind, detail) = match meaning {
            Meaning::Declared(entity) => {
                (self.survey.kind(entity), self.survey.declaration(entity))
            }
            Meaning::Unchecked(at) => (self.unchecked_kind(at), self.unchecked_declaration(at)),
            Meaning::Macro(name) => (Kind::Macro, self.macro_text(self.macro_at(name, offset)?)),
            Meaning::Builtin(_) | Meaning::Swizzle(_) => return None,
        };
        Some(Completion {
            kind,
            nearness: Nearness::Global,
            detail,
            note: self.documentation(meaning, offset),
        })
    }

    /// What may follow a `.` after a value of this type.
    fn members(&self, typing: Typing, typed: &str) -> Choices {
        let tree = &self.survey.tree;
        let mut choices = Choices::new();
        for (&(_, name), &field) in self.fields.iter().filter(|((owner, _), _)| *owner == typing) {
            choices.extend(self.choice(field, 0).map(|choice| (name.to_owned(), choice)));
        }
        let Typing::Checked(ty) = typing else { return choices };
        if tree.types.is_array(ty) && tree.has(Feature::ArrayValues) {
            choices.insert("length".into(), Completion::new(Kind::Function, "int length()"));
        }
        if self.survey.is_per_vertex(ty) {
            for row in self.survey.per_vertex_members() {
                let member = Completion::new(Kind::Field, self.survey.builtin_declaration(row));
                choices.insert(row.name.into(), Completion { note: summary(row).into(), ..member });
            }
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
        let mut offer = |word: &str, kind, detail, note: &str| {
            let nearness =
                if kind == Kind::Keyword { Nearness::Keyword } else { Nearness::Language };
            choices.insert(
                word.to_owned(),
                Completion { kind, nearness, detail, note: note.to_owned() },
            );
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
                let is_type = matches!(row.role, variables::Role::TypeName);
                offer(
                    row.name,
                    if is_type { Kind::Struct } else { Kind::Variable },
                    declaration,
                    summary(row),
                );
            }
        }
        // What a dead group declares is there only for other code that is switched off.
        let is_dead = self.dead_group(offset).is_some();
        let unchecked = self.unchecked_scopes.names().filter(|_| is_dead);
        let mut own: Vec<_> = (self.scopes.names().chain(unchecked))
            .filter_map(|name| Some((name, self.visible(name, offset)?)))
            .collect();
        for (&name, definitions) in &self.macros {
            if survey.used_range(definitions[0].name).end < offset {
                own.push((name, Meaning::Macro(name)));
            }
        }
        // In the order of the text, what describes each lies near what described the last.
        own.sort_by_cached_key(|&(_, meaning)| {
            self.definition_of(meaning, offset).map(|name| name.start)
        });
        for (name, meaning) in own {
            let Some(choice) = self.choice(meaning, offset) else { continue };
            let nearness =
                if self.is_local(name, offset) { Nearness::Local } else { choice.nearness };
            choices.insert(name.to_owned(), Completion { nearness, ..choice });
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
