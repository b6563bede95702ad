//! The outputs that transform feedback captures.

use super::{Captured, Checked, DataType, Declared, FeedbackMode, LinkOptions};
use crate::diagnostic::{Code, Report, Sink};
use crate::source::{Id, Map, Span};
use crate::tree::{Storage, Variable};

#[derive(Clone, Debug)]
pub(crate) struct Capture {
    pub variable: Id<Variable>,
    /// Which of its elements or fields, unless it is the whole.
    pub part: Option<u32>,
    /// Which of the variable's scalars.
    scalars: std::ops::Range<u32>,
    pub reflected: Captured,
}

pub(super) fn resolve(vertex: &Checked, options: &LinkOptions, sink: &mut Sink) -> Vec<Capture> {
    if options.feedback_varyings.is_empty() {
        return Vec::new();
    }
    let outputs = vertex.declared(Storage::Output).chain(vertex.builtins(Storage::Output));
    let outputs: Map<_, _> = outputs.map(|it| (it.name(), it)).collect();
    let limits = &vertex.limits;
    let (buffers, components) = match options.feedback_mode {
        FeedbackMode::Interleaved => (1, limits.max_transform_feedback_interleaved_components),
        FeedbackMode::Separate => (
            limits.max_transform_feedback_separate_attribs,
            limits.max_transform_feedback_separate_components,
        ),
    };

    let (mut captures, mut filled) = (Vec::<Capture>::new(), 0);
    for name in &options.feedback_varyings {
        let (root, rest) = name.split_at(name.find(['.', '[']).unwrap_or(name.len()));
        let output = outputs.get(root).copied();
        let mut fail = |fault: &str| {
            let span = output.map_or(Span::default(), |it| it.variable.span);
            sink.push(Report::error(
                Code::TRANSFORM_FEEDBACK,
                span,
                format!("`{}` {fault}", name.escape_debug()),
            ));
        };
        let Some((output, part)) = output.and_then(|it| Some((it, select(it, rest)?))) else {
            fail("is not an output of the vertex shader");
            continue;
        };
        let (types, whole) = (&vertex.tree.types, output.variable.ty);
        let ty = part.map_or(whole, |at| types.part(whole, at));
        let first = part.map_or(0, |at| types.first_scalar(whole, at));
        let (element, size) = types.as_array(ty).unwrap_or((ty, 1));
        let Some(data_type) = DataType::of(element) else {
            fail("is a struct: capture its fields one by one");
            continue;
        };
        let scalars = first..first + types.contents(ty).scalars;
        let (buffer, offset) = match options.feedback_mode {
            FeedbackMode::Interleaved => (0, filled),
            FeedbackMode::Separate => (captures.len() as u32, 0),
        };
        filled = offset + scalars.len() as u32;
        let overlaps = |it: &Capture| {
            it.variable == output.id
                && it.scalars.start < scalars.end
                && scalars.start < it.scalars.end
        };
        if buffer >= buffers || filled > components {
            fail(&format!("does not fit: there are {buffers} buffers of {components} components"));
            break;
        } else if captures.iter().any(overlaps) {
            fail("is captured twice");
        }
        let reflected =
            Captured { name: name.clone(), ty: data_type, size, buffer, offset: offset * 4 };
        captures.push(Capture { variable: output.id, part, scalars, reflected });
    }
    captures
}

/// The part that `path` picks, if the output has it: none for the whole, `.field` or `[element]`.
fn select(output: Declared<'_>, path: &str) -> Option<Option<u32>> {
    let (tree, ty) = (output.tree(), output.variable.ty);
    let at = match path.strip_prefix('.') {
        _ if path.is_empty() => return Some(None),
        Some(name) => {
            tree.types.fields(ty).iter().position(|field| tree.names[field.name] == *name)? as u32
        }
        None => {
            let element = path.strip_prefix('[')?.strip_suffix(']')?.parse().ok()?;
            (element < output.array_length()?).then_some(element)?
        }
    };
    Some(Some(at))
}
