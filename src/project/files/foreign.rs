//! Files of other languages, whose extensions are those of shaders or scripts too.

use super::stage::extension_of;
use super::{Text, code_words, native_stage};
use crate::preprocess::lexemes;

/// More often another language's, so such a file has to show that it is GLSL.
const DOUBTFUL_EXTENSIONS: [&str; 4] = ["shader", "fx", "vp", "fp"];
/// Also HLSL's, so such a file may show that it is not GLSL.
const SHARED_EXTENSIONS: [&str; 4] = ["vs", "fs", "vsh", "fsh"];

#[rustfmt::skip]
const GLSL_WORDS: [&str; 9] =
    ["vec2", "vec3", "vec4", "mat2", "mat3", "mat4", "varying", "gl_Position", "gl_FragColor"];
const HLSL_WORDS: [&str; 5] = ["float2", "float3", "float4", "float4x4", "cbuffer"];
/// Of Godot's, Unity's and Direct3D's formats, which hold GLSL or something much like it.
const CONTAINER_WORDS: [&str; 4] = ["shader_type", "SubShader", "technique", "technique10"];

/// The first two tokens of a file of F#, past comments and directives. An empty one is any.
#[rustfmt::skip]
const F_SHARP_STARTS: [[&str; 2]; 7] = [
    ["module", ""], ["namespace", ""], ["open", ""], ["let", ""], ["type", ""], ["[", "<"], ["(", "*"],
];
/// An MPEG transport stream is made of packets that start with this.
const MPEG_SYNC: char = 'G';

/// Whether a file holds no shader, though its extension says that it may.
pub fn is_foreign(file: &Text) -> bool {
    let Some(extension) = extension_of(&file.path) else { return false };
    let content = &file.content;
    if matches!(extension.as_str(), "ts" | "mts") {
        // A video, or Qt's translations.
        let is_video = content.starts_with(MPEG_SYNC) && content.contains('\0');
        return is_video || content.starts_with("<?xml");
    }
    if native_stage::from_extension(&file.path).is_some() {
        // Programs for video and for chemistry have these extensions too.
        let code = code_words(content);
        let is_glsl = |word: &&str| code.contains(word);
        return !content.contains("#version") && !GLSL_WORDS.iter().any(is_glsl);
    }
    let is_doubtful = DOUBTFUL_EXTENSIONS.contains(&extension.as_str());
    if !is_doubtful && !SHARED_EXTENSIONS.contains(&extension.as_str()) {
        return false;
    }
    let code = code_words(content);
    let has_any = |words: &[&str]| words.iter().any(|word| code.contains(word));
    if is_doubtful {
        return !has_any(&GLSL_WORDS) || has_any(&CONTAINER_WORDS);
    }
    has_any(&HLSL_WORDS) && !has_any(&GLSL_WORDS) || is_f_sharp(file)
}

/// By how it starts, since it may well have shaders in its strings.
pub fn is_f_sharp(file: &Text) -> bool {
    if extension_of(&file.path).is_none_or(|extension| extension != "fs") {
        return false;
    }
    let text = file.content.trim_start_matches('\u{feff}');
    let code = lexemes(text).into_iter().filter(|lexeme| lexeme.directive.is_none());
    let start: Vec<_> = code.take(2).map(|lexeme| &text[lexeme.range]).collect();
    let [first, second] = start[..] else { return false };
    F_SHARP_STARTS.iter().any(|&[one, other]| one == first && (other.is_empty() || other == second))
}
