//! The declarations of global variables: those of the interface, and the shader's own.

use super::expressions::ANY;
use super::{Printer, TextFeature};
use crate::ir::{Class, Global, Module, Port};
use crate::lang::{Feature, Interpolation, Sampling};
use crate::source::Name;

/// An initial value with more vectors than this is named, since many globals may share it.
const MOST_SPELLED_OUT: u32 = 16;

/// The names that the other stage or the engine knows the shader by, which take up global scope.
pub(super) fn interface_names(ir: &Module<'_>) -> impl Iterator<Item = Name> {
    let globals = ir.declared.iter().map(|&id| &ir.globals[id]);
    let is_named_by_shader =
        |global: &&Global| global.class != Class::Private && global.class.builtin().is_none();
    globals.filter(is_named_by_shader).flat_map(|global| names_declared_by(ir, global))
}

/// The variable's own name, that of its block, and those of the members if it has none itself.
fn names_declared_by(ir: &Module<'_>, global: &Global) -> impl Iterator<Item = Name> {
    let block = match global.class {
        Class::Block { .. } => ir.types.as_struct(ir.types.without_array(ir[global.place].ty)),
        _ => None,
    };
    let variable_name = Some(global.name).filter(|&name| name != Name::EMPTY);
    let block_name = block.map(|block| block.name);
    let members = match block {
        Some(block) if variable_name.is_none() => &block.fields[..],
        _ => &[],
    };
    variable_name.into_iter().chain(block_name).chain(members.iter().map(|member| member.name))
}

impl Printer<'_> {
    /// It names the functions too, since the order of claims is: interface, functions, the rest.
    pub(super) fn declare_globals(&mut self) {
        let ir = self.ir;
        if ir.features.has(Feature::GlobalInAndOut) {
            self.need(TextFeature::Essl300Basics);
        }
        if let Some(count) = ir.view_count {
            self.need(TextFeature::Multiview);
            self.put("layout(num_views = ");
            self.number(count);
            self.put(") in;\n");
        }

        interface_names(ir).for_each(|name| self.names.reserve(name));
        let globals = ir.declared.iter().map(|&id| &ir.globals[id]);
        for global in globals.clone() {
            match (global.class, global.class.builtin()) {
                (Class::Private, _) => {}
                (Class::Block { .. }, _) => self.declare_block(global),
                (_, Some(builtin)) => self.declare_builtin(global, builtin),
                (_, None) => self.declare_interface_variable(global),
            }
        }

        let mut functions = ir.call_order.clone();
        functions.retain(|&function| !self.schedule.is_helper(function));
        self.names.name_functions(functions);

        for global in globals.filter(|global| matches!(global.class, Class::Private)) {
            self.declare_private(global);
        }
    }

    fn declare_private(&mut self, global: &Global) {
        let ir = self.ir;
        let place = &ir[global.place];
        let symbol = self.names.global(global.name);
        self.names.bind(global.place, symbol);
        self.declare(symbol, place.ty, place.precision);
        if let Some(initial) = global.initial {
            self.put(" = ");
            if ir.types.contents(place.ty).vectors > MOST_SPELLED_OUT {
                self.operand(initial, ANY);
            } else {
                self.spell_constant(place.ty, ir.scalars(initial).unwrap_or_default());
            }
        }
        self.put(";\n");
    }

    fn declare_block(&mut self, global: &Global) {
        let ir = self.ir;
        let ty = ir[global.place].ty;
        let Some(block) = ir.types.as_struct(ir.types.without_array(ty)) else { return };
        let row_major = global.declaration.row_major;

        self.need(TextFeature::Blocks);
        self.put(if row_major { "layout(std140, row_major)" } else { "layout(std140)" });
        self.put(" uniform ");
        let block_name = self.names.spelling(block.name);
        self.symbol(block_name);
        self.put(" {\n");
        for member in &block.fields {
            self.put("    ");
            if member.row_major != row_major && ir.types.contents(member.ty).has_matrix {
                self.put(if member.row_major {
                    "layout(row_major) "
                } else {
                    "layout(column_major) "
                });
            }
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

    /// An input, an output, or a uniform outside any block.
    fn declare_interface_variable(&mut self, global: &Global) {
        let ir = self.ir;
        let place = &ir[global.place];
        let symbol = self.names.spelling(global.name);
        self.names.bind(global.place, symbol);
        let element = ir.types.without_array(place.ty);
        if ir.types.as_struct(element).is_some_and(|definition| definition.name == Name::EMPTY) {
            self.define_struct(element, global.name);
        }

        // ESSL 3.00 has no order for `layout` and `invariant` together, so that gets its own line.
        let is_invariant = self.is_invariant(global);
        let location = global.declaration.location;
        match location {
            Some(location) => self.location(location, global.declaration.blend_index),
            None if is_invariant => self.put("invariant "),
            None => {}
        }
        match global.class.port() {
            Some(port) => self.port_qualifiers(global, port),
            None => self.put("uniform "),
        }
        self.declare(symbol, place.ty, place.precision);
        self.put(";\n");
        if is_invariant && location.is_some() {
            self.put("invariant ");
            self.symbol(symbol);
            self.put(";\n");
        }
    }

    pub(super) fn location(&mut self, location: u32, blend_index: Option<u8>) {
        self.need(TextFeature::Locations);
        self.put("layout(location = ");
        self.number(location);
        if let Some(index) = blend_index {
            self.need(TextFeature::BlendIndex);
            self.put(", index = ");
            self.number(index);
        }
        self.put(") ");
    }

    /// Whether the text says so. Where the language wants both ends of a varying to agree, and the
    /// source could not say it of the input, neither end does.
    pub(super) fn is_invariant(&self, global: &Global) -> bool {
        if !global.class.port().is_some_and(|port| port.invariant) {
            return false;
        }
        if self.dialect.has(TextFeature::EsslInvariance) {
            return true;
        }
        let is_builtin = global.class.builtin().is_some();
        let ends_must_agree = self.dialect.has(TextFeature::MatchedInvariance);
        let stage = self.ir.stage.facts();
        if matches!(global.class, Class::Input(_)) {
            return stage.reads_varyings && ends_must_agree && !is_builtin;
        }
        let input_can_agree = self.ir.features.has(Feature::InvarianceMatches);
        stage.writes_varyings && (is_builtin || !ends_must_agree || input_can_agree)
    }

    fn port_qualifiers(&mut self, global: &Global, port: Port) {
        if self.ir.types.contents(self.ir[global.place].ty).struct_depth > 0 {
            self.need(TextFeature::StructVaryings);
        }
        match port.interpolation {
            Interpolation::Smooth => {}
            Interpolation::Flat => self.put("flat "),
            Interpolation::NoPerspective => self.put("noperspective "),
        }
        match port.sampling {
            Sampling::Center => {}
            Sampling::Centroid => self.put("centroid "),
            Sampling::Sample => {
                self.need(TextFeature::SampleInputs);
                self.put("sample ");
            }
        }
        let is_input = matches!(global.class, Class::Input(_));
        if self.dialect.has(TextFeature::InAndOut) {
            self.put(if is_input { "in " } else { "out " });
        } else if is_input && !self.ir.stage.facts().reads_varyings {
            self.put("attribute ");
        } else {
            self.put("varying ");
        }
    }
}
