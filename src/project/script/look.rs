//! Tells GLSL from the other things that strings hold.

use crate::Stage;
use crate::lang::words::is_in_word;
use crate::preprocess::HOLE;
use crate::project::files::stage;

/// A text that has none of these holds no whole shader.
const SHADER_HINTS: [&str; 3] = ["void main", "gl_Frag", "gl_Position"];
const SCALARS: [&str; 5] = ["void", "float", "int", "uint", "bool"];
/// What the names of the other types start with, after an `i`, a `u` or a `b`.
const TYPE_STEMS: [&str; 7] = ["vec2", "vec3", "vec4", "mat2", "mat3", "mat4", "sampler"];
#[rustfmt::skip]
const KEYWORDS: [&str; 19] = [
    "uniform", "varying", "attribute", "precision", "highp", "mediump", "lowp", "const", "in", "out",
    "inout", "flat", "smooth", "centroid", "invariant", "struct", "return", "else", "do",
];
const STORAGE: [&str; 3] = ["uniform", "varying", "attribute"];
const TEXTURE_CALLS: [&str; 4] = ["texture2D", "textureCube", "texelFetch", "smoothstep"];
/// Words of WGSL, HLSL, Metal, C and Java, which have much else in common with GLSL.
#[rustfmt::skip]
const OTHER_LANGUAGES: [&str; 21] = [
    "f16", "vec4u", "f32", "u32", "i32", "vec2f", "vec3f", "vec4f", "mat4x4f", "float2", "float3", "float4",
    "float4x4", "half4", "cbuffer", "SV_Target", "SV_POSITION", "printf", "std", "public", "String",
];
const SCRIPT_WORDS: [&str; 6] = ["function", "var", "let", "new", "this", "import"];
/// What a name may have that does not tell one shader from another. A longer word comes first.
#[rustfmt::skip]
const COMMON_WORDS: [&str; 11] =
    ["vertex", "fragment", "vert", "frag", "vs", "fs", "shader", "source", "src", "code", "_"];
/// This many plain words in a row are a sentence.
const PROSE_WORDS: usize = 3;

#[derive(Clone, Copy, Default)]
pub struct Look {
    pub is_glsl: bool,
    pub is_other_language: bool,
    /// It has `void main`, or one of its like such as `void mainImage`.
    pub has_entry: bool,
    /// By the built-ins that it uses.
    pub stage: Option<Stage>,
    /// It has no braces, or they do not match.
    pub is_ragged: bool,
}

pub fn hints_at_shader(text: &str) -> bool {
    text.len() >= SHADER_HINTS[0].len() && SHADER_HINTS.iter().any(|hint| text.contains(hint))
}

/// Whether a string may be more than a name or a message. It is quick, and errs towards yes.
pub fn may_be_code(text: &str) -> bool {
    memchr::memchr3(b';', b'#', b'{', text.as_bytes()).is_some()
}

/// Whether it has nothing but `#define`s with no value.
pub fn has_only_flags(text: &str) -> bool {
    Tokens { rest: text }.all(|token| match directive(token) {
        Some(("define", name)) => name.trim().chars().all(is_in_word),
        _ => false,
    })
}

/// Whether it has a colon that GLSL has no use for, as a message or YAML does that quotes a shader.
pub fn has_stray_colon(text: &str) -> bool {
    let count = |sought: &[&str]| Tokens { rest: text }.filter(|one| sought.contains(one)).count();
    count(&[":"]) > count(&["?", "case", "default"])
}

/// Whether it starts with a directive, or with a word that is the end of no other.
pub fn starts_afresh(text: &str) -> bool {
    let word = &text[..text.find(|letter| !is_in_word(letter)).unwrap_or(text.len())];
    text.starts_with('#')
        || KEYWORDS.contains(&word)
        || word.starts_with("gl_")
        || matches!(word, "void" | "float" | "if" | "for")
}

pub fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|letter| !is_in_word(letter)).filter(|word| is_name(word))
}

impl Look {
    /// The stage that a name gives the text. Built-ins overrule one such as `fsQuad`, which may
    /// speak of something else.
    pub fn stage_under(&self, name: &str) -> Option<Stage> {
        let named = stage::from_identifier(name)?;
        Some(self.stage.filter(|_| !without_stage(name).is_empty()).unwrap_or(named))
    }

    pub fn of(text: &str) -> Self {
        let tokens: Vec<&str> = Tokens { rest: text }.collect();
        let first = |test: fn(&[&str]) -> bool| (0..tokens.len()).find(|&at| test(&tokens[at..]));
        let has_entry = first(starts_entry).is_some();
        let mut look = Self { has_entry, ..Self::default() };
        let count = |brace: &str| tokens.iter().filter(|token| **token == brace).count();
        look.is_ragged = count("{") != count("}") || !tokens.contains(&"{");
        // An output alone does not tell the stage: transform feedback needs no `gl_Position`.
        let uses =
            |words: &[&str]| words.iter().any(|word| *word != "out" && tokens.contains(word));
        look.stage = stage::from_content(uses);
        look.is_other_language = is_other_language(&tokens, has_entry);
        // In a whole shader, what is not GLSL is a mistake to report, unless the text starts so.
        let is_in_place = |sign: usize| match first(starts_foreign) {
            Some(foreign) => has_entry && sign < foreign,
            None => true,
        };
        let has_code = tokens.iter().any(|token| matches!(*token, ";" | "{") || is_content(token));
        let is_labelled = tokens.get(1) == Some(&":");
        look.is_glsl = has_code
            && !is_labelled
            && !look.is_other_language
            && first(starts_glsl).is_some_and(is_in_place);
        look
    }
}

/// As [`Look::is_other_language`], with none of the rest.
pub fn is_in_other_language(text: &str) -> bool {
    let tokens: Vec<&str> = Tokens { rest: text }.collect();
    is_other_language(&tokens, tokens.windows(3).any(starts_entry))
}

/// What is left of a name without the words that any shader's may have: nothing of `vertexShader`.
pub fn without_stage(name: &str) -> String {
    COMMON_WORDS.iter().fold(name.to_ascii_lowercase(), |rest, word| rest.replace(word, ""))
}

fn is_other_language(tokens: &[&str], has_entry: bool) -> bool {
    let is_of_glsl =
        |token: &&str| is_type(token) && !SCALARS.contains(token) || token.starts_with("gl_");
    let has_glsl_word = tokens.iter().any(is_of_glsl);
    let has_other_word =
        || tokens.iter().any(|token| token.len() > 1 && OTHER_LANGUAGES.contains(token));
    let is_other_function = |start: &[&str]| match start {
        ["fn", name, "("] => is_name(name),
        ["var", "<", _] => true,
        ["int", "main", "("] => !has_glsl_word,
        _ => false,
    };
    tokens.windows(3).any(is_other_function) || !(has_entry && has_glsl_word) && has_other_word()
}

fn starts_entry(tokens: &[&str]) -> bool {
    matches!(tokens, ["void", name, "(", ..] if name.starts_with("main"))
}

fn starts_glsl(tokens: &[&str]) -> bool {
    match *tokens {
        ["precision", "lowp" | "mediump" | "highp", ..] => true,
        [first, ..] if first.starts_with("gl_") || is_content(first) => true,
        [first, ..] if matches!(directive(first), Some(("version" | "extension", _))) => true,
        [first, "(", ..] => {
            is_type(first) && !SCALARS.contains(&first) || TEXTURE_CALLS.contains(&first)
        }
        [first, name, "=" | ";" | "(" | "," | "[", ..] if is_type(first) => {
            is_name(name) || name.starts_with(HOLE)
        }
        // WGSL has structures too, with a `:` after each member's name.
        ["struct", _, "{", _, _, ";", ..] => true,
        [first, _, "{", ..] | [first, _, _, ";" | "[", ..] => STORAGE.contains(&first),
        _ => false,
    }
}

fn starts_foreign(tokens: &[&str]) -> bool {
    let is_plain = |word: &&str| {
        word.bytes().enumerate().all(|(at, letter)| {
            letter.is_ascii_lowercase() || at == 0 && letter.is_ascii_uppercase()
        }) && !KEYWORDS.contains(word)
            && !is_type(word)
    };
    match *tokens {
        ["\"" | "'" | "`" | "\\" | "@", ..] | ["<", "/" | "!", ..] | ["=", ">", ..] => true,
        ["<", "script" | "pre" | "code" | "div", ..] | ["const", _, "=", ..] => true,
        [first, next, ..] if SCRIPT_WORDS.contains(&first) => is_name(next) || next == "(",
        _ => tokens.get(..PROSE_WORDS).is_some_and(|words| words.iter().all(is_plain)),
    }
}

/// A directive that gives a shader something, and is not one of C's.
fn is_content(token: &str) -> bool {
    match directive(token) {
        Some(("define", rest)) => rest.starts_with(char::is_whitespace) && !rest.trim().is_empty(),
        Some(("include", rest)) => rest.trim_end().ends_with(['>', '"']) && !rest.contains(".h>"),
        _ => false,
    }
}

fn directive(token: &str) -> Option<(&str, &str)> {
    let line = token.strip_prefix('#')?.trim_start();
    Some(line.split_at(line.find(|letter| !is_in_word(letter)).unwrap_or(line.len())))
}

fn is_type(word: &str) -> bool {
    let stem = word.strip_prefix(['i', 'u', 'b']).unwrap_or(word);
    SCALARS.contains(&word) || TYPE_STEMS.iter().any(|known| stem.starts_with(known))
}

fn is_name(token: &str) -> bool {
    token.starts_with(|letter: char| letter.is_ascii_alphabetic() || letter == '_')
}

/// Words, whole directives and single other characters, without the comments.
struct Tokens<'a> {
    rest: &'a str,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = &'a str;

    fn next(&mut self) -> Option<&'a str> {
        loop {
            let rest = self.rest.trim_start();
            let line_end = || rest.find('\n').unwrap_or(rest.len());
            let length = match rest.as_bytes() {
                [b'/', b'/', ..] => line_end(),
                [b'/', b'*', ..] => rest[2..].find("*/").map_or(rest.len(), |end| end + 4),
                [b'#', ..] => directive_length(rest),
                _ => match rest.find(|letter| !is_in_word(letter)) {
                    Some(0) => rest.chars().next()?.len_utf8(),
                    end => end.unwrap_or(rest.len()),
                },
            };
            let (token, after) = rest.split_at(length);
            self.rest = after;
            if !token.starts_with("//") && !token.starts_with("/*") {
                return (!token.is_empty()).then_some(token);
            }
        }
    }
}

/// With the lines that backslashes join to it.
fn directive_length(text: &str) -> usize {
    let mut ends = memchr::memchr_iter(b'\n', text.as_bytes());
    ends.find(|&end| !text[..end].trim_end_matches('\r').ends_with('\\')).unwrap_or(text.len())
}
