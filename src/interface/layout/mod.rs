//! Where one stage's interface lives in a pipeline. Reflection reports it and lowering obeys it, so
//! the two cannot disagree.

mod bindings;
mod crossing;
mod feedback;
mod grid;
mod parameter;
mod ports;
mod runs;
mod shared_lengths;
mod varyings;

pub(crate) use self::bindings::Binding;
pub(super) use self::bindings::bind_program;
#[cfg(feature = "naga")]
pub(crate) use self::crossing::Carriers;
pub(super) use self::crossing::{Crossing, connect_program};
pub(super) use self::feedback::stated_captures;
pub(super) use self::grid::Footprint;
pub use self::parameter::Parameter;
pub(super) use self::ports::locate_attributes;
pub(crate) use self::ports::locate_colors;
pub(crate) use self::runs::Run;
pub(super) use self::shared_lengths::SharedLengths;
pub(super) use self::varyings::{locate_native_varyings, locate_varyings};
use super::{Checked, Declared};
use crate::source::Id;
use crate::tree::{Role, Storage, Variable};
use crate::validate::Usage;

/// The slots, uniforms and blocks are each in the order of their variables.
#[derive(Clone, Debug)]
pub(crate) struct Layout {
    /// The attributes, varyings and fragment outputs that exist in the pipeline, built-in ones
    /// apart. An input without a slot reads as zero, and an output without one is a plain global.
    /// An output with one is written even if it is unused.
    slots: Vec<Slot>,
    /// The active uniforms outside blocks.
    pub uniforms: Vec<Placement>,
    /// The stage's own std140 block, which holds the numbers of those.
    pub default_block: Binding,
    /// The size of that block. At 0 there is none to bind.
    pub default_block_bytes: u32,
    /// The binding of each uniform or storage block. The elements of an array follow one by one.
    pub blocks: Vec<(Id<Variable>, Binding)>,
    /// How many outputs, from location 0 up, `gl_FragColor` is copied to or `gl_FragData` fills.
    pub color_outputs: u32,
    /// What transform feedback captures, in order.
    pub captures: Vec<Capture>,
    /// By buffer, the bytes of each vertex's record, up to the last buffer that has a capture.
    pub feedback_strides: Vec<u32>,
    /// What crosses the rasteriser, if the stage is next to it.
    pub crossing: Crossing,
    /// Whether it is the last stage before the rasteriser. A shader alone is, if it can be.
    pub feeds_rasterizer: bool,
}

/// Where an attribute, a varying or a fragment output starts.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slot {
    pub variable: Id<Variable>,
    /// Set if varyings are packed. A struct then has a slot for each field, and any other varying
    /// counts as field 0.
    pub field: Option<u32>,
    /// [`Slot::runs`] says where the rest of a varying is.
    pub location: u32,
    pub component: u8,
    /// 1 for the second colour of dual-source blending.
    pub blend_index: u8,
    /// How many of the variable's leading elements or fields the pipeline needs.
    pub live_parts: u32,
}

/// Where a uniform outside any block is.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pub variable: Id<Variable>,
    /// Where its numbers are in the default block. Samplers take no room there.
    pub offset: u32,
    /// The binding of its first sampler or image, if it has any. The others follow one by one, in the
    /// order of its elements and fields. For atomic counters, this and `offset` are of their buffer.
    pub binding: Binding,
}

/// An output, or a part of one, that transform feedback captures.
#[derive(Clone, Debug)]
pub(crate) struct Capture {
    pub variable: Id<Variable>,
    /// The elements and fields that lead to the part. It is empty for the whole.
    pub path: Vec<u32>,
    pub name: String,
    pub buffer: u32,
    /// In bytes.
    pub offset: u32,
}

/// The layout of a shader that is translated without the other stages. It meets any such stage that
/// declares the same varyings. It may pass the device's limits, which only linking enforces.
pub(crate) fn lay_out_alone(shader: &Checked) -> Layout {
    let mut layout = bindings::bind_alone(shader);
    let regardless_of_limits = |role| Slot::one_after_another(shader.declared_as(role));
    let attributes = locate_attributes(shader, &[]);
    layout.add_slots(attributes.unwrap_or_else(|_| regardless_of_limits(Role::Attribute)));
    let colors = locate_colors(shader);
    layout.add_slots(colors.unwrap_or_else(|_| regardless_of_limits(Role::FragmentOutput)));
    for storage in [Storage::Input, Storage::Output] {
        layout.leave_open(shader, storage);
    }
    if shader.is_native() && layout.feeds_rasterizer {
        layout.set_captures(shader, stated_captures(shader));
    }
    layout
}

impl Layout {
    /// The layout in which nothing has a place. That is all that a translation for GL needs, since
    /// GL binds by name.
    pub fn unplaced(shader: &Checked) -> Self {
        Self {
            slots: Vec::new(),
            uniforms: Vec::new(),
            default_block: Binding::of_default_block(shader.stage()),
            default_block_bytes: 0,
            blocks: Vec::new(),
            color_outputs: ports::color_outputs(shader),
            captures: Vec::new(),
            feedback_strides: Vec::new(),
            crossing: Crossing::default(),
            feeds_rasterizer: shader.stage().facts().may_feed_rasterizer,
        }
    }

    /// Places the varyings of one storage, where the stage at their other end is not known.
    pub(super) fn leave_open(&mut self, shader: &Checked, storage: Storage) {
        self.add_slots(varyings::locate_alone(shader, storage));
        let is_at_rasterizer = match storage {
            Storage::Input => shader.stage().facts().follows_rasterizer,
            _ => self.feeds_rasterizer,
        };
        if is_at_rasterizer {
            self.crossing = Crossing::alone(shader, self);
        }
    }

    pub(super) fn add_slots(&mut self, slots: Vec<Slot>) {
        self.slots.extend(slots);
        self.slots.sort_by_key(|slot| (slot.variable, slot.field));
    }

    pub fn slots_of(&self, variable: Id<Variable>) -> &[Slot] {
        let start = self.slots.partition_point(|slot| slot.variable < variable);
        let end = self.slots.partition_point(|slot| slot.variable <= variable);
        &self.slots[start..end]
    }

    /// One more than the highest location of a varying that is not packed.
    pub fn end_of_whole_varyings(&self, shader: &Checked) -> u32 {
        let end = |varying: Declared<'_>| match self.slots_of(varying.id) {
            [Slot { field: None, location, .. }] => location.saturating_add(varying.locations()),
            _ => 0,
        };
        shader.declared_as(Role::Varying).map(end).max().unwrap_or(0)
    }

    pub fn placement(&self, variable: Id<Variable>) -> Option<Placement> {
        let index =
            self.uniforms.binary_search_by_key(&variable, |uniform| uniform.variable).ok()?;
        Some(self.uniforms[index])
    }

    pub fn block_binding(&self, variable: Id<Variable>) -> Option<Binding> {
        let index = self.blocks.binary_search_by_key(&variable, |&(block, _)| block).ok()?;
        Some(self.blocks[index].1)
    }
}

impl Slot {
    /// For a variable that is not packed, and all of which is needed.
    pub fn whole(variable: Id<Variable>, location: u32) -> Self {
        Self {
            variable,
            field: None,
            location,
            component: 0,
            blend_index: 0,
            live_parts: Usage::WHOLE,
        }
    }

    /// Gives each vector of each variable a location of its own, from 0 up.
    fn one_after_another<'a>(variables: impl Iterator<Item = Declared<'a>>) -> Vec<Self> {
        let mut slots = Vec::new();
        let mut location = 0_u32;
        for variable in variables {
            slots.push(Self::whole(variable.id, location));
            // A shader translated alone has not been held to the device's limits.
            location = location.saturating_add(variable.locations());
        }
        slots
    }

    /// Whether its scalars follow each other with no gaps, across the ends of locations.
    pub fn is_packed(self) -> bool {
        self.field.is_some()
    }
}
