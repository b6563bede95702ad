//! What a translation depends on, and the settings do not say.

use std::collections::HashSet;
use std::ops::Range;

use super::Reading;
use crate::diagnostic::Code;
use crate::project::finding::Finding;
use crate::project::settings::Preset::{self, Shadertoy, Three, ThreeRaw};
use crate::project::settings::Settings;

/// The codes of a word that has no meaning where it stands.
const OF_UNKNOWN_WORDS: [&str; 2] = ["undeclared-name", "bad-condition"];

/// Something that a preset's library defines from what no shader shows, and that has no default.
struct Unknown {
    presets: &'static [Preset],
    /// Macros or functions. A `-D` or `-U` of one settles them all.
    words: &'static [&'static str],
    /// The library defines one of them only along with this macro.
    under: Option<&'static str>,
    advice: &'static str,
}

#[rustfmt::skip]
const UNKNOWNS: [Unknown; 11] = [
    Unknown { presets: &[Shadertoy], words: &["HW_PERFORMANCE"], under: None,
        advice: "pass -D HW_PERFORMANCE=1 for a desktop, or =0 for a phone" },
    Unknown { presets: &[Three, ThreeRaw], words: &["SHADER_NAME"], under: None,
        advice: "pass -D SHADER_NAME=NAME, with the material's name" },
    Unknown { presets: &[Three, ThreeRaw], words: &["SHADER_TYPE"], under: None,
        advice: "pass -D SHADER_TYPE=TYPE, with the material's type" },
    Unknown { presets: &[Three], words: &["linearToOutputTexel"], under: None,
        advice: "pass -D CHAMFER_OUTPUT_TRANSFER=sRGBTransferOETF for an sRGB canvas, or =LinearTransferOETF for a render target" },
    Unknown { presets: &[Three], words: &["toneMapping"], under: None,
        advice: "pass -D CHAMFER_TONE_MAPPING=ACESFilmicToneMapping, or three.js's function for another" },
    Unknown { presets: &[Three], words: &["OPAQUE"], under: None,
        advice: "pass -D OPAQUE if the material is not transparent and blends normally, and else -U OPAQUE" },
    Unknown { presets: &[Three], words: &["HAS_NORMAL"], under: None,
        advice: "pass -D HAS_NORMAL if the geometry has normals, and else -U HAS_NORMAL" },
    Unknown { presets: &[Three], words: &["SHADOWMAP_TYPE_PCF", "SHADOWMAP_TYPE_VSM", "SHADOWMAP_TYPE_BASIC"], under: Some("USE_SHADOWMAP"),
        advice: "pass -D SHADOWMAP_TYPE_PCF, or the same with VSM or BASIC" },
    Unknown { presets: &[Three], words: &["ENVMAP_TYPE_CUBE", "ENVMAP_TYPE_PMREM"], under: Some("USE_ENVMAP"),
        advice: "pass -D ENVMAP_TYPE_CUBE or -D ENVMAP_TYPE_PMREM" },
    Unknown { presets: &[Three], words: &["ENVMAP_MODE_REFLECTION", "ENVMAP_MODE_REFRACTION"], under: Some("USE_ENVMAP"),
        advice: "pass -D ENVMAP_MODE_REFLECTION or -D ENVMAP_MODE_REFRACTION" },
    Unknown { presets: &[Three], words: &["ENVMAP_BLENDING_MULTIPLY", "ENVMAP_BLENDING_MIX", "ENVMAP_BLENDING_ADD", "ENVMAP_BLENDING_NONE"], under: Some("USE_ENVMAP"),
        advice: "pass -D ENVMAP_BLENDING_MULTIPLY, or the same with MIX, ADD or NONE" },
];

/// One error for each, at its first use. A shader that is only checked gets none.
pub fn missing_settings(reading: &Reading) -> Vec<Finding> {
    let Reading { assembly, survey, .. } = reading;
    let settings = &assembly.settings;
    if !settings.is_exact {
        return Vec::new();
    }
    let mut findings = Vec::new();
    let mut advised = HashSet::new();
    // Not every format shows help, so the message says what to do.
    let mut report = |at: Range<usize>, word: &str, problem: &str, advice: String| {
        if advised.insert(advice.clone()) {
            let message = format!("{problem}: {advice}");
            findings.push(Finding::error(Code::MISSING_SETTING, assembly, at, word, &message));
        }
    };

    if !settings.lists_extensions {
        for (extension, at) in survey.extension_tests() {
            let name = extension.name();
            let advice = format!("list them, as in --extension {name} or --extension none");
            report(at, name, "this depends on the extensions that the page enables", advice);
        }
    }
    let errors = survey.diagnostics.iter().filter(|it| OF_UNKNOWN_WORDS.contains(&it.code));
    let undeclared = errors.map(|it| (assembly.spelling(it.location.range()), it.location.range()));
    for (word, at) in survey.macros_missed().chain(undeclared) {
        if let Some(advice) = advice_for(word, settings) {
            report(at, word, &format!("`{word}` depends on more than the shader"), advice);
        }
    }
    findings
}

/// `None` unless the word is for the user to settle, and is not settled.
fn advice_for(word: &str, settings: &Settings) -> Option<String> {
    let Settings { preset, defines, .. } = settings;
    if preset.has_count(word) {
        return Some(format!("pass -D {word}=N, with the scene's number"));
    }
    let unknown =
        UNKNOWNS.iter().find(|it| it.presets.contains(preset) && it.words.contains(&word))?;
    let is_defined = |name| defines.get(name).is_some_and(Option::is_some);
    let is_settled = unknown.words.iter().any(|&name| defines.contains_key(name));
    (unknown.under.is_none_or(is_defined) && !is_settled).then(|| unknown.advice.to_owned())
}
