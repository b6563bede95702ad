//! When a library's rule counts.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::{Pattern, named};
use crate::Stage;

/// It holds if all that it says is so.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Condition {
    #[serde(deserialize_with = "named")]
    pub stage: Option<Stage>,
    /// The shader is to be translated, and not only checked.
    pub translating: Option<bool>,
    /// The text is one that the shader includes.
    pub included: Option<bool>,
    /// The shader is written in a script or a page.
    pub embedded: Option<bool>,
    /// A call in sight hands the shader to the library.
    pub called: Option<bool>,
    /// A script splices the text into a shader that is out of sight.
    pub spliced: Option<bool>,
    /// The project lists, has or imports one of the library's packages.
    pub used: Option<bool>,
    /// The library's files are in sight.
    pub installed: Option<bool>,
    /// The shader is in one of those files.
    pub inside: Option<bool>,
    /// The library's version is known. One that is not counts as the latest.
    pub versioned: Option<bool>,
    pub from: Option<Release>,
    pub before: Option<Release>,
    /// The variant's name, which is empty for the plain way.
    pub variant: Option<String>,
    /// By the path of a call's option: its values, among which may be `unset` and `unknown`.
    pub options: BTreeMap<String, Vec<String>>,
    /// The text that `words`, `has` and `lacks` speak of.
    pub of: Subject,
    /// It has one of these. They are looked for first, and spare most shaders the patterns.
    pub words: Vec<String>,
    pub has: Option<Pattern>,
    pub lacks: Option<Pattern>,
}

#[derive(Clone, Copy, Default, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Subject {
    /// The shader without its comments.
    #[default]
    Code,
    /// The shader as it is written.
    Text,
    /// The fragment shader of the shader's program, if that is in sight, and else the shader.
    Fragment,
    /// The name of the shader's file.
    FileName,
}

/// A package's version, as in `"0.154"`.
#[derive(Clone, Copy, Deserialize)]
#[serde(try_from = "String")]
pub struct Release(pub [u32; 3]);

impl TryFrom<String> for Release {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let mut numbers = [0; 3];
        for (number, digits) in numbers.iter_mut().zip(text.splitn(3, '.')) {
            *number = digits.parse().map_err(|_| format!("{text:?} is not a version"))?;
        }
        Ok(Self(numbers))
    }
}
