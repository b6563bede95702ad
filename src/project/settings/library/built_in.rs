//! The libraries that Chamfer knows. Each file is parsed when it is first needed.

use std::sync::{Arc, OnceLock};

use super::{Library, Selection};
use crate::project::named::Named;

macro_rules! files {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("built_in/", $name, ".toml")))),*]
    };
}

/// Where the evidence for two is as strong, the earlier is tried first.
const FILES: &[(&str, &str)] = files! {
    "shadertoy" "shadertoy-vscode" "three" "three-raw" "three-gpgpu" "three-csm" "postprocessing"
    "pixi" "babylon" "p5" "cesium" "gl-transitions" "isf"
};

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct BuiltIn(usize);

impl Named for BuiltIn {
    fn choices() -> impl Iterator<Item = (&'static str, Self)> {
        FILES.iter().enumerate().map(|(index, &(name, _))| (name, Self(index)))
    }
}

impl BuiltIn {
    pub fn name(self) -> &'static str {
        FILES[self.0].0
    }

    pub fn library(self) -> &'static Arc<Library> {
        static PARSED: [OnceLock<Arc<Library>>; FILES.len()] = [const { OnceLock::new() }; _];
        PARSED[self.0].get_or_init(|| Arc::new(parse(FILES[self.0].1)))
    }

    /// Every shader is held against this, so it stands before a file's first `[[table]]`, and is
    /// parsed by itself.
    pub fn evidence(self) -> &'static Selection {
        static PARSED: [OnceLock<Selection>; FILES.len()] = [const { OnceLock::new() }; _];
        let (_, file) = FILES[self.0];
        PARSED[self.0].get_or_init(|| parse(file.split("\n[[").next().unwrap_or(file)).evidence)
    }
}

fn parse(text: &str) -> Library {
    toml::from_str(text).expect("a built-in library is valid")
}
