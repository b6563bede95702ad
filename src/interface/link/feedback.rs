//! The outputs that transform feedback captures.

use std::ops::Range;

use super::{FeedbackMode, LinkOptions};
use crate::diagnostic::{Code, Report, Sink};
use crate::interface::{Capture, Checked, Declared, Layout};
use crate::lang::{FEEDBACK_BUFFERS, Feature, Type};
use crate::source::{Map, Span};
use crate::tree::{Storage, Tree};

/// A `double` counts as two components, and any other scalar as one.
pub(super) const COMPONENT_BYTES: u32 = 4;

/// Finds what each name of `options.feedback_varyings` stands for in `shader`, and where it goes.
pub(super) fn resolve(
    shader: &Checked,
    options: &LinkOptions,
    layout: &mut Layout,
    sink: &mut Sink,
) {
    if options.feedback_varyings.is_empty() {
        return;
    }
    let outputs: Map<_, _> =
        shader.declared_or_builtin(Storage::Output).map(|output| (output.name(), output)).collect();
    let Room { buffers, components } = Room::of(options.feedback_mode, shader);
    let is_interleaved = options.feedback_mode == FeedbackMode::Interleaved;

    let mut captures = Vec::new();
    let mut selections: Vec<Selection<'_>> = Vec::new();
    // By buffer, how many components it has so far.
    let mut filled = vec![0_u32];
    for name in &options.feedback_varyings {
        let (output, path) = find_output(&outputs, name).unzip();
        let mut fail = |fault: &str| {
            let span = output.map_or(Span::default(), |output| output.variable.span);
            let message = format!("`{}` {fault}", name.escape_debug());
            sink.push(
                Report::error(Code::TRANSFORM_FEEDBACK, span, message).in_stage(shader.stage()),
            );
        };

        let marker = Marker::named(name).filter(|_| is_interleaved && has_markers(shader));
        let selection = output.zip(path).and_then(|(output, path)| Selection::of(output, &path));
        let count = match (marker, &selection) {
            (Some(Marker::NextBuffer), _) => {
                filled.push(0);
                continue;
            }
            (Some(Marker::Skip(count)), _) => count,
            (None, None) => {
                fail(&format!("is not an output of the {} shader", shader.stage()));
                continue;
            }
            (None, Some(selection))
                if shader.tree.types.contents(selection.ty).struct_depth > 0 =>
            {
                fail("is a struct: capture its fields one by one");
                continue;
            }
            (None, Some(selection)) => selection.components(),
        };

        if !is_interleaved && !captures.is_empty() {
            filled.push(0);
        }
        let buffer = filled.len() - 1;
        let first_component = filled[buffer];
        filled[buffer] = first_component.saturating_add(count);
        if buffer >= buffers as usize || filled[buffer] > components {
            fail(&format!("does not fit: there are {buffers} buffers of {components} components"));
            break;
        }
        let Some(selection) = selection else { continue };
        if selections.iter().any(|earlier| earlier.overlaps(&selection)) {
            fail("is captured twice");
        }

        captures.push(Capture {
            variable: selection.output.id,
            path: selection.path.clone(),
            name: name.clone(),
            buffer: buffer as u32,
            offset: first_component * COMPONENT_BYTES,
        });
        selections.push(selection);
    }
    layout.set_captures(shader, captures);
    // What is skipped after the last capture belongs to the record too.
    for (stride, components) in layout.feedback_strides.iter_mut().zip(filled) {
        *stride = components.saturating_mul(COMPONENT_BYTES).max(*stride);
    }
}

/// The output that `name` picks a part of, and the subscripts and fields that pick it.
fn find_output<'a>(
    outputs: &Map<&str, Declared<'a>>,
    name: &str,
) -> Option<(Declared<'a>, String)> {
    let (root, rest) = split_word(name);
    if let Some(&output) = outputs.get(root) {
        return Some((output, rest.into()));
    }
    // In `Block[1].member[2]`, both subscripts are of the variable `Block.member`.
    let (subscripts, rest) = rest.split_once('.')?;
    let (member, rest) = split_word(rest);
    let output = outputs.get([root, ".", member].concat().as_str())?;
    Some((*output, [subscripts, rest].concat()))
}

/// Splits before the first subscript or field.
fn split_word(text: &str) -> (&str, &str) {
    text.split_at(text.find(['.', '[']).unwrap_or(text.len()))
}

/// A name that is no output, but moves the next one on (OpenGL 4.6, section 11.1.2.1).
#[derive(Clone, Copy)]
enum Marker {
    NextBuffer,
    /// So many components.
    Skip(u32),
}

impl Marker {
    fn named(name: &str) -> Option<Self> {
        match name {
            "gl_NextBuffer" => Some(Self::NextBuffer),
            "gl_SkipComponents1" => Some(Self::Skip(1)),
            "gl_SkipComponents2" => Some(Self::Skip(2)),
            "gl_SkipComponents3" => Some(Self::Skip(3)),
            "gl_SkipComponents4" => Some(Self::Skip(4)),
            _ => None,
        }
    }
}

fn has_markers(shader: &Checked) -> bool {
    shader.tree.has(Feature::FeedbackMarkers)
}

/// What a device can capture of each vertex.
struct Room {
    buffers: u32,
    /// In each buffer.
    components: u32,
}

impl Room {
    fn of(mode: FeedbackMode, shader: &Checked) -> Self {
        let limits = &shader.limits;
        match mode {
            FeedbackMode::Interleaved => Self {
                buffers: if has_markers(shader) { FEEDBACK_BUFFERS as u32 } else { 1 },
                components: limits.max_transform_feedback_interleaved_components,
            },
            FeedbackMode::Separate => Self {
                buffers: limits.max_transform_feedback_separate_attribs,
                components: limits.max_transform_feedback_separate_components,
            },
        }
    }
}

/// An output, or a part of it.
struct Selection<'a> {
    output: Declared<'a>,
    /// As in [`Capture`].
    path: Vec<u32>,
    ty: Type,
    /// Which of the output's scalars it has.
    scalars: Range<u32>,
}

impl<'a> Selection<'a> {
    /// `text` is what follows the output's name: any number of `.field` and `[element]`.
    fn of(output: Declared<'a>, mut text: &str) -> Option<Self> {
        let types = &output.tree().types;
        let mut path = Vec::new();
        let mut ty = output.variable.ty;
        let mut first = 0;
        while !text.is_empty() {
            let part;
            (part, text) = find_part(output.tree(), ty, text)?;
            path.push(part);
            first += types.first_scalar(ty, part);
            ty = types.part(ty, part);
        }
        Some(Self { output, path, ty, scalars: first..first + types.contents(ty).scalars })
    }

    fn components(&self) -> u32 {
        self.output.tree().types.contents(self.ty).words
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.output.id == other.output.id
            && self.scalars.start < other.scalars.end
            && other.scalars.start < self.scalars.end
    }
}

/// The number of the field or element of `whole` that `text` starts with, and the rest of `text`.
fn find_part<'t>(tree: &Tree, whole: Type, text: &'t str) -> Option<(u32, &'t str)> {
    if let Some(text) = text.strip_prefix('.') {
        let (name, rest) = split_word(text);
        let index =
            tree.types.fields(whole).iter().position(|field| tree.names[field.name] == *name)?;
        return Some((index as u32, rest));
    }
    let (subscript, rest) = text.strip_prefix('[')?.split_once(']')?;
    let element = subscript.parse().ok()?;
    let (_, length) = tree.types.as_array(whole)?;
    (element < length).then_some((element, rest))
}
