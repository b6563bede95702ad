//! The same draws on OpenGL or OpenGL ES, through EGL with no window. GL binds by name.

mod display;
mod draw;
mod targets;
pub mod texture;

use std::error::Error;

use chamfer::Stage;
use glow::HasContext;
use khronos_egl as egl;

use self::display::Egl;

/// Without it, a compatibility context has no `gl_PointCoord`.
const POINT_SPRITE: u32 = 0x8861;

/// A context that is current on this thread. Every unsafe block passes it only its own objects.
pub struct Gl {
    pub context: glow::Context,
    pub egl: Egl,
    display: egl::Display,
    handle: egl::Context,
}

impl Gl {
    /// With `is_es`, OpenGL ES 3.0, and else a compatibility context. It is on a GPU if any can.
    pub fn open(is_es: bool) -> Result<Self, Box<dyn Error>> {
        // SAFETY: the library is the system's EGL.
        let egl = unsafe { Egl::load_required()? };
        let mut candidates = display::candidates(&egl).into_iter();
        let (display, handle) = candidates
            .find_map(|display| Some((display, make_current(&egl, display, is_es).ok()?)))
            .ok_or("no EGL display gives a context")?;
        let address =
            |name: &str| egl.get_proc_address(name).map_or(std::ptr::null(), |it| it as *const _);
        // SAFETY: the context is current.
        let context = unsafe {
            let context = glow::Context::from_loader_function(address);
            context.disable(glow::DITHER);
            if !is_es {
                // OpenGL ES has these always.
                context.enable(glow::TEXTURE_CUBE_MAP_SEAMLESS);
                context.enable(glow::PROGRAM_POINT_SIZE);
                context.enable(POINT_SPRITE);
            }
            context
        };
        Ok(Self { context, egl, display, handle })
    }

    /// The device and the driver.
    pub fn name(&self) -> String {
        // SAFETY: see `Gl`.
        let text = |which| unsafe { self.context.get_parameter_string(which) };
        format!("{}, {}", text(glow::RENDERER), text(glow::VERSION))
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
            let shader = gl.create_shader(match stage {
                Stage::Vertex => glow::VERTEX_SHADER,
                Stage::TessControl => glow::TESS_CONTROL_SHADER,
                Stage::TessEvaluation => glow::TESS_EVALUATION_SHADER,
                Stage::Geometry => glow::GEOMETRY_SHADER,
                Stage::Compute => glow::COMPUTE_SHADER,
                _ => glow::FRAGMENT_SHADER,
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

fn make_current(
    egl: &Egl,
    display: egl::Display,
    is_es: bool,
) -> Result<egl::Context, Box<dyn Error>> {
    egl.initialize(display)?;
    let (api, renderable) = match is_es {
        true => (egl::OPENGL_ES_API, egl::OPENGL_ES3_BIT),
        false => (egl::OPENGL_API, egl::OPENGL_BIT),
    };
    egl.bind_api(api)?;
    let wanted = [egl::SURFACE_TYPE, egl::PBUFFER_BIT, egl::RENDERABLE_TYPE, renderable, egl::NONE];
    let config = egl.choose_first_config(display, &wanted)?.ok_or("EGL has no configuration")?;
    let version = [egl::CONTEXT_MAJOR_VERSION, 3, egl::NONE];
    let handle = egl.create_context(display, config, None, &version)?;
    egl.make_current(display, None, None, Some(handle))?;
    Ok(handle)
}

impl Drop for Gl {
    fn drop(&mut self) {
        let _ = self.egl.make_current(self.display, None, None, None);
        let _ = self.egl.destroy_context(self.display, self.handle);
    }
}
