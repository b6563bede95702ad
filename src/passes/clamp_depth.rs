//! Holds the depth that a shader writes between 0 and 1. OpenGL ES does so itself; Vulkan leaves
//! the rest undefined.
//!
//! ```text
//! void main() { ... }     =>     void main() { ... gl_FragDepth = clamp(gl_FragDepth, 0.0, 1.0); }
//! ```

use super::{Pass, globals};
use crate::ir::Builder;
use crate::lang::{Builtin, BuiltinVariable, Precision};

pub(super) const PASS: Pass = Pass { name: "clamp-depth", run: |ir, _| run(ir) };

fn run(ir: &mut Builder<'_>) -> bool {
    let Some(depth) = ir.builtin_place(BuiltinVariable::FragDepth) else { return false };
    globals::before_outputs_are_sent(ir, ir.entry, |ir| {
        let operands = [ir.load(depth), ir.float(0.0), ir.float(1.0)];
        let clamped = ir.at(Some(Precision::High)).builtin(Builtin::Clamp, &operands);
        ir.store(depth, clamped);
    })
}
