//! Gives out locations where a shader may ask for a location and a component of its own.
//!
//! No two variables overlap in the result, since Vulkan forbids that. One whose request cannot be
//! met, as with attributes that alias in GL, takes a gap after all the others have their places.

use std::cmp::Reverse;

use super::{Crossing, Slot};
use crate::interface::{COMPONENTS, Declared};
use crate::lang::{Interpolation, Rate, Sampling, Scalar, Shape};

/// A bit for each component of a location.
type Mask = u8;
const WHOLE_LOCATION: Mask = (1 << COMPONENTS) - 1;

/// The components that a variable takes at each of its locations.
#[derive(Clone, Copy)]
pub(in crate::interface) struct Footprint {
    pub locations: u32,
    /// At its even locations and at its odd ones. They differ for a `dvec3`.
    masks: [Mask; 2],
}

impl Footprint {
    /// As GL has it: a matrix is an array of its columns, and a struct takes whole locations.
    pub fn of(port: Declared<'_>, component: u8) -> Self {
        let Some(shape) = port.element_type().shape() else { return Self::whole(port) };
        let first_bits = |count: u8| ((1_u16 << count) - 1) as Mask;
        let masks = match width(shape) {
            width @ ..=COMPONENTS => [(first_bits(width) << component) & WHOLE_LOCATION; 2],
            width => [WHOLE_LOCATION, first_bits(width - COMPONENTS)],
        };
        Self { locations: port.locations(), masks }
    }

    fn whole(port: Declared<'_>) -> Self {
        Self { locations: port.locations(), masks: [WHOLE_LOCATION; 2] }
    }

    /// At its location number `index`.
    fn mask(self, index: usize) -> Mask {
        self.masks[index % 2]
    }

    pub fn takes(self, index: usize, component: u8) -> bool {
        self.mask(index) & (1 << component) != 0
    }
}

/// The components of a vector or of a matrix's column. A `double` takes two.
fn width(shape: Shape) -> u8 {
    shape.rows << u8::from(shape.scalar.is_double())
}

/// What the variables in one location must have in common.
#[derive(Clone, Copy, PartialEq, Eq)]
struct Kind {
    scalar: Scalar,
    interpolation: Interpolation,
    sampling: Sampling,
    rate: Rate,
    stream: u8,
}

#[derive(Clone, Copy)]
pub(super) struct Request<'a> {
    pub port: Declared<'a>,
    pub location: Option<u32>,
}

impl Request<'_> {
    /// The shape of a scalar or a vector, or of an array's. In Vulkan nothing else has a component.
    fn vector(self) -> Option<Shape> {
        self.port.element_type().shape().filter(|shape| !shape.is_matrix())
    }

    /// Its kind and its width, if it leaves room in its locations for another.
    fn shareable(self) -> Option<(Kind, u8)> {
        let shape = self.vector().filter(|&shape| width(shape) < COMPONENTS)?;
        let decorations = self.port.decorations();
        let kind = Kind {
            scalar: shape.scalar,
            interpolation: self.port.variable.interpolation,
            sampling: self.port.variable.sampling,
            rate: decorations.rate,
            stream: decorations.stream,
        };
        Some((kind, width(shape)))
    }
}

/// Whether variables that ask for no place are put side by side.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Sharing {
    Never,
    ByComponent,
}

/// A slot for each request, in the same order. They may pass the device's limits.
pub(super) fn place(requests: &[Request<'_>], sharing: Sharing) -> Vec<Slot> {
    if requests.is_empty() {
        return Vec::new();
    }
    let rows = vec![Row::default(); Crossing::MOST_LOCATIONS as usize];
    let mut grid = Grid { rows, beyond: Crossing::MOST_LOCATIONS };
    let mut slots = Vec::new();
    let mut waiting = Vec::new();
    for (index, &request) in requests.iter().enumerate() {
        let granted = grid.grant(request);
        if granted.is_none() {
            waiting.push(index);
        }
        slots.push(granted.unwrap_or(Slot::whole(request.port.id, 0)));
    }

    let shareable = |request: Request<'_>| match sharing {
        Sharing::Never => None,
        Sharing::ByComponent => request.shareable(),
    };
    // The wide and the long go first, and the rest fill up what they leave.
    waiting.sort_by_key(|&index| {
        let request = requests[index];
        let size = shareable(request).map(|(_, width)| Reverse((width, request.port.locations())));
        (request.location.is_some(), size)
    });
    for index in waiting {
        slots[index] = grid.fill_gap(requests[index].port, shareable(requests[index]));
    }
    slots
}

#[derive(Clone, Copy, Default)]
struct Row {
    taken: Mask,
    /// The kind that may take what is left of it.
    open_to: Option<Kind>,
}

struct Grid {
    rows: Vec<Row>,
    /// The next location for what the rows cannot hold. Only a shader alone has that much.
    beyond: u32,
}

impl Grid {
    /// Takes the place that is asked for, if it is free.
    fn grant(&mut self, request: Request<'_>) -> Option<Slot> {
        let Request { port, location } = request;
        let location = location?;
        let component = port.decorations().component.unwrap_or(0);
        let footprint = match request.vector() {
            Some(_) => Footprint::of(port, component),
            None => Footprint::whole(port),
        };
        let rows = self.rows.get(location as usize..)?.get(..footprint.locations as usize)?;
        if rows.iter().enumerate().any(|(index, row)| row.taken & footprint.mask(index) != 0) {
            return None;
        }
        self.take(location, footprint, None);
        Some(Slot { component, ..Slot::whole(port.id, location) })
    }

    fn fill_gap(&mut self, port: Declared<'_>, shareable: Option<(Kind, u8)>) -> Slot {
        let kind = shareable.map(|(kind, _)| kind);
        let footprint_at = |component| match kind {
            Some(_) => Footprint::of(port, component),
            None => Footprint::whole(port),
        };
        // A `double` starts at an even component.
        let step = if port.contents().has_double { 2 } else { 1 };
        let components = (0..=shareable.map_or(0, |(_, width)| COMPONENTS - width)).step_by(step);
        let gap_at = |component| Some((self.first_gap(footprint_at(component), kind)?, component));
        let Some((location, component)) = components.filter_map(gap_at).min() else {
            let slot = Slot::whole(port.id, self.beyond);
            self.beyond = self.beyond.saturating_add(port.locations());
            return slot;
        };
        self.take(location, footprint_at(component), kind);
        Slot { component, ..Slot::whole(port.id, location) }
    }

    /// `footprint` must be the same at each of its locations.
    fn first_gap(&self, footprint: Footprint, kind: Option<Kind>) -> Option<u32> {
        let mut free_rows = 0;
        for (location, row) in (0..).zip(&self.rows) {
            let can_join = row.open_to == kind && row.taken & footprint.mask(0) == 0;
            free_rows = if row.taken == 0 || can_join { free_rows + 1 } else { 0 };
            if free_rows == footprint.locations {
                return Some(location + 1 - free_rows);
            }
        }
        None
    }

    fn take(&mut self, location: u32, footprint: Footprint, open_to: Option<Kind>) {
        let rows = &mut self.rows[location as usize..][..footprint.locations as usize];
        for (index, row) in rows.iter_mut().enumerate() {
            *row = Row { taken: row.taken | footprint.mask(index), open_to };
        }
    }
}
