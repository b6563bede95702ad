//! The file that an import names, by the rules of Node and of bundlers.

use std::path::{Path, PathBuf};

use serde_json::Value;

use super::manifest::wildcard;
use crate::project::Project;

/// Tried after a name, and after a folder's `index`.
#[rustfmt::skip]
const EXTENSIONS: [&str; 12] =
    ["js", "ts", "jsx", "tsx", "mjs", "mts", "cjs", "cts", "vue", "glsl", "vert", "frag"];
/// TypeScript imports a file by the name that it has once it is compiled.
const SOURCES: [(&str, &str); 5] =
    [("js", "ts"), ("js", "tsx"), ("jsx", "tsx"), ("mjs", "mts"), ("cjs", "cts")];
/// The conditions of `exports` that hold in a build for the browser.
const CONDITIONS: [&str; 6] = ["source", "browser", "import", "module", "default", "require"];
/// The fields that name a package's entry.
const ENTRY_FIELDS: [&str; 3] = ["source", "module", "main"];
/// Where a package that has not been built has its entry.
const UNBUILT_ENTRY: &str = "src/index";
/// The folders that development servers serve at `/`, beside the root itself.
const SERVED: [&str; 3] = ["", "public", "static"];

/// What kind of name an import has.
pub enum Specifier<'a> {
    Relative,
    /// What follows the `/`.
    Rooted(&'a str),
    Url,
    /// Or an alias. `path` is what follows the name and its `/`.
    Package {
        name: &'a str,
        path: &'a str,
    },
}

impl<'a> Specifier<'a> {
    pub fn of(text: &'a str) -> Self {
        let first = text.split('/').next().unwrap_or_default();
        // One letter before the colon is a drive.
        if text.starts_with("//") || first.find(':').is_some_and(|scheme| scheme > 1) {
            return Self::Url;
        }
        match first {
            "." | ".." => Self::Relative,
            "" => Self::Rooted(text.trim_start_matches('/')),
            _ => {
                let mut slashes = text.match_indices('/').map(|(at, _)| at);
                let end = slashes.nth(usize::from(text.starts_with('@'))).unwrap_or(text.len());
                Self::Package { name: &text[..end], path: text[end..].trim_start_matches('/') }
            }
        }
    }
}

/// With an extension added to any that it has.
pub fn with_extension(path: &Path, extension: &str) -> PathBuf {
    let mut name = path.as_os_str().to_owned();
    name.extend([".", extension].map(std::ffi::OsStr::new));
    name.into()
}

impl Project {
    /// The identity of the file that an import in `folder` names: by a relative path, an alias or a
    /// package, with the extensions and `index` files that bundlers try, and without its `?raw`.
    pub fn resolve_import(&self, folder: &Path, specifier: &str) -> Option<PathBuf> {
        let paths = self.paths_named(folder, without_loaders(specifier));
        paths.iter().find_map(|path| self.module_file(path).or_else(|| self.entry_of(path)))
    }

    /// The paths that a name may stand for, in the order to try them, with no extension added.
    pub fn paths_named(&self, folder: &Path, specifier: &str) -> Vec<PathBuf> {
        match Specifier::of(specifier) {
            Specifier::Relative => vec![folder.join(specifier)],
            Specifier::Rooted(path) => self.served_paths(folder, path),
            Specifier::Url => Vec::new(),
            Specifier::Package { name, path } => {
                let mut paths = self.configured_paths(folder, specifier);
                if let Some(own) = self.manifests(folder).first().filter(|_| name.starts_with('#'))
                {
                    let targets = mapped(&own.fields["imports"], specifier);
                    paths.extend(targets.iter().map(|target| own.folder.join(target)));
                }
                paths.extend(self.package_paths(folder, name, path));
                paths.extend(self.usual_paths(folder, specifier));
                paths
            }
        }
    }

    /// Only the server's command says which folder is its root, so each that may be is tried.
    fn served_paths(&self, folder: &Path, path: &str) -> Vec<PathBuf> {
        let top = self.manifests(folder).last().map(|outermost| outermost.folder.clone());
        let top = top.unwrap_or_else(|| self.root_above(folder));
        let roots = folder.ancestors().take_while(|above| above.starts_with(&top));
        roots.flat_map(|root| SERVED.map(|served| root.join(served).join(path))).collect()
    }

    fn package_paths(&self, folder: &Path, name: &str, path: &str) -> Vec<PathBuf> {
        let Some(root) = self.package(folder, name).and_then(|package| package.folder) else {
            return Vec::new();
        };
        let mut targets = self.manifest(&root).map_or(Vec::new(), |manifest| {
            let exports = &manifest.fields["exports"];
            match path {
                "" => targets(exports.get(".").unwrap_or(exports), ""),
                _ => mapped(exports, &format!("./{path}")),
            }
        });
        targets.push(path.to_owned());
        targets.extend(path.is_empty().then(|| UNBUILT_ENTRY.to_owned()));
        targets.iter().map(|target| root.join(target)).collect()
    }

    fn module_file(&self, path: &Path) -> Option<PathBuf> {
        let compiled_as = |(output, _): &&(&str, &str)| path.extension() == Some(output.as_ref());
        let sources = SOURCES.iter().filter(compiled_as).map(|(_, own)| path.with_extension(own));
        // A path that ends in `..` or `/` can only be a folder.
        let last = path.as_os_str().as_encoded_bytes().last();
        let extensions = EXTENSIONS.iter().filter(|_| !matches!(last, Some(b'.' | b'/' | b'\\')));
        let mut others = sources.chain(extensions.map(|extension| with_extension(path, extension)));
        self.locate_file(path).or_else(|| others.find_map(|other| self.locate_file(&other)))
    }

    /// The file that stands for a folder.
    fn entry_of(&self, folder: &Path) -> Option<PathBuf> {
        let folder = self.locate_folder(folder)?;
        let manifest = self.manifest(&folder);
        let field = |name| manifest.as_ref()?.fields[name].as_str();
        let entries = ENTRY_FIELDS.into_iter().filter_map(field).chain(["."]);
        entries.map(|entry| folder.join(entry)).find_map(|entry| {
            self.module_file(&entry).or_else(|| self.module_file(&entry.join("index")))
        })
    }
}

/// Without what says how to load the file: webpack's `raw-loader!`, Parcel's `bundle-text:`, a query.
fn without_loaders(specifier: &str) -> &str {
    let name = specifier.rsplit('!').next().unwrap_or(specifier);
    let name = name.split('?').next().unwrap_or(name);
    match name.split_once(':') {
        Some((_, path)) if path.starts_with('.') => path,
        _ => name,
    }
}

/// The targets that a table of `exports` or `imports` has for a name.
fn mapped(table: &Value, name: &str) -> Vec<String> {
    let entries = table.as_object().into_iter().flatten();
    let fitting = entries.filter_map(|(pattern, entry)| Some((wildcard(pattern, name)?, entry)));
    let best = fitting.min_by_key(|(rest, _)| rest.len());
    best.map_or(Vec::new(), |(rest, entry)| targets(entry, rest))
}

/// The paths of one entry, with `rest` for their `*`. The JSON reader bounds the depth.
fn targets(entry: &Value, rest: &str) -> Vec<String> {
    let choices: Vec<_> = match entry {
        Value::String(path) => return vec![path.replacen('*', rest, 1)],
        Value::Array(fallbacks) => fallbacks.iter().collect(),
        _ => CONDITIONS.iter().filter_map(|condition| entry.get(condition)).collect(),
    };
    choices.into_iter().flat_map(|choice| targets(choice, rest)).collect()
}
