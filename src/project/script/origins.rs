//! The package or the shader file that a name in a script stands for.

use std::path::{Path, PathBuf};

use crate::project::Project;
use crate::project::files::{PACKAGES, Text, stage};
use crate::project::packages::Specifier;

/// The files in which libraries are copied into a project, by the first word of their names.
#[rustfmt::skip]
const COPIES: [(&str, &str); 7] = [
    ("three", "three"), ("p5", "p5"), ("babylon", "babylonjs"), ("pixi", "pixi.js"),
    ("regl", "regl"), ("twgl", "twgl.js"), ("postprocessing", "postprocessing"),
];
/// A shorter file of such a name is the project's own, in bytes.
const SMALLEST_COPY: usize = 100 << 10;
/// What may follow that word.
const BUILDS: [&str; 10] =
    ["js", "mjs", "min", "module", "esm", "max", "full", "legacy", "core", "webgpu"];
/// What stands before a package's name in the address of a file of it.
#[rustfmt::skip]
const STORES: [&str; 7] = [
    "/node_modules/", "/npm/", "//unpkg.com/", "//esm.sh/", "//esm.run/", "//cdn.skypack.dev/", "npm:",
];

/// Whether the file is a library's build that was copied into the project.
pub fn is_copy(file: &Text) -> bool {
    let name = file.identity.file_name().unwrap_or_default().to_string_lossy();
    let is_build = name.ends_with(".min.js") || file.content.len() >= SMALLEST_COPY;
    is_build && copied_package(&name).is_some()
}

/// The package that an import loads. A script's own `./postprocessing.js` is none.
pub fn imported_package<'s>(
    project: &Project,
    importer: &Text,
    specifier: &'s str,
) -> Option<&'s str> {
    let package = package(specifier)?;
    let is_path = matches!(Specifier::of(specifier), Specifier::Relative | Specifier::Rooted(_));
    let file = || project.find(&project.resolve_import(importer.folder(), specifier)?)?.ok();
    let is_own =
        is_path && !specifier.contains(PACKAGES) && file().is_some_and(|file| !is_copy(&file));
    (!is_own).then_some(package)
}

fn package(address: &str) -> Option<&str> {
    let stored = STORES.iter().find_map(|store| Some(address.rsplit_once(store)?.1));
    match Specifier::of(stored.unwrap_or(address)) {
        Specifier::Package { name, .. } if !name.is_empty() => Some(without_version(name)),
        _ => copied_package(address),
    }
}

/// The `src` of a `<script>` is a path even where it looks like a package's name.
pub fn loaded_package(address: &str) -> Option<&str> {
    let is_path =
        address.ends_with(".js") && matches!(Specifier::of(address), Specifier::Package { .. });
    copied_package(address).or_else(|| package(address).filter(|_| !is_path))
}

fn without_version(name: &str) -> &str {
    let end = name.char_indices().skip(1).find(|&(_, letter)| matches!(letter, '@' | '?'));
    end.map_or(name, |(end, _)| &name[..end])
}

fn copied_package(address: &str) -> Option<&'static str> {
    let file = address.split('?').next()?.rsplit('/').next()?;
    let mut words = file.split(['.', '-']);
    let first = words.next()?;
    let is_version = |word: &str| word.trim_start_matches(['r', 'v']).parse::<u32>().is_ok();
    let is_build =
        file.contains('.') && words.all(|word| BUILDS.contains(&word) || is_version(word));
    let (_, package) = COPIES.iter().find(|(name, _)| name.eq_ignore_ascii_case(first))?;
    is_build.then_some(package)
}

/// The identity of the shader file that a script names.
pub fn shader_file(project: &Project, script: &Text, name: &str) -> Option<PathBuf> {
    let path = name.split('?').next()?;
    let folder = script.folder();
    if stage::is_shader_name(Path::new(path)) {
        // A path that is fetched counts from the page, which is in some folder above.
        let served =
            || project.resolve_import(folder, &format!("/{}", path.trim_start_matches("./")));
        let found = project
            .resolve_import(folder, name)
            .or_else(|| project.locate_file(&folder.join(path)));
        return found.or_else(served).filter(|identity| stage::is_shader_name(identity));
    }
    // A build may turn each shader file into a script beside it.
    let stem = path.strip_suffix(".js").filter(|stem| stem.starts_with('.'))?;
    let has_extension = stage::is_shader_name(Path::new(stem));
    let source = if has_extension { stem.to_owned() } else { format!("{stem}.glsl") };
    let found = project.locate_file(&folder.join(source))?;
    let is_built = ["js", "ts"].iter().any(|extension| {
        project.locate_file(&folder.join(format!("{stem}.{extension}"))).is_some()
    });
    (!is_built).then_some(found)
}
