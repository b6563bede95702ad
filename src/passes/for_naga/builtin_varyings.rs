//! Passes the built-in inputs that a target's fragment stage lacks as varyings.
//!
//! ```text
//! in vec2 gl_PointCoord;           =>     layout(location = 3) in vec2 gl_PointCoord;
//! in float gl_ClipDistance[2];     =>     layout(location = 1) in float gl_ClipDistance[2];
//! ```
//!
//! The vertex stage gets the outputs to match. There `gl_PointCoord` is an input, which each entry
//! point gives a value of its own.

use crate::interface::Layout;
use crate::ir::{Builder, Class, Edit, Global, Op, Port, Value, Wire};
use crate::lang::{BuiltinVariable, Type};
use crate::passes::{Pass, globals};

pub(super) const CLIP_DISTANCES: Pass =
    Pass { name: "pass-clip-distances", run: |ir, context| clip_distances(ir, context.layout) };

pub(super) const POINT_COORD: Pass =
    Pass { name: "pass-point-coord", run: |ir, context| point_coord(ir, context.layout) };

fn point_coord(ir: &mut Builder<'_>, layout: &Layout) -> bool {
    let Some((location, component)) = layout.crossing.point_coord else { return false };
    let wire = Wire::Location { location, component, blend_index: 0 };
    if ir.stage.facts().follows_rasterizer {
        return rewire(ir, BuiltinVariable::PointCoord, wire);
    }
    if !ir.feeds_rasterizer {
        return false;
    }
    let given = Class::Input(Port::plain(Wire::Builtin(BuiltinVariable::PointCoord)));
    let input = ir.make_global("corner", Type::VEC2, given);
    let output = ir.make_global("point_coord", Type::VEC2, Class::Output(Port::plain(wire)));
    ir.prepend(ir.functions[ir.entry].body, |ir| {
        let corner = ir.load(input);
        ir.store(output, corner);
    });
    true
}

fn clip_distances(ir: &mut Builder<'_>, layout: &Layout) -> bool {
    let Some((location, count)) = layout.crossing.clip_distances else { return false };
    let wire = Wire::Location { location, component: 0, blend_index: 0 };
    if ir.stage.facts().follows_rasterizer {
        return rewire(ir, BuiltinVariable::ClipDistance, wire);
    }
    if !ir.feeds_rasterizer {
        return false;
    }
    let ty = ir.types.to_mut().array(Type::FLOAT, count);
    let copy = ir.make_global("clip_distance", ty, Class::Output(Port::plain(wire)));
    let is_distances =
        |global: &Global| global.class.builtin() == Some(BuiltinVariable::ClipDistance);
    // By now the real output is only stored to whole, where the outputs are sent.
    globals::rewrite_senders(ir, |ir, id| {
        if let (Op::Store, &[place, value]) = (ir[id].op, ir.arguments(id))
            && ir.root_global(place).is_some_and(is_distances)
        {
            ir.store(copy, value);
        }
        Edit::Keep
    });
    true
}

/// The fragment stage's own `gl_FragCoord`, which is declared if the code has not named it.
pub(super) fn fragment_position(ir: &mut Builder<'_>) -> Value {
    let builtin = BuiltinVariable::FragCoord;
    let class = Class::Input(Port::plain(Wire::Builtin(builtin)));
    ir.builtin_place(builtin).unwrap_or_else(|| ir.make_global("position", Type::VEC4, class))
}

fn rewire(ir: &mut Builder<'_>, builtin: BuiltinVariable, wire: Wire) -> bool {
    let inputs = globals::select(ir, |global| global.class.builtin() == Some(builtin));
    for &id in &inputs {
        ir.globals[id].class = Class::Input(Port::plain(wire));
    }
    !inputs.is_empty()
}
