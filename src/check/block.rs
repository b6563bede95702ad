//! Uniform blocks (ESSL 3.00, section 4.3.7).

use super::layout::Part;
use super::qualifiers::Kind;
use super::scope::Symbol;
use super::{Checker, Declarator, Members, Named, Owner, Qualifiers, Specifier};
use crate::diagnostic::{Code, Report};
use crate::lang::keywords::Qualifier;
use crate::lang::{Feature, Type, words};
use crate::source::{Id, Name};
use crate::tree::{Expr, ExprKind, Storage, Variable};

const BLOCK: &str = "a uniform block";
const MEMBER: &str = "a uniform block's member";

impl Checker<'_> {
    /// Checks what stands before the `{`.
    pub fn begin_block_declaration(&mut self, qualifiers: &Qualifiers, name: Named) -> Owner {
        if !self.has(Feature::UniformBlocks) {
            self.report(self.version_lacks(Feature::UniformBlocks, name.span, "uniform blocks"));
        } else if !self.is_global() {
            self.error(Code::BLOCK, name.span, "a block cannot be declared inside a function");
        } else if !matches!(qualifiers.storage(), Some((Qualifier::Uniform, _)))
            && !qualifiers.is_partly_unseen
        {
            let report = Report::error(Code::BLOCK, name.span, "a block must be `uniform`");
            self.report(report.help("declare inputs and outputs one by one, or as a struct"));
        } else {
            self.allow_only(qualifiers, &[Kind::Layout, Kind::Storage, Kind::Precision], BLOCK);
            self.allow_layout(qualifiers.layout, &[Part::MatrixOrder, Part::Packing], BLOCK);
            if let Some(span) = qualifiers.span(Kind::Precision) {
                self.tolerate(span, "a uniform block has no precision");
            }
        }
        Owner::Block { row_major: self.is_row_major(qualifiers, self.default_row_major) }
    }

    /// What is asked of a block's member, and not of a struct's field.
    pub(super) fn check_block_member(&mut self, qualifiers: &Qualifiers, specifier: Specifier) {
        self.check_member_storage(qualifiers);
        self.allow_layout(qualifiers.layout, &[Part::MatrixOrder, Part::Location], MEMBER);
        if let Some(location) = self.layout(qualifiers.layout).location {
            self.tolerate(location.span, "a uniform block's member has no location");
        }
        if self.tree.types.holds_opaque(specifier.element) {
            self.error(Code::SAMPLER, specifier.span, "a uniform block cannot hold a sampler");
        }
    }

    /// A member may repeat `uniform`. Chromium also takes `flat in` and the like, and ignores them.
    fn check_member_storage(&mut self, qualifiers: &Qualifiers) {
        if let Some((storage, span)) = qualifiers.storage()
            && storage == self.varying_qualifier()
            && qualifiers.says_how_to_interpolate()
            && !qualifiers.has(Kind::Invariant)
        {
            return self.tolerate(span, "a uniform block's member is not a varying");
        }
        self.allow_only(qualifiers, &[Kind::Layout, Kind::Storage, Kind::Precision], MEMBER);
        if let Some((storage, span)) = qualifiers.storage()
            && storage != Qualifier::Uniform
        {
            self.misplaced(span, MEMBER);
        }
    }

    /// Declares the block's name, and either its `instance` or each of its members.
    pub fn declare_block(&mut self, name: Named, members: Members, instance: Option<Declarator>) {
        let member_names: Vec<Named> = members.names().collect();
        let row_major = members.owner == Owner::Block { row_major: true };
        let element = self.type_of_members(name, members);
        self.introduce(name, Symbol::Block(element));

        // With no instance there is a variable all the same, for the members to be fields of.
        let unnamed = Declarator { name: Named { name: Name::EMPTY, ..name }, size: None };
        let Declarator { name: own, size } = instance.unwrap_or(unnamed);
        let specifier = Specifier { element, size: None, span: name.span, defines_struct: false };
        let ty = self.declared_type(specifier, size, None);
        let variable =
            Variable { row_major, ..Variable::new(own.name, own.span, ty, Storage::Block) };
        let id = self.tree.variables.push(variable);
        self.add_declaration(id, None);
        if instance.is_some() {
            self.check_spelling(own);
            self.introduce(own, Symbol::Variable(id));
        } else {
            self.introduce_members(id, member_names);
        }
    }

    /// Makes a global name of each member of a block that has no instance name.
    fn introduce_members(&mut self, block: Id<Variable>, members: Vec<Named>) {
        let is_wrong = self.tree.variables[block].ty == Type::ERROR;
        for (at, member) in (0..).zip(members) {
            // A field may have the name of some built-in variables, but a global may not.
            if words::variable(member.name).is_some() {
                self.check_spelling(member);
            }
            let symbol = if is_wrong { Symbol::Broken } else { Symbol::Member(block, at) };
            self.introduce(member, symbol);
        }
    }

    /// Whether `id` is a whole uniform block, or an array of them.
    pub(super) fn is_block(&self, id: Id<Expr>) -> bool {
        match self.tree.exprs[id].kind {
            ExprKind::Variable(variable) => self.tree.variables[variable].storage == Storage::Block,
            ExprKind::Index(base, _) => self.is_block(base),
            _ => false,
        }
    }
}
