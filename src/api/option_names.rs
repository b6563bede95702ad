//! The names that options give: of passes, of functions to keep, and the prefix for the output's.

use std::sync::Arc;

use super::TranslateOptions;
use crate::diagnostic::{Code, Report, nearest};
use crate::emit::glsl::Naming;
use crate::interface::Checked;
use crate::passes::{self, Pass};
use crate::source::Span;
use crate::validate::keep_list;

pub(super) fn check_prefix(Naming { prefix, .. }: &Naming) -> Result<(), Report> {
    let is_word = prefix.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
    if is_word && !prefix.starts_with(|first: char| first.is_ascii_digit()) {
        return Ok(());
    }
    let message = format!("no name can start with `{}`", prefix.escape_debug());
    Err(Report::error(Code::UNKNOWN_NAME_IN_OPTIONS, Span::default(), message))
}

fn unknown<'a>(what: &str, name: &str, known: impl Iterator<Item = &'a str>) -> Report {
    let message = format!("there is no {what} `{}`", name.escape_debug());
    let report = Report::error(Code::UNKNOWN_NAME_IN_OPTIONS, Span::default(), message);
    match nearest(name, known) {
        Some(meant) => report.help(format!("did you mean `{meant}`?")),
        None => report,
    }
}

/// A function to keep need only be in one of the program's stages.
pub(super) fn check_keep_list(shader: &Checked, program: &[Arc<Checked>]) -> Result<(), Report> {
    let candidates = || {
        let others = program.iter().map(|other| &other.tree);
        let others = others.filter(|other| other.stage != shader.tree.stage);
        let trees = std::iter::once(&shader.tree).chain(others);
        trees.flat_map(|tree| {
            keep_list::candidates(tree).map(|(_, function)| &tree.names[function.name])
        })
    };
    let mut unmatched = shader.analysis.kept.unmatched.iter();
    match unmatched.find(|name| candidates().all(|candidate| candidate != *name)) {
        Some(name) => Err(unknown("function to keep called", name, candidates())),
        None => Ok(()),
    }
}

pub(super) fn chosen_passes(
    options: &TranslateOptions,
    round: &[Pass],
) -> Result<Vec<Pass>, Report> {
    let find = |name: &String| {
        let pass = passes::optional(round).find(|pass| pass.name == name);
        pass.ok_or_else(|| unknown("pass", name, passes::optional(round).map(|pass| pass.name)))
    };
    options.passes.iter().flatten().map(find).collect()
}
