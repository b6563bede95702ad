//! What crosses the rasteriser, location by location.
//!
//! WebGPU and Direct3D want the stages on both sides to declare a location alike, whatever each uses
//! of it, so both read it here. The built-in inputs that those lack get their locations here too.

use super::{Layout, Slot};
use crate::interface::{COMPONENTS, Checked, Declared};
use crate::lang::{BuiltinVariable, Interpolation, Limits, Sampling, Scalar};

/// The components of `gl_PointCoord`.
const POINT_COORD_WIDTH: u8 = 2;

#[derive(Clone, Debug, Default)]
pub(crate) struct Crossing {
    /// The varyings.
    pub carriers: Carriers,
    /// How many locations the device has between the stages.
    pub room: u32,
    /// Whether any location holds more than one varying.
    pub is_shared: bool,
    /// Whether the producer sets the size of a point, or the consumer asks where in one it is.
    pub has_points: bool,
    /// The location and the first component that carry `gl_PointCoord`.
    pub point_coord: Option<(u32, u8)>,
    /// The first location and the count of the clip distances that the consumer reads.
    pub clip_distances: Option<(u32, u32)>,
}

/// The locations that hold something, in order.
#[derive(Clone, Debug, Default)]
pub(crate) struct Carriers(pub Vec<(u32, Carrier)>);

impl Carriers {
    pub fn at(&self, location: u32) -> Option<Carrier> {
        Some(self.0[self.search(location).ok()?].1)
    }

    /// One more than the highest location.
    pub fn end(&self) -> u32 {
        self.0.last().map_or(0, |(location, _)| location + 1)
    }

    /// Makes a location hold `own` too.
    fn add(&mut self, location: u32, own: Carrier) -> &mut Carrier {
        let index = self.search(location).unwrap_or_else(|index| {
            self.0.insert(index, (location, own));
            index
        });
        let carrier = &mut self.0[index].1;
        carrier.join(own);
        carrier
    }

    fn search(&self, location: u32) -> Result<usize, usize> {
        self.0.binary_search_by_key(&location, |&(location, _)| location)
    }
}

/// The one scalar or vector at a location.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Carrier {
    pub scalar: Scalar,
    /// How many leading components hold something.
    pub width: u8,
    pub interpolation: Interpolation,
    pub sampling: Sampling,
    /// Whether anything is left of it in an optimised translation.
    pub is_live: bool,
}

/// Gives the stages on both sides of the rasteriser their crossing. They must have their slots.
pub(in crate::interface) fn connect_program(shaders: &[&Checked], layouts: &mut [Layout]) {
    for index in 1..shaders.len() {
        let [producer, consumer] = [shaders[index - 1], shaders[index]];
        if !consumer.stage().facts().follows_rasterizer {
            continue;
        }
        let mut crossing = Crossing::empty(&producer.limits);
        crossing.has_points = uses_points(producer) || uses_points(consumer);
        // The consumer comes first, since its word on interpolation is the one that counts.
        crossing.add_varyings(consumer, &layouts[index]);
        crossing.add_varyings(producer, &layouts[index - 1]);
        crossing.add_builtin_inputs(consumer);
        layouts[index - 1].crossing = crossing.clone();
        layouts[index].crossing = crossing;
    }
}

fn uses_points(shader: &Checked) -> bool {
    shader.uses(BuiltinVariable::PointSize) || shader.uses(BuiltinVariable::PointCoord)
}

impl Crossing {
    /// No device has more, and a shader that is translated alone has not been held to that yet.
    pub const MOST_LOCATIONS: u32 = 256;
    /// How many locations a WebGPU device has unless it is asked for more.
    pub const USUAL_LOCATIONS: u32 = 16;
    /// A shader alone cannot know how many varyings the other stage has, so it keeps
    /// `gl_PointCoord` out of their way. Even WebGPU's compatibility mode has this location.
    const POINT_COORD_ALONE: u32 = 14;

    fn empty(limits: &Limits) -> Self {
        let components =
            limits.max_vertex_output_components.min(limits.max_fragment_input_components);
        let room = limits.max_varying_vectors.max(components / u32::from(COMPONENTS));
        Self { room, ..Self::default() }
    }

    /// A shader alone cannot know whether the other stage has `gl_PointCoord`, so it keeps a place
    /// for that wherever one is free.
    pub(super) fn alone(shader: &Checked, layout: &Layout) -> Self {
        let mut crossing = Self::empty(&shader.limits);
        crossing.has_points = uses_points(shader);
        crossing.add_varyings(shader, layout);
        if crossing.has_points || crossing.end() <= Self::POINT_COORD_ALONE {
            crossing.place_point_coord(Self::POINT_COORD_ALONE);
        }
        crossing
    }

    /// One more than the highest location that a varying has.
    pub fn end(&self) -> u32 {
        self.carriers.end()
    }

    fn add_varyings(&mut self, shader: &Checked, layout: &Layout) {
        let storage = shader.tree.varying_storage();
        for slot in &layout.slots {
            let varying = shader.global(slot.variable);
            if varying.variable.storage == storage {
                self.add_slot(varying, slot);
            }
        }
    }

    fn add_slot(&mut self, varying: Declared<'_>, slot: &Slot) {
        for run in slot.runs(&varying.tree().types, varying.variable.ty) {
            self.is_shared |= run.component != 0;
            let own = Carrier {
                scalar: run.scalar,
                width: run.component + run.width,
                interpolation: varying.variable.interpolation,
                sampling: varying.variable.sampling,
                is_live: run.part < slot.live_parts,
            };
            let carrier = self.carriers.add(run.location, own);
            // A plain varying may have been packed beside a `centroid` one, which has its way.
            if slot.is_packed() {
                carrier.sampling = carrier.sampling.max(own.sampling);
            }
        }
    }

    /// Places the consumer's clip distances and `gl_PointCoord` after the varyings.
    fn add_builtin_inputs(&mut self, consumer: &Checked) {
        let mut next_location = self.end();
        if let Some(distances) = consumer.active_builtin(BuiltinVariable::ClipDistance) {
            self.clip_distances = Some((next_location, distances.elements()));
            next_location += distances.elements();
        }
        if uses_points(consumer) {
            self.place_point_coord(next_location);
        }
    }

    /// Gives `gl_PointCoord` a location of its own. Where a device would have to be asked for
    /// that, the spare half of another does as well.
    fn place_point_coord(&mut self, first_choice: u32) {
        let own_location = first_choice.max(self.end());
        let spare_component = COMPONENTS - POINT_COORD_WIDTH;
        let has_spare = |carrier: &Carrier| carrier.width <= spare_component && carrier.is_plain();
        if own_location >= Self::USUAL_LOCATIONS
            && let Some(&(location, _)) =
                self.carriers.0.iter().find(|(_, carrier)| has_spare(carrier))
        {
            self.point_coord = Some((location, spare_component));
            self.is_shared = true;
        } else {
            self.point_coord = Some((own_location, 0));
        }
    }

    /// The varyings, and the built-in inputs that WGSL and HLSL pass in the same way.
    pub fn with_builtins(&self) -> Carriers {
        let mut carriers = self.carriers.clone();
        if let Some((location, component)) = self.point_coord {
            carriers.add(location, Carrier::plain(component + POINT_COORD_WIDTH));
        }
        if let Some((first, count)) = self.clip_distances {
            for location in first..first + count {
                carriers.add(location, Carrier::plain(1));
            }
        }
        carriers
    }

    /// The type that both stages give a location.
    #[cfg(feature = "naga")]
    pub fn type_of(&self, carrier: Carrier) -> crate::lang::Type {
        let width = if self.is_shared { COMPONENTS } else { carrier.width };
        crate::lang::Type::vector(carrier.scalar, width)
    }
}

impl Carrier {
    /// Floats that are interpolated in the usual way.
    fn plain(width: u8) -> Self {
        Self {
            scalar: Scalar::FLOAT,
            width,
            interpolation: Interpolation::Smooth,
            sampling: Sampling::Center,
            is_live: true,
        }
    }

    fn is_plain(self) -> bool {
        self.interpolation == Interpolation::Smooth && self.sampling == Sampling::Center
    }

    /// Makes it hold what `other` does too.
    fn join(&mut self, other: Self) {
        // A device may change a float's bits on the way, and leaves an integer's alone.
        if self.scalar != other.scalar {
            self.scalar = Scalar::UINT;
        }
        self.width = self.width.max(other.width);
        self.is_live |= other.is_live;
    }
}
