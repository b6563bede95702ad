//! One whole shader, or the two of a program, as the files on a command line give them.

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use chamfer::{Diagnostics, Stage};

use crate::build::Build;
use crate::finding::Finding;
use crate::outcome::Fault;
use crate::project::{Project, Text};
use crate::review::{Reading, missing_settings, read, unknown_stage};
use crate::source::{Assembly, Snippet};

/// A shader that has been put together.
pub struct Member {
    pub assembly: Assembly,
    /// Why the text is not what a browser would get.
    pub obstacles: Vec<Finding>,
    /// How many it declares. `None` if it has errors.
    pub varyings: Option<usize>,
}

impl Member {
    pub fn new(reading: Reading) -> Rc<Self> {
        let mut obstacles = Finding::of_failed_includes(&reading.assembly, |_| true);
        if obstacles.is_empty() {
            obstacles = missing_settings(&reading);
        }
        let is_valid = obstacles.is_empty() && reading.is_valid();
        let varyings = is_valid.then(|| reading.survey.varying_count());
        Rc::new(Self { assembly: reading.assembly, obstacles, varyings })
    }

    pub fn stage(&self) -> Stage {
        self.assembly.stage
    }

    pub fn path(&self) -> &Path {
        &self.assembly.root().file.path
    }
}

pub struct Unit {
    /// One shader, or a vertex shader and then a fragment shader.
    members: Vec<Rc<Member>>,
    /// The stage that is there only to lay out the other.
    partner: Option<Stage>,
}

impl Unit {
    pub fn new(mut members: Vec<Rc<Member>>, partner: Option<Stage>) -> Self {
        members.sort_by_key(|it| it.stage());
        Self { members, partner }
    }

    pub fn partnered(own: &Rc<Member>, partner: &Rc<Member>) -> Self {
        Self::new(vec![own.clone(), partner.clone()], Some(partner.stage()))
    }

    /// One file may hold both shaders of a program. `stage` overrules the settings.
    pub fn read<'a>(
        project: &Project,
        paths: impl IntoIterator<Item = &'a Path>,
        stage: Option<Stage>,
    ) -> Result<Self, Fault> {
        let files = paths.into_iter().map(Text::read).collect::<Result<Vec<_>, _>>()?;
        Self::of(project, &files, stage)
    }

    pub fn of(project: &Project, files: &[Arc<Text>], stage: Option<Stage>) -> Result<Self, Fault> {
        let names =
            files.iter().map(|it| it.path.display().to_string()).collect::<Vec<_>>().join(" and ");
        let mut snippets = Vec::new();
        for file in files {
            snippets.extend(whole_snippets(file)?);
        }
        let readings =
            snippets.iter().map(|it| read(project, it, stage)).collect::<Result<Vec<_>, _>>()?;
        let stages: Vec<_> =
            readings.iter().map(|it| (!it.lacks_stage).then_some(it.assembly.stage)).collect();
        let stages = match stages[..] {
            [None] => return Err(unknown_stage(&files[0])),
            [Some(only)] => vec![only],
            [Some(one), Some(other)] if one == other => {
                return Err(Fault(format!(
                    "{names} are both {one} shaders; a program needs one of each stage"
                )));
            }
            [Some(Stage::Fragment), _] | [_, Some(Stage::Vertex)] => {
                vec![Stage::Fragment, Stage::Vertex]
            }
            [_, _] => vec![Stage::Vertex, Stage::Fragment],
            _ => {
                return Err(Fault(format!(
                    "expected one shader or two, found {} in {names}",
                    stages.len()
                )));
            }
        };
        let mut members = Vec::new();
        for ((mut reading, snippet), stage) in readings.into_iter().zip(&snippets).zip(stages) {
            if reading.assembly.stage != stage {
                reading = read(project, snippet, Some(stage))?;
            }
            members.push(Member::new(reading));
        }
        Ok(Self::new(members, None))
    }

    /// `None` if there are two.
    pub fn lone_shader(&self) -> Option<&Rc<Member>> {
        self.members.first().filter(|_| self.members.len() == 1)
    }

    pub fn shader_count(&self) -> usize {
        self.members.len()
    }

    /// Gives what `work` makes, unless anything is in error, and all that was found.
    pub fn build<T>(
        &self,
        work: impl FnOnce(&mut Build<'_>) -> Option<T>,
    ) -> (Option<T>, Vec<Finding>) {
        let obstacles: Vec<_> = self.members.iter().flat_map(|it| it.obstacles.clone()).collect();
        if !obstacles.is_empty() {
            return (None, obstacles);
        }
        let shaders: Vec<_> = self.members.iter().map(|it| &it.assembly).collect();
        let sources = shaders.iter().map(|it| (it.stage, it.text.as_str(), &it.settings.options));
        let mut build = Build::new(sources.collect(), self.partner);
        let made = work(&mut build);
        let locate = |found: &Diagnostics| Finding::all(found, &shaders, |_| true);
        let findings: Vec<_> = build.found().iter().flat_map(locate).collect();
        (made.filter(|_| !findings.iter().any(Finding::is_error)), findings)
    }
}

/// The shaders of a file, if all of their text is known.
pub fn whole_snippets(file: &Arc<Text>) -> Result<Vec<Arc<Snippet>>, Fault> {
    let snippets = Snippet::all_in(file);
    if snippets.iter().any(|it| !it.holes.is_empty()) {
        let cause = "the script decides a part of the shader";
        return Err(Fault::cannot("translate", file.path.display(), cause));
    }
    Ok(snippets)
}
