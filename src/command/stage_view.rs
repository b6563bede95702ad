//! The reflection of one shader that is laid out with a partner.

use std::collections::HashSet;

use crate::{Reflection, Stage};

/// The entries that the shader has `alone`, with the places that they have in its `program`.
pub fn narrow_to(stage: Stage, alone: &Reflection, mut program: Reflection) -> Reflection {
    match stage {
        Stage::Vertex => program.outputs.clear(),
        _ => program.attributes.clear(),
    }
    let varyings: HashSet<_> = alone.varyings.iter().map(|varying| &varying.name).collect();
    program.varyings.retain(|varying| varyings.contains(&varying.name));

    let uniforms: HashSet<_> =
        alone.uniforms.iter().map(|uniform| (&uniform.name, &uniform.block)).collect();
    program.uniforms.retain(|uniform| uniforms.contains(&(&uniform.name, &uniform.block)));
    for uniform in &mut program.uniforms {
        uniform.stages.retain(|&user| user == stage);
        match stage {
            Stage::Vertex => uniform.fragment_offset = None,
            _ => uniform.vertex_offset = None,
        }
        // A member of a block is active whether or not it is used.
        if uniform.stages.is_empty() && uniform.block.is_none() {
            uniform.active = false;
            uniform.binding = None;
        }
    }
    program.blocks.retain(|block| block.stages.contains(&stage));
    for block in &mut program.blocks {
        block.stages = vec![stage];
    }
    program.default_blocks.retain(|block| block.stage == stage);
    program.resources.retain(|resource| resource.stage == stage);
    program.push_constants.retain(|constant| alone.push_constants.contains(constant));
    program
}
