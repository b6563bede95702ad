//! What the `xfb_` qualifiers ask transform feedback to capture, and the stride of each buffer.

use super::{Capture, Layout};
use crate::interface::{Checked, Declared};
use crate::lang::{FEEDBACK_BUFFERS, FeedbackPlace, MemoryLayout, Type};
use crate::tree::Storage;

/// In the order of their buffers and offsets.
pub(in crate::interface) fn stated_captures(shader: &Checked) -> Vec<Capture> {
    let mut captures = Vec::new();
    for output in shader.declared_or_builtin(Storage::Output) {
        if let Some(place) = output.decorations().feedback {
            add_captures(output, place, &mut captures);
        }
    }
    captures.sort_by_key(|capture| (capture.buffer, capture.offset));
    captures
}

fn add_captures(output: Declared<'_>, place: FeedbackPlace, captures: &mut Vec<Capture>) {
    let whole = Capture {
        variable: output.id,
        part: None,
        name: output.name().into(),
        buffer: place.buffer.into(),
        offset: place.offset,
    };
    let Some(block) = output.port_block().filter(|block| block.dimensions > 0) else {
        return captures.push(whole);
    };
    // Each element of an array of blocks has a buffer of its own. One past the last is enough for
    // linking to refuse.
    let names = &output.tree().names;
    for element in 0..output.array_length().unwrap_or(0).min(FEEDBACK_BUFFERS as u32 + 1) {
        let name = format!("{}[{element}].{}", &names[block.name], &names[output.variable.name]);
        let buffer = whole.buffer + element;
        captures.push(Capture { part: Some(element), name, buffer, ..whole });
    }
}

impl Capture {
    pub(in crate::interface) fn ty(&self, shader: &Checked) -> Type {
        let whole = shader.global(self.variable).ty();
        self.part.map_or(whole, |at| shader.tree.types.part(whole, at))
    }
}

impl Layout {
    /// A buffer's stride is what the shader states, or else the least that holds its captures.
    pub(in crate::interface) fn set_captures(&mut self, shader: &Checked, captures: Vec<Capture>) {
        let Some(last_buffer) = captures.iter().map(|capture| capture.buffer).max() else { return };
        let memory = MemoryLayout::for_feedback(&shader.tree.types);
        let mut ends = vec![0_u32; last_buffer as usize + 1];
        let mut alignments = vec![1; ends.len()];
        for capture in &captures {
            let buffer = capture.buffer as usize;
            let ty = capture.ty(shader);
            ends[buffer] = ends[buffer].max(capture.offset.saturating_add(memory.size(ty, false)));
            alignments[buffer] = memory.alignment(ty, false).max(alignments[buffer]);
        }
        for (buffer, (end, alignment)) in ends.into_iter().zip(alignments).enumerate() {
            let stated = shader.tree.modes.feedback_strides.get(buffer).copied().flatten();
            let least = end.checked_next_multiple_of(alignment).unwrap_or(u32::MAX);
            self.feedback_strides.push(stated.unwrap_or(least));
        }
        self.captures = captures;
    }
}
