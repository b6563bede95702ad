//! Sends what is written to a draw buffer that the shader has not enabled to a variable of its own.
//! A loop may write `gl_FragData[i]` without the extension, but once it is unrolled, no text may.
//!
//! ```text
//! gl_FragData[1] = c;      =>     unused[1] = c;
//! ```

use crate::ir::{Builder, Class, Instruction, Op, Value};
use crate::lang::BuiltinVariable;
use crate::passes::Pass;
use crate::source::Name;

pub(super) const PASS: Pass =
    Pass { name: "drop-extra-colors", run: |ir, context| run(ir, context.layout.color_outputs) };

fn run(ir: &mut Builder<'_>, color_outputs: u32) -> bool {
    let Some(colors) = ir.builtin_place(BuiltinVariable::FragData) else { return false };
    let mut unused = None;
    for id in ir.instructions.ids() {
        if let (Op::Access, &[whole, index]) = (ir[id].op, ir.arguments(id))
            && whole == colors
            && ir.integer(index).is_some_and(|draw_buffer| draw_buffer >= color_outputs)
        {
            let unused = *unused.get_or_insert_with(|| add_zeroed_global(ir, colors));
            ir.set_arguments(id, &[unused, index]);
        }
    }
    unused.is_some()
}

/// It has the type and precision of `like`. The shader may read it before it writes it.
fn add_zeroed_global(ir: &mut Builder<'_>, like: Value) -> Value {
    let Instruction { ty, precision, .. } = ir[like];
    let place = ir.add_global(Name::EMPTY, ty, precision, Class::Private);
    let added = ir.declared[ir.declared.len() - 1];
    ir.globals[added].initial = Some(ir.zero(ty));
    place
}
