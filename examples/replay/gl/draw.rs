//! One draw. Reflection says what to set, and `renamed` what each thing is called in the text.

use std::collections::HashMap;
use std::error::Error;

use base64::prelude::{BASE64_STANDARD, Engine};
use chamfer::{Options, Port, Reflection, Stage, Target, TranslateOptions, Uniform};
use glow::HasContext;

use super::super::case::Case;
use super::super::plan::{encode, texture};
use super::super::vulkan::Texture;
use super::Gl;
use super::targets::Targets;
use super::texture::Uploaded;

/// The objects of one draw, which are deleted with it.
struct Frame<'a> {
    gl: &'a glow::Context,
    case: &'a Case,
    renamed: HashMap<String, String>,
    program: glow::Program,
    vertices: glow::VertexArray,
    buffers: Vec<glow::Buffer>,
    textures: Vec<Uploaded<'a>>,
}

impl Gl {
    /// The RGBA bytes of each colour target in turn, from the bottom row on.
    pub fn render(
        &self,
        case: &Case,
        options: &Options,
        target: Target,
        how: &TranslateOptions,
    ) -> Result<Vec<u8>, Box<dyn Error>> {
        let mut how = how.clone();
        how.for_driver = true;
        let program = case.link(options)?;
        let translate = |stage| -> Result<_, Box<dyn Error>> {
            let code = program.translate(stage, target, &how)?;
            Ok(code.text().ok_or("the output is not text")?.to_owned())
        };
        let texts = [translate(Stage::Vertex)?, translate(Stage::Fragment)?];
        let renamed = program.renamed(target, &how).into_iter().collect();
        self.render_texts(case, &program.reflect(), &texts, renamed)
    }

    /// The same for a vertex and a fragment shader that are ready for the driver.
    pub fn render_texts(
        &self,
        case: &Case,
        reflection: &Reflection,
        texts: &[String; 2],
        renamed: HashMap<String, String>,
    ) -> Result<Vec<u8>, Box<dyn Error>> {
        let gl = &self.context;
        // SAFETY: see `Gl`. The vertex arrays are as long as the draw.
        unsafe {
            // An earlier draw may have ended before it could report its error.
            gl.get_error();
            let program = gl.create_program()?;
            let vertices = gl.create_vertex_array()?;
            let mut frame = Frame {
                gl,
                case,
                renamed,
                program,
                vertices,
                buffers: Vec::new(),
                textures: Vec::new(),
            };
            for (stage, text) in [Stage::Vertex, Stage::Fragment].into_iter().zip(texts) {
                self.compile(stage, text, |it| gl.attach_shader(program, it))
                    .map_err(|log| log + text)?;
            }
            gl.link_program(program);
            if !gl.get_program_link_status(program) {
                return Err(gl.get_program_info_log(program).into());
            }
            gl.use_program(Some(program));
            gl.bind_vertex_array(Some(vertices));
            frame.bind(reflection)?;
            let targets = Targets::new(gl, &case.written_targets(reflection)?, case.depth)?;
            let mode = if case.points { glow::POINTS } else { glow::TRIANGLES };
            gl.draw_arrays(mode, 0, case.vertex_count as i32);
            let pixels = targets.read();
            match gl.get_error() {
                glow::NO_ERROR => Ok(pixels),
                error => Err(format!("GL error {error:#x}").into()),
            }
        }
    }
}

impl Frame<'_> {
    /// A path such as `lights[1].color`, as the driver knows it.
    fn name(&self, path: &str) -> String {
        let part = |part: &str| {
            let (word, subscript) = part.split_at(part.find('[').unwrap_or(part.len()));
            self.renamed.get(word).map_or(word, |it| it).to_owned() + subscript
        };
        path.split('.').map(part).collect::<Vec<_>>().join(".")
    }

    fn buffer(&mut self, target: u32, bytes: &[u8]) -> Result<glow::Buffer, String> {
        // SAFETY: see `Gl`.
        unsafe {
            let buffer = self.gl.create_buffer()?;
            self.buffers.push(buffer);
            self.gl.bind_buffer(target, Some(buffer));
            self.gl.buffer_data_u8_slice(target, bytes, glow::STATIC_DRAW);
            Ok(buffer)
        }
    }

    fn bind(&mut self, reflection: &Reflection) -> Result<(), Box<dyn Error>> {
        reflection.attributes.iter().try_for_each(|it| self.attribute(it))?;
        reflection.uniforms.iter().try_for_each(|it| self.uniform(it))?;
        for (binding, block) in (0..).zip(&reflection.blocks) {
            let mut bytes =
                BASE64_STANDARD.decode(self.case.blocks.get(&block.name).map_or("", |it| it))?;
            bytes.resize(block.size as usize, 0);
            let buffer = self.buffer(glow::UNIFORM_BUFFER, &bytes)?;
            // SAFETY: see `Gl`.
            unsafe {
                self.gl.bind_buffer_base(glow::UNIFORM_BUFFER, binding, Some(buffer));
                let index = self.gl.get_uniform_block_index(self.program, &self.name(&block.name));
                index
                    .into_iter()
                    .for_each(|it| self.gl.uniform_block_binding(self.program, it, binding));
            }
        }
        Ok(())
    }

    fn attribute(&mut self, attribute: &Port) -> Result<(), String> {
        // SAFETY: see `Gl`.
        unsafe {
            let Some(first) =
                self.gl.get_attrib_location(self.program, &self.name(&attribute.name))
            else {
                return Ok(());
            };
            for (location, column) in
                (first..).zip(self.case.attributes.get(&attribute.name).into_iter().flatten())
            {
                let mut bytes: Vec<_> =
                    column.iter().flat_map(|&it| encode(attribute.ty, it)).collect();
                bytes.resize(self.case.vertex_count as usize * 16, 0);
                self.buffer(glow::ARRAY_BUFFER, &bytes)?;
                self.gl.enable_vertex_attrib_array(location);
                match attribute.ty.name().split('_').next() {
                    Some("FLOAT") => {
                        self.gl.vertex_attrib_pointer_f32(location, 4, glow::FLOAT, false, 0, 0)
                    }
                    Some("INT") => self.gl.vertex_attrib_pointer_i32(location, 4, glow::INT, 0, 0),
                    _ => self.gl.vertex_attrib_pointer_i32(location, 4, glow::UNSIGNED_INT, 0, 0),
                }
            }
        }
        Ok(())
    }

    fn uniform(&mut self, uniform: &Uniform) -> Result<(), String> {
        use glow::Context as C;
        let (gl, ty) = (self.gl, uniform.ty);
        let Some(numbers) = self.case.uniforms.get(&uniform.name) else { return Ok(()) };
        let (column, row) = (ty.columns() as usize - 1, ty.rows() as usize - 1);
        let floats: Vec<_> = numbers.iter().map(|&it| it as f32).collect();
        let (mut ints, uints): (Vec<_>, Vec<_>) =
            numbers.iter().map(|&it| (it as i64 as i32, it as i64 as u32)).unzip();
        // SAFETY: see `Gl`.
        unsafe {
            let Some(at) = gl.get_uniform_location(self.program, &self.name(&uniform.name)) else {
                return Ok(());
            };
            for seed in ints.iter_mut().filter(|_| ty.is_sampler()) {
                *seed = self.texture(texture(ty, *seed as u32))?;
            }
            #[rustfmt::skip]
            match ty.name().split('_').next() {
                _ if column > 0 => [
                    [C::uniform_matrix_2_f32_slice, C::uniform_matrix_2x3_f32_slice, C::uniform_matrix_2x4_f32_slice],
                    [C::uniform_matrix_3x2_f32_slice, C::uniform_matrix_3_f32_slice, C::uniform_matrix_3x4_f32_slice],
                    [C::uniform_matrix_4x2_f32_slice, C::uniform_matrix_4x3_f32_slice, C::uniform_matrix_4_f32_slice],
                ][column - 1][row - 1](gl, Some(&at), false, &floats),
                Some("FLOAT") => [
                    C::uniform_1_f32_slice, C::uniform_2_f32_slice, C::uniform_3_f32_slice, C::uniform_4_f32_slice,
                ][row](gl, Some(&at), &floats),
                Some("UNSIGNED") if !ty.is_sampler() => [
                    C::uniform_1_u32_slice, C::uniform_2_u32_slice, C::uniform_3_u32_slice, C::uniform_4_u32_slice,
                ][row](gl, Some(&at), &uints),
                _ => [
                    C::uniform_1_i32_slice, C::uniform_2_i32_slice, C::uniform_3_i32_slice, C::uniform_4_i32_slice,
                ][row](gl, Some(&at), &ints),
            };
        }
        Ok(())
    }

    /// Gives the unit that the texture is bound to.
    fn texture(&mut self, texture: Texture) -> Result<i32, String> {
        let unit = self.textures.len() as u32;
        self.textures.push(Uploaded::new(self.gl, unit, texture)?);
        Ok(unit as i32)
    }
}

impl Drop for Frame<'_> {
    fn drop(&mut self) {
        // SAFETY: see `Gl`.
        unsafe {
            self.gl.use_program(None);
            self.gl.delete_program(self.program);
            self.gl.delete_vertex_array(self.vertices);
            self.buffers.iter().for_each(|&it| self.gl.delete_buffer(it));
        }
    }
}
