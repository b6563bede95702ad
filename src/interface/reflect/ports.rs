//! Lists attributes, varyings and colours.

use super::leaves::{Leaves, Listing, Part};
use super::{Listed, Reflector};
use crate::interface::listing::Costs;
use crate::interface::{Checked, Declared, Layout, Port};
use crate::lang::{BuiltinVariable, Interpolation, Rate};
use crate::source::Stage;
use crate::tree::{Role, Storage};

/// The built-in colours, each with its blend index.
const BUILTIN_COLORS: [(BuiltinVariable, u32); 4] = [
    (BuiltinVariable::FragColor, 0),
    (BuiltinVariable::FragData, 0),
    (BuiltinVariable::SecondaryFragColor, 1),
    (BuiltinVariable::SecondaryFragData, 1),
];

impl<'a> Reflector<'a> {
    pub(super) fn add_ports(
        &mut self,
        shader: &'a Checked,
        layout: &Layout,
        leaves: &Leaves<'_>,
        costs: &Costs,
    ) {
        // The built-in inputs of a vertex shader are listed too, as `gl_VertexID` is by WebGL.
        if shader.stage() == Stage::Vertex {
            for input in shader.declared_or_builtin(Storage::Input) {
                self.reflection.attributes.extend(ports(input, layout, leaves));
            }
        }
        for varying in shader.declared_as(Role::Varying) {
            let is_in_pipeline = !layout.slots_of(varying.id).is_empty();
            if is_in_pipeline || self.take_room_for_inactive(costs.entries(varying)) {
                self.add_varying(varying, ports(varying, layout, leaves));
            }
        }
        for color in shader.declared_as(Role::FragmentOutput) {
            self.reflection.outputs.extend(color_ports(color, layout, leaves));
        }
        for (builtin, blend_index) in BUILTIN_COLORS {
            let Some(color) = shader.builtin(builtin) else { continue };
            for port in color_ports(color, layout, leaves) {
                let port = spread_over_outputs(port, layout.color_outputs);
                self.reflection.outputs.push(Port { blend_index, ..port });
            }
        }
    }

    fn add_varying(&mut self, varying: Declared<'a>, ports: Vec<Port>) {
        let is_output = varying.variable.storage == Storage::Output;
        let stages_before = self.stages_before + u8::from(is_output);
        let first = self.first_entry(Listed::Varying(stages_before, varying.name()));
        let list = &mut self.reflection.varyings;
        for (index, port) in (first..).zip(ports) {
            // Where locations join the stages, one name may be that of two varyings.
            let is_same = |other: &Port| {
                !varying.shader.is_native()
                    || other.name == port.name && (!port.active || other.location == port.location)
            };
            match list.get_mut(index) {
                Some(from_producer) if is_same(from_producer) => {
                    // The stages may differ in precision, and the consumer's is the one listed.
                    from_producer.precision = port.precision;
                    from_producer.static_use |= port.static_use;
                    from_producer.consumer = port.consumer;
                }
                _ => list.push(port),
            }
        }
    }
}

fn color_ports(color: Declared<'_>, layout: &Layout, leaves: &Leaves<'_>) -> Vec<Port> {
    let mut ports = ports(color, layout, leaves);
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

/// A port for each leaf.
fn ports(declared: Declared<'_>, layout: &Layout, leaves: &Leaves<'_>) -> Vec<Port> {
    let variable = declared.variable;
    let slots = layout.slots_of(declared.id);
    // A built-in variable is in the pipeline without a slot.
    let active = !slots.is_empty() || (variable.builtin.is_some() && declared.is_active());
    // An input keeps its slot even if only dead code names it, but nothing is left of it.
    let is_live = active && (variable.storage != Storage::Input || declared.is_active());
    let names_stages = declared.shader.is_native() && declared.role() == Some(Role::Varying);
    let stage_if =
        |storage| (names_stages && variable.storage == storage).then(|| declared.stage());

    let mut ports = Vec::new();
    let mut locations_before = 0_u32;
    leaves.for_each(declared.name(), Part::whole(declared.as_field()), &mut |name, leaf| {
        let Some(Listing { name, ty, size }) = leaves.listing(name, leaf) else { return };

        // A packed struct has a slot for each field. Any other has one, and its fields follow.
        let slot = slots.get(ports.len()).or(slots.first());
        let location = slot.map(|slot| {
            slot.location.saturating_add(if slot.is_packed() { 0 } else { locations_before })
        });
        locations_before = locations_before.saturating_add(size.saturating_mul(ty.locations()));

        // The parts of a struct are its fields, and those of an array its elements.
        let live_parts = slot.map_or(declared.used_parts(), |slot| slot.live_parts);
        let live_size = match leaf.within {
            None if is_live => live_parts.min(size),
            Some(part) if is_live && part < live_parts => size,
            _ => 0,
        };
        ports.push(Port {
            name,
            ty,
            size,
            precision: leaf.field.precision,
            static_use: variable.used,
            active,
            live_size,
            location,
            component: slot.map_or(0, |slot| slot.component.into()),
            blend_index: slot.map_or(0, |slot| slot.blend_index.into()),
            flat: variable.interpolation == Interpolation::Flat,
            invariant: declared.is_invariant(),
            patch: declared.decorations().rate == Rate::PerPatch,
            producer: stage_if(Storage::Output),
            consumer: stage_if(Storage::Input),
        });
    });
    ports
}
