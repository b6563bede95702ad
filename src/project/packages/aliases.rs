//! Short names for a project's own folders, such as `@/`.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::manifest::{read_json, wildcard};
use super::{Specifier, with_extension};
use crate::project::Project;

pub(super) const CONFIG_NAMES: [&str; 2] = ["tsconfig.json", "jsconfig.json"];
/// How many files one `tsconfig.json` may bring in. It ends a cycle of `extends` too.
const MOST_CONFIGS: usize = 16;

/// What frameworks and their templates set up, from the folder of `package.json`.
const USUAL: [(&str, &[&str]); 7] = [
    ("@/*", &["src/*", "*", "app/*"]),
    ("~/*", &["src/*", "*", "app/*"]),
    ("@@/*", &["*"]),
    ("~~/*", &["*"]),
    ("$lib", &["src/lib"]),
    ("$lib/*", &["src/lib/*"]),
    ("src/*", &["src/*"]),
];

/// A `*` in the target stands for what the pattern's does.
#[derive(Clone)]
pub(super) struct Alias {
    pub pattern: String,
    pub folder: PathBuf,
    pub target: String,
}

impl Alias {
    fn path_for(&self, name: &str) -> Option<PathBuf> {
        Some(self.folder.join(self.target.replacen('*', wildcard(&self.pattern, name)?, 1)))
    }
}

/// What the `tsconfig.json` of a folder sets up, the best fit first.
struct Configured(Vec<Alias>);

impl Project {
    /// The paths that a name stands for by the project's configuration, in the order to try them.
    pub(super) fn configured_paths(&self, folder: &Path, name: &str) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        if let Some(build) = self.build(folder) {
            paths.extend(build.aliases.iter().filter_map(|alias| alias.path_for(name)));
        }
        for above in folder.ancestors() {
            let configured = self.remember(above, || self.read_aliases(above));
            paths.extend(configured.0.iter().filter_map(|alias| alias.path_for(name)));
        }
        paths
    }

    /// The paths that a name stands for by convention, in the order to try them.
    pub(super) fn usual_paths(&self, folder: &Path, name: &str) -> Vec<PathBuf> {
        let mut paths = Vec::new();
        for (pattern, targets) in USUAL {
            let Some(rest) = wildcard(pattern, name) else { continue };
            for manifest in self.manifests(folder) {
                let path_of = |target: &&str| manifest.folder.join(target.replace('*', rest));
                paths.extend(targets.iter().map(path_of));
            }
        }
        paths
    }

    fn read_aliases(&self, folder: &Path) -> Configured {
        let mut aliases = Vec::new();
        let mut files = CONFIG_NAMES.map(|name| folder.join(name)).to_vec();
        for number in 0..MOST_CONFIGS {
            let Some(file) = files.get(number).and_then(|path| self.locate_file(path)) else {
                continue;
            };
            if let (Some(config), Some(folder)) = (read_json(self, &file), file.parent()) {
                aliases.extend(aliases_in(&config["compilerOptions"], folder));
                files.extend(related(&config).filter_map(|name| self.config_named(folder, name)));
            }
        }
        // The pattern that has the most before its `*` wins.
        let fixed_length = |alias: &Alias| alias.pattern.find('*').unwrap_or(usize::MAX);
        aliases.sort_by_key(|alias| std::cmp::Reverse(fixed_length(alias)));
        Configured(aliases)
    }

    fn config_named(&self, folder: &Path, name: &str) -> Option<PathBuf> {
        let path = match Specifier::of(name) {
            Specifier::Package { name, path } => self.package(folder, name)?.folder?.join(path),
            _ => folder.join(name),
        };
        let paths = [path.clone(), with_extension(&path, "json"), path.join(CONFIG_NAMES[0])];
        paths.iter().find_map(|path| self.locate_file(path))
    }
}

fn aliases_in(options: &Value, folder: &Path) -> Vec<Alias> {
    let base_url = options["baseUrl"].as_str();
    let folder = folder.join(base_url.unwrap_or_default());
    let alias = |pattern: &str, target: &str| Alias {
        pattern: pattern.to_owned(),
        folder: folder.clone(),
        target: target.to_owned(),
    };
    let mut aliases = Vec::new();
    for (pattern, targets) in options["paths"].as_object().into_iter().flatten() {
        aliases.extend(strings(targets).map(|target| alias(pattern, target)));
    }
    aliases.extend(base_url.map(|_| alias("*", "*")));
    aliases
}

/// The names of the configurations that one extends or refers to.
fn related(config: &Value) -> impl Iterator<Item = &str> {
    let references = config["references"].as_array().into_iter().flatten();
    strings(&config["extends"]).chain(references.filter_map(|entry| entry["path"].as_str()))
}

/// Of a string, or of a list of them.
fn strings(value: &Value) -> impl Iterator<Item = &str> {
    value.as_array().into_iter().flatten().chain([value]).filter_map(Value::as_str)
}
