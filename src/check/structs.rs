//! Structs (ESSL 3.00, section 4.1.8), and the members that they and uniform blocks are made of.

use super::block::BlockKind;
use super::qualifiers::Kind;
use super::scope::Symbol;
use super::{Checker, Declarator, Named, Qualifiers, Specifier};
use crate::diagnostic::{Code, Report};

use crate::lang::limits::{STRUCT_DEPTH, STRUCT_FIELDS, WEBGL_STRUCT_DEPTH};
use crate::lang::{Feature, Field, Precision, Struct, Type, words};
use crate::source::{Name, Span};

/// The built-in variables whose names Chromium lets a field have.
const TOLERATED_FIELD_NAMES: [Name; 4] = [
    words::known("gl_Position"),
    words::known("gl_PointSize"),
    words::known("gl_ClipDistance"),
    words::known("gl_CullDistance"),
];

/// What a list of members belongs to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    Struct,
    Block(BlockKind),
}

/// A list of members that is being read.
pub(crate) struct Members {
    pub owner: Owner,
    /// Some of the text could not be read.
    pub is_incomplete: bool,
    pub(super) fields: Vec<Field>,
    /// Under the native specs, those of each member of a block.
    pub(super) qualifiers: Vec<Qualifiers>,
}

impl Members {
    pub fn new(owner: Owner) -> Self {
        Self { owner, is_incomplete: false, fields: Vec::new(), qualifiers: Vec::new() }
    }

    /// Stands for any number of members that are out of sight.
    pub fn add_unseen(&mut self, span: Span) {
        self.is_incomplete = true;
        self.fields.push(Field::new(words::UNSEEN, span, Type::ERROR, None));
        self.qualifiers.push(Qualifiers::default());
    }

    pub(super) fn names(&self) -> impl Iterator<Item = Named> {
        self.fields.iter().map(|field| Named { name: field.name, span: field.span })
    }
}

/// What the members of one declaration share.
#[derive(Clone, Copy)]
pub(crate) struct MemberKind {
    specifier: Specifier,
    precision: Option<Precision>,
    row_major: bool,
}

impl Checker<'_> {
    /// Checks the qualifiers and the type that start a declaration of members.
    pub fn member_kind(
        &mut self,
        owner: Owner,
        qualifiers: &Qualifiers,
        mut specifier: Specifier,
    ) -> MemberKind {
        let row_major = match owner {
            Owner::Struct => {
                self.allow_only(qualifiers, &[Kind::Precise, Kind::Precision], "a struct's field");
                if specifier.element == Type::ATOMIC_COUNTER {
                    self.error(
                        Code::STRUCT,
                        specifier.span,
                        "a struct cannot hold an atomic counter",
                    );
                }
                false
            }
            Owner::Block(kind) if self.is_native() && kind.is_of_ports() => {
                self.check_port_member(kind.storage, qualifiers, specifier);
                false
            }
            Owner::Block(kind) => {
                self.check_buffer_member(kind.storage, qualifiers, specifier);
                self.is_row_major(qualifiers, kind.row_major)
            }
        };
        if specifier.defines_struct && !self.has(Feature::NestedStructDefinitions) {
            let message = "a struct cannot be defined inside another, or in a block";
            let report = Report::error(Code::STRUCT, specifier.span, message);
            self.report(report.help("define it first, and use its name here"));
        }
        let most = if self.has(Feature::DeepStructs) { STRUCT_DEPTH } else { WEBGL_STRUCT_DEPTH };
        if self.tree.types.contents(specifier.element).struct_depth >= most {
            let message = format!("structs may nest at most {most} deep");
            self.error(Code::STRUCT, specifier.span, message);
            specifier.element = Type::ERROR;
        }
        self.refuse_void(&mut specifier);
        MemberKind { specifier, precision: self.precision(qualifiers, specifier), row_major }
    }

    pub fn add_member(
        &mut self,
        members: &mut Members,
        qualifiers: &Qualifiers,
        kind: MemberKind,
        declarator: Declarator,
    ) {
        let Named { name, span } = declarator.name;
        let block = match members.owner {
            Owner::Block(block) if self.is_native() => Some(block),
            _ => None,
        };
        if block.is_some_and(|block| block.is_builtin && block.is_of_ports()) {
            // It is checked against the built-in block's own.
        } else if TOLERATED_FIELD_NAMES.contains(&name) {
            self.tolerate(span, "names that start with `gl_` are reserved");
        } else {
            self.check_spelling(declarator.name);
        }
        let ty = match block {
            Some(block) => {
                members.qualifiers.push(*qualifiers);
                let may_lack_size = block.is_builtin || !block.is_of_ports();
                self.variable_type(kind.specifier, declarator.size, None, may_lack_size)
            }
            None => self.declared_type(kind.specifier, declarator.size, None),
        };
        members.is_incomplete |= ty == Type::ERROR || name == words::UNSEEN;
        members.fields.push(Field {
            row_major: kind.row_major,
            memory: qualifiers.memory,
            ..Field::new(name, span, ty, kind.precision)
        });
        // Only the first that is too many is reported.
        if members.fields.len() == STRUCT_FIELDS + 1 {
            let message = format!("there can be at most {STRUCT_FIELDS} fields");
            self.error(Code::TOO_LARGE, span, message);
        }
    }

    pub fn define_struct(&mut self, named: Named, members: Members) -> Type {
        let ty = self.type_of_members(named, members);
        if named.name != Name::EMPTY {
            self.introduce(named, Symbol::Struct(ty));
        }
        ty
    }

    /// The error type if any member is wrong or missing, since a use of that must pass in silence.
    pub(super) fn type_of_members(&mut self, named: Named, members: Members) -> Type {
        self.check_spelling(named);
        let Members { is_incomplete, fields, .. } = members;
        let ty = self.add_struct(Struct { name: named.name, span: named.span, fields });
        if is_incomplete { Type::ERROR } else { ty }
    }

    /// Makes the type, and lets its fields be found by name.
    pub(super) fn add_struct(&mut self, definition: Struct) -> Type {
        let ty = self.tree.types.add_struct(definition);
        for at in 0..self.tree.types.part_count(ty) {
            let Field { name, span, .. } = self.tree.types.fields(ty)[at as usize];
            if let Some(first) = self.field_numbers.insert((ty, name), at) {
                let first = self.tree.types.fields(ty)[first as usize].span;
                self.redeclared(Named { name, span }, Some(first));
            }
        }
        ty
    }
}
