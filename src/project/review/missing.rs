//! What a translation depends on, and the settings do not say.

use std::collections::HashSet;
use std::ops::Range;

use crate::analysis::Survey;
use crate::diagnostic::Code;
use crate::project::assembly::Assembly;
use crate::project::finding::Finding;
use crate::project::libraries::Route;
use crate::project::snippet::Destination;

/// The codes of a word that has no meaning where it stands.
const OF_UNKNOWN_WORDS: [&str; 2] = [Code::UNDECLARED_NAME.name(), Code::BAD_CONDITION.name()];

/// One error for each, at its first use. A shader that is only checked gets none.
pub fn missing_settings(assembly: &Assembly, survey: &Survey, route: &Route<'_>) -> Vec<Finding> {
    let settings = &assembly.settings;
    if !settings.is_exact {
        return Vec::new();
    }
    let mut findings = Vec::new();
    let mut advised = HashSet::new();
    // Not every format shows help, so the message says what to do.
    let mut report = |at: Range<usize>, word: &str, problem: &str, advice: String| {
        if advised.insert(advice.clone()) {
            let origin = assembly.passage.origin(at).unwrap_or_else(|| assembly.root.start());
            let message = format!("{problem}: {advice}");
            findings.push(Finding::error(
                Code::MISSING_SETTING,
                &origin,
                assembly.stage,
                word,
                &message,
            ));
        }
    };

    // No page chooses among the extensions of a native spec.
    if !settings.lists_extensions && !settings.is_native() {
        for (extension, at) in survey.extension_tests() {
            let name = extension.name();
            let advice = format!("list them, as in --extension {name} or --extension none");
            report(at, name, "this depends on the extensions that the page enables", advice);
        }
    }
    let errors = survey.diagnostics.iter().filter(|found| OF_UNKNOWN_WORDS.contains(&found.code));
    let undeclared =
        errors.map(|error| (assembly.spelling(error.location.range()), error.location.range()));
    // The call may give any macro, so any that the shader's own text asks for is in doubt.
    if route.name().is_some()
        && !route.is_complete()
        && matches!(assembly.root.destination, Destination::Call(_))
    {
        for (word, at) in survey.macros_missed() {
            let is_own =
                assembly.passage.origin(at.clone()).is_some_and(|origin| !origin.is_chunk());
            if is_own && !settings.defines.contains_key(word) {
                let advice = format!("pass -D {word}=VALUE or -U {word}, as the script has it");
                report(at, word, &format!("`{word}` depends on more than the shader"), advice);
            }
        }
    }
    for (word, at) in survey.macros_missed().chain(undeclared) {
        if let Some(advice) = route.missing_setting(word, settings) {
            report(at, word, &format!("`{word}` depends on more than the shader"), advice);
        }
    }
    findings
}
