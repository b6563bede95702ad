//! The textures that Vulkan is given, on GL.

use ash::vk;
use glow::{HasContext, PixelUnpackData};

use super::super::vulkan::{Shape, Texture};

/// How GL names a format: the texture's, and then the components and the type of its data.
#[rustfmt::skip]
const FORMATS: [(vk::Format, [u32; 3]); 7] = [
    (vk::Format::R8G8B8A8_UNORM, [glow::RGBA8, glow::RGBA, glow::UNSIGNED_BYTE]),
    (vk::Format::R8G8B8A8_SINT, [glow::RGBA8I, glow::RGBA_INTEGER, glow::BYTE]),
    (vk::Format::R8G8B8A8_UINT, [glow::RGBA8UI, glow::RGBA_INTEGER, glow::UNSIGNED_BYTE]),
    (vk::Format::R32_SFLOAT, [glow::R32F, glow::RED, glow::FLOAT]),
    (vk::Format::R32_SINT, [glow::R32I, glow::RED_INTEGER, glow::INT]),
    (vk::Format::R32_UINT, [glow::R32UI, glow::RED_INTEGER, glow::UNSIGNED_INT]),
    (vk::Format::D32_SFLOAT, [glow::DEPTH_COMPONENT32F, glow::DEPTH_COMPONENT, glow::FLOAT]),
];

/// A texture object, which is deleted with this.
pub struct Uploaded<'a> {
    gl: &'a glow::Context,
    pub handle: glow::Texture,
    pub target: u32,
    pub format: [u32; 3],
}

fn target(shape: Shape) -> u32 {
    match shape {
        Shape::D1 => glow::TEXTURE_1D,
        Shape::D1Array => glow::TEXTURE_1D_ARRAY,
        Shape::D2 => glow::TEXTURE_2D,
        Shape::D2Array => glow::TEXTURE_2D_ARRAY,
        Shape::D3 => glow::TEXTURE_3D,
        Shape::Cube => glow::TEXTURE_CUBE_MAP,
        Shape::CubeArray => glow::TEXTURE_CUBE_MAP_ARRAY,
        Shape::Rectangle => glow::TEXTURE_RECTANGLE,
        Shape::Buffer => glow::TEXTURE_BUFFER,
        Shape::Multisample => glow::TEXTURE_2D_MULTISAMPLE,
        Shape::MultisampleArray => glow::TEXTURE_2D_MULTISAMPLE_ARRAY,
    }
}

impl<'a> Uploaded<'a> {
    /// It is left bound to `unit`. A buffer or a multisampled texture is left with no storage.
    pub fn new(gl: &'a glow::Context, unit: u32, texture: Texture) -> Result<Self, String> {
        let known = FORMATS.iter().find(|(format, _)| *format == texture.format);
        let &(_, format) = known.ok_or("GL has no such format")?;
        let target = target(texture.shape);
        // SAFETY: see `Gl`.
        unsafe {
            let uploaded = Self { gl, handle: gl.create_texture()?, target, format };
            gl.active_texture(glow::TEXTURE0 + unit);
            gl.bind_texture(target, Some(uploaded.handle));
            if texture.shape == Shape::Buffer || texture.samples() > 1 {
                return Ok(uploaded);
            }
            for level in 0..texture.levels() {
                uploaded.fill(texture, level);
            }
            let compare =
                if texture.is_shadow() { glow::COMPARE_REF_TO_TEXTURE } else { glow::NONE };
            let minify =
                if texture.levels() > 1 { glow::NEAREST_MIPMAP_NEAREST } else { glow::NEAREST };
            gl.tex_parameter_i32(target, glow::TEXTURE_COMPARE_MODE, compare as i32);
            gl.tex_parameter_i32(target, glow::TEXTURE_MIN_FILTER, minify as i32);
            gl.tex_parameter_i32(target, glow::TEXTURE_MAG_FILTER, glow::NEAREST as i32);
            Ok(uploaded)
        }
    }

    #[rustfmt::skip]
    fn fill(&self, texture: Texture, level: u32) {
        let Self { gl, target, format: [own, format, ty], .. } = *self;
        let bytes: Vec<_> = texture.texels(level).collect();
        let vk::Extent3D { width, height, depth } = texture.extent(level);
        let [own, level, width, height, depth] =
            [own, level, width, height, depth * texture.layers()].map(|number| number as i32);
        let data = |bytes| PixelUnpackData::Slice(Some(bytes));
        // SAFETY: see `Gl`. Each level has all its texels.
        unsafe {
            match texture.shape {
                Shape::D1 => gl.tex_image_1d(target, level, own, width, 0, format, ty, data(&bytes)),
                Shape::D1Array | Shape::D2 | Shape::Rectangle => {
                    gl.tex_image_2d(target, level, own, width, height * depth, 0, format, ty, data(&bytes));
                }
                Shape::Cube => {
                    let faces = bytes.chunks(bytes.len() / depth as usize);
                    for (face, bytes) in (glow::TEXTURE_CUBE_MAP_POSITIVE_X..).zip(faces) {
                        gl.tex_image_2d(face, level, own, width, height, 0, format, ty, data(bytes));
                    }
                }
                _ => gl.tex_image_3d(target, level, own, width, height, depth, 0, format, ty, data(&bytes)),
            }
        }
    }
}

impl Drop for Uploaded<'_> {
    fn drop(&mut self) {
        // SAFETY: see `Gl`.
        unsafe { self.gl.delete_texture(self.handle) };
    }
}
