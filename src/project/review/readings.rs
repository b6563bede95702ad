//! The ways to take a snippet as a shader of its own, and the best of them.

use std::sync::Arc;

use super::certainty::Doubts;
use crate::analysis::Survey;
use crate::preprocess::version_line;
use crate::project::assemble::{Assembly, Snippet, assemble};
use crate::project::cache::Project;
use crate::project::fault::Fault;
use crate::project::files::stage;
use crate::project::finding::Finding;
use crate::project::settings::{ASSUMED_VALUE, Preset, Settings};
use crate::{Diagnostic, Severity, Spec, Stage};

/// What a library leaves to the shader that includes it.
const LEFT_TO_THE_INCLUDER: [&str; 3] = ["main", "missing-precision", "undefined-function"];
const ENABLE_ALL: &str = "#extension all : warn\n";
const ESSL_300: &str = "#version 300 es\n";

pub struct Reading {
    pub assembly: Assembly,
    pub survey: Survey,
    /// It has no `main`.
    pub is_library: bool,
    /// It has `main`, but nothing tells its stage.
    pub lacks_stage: bool,
    /// What a browser would surely say.
    pub findings: Vec<Finding>,
    doubts: Doubts,
}

/// `stage` overrules the settings.
pub fn read(
    project: &Project,
    snippet: &Arc<Snippet>,
    stage: Option<Stage>,
) -> Result<Reading, Fault> {
    let settings = project.settings(&snippet.file)?;
    let told = stage.or(settings.stage).or(settings.preset.stage()).or(snippet.stage);
    let first = Reading::new(project, snippet, told.unwrap_or(Stage::Fragment), settings.clone());
    let stage = told.or_else(|| first.stage_from_content(project));
    let lacks_stage = stage.is_none() && !first.is_library && !snippet.is_embedded();

    let stages = [Stage::Fragment, Stage::Vertex]
        .into_iter()
        .filter(|&it| stage.is_none_or(|known| known == it));
    let variants = variants(snippet, settings, &first);
    let mut tried: Vec<_> = [first]
        .into_iter()
        .filter(|it| stage.is_none_or(|known| known == it.assembly.stage))
        .collect();
    let all = variants.iter().flat_map(|it| stages.clone().map(move |stage| (stage, it)));
    for (stage, settings) in all.skip(tried.len()) {
        if tried.last().is_some_and(|it| it.errors() == (0, 0)) {
            break;
        }
        tried.push(Reading::new(project, snippet, stage, settings.clone()));
    }
    tried.sort_by_cached_key(Reading::errors);
    let mut best = Reading { lacks_stage, ..tried.remove(0) };
    tried.iter().for_each(|other| best.agree_with(other));
    Ok(best)
}

/// The settings as they are, and then what else the text that is not in sight may make of them.
fn variants(snippet: &Snippet, settings: Settings, first: &Reading) -> Vec<Settings> {
    let (mut all, host) = (vec![settings.clone()], &snippet.file.content);
    let under = |preset, head: &str| {
        let mut variant = settings.clone();
        (variant.preset, variant.prelude) = (preset, [head, &settings.prelude].concat());
        variant
    };
    // What a piece would be in some other shader is nothing to translate.
    if settings.is_exact && (first.is_library || settings.preset == Preset::None) {
        return all;
    }
    let has_version = version_line(snippet.text()).or(version_line(&settings.prelude)).is_some();
    let may_be_300 =
        !has_version && !matches!(settings.options.spec, Some(Spec::WebGl1 | Spec::Gles2));
    // The material may well be made in another file.
    let is_raw = || host.contains("RawShaderMaterial(") || !host.contains("ShaderMaterial(");
    let looks_raw = has_version || snippet.text().contains("precision ");
    let preset = match settings.preset {
        Preset::Three if snippet.is_embedded() && looks_raw && is_raw() => Preset::ThreeRaw,
        preset
            if preset.is_essl_300()
                || preset == Preset::None && !first.is_library && !first.is_partial() =>
        {
            return all;
        }
        preset => preset,
    };
    if preset != settings.preset || first.is_library {
        all.push(under(
            preset,
            if first.is_library && version_line(&settings.prelude).is_none() {
                ENABLE_ALL
            } else {
                ""
            },
        ));
    }
    all.extend(may_be_300.then(|| under(preset, ESSL_300)));
    all
}

impl Reading {
    /// Under whatever macros the preset's library may define to clear its errors.
    fn new(project: &Project, snippet: &Arc<Snippet>, stage: Stage, settings: Settings) -> Self {
        let preset = settings.preset;
        // A name may be declared under several materials, but only `GLSL3` lets outputs be.
        let may_assume = |code: &str| !settings.is_exact || code == "location";
        let (mut best, mut tried) =
            (Self::exactly(project, snippet, stage, settings.clone()), Vec::new());
        loop {
            let is_open =
                |it: &(&str, &str)| may_assume(it.0) && !preset.remedies(it.0, it.1).is_empty();
            let open = best.faults().filter(is_open).map(|(code, word)| (code, word.to_owned()));
            let Some((code, word)) = { open }.find(|it| !tried.contains(it)) else { return best };
            let under = |macros: &[&str]| {
                let mut settings = best.assembly.settings.clone();
                for &name in macros {
                    settings.defines.entry(name.into()).or_insert(Some(ASSUMED_VALUE.into()));
                }
                Self::exactly(project, snippet, stage, settings)
            };
            let readings = preset.remedies(code, &word).into_iter().map(under);
            let cleared = readings.filter(|it| it.faults().all(|it| it != (code, &word)));
            best = cleared.min_by_key(Self::errors).unwrap_or(best);
            tried.push((code, word));
        }
    }

    fn exactly(
        project: &Project,
        snippet: &Arc<Snippet>,
        stage: Stage,
        settings: Settings,
    ) -> Self {
        let ignored: Vec<_> = settings.allowed().chain(LEFT_TO_THE_INCLUDER).collect();
        let entry = if settings.preset == Preset::Shadertoy { "mainImage" } else { "main" };
        let assembly = assemble(project, snippet, stage, settings);
        let survey = Survey::of(&assembly.text, stage, &assembly.settings.options, &ignored);
        let is_library = !survey.mentions(&[entry]).any(|at| assembly.place(at..at).is_some());
        let doubts = Doubts::of(&assembly, &survey.diagnostics, is_library);
        let (lacks_stage, findings) = (false, Vec::new());
        let reading = Self { assembly, survey, is_library, lacks_stage, findings, doubts };
        Self { findings: reading.find(), ..reading }
    }

    /// Whether some of its text is not known.
    pub fn is_partial(&self) -> bool {
        !self.doubts.is_empty()
    }

    pub fn is_valid(&self) -> bool {
        self.survey.diagnostics.iter().all(|it| it.severity != Severity::Error)
    }

    /// The code of each diagnostic, and the text that it points at.
    fn faults(&self) -> impl Iterator<Item = (&'static str, &str)> {
        self.survey
            .diagnostics
            .iter()
            .map(|it| (it.code, self.assembly.spelling(it.location.range())))
    }

    /// A preset's macros would hide the words that tell.
    fn stage_from_content(&self, project: &Project) -> Option<Stage> {
        let bare = (self.assembly.settings.preset == Preset::Three).then(|| {
            let mut settings = self.assembly.settings.clone();
            settings.preset = Preset::ThreeRaw;
            Self::new(project, self.assembly.root(), Stage::Fragment, settings)
        });
        stage::from_content(|words| {
            bare.as_ref().unwrap_or(self).survey.mentions(words).next().is_some()
        })
    }

    fn counts(&self, diagnostic: &Diagnostic) -> bool {
        let is_left =
            LEFT_TO_THE_INCLUDER.contains(&diagnostic.code) || diagnostic.code == "extension-used";
        !(self.is_library && is_left)
    }

    fn is_certain(&self, it: &Diagnostic) -> bool {
        self.counts(it) && self.doubts.allow(&self.assembly.text, it.code, it.location.range())
    }

    /// How many are certain, and how many there are in all.
    fn errors(&self) -> (usize, usize) {
        let errors = self
            .survey
            .diagnostics
            .iter()
            .filter(|it| it.severity == Severity::Error && self.counts(it));
        // An error that ends the reading hides all others.
        let weight = |it: &Diagnostic| if it.code == "version" { 1000 } else { 1 };
        (
            errors.clone().filter(|it| self.is_certain(it)).map(weight).sum(),
            errors.map(weight).sum(),
        )
    }

    /// Drops the errors that another reading does not have, unless the two have none in common.
    fn agree_with(&mut self, other: &Self) {
        let is_shared = |own: &Finding| {
            let same =
                |it: &Finding| it.place.is_in(&own.place.file) && it.place.range == own.place.range;
            other.findings.iter().any(same)
        };
        if self.findings.iter().any(|it| it.is_error() && is_shared(it)) {
            self.findings.retain(|it| !it.is_error() || is_shared(it));
        }
    }

    /// After an `#include` has failed, any other error may only follow from that.
    fn find(&self) -> Vec<Finding> {
        let assembly = &self.assembly;
        let failures =
            Finding::of_failed_includes(assembly, |at| self.doubts.allow_failure(assembly, at));
        match failures.is_empty() {
            true => Finding::all(&self.survey.diagnostics, &[assembly], |it| self.is_certain(it)),
            false => failures,
        }
    }
}
