//! Splits the varyings that are packed in ways that one SPIR-V variable cannot be: a struct whose
//! fields have their own slots, and a matrix that does not start at component 0. It runs once each
//! output is only stored to whole.
//!
//! ```text
//! in struct { float a; mat3x2 m; } v;          layout(location = 7, component = 3) in float v_a;
//!                                       =>     layout(location = 2, component = 2) in vec2 v_m[3];
//!                                              S v = S(v_a, mat3x2(v_m[0], v_m[1], v_m[2]));
//! ```

use super::shadow;
use crate::interface::Layout;
use crate::ir::{Builder, Class, Edit, Global, Op, Value, Wire};
use crate::lang::{BinaryOp, Scalar, Type};
use crate::source::Map;

/// One of the real variables of a split varying.
#[derive(Clone, Copy)]
struct Piece {
    field: Option<u32>,
    /// Its type is the field's, or an array of all the columns of the field's matrices.
    real: Value,
}

pub(super) fn run(ir: &mut Builder<'_>, layout: &Layout) -> bool {
    let split = shadow::select(ir, |global| match global.class.port().map(|port| port.wire) {
        Some(Wire::Fields(_)) => true,
        wire => wire.is_some_and(|wire| needs_columns(ir, wire, ir[global.place].ty)),
    });
    if split.is_empty() {
        return false;
    }
    let mut pieces = Map::default();
    ir.prepend(ir.functions[ir.entry].body, |ir| {
        for id in split {
            let was = shadow::make_private(ir, id);
            let own = declare_pieces(ir, was, layout);
            if matches!(was.class, Class::Input(_)) {
                own.iter().for_each(|&piece| copy(ir, was.place, piece, true));
            }
            pieces.insert(was.place, (was.class, own));
        }
    });
    ir.rewrite(|ir, id| {
        let Some(&place) = ir.arguments(id).first() else { return Edit::Keep };
        match (ir[id].op, pieces.get(&ir.root(place))) {
            (Op::Store, Some((Class::Output(_), own))) => {
                let [_, value] = ir.operands(id);
                own.iter().for_each(|&piece| copy(ir, value, piece, false));
                return Edit::Remove;
            }
            (Op::Builtin(function), Some((_, own))) if function.interpolates() => {
                let (real, arguments) =
                    (real_interpolant(ir, place, own[0].real), ir[id].arguments);
                ir.values[arguments][0] = real;
            }
            _ => {}
        }
        Edit::Keep
    });
    true
}

fn needs_columns(ir: &Builder<'_>, wire: Wire, ty: Type) -> bool {
    matches!(wire, Wire::Location { component: 1.., .. }) && ir.types.contents(ty).has_matrix
}

fn declare_pieces(ir: &mut Builder<'_>, was: Global, layout: &Layout) -> Vec<Piece> {
    let wires = match was.class.port().map(|port| port.wire) {
        Some(Wire::Fields(variable)) => {
            let fields = ir.types.fields(ir[was.place].ty).len();
            layout
                .slots_of(variable)
                .iter()
                .take(fields)
                .map(|&slot| (slot.field, Wire::of(slot)))
                .collect()
        }
        wire => Vec::from_iter(wire.map(|wire| (None, wire))),
    };
    let whole = ir[was.place];
    let declare = |(field, wire): (Option<u32>, Wire)| {
        let (mut name, mut ty, mut precision) = (was.name, whole.ty, whole.precision);
        if let Some(field) = field.map(|at| ir.types.fields(whole.ty)[at as usize]) {
            let path = format!("{}.{}", ir.name(name), ir.name(field.name));
            (name, ty, precision) = (ir.make_name(path), field.ty, field.precision);
        }
        if needs_columns(ir, wire, ty) {
            let (rows, columns) =
                (ir.types.without_array(ty).rows(), ir.types.contents(ty).vectors);
            ty = ir.types.to_mut().array(Type::vector(Scalar::Float, rows), columns);
        }
        Piece { field, real: ir.add_global(name, ty, precision, was.class.rewired(wire)) }
    };
    wires.into_iter().map(declare).collect()
}

/// Copies one piece into the place `whole`, or out of the value `whole`.
fn copy(ir: &mut Builder<'_>, whole: Value, piece: Piece, inwards: bool) {
    let transfer = |ir: &mut Builder<'_>, own: Value, real: Value| {
        let (from, to) = if inwards { (real, own) } else { (own, real) };
        let value = ir.load(from);
        ir.store(to, value);
    };
    let own = piece.field.map_or(whole, |at| ir.part(whole, at));
    let ty = ir[own].ty;
    if ty == ir[piece.real].ty {
        return transfer(ir, own, piece.real);
    }
    let columns = ir.types.part_count(ir.types.without_array(ty));
    for at in 0..ir.types.contents(ty).vectors {
        let matrix = if ty.is_matrix() { own } else { ir.part(own, at / columns) };
        let (column, real) = (ir.part(matrix, at % columns), ir.part(piece.real, at));
        transfer(ir, column, real);
    }
}

/// The part of the array `columns` that stands for a column or component of a split matrix.
fn real_interpolant(ir: &mut Builder<'_>, place: Value, columns: Value) -> Value {
    let [base, index] = ir.operands(place);
    if ir[base].ty.is_vector() {
        let column = real_interpolant(ir, base, columns);
        return ir.index(column, index);
    }
    let mut index = ir.convert(index, Scalar::Int);
    if ir[base].op == Op::Access {
        let ([_, element], each) = (ir.operands(base), ir.types.part_count(ir[base].ty));
        let (element, each) = (ir.convert(element, Scalar::Int), ir.int(each));
        let first = ir.binary(BinaryOp::Multiply, element, each);
        index = ir.binary(BinaryOp::Add, first, index);
    }
    ir.index(columns, index)
}
