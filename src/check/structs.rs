//! Structs, and the members that they and uniform blocks are made of.

use super::layout::Part;
use super::qualifiers::Kind;
use super::scope::Symbol;
use super::{Checker, Declarator, Named, Qualifiers, Specifier};
use crate::diagnostic::{Code, Report};
use crate::lang::keywords::Qualifier;
use crate::lang::limits::{STRUCT_DEPTH, STRUCT_FIELDS, WEBGL_STRUCT_DEPTH};
use crate::lang::{Feature, Field, Precision, Struct, Type, words};
use crate::source::Name;
use crate::tree::Storage;

/// The built-in variables whose names Chromium lets a field have.
const PER_VERTEX: [Name; 4] = [
    words::known("gl_Position"),
    words::known("gl_PointSize"),
    words::known("gl_ClipDistance"),
    words::known("gl_CullDistance"),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Owner {
    Struct,
    Block { row_major: bool },
}

pub(crate) struct Members {
    pub owner: Owner,
    /// Some of the text could not be read.
    pub is_incomplete: bool,
    fields: Vec<Field>,
}

impl Members {
    pub fn new(owner: Owner) -> Self {
        Self { owner, is_incomplete: false, fields: Vec::new() }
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
    pub fn member_kind(
        &mut self,
        owner: Owner,
        qualifiers: &Qualifiers,
        mut specifier: Specifier,
    ) -> MemberKind {
        let row_major = match owner {
            Owner::Struct => {
                self.allow_only(qualifiers, &[Kind::Precision], "a struct's field");
                false
            }
            Owner::Block { row_major } => {
                const PLACE: &str = "a uniform block's member";
                self.check_member_storage(qualifiers, PLACE);
                self.allow_layout(qualifiers.layout, &[Part::MatrixOrder, Part::Location], PLACE);
                if let Some((_, span)) = self.layout(qualifiers.layout).location {
                    self.tolerate(span, "a uniform block's member has no location");
                }
                if self.tree.types.contents(specifier.element).samplers > 0 {
                    self.error(
                        Code::SAMPLER,
                        specifier.span,
                        "a uniform block cannot hold a sampler",
                    );
                }
                self.layout(qualifiers.layout)
                    .row_major
                    .map_or(row_major, |(row_major, _)| row_major)
            }
        };
        if specifier.defines_struct {
            let message = "a struct cannot be defined inside another, or in a block";
            let report = Report::error(Code::STRUCT, specifier.span, message);
            self.report(report.help("define it first, and use its name here"));
        }
        let most = if self.has(Feature::DeepStructs) { STRUCT_DEPTH } else { WEBGL_STRUCT_DEPTH };
        if self.tree.types.contents(specifier.element).struct_depth >= most {
            self.error(
                Code::STRUCT,
                specifier.span,
                format!("structs may nest at most {most} deep"),
            );
            specifier.element = Type::ERROR;
        }
        self.refuse_void(&mut specifier);
        MemberKind { specifier, precision: self.precision(qualifiers, specifier), row_major }
    }

    /// A member may repeat `uniform`. Chromium also takes `flat in` and the like, and ignores them.
    fn check_member_storage(&mut self, qualifiers: &Qualifiers, place: &str) {
        let varying = if self.tree.varying_storage() == Storage::Output {
            Qualifier::Out
        } else {
            Qualifier::In
        };
        let is_interpolated = qualifiers.has(Kind::Interpolation) || qualifiers.has(Kind::Sampling);
        match qualifiers.storage() {
            Some((storage, span))
                if storage == varying && is_interpolated && !qualifiers.has(Kind::Invariant) =>
            {
                self.tolerate(span, "a uniform block's member is not a varying");
            }
            storage => {
                self.allow_only(qualifiers, &[Kind::Layout, Kind::Storage, Kind::Precision], place);
                if let Some((_, span)) = storage.filter(|it| it.0 != Qualifier::Uniform) {
                    self.misplaced(span, place);
                }
            }
        }
    }

    pub fn add_member(&mut self, members: &mut Members, kind: MemberKind, declarator: Declarator) {
        let Named { name, span } = declarator.name;
        match PER_VERTEX.contains(&name) {
            true => self.tolerate(span, "names that start with `gl_` are reserved"),
            false => self.check_spelling(declarator.name),
        }
        let ty = self.declared_type(kind.specifier, declarator.size, None);
        members.is_incomplete |= ty == Type::ERROR;
        members.fields.push(Field {
            row_major: kind.row_major,
            ..Field::new(name, span, ty, kind.precision)
        });
        if members.fields.len() == STRUCT_FIELDS + 1 {
            self.error(
                Code::TOO_LARGE,
                span,
                format!("there can be at most {STRUCT_FIELDS} fields"),
            );
        }
    }

    pub fn define_struct(&mut self, named: Named, members: Members) -> Type {
        let ty = self.type_of_members(named, members);
        if named.name != Name::EMPTY {
            self.introduce(named, Symbol::Struct(ty));
        }
        ty
    }

    pub(super) fn type_of_members(&mut self, named: Named, members: Members) -> Type {
        self.check_spelling(named);
        let Members { is_incomplete, fields, .. } = members;
        let ty = self.add_struct(Struct { name: named.name, span: named.span, fields });
        if is_incomplete { Type::ERROR } else { ty }
    }

    pub(super) fn add_struct(&mut self, definition: Struct) -> Type {
        let ty = self.tree.types.add_struct(definition);
        for at in 0..self.tree.types.part_count(ty) {
            let Field { name, span, .. } = self.tree.types.fields(ty)[at as usize];
            if let Some(first) = self.fields.insert((ty, name), at) {
                let first = self.tree.types.fields(ty)[first as usize].span;
                self.redeclared(Named { name, span }, Some(first));
            }
        }
        ty
    }
}
