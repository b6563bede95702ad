//! Joins two shaders, as `linkProgram` does, or lays one out by itself.

use super::{
    Captured, Checked, Layout, attributes, feedback, listing, locations, outputs, uniforms,
    varyings,
};
use crate::diagnostic::{Code, Report, Sink};
use crate::source::{Span, Stage};

/// What the application has asked for before linking. Start from the default and set what differs.
///
/// ```
/// let mut options = chamfer::LinkOptions::default();
/// options.attribute_locations.push(("position".into(), 0));
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct LinkOptions {
    /// The calls of `bindAttribLocation`, in order. A `layout` in the shader takes precedence.
    pub attribute_locations: Vec<(String, u32)>,
    /// The names given to `transformFeedbackVaryings`.
    pub feedback_varyings: Vec<String>,
    /// The mode given with them.
    pub feedback_mode: FeedbackMode,
}

/// How transform feedback spreads varyings over buffers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum FeedbackMode {
    /// `INTERLEAVED_ATTRIBS`
    #[default]
    Interleaved,
    /// `SEPARATE_ATTRIBS`
    Separate,
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Linked {
    /// By stage.
    pub layouts: [Layout; 2],
    pub captured: Vec<Captured>,
}

/// The result means nothing if `sink` has errors afterwards.
pub(crate) fn link(
    vertex: &Checked,
    fragment: &Checked,
    options: &LinkOptions,
    sink: &mut Sink,
) -> Linked {
    if let Some(report) = unfit(vertex, fragment) {
        sink.push(report);
        return Linked::default();
    }
    let shaders = [vertex, fragment];
    let mut layouts = [Layout::default(), Layout::default()];
    uniforms::check_agreement(vertex, fragment, sink);
    uniforms::check_names(vertex, fragment, sink);
    uniforms::check_limits(shaders, sink);
    if !sink.has_errors() {
        shaders
            .into_iter()
            .filter_map(|it| listing::check_in_program(it).err())
            .for_each(|it| sink.push(it));
    }
    uniforms::place(&shaders, Layout::FIRST_FREE_BINDING, &mut layouts);

    let captures = feedback::resolve(vertex, options, sink);
    varyings::link(vertex, fragment, &captures, &mut layouts, sink);
    if let Err(report) = attributes::locate(vertex, &options.attribute_locations, &mut layouts[0]) {
        sink.push(report);
    }
    if let Err(report) = outputs::locate(fragment, &mut layouts[1]) {
        sink.push(report);
    }
    layouts
        .iter_mut()
        .for_each(|layout| layout.slots.sort_by_key(|slot| (slot.variable, slot.field)));
    let captured = captures.iter().map(|capture| capture.reflected.clone()).collect();
    layouts[0].captures = captures;
    Linked { layouts, captured }
}

fn unfit(vertex: &Checked, fragment: &Checked) -> Option<Report> {
    let (first, second, start) = (&vertex.tree, &fragment.tree, Span::default());
    if (first.stage, second.stage) != (Stage::Vertex, Stage::Fragment) {
        let message = "a program takes a vertex shader and then a fragment shader";
        return Some(Report::error(Code::WRONG_STAGE, start, message));
    }
    (first.version != second.version).then(|| {
        Report::error(
            Code::VERSION_MISMATCH,
            start,
            "the shaders are in different versions of the language",
        )
        .in_stage(Stage::Fragment)
        .label(format!("this one is {}", second.version))
        .related_in(Stage::Vertex, start, format!("this one is {}", first.version))
    })
}

/// The layout of a shader that is translated without the other stage. It meets any such stage that
/// declares the same varyings. It may pass the device's limits, which only linking enforces.
pub(crate) fn lay_out_alone(shader: &Checked) -> Layout {
    let mut layouts = [Layout::default()];
    uniforms::place(&[shader], uniforms::first_binding_alone(shader), &mut layouts);
    let [mut layout] = layouts;
    let (located, storage) = match shader.tree.stage {
        Stage::Vertex => {
            (attributes::locate(shader, &[], &mut layout), crate::tree::Storage::Input)
        }
        Stage::Fragment => (outputs::locate(shader, &mut layout), crate::tree::Storage::Output),
    };
    if located.is_err() {
        layout.slots = locations::one_after_another(shader.declared(storage));
    }
    varyings::locate_alone(shader, &mut layout);
    layout.slots.sort_by_key(|slot| (slot.variable, slot.field));
    layout
}
