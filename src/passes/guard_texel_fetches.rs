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
//! Where it cannot count the samples, any is taken to exist.

use super::Pass;
use crate::ir::{Builder, Edit, Landmark, Op, Value};
use crate::lang::{
    BinaryOp, Builtin, HAS_NATIVE_SPECS, Image, Level, Precision, Scalar, Texture, Type,
};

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
    let [sampler, mut texel] = ir.operands(id);
    let Some(image) = ir[sampler].ty.as_image() else { unreachable!("not a sampler") };
    ir.at(Some(Precision::High));
    if let Some(at) = fetch.offset_argument(ir[sampler].ty) {
        let offset = ir.arguments(id)[at];
        texel = ir.offset_texel(texel, offset);
    }
    let is_inside = if HAS_NATIVE_SPECS && !image.has_levels() {
        has_texel_and_sample(ir, id, image, texel)
    } else {
        has_level_and_texel(ir, id, image, texel, counts_levels)
    };
    or_zero(ir, is_inside, id)
}

/// Repeats the read `id` where `condition` holds, and gives zero elsewhere.
pub(super) fn or_zero(ir: &mut Builder<'_>, condition: Value, id: Value) -> Value {
    let original = ir[id];
    let arguments = ir.arguments(id).to_vec();
    ir.at(original.precision).if_else(
        condition,
        |ir| ir.emit(original.op, original.ty, &arguments),
        |ir| ir.zero(original.ty),
    )
}

fn has_texel_and_sample(ir: &mut Builder<'_>, fetch: Value, image: Image, texel: Value) -> Value {
    let [sampler] = ir.operands(fetch);
    let has_texel = has_texel(ir, &[sampler], texel);
    if !image.multisampled || !ir.target.counts_samples {
        return has_texel;
    }
    let [_, _, sample] = ir.operands(fetch);
    let count = ir.emit(Op::Builtin(Builtin::TextureSamples), Type::INT, &[sampler]);
    let has_sample = is_below(ir, sample, count);
    ir.binary(BinaryOp::And, has_sample, has_texel)
}

fn has_level_and_texel(
    ir: &mut Builder<'_>,
    fetch: Value,
    image: Image,
    texel: Value,
    counts_levels: bool,
) -> Value {
    let [sampler, _, level] = ir.operands(fetch);
    let first_level = ir.int(0);
    if level == first_level {
        return has_texel(ir, &[sampler, level], texel);
    }
    let has_level = if counts_levels {
        let count = ir.emit(Op::Builtin(Builtin::TextureLevels), Type::INT, &[sampler]);
        is_below(ir, level, count)
    } else {
        let size_type = ir[texel].ty;
        let size = ir.emit(Op::Builtin(Builtin::TextureSize), size_type, &[sampler, first_level]);
        could_have_level(ir, image, size, level)
    };
    // The size of a level that does not exist is undefined too.
    let safe_level = ir.select(has_level, level, first_level);
    let has_texel = has_texel(ir, &[sampler, safe_level], texel);
    ir.binary(BinaryOp::And, has_level, has_texel)
}

/// `measured` are the arguments of `textureSize`.
fn has_texel(ir: &mut Builder<'_>, measured: &[Value], texel: Value) -> Value {
    let ty = ir[texel].ty;
    let size = ir.emit(Op::Builtin(Builtin::TextureSize), ty, measured);
    is_below(ir, texel, size)
}

/// Whether each component is from 0 up to just below its bound.
pub(super) fn is_below(ir: &mut Builder<'_>, numbers: Value, bounds: Value) -> Value {
    // Without its sign, a negative number is too large.
    let operands = [numbers, bounds].map(|value| ir.convert(value, Scalar::UINT));
    let each = ir.compare_each(BinaryOp::Less, Builtin::LessThan, operands);
    if ir[each].ty == Type::BOOL {
        return each;
    }
    ir.emit(Op::Builtin(Builtin::All), Type::BOOL, &[each])
}

/// Whether halving a texture of this `size` so many times leaves anything of its longest side.
fn could_have_level(ir: &mut Builder<'_>, image: Image, size: Value, level: Value) -> Value {
    let zero = ir.int(0);
    // Together they have the highest bit of the longest, which is all that matters.
    let mut sides = if ir[size].ty.is_scalar() { size } else { ir.part(size, 0) };
    // An array's layers are not halved.
    for at in 1..image.coordinate_count() {
        let side = ir.part(size, at.into());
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
