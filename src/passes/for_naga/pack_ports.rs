//! Gives each location one scalar or vector variable, which is all that WGSL has between stages.
//!
//! ```text
//! layout(location = 0) in mat2 m;                       in vec4 at0, at1;
//! layout(location = 0, component = 2) in float f;  =>   m = mat2(at0.xy, at1.xy); f = at0.z;
//! ```
//!
//! A varying's location gets the type and the interpolation that the layout has for both stages.

use std::collections::BTreeMap;

use crate::interface::Layout;
use crate::ir::{Builder, Class, Global, Module, Port, Value, Wire};
use crate::lang::{Swizzle, Type};
use crate::passes::{Pass, shadow};

pub(super) const PASS: Pass =
    Pass { name: "pack-ports", run: |ir, context| run(ir, context.layout) };

/// No device has more, and a shader that is translated alone has not been held to that yet.
const MOST_LOCATIONS: usize = 256;

/// A scalar or vector within a variable.
struct Leaf {
    variable: Global,
    path: Vec<u32>,
    ty: Type,
    component: u8,
}

/// The leaves at each location: by whether it is an output, the location, and the blend index.
type Locations = BTreeMap<(bool, u32, u8), Vec<Leaf>>;

fn run(ir: &mut Builder<'_>, layout: &Layout) -> bool {
    let crossing = &layout.crossing;
    let carriers = crossing.with_builtins();
    let ports = shadow::select(ir, |global| {
        let ty = ir[global.place].ty;
        let is_shared = crossing.is_shared && varying_location(ir, global).is_some();
        global.class.builtin().is_none()
            && global.class.port().is_some()
            && (ty.is_aggregate() || is_shared)
    });
    let count =
        ports.iter().map(|&id| ir.types.contents(ir[ir.globals[id].place].ty).vectors as usize);
    if ir.require("locations", count.sum(), MOST_LOCATIONS).is_none() {
        return true;
    }
    let mut changed = !ports.is_empty();
    let mut locations = Locations::new();
    for id in ports {
        let variable = shadow::make_private(ir, id);
        let Some(Wire::Location { mut location, component, blend_index }) =
            variable.class.port().map(|it| it.wire)
        else {
            continue;
        };
        for_each_leaf(ir, ir[variable.place].ty, &mut Vec::new(), &mut |path, ty| {
            let key = (matches!(variable.class, Class::Output(_)), location, blend_index);
            locations.entry(key).or_default().push(Leaf {
                variable,
                path: path.to_vec(),
                ty,
                component,
            });
            location = location.saturating_add(1);
        });
    }
    let declare = |(&(_, location, blend_index), leaves): (_, &Vec<Leaf>)| {
        let Leaf { variable, ty, .. } = leaves[0];
        let carrier = varying_location(ir, &variable).and(carriers.get(&location));
        let ty = carrier.map_or(ty, |&carrier| crossing.type_of(carrier));
        let class = variable.class.rewired(Wire::Location { location, component: 0, blend_index });
        ir.add_global(variable.name, ty, None, class)
    };
    let reals: Vec<_> = locations.iter().map(declare).collect();
    for id in shadow::select(ir, |global| global.class.port().is_some()) {
        let location = varying_location(ir, &ir.globals[id]);
        if let Some(carrier) = location.and_then(|location| carriers.get(&location))
            && let Class::Input(port) | Class::Output(port) = &mut ir.globals[id].class
        {
            let (interpolation, sampling) = (carrier.interpolation, carrier.sampling);
            let agreed = Port { interpolation, sampling, ..*port };
            changed |= std::mem::replace(port, agreed) != agreed;
        }
    }
    if locations.is_empty() {
        return changed;
    }
    let each = |outputs| locations.iter().zip(&reals).filter(move |(it, _)| it.0.0 == outputs);

    let body = ir.functions[ir.entry].body;
    ir.prepend(body, |ir| each(false).for_each(|((_, leaves), &real)| unpack(ir, real, leaves)));
    shadow::before_outputs_are_sent(ir, ir.entry, |ir| {
        each(true).for_each(|((_, leaves), &real)| pack(ir, real, leaves));
    });
    true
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
        let (place, own) = (leaf.place(ir), ir.reinterpret(own, leaf.ty));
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
