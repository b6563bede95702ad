//! The set and the binding of every resource, and the offsets of uniforms. Nothing else numbers them.
//!
//! | Set | Bindings | For |
//! |--:|---|---|
//! | 0 | 0, 1 | Each stage's default block |
//! | 0 | From 2 | The blocks and textures of a program |
//! | 0 | After those | The same for stages that are translated alone, a range for each |
//! | 1 | 0, 1 | The buffers of the parameters and of points |
//! | 1 | From 2 | The sampler of the texture that has the same binding in set 0 |
//!
//! Vulkan has only set 0, since it combines a texture with its sampler and has push constants. WGSL
//! calls a set a group.

use super::{Layout, Placement};
use crate::interface::Checked;
use crate::interface::allowance::Allowance;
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
const FIRST_FREE_NUMBER: u32 = 2;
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
            Stage::Vertex => 0,
            Stage::Fragment => 1,
            _ => todo!(),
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
    let mut binder = Binder::starting_at(FIRST_FREE_NUMBER);
    shaders.iter().map(|shader| binder.place(shader)).collect()
}

/// The same for a shader alone. It may meet a stage of any program, or another stage alone, so its
/// bindings start past all that those may take.
pub(super) fn bind_alone(shader: &Checked) -> Layout {
    let ranges_before: &[Stage] = match shader.stage() {
        Stage::Vertex => &[],
        Stage::Fragment => &[Stage::Vertex],
        _ => todo!(),
    };
    let mut first = FIRST_FREE_NUMBER + Allowance::of_program(&shader.limits).bindings();
    for &stage in ranges_before {
        first += Allowance::of_stage(stage, &shader.limits).bindings();
    }
    Binder::starting_at(first).place(shader)
}

/// What stages know a resource by. A block may have the name of a uniform.
#[derive(PartialEq, Eq, Hash)]
enum Key<'a> {
    Block(&'a str),
    Uniform(&'a str),
}

/// Gives out bindings in order.
struct Binder<'a> {
    next: Binding,
    given: Map<Key<'a>, Binding>,
}

impl<'a> Binder<'a> {
    fn starting_at(number: u32) -> Self {
        Self { next: Binding::in_main_set(number), given: Map::default() }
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
        for block in shader.declared(Storage::Block) {
            layout.blocks.push((block.id, self.bind(Key::Block(block.name()), block.elements())));
        }

        let std140 = MemoryLayout::std140(&shader.tree.types);
        let mut end = 0;
        for uniform in shader.declared(Storage::Uniform).filter(|uniform| uniform.is_active()) {
            let binding = match uniform.contents().opaques {
                0 => Binding::default(),
                samplers => self.bind(Key::Uniform(uniform.name()), samplers),
            };
            let bytes = std140.place(end, uniform.variable.ty, false);
            layout.uniforms.push(Placement { variable: uniform.id, offset: bytes.start, binding });
            end = bytes.end;
        }
        layout.default_block_bytes =
            end.checked_next_multiple_of(BLOCK_ALIGNMENT).unwrap_or(u32::MAX);
        layout
    }
}
