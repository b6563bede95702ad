//! Does without `texelFetchOffset`, which Intel's drivers get wrong.
//!
//! ```text
//! texelFetchOffset(t, p, level, offset)     =>     texelFetch(t, p + offset, level)
//! ```

use crate::ir::{Builder, Op, Value};
use crate::lang::{Builtin, Level, Precision, Texture};
use crate::passes::Pass;

pub(super) const PASS: Pass = Pass {
    name: "fetch-without-offset",
    run: |ir, context| context.workarounds.fetch_without_offset && run(ir),
};

const FETCH: Texture = Texture { level: Level::Fetch, projective: false, offset: false };
const FETCH_WITH_OFFSET: Texture = Texture { offset: true, ..FETCH };

fn run(ir: &mut Builder<'_>) -> bool {
    ir.replace_where(|found| found.op == Op::Builtin(Builtin::Texture(FETCH_WITH_OFFSET)), fetch)
}

fn fetch(ir: &mut Builder<'_>, id: Value) -> Value {
    let original = ir[id];
    let [sampler, texel, level, offset] = ir.operands(id);
    let texel = ir.at(Some(Precision::High)).offset_texel(texel, offset);
    let op = Op::Builtin(Builtin::Texture(FETCH));
    ir.at(original.precision).emit(op, original.ty, &[sampler, texel, level])
}
