//! Keeps varyings linked in a language that has fewer ways to link them, or stricter rules.

use super::{PortingRules, disconnect, inputs, linked_name, outputs, redecorate};
use crate::ir::{Builder, Class, Global, Module};
use crate::lang::{Feature, Interpolation};
use crate::source::{Id, Map, Span};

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
            (port.interpolation, port.sampling) = (reader.interpolation, reader.sampling);
        }
        if integers_are_flat && ir.types.contents(ir[output.place].ty).has_integer {
            port.interpolation = Interpolation::Flat;
        }
        ir.globals[id].class = Class::Output(port);
    }
}

/// Gives each input the invariance of the output that feeds it, for a language that wants the two to
/// agree. If the other end is out of sight, and the source did not have to agree, neither is invariant.
pub(super) fn agree_on_invariance(ir: &mut Builder<'_>, rules: &PortingRules<'_>) {
    let writers = rules.before(ir.stage).map(|stage| by_link(stage, outputs(stage)));
    let readers = rules.after(ir.stage).map(|stage| by_link(stage, inputs(stage)));
    let (writers, readers) = (writers.unwrap_or_default(), readers.unwrap_or_default());
    let has_agreed = ir.features.has(Feature::InvarianceMatches);
    for (id, varying) in [inputs(ir), outputs(ir)].concat() {
        let link = Link::of(ir, &varying);
        match &mut ir.globals[id].class {
            Class::Input(port) => {
                let writer = writers.get(&link).and_then(|output| output.class.port());
                port.invariant = writer.map_or(port.invariant && has_agreed, |end| end.invariant);
            }
            Class::Output(port) => port.invariant &= has_agreed || readers.contains_key(&link),
            _ => {}
        }
    }
}

/// Where an input is whose struct has another name in the stage before. GL goes by its fields alone.
pub(crate) fn input_of_renamed_struct(ir: &Module<'_>, rules: &PortingRules<'_>) -> Option<Span> {
    fn struct_name<'a>(ir: &'a Module<'_>, varying: &Global) -> Option<&'a str> {
        Some(ir.name(ir.types.as_struct(ir[varying.place].ty)?.name))
    }
    let previous = rules.before(ir.stage)?;
    let writers = by_link(previous, outputs(previous));
    inputs(ir).into_iter().find_map(|(_, input)| {
        let writer = writers.get(&Link::of(ir, &input))?;
        (struct_name(ir, &input) != struct_name(previous, writer)).then(|| ir[input.place].span)
    })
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
            // An input that only has its name must not come to be its other end.
            None if ends.contains_key(&Link::Name(linked_name(ir, &varying))) => {
                rename_outside_block(ir, id, format!("location.{location}"));
            }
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
