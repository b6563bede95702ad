//! A snippet read in one way, and the best of the ways to read it.

use std::fmt::Write;
use std::sync::Arc;

use foldhash::HashSet;

use super::gather::Gatherer;
use super::missing::missing_settings;
use super::plan::{Form, Head, Plan, Role, Subject};
use crate::analysis::Survey;
use crate::diagnostic::Code;
use crate::preprocess::{Assumption, HOLE, version_line};
use crate::project::assembly::Assembly;
use crate::project::files::{Language, stage};
use crate::project::finding::Finding;
use crate::project::outline::Outline;
use crate::project::passage::Passage;
use crate::project::settings::Settings;
use crate::{Diagnostic, Severity};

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
/// What the library takes of a shader by itself, though no browser could use that.
const ONLY_IN_A_SURVEY: [Code; 2] = [Code::DOUBLE_UNDERSCORE, Code::RESOURCE_LIMIT];
/// What follows `precision highp` in an assumed head, in ESSL 3.00. ESSL 1.00 needs the first alone.
#[rustfmt::skip]
const WITHOUT_DEFAULT_PRECISION: [&str; 14] = [
    "float", "sampler3D", "sampler2DArray", "sampler2DShadow", "samplerCubeShadow", "sampler2DArrayShadow",
    "isampler2D", "isampler3D", "isamplerCube", "isampler2DArray",
    "usampler2D", "usampler3D", "usamplerCube", "usampler2DArray",
];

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
    /// The names that only other builds declare.
    pub(super) dormant: HashSet<String>,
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
            || stage::from_content(|words| best.survey.mentions(words).next().is_some());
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
        let mut excused = excused_codes(&plan, outline);
        let ignored: Vec<_> = settings.allowed().chain(excused.iter().copied()).collect();
        let mut gatherer = Gatherer::new(subject, outline, &plan, &settings, own);
        let survey = Survey::within(&text, plan.stage, &settings.options, &ignored, &mut gatherer);

        let passage = gatherer.passage(&survey);
        let Gatherer { leeway, failures, unseen, .. } = gatherer;
        let has_needed_loose_piece = leeway.has_needed_loose_piece.get();
        let excuse = leeway.excused.take().map(|(excuse, name)| excuse.reason(&name));
        let dormant = leeway.dormant;
        // Each build may have a `main` or a `return` of its own.
        excused.extend(leeway.has_dormant_return.then_some(Code::RETURN.name()));
        excused.extend(dormant.contains("main").then_some(Code::MAIN.name()));
        let gap = unseen.into_iter().next().or(excuse).or_else(|| gap_of(&plan, &survey));
        let assembly =
            Assembly { root: subject.snippet.clone(), stage: plan.stage, settings, passage };

        let most = assembly.settings.options.max_diagnostics;
        let mut obstacles: Vec<_> = (failures.iter().take(most))
            .map(|(site, cause)| Finding::error(Code::INCLUDE, site, plan.stage, "#include", cause))
            .collect();
        if obstacles.is_empty() {
            obstacles = missing_settings(&assembly, &survey, route);
        }
        let mut findings = obstacles.clone();
        for diagnostic in &survey.diagnostics {
            if !excused.contains(&diagnostic.code)
                && !is_tools_pragma(subject, &assembly, diagnostic)
            {
                let advice =
                    route.advice(diagnostic.code, assembly.spelling(diagnostic.location.range()));
                findings.extend(
                    Finding::new(diagnostic, &[&assembly]).map(|finding| finding.advised(advice)),
                );
            }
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

fn settings_for(subject: &Subject<'_>, Plan { head, stage_macros, .. }: &Plan) -> Settings {
    let mut settings = subject.settings.clone();
    for Assumption { name, value } in stage_macros {
        settings.defines.insert(name.clone(), value.map(|number| number.to_string()));
    }
    let mut text = String::new();
    if head.is_essl_300 {
        text += "#version 300 es\n";
    }
    if head.has_extensions {
        text += "#extension all : warn\n";
    }
    if head.has_precision {
        let count = if head.is_essl_300 { WITHOUT_DEFAULT_PRECISION.len() } else { 1 };
        for name in &WITHOUT_DEFAULT_PRECISION[..count] {
            let _ = writeln!(text, "precision highp {name};");
        }
    }
    settings.prelude.insert_str(version_line(&settings.prelude).unwrap_or(0), &text);
    settings
}

/// The subject's text, in a function if it belongs in one. A string may leave braces to others.
fn completed(subject: &Subject<'_>, outline: &Outline<'_>, form: Form) -> Passage {
    let own = &subject.bundled.passage;
    let is_string = subject.snippet.file.language != Language::Shader;
    let may_be_open = form != Form::Whole && is_string;
    let is_statements = form == Form::Statements;
    let to_open = usize::from(is_statements) + if may_be_open { outline.stray_braces } else { 0 };
    // After globals, it is a hole that begins the function.
    let hole = outline.last_global.and_then(|from| Some(from + own.text()[from..].find(HOLE)?));
    let opening = hole.map_or(0, |at| at + HOLE.len_utf8());
    let mut passage = own.part(0..opening);
    if to_open > 0 {
        let braces = "{".repeat(to_open);
        passage.push_made_up(&format!("\nvoid chamfer_piece() {braces}\n#line 1\n"));
    }
    passage.push_part(own, opening..own.text().len());
    if may_be_open {
        passage.push_made_up(&"\n#endif".repeat(outline.open_ifs));
    }
    // How many braces are open may depend on the build, and a hole closes any number.
    if may_be_open && outline.open_braces > 0 {
        passage.push_made_up(&format!("\n{HOLE}"));
    } else if is_statements {
        passage.push_made_up("\n\n}");
    }
    passage
}

fn excused_codes(plan: &Plan, outline: &Outline<'_>) -> Vec<&'static str> {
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

/// For a reading in which all that is included is in sight, and no name is excused.
fn gap_of(plan: &Plan, survey: &Survey) -> Option<String> {
    let reason = if survey.is_partial() {
        "a script decides a part of it"
    } else if plan.form != Form::Whole {
        "it is a piece, and no shader is seen to have it"
    } else if plan.head != Head::default() {
        "its version, extensions or precision are taken to come from a loose piece"
    } else {
        return None;
    };
    Some(reason.to_owned())
}

/// Whether it warns of a pragma that a tool reads: one that tells the stage, or that has a name
/// which the project's scripts know, or that is in a shader which unseen code puts together.
fn is_tools_pragma(subject: &Subject<'_>, assembly: &Assembly, diagnostic: &Diagnostic) -> bool {
    if diagnostic.code != Code::UNKNOWN_PRAGMA.name() {
        return false;
    }
    let pragma = assembly.spelling(diagnostic.location.range());
    let argument = pragma.trim_start_matches("pragma").trim_start();
    let rest = argument.trim_start_matches(|c: char| c.is_ascii_alphanumeric() || c == '_');
    let name = &argument[..argument.len() - rest.len()];
    let catalog = subject.catalog;
    stage::is_stage_pragma(&format!("#{pragma}"))
        || rest.starts_with(':')
        || catalog.words.contains(name)
        || catalog.macros.contains(name)
}
