//! Inputs and outputs: their declarations and their qualifiers.

use super::builtin_variables::wired_builtin;
use super::layouts::{Qualifier, number};
use super::{Printer, Symbol, TextFeature};
use crate::ir::{Class, Global, Port};
use crate::lang::{Decorations, Feature, HAS_NATIVE_SPECS, Interpolation, Rate, Sampling, Type};
use crate::source::Name;

impl Printer<'_> {
    /// Gives a variable of the interface its name, and its struct one if that has none.
    pub(super) fn name_in_interface(&mut self, global: &Global) -> Symbol {
        let ir = self.ir;
        let symbol = self.names.spelling(global.name);
        self.names.bind(global.place, symbol);
        let element = ir.types.without_array(ir[global.place].ty);
        if ir.types.as_struct(element).is_some_and(|definition| definition.name == Name::EMPTY) {
            self.define_struct(element, global.name);
        }
        symbol
    }

    /// One outside any block.
    pub(super) fn declare_port(&mut self, global: &Global, port: Port) {
        let place = &self.ir[global.place];
        let symbol = self.name_in_interface(global);

        // ESSL 3.00 has no order for `layout` and `invariant` together, so that gets its own line.
        let is_invariant = self.is_invariant(global);
        let has_layout = self.port_layout(global);
        if is_invariant && !has_layout {
            self.put("invariant ");
        }
        if self.ir.types.contents(place.ty).struct_depth > 0 {
            self.need(TextFeature::StructVaryings);
        }
        self.interpolation(port);
        self.port_storage(global, port);
        self.extent.note_variable(&self.ir.types, place.ty);
        self.qualified_type(place.ty, place.precision);
        self.put(" ");
        self.symbol(symbol);
        let each_vertex = self.vertex_array(place.ty, port);
        self.array_size(each_vertex);
        self.put(";\n");
        if is_invariant && has_layout {
            self.put("invariant ");
            self.symbol(symbol);
            self.put(";\n");
        }
    }

    /// Says whether it has printed any.
    fn port_layout(&mut self, global: &Global) -> bool {
        let (location, blend_index) = (global.declaration.location, global.declaration.blend_index);
        let decorations = self.ir.decorations_of(global);
        self.need_location(location, blend_index);
        let [stream, feedback_buffer] = destination(decorations);
        self.layout(&[
            number("location", location),
            number("component", decorations.component),
            number("index", blend_index.filter(|_| location.is_some())),
            stream,
            feedback_buffer,
            feedback_offset(decorations),
        ])
    }

    pub(super) fn need_location(&mut self, location: Option<u32>, blend_index: Option<u8>) {
        if location.is_some() {
            self.need(TextFeature::Locations);
            // The extension that brings locations brings the qualifier too.
            if blend_index.is_some() && self.dialect.offer().is_none() {
                self.need(TextFeature::BlendIndex);
            }
        }
    }

    /// Prints the `[]` of an array that the stage gives its length, and gives the type without that.
    pub(super) fn vertex_array(&mut self, ty: Type, port: Port) -> Type {
        if HAS_NATIVE_SPECS && port.rate == Rate::PerVertex {
            self.put("[]");
            return self.ir.types.part(ty, 0);
        }
        ty
    }

    /// Whether the text says so. Where the language wants both ends of a varying to agree, and the
    /// source need not say it of the input, neither end does. Under a native spec, porting has seen to that.
    pub(super) fn is_invariant(&self, global: &Global) -> bool {
        if !global.class.port().is_some_and(|port| port.invariant) {
            return false;
        }
        let is_input = matches!(global.class, Class::Input(_));
        let ends_must_agree = self.dialect.has(TextFeature::MatchedInvariance);
        if self.dialect.has(TextFeature::EsslInvariance) {
            return !is_input || ends_must_agree;
        }
        let is_builtin = wired_builtin(global).is_some();
        let input_can_agree =
            self.ir.features.has(Feature::InvarianceMatches) || self.dialect.offer().is_some();
        let stage = self.ir.stage.facts();
        if is_input {
            return stage.reads_varyings && ends_must_agree && input_can_agree && !is_builtin;
        }
        stage.writes_varyings && (is_builtin || !ends_must_agree || input_can_agree)
    }

    pub(super) fn interpolation(&mut self, port: Port) {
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
    }

    pub(super) fn port_storage(&mut self, global: &Global, port: Port) {
        if port.rate == Rate::PerPatch {
            self.put("patch ");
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

/// The stream and the feedback buffer of an output. A block states them for all its members.
pub(super) fn destination(decorations: Decorations) -> [Qualifier; 2] {
    let stream = Some(decorations.stream).filter(|&stream| stream != 0);
    let buffer = decorations.feedback.map(|place| place.buffer);
    [number("stream", stream), number("xfb_buffer", buffer)]
}

pub(super) fn feedback_offset(decorations: Decorations) -> Qualifier {
    number("xfb_offset", decorations.feedback.map(|place| place.offset))
}
