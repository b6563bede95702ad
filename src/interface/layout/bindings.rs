//! The set and the binding of every resource, and the offsets of uniforms. Nothing else numbers them.
//!
//! | Set | Bindings | For |
//! |--:|---|---|
//! | 0 | 0, 1 | The default blocks of the vertex or compute stage, and of the fragment stage |
//! | 0 | 2 to 4 | Under the native specs, those of the two tessellation stages and the geometry stage |
//! | 0 | After those | The blocks, textures, images and counter buffers of a program |
//! | 0 | After those | The same for stages that are translated alone, a range for each |
//! | 1 | 0, 1 | The buffers of the parameters and of points |
//! | 1 | From 2 | The sampler of the texture that has the same binding in set 0 |
//!
//! Vulkan has only set 0, since it combines a texture with its sampler and has push constants. WGSL
//! calls a set a group.

use super::{Layout, Placement, SharedLengths};
use crate::interface::allowance::Allowance;
use crate::interface::{Checked, Declared};
use crate::lang::MemoryLayout;
use crate::source::{Map, Stage};
use crate::tree::Storage;

/// Where a buffer, a texture or a sampler is bound.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) struct Binding {
    pub set: u32,
    pub number: u32,
}

/// The first number after those of the default blocks.
const FIRST_FREE_IN_BROWSERS: u32 = 2;
/// The same where there are five stages.
const FIRST_FREE_IF_NATIVE: u32 = 5;
/// The order of the ranges of stages that are translated alone.
const RANGES: [Stage; 5] =
    [Stage::Vertex, Stage::Fragment, Stage::TessControl, Stage::TessEvaluation, Stage::Geometry];
/// Under std140, the size of a block is a multiple of a `vec4`'s.
const BLOCK_ALIGNMENT: u32 = 16;

impl Binding {
    const MAIN_SET: u32 = 0;
    /// The set of the samplers, and of the buffers that the translation adds.
    pub const SAMPLER_SET: u32 = 1;
    /// The buffer that has the [parameters](super::Parameter) where there are no push constants.
    pub const PARAMETERS: Self = Self { set: Self::SAMPLER_SET, number: 0 };
    /// The buffer that [`Points`](crate::Points) describes.
    pub const POINTS: Self = Self { set: Self::SAMPLER_SET, number: 1 };

    /// That of a block or a texture, of which reflection lists only the number.
    pub(in crate::interface) const fn in_main_set(number: u32) -> Self {
        Self { set: Self::MAIN_SET, number }
    }

    pub(super) fn of_default_block(stage: Stage) -> Self {
        Self::in_main_set(match stage {
            Stage::Vertex | Stage::Compute => 0,
            Stage::Fragment => 1,
            Stage::TessControl => 2,
            Stage::TessEvaluation => 3,
            Stage::Geometry => 4,
        })
    }

    /// The binding so many places on, as for an element of an array.
    pub fn plus(self, count: u32) -> Self {
        // A shader translated alone has not been held to the device's limits.
        Self { number: self.number.saturating_add(count), ..self }
    }

    /// This and those after it, `count` in all.
    pub fn run(self, count: u32) -> impl Iterator<Item = Self> {
        (self.number..self.plus(count).number).map(move |number| Self { number, ..self })
    }

    /// Where the sampler of the texture at this binding is, in a target that has the two apart.
    pub fn sampler(self) -> Self {
        Self { set: Self::SAMPLER_SET, ..self }
    }
}

/// A layout for each stage, with its uniforms and blocks placed. What stages share has one binding.
pub(in crate::interface) fn bind_program(shaders: &[&Checked]) -> Vec<Layout> {
    let is_native = shaders.iter().any(|shader| shader.is_native());
    let mut binder = Binder::starting_at(first_free_number(is_native));
    binder.lengths = SharedLengths::of(shaders.iter().copied());
    shaders.iter().map(|shader| binder.place(shader)).collect()
}

/// The same for a shader alone. It may meet a stage of any program, or another stage alone, so its
/// bindings start past all that those may take. A compute shader meets none.
pub(super) fn bind_alone(shader: &Checked) -> Layout {
    let is_native = shader.is_native();
    let mut first = first_free_number(is_native);
    if let Some(range) = RANGES.iter().position(|&stage| stage == shader.stage()) {
        first += Allowance::of_program(&shader.limits).bindings(is_native);
        for &stage in &RANGES[..range] {
            first += Allowance::of_stage(stage, &shader.limits).bindings(is_native);
        }
    }
    Binder::starting_at(first).place(shader)
}

fn first_free_number(is_native: bool) -> u32 {
    if is_native { FIRST_FREE_IF_NATIVE } else { FIRST_FREE_IN_BROWSERS }
}

/// What stages know a resource by. Each kind has names of its own.
#[derive(PartialEq, Eq, Hash)]
enum Key<'a> {
    Block(&'a str),
    StorageBlock(&'a str),
    Uniform(&'a str),
    /// GL's binding for atomic counters.
    CounterBuffer(u32),
}

/// Gives out bindings in order.
struct Binder<'a> {
    next: Binding,
    given: Map<Key<'a>, Binding>,
    lengths: SharedLengths<'a>,
}

impl<'a> Binder<'a> {
    fn starting_at(number: u32) -> Self {
        let next = Binding::in_main_set(number);
        Self { next, given: Map::default(), lengths: SharedLengths::default() }
    }

    /// The first of a resource's `count` bindings, which are new unless an earlier stage has it.
    fn bind(&mut self, key: Key<'a>, count: u32) -> Binding {
        *self.given.entry(key).or_insert_with(|| {
            let first = self.next;
            self.next = first.plus(count);
            first
        })
    }

    fn place(&mut self, shader: &'a Checked) -> Layout {
        let mut layout = Layout::unplaced(shader);
        for block in shader.blocks() {
            let key = match block.variable.storage {
                Storage::Buffer => Key::StorageBlock(block.name()),
                _ => Key::Block(block.name()),
            };
            let count = self.lengths.scale(block, block.elements());
            layout.blocks.push((block.id, self.bind(key, count)));
        }

        let std140 = MemoryLayout::std140(&shader.tree.types);
        let mut end = 0;
        for uniform in shader.declared(Storage::Uniform).filter(|uniform| uniform.is_active()) {
            if uniform.is_counter() {
                layout.uniforms.push(self.place_counter(uniform));
                continue;
            }
            let binding = match self.lengths.scale(uniform, uniform.contents().opaques) {
                0 => Binding::default(),
                opaques => self.bind(Key::Uniform(uniform.name()), opaques),
            };
            let bytes = std140.place(end, uniform.variable.ty, false);
            layout.uniforms.push(Placement { variable: uniform.id, offset: bytes.start, binding });
            end = bytes.start.saturating_add(self.lengths.scale(uniform, bytes.end - bytes.start));
        }
        layout.default_block_bytes =
            end.checked_next_multiple_of(BLOCK_ALIGNMENT).unwrap_or(u32::MAX);
        layout
    }

    fn place_counter(&mut self, counter: Declared<'a>) -> Placement {
        let decorations = counter.decorations();
        let binding = self.bind(Key::CounterBuffer(decorations.binding.unwrap_or(0)), 1);
        Placement { variable: counter.id, offset: decorations.offset, binding }
    }
}
