//! `mozangle::shaders`.

use std::cell::RefCell;
use std::collections::HashMap;
use std::panic::RefUnwindSafe;

pub use super::choices::{AsAngleEnum, Output, ShaderSpec};
use super::compile_options::ShCompileOptions;
use super::resources::ShBuiltInResources;
use super::{checks, reading, writing};
use crate::api::{Shader, Target, TranslateOptions, dialect};
use crate::diagnostic::Diagnostics;
use crate::emit::glsl::DRAW_ID_UNIFORM;
use crate::lang::Spec;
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

/// Compiles shaders of one stage, and keeps the results of the latest.
pub struct ShaderValidator {
    stage: Stage,
    spec: Spec,
    target: Target,
    resources: BuiltInResources,
    latest: RefCell<Results>,
}

/// The results are only ever replaced whole, so a panic leaves none half made.
impl RefUnwindSafe for ShaderValidator {}

#[derive(Default)]
struct Results {
    /// The shader, if it is valid and its variables were asked for.
    collected: Option<Shader>,
    code: String,
    log: String,
}

impl ShaderValidator {
    /// `shader_type` is `GL_VERTEX_SHADER` or `GL_FRAGMENT_SHADER`. Any other gives `None`, and so
    /// do [`ShaderSpec::WebGL3`] and a device with no draw buffer, or with dual-source blending and
    /// no buffer for that.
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
        let lacks_second_source =
            resources.EXT_blend_func_extended != 0 && resources.MaxDualSourceDrawBuffers < 1;
        if resources.MaxDrawBuffers < 1 || lacks_second_source {
            return None;
        }
        let (_, spec) = spec.number_and_spec();
        let target = output.target();
        Some(Self { stage, spec: spec?, target, resources: *resources, latest: RefCell::default() })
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
        let outcome = match (strings, options.sourcePath) {
            // ANGLE takes this for nothing to do, and keeps the earlier results.
            ([], _) => return Ok(()),
            ([_path, rest @ ..], true) => self.run(&rest.concat(), options),
            ([only], false) => self.run(only, options),
            (_, false) => self.run(&strings.concat(), options),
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
        let options = reading::options(self.spec, &self.resources, switches);
        let shader = Shader::compile(source, self.stage, &options)?;
        checks::run(&shader.checked, self.target, &self.resources, switches)?;

        let mut log = shader.warnings().info_log();
        if switches.intermediateTree {
            let tree = shader.translate(Target::Tree, &TranslateOptions::default())?;
            log += tree.text().unwrap_or_default();
        }
        let mut code = String::new();
        if switches.objectCode {
            code = writing::translate(&shader, self.target, &self.resources, switches)?;
        }
        let collected = checks::collects_variables(self.target, switches).then_some(shader);
        Ok(Results { collected, code, log })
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

    /// From each uniform's name in the source to its name in the translation. It may be empty
    /// without the switch `variables`.
    pub fn uniform_name_map(&self) -> HashMap<String, String> {
        let latest = self.latest.borrow();
        let options = writing::for_driver();
        let mut map = HashMap::new();
        if let Some(Shader { checked, .. }) = &latest.collected
            && let Some(dialect) = dialect(checked, self.target, &options)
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

    /// How many vectors the active varyings take on a driver that does not pack them. It may be
    /// zero without the switch `variables`.
    pub fn get_num_unpacked_varying_vectors(&self) -> i32 {
        let latest = self.latest.borrow();
        let rows =
            latest.collected.as_ref().map_or(0, |shader| shader.checked.unpacked_varying_rows());
        rows.try_into().unwrap_or(i32::MAX)
    }
}
