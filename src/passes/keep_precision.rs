//! Widens an operand where ESSL would otherwise compute at too low a precision. There an operation
//! takes its precision from its operands, and folding or promotion may have removed the precise one.
//!
//! ```text
//! const highp float K = 1e6;                 highp float wide = x;
//! mediump float x; ... x * K          =>     ... wide * 1e6
//! ```

use crate::ir::{Builder, Edit, Module, Op, Value};
use crate::lang::{Builtin, Precision, Scalar, Version};
use crate::source::Name;

pub(super) fn run(ir: &mut Builder<'_>) -> bool {
    let is_narrow = |precision| matches!(precision, Some(Precision::Low | Precision::Medium));
    if !ir.instructions.iter().any(|(_, it)| is_narrow(it.precision))
        || !ir.instructions.ids().any(|id| narrow_operand(ir, id).is_some())
    {
        return false;
    }
    // Appendix A allows no variable in a subscript.
    let from_indices = (ir.source.version == Version::Essl100).then(|| ir.index_expressions());
    ir.rewrite(|ir, id| {
        if let Some(at) = narrow_operand(ir, id)
            && from_indices.as_ref().is_none_or(|table| table[id].is_none())
        {
            let (arguments, operand) = (ir[id].arguments, ir.arguments(id)[at]);
            let wide = ir.local(Name::EMPTY, ir[operand].ty, Some(operand));
            ir.values[arguments][at] = ir.load(wide);
        }
        Edit::Keep
    })
}

/// The position of an operand to widen, if all that have a precision have less than the operation.
#[inline]
fn narrow_operand(ir: &Module<'_>, id: Value) -> Option<usize> {
    let instruction = &ir[id];
    let computes = match instruction.op {
        Op::Binary(_) => true,
        Op::Builtin(Builtin::Texture(_)) => false,
        Op::Builtin(function) => {
            instruction.ty.scalar() == Some(Scalar::Float) && !function.interpolates()
        }
        _ => false,
    };
    let wanted = instruction.precision.filter(|&it| computes && it > Precision::Low)?;
    let arguments = ir.arguments(id);
    if arguments.iter().any(|&it| ir[it].precision >= Some(wanted)) {
        return None;
    }
    let can_widen =
        |&it: &Value| ir[it].precision.is_some() && ir[it].ty.scalar() == instruction.ty.scalar();
    arguments.iter().position(can_widen)
}
