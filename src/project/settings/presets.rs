//! What a site or a library puts before the shader that its user writes.

use crate::Stage;
use crate::diagnostic::Code;
use crate::project::named::Named;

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

/// What three.js declares depends on the material, which a shader does not show. Where one of these
/// words is undeclared, the material may be one that defines these macros.
#[rustfmt::skip]
const THREE_CHOICES: [(&[&str], &[&str]); 20] = [
    (&["color", "vColor"], &["USE_COLOR"]),
    (&["color", "vColor"], &["USE_COLOR_ALPHA"]),
    (&["instanceMatrix"], &["USE_INSTANCING"]),
    (&["instanceColor"], &["USE_INSTANCING_COLOR"]),
    (&["tangent"], &["USE_TANGENT"]),
    (&["skinIndex", "skinWeight"], &["USE_SKINNING"]),
    (&["uv1"], &["USE_UV1"]),
    (&["uv2"], &["USE_UV2"]),
    (&["uv3"], &["USE_UV3"]),
    (&["toneMapping", "toneMappingExposure"], &["TONE_MAPPING"]),
    (&["fogColor", "fogNear", "fogFar", "vFogDepth"], &["USE_FOG"]),
    (&["fogDensity"], &["USE_FOG", "FOG_EXP2"]),
    (&["clippingPlanes", "vClipPosition"], &["NUM_CLIPPING_PLANES"]),
    (&["directionalLights", "DirectionalLight"], &["NUM_DIR_LIGHTS"]),
    (&["pointLights", "PointLight"], &["NUM_POINT_LIGHTS"]),
    (&["spotLights", "SpotLight"], &["NUM_SPOT_LIGHTS"]),
    (&["hemisphereLights", "HemisphereLight"], &["NUM_HEMI_LIGHTS"]),
    (&["rectAreaLights", "RectAreaLight"], &["NUM_RECT_AREA_LIGHTS"]),
    (&["directionalShadowMap", "directionalLightShadows", "DirectionalLightShadow", "vDirectionalShadowCoord"], &["USE_SHADOWMAP", "NUM_DIR_LIGHT_SHADOWS"]),
    (&["pointShadowMap", "pointLightShadows", "PointLightShadow", "vPointShadowCoord"], &["USE_SHADOWMAP", "NUM_POINT_LIGHT_SHADOWS"]),
];
/// The value of such a macro. As a count, it lets a shader name several lights.
pub const ASSUMED_VALUE: &str = "4";

/// What to do about an error that comes of the preset's own text.
#[rustfmt::skip]
const ADVICE: [(Preset, Code, &str); 4] = [
    (Preset::Three, Code::VERSION, "three.js writes the `#version` line itself: take this one out"),
    (Preset::Three, Code::LATE_EXTENSION, "three.js puts code before the shader: ask for the extension in the material"),
    (Preset::Shadertoy, Code::LATE_EXTENSION, "Shadertoy puts code before the shader, so it can have no `#extension`"),
    (Preset::Shadertoy, Code::UNDEFINED_FUNCTION, "Shadertoy calls `void mainImage(out vec4 fragColor, in vec2 fragCoord)`"),
];

impl Preset {
    /// The texts that follow the `#version` line and the macros of the settings.
    pub fn prelude(self, stage: Stage) -> &'static [&'static str] {
        match (self, stage) {
            (Self::None | Self::ThreeRaw, _) => &[],
            (Self::Shadertoy, _) => &[include_str!("presets/shadertoy.glsl")],
            (Self::Three, Stage::Vertex) => &[THREE, include_str!("presets/three.vert")],
            (Self::Three, _) => &[THREE, include_str!("presets/three.frag")],
        }
    }

    /// What follows the prelude in a shader that is only checked, in place of what is not known.
    pub fn stand_ins(self, stage: Stage) -> &'static [&'static str] {
        match (self, stage) {
            (Self::None, _) => &[],
            (Self::Shadertoy, _) => &["#ifndef HW_PERFORMANCE\n#define HW_PERFORMANCE 1\n#endif\n"],
            (Self::Three, Stage::Fragment) => {
                &[THREE_COUNTS, include_str!("presets/three-stand-ins.frag")]
            }
            (Self::Three | Self::ThreeRaw, _) => &[THREE_COUNTS],
        }
    }

    /// Whether the library writes a number in place of this word.
    pub fn has_count(self, word: &str) -> bool {
        let mut counts = THREE_COUNTS.lines().filter_map(|line| line.strip_prefix("#ifndef "));
        self.has_chunks() && counts.any(|count| count == word)
    }

    pub fn is_essl_300(self) -> bool {
        matches!(self, Self::Shadertoy | Self::Three)
    }

    /// Whether the shader has three.js's chunks to include, and its way of unrolling loops.
    pub fn has_chunks(self) -> bool {
        matches!(self, Self::Three | Self::ThreeRaw)
    }

    pub fn stage(self) -> Option<Stage> {
        (self == Self::Shadertoy).then_some(Stage::Fragment)
    }

    /// The sets of macros that might clear an error at a word, where the library may define them.
    pub fn remedies(self, code: &str, word: &str) -> Vec<&'static [&'static str]> {
        match self {
            // The prelude declares an output, unless this macro says that the shader has its own.
            Self::Three if code == Code::LOCATION.name() => vec![&["CHAMFER_OWN_OUTPUTS"]],
            Self::Three if code == Code::UNDECLARED_NAME.name() => {
                let fitting = THREE_CHOICES.iter().filter(|(words, _)| words.contains(&word));
                fitting.map(|&(_, macros)| macros).collect()
            }
            _ => Vec::new(),
        }
    }

    /// What to define for a word that the library declares only for some materials.
    pub fn advice_for_name(self, word: &str) -> Option<String> {
        let choices = self.remedies(Code::UNDECLARED_NAME.name(), word);
        if choices.is_empty() {
            return None;
        }
        let as_flags = |macros: &[&str]| format!("-D {}", macros.join(" -D "));
        let flags = choices.into_iter().map(as_flags).collect::<Vec<_>>().join(" or ");
        Some(format!("three.js declares `{word}` only for some materials: pass {flags}"))
    }

    pub fn advice(self, code: &str) -> Option<&'static str> {
        let row = ADVICE.iter().find(|&&(preset, known, _)| preset == self && known.name() == code);
        row.map(|&(.., advice)| advice)
    }
}
