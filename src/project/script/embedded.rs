//! The GLSL that is written out in a script or a page, and the texts that the script searches for.

use std::cmp::Reverse;
use std::ops::Range;
use std::sync::Arc;

use super::literal::Quoting;
use super::look::{self, Look};
use super::page::Element;
use super::parse;
use super::searches::{Search, Searches};
use super::selection::is_of_wgsl;
use super::table::{Kind, NodeId, Table};
use crate::host::Host;
use crate::lang::words::is_in_word;
use crate::preprocess::HOLE;
use crate::project::files::Text;

/// What words start with that C, Java and their like do not have.
#[rustfmt::skip]
const GLSL_STEMS: [&str; 20] = [
    "vec2", "vec3", "vec4", "ivec", "uvec", "bvec", "mat2", "mat3", "mat4", "sampler", "gl_", "uniform",
    "varying", "attribute", "precision", "highp", "mediump", "lowp", "texture2D", "smoothstep",
];

/// A template or an element that is surely GLSL.
pub struct Embedded {
    /// Without the backticks or the tags.
    pub range: Range<usize>,
    /// Each `${...}`, in order.
    pub holes: Vec<Range<usize>>,
    pub has_escapes: bool,
}

#[derive(Default)]
pub struct Contents {
    /// In order. None lies in another, and none is searched for.
    pub shaders: Vec<Embedded>,
    pub searches: Vec<Search>,
}

/// Whether a text has the look of GLSL, and a word that only GLSL has.
pub fn reads_as_glsl(text: &str) -> bool {
    let is_of_glsl = |word: &str| GLSL_STEMS.iter().any(|stem| word.starts_with(stem));
    look::may_be_code(text) && look::words(text).any(is_of_glsl) && Look::of(text).is_glsl
}

/// `file` is a script or a page.
pub fn contents(host: &dyn Host, file: &Arc<Text>) -> Contents {
    let table = parse::table(host, file);
    let Searches { searches, sought } = Searches::of(&table, file);
    let mut contents = Contents { shaders: Vec::new(), searches };
    let templates = (0..table.nodes.len()).filter(|node| !sought.contains(node));
    contents.shaders.extend(templates.filter_map(|node| template(&table, node, file)));
    contents.shaders.extend(table.elements.iter().filter_map(|own| element(own, file)));
    contents.shaders.sort_by_key(|shader| (shader.range.start, Reverse(shader.range.end)));
    contents.shaders.dedup_by(|inner, outer| inner.range.start < outer.range.end);
    contents
}

fn template(table: &Table, node: NodeId, file: &Text) -> Option<Embedded> {
    let range_of = |part: &NodeId| table.nodes[*part].range.clone();
    // A template's parts are stretches of text and substitutions by turns.
    let stretches = match table.kind(node) {
        Kind::Literal { is_part: false, .. } => vec![node],
        Kind::Template { parts, .. } => parts.iter().copied().step_by(2).collect(),
        _ => return None,
    };
    let Kind::Literal { quoting, is_marked, .. } = *table.kind(*stretches.first()?) else {
        return None;
    };
    let stretches: Vec<Range<usize>> = stretches.iter().map(range_of).collect();
    let range = stretches.first()?.start..stretches.last()?.end;
    let before = file.content[..range.start].strip_suffix('`')?;
    let has_unknown_tag = before.ends_with(|last| is_in_word(last) || last == ')')
        && !is_marked
        && quoting != Quoting::Raw;
    if has_unknown_tag {
        return None;
    }
    let written: Vec<&str> = stretches.iter().map(|part| &file.content[part.clone()]).collect();
    let text = written.join(HOLE.encode_utf8(&mut [0; 4]));
    let holes = stretches.windows(2).map(|pair| pair[0].end..pair[1].start).collect();
    let has_escapes = quoting == Quoting::Cooked;
    is_surely_glsl(&text, is_marked, file).then_some(Embedded { range, holes, has_escapes })
}

fn element(element: &Element, page: &Text) -> Option<Embedded> {
    let kind = element.attribute("type").to_ascii_lowercase();
    let is_marked = kind.contains("shader") || kind.contains("glsl");
    let range = element.content.clone();
    (!kind.contains("wgsl") && is_surely_glsl(&page.content[range.clone()], is_marked, page))
        .then_some(Embedded { range, holes: Vec::new(), has_escapes: false })
}

fn is_surely_glsl(text: &str, is_marked: bool, file: &Text) -> bool {
    // One line is often there to be found in a library's own text.
    let has_lines = text.contains(['\n', '\r']);
    if is_marked {
        // A tag such as `frag` may as well make a fragment of a page.
        let is_markup = text.trim_start().starts_with('<');
        let look = Look::of(text);
        return (has_lines || look.has_entry) && !is_markup && !look.is_other_language;
    }
    let may_be_piece = has_lines && !is_of_wgsl(file);
    (may_be_piece || look::hints_at_shader(text) && Look::of(text).has_entry)
        && reads_as_glsl(text)
        && !look::has_stray_colon(text)
}
