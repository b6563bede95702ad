//! Reads a rectangle texture as a 2D one, whose coordinates run from 0 to 1.
//!
//! ```text
//! textureGrad(rect, p, dx, dy)     =>     vec2 size = vec2(textureSize(rect));
//!                                         textureGrad(rect, p / size, dx / size, dy / size)
//! ```
//!
//! Fetches and offsets count texels in both.

use super::Pass;
use crate::ir::{Builder, Edit, Module, Op, Value};
use crate::lang::{BinaryOp, Builtin, Dimension, Feature, Level, Precision, Scalar, Swizzle, Type};

pub(super) const PASS: Pass = Pass {
    name: "normalize-rectangles",
    run: |ir, _| ir.features.has(Feature::RectangleSamplers) && run(ir),
};

fn run(ir: &mut Builder<'_>) -> bool {
    ir.instructions.ids().any(|id| arguments_in_texels(ir, id) > 0)
        && ir.rewrite(|ir, id| {
            let count = arguments_in_texels(ir, id);
            if count > 0 {
                normalize(ir, id, count);
            }
            Edit::Keep
        })
}

/// How many of the arguments after the sampler must be divided by its size.
fn arguments_in_texels(ir: &Module<'_>, id: Value) -> usize {
    let count = match ir[id].op {
        Op::Builtin(Builtin::Texture(texture)) => match texture.level {
            Level::Implicit | Level::Explicit => 1,
            Level::Gradient => 3,
            Level::Fetch => 0,
        },
        Op::Builtin(Builtin::Gather(_)) => 1,
        _ => return 0,
    };
    let sampler = ir[ir.arguments(id)[0]].ty.as_image();
    if sampler.is_some_and(|image| image.dimension == Dimension::Rectangle) { count } else { 0 }
}

fn normalize(ir: &mut Builder<'_>, id: Value, count: usize) {
    let mut arguments = ir.arguments(id).to_vec();
    ir.at(Some(Precision::High));
    let size = ir.emit(Op::Builtin(Builtin::TextureSize), Type::INT.resized(2), &arguments[..1]);
    let size = ir.convert(size, Scalar::FLOAT);
    // A depth to compare, and the divisor of a projection, stay as they are.
    let across = Swizzle::new([0, 1]);
    for argument in &mut arguments[1..=count] {
        let texels = ir.swizzle(*argument, across);
        let scaled = ir.binary(BinaryOp::Divide, texels, size);
        let is_whole = ir[*argument].ty == Type::VEC2;
        *argument = if is_whole { scaled } else { ir.insert(*argument, across, scaled) };
    }
    ir.set_arguments(id, &arguments);
}
