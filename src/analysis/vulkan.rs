//! Tells GLSL that is written for Vulkan, which has OpenGL's `#version` lines and other rules.

use std::ops::Range;

use super::Survey;
use crate::diagnostic::{Code, Diagnostic};
use crate::lang::words::is_in_word;
use crate::preprocess::{Token, TokenKind};

/// What only Vulkan's shaders have in `layout(...)`.
#[rustfmt::skip]
const LAYOUT_WORDS: [&str; 9] = [
    "set", "push_constant", "constant_id", "input_attachment_index", "scalar", "buffer_reference",
    "local_size_x_id", "local_size_y_id", "local_size_z_id",
];

/// Its types that keep a texture and a sampler apart. They count only before a name, since OpenGL
/// has functions that are called the same.
#[rustfmt::skip]
const TYPES: [&str; 12] = [
    "sampler", "samplerShadow", "texture1D", "texture2D", "texture3D", "textureCube", "texture2DArray",
    "texture2DMS", "textureBuffer", "itexture2D", "utexture2D", "subpassInput",
];

const VARIABLES: [&str; 3] = ["gl_VertexIndex", "gl_InstanceIndex", "gl_ViewIndex"];

#[rustfmt::skip]
const EXTENSIONS: [&str; 6] = [
    "GL_EXT_nonuniform_qualifier", "GL_EXT_scalar_block_layout", "GL_EXT_buffer_reference",
    "GL_EXT_samplerless_texture_functions", "GL_EXT_debug_printf", "GL_EXT_multiview",
];

impl Survey {
    /// A word of the live text that only Vulkan has, and its place.
    pub fn vulkan_word(&self) -> Option<(&str, Range<usize>)> {
        self.vulkan_word_in_code().or_else(|| self.vulkan_extension())
    }

    fn vulkan_extension(&self) -> Option<(&str, Range<usize>)> {
        let is_refusal = |found: &&Diagnostic| found.code == Code::UNAVAILABLE_EXTENSION.name();
        self.diagnostics.iter().filter(is_refusal).find_map(|refusal| {
            let range = refusal.location.range();
            let mut words = self.text().get(range.clone())?.split(|c| !is_in_word(c));
            Some((words.find(|word| EXTENSIONS.contains(word))?, range))
        })
    }

    fn vulkan_word_in_code(&self) -> Option<(&str, Range<usize>)> {
        let word_of = |token: &Token| {
            if token.is(TokenKind::Identifier) { &self.tree.names[token.name()] } else { "" }
        };
        let mut is_in_layout = false;
        for around in self.tokens.windows(3) {
            let [previous, token, next] = around else { continue };
            is_in_layout |= word_of(previous) == "layout" && token.is(TokenKind::LeftParen);
            is_in_layout &= !token.is(TokenKind::RightParen);
            let starts_item = matches!(previous.kind, TokenKind::LeftParen | TokenKind::Comma);
            let word = word_of(token);
            let is_uniforms_type = word_of(previous) == "uniform" && next.is(TokenKind::Identifier);
            if is_in_layout && starts_item && LAYOUT_WORDS.contains(&word)
                || is_uniforms_type && TYPES.contains(&word)
                || VARIABLES.contains(&word)
            {
                return Some((word, self.used_range(token.span)));
            }
        }
        None
    }
}
