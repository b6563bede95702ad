//! Evaluates what has become constant, and applies a few identities that hold exactly.
//!
//! ```text
//! 2.0 * 3.0     =>   6.0             vec4(v, 1.0).zyx    =>   v.zyx
//! x * 1.0       =>   x               vec2(p.x, p.y)      =>   p
//! c && true     =>   c               Light(c, r).range   =>   r
//! ```
//!
//! Floats are never reassociated, and `x * 0.0` and `x + 0.0` stay: a NaN or a zero's sign would tell.

mod identities;
mod vectors;

use super::Pass;
use crate::ir::{Builder, Edit, Op};

pub(super) const PASS: Pass = Pass { name: "fold", run: |ir, _| run(ir) };

fn run(ir: &mut Builder<'_>) -> bool {
    ir.rewrite(|ir, id| {
        if !ir[id].op.is_pure() {
            return Edit::Keep;
        }
        let simpler = ir.simplified(id).or_else(|| match ir[id].op {
            Op::Swizzle(_) | Op::Insert(_) => vectors::regroup(ir, id),
            Op::Construct if ir[id].ty.is_vector() => vectors::regroup(ir, id),
            _ => identities::apply(ir, id),
        });
        simpler.map_or(Edit::Keep, Edit::Replace)
    })
}
