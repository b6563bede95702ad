//! The built-in block `gl_PerVertex`: `gl_in`, `gl_out`, and declaring it again with fewer members
//! (GLSL 4.60, section 7.1).

use super::port_block::Shared;
use super::scope::Symbol;
use super::{Checker, Declarator, Members, Named, Specifier};
use crate::diagnostic::{Code, Report};
use crate::lang::variables::Row;
use crate::lang::{Feature, Length, Rate, Struct, Type, words};
use crate::source::{Id, Map, Name, Span};
use crate::tree::{Expr, Storage, Variable};

pub(super) const PER_VERTEX: Name = words::known("gl_PerVertex");
const INPUTS: Name = words::known("gl_in");
const OUTPUTS: Name = words::known("gl_out");
const POSITION: Name = words::known("gl_Position");

/// The members that the shader has named so far, by their storage and name.
pub(super) type PerVertex = Map<(Storage, Name), Id<Variable>>;

impl Checker<'_> {
    /// The variable for `gl_in` or `gl_out`, as it is if it is not declared again.
    pub(super) fn add_vertex_array(&mut self, storage: Storage, named: Named) -> Id<Variable> {
        let element = self.per_vertex_type(named.span);
        let unsized_array = self.tree.types.array_of(element, Length::Unsized);
        let ty = self.vertex_array_type(storage, unsized_array, named.span);
        let mut block = Variable::new(named.name, named.span, ty, Storage::PortBlock);
        self.decorate(&mut block, |decorations| decorations.rate = Rate::PerVertex);
        let id = self.tree.variables.push(block);
        self.await_vertex_count(storage, id);
        self.scopes.bind_builtin(named.name, id);
        id
    }

    /// It has no fields: its members are found by their rows.
    fn per_vertex_type(&mut self, span: Span) -> Type {
        self.tree.types.add_struct(Struct { name: PER_VERTEX, span, fields: Vec::new() })
    }

    /// Whether the block has this member, unless it is declared again without it.
    fn is_per_vertex_member(&self, row: &Row) -> bool {
        // The position is in `gl_in` and `gl_out` even where it is no variable by itself.
        row.is_per_vertex && (self.has(row.needs) || row.name == self.text(POSITION))
    }

    fn is_redeclared(&self, storage: Storage) -> bool {
        let modes = &self.tree.modes;
        match storage {
            Storage::Input => modes.redeclares_vertex_inputs,
            _ => modes.redeclares_vertex_outputs,
        }
    }

    /// Whether a member of the outputs' block is a variable by itself here, and has not been left out.
    pub(super) fn has_bare_member(&self, name: Name) -> bool {
        let facts = self.tree.stage.facts();
        let is_kept = !self.is_redeclared(Storage::Output)
            || self.per_vertex.contains_key(&(Storage::Output, name));
        facts.follows_rasterizer || facts.may_feed_rasterizer && is_kept
    }

    /// `gl_in[i].name` or `gl_out[i].name`; `None` if `block` is neither of those.
    pub(super) fn select_per_vertex(
        &mut self,
        base: Id<Expr>,
        block: Id<Variable>,
        named: Named,
        span: Span,
    ) -> Option<Id<Expr>> {
        let Variable { name, ty, .. } = self.tree.variables[block];
        let storage = match name {
            INPUTS => Storage::Input,
            OUTPUTS => Storage::Output,
            _ => return None,
        };
        let row = self.variable_row(named.name).filter(|row| row.is_per_vertex)?;
        let member = match self.per_vertex.get(&(storage, named.name)) {
            Some(&member) => member,
            None if !self.is_per_vertex_member(row) => {
                return Some(self.fail(self.unavailable(named, &[row.needs])));
            }
            None if self.is_redeclared(storage) => return Some(self.fail(self.left_out(named))),
            None => self.add_member_of(ty, storage, row, named),
        };
        Some(self.with_subscripts_of(base, member, span))
    }

    #[cold]
    pub(super) fn left_out(&self, Named { name, span }: Named) -> Report {
        let message = format!("`gl_PerVertex` is declared again without `{}`", self.text(name));
        Report::error(Code::BUILTIN_REDECLARATION, span, message).help("add it to that block")
    }

    /// `block` is the type of `gl_in` or `gl_out`, or of the outputs' block with no instance.
    fn add_member_of(
        &mut self,
        block: Type,
        storage: Storage,
        row: &Row,
        named: Named,
    ) -> Id<Variable> {
        let mut member = self.builtin_of_row(row, named, storage);
        member.ty = self.in_arrays_of(block, member.ty);
        if self.tree.types.is_array(block) {
            self.decorate(&mut member, |decorations| decorations.rate = Rate::PerVertex);
        }
        let id = self.register_builtin(row, member);
        self.per_vertex.insert((storage, named.name), id);
        id
    }

    /// `in gl_PerVertex { ... } gl_in[];` and the like.
    pub(super) fn redeclare_per_vertex(
        &mut self,
        shared: &mut Shared<'_>,
        name: Named,
        members: &Members,
        instance: Option<Declarator>,
    ) {
        let storage = shared.storage;
        if let Some(fault) = self.fault_in_per_vertex(shared, instance) {
            return self.error(Code::BUILTIN_REDECLARATION, name.span, fault);
        }
        let modes = &mut self.tree.modes;
        modes.redeclares_vertex_inputs |= storage == Storage::Input;
        modes.redeclares_vertex_outputs |= storage == Storage::Output;

        let mut ty = self.per_vertex_type(name.span);
        if let Some(Declarator { name: own, size }) = instance {
            let specifier =
                Specifier { element: ty, size: None, span: name.span, defines_struct: false };
            ty = self.instance_type(specifier, size, Rate::PerVertex);
            if self.tree.types.lengths(ty).count() > 1 {
                self.error(
                    Code::BUILTIN_REDECLARATION,
                    own.span,
                    "this has just one pair of brackets",
                );
            }
            ty = self.vertex_array_type(storage, ty, own.span);
            let block = self.add_port_block(own, ty, shared);
            self.scopes.bind_builtin(own.name, block);
        }
        for (field, qualifiers) in members.fields.iter().zip(&members.qualifiers) {
            let named = Named { name: field.name, span: field.span };
            let row = self.variable_row(field.name).filter(|row| self.is_per_vertex_member(row));
            let Some(row) = row.filter(|_| !self.per_vertex.contains_key(&(storage, field.name)))
            else {
                let message = "`gl_PerVertex` takes only its own members, each of them once";
                self.error(Code::BUILTIN_REDECLARATION, field.span, message);
                continue;
            };
            let id = self.add_member_of(ty, storage, row, named);
            let mut member = self.tree.variables[id];
            if self.require_builtin_type(row, field.ty, named) {
                member.ty = self.in_arrays_of(ty, field.ty);
            }
            self.qualify_member(shared, qualifiers, field, &mut member);
            if member.location.is_some() {
                let message = "a member of `gl_PerVertex` has no location";
                self.error(Code::BUILTIN_REDECLARATION, field.span, message);
            }
            self.tree.variables[id] = member;
            if instance.is_none() {
                self.scopes.bind(field.name, Symbol::Variable(id));
            }
        }
    }

    fn fault_in_per_vertex(
        &self,
        shared: &Shared<'_>,
        instance: Option<Declarator>,
    ) -> Option<&'static str> {
        let is_input = shared.storage == Storage::Input;
        let wanted = match shared.rate {
            Rate::PerVertex if is_input => Some(INPUTS),
            Rate::PerVertex => Some(OUTPUTS),
            _ if is_input => return Some("this stage's inputs have no `gl_PerVertex`"),
            _ => None,
        };
        let is_named = wanted.is_some_and(|name| self.scopes.find(name).is_some())
            || self.per_vertex.keys().any(|&(storage, _)| storage == shared.storage);
        if instance.map(|instance| instance.name.name) != wanted {
            Some(match wanted {
                Some(INPUTS) => "this block's instance must be `gl_in[]`",
                Some(_) => "this block's instance must be `gl_out[]`",
                None => "this block has no instance name",
            })
        } else if is_named || self.is_redeclared(shared.storage) {
            Some("`gl_PerVertex` is declared again once, before any of it is named")
        } else {
            None
        }
    }

    /// Every stage that may feed the rasteriser has a position, if only the zero that it starts as.
    pub(super) fn add_position(&mut self) {
        if self.has(Feature::VertexOutputs)
            && self.scopes.find(POSITION).is_none()
            && self.has_bare_member(POSITION)
            && let Some(row) = words::variable(POSITION)
        {
            self.add_builtin(row, Named { name: POSITION, span: Span::default() });
        }
    }
}
