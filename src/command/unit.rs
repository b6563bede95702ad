//! One whole shader, or those of a program, as the files on a command line give them.

use std::path::Path;
use std::rc::Rc;
use std::sync::Arc;

use super::build::{Build, Source};
use crate::Stage;
use crate::api::BackEnds;
use crate::project::Finding;
use crate::project::assembly::Assembly;
use crate::project::fault::Fault;
use crate::project::files::{Text, native_stage};
use crate::project::review::{Entry, Reading, Reviewer};

/// One shader of a [`Unit`], with its prelude and includes in place.
pub struct Member {
    pub assembly: Arc<Assembly>,
    /// Why the text is not what a browser would get: a failed `#include`, or a missing setting.
    pub obstacles: Vec<Finding>,
    /// How many it declares with no location. `None` if it has errors.
    pub varyings: Option<usize>,
}

impl Member {
    /// It fails if some of the text is out of sight.
    pub fn new(reading: Reading) -> Result<Rc<Self>, Fault> {
        if let Some(gap) = reading.gap.as_ref().filter(|_| reading.obstacles.is_empty()) {
            return Err(Fault::cannot("translate", reading.assembly.root.file.path.display(), gap));
        }
        let is_valid = reading.obstacles.is_empty() && reading.is_valid();
        let varyings = is_valid.then(|| reading.survey.varying_count());
        Ok(Rc::new(Self { assembly: reading.assembly, obstacles: reading.obstacles, varyings }))
    }

    pub fn stage(&self) -> Stage {
        self.assembly.stage
    }

    pub fn is_native(&self) -> bool {
        self.assembly.settings.is_native()
    }

    pub fn path(&self) -> &Path {
        &self.assembly.root.file.path
    }
}

/// The shaders that are compiled and linked together.
pub struct Unit {
    /// In the order of the pipeline.
    members: Vec<Rc<Member>>,
    /// The one stage that gets code, if the others are there only to lay it out.
    subject: Option<Stage>,
}

impl Unit {
    pub fn new(mut members: Vec<Rc<Member>>, subject: Option<Stage>) -> Self {
        members.sort_by_key(|member| Stage::ALL.iter().position(|&stage| stage == member.stage()));
        Self { members, subject }
    }

    pub fn partnered(own: &Rc<Member>, partners: &[Rc<Member>]) -> Self {
        Self::new([own].into_iter().chain(partners).cloned().collect(), Some(own.stage()))
    }

    /// One file may hold both shaders of a program. `stage` overrules the settings.
    pub fn read<'a>(
        reviewer: &Reviewer<'_>,
        paths: impl IntoIterator<Item = &'a Path>,
        stage: Option<Stage>,
    ) -> Result<Self, Fault> {
        let files = paths.into_iter().map(|path| Text::read(reviewer.project().host(), path));
        let files = files.collect::<Result<Vec<_>, _>>()?;
        Self::from_texts(reviewer, &files, stage)
    }

    /// [`Self::read`] for files that have been read.
    pub fn from_texts(
        reviewer: &Reviewer<'_>,
        files: &[Arc<Text>],
        stage: Option<Stage>,
    ) -> Result<Self, Fault> {
        Self::from_readings(read_program(reviewer, files, stage)?)
    }

    /// It fails if some of their text is out of sight.
    pub fn from_readings(readings: Vec<Reading>) -> Result<Self, Fault> {
        let members = readings.into_iter().map(Member::new);
        Ok(Self::new(members.collect::<Result<_, _>>()?, None))
    }

    /// `None` if there are several.
    pub fn lone_shader(&self) -> Option<&Rc<Member>> {
        self.members.first().filter(|_| self.members.len() == 1)
    }

    pub fn is_native(&self) -> bool {
        self.members.iter().any(|member| member.is_native())
    }

    /// Gives what `work` makes, unless anything is in error, and all that was found.
    pub fn build<T>(
        &self,
        work: impl FnOnce(&mut Build<'_>) -> Option<T>,
    ) -> (Option<T>, Vec<Finding>) {
        let obstacles: Vec<_> =
            self.members.iter().flat_map(|member| member.obstacles.clone()).collect();
        if !obstacles.is_empty() {
            return (None, obstacles);
        }
        let shaders: Vec<_> = self.members.iter().map(|member| &*member.assembly).collect();
        let sources = shaders.iter().map(|shader| Source {
            stage: shader.stage,
            text: shader.text(),
            options: &shader.settings.options,
        });
        let mut build = Build::new(sources.collect(), self.subject, BackEnds::ALL);
        // A compute shader is a whole program.
        build.is_program |= shaders.iter().any(|shader| shader.stage == Stage::Compute);
        let made = work(&mut build);
        let mut findings = Vec::new();
        for diagnostics in build.found() {
            findings.extend(Finding::all(diagnostics, &shaders, |_| true));
        }
        // The settings may have made an error of a warning.
        let has_errors = findings.iter().any(Finding::is_error);
        (if has_errors { None } else { made }, findings)
    }
}

/// The shaders that the files hold. `stage` overrules the settings.
pub fn read_program(
    reviewer: &Reviewer<'_>,
    files: &[Arc<Text>],
    stage: Option<Stage>,
) -> Result<Vec<Reading>, Fault> {
    let entries: Vec<Entry> = files.iter().flat_map(|file| reviewer.shaders_in(file)).collect();
    let readings = entries.iter().map(|entry| reviewer.read(entry, stage));
    let mut readings = readings.collect::<Result<Vec<_>, _>>()?;
    let stages = settle_stages(&readings, files)?;
    for ((reading, entry), stage) in readings.iter_mut().zip(&entries).zip(stages) {
        // The prelude depends on the stage, so a wrong guess means putting it together again.
        if reading.assembly.stage != stage {
            *reading = reviewer.read(entry, Some(stage))?;
        }
    }
    Ok(readings)
}

/// The stage of each shader. In a program, one that is not known is the other's opposite, and if
/// neither is known the vertex shader comes first.
fn settle_stages(readings: &[Reading], files: &[Arc<Text>]) -> Result<Vec<Stage>, Fault> {
    let names = || {
        let names: Vec<_> = files.iter().map(|file| file.path.to_string_lossy()).collect();
        names.join(" and ")
    };
    let known_stage = |reading: &Reading| (!reading.lacks_stage).then_some(reading.assembly.stage);
    let known: Vec<_> = readings.iter().map(known_stage).collect();
    let is_native = readings.iter().any(|reading| reading.survey.spec().is_native());
    let has_new_stage = known.iter().flatten().any(|&stage| native_stage::is_native(stage));
    if known.len() > 1 && has_new_stage || known.len() > 2 && is_native {
        return distinct_stages(readings);
    }
    match known[..] {
        [None] if is_native => {
            Err(Fault::cannot("tell the stage of", files[0].path.display(), "pass --stage"))
        }
        [None] => {
            let advice = "pass --stage vertex or --stage fragment";
            Err(Fault::cannot("tell the stage of", files[0].path.display(), advice))
        }
        [Some(only)] => Ok(vec![only]),
        [Some(one), Some(other)] if one == other => Err(Fault(format!(
            "{} are both {one} shaders; a program needs one of each stage",
            names()
        ))),
        [Some(Stage::Fragment), _] | [_, Some(Stage::Vertex)] => {
            Ok(vec![Stage::Fragment, Stage::Vertex])
        }
        [_, _] => Ok(vec![Stage::Vertex, Stage::Fragment]),
        _ => Err(Fault(format!(
            "expected one shader or two, found {} in {}",
            readings.len(),
            names()
        ))),
    }
}

/// The stages of a program that is more than a vertex and a fragment shader. Nothing is guessed.
fn distinct_stages(readings: &[Reading]) -> Result<Vec<Stage>, Fault> {
    let mut stages = Vec::new();
    for reading in readings {
        let name = reading.assembly.root.file.path.display();
        let stage = reading.assembly.stage;
        if reading.lacks_stage {
            let advice = "give it that stage's extension, such as .vert or .geom";
            return Err(Fault::cannot("tell the stage of", name, advice));
        }
        if stages.contains(&stage) {
            let rule = "a program takes one file for each stage";
            return Err(Fault(format!("{name} is a second {stage} shader; {rule}")));
        }
        stages.push(stage);
    }
    Ok(stages)
}
