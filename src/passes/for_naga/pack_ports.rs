//! Gives each location one scalar or vector variable, which is all that WGSL has between stages.
//!
//! ```text
//! layout(location = 0) in mat2 m;                       in vec4 at0, at1;
//! layout(location = 0, component = 2) in float f;  =>   m = mat2(at0.xy, at1.xy); f = at0.z;
//! ```
//!
//! A varying's location gets the type and the interpolation that the layout has for both stages.

use std::collections::BTreeMap;

use crate::interface::{Carriers, Layout};
use crate::ir::{Builder, Class, Global, Module, Port, Value, Wire};
use crate::lang::{Swizzle, Type};
use crate::passes::{Pass, globals};
use crate::source::Id;

pub(super) const PASS: Pass =
    Pass { name: "pack-ports", run: |ir, context| run(ir, context.layout) };

/// No device has more, and a shader that is translated alone has not been held to that yet.
const MOST_LOCATIONS: usize = 256;

/// A scalar or vector within a variable.
struct Leaf {
    variable: Global,
    /// The elements, fields and columns that lead to it.
    path: Vec<u32>,
    ty: Type,
    component: u8,
}

/// What one real variable is declared for.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Location {
    is_output: bool,
    number: u32,
    blend_index: u8,
}

/// A real variable, and all that lies in it.
struct Packed {
    is_output: bool,
    real: Value,
    leaves: Vec<Leaf>,
}

fn run(ir: &mut Builder<'_>, layout: &Layout) -> bool {
    let crossing = &layout.crossing;
    let carriers = crossing.with_builtins();
    let ports = globals::select(ir, |global| {
        let ty = ir[global.place].ty;
        let is_shared = crossing.is_shared && varying_location(ir, global).is_some();
        global.class.builtin().is_none()
            && global.class.port().is_some()
            && (ty.is_aggregate() || is_shared)
    });
    let leaf_count =
        |&id: &Id<Global>| ir.types.contents(ir[ir.globals[id].place].ty).vectors as usize;
    let needed = ports.iter().map(leaf_count).sum();
    if ir.require("locations", needed, MOST_LOCATIONS).is_none() {
        return true;
    }

    let mut all_packed = Vec::new();
    for (location, leaves) in take_apart(ir, &ports) {
        let Leaf { variable, ty, .. } = leaves[0];
        let carrier = varying_location(ir, &variable).and(carriers.at(location.number));
        let ty = carrier.map_or(ty, |carrier| crossing.type_of(carrier));
        let wire = Wire::Location {
            location: location.number,
            component: 0,
            blend_index: location.blend_index,
        };
        let real = ir.add_global(variable.name, ty, None, variable.class.rewired(wire));
        all_packed.push(Packed { is_output: location.is_output, real, leaves });
    }
    let interpolation_changed = agree_on_interpolation(ir, &carriers);
    if !all_packed.is_empty() {
        add_copies(ir, &all_packed);
    }
    !ports.is_empty() || interpolation_changed
}

/// Makes the inputs and outputs private, and gives their leaves at each location.
fn take_apart(ir: &mut Builder<'_>, ports: &[Id<Global>]) -> BTreeMap<Location, Vec<Leaf>> {
    let mut leaves_at: BTreeMap<Location, Vec<Leaf>> = BTreeMap::new();
    for &id in ports {
        let variable = globals::make_private(ir, id);
        let wire = variable.class.port().map(|port| port.wire);
        let Some(Wire::Location { location: number, component, blend_index }) = wire else {
            continue;
        };
        let is_output = matches!(variable.class, Class::Output(_));
        let mut location = Location { is_output, number, blend_index };
        for_each_leaf(ir, ir[variable.place].ty, &mut Vec::new(), &mut |path, ty| {
            let leaf = Leaf { variable, path: path.to_vec(), ty, component };
            leaves_at.entry(location).or_default().push(leaf);
            location.number = location.number.saturating_add(1);
        });
    }
    leaves_at
}

/// Gives every varying, packed or not, the interpolation of its location. Says whether any changed.
fn agree_on_interpolation(ir: &mut Builder<'_>, carriers: &Carriers) -> bool {
    let mut changed = false;
    for id in globals::select(ir, |global| global.class.port().is_some()) {
        let location = varying_location(ir, &ir.globals[id]);
        if let Some(carrier) = location.and_then(|location| carriers.at(location))
            && let Class::Input(port) | Class::Output(port) = &mut ir.globals[id].class
        {
            let agreed =
                Port { interpolation: carrier.interpolation, sampling: carrier.sampling, ..*port };
            changed |= *port != agreed;
            *port = agreed;
        }
    }
    changed
}

fn add_copies(ir: &mut Builder<'_>, all_packed: &[Packed]) {
    ir.prepend(ir.functions[ir.entry].body, |ir| {
        for input in all_packed.iter().filter(|packed| !packed.is_output) {
            unpack(ir, input.real, &input.leaves);
        }
    });
    globals::before_outputs_are_sent(ir, ir.entry, |ir| {
        for output in all_packed.iter().filter(|packed| packed.is_output) {
            pack(ir, output.real, &output.leaves);
        }
    });
}

/// `None` for what does not pass between the stages at a location.
pub(super) fn varying_location(ir: &Module<'_>, global: &Global) -> Option<u32> {
    let port = global.class.port().filter(|_| global.class.is_varying_in(ir.stage))?;
    match port.wire {
        Wire::Location { location, .. } => Some(location),
        _ => None,
    }
}

fn for_each_leaf(
    ir: &Module<'_>,
    ty: Type,
    path: &mut Vec<u32>,
    visit: &mut impl FnMut(&[u32], Type),
) {
    if !ty.is_aggregate() {
        return visit(path, ty);
    }
    for at in 0..ir.types.part_count(ty) {
        path.push(at);
        for_each_leaf(ir, ir.types.part(ty, at), path, visit);
        path.pop();
    }
}

impl Leaf {
    fn place(&self, ir: &mut Builder<'_>) -> Value {
        self.path.iter().fold(self.variable.place, |whole, &at| ir.part(whole, at))
    }

    fn components(&self) -> Swizzle {
        Swizzle::new(self.component..self.component + self.ty.rows())
    }
}

fn unpack(ir: &mut Builder<'_>, real: Value, leaves: &[Leaf]) {
    let whole = ir.load(real);
    for leaf in leaves {
        let own = if ir[whole].ty.rows() == leaf.ty.rows() {
            whole
        } else {
            ir.swizzle(whole, leaf.components())
        };
        let place = leaf.place(ir);
        let own = ir.reinterpret(own, leaf.ty);
        ir.store(place, own);
    }
}

fn pack(ir: &mut Builder<'_>, real: Value, leaves: &[Leaf]) {
    let ty = ir[real].ty;
    let mut whole = ir.zero(ty);
    for leaf in leaves {
        let place = leaf.place(ir);
        let own = ir.load(place);
        let own = ir.reinterpret(own, ty);
        whole = if ir[own].ty == ty { own } else { ir.insert(whole, leaf.components(), own) };
    }
    ir.store(real, whole);
}
