//! The locations at the two ends of the pipeline: those of attributes, and those of colours.
//!
//! In both, the variables that have been given a location take it, and then each of the others
//! takes the first gap that holds it.

use super::Slot;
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
        self.0.get(first as usize..)?.get(..variable.vectors() as usize)
    }

    fn has_room(&self, variable: Declared<'_>, first: u32) -> bool {
        self.wanted(variable, first).is_some_and(|owners| owners.iter().all(Option::is_none))
    }

    fn first_gap(&self, variable: Declared<'_>) -> Option<u32> {
        (0..self.0.len() as u32).find(|&first| self.has_room(variable, first))
    }

    /// There must be room.
    fn take(&mut self, variable: Declared<'_>, first: u32) {
        self.0[first as usize..][..variable.vectors() as usize].fill(Some(variable.id));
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
    let mut owners = Owners::new(most);
    let mut slots = Vec::new();
    for (attribute, request) in requests_first(attributes, requested) {
        let location = match request {
            Some(location) => {
                check_request(&owners, attribute, location)?;
                location
            }
            None => owners.first_gap(attribute).ok_or_else(|| {
                let name = attribute.name();
                let message = format!("no location is left for `{name}`: there are {most} in all");
                attribute.error(Code::RESOURCE_LIMIT, message)
            })?,
        };
        owners.take(attribute, location);
        if attribute.is_active() {
            slots.push(Slot::whole(attribute.id, location));
        }
    }
    Ok(slots)
}

/// Each variable with the location that has been asked for it. Those that have one come first.
fn requests_first<'a>(
    variables: impl Iterator<Item = Declared<'a>>,
    requested: impl Fn(Declared<'a>) -> Option<u32>,
) -> Vec<(Declared<'a>, Option<u32>)> {
    let mut requests: Vec<_> = variables.map(|variable| (variable, requested(variable))).collect();
    requests.sort_by_key(|(_, request)| request.is_none());
    requests
}

fn check_request(owners: &Owners, attribute: Declared<'_>, first: u32) -> Result<(), Report> {
    let name = attribute.name();
    let Some(wanted) = owners.wanted(attribute, first) else {
        let most = owners.0.len();
        let message = format!("`{name}` does not fit at location {first}: there are {most} in all");
        return Err(attribute.error(Code::ATTRIBUTE_LOCATION, message));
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
pub(in crate::interface) fn locate_colors(shader: &Checked) -> Result<Vec<Slot>, Report> {
    let colors = shader.declared_as(Role::FragmentOutput);
    let most = draw_buffers(shader);
    // The two colours of dual-source blending share a location.
    let mut primaries = Owners::new(most);
    let mut secondaries = Owners::new(most);
    let mut slots = Vec::new();
    for (color, request) in requests_first(colors, |color| color.variable.location) {
        let owners = if is_secondary(color) { &mut secondaries } else { &mut primaries };
        let location = match request {
            Some(location) => owners.has_room(color, location).then_some(location),
            None => owners.first_gap(color),
        };
        let Some(location) = location else {
            let message = format!("`{}` does not fit in {most} draw buffers", color.name());
            return Err(color.error(Code::RESOURCE_LIMIT, message));
        };
        owners.take(color, location);
        slots.push(Slot {
            blend_index: is_secondary(color).into(),
            // An output that is never named still gives its zero.
            live_parts: color.used_parts().max(1),
            ..Slot::whole(color.id, location)
        });
    }
    Ok(slots)
}

/// See [`Layout::color_outputs`](super::Layout::color_outputs).
pub(super) fn color_outputs(shader: &Checked) -> u32 {
    if !shader.stage().facts().writes_colors {
        return 0;
    }
    if shader.tree.extensions.contains(Extension::DrawBuffers) { draw_buffers(shader) } else { 1 }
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
