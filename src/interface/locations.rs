//! The locations of varyings.
//!
//! Each vector has a location of its own if there are enough. Otherwise all are packed, scalar after
//! scalar. The language's algorithm, which gives the verdict, will not do for that: it puts `flat`
//! beside `smooth`, and a device interpolates all of a location in one way.

use std::cmp::Reverse;

use super::runs::COMPONENTS;
use super::{Declared, Slot};
use crate::tree::{Interpolation, Sampling};

/// Each slot comes with the position of its varying.
pub(super) fn locate(varyings: &[Declared<'_>], locations: u32) -> Vec<(usize, Slot)> {
    let mut vectors = 0;
    let mut scalars = 0;
    for varying in varyings {
        let contents = varying.tree().types.contents(varying.variable.ty);
        vectors += u64::from(contents.vectors);
        scalars += u64::from(contents.scalars);
    }
    let room = locations * u32::from(COMPONENTS);
    // A shader translated alone has not been held to the device's limits.
    if vectors <= locations.into() || scalars > room.into() {
        return one_after_another(varyings.iter().copied()).into_iter().enumerate().collect();
    }
    let (slots, end) = pack(varyings, |first, second| first == second);
    if end <= room {
        return slots;
    }
    // The language lets a plain varying be interpolated anywhere in the pixel, so it can fill up
    // the last location of the `centroid` or `sample` ones.
    pack(varyings, |first, second| first.interpolation == second.interpolation).0
}

pub(super) fn one_after_another<'a>(variables: impl Iterator<Item = Declared<'a>>) -> Vec<Slot> {
    let mut slots = Vec::new();
    let mut location = 0_u32;
    for variable in variables {
        slots.push(Slot::whole(variable.id, location));
        location = location.saturating_add(variable.vectors());
    }
    slots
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
        let is_flat = interpolation == Interpolation::Flat;
        let sampling = if is_flat { Sampling::Center } else { varying.variable.sampling };
        Self { interpolation, sampling }
    }
}

/// Gives the slots, and how many components they span.
fn pack(
    varyings: &[Declared<'_>],
    can_share: fn(Manner, Manner) -> bool,
) -> (Vec<(usize, Slot)>, u32) {
    let mut order: Vec<_> = varyings.iter().map(|&it| Manner::of(it)).enumerate().collect();
    order.sort_by_key(|(_, manner)| (manner.interpolation as u8, Reverse(manner.sampling)));
    let each_location = u32::from(COMPONENTS);
    let mut slots = Vec::new();
    let mut next = 0_u32;
    let mut previous = None;
    for (at, manner) in order {
        if previous.replace(manner).is_some_and(|previous| !can_share(previous, manner)) {
            next = next.next_multiple_of(each_location);
        }
        let (types, whole) = (&varyings[at].tree().types, varyings[at].variable.ty);
        let fields = types.fields(whole);
        for field in 0..fields.len().max(1) {
            let slot = Slot {
                field: Some(field as u32),
                component: (next % each_location) as u8,
                ..Slot::whole(varyings[at].id, next / each_location)
            };
            slots.push((at, slot));
            next += types.contents(fields.get(field).map_or(whole, |it| it.ty)).scalars;
        }
    }
    (slots, next)
}
