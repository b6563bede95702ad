//! The locations of a vertex shader's inputs.

use super::{Checked, Declared, Layout, Slot};
use crate::diagnostic::{Code, Report};
use crate::lang::Version;
use crate::source::Map;
use crate::tree::Storage;

/// `bound` holds the calls of `bindAttribLocation`.
pub(super) fn locate(
    vertex: &Checked,
    bound: &[(String, u32)],
    layout: &mut Layout,
) -> Result<(), Report> {
    let bound: Map<&str, u32> =
        bound.iter().map(|(name, location)| (name.as_str(), *location)).collect();
    let most = vertex.limits.max_vertex_attribs;
    // ESSL 3.00 has unused attributes hold their locations too.
    let counts = |it: &Declared<'_>| it.is_active() || vertex.tree.version >= Version::Essl300;
    let attributes = || vertex.declared(Storage::Input).filter(counts);
    let requested =
        |it: Declared<'_>| it.variable.location.or_else(|| bound.get(it.name()).copied());
    let mut add = |it: Declared<'_>, location| {
        layout.slots.extend(it.is_active().then(|| Slot::whole(it.id, location)))
    };

    let mut owners = Map::default();
    for attribute in attributes() {
        let Some(location) = requested(attribute) else { continue };
        let (name, end) = (attribute.name(), location.saturating_add(attribute.vectors()));
        if end > most {
            let message =
                format!("`{name}` does not fit at location {location}: there are {most} in all");
            return Err(attribute.error(Code::ATTRIBUTE_LOCATION, message));
        }
        if let Some((at, other)) =
            (location..end).find_map(|at| Some((at, owners.insert(at, attribute)?)))
        {
            let message = format!("`{name}` and `{}` both take location {at}", other.name());
            let report = attribute.error(Code::ATTRIBUTE_LOCATION, message);
            return Err(report.related(other.variable.span, "the other attribute"));
        }
        add(attribute, location);
    }
    for attribute in attributes().filter(|&it| requested(it).is_none()) {
        let run = |start: u32| start..start + attribute.vectors();
        let is_free = |&start: &u32| run(start).all(|at| at < most && !owners.contains_key(&at));
        let Some(location) = (0..most).find(is_free) else {
            let message =
                format!("no location is left for `{}`: there are {most} in all", attribute.name());
            return Err(attribute.error(Code::RESOURCE_LIMIT, message));
        };
        owners.extend(run(location).map(|at| (at, attribute)));
        add(attribute, location);
    }
    Ok(())
}
