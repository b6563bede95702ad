//! The limits and features that a WebGPU device must be asked for, beyond those that all have.

use crate::interface::layout::Crossing;
use crate::interface::{Checked, Layout, Reflection, ResourceKind};
use crate::lang::BuiltinVariable;
use crate::source::Stage;

/// Each of these inputs takes one of the variables that pass between the stages.
const COUNTED_INPUTS: [BuiltinVariable; 3] =
    [BuiltinVariable::FrontFacing, BuiltinVariable::SampleId, BuiltinVariable::SampleMaskIn];

impl Reflection {
    /// Works them out from what is listed. An optimised translation has fewer varyings.
    pub(crate) fn ask_of_webgpu(&mut self, stages: &[(&Checked, &Layout)], is_optimized: bool) {
        self.webgpu_limits.clear();
        self.webgpu_features.clear();
        for &(shader, layout) in stages {
            self.ask_for_resources(shader.tree.stage);
            let variables = inter_stage_variables(shader, layout, is_optimized);
            self.ask("maxInterStageShaderVariables", Crossing::USUAL_LOCATIONS, variables);
            if written_clip_distances(shader) > 0 {
                self.webgpu_features.push("clip-distances");
            }
        }
        if self.outputs.iter().any(|output| output.blend_index == 1) {
            self.webgpu_features.push("dual-source-blending");
        }

        let own_sizes = self.default_blocks.iter().map(|block| block.size);
        let bound_blocks = self.blocks.iter().filter(|block| !block.stages.is_empty());
        let largest_buffer = own_sizes.chain(bound_blocks.map(|block| block.size)).max();
        self.ask("maxUniformBufferBindingSize", 65_536, largest_buffer.unwrap_or(0));

        let bindings = self.resources.iter().map(|it| it.binding.saturating_add(1)).max();
        self.ask("maxBindingsPerBindGroup", 1000, bindings.unwrap_or(0));

        let [attributes, outputs] = [&self.attributes, &self.outputs].map(|ports| {
            let mut end = 0;
            for port in ports {
                let count = port.size.saturating_mul(port.ty.columns());
                end = end.max(port.location.map_or(0, |first| first.saturating_add(count)));
            }
            end
        });
        self.ask("maxVertexAttributes", 16, attributes);
        self.ask("maxColorAttachments", 8, outputs);
    }

    fn ask_for_resources(&mut self, stage: Stage) {
        let mut textures = 0;
        let mut samplers = 0;
        let mut buffers = u32::from(stage == Stage::Vertex && self.points.is_some());
        for resource in self.resources.iter().filter(|it| it.stage == stage) {
            match resource.kind {
                ResourceKind::Texture => textures += 1,
                ResourceKind::Buffer | ResourceKind::Parameters => buffers += 1,
            }
            samplers += u32::from(resource.sampler_group.is_some());
        }
        self.ask("maxSampledTexturesPerShaderStage", 16, textures);
        self.ask("maxSamplersPerShaderStage", 16, samplers);
        self.ask("maxUniformBuffersPerShaderStage", 12, buffers);
    }

    fn ask(&mut self, limit: &'static str, default: u32, needed: u32) {
        if needed > default {
            let asked = self.webgpu_limits.entry(limit).or_default();
            *asked = needed.max(*asked);
        }
    }
}

fn written_clip_distances(shader: &Checked) -> u32 {
    let distances = shader.active_builtin(BuiltinVariable::ClipDistance);
    let written = distances.filter(|it| it.variable.writes > 0);
    written.and_then(|it| it.array_length()).unwrap_or(0)
}

/// The limit bounds both the highest location and the count.
fn inter_stage_variables(shader: &Checked, layout: &Layout, is_optimized: bool) -> u32 {
    let mut carriers = layout.crossing.with_builtins();
    carriers.retain(|_, carrier| carrier.is_live || !is_optimized);
    let end = carriers.last_key_value().map_or(0, |(location, _)| location + 1);
    match shader.tree.stage {
        Stage::Vertex => end + written_clip_distances(shader).div_ceil(4),
        Stage::Fragment => {
            let builtins = COUNTED_INPUTS.into_iter().filter_map(|it| shader.active_builtin(it));
            end.max((carriers.len() + builtins.count()) as u32)
        }
    }
}
