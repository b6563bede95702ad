//! Spells out the operators and built-in functions that WGSL lacks.
//!
//! ```text
//! mod(x, y)      =>   x - y * floor(x / y)         m / s              =>   mat2(m[0] / s, m[1] / s)
//! isnan(x)       =>   bits(abs(x)) > 0x7F800000    reflect(x, y)      =>   reflect(vec2(x, 0), ...).x
//! inverse(m)     =>   cofactors / determinant      textureProj(t, p)  =>   texture(t, p.xy / p.w)
//! ```

use crate::ir::{Builder, Edit, Op, Value};
use crate::lang::{
    BinaryOp, Bits, Builtin, Dimension, Level, Precision, Scalar, ScalarKind, Shape, Swizzle,
    Texture, Type, UnaryOp,
};
use crate::passes::Pass;

pub(super) const PASS: Pass = Pass { name: "expand-operations", run: |ir, _| run(ir) };

const INFINITY: u32 = f32::INFINITY.to_bits();

fn run(ir: &mut Builder<'_>) -> bool {
    ir.rewrite(|ir, id| expansion(ir, id).map_or(Edit::Keep, Edit::Replace))
}

fn expansion(ir: &mut Builder<'_>, id: Value) -> Option<Value> {
    use Builtin::*;
    let (ty, &first) = (ir[id].ty, ir.arguments(id).first()?);
    let second = ir.arguments(id).get(1).copied().unwrap_or(first);
    let (is_scalar, has_same_types) = (ir[first].ty.is_scalar(), ir[first].ty == ir[second].ty);
    Some(match ir[id].op {
        Op::Unary(UnaryOp::Negate) if ty.is_matrix() => {
            let minus_one = ir.float(-1.0);
            ir.binary(BinaryOp::Multiply, first, minus_one)
        }
        Op::Unary(UnaryOp::Negate) if ty.is_made_of(ScalarKind::Uint) => {
            let zero = ir.zero(ty);
            ir.binary(BinaryOp::Subtract, zero, first)
        }
        Op::Binary(BinaryOp::Multiply) => return None,
        Op::Binary(op) if ty.is_matrix() && (op == BinaryOp::Divide || !has_same_types) => {
            by_columns(ir, ty, op, [first, second])
        }
        Op::Builtin(MatrixCompMult) => by_columns(ir, ty, BinaryOp::Multiply, [first, second]),
        Op::Builtin(OuterProduct) => columns(ir, ty, |ir, at| {
            let factor = ir.part(second, at);
            ir.binary(BinaryOp::Multiply, first, factor)
        }),
        Op::Builtin(Inverse) => inverse(ir, first),
        Op::Builtin(Mod) => {
            let quotient = ir.binary(BinaryOp::Divide, first, second);
            let whole = ir.builtin(Floor, &[quotient]);
            let taken = ir.binary(BinaryOp::Multiply, second, whole);
            ir.binary(BinaryOp::Subtract, first, taken)
        }
        Op::Builtin(IsNan) => compare_magnitude(ir, first, BinaryOp::Greater, GreaterThan),
        Op::Builtin(IsInf) => compare_magnitude(ir, first, BinaryOp::Equal, Equal),
        Op::Builtin(Dot) if is_scalar => ir.binary(BinaryOp::Multiply, first, second),
        Op::Builtin(Normalize) if is_scalar => ir.builtin(Sign, &[first]),
        Op::Builtin(function @ (FaceForward | Reflect | Refract)) if is_scalar => {
            let (mut arguments, zero) = (ir.arguments(id).to_vec(), ir.float(0.0));
            let vectors = if function == Refract { 2 } else { 3 };
            arguments
                .iter_mut()
                .take(vectors)
                .for_each(|it| *it = ir.emit(Op::Construct, Type::VEC2, &[*it, zero]));
            let vector = ir.builtin(function, &arguments);
            ir.part(vector, 0)
        }
        Op::Builtin(Texture(texture))
            if texture.projective || texture.level == Level::Fetch && texture.offset =>
        {
            plain_read(ir, id, texture)
        }
        _ => return None,
    })
}

fn columns(
    ir: &mut Builder<'_>,
    ty: Type,
    mut column: impl FnMut(&mut Builder<'_>, u32) -> Value,
) -> Value {
    let parts: Vec<_> = (0..ir.types.part_count(ty)).map(|at| column(ir, at)).collect();
    ir.emit(Op::Construct, ty, &parts)
}

fn by_columns(ir: &mut Builder<'_>, ty: Type, op: BinaryOp, operands: [Value; 2]) -> Value {
    columns(ir, ty, |ir, at| {
        let [left, right] =
            operands.map(|it| if ir[it].ty.is_matrix() { ir.part(it, at) } else { it });
        ir.binary(op, left, right)
    })
}

fn compare_magnitude(ir: &mut Builder<'_>, value: Value, op: BinaryOp, each: Builtin) -> Value {
    let size = ir[value].ty.rows();
    let ty = Type::vector(Scalar::UINT, size);
    let [mask, infinity] = [u32::MAX >> 1, INFINITY].map(|bits| ir.splat(ty, Bits::from_u32(bits)));
    let bits = ir.emit(Op::Builtin(Builtin::FloatBitsToUint), ty, &[value]);
    let magnitude = ir.binary(BinaryOp::BitAnd, bits, mask);
    let op = if size == 1 { Op::Binary(op) } else { Op::Builtin(each) };
    ir.emit(op, Type::vector(Scalar::BOOL, size), &[magnitude, infinity])
}

fn inverse(ir: &mut Builder<'_>, matrix: Value) -> Value {
    let (ty, size) = (ir[matrix].ty, ir[matrix].ty.rows());
    let own: Vec<_> = (0..size).map(|at| ir.part(matrix, at.into())).collect();
    let (one, determinant) =
        (ir.float(1.0), ir.emit(Op::Builtin(Builtin::Determinant), Type::FLOAT, &[matrix]));
    let scale = ir.binary(BinaryOp::Divide, one, determinant);
    let adjugate = columns(ir, ty, |ir, column| {
        columns(ir, ty.resized(size), |ir, row| {
            // Without the matrix's column `row`, and its row `column`.
            let rows = Swizzle::new((0..size).filter(|&it| u32::from(it) != column));
            let others = (0..).zip(&own).filter(|&(at, _)| at != row);
            let mut minor: Vec<_> = others.map(|(_, &it)| ir.swizzle(it, rows)).collect();
            if size > 2 {
                let whole = ir.emit(
                    Op::Construct,
                    Type::of_shape(Shape {
                        scalar: Scalar::FLOAT,
                        columns: size - 1,
                        rows: size - 1,
                    }),
                    &minor,
                );
                minor[0] = ir.emit(Op::Builtin(Builtin::Determinant), Type::FLOAT, &[whole]);
            }
            if (row + column) % 2 == 0 { minor[0] } else { ir.unary(UnaryOp::Negate, minor[0]) }
        })
    });
    ir.binary(BinaryOp::Multiply, adjugate, scale)
}

/// The same read with no projection, or the same fetch with no offset.
pub(super) fn plain_read(ir: &mut Builder<'_>, id: Value, mut texture: Texture) -> Value {
    let (mut arguments, ty) = (ir.arguments(id).to_vec(), ir[id].ty);
    let (sampler, coordinate) = (ir[arguments[0]], arguments[1]);
    let (size, precision) = (ir[coordinate].ty.rows(), ir[id].precision);
    ir.at(Some(Precision::High));
    if texture.projective {
        let is_flat = sampler
            .ty
            .as_image()
            .is_some_and(|it| it.dimension == Dimension::D2 && !it.is_shadow());
        let (point, divisor) = (
            ir.swizzle(coordinate, Swizzle::new(0..if is_flat { 2 } else { 3 })),
            ir.part(coordinate, u32::from(size) - 1),
        );
        (arguments[1], texture.projective) = (ir.binary(BinaryOp::Divide, point, divisor), false);
    } else if let Some(offset) = arguments.pop() {
        arguments[1] = ir.offset_texel(coordinate, offset);
        texture.offset = false;
    }
    ir.at(precision).emit(Op::Builtin(Builtin::Texture(texture)), ty, &arguments)
}
