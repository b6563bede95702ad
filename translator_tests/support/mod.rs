//! Helpers that the topics share.

pub mod command;
pub mod corpus;
pub mod draw;
pub mod editor;
pub mod generate;
pub mod memory;
pub mod mutate;
pub mod pipes;
pub mod project;
pub mod run;
pub mod run_on_gl;
pub mod shader;
pub mod spirv;

use std::fs;
use std::path::Path;

/// The name and text of each file in a folder of the project, in order.
pub fn files_in(folder: &str) -> Vec<(String, String)> {
    let entries = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(folder)).unwrap();
    let mut files: Vec<_> = (entries.map(Result::unwrap))
        .map(|it| (it.file_name().into_string().unwrap(), fs::read_to_string(it.path()).unwrap()))
        .collect();
    assert!(!files.is_empty(), "{folder} is empty");
    files.sort();
    files
}
