//! Global variables: the interface, the built-in variables, and the shader's own.

use super::dialect::{DRAW_ID_UNIFORM, Feature};
use super::expressions::ANY;
use super::{GlslVersion, Printer};
use crate::ir::{Class, Declaration, Global, Port};
use crate::lang::{BuiltinVariable, DepthLayout, Interpolation, Sampling, Version};
use crate::source::{Name, Stage};

/// An initial value with more vectors than this is named, since many globals may share it.
const MOST_SPELLED_OUT: u32 = 16;

impl Printer<'_> {
    pub(super) fn declare_globals(&mut self) {
        let ir = self.ir;
        if self.dialect.source == Version::Essl300 {
            self.need(Feature::ESSL_300);
        }
        if let Some(count) = ir.view_count {
            self.need(Feature::MULTIVIEW);
            self.put(&format!("layout(num_views = {count}) in;\n"));
        }
        // The interface has first claim on names.
        let globals = ir.declared.iter().map(|&id| &ir.globals[id]);
        let interface = globals.clone().filter(|it| !matches!(it.class, Class::Private));
        interface.clone().for_each(|global| self.reserve_names(global));
        for global in interface {
            match global.class {
                Class::Block { .. } => self.block(global),
                _ if global.class.builtin().is_some() => self.declare_builtin(global),
                _ => self.interface_variable(global),
            }
        }
        self.names.name_functions();
        globals
            .filter(|it| matches!(it.class, Class::Private))
            .for_each(|global| self.private(global));
    }

    fn reserve_names(&mut self, global: &Global) {
        let element = self.ir.types.without_array(self.ir[global.place].ty);
        if global.name == Name::EMPTY {
            for field in self.ir.types.fields(element) {
                self.names.reserve(field.name);
            }
        } else if global.class.builtin().is_none() {
            let symbol = self.names.reserve(global.name);
            self.names.bind(global.place, symbol);
        }
    }

    fn private(&mut self, global: &Global) {
        let (place, symbol) = (self.ir[global.place], self.names.global(global.name));
        self.names.bind(global.place, symbol);
        self.declare(symbol, place.ty, place.precision);
        if let Some(initial) = global.initial {
            self.put(" = ");
            match self.ir.types.contents(place.ty).vectors > MOST_SPELLED_OUT {
                true => self.operand(initial, ANY),
                false => self.spelled(place.ty, self.ir.scalars(initial).unwrap_or_default()),
            }
        }
        self.put(";\n");
    }

    fn block(&mut self, global: &Global) {
        self.need(Feature::BLOCKS);
        let ty = self.ir[global.place].ty;
        let Some(block) = self.ir.types.as_struct(self.ir.types.without_array(ty)) else { return };
        let row_major = global.declaration.row_major;
        self.put(if row_major {
            "layout(std140, row_major) uniform "
        } else {
            "layout(std140) uniform "
        });
        let symbol = self.names.reserve(block.name);
        self.names.write(&mut self.out, symbol);
        self.put(" {\n");
        for field in &block.fields {
            self.put(match field.row_major {
                same if same == row_major || !self.ir.types.contents(field.ty).has_matrix => "    ",
                true => "    layout(row_major) ",
                false => "    layout(column_major) ",
            });
            self.field(field);
        }
        self.put("}");
        if global.name != Name::EMPTY {
            self.need(Feature::BLOCK_INSTANCES);
            self.put(" ");
            self.names.write_name(&mut self.out, global.name);
            self.array_size(ty);
        }
        self.put(";\n");
    }

    fn interface_variable(&mut self, global: &Global) {
        let (place, symbol) = (self.ir[global.place], self.names.reserve(global.name));
        let element = self.ir.types.without_array(place.ty);
        if self.ir.types.as_struct(element).is_some_and(|it| it.name == Name::EMPTY) {
            self.define_struct(element, global.name);
        }
        let Declaration { location, blend_index, .. } = global.declaration;
        location.into_iter().for_each(|location| self.layout(location, blend_index));
        match global.class.port() {
            Some(port) => self.port_qualifiers(global, port, location.is_some()),
            None => self.put("uniform "),
        }
        self.declare(symbol, place.ty, place.precision);
        self.put(";\n");
        if location.is_some() && global.class.port().is_some_and(|it| self.is_invariant(global, it))
        {
            self.put("invariant ");
            self.names.write(&mut self.out, symbol);
            self.put(";\n");
        }
    }

    fn layout(&mut self, location: u32, blend_index: Option<u8>) {
        self.need(Feature::LOCATIONS);
        self.put("layout(location = ");
        self.number(location);
        if let Some(index) = blend_index {
            self.need(Feature::BLEND_INDEX);
            self.put(", index = ");
            self.number(index);
        }
        self.put(") ");
    }

    /// Before 4.20 desktop GLSL wants the stages to agree on it, and ESSL 3.00 forbids that.
    fn is_invariant(&self, global: &Global, port: Port) -> bool {
        let Some(version) = self.dialect.desktop else { return port.invariant };
        let is_output = matches!(global.class, Class::Output(_));
        port.invariant
            && match (self.ir.stage, global.class.builtin()) {
                (Stage::Vertex, Some(_)) => true,
                (Stage::Vertex, None) => {
                    version >= GlslVersion::V420 || self.dialect.source == Version::Essl100
                }
                (_, builtin) => builtin.is_none() && !is_output && version < GlslVersion::V420,
            }
    }

    fn port_qualifiers(&mut self, global: &Global, port: Port, has_layout: bool) {
        let is_input = matches!(global.class, Class::Input(_));
        if self.ir.types.contents(self.ir[global.place].ty).struct_depth > 0 {
            self.need(Feature::STRUCT_VARYINGS);
        }
        if port.sampling == Sampling::Sample {
            self.need(Feature::SAMPLE_INPUTS);
        }
        let words = [
            (self.is_invariant(global, port) && !has_layout, "invariant "),
            (port.interpolation == Interpolation::Flat, "flat "),
            (port.interpolation == Interpolation::NoPerspective, "noperspective "),
            (port.sampling == Sampling::Centroid, "centroid "),
            (port.sampling == Sampling::Sample, "sample "),
        ];
        self.out.extend(words.iter().filter(|it| it.0).map(|it| it.1));
        self.put(match (self.dialect.is_old(), is_input, self.ir.stage) {
            (true, true, Stage::Vertex) => "attribute ",
            (true, ..) => "varying ",
            (false, true, _) => "in ",
            (false, false, _) => "out ",
        });
    }

    /// What the dialect has in place of a built-in variable that it lacks.
    fn stand_in(&self, builtin: BuiltinVariable) -> Option<&'static str> {
        use BuiltinVariable::*;
        let is_core = self.dialect.desktop.is_some() && !self.dialect.is_old();
        Some(match builtin {
            FragColor if is_core => "webgl_FragColor",
            FragData if is_core => "webgl_FragData",
            SecondaryFragColor if self.dialect.desktop.is_some() => "webgl_SecondaryFragColor",
            SecondaryFragData if self.dialect.desktop.is_some() => "webgl_SecondaryFragData",
            FragDepth if self.dialect.desktop.is_some() => "gl_FragDepth",
            DrawId if self.dialect.emulates_draw_id => DRAW_ID_UNIFORM,
            _ => return None,
        })
    }

    pub(super) fn builtin_variable(&mut self, global: &Global) {
        let stand_in = global.class.builtin().and_then(|it| self.stand_in(it));
        self.put(stand_in.unwrap_or(self.ir.name(global.name)));
    }

    fn declare_builtin(&mut self, global: &Global) {
        use BuiltinVariable::*;
        let (Some(builtin), Some(port)) = (global.class.builtin(), global.class.port()) else {
            return;
        };
        let (ty, is_replaced) = (self.ir[global.place].ty, self.stand_in(builtin).is_some());
        let feature = match builtin {
            InstanceId => Some(Feature::INSTANCE_ID),
            ViewId => Some(Feature::MULTIVIEW),
            CullDistance => Some(Feature::CULL_DISTANCE),
            SampleId | SamplePosition | SampleMask | NumSamples => Some(Feature::SAMPLE_SHADING),
            SampleMaskIn => Some(Feature::SAMPLE_INPUTS),
            _ => None,
        };
        feature.into_iter().for_each(|it| self.need(it));
        let qualifiers = match (builtin, self.ir.depth_layout) {
            (FragColor | FragData, _) if is_replaced => Some("out "),
            (SecondaryFragColor | SecondaryFragData, _) if is_replaced => {
                self.layout(0, Some(1));
                Some("out ")
            }
            (DrawId, _) if is_replaced => Some("uniform "),
            (ClipDistance | CullDistance, _) if self.ir.stage == Stage::Vertex => Some("out "),
            (ClipDistance | CullDistance, _) => Some("in "),
            (FragDepth, DepthLayout::Greater) => Some("layout(depth_greater) out "),
            (FragDepth, DepthLayout::Less) => Some("layout(depth_less) out "),
            _ => None,
        };
        if let Some(qualifiers) = qualifiers {
            if builtin == FragDepth {
                self.need(Feature::DEPTH_LAYOUT);
            }
            self.put(qualifiers);
            self.type_name(ty);
            self.put(" ");
            self.builtin_variable(global);
            self.array_size(ty);
            self.put(";\n");
        }
        if self.is_invariant(global, port) {
            self.put("invariant ");
            self.builtin_variable(global);
            self.put(";\n");
        }
    }
}
