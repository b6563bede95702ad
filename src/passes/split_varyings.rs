//! Splits each packed varying into variables that lie within one location, and gives those that
//! share a location one scalar type and one interpolation, as Vulkan asks. It runs once each output
//! is only stored to whole.
//!
//! ```text
//! in vec3 v[2];                  layout(location = 0) in vec3 v0;
//!                        =>      layout(location = 0, component = 3) in float v1;
//!                                layout(location = 1) in vec2 v2;
//!                                vec3 v[2] = vec3[](v0, vec3(v1, v2));
//! ```

use super::{Pass, globals};
use crate::interface::{Layout, Run};
use crate::ir::{Builder, Class, Edit, Global, Op, Port, Value, Wire};
use crate::lang::{Builtin, Interpolation, Precision, Swizzle, Type};
use crate::source::{Map, Name};

pub(super) const PASS: Pass =
    Pass { name: "split-varyings", run: |ir, context| run(ir, context.layout) };

/// One of the real variables of a split varying.
#[derive(Clone, Copy)]
struct Piece {
    run: Run,
    real: Value,
}

fn run(ir: &mut Builder<'_>, layout: &Layout) -> bool {
    let packed = globals::select(ir, |global| {
        global.class.port().is_some_and(|port| matches!(port.wire, Wire::Packed(_)))
    });
    if packed.is_empty() {
        return false;
    }
    let crossing = &layout.crossing;
    ir.require("locations for varyings", crossing.end() as usize, crossing.room as usize);
    // By the place of each packed varying: the class that it had, and its pieces.
    let mut split = Map::default();
    ir.prepend(ir.functions[ir.entry].body, |ir| {
        for id in packed {
            let was = globals::make_private(ir, id);
            let pieces = declare_pieces(ir, was, layout);
            if matches!(was.class, Class::Input(_)) {
                gather(ir, was.place, &pieces, |ir, real| ir.load(real));
            }
            split.insert(was.place, (was.class, pieces));
        }
    });
    ir.rewrite(|ir, id| {
        let Some(&place) = ir.arguments(id).first() else { return Edit::Keep };
        match (ir[id].op, split.get(&ir.root(place))) {
            (Op::Store, Some((Class::Output(_), pieces))) => {
                let [_, value] = ir.operands(id);
                scatter(ir, value, pieces);
                Edit::Remove
            }
            (Op::Builtin(function), Some((Class::Input(port), pieces)))
                if function.interpolates() && ir.check_size().is_ok() =>
            {
                Edit::Replace(match port.interpolation {
                    // It is the same all over the primitive.
                    Interpolation::Flat => ir.load(place),
                    _ => interpolate(ir, id, function, pieces),
                })
            }
            _ => Edit::Keep,
        }
    });
    true
}

fn declare_pieces(ir: &mut Builder<'_>, was: Global, layout: &Layout) -> Vec<Piece> {
    let Some(port @ Port { wire: Wire::Packed(packing), .. }) = was.class.port() else {
        return Vec::new();
    };
    // Dead elements and fields may have been cut off.
    let parts = globals::count_parts(ir, &was);
    let runs = ir.packings[packing].clone();
    let mut pieces = Vec::new();
    for run in runs.into_iter().filter(|run| run.part < parts) {
        let Run { location, component, .. } = run;
        let carrier = layout.crossing.carriers.at(location).expect("every slot has its carriers");
        let port = Port {
            wire: Wire::Location { location, component, blend_index: 0 },
            sampling: carrier.sampling,
            live_parts: Port::ALL_PARTS,
            ..port
        };
        let class = match was.class {
            Class::Input(_) => Class::Input(port),
            _ => Class::Output(port),
        };
        let name = format!("{}.{}", ir.name(was.name), pieces.len());
        let ty = Type::vector(carrier.scalar, run.width);
        // It is `highp`, since a driver may narrow a whole location if any of it is relaxed.
        let real = ir.make_global(name, ty, class);
        globals::decorate_like(ir, real, &was);
        pieces.push(Piece { run, real });
    }
    pieces
}

/// The scalar or vector that a run is in, within the place or value `whole`.
fn column_of(ir: &mut Builder<'_>, whole: Value, run: Run) -> Value {
    let part = if ir[whole].ty.is_compound() { ir.part(whole, run.part) } else { whole };
    if ir[part].ty.is_matrix() { ir.part(part, run.column.into()) } else { part }
}

fn rows(run: Run) -> Swizzle {
    Swizzle::new(run.row..run.row + run.width)
}

/// Fills the place `whole` with what `read` gives for each real variable.
fn gather(
    ir: &mut Builder<'_>,
    whole: Value,
    pieces: &[Piece],
    read: impl Fn(&mut Builder<'_>, Value) -> Value,
) {
    for same_column in pieces.chunk_by(|_, next| next.run.row > 0) {
        let place = column_of(ir, whole, same_column[0].run);
        let ty = ir[place].ty;
        let mut column = ir.zero(ty);
        for piece in same_column {
            let value = read(ir, piece.real);
            let value = ir.at(Some(Precision::High)).reinterpret(value, ty);
            let is_whole = ir[value].ty == ty;
            column = if is_whole { value } else { ir.insert(column, rows(piece.run), value) };
        }
        ir.store(place, column);
    }
}

/// Stores to each real variable its share of the value `whole`.
fn scatter(ir: &mut Builder<'_>, whole: Value, pieces: &[Piece]) {
    for &Piece { run, real } in pieces {
        let mut value = column_of(ir, whole, run);
        if ir[value].ty.rows() > run.width {
            value = ir.swizzle(value, rows(run));
        }
        let carried = ir[real].ty;
        let value = ir.at(Some(Precision::High)).reinterpret(value, carried);
        ir.store(real, value);
    }
}

/// Interpolates all of the varying as `call` asks, and takes the part that it names.
fn interpolate(ir: &mut Builder<'_>, call: Value, function: Builtin, pieces: &[Piece]) -> Value {
    let arguments = ir.arguments(call).to_vec();
    let ty = ir[ir.root(arguments[0])].ty;
    let copy = ir.at(Some(Precision::High)).local(Name::EMPTY, ty, None);
    gather(ir, copy, pieces, |ir, real| {
        let arguments = [&[real], &arguments[1..]].concat();
        ir.at(Some(Precision::High)).builtin(function, &arguments)
    });
    let part = same_part(ir, arguments[0], copy);
    ir.load(part)
}

/// The part of `other` that `place` is of its own variable.
fn same_part(ir: &mut Builder<'_>, place: Value, other: Value) -> Value {
    if ir[place].op != Op::Access {
        return other;
    }
    let [whole, index] = ir.operands(place);
    let whole = same_part(ir, whole, other);
    ir.index(whole, index)
}
