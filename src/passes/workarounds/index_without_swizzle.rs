//! Puts a computed subscript on the vector itself, and never on a swizzle of it, which the drivers
//! of macOS, Android and Windows may get wrong. Lowering has done so for what is written.
//!
//! ```text
//! v.zx[i]     =>     v[ivec2(2, 0)[i]]
//! ```

use crate::ir::{Builder, Edit, Landmark, Op};
use crate::passes::Pass;

pub(super) const PASS: Pass = Pass {
    name: "index-without-swizzle",
    run: |ir, context| context.workarounds.index_without_swizzle && run(ir),
};

fn run(ir: &mut Builder<'_>) -> bool {
    ir.may_have(Landmark::COMPUTED_INDEX)
        && ir.rewrite(|ir, id| {
            let (Op::Extract, &[whole, index]) = (ir[id].op, ir.arguments(id)) else {
                return Edit::Keep;
            };
            let Op::Swizzle(mut swizzle) = ir[whole].op else { return Edit::Keep };
            let [mut vector] = ir.operands(whole);
            while let Op::Swizzle(inner) = ir[vector].op {
                swizzle = inner.then(swizzle);
                [vector] = ir.operands(vector);
            }
            let index = ir.index_through(swizzle, index);
            Edit::Replace(ir.index(vector, index))
        })
}
