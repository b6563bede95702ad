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

use super::{Context, Pass, globals};
use crate::ir::{Builder, Capture, Class, Feedback, Port, Value, Wire};
use crate::lang::{Scalar, Type};
use crate::source::Map;

pub(super) const PASS: Pass = Pass { name: "capture-outputs", run };

/// How many a location holds.
const COMPONENTS: u8 = 4;

/// An output that exists only to be captured.
struct ExtraOutput {
    place: Value,
    /// What it is a copy of, as in [`Capture`].
    variable: Option<Value>,
    path: Vec<u32>,
}

fn run(ir: &mut Builder<'_>, context: &Context<'_>) -> bool {
    let captures = std::mem::take(&mut ir.captures);
    if captures.is_empty() {
        return false;
    }
    let mut outputs = Map::default();
    for (_, global) in ir.declared_globals() {
        if let Class::Output(port) = global.class {
            outputs.insert(port.wire, global.place);
        }
    }
    let mut spare = Spare::after_outputs(ir);
    let mut extras = Vec::new();
    for capture in captures {
        let Capture { name, ty, variable, path, wire, buffer, offset, stride } = capture;
        let output = match wire.and_then(|wire| outputs.get(&wire)) {
            Some(&existing) => existing,
            None => {
                let original = variable.and_then(|variable| ir.root_global(variable)).copied();
                let stream = original.map_or(0, |original| ir.decorations_of(&original).stream);
                let class = Class::Output(Port::plain(spare.take(ir, ty, stream)));
                let place = ir.make_global(format!("captured {name}"), ty, class);
                if let Some(original) = original {
                    globals::decorate_like(ir, place, &original);
                }
                extras.push(ExtraOutput { place, variable, path });
                place
            }
        };
        ir.feedback.push(Feedback { output, buffer, offset, stride });
    }
    let locations = context.limits.max_vertex_output_components / u32::from(COMPONENTS);
    ir.require("output locations", spare.next_location as usize, locations as usize);

    globals::before_outputs_are_sent(ir, ir.entry, |ir| {
        for extra in &extras {
            let value = captured_value(ir, extra);
            ir.store(extra.place, value);
        }
    });
    true
}

/// Loads what an extra output is to hold.
fn captured_value(ir: &mut Builder<'_>, extra: &ExtraOutput) -> Value {
    let Some(whole) = extra.variable else {
        // No code that can run names this built-in variable.
        let ty = ir[extra.place].ty;
        return ir.zero(ty);
    };
    let place = extra.path.iter().fold(whole, |place, &at| ir.part(place, at));
    ir.load(place)
}

/// The room after the shader's own outputs.
struct Spare {
    next_location: u32,
    /// The location before that, if it can be shared.
    last: Option<SharedLocation>,
}

#[derive(Clone, Copy)]
struct SharedLocation {
    /// All that share a location have the same kind of scalar, and go to the same vertex stream.
    scalar: Option<Scalar>,
    stream: u8,
    components_taken: u8,
}

impl Spare {
    fn after_outputs(ir: &Builder<'_>) -> Self {
        let mut next_location = 0;
        for (_, global) in ir.declared_globals() {
            if let Class::Output(Port { wire: Wire::Location { location, .. }, .. }) = global.class
            {
                let locations = ir.types.contents(ir[global.place].ty).locations;
                next_location = next_location.max(location.saturating_add(locations));
            }
        }
        Self { next_location, last: None }
    }

    fn take(&mut self, ir: &Builder<'_>, ty: Type, stream: u8) -> Wire {
        let contents = ir.types.contents(ty);
        let can_share = !ty.is_aggregate() && !contents.has_double;
        let (location, component) = match self.last {
            Some(last)
                if can_share
                    && (last.scalar, last.stream) == (ty.scalar(), stream)
                    && last.components_taken + ty.rows() <= COMPONENTS =>
            {
                (self.next_location - 1, last.components_taken)
            }
            _ => (self.next_location, 0),
        };
        self.next_location = location.saturating_add(contents.locations);
        self.last = can_share.then(|| SharedLocation {
            scalar: ty.scalar(),
            stream,
            components_taken: component + ty.rows(),
        });
        Wire::Location { location, component, blend_index: 0 }
    }
}
