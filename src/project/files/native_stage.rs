//! Tells the stages that only the native specs have.
//!
//! Their words are kept apart from [those of a browser's two](super::stage), since a page's
//! `geometry.glsl` or `#ifdef COMPUTE` says nothing of a stage.

use std::path::{Path, PathBuf};

use super::stage::{self, extension_of};
use crate::Stage;

struct Signs {
    stage: Stage,
    /// What macros and pragmas call it, in small letters and with nothing between the words.
    names: &'static [&'static str],
    /// The words that only its shaders use.
    words: &'static [&'static str],
}

#[rustfmt::skip]
const SIGNS: [Signs; 4] = [
    Signs {
        stage: Stage::TessControl,
        names: &["tesc", "tcs", "tesscontrol", "tessellationcontrol"],
        words: &["gl_out"],
    },
    Signs {
        stage: Stage::TessEvaluation,
        names: &["tese", "tes", "tesseval", "tessevaluation", "tessellationevaluation"],
        words: &["gl_TessCoord"],
    },
    Signs {
        stage: Stage::Geometry,
        names: &["geom", "gs", "geometry"],
        words: &["EmitVertex", "EmitStreamVertex", "gl_PrimitiveIDIn"],
    },
    Signs {
        stage: Stage::Compute,
        names: &["comp", "cs", "compute"],
        words: &["local_size_x", "local_size_y", "local_size_z", "gl_GlobalInvocationID"],
    },
];

/// The extension that Khronos gives each stage, in the order of the pipeline.
pub const EXTENSIONS: [(&str, Stage); 6] = [
    ("vert", Stage::Vertex),
    ("tesc", Stage::TessControl),
    ("tese", Stage::TessEvaluation),
    ("geom", Stage::Geometry),
    ("frag", Stage::Fragment),
    ("comp", Stage::Compute),
];
/// It may follow one of those, as in `a.geom.glsl`.
const NEUTRAL_ENDING: &str = ".glsl";

pub fn is_native(stage: Stage) -> bool {
    SIGNS.iter().any(|signs| signs.stage == stage)
}

/// The stage of any of the [`EXTENSIONS`].
pub fn with_extension(extension: &str) -> Option<Stage> {
    EXTENSIONS.iter().find(|(known, _)| *known == extension).map(|&(_, stage)| stage)
}

/// By the last extension alone.
pub fn from_extension(path: &Path) -> Option<Stage> {
    with_extension(&extension_of(path)?).filter(|&stage| is_native(stage))
}

/// By `a.geom` or `a.geom.glsl`.
pub fn from_name(path: &Path) -> Option<Stage> {
    let name = path.file_name()?.to_str()?;
    from_extension(Path::new(name.strip_suffix(NEUTRAL_ENDING).unwrap_or(name)))
}

/// By a line such as `#pragma shader_stage(compute)`.
pub fn from_pragma(text: &str) -> Option<Stage> {
    stage::from_pragma_with(text, called)
}

/// The stage that a macro such as `GEOMETRY_SHADER` selects in a file that has several.
pub fn from_macro(name: &str) -> Option<Stage> {
    let is_plain = name.chars().all(|c| c.is_ascii_uppercase() || c == '_');
    called(&stage::telling_words(name).concat()).filter(|_| is_plain)
}

/// `uses` says whether the code has one of some words. A browser's stages come last, since a
/// geometry shader writes `gl_Position` too.
pub fn from_content(uses: impl Fn(&[&str]) -> bool) -> Option<Stage> {
    let mut stages = SIGNS.iter().filter(|signs| uses(signs.words)).map(|signs| signs.stage);
    match (stages.next(), stages.next()) {
        (None, _) => stage::from_content(uses),
        (only, None) => only,
        _ => None,
    }
}

/// The files that exist and are named for the other stages of this one's program, as `a.vert` and
/// `a.frag` are for `a.geom`. There are none unless that program has a stage between those two.
pub fn rest_of_pipeline(path: &Path, exists: impl Fn(&Path) -> bool) -> Vec<PathBuf> {
    let name = path.file_name().and_then(|name| name.to_str()).unwrap_or_default();
    let staged = name.strip_suffix(NEUTRAL_ENDING).unwrap_or(name);
    let ending = &name[staged.len()..];
    let Some((stem, extension)) = staged.rsplit_once('.') else { return Vec::new() };
    let own = with_extension(extension).filter(|&own| own != Stage::Compute);
    let Some(own) = own else { return Vec::new() };

    let mut has_middle_stage = is_native(own);
    let mut others = Vec::new();
    for (extension, stage) in EXTENSIONS {
        let other = path.with_file_name(format!("{stem}.{extension}{ending}"));
        if stage != own && stage != Stage::Compute && exists(&other) {
            has_middle_stage |= is_native(stage);
            others.push(other);
        }
    }
    if has_middle_stage { others } else { Vec::new() }
}

fn called(word: &str) -> Option<Stage> {
    SIGNS.iter().find(|signs| signs.names.contains(&word)).map(|signs| signs.stage)
}
