//! Declares the first colour of dual-source blending where the shader has only the second. WGSL
//! takes the two together or not at all.
//!
//! ```text
//!                                             layout(index = 0) out vec4 unused;
//! layout(index = 1) out vec4 weight;    =>    layout(index = 1) out vec4 weight;
//! ```

use crate::ir::{Builder, Class, Port, Wire};
use crate::passes::{Pass, globals};

pub(super) const PASS: Pass = Pass { name: "pair-blend-sources", run: |ir, _| run(ir) };

fn run(ir: &mut Builder<'_>) -> bool {
    let [first, second] =
        [0, 1].map(|blend_index| Wire::Location { location: 0, component: 0, blend_index });
    let [lone] = globals::outputs_on(ir, second)[..] else { return false };
    if !globals::outputs_on(ir, first).is_empty() {
        return false;
    }
    let ty = ir[ir.globals[lone].place].ty;
    ir.make_global("unused", ty, Class::Output(Port::plain(first)));
    true
}
