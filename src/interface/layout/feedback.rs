//! What the `xfb_` qualifiers ask transform feedback to capture, and the stride of each buffer.

use super::{Capture, Layout};
use crate::interface::{Checked, Declared};
use crate::lang::{FEEDBACK_BUFFERS, FeedbackPlace, Length, MemoryLayout, Type};
use crate::tree::{Storage, Tree};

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
    let tree = output.tree();
    let block = output.port_block();
    let dimensions = block.map_or(0, |block| block.dimensions.into());
    let lengths: Vec<_> =
        tree.types.lengths(output.ty()).take(dimensions).map(Length::count).collect();
    // Each element of an array of blocks has a buffer of its own. One past the last is enough for
    // linking to refuse.
    let elements = lengths.iter().copied().fold(1, u32::saturating_mul);
    for element in 0..elements.min(FEEDBACK_BUFFERS as u32 + 1) {
        let path = subscripts(element, &lengths);
        let name = match block {
            Some(block) => {
                let spelled: String = path.iter().map(|index| format!("[{index}]")).collect();
                format!(
                    "{}{spelled}.{}",
                    &tree.names[block.name], &tree.names[output.variable.name]
                )
            }
            None => output.name().into(),
        };
        let buffer = u32::from(place.buffer) + element;
        captures.push(Capture { variable: output.id, path, name, buffer, offset: place.offset });
    }
}

/// Those of an element of an array of arrays, counted by rows.
fn subscripts(mut element: u32, lengths: &[u32]) -> Vec<u32> {
    let mut subscripts = lengths.to_vec();
    for subscript in subscripts.iter_mut().rev() {
        let length = *subscript;
        *subscript = element % length;
        element /= length;
    }
    subscripts
}

impl Capture {
    pub fn ty(&self, tree: &Tree) -> Type {
        let whole = tree.variables[self.variable].ty;
        self.path.iter().fold(whole, |ty, &at| tree.types.part(ty, at))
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
            let ty = capture.ty(&shader.tree);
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
