//! Uniform blocks.

use super::layout::Part;
use super::qualifiers::Kind;
use super::scope::Symbol;
use super::{Checker, Declarator, Members, Named, Owner, Qualifiers, Specifier};
use crate::diagnostic::{Code, Report};
use crate::lang::keywords::Qualifier;
use crate::lang::{Feature, Type, words};
use crate::source::Name;
use crate::tree::{Storage, Variable};

impl Checker<'_> {
    pub fn begin_block_declaration(&mut self, qualifiers: &Qualifiers, name: Named) -> Owner {
        const PLACE: &str = "a uniform block";
        if !self.has(Feature::UniformBlocks) {
            self.report(self.version_lacks(Feature::UniformBlocks, name.span, "uniform blocks"));
        } else if !self.is_global() {
            self.error(Code::BLOCK, name.span, "a block cannot be declared inside a function");
        } else if !matches!(qualifiers.storage(), Some((Qualifier::Uniform, _))) {
            let report = Report::error(Code::BLOCK, name.span, "a block must be `uniform`");
            self.report(report.help("declare inputs and outputs one by one, or as a struct"));
        } else {
            self.allow_only(qualifiers, &[Kind::Layout, Kind::Storage, Kind::Precision], PLACE);
            self.allow_layout(qualifiers.layout, &[Part::MatrixOrder, Part::Packing], PLACE);
            if let Some((_, span)) = qualifiers.precision() {
                self.tolerate(span, "a uniform block has no precision");
            }
        }
        let row_major =
            self.layout(qualifiers.layout).row_major.map_or(self.default_row_major, |it| it.0);
        Owner::Block { row_major }
    }

    pub fn declare_block(&mut self, name: Named, members: Members, instance: Option<Declarator>) {
        let names: Vec<Named> = members.names().collect();
        let row_major = matches!(members.owner, Owner::Block { row_major: true });
        let element = self.type_of_members(name, members);
        self.introduce(name, Symbol::Block(element));
        let specifier = Specifier { element, size: None, span: name.span, defines_struct: false };
        let ty = self.declared_type(specifier, instance.and_then(|it| it.size), None);
        let own = instance.map_or(Named { name: Name::EMPTY, ..name }, |it| it.name);
        let id = self
            .tree
            .variables
            .push(Variable { row_major, ..Variable::new(own.name, own.span, ty, Storage::Block) });
        self.add_declaration(id, None);
        if instance.is_some() {
            self.check_spelling(own);
            return self.introduce(own, Symbol::Variable(id));
        }
        for (at, member) in (0..).zip(names) {
            if words::variable(member.name).is_some() {
                self.check_spelling(member);
            }
            self.introduce(
                member,
                if ty == Type::ERROR { Symbol::Broken } else { Symbol::Member(id, at) },
            );
        }
    }
}
