//! Sends what is written to a draw buffer that the shader has not enabled to a variable of its own.
//! A loop may write `gl_FragData[i]` without the extension, but once it is unrolled, no text may.
//!
//! ```text
//! gl_FragData[1] = c;      =>     unused[1] = c;
//! ```

use crate::ir::{Builder, Class, Global, Op};
use crate::lang::BuiltinVariable;
use crate::passes::{Pass, shadow};
use crate::source::Name;

pub(super) const PASS: Pass =
    Pass { name: "drop-extra-colors", run: |ir, context| run(ir, context.layout.color_outputs) };

fn run(ir: &mut Builder<'_>, color_outputs: u32) -> bool {
    let is_colors = |global: &Global| global.class.builtin() == Some(BuiltinVariable::FragData);
    let Some(&colors) = shadow::select(ir, is_colors).first() else { return false };
    let (colors, mut unused) = (ir.globals[colors].place, None);
    for id in ir.instructions.ids() {
        if let (Op::Access, &[whole, index]) = (ir[id].op, ir.arguments(id))
            && whole == colors
            && ir.integer(index).is_some_and(|it| it >= color_outputs)
        {
            let unused = *unused.get_or_insert_with(|| {
                let (ty, precision) = (ir[colors].ty, ir[colors].precision);
                let place = ir.add_global(Name::EMPTY, ty, precision, Class::Private);
                let global = ir.declared[ir.declared.len() - 1];
                ir.globals[global].initial = Some(ir.zero(ty));
                place
            });
            ir.set_arguments(id, &[unused, index]);
        }
    }
    unused.is_some()
}
