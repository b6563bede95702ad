//! The list of extensions that `--extension` gives.

use crate::Extension;
use crate::diagnostic::most_alike;

/// WebGL's other extensions. A page's list may have them, but they add nothing to the language.
#[rustfmt::skip]
const NOT_FOR_SHADERS: [&str; 41] = [
    "ANGLE_instanced_arrays", "EXT_blend_minmax", "EXT_clip_control", "EXT_color_buffer_float",
    "EXT_color_buffer_half_float", "EXT_depth_clamp", "EXT_disjoint_timer_query",
    "EXT_disjoint_timer_query_webgl2", "EXT_float_blend", "EXT_polygon_offset_clamp",
    "EXT_render_snorm", "EXT_sRGB", "EXT_texture_compression_bptc", "EXT_texture_compression_rgtc",
    "EXT_texture_filter_anisotropic", "EXT_texture_mirror_clamp_to_edge", "EXT_texture_norm16",
    "KHR_parallel_shader_compile", "OES_draw_buffers_indexed", "OES_element_index_uint",
    "OES_fbo_render_mipmap", "OES_texture_float", "OES_texture_float_linear",
    "OES_texture_half_float", "OES_texture_half_float_linear", "OES_vertex_array_object",
    "WEBGL_color_buffer_float", "WEBGL_compressed_texture_astc", "WEBGL_compressed_texture_etc",
    "WEBGL_compressed_texture_etc1", "WEBGL_compressed_texture_pvrtc",
    "WEBGL_compressed_texture_s3tc", "WEBGL_compressed_texture_s3tc_srgb",
    "WEBGL_debug_renderer_info", "WEBGL_debug_shaders", "WEBGL_depth_texture", "WEBGL_lose_context",
    "WEBGL_polygon_mode", "WEBGL_provoking_vertex", "WEBGL_render_shared_exponent",
    "WEBGL_stencil_texturing",
];

/// One value of `--extension`.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Listed {
    /// The word `none`.
    Nothing,
    ForShaders(Extension),
    NotForShaders,
}

impl Listed {
    pub fn parse(name: &str) -> Result<Self, String> {
        match Extension::from_name(name) {
            Some(extension) => Ok(Self::ForShaders(extension)),
            None if name == "none" => Ok(Self::Nothing),
            None if NOT_FOR_SHADERS.contains(&name) => Ok(Self::NotForShaders),
            None => {
                let for_shaders = Extension::ALL.iter().map(|extension| extension.name());
                let mut message = "Chamfer knows no such extension".to_owned();
                if let Some(nearest) = most_alike(name, for_shaders.chain(NOT_FOR_SHADERS)) {
                    message += &format!("; the nearest is {nearest}");
                }
                Err(message)
            }
        }
    }
}

/// `None` if there is no list.
pub fn enabled(list: &[Listed]) -> Result<Option<Vec<Extension>>, String> {
    if list.contains(&Listed::Nothing) && list.iter().any(|&listed| listed != Listed::Nothing) {
        return Err("`--extension none` cannot stand beside an extension's name".into());
    }
    let extensions = list.iter().filter_map(|listed| match *listed {
        Listed::ForShaders(extension) => Some(extension),
        Listed::Nothing | Listed::NotForShaders => None,
    });
    Ok((!list.is_empty()).then(|| extensions.collect()))
}
