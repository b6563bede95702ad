//! What a site or a library puts before the shader that its user writes.

use chamfer::Stage;

use crate::names::Named;

#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub enum Preset {
    #[default]
    None,
    Shadertoy,
    /// three.js's `ShaderMaterial`.
    Three,
    /// Its `RawShaderMaterial`, which has the chunks and declares nothing.
    ThreeRaw,
}

impl Named for Preset {
    fn choices() -> impl Iterator<Item = (&'static str, Self)> {
        [
            ("shadertoy", Self::Shadertoy),
            ("three", Self::Three),
            ("three-raw", Self::ThreeRaw),
            ("none", Self::None),
        ]
        .into_iter()
    }
}

const THREE: &str = include_str!("presets/three.glsl");
const THREE_COUNTS: &str = include_str!("presets/three-counts.glsl");

/// What three.js declares depends on the material, which a shader does not show. An error with this
/// code, at this word or at any, means that the material must be one that defines this macro.
const THREE_CHOICES: [(&str, Option<&str>, &str); 10] = [
    ("location", None, "CHAMFER_OWN_OUTPUTS"),
    ("undeclared-name", Some("color"), "USE_COLOR"),
    ("undeclared-name", Some("instanceMatrix"), "USE_INSTANCING"),
    ("undeclared-name", Some("instanceColor"), "USE_INSTANCING_COLOR"),
    ("undeclared-name", Some("tangent"), "USE_TANGENT"),
    ("undeclared-name", Some("skinIndex"), "USE_SKINNING"),
    ("undeclared-name", Some("skinWeight"), "USE_SKINNING"),
    ("undeclared-name", Some("uv1"), "USE_UV1"),
    ("undeclared-name", Some("uv2"), "USE_UV2"),
    ("undeclared-name", Some("uv3"), "USE_UV3"),
];

impl Preset {
    /// The texts that follow the `#version` line and the macros of the settings.
    pub fn prelude(self, stage: Stage) -> &'static [&'static str] {
        match (self, stage) {
            (Self::None, _) => &[],
            (Self::Shadertoy, _) => &[include_str!("presets/shadertoy.glsl")],
            (Self::Three, Stage::Vertex) => {
                &[THREE_COUNTS, THREE, include_str!("presets/three.vert")]
            }
            (Self::Three, _) => &[THREE_COUNTS, THREE, include_str!("presets/three.frag")],
            (Self::ThreeRaw, _) => &[THREE_COUNTS],
        }
    }

    pub fn is_essl_300(self) -> bool {
        matches!(self, Self::Shadertoy | Self::Three)
    }

    pub fn has_chunks(self) -> bool {
        matches!(self, Self::Three | Self::ThreeRaw)
    }

    pub fn stage(self) -> Option<Stage> {
        (self == Self::Shadertoy).then_some(Stage::Fragment)
    }

    /// The macro that would clear an error, where the library may well define it.
    pub fn remedy(self, stage: Stage, code: &str, word: &str) -> Option<&'static str> {
        let fits = |it: &&(&str, Option<&str>, _)| {
            it.0 == code
                && it.1.map_or(stage == Stage::Fragment, |it| it == word && stage == Stage::Vertex)
        };
        THREE_CHOICES.iter().filter(|_| self == Self::Three).find(fits).map(|it| it.2)
    }
}
