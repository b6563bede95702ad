//! Copies `gl_FragColor` to every draw buffer, for the versions of GLSL that lack it.
//!
//! ```text
//! gl_FragColor = c;      =>     color = c; gl_FragData = vec4[](color, color, ...);
//! ```

use crate::ir::{Builder, Edit, Global, Op, Wire};
use crate::lang::{BuiltinVariable, Type};
use crate::passes::{Pass, outputs_to_temporaries, shadow};

pub(super) const PASS: Pass =
    Pass { name: "broadcast-color", run: |ir, context| run(ir, context.layout.color_outputs) };

fn run(ir: &mut Builder<'_>, count: u32) -> bool {
    let is_color = |global: &Global| global.class.builtin() == Some(BuiltinVariable::FragColor);
    if count < 2 || shadow::select(ir, is_color).is_empty() {
        return false;
    }
    outputs_to_temporaries::run(ir, ir.entry);
    let (id, ty) = (shadow::select(ir, is_color)[0], ir.types.to_mut().array(Type::VEC4, count));
    let Global { place, class, .. } = ir.globals[id];
    (ir.globals[id].class, ir[place].ty) =
        (class.rewired(Wire::Builtin(BuiltinVariable::FragData)), ty);
    ir.rewrite(|ir, id| {
        if let (Op::Store, &[target, color]) = (ir[id].op, ir.arguments(id))
            && target == place
        {
            let colors = ir.emit(Op::Construct, ty, &vec![color; count as usize]);
            ir.set_arguments(id, &[place, colors]);
        }
        Edit::Keep
    })
}
