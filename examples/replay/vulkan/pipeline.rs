//! Graphics and compute pipelines.

use ash::prelude::VkResult;
use ash::{Device, vk};

use super::device::Scope;

pub(super) type ShaderStage = vk::PipelineShaderStageCreateInfo<'static>;

/// The bytes of one vertex in a stream.
pub const VERTEX_BYTES: usize = 16;

/// The fixed state of a graphics pipeline.
#[derive(Default)]
pub(super) struct Graphics {
    /// The location and the format of each stream, in the order of their bindings.
    pub attributes: Vec<(u32, vk::Format)>,
    pub input_rate: vk::VertexInputRate,
    pub topology: vk::PrimitiveTopology,
    pub patch_vertices: u32,
    pub extent: vk::Extent2D,
    pub front_face: vk::FrontFace,
    /// Whether a `flat` value is that of a primitive's last vertex, as in GL.
    pub last_vertex_provokes: bool,
    pub depth_test: Option<vk::CompareOp>,
    /// For each colour target, whether it is written.
    pub targets: Vec<bool>,
    /// The factors of the new colour and of the old.
    pub blend: Option<[vk::BlendFactor; 2]>,
}

impl Scope<'_> {
    pub fn stage(&self, stage: vk::ShaderStageFlags, words: &[u32]) -> VkResult<ShaderStage> {
        let info = vk::ShaderModuleCreateInfo::default().code(words);
        // SAFETY: Chamfer's modules are valid.
        let module = unsafe { self.device.create_shader_module(&info, None)? };
        let module = self.own(module, Device::destroy_shader_module);
        Ok(ShaderStage::default().stage(stage).module(module).name(c"main"))
    }

    pub fn compute_pipeline(
        &self,
        stage: ShaderStage,
        layout: vk::PipelineLayout,
    ) -> VkResult<vk::Pipeline> {
        let info = vk::ComputePipelineCreateInfo::default().stage(stage).layout(layout);
        let no_cache = vk::PipelineCache::null();
        // SAFETY: see `Scope`.
        let made = unsafe { self.device.create_compute_pipelines(no_cache, &[info], None) };
        Ok(self.own(made.map_err(|(_, error)| error)?[0], Device::destroy_pipeline))
    }

    pub fn graphics_pipeline(
        &self,
        stages: &[ShaderStage],
        state: &Graphics,
        layout: vk::PipelineLayout,
        pass: vk::RenderPass,
    ) -> VkResult<vk::Pipeline> {
        let (mut bindings, mut attributes) = (Vec::new(), Vec::new());
        for (binding, &(location, format)) in (0..).zip(&state.attributes) {
            let stream = vk::VertexInputBindingDescription::default().binding(binding);
            bindings.push(stream.stride(VERTEX_BYTES as u32).input_rate(state.input_rate));
            let attribute = vk::VertexInputAttributeDescription::default().binding(binding);
            attributes.push(attribute.location(location).format(format));
        }
        let input = vk::PipelineVertexInputStateCreateInfo::default()
            .vertex_binding_descriptions(&bindings)
            .vertex_attribute_descriptions(&attributes);
        let assembly = vk::PipelineInputAssemblyStateCreateInfo::default().topology(state.topology);
        let tessellation = vk::PipelineTessellationStateCreateInfo::default()
            .patch_control_points(state.patch_vertices);

        let vk::Extent2D { width, height } = state.extent;
        let viewports =
            [vk::Viewport::default().width(width as _).height(height as _).max_depth(1.0)];
        let scissors = [state.extent.into()];
        let viewport = vk::PipelineViewportStateCreateInfo::default()
            .viewports(&viewports)
            .scissors(&scissors);
        let mut provoking = vk::PipelineRasterizationProvokingVertexStateCreateInfoEXT::default()
            .provoking_vertex_mode(vk::ProvokingVertexModeEXT::LAST_VERTEX);
        let mut raster = vk::PipelineRasterizationStateCreateInfo::default()
            .front_face(state.front_face)
            .line_width(1.0);
        if state.last_vertex_provokes {
            raster = raster.push_next(&mut provoking);
        }
        let samples = vk::PipelineMultisampleStateCreateInfo::default()
            .rasterization_samples(vk::SampleCountFlags::TYPE_1);

        let depth = vk::PipelineDepthStencilStateCreateInfo::default()
            .depth_test_enable(state.depth_test.is_some())
            .depth_write_enable(true)
            .depth_compare_op(state.depth_test.unwrap_or_default());
        let attachments: Vec<_> =
            state.targets.iter().map(|&is_written| blending(state.blend, is_written)).collect();
        let blend = vk::PipelineColorBlendStateCreateInfo::default().attachments(&attachments);
        let info = vk::GraphicsPipelineCreateInfo::default()
            .stages(stages)
            .vertex_input_state(&input)
            .input_assembly_state(&assembly)
            .tessellation_state(&tessellation)
            .viewport_state(&viewport)
            .rasterization_state(&raster)
            .multisample_state(&samples)
            .depth_stencil_state(&depth)
            .color_blend_state(&blend)
            .layout(layout)
            .render_pass(pass);
        let no_cache = vk::PipelineCache::null();
        // SAFETY: see `Scope`.
        let made = unsafe { self.device.create_graphics_pipelines(no_cache, &[info], None) };
        Ok(self.own(made.map_err(|(_, error)| error)?[0], Device::destroy_pipeline))
    }
}

fn blending(
    factors: Option<[vk::BlendFactor; 2]>,
    is_written: bool,
) -> vk::PipelineColorBlendAttachmentState {
    let [new, old] = factors.unwrap_or_default();
    let mask = if is_written { vk::ColorComponentFlags::RGBA } else { Default::default() };
    vk::PipelineColorBlendAttachmentState::default()
        .color_write_mask(mask)
        .blend_enable(factors.is_some())
        .src_color_blend_factor(new)
        .src_alpha_blend_factor(new)
        .dst_color_blend_factor(old)
        .dst_alpha_blend_factor(old)
}
