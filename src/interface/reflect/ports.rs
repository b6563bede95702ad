//! Lists attributes, varyings and colours.

use super::{Listed, Reflector};
use crate::interface::listing::Costs;
use crate::interface::{Checked, DataType, Declared, Layout, Port};
use crate::lang::{BuiltinVariable, Interpolation};
use crate::source::Name;
use crate::tree::{Role, Storage};

/// The built-in colours, each with its blend index.
const BUILTIN_COLORS: [(BuiltinVariable, u32); 4] = [
    (BuiltinVariable::FragColor, 0),
    (BuiltinVariable::FragData, 0),
    (BuiltinVariable::SecondaryFragColor, 1),
    (BuiltinVariable::SecondaryFragData, 1),
];

impl<'a> Reflector<'a> {
    pub(super) fn add_ports(&mut self, shader: &'a Checked, layout: &Layout, costs: &Costs) {
        // The built-in inputs of the first stage are listed too, as `gl_VertexID` is by WebGL.
        for input in shader.declared_or_builtin(Storage::Input) {
            if input.role() == Some(Role::Attribute) {
                self.reflection.attributes.extend(ports(input, layout));
            }
        }
        for varying in shader.declared_as(Role::Varying) {
            let is_in_pipeline = !layout.slots_of(varying.id).is_empty();
            if is_in_pipeline || self.take_room_for_inactive(costs.entries(varying)) {
                self.add_varying(varying, layout);
            }
        }
        for color in shader.declared_as(Role::FragmentOutput) {
            self.reflection.outputs.extend(color_ports(color, layout));
        }
        for (builtin, blend_index) in BUILTIN_COLORS {
            let Some(color) = shader.builtin(builtin) else { continue };
            for port in color_ports(color, layout) {
                let port = spread_over_outputs(port, layout.color_outputs);
                self.reflection.outputs.push(Port { blend_index, ..port });
            }
        }
    }

    fn add_varying(&mut self, varying: Declared<'a>, layout: &Layout) {
        let first = self.first_entry(Listed::Varying(varying.name()));
        let list = &mut self.reflection.varyings;
        for (index, port) in (first..).zip(ports(varying, layout)) {
            match list.get_mut(index) {
                Some(from_producer) => {
                    // The stages may differ in precision, and the consumer's is the one listed.
                    from_producer.precision = port.precision;
                    from_producer.static_use |= port.static_use;
                }
                None => list.push(port),
            }
        }
    }
}

fn color_ports(color: Declared<'_>, layout: &Layout) -> Vec<Port> {
    let mut ports = ports(color, layout);
    // The translation gives such a colour as zero, but GL leaves its target alone.
    if !color.shader.analysis.usage.is_named(color.id) {
        for port in &mut ports {
            port.active = false;
            port.live_size = 0;
            port.location = None;
        }
    }
    ports
}

/// A built-in colour stands for so many `outputs`, from location 0 up. `gl_FragData` has an element
/// for each, and `gl_FragColor` is copied to all.
fn spread_over_outputs(port: Port, outputs: u32) -> Port {
    let live_size =
        if port.size > 1 { port.live_size.min(outputs) } else { port.live_size * outputs };
    Port { location: port.active.then_some(0), size: outputs, live_size, ..port }
}

/// One port, or for a struct one for each field.
fn ports(declared: Declared<'_>, layout: &Layout) -> Vec<Port> {
    let tree = declared.tree();
    let variable = declared.variable;
    let slots = layout.slots_of(declared.id);
    // A built-in variable is in the pipeline without a slot.
    let active = !slots.is_empty() || (variable.builtin.is_some() && declared.is_active());
    // An input keeps its slot even if only dead code names it, but nothing is left of it.
    let is_live = active && (variable.storage != Storage::Input || declared.is_active());

    let mut ports = Vec::new();
    let mut vectors_before = 0;
    for (index, field) in declared.fields_or_whole().enumerate() {
        let is_field = field.name != Name::EMPTY;
        let array = tree.types.as_array(field.ty);
        let (element, size) = array.unwrap_or((field.ty, 1));
        let dot = if is_field { "." } else { "" };
        let subscript = if array.is_some() { "[0]" } else { "" };

        // A packed struct has a slot for each field. Any other has one, and its fields follow.
        let slot = slots.get(index).or(slots.first());
        let location = slot.map(|slot| {
            slot.location.saturating_add(if slot.is_packed() { 0 } else { vectors_before })
        });
        vectors_before += tree.types.contents(field.ty).vectors;

        // The parts of a struct are its fields, and those of an array its elements.
        let live_parts = slot.map_or(declared.used_parts(), |slot| slot.live_parts);
        let live_size = if !is_live || index as u32 >= live_parts {
            0
        } else if is_field {
            size
        } else {
            live_parts.min(size)
        };

        let Some(ty) = DataType::of(element) else { continue };
        ports.push(Port {
            name: [declared.name(), dot, &tree.names[field.name], subscript].concat(),
            ty,
            size,
            precision: field.precision,
            static_use: variable.used,
            active,
            live_size,
            location,
            component: slot.map_or(0, |slot| slot.component.into()),
            blend_index: slot.map_or(0, |slot| slot.blend_index.into()),
            flat: variable.interpolation == Interpolation::Flat,
            invariant: declared.is_invariant(),
        });
    }
    ports
}
