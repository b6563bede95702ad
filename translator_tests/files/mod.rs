//! The command line on shaders as people keep them: in pieces, under a prelude, in other files.

mod bundlers;
mod copies;
mod depfiles;
mod disk;
mod embedded;
mod extensions;
mod fixing;
mod folders;
mod glslang;
mod glslify;
mod groups;
mod holes;
mod includes;
mod libraries;
mod options;
mod partners;
mod pieces;
mod plugin;
mod preprocessed;
mod presets;
mod scripts;
mod scripts_destinations;
mod scripts_limits;
mod services;
mod settings;
mod stages;
mod summary;
mod types;

use crate::support::project::Project;

/// What `check` prints of these files in the short format.
fn check(arguments: &str, files: &[(&str, &str)]) -> String {
    let run = Project::with(files).run(&format!("check --format short {arguments}"));
    format!("{}{}", run.text(), run.stderr)
}

/// The same without the summary. The run may fail only for what it prints.
fn findings(arguments: &str, files: &[(&str, &str)]) -> String {
    let run = Project::with(files).run(&format!("check --format short {arguments}"));
    assert_eq!(run.status, i32::from(run.text().contains(": error")), "{run}");
    run.text().to_owned()
}
