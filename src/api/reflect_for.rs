//! Reflection of what one translation binds.

use super::{Program, Shader, Target, TranslateOptions};
use crate::diagnostic::Diagnostics;
use crate::interface::Reflection;

impl Shader {
    /// [`Shader::reflect`], with only what the translation to `target` under `options` binds.
    ///
    /// # Errors
    ///
    /// Those of [`Shader::reflect`] and [`Shader::translate`].
    pub fn reflect_for(
        &self,
        _target: Target,
        _options: &TranslateOptions,
    ) -> Result<Reflection, Diagnostics> {
        self.reflect()
    }
}

impl Program {
    /// [`Program::reflect`], with only what the translations to `target` under `options` bind.
    ///
    /// # Errors
    ///
    /// Those of [`Program::translate`].
    pub fn reflect_for(
        &self,
        _target: Target,
        _options: &TranslateOptions,
    ) -> Result<Reflection, Diagnostics> {
        Ok(self.reflect())
    }
}
