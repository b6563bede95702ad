//! Joins the stages of a program, as `linkProgram` does.
//!
//! Uniforms belong to the whole program, so each stage is compared with every other. Varyings pass
//! from a producer to its consumer, the next stage. Attributes belong to the first stage, and
//! colours to the last.

mod feedback;
mod limits;
mod matching;
mod missing_varying;
mod native;
mod stages;
mod uniforms;
mod varyings;

use self::native::Pipeline;
use super::layout::{self, Layout};
use super::{Checked, listing};
use crate::diagnostic::Sink;
use crate::tree::Storage;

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
    /// `PROGRAM_SEPARABLE`: any stages may be missing. The inputs of the first stage and the outputs
    /// of the last are laid out as those of a shader alone are.
    pub separable: bool,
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

/// Links `shaders`, which are in pipeline order, under the limits of the first. It gives a layout
/// for each, or else has put errors in `sink`.
pub(crate) fn link(
    shaders: &[&Checked],
    options: &LinkOptions,
    sink: &mut Sink,
) -> Option<Vec<Layout>> {
    let (&first, &last) = shaders.first().zip(shaders.last())?;
    // The other rules differ by stage and version, so they would only add noise.
    if let Err(report) = stages::check(shaders, options) {
        sink.push(report);
        return None;
    }

    if first.is_native() {
        native::check_stages(shaders, sink);
        native::check_position(shaders, sink);
    }
    check_uniforms(shaders, sink);
    let mut layouts = layout::bind_program(shaders);
    let feeder = layouts.iter().rposition(|layout| layout.feeds_rasterizer);
    for (index, layout) in layouts.iter_mut().enumerate() {
        layout.feeds_rasterizer = Some(index) == feeder;
        // Transform feedback captures what goes to the rasteriser.
        if layout.feeds_rasterizer {
            capture(shaders[index], options, layout, sink);
        }
    }
    for index in 1..shaders.len() {
        let [producer, consumer] = [shaders[index - 1], shaders[index]];
        let captures = &layouts[index - 1].captures;
        let slots = if first.is_native() {
            native::link_varyings(Pipeline(shaders), [producer, consumer], captures, sink)
        } else {
            varyings::link(producer, consumer, captures, sink)
        };
        layouts[index - 1].add_slots(slots.outputs);
        layouts[index].add_slots(slots.inputs);
    }
    if first.stage().facts().reads_varyings {
        layouts[0].leave_open(first, Storage::Input);
    }
    if last.stage().facts().writes_varyings {
        layouts[shaders.len() - 1].leave_open(last, Storage::Output);
    }
    match layout::locate_attributes(first, &options.attribute_locations) {
        Ok(slots) => layouts[0].add_slots(slots),
        Err(report) => sink.push(report),
    }
    match layout::locate_colors(last) {
        Ok(slots) => layouts[shaders.len() - 1].add_slots(slots),
        Err(report) => sink.push(report),
    }
    if sink.has_errors() {
        return None;
    }
    layout::connect_program(shaders, &mut layouts);
    Some(layouts)
}

/// A shader's own `xfb_` qualifiers take the place of the names that the application gives.
fn capture(shader: &Checked, options: &LinkOptions, layout: &mut Layout, sink: &mut Sink) {
    if shader.is_native() && shader.tree.modes.states_feedback {
        layout.set_captures(shader, layout::stated_captures(shader));
    } else {
        feedback::resolve(shader, options, layout, sink);
    }
    if shader.is_native()
        && let Err(report) = native::check_captures(shader, layout)
    {
        sink.push(report);
    }
}

/// Applies the limits that a shader can pass by itself, so that it links with no other.
pub(crate) fn check_alone(shader: &Checked, sink: &mut Sink) {
    limits::check(&[shader], sink);
    if shader.is_native() {
        native::check_stages(&[shader], sink);
        if shader.stage().facts().may_feed_rasterizer {
            capture(shader, &LinkOptions::default(), &mut Layout::unplaced(shader), sink);
        }
    }
    // An output takes room only if the next stage names it.
    let inputs = if !shader.stage().facts().reads_varyings {
        Ok(())
    } else if shader.is_native() {
        native::check_inputs_fit(shader)
    } else {
        varyings::check_inputs_fit(shader)
    };
    let attributes = layout::locate_attributes(shader, &[]);
    let colors = layout::locate_colors(shader);
    for report in [inputs.err(), attributes.err(), colors.err()].into_iter().flatten() {
        sink.push(report);
    }
}

fn check_uniforms(shaders: &[&Checked], sink: &mut Sink) {
    for (index, later) in shaders.iter().enumerate() {
        for earlier in &shaders[..index] {
            uniforms::check_agreement(earlier, later, sink);
            uniforms::check_names(earlier, later, sink);
        }
    }
    limits::check(shaders, sink);
    // What passes a device's limit is often too large to list as well, and one error will do.
    if !sink.has_errors() {
        for shader in shaders {
            if let Err(report) = listing::check_in_program(shader) {
                sink.push(report);
            }
        }
    }
}
