//! Turns GL's built-in outputs into Vulkan's. It runs once each output is only stored to whole.
//!
//! ```text
//! gl_Position = p;         =>     Position = vec4(p.x, p.y, (p.z + p.w) / 2, p.w);
//! gl_FragColor = c;        =>     out0 = c; out1 = c; ...
//! gl_FragData = d;         =>     out0 = d[0]; out1 = d[1]; ...
//! gl_ClipDistance = d;     =>     ClipDistance = (enabled & 1 ? d[0] : 0, ...);
//! ```
//!
//! There is more than one colour output only under `GL_EXT_draw_buffers` and in desktop GLSL. Only
//! the last stage before the rasteriser maps its position and distances, since a later one reads
//! GL's. `gl_BoundingBox` is a hint that Vulkan does not take, so it becomes private.

use super::globals::{self, load_parameter};
use super::{Context, Pass};
use crate::interface::Parameter;
use crate::ir::{Builder, Edit, Global, Op, Value, Wire};
use crate::lang::{BinaryOp, BuiltinVariable, Swizzle, Type, UnaryOp};
use crate::source::Id;

pub(super) const PASS: Pass = Pass { name: "vulkan-outputs", run };

/// A built-in colour output, and the real outputs that take its place.
struct Color {
    builtin: Id<Global>,
    outputs: Vec<Value>,
}

fn run(ir: &mut Builder<'_>, context: &Context<'_>) -> bool {
    let is_hint = |global: &Global| global.class.builtin() == Some(BuiltinVariable::BoundingBox);
    let hints = globals::select(ir, is_hint);
    for &hint in &hints {
        let was = globals::make_private(ir, hint);
        let ty = ir[was.place].ty;
        ir.globals[hint].initial = Some(ir.zero(ty));
    }

    let builtins = globals::select(ir, |global| blend_index(global).is_some());
    ir.declared.retain(|id| !builtins.contains(id));
    let mut colors = Vec::new();
    for builtin in builtins {
        colors.push(Color { builtin, outputs: attach(ir, builtin, context.layout.color_outputs) });
    }

    let changed = globals::rewrite_senders(ir, |ir, id| {
        let (Op::Store, &[place, value]) = (ir[id].op, ir.arguments(id)) else { return Edit::Keep };
        let Op::Global(global) = ir[place].op else { return Edit::Keep };
        if let Some(color) = colors.iter().find(|color| color.builtin == global) {
            for (at, &output) in (0..).zip(&color.outputs) {
                // `gl_FragColor` goes to them all, and `gl_FragData` has an element for each.
                let color = if ir[value].ty == Type::VEC4 { value } else { ir.part(value, at) };
                ir.store(output, color);
            }
            return Edit::Remove;
        }
        let value = match ir.globals[global].class.builtin() {
            _ if !ir.feeds_rasterizer => return Edit::Keep,
            Some(BuiltinVariable::Position) => position(ir, value, context),
            Some(BuiltinVariable::ClipDistance) => enabled_distances(ir, value),
            _ => return Edit::Keep,
        };
        ir.set_arguments(id, &[place, value]);
        Edit::Keep
    });
    changed || !colors.is_empty() || !hints.is_empty()
}

/// `None` for what is no built-in colour output.
fn blend_index(global: &Global) -> Option<u8> {
    match global.class.builtin()? {
        BuiltinVariable::FragColor | BuiltinVariable::FragData => Some(0),
        BuiltinVariable::SecondaryFragColor | BuiltinVariable::SecondaryFragData => Some(1),
        _ => None,
    }
}

/// Declares the outputs that a built-in colour goes to.
fn attach(ir: &mut Builder<'_>, id: Id<Global>, count: u32) -> Vec<Value> {
    let global = ir.globals[id];
    let color = ir[global.place];
    let blend_index = blend_index(&global).unwrap_or(0);
    let count = ir.types.as_array(color.ty).map_or(count, |(_, length)| length.min(count));
    let output = |location| {
        let class = global.class.rewired(Wire::Location { location, component: 0, blend_index });
        ir.add_global(global.name, Type::VEC4, color.precision, class)
    };
    (0..count).map(output).collect()
}

fn position(ir: &mut Builder<'_>, mut position: Value, context: &Context<'_>) -> Value {
    if context.remap_depth {
        // GL clips z to between -w and w, and Vulkan to between 0 and w.
        let z = ir.part(position, 2);
        let w = ir.part(position, 3);
        let half = ir.float(0.5);
        let sum = ir.binary(BinaryOp::Add, z, w);
        let z = ir.binary(BinaryOp::Multiply, sum, half);
        position = ir.insert(position, Swizzle::new([2]), z);
    }
    // A target whose y points up turns the picture over by itself.
    if context.flip_y != context.plan.y_is_up {
        let y = ir.part(position, 1);
        let y = ir.unary(UnaryOp::Negate, y);
        position = ir.insert(position, Swizzle::new([1]), y);
    }
    position
}

/// Vulkan clips by every distance, and GL only by those that are enabled.
fn enabled_distances(ir: &mut Builder<'_>, distances: Value) -> Value {
    let ty = ir[distances].ty;
    let enabled = load_parameter(ir, Parameter::EnabledClipDistances);
    let mut parts = Vec::new();
    for at in 0..ir.types.part_count(ty) {
        let none = ir.zero(Type::UINT);
        let mask = 1u32.checked_shl(at).unwrap_or(0);
        let mask = ir.uint(mask);
        let bit = ir.binary(BinaryOp::BitAnd, enabled, mask);
        let is_enabled = ir.binary(BinaryOp::NotEqual, bit, none);
        let distance = ir.part(distances, at);
        let never_clipped = ir.float(0.0);
        parts.push(ir.select(is_enabled, distance, never_clipped));
    }
    ir.emit(Op::Construct, ty, &parts)
}
