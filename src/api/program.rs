//! A linked pair of shaders.

use super::{Output, Shader, Target, TranslateOptions};
use crate::diagnostic::Diagnostics;
use crate::source::Stage;

/// What the application has asked for before linking.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LinkOptions {}

/// The interface of a shader or a program.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
#[non_exhaustive]
pub struct Reflection {}

/// A vertex and a fragment shader that fit together.
#[derive(Clone, Debug)]
pub struct Program {}

impl Program {
    /// Links two shaders, as `linkProgram` does.
    pub fn link(
        _vertex: &Shader,
        _fragment: &Shader,
        _: &LinkOptions,
    ) -> Result<Self, Diagnostics> {
        todo!()
    }

    /// Everything that an engine needs to bind the program.
    pub fn reflect(&self) -> Reflection {
        todo!()
    }

    /// Translates one stage, with the locations and bindings of [`Program::reflect`].
    pub fn translate(
        &self,
        _: Stage,
        _: Target,
        _: &TranslateOptions,
    ) -> Result<Output, Diagnostics> {
        todo!()
    }
}

impl Shader {
    /// The interface of this shader by itself.
    pub fn reflect(&self) -> Result<Reflection, Diagnostics> {
        todo!()
    }
}
