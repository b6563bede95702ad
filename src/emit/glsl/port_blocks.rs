//! Blocks of inputs and outputs, `gl_in` and `gl_out` among them, put together from their members.
//!
//! ```text
//! in vec2 uv[3];  in float w[3][2];      =>     in Data { vec2 uv; float w[2]; } data[];
//! w[i][j]                                       data[i].w[j]
//! ```

use super::builtin_variables::wired_builtin;
use super::layouts::number;
use super::ports::{destination, feedback_offset};
use super::{Offer, Printer, Symbol};
use crate::ir::{Class, Global, Module, Op, Value};
use crate::lang::{Decorations, Feature, HAS_NATIVE_SPECS, PortBlock, Rate, Type, words};
use crate::source::{Id, Name};

/// A member of an array of blocks. Its variable is printed as the block's instance.
#[derive(Clone, Copy)]
pub(super) struct Member {
    /// It follows so many subscripts.
    dimensions: u8,
    name: Symbol,
}

#[inline]
pub(super) fn block_of(ir: &Module<'_>, global: &Global) -> Option<Id<PortBlock>> {
    ir.decorations[global.declaration.decorations.filter(|_| HAS_NATIVE_SPECS)?].member_of
}

/// The type that a member has in its block, given that of its variable.
pub(super) fn member_type(ir: &Module<'_>, whole: Type, block: PortBlock) -> Type {
    (0..block.dimensions).fold(whole, |array, _| ir.types.part(array, 0))
}

/// Whether it is a member of a `gl_PerVertex` that the text declares again.
pub(super) fn is_in_vertex_block(ir: &Module<'_>, offer: &Offer, global: &Global) -> bool {
    let is_declared_again = match global.class {
        Class::Input(port) => port.rate == Rate::PerVertex && ir.modes.redeclares_vertex_inputs,
        Class::Output(_) => ir.modes.redeclares_vertex_outputs,
        _ => false,
    };
    is_declared_again
        && words::variable(global.name).is_some_and(|row| row.is_per_vertex)
        && (wired_builtin(global).is_some() || offer.is_compatibility)
        && offer.can_have(Feature::PortBlocks)
}

impl Printer<'_> {
    #[inline]
    pub(super) fn is_in_vertex_block(&self, global: &Global) -> bool {
        self.dialect.offer().is_some_and(|offer| is_in_vertex_block(self.ir, offer, global))
    }

    pub(super) fn declare_port_block(&mut self, block: PortBlock, members: &[Id<Global>]) {
        let members: Vec<Global> = members.iter().map(|&id| self.ir.globals[id]).collect();
        let name = self.names.spelling(block.name);
        let instance = (block.instance != Name::EMPTY).then(|| self.names.spelling(block.instance));
        // In a block with a location of its own, Mesa takes members that share one to overlap.
        let has_component = |member: &Global| self.ir.decorations_of(member).component.is_some();
        let is_packed = members.iter().any(has_component);
        let mut next_location = members[0].declaration.location.filter(|_| !is_packed);
        self.open_block(name, next_location, &members);
        // In an array of blocks, no member may have a location of its own.
        let is_per_vertex = self.ir.decorations_of(&members[0]).rate == Rate::PerVertex;
        let is_array = block.dimensions > u8::from(is_per_vertex);

        for member in &members {
            let ty = member_type(self.ir, self.ir[member.place].ty, block);
            let location = member.declaration.location;
            let is_implied = is_array || location == next_location && !is_packed;
            let taken = self.ir.types.contents(ty).locations;
            next_location = location.map(|location| location.saturating_add(taken));

            let symbol = self.names.spelling(member.name);
            self.declare_member(member, symbol, ty, location.filter(|_| !is_implied));
            self.name_member(member, symbol, instance, block.dimensions);
        }
        self.close_block(instance, block.dimensions, &members[0]);
    }

    /// The stages must agree on the members of `gl_PerVertex`, so those are in one order everywhere.
    pub(super) fn declare_vertex_blocks(&mut self) {
        if self.dialect.offer().is_none() {
            return;
        }
        let all = self.ir.declared_globals().map(|(_, global)| global);
        let mut members: Vec<Global> =
            all.filter(|global| self.is_in_vertex_block(global)).collect();
        let is_output = |global: &Global| matches!(global.class, Class::Output(_));
        members.sort_by_key(|member| (is_output(member), member.name));

        for members in members.chunk_by(|a, b| is_output(a) == is_output(b)) {
            let name = self.names.verbatim("gl_PerVertex");
            let instance = self.vertex_instance(&members[0]);
            let dimensions = u8::from(instance.is_some());
            self.open_block(name, None, members);
            for member in members {
                let whole = self.ir[member.place].ty;
                let ty = if instance.is_some() { self.ir.types.part(whole, 0) } else { whole };
                let symbol = self.names.verbatim(self.ir.name(member.name));
                self.declare_member(member, symbol, ty, None);
                self.name_member(member, symbol, instance, dimensions);
            }
            self.close_block(instance, dimensions, &members[0]);
        }
    }

    /// `gl_in` or `gl_out`, if a built-in variable is a member of one.
    fn vertex_instance(&mut self, member: &Global) -> Option<Symbol> {
        match member.class {
            Class::Input(port) if port.rate == Rate::PerVertex => {
                Some(self.names.verbatim("gl_in"))
            }
            Class::Output(port) if port.rate == Rate::PerVertex => {
                Some(self.names.verbatim("gl_out"))
            }
            _ => None,
        }
    }

    /// Has a built-in variable printed as `name`, behind `gl_in` or `gl_out` if it is in one.
    pub(super) fn name_builtin(&mut self, global: &Global, name: &str) {
        let name = self.names.verbatim(name);
        let instance = self.vertex_instance(global);
        self.name_member(global, name, instance, instance.is_some().into());
    }

    fn name_member(
        &mut self,
        member: &Global,
        name: Symbol,
        instance: Option<Symbol>,
        dimensions: u8,
    ) {
        let symbol = match instance {
            None => name,
            Some(instance) if dimensions == 0 => self.names.field_of(instance, name),
            Some(instance) => {
                self.members.insert(member.place, Member { dimensions, name });
                instance
            }
        };
        self.names.bind(member.place, symbol);
    }

    /// A subscript on `array` has been printed. If that was the last of a block's, the member follows.
    pub(super) fn member_after_subscript(&mut self, mut array: Value) {
        let ir = self.ir;
        let mut subscripts = 1;
        while ir[array].op == Op::Access {
            array = ir.arguments(array)[0];
            subscripts += 1;
        }
        if let Some(&Member { dimensions, name }) = self.members.get(&array)
            && subscripts == u32::from(dimensions)
        {
            self.put(".");
            self.symbol(name);
        }
    }

    fn open_block(&mut self, name: Symbol, location: Option<u32>, members: &[Global]) {
        let first = &members[0];
        let mut decorations = members.iter().map(|member| self.ir.decorations_of(member));
        let feedback = decorations.find_map(|decorations| decorations.feedback);
        let [stream, buffer] =
            destination(Decorations { feedback, ..self.ir.decorations_of(first) });
        self.layout(&[number("location", location), stream, buffer]);
        if let Some(port) = first.class.port() {
            self.port_storage(first, port);
        }
        self.symbol(name);
        self.put(" {\n");
    }

    fn declare_member(&mut self, member: &Global, name: Symbol, ty: Type, location: Option<u32>) {
        let decorations = self.ir.decorations_of(member);
        self.put("    ");
        self.layout(&[
            number("location", location),
            number("component", decorations.component),
            feedback_offset(decorations),
        ]);
        if self.is_invariant(member) {
            self.put("invariant ");
        }
        if let Some(port) = member.class.port() {
            self.interpolation(port);
        }
        self.declare(name, ty, self.ir[member.place].precision);
        self.put(";\n");
    }

    /// The block's arrays are the outermost of any `member`.
    fn close_block(&mut self, instance: Option<Symbol>, dimensions: u8, member: &Global) {
        self.put("}");
        if let (Some(instance), Some(port)) = (instance, member.class.port()) {
            self.put(" ");
            self.symbol(instance);
            let each_vertex = self.vertex_array(self.ir[member.place].ty, port);
            let own = usize::from(dimensions) - usize::from(port.rate == Rate::PerVertex);
            for length in self.ir.types.lengths(each_vertex).take(own) {
                self.length(length);
            }
        }
        self.put(";\n");
    }
}
