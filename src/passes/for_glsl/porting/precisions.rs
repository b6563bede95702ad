//! Notes which built-in variables and functions ESSL has at less than `highp`, in a shader that was
//! written without precisions. `keep-precision` then widens them where they are computed with.
//!
//! ```text
//! bitCount(x) * 1000      =>     highp int count = bitCount(x);  ...  count * 1000
//! ```

use crate::ir::{Builder, Module, Op, Value};
use crate::lang::{ExtensionSet, Features, Precision, ResultPrecision, Spec, Version};
use crate::lang::{functions, words};

pub(super) fn narrow_builtins(ir: &mut Builder<'_>) {
    let essl = Features::of(Version::Essl320, Spec::Gles32, ir.stage, ExtensionSet::default());
    for id in ir.instructions.ids() {
        if ir[id].precision.is_some()
            && let Some(precision) = precision_in_essl(ir, id, &essl)
        {
            ir[id].precision = Some(precision);
        }
    }
}

fn precision_in_essl(ir: &Module<'_>, id: Value, essl: &Features) -> Option<Precision> {
    match (ir[id].op, ir.arguments(id)) {
        (Op::Load, &[place]) => {
            let global = ir.root_global(place).filter(|global| global.class.builtin().is_some())?;
            // The colours become outputs of the shader's own, which keep their precision.
            let is_input = !global.class.access().may_change();
            words::variable(global.name).filter(|_| is_input).map(|row| row.precision(essl))
        }
        (Op::Builtin(function), _) => {
            match functions::TABLE.iter().find(|row| row.op == function)?.precision {
                ResultPrecision::Fixed(precision) => Some(precision),
                ResultPrecision::HighestArgument | ResultPrecision::FirstArgument => None,
            }
        }
        _ => None,
    }
}
