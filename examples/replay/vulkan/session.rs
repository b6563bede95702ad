//! Draws and dispatches one after another, as a GL context would, with memory that lasts between them.
//!
//! Each has ended before the next step, so a buffer may be written or read at any time.

use std::collections::HashMap;

use ash::prelude::VkResult;
use ash::vk;

use super::canvas::Canvas;
use super::descriptors::{Bindings, Bound, Descriptor};
use super::device::{Gpu, Scope};
use super::pipeline::{Graphics, ShaderStage};
use super::{Shape, Texture};

/// Every device allows a target this wide and high.
const LARGEST_SIDE: u32 = 4096;

/// A buffer of a [`Session`].
#[derive(Clone, Copy)]
pub struct Buffer(usize);

/// What a binding holds.
#[derive(Clone, Copy)]
pub enum Held {
    UniformBuffer(Buffer),
    StorageBuffer(Buffer),
    Sampler(Texture),
    Image(Texture),
    /// The colour target, as a storage image.
    Target,
}

/// A program, and all that it is bound to.
#[derive(Default)]
pub struct Setup {
    pub modules: Vec<(vk::ShaderStageFlags, Vec<u32>)>,
    /// By their bindings in set 0.
    pub resources: Vec<(u32, Held)>,
    /// The location, the format and the data of each vertex attribute.
    pub streams: Vec<(u32, vk::Format, Buffer)>,
    pub push_constants: Vec<u8>,
    pub writes_color: bool,
}

/// A [`Setup`] on the device.
pub struct Loaded {
    setup: Setup,
    stages: Vec<ShaderStage>,
    bindings: Bindings,
    compute: Option<vk::Pipeline>,
    graphics: HashMap<Primitives, vk::Pipeline>,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Primitives {
    pub topology: vk::PrimitiveTopology,
    pub patch_vertices: u32,
}

struct Memory {
    buffer: vk::Buffer,
    mapped: *mut [u8],
}

pub struct Session<'a> {
    scope: Scope<'a>,
    /// It is always open for recording.
    commands: vk::CommandBuffer,
    canvas: Canvas,
    buffers: Vec<Memory>,
    textures: HashMap<Texture, Bound>,
}

impl<'a> Session<'a> {
    pub fn new(gpu: &'a Gpu, [width, height]: [u32; 2]) -> VkResult<Self> {
        if ![width, height].iter().all(|side| (1..=LARGEST_SIDE).contains(side)) {
            return Err(vk::Result::ERROR_INITIALIZATION_FAILED);
        }
        let scope = Scope::new(gpu);
        let commands = scope.begin()?;
        let canvas = Canvas::new(&scope, commands, vk::Extent2D { width, height })?;
        Ok(Self { scope, commands, canvas, buffers: Vec::new(), textures: HashMap::new() })
    }

    pub fn buffer(&mut self, bytes: &[u8]) -> VkResult<Buffer> {
        use vk::BufferUsageFlags as Usage;
        let usage = Usage::UNIFORM_BUFFER | Usage::STORAGE_BUFFER | Usage::VERTEX_BUFFER;
        let (buffer, start) = self.scope.buffer(usage, bytes)?;
        let mapped = std::ptr::slice_from_raw_parts_mut(start, bytes.len());
        self.buffers.push(Memory { buffer, mapped });
        Ok(Buffer(self.buffers.len() - 1))
    }

    pub fn bytes(&mut self, buffer: Buffer) -> &mut [u8] {
        // SAFETY: it is mapped until the scope ends, and nothing is running.
        unsafe { &mut *self.buffers[buffer.0].mapped }
    }

    pub fn load(&mut self, setup: Setup) -> VkResult<Loaded> {
        let mut descriptors = Vec::new();
        for &(binding, held) in &setup.resources {
            descriptors.push(self.descriptor(binding, held)?);
        }
        let bindings = self.scope.bindings(&descriptors, &setup.push_constants)?;
        let stages = setup.modules.iter().map(|(stage, words)| self.scope.stage(*stage, words));
        let stages: Vec<_> = stages.collect::<VkResult<_>>()?;
        let compute = match stages[..] {
            [only] if only.stage == vk::ShaderStageFlags::COMPUTE => {
                Some(self.scope.compute_pipeline(only, bindings.layout)?)
            }
            _ => None,
        };
        Ok(Loaded { setup, stages, bindings, compute, graphics: HashMap::new() })
    }

    /// Gives a binding another resource of the same kind.
    pub fn rebind(&mut self, program: &Loaded, binding: u32, held: Held) -> VkResult<()> {
        let descriptor = self.descriptor(binding, held)?;
        self.scope.describe(program.bindings.set, descriptor);
        Ok(())
    }

    fn descriptor(&mut self, binding: u32, held: Held) -> VkResult<Descriptor> {
        use vk::DescriptorType as Type;
        let ty = match held {
            Held::UniformBuffer(_) => Type::UNIFORM_BUFFER,
            Held::StorageBuffer(_) => Type::STORAGE_BUFFER,
            Held::Sampler(Texture { shape: Shape::Buffer, .. }) => Type::UNIFORM_TEXEL_BUFFER,
            Held::Sampler(_) => Type::COMBINED_IMAGE_SAMPLER,
            Held::Image(Texture { shape: Shape::Buffer, .. }) => Type::STORAGE_TEXEL_BUFFER,
            Held::Image(_) | Held::Target => Type::STORAGE_IMAGE,
        };
        let bound = match held {
            Held::UniformBuffer(buffer) | Held::StorageBuffer(buffer) => {
                Bound::Buffer(self.buffers[buffer.0].buffer)
            }
            Held::Sampler(texture) | Held::Image(texture) => self.texture(texture)?,
            Held::Target => self.canvas.as_storage_image(),
        };
        Ok(Descriptor { binding, ty, bound })
    }

    fn texture(&mut self, texture: Texture) -> VkResult<Bound> {
        if !self.textures.contains_key(&texture) {
            self.textures.insert(texture, self.scope.texture(self.commands, texture)?);
        }
        Ok(self.textures[&texture])
    }

    pub fn clear(&mut self, color: [f32; 4]) {
        self.canvas.clear(&self.scope, self.commands, color);
    }

    /// The streams must hold the vertices, and the primitives must be what the stages take.
    pub fn draw(
        &mut self,
        program: &mut Loaded,
        primitives: Primitives,
        first: u32,
        count: u32,
    ) -> VkResult<()> {
        let pipeline = self.graphics_pipeline(program, primitives)?;
        let Self { scope, commands, canvas, .. } = &*self;
        let begin = (vk::RenderPassBeginInfo::default().render_pass(canvas.pass))
            .framebuffer(canvas.framebuffer)
            .render_area(canvas.extent.into());
        scope.bind(*commands, vk::PipelineBindPoint::GRAPHICS, pipeline, &program.bindings);
        // SAFETY: see `Scope`.
        unsafe {
            for (binding, (.., stream)) in (0..).zip(&program.setup.streams) {
                let buffer = self.buffers[stream.0].buffer;
                scope.device.cmd_bind_vertex_buffers(*commands, binding, &[buffer], &[0]);
            }
            scope.device.cmd_begin_render_pass(*commands, &begin, vk::SubpassContents::INLINE);
            scope.device.cmd_draw(*commands, count, 1, first, 0);
            scope.device.cmd_end_render_pass(*commands);
        }
        scope.flush(*commands)
    }

    fn graphics_pipeline(
        &self,
        Loaded { setup, stages, bindings, compute, graphics }: &mut Loaded,
        primitives: Primitives,
    ) -> VkResult<vk::Pipeline> {
        if compute.is_some() {
            return Err(vk::Result::ERROR_FEATURE_NOT_PRESENT);
        }
        if let Some(&known) = graphics.get(&primitives) {
            return Ok(known);
        }
        let state = Graphics {
            attributes: setup.streams.iter().map(|&(at, format, _)| (at, format)).collect(),
            topology: primitives.topology,
            patch_vertices: primitives.patch_vertices,
            extent: self.canvas.extent,
            // Vulkan's y points down, so an unflipped picture has GL's winding mirrored.
            front_face: vk::FrontFace::CLOCKWISE,
            last_vertex_provokes: self.scope.gpu.can_provoke_last,
            targets: vec![setup.writes_color],
            ..Graphics::default()
        };
        let made =
            self.scope.graphics_pipeline(stages, &state, bindings.layout, self.canvas.pass)?;
        graphics.insert(primitives, made);
        Ok(made)
    }

    pub fn dispatch(&mut self, program: &Loaded, [x, y, z]: [u32; 3]) -> VkResult<()> {
        let pipeline = program.compute.ok_or(vk::Result::ERROR_FEATURE_NOT_PRESENT)?;
        self.scope.bind(self.commands, vk::PipelineBindPoint::COMPUTE, pipeline, &program.bindings);
        // SAFETY: see `Scope`.
        unsafe { self.scope.device.cmd_dispatch(self.commands, x, y, z) };
        self.scope.flush(self.commands)
    }

    /// The RGBA bytes at each place. All must be in the target.
    pub fn read_pixels(&mut self, places: &[[u32; 2]]) -> VkResult<Vec<u8>> {
        self.canvas.read(&self.scope, self.commands, places)
    }
}
