//! What a bundler's plug-in asks about a project, while its files change.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::output::replace_all;
use super::{census, report, terminal, types};
use crate::diagnostic::Code;
use crate::host::Host;
use crate::project::agenda::Agenda;
use crate::project::fault::Fault;
use crate::project::files::{Language, Text, identify, is_foreign, shortened};
use crate::project::includes::plugin::{self, Expansion};
use crate::project::includes::unserved_pragma;
use crate::project::passage::{Origin, Passage};
use crate::project::printable::abridged;
use crate::project::review::{Catalogs, Coverage, Pace, Review, Reviewer};
use crate::project::settings::{Layer, Plugin};
use crate::project::trace::Traced;
use crate::project::{Finding, Project, minify};
use crate::{Options, Severity, Stage};

/// The part of the npm package's Vite plug-in that is in Rust.
///
/// Its requests and answers are JSON. They are for the package of the same version, and may change
/// in any release.
pub struct Bundler {
    project: Project,
    catalogs: Catalogs,
    /// The files whose verdicts may have changed, by the names that they were asked about.
    to_check: Agenda<PathBuf>,
}

/// A `text` stands in place of its file's own, and the file then need not exist.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    /// Forgets all that has been read.
    Start {
        root: PathBuf,
        plugin: Plugin,
    },
    /// Looks at the disk again, and gives the files to check again.
    Refresh,
    Expand {
        file: PathBuf,
        text: Option<String>,
    },
    Check {
        file: PathBuf,
        text: Option<String>,
    },
    /// `expanded` is what has come of `file`.
    Minify {
        expanded: String,
        file: Option<PathBuf>,
    },
    WriteTypes {
        file: PathBuf,
    },
}

/// A shader file as the plug-in exports it.
#[derive(Serialize)]
struct Expanded {
    text: String,
    included: Vec<String>,
    /// What keeps the text from being whole.
    failures: Vec<Problem>,
    repeats: Vec<Problem>,
    /// What is left for a tool that the project does not seem to have.
    unserved: Vec<Problem>,
}

#[derive(Serialize)]
struct Problem {
    is_error: bool,
    code: &'static str,
    message: String,
    file: String,
    line: usize,
    /// From 0, in UTF-16, as in a source map.
    column: usize,
    /// As `check` prints it.
    report: String,
}

impl Bundler {
    /// One that has read nothing yet.
    pub fn new(host: &Arc<dyn Host>) -> Self {
        let mut project = Project::new(host, Options::for_verdict(), Layer::default());
        project.is_started_anywhere = true;
        Self { project, catalogs: Catalogs::default(), to_check: Agenda::default() }
    }

    /// The answer has either a `value`, or a `fault` to show to the user.
    pub fn answer(&mut self, request: &str) -> String {
        let request = serde_json::from_str(request).map_err(|error| Fault(error.to_string()));
        terminal::json_line(&match request.and_then(|request| self.carry_out(request)) {
            Ok(value) => json!({"value": value}),
            Err(Fault(message)) => json!({"fault": abridged(&message)}),
        })
    }

    fn carry_out(&mut self, request: Request) -> Result<Value, Fault> {
        Ok(match request {
            Request::Start { root, plugin } => {
                *self = Self::new(&self.project.disk.host);
                self.project.folders = vec![identify(self.project.host(), &root)];
                self.project.plugin = Some(plugin);
                Value::Null
            }
            Request::Refresh => json!(self.refresh()),
            Request::Expand { file, text } => json!(self.expand(&self.text_of(&file, text)?)?),
            Request::Check { file, text: None } => json!(self.check(file)?),
            Request::Check { file, text } => json!(self.check_held(self.text_of(&file, text)?)?),
            Request::Minify { expanded, file: None } => json!(minify::alone(&expanded)),
            Request::Minify { expanded, file: Some(file) } => {
                json!(minify::bundled(&self.reviewer(), &self.read(&file)?, &expanded)?)
            }
            Request::WriteTypes { file } => {
                let output = types::output_for(&self.reviewer(), &self.read(&file)?)?;
                replace_all(self.project.host(), output.into_iter().collect())?;
                Value::Null
            }
        })
    }

    fn expand(&self, file: &Arc<Text>) -> Result<Expanded, Fault> {
        let project = &self.project;
        let settings = project.settings(file)?;
        let options = project.plugin.clone().unwrap_or_default();
        let Expansion { passage, files, failures, repeats } =
            plugin::expand(project, &settings, &options, &Passage::whole(file));
        let unserved = unserved_pragma(project, &settings, &passage).map(|origin| {
            (origin, "the project has no tool that carries out glslify's pragmas".to_owned())
        });
        Ok(Expanded {
            text: passage.text().to_owned(),
            included: files.iter().map(|file| file.identity.to_string_lossy().into()).collect(),
            failures: of_includes(Severity::Error, &failures),
            repeats: of_includes(Severity::Warning, &repeats),
            unserved: of_includes(Severity::Warning, unserved.as_slice()),
        })
    }

    fn check(&mut self, path: PathBuf) -> Result<Vec<Problem>, Fault> {
        let Traced { value, trace } = Traced::of(|| self.problems_of(&self.read(&path)?));
        self.to_check.add_on_expiry(path, &trace);
        value
    }

    fn check_held(&mut self, file: Arc<Text>) -> Result<Vec<Problem>, Fault> {
        let touched = [file.identity.clone()];
        let file = self.project.hold(file);
        self.catalogs.update(&self.project, &touched, Pace::Thorough);
        let problems = self.problems_of(&file);
        self.project.release(&file.identity);
        self.catalogs.update(&self.project, &touched, Pace::Thorough);
        problems
    }

    fn problems_of(&self, file: &Arc<Text>) -> Result<Vec<Problem>, Fault> {
        Ok(if is_foreign(file) { Vec::new() } else { problems(&self.reviewer().review(file)?) })
    }

    fn text_of(&self, path: &Path, text: Option<String>) -> Result<Arc<Text>, Fault> {
        let Some(text) = text else { return self.read(path) };
        let host = self.project.host();
        Ok(Text::new(host, shortened(host, path), Language::Shader, text))
    }

    fn refresh(&mut self) -> Vec<String> {
        self.catalogs.drop_unused();
        self.project.recheck();
        self.catalogs.update(&self.project, &[], Pace::Thorough);
        self.to_check.take_due().iter().map(|path| path.to_string_lossy().into_owned()).collect()
    }

    fn read(&self, path: &Path) -> Result<Arc<Text>, Fault> {
        let missing = || Err(Fault::cannot("read", path.display(), "it is no file"));
        self.project.find(path).unwrap_or_else(missing)
    }

    fn reviewer(&self) -> Reviewer<'_> {
        Reviewer::new(&self.project, &self.catalogs)
    }
}

/// A shader that could not be made out is a warning here: nothing is known to be wrong with it.
fn problems(review: &Review) -> Vec<Problem> {
    let is_unread = |(_, coverage): &&(_, Coverage)| matches!(coverage, Coverage::Unread(_));
    let as_warning = |(origin, coverage): &(Origin, Coverage)| Finding {
        severity: Severity::Warning,
        ..census::shortfall(origin, coverage)
    };
    let unread: Vec<_> = review.shaders.iter().filter(is_unread).map(as_warning).collect();
    // Many shaders and builds may have one mistake.
    let mut seen = HashSet::new();
    let mut problems = Vec::new();
    for finding in review.all().chain(&unread) {
        let place = &finding.place;
        if seen.insert((&place.file.identity, place.range.start, finding.code)) {
            problems.push(problem(finding));
        }
    }
    problems
}

fn of_includes(severity: Severity, found: &[(Origin, String)]) -> Vec<Problem> {
    let finding = |(site, cause): &(Origin, String)| Finding {
        severity,
        ..Finding::error(Code::INCLUDE, site, Stage::Fragment, "#include", cause)
    };
    found.iter().take(Options::DEFAULT_MAX_DIAGNOSTICS).map(|one| problem(&finding(one))).collect()
}

fn problem(finding: &Finding) -> Problem {
    let place = &finding.place;
    let color = false;
    Problem {
        is_error: finding.is_error(),
        code: finding.code,
        message: abridged(&finding.message),
        file: place.file.identity.to_string_lossy().into_owned(),
        line: place.line(),
        column: place.file.utf16_column(place.range.start),
        report: report::for_people(finding, color),
    }
}
