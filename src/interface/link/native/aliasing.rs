//! The locations that a shader states for its varyings and colours: two may share one only if they
//! have different components of it, and are alike (GLSL 4.60, section 4.4.1).

use crate::diagnostic::{Code, Report};
use crate::interface::layout::Footprint;
use crate::interface::{COMPONENTS, Checked, Declared};
use crate::lang::Scalar;
use crate::tree::{Role, Storage};

pub(super) fn check(shader: &Checked) -> Result<(), Report> {
    for storage in [Storage::Input, Storage::Output] {
        let varyings = shader.declared_as(Role::Varying);
        let varyings = varyings.filter(|varying| varying.variable.storage == storage);
        check_row(varyings, shader.limits.max_varying_vectors)?;
    }
    for is_second in [false, true] {
        let colors = shader.declared_as(Role::FragmentOutput);
        let colors = colors.filter(|color| color.variable.is_second_blend_source() == is_second);
        check_row(colors, shader.limits.max_draw_buffers)?;
    }
    Ok(())
}

/// `ports` have `most` locations between them.
fn check_row<'a>(ports: impl Iterator<Item = Declared<'a>>, most: u32) -> Result<(), Report> {
    // By location and component.
    let mut owners = vec![[None::<Declared<'a>>; COMPONENTS as usize]; most as usize];
    for port in ports {
        let Some(first) = port.variable.location else { continue };
        let footprint = Footprint::of(port, port.decorations().component.unwrap_or(0));
        if first.saturating_add(footprint.locations) > most {
            let name = port.name();
            let message =
                format!("`{name}` does not fit at location {first}: there are {most} in all");
            return Err(port.error(Code::RESOURCE_LIMIT, message));
        }
        for (index, location) in (first..first + footprint.locations).enumerate() {
            for (component, owner) in (0..).zip(&mut owners[location as usize]) {
                let is_wanted = footprint.takes(index, component);
                match *owner {
                    Some(other) if is_wanted => {
                        let fault =
                            format!("both take component {component} of location {location}");
                        return Err(conflict(port, other, &fault));
                    }
                    Some(other) => check_alike(port, other, location)?,
                    None => *owner = is_wanted.then_some(port),
                }
            }
        }
    }
    Ok(())
}

fn check_alike(port: Declared<'_>, other: Declared<'_>, location: u32) -> Result<(), Report> {
    let aspect = if number_kind(port) != number_kind(other) {
        "kind of number"
    } else if port.variable.interpolation != other.variable.interpolation {
        "interpolation"
    } else if port.variable.sampling != other.variable.sampling {
        "`centroid` or `sample`"
    } else if port.decorations().rate != other.decorations().rate {
        "`patch`"
    } else {
        return Ok(());
    };
    Err(conflict(port, other, &format!("share location {location}, but differ in {aspect}")))
}

/// Signed and unsigned varyings may share a location. A draw buffer has one format.
fn number_kind(port: Declared<'_>) -> Option<Scalar> {
    let scalar = port.element_type().scalar()?;
    let is_varying = port.role() == Some(Role::Varying);
    Some(if is_varying && scalar.is_integer() { Scalar::INT } else { scalar })
}

fn conflict(port: Declared<'_>, other: Declared<'_>, fault: &str) -> Report {
    let message = format!("`{}` and `{}` {fault}", port.name(), other.name());
    port.error(Code::PLACE_CONFLICT, message).related(other.variable.span, "the other one")
}
