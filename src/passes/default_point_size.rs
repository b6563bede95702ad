//! Makes points one pixel wide unless the shader says otherwise. Vulkan draws no points without a
//! size (VUID-VkGraphicsPipelineCreateInfo-topology-08773), and any shader may be used for them.
//! It runs once the outputs have their temporaries.
//!
//! ```text
//! void main() { ... }     =>     void main() { PointSize = 1.0; ... }
//! ```

use super::shadow;
use crate::ir::{Builder, Class, Port, Wire};
use crate::lang::{BuiltinVariable, Precision, Type};
use crate::source::Stage;

pub(super) fn run(ir: &mut Builder<'_>) -> bool {
    if ir.source.stage != Stage::Vertex {
        return false;
    }
    let one = ir.float(1.0);
    if shadow::builtin_place(ir, BuiltinVariable::PointSize).is_some() {
        // The shader may write it on some paths only.
        let variable = ir.source.builtin(BuiltinVariable::PointSize);
        if let Some(temporary) = variable.and_then(|id| shadow::of_variable(ir, id)) {
            ir.globals[temporary].initial = Some(one);
        }
        return true;
    }
    let name = ir.make_name("gl_PointSize".into());
    let class = Class::Output(Port::plain(Wire::Builtin(BuiltinVariable::PointSize)));
    let size = ir.add_global(name, Type::FLOAT, Some(Precision::High), class);
    ir.prepend(ir.functions[ir.entry].body, |ir| ir.store(size, one));
    true
}
