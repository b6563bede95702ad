//! `chamfer batch`: one JSON request a line in, one JSON answer a line out.
//!
//! Every line that is not blank gets one answer, flushed before the next is read. Text is taken as
//! `shaderSource()` takes it, with none of the leniency that files get.

mod minify;
mod request;

use std::io::BufRead;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};
use serde_json::value::{RawValue, to_raw_value};

use self::request::{Request, Shaders};
use super::build::{Build, Product, Source};
use super::form::{Family, Form};
use super::report;
use super::status::Status;
use super::terminal::{self, Printer};
use super::translation::Translation;
use super::unit::{Member, Unit};
use crate::api::BackEnds;
use crate::diagnostic::LogLine;
use crate::host::Host;
use crate::project::fault::Fault;
use crate::project::files::{Language, Text};
use crate::project::review::{Catalogs, Entry, Reviewer};
use crate::project::{Finding, Project};
use crate::{Diagnostics, Options, Output, Reflection, Severity, Spec, Stage};

#[derive(Default, Serialize)]
struct Answer {
    id: Option<Box<RawValue>>,
    ok: bool,
    log: String,
    /// Those of a shader that is put together have a `file` too.
    diagnostics: Vec<Box<RawValue>>,
    /// Present only when the request is at fault, and not the shader.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reflection: Option<Reflection>,
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_object")]
    code: Vec<(Stage, String)>,
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_object")]
    renamed: Vec<(String, String)>,
    #[serde(skip_serializing_if = "Vec::is_empty", serialize_with = "as_object")]
    trace: Vec<(Stage, String)>,
}

fn as_object<S: serde::Serializer>(
    pairs: &[(impl Serialize, String)],
    serializer: S,
) -> Result<S::Ok, S::Error> {
    serializer.collect_map(pairs.iter().map(|(key, value)| (key, value)))
}

pub fn run(host: &Arc<dyn Host>) -> Result<Status, Fault> {
    let mut output = Printer::stdout(&**host);
    for line in host.stdin().split(b'\n') {
        let line = line.map_err(|error| Fault::cannot("read", "standard input", error))?;
        if line.trim_ascii().is_empty() {
            continue;
        }
        output.print(answer_line(host, &line))?;
        if output.is_closed {
            break;
        }
    }
    Ok(Status::Valid)
}

/// Answers one request as `chamfer batch` does. Both are JSON.
///
/// The host is asked only for what is in the request's `include` folders.
pub fn answer_line(host: &Arc<dyn Host>, request: &[u8]) -> String {
    let outcome = Request::parse(request).and_then(|request| answer(host, request));
    terminal::json_line(&outcome.unwrap_or_else(|error| refusal(request, error)))
}

/// The same answer as [`answer_line`], or `None` unless the request is sound, has plain text, and
/// asks for no other code than ESSL or GLSL that is not made smaller. A program that calls only this
/// links a small part of the library. It is `None` for a spec that the build lacks, too.
///
/// Each of `texts` stands in for the request's text of that stage, which may then be empty. That
/// spares it the way through JSON.
pub fn answer_line_for_gl(request: &[u8], texts: &[(Stage, &str)]) -> Option<String> {
    let request = Request::parse(request).ok().filter(|request| !request.needs_assembly())?;
    let translation = request.translation().ok()?;
    let is_for_gl = |form: Form| matches!(form.family, Family::Essl | Family::Glsl);
    let optimizes = translation.optimize || translation.passes.is_some() || translation.minify;
    if optimizes || !translation.reflected_form().is_none_or(is_for_gl) {
        return None;
    }
    if request.spec().ok()?.is_some_and(Spec::is_left_out) {
        return None;
    }
    let mut shaders = request.shaders().ok()?;
    for own in &mut shaders.texts {
        *own = texts.iter().copied().find(|(stage, _)| *stage == own.0).unwrap_or(*own);
    }
    let options = request.options(&translation).ok()?;
    let answer = answer_as_given(&shaders, &options, &translation, BackEnds::GL);
    Some(terminal::json_line(&Answer { id: request.id, ..answer }))
}

fn answer(host: &Arc<dyn Host>, request: Request) -> Result<Answer, String> {
    let translation = request.translation()?;
    let shaders = request.shaders()?;
    let answer = if translation.minify {
        minify::answer(host, &request, &translation).map_err(|Fault(message)| message)?
    } else if request.needs_assembly() {
        let project = Project::new(host, translation.compile_options(), request.layer()?);
        answer_assembled(&project, &shaders, &translation).map_err(|Fault(message)| message)?
    } else {
        answer_as_given(&shaders, &request.options(&translation)?, &translation, BackEnds::ALL)
    };
    Ok(Answer { id: request.id, ..answer })
}

/// The texts go to the compiler as they are.
fn answer_as_given(
    shaders: &Shaders<'_>,
    options: &Options,
    translation: &Translation,
    back_ends: BackEnds,
) -> Answer {
    let sources = shaders.texts.iter().map(|&(stage, text)| Source { stage, text, options });
    let mut build = Build::new(sources.collect(), shaders.subject, back_ends);
    build.is_program = shaders.is_program;
    let made = results(&mut build, translation).unwrap_or_default();
    Answer {
        log: build.found().iter().map(Diagnostics::info_log).collect(),
        diagnostics: build.found().iter().flatten().map(as_json).collect(),
        ..made
    }
}

/// Under macros, a preset or includes. Places are still those of the request's own text.
fn answer_assembled(
    project: &Project,
    shaders: &Shaders<'_>,
    translation: &Translation,
) -> Result<Answer, Fault> {
    let catalogs = Catalogs::default();
    let reviewer = Reviewer::new(project, &catalogs);
    let mut members = Vec::new();
    for (stage, entry) in entries_of(&reviewer, shaders) {
        members.push(Member::new(reviewer.read(&entry, Some(stage))?)?);
    }
    let unit = Unit::new(members, shaders.subject);
    let (made, findings) = unit.build(|build| {
        build.is_program = shaders.is_program;
        results(build, translation)
    });
    Ok(with_findings(made.unwrap_or_default(), &findings))
}

/// The request's texts as a project's shaders.
fn entries_of(reviewer: &Reviewer<'_>, shaders: &Shaders<'_>) -> Vec<(Stage, Entry)> {
    let mut entries = Vec::new();
    for &(stage, text) in &shaders.texts {
        let name = format!("<{stage}>").into();
        let file = Text::new(reviewer.project().host(), name, Language::Shader, text.to_owned());
        entries.extend(reviewer.shaders_in(&file).into_iter().map(|entry| (stage, entry)));
    }
    entries
}

fn with_findings(answer: Answer, findings: &[Finding]) -> Answer {
    Answer {
        log: findings.iter().map(|finding| format!("{}\n", finding.log)).collect(),
        diagnostics: findings.iter().map(report::json_entry).map(as_json).collect(),
        ..answer
    }
}

/// The part of an answer that only a valid shader gets.
fn results(build: &mut Build<'_>, translation: &Translation) -> Option<Answer> {
    let how = translation.translate_options();
    let form = translation.reflected_form();
    let Product { compiled, code, bound } = build.produce_to_reflect(form, &how)?;
    let mut answer = Answer { ok: true, ..Answer::default() };
    // Without `to`, another option may have had code made, but only to learn what it binds.
    if translation.to.is_some() {
        answer.code = by_stage(code);
    }
    let Some(compiled) = compiled else { return Some(answer) };
    let target = form.and_then(|form| form.target);
    if let Some(target) = target {
        answer.renamed = compiled.renamed(target, &how);
    }
    // A shader that no program has room for still compiles, as it does in a browser.
    answer.reflection = compiled.reflect(target, &how, &bound, build.back_ends).ok();
    if translation.print_after_passes {
        answer.trace = by_stage(build.trace(&compiled, &how)?);
    }
    Some(answer)
}

/// The answer to a bad request. It still has the `id`, if the line is JSON enough to show one.
fn refusal(line: &[u8], error: String) -> Answer {
    #[derive(Deserialize)]
    struct Identified {
        id: Box<RawValue>,
    }
    let log = LogLine::new(Severity::Error, (0, 0), "", &format!("bad request: {error}"));
    Answer {
        id: serde_json::from_slice(line).ok().map(|Identified { id }| id),
        log: format!("{log}\n"),
        error: Some(error),
        ..Answer::default()
    }
}

/// Binary code is given in Base64.
fn by_stage(code: Vec<(Stage, Output)>) -> Vec<(Stage, String)> {
    let as_text = |(stage, code)| match code {
        Output::Text(text) => (stage, text),
        binary => (stage, BASE64_STANDARD.encode(binary.into_bytes())),
    };
    code.into_iter().map(as_text).collect()
}

fn as_json(diagnostic: impl Serialize) -> Box<RawValue> {
    to_raw_value(&diagnostic).expect("every map has strings for keys")
}
