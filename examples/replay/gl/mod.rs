//! The same draws on OpenGL or OpenGL ES, through EGL with no window. GL binds by name.

mod draw;

use std::error::Error;

use chamfer::Stage;
use glow::HasContext;
use khronos_egl as egl;

const PLATFORM_SURFACELESS: egl::Enum = 0x31DD;

/// A context that is current on this thread. Every unsafe block passes it only its own objects.
pub struct Gl {
    context: glow::Context,
    egl: egl::DynamicInstance<egl::EGL1_5>,
    display: egl::Display,
    handle: egl::Context,
}

impl Gl {
    /// With `is_es`, OpenGL ES 3.0, and else a compatibility context.
    pub fn open(is_es: bool) -> Result<Self, Box<dyn Error>> {
        // SAFETY: the library is the system's EGL, and the platform takes no native display.
        let (egl, display) = unsafe {
            let egl = egl::DynamicInstance::<egl::EGL1_5>::load_required()?;
            let display = egl.get_platform_display(
                PLATFORM_SURFACELESS,
                egl::DEFAULT_DISPLAY,
                &[egl::ATTRIB_NONE],
            )?;
            (egl, display)
        };
        egl.initialize(display)?;
        egl.bind_api(if is_es { egl::OPENGL_ES_API } else { egl::OPENGL_API })?;
        let config =
            egl.choose_first_config(display, &[egl::SURFACE_TYPE, egl::PBUFFER_BIT, egl::NONE])?;
        let version = [egl::CONTEXT_MAJOR_VERSION, 3, egl::NONE];
        let handle =
            egl.create_context(display, config.ok_or("EGL has no configuration")?, None, &version)?;
        egl.make_current(display, None, None, Some(handle))?;
        let address =
            |name: &str| egl.get_proc_address(name).map_or(std::ptr::null(), |it| it as *const _);
        // SAFETY: the context is current.
        let context = unsafe { glow::Context::from_loader_function(address) };
        let gl = Self { context, egl, display, handle };
        gl.make_target(is_es)?;
        Ok(gl)
    }

    /// Compiles a shader, and hands it to `then`. An error is the driver's log.
    pub fn compile(
        &self,
        stage: Stage,
        text: &str,
        then: impl FnOnce(glow::Shader),
    ) -> Result<(), String> {
        let gl = &self.context;
        // SAFETY: see `Gl`.
        unsafe {
            let shader = gl.create_shader(if stage == Stage::Vertex {
                glow::VERTEX_SHADER
            } else {
                glow::FRAGMENT_SHADER
            })?;
            gl.shader_source(shader, text);
            gl.compile_shader(shader);
            let verdict = gl.get_shader_compile_status(shader).then(|| then(shader));
            let verdict = verdict.ok_or_else(|| gl.get_shader_info_log(shader));
            gl.delete_shader(shader);
            verdict
        }
    }
}

impl Drop for Gl {
    fn drop(&mut self) {
        let _ = self.egl.make_current(self.display, None, None, None);
        let _ = self.egl.destroy_context(self.display, self.handle);
    }
}
