//! Turns the initial values that GLSL cannot state into stores at the start of the entry point:
//! those of outputs, and arrays of zeros.
//!
//! ```text
//! out vec4 colors[2] = 0;      =>     void main() { colors[0] = vec4(0); colors[1] = vec4(0); ... }
//! ```

use crate::ir::{Builder, Class, Global, Op, Value};
use crate::lang::BuiltinVariable;
use crate::passes::Pass;

pub(super) const PASS: Pass =
    Pass { name: "initialize-at-entry", run: |ir, context| run(ir, context.layout.color_outputs) };

fn run(ir: &mut Builder<'_>, color_outputs: u32) -> bool {
    let mut changed = false;
    ir.prepend(ir.functions[ir.entry].body, |ir| {
        for position in 0..ir.declared.len() {
            let id = ir.declared[position];
            let Some(initial) = ir.globals[id].initial else { continue };
            let global = ir.globals[id];
            let is_output = matches!(global.class, Class::Output(_));
            let has_array_of_zeros =
                ir[initial].op == Op::Zero && ir.types.contents(ir[initial].ty).has_array;
            if is_output && ir.stage.facts().writes_colors {
                store_color(ir, &global, initial, color_outputs);
            } else if is_output || has_array_of_zeros {
                ir.store(global.place, initial);
            } else {
                continue;
            }
            ir.globals[id].initial = None;
            changed = true;
        }
    });
    changed
}

/// An array of colours takes constant subscripts only, so no loop can fill it.
fn store_color(ir: &mut Builder<'_>, output: &Global, value: Value, color_outputs: u32) {
    let Some((_, mut length)) = ir.types.as_array(ir[value].ty) else {
        return ir.store(output.place, value);
    };
    // The text may name only the draw buffers that are enabled.
    if output.class.builtin() == Some(BuiltinVariable::FragData) {
        length = length.min(color_outputs);
    }
    for element in 0..length {
        let place = ir.part(output.place, element);
        let part = ir.part(value, element);
        ir.store(place, part);
    }
}
