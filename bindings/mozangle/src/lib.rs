//! Chamfer under the name of the `mozangle` crate, so that a program which uses ANGLE's shader
//! translator needs only this in its `Cargo.toml`:
//!
//! ```toml
//! [patch.crates-io]
//! mozangle = { path = "chamfer/bindings/mozangle" }
//! ```
//!
//! Only the translator is replaced. The modules `egl` and `gles`, which are ANGLE's OpenGL ES on
//! Direct3D, are not.
//!
//! ```
//! use mozangle::shaders::{self, BuiltInResources, CompileOptions, Output, ShaderValidator};
//!
//! const FRAGMENT_SHADER: u32 = 0x8B30;
//! shaders::initialize()?;
//! let resources = BuiltInResources { FragmentPrecisionHigh: 1, ..Default::default() };
//! let validator = ShaderValidator::for_webgl(FRAGMENT_SHADER, Output::Glsl, &resources).unwrap();
//! let source = "uniform highp vec4 tint; void main() { gl_FragColor = tint; }";
//! validator.compile(&[source], CompileOptions::mozangle())?;
//! assert!(validator.object_code().contains("uniform vec4 _utint;"));
//! # Ok::<(), &str>(())
//! ```

#![forbid(unsafe_code)]

#[cfg(all(windows, feature = "egl"))]
compile_error!(
    "Chamfer replaces only ANGLE's shader translator, and not the EGL and OpenGL ES that the \
     features `egl` and `build_dlls` build. In Servo, leave out the feature `no-wgl`."
);

pub use chamfer::mozangle::shaders;
