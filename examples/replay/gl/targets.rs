//! The framebuffer of one draw.

use glow::{HasContext, PixelPackData};

use super::super::case::Depth;
use super::super::vulkan::{BACKGROUND, SIDE};

/// It is bound until it is dropped.
pub(super) struct Targets<'a> {
    gl: &'a glow::Context,
    framebuffer: glow::Framebuffer,
    renderbuffers: Vec<glow::Renderbuffer>,
    colors: Vec<u32>,
}

impl<'a> Targets<'a> {
    /// Clears them all, and sets the state for a draw that changes those that are `written`.
    pub fn new(
        gl: &'a glow::Context,
        written: &[bool],
        depth: Option<Depth>,
    ) -> Result<Self, String> {
        let colors: Vec<_> = (glow::COLOR_ATTACHMENT0..).take(written.len()).collect();
        // SAFETY: see `Gl`.
        unsafe {
            let framebuffer = gl.create_framebuffer()?;
            gl.bind_framebuffer(glow::FRAMEBUFFER, Some(framebuffer));
            gl.viewport(0, 0, SIDE as i32, SIDE as i32);
            let mut targets = Self { gl, framebuffer, renderbuffers: Vec::new(), colors };
            let mut enabled = targets.colors.clone();
            for &attachment in &enabled {
                targets.attach(attachment, glow::RGBA8)?;
            }
            gl.disable(glow::DEPTH_TEST);
            if let Some(Depth { test, clear }) = depth {
                targets.attach(glow::DEPTH_ATTACHMENT, glow::DEPTH_COMPONENT32F)?;
                gl.clear_buffer_f32_slice(glow::DEPTH, 0, &[clear]);
                gl.enable(glow::DEPTH_TEST);
                gl.depth_func(glow::NEVER + test as u32);
            }
            gl.draw_buffers(&enabled);
            for (at, &is_written) in written.iter().enumerate() {
                gl.clear_buffer_f32_slice(glow::COLOR, at as u32, &BACKGROUND);
                if !is_written {
                    enabled[at] = glow::NONE;
                }
            }
            gl.draw_buffers(&enabled);
            Ok(targets)
        }
    }

    fn attach(&mut self, attachment: u32, format: u32) -> Result<(), String> {
        let gl = self.gl;
        // SAFETY: see `Gl`.
        unsafe {
            let buffer = gl.create_renderbuffer()?;
            self.renderbuffers.push(buffer);
            gl.bind_renderbuffer(glow::RENDERBUFFER, Some(buffer));
            gl.renderbuffer_storage(glow::RENDERBUFFER, format, SIDE as i32, SIDE as i32);
            gl.framebuffer_renderbuffer(
                glow::FRAMEBUFFER,
                attachment,
                glow::RENDERBUFFER,
                Some(buffer),
            );
        }
        Ok(())
    }

    /// The RGBA bytes of each colour target in turn, from the bottom row on.
    pub fn read(&self) -> Vec<u8> {
        let side = SIDE as i32;
        let mut all = Vec::new();
        for &attachment in &self.colors {
            let mut pixels = [0; (SIDE * SIDE * 4) as usize];
            let room = PixelPackData::Slice(Some(&mut pixels));
            // SAFETY: see `Gl`. There is room for every pixel.
            unsafe {
                self.gl.read_buffer(attachment);
                self.gl.read_pixels(0, 0, side, side, glow::RGBA, glow::UNSIGNED_BYTE, room);
            }
            all.extend(pixels);
        }
        all
    }
}

impl Drop for Targets<'_> {
    fn drop(&mut self) {
        // SAFETY: see `Gl`.
        unsafe {
            self.gl.delete_framebuffer(self.framebuffer);
            self.renderbuffers.iter().for_each(|&it| self.gl.delete_renderbuffer(it));
        }
    }
}
