//! The same runs on desktop OpenGL, which takes ESSL too: as they are written, or translated to text.
//!
//! It has the steps of [`Run::dispatching`] and [`Run::covering`]. Resources state their bindings.

use std::collections::HashMap;
use std::error::Error;

use ash::vk;
use chamfer::{Program, Target, TranslateOptions};
use glow::{HasContext, PixelPackData};

use super::draw::Gl;
use super::draw::gl::texture::Uploaded;
use super::draw::run::resources::texture_of;
use super::draw::vulkan::{Shape, Texture};
use super::run::{BufferKind, Reads, Run, Slot, Step};

/// Every unsafe block passes the context only its own objects, and bytes that are long enough.
struct Session<'a> {
    gl: &'a Gl,
    target: glow::Texture,
    textures: HashMap<Texture, Uploaded<'a>>,
    buffers: HashMap<Slot, glow::Buffer>,
}

/// What the last run reads. All have its target, and the same textures.
pub fn on_gl(runs: &[&Run]) -> Result<Reads, Box<dyn Error>> {
    // What is made in it goes with it.
    let gl = Gl::open(false)?;
    let mut session = Session::new(&gl, runs[runs.len() - 1].size)?;
    runs.iter().try_fold(Reads::new(), |_, run| session.perform(run))
}

impl Run {
    /// The same with each shader as `target` has it.
    pub fn translated(
        &self,
        target: Target,
        how: &TranslateOptions,
    ) -> Result<Self, Box<dyn Error>> {
        use chamfer::Stage::*;
        let program = self.link()?;
        let mut how = how.clone();
        how.for_driver = true;
        let mut run = self.clone();
        for (stage, source) in [
            (Vertex, &mut run.vertex),
            (TessControl, &mut run.tess_control),
            (TessEvaluation, &mut run.tess_evaluation),
            (Geometry, &mut run.geometry),
            (Fragment, &mut run.fragment),
            (Compute, &mut run.compute),
        ] {
            if let Some(source) = source {
                let code = program.translate(stage, target, &how)?;
                // llvmpipe has only 4.50 unless the environment says otherwise.
                *source = code.text().ok_or("no text")?.replace("#version 460", "#version 450");
            }
        }
        run.spec = if matches!(target, Target::Glsl(_)) { "opengl" } else { "gles32" }.into();
        Ok(run)
    }
}

impl<'a> Session<'a> {
    fn new(gl: &'a Gl, size: [u32; 2]) -> Result<Self, String> {
        let [width, height] = size.map(|side| side as i32);
        let context = &gl.context;
        // SAFETY: see `Session`.
        unsafe {
            let target = context.create_texture()?;
            context.bind_texture(glow::TEXTURE_2D, Some(target));
            context.tex_storage_2d(glow::TEXTURE_2D, 1, glow::RGBA8, width, height);
            context.bind_framebuffer(glow::FRAMEBUFFER, Some(context.create_framebuffer()?));
            context.framebuffer_texture(
                glow::FRAMEBUFFER,
                glow::COLOR_ATTACHMENT0,
                Some(target),
                0,
            );
            context.viewport(0, 0, width, height);
            context.clear(glow::COLOR_BUFFER_BIT);
            Ok(Self { gl, target, textures: HashMap::new(), buffers: HashMap::new() })
        }
    }

    fn perform(&mut self, run: &Run) -> Result<Reads, Box<dyn Error>> {
        let gl = &self.gl.context;
        // SAFETY: see `Session`.
        unsafe {
            let program = gl.create_program()?;
            for (stage, text) in run.sources() {
                self.gl.compile(stage, text, |shader| gl.attach_shader(program, shader))?;
            }
            gl.link_program(program);
            if !gl.get_program_link_status(program) {
                return Err(gl.get_program_info_log(program).into());
            }
            gl.use_program(Some(program));
            self.bind_textures(program, &run.link()?)?;
            let mut reads = Reads::new();
            for step in &run.steps {
                reads.extend(self.step(program, run, step)?);
                gl.memory_barrier(glow::ALL_BARRIER_BITS);
            }
            match gl.get_error() {
                glow::NO_ERROR => Ok(reads),
                error => Err(format!("GL error {error:#x}").into()),
            }
        }
    }

    /// What it reads, if anything.
    fn step(
        &mut self,
        program: glow::Program,
        run: &Run,
        step: &Step,
    ) -> Result<Option<Vec<u32>>, Box<dyn Error>> {
        let gl = &self.gl.context;
        // SAFETY: see `Session`.
        unsafe {
            match step {
                Step::Attribute { name, values } => {
                    let location = gl.get_attrib_location(program, name).ok_or("no attribute")?;
                    let floats = values.iter().map(|&number| number as f32);
                    self.buffer(&floats.flat_map(f32::to_ne_bytes).collect::<Vec<_>>())?;
                    gl.vertex_attrib_pointer_f32(location, 4, glow::FLOAT, false, 0, 0);
                    gl.enable_vertex_attrib_array(location);
                }
                Step::Buffer(slot, bytes) => {
                    let buffer = self.buffer(bytes)?;
                    let row = match slot.kind {
                        BufferKind::Storage => glow::SHADER_STORAGE_BUFFER,
                        BufferKind::Atomic => glow::ATOMIC_COUNTER_BUFFER,
                    };
                    gl.bind_buffer_base(row, slot.binding, Some(buffer));
                    self.buffers.insert(*slot, buffer);
                }
                Step::Draw { mode, first, count, .. } if mode == "triangles" => {
                    gl.draw_arrays(glow::TRIANGLES, *first as i32, *count as i32);
                }
                Step::Draw { mode, first, count, patch_vertices: 3 } if mode == "patches" => {
                    gl.draw_arrays(glow::PATCHES, *first as i32, *count as i32);
                }
                &Step::Dispatch([x, y, z]) => gl.dispatch_compute(x, y, z),
                Step::ReadPixels(places) => {
                    let [width, height] = run.size;
                    let mut picture = vec![[0; 4]; (width * height) as usize];
                    let data = PixelPackData::Slice(Some(picture.as_flattened_mut()));
                    let (format, ty) = (glow::RGBA, glow::UNSIGNED_BYTE);
                    gl.read_pixels(0, 0, width as i32, height as i32, format, ty, data);
                    let bytes = places.iter().flat_map(|&[x, y]| picture[(y * width + x) as usize]);
                    return Ok(Some(bytes.map(u32::from).collect()));
                }
                Step::ReadWord { slot, offset } => {
                    let mut word = [0; 4];
                    gl.bind_buffer(glow::ARRAY_BUFFER, Some(self.buffers[slot]));
                    gl.get_buffer_sub_data(glow::ARRAY_BUFFER, *offset as i32, &mut word);
                    return Ok(Some(vec![u32::from_ne_bytes(word)]));
                }
                _ => return Err("the tests take no such step on GL".into()),
            }
        }
        Ok(None)
    }

    /// It is left as the array buffer.
    fn buffer(&self, bytes: &[u8]) -> Result<glow::Buffer, String> {
        let gl = &self.gl.context;
        // SAFETY: see `Session`.
        unsafe {
            let buffer = gl.create_buffer()?;
            gl.bind_buffer(glow::ARRAY_BUFFER, Some(buffer));
            gl.buffer_data_u8_slice(glow::ARRAY_BUFFER, bytes, glow::DYNAMIC_COPY);
            Ok(buffer)
        }
    }

    /// Each sampler gets the next unit, and each image is at the unit that it states.
    fn bind_textures(&mut self, program: glow::Program, linked: &Program) -> Result<(), String> {
        let gl = &self.gl.context;
        let uniforms = linked.reflect().uniforms.into_iter();
        let opaque = uniforms.filter(|uniform| uniform.ty.is_sampler() || uniform.ty.is_image());
        for (unit, uniform) in (0..).zip(opaque) {
            let (handle, target, format) = match texture_of(&uniform, 0) {
                Some(texture) => {
                    let made = self.texture(unit, texture)?;
                    (made.handle, made.target, made.format[0])
                }
                None => (self.target, glow::TEXTURE_2D, glow::RGBA8),
            };
            // SAFETY: see `Session`.
            unsafe {
                if uniform.ty.is_image() {
                    let unit = uniform.gl_binding.unwrap_or(0);
                    gl.bind_image_texture(unit, Some(handle), 0, true, 0, glow::READ_WRITE, format);
                } else {
                    gl.active_texture(glow::TEXTURE0 + unit);
                    gl.bind_texture(target, Some(handle));
                    let location = gl.get_uniform_location(program, &uniform.name);
                    gl.uniform_1_i32(location.as_ref(), unit as i32);
                }
            }
        }
        Ok(())
    }

    fn texture(&mut self, unit: u32, texture: Texture) -> Result<&Uploaded<'a>, String> {
        if !self.textures.contains_key(&texture) {
            let made = Uploaded::new(&self.gl.context, unit, texture)?;
            self.give_storage(&made, texture)?;
            self.textures.insert(texture, made);
        }
        Ok(&self.textures[&texture])
    }

    /// For the shapes that WebGL's draws never have. glow lacks their functions.
    fn give_storage(&self, made: &Uploaded<'_>, texture: Texture) -> Result<(), String> {
        type TexBuffer = unsafe extern "system" fn(u32, u32, u32);
        type Storage3d = unsafe extern "system" fn(u32, u32, u32, u32, u32, u32, u8);
        let vk::Extent3D { width, height, .. } = texture.extent(0);
        let (target, format, samples) = (made.target, made.format[0], texture.samples());
        let function = |name| self.gl.egl.get_proc_address(name).ok_or(format!("GL has no {name}"));
        // SAFETY: see `Session`. The signatures are GL's.
        unsafe {
            use std::mem::transmute;
            match texture.shape {
                Shape::Buffer => {
                    let buffer = self.buffer(&texture.texels(0).collect::<Vec<_>>())?;
                    let attach =
                        transmute::<extern "system" fn(), TexBuffer>(function("glTexBuffer")?);
                    attach(target, format, buffer.0.get());
                }
                Shape::Multisample => {
                    let [samples, width, height] =
                        [samples, width, height].map(|count| count as i32);
                    self.gl
                        .context
                        .tex_storage_2d_multisample(target, samples, format, width, height, true);
                }
                Shape::MultisampleArray => {
                    let address = function("glTexStorage3DMultisample")?;
                    let allocate = transmute::<extern "system" fn(), Storage3d>(address);
                    allocate(target, samples, format, width, height, texture.layers(), 1);
                }
                _ => {}
            }
        }
        Ok(())
    }
}
