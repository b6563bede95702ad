//! `chamfer batch`: one JSON request a line in, one JSON answer a line out.
//!
//! Every line that is not blank gets one answer, flushed before the next is read. Text is taken as
//! `shaderSource()` takes it, with none of the leniency that files get.

use std::collections::BTreeMap;
use std::io::{self, BufRead, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use chamfer::{
    Diagnostic, Diagnostics, Extension, Options, Output, Reflection, Spec, Stage, TranslateOptions,
};
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;

use crate::build::{Build, Product};
use crate::names::{Form, Named};
use crate::outcome::{Fault, Status};
use crate::terminal;

#[derive(Deserialize)]
#[serde(expecting = "an object")]
struct Request {
    id: Option<Box<RawValue>>,
    spec: Option<String>,
    extensions: Option<Vec<String>>,
    stage: Option<String>,
    source: Option<String>,
    vertex: Option<String>,
    fragment: Option<String>,
    to: Option<String>,
    optimize: Option<bool>,
    prefix: Option<String>,
    longest_name: Option<usize>,
}

#[derive(Default, Serialize)]
struct Answer {
    id: Option<Box<RawValue>>,
    ok: bool,
    log: String,
    diagnostics: Vec<Diagnostic>,
    /// Present only when the request is at fault, and not the shader.
    #[serde(skip_serializing_if = "Option::is_none")]
    error: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    reflection: Option<Reflection>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    code: BTreeMap<Stage, String>,
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    renamed: BTreeMap<String, String>,
}

pub fn run() -> Result<Status, Fault> {
    let mut out = io::stdout().lock();
    for line in io::stdin().lock().split(b'\n') {
        let line = line.map_err(|error| Fault::cannot("read", "standard input", error))?;
        if line.trim_ascii().is_empty() {
            continue;
        }
        let answer = answer(&line).unwrap_or_else(|error| refusal(&line, error));
        let json = terminal::json_line(&answer);
        match out.write_all(json.as_bytes()).and_then(|()| out.flush()) {
            Ok(()) => {}
            Err(error) if error.kind() == io::ErrorKind::BrokenPipe => break,
            Err(error) => return Err(Fault::cannot("write", "standard output", error)),
        }
    }
    Ok(Status::Valid)
}

fn answer(line: &[u8]) -> Result<Answer, String> {
    let request: Request = serde_json::from_slice(line).map_err(|error| error.to_string())?;
    let options = request.options()?;
    let mut how = TranslateOptions::default();
    how.optimize = request.optimize.unwrap_or_default();
    how.naming.prefix = request.prefix.clone().unwrap_or_default();
    how.naming.longest = request.longest_name;

    let sources = request.sources()?.into_iter().map(|(stage, text)| (stage, text, &options));
    let mut build = Build::new(sources.collect());
    let form = choice::<Form>("to", &request.to)?;
    let product = match form {
        Some(form) => build.produce(form, &how),
        None => build.check().map(|unit| Product { unit: Some(unit), code: Vec::new() }),
    };
    let mut answer = Answer {
        id: request.id.clone(),
        ok: product.is_some(),
        log: build.found().iter().map(Diagnostics::info_log).collect(),
        diagnostics: build.found().iter().flatten().cloned().collect(),
        ..Answer::default()
    };
    if let Some(Product { unit, code }) = product {
        if let (Some(unit), Some(target)) = (&unit, form.and_then(|it| it.target)) {
            answer.renamed = unit.renamed(target, &how).into_iter().collect();
        }
        // A shader that no program has room for still compiles, as it does in a browser.
        answer.reflection = unit.and_then(|unit| unit.reflect().ok());
        answer.code = code.into_iter().map(|(stage, code)| (stage, as_text(code))).collect();
    }
    Ok(answer)
}

/// The answer to a bad request. It still has the `id`, if the line is JSON enough to show one.
fn refusal(line: &[u8], error: String) -> Answer {
    #[derive(Deserialize)]
    struct Identified {
        id: Box<RawValue>,
    }
    Answer {
        id: serde_json::from_slice(line).ok().map(|Identified { id }| id),
        log: format!("ERROR: 0:0: '' : bad request: {error}\n"),
        error: Some(error),
        ..Answer::default()
    }
}

fn as_text(code: Output) -> String {
    match code {
        Output::Text(text) => text,
        binary => BASE64_STANDARD.encode(binary.into_bytes()),
    }
}

fn choice<T: Named>(field: &str, name: &Option<String>) -> Result<Option<T>, String> {
    name.as_deref().map(T::named).transpose().map_err(|error| format!("`{field}`: {error}"))
}

impl Request {
    fn options(&self) -> Result<Options, String> {
        let mut options = Options::default();
        options.spec = choice::<Spec>("spec", &self.spec)?;
        // A page enables many extensions that have no bearing on shaders.
        let names = self.extensions.iter().flatten();
        options.extensions = names.filter_map(|name| Extension::from_name(name)).collect();
        Ok(options)
    }

    fn sources(&self) -> Result<Vec<(Stage, &str)>, String> {
        match (choice("stage", &self.stage)?, &self.source, &self.vertex, &self.fragment) {
            (Some(stage), Some(source), None, None) => Ok(vec![(stage, source)]),
            (None, None, Some(vertex), Some(fragment)) => {
                Ok(vec![(Stage::Vertex, vertex), (Stage::Fragment, fragment)])
            }
            _ => Err("give either `stage` and `source`, or `vertex` and `fragment`".to_owned()),
        }
    }
}
