//! The reflection of one shader that is laid out with a partner.

use std::collections::HashSet;

use chamfer::{Reflection, Stage};

/// The entries that the shader has `alone`, with the places that they have in its `program`.
pub fn of(stage: Stage, alone: &Reflection, mut program: Reflection) -> Reflection {
    match stage {
        Stage::Vertex => program.outputs.clear(),
        _ => program.attributes.clear(),
    }
    let varyings: HashSet<_> = alone.varyings.iter().map(|it| &it.name).collect();
    program.varyings.retain(|it| varyings.contains(&it.name));

    let uniforms: HashSet<_> = alone.uniforms.iter().map(|it| (&it.name, &it.block)).collect();
    program.uniforms.retain(|it| uniforms.contains(&(&it.name, &it.block)));
    for uniform in &mut program.uniforms {
        uniform.stages.retain(|&it| it == stage);
        match stage {
            Stage::Vertex => uniform.fragment_offset = None,
            _ => uniform.vertex_offset = None,
        }
        if uniform.stages.is_empty() && uniform.block.is_none() {
            uniform.active = false;
            uniform.binding = None;
        }
    }
    program.blocks.retain(|it| it.stages.contains(&stage));
    for block in &mut program.blocks {
        block.stages = vec![stage];
    }
    program.default_blocks.retain(|it| it.stage == stage);
    program.resources.retain(|it| it.stage == stage);
    program.push_constants.retain(|it| alone.push_constants.contains(it));
    program
}
