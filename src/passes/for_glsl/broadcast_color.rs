//! Copies `gl_FragColor` to every draw buffer, for the versions of GLSL that lack it.
//!
//! ```text
//! gl_FragColor = c;      =>     color = c; gl_FragData = vec4[](color, color, ...);
//! ```

use crate::ir::{Builder, Edit, Global, Op, Wire};
use crate::lang::{BuiltinVariable, Type};
use crate::passes::{Pass, globals, outputs_to_temporaries};

pub(super) const PASS: Pass =
    Pass { name: "broadcast-color", run: |ir, context| run(ir, context.layout.color_outputs) };

fn run(ir: &mut Builder<'_>, draw_buffers: u32) -> bool {
    let is_color = |global: &Global| global.class.builtin() == Some(BuiltinVariable::FragColor);
    if draw_buffers < 2 || globals::select(ir, is_color).is_empty() {
        return false;
    }
    // This leaves only stores of the whole colour to the real output, and no loads.
    outputs_to_temporaries::run(ir, ir.entry);

    let output = globals::select(ir, is_color)[0];
    let Global { place, class, .. } = ir.globals[output];
    let array = ir.types.to_mut().array(Type::VEC4, draw_buffers);
    ir.globals[output].class = class.rewired(Wire::Builtin(BuiltinVariable::FragData));
    ir[place].ty = array;
    ir.rewrite(|ir, id| {
        if let (Op::Store, &[target, color]) = (ir[id].op, ir.arguments(id))
            && target == place
        {
            let colors = ir.emit(Op::Construct, array, &vec![color; draw_buffers as usize]);
            ir.set_arguments(id, &[place, colors]);
        }
        Edit::Keep
    })
}
