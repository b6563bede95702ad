//! Gives `gl_PointSize` a value in every vertex shader, and holds it to the largest that the device
//! reports. Some drivers misbehave if points are drawn with no size, and Android's and NVIDIA's
//! may draw them larger than they say they can.
//!
//! ```text
//! void main() { ... }     =>     void main() {
//!                                    gl_PointSize = 0.0;
//!                                    ...
//!                                    gl_PointSize = min(gl_PointSize, 64.0);
//!                                }
//! ```

use crate::ir::{Builder, Global};
use crate::lang::{Builtin, BuiltinVariable};
use crate::passes::{Pass, globals};

pub(super) const INITIALIZE: Pass = Pass {
    name: "initialize-point-size",
    run: |ir, context| context.workarounds.initialize_point_size && initialize(ir),
};

pub(super) const CLAMP: Pass = Pass {
    name: "clamp-point-size",
    run: |ir, context| context.workarounds.largest_point_size.is_some_and(|most| clamp(ir, most)),
};

fn initialize(ir: &mut Builder<'_>) -> bool {
    if !ir.feeds_rasterizer {
        return false;
    }
    if ir.builtin_place(BuiltinVariable::PointSize).is_none() {
        globals::declare_point_size(ir);
    }
    let zero = ir.float(0.0);
    let is_size = |global: &Global| global.class.builtin() == Some(BuiltinVariable::PointSize);
    for size in globals::select(ir, is_size) {
        ir.globals[size].initial = Some(zero);
    }
    true
}

fn clamp(ir: &mut Builder<'_>, largest: f32) -> bool {
    let Some(size) = ir.builtin_place(BuiltinVariable::PointSize) else { return false };
    let precision = ir[size].precision;
    globals::before_outputs_are_sent(ir, ir.entry, |ir| {
        let operands = [ir.load(size), ir.float(largest)];
        let clamped = ir.at(precision).builtin(Builtin::Min, &operands);
        ir.store(size, clamped);
    })
}
