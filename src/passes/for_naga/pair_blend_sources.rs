//! Declares the first colour of dual-source blending where the shader has only the second. WGSL
//! takes the two together or not at all.
//!
//! ```text
//!                                             layout(index = 0) out vec4 unused;
//! layout(index = 1) out vec4 weight;    =>    layout(index = 1) out vec4 weight;
//! ```

use crate::ir::{Builder, Class, Port, Wire};
use crate::passes::{Pass, shadow};

pub(super) const PASS: Pass = Pass { name: "pair-blend-sources", run: |ir, _| run(ir) };

fn run(ir: &mut Builder<'_>) -> bool {
    let [first, second] =
        [0, 1].map(|blend_index| Wire::Location { location: 0, component: 0, blend_index });
    let outputs_on = |ir: &Builder<'_>, wire| {
        shadow::select(ir, |it| matches!(it.class, Class::Output(port) if port.wire == wire))
    };
    let (&[], &[lone]) = (&outputs_on(ir, first)[..], &outputs_on(ir, second)[..]) else {
        return false;
    };
    let ty = ir[ir.globals[lone].place].ty;
    ir.make_global("unused", ty, Class::Output(Port::plain(first)));
    true
}
