//! Keeps varyings linked in a language that has fewer ways to link them, or stricter rules.

use super::{PortingRules, disconnect, inputs, linked_name, outputs, redecorate};
use crate::ir::{Builder, Class, Global, Module};
use crate::lang::{Feature, Interpolation};
use crate::source::{Id, Map};

/// What an output and the input that it feeds have in common.
#[derive(PartialEq, Eq, Hash)]
enum Link {
    /// A location and a component.
    Place(u32, u8),
    Name(String),
}

impl Link {
    fn of(ir: &Module<'_>, varying: &Global) -> Self {
        match varying.declaration.location {
            Some(location) => {
                Self::Place(location, ir.decorations_of(varying).component.unwrap_or(0))
            }
            None => Self::Name(linked_name(ir, varying)),
        }
    }
}

fn by_link(ir: &Module<'_>, varyings: Vec<(Id<Global>, Global)>) -> Map<Link, Global> {
    varyings.into_iter().map(|(_, varying)| (Link::of(ir, &varying), varying)).collect()
}

/// Gives each output the interpolation of the input that it feeds, which alone counts since GLSL
/// 4.40. Every other language wants the two to agree.
pub(super) fn agree_on_interpolation(ir: &mut Builder<'_>, rules: &PortingRules<'_>) {
    let readers = rules.after(ir.stage).map(|next| by_link(next, inputs(next))).unwrap_or_default();
    let integers_are_flat = rules.has(Feature::FlatIntegerOutputs);
    for (id, output) in outputs(ir) {
        let Class::Output(mut port) = output.class else { continue };
        if let Some(reader) =
            readers.get(&Link::of(ir, &output)).and_then(|input| input.class.port())
        {
            port.interpolation = reader.interpolation;
        }
        if integers_are_flat && ir.types.contents(ir[output.place].ty).has_integer {
            port.interpolation = Interpolation::Flat;
        }
        ir.globals[id].class = Class::Output(port);
    }
}

/// Takes the locations from the varyings. Two ends that had only their location in common are named
/// after it.
///
/// ```text
/// layout(location = 2) out vec2 a;               out vec2 `location.2`;
/// layout(location = 2) in vec2 b;         =>     in vec2 `location.2`;
/// ```
pub(super) fn link_by_name(ir: &mut Builder<'_>, rules: &PortingRules<'_>) {
    let previous = rules.before(ir.stage).map(|stage| (stage, by_link(stage, outputs(stage))));
    let next = rules.after(ir.stage).map(|stage| (stage, by_link(stage, inputs(stage))));
    for (id, varying) in [inputs(ir), outputs(ir)].concat() {
        let Some(location) = ir.globals[id].declaration.location.take() else { continue };
        let is_input = matches!(varying.class, Class::Input(_));
        let other_side = if is_input { &previous } else { &next };
        let Some((neighbour, ends)) = other_side else { continue };
        match ends.get(&Link::of(ir, &varying)) {
            Some(end) if linked_name(neighbour, end) != linked_name(ir, &varying) => {
                rename_outside_block(ir, id, format!("location.{location}"));
            }
            None if is_input => disconnect(ir, id),
            _ => {}
        }
    }
}

/// Makes a varying of each member of a block. Its name does not depend on that of the instance, which
/// each stage chooses for itself.
///
/// ```text
/// out Data { vec2 uv; } data;      =>     out vec2 `Data.uv`;
/// ```
pub(super) fn dissolve_blocks(ir: &mut Builder<'_>) {
    for (id, varying) in [inputs(ir), outputs(ir)].concat() {
        if ir.decorations_of(&varying).member_of.is_some() {
            rename_outside_block(ir, id, linked_name(ir, &varying));
        }
    }
}

fn rename_outside_block(ir: &mut Builder<'_>, id: Id<Global>, name: String) {
    ir.globals[id].name = ir.make_name(name);
    redecorate(ir, id, |decorations| decorations.member_of = None);
}
