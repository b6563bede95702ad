//! The outputs that transform feedback captures.

use std::ops::Range;

use super::{FeedbackMode, LinkOptions};
use crate::diagnostic::{Code, Report, Sink};
use crate::interface::{Capture, Checked, Declared};
use crate::lang::{Limits, Type};
use crate::source::{Map, Span};
use crate::tree::Storage;

/// Every type that can be captured has components of this size.
const COMPONENT_BYTES: u32 = 4;

/// Finds what each name of `options.feedback_varyings` stands for in `shader`, and where it goes.
pub(super) fn resolve(shader: &Checked, options: &LinkOptions, sink: &mut Sink) -> Vec<Capture> {
    let mut captures = Vec::new();
    if options.feedback_varyings.is_empty() {
        return captures;
    }
    let outputs: Map<_, _> =
        shader.declared_or_builtin(Storage::Output).map(|output| (output.name(), output)).collect();
    let Room { buffers, components } = Room::of(options.feedback_mode, &shader.limits);

    let mut selections: Vec<Selection<'_>> = Vec::new();
    let mut components_filled = 0;
    for name in &options.feedback_varyings {
        let (root, path) = name.split_at(name.find(['.', '[']).unwrap_or(name.len()));
        let output = outputs.get(root).copied();
        let mut fail = |fault: &str| {
            let span = output.map_or(Span::default(), |output| output.variable.span);
            let message = format!("`{}` {fault}", name.escape_debug());
            sink.push(
                Report::error(Code::TRANSFORM_FEEDBACK, span, message).in_stage(shader.stage()),
            );
        };

        let Some(selection) = output.and_then(|output| Selection::of(output, path)) else {
            fail(&format!("is not an output of the {} shader", shader.stage()));
            continue;
        };
        if shader.tree.types.contents(selection.ty).struct_depth > 0 {
            fail("is a struct: capture its fields one by one");
            continue;
        }

        let (buffer, first_component) = match options.feedback_mode {
            FeedbackMode::Interleaved => (0, components_filled),
            FeedbackMode::Separate => (captures.len() as u32, 0),
        };
        components_filled = first_component + selection.scalars.len() as u32;
        if buffer >= buffers || components_filled > components {
            fail(&format!("does not fit: there are {buffers} buffers of {components} components"));
            break;
        }
        if selections.iter().any(|earlier| earlier.overlaps(&selection)) {
            fail("is captured twice");
        }

        let offset = first_component * COMPONENT_BYTES;
        let Selection { output, part, .. } = selection;
        captures.push(Capture { variable: output.id, part, name: name.clone(), buffer, offset });
        selections.push(selection);
    }
    captures
}

/// What a device can capture of each vertex.
struct Room {
    buffers: u32,
    /// In each buffer.
    components: u32,
}

impl Room {
    fn of(mode: FeedbackMode, limits: &Limits) -> Self {
        match mode {
            FeedbackMode::Interleaved => Self {
                buffers: 1,
                components: limits.max_transform_feedback_interleaved_components,
            },
            FeedbackMode::Separate => Self {
                buffers: limits.max_transform_feedback_separate_attribs,
                components: limits.max_transform_feedback_separate_components,
            },
        }
    }
}

/// An output, or one element or field of it.
struct Selection<'a> {
    output: Declared<'a>,
    /// `None` for the whole.
    part: Option<u32>,
    ty: Type,
    /// Which of the output's scalars it has.
    scalars: Range<u32>,
}

impl<'a> Selection<'a> {
    /// `path` is what follows the output's name: nothing, `.field` or `[element]`.
    fn of(output: Declared<'a>, path: &str) -> Option<Self> {
        let whole = output.variable.ty;
        if path.is_empty() {
            let scalars = 0..output.contents().scalars;
            return Some(Self { output, part: None, ty: whole, scalars });
        }
        let types = &output.tree().types;
        let part = find_part(output, path)?;
        let ty = types.part(whole, part);
        let first = types.first_scalar(whole, part);
        Some(Self {
            output,
            part: Some(part),
            ty,
            scalars: first..first + types.contents(ty).scalars,
        })
    }

    fn overlaps(&self, other: &Self) -> bool {
        self.output.id == other.output.id
            && self.scalars.start < other.scalars.end
            && other.scalars.start < self.scalars.end
    }
}

/// The number of the field or element that `path` names, if the output has it.
fn find_part(output: Declared<'_>, path: &str) -> Option<u32> {
    let tree = output.tree();
    if let Some(name) = path.strip_prefix('.') {
        let fields = tree.types.fields(output.variable.ty);
        let index = fields.iter().position(|field| tree.names[field.name] == *name)?;
        return Some(index as u32);
    }
    let element = path.strip_prefix('[')?.strip_suffix(']')?.parse().ok()?;
    (element < output.array_length()?).then_some(element)
}
