//! Tells GLSL that is written for Vulkan, which has OpenGL's `#version` lines and other rules.

use std::ops::Range;

use super::Survey;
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

impl Survey {
    /// The first word of the live code that only Vulkan has, and its place.
    pub fn vulkan_word(&self) -> Option<(&str, Range<usize>)> {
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
