//! Which stage a snippet is of, or which stages if it has several under `#if`.

use foldhash::HashSet;

use super::plan::Subject;
use crate::Stage;
use crate::preprocess::Assumption;
use crate::project::files::{native_stage, stage};
use crate::project::outline::Outline;

/// The stages that a text is tried as if nothing tells, the likeliest first.
#[rustfmt::skip]
const NATIVE_GUESSES: &[Stage] = &[
    Stage::Fragment, Stage::Vertex, Stage::Compute, Stage::Geometry, Stage::TessControl, Stage::TessEvaluation,
];
const GUESSES: &[Stage] = &[Stage::Fragment, Stage::Vertex];

/// A shader that a subject holds.
pub struct Role {
    /// `None` if nothing tells.
    pub stage: Option<Stage>,
    pub(super) stage_macros: Vec<Assumption>,
}

impl Subject<'_> {
    /// `given` overrules all else.
    pub fn roles(&self, outline: &Outline<'_>, given: Option<Stage>) -> Vec<Role> {
        let told = given.or_else(|| self.told_stage());
        let switches = self.stage_switches(outline);
        let mains = outline.functions.iter().filter(|&&name| name == "main").count();
        let has_several = mains > 1 || switches.iter().any(|&(_, stage)| stage != switches[0].1);
        if switches.is_empty() || !has_several || self.is_sealed() || self.settings.is_exact {
            let uses = |words: &[&str]| words.iter().any(|word| outline.words.contains(word));
            let stage = told.or_else(|| self.stage_by_content(uses));
            return vec![Role { stage, stage_macros: Vec::new() }];
        }
        let role = |own: Stage| {
            let assume = |&(name, stage): &(&str, Stage)| Assumption {
                name: name.to_owned(),
                value: (stage == own).then_some(1),
            };
            Role { stage: Some(own), stage_macros: switches.iter().map(assume).collect() }
        };
        // Of just a vertex and a fragment shader, one is often the `#else` of the other.
        let is_pair = switches.iter().all(|(_, stage)| GUESSES.contains(stage));
        let is_held = |own: &Stage| match told {
            Some(told) => *own == told,
            None if is_pair => GUESSES.contains(own),
            None => switches.iter().any(|(_, stage)| stage == own),
        };
        Stage::ALL.iter().copied().filter(is_held).map(role).collect()
    }

    /// `uses` says whether the code has one of some words.
    pub(super) fn stage_by_content(&self, uses: impl Fn(&[&str]) -> bool) -> Option<Stage> {
        if self.settings.is_native() {
            native_stage::from_content(uses)
        } else {
            stage::from_content(uses)
        }
    }

    /// The known one, or else each that it may be.
    pub(super) fn stages(&self, known: Option<Stage>) -> impl Iterator<Item = Stage> {
        let guesses = if self.settings.is_native() { NATIVE_GUESSES } else { GUESSES };
        known.into_iter().chain(guesses.iter().copied().filter(move |_| known.is_none()))
    }

    /// Under a browser's spec, `shapes.geom.glsl` is more likely a piece than a geometry shader.
    pub(super) fn native_stage_by_name(&self) -> Option<Stage> {
        let path = &self.snippet.file.path;
        if self.settings.is_native() {
            native_stage::from_name(path)
        } else {
            native_stage::from_extension(path)
        }
    }

    fn told_stage(&self) -> Option<Stage> {
        let text = self.snippet.passage.text();
        let by_native_pragma =
            || self.settings.is_native().then(|| native_stage::from_pragma(text)).flatten();
        (self.settings.stage.or(self.routes[0].stage()))
            .or_else(|| stage::from_pragma(text))
            .or_else(by_native_pragma)
            .or_else(|| self.native_stage_by_name())
            .or(self.snippet.stage)
    }

    /// The macros that it tests and that select a stage, each with that stage.
    fn stage_switches<'o>(&self, outline: &Outline<'o>) -> Vec<(&'o str, Stage)> {
        let mut switches = Vec::new();
        let mut seen: HashSet<_> = outline.macros.iter().copied().collect();
        for &name in outline.tested.iter().filter(|name| seen.insert(name)) {
            let native = || native_stage::from_macro(name).filter(|_| self.settings.is_native());
            if let Some(stage) = stage::from_macro(name).or_else(native)
                && !self.settings.defines.contains_key(name)
            {
                switches.push((name, stage));
            }
        }
        switches
    }
}
