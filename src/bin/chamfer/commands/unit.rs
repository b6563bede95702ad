//! One whole shader, or the two of a program, as the files on a command line give them.

use std::path::Path;
use std::sync::Arc;

use chamfer::{Diagnostics, Stage};

use crate::build::Build;
use crate::finding::Finding;
use crate::outcome::Fault;
use crate::project::{Project, Text};
use crate::review::{read, unknown_stage};
use crate::source::{Assembly, Snippet};

/// One shader, or a vertex shader and then a fragment shader.
pub struct Unit(pub Vec<Assembly>);

impl Unit {
    /// One file may hold both shaders of a program.
    pub fn read<'a>(
        project: &Project,
        paths: impl IntoIterator<Item = &'a Path>,
    ) -> Result<Self, Fault> {
        Self::of(project, &paths.into_iter().map(Text::read).collect::<Result<Vec<_>, _>>()?)
    }

    pub fn of(project: &Project, files: &[Arc<Text>]) -> Result<Self, Fault> {
        let names =
            files.iter().map(|it| it.path.display().to_string()).collect::<Vec<_>>().join(" and ");
        let snippets: Vec<_> = files.iter().flat_map(Snippet::all_in).collect();
        if snippets.iter().any(|it| !it.holes.is_empty()) {
            return Err(Fault::cannot(
                "translate",
                names,
                "the script decides a part of the shader",
            ));
        }
        let readings =
            snippets.iter().map(|it| read(project, it, None)).collect::<Result<Vec<_>, _>>()?;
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
        let mut shaders = Vec::new();
        for ((reading, snippet), stage) in readings.into_iter().zip(&snippets).zip(stages) {
            let is_right = reading.assembly.stage == stage;
            shaders.push(
                if is_right { reading } else { read(project, snippet, Some(stage))? }.assembly,
            );
        }
        shaders.sort_by_key(|it| it.stage);
        Ok(Self(shaders))
    }

    /// Gives what `work` makes, unless that or an `#include` has failed, and all that was found.
    pub fn build<T>(
        &self,
        work: impl FnOnce(&mut Build<'_>) -> Option<T>,
    ) -> (Option<T>, Vec<Finding>) {
        let failures = self.0.iter().flat_map(|shader| {
            shader.failures.iter().map(|it| Finding::of_failed_include(shader, it))
        });
        let failures: Vec<_> = failures.collect();
        if !failures.is_empty() {
            return (None, failures);
        }
        let mut build = Build::new(
            self.0.iter().map(|it| (it.stage, it.text.as_str(), &it.settings.options)).collect(),
        );
        let (made, shaders): (_, Vec<_>) = (work(&mut build), self.0.iter().collect());
        let locate = |found: &Diagnostics| Finding::all(found, &shaders, |_| true);
        let findings: Vec<_> = build.found().iter().flat_map(locate).collect();
        (made.filter(|_| !findings.iter().any(Finding::is_error)), findings)
    }
}
