//! Whether what transform feedback captures fits its buffers (GLSL 4.60, section 4.4.2.1).

use crate::diagnostic::{Code, Report};
use crate::interface::link::feedback::COMPONENT_BYTES;
use crate::interface::{Capture, Checked, Layout};
use crate::lang::{FEEDBACK_BUFFERS, MemoryLayout};

/// The captures are in the order of their buffers and offsets.
pub(in crate::interface::link) fn check(shader: &Checked, layout: &Layout) -> Result<(), Report> {
    if layout.captures.is_empty() {
        return Ok(());
    }
    let memory = MemoryLayout::for_feedback(&shader.tree.types);
    let limits = &shader.limits;
    let components = limits
        .max_transform_feedback_interleaved_components
        .max(limits.max_transform_feedback_separate_components);
    let most_bytes = components * COMPONENT_BYTES;
    let stream_of = |capture: &Capture| shader.global(capture.variable).decorations().stream;

    // The capture before this one in its buffer, and where that ends.
    let mut previous: Option<(&Capture, u32)> = None;
    for capture in &layout.captures {
        let Capture { buffer, offset, ref name, .. } = *capture;
        let output = shader.global(capture.variable);
        let ty = capture.ty(&shader.tree);
        let end = offset.saturating_add(memory.size(ty, false));
        let alignment = memory.alignment(ty, false);
        let stride = layout.feedback_strides[buffer as usize];
        let fault = match previous
            .replace((capture, end))
            .filter(|(other, _)| other.buffer == buffer)
        {
            _ if shader.tree.modes.states_feedback && buffer as usize >= FEEDBACK_BUFFERS => {
                format!("needs buffer {buffer}, but there are {FEEDBACK_BUFFERS}")
            }
            Some((other, other_end)) if other_end > offset => {
                format!("overlaps `{}` in buffer {buffer}", other.name)
            }
            Some((other, _)) if stream_of(other) != stream_of(capture) => {
                format!("shares buffer {buffer} with `{}`, which is on another stream", other.name)
            }
            _ if end > stride => {
                format!("ends at byte {end}, past its buffer's stride of {stride}")
            }
            _ if !offset.is_multiple_of(alignment) || !stride.is_multiple_of(alignment) => {
                format!("needs an offset and a stride that are multiples of {alignment}")
            }
            _ if stride > most_bytes => {
                format!("is in a buffer with a stride of {stride}, but {most_bytes} is the most")
            }
            _ => continue,
        };
        return Err(output.error(Code::TRANSFORM_FEEDBACK, format!("`{name}` {fault}")));
    }
    Ok(())
}
