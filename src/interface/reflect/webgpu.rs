//! The limits and features that a WebGPU device must be asked for, beyond those that all have.

use crate::interface::layout::Crossing;
use crate::interface::{COMPONENTS, Checked, Layout, Port, Reflection, ResourceKind};
use crate::lang::{BuiltinVariable, MemoryLayout, Packing};
use crate::source::Stage;
use crate::tree::Storage;

#[derive(Clone, Copy)]
struct Limit {
    /// As `requiredLimits` has it.
    name: &'static str,
    /// What a device has unless it is asked for more.
    default: u32,
}

const ATTRIBUTES: Limit = Limit { name: "maxVertexAttributes", default: 16 };
const VARYINGS: Limit =
    Limit { name: "maxInterStageShaderVariables", default: Crossing::USUAL_LOCATIONS };
const COLORS: Limit = Limit { name: "maxColorAttachments", default: 8 };
const BINDINGS: Limit = Limit { name: "maxBindingsPerBindGroup", default: 1000 };
const BUFFER_BYTES: Limit = Limit { name: "maxUniformBufferBindingSize", default: 65_536 };
const BUFFERS: Limit = Limit { name: "maxUniformBuffersPerShaderStage", default: 12 };
const TEXTURES: Limit = Limit { name: "maxSampledTexturesPerShaderStage", default: 16 };
const SAMPLERS: Limit = Limit { name: "maxSamplersPerShaderStage", default: 16 };
const STORAGE_BUFFERS: Limit = Limit { name: "maxStorageBuffersPerShaderStage", default: 8 };
const IMAGES: Limit = Limit { name: "maxStorageTexturesPerShaderStage", default: 4 };
const INVOCATIONS: Limit = Limit { name: "maxComputeInvocationsPerWorkgroup", default: 256 };
const WORK_GROUP_SIZE: [Limit; 3] = [
    Limit { name: "maxComputeWorkgroupSizeX", default: 256 },
    Limit { name: "maxComputeWorkgroupSizeY", default: 256 },
    Limit { name: "maxComputeWorkgroupSizeZ", default: 64 },
];
const SHARED_BYTES: Limit = Limit { name: "maxComputeWorkgroupStorageSize", default: 16_384 };
/// WebGPU rounds the size of each shared variable up to this.
const SHARED_ALIGNMENT: u32 = 16;

/// Each of these inputs takes one of the variables that pass between the stages.
const COUNTED_INPUTS: [BuiltinVariable; 3] =
    [BuiltinVariable::FrontFacing, BuiltinVariable::SampleId, BuiltinVariable::SampleMaskIn];

impl Reflection {
    /// Works out the limits and features from what is listed.
    /// An optimised translation has fewer varyings.
    pub(crate) fn ask_of_webgpu(&mut self, stages: &[(&Checked, &Layout)], is_optimized: bool) {
        self.webgpu_limits.clear();
        self.webgpu_features.clear();
        for &(shader, layout) in stages {
            self.ask_for_resources(shader.stage());
            self.ask(VARYINGS, inter_stage_variables(shader, layout, is_optimized));
            if shader.is_native() && shader.stage() == Stage::Compute {
                self.ask_for_work_groups(shader);
            }
            if written_clip_distances(shader) > 0 {
                self.webgpu_features.push("clip-distances");
            }
        }
        if self.outputs.iter().any(|output| output.blend_index == 1) {
            self.webgpu_features.push("dual-source-blending");
        }
        self.ask(BUFFER_BYTES, self.largest_buffer());
        let highest_binding = self.resources.iter().map(|resource| resource.binding).max();
        self.ask(BINDINGS, highest_binding.map_or(0, |binding| binding.saturating_add(1)));
        self.ask(ATTRIBUTES, locations_spanned(&self.attributes));
        self.ask(COLORS, locations_spanned(&self.outputs));
    }

    fn largest_buffer(&self) -> u32 {
        let default_sizes = self.default_blocks.iter().map(|block| block.size);
        let bound_blocks = self.blocks.iter().filter(|block| !block.stages.is_empty());
        default_sizes.chain(bound_blocks.map(|block| block.size)).max().unwrap_or(0)
    }

    fn ask_for_resources(&mut self, stage: Stage) {
        let mut textures = 0;
        let mut samplers = 0;
        let mut images = 0;
        let mut storage_buffers = 0;
        // The entry point that draws points has a buffer of its own.
        let mut buffers = u32::from(stage == Stage::Vertex && self.points.is_some());
        for resource in self.resources.iter().filter(|resource| resource.stage == stage) {
            match resource.kind {
                ResourceKind::Texture => textures += 1,
                ResourceKind::Buffer | ResourceKind::Parameters => buffers += 1,
                ResourceKind::StorageBuffer => storage_buffers += 1,
                ResourceKind::Image => images += 1,
            }
            samplers += u32::from(resource.sampler_group.is_some());
        }
        self.ask(TEXTURES, textures);
        self.ask(SAMPLERS, samplers);
        self.ask(BUFFERS, buffers);
        self.ask(STORAGE_BUFFERS, storage_buffers);
        self.ask(IMAGES, images);
    }

    fn ask_for_work_groups(&mut self, shader: &Checked) {
        let size = self.work_group_size.unwrap_or_default();
        for (limit, count) in WORK_GROUP_SIZE.into_iter().zip(size) {
            self.ask(limit, count);
        }
        self.ask(INVOCATIONS, size.into_iter().fold(1, u32::saturating_mul));

        let std430 = MemoryLayout::of(&shader.tree.types, Packing::Std430);
        let mut bytes = 0_u32;
        for shared in shader.declared(Storage::Shared).filter(|shared| shared.is_active()) {
            let end = bytes.saturating_add(std430.size(shared.ty(), false));
            bytes = end.checked_next_multiple_of(SHARED_ALIGNMENT).unwrap_or(u32::MAX);
        }
        self.ask(SHARED_BYTES, bytes);
    }

    fn ask(&mut self, limit: Limit, needed: u32) {
        if needed > limit.default {
            let asked = self.webgpu_limits.entry(limit.name).or_default();
            *asked = needed.max(*asked);
        }
    }
}

/// One more than the highest location that any of `ports` takes.
fn locations_spanned(ports: &[Port]) -> u32 {
    let end = |port: &Port| {
        let count = port.size.saturating_mul(port.ty.locations());
        Some(port.location?.saturating_add(count))
    };
    ports.iter().filter_map(end).max().unwrap_or(0)
}

fn written_clip_distances(shader: &Checked) -> u32 {
    match shader.active_builtin(BuiltinVariable::ClipDistance) {
        Some(distances) if distances.variable.writes > 0 => distances.array_length().unwrap_or(0),
        _ => 0,
    }
}

/// The limit bounds both the highest location and the count.
fn inter_stage_variables(shader: &Checked, layout: &Layout, is_optimized: bool) -> u32 {
    let mut carriers = layout.crossing.with_builtins();
    carriers.0.retain(|(_, carrier)| carrier.is_live || !is_optimized);
    let end = carriers.end();
    match shader.stage() {
        Stage::Vertex => end + written_clip_distances(shader).div_ceil(COMPONENTS.into()),
        Stage::Fragment => {
            let builtins =
                COUNTED_INPUTS.into_iter().filter_map(|input| shader.active_builtin(input));
            end.max((carriers.0.len() + builtins.count()) as u32)
        }
        Stage::TessControl | Stage::TessEvaluation | Stage::Geometry | Stage::Compute => 0,
    }
}
