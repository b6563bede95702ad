//! What the skeleton tells of a declaration that the checker has not read.
//!
//! `at` is the index of the lexeme that is the declared name.

use super::guide::Typing;
use super::{Guide, Kind};
use crate::lang::Direction;
use crate::lang::keywords::Qualifier;
use crate::tree::Storage;

/// More of a declaration than this many lexemes is cut off.
const MOST_SHOWN: usize = 200;
/// How many lexemes after a `for` the end of a body with no braces is looked for.
const LONGEST_LOOP_BODY: usize = 200;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sort {
    Macro,
    /// Or a block.
    Struct,
    Function,
    /// Of a struct, or of a block with an instance name.
    Field,
    Variable,
}

impl Guide<'_> {
    pub(super) fn sort(&self, at: usize) -> Sort {
        let skeleton = &self.skeleton;
        let bracket = skeleton.context(at).bracket;
        let begins_definition = |ty| skeleton.text(ty) == "struct" || skeleton.begins_block(ty);
        match skeleton.declared_type(at) {
            None => Sort::Macro,
            Some(ty) if begins_definition(ty) && !skeleton.follows(at, "}") => Sort::Struct,
            _ if skeleton.text(at + 1) == "(" => Sort::Function,
            _ if bracket.is_some_and(|open| skeleton.owner(open).is_some())
                && !self.is_in_open_block(at) =>
            {
                Sort::Field
            }
            _ => Sort::Variable,
        }
    }

    pub(super) fn unchecked_kind(&self, at: usize) -> Kind {
        match self.sort(at) {
            Sort::Macro => Kind::Macro,
            Sort::Struct => Kind::Struct,
            Sort::Function => Kind::Function,
            Sort::Field => Kind::Field,
            Sort::Variable if self.unchecked_storage(at) == Storage::Const => Kind::Constant,
            Sort::Variable => Kind::Variable,
        }
    }

    /// The struct or block that it is a member of.
    pub(super) fn owner_of(&self, at: usize) -> Option<Typing> {
        self.typings[self.skeleton.owner(self.skeleton.context(at).bracket?)?]
    }

    /// Whether it is in a block with no instance name, whose members are global names.
    fn is_in_open_block(&self, at: usize) -> bool {
        let skeleton = &self.skeleton;
        skeleton.context(at).bracket.is_some_and(|open| {
            skeleton.owner(open).is_some_and(|name| skeleton.is_block_name(name))
                && skeleton.closer(open).is_some_and(|close| skeleton.text(close + 1) == ";")
        })
    }

    /// The bracket that begins its scope. A global has none.
    pub(super) fn scope_bracket(&self, at: usize) -> Option<usize> {
        self.skeleton.context(at).bracket.filter(|_| !self.is_in_open_block(at))
    }

    /// The offset at which its scope ends. `None` if that is the end of the text.
    pub(super) fn scope_end(&self, at: usize) -> Option<usize> {
        let skeleton = &self.skeleton;
        let open = self.scope_bracket(at)?;
        let mut close = skeleton.closer(open)?;
        // What is declared in parentheses lasts through the body after them.
        if skeleton.text(open) == "(" && skeleton.text(close + 1) == "{" {
            close = skeleton.closer(close + 1)?;
        } else if skeleton.follows(open, "for") {
            let last = skeleton.lexemes.len().min(close + LONGEST_LOOP_BODY);
            let end = (close..last).find(|&next| matches!(skeleton.text(next), ";" | "{"))?;
            close = skeleton.closer(end).unwrap_or(end);
        }
        Some(skeleton.lexemes[close].range.end)
    }

    /// For a variable.
    pub(super) fn unchecked_storage(&self, at: usize) -> Storage {
        let skeleton = &self.skeleton;
        let bracket = skeleton.context(at).bracket;
        if self.is_in_open_block(at) {
            let block = bracket.and_then(|open| skeleton.owner(open));
            return block.and_then(|name| self.stated_storage(name)).unwrap_or(Storage::Uniform);
        }
        if bracket.is_some_and(|open| skeleton.text(open) == "(" && !skeleton.follows(open, "for"))
        {
            return Storage::Parameter(Direction::In);
        }
        let ty = skeleton.declared_type(at);
        let is_instance =
            skeleton.follows(at, "}") && ty.is_some_and(|ty| skeleton.is_block_name(ty));
        match ty.and_then(|ty| self.stated_storage(ty)) {
            Some(Storage::Uniform) if is_instance => Storage::Block,
            Some(stated) => stated,
            None if bracket.is_some() => Storage::Local,
            None => Storage::Global,
        }
    }

    /// By the qualifiers before a type, or before the name of a block.
    pub(super) fn stated_storage(&self, ty: usize) -> Option<Storage> {
        self.skeleton.qualifiers(ty).find_map(|qualifier| {
            Some(match qualifier {
                Qualifier::Const => Storage::Const,
                Qualifier::Uniform => Storage::Uniform,
                Qualifier::Buffer => Storage::Buffer,
                Qualifier::Shared => Storage::Shared,
                Qualifier::Attribute | Qualifier::In => Storage::Input,
                Qualifier::Out => Storage::Output,
                Qualifier::Varying => self.survey.tree.varying_storage(),
                _ => return None,
            })
        })
    }

    /// As it is written, without a body or an initialiser.
    pub(super) fn unchecked_declaration(&self, at: usize) -> String {
        let skeleton = &self.skeleton;
        let Some(ty) = skeleton.declared_type(at) else {
            return self.definition_text(at);
        };
        let name = self.excerpt(at, skeleton.closer(at + 1).unwrap_or(at));
        let is_sized = skeleton.text(ty + 1) == "[";
        let end_of_type = skeleton.closer(ty + 1).filter(|_| is_sized).unwrap_or(ty);
        format!("{} {name}", self.excerpt(skeleton.head(ty), end_of_type))
    }

    /// The `#define` of the macro whose name is this lexeme.
    pub(super) fn definition_text(&self, at: usize) -> String {
        if at >= self.skeleton.lexemes.len() {
            return String::new();
        }
        format!("#define {}", self.excerpt(at, self.skeleton.end_of_directive(at)))
    }

    /// The text from one lexeme to another.
    pub(super) fn excerpt(&self, first: usize, last: usize) -> String {
        let shown = last.min(first + MOST_SHOWN);
        let more = if shown < last { " ..." } else { "" };
        format!("{}{more}", &self.skeleton.source[self.skeleton.span(first, shown)])
    }
}
