//! What a context offers a shader, and how strictly the shader is read.

mod workarounds;

pub use self::workarounds::Workarounds;
use crate::lang::{Directive, Extension, Limits, Spec};

/// How to compile a shader. Start from the default and set what differs.
///
/// ```
/// use chamfer::{Extension, Options, Spec};
///
/// let mut options = Options::default();
/// options.spec = Some(Spec::WebGl1);
/// options.extensions.push(Extension::StandardDerivatives);
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// The kind of context. With `None`, it is WebGL 2 for `#version 300 es` and else WebGL 1.
    pub spec: Option<Spec>,
    /// The extensions that `#extension` may ask for. There are none by default.
    pub extensions: Vec<Extension>,
    /// The device's resource limits.
    pub limits: Limits,
    /// Which loops to unroll.
    pub unroll: Unroll,
    /// Accepts a `float` loop index inside a sampler array's subscript, as Chromium does.
    pub allow_float_sampler_index: bool,
    /// Functions that another module will call. Each overload is translated with its signature
    /// whole and exported, and what it uses counts as active. Vulkan takes no module with exports:
    /// join it to its callers with `spirv-link` first.
    pub keep: Vec<String>,
    /// The most diagnostics to report for one shader; 100 by default. It is held between 1 and
    /// 10,000.
    pub max_diagnostics: usize,
    /// Takes the place of `extensions` and of WebGL's rules for them: just these are offered.
    pub(crate) directives: Option<Vec<Directive>>,
}

impl Options {
    /// The defaults for one kind of context. Under a [native spec](Spec) those are every extension,
    /// and the limits of Mesa's llvmpipe.
    pub fn for_spec(spec: Spec) -> Self {
        let options = Self { spec: Some(spec), ..Self::default() };
        if !spec.is_native() {
            return options;
        }
        Self { extensions: Extension::ALL.to_vec(), limits: Limits::of_llvmpipe(), ..options }
    }

    /// Linking has the same cap.
    pub(crate) const DEFAULT_MAX_DIAGNOSTICS: usize = 100;

    /// For `check` and the server, whose verdict is to hold on most people's machines.
    #[cfg(feature = "commands")]
    pub(crate) fn for_verdict() -> Self {
        Self { limits: Limits::of_windows_and_macos(), ..Self::default() }
    }
}

impl Default for Options {
    fn default() -> Self {
        Self {
            spec: None,
            extensions: Vec::new(),
            limits: Limits::default(),
            unroll: Unroll::default(),
            allow_float_sampler_index: false,
            keep: Vec::new(),
            max_diagnostics: Self::DEFAULT_MAX_DIAGNOSTICS,
            directives: None,
        }
    }
}

/// Which `for` loops are marked for unrolling. Only loops of the form that Appendix A of ESSL 1.00
/// describes ever are.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Unroll {
    /// Those whose index occurs in the subscript of a sampler array.
    #[default]
    SamplerIndex,
    /// Those, and every one with an integer index.
    IntegerIndex,
}

/// What a translation guarantees, whatever the shader does. All of it is on by default; an engine
/// may switch off what its driver guarantees already.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Safety {
    /// Every variable, `out` parameter and output starts as zero.
    pub zero_variables: bool,
    /// Every computed subscript is held in range.
    pub clamp_indices: bool,
    /// Integer division, remainder and shifts give some value for any operands.
    pub guard_integers: bool,
    /// `texelFetch` gives zero for a texel or a level that the texture lacks. ESSL, and GLSL before
    /// 4.30, cannot count a texture's levels, and take it to have all that its size allows.
    pub guard_texel_fetches: bool,
    /// A loop that may never end gets an exit, so that no optimiser can reason from its ending.
    pub bound_loops: bool,
}

impl Default for Safety {
    fn default() -> Self {
        Self {
            zero_variables: true,
            clamp_indices: true,
            guard_integers: true,
            guard_texel_fetches: true,
            bound_loops: true,
        }
    }
}
