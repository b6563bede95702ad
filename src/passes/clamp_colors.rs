//! Holds the colours of the compatibility profile between 0 and 1 on their way to the rasteriser,
//! as GL does unless `CLAMP_VERTEX_COLOR` is switched off.
//!
//! ```text
//! void main() { ... }     =>     void main() { ... gl_FrontColor = clamp(gl_FrontColor, 0.0, 1.0); }
//! ```

use super::{Pass, globals};
use crate::ir::{Builder, Class};
use crate::lang::{Bits, Builtin, Feature, Precision, Type};

pub(super) const PASS: Pass = Pass {
    name: "clamp-colors",
    run: |ir, _| ir.features.has(Feature::FixedFunction) && ir.feeds_rasterizer && run(ir),
};

const COLORS: [&str; 4] =
    ["gl_FrontColor", "gl_BackColor", "gl_FrontSecondaryColor", "gl_BackSecondaryColor"];

pub(super) fn run(ir: &mut Builder<'_>) -> bool {
    let colors = globals::select(ir, |global| {
        matches!(global.class, Class::Output(_)) && COLORS.contains(&ir.name(global.name))
    });
    !colors.is_empty()
        && globals::before_outputs_are_sent(ir, ir.entry, |ir| {
            let [low, high] = [0.0, 1.0].map(|bound| ir.splat(Type::VEC4, Bits::from_f32(bound)));
            for &id in &colors {
                let place = ir.globals[id].place;
                let color = ir.load(place);
                let clamped =
                    ir.at(Some(Precision::High)).builtin(Builtin::Clamp, &[color, low, high]);
                ir.store(place, clamped);
            }
        })
}
