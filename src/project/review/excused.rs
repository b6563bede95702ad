//! The diagnostics that come of how a snippet was read, and that no browser need give.

use super::plan::{Form, Head, Plan, Subject};
use crate::Diagnostic;
use crate::analysis::Survey;
use crate::diagnostic::Code;
use crate::lang::words::is_in_word;
use crate::preprocess::Group;
use crate::project::assembly::Assembly;
use crate::project::files::stage;
use crate::project::outline::Outline;

/// What the shader around a piece decides.
#[rustfmt::skip]
const LEFT_TO_THE_SHADER: [Code; 5] = [
    Code::MAIN, Code::MISSING_PRECISION, Code::UNDEFINED_FUNCTION, Code::LOCATION, Code::OUTPUT_CONFLICT,
];
/// What the function around a piece decides.
const LEFT_TO_THE_FUNCTION: [Code; 2] = [Code::RETURN, Code::MISPLACED_JUMP];
/// What a loose piece may put right: it may have a prototype's body, or rename an output.
const LEFT_TO_LOOSE_PIECES: [Code; 2] = [Code::UNDEFINED_FUNCTION, Code::OUTPUT_CONFLICT];
/// What comes of a head that is only assumed.
const OF_ASSUMED_HEAD: [Code; 2] = [Code::EXTENSION_USED, Code::LATE_EXTENSION];

pub fn excused_codes(plan: &Plan, outline: &Outline<'_>) -> Vec<&'static str> {
    let mut codes = Vec::new();
    if plan.form != Form::Whole {
        codes.extend(LEFT_TO_THE_SHADER);
        let is_in_function =
            plan.form == Form::Statements || outline.stray_braces + outline.open_braces > 0;
        codes.extend(LEFT_TO_THE_FUNCTION.iter().filter(|_| is_in_function));
    }
    if plan.form != Form::Whole || plan.head != Head::default() {
        codes.extend(OF_ASSUMED_HEAD);
    }
    codes.extend(LEFT_TO_LOOSE_PIECES.iter().filter(|_| plan.is_joined));
    // A group may be there just to refuse a build.
    codes.extend((plan.is_joined || !plan.needs.is_empty()).then_some(Code::ERROR_DIRECTIVE));
    codes.into_iter().map(Code::name).collect()
}

/// Whether it warns of a pragma that a tool reads: one that tells the stage, that starts as
/// `name:` does, or whose name the project's scripts know.
pub fn is_tools_pragma(
    subject: &Subject<'_>,
    assembly: &Assembly,
    diagnostic: &Diagnostic,
) -> bool {
    if diagnostic.code != Code::UNKNOWN_PRAGMA.name() {
        return false;
    }
    let pragma = assembly.spelling(diagnostic.location.range());
    let argument = pragma.trim_start_matches("pragma").trim_start();
    let rest = argument.trim_start_matches(is_in_word);
    let name = &argument[..argument.len() - rest.len()];
    stage::is_stage_pragma(&format!("#{pragma}"))
        || rest.starts_with(':')
        || subject.catalog.is_named_by_script(name)
}

/// Whether it misses a `main`, a field or a `return` that a group of another build has.
pub fn is_made_good_in_another_build(survey: &Survey, diagnostic: &Diagnostic) -> bool {
    let location = diagnostic.location.range();
    let (scope, word) = match &diagnostic.related[..] {
        [] if diagnostic.code == Code::MAIN.name() && location.is_empty() => {
            (0..usize::MAX, "main")
        }
        _ if diagnostic.code == Code::NO_SUCH_FIELD.name() => {
            (0..location.start, survey.text().get(location).unwrap_or_default())
        }
        // The function's name, and its `}`.
        [close] if diagnostic.code == Code::RETURN.name() => {
            (location.start..close.location.range().end, "return")
        }
        _ => return false,
    };
    let has_word = |group: &Group| {
        let text = &survey.text()[group.range.clone()];
        // A line continuation may split the word.
        (text.contains(word) || text.contains('\\')) && Outline::of(text).words.contains(word)
    };
    let mut dormant = survey.groups().iter().filter(|group| !group.needs.is_empty());
    dormant.any(|group| scope.contains(&group.range.start) && has_word(group))
}
