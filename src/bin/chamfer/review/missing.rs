//! What a translation depends on, and the settings do not say.

use std::collections::HashSet;
use std::ops::Range;

use chamfer::tooling::MISSING_SETTING;

use super::Reading;
use crate::finding::{Finding, range};
use crate::project::Settings;

/// The codes of a word that has no meaning where it stands.
const OF_UNKNOWN_WORDS: [&str; 2] = ["undeclared-name", "bad-condition"];

/// One error for each, at its first use. A shader that is only checked gets none.
pub fn missing_settings(reading: &Reading) -> Vec<Finding> {
    let Reading { assembly, survey, .. } = reading;
    let settings = &assembly.settings;
    if !settings.is_exact {
        return Vec::new();
    }
    let mut findings = Vec::new();
    let mut advised = HashSet::new();
    let mut report = |at: Range<usize>, word: &str, problem: &str, advice: String| {
        if advised.insert(advice.clone()) {
            // Not every format shows help, so the message says what to do.
            let message = format!("{problem}: {advice}");
            findings.push(Finding::error(MISSING_SETTING, assembly, at, word, &message));
        }
    };

    if !settings.lists_extensions {
        for (extension, at) in survey.extension_tests() {
            let name = extension.name();
            let advice = format!("list them, as in --extension {name} or --extension none");
            report(at, name, "this depends on the extensions that the page enables", advice);
        }
    }
    for (word, at) in survey.macros_missed() {
        if let Some(advice) = advice_for_macro(settings, word) {
            report(at, word, &format!("`{word}` depends on more than the shader"), advice);
        }
    }
    for diagnostic in survey.diagnostics.iter().filter(|it| OF_UNKNOWN_WORDS.contains(&it.code)) {
        let at = range(diagnostic.location);
        let word = assembly.spelling(at.clone());
        let function = settings.preset.unknown_function(word).map(str::to_owned);
        if let Some(advice) = function.or_else(|| advice_for_macro(settings, word)) {
            report(at, word, &format!("`{word}` depends on more than the shader"), advice);
        }
    }
    findings
}

fn advice_for_macro(settings: &Settings, word: &str) -> Option<String> {
    if settings.preset.has_count(word) {
        return Some(format!("pass -D {word}=N, with the scene's number"));
    }
    let (alternatives, advice) = settings.preset.unknown_macro(word)?;
    let is_settled = alternatives.iter().any(|name| settings.defines.contains_key(*name));
    (!is_settled).then(|| advice.to_owned())
}
