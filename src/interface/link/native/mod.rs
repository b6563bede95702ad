//! The rules of linking that the native specs have beyond a browser's, or in their place.

mod aliasing;
mod builtins;
mod feedback;
mod limits;
mod port_blocks;
mod uniforms;
mod varyings;

pub(super) use self::feedback::check as check_captures;
pub(super) use self::limits::check_inputs_fit;
pub(super) use self::uniforms::Qualifiers;
pub(super) use self::varyings::link as link_varyings;
use crate::diagnostic::Sink;
use crate::interface::Checked;
use crate::lang::Feature;

/// The stages of a program, which may be in different versions.
#[derive(Clone, Copy)]
pub(super) struct Pipeline<'a>(pub &'a [&'a Checked]);

impl Pipeline<'_> {
    /// Later versions only drop rules of linking, and a program has the rules of its latest.
    fn is_held_to(self, rule: Feature) -> bool {
        self.0.iter().all(|shader| shader.tree.has(rule))
    }
}

/// Applies the rules that each shader must keep by itself, or the program as a whole.
pub(super) fn check_stages(shaders: &[&Checked], sink: &mut Sink) {
    for shader in shaders {
        let results = [
            aliasing::check(shader),
            builtins::check_streams(shader),
            limits::check_total_outputs(shader),
        ];
        for report in results.into_iter().filter_map(Result::err) {
            sink.push(report);
        }
    }
    limits::check_resources(shaders, sink);
    uniforms::check_places(shaders, sink);
}

pub(super) fn check_position(shaders: &[&Checked], sink: &mut Sink) {
    if Pipeline(shaders).is_held_to(Feature::PositionRequired)
        && let Err(report) = builtins::check_position_is_written(shaders[0])
    {
        sink.push(report);
    }
}
