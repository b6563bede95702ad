//! Tells which stage a file is written for, and which names go together.

use std::borrow::Cow;
use std::path::Path;

use crate::Stage;

/// What shows that a shader is of a stage.
struct Signs {
    stage: Stage,
    /// The words for it in names. Those that go together, as `vs` and `fs` do, have the same index.
    names: &'static [&'static str],
    /// The words that only its shaders use.
    words: &'static [&'static str],
}

#[rustfmt::skip]
const SIGNS: [Signs; 2] = [
    Signs {
        stage: Stage::Vertex,
        names: &["vert", "vertex", "vs", "vsh", "glslv"],
        words: &["attribute", "gl_Position", "gl_PointSize", "gl_VertexID", "gl_InstanceID"],
    },
    Signs {
        stage: Stage::Fragment,
        names: &["frag", "fragment", "fs", "fsh", "glslf"],
        words: &["discard", "gl_FragColor", "gl_FragData", "gl_FragCoord", "gl_FragDepth",
                 "gl_FragDepthEXT", "gl_FrontFacing", "gl_PointCoord", "dFdx", "dFdy", "fwidth"],
    },
];

/// Extensions that say that a file is a shader, but not of which stage.
const NEUTRAL_EXTENSIONS: [&str; 2] = ["glsl", "essl"];
/// What stands between the words of a file's name.
const SEPARATORS: [char; 3] = ['.', '_', '-'];

pub fn is_shader_name(path: &Path) -> bool {
    extension_of(path).is_some_and(|extension| {
        NEUTRAL_EXTENSIONS.contains(&extension.as_str()) || called(&extension).is_some()
    })
}

/// By the extension, as in `a.vert`, or the word before a neutral one: `a.vert.glsl`, `a_vs.glsl`.
pub fn from_name(path: &Path) -> Option<Stage> {
    let extension = extension_of(path)?;
    if !NEUTRAL_EXTENSIONS.contains(&extension.as_str()) {
        return called(&extension);
    }
    let stem = path.file_stem()?.to_string_lossy().to_ascii_lowercase();
    called(stem.rsplit(SEPARATORS).next()?)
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
        let mut end = name.len();
        for word in name.rsplit(SEPARATORS) {
            let start = end - word.len();
            for Signs { stage, names, .. } in SIGNS {
                if let Some(spelling) =
                    names.iter().position(|known| known.eq_ignore_ascii_case(word))
                {
                    return Some(Self {
                        before: &name[..start],
                        stage,
                        spelling,
                        after: &name[end..],
                    });
                }
            }
            end = start.saturating_sub(1);
        }
        None
    }
}

/// By a word in the name of a variable or a key, as in `fragmentShader` or `BLUR_VS`. A name with
/// words for both stages, such as `perVertexLightingFs`, tells nothing.
pub fn from_identifier(identifier: &str) -> Option<Stage> {
    // In camel case, a capital after a small letter starts a word.
    let mut spaced = String::new();
    let mut is_after_small = false;
    for c in identifier.chars() {
        if c.is_uppercase() && is_after_small {
            spaced.push('_');
        }
        spaced.push(c.to_ascii_lowercase());
        is_after_small = c.is_lowercase();
    }
    let mut stages = spaced.split(|c: char| !c.is_alphabetic()).filter_map(called);
    let first = stages.next()?;
    stages.all(|other| other == first).then_some(first)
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

fn extension_of(path: &Path) -> Option<String> {
    Some(path.extension()?.to_str()?.to_ascii_lowercase())
}

/// The stage that a word in small letters, such as `vert`, stands for.
pub fn called(word: &str) -> Option<Stage> {
    SIGNS.iter().find(|signs| signs.names.contains(&word)).map(|signs| signs.stage)
}
