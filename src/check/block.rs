//! Uniform blocks and storage blocks (GLSL 4.60, sections 4.3.9 and 4.4.5), and what they have in
//! common with the blocks of inputs and outputs.

use super::layout_words::Part;
use super::qualifiers::Kind;
use super::scope::Symbol;
use super::{Checker, Declarator, Members, Named, Owner, Qualifiers, Specifier};
use crate::diagnostic::{Code, Report};
use crate::lang::keywords::Qualifier;
use crate::lang::{Decorations, Feature, Packing, Type};
use crate::source::{Id, Name};
use crate::tree::{Expr, ExprKind, Storage, Variable};

/// What a block's qualifiers say of its members.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct BlockKind {
    /// For a block of inputs or outputs, that of the members.
    pub(super) storage: Storage,
    /// Its matrices have this order unless they state one.
    pub(super) row_major: bool,
    pub(super) packing: Packing,
    /// It declares built-in variables again.
    pub(super) is_builtin: bool,
}

impl BlockKind {
    pub(super) fn is_of_ports(self) -> bool {
        matches!(self.storage, Storage::Input | Storage::Output)
    }
}

/// For a message: a block of this storage, and a member of one.
fn described(storage: Storage) -> [&'static str; 2] {
    match storage {
        Storage::Buffer => ["a storage block", "a storage block's member"],
        _ => ["a uniform block", "a uniform block's member"],
    }
}

impl Checker<'_> {
    /// Checks what stands before the `{`.
    pub fn begin_block_declaration(&mut self, qualifiers: &Qualifiers, name: Named) -> Owner {
        let storage = match qualifiers.storage() {
            Some((Qualifier::Buffer, _)) => Storage::Buffer,
            Some((Qualifier::In, _)) if self.is_native() => Storage::Input,
            Some((Qualifier::Out, _)) if self.is_native() => Storage::Output,
            _ => Storage::Block,
        };
        let is_builtin = self.is_native() && name.name == super::per_vertex::PER_VERTEX;
        let defaults = self.block_defaults(qualifiers, storage);
        let kind = BlockKind {
            storage,
            row_major: defaults.row_major,
            packing: defaults.packing,
            is_builtin,
        };
        if storage == Storage::Block && !self.has(Feature::UniformBlocks) {
            self.report(self.version_lacks(Feature::UniformBlocks, name.span, "uniform blocks"));
        } else if !self.is_global() {
            self.error(Code::BLOCK, name.span, "a block cannot be declared inside a function");
        } else if self.is_native() && kind.is_of_ports() {
            self.check_port_block_head(qualifiers, storage, name);
        } else if matches!(qualifiers.storage(), Some((Qualifier::Uniform | Qualifier::Buffer, _)))
            || qualifiers.is_partly_unseen
        {
            self.check_buffer_head(qualifiers, storage);
        } else if self.is_native() {
            let message = "a block must be `uniform`, `buffer`, `in` or `out`";
            self.error(Code::BLOCK, name.span, message);
        } else {
            let report = Report::error(Code::BLOCK, name.span, "a block must be `uniform`");
            self.report(report.help("declare inputs and outputs one by one, or as a struct"));
        }
        Owner::Block(kind)
    }

    fn check_buffer_head(&mut self, qualifiers: &Qualifiers, storage: Storage) {
        let [place, _] = described(storage);
        self.allow_only(qualifiers, buffer_qualifiers(storage), place);
        let parts = Part::BLOCK_DEFAULTS | Part::BINDING | Part::ALIGN;
        self.allow_layout(qualifiers.layout, parts, place);
        if let Some(span) = qualifiers.span(Kind::Precision) {
            self.tolerate(span, &format!("{place} has no precision"));
        }
    }

    /// What is asked of a member of a uniform or storage block, and not of a struct's field.
    pub(super) fn check_buffer_member(
        &mut self,
        storage: Storage,
        qualifiers: &Qualifiers,
        specifier: Specifier,
    ) {
        let [block, member] = described(storage);
        self.check_member_storage(storage, qualifiers);
        let parts = Part::MATRIX_ORDER | Part::LOCATION | Part::OFFSET | Part::ALIGN;
        self.allow_layout(qualifiers.layout, parts, member);
        if let Some(location) = self.setting(qualifiers.layout, Part::LOCATION) {
            self.tolerate(location.span, &format!("{member} has no location"));
        }
        if self.tree.types.holds_opaque(specifier.element) {
            let message = format!("{block} cannot hold {}", self.opaque_noun(specifier.element));
            self.error(Code::SAMPLER, specifier.span, message);
        }
    }

    /// A member may repeat its block's storage. Chromium also takes `flat in` and the like, and
    /// ignores them.
    fn check_member_storage(&mut self, storage: Storage, qualifiers: &Qualifiers) {
        if let Some((qualifier, span)) = qualifiers.storage()
            && qualifier == self.varying_qualifier()
            && qualifiers.says_how_to_interpolate()
            && !qualifiers.has(Kind::Invariant)
        {
            return self.tolerate(span, "a uniform block's member is not a varying");
        }
        let [_, member] = described(storage);
        self.allow_only(qualifiers, buffer_qualifiers(storage), member);
        let own = if storage == Storage::Buffer { Qualifier::Buffer } else { Qualifier::Uniform };
        if let Some((qualifier, span)) = qualifiers.storage()
            && qualifier != own
        {
            self.misplaced(span, member);
        }
    }

    /// Declares the block's name, and either its `instance` or each of its members.
    pub fn declare_block(
        &mut self,
        qualifiers: &Qualifiers,
        name: Named,
        mut members: Members,
        instance: Option<Declarator>,
    ) {
        let Owner::Block(kind) = members.owner else { return };
        if self.is_native() {
            if kind.is_of_ports() {
                return self.declare_port_block(qualifiers, kind, name, members, instance);
            }
            self.lay_out_members(qualifiers, kind, &mut members);
            if let Some(instance) = instance {
                self.require(Feature::BlockInstances, instance.name.span, "instance names");
            }
        }
        let member_names: Vec<Named> = members.names().collect();
        let element = self.type_of_members(name, members);
        self.introduce_block(name, kind.storage, element);

        // With no instance there is a variable all the same, for the members to be fields of.
        let unnamed = Declarator { name: Named { name: Name::EMPTY, ..name }, size: None };
        let Declarator { name: own, size } = instance.unwrap_or(unnamed);
        let specifier = Specifier { element, size: None, span: name.span, defines_struct: false };
        let ty = self.declared_type(specifier, size, None);
        let mut variable = Variable::new(own.name, own.span, ty, kind.storage);
        variable.row_major = kind.row_major;
        if self.is_native() {
            self.decorate_buffer(qualifiers, kind, &mut variable);
        }
        let id = self.tree.variables.push(variable);
        if self.has(Feature::ImplicitSizes) {
            self.await_sizes(id, None);
        }
        self.add_declaration(id, None);
        if instance.is_some() {
            self.check_spelling(own);
            self.introduce(own, Symbol::Variable(id));
        } else {
            self.introduce_members(id, member_names);
        }
    }

    fn decorate_buffer(&mut self, qualifiers: &Qualifiers, kind: BlockKind, block: &mut Variable) {
        let bindings = match kind.storage {
            Storage::Buffer => self.limits.native.max_shader_storage_buffer_bindings,
            _ => self.limits.native.max_uniform_buffer_bindings,
        };
        let binding = self.binding(qualifiers.layout, block.ty, bindings);
        self.check_block_dimensions(block);
        self.decorate(block, |decorations| {
            *decorations = Decorations {
                binding,
                packing: kind.packing,
                memory: qualifiers.memory,
                ..*decorations
            };
        });
    }

    /// ESSL has no arrays of arrays of blocks, even for each vertex (ESSL 3.20, section 4.3.9).
    pub(super) fn check_block_dimensions(&mut self, block: &Variable) {
        if !self.has(Feature::NestedVaryings) && self.tree.types.lengths(block.ty).count() > 1 {
            self.error(Code::BLOCK, block.span, "in ESSL a block cannot be an array of arrays");
        }
    }

    /// Under the native specs, blocks of different storages may share a name.
    pub(super) fn introduce_block(&mut self, name: Named, storage: Storage, ty: Type) {
        self.note_block(ty, storage);
        let is_new_to_storage = self.is_native() && self.block_names.insert((name.name, storage));
        if !(is_new_to_storage && matches!(self.scopes.find(name.name), Some(Symbol::Block(_)))) {
            self.introduce(name, Symbol::Block(ty));
        }
    }

    /// Makes a global name of each member of a block that has no instance name.
    fn introduce_members(&mut self, block: Id<Variable>, members: Vec<Named>) {
        let is_wrong = self.tree.variables[block].ty == Type::ERROR;
        for (at, member) in (0..).zip(members) {
            // A field may have the name of some built-in variables, but a global may not.
            if self.variable_row(member.name).is_some() {
                self.check_spelling(member);
            }
            let symbol = if is_wrong { Symbol::Broken } else { Symbol::Member(block, at) };
            self.introduce(member, symbol);
        }
    }

    /// Whether `id` is a whole block, or an array of them.
    pub(super) fn is_block(&self, id: Id<Expr>) -> bool {
        match self.tree.exprs[id].kind {
            ExprKind::Variable(variable) => matches!(
                self.tree.variables[variable].storage,
                Storage::Block | Storage::Buffer | Storage::PortBlock
            ),
            ExprKind::Index(base, _) => self.is_block(base),
            _ => false,
        }
    }
}

fn buffer_qualifiers(storage: Storage) -> &'static [Kind] {
    match storage {
        Storage::Buffer => &[Kind::Layout, Kind::Storage, Kind::Precision, Kind::Memory],
        _ => &[Kind::Layout, Kind::Storage, Kind::Precision],
    }
}
