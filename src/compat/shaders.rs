//! `mozangle::shaders`. Its enums and structs are exhaustive, as the originals are.

use std::cell::RefCell;
use std::collections::HashMap;

use self::ffi::{ShBuiltInResources, ShCompileOptions};
use crate::api::{Shader, Target, dialect};
use crate::diagnostic::Diagnostics;
use crate::emit::glsl::{DRAW_ID_UNIFORM, GlslVersion};
use crate::lang::Spec;
use crate::options::Options;
use crate::source::Stage;

/// The types that the rest of the module's signatures name. There are no C functions.
pub mod ffi {
    pub use crate::compat::compile_options::ShCompileOptions;
    pub use crate::compat::resources::{ShBuiltInResources, ShHashFunction64};
}

const GL_FRAGMENT_SHADER: u32 = 0x8B30;
const GL_VERTEX_SHADER: u32 = 0x8B31;

/// What a device offers.
pub type BuiltInResources = ShBuiltInResources;
/// The switches of one compilation.
pub type CompileOptions = ShCompileOptions;

/// Does nothing: Chamfer has no global state.
pub fn initialize() -> Result<(), &'static str> {
    Ok(())
}

/// Does nothing.
pub fn finalize() -> Result<(), &'static str> {
    Ok(())
}

/// The number that ANGLE has for a choice.
pub trait AsAngleEnum {
    /// That number.
    fn as_angle_enum(&self) -> u32;
}

/// Whose rules apply.
#[allow(missing_docs)]
pub enum ShaderSpec {
    Gles2,
    WebGL,
    Gles3,
    WebGL2,
    WebGL3,
}

impl ShaderSpec {
    /// ANGLE's number for it, and the same rules here, if Chamfer has them.
    fn number_and_spec(&self) -> (u32, Option<Spec>) {
        match self {
            Self::Gles2 => (0, Some(Spec::Gles2)),
            Self::WebGL => (1, Some(Spec::WebGl1)),
            Self::Gles3 => (2, Some(Spec::Gles3)),
            Self::WebGL2 => (3, Some(Spec::WebGl2)),
            Self::WebGL3 => (5, None),
        }
    }
}

impl AsAngleEnum for ShaderSpec {
    fn as_angle_enum(&self) -> u32 {
        self.number_and_spec().0
    }
}

/// What to translate to.
#[allow(missing_docs)]
pub enum Output {
    Essl,
    Glsl,
    GlslCompat,
    GlslCore,
    Glsl130,
    Glsl140,
    Glsl150Core,
    Glsl330Core,
    Glsl400Core,
    Glsl410Core,
    Glsl420Core,
    Glsl430Core,
    Glsl440Core,
    Glsl450Core,
}

impl Output {
    /// ANGLE's number for it, and the version of desktop GLSL, unless it is ESSL.
    fn number_and_version(&self) -> (u32, Option<GlslVersion>) {
        match self {
            Self::Essl => (0x8B45, None),
            Self::Glsl | Self::GlslCompat => (0x8B46, Some(GlslVersion::Compatibility)),
            Self::GlslCore | Self::Glsl130 => (0x8B47, Some(GlslVersion::V130)),
            Self::Glsl140 => (0x8B80, Some(GlslVersion::V140)),
            Self::Glsl150Core => (0x8B81, Some(GlslVersion::V150)),
            Self::Glsl330Core => (0x8B82, Some(GlslVersion::V330)),
            Self::Glsl400Core => (0x8B83, Some(GlslVersion::V400)),
            Self::Glsl410Core => (0x8B84, Some(GlslVersion::V410)),
            Self::Glsl420Core => (0x8B85, Some(GlslVersion::V420)),
            Self::Glsl430Core => (0x8B86, Some(GlslVersion::V430)),
            Self::Glsl440Core => (0x8B87, Some(GlslVersion::V440)),
            Self::Glsl450Core => (0x8B88, Some(GlslVersion::V450)),
        }
    }
}

impl AsAngleEnum for Output {
    fn as_angle_enum(&self) -> u32 {
        self.number_and_version().0
    }
}

/// Compiles shaders of one stage, and keeps the results of the latest.
pub struct ShaderValidator {
    stage: Stage,
    /// `None` for ESSL.
    desktop: Option<GlslVersion>,
    options: Options,
    latest: RefCell<Results>,
}

#[derive(Default)]
struct Results {
    shader: Option<Shader>,
    code: String,
    log: String,
}

impl ShaderValidator {
    /// `shader_type` is `GL_VERTEX_SHADER` or `GL_FRAGMENT_SHADER`. Any other, and
    /// [`ShaderSpec::WebGL3`], give `None`.
    pub fn new(
        shader_type: u32,
        spec: ShaderSpec,
        output: Output,
        resources: &BuiltInResources,
    ) -> Option<ShaderValidator> {
        let stage = match shader_type {
            GL_FRAGMENT_SHADER => Stage::Fragment,
            GL_VERTEX_SHADER => Stage::Vertex,
            _ => return None,
        };
        let (_, spec) = spec.number_and_spec();
        let (_, desktop) = output.number_and_version();
        let options = Options {
            spec: Some(spec?),
            extensions: resources.extensions(),
            limits: resources.limits(),
            // ANGLE takes a float loop index in the subscript of a sampler array.
            allow_float_sampler_index: true,
            ..Options::default()
        };
        Some(Self { stage, desktop, options, latest: RefCell::default() })
    }

    /// For WebGL 1.
    pub fn for_webgl(
        shader_type: u32,
        output: Output,
        resources: &BuiltInResources,
    ) -> Option<ShaderValidator> {
        Self::new(shader_type, ShaderSpec::WebGL, output, resources)
    }

    /// For WebGL 2.
    pub fn for_webgl2(
        shader_type: u32,
        output: Output,
        resources: &BuiltInResources,
    ) -> Option<ShaderValidator> {
        Self::new(shader_type, ShaderSpec::WebGL2, output, resources)
    }

    /// Compiles the strings, joined, as one shader. The reason for a failure is in the log.
    pub fn compile(&self, strings: &[&str], options: ShCompileOptions) -> Result<(), &'static str> {
        // `mozangle` passes C strings, which cannot hold a NUL.
        if strings.iter().any(|string| memchr::memchr(0, string.as_bytes()).is_some()) {
            return Err("Found invalid characters");
        }
        let outcome = match strings {
            [only] => self.run(only, options),
            _ => self.run(&strings.concat(), options),
        };
        match outcome {
            Ok(results) => {
                self.latest.replace(results);
                Ok(())
            }
            Err(errors) => {
                self.latest.replace(Results { log: errors.info_log(), ..Results::default() });
                Err("Couldn't compile shader")
            }
        }
    }

    fn run(&self, source: &str, switches: ShCompileOptions) -> Result<Results, Diagnostics> {
        let shader = Shader::compile(source, self.stage, &self.options)?;
        if switches.enforcePackingRestrictions() != 0 {
            shader
                .checked
                .check_uniform_packing()
                .map_err(|report| shader.checked.locate(report))?;
        }
        let mut code = String::new();
        if switches.objectCode() != 0 {
            let output = shader.translate(self.target(), &switches.translation())?;
            if let crate::api::Output::Text(text) = output {
                code = text;
            }
        }
        Ok(Results { log: shader.warnings().info_log(), shader: Some(shader), code })
    }

    /// The translation, if the latest compilation succeeded and asked for `objectCode`.
    pub fn object_code(&self) -> String {
        self.latest.borrow().code.clone()
    }

    /// The errors and warnings of the latest compilation.
    pub fn info_log(&self) -> String {
        self.latest.borrow().log.clone()
    }

    /// Compiles with [`CompileOptions::mozangle`], and gives the translation.
    pub fn compile_and_translate(&self, strings: &[&str]) -> Result<String, &'static str> {
        self.compile(strings, CompileOptions::mozangle()).map(|()| self.object_code())
    }

    /// From each uniform's name in the source to its name in the translation.
    pub fn uniform_name_map(&self) -> HashMap<String, String> {
        let latest = self.latest.borrow();
        let options = CompileOptions::new().translation();
        let mut map = HashMap::new();
        if let Some(Shader { checked, .. }) = &latest.shader
            && let Some(dialect) = dialect(checked, self.target(), &options)
        {
            for name in checked.uniform_names() {
                let spelled = match name {
                    "gl_DrawID" => DRAW_ID_UNIFORM.to_owned(),
                    _ if name.starts_with("gl_") => name.to_owned(),
                    _ => options.naming.spell(name, dialect),
                };
                map.insert(name.to_owned(), spelled);
            }
        }
        map
    }

    fn target(&self) -> Target {
        self.desktop.map_or(Target::Essl, Target::Glsl)
    }

    /// How many vectors the active varyings take on a driver that does not pack them.
    pub fn get_num_unpacked_varying_vectors(&self) -> i32 {
        let latest = self.latest.borrow();
        let rows =
            latest.shader.as_ref().map_or(0, |shader| shader.checked.unpacked_varying_rows());
        rows.try_into().unwrap_or(i32::MAX)
    }
}
