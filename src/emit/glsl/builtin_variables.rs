//! The built-in variables: what each language calls them, and which of them must be declared.

use super::layouts::{flag, number};
use super::{Dialect, Printer, TextFeature};
use crate::ir::{Class, Global, Port, Wire};
use crate::lang::{BuiltinVariable, DepthLayout, Interpolation, Rate};

/// What stands for `gl_DrawID` where that is emulated.
pub(crate) const DRAW_ID_UNIFORM: &str = "angle_DrawID";

/// A variable, the feature that brings it, and what a language without that has in its place.
const STAND_INS: [(BuiltinVariable, TextFeature, &str); 5] = [
    (BuiltinVariable::FragColor, TextFeature::BuiltinColors, "webgl_FragColor"),
    (BuiltinVariable::FragData, TextFeature::BuiltinColors, "webgl_FragData"),
    (BuiltinVariable::SecondaryFragColor, TextFeature::ExtNames, "webgl_SecondaryFragColor"),
    (BuiltinVariable::SecondaryFragData, TextFeature::ExtNames, "webgl_SecondaryFragData"),
    (BuiltinVariable::FragDepth, TextFeature::ExtNames, "gl_FragDepth"),
];

/// The IR calls these inputs of a fragment shader after the outputs that feed them.
const COLOR_INPUTS: [(&str, &str); 2] =
    [("gl_FrontColor", "gl_Color"), ("gl_FrontSecondaryColor", "gl_SecondaryColor")];

/// Dual-source blending takes its second colour from this index of the first location.
const SECONDARY_INDEX: u8 = 1;

fn needed_feature(builtin: BuiltinVariable) -> Option<TextFeature> {
    use BuiltinVariable::*;
    Some(match builtin {
        InstanceId => TextFeature::InstanceId,
        ViewId => TextFeature::Multiview,
        CullDistance => TextFeature::CullDistance,
        SampleId | SamplePosition | SampleMask | NumSamples => TextFeature::SampleShading,
        SampleMaskIn => TextFeature::SampleInputs,
        _ => return None,
    })
}

/// The built-in variable that a global is, even in `gl_in` or `gl_out`.
#[inline]
pub(super) fn wired_builtin(global: &Global) -> Option<BuiltinVariable> {
    match global.class.port() {
        Some(Port { wire: Wire::Builtin(builtin), .. }) => Some(builtin),
        _ => None,
    }
}

pub(super) fn stand_in(dialect: &Dialect, builtin: BuiltinVariable) -> Option<&'static str> {
    if builtin == BuiltinVariable::DrawId {
        return dialect.emulates_draw_id.then_some(DRAW_ID_UNIFORM);
    }
    let &(_, feature, name) = STAND_INS.iter().find(|(replaced, ..)| *replaced == builtin)?;
    let is_in_profile = feature == TextFeature::BuiltinColors && dialect.is_compatibility();
    (!dialect.has(feature) && !is_in_profile).then_some(name)
}

impl Printer<'_> {
    pub(super) fn builtin_variable(&mut self, global: &Global) {
        if let Some(symbol) = self.names.of(global.place) {
            return self.symbol(symbol);
        }
        let stand_in = global.class.builtin().and_then(|builtin| stand_in(&self.dialect, builtin));
        self.put(stand_in.unwrap_or_else(|| self.ir.name(global.name)));
    }

    /// Most need no declaration, and for those it prints nothing.
    pub(super) fn declare_builtin(&mut self, global: &Global, builtin: BuiltinVariable) {
        use BuiltinVariable::*;
        let is_replaced = stand_in(&self.dialect, builtin).is_some();
        match self.dialect.offer().filter(|_| builtin != ViewId) {
            Some(_) if is_replaced => {}
            Some(offer) => {
                let name = offer.variable(builtin).map(|spelling| spelling.name);
                self.name_builtin(global, name.unwrap_or(self.ir.name(global.name)));
            }
            None => needed_feature(builtin).into_iter().for_each(|feature| self.need(feature)),
        }
        // Only `gl_PerVertex` can say anything of a member of `gl_in` or `gl_out`.
        if global.class.builtin().is_none() {
            return;
        }
        match builtin {
            FragColor | FragData if is_replaced => self.declare_as("out ", global),
            SecondaryFragColor | SecondaryFragData if is_replaced => {
                self.need_location(Some(0), Some(SECONDARY_INDEX));
                self.layout(&[
                    number("location", Some(0_u32)),
                    number("index", Some(SECONDARY_INDEX)),
                ]);
                self.declare_as("out ", global);
            }
            DrawId if is_replaced => self.declare_as("uniform ", global),
            // Only a declaration gives these arrays a size.
            ClipDistance | CullDistance => {
                let is_input = matches!(global.class, Class::Input(_));
                self.declare_as(if is_input { "in " } else { "out " }, global);
            }
            FragDepth => self.declare_depth(global),
            FragCoord if self.dialect.offer().is_some() => self.declare_frag_coord(global),
            _ => {}
        }
        self.declare_invariance(global);
    }

    fn declare_invariance(&mut self, global: &Global) {
        if self.is_invariant(global) {
            self.put("invariant ");
            self.builtin_variable(global);
            self.put(";\n");
        }
    }

    /// Whether it is one of the compatibility profile, and the text is in that profile.
    #[inline]
    pub(super) fn is_fixed_function(&self, global: &Global) -> bool {
        self.dialect.is_compatibility() && self.ir.decorations_of(global).is_fixed_function
    }

    pub(super) fn declare_fixed_function(&mut self, global: &Global) {
        let ir = self.ir;
        let name = ir.name(global.name);
        let as_input = COLOR_INPUTS.iter().find(|(output, _)| *output == name);
        let as_input = as_input.filter(|_| ir.stage.facts().follows_rasterizer);
        self.name_builtin(global, as_input.map_or(name, |&(_, input)| input));

        let Some(port) = global.class.port().filter(|port| port.rate == Rate::Own) else { return };
        // Only a declaration gives `gl_TexCoord` a size.
        if port.interpolation != Interpolation::Smooth || ir.types.is_array(ir[global.place].ty) {
            self.interpolation(port);
            self.port_storage(global, port);
            self.declare_as("", global);
        }
        self.declare_invariance(global);
    }

    fn declare_frag_coord(&mut self, global: &Global) {
        let layout = self.ir.modes.frag_coord.unwrap_or_default();
        if self.layout(&[
            flag("origin_upper_left", layout.origin_upper_left),
            flag("pixel_center_integer", layout.pixel_center_integer),
        ]) {
            self.declare_as("in ", global);
        }
    }

    fn declare_depth(&mut self, global: &Global) {
        let qualifiers = match self.ir.depth_layout {
            DepthLayout::Greater => "layout(depth_greater) out ",
            DepthLayout::Less => "layout(depth_less) out ",
            DepthLayout::Unchanged => "layout(depth_unchanged) out ",
            DepthLayout::Any => return,
        };
        self.need(TextFeature::DepthLayouts);
        self.declare_as(qualifiers, global);
    }

    fn declare_as(&mut self, qualifiers: &str, global: &Global) {
        let ty = self.ir[global.place].ty;
        self.put(qualifiers);
        self.type_name(ty);
        self.put(" ");
        self.builtin_variable(global);
        self.array_size(ty);
        self.put(";\n");
    }
}
