//! The functions on an integer's bits (GLSL 4.60, section 8.8).

use super::{Component, Folded, Operand};
use crate::lang::{Bits, Builtin, ScalarKind};

/// `None` for any other function.
pub(super) fn builtin(op: Builtin, arguments: &[Operand<'_>]) -> Option<Folded> {
    let value = *arguments.first()?;
    let is_signed = value.scalar().kind == ScalarKind::Int;
    let map = |function: &dyn Fn(u32) -> u32| {
        Folded::exact(value.len(), |at| Bits::from_u32(function(value.component(at).as_u32())))
    };
    // -1, for a value with no such bit.
    const NO_BIT: u32 = u32::MAX;
    Some(match (op, arguments) {
        (Builtin::BitfieldReverse, _) => map(&u32::reverse_bits),
        (Builtin::BitCount, _) => map(&u32::count_ones),
        (Builtin::FindLsb, _) => {
            map(&|bits| if bits == 0 { NO_BIT } else { bits.trailing_zeros() })
        }
        (Builtin::FindMsb, _) => map(&|bits| {
            let is_negative = is_signed && (bits as i32) < 0;
            (if is_negative { !bits } else { bits }).checked_ilog2().unwrap_or(NO_BIT)
        }),
        (Builtin::BitfieldExtract, &[_, offset, count]) => {
            on_field(value, offset, count, |at, offset, count| {
                let at_top = value.component(at).as_u32() << (u32::BITS - offset - count);
                let back = u32::BITS - count;
                if is_signed { (at_top as i32 >> back) as u32 } else { at_top >> back }
            })
            .unwrap_or_else(|| map(&|_| 0))
        }
        (Builtin::BitfieldInsert, &[_, new, offset, count]) => {
            on_field(value, offset, count, |at, offset, count| {
                let mask = u32::MAX >> (u32::BITS - count) << offset;
                value.component(at).as_u32() & !mask | new.component(at).as_u32() << offset & mask
            })
            .unwrap_or_else(|| map(&|bits| bits))
        }
        _ => return None,
    })
}

/// Calls `component` with each position, the offset and the count. `None` for a field of no bits.
fn on_field(
    value: Operand<'_>,
    offset: Operand<'_>,
    count: Operand<'_>,
    component: impl Fn(usize, u32, u32) -> u32,
) -> Option<Folded> {
    // A negative number is a huge one here, and so is undefined too.
    let [offset, count] = [offset, count].map(|operand| operand.component(0).as_u32());
    if offset.saturating_add(count) > u32::BITS {
        return Some(Folded::from_fn(value.len(), |_| Component::UNDEFINED_ZERO));
    }
    (count > 0)
        .then(|| Folded::exact(value.len(), |at| Bits::from_u32(component(at, offset, count))))
}
