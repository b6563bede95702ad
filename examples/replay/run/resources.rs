//! What a program is bound to. Reflection gives Vulkan's binding beside the one that GL's steps name.

use std::collections::HashMap;
use std::error::Error;

use ash::prelude::VkResult;
use ash::vk;
use chamfer::{Port, Reflection, Uniform};

use super::super::plan::{encode, push_constants, stream_format, texture};
use super::super::vulkan::{Buffer, Held, Loaded, Session, Setup, Shape, Texture, VERTEX_BYTES};
use super::uniforms::Uniforms;
use super::{BufferKind, Run, Slot};

/// Room for every parameter, which is what naga's modules ask for if they read any.
const PUSH_CONSTANT_BYTES: usize = 32;

/// What an attribute is until it is set, where that is not (0, 0, 0, 1).
const CURRENT_VALUES: [(&str, [f64; 4]); 2] =
    [("gl_Color", [1.0; 4]), ("gl_Normal", [0.0, 0.0, 1.0, 1.0])];

pub struct Resources<'a> {
    pub uniforms: Uniforms<'a>,
    /// Each active attribute, with the stream of its first location.
    attributes: Vec<(&'a Port, Buffer)>,
    /// Vulkan's bindings of the storage buffers. Several may be at one slot of GL's.
    storage: Vec<(Slot, u32)>,
    buffers: HashMap<Slot, Buffer>,
}

impl<'a> Resources<'a> {
    /// With a setup that lacks only the modules.
    pub fn new(
        session: &mut Session<'_>,
        reflection: &'a Reflection,
        run: &Run,
    ) -> Result<(Self, Setup), Box<dyn Error>> {
        let is_first_color = |output: &Port| output.active && output.location == Some(0);
        let mut setup = Setup {
            push_constants: push_constants(reflection, run.size[1]),
            writes_color: reflection.outputs.iter().any(is_first_color),
            ..Setup::default()
        };
        setup.push_constants.resize(PUSH_CONSTANT_BYTES, 0);
        bind_textures(reflection, &mut setup);
        let resources = Self {
            uniforms: Uniforms::new(session, reflection, &mut setup)?,
            attributes: bind_attributes(session, reflection, run.vertex_count(), &mut setup)?,
            storage: bind_storage(session, reflection, &mut setup)?,
            buffers: HashMap::new(),
        };
        Ok((resources, setup))
    }

    /// A name that the program lacks is ignored. `gl_Vertex` also stands for whatever is at location 0.
    pub fn set_attribute(&self, session: &mut Session<'_>, name: &str, numbers: &[f64]) {
        let find =
            |test: &dyn Fn(&Port) -> bool| self.attributes.iter().find(|(port, _)| test(port));
        let found = find(&|port| port.name.strip_suffix("[0]").unwrap_or(&port.name) == name)
            .or_else(|| find(&|port| name == "gl_Vertex" && port.location == Some(0)));
        let Some(&(attribute, stream)) = found else { return };
        for (scalar, &number) in session.bytes(stream).as_chunks_mut().0.iter_mut().zip(numbers) {
            *scalar = encode(attribute.ty, number);
        }
    }

    pub fn set_buffer(
        &mut self,
        session: &mut Session<'_>,
        program: &Loaded,
        slot: Slot,
        bytes: &[u8],
    ) -> VkResult<()> {
        let buffer = session.buffer(bytes)?;
        self.buffers.insert(slot, buffer);
        for &(_, binding) in self.storage.iter().filter(|&&(own, _)| own == slot) {
            session.rebind(program, binding, Held::StorageBuffer(buffer))?;
        }
        Ok(())
    }

    /// `None` if there is no buffer at that slot, or it ends too soon.
    pub fn word(&self, session: &mut Session<'_>, slot: Slot, offset: usize) -> Option<u32> {
        let bytes = session.bytes(*self.buffers.get(&slot)?);
        Some(u32::from_ne_bytes(*bytes.get(offset..)?.first_chunk()?))
    }
}

fn bind_attributes<'a>(
    session: &mut Session<'_>,
    reflection: &'a Reflection,
    vertex_count: usize,
    setup: &mut Setup,
) -> Result<Vec<(&'a Port, Buffer)>, Box<dyn Error>> {
    let mut attributes = Vec::new();
    for attribute in &reflection.attributes {
        let Some(first) = attribute.location else { continue };
        if attribute.ty.is_double() {
            return Err("no step gives an attribute of doubles".into());
        }
        let special = CURRENT_VALUES.iter().find(|&&(name, _)| name == attribute.name);
        let current = special.map_or([0.0, 0.0, 0.0, 1.0], |&(_, value)| value);
        let vertex: [u8; VERTEX_BYTES] =
            current.map(|number| encode(attribute.ty, number)).as_flattened().try_into()?;
        for location in first..first + attribute.size * attribute.ty.columns() {
            // Attributes may share a location, by components or as aliases.
            let shared = setup.streams.iter().find(|&&(own, ..)| own == location);
            let stream = match shared {
                Some(&(.., stream)) => stream,
                None => {
                    let stream = session.buffer(&vertex.repeat(vertex_count))?;
                    setup.streams.push((location, stream_format(attribute.ty), stream));
                    stream
                }
            };
            if location == first {
                attributes.push((attribute, stream));
            }
        }
    }
    Ok(attributes)
}

/// Each has a buffer of zeros until a step binds another.
fn bind_storage(
    session: &mut Session<'_>,
    reflection: &Reflection,
    setup: &mut Setup,
) -> VkResult<Vec<(Slot, u32)>> {
    let mut storage = Vec::new();
    let mut add = |slot, binding, size: u32| {
        storage.push((slot, binding));
        let zeros = session.buffer(&vec![0; size as usize])?;
        setup.resources.push((binding, Held::StorageBuffer(zeros)));
        VkResult::Ok(())
    };
    for block in &reflection.storage_blocks {
        let slot = Slot { kind: BufferKind::Storage, binding: block.gl_binding.unwrap_or(0) };
        add(slot, block.binding, block.size)?;
    }
    for counters in &reflection.counter_buffers {
        let slot = Slot { kind: BufferKind::Atomic, binding: counters.gl_binding };
        add(slot, counters.binding, counters.size)?;
    }
    Ok(storage)
}

fn bind_textures(reflection: &Reflection, setup: &mut Setup) {
    for uniform in reflection.uniforms.iter().filter(|uniform| !uniform.ty.is_counter()) {
        let Some(first) = uniform.binding else { continue };
        for element in 0..uniform.size {
            let held = match texture_of(uniform, element) {
                None => Held::Target,
                Some(texture) if uniform.ty.is_image() => Held::Image(texture),
                Some(texture) => Held::Sampler(texture),
            };
            setup.resources.push((first + element, held));
        }
    }
}

/// The texture of one element of a sampler or an image. Its seed is its unit in GL. `None` for a 2D
/// image at unit 0, which is the target.
pub fn texture_of(uniform: &Uniform, element: u32) -> Option<Texture> {
    const ONE_WORD: [(&str, vk::Format); 3] = [
        ("r32f", vk::Format::R32_SFLOAT),
        ("r32i", vk::Format::R32_SINT),
        ("r32ui", vk::Format::R32_UINT),
    ];
    let unit = uniform.gl_binding.map_or(0, |first| first + element);
    let usual = texture(uniform.ty, unit);
    let stated = ONE_WORD.iter().find(|&&(name, _)| Some(name) == uniform.format);
    let is_target = uniform.ty.is_image() && usual.shape == Shape::D2 && unit == 0;
    (!is_target).then(|| Texture { format: stated.map_or(usual.format, |&(_, own)| own), ..usual })
}
