//! Spells out the operators and built-in functions that WGSL lacks.
//!
//! ```text
//! mod(x, y)      =>   x - y * floor(x / y)         m / s              =>   mat2(m[0] / s, m[1] / s)
//! isnan(x)       =>   bits(abs(x)) > 0x7F800000    reflect(x, y)      =>   reflect(vec2(x, 0), ...).x
//! inverse(m)     =>   cofactors / determinant      textureProj(t, p)  =>   texture(t, p.xy / p.w)
//! ```

use crate::ir::{Builder, Edit, Op, Value};
use crate::lang::{
    BinaryOp, Bits, Builtin, Level, Precision, Scalar, ScalarKind, Shape, Swizzle, Texture, Type,
    UnaryOp,
};
use crate::passes::Pass;

pub(super) const PASS: Pass = Pass { name: "expand-operations", run: |ir, _| run(ir) };

const INFINITY: u32 = f32::INFINITY.to_bits();
const ALL_BUT_SIGN: u32 = u32::MAX >> 1;

fn run(ir: &mut Builder<'_>) -> bool {
    ir.rewrite(|ir, id| expansion(ir, id).map_or(Edit::Keep, Edit::Replace))
}

fn expansion(ir: &mut Builder<'_>, id: Value) -> Option<Value> {
    use Builtin::*;
    let ty = ir[id].ty;
    let first = *ir.arguments(id).first()?;
    let second = ir.arguments(id).get(1).copied().unwrap_or(first);
    let is_scalar = ir[first].ty.is_scalar();
    let has_same_types = ir[first].ty == ir[second].ty;
    Some(match ir[id].op {
        Op::Unary(UnaryOp::Negate) if ty.is_matrix() => {
            let minus_one = ir.float(-1.0);
            ir.binary(BinaryOp::Multiply, first, minus_one)
        }
        Op::Unary(UnaryOp::Negate) if ty.is_made_of(ScalarKind::Uint) => {
            let zero = ir.zero(ty);
            ir.binary(BinaryOp::Subtract, zero, first)
        }
        // WGSL has every product of matrices, but only the sum and difference of two alike.
        Op::Binary(BinaryOp::Multiply) => return None,
        Op::Binary(op) if ty.is_matrix() && (op == BinaryOp::Divide || !has_same_types) => {
            by_columns(ir, ty, op, [first, second])
        }
        Op::Builtin(MatrixCompMult) => by_columns(ir, ty, BinaryOp::Multiply, [first, second]),
        Op::Builtin(OuterProduct) => from_parts(ir, ty, |ir, at| {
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
            through_vectors(ir, id, function)
        }
        Op::Builtin(Texture(texture))
            if texture.projective || texture.level == Level::Fetch && texture.offset =>
        {
            plain_read(ir, id, texture)
        }
        _ => return None,
    })
}

/// A function of scalars that WGSL has only for vectors. A second component of 0 changes nothing.
fn through_vectors(ir: &mut Builder<'_>, id: Value, function: Builtin) -> Value {
    let mut arguments = ir.arguments(id).to_vec();
    let zero = ir.float(0.0);
    // The last argument of `refract` is a ratio, and stays a scalar.
    let vector_count = arguments.len() - usize::from(function == Builtin::Refract);
    for argument in &mut arguments[..vector_count] {
        *argument = ir.emit(Op::Construct, Type::VEC2, &[*argument, zero]);
    }
    let vector = ir.builtin(function, &arguments);
    ir.part(vector, 0)
}

/// A matrix from what `part` gives for each column, or a vector from that for each component.
fn from_parts(
    ir: &mut Builder<'_>,
    ty: Type,
    mut part: impl FnMut(&mut Builder<'_>, u32) -> Value,
) -> Value {
    let parts: Vec<_> = (0..ir.types.part_count(ty)).map(|at| part(ir, at)).collect();
    ir.emit(Op::Construct, ty, &parts)
}

fn by_columns(ir: &mut Builder<'_>, ty: Type, op: BinaryOp, operands: [Value; 2]) -> Value {
    from_parts(ir, ty, |ir, at| {
        let [left, right] = operands
            .map(|operand| if ir[operand].ty.is_matrix() { ir.part(operand, at) } else { operand });
        ir.binary(op, left, right)
    })
}

/// Compares the bits of `value`, without its sign, with those of infinity: by `op` if it is a
/// scalar, and else by `for_vectors`. Floats will not do, as a target may assume that none is NaN.
fn compare_magnitude(
    ir: &mut Builder<'_>,
    value: Value,
    op: BinaryOp,
    for_vectors: Builtin,
) -> Value {
    let size = ir[value].ty.rows();
    let ty = Type::vector(Scalar::UINT, size);
    let [mask, infinity] = [ALL_BUT_SIGN, INFINITY].map(|bits| ir.splat(ty, Bits::from_u32(bits)));
    let bits = ir.emit(Op::Builtin(Builtin::FloatBitsToUint), ty, &[value]);
    let magnitude = ir.binary(BinaryOp::BitAnd, bits, mask);
    let op = if size == 1 { Op::Binary(op) } else { Op::Builtin(for_vectors) };
    ir.emit(op, Type::vector(Scalar::BOOL, size), &[magnitude, infinity])
}

fn inverse(ir: &mut Builder<'_>, matrix: Value) -> Value {
    let ty = ir[matrix].ty;
    let size = ty.rows();
    let columns: Vec<_> = (0..size).map(|at| ir.part(matrix, at.into())).collect();
    let one = ir.float(1.0);
    let determinant = ir.emit(Op::Builtin(Builtin::Determinant), Type::FLOAT, &[matrix]);
    let scale = ir.binary(BinaryOp::Divide, one, determinant);
    // The adjugate is the transpose of the cofactors, so row and column change places.
    let adjugate = from_parts(ir, ty, |ir, column| {
        from_parts(ir, ty.resized(size), |ir, row| cofactor(ir, &columns, row, column))
    });
    ir.binary(BinaryOp::Multiply, adjugate, scale)
}

/// The signed determinant of a square matrix without one of its columns and one of its rows.
fn cofactor(ir: &mut Builder<'_>, columns: &[Value], column: u32, row: u32) -> Value {
    let size = columns.len() as u8;
    let other_rows = Swizzle::new((0..size).filter(|&other| u32::from(other) != row));
    let mut remaining = Vec::new();
    for (at, &whole) in (0..).zip(columns) {
        if at != column {
            remaining.push(ir.swizzle(whole, other_rows));
        }
    }
    let minor = match remaining[..] {
        [scalar] => scalar,
        _ => {
            let shape = Shape { scalar: Scalar::FLOAT, columns: size - 1, rows: size - 1 };
            let smaller = ir.emit(Op::Construct, Type::of_shape(shape), &remaining);
            ir.emit(Op::Builtin(Builtin::Determinant), Type::FLOAT, &[smaller])
        }
    };
    if (row + column).is_multiple_of(2) { minor } else { ir.unary(UnaryOp::Negate, minor) }
}

/// The same read with no projection, or the same fetch with no offset.
pub(super) fn plain_read(ir: &mut Builder<'_>, id: Value, mut texture: Texture) -> Value {
    let original = ir[id];
    let mut arguments = ir.arguments(id).to_vec();
    let [sampler, coordinate] = ir.operands(id);
    ir.at(Some(Precision::High));
    if texture.projective {
        let image = ir[sampler].ty.as_image();
        let is_flat =
            image.is_some_and(|image| image.coordinate_count() == 2 && !image.is_shadow());
        // The depth that a shadow read compares is divided too.
        let divided_count = if is_flat { 2 } else { 3 };
        let point = ir.swizzle(coordinate, Swizzle::new(0..divided_count));
        let last = u32::from(ir[coordinate].ty.rows()) - 1;
        let divisor = ir.part(coordinate, last);
        arguments[1] = ir.binary(BinaryOp::Divide, point, divisor);
        texture.projective = false;
    } else if let Some(offset) = arguments.pop() {
        arguments[1] = ir.offset_texel(coordinate, offset);
        texture.offset = false;
    }
    ir.at(original.precision).emit(Op::Builtin(Builtin::Texture(texture)), original.ty, &arguments)
}
