//! Whether a shader file is for the web or for a native program, and so which spec it is held to.

use std::ffi::OsString;
use std::path::Path;

use crate::preprocess::stated_version;
use crate::project::Project;
use crate::project::files::{Language, Text, native_stage};
use crate::project::settings::Settings;
use crate::{Spec, Version};

/// The files that build native programs.
#[rustfmt::skip]
const BUILD_NAMES: [&str; 14] = [
    "CMakeLists.txt", "Cargo.toml", "meson.build", "premake5.lua", "xmake.lua", "SConstruct", "build.zig",
    "build.gradle", "build.gradle.kts", "pom.xml", "Android.mk", "Package.swift", "go.mod", "configure.ac",
];
const BUILD_EXTENSIONS: [&str; 5] = ["sln", "vcxproj", "csproj", "xcodeproj", "pro"];
/// Web projects have these too, so one that lies beside a `package.json` does not count.
const GENERAL_BUILD_NAMES: [&str; 3] = ["Makefile", "makefile", "GNUmakefile"];

struct IsWeb(bool);

/// Patterns for the names of the files that make a folder a native program's.
pub(super) fn build_patterns() -> impl Iterator<Item = String> {
    let names = BUILD_NAMES.iter().chain(&GENERAL_BUILD_NAMES).map(|&name| name.to_owned());
    names.chain(BUILD_EXTENSIONS.iter().map(|extension| format!("*.{extension}")))
}

impl Project {
    /// The native spec that a file gets by the `#version` of `text`, where the settings name none.
    pub fn native_spec(&self, file: &Text, text: &str, settings: &Settings) -> Option<Spec> {
        if settings.options.spec.is_some()
            || settings.is_detached
            || file.language != Language::Shader
        {
            return None;
        }
        let unstated = settings.is_desktop_by_default.then_some(Version::Glsl110);
        let version = stated_version(text).or_else(|| stated_version(&settings.prelude));
        let spec = Spec::default_for(version.or(unstated)?);
        (spec.is_native() && !self.is_web_folder(file.folder())).then_some(spec)
    }

    /// Whether a file is named for a stage that its project, a web one, cannot have. Such a file is
    /// some other tool's, and is read only on request.
    pub fn is_beyond_the_web(&self, file: &Text) -> bool {
        native_stage::from_extension(&file.path).is_some()
            && self.is_web_folder(file.folder())
            && !self.settings(file).is_ok_and(|settings| settings.is_native())
    }

    /// Whether a `package.json` at or above the folder is nearer than any native build file.
    fn is_web_folder(&self, folder: &Path) -> bool {
        let search = || {
            for above in folder.ancestors() {
                let names = self.disk.list(above);
                if names.iter().any(is_native_build_file) {
                    return false;
                }
                if self.manifest(above).is_some() {
                    return true;
                }
                if names.iter().any(|name| GENERAL_BUILD_NAMES.iter().any(|known| name == known)) {
                    return false;
                }
            }
            false
        };
        self.is_in_package(folder) && self.remember(folder, || IsWeb(search())).0
    }
}

fn is_native_build_file(name: &OsString) -> bool {
    let extension = Path::new(name).extension().unwrap_or_default();
    BUILD_NAMES.iter().any(|known| name == known)
        || BUILD_EXTENSIONS.iter().any(|&known| extension == known)
}
