//! Minifies a shader with what its project says of it.

mod browser;
mod inline;
mod sought;
mod tools;

use std::sync::Arc;

use self::tools::ProjectTools;
use super::fault::Fault;
use super::files::Text;
use super::named::Named;
use super::review::{Entry, Prospects, Reviewer};
use super::settings::Settings;
use super::settings::library::BuiltIn;
use crate::analysis::minify::{Depth, Setting, minify};
use crate::preprocess::{HOLE, stated_version};
use crate::{Options, Shader, Spec, Stage};

const STAGES: [Stage; 2] = [Stage::Vertex, Stage::Fragment];

/// What the caller knows that the project does not.
#[derive(Clone, Copy, Default)]
pub struct Assurances {
    /// Whether the text goes to `shaderSource` as it is. `None` leaves that to the evidence.
    pub is_final: Option<bool>,
    /// The page may enable any extension, whatever the settings list.
    pub has_open_extensions: bool,
}

/// A snippet, with the files that it includes written out.
pub fn snippet(
    reviewer: &Reviewer<'_>,
    entry: &Entry,
    stage: Stage,
    assurances: Assurances,
) -> Result<String, Fault> {
    let prospects = reviewer.prospects(entry)?;
    let text = inline::with_includes(reviewer.project(), &prospects, &entry.snippet)?;
    let refusal = |cause| Fault::cannot("minify", entry.snippet.file.path.display(), cause);
    if text.contains(HOLE) {
        return Err(refusal("a part of it is out of sight"));
    }
    if is_native(&text, &prospects.settings) {
        return Err(refusal("the minifier knows only the languages of WebGL"));
    }
    Ok(with_prospects(&text, Some(stage), &prospects, assurances))
}

/// `expanded` is what a bundler has made of the shader file. It may be a piece.
pub fn bundled(reviewer: &Reviewer<'_>, file: &Arc<Text>, expanded: &str) -> Result<String, Fault> {
    let [entry] = &reviewer.shaders_in(file)[..] else { return Ok(alone(expanded)) };
    let mut prospects = reviewer.prospects(entry)?;
    let stage = prospects.settings.stage.or(entry.snippet.stage);
    // The settings tell what the page will do. A build that did it too would differ from a plain one.
    let has_defines = !std::mem::take(&mut prospects.settings.defines).is_empty();
    let assurances =
        Assurances { is_final: has_defines.then_some(false), has_open_extensions: true };
    Ok(with_prospects(expanded, stage, &prospects, assurances))
}

/// A text of which nothing is known. Unless it is a valid shader, only comments and white space go.
pub fn alone(text: &str) -> String {
    let setting = Setting::new(&sought::AnyLibrary);
    let options = Settings::new(Options::for_verdict(), [].into_iter()).options;
    if is_valid(text, None, &options) {
        minify_and_check(text, &setting, &options)
    } else {
        minify(text, &setting, Depth::Spacing)
    }
}

fn with_prospects(
    text: &str,
    stage: Option<Stage>,
    prospects: &Prospects<'_>,
    assurances: Assurances,
) -> String {
    if prospects.is_edited || is_native(text, &prospects.settings) {
        return text.to_owned();
    }
    let settings = &prospects.settings;
    let gets_prelude = prospects.has_preset() || !settings.prelude.is_empty();
    // A script that changes an included file's text is not seen to change anything.
    let is_sought =
        || !sought::by_scripts(text, |word| prospects.is_set_by_script(word)).is_empty();
    let seems_final = || prospects.is_sent_as_it_is && !is_sought() || is_finished(text, settings);
    let is_final = !gets_prelude && assurances.is_final.unwrap_or_else(seems_final);
    let tools = ProjectTools::new(prospects);
    let mut setting = if is_final { Setting::for_final_text() } else { Setting::new(&tools) };
    setting.is_part = prospects.is_part;
    setting.stage = stage;
    setting.defines = settings.defines.clone();
    if is_final {
        setting.predefined = browser::language_macros(text);
    }
    if settings.lists_extensions && !assurances.has_open_extensions {
        setting.predefined.extend(browser::extension_macros(text, prospects, is_final));
    }
    minify_and_check(text, &setting, &settings.options)
}

fn is_native(text: &str, settings: &Settings) -> bool {
    let version = stated_version(text).or_else(|| stated_version(&settings.prelude));
    settings.is_native() || version.is_some_and(|version| Spec::default_for(version).is_native())
}

/// Whether it has what an engine puts before a shader, and so has been through that engine.
fn is_finished(text: &str, settings: &Settings) -> bool {
    let built_in = BuiltIn::choices().map(|(_, library)| library.evidence());
    let own = settings.libraries.values().map(|library| &library.evidence);
    own.chain(built_in).flat_map(|evidence| &evidence.finished).any(|sign| sign.is_in(text))
}

/// A shorter text may still pass one of the language's limits, such as that on an expression's depth.
fn minify_and_check(text: &str, setting: &Setting<'_>, options: &Options) -> String {
    let minified = minify(text, setting, Depth::Full);
    if is_valid(&minified, setting.stage, options) {
        return minified;
    }
    let spaced = minify(text, setting, Depth::Spacing);
    if is_valid(&spaced, setting.stage, options) { spaced } else { minified }
}

fn is_valid(text: &str, stage: Option<Stage>, options: &Options) -> bool {
    let mut stages = STAGES.into_iter().filter(|&other| stage.is_none_or(|stage| stage == other));
    stages.any(|stage| Shader::compile(text, stage, options).is_ok())
}
