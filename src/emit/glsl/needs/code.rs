//! What the functions need.

use std::ops::RangeInclusive;

use super::{Outcome, Survey};
use crate::emit::glsl::TextFeature;
use crate::ir::{Block, Class, Op, Value};
use crate::lang::{Builtin, Feature, GatherOffsets, ScalarKind};
use crate::passes::for_glsl::is_precise;
use crate::source::{Id, Name};

/// ESSL 3.00, section 7.3.
const TEXEL_OFFSETS: RangeInclusive<i32> = -8..=7;

impl Survey<'_> {
    pub(super) fn functions(&mut self) -> Outcome {
        for &id in &self.ir.call_order {
            let function = self.ir.functions[id];
            self.span = function.span;
            self.held_type(function.result)?;
            for &parameter in self.ir.parameters(function.body) {
                self.held_type(self.ir[parameter].ty)?;
                self.own_variable(self.ir[parameter].ty)?;
            }
            self.block(function.body)?;
        }
        Ok(())
    }

    fn block(&mut self, block: Id<Block>) -> Outcome {
        for &id in self.ir.code(block) {
            self.span = self.ir[id].span;
            match self.ir.as_control(id) {
                Some(control) => control.blocks().try_for_each(|inner| self.block(inner))?,
                None => self.instruction(id)?,
            }
        }
        Ok(())
    }

    fn instruction(&mut self, id: Value) -> Outcome {
        let ir = self.ir;
        let arguments = ir.arguments(id);
        if let (Op::Access, &[whole, index]) = (ir[id].op, arguments) {
            return self.subscript(whole, index);
        }
        self.held_type(ir[id].ty)?;
        for &argument in arguments.iter().filter(|&&argument| ir[argument].op.is_constant()) {
            self.held_type(ir[argument].ty)?;
        }
        self.need_if(is_precise(ir, id), Feature::PreciseQualifier, "`precise`")?;
        match (ir[id].op, arguments) {
            (Op::Local(_), _) => self.own_variable(ir[id].ty),
            (Op::Builtin(Builtin::Texture(texture)), &[sampler, ..]) => {
                self.call(Builtin::Texture(texture), arguments)?;
                let offset = texture.offset_argument(ir[sampler].ty);
                offset.map_or(Ok(()), |at| self.texel_offset(arguments[at]))
            }
            (Op::Builtin(function), _) => {
                self.call(function, arguments)?;
                let offset = ir.gather_offsets(id, GatherOffsets::One).map(|at| arguments[at]);
                self.need_if(
                    offset.is_some_and(|offset| !ir[offset].op.is_constant()),
                    Feature::ComputedGathers,
                    "gathers at a computed offset",
                )
            }
            (Op::Select, &[condition, then, otherwise]) if ir[condition].ty.is_vector() => {
                self.call(Builtin::Mix, &[otherwise, then, condition])
            }
            _ => Ok(()),
        }
    }

    /// A browser's device may have the least range that the language allows.
    fn texel_offset(&self, offset: Value) -> Outcome {
        let scalars = self.ir.scalars(offset).unwrap_or_default();
        if self.offer.spec.is_native()
            || scalars.iter().all(|bits| TEXEL_OFFSETS.contains(&bits.as_i32()))
        {
            return Ok(());
        }
        let (least, most) = TEXEL_OFFSETS.into_inner();
        self.refuse(format!("in a browser, a texture offset must be from {least} to {most}"))
    }

    /// The passes pick among samplers, images and colours, but not among blocks.
    fn subscript(&mut self, whole: Value, index: Value) -> Outcome {
        let ir = self.ir;
        let Some(global) = ir.root_global(whole).filter(|_| ir.integer(index).is_none()) else {
            return Ok(());
        };
        let block = ir.types.without_array(ir[global.place].ty);
        match global.class {
            _ if ir.types.without_array(ir[whole].ty) != block => Ok(()),
            Class::Block { .. } => {
                self.need(Feature::ComputedBlockIndex, "computed subscripts on uniform blocks")
            }
            Class::Buffer { .. } => {
                self.need(Feature::ComputedStorageIndex, "computed subscripts on storage blocks")
            }
            _ => Ok(()),
        }
    }

    fn call(&mut self, function: Builtin, arguments: &[Value]) -> Outcome {
        let (ir, offer) = (self.ir, self.offer);
        let is_printed_on_floats = function == Builtin::Clamp
            && ir[arguments[0]].ty.is_made_of(ScalarKind::Int)
            && !self.dialect.has(TextFeature::IntegerClamp);
        let spelling = offer.function(ir, function, arguments).filter(|_| !is_printed_on_floats);
        let Some(spelling) = spelling else { return Ok(()) };

        if !offer.can_have(spelling.needs) {
            let spell = |&argument: &Value| ir.types.display(ir[argument].ty, |name| ir.name(name));
            let types: Vec<String> = arguments.iter().map(spell).map(|ty| ty.to_string()).collect();
            let what = format!("`{}({})`", spelling.name, types.join(", "));
            return self.refuse(offer.lack(&what, |other| {
                other.way_to(other.function(ir, function, arguments)?.needs)
            }));
        }
        self.need(spelling.needs, spelling.name)?;
        self.need_if(
            function.interpolates() && self.is_field_or_component(arguments[0]),
            Feature::AnyInterpolants,
            "interpolation of a part of an input",
        )
    }

    /// Whether the way to a place goes through anything but arrays.
    fn is_field_or_component(&self, mut place: Value) -> bool {
        let ir = self.ir;
        while let (Op::Access, &[whole, _]) = (ir[place].op, ir.arguments(place)) {
            if !ir.types.is_array(ir[whole].ty) {
                return true;
            }
            place = whole;
        }
        let block = ir.root_global(place).and_then(|input| ir.decorations_of(input).member_of);
        block.is_some_and(|id| ir.port_blocks[id].instance != Name::EMPTY)
    }
}
