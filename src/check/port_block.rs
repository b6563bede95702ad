//! Blocks of inputs and of outputs (GLSL 4.60, section 4.3.9). Each member becomes a variable of its
//! own, as [`PortBlock`] shows.

use super::block::BlockKind;
use super::layout_words::Part;
use super::ports::WORD_BYTES;
use super::qualifiers::Kind;
use super::scope::Symbol;
use super::{ArraySize, Checker, Declarator, Members, Named, Qualifiers, Specifier};
use crate::diagnostic::{Code, Report};
use crate::lang::keywords::Qualifier;
use crate::lang::{Decorations, Feature, FeedbackPlace, Field, Interpolation, PortBlock, Rate};
use crate::lang::{Sampling, Type};
use crate::source::{Id, Name, Span};
use crate::tree::{Expr, ExprKind, Role, Storage, Variable};

/// What a block's members have unless they say otherwise, and where the next of them goes.
pub(super) struct Shared<'a> {
    pub qualifiers: &'a Qualifiers,
    pub storage: Storage,
    pub rate: Rate,
    stream: u8,
    feedback_buffer: u8,
    next_location: Option<u32>,
    next_feedback_offset: Option<u32>,
}

impl Checker<'_> {
    pub(super) fn check_port_block_head(
        &mut self,
        qualifiers: &Qualifiers,
        storage: Storage,
        name: Named,
    ) {
        const PLACE: &str = "a block of inputs or outputs";
        let facts = self.tree.stage.facts();
        let is_varying =
            if storage == Storage::Input { facts.reads_varyings } else { facts.writes_varyings };
        if !self.require(Feature::PortBlocks, name.span, "blocks of inputs or outputs") {
            return;
        }
        if !is_varying {
            let what = if storage == Storage::Input { "inputs" } else { "outputs" };
            let message = format!("the {what} of a {} shader cannot be a block", self.tree.stage);
            return self.error(Code::BLOCK, name.span, message);
        }
        // `patch` is of one kind with `centroid` and `sample`, which only members may have.
        let kinds: &[_] = if qualifiers.is_patch {
            &[Kind::Layout, Kind::Storage, Kind::Sampling]
        } else {
            &[Kind::Layout, Kind::Storage]
        };
        self.allow_only(qualifiers, kinds, PLACE);
        let parts = self.member_parts(storage) - Part::COMPONENT;
        self.allow_layout(qualifiers.layout, parts, PLACE);
    }

    fn member_parts(&self, storage: Storage) -> Part {
        self.port_parts(Role::Varying, storage) - Part::ORIGIN - Part::PIXEL_CENTER
    }

    pub(super) fn check_port_member(
        &mut self,
        storage: Storage,
        qualifiers: &Qualifiers,
        specifier: Specifier,
    ) {
        const PLACE: &str = "a member of this block";
        self.allow_only(qualifiers, super::globals::OF_VARYINGS, PLACE);
        self.allow_layout(qualifiers.layout, self.member_parts(storage), PLACE);
        let own = if storage == Storage::Input { Qualifier::In } else { Qualifier::Out };
        if let Some((_, span)) = qualifiers.storage().filter(|&(stated, _)| stated != own) {
            self.misplaced(span, PLACE);
        }
        if self.tree.types.holds_opaque(specifier.element) {
            let message = format!("a block cannot hold {}", self.opaque_noun(specifier.element));
            self.error(Code::SAMPLER, specifier.span, message);
        }
    }

    pub(super) fn declare_port_block(
        &mut self,
        qualifiers: &Qualifiers,
        kind: BlockKind,
        name: Named,
        mut members: Members,
        instance: Option<Declarator>,
    ) {
        let mut shared = self.shared_by_members(qualifiers, kind.storage, &members);
        if kind.is_builtin {
            return self.redeclare_per_vertex(&mut shared, name, &members, instance);
        }
        let own_qualifiers = std::mem::take(&mut members.qualifiers);
        let fields = members.fields.clone();
        let element = self.type_of_members(name, members);
        self.introduce_block(name, kind.storage, element);

        let unnamed = Declarator { name: Named { name: Name::EMPTY, ..name }, size: None };
        let Declarator { name: own, size } = instance.unwrap_or(unnamed);
        let specifier = Specifier { element, size: None, span: name.span, defines_struct: false };
        let mut ty = self.instance_type(specifier, size, shared.rate);
        if shared.rate == Rate::PerVertex {
            ty = self.vertex_array_type(kind.storage, ty, own.span);
        }
        let block = self.add_port_block(own, ty, &shared);
        let dimensions = self.tree.types.lengths(ty).count() as u8;
        let is_array = dimensions > u8::from(shared.rate == Rate::PerVertex);
        self.check_member_locations(&shared, &own_qualifiers, is_array, name.span);
        let record = PortBlock { name: name.name, span: name.span, instance: own.name, dimensions };
        let member_of = Some(self.tree.port_blocks.push(record));

        let mut follows_open_array = false;
        for (field, qualifiers) in fields.iter().zip(&own_qualifiers) {
            let ty = self.in_arrays_of(ty, field.ty);
            let mut member = Variable::new(field.name, field.span, ty, kind.storage);
            member.precision = field.precision;
            let interface_name = Some(self.member_name(name, field.name));
            self.decorate(&mut member, |decorations| {
                *decorations = Decorations { member_of, interface_name, ..*decorations };
            });
            self.qualify_member(&mut shared, qualifiers, field, &mut member);
            self.check_interface_type(&member);
            let id = self.tree.variables.push(member);
            self.await_lengths(id);
            if follows_open_array && self.setting(qualifiers.layout, Part::LOCATION).is_none() {
                self.await_location(id);
            }
            follows_open_array |= self.tree.types.contents(field.ty).has_open_array;
            self.add_declaration(id, None);
            if instance.is_none() {
                self.introduce(Named { name: field.name, span: field.span }, Symbol::Variable(id));
            }
        }
        if instance.is_some() {
            self.check_spelling(own);
            self.introduce(own, Symbol::Variable(block));
        }
    }

    /// `Block.member`. Each member repeats the block's name, so that counts as work.
    fn member_name(&mut self, block: Named, member: Name) -> Name {
        if !self.afford_search(self.text(block.name).len(), block.span) {
            return member;
        }
        let text = format!("{}.{}", self.text(block.name), self.text(member));
        self.tree.names.intern(&text)
    }

    /// Only the array that has an element for each vertex may lack its size.
    pub(super) fn instance_type(
        &mut self,
        block: Specifier,
        size: Option<ArraySize>,
        rate: Rate,
    ) -> Type {
        match rate {
            Rate::PerVertex => self.variable_type(block, size, None, true),
            Rate::Own | Rate::PerPatch => self.declared_type(block, size, None),
        }
    }

    fn shared_by_members<'a>(
        &mut self,
        qualifiers: &'a Qualifiers,
        storage: Storage,
        members: &Members,
    ) -> Shared<'a> {
        let layout = qualifiers.layout;
        let widest = members.fields.iter().max_by_key(|field| self.feedback_alignment(field.ty));
        Shared {
            qualifiers,
            storage,
            rate: self.rate(qualifiers, storage),
            stream: self.stream(layout, self.defaults.stream),
            feedback_buffer: self.feedback_buffer(layout, self.defaults.feedback_buffer),
            next_location: self.number(layout, Part::LOCATION),
            next_feedback_offset: widest.and_then(|field| self.feedback_offset(layout, field.ty)),
        }
    }

    /// In a block with no location, all the members have one or none has. In an array, none has.
    fn check_member_locations(
        &mut self,
        shared: &Shared<'_>,
        members: &[Qualifiers],
        is_array: bool,
        name: Span,
    ) {
        let is_located = |own: &&Qualifiers| self.setting(own.layout, Part::LOCATION).is_some();
        let located = members.iter().filter(is_located).count();
        if is_array && located != 0 {
            let report = Report::error(
                Code::LOCATION,
                name,
                "in an array of blocks, a member has no location",
            );
            self.report(report.help("give the block one"));
        } else if shared.next_location.is_none() && located != 0 && located != members.len() {
            let report = Report::error(Code::LOCATION, name, "only some members have a location");
            self.report(report.help("give the block one, or give each member one"));
        }
    }

    /// The variable that stands for the instance while the shader is read. Its members follow it.
    pub(super) fn add_port_block(
        &mut self,
        own: Named,
        ty: Type,
        shared: &Shared<'_>,
    ) -> Id<Variable> {
        let mut block = Variable::new(own.name, own.span, ty, Storage::PortBlock);
        self.decorate(&mut block, |decorations| decorations.rate = shared.rate);
        self.check_block_dimensions(&block);
        let id = self.tree.variables.push(block);
        if shared.rate == Rate::PerVertex {
            self.await_vertex_count(shared.storage, id);
        }
        id
    }

    /// `member`, inside the arrays that `block` has.
    pub(super) fn in_arrays_of(&mut self, block: Type, member: Type) -> Type {
        match self.tree.types.as_declared_array(block) {
            _ if block == Type::ERROR || member == Type::ERROR => Type::ERROR,
            Some((element, length)) => {
                let inner = self.in_arrays_of(element, member);
                self.tree.types.array_of(inner, length)
            }
            None => member,
        }
    }

    /// Gives a member what its own qualifiers say, and else what its block's do.
    pub(super) fn qualify_member(
        &mut self,
        shared: &mut Shared<'_>,
        own: &Qualifiers,
        field: &Field,
        member: &mut Variable,
    ) {
        let block = shared.qualifiers;
        member.interpolation = own.interpolation.unwrap_or(Interpolation::Smooth);
        member.sampling = own.sampling.unwrap_or(Sampling::Center);
        member.invariant_by_pragma = self.invariant_all && member.storage == Storage::Output;
        if let Some(span) = own.span(Kind::Invariant) {
            member.invariant = self.require_may_be_invariant(member, span);
        }
        if let Some(span) = own.span(Kind::Sampling).filter(|_| own.is_patch && !block.is_patch) {
            self.error(Code::BLOCK, span, "a member can be a `patch` only if its block is");
        }

        self.require_locations(own.layout, member);
        self.require_locations(block.layout, member);
        member.location = self.number(own.layout, Part::LOCATION).or(shared.next_location);
        shared.next_location = self.location_after(member, shared.rate);

        let component = self.component(own.layout, member);
        let feedback = self.member_feedback(shared, own, field);
        let Shared { rate, stream, .. } = *shared;
        let states_smooth = own.interpolation == Some(Interpolation::Smooth);
        self.decorate(member, |decorations| {
            *decorations =
                Decorations { component, rate, states_smooth, stream, feedback, ..*decorations };
        });
    }

    pub(super) fn location_after(&mut self, member: &Variable, rate: Rate) -> Option<u32> {
        let each_vertex = match rate {
            Rate::PerVertex => self.tree.types.part(member.ty, 0),
            Rate::Own | Rate::PerPatch => member.ty,
        };
        let end = member.location?.saturating_add(self.tree.types.contents(each_vertex).locations);
        if i32::try_from(end).is_err() {
            self.error(Code::LOCATION, member.span, "the locations of this must fit in an `int`");
        }
        Some(end)
    }

    /// If the block has an `xfb_offset`, every member is captured; else only one that has its own.
    fn member_feedback(
        &mut self,
        shared: &mut Shared<'_>,
        own: &Qualifiers,
        field: &Field,
    ) -> Option<FeedbackPlace> {
        let buffer = shared.feedback_buffer;
        for (part, inherited) in [(Part::STREAM, shared.stream), (Part::XFB_BUFFER, buffer)] {
            if let Some(stated) = self.setting(own.layout, part)
                && stated.number != u32::from(inherited)
            {
                let message = format!("this differs from the block's, which is {inherited}");
                self.error(Code::LAYOUT, stated.span, message);
            }
        }
        self.feedback_buffer(own.layout, buffer);
        let alignment = self.feedback_alignment(field.ty);
        let next =
            shared.next_feedback_offset.and_then(|end| end.checked_next_multiple_of(alignment));
        let offset = self.feedback_offset(own.layout, field.ty).or(next)?;
        if next.is_some() && self.require_capturable(field.ty, offset, field.span) {
            let bytes = self.tree.types.contents(field.ty).words.saturating_mul(WORD_BYTES);
            shared.next_feedback_offset = Some(offset.saturating_add(bytes));
        }
        Some(FeedbackPlace { buffer, offset })
    }

    /// The instance of such a block, if `id` is one or an element of one.
    pub(super) fn as_port_block(&self, id: Id<Expr>) -> Option<Id<Variable>> {
        let block = self.tree.root_variable(id).filter(|_| self.is_block(id))?;
        (self.tree.variables[block].storage == Storage::PortBlock).then_some(block)
    }

    /// `member`, with the subscripts that `block` has: `w[i]` for `data[i].w`.
    pub(super) fn with_subscripts_of(
        &mut self,
        block: Id<Expr>,
        member: Id<Variable>,
        span: Span,
    ) -> Id<Expr> {
        let ExprKind::Index(outer, index) = self.tree.exprs[block].kind else {
            return self.variable(member, span);
        };
        let array = self.with_subscripts_of(outer, member, span);
        self.subscript(array, index, span)
    }
}
