//! Gives the built-in inputs GL's meaning, where Vulkan has another or none.
//!
//! ```text
//! gl_InstanceID      =>     InstanceIndex - base_instance
//! gl_DepthRange      =>     (depth_near, depth_far, depth_far - depth_near)
//! gl_PointCoord      =>     (x, 1 - y), unless the picture is flipped
//! gl_FragCoord       =>     (x, render_height - y, z, w), if it is
//! ```
//!
//! `origin_upper_left` turns `gl_FragCoord` over once more, and `pixel_center_integer` takes a half
//! from x and y.
//!
//! Each becomes a private variable that the entry point sets first. In a flipped picture `dFdy`,
//! `gl_SamplePosition` and the offset of `interpolateAtOffset` are turned over too.

use super::globals::{self, load_parameter};
use super::{Context, Pass};
use crate::interface::Parameter;
use crate::ir::{Builder, Class, Edit, Global, Op, Value};
use crate::lang::{BinaryOp, Bits, Builtin, BuiltinVariable, Swizzle, Type, UnaryOp};

pub(super) const PASS: Pass = Pass { name: "vulkan-inputs", run };

fn run(ir: &mut Builder<'_>, context: &Context<'_>) -> bool {
    let mut changed = context.flip_y && ir.rewrite(flip_operation);
    let inputs = globals::select(ir, |global| {
        matches!(global.class, Class::Input(_)) && global.class.builtin().is_some()
    });
    ir.prepend(ir.functions[ir.entry].body, |ir| {
        for id in inputs {
            if let Some(value) = gl_value(ir, ir.globals[id], context.flip_y) {
                let place = globals::make_private(ir, id).place;
                ir.store(place, value);
                changed = true;
            }
        }
    });
    changed
}

/// `None` if Vulkan's value is GL's.
fn gl_value(ir: &mut Builder<'_>, input: Global, flip_y: bool) -> Option<Value> {
    let ty = ir[input.place].ty;
    Some(match input.class.builtin()? {
        BuiltinVariable::DrawId => load_parameter(ir, Parameter::DrawId),
        BuiltinVariable::BaseVertex => load_parameter(ir, Parameter::BaseVertex),
        BuiltinVariable::BaseInstance => load_parameter(ir, Parameter::BaseInstance),
        BuiltinVariable::NumSamples => load_parameter(ir, Parameter::SampleCount),
        BuiltinVariable::InstanceId => {
            let index = load_real(ir, input);
            let base = load_parameter(ir, Parameter::BaseInstance);
            ir.binary(BinaryOp::Subtract, index, base)
        }
        BuiltinVariable::DepthRange => {
            let near = load_parameter(ir, Parameter::DepthNear);
            let far = load_parameter(ir, Parameter::DepthFar);
            let difference = ir.binary(BinaryOp::Subtract, far, near);
            ir.emit(Op::Construct, ty, &[near, far, difference])
        }
        BuiltinVariable::FragCoord => frag_coord(ir, input, flip_y)?,
        BuiltinVariable::PointCoord if !flip_y => turn_over_in_unit_square(ir, input),
        BuiltinVariable::SamplePosition if flip_y => turn_over_in_unit_square(ir, input),
        _ => return None,
    })
}

/// `None` if Vulkan's value is GL's.
fn frag_coord(ir: &mut Builder<'_>, input: Global, flip_y: bool) -> Option<Value> {
    let layout = ir.modes.frag_coord.unwrap_or_default();
    let is_turned_over = flip_y != layout.origin_upper_left;
    if !is_turned_over && !layout.pixel_center_integer {
        return None;
    }
    let mut point = load_real(ir, input);
    if is_turned_over {
        let height = load_parameter(ir, Parameter::RenderHeight);
        point = turn_over(ir, point, height);
    }
    if layout.pixel_center_integer {
        let half_pixel = ir.constant(Type::VEC4, &[0.5, 0.5, 0.0, 0.0].map(Bits::from_f32));
        point = ir.binary(BinaryOp::Subtract, point, half_pixel);
    }
    Some(point)
}

/// Declares Vulkan's own input beside the one that is to become private, and loads it.
fn load_real(ir: &mut Builder<'_>, input: Global) -> Value {
    let real = globals::declare_again(ir, input);
    ir.load(real)
}

fn turn_over_in_unit_square(ir: &mut Builder<'_>, input: Global) -> Value {
    let point = load_real(ir, input);
    let height = ir.float(1.0);
    turn_over(ir, point, height)
}

/// `point`, with its y measured from the opposite edge.
fn turn_over(ir: &mut Builder<'_>, point: Value, height: Value) -> Value {
    let y = ir.part(point, 1);
    let y = ir.binary(BinaryOp::Subtract, height, y);
    ir.insert(point, Swizzle::new([1]), y)
}

fn flip_operation(ir: &mut Builder<'_>, id: Value) -> Edit {
    match ir[id].op {
        Op::Builtin(function @ (Builtin::DFdy | Builtin::DFdyFine | Builtin::DFdyCoarse)) => {
            let [value] = ir.operands(id);
            let downwards = ir.builtin(function, &[value]);
            return Edit::Replace(ir.unary(UnaryOp::Negate, downwards));
        }
        Op::Builtin(Builtin::InterpolateAtOffset) => {
            let [input, offset] = ir.operands(id);
            let signs = ir.constant(Type::VEC2, &[1f32, -1.0].map(Bits::from_f32));
            let offset = ir.binary(BinaryOp::Multiply, offset, signs);
            ir.set_arguments(id, &[input, offset]);
        }
        _ => {}
    }
    Edit::Keep
}
