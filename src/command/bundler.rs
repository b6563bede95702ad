//! What a bundler's plug-in asks about a project, while its files change.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::output::replace_all;
use super::{census, report, terminal, types};
use crate::host::Host;
use crate::project::agenda::Agenda;
use crate::project::fault::Fault;
use crate::project::files::{Text, identify, is_foreign};
use crate::project::printable::abridged;
use crate::project::review::{Catalogs, Coverage, Pace, Review, Reviewer};
use crate::project::settings::{Layer, Plugin};
use crate::project::trace::Traced;
use crate::project::{Finding, Project, minify};
use crate::{Options, Severity};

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

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Request {
    /// Forgets all that has been read.
    Start {
        root: PathBuf,
        plugin: Plugin,
    },
    /// `text` stands in place of the file's own.
    Check {
        file: PathBuf,
        text: Option<String>,
    },
    /// Looks at the disk again, and gives the files to check again.
    Refresh,
    /// `text` is that of `file`, with its includes in place.
    Minify {
        text: String,
        file: Option<PathBuf>,
    },
    WriteTypes {
        file: PathBuf,
    },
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
            Request::Check { file, text: None } => json!(self.check(file)?),
            Request::Check { file, text: Some(text) } => json!(self.check_as(file, text)?),
            Request::Refresh => json!(self.refresh()),
            Request::Minify { text, file: None } => json!(minify::alone(&text)),
            Request::Minify { text, file: Some(file) } => {
                json!(minify::bundled(&self.reviewer(), &self.read(&file)?, &text)?)
            }
            Request::WriteTypes { file } => {
                let output = types::output_for(&self.reviewer(), &self.read(&file)?)?;
                replace_all(self.project.host(), output.into_iter().collect())?;
                Value::Null
            }
        })
    }

    fn check(&mut self, path: PathBuf) -> Result<Vec<Problem>, Fault> {
        let Traced { value, trace } = Traced::of(|| {
            let file = self.read(&path)?;
            if is_foreign(&file) { Ok(Review::default()) } else { self.reviewer().review(&file) }
        });
        self.to_check.add_on_expiry(path, &trace);
        Ok(problems(&value?))
    }

    fn check_as(&mut self, path: PathBuf, text: String) -> Result<Vec<Problem>, Fault> {
        let file = self.read(&path)?.edited(text);
        let touched = [file.identity.clone()];
        self.project.hold(file.clone());
        self.catalogs.update(&self.project, &touched, Pace::Thorough);
        let review = self.reviewer().review(&file);
        self.project.release(&file.identity);
        self.catalogs.update(&self.project, &touched, Pace::Thorough);
        Ok(problems(&review?))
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
    let unread = review.shaders.iter().filter(is_unread).map(|(origin, coverage)| {
        let finding = census::shortfall(origin, coverage);
        problem(&Finding { severity: Severity::Warning, ..finding })
    });
    let mut problems: Vec<_> = review.all().map(problem).chain(unread).collect();
    // Many shaders and builds may have one mistake.
    let mut seen = HashSet::new();
    problems
        .retain(|found| seen.insert((found.file.clone(), found.line, found.column, found.code)));
    problems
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
