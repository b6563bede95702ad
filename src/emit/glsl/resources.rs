//! What the engine binds: uniforms, images, atomic counters, and uniform and storage blocks.

use super::layouts::{flag, number, word};
use super::{Printer, TextFeature};
use crate::ir::{Class, Global, Module, Op, Value};
use crate::lang::{Decorations, Feature, HAS_NATIVE_SPECS, Memory, Packing};
use crate::source::{Map, Name};

impl Printer<'_> {
    /// One outside any block.
    pub(super) fn declare_uniform(&mut self, global: &Global) {
        let ir = self.ir;
        let place = &ir[global.place];
        let symbol = self.name_in_interface(global);
        if self.dialect.offer().is_some() {
            self.uniform_qualifiers(global, ir.decorations_of(global));
        }
        self.put("uniform ");
        self.declare(symbol, place.ty, place.precision);

        // Where the language has none, only an initialiser of zero has not been refused.
        let has_initializers =
            self.dialect.offer().is_some_and(|offer| offer.can_have(Feature::UniformInitializers));
        if let Some(constant) = global.declaration.initializer.filter(|_| has_initializers) {
            self.initializer(constant);
        }
        self.put(";\n");
    }

    fn uniform_qualifiers(&mut self, global: &Global, decorations: Decorations) {
        let location = global.declaration.location;
        if location.is_some() {
            self.need(TextFeature::Locations);
        }
        let is_counter = matches!(global.class, Class::Counter { .. });
        self.layout(&[
            number("location", location),
            number("binding", decorations.binding),
            number("offset", is_counter.then_some(decorations.offset)),
            word(decorations.format.map(|format| format.keyword())),
        ]);
        self.memory_qualifiers(decorations.memory);
    }

    pub(super) fn memory_qualifiers(&mut self, memory: Memory) {
        for keyword in memory.keywords().filter(|_| HAS_NATIVE_SPECS) {
            self.put(keyword);
            self.put(" ");
        }
    }

    pub(super) fn declare_block(&mut self, global: &Global) {
        let ir = self.ir;
        let ty = ir[global.place].ty;
        let Some(block) = ir.types.as_struct(ir.types.without_array(ty)) else { return };
        let row_major = global.declaration.row_major;
        let Decorations { packing, binding, memory, .. } = ir.decorations_of(global);
        // Reflection gives the offsets of `std140` for the packings that leave them to the driver.
        let packing = if packing == Packing::Std430 { packing } else { Packing::Std140 };

        self.need(TextFeature::Blocks);
        self.layout(&[
            word(Some(packing.keyword())),
            flag("row_major", row_major),
            number("binding", binding),
        ]);
        self.memory_qualifiers(memory);
        self.put(if matches!(global.class, Class::Buffer { .. }) { "buffer " } else { "uniform " });
        let block_name = self.names.spelling(block.name);
        self.symbol(block_name);
        self.put(" {\n");
        for member in &block.fields {
            let has_own_order =
                member.row_major != row_major && ir.types.contents(member.ty).has_matrix;
            let order = if member.row_major { "row_major" } else { "column_major" };
            self.put("    ");
            self.layout(&[flag(order, has_own_order), number("offset", member.offset)]);
            self.memory_qualifiers(member.memory - memory);
            self.declare_field(member);
        }
        self.put("}");

        if global.name != Name::EMPTY {
            self.need(TextFeature::BlockInstances);
            let instance_name = self.names.spelling(global.name);
            self.names.bind(global.place, instance_name);
            self.put(" ");
            self.symbol(instance_name);
            self.array_size(ty);
        }
        self.put(";\n");
    }
}

/// The memory qualifiers of each parameter that is still an image. No call may drop one but `restrict`, so
/// a parameter has those of all the images that it is given.
pub(super) fn memory_of_parameters(ir: &Module<'_>) -> Map<Value, Memory> {
    let mut found: Map<Value, Memory> = Map::default();
    if !ir.features.has(Feature::Images) {
        return found;
    }
    // A function comes after all that it calls, so going backwards its own parameters are known.
    for &caller in ir.call_order.iter().rev() {
        ir.walk(ir.functions[caller].body, &mut |id| {
            let Op::Call(callee) = ir[id].op else { return };
            let parameters = ir.parameters(ir.functions[callee].body);
            for (&parameter, &argument) in parameters.iter().zip(ir.arguments(id)) {
                if ir.types.without_array(ir[parameter].ty).is_storage_image() {
                    let given = memory_of_image(ir, &found, argument) - Memory::RESTRICT;
                    *found.entry(parameter).or_default() |= given;
                }
            }
        });
    }
    found
}

fn memory_of_image(ir: &Module<'_>, parameters: &Map<Value, Memory>, mut image: Value) -> Memory {
    while matches!(ir[image].op, Op::Access | Op::Extract | Op::Load) {
        image = ir.arguments(image)[0];
    }
    match ir.root_global(image) {
        Some(global) => ir.decorations_of(global).memory,
        None => parameters.get(&image).copied().unwrap_or_default(),
    }
}
