//! A snippet read in one way, and the best of the ways to read it.

use std::sync::Arc;

use super::assumed::{completed, settings_for};
use super::dormant::Dormant;
use super::excused::{excused_codes, is_made_good_in_another_build, is_tools_pragma};
use super::gather::Gatherer;
use super::missing::missing_settings;
use super::plan::{Form, Head, Plan, Subject};
use super::roles::Role;
use super::upgrade::Upgrade;
use crate::Severity;
use crate::analysis::Survey;
use crate::diagnostic::Code;
use crate::preprocess::HOLE;
use crate::project::assembly::Assembly;
use crate::project::files::Language;
use crate::project::finding::Finding;
use crate::project::outline::Outline;

/// What the library takes of a shader by itself, though no browser could use that.
const ONLY_IN_A_SURVEY: [Code; 2] = [Code::DOUBLE_UNDERSCORE, Code::RESOURCE_LIMIT];
pub struct Reading {
    pub assembly: Arc<Assembly>,
    pub survey: Survey,
    /// What a browser or the project's tools would surely say.
    pub findings: Vec<Finding>,
    /// Those of the findings that keep the text from being what a browser would get.
    pub obstacles: Vec<Finding>,
    /// Why it is checked only in part.
    pub gap: Option<String>,
    /// It has an entry point of its own.
    pub is_whole: bool,
    /// It has an entry point, but nothing tells its stage.
    pub lacks_stage: bool,
    pub(super) plan: Plan,
    /// The other ways to read the snippet.
    pub(super) alternatives: Vec<Plan>,
    pub(super) dormant: Arc<Dormant>,
    has_needed_loose_piece: bool,
}

impl Reading {
    /// The first that has no errors, or else the one with the fewest.
    pub(super) fn best(
        subject: &Subject<'_>,
        outline: &Outline<'_>,
        role: &Role,
        form: Form,
    ) -> Self {
        let mut best: Option<Self> = None;
        let plans = subject.plans(outline, role, form);
        for plan in &plans {
            let mut reading = Self::new(subject, outline, plan.clone());
            if reading.has_needed_loose_piece && !plan.is_joined && form == Form::Whole {
                // Where one loose piece comes first, so may the others.
                if plans.iter().any(|other| other.is_joined && other.route == plan.route) {
                    continue;
                }
                reading = Self::new(subject, outline, Plan { is_joined: true, ..reading.plan });
            }
            if best.as_ref().is_none_or(|best| reading.error_count() < best.error_count()) {
                best = Some(reading);
            }
            if best.as_ref().is_some_and(|best| best.error_count() == 0) {
                break;
            }
        }
        let mut best = best.expect("a subject has a route, and a route has a head");
        // The words that tell may be in an included file, and those that mislead in a dead group.
        let live_stage =
            || subject.stage_by_content(|words| best.survey.mentions(words).next().is_some());
        let choices = |plan: &Plan| (plan.route, plan.head, plan.stage);
        let alternatives =
            plans.into_iter().filter(|plan| choices(plan) != choices(&best.plan)).collect();
        best.lacks_stage = role.stage.is_none()
            && best.is_whole
            && subject.snippet.file.language == Language::Shader
            && live_stage().is_none();
        best.alternatives = alternatives;
        best
    }

    pub(super) fn new(subject: &Subject<'_>, outline: &Outline<'_>, plan: Plan) -> Self {
        let route = &subject.routes[plan.route];
        let settings = settings_for(subject, &plan);
        let own = subject.dressed.get(plan.without_build(), || {
            route.dress(&completed(subject, outline, plan.form), plan.stage, &settings)
        });
        let text = own.passage.text().to_owned();
        let excused = excused_codes(&plan, outline);
        let ignored: Vec<_> = settings.allowed().chain(excused.iter().copied()).collect();
        let mut gatherer = Gatherer::new(subject, outline, &plan, &settings, own);
        let survey = Survey::within(&text, plan.stage, &settings.options, &ignored, &mut gatherer);

        let passage = gatherer.passage(&survey);
        let Gatherer { leeway, failures, unseen, .. } = gatherer;
        let has_needed_loose_piece = leeway.has_needed_loose_piece.get();
        let excuse = leeway.excused.take().map(|(excuse, name)| excuse.reason(&name));
        let dormant = Arc::new(leeway.dormant);
        let failure = (!failures.is_empty()).then(|| "an include has failed".to_owned());
        let mut gap = unseen
            .into_iter()
            .next()
            .or(failure)
            .or(excuse)
            .or_else(|| gap_of(subject, &plan, &survey));
        let assembly = Assembly::new(subject.snippet.clone(), plan.stage, settings, passage);

        let most = assembly.settings.options.max_diagnostics;
        let mut obstacles: Vec<_> = (failures.iter().take(most))
            .map(|(site, cause)| Finding::error(Code::INCLUDE, site, plan.stage, "#include", cause))
            .collect();
        if obstacles.is_empty() {
            obstacles = missing_settings(&assembly, &survey, route);
        }
        let vulkan = vulkan_finding(&assembly, &survey);
        let is_for_vulkan = vulkan.is_some();
        if is_for_vulkan {
            gap = Some("it is written for Vulkan".to_owned());
        }
        obstacles.extend(vulkan);
        let mut findings = obstacles.clone();
        let upgrade = Upgrade::of(subject, &plan, &assembly, &survey);
        // What OpenGL says of a shader for Vulkan would only mislead.
        for (number, diagnostic) in survey.diagnostics.iter().enumerate().filter(|_| !is_for_vulkan)
        {
            if excused.contains(&diagnostic.code) || is_tools_pragma(subject, &assembly, diagnostic)
            {
                continue;
            }
            if is_made_good_in_another_build(&survey, diagnostic) {
                gap.get_or_insert_with(|| "it is complete only in some builds".to_owned());
                continue;
            }
            let advice =
                route.advice(diagnostic.code, assembly.spelling(diagnostic.location.range()));
            let finding = Finding::new(diagnostic, &[&assembly]);
            findings.extend(finding.map(|found| upgrade.advise(number, found).advised(advice)));
        }
        let is_whole =
            survey.mentions(&route.entry_points()).any(|at| assembly.place(at..at + 1).is_some());
        let assembly = Arc::new(assembly);
        Self {
            assembly,
            survey,
            findings,
            obstacles,
            gap,
            is_whole,
            lacks_stage: false,
            plan,
            alternatives: Vec::new(),
            dormant,
            has_needed_loose_piece,
        }
    }

    /// Whether the library would compile it.
    pub fn is_valid(&self) -> bool {
        let mut errors =
            self.survey.diagnostics.iter().filter(|found| found.severity == Severity::Error);
        errors.all(|error| ONLY_IN_A_SURVEY.iter().any(|code| code.name() == error.code))
    }

    /// A `#version` that a route or a head has got wrong ends the reading, and so hides any number.
    pub(super) fn error_count(&self) -> usize {
        let errors = self.findings.iter().filter(|finding| finding.is_error());
        let is_of_assumed_version = |error: &Finding| {
            let is_made_up = |at: usize| self.assembly.place(at..at + 1).is_none();
            error.code == Code::VERSION.name()
                && (self.plan.route > 0 || error.offset.is_some_and(is_made_up))
        };
        if errors.clone().any(is_of_assumed_version) { usize::MAX } else { errors.count() }
    }
}

/// The error for a shader that OpenGL refuses, and that has a word of Vulkan's.
fn vulkan_finding(assembly: &Assembly, survey: &Survey) -> Option<Finding> {
    let is_refused = survey.diagnostics.iter().any(|found| found.severity == Severity::Error);
    if !is_refused || !survey.spec().is_native() {
        return None;
    }
    let (word, range) = survey.vulkan_word()?;
    let origin = assembly.passage.origin(range).unwrap_or_else(|| assembly.root.start());
    let message = format!("`{word}` is Vulkan's, and Chamfer reads GLSL only for OpenGL and WebGL");
    Some(Finding::error(Code::NOT_READ, &origin, assembly.stage, word, &message))
}

/// For a reading in which all that is included is in sight, and no name is excused.
fn gap_of(subject: &Subject<'_>, plan: &Plan, survey: &Survey) -> Option<String> {
    let follows_bare_route =
        subject.routes[..plan.route].iter().any(|route| route.name().is_none());
    let reason = if survey.is_partial() && survey.text().contains(HOLE) {
        "a script decides a part of it"
    } else if survey.is_partial() {
        "not all that its `#if` groups need could be found"
    } else if plan.form != Form::Whole {
        "it is a piece, and no shader is seen to have it"
    } else if plan.head != Head::default() {
        "its version, extensions or precision are taken to come from a loose piece"
    } else if follows_bare_route {
        "it is valid only under a library that no call in sight names"
    } else {
        return None;
    };
    Some(reason.to_owned())
}
