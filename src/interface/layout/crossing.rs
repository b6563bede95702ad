//! What crosses from the vertex stage to the fragment stage, location by location.
//!
//! WebGPU and Direct3D want both stages to declare a location alike, whatever each uses of it, so
//! both read it here. The built-in inputs that those lack get their locations here too.

use std::collections::BTreeMap;

use super::{Layout, Slot};
use crate::interface::{Checked, Declared};
use crate::lang::{BuiltinVariable, Scalar, Type};
use crate::source::Stage;
use crate::tree::{Interpolation, Sampling, Storage};

#[derive(Clone, Debug, Default)]
pub(crate) struct Crossing {
    /// By location, the varyings.
    pub carriers: BTreeMap<u32, Carrier>,
    /// How many locations the device has between the stages.
    pub room: u32,
    /// Whether any location holds more than one varying.
    pub is_shared: bool,
    /// Whether the vertex shader sets the size of a point, or the fragment shader asks where in
    /// one it is.
    pub has_points: bool,
    /// The location and the first component that carry `gl_PointCoord`.
    pub point_coord: Option<(u32, u8)>,
    /// The first location and the count of the clip distances that the fragment shader reads.
    pub clip_distances: Option<(u32, u32)>,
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

impl Crossing {
    /// No device has more, and a shader that is translated alone has not been held to that yet.
    pub const MOST_LOCATIONS: u32 = 256;
    /// How many locations a WebGPU device has unless it is asked for more.
    pub const USUAL_LOCATIONS: u32 = 16;
    /// A shader alone cannot know how many varyings the other stage has, so it keeps
    /// `gl_PointCoord` out of their way. Even WebGPU's compatibility mode has this location.
    const POINT_COORD_ALONE: u32 = 14;

    /// One more than the highest location that a varying has.
    pub fn end(&self) -> u32 {
        self.carriers.last_key_value().map_or(0, |(location, _)| location + 1)
    }

    /// The fragment shader comes first, since its word on interpolation is the one that counts.
    fn add_varyings(&mut self, shader: &Checked, layout: &Layout) {
        let storage = match shader.tree.stage {
            Stage::Vertex => Storage::Output,
            Stage::Fragment => Storage::Input,
        };
        let limits = &shader.limits;
        let components =
            limits.max_vertex_output_components.min(limits.max_fragment_input_components);
        self.room = limits.max_varying_vectors.max(components / 4);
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
            let carrier = self.carriers.entry(run.location).or_insert(own);
            carrier.join(own);
            if slot.is_packed() {
                carrier.sampling = carrier.sampling.max(own.sampling);
            }
        }
    }

    /// Gives `gl_PointCoord` a location of its own. Where a device would have to be asked for
    /// that, the spare half of another does as well.
    fn place_point_coord(&mut self, first_choice: u32) {
        let location = first_choice.max(self.end());
        if location >= Self::USUAL_LOCATIONS {
            let mut carriers = self.carriers.iter();
            if let Some((&shared, _)) = carriers.find(|(_, it)| it.width <= 2 && it.is_plain()) {
                self.point_coord = Some((shared, 2));
                self.is_shared = true;
                return;
            }
        }
        self.point_coord = Some((location, 0));
    }

    /// The varyings, and the built-in inputs that WGSL and HLSL pass in the same way.
    pub fn with_builtins(&self) -> BTreeMap<u32, Carrier> {
        let mut carriers = self.carriers.clone();
        if let Some((location, component)) = self.point_coord {
            let own = Carrier::plain(component + 2);
            carriers.entry(location).or_insert(own).join(own);
        }
        if let Some((first, count)) = self.clip_distances {
            carriers.extend((first..first + count).map(|location| (location, Carrier::plain(1))));
        }
        carriers
    }

    /// The type that both stages give a location.
    #[cfg_attr(not(feature = "naga"), allow(dead_code))]
    pub fn type_of(&self, carrier: Carrier) -> Type {
        Type::vector(carrier.scalar, if self.is_shared { 4 } else { carrier.width })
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

    fn join(&mut self, other: Self) {
        // A device may change a float's bits on the way, and leaves an integer's alone.
        if self.scalar != other.scalar {
            self.scalar = Scalar::UINT;
        }
        self.width = self.width.max(other.width);
        self.is_live |= other.is_live;
    }
}

impl Layout {
    /// Fills in the crossing of a program's two layouts.
    pub fn connect([vertex, fragment]: [&Checked; 2], layouts: &mut [Self; 2]) {
        let mut crossing = Crossing::default();
        crossing.add_varyings(fragment, &layouts[1]);
        crossing.add_varyings(vertex, &layouts[0]);
        let mut end = crossing.end();
        if let Some(distances) = fragment.active_builtin(BuiltinVariable::ClipDistance) {
            let count = distances.array_length().unwrap_or(1);
            crossing.clip_distances = Some((end, count));
            end += count;
        }
        if fragment.uses_points() {
            crossing.place_point_coord(end);
        }
        crossing.has_points = vertex.uses_points() || fragment.uses_points();
        layouts[0].crossing = crossing.clone();
        layouts[1].crossing = crossing;
    }

    /// The same for a shader alone. It cannot know whether the other stage has `gl_PointCoord`, so
    /// it has a place for that wherever one is free.
    pub fn connect_alone(&mut self, shader: &Checked) {
        let mut crossing = Crossing { has_points: shader.uses_points(), ..Crossing::default() };
        crossing.add_varyings(shader, self);
        if crossing.has_points || crossing.end() <= Crossing::POINT_COORD_ALONE {
            crossing.place_point_coord(Crossing::POINT_COORD_ALONE);
        }
        self.crossing = crossing;
    }
}

impl Checked {
    pub(in crate::interface) fn active_builtin(
        &self,
        which: BuiltinVariable,
    ) -> Option<Declared<'_>> {
        self.builtin(which).filter(|it| it.is_active())
    }

    fn uses_points(&self) -> bool {
        self.active_builtin(BuiltinVariable::PointSize).is_some()
            || self.active_builtin(BuiltinVariable::PointCoord).is_some()
    }
}
