//! Other translators' APIs, on top of ours.

mod checks;
mod choices;
mod compile_options;
mod reading;
mod resources;
mod shaders;
mod writing;

/// The API of the `mozangle` crate, version 0.7.1, with no C++ behind it. The crate in
/// `bindings/mozangle` offers it under that name, for `[patch.crates-io]`.
///
/// ```
/// use chamfer::mozangle::shaders::{BuiltInResources, Output, ShaderValidator};
///
/// const VERTEX_SHADER: u32 = 0x8B31;
/// let resources = BuiltInResources::default();
/// let validator = ShaderValidator::for_webgl(VERTEX_SHADER, Output::Essl, &resources).unwrap();
/// let source = "uniform vec4 at; void main() { gl_Position = at; }";
/// assert!(validator.compile_and_translate(&[source]).unwrap().contains("uniform vec4 _uat;"));
/// assert_eq!(validator.uniform_name_map()["at"], "_uat");
/// ```
pub mod mozangle {
    /// Validation and translation of shaders.
    pub mod shaders {
        pub use crate::compat::shaders::*;
    }
}
