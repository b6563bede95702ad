//! Gives each colour output four components. WebGPU refuses an output that has fewer than its
//! target, and Vulkan leaves the rest undefined. It runs once each output is only stored to whole.
//!
//! ```text
//! out vec2 color;     =>     out vec4 color;
//! color = c;                 color = vec4(c, 0, 0);
//! ```
//!
//! Outputs that share a location stay as they are.

use std::ops::Range;

use super::{Pass, globals};
use crate::ir::{Builder, Class, Global, Op, Port, Value, Wire};
use crate::lang::Type;

pub(super) const PASS: Pass = Pass { name: "widen-outputs", run: |ir, _| run(ir) };

const COMPONENTS: u8 = 4;

fn run(ir: &mut Builder<'_>) -> bool {
    if !ir.stage.facts().writes_colors {
        return false;
    }
    let outputs = ir.declared_globals().filter_map(|(_, global)| place_of(ir, &global));
    let shared: Vec<_> =
        outputs.filter(|(_, component)| *component != 0).map(|(taken, _)| taken).collect();
    let mut is_changed = false;
    for at in 0..ir.declared.len() {
        let global = ir.globals[ir.declared[at]];
        let Some((own, _)) = place_of(ir, &global) else { continue };
        let ty = ir[global.place].ty;
        let is_alone = shared.iter().all(|other| other.end <= own.start || own.end <= other.start);
        if is_alone && ir.types.without_array(ty).rows() < COMPONENTS {
            ir[global.place].ty = widened(ir, ty);
            is_changed = true;
        }
    }
    if is_changed {
        globals::refit_stores(ir, padded);
    }
    is_changed
}

/// The locations of a colour output, and its first component.
fn place_of(ir: &Builder<'_>, global: &Global) -> Option<(Range<u32>, u8)> {
    let Class::Output(Port { wire: Wire::Location { location, component, .. }, .. }) = global.class
    else {
        return None;
    };
    let count = ir.types.element_count(ir[global.place].ty);
    Some((location..location.saturating_add(count), component))
}

fn widened(ir: &mut Builder<'_>, ty: Type) -> Type {
    let Some((element, length)) = ir.types.as_array(ty) else { return ty.resized(COMPONENTS) };
    let element = widened(ir, element);
    ir.types.to_mut().array(element, length)
}

/// A colour, or an array of them, filled up with zeros to the type `ty`.
fn padded(ir: &mut Builder<'_>, value: Value, ty: Type) -> Value {
    let mut parts = Vec::new();
    if let Some((color, length)) = ir.types.as_array(ty) {
        for at in 0..length {
            let element = ir.part(value, at);
            parts.push(padded(ir, element, color));
        }
    } else {
        let missing = COMPONENTS - ir[value].ty.rows();
        parts.extend([value, ir.zero(ty.resized(missing))]);
    }
    ir.emit(Op::Construct, ty, &parts)
}
