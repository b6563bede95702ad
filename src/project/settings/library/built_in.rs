//! The libraries that Chamfer knows. Each file is parsed when it is first needed.

use std::sync::{Arc, OnceLock};

use memchr::memmem;

use super::{Library, Pattern, Selection};
use crate::project::named::Named;

macro_rules! files {
    ($($name:literal)*) => {
        &[$(($name, include_str!(concat!("built_in/", $name, ".toml")))),*]
    };
}

/// Where the evidence for two is as strong, the earlier is tried first.
const FILES: &[(&str, &str)] = files! {
    "shadertoy" "shadertoy-vscode" "three" "three-raw" "three-gpgpu" "three-csm" "postprocessing"
    "aframe" "pixi" "babylon" "playcanvas" "deck" "luma" "p5" "cesium" "glsl-canvas"
    "gl-transitions" "isf" "twgl" "webgl-utils" "regl" "ogl" "curtains" "gl-shader" "picogl" "tfjs"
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

    pub fn evidence(self) -> &'static Selection {
        &self.parsed_head().evidence
    }

    pub fn sought(self) -> &'static [Pattern] {
        &self.parsed_head().sought
    }

    fn parsed_head(self) -> &'static Library {
        static PARSED: [OnceLock<Library>; FILES.len()] = [const { OnceLock::new() }; _];
        PARSED[self.0].get_or_init(|| parse(self.head()))
    }

    /// Where a project has no packages, only a shader with one of these can show the library. They
    /// are picked out of the file, since to parse every head would slow a lone shader by half.
    pub fn telling_words(self) -> impl Iterator<Item = &'static str> {
        let lists =
            self.head().split("words = [").skip(1).filter_map(|rest| rest.split(']').next());
        let quoted = lists.flat_map(|list| list.split(", "));
        quoted.map(|word| &word[1..word.len() - 1])
    }

    /// What stands before the first `[[table]]`. It has the evidence, which most shaders stop at.
    fn head(self) -> &'static str {
        let (_, file) = FILES[self.0];
        memmem::find(file.as_bytes(), b"\n[[").map_or(file, |end| &file[..end])
    }
}

fn parse(text: &str) -> Library {
    toml::from_str(text).expect("a built-in library is valid")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_sign_needs_a_package_or_a_telling_word() {
        for (name, built_in) in BuiltIn::choices() {
            let Selection { certain, likely, possible, .. } = &built_in.library().evidence;
            let mut words = Vec::new();
            for sign in certain.iter().chain(likely).chain(possible) {
                assert!(sign.used == Some(true) || !sign.words.is_empty(), "{name}");
                words.extend(sign.words.iter().map(String::as_str));
            }
            assert_eq!(built_in.telling_words().collect::<Vec<_>>(), words, "{name}");
        }
    }
}
