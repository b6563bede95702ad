//! Has each stage declare every location that either has. Direct3D joins the stages register by
//! register, so an input that one left out would move all that follow it, and the position.
//!
//! ```text
//!                                             layout(location = 0) in vec3 unused;
//! layout(location = 1) in vec2 uv;     =>     layout(location = 1) in vec2 uv;
//!                                             in vec4 gl_FragCoord;
//! ```

use super::builtin_varyings::fragment_position;
use super::pack_ports::varying_location;
use crate::interface::Layout;
use crate::ir::{Builder, Class, Port, Wire};
use crate::passes::Pass;

pub(super) const PASS: Pass =
    Pass { name: "match-signatures", run: |ir, context| run(ir, context.layout) };

fn run(ir: &mut Builder<'_>, layout: &Layout) -> bool {
    let mut missing = layout.crossing.with_builtins().0;
    for (_, global) in ir.declared_globals() {
        if let Some(location) = varying_location(ir, &global) {
            missing.retain(|&(other, _)| other != location);
        }
    }
    let count_before = ir.declared.len();
    for (location, carrier) in missing {
        let port = Port {
            interpolation: carrier.interpolation,
            sampling: carrier.sampling,
            ..Port::plain(Wire::Location { location, component: 0, blend_index: 0 })
        };
        let is_input = ir.stage.facts().follows_rasterizer;
        let class = if is_input { Class::Input(port) } else { Class::Output(port) };
        ir.make_global("unused", layout.crossing.type_of(carrier), class);
    }
    if ir.stage.facts().follows_rasterizer {
        fragment_position(ir);
    }
    ir.declared.len() > count_before
}
