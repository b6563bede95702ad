//! What each stretch of a shader is, for an editor to colour it.

use std::ops::Range;

use super::Guide;
use super::comments::comments;
use super::guide::Meaning;
use super::unchecked::Sort;
use crate::check::Entity;
use crate::lang::keywords::Keyword;
use crate::lang::variables::Role;
use crate::lang::{Direction, Spec, words};
use crate::preprocess::{HOLE, Lexeme, TokenKind, lexemes};
use crate::source::Name;
use crate::tree::Storage;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Class {
    Type,
    Struct,
    Field,
    Function,
    Parameter,
    Variable,
    Macro,
    Keyword,
    Number,
    Operator,
    Comment,
}

#[derive(Clone, Copy, Default)]
pub struct Traits {
    pub is_declaration: bool,
    pub is_read_only: bool,
    pub is_built_in: bool,
    pub is_uniform: bool,
}

pub struct Highlight {
    pub range: Range<usize>,
    pub class: Class,
    pub traits: Traits,
}

const BUILT_IN: Traits =
    Traits { is_declaration: false, is_read_only: false, is_built_in: true, is_uniform: false };

/// What a grammar would make of a text, with nothing known of its names.
pub fn plain_highlights(text: &str) -> Vec<Highlight> {
    let all = lexemes(text);
    let plain = |range, class| Highlight { range, class, traits: Traits::default() };
    let mut highlights: Vec<_> =
        comments(text, &all).into_iter().map(|range| plain(range, Class::Comment)).collect();
    for (at, Lexeme { range, .. }) in all.iter().enumerate() {
        highlights.extend(plain_class(text, &all, at).map(|class| plain(range.clone(), class)));
    }
    highlights
}

fn plain_class(text: &str, all: &[Lexeme], at: usize) -> Option<Class> {
    let spelling = |at: usize| all.get(at).map_or("", |lexeme| &text[lexeme.range.clone()]);
    let Lexeme { kind, range, directive } = &all[at];
    match directive.map(|hash| (at - hash, spelling(hash + 1))) {
        Some((0 | 1, _)) => return Some(Class::Keyword),
        // The name of a file, or whatever a tool reads.
        Some((_, "include" | "pragma" | "error")) => return None,
        Some((_, "version" | "extension")) if *kind == TokenKind::Identifier => {
            return Some(Class::Keyword);
        }
        _ => {}
    }
    match kind {
        TokenKind::Int | TokenKind::Uint | TokenKind::Float | TokenKind::Double => {
            return Some(Class::Number);
        }
        TokenKind::Binary(_) | TokenKind::Assign(_) => return Some(Class::Operator),
        TokenKind::Increment | TokenKind::Decrement | TokenKind::Bang | TokenKind::Tilde => {
            return Some(Class::Operator);
        }
        TokenKind::Identifier if !text[..range.start].ends_with(HOLE) => {}
        _ => return None,
    }
    let word = spelling(at);
    // Only a script or a page gets these colours, and its shaders are WebGL's.
    let keyword = words::keyword_under(Spec::WebGl2, word);
    let is_condition =
        directive.is_some_and(|hash| spelling(hash + 1) != "define" || at == hash + 2);
    Some(match keyword {
        Some((_, Keyword::Type(_))) => Class::Type,
        Some(_) => Class::Keyword,
        None if is_condition && word == "defined" => Class::Keyword,
        None if is_condition => Class::Macro,
        None if at > 0 && spelling(at - 1) == "." => Class::Field,
        None if spelling(at + 1) == "(" => Class::Function,
        None => Class::Variable,
    })
}

impl Guide<'_> {
    /// For each name that has a meaning, in order.
    pub fn highlights(&self) -> impl Iterator<Item = Highlight> {
        (0..self.meanings.len()).filter_map(|at| {
            let (class, traits) = self.classify(at)?;
            let traits = Traits { is_declaration: self.is_declaration(at), ..traits };
            Some(Highlight { range: self.skeleton.span(at, at), class, traits })
        })
    }

    fn classify(&self, at: usize) -> Option<(Class, Traits)> {
        let plain = |class| Some((class, Traits::default()));
        if self.macro_parameters.contains(&self.skeleton.start(at)) {
            return plain(Class::Parameter);
        }
        match self.meanings[at]? {
            Meaning::Declared(Entity::Variable(id)) => {
                Some(stored_in(self.survey.tree.variables[id].storage))
            }
            Meaning::Declared(Entity::Function(_)) => plain(Class::Function),
            Meaning::Declared(Entity::Type(_)) => plain(Class::Struct),
            Meaning::Declared(Entity::Field(ty, _)) => {
                let of_block = self.survey.index.blocks.get(&ty).map(|&storage| stored_in(storage));
                Some((Class::Field, of_block.map(|(_, traits)| traits).unwrap_or_default()))
            }
            Meaning::Swizzle(_) => plain(Class::Field),
            Meaning::Unchecked(name) => match self.sort(name) {
                Sort::Macro => plain(Class::Macro),
                Sort::Struct => plain(Class::Struct),
                Sort::Function => plain(Class::Function),
                Sort::Field => plain(Class::Field),
                Sort::Variable => Some(stored_in(self.unchecked_storage(name))),
            },
            // A library gives the words of ESSL 1.00 to a later version as macros.
            Meaning::Macro(name) => match self.skeleton.known(name) {
                Some(_) if self.skeleton.keyword(at).is_some() => None,
                Some(known) => self.built_in(at, known).or(plain(Class::Macro)),
                None => plain(Class::Macro),
            },
            Meaning::Builtin(name) => self.built_in(at, name),
        }
    }

    fn built_in(&self, at: usize, name: Name) -> Option<(Class, Traits)> {
        if let Some(row) = words::variable(name) {
            let stage = self.survey.tree.stage;
            let is_written = match row.role {
                Role::Output(_) | Role::FixedOutput | Role::VertexOutputs => true,
                Role::Varying(_) | Role::FixedVarying => stage.facts().writes_varyings,
                Role::OutputOf(writer, _) => writer == stage,
                Role::Input(_) | Role::FixedInput | Role::VertexInputs => false,
                Role::Uniform(_) | Role::FixedUniform => false,
                Role::Constant(_) | Role::Constants(_) | Role::WorkGroupSize => false,
                Role::TypeName => return Some((Class::Struct, BUILT_IN)),
            };
            let is_uniform = matches!(row.role, Role::Uniform(_) | Role::FixedUniform);
            return Some((
                Class::Variable,
                Traits { is_read_only: !is_written, is_uniform, ..BUILT_IN },
            ));
        }
        match self.skeleton.keyword(at) {
            Some(Keyword::Type(_)) => Some((Class::Type, BUILT_IN)),
            _ => words::function(name).map(|_| (Class::Function, BUILT_IN)),
        }
    }
}

fn stored_in(storage: Storage) -> (Class, Traits) {
    let is_uniform = matches!(storage, Storage::Uniform | Storage::Block);
    let is_read_only = is_uniform
        || matches!(
            storage,
            Storage::Const | Storage::Input | Storage::Parameter(Direction::ConstIn)
        );
    let is_parameter = matches!(storage, Storage::Parameter(_));
    let class = if is_parameter { Class::Parameter } else { Class::Variable };
    (class, Traits { is_read_only, is_uniform, ..Traits::default() })
}
