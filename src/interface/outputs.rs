//! The locations of a fragment shader's outputs.

use super::{Checked, Declared, Layout, Slot};
use crate::diagnostic::{Code, Report};
use crate::lang::{BuiltinVariable, Extension};
use crate::source::Set;
use crate::tree::Storage;

pub(super) fn locate(fragment: &Checked, layout: &mut Layout) -> Result<(), Report> {
    let limits = &fragment.limits;
    let is_secondary = |it: Declared<'_>| {
        let builtins = [BuiltinVariable::SecondaryFragColor, BuiltinVariable::SecondaryFragData];
        it.variable.blend_index == Some(1)
            || it.variable.builtin.is_some_and(|it| builtins.contains(&it))
    };
    let outputs = || fragment.declared(Storage::Output);
    let is_dual = outputs().chain(fragment.builtins(Storage::Output)).any(is_secondary);
    let most = if is_dual { limits.max_dual_source_draw_buffers } else { limits.max_draw_buffers };
    layout.color_outputs =
        if fragment.tree.extensions.contains(Extension::DrawBuffers) { most } else { 1 };

    // The checker has seen to it that the stated locations do not overlap.
    let (stated, open): (Vec<_>, Vec<_>) = outputs().partition(|it| it.variable.location.is_some());
    let mut taken = Set::default();
    for output in stated.into_iter().chain(open) {
        let blend_index = output.variable.blend_index.unwrap_or(0);
        let run = |start: u32| {
            (start..start.saturating_add(output.vectors())).map(move |at| (at, blend_index))
        };
        let is_free = |&start: &u32| run(start).all(|it| it.0 < most && !taken.contains(&it));
        let mut candidates = output.variable.location.map_or(0..most, |it| it..it + 1);
        let Some(location) = candidates.find(is_free) else {
            let message = format!("`{}` does not fit in {most} draw buffers", output.name());
            return Err(output.error(Code::RESOURCE_LIMIT, message));
        };
        taken.extend(run(location));
        // An output that is never named still gives its zero.
        let live_parts = output.used_parts().max(1);
        layout.slots.push(Slot { blend_index, live_parts, ..Slot::whole(output.id, location) });
    }
    Ok(())
}
