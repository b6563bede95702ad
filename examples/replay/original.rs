//! A draw of the source itself on OpenGL ES. If that fails too, the translation is not to blame.

use std::error::Error;

use chamfer::{Options, Stage};

use super::case::Case;
use super::gl::Gl;

/// The defaults that the language makes lower than `highp`.
const HIGH_DEFAULTS: &str =
    "precision highp int; precision highp sampler2D; precision highp samplerCube;\n";

/// With `all_highp`, it shows whether a difference comes from the driver's lower precisions.
pub fn render(
    gl: &Gl,
    case: &Case,
    options: &Options,
    all_highp: bool,
) -> Result<Vec<u8>, Box<dyn Error>> {
    let reflection = case.link(options)?.reflect();
    let text = |source: &str, stage| match all_highp {
        true => chamfer::preprocess(source, stage, options).map(|text| in_highp(&text)),
        false => Ok(source.to_owned()),
    };
    let texts = [text(&case.vertex, Stage::Vertex)?, text(&case.fragment, Stage::Fragment)?];
    gl.render_texts(case, &reflection, &texts, Default::default())
}

fn in_highp(preprocessed: &str) -> String {
    let is_part_of_word = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
    let mut defaults = Some(HIGH_DEFAULTS);
    let mut text = String::new();
    for line in preprocessed.split_inclusive('\n') {
        if !line.starts_with('#') && !line.trim().is_empty() {
            text.extend(defaults.take());
        }
        for piece in line.split_inclusive(|letter| !is_part_of_word(letter)) {
            let word = piece.trim_end_matches(|letter| !is_part_of_word(letter));
            text += if matches!(word, "lowp" | "mediump") { "highp" } else { word };
            text += &piece[word.len()..];
        }
    }
    text
}
