//! Turns the initial values that GLSL cannot state into stores at the start of the entry point:
//! those of outputs, and arrays of zeros.
//!
//! ```text
//! out vec4 colors[2] = 0;      =>     void main() { colors[0] = vec4(0); colors[1] = vec4(0); ... }
//! ```

use crate::ir::{Builder, Class, Op};
use crate::lang::BuiltinVariable;
use crate::passes::Pass;
use crate::source::Stage;

pub(super) const PASS: Pass =
    Pass { name: "initialize-at-entry", run: |ir, context| run(ir, context.layout.color_outputs) };

fn run(ir: &mut Builder<'_>, color_outputs: u32) -> bool {
    let mut changed = false;
    ir.prepend(ir.functions[ir.entry].body, |ir| {
        for at in 0..ir.declared.len() {
            let (id, global) = (ir.declared[at], ir.globals[ir.declared[at]]);
            let Some(initial) = global.initial else { continue };
            let (ty, is_output) = (ir[initial].ty, matches!(global.class, Class::Output(_)));
            if !(is_output || ir[initial].op == Op::Zero && ir.types.contents(ty).has_array) {
                continue;
            }
            (ir.globals[id].initial, changed) = (None, true);
            // A fragment output takes constant subscripts only.
            match ir.types.as_array(ty).filter(|_| is_output && ir.stage == Stage::Fragment) {
                Some((_, length)) => {
                    let is_color = global.class.builtin() == Some(BuiltinVariable::FragData);
                    for at in 0..if is_color { length.min(color_outputs) } else { length } {
                        let (element, zero) = (ir.part(global.place, at), ir.part(initial, at));
                        ir.store(element, zero);
                    }
                }
                None => ir.store(global.place, initial),
            }
        }
    });
    changed
}
