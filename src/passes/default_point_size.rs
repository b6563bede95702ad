//! Makes points one pixel wide unless the shader says otherwise. Vulkan draws no points without a
//! size (VUID-VkGraphicsPipelineCreateInfo-topology-08773), and any shader may be used for them.
//! A later stage says what it draws, and needs a device feature to have a size at all.
//! It runs once the outputs have their temporaries.
//!
//! ```text
//! void main() { ... }     =>     void main() { PointSize = 1.0; ... }
//! ```

use super::{Pass, globals};
use crate::ir::{Builder, Global};
use crate::lang::{BuiltinVariable, Primitive, Type};
use crate::source::Stage;

pub(super) const PASS: Pass = Pass { name: "default-point-size", run: |ir, _| run(ir) };

fn run(ir: &mut Builder<'_>) -> bool {
    if !ir.feeds_rasterizer {
        return false;
    }
    let one = ir.float(1.0);
    if ir.builtin_place(BuiltinVariable::PointSize).is_some() {
        // The shader may write it on some paths only.
        let is_temporary = |global: &Global| {
            // That of `gl_in` is an array.
            ir[global.place].ty == Type::FLOAT
                && global.declaration.builtin == Some(BuiltinVariable::PointSize)
        };
        for temporary in globals::select(ir, is_temporary) {
            ir.globals[temporary].initial = Some(one);
        }
        return true;
    }
    let draws_points = ir.modes.point_mode || ir.modes.output_primitive == Some(Primitive::Points);
    if ir.stage != Stage::Vertex && !draws_points {
        return false;
    }
    let size = globals::declare_point_size(ir);
    if ir.stage == Stage::Geometry {
        // What an output holds is lost with each vertex.
        globals::before_outputs_are_sent(ir, ir.entry, |ir| ir.store(size, one));
    } else {
        ir.prepend(ir.functions[ir.entry].body, |ir| ir.store(size, one));
    }
    true
}
