//! Turns GL's built-in outputs into Vulkan's. It runs once each output is only stored to whole.
//!
//! ```text
//! gl_Position = p;         =>     Position = vec4(p.x, p.y, (p.z + p.w) / 2, p.w);
//! gl_FragColor = c;        =>     out0 = c; out1 = c; ...
//! gl_FragData = d;         =>     out0 = d[0]; out1 = d[1]; ...
//! gl_ClipDistance = d;     =>     ClipDistance = (enabled & 1 ? d[0] : 0, ...);
//! ```
//!
//! There is more than one colour output only under `GL_EXT_draw_buffers`.

use super::shadow::{self, load_parameter};
use super::{Context, Pass};
use crate::interface::Parameter;
use crate::ir::{Builder, Edit, Global, Op, Value, Wire};
use crate::lang::{BinaryOp, Bits, BuiltinVariable, Swizzle, Type, UnaryOp};
use crate::source::Id;

pub(super) const PASS: Pass = Pass { name: "vulkan-outputs", run };

fn run(ir: &mut Builder<'_>, context: &Context<'_>) -> bool {
    let colors = shadow::select(ir, |global| blend_index(global).is_some());
    ir.declared.retain(|id| !colors.contains(id));
    let attachments: Vec<_> =
        (colors.iter()).map(|&id| (id, attach(ir, id, context.layout.color_outputs))).collect();

    let changed = shadow::rewrite_senders(ir, |ir, id| {
        let (Op::Store, &[place, value]) = (ir[id].op, ir.arguments(id)) else { return Edit::Keep };
        let Op::Global(global) = ir[place].op else { return Edit::Keep };
        if let Some((_, outputs)) = attachments.iter().find(|it| it.0 == global) {
            for (at, &output) in (0..).zip(outputs) {
                let color = if ir[value].ty == Type::VEC4 { value } else { ir.part(value, at) };
                ir.store(output, color);
            }
            return Edit::Remove;
        }
        let value = match ir.globals[global].class.builtin() {
            Some(BuiltinVariable::Position) => position(ir, value, context),
            Some(BuiltinVariable::ClipDistance) => enabled_distances(ir, value),
            _ => return Edit::Keep,
        };
        ir.set_arguments(id, &[place, value]);
        Edit::Keep
    });
    changed || !colors.is_empty()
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
    let (color, blend_index) = (ir[global.place], blend_index(&global).unwrap_or(0));
    let count = ir.types.as_array(color.ty).map_or(count, |(_, length)| length.min(count));
    let output = |location| {
        let class = global.class.rewired(Wire::Location { location, component: 0, blend_index });
        ir.add_global(global.name, Type::VEC4, color.precision, class)
    };
    (0..count).map(output).collect()
}

fn position(ir: &mut Builder<'_>, mut position: Value, context: &Context<'_>) -> Value {
    if context.remap_depth {
        let (z, w, half) = (ir.part(position, 2), ir.part(position, 3), ir.float(0.5));
        let sum = ir.binary(BinaryOp::Add, z, w);
        let z = ir.binary(BinaryOp::Multiply, sum, half);
        position = ir.insert(position, Swizzle::new([2]), z);
    }
    if context.flip_y != context.plan.y_is_up {
        let y = ir.part(position, 1);
        let y = ir.unary(UnaryOp::Negate, y);
        position = ir.insert(position, Swizzle::new([1]), y);
    }
    position
}

/// Vulkan clips by every distance, and GL only by those that are enabled.
fn enabled_distances(ir: &mut Builder<'_>, distances: Value) -> Value {
    let (ty, enabled) = (ir[distances].ty, load_parameter(ir, Parameter::EnabledClipDistances));
    let count = ir.types.part_count(ty);
    let distance = |at: u32| {
        let (bit, none) = (1u32.checked_shl(at).unwrap_or(0), ir.zero(Type::UINT));
        let bit = ir.constant(Type::UINT, &[Bits::from_u32(bit)]);
        let bit = ir.binary(BinaryOp::BitAnd, enabled, bit);
        let is_enabled = ir.binary(BinaryOp::NotEqual, bit, none);
        let (distance, inside) = (ir.part(distances, at), ir.float(0.0));
        ir.select(is_enabled, distance, inside)
    };
    let parts: Vec<_> = (0..count).map(distance).collect();
    ir.emit(Op::Construct, ty, &parts)
}
