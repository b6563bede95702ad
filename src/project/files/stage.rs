//! Tells which stage a file is written for, and which names go together.

use std::borrow::Cow;
use std::ops::Range;
use std::path::Path;

use super::words::{word_ranges, words_of};
use super::{Text, code_words, directives, mentions};
use crate::Stage;

/// What shows that a shader is of a stage.
struct Signs {
    stage: Stage,
    /// The words for it in names. Those that go together, as `vs` and `fs` do, have the same index.
    names: &'static [&'static str],
    /// Words for it that as often mean something else.
    loose_names: &'static [&'static str],
    /// The words that only its shaders use.
    words: &'static [&'static str],
}

#[rustfmt::skip]
const SIGNS: [Signs; 2] = [
    Signs {
        stage: Stage::Vertex,
        names: &["vert", "vertex", "vs", "vsh", "glslv", "vshader", "vertexshader"],
        loose_names: &["vp"],
        words: &["attribute", "gl_Position", "gl_PointSize", "gl_VertexID", "gl_InstanceID"],
    },
    Signs {
        stage: Stage::Fragment,
        names: &["frag", "fragment", "fs", "fsh", "glslf", "fshader", "fragmentshader"],
        loose_names: &["fp", "pixel", "ps"],
        words: &["discard", "gl_FragColor", "gl_FragData", "gl_FragCoord", "gl_FragDepth",
                 "gl_FragDepthEXT", "gl_FrontFacing", "gl_PointCoord", "dFdx", "dFdy", "fwidth"],
    },
];

/// Extensions that say that a file is a shader, but not of which stage.
const NEUTRAL_EXTENSIONS: [&str; 5] = ["glsl", "essl", "glsles", "shader", "fx"];
/// The loose names that are extensions too.
const LOOSE_EXTENSIONS: [&str; 2] = ["vp", "fp"];
/// What stands between the words of a file's name.
const SEPARATORS: [char; 3] = ['.', '_', '-'];
/// The names that are nouns too, as in `moveVertex` or `vertex_tools`.
const NOUNS: [&str; 2] = ["vertex", "fragment"];
/// The pragmas by which editors and compilers are told the stage.
const PRAGMAS: [&str; 4] = ["stage", "shader_stage", "vscode_glsllint_stage", "glsllint_stage"];
/// What a macro or a folder that stands for a stage may have beside the word for that.
#[rustfmt::skip]
const FILLERS: [&str; 13] = [
    "shader", "shaders", "stage", "type", "program", "is", "in", "compile", "compiling", "build",
    "building", "gl", "glsl",
];

/// The extensions of shader files, in small letters.
pub fn extensions() -> impl Iterator<Item = &'static str> {
    let staged = SIGNS.iter().flat_map(|signs| signs.names).copied();
    NEUTRAL_EXTENSIONS.into_iter().chain(staged).chain(LOOSE_EXTENSIONS)
}

pub fn is_shader_name(path: &Path) -> bool {
    extension_of(path).is_some_and(|extension| extensions().any(|known| known == extension))
}

/// The stage that a name gives for sure: by the extension, as in `a.vert`, or by the word before a
/// neutral one, as in `a.vert.glsl`, `a_vs.glsl`, `BlurFS.glsl` and `skyVertexShader.glsl`.
pub fn from_name(path: &Path) -> Option<Stage> {
    let extension = extension_of(path)?;
    if LOOSE_EXTENSIONS.contains(&extension.as_str()) {
        return loosely_called(&extension);
    }
    if !NEUTRAL_EXTENSIONS.contains(&extension.as_str()) {
        return called(&extension);
    }
    let stem = path.file_stem()?.to_string_lossy();
    let last_part = stem.rsplit(SEPARATORS).next()?;
    if !last_part.ends_with(char::is_alphabetic) {
        return None;
    }
    let words = words_of(&stem);
    match &words[..] {
        [.., word, last] if last == "shader" => before_shader(word),
        [.., last] if NOUNS.contains(&last.as_str()) && last.len() < last_part.len() => None,
        [.., last] => called(last),
        [] => None,
    }
}

/// The stage that a shader file's path gives. What helpers are called too, such as `vs_blur.glsl`
/// or `frag/blur.glsl`, counts only for a whole shader of one stage.
pub fn from_path(file: &Text) -> Option<Stage> {
    if let Some(stage) = from_name(&file.path) {
        return Some(stage);
    }
    let name = words_of(&file.path.file_stem()?.to_string_lossy());
    let prefix = name.first().filter(|word| !NOUNS.contains(&word.as_str()));
    let folder = file.folder().file_name().unwrap_or_default().to_string_lossy();
    let firm = prefix.and_then(|word| called(word)).or_else(|| from_label(&folder, called));
    let hinted = firm.or_else(|| agreed(name.iter().filter_map(|word| loosely_called(word))))?;

    let code = code_words(&file.content);
    let tests_stage = |line: Range<usize>| {
        file.content[line].split(is_not_in_word).any(|word| from_macro(word).is_some())
    };
    if !code.contains("main") || directives(&file.content).into_iter().any(tests_stage) {
        return None;
    }
    let shown = from_content(|words| words.iter().any(|word| code.contains(word)));
    (firm.is_some() || shown.is_none_or(|shown| shown == hinted)).then_some(hinted)
}

/// By a line such as `#pragma stage : vert` or `#pragma shader_stage(vertex)`, if all agree.
pub fn from_pragma(text: &str) -> Option<Stage> {
    from_pragma_with(text, loosely_called)
}

pub(super) fn from_pragma_with(text: &str, stage_of: fn(&str) -> Option<Stage>) -> Option<Stage> {
    if !mentions(text, "pragma") || !mentions(text, "stage") {
        return None;
    }
    let values = directives(text).into_iter().filter_map(|line| pragma_value(&text[line]));
    agreed(values.filter_map(|value| stage_of(&value.to_ascii_lowercase())))
}

/// `directive` is from its `#` on.
pub fn is_stage_pragma(directive: &str) -> bool {
    pragma_value(directive).is_some()
}

fn pragma_value(directive: &str) -> Option<&str> {
    let mut words = directive.split(is_not_in_word).filter(|word| !word.is_empty());
    let is_of_stage = words.next()? == "pragma" && PRAGMAS.contains(&words.next()?);
    is_of_stage.then(|| words.next().unwrap_or_default())
}

/// The stage that a macro selects in a file that has both: `VERTEX`, `FRAGMENT_SHADER` or
/// `COMPILING_VS`, but not `VERTEX_COLORS`.
pub fn from_macro(name: &str) -> Option<Stage> {
    let is_plain = name.chars().all(|c| c.is_ascii_uppercase() || c == '_');
    from_label(name, loosely_called).filter(|_| is_plain)
}

/// By a name that says nothing but the stage.
fn from_label(name: &str, stage_of: fn(&str) -> Option<Stage>) -> Option<Stage> {
    let [word] = &telling_words(name)[..] else { return None };
    stage_of(word)
}

/// Those of a macro's or a folder's name that may tell a stage.
pub(super) fn telling_words(name: &str) -> Vec<String> {
    let mut words = words_of(name);
    words.retain(|word| !FILLERS.contains(&word.as_str()));
    words
}

/// Whether the names differ only in the word for the stage, as `a_vs.glsl` and `a_fs.glsl` do.
pub fn are_counterparts(one: &Path, other: &Path) -> bool {
    let names = [one, other].map(file_name);
    let [Some(one), Some(other)] = names.each_ref().map(|name| StageWord::last_in(name)) else {
        return false;
    };
    let is_same_around = one.before == other.before && one.after == other.after;
    is_same_around && one.spelling == other.spelling && one.stage != other.stage
}

/// Whether both are shaders' names, and alike before the word for the stage or the extension, as
/// `a.vert` and `a_fs.glsl` are.
pub fn share_stem(one: &Path, other: &Path) -> bool {
    stem(one).is_some_and(|own| stem(other) == Some(own))
}

/// What the name of each counterpart of a file starts with, and of each file with its stem.
pub fn shared_start(path: &Path) -> String {
    let name = file_name(path);
    let before_word = StageWord::last_in(&name).map_or(name.len(), |word| word.before.len());
    let length = stem(path).map_or(before_word, |stem| stem.len().min(before_word));
    // What is not ASCII may stand for bytes that are not UTF-8.
    name.chars().take(length).take_while(char::is_ascii).collect()
}

fn stem(path: &Path) -> Option<String> {
    let name = file_name(path);
    // A word for a stage counts only where it does tell the stage, and not in `vertex_tools.glsl`.
    match from_name(path).and(StageWord::last_in(&name)) {
        Some(word) => Some(word.before.strip_suffix(SEPARATORS).unwrap_or(word.before).to_owned()),
        None if is_shader_name(path) => Some(path.file_stem()?.to_string_lossy().into_owned()),
        None => None,
    }
}

fn file_name(path: &Path) -> Cow<'_, str> {
    path.file_name().unwrap_or_default().to_string_lossy()
}

/// A file's name, cut at a word for a stage.
struct StageWord<'a> {
    before: &'a str,
    stage: Stage,
    /// Which of the stage's words it is. Those that go together have the same number.
    spelling: usize,
    after: &'a str,
}

impl<'a> StageWord<'a> {
    fn last_in(name: &'a str) -> Option<Self> {
        word_ranges(name).into_iter().rev().find_map(|word| {
            SIGNS.iter().find_map(|Signs { stage, names, loose_names, .. }| {
                let is_it = |known: &&str| known.eq_ignore_ascii_case(&name[word.clone()]);
                // Of the loose names, only the first has a counterpart.
                let spelling = names.iter().chain(&loose_names[..1]).position(is_it)?;
                let before = &name[..word.start];
                Some(Self { before, stage: *stage, spelling, after: &name[word.end..] })
            })
        })
    }
}

/// By a word in the name of a variable or a key, as in `fragmentShader` or `BLUR_VS`. A name with
/// words for both stages, such as `perVertexLightingFs`, tells nothing.
pub fn from_identifier(identifier: &str) -> Option<Stage> {
    let words = words_of(identifier);
    let before_shaders = words.windows(2).filter(|pair| pair[1] == "shader");
    let stages = before_shaders.filter_map(|pair| before_shader(&pair[0]));
    agreed(stages.chain(words.iter().filter_map(|word| called(word))))
}

/// `uses` says whether live code has one of some words. Comments and dead `#if` groups often speak
/// of the other stage.
pub fn from_content(uses: impl Fn(&[&str]) -> bool) -> Option<Stage> {
    let mut stages = SIGNS.iter().filter(|signs| uses(signs.words)).map(|signs| signs.stage);
    match (stages.next(), stages.next()) {
        (Some(_), Some(_)) => None,
        (Some(stage), None) => Some(stage),
        // An ESSL 3.00 fragment shader needs no built-in: it has an output, but not a position.
        (None, _) => (uses(&["main"]) && uses(&["out"])).then_some(Stage::Fragment),
    }
}

pub(super) fn extension_of(path: &Path) -> Option<String> {
    Some(path.extension()?.to_str()?.to_ascii_lowercase())
}

/// The stage that a word in small letters, such as `vert`, stands for.
fn called(word: &str) -> Option<Stage> {
    SIGNS.iter().find(|signs| signs.names.contains(&word)).map(|signs| signs.stage)
}

fn loosely_called(word: &str) -> Option<Stage> {
    let loosely = SIGNS.iter().find(|signs| signs.loose_names.contains(&word));
    called(word).or(loosely.map(|signs| signs.stage))
}

/// Before the word "shader", even `pixel` and `v` leave no doubt.
fn before_shader(word: &str) -> Option<Stage> {
    loosely_called(word).or_else(|| called(&format!("{word}shader")))
}

/// The one stage that all are, if there are any.
fn agreed(mut stages: impl Iterator<Item = Stage>) -> Option<Stage> {
    let first = stages.next()?;
    stages.all(|other| other == first).then_some(first)
}

fn is_not_in_word(c: char) -> bool {
    !c.is_alphanumeric() && c != '_'
}
