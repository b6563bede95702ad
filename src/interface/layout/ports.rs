//! The locations at the two ends of the pipeline: those of attributes, and those of colours.
//!
//! In both, the variables that have been given a location take it, and then each of the others
//! takes the first gap that holds it.

use super::Slot;
use super::grid::{self, Request, Sharing};
use crate::diagnostic::{Code, Report};
use crate::interface::{Checked, Declared};
use crate::lang::{BuiltinVariable, Extension, Feature};
use crate::source::{Id, Map};
use crate::tree::{Role, Storage, Variable};

/// By location, the variable that has it.
struct Owners(Vec<Option<Id<Variable>>>);

impl Owners {
    fn new(locations: u32) -> Self {
        Self(vec![None; locations as usize])
    }

    /// The locations that `variable` would take from `first` up, unless they pass the end.
    fn wanted(&self, variable: Declared<'_>, first: u32) -> Option<&[Option<Id<Variable>>]> {
        self.0.get(first as usize..)?.get(..variable.locations() as usize)
    }

    fn has_room(&self, variable: Declared<'_>, first: u32) -> bool {
        self.wanted(variable, first).is_some_and(|owners| owners.iter().all(Option::is_none))
    }

    fn first_gap(&self, variable: Declared<'_>) -> Option<u32> {
        (0..self.0.len() as u32).find(|&first| self.has_room(variable, first))
    }

    /// There must be room.
    fn take(&mut self, variable: Declared<'_>, first: u32) {
        self.0[first as usize..][..variable.locations() as usize].fill(Some(variable.id));
    }
}

/// The slots of the active attributes. `bound` holds the calls of `bindAttribLocation`.
pub(in crate::interface) fn locate_attributes(
    shader: &Checked,
    bound: &[(String, u32)],
) -> Result<Vec<Slot>, Report> {
    let bound: Map<&str, u32> =
        bound.iter().map(|(name, location)| (name.as_str(), *location)).collect();
    let requested = |attribute: Declared<'_>| {
        attribute.variable.location.or_else(|| bound.get(attribute.name()).copied())
    };
    let all_take_room = shader.tree.has(Feature::InactiveAttributesTakeRoom);
    let attributes = shader
        .declared_as(Role::Attribute)
        .filter(|attribute| all_take_room || attribute.is_active());

    let most = shader.limits.max_vertex_attribs;
    if shader.tree.has(Feature::SharedLocations) {
        return locate_aliasing_attributes(&requests_first(attributes, requested), most);
    }
    let mut owners = Owners::new(most);
    let mut slots = Vec::new();
    for Request { port: attribute, location: request } in requests_first(attributes, requested) {
        let location = match request {
            Some(location) => {
                check_request(&owners, attribute, location)?;
                location
            }
            None => owners.first_gap(attribute).ok_or_else(|| no_location_left(attribute, most))?,
        };
        owners.take(attribute, location);
        if attribute.is_active() {
            slots.push(Slot::whole(attribute.id, location));
        }
    }
    Ok(slots)
}

/// On the desktop, attributes may overlap, and a `dvec4` takes one location where Vulkan's takes two.
/// Those that give way are not held to the limit, which they are within as GL counts.
fn locate_aliasing_attributes(requests: &[Request<'_>], most: u32) -> Result<Vec<Slot>, Report> {
    let slots = grid::place(requests, Sharing::Never);
    for (&Request { port, location }, slot) in requests.iter().zip(&slots) {
        match location {
            Some(first) if first.saturating_add(port.contents().vectors) > most => {
                return Err(past_the_end(port, first, most));
            }
            None if slot.location.saturating_add(port.locations()) > most => {
                return Err(no_location_left(port, most));
            }
            _ => {}
        }
    }
    Ok(slots)
}

fn no_location_left(attribute: Declared<'_>, most: u32) -> Report {
    let name = attribute.name();
    let message = format!("no location is left for `{name}`: there are {most} in all");
    attribute.error(Code::RESOURCE_LIMIT, message)
}

fn past_the_end(attribute: Declared<'_>, first: u32, most: u32) -> Report {
    let name = attribute.name();
    let message = format!("`{name}` does not fit at location {first}: there are {most} in all");
    attribute.error(Code::ATTRIBUTE_LOCATION, message)
}

/// Each variable with the location that has been asked for it. Those that have one come first.
fn requests_first<'a>(
    variables: impl Iterator<Item = Declared<'a>>,
    requested: impl Fn(Declared<'a>) -> Option<u32>,
) -> Vec<Request<'a>> {
    let mut requests: Vec<_> =
        variables.map(|port| Request { port, location: requested(port) }).collect();
    requests.sort_by_key(|request| request.location.is_none());
    requests
}

fn check_request(owners: &Owners, attribute: Declared<'_>, first: u32) -> Result<(), Report> {
    let name = attribute.name();
    let Some(wanted) = owners.wanted(attribute, first) else {
        return Err(past_the_end(attribute, first, owners.0.len() as u32));
    };
    for (owner, location) in wanted.iter().zip(first..) {
        if let Some(other) = owner.map(|id| attribute.shader.global(id)) {
            let message = format!("`{name}` and `{}` both take location {location}", other.name());
            let report = attribute.error(Code::ATTRIBUTE_LOCATION, message);
            return Err(report.related(other.variable.span, "the other attribute"));
        }
    }
    Ok(())
}

/// The slots of the colours that the shader declares.
pub(crate) fn locate_colors(shader: &Checked) -> Result<Vec<Slot>, Report> {
    let writes_builtin = shader.writes_builtin_color();
    let colors = shader.declared_as(Role::FragmentOutput).filter(|_| !writes_builtin);
    let requests = requests_first(colors, |color| color.variable.location);
    let most = draw_buffers(shader);
    if shader.tree.has(Feature::SharedLocations) {
        return locate_sharing_colors(requests, most);
    }
    // The two colours of dual-source blending share a location.
    let mut primaries = Owners::new(most);
    let mut secondaries = Owners::new(most);
    let mut slots = Vec::new();
    for Request { port: color, location: request } in requests {
        let owners = if is_secondary(color) { &mut secondaries } else { &mut primaries };
        let location = match request {
            Some(location) => owners.has_room(color, location).then_some(location),
            None => owners.first_gap(color),
        };
        let location = location.ok_or_else(|| no_draw_buffer_left(color, most))?;
        owners.take(color, location);
        slots.push(color_slot(color, Slot::whole(color.id, location)));
    }
    Ok(slots)
}

/// On the desktop, colours may have different components of one location.
fn locate_sharing_colors(requests: Vec<Request<'_>>, most: u32) -> Result<Vec<Slot>, Report> {
    let (secondaries, primaries): (Vec<_>, Vec<_>) =
        requests.into_iter().partition(|request| is_secondary(request.port));
    let mut slots = Vec::new();
    for requests in [primaries, secondaries] {
        for (request, slot) in requests.iter().zip(grid::place(&requests, Sharing::Never)) {
            let first = request.location.unwrap_or(slot.location);
            if first.saturating_add(request.port.locations()) > most {
                return Err(no_draw_buffer_left(request.port, most));
            }
            slots.push(color_slot(request.port, slot));
        }
    }
    Ok(slots)
}

fn color_slot(color: Declared<'_>, place: Slot) -> Slot {
    // An output that is never named still gives its zero.
    Slot { blend_index: is_secondary(color).into(), live_parts: color.used_parts().max(1), ..place }
}

fn no_draw_buffer_left(color: Declared<'_>, most: u32) -> Report {
    let message = format!("`{}` does not fit in {most} draw buffers", color.name());
    color.error(Code::RESOURCE_LIMIT, message)
}

/// See [`Layout::color_outputs`](super::Layout::color_outputs).
pub(super) fn color_outputs(shader: &Checked) -> u32 {
    if !shader.stage().facts().writes_colors {
        return 0;
    }
    if shader.tree.extensions.contains(Extension::DrawBuffers) {
        return draw_buffers(shader);
    }
    if !shader.tree.has(Feature::FragDataIndex) {
        return 1;
    }
    if shader.uses(BuiltinVariable::FragColor) {
        return draw_buffers(shader).max(1);
    }
    let colors = shader.builtin(BuiltinVariable::FragData);
    colors.map_or(1, |colors| colors.used_parts().min(draw_buffers(shader)).max(1))
}

/// How many locations there are for colours. Dual-source blending leaves fewer.
fn draw_buffers(shader: &Checked) -> u32 {
    if shader.declared_or_builtin(Storage::Output).any(is_secondary) {
        shader.limits.max_dual_source_draw_buffers
    } else {
        shader.limits.max_draw_buffers
    }
}

/// Whether it is the second colour of dual-source blending.
fn is_secondary(output: Declared<'_>) -> bool {
    use BuiltinVariable::{SecondaryFragColor, SecondaryFragData};
    output.variable.is_second_blend_source()
        || matches!(output.variable.builtin, Some(SecondaryFragColor | SecondaryFragData))
}
