//! The built-in variables: what each language calls them, and which of them must be declared.

use super::{Printer, TextFeature};
use crate::ir::{Class, Global};
use crate::lang::{BuiltinVariable, DepthLayout};

/// What stands for `gl_DrawID` where that is emulated.
pub(crate) const DRAW_ID_UNIFORM: &str = "angle_DrawID";

/// A variable, the feature that brings it, and what a language without that has in its place.
const STAND_INS: [(BuiltinVariable, TextFeature, &str); 5] = [
    (BuiltinVariable::FragColor, TextFeature::BuiltinColors, "webgl_FragColor"),
    (BuiltinVariable::FragData, TextFeature::BuiltinColors, "webgl_FragData"),
    (BuiltinVariable::SecondaryFragColor, TextFeature::EsslExtensions, "webgl_SecondaryFragColor"),
    (BuiltinVariable::SecondaryFragData, TextFeature::EsslExtensions, "webgl_SecondaryFragData"),
    (BuiltinVariable::FragDepth, TextFeature::EsslExtensions, "gl_FragDepth"),
];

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

impl Printer<'_> {
    fn stand_in(&self, builtin: BuiltinVariable) -> Option<&'static str> {
        if builtin == BuiltinVariable::DrawId {
            return self.dialect.emulates_draw_id.then_some(DRAW_ID_UNIFORM);
        }
        let &(_, feature, name) = STAND_INS.iter().find(|(replaced, ..)| *replaced == builtin)?;
        (!self.dialect.has(feature)).then_some(name)
    }

    pub(super) fn builtin_variable(&mut self, global: &Global) {
        let stand_in = global.class.builtin().and_then(|builtin| self.stand_in(builtin));
        self.put(stand_in.unwrap_or_else(|| self.ir.name(global.name)));
    }

    /// Most need no declaration, and for those it prints nothing.
    pub(super) fn declare_builtin(&mut self, global: &Global, builtin: BuiltinVariable) {
        use BuiltinVariable::*;
        if let Some(feature) = needed_feature(builtin) {
            self.need(feature);
        }
        let is_replaced = self.stand_in(builtin).is_some();
        match builtin {
            FragColor | FragData if is_replaced => self.declare_as("out ", global),
            SecondaryFragColor | SecondaryFragData if is_replaced => {
                self.location(0, Some(SECONDARY_INDEX));
                self.declare_as("out ", global);
            }
            DrawId if is_replaced => self.declare_as("uniform ", global),
            // Only a declaration gives these arrays a size.
            ClipDistance | CullDistance => {
                let is_input = matches!(global.class, Class::Input(_));
                self.declare_as(if is_input { "in " } else { "out " }, global);
            }
            FragDepth => self.declare_depth(global),
            _ => {}
        }
        if self.is_invariant(global) {
            self.put("invariant ");
            self.builtin_variable(global);
            self.put(";\n");
        }
    }

    fn declare_depth(&mut self, global: &Global) {
        let qualifiers = match self.ir.depth_layout {
            DepthLayout::Greater => "layout(depth_greater) out ",
            DepthLayout::Less => "layout(depth_less) out ",
            _ => return,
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
