//! Gives the vertex and instance numbers GL's meaning in Direct3D, where neither includes the
//! draw's first one. It follows `vulkan-inputs`, and undoes its subtraction.
//!
//! ```text
//! gl_VertexID        =>     SV_VertexID + base_vertex
//! gl_InstanceID      =>     SV_InstanceID
//! ```

use crate::interface::Parameter;
use crate::ir::{Builder, Class};
use crate::lang::{BinaryOp, BuiltinVariable};
use crate::passes::Pass;
use crate::passes::globals::{self, load_parameter};

pub(super) const PASS: Pass = Pass { name: "direct3d-counts", run: |ir, _| run(ir) };

fn run(ir: &mut Builder<'_>) -> bool {
    let bases =
        globals::select(ir, |global| global.class == Class::PushConstant(Parameter::BaseInstance));
    // What `vulkan-inputs` subtracts becomes zero.
    for &id in &bases {
        globals::make_private(ir, id);
        ir.globals[id].initial = Some(ir.int(0));
    }
    let vertices =
        globals::select(ir, |global| global.class.builtin() == Some(BuiltinVariable::VertexId));
    ir.prepend(ir.functions[ir.entry].body, |ir| {
        for &id in &vertices {
            let was = globals::make_private(ir, id);
            let real = globals::declare_again(ir, was);
            let within_draw = ir.load(real);
            let base = load_parameter(ir, Parameter::BaseVertex);
            let number = ir.binary(BinaryOp::Add, within_draw, base);
            ir.store(was.place, number);
        }
    });
    !bases.is_empty() || !vertices.is_empty()
}
