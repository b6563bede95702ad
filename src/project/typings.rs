//! A shader file's `.d.ts`, with which a wrong name of a uniform is an error in TypeScript.
//!
//! Only the names in a shader are written there, and those are words in both languages.

use std::collections::{BTreeMap, BTreeSet};
use std::path::PathBuf;
use std::sync::Arc;

use super::fault::Fault;
use super::files::Text;
use super::review::{Reading, Reviewer};
use crate::analysis::SettableKind;

/// The first line. A file without it is the user's own.
pub const MARK: &str = "// Written by `chamfer types` from the shader beside it. Edits are lost.";

/// Each list of names: its kind, its type's name, and the call that takes them.
const NAME_TYPES: [(SettableKind, &str, &str); 3] = [
    (SettableKind::Uniform, "UniformName", "getUniformLocation"),
    (SettableKind::Attribute, "AttributeName", "getAttribLocation"),
    (SettableKind::Block, "BlockName", "getUniformBlockIndex"),
];

/// `a.frag.d.ts` for `a.frag`, which is where TypeScript looks.
pub fn path_for(file: &Text) -> PathBuf {
    let mut path = file.path.clone().into_os_string();
    path.push(".d.ts");
    path.into()
}

/// It has what the file and its includes declare in any build, and not what a library adds.
pub fn of(reviewer: &Reviewer<'_>, file: &Arc<Text>) -> Result<String, Fault> {
    let mut typings = Typings::default();
    let mut has_fitted = true;
    reviewer.for_each_build(file, &mut |reading| has_fitted &= typings.add(reading, file))?;
    if !has_fitted {
        let cause = "its uniforms have too many parts";
        return Err(Fault::cannot("write the types of", file.path.display(), cause));
    }
    Ok(typings.text())
}

#[derive(Default)]
struct Typings {
    build_count: usize,
    uniforms: BTreeMap<String, Uniform>,
    paths: BTreeSet<(SettableKind, String)>,
}

#[derive(Default)]
struct Uniform {
    /// How many builds have it.
    build_count: usize,
    values: BTreeSet<String>,
}

impl Typings {
    /// Says whether the build's names could be listed.
    fn add(&mut self, reading: &Reading, file: &Text) -> bool {
        let Some(settables) = reading.survey.settables() else { return false };
        self.build_count += 1;
        for settable in settables {
            let origin = reading.assembly.passage.origin(settable.range);
            let is_own = origin.is_some_and(|origin| {
                let is_within = origin.is_in(file) || origin.chain().any(|site| site.is_in(file));
                is_within && !origin.is_chunk()
            });
            if !is_own {
                continue;
            }
            self.paths.extend(settable.paths.into_iter().map(|path| (settable.kind, path)));
            if settable.kind == SettableKind::Uniform {
                let uniform = self.uniforms.entry(settable.name).or_default();
                uniform.build_count += 1;
                uniform.values.insert(settable.value);
            }
        }
        true
    }

    fn text(&self) -> String {
        let mut text = format!("{MARK}\n\ndeclare const source: string;\nexport default source;\n");
        text += "\n/** The value of each uniform. */\nexport type Uniforms = {\n";
        for (name, Uniform { build_count, values }) in &self.uniforms {
            let optional = if *build_count < self.build_count { "?" } else { "" };
            let values: Vec<_> = values.iter().map(String::as_str).collect();
            text += &format!("  {name}{optional}: {};\n", values.join(" | "));
        }
        // TypeScript lets any name pass for `{}`.
        if self.uniforms.is_empty() {
            text += "  [name: symbol]: never;\n";
        }
        text += "};\n";
        for (kind, type_name, call) in NAME_TYPES {
            let paths = self.paths.iter().filter(|(of, _)| *of == kind);
            let names: String = paths.map(|(_, path)| format!("\n  | `{path}`")).collect();
            let names = if names.is_empty() { " never" } else { &names };
            text += &format!("\n/** What `{call}` takes. */\nexport type {type_name} ={names};\n");
        }
        text
    }
}
