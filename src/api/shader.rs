//! One compiled shader.

use std::sync::Arc;

use super::translate::Job;
use super::{BackEnds, Output, Target, TranslateOptions};
use crate::diagnostic::{Diagnostics, Sink};
use crate::front_end;
use crate::interface::{self, Checked, Layout, Reflection};
use crate::lang::Version;
use crate::options::Options;
use crate::source::Stage;

/// A valid shader. It is cheap to clone, and can be shared between threads.
#[derive(Clone)]
pub struct Shader {
    pub(crate) checked: Arc<Checked>,
    warnings: Diagnostics,
}

impl Shader {
    /// Checks a shader, as `compileShader` does.
    ///
    /// # Errors
    ///
    /// The shader's errors, with its warnings among them.
    ///
    /// ```
    /// use chamfer::{Options, Shader, Stage};
    ///
    /// let source = "void main() { float x = 1; }";
    /// let errors = Shader::compile(source, Stage::Vertex, &Options::default()).unwrap_err();
    /// assert_eq!(errors[0].code, "type-mismatch");
    /// assert_eq!(errors[0].fix.as_ref().unwrap().replacement, "1.0");
    /// ```
    pub fn compile(source: &str, stage: Stage, options: &Options) -> Result<Self, Diagnostics> {
        let (checked, warnings) = front_end::check(source, stage, options)?;
        Ok(Self { checked: Arc::new(checked), warnings })
    }

    /// The stage that it was compiled for.
    pub fn stage(&self) -> Stage {
        self.checked.tree.stage
    }

    /// The version of the language that it is written in.
    pub fn version(&self) -> Version {
        self.checked.tree.version
    }

    /// What is allowed, but may not be what was meant.
    pub fn warnings(&self) -> &Diagnostics {
        &self.warnings
    }

    /// The interface of this shader by itself.
    ///
    /// # Errors
    ///
    /// An interface of more than 65,536 entries, which no program could hold.
    pub fn reflect(&self) -> Result<Reflection, Diagnostics> {
        interface::reflect_alone(&self.checked, &self.layout())
            .map_err(|report| self.checked.locate(report))
    }

    /// Translates this shader by itself. Its locations and bindings are those of
    /// [`Shader::reflect`]; to have them agree with another stage, link a
    /// [`Program`](super::Program).
    ///
    /// # Errors
    ///
    /// What the shader uses and the target cannot express.
    pub fn translate(
        &self,
        target: Target,
        options: &TranslateOptions,
    ) -> Result<Output, Diagnostics> {
        self.job(&self.layout_for(target), options, BackEnds::ALL).translate(target)
    }

    /// Where a translation to `target` is exact only for some textures and samplers. WGSL, MSL and
    /// HLSL have no shadow read at a chosen mip level, and come as near as they can.
    #[cfg_attr(not(feature = "naga"), allow(unused_variables))]
    pub fn warnings_for(&self, target: Target) -> Diagnostics {
        #[cfg(feature = "naga")]
        if let Some(warning) = super::naga_31::warning(&self.checked, target) {
            return self.checked.locate(warning);
        }
        Diagnostics::default()
    }

    pub(super) fn layout(&self) -> Layout {
        interface::lay_out_alone(&self.checked)
    }

    pub(super) fn layout_for(&self, target: Target) -> Layout {
        if target.is_for_gl() { Layout::unplaced(&self.checked) } else { self.layout() }
    }

    pub(super) fn job<'a>(
        &'a self,
        layout: &'a Layout,
        options: &'a TranslateOptions,
        back_ends: BackEnds,
    ) -> Job<'a> {
        Job { shader: &self.checked, program: &[], layout, options, back_ends }
    }

    /// The names in the interface that ESSL or GLSL output spells differently, each with its new
    /// spelling: those of variables, blocks, structs and fields. Every shader spells a name alike.
    pub fn renamed(&self, target: Target, options: &TranslateOptions) -> Vec<(String, String)> {
        super::glsl::renamed(std::slice::from_ref(&self.checked), target, options)
    }
}

impl std::fmt::Debug for Shader {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let mut shader = f.debug_struct("Shader");
        shader.field("stage", &self.stage()).field("version", &self.version());
        shader.finish_non_exhaustive()
    }
}

/// Runs the preprocessor alone, and gives a shader that means the same with no comments, macros
/// or dead `#if` groups.
///
/// # Errors
///
/// The preprocessor's errors, with its warnings among them, or a text of more than 64 MiB.
///
/// ```
/// use chamfer::{Options, Stage};
///
/// let source = "#define N 4\nint a[N]; // four";
/// let text = chamfer::preprocess(source, Stage::Vertex, &Options::default())?;
/// assert_eq!(text.trim(), "int a[4];");
/// # Ok::<(), chamfer::Diagnostics>(())
/// ```
pub fn preprocess(source: &str, stage: Stage, options: &Options) -> Result<String, Diagnostics> {
    let mut sink = Sink::new(options.max_diagnostics);
    let preprocessed = crate::preprocess::preprocess(source, stage, options, None, None, &mut sink);
    if !sink.has_errors() {
        match preprocessed.print() {
            Ok(text) => return Ok(text),
            Err(report) => sink.push(report),
        }
    }
    Err(sink.finish(&[(&preprocessed.file, &preprocessed.names)]))
}
