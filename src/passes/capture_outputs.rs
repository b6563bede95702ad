//! Picks the outputs that transform feedback writes to its buffers. It runs once the real outputs
//! have their final form, and the temporaries still hold GL's values.
//!
//! A whole varying is captured where it is. Anything else is copied to a new output after the
//! others: Vulkan captures no part of a variable, and its position is no longer GL's.
//!
//! ```text
//! capture color, gl_Position     =>     layout(location = 0, xfb_offset = 0) out vec4 color;
//!                                       layout(location = 1, xfb_offset = 16) out vec4 copy;
//!                                       copy = gl_Position;
//! ```

use super::{Context, Pass, shadow};
use crate::ir::{Builder, Capture, Class, Feedback, Port, Value, Wire};
use crate::lang::{Scalar, Type};

pub(super) const PASS: Pass = Pass { name: "capture-outputs", run };

const SCALAR_BYTES: u32 = 4;
const COMPONENTS: u8 = 4;

fn run(ir: &mut Builder<'_>, context: &Context<'_>) -> bool {
    let captures = std::mem::take(&mut ir.captures);
    if captures.is_empty() {
        return false;
    }
    let mut spare = Spare::after_outputs(ir);
    let mut copies = Vec::new();
    let mut strides = Vec::new();
    for capture in captures {
        let Capture { name, ty, variable, part, wire, buffer, offset } = capture;
        let output = wire.and_then(|wire| real_output(ir, wire)).unwrap_or_else(|| {
            let class = Class::Output(Port::plain(spare.take(ir, ty)));
            let copy = ir.make_global(format!("captured {name}"), ty, class);
            copies.push((copy, variable, part));
            copy
        });
        ir.feedback.push(Feedback { output, buffer, offset, stride: 0 });
        // The captures come in the order of their buffers and offsets.
        strides.truncate(buffer as usize);
        strides.push(offset + ir.types.contents(ty).scalars * SCALAR_BYTES);
    }
    for feedback in &mut ir.feedback {
        feedback.stride = strides[feedback.buffer as usize];
    }
    let locations = context.limits.max_vertex_output_components / u32::from(COMPONENTS);
    ir.require("output locations", spare.next_location as usize, locations as usize);

    shadow::before_outputs_are_sent(ir, ir.entry, |ir| {
        for &(copy, temporary, part) in &copies {
            let value = match temporary {
                Some(whole) => {
                    let place = part.map_or(whole, |at| ir.part(whole, at));
                    ir.load(place)
                }
                // No code that can run names this built-in variable.
                None => {
                    let ty = ir[copy].ty;
                    ir.zero(ty)
                }
            };
            ir.store(copy, value);
        }
    });
    true
}

/// The output on a wire, if there is one.
fn real_output(ir: &Builder<'_>, wire: Wire) -> Option<Value> {
    ir.find_global(|class| matches!(class, Class::Output(port) if port.wire == wire))
}

/// The room after the shader's own outputs.
struct Spare {
    next_location: u32,
    /// What the location before that holds, and in how many components, if it can be shared.
    last: Option<(Option<Scalar>, u8)>,
}

impl Spare {
    fn after_outputs(ir: &Builder<'_>) -> Self {
        let mut next_location = 0;
        for (_, global) in ir.declared_globals() {
            if let Class::Output(Port { wire: Wire::Location { location, .. }, .. }) = global.class
            {
                let vectors = ir.types.contents(ir[global.place].ty).vectors;
                next_location = next_location.max(location + vectors);
            }
        }
        Self { next_location, last: None }
    }

    fn take(&mut self, ir: &Builder<'_>, ty: Type) -> Wire {
        let can_share = ty.is_scalar() || ty.is_vector();
        let (location, component) = match self.last {
            Some((scalar, taken))
                if can_share && scalar == ty.scalar() && taken + ty.rows() <= COMPONENTS =>
            {
                (self.next_location - 1, taken)
            }
            _ => (self.next_location, 0),
        };
        self.next_location = location + ir.types.contents(ty).vectors;
        self.last = can_share.then(|| (ty.scalar(), component + ty.rows()));
        Wire::Location { location, component, blend_index: 0 }
    }
}
