//! The locations of varyings.
//!
//! Each vector has a location of its own if there are enough. Otherwise all are packed, scalar after
//! scalar. The language's algorithm, which gives the verdict, will not do for that: it puts `flat`
//! beside `smooth`, and a device interpolates all of a location in one way.
//!
//! The native specs keep the locations that a shader states, and try to share locations by
//! `component` before they pack: few of their varyings can be taken apart.

use std::cmp::Reverse;

use super::Slot;
use super::grid::{self, Request, Sharing};
use crate::interface::{COMPONENTS, Checked, Declared};
use crate::lang::{Interpolation, Sampling};
use crate::source::Stage;
use crate::tree::{Role, Storage};

/// Places `varyings` in so many `locations`. Each slot comes with the index of its varying.
pub(in crate::interface) fn locate_varyings(
    varyings: &[Declared<'_>],
    locations: u32,
) -> Vec<(usize, Slot)> {
    let mut vectors = 0;
    let mut scalars = 0;
    for varying in varyings {
        let contents = varying.contents();
        vectors += u64::from(contents.locations);
        scalars += u64::from(contents.scalars);
    }
    let components = locations * u32::from(COMPONENTS);
    let fits_unpacked = vectors <= locations.into();
    // A shader translated alone has not been held to the device's limits.
    let cannot_fit = scalars > components.into();
    if fits_unpacked || cannot_fit {
        return Slot::one_after_another(varyings.iter().copied()).into_iter().enumerate().collect();
    }
    let strict = pack(varyings, |first, second| first == second);
    if strict.components <= components {
        return strict.slots;
    }
    // The language lets a plain varying be interpolated anywhere in the pixel, so it can fill up
    // the last location of the `centroid` or `sample` ones.
    pack(varyings, |first, second| first.interpolation == second.interpolation).slots
}

/// The same under the native specs, for the varyings that pass between `shaders`.
pub(in crate::interface) fn locate_native_varyings(
    varyings: &[Declared<'_>],
    shaders: &[&Checked],
) -> Vec<(usize, Slot)> {
    let locations = shaders[0].limits.max_varying_vectors;
    let request = |&port| Request { port, location: port.variable.location };
    let requests: Vec<_> = varyings.iter().map(request).collect();
    let fit = |slots: &[Slot]| {
        let mut placed = slots.iter().zip(varyings);
        placed.all(|(slot, varying)| slot.location.saturating_add(varying.locations()) <= locations)
    };
    let mut slots = grid::place(&requests, Sharing::Never);
    if !fit(&slots) {
        slots = grid::place(&requests, Sharing::ByComponent);
    }
    if !fit(&slots)
        && shaders.iter().all(|shader| can_split_varyings(shader))
        && varyings.iter().all(|&varying| can_be_split(varying))
    {
        return locate_varyings(varyings, locations);
    }
    slots.into_iter().enumerate().collect()
}

/// `interpolateAtCentroid` and the like need an input as it is declared.
fn can_split_varyings(shader: &Checked) -> bool {
    matches!(shader.stage(), Stage::Vertex | Stage::Fragment)
        && !shader.builtin_calls().any(|call| call.function.interpolates())
}

/// Whether it is one that ESSL 3.00 could have.
fn can_be_split(varying: Declared<'_>) -> bool {
    let contents = varying.contents();
    let is_flat = contents.struct_depth + u32::from(contents.array_depth) <= 1;
    is_flat && !contents.has_double && varying.variable.location.is_none()
}

/// Places the varyings that a shader alone has as inputs, or as outputs. The order is by name, so
/// that two stages agree however each has ordered its declarations.
pub(super) fn locate_alone(shader: &Checked, storage: Storage) -> Vec<Slot> {
    let varyings = shader.declared_as(Role::Varying);
    let mut varyings: Vec<_> =
        varyings.filter(|varying| varying.variable.storage == storage).collect();
    varyings.sort_by_key(|varying| varying.name());
    let slots = if shader.is_native() {
        locate_native_varyings(&varyings, &[shader])
    } else {
        locate_varyings(&varyings, shader.limits.max_varying_vectors)
    };
    slots.into_iter().map(|(_, slot)| slot).collect()
}

/// How a varying gets its value in a fragment.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Manner {
    interpolation: Interpolation,
    sampling: Sampling,
}

impl Manner {
    fn of(varying: Declared<'_>) -> Self {
        let interpolation = varying.variable.interpolation;
        // A flat value is the same all over the pixel.
        let is_flat = interpolation == Interpolation::Flat;
        let sampling = if is_flat { Sampling::Center } else { varying.variable.sampling };
        Self { interpolation, sampling }
    }
}

struct Packed {
    slots: Vec<(usize, Slot)>,
    /// How many components they span, with the gaps.
    components: u32,
}

/// `can_share` says whether varyings of two manners may be in one location.
fn pack(varyings: &[Declared<'_>], can_share: fn(Manner, Manner) -> bool) -> Packed {
    let mut order: Vec<_> = varyings.iter().copied().map(Manner::of).enumerate().collect();
    // Within each interpolation the plain varyings come last, to fill up what the others leave.
    order.sort_by_key(|(_, manner)| (manner.interpolation as u8, Reverse(manner.sampling)));

    let per_location = u32::from(COMPONENTS);
    let mut slots = Vec::new();
    let mut next_component = 0_u32;
    let mut previous = None;
    for (index, manner) in order {
        if previous.is_some_and(|previous| !can_share(previous, manner)) {
            next_component = next_component.next_multiple_of(per_location);
        }
        previous = Some(manner);

        let varying = varyings[index];
        for (field_number, field) in (0..).zip(varying.fields_or_whole()) {
            let slot = Slot {
                field: Some(field_number),
                component: (next_component % per_location) as u8,
                ..Slot::whole(varying.id, next_component / per_location)
            };
            slots.push((index, slot));
            next_component += varying.tree().types.contents(field.ty).scalars;
        }
    }
    Packed { slots, components: next_component }
}
