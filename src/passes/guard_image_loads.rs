//! Has `imageLoad` give zero outside its image, as GL does by itself.
//!
//! ```text
//! imageLoad(image, p)     =>     all(lessThan(uvec2(p), uvec2(imageSize(image))))
//!                                    ? imageLoad(image, p) : vec4(0)
//! ```

use super::Pass;
use super::guard_texel_fetches::{is_below, or_zero};
use crate::ir::{Builder, Instruction, Op, Value};
use crate::lang::{BinaryOp, Builtin, Dimension, Feature, Image, Precision, Swizzle, Type};

pub(super) const PASS: Pass = Pass {
    name: "guard-image-loads",
    run: |ir, context| {
        ir.features.has(Feature::Images) && context.safety.guard_texel_fetches && run(ir)
    },
};

const CUBE_FACES: u32 = 6;

fn run(ir: &mut Builder<'_>) -> bool {
    ir.replace_where(|found: &Instruction| found.op == Op::Builtin(Builtin::ImageLoad), guard)
}

fn guard(ir: &mut Builder<'_>, id: Value) -> Value {
    let [image, texel] = ir.operands(id);
    let Some(kind) = ir[image].ty.as_image() else { unreachable!("not an image") };
    ir.at(Some(Precision::High));
    let bounds = bounds(ir, image, kind, ir[texel].ty);
    let mut is_inside = is_below(ir, texel, bounds);
    if kind.multisampled {
        let sample = ir.arguments(id)[2];
        let count = ir.emit(Op::Builtin(Builtin::ImageSamples), Type::INT, &[image]);
        let has_sample = is_below(ir, sample, count);
        is_inside = ir.binary(BinaryOp::And, is_inside, has_sample);
    }
    or_zero(ir, is_inside, id)
}

/// One more than the highest of each coordinate. A cube's third counts faces, and its size does not.
fn bounds(ir: &mut Builder<'_>, image: Value, kind: Image, ty: Type) -> Value {
    let query = Op::Builtin(Builtin::ImageSize);
    if kind.dimension != Dimension::Cube {
        return ir.emit(query, ty, &[image]);
    }
    let mut faces = ir.int(CUBE_FACES);
    let mut size = ir.emit(query, ty.resized(2 + u8::from(kind.arrayed)), &[image]);
    if kind.arrayed {
        let cubes = ir.part(size, 2);
        faces = ir.binary(BinaryOp::Multiply, cubes, faces);
        size = ir.swizzle(size, Swizzle::new([0, 1]));
    }
    ir.emit(Op::Construct, ty, &[size, faces])
}
