//! Has `texelFetch` give zero outside its texture. A driver's robust access does not cover levels.
//!
//! ```text
//! texelFetch(t, p, level)     =>     bool has_level = uint(level) < uint(levels(t));
//!                                    ivec2 size = textureSize(t, has_level ? level : 0);
//!                                    has_level && all(lessThan(uvec2(p), uvec2(size)))
//!                                        ? texelFetch(t, p, level) : vec4(0)
//! ```
//!
//! Where a target cannot count the levels, a texture is taken to have all that its size allows.

use super::Pass;
use crate::ir::{Builder, Edit, Landmark, Op, Value};
use crate::lang::{BinaryOp, Builtin, Dimension, Level, Precision, Scalar, Texture, Type};

pub(super) const PASS: Pass = Pass {
    name: "guard-texel-fetches",
    run: |ir, context| context.safety.guard_texel_fetches && run(ir, context.plan.counts_levels),
};

/// A level from this one up cannot exist, and is too large for a shift.
const IMPOSSIBLE_LEVEL: u32 = 32;

fn run(ir: &mut Builder<'_>, counts_levels: bool) -> bool {
    ir.may_have(Landmark::TEXEL_FETCH)
        && ir.rewrite(|ir, id| match as_fetch(ir[id].op) {
            Some(fetch) => Edit::Replace(guard(ir, id, fetch, counts_levels)),
            None => Edit::Keep,
        })
}

fn as_fetch(op: Op) -> Option<Texture> {
    match op {
        Op::Builtin(Builtin::Texture(texture)) if texture.level == Level::Fetch => Some(texture),
        _ => None,
    }
}

fn guard(ir: &mut Builder<'_>, id: Value, fetch: Texture, counts_levels: bool) -> Value {
    let original = ir[id];
    let [sampler, mut texel, level] = ir.operands(id);
    let size_type = ir[texel].ty;
    ir.at(Some(Precision::High));
    if let Some(at) = fetch.offset_argument(ir[sampler].ty) {
        let offset = ir.arguments(id)[at];
        texel = ir.offset_texel(texel, offset);
    }
    let first_level = ir.int(0);
    let is_inside = if level == first_level {
        has_texel(ir, sampler, texel, level)
    } else {
        let has_level = if counts_levels {
            has_level(ir, sampler, level)
        } else {
            could_have_level(ir, sampler, size_type, level)
        };
        // The size of a level that does not exist is undefined too.
        let safe_level = ir.select(has_level, level, first_level);
        let has_texel = has_texel(ir, sampler, texel, safe_level);
        ir.binary(BinaryOp::And, has_level, has_texel)
    };

    let arguments = ir.arguments(id).to_vec();
    ir.at(original.precision).if_else(
        is_inside,
        |ir| ir.emit(original.op, original.ty, &arguments),
        |ir| ir.zero(original.ty),
    )
}

fn has_texel(ir: &mut Builder<'_>, sampler: Value, texel: Value, level: Value) -> Value {
    let ty = ir[texel].ty;
    let size = ir.emit(Op::Builtin(Builtin::TextureSize), ty, &[sampler, level]);
    // Without its sign, a negative number is too large.
    let operands = [texel, size].map(|value| ir.convert(value, Scalar::UINT));
    let truths = Type::vector(Scalar::BOOL, ty.rows());
    let is_inside = ir.emit(Op::Builtin(Builtin::LessThan), truths, &operands);
    ir.emit(Op::Builtin(Builtin::All), Type::BOOL, &[is_inside])
}

fn is_below(ir: &mut Builder<'_>, level: Value, count: Value) -> Value {
    let [level, count] = [level, count].map(|value| ir.convert(value, Scalar::UINT));
    ir.binary(BinaryOp::Less, level, count)
}

fn has_level(ir: &mut Builder<'_>, sampler: Value, level: Value) -> Value {
    let count = ir.emit(Op::Builtin(Builtin::TextureLevels), Type::INT, &[sampler]);
    is_below(ir, level, count)
}

/// Whether halving the texture so many times leaves anything of its longest side.
fn could_have_level(ir: &mut Builder<'_>, sampler: Value, size_type: Type, level: Value) -> Value {
    let zero = ir.int(0);
    let size = ir.emit(Op::Builtin(Builtin::TextureSize), size_type, &[sampler, zero]);
    let is_3d = ir[sampler].ty.as_image().is_some_and(|image| image.dimension == Dimension::D3);
    // An array's layers are not halved.
    let side_count = if is_3d { 3 } else { 2 };
    // Together they have the highest bit of the longest, which is all that matters.
    let mut sides = ir.part(size, 0);
    for at in 1..side_count {
        let side = ir.part(size, at);
        sides = ir.binary(BinaryOp::BitOr, sides, side);
    }
    let mask = ir.int(IMPOSSIBLE_LEVEL - 1);
    let halvings = ir.binary(BinaryOp::BitAnd, level, mask);
    let halved = ir.binary(BinaryOp::ShiftRight, sides, halvings);
    let is_anything_left = ir.binary(BinaryOp::NotEqual, halved, zero);
    let impossible = ir.int(IMPOSSIBLE_LEVEL);
    let is_possible = is_below(ir, level, impossible);
    ir.binary(BinaryOp::And, is_possible, is_anything_left)
}
