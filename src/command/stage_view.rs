//! The reflection of one shader that is laid out with the rest of a program.

use crate::source::Set;
use crate::{Reflection, Stage, Uniform};

/// The entries that the shader has `alone`, with the places that they have in its `program`.
pub fn narrow_to(stage: Stage, alone: &Reflection, mut program: Reflection) -> Reflection {
    if stage != Stage::Vertex {
        program.attributes.clear();
    }
    if stage != Stage::Fragment {
        program.outputs.clear();
    }
    let varyings: Set<&str> = alone.varyings.iter().map(|varying| &*varying.name).collect();
    program.varyings.retain(|varying| {
        // Only a native spec names the ends, and two pairs of its stages may use one name.
        let ends = [varying.producer, varying.consumer];
        varyings.contains(&*varying.name) && (ends == [None; 2] || ends.contains(&Some(stage)))
    });

    narrow_uniforms(stage, &alone.uniforms, &mut program.uniforms);
    narrow_uniforms(stage, &alone.storage_members, &mut program.storage_members);
    for blocks in [&mut program.blocks, &mut program.storage_blocks] {
        blocks.retain_mut(|block| narrow_stages(stage, &mut block.stages));
    }
    program.counter_buffers.retain_mut(|buffer| narrow_stages(stage, &mut buffer.stages));
    program.default_blocks.retain(|block| block.stage == stage);
    program.resources.retain(|resource| resource.stage == stage);
    program.push_constants.retain(|constant| alone.push_constants.contains(constant));
    program.tessellation = alone.tessellation.clone();
    program.geometry = alone.geometry.clone();
    program
}

fn narrow_uniforms(stage: Stage, alone: &[Uniform], in_program: &mut Vec<Uniform>) {
    let own: Set<_> = alone.iter().map(|uniform| (&uniform.name, &uniform.block)).collect();
    in_program.retain(|uniform| own.contains(&(&uniform.name, &uniform.block)));
    for uniform in in_program {
        for &other in Stage::ALL.iter().filter(|&&other| other != stage) {
            uniform.set_offset_in(other, None);
        }
        // A member of a block is active whether or not it is used.
        if !narrow_stages(stage, &mut uniform.stages) && uniform.block.is_none() {
            uniform.active = false;
            uniform.binding = None;
        }
    }
}

/// Leaves only `stage` in the list, and says whether it was there.
fn narrow_stages(stage: Stage, users: &mut Vec<Stage>) -> bool {
    users.retain(|&user| user == stage);
    !users.is_empty()
}
