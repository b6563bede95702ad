//! The images that a draw writes: its colour targets, and then its depth buffer if it has one.

use ash::prelude::VkResult;
use ash::{Device, vk};

use super::device::Scope;
use super::{BACKGROUND, Draw, EXTENT, SIDE};

const COLOR_FORMAT: vk::Format = vk::Format::R8G8B8A8_UNORM;
/// Unlike a normalised format, it does not clamp what a shader writes.
const DEPTH_FORMAT: vk::Format = vk::Format::D32_SFLOAT;
/// The layout that the colour targets are left in.
pub(super) const READABLE: vk::ImageLayout = vk::ImageLayout::TRANSFER_SRC_OPTIMAL;

pub(super) struct Targets {
    pub pass: vk::RenderPass,
    pub framebuffer: vk::Framebuffer,
    pub colors: Vec<vk::Image>,
    pub clear_values: Vec<vk::ClearValue>,
}

impl Scope<'_> {
    pub fn targets(&self, draw: &Draw) -> VkResult<Targets> {
        let mut colors = Vec::new();
        let mut views = Vec::new();
        let mut clear_values = Vec::new();
        for _ in &draw.targets {
            let usage = vk::ImageUsageFlags::COLOR_ATTACHMENT | vk::ImageUsageFlags::TRANSFER_SRC;
            let (image, view) = self.target(COLOR_FORMAT, usage, vk::ImageAspectFlags::COLOR)?;
            colors.push(image);
            views.push(view);
            clear_values
                .push(vk::ClearValue { color: vk::ClearColorValue { float32: BACKGROUND } });
        }
        if let Some((_, depth)) = draw.depth {
            let usage = vk::ImageUsageFlags::DEPTH_STENCIL_ATTACHMENT;
            views.push(self.target(DEPTH_FORMAT, usage, vk::ImageAspectFlags::DEPTH)?.1);
            let depth_stencil = vk::ClearDepthStencilValue { depth, stencil: 0 };
            clear_values.push(vk::ClearValue { depth_stencil });
        }
        let pass = self.render_pass(draw)?;
        let info = vk::FramebufferCreateInfo::default().render_pass(pass).attachments(&views);
        let info = info.width(SIDE).height(SIDE).layers(1);
        // SAFETY: see `Scope`.
        let framebuffer = unsafe { self.device.create_framebuffer(&info, None)? };
        let framebuffer = self.own(framebuffer, Device::destroy_framebuffer);
        Ok(Targets { pass, framebuffer, colors, clear_values })
    }

    fn target(
        &self,
        format: vk::Format,
        usage: vk::ImageUsageFlags,
        aspect: vk::ImageAspectFlags,
    ) -> VkResult<(vk::Image, vk::ImageView)> {
        let info = (vk::ImageCreateInfo::default().image_type(vk::ImageType::TYPE_2D))
            .format(format)
            .extent(EXTENT.into())
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(usage);
        let range = vk::ImageSubresourceRange::default().aspect_mask(aspect);
        self.image(info, vk::ImageViewType::TYPE_2D, range.level_count(1).layer_count(1))
    }

    fn render_pass(&self, draw: &Draw) -> VkResult<vk::RenderPass> {
        let cleared = vk::AttachmentDescription::default()
            .samples(vk::SampleCountFlags::TYPE_1)
            .load_op(vk::AttachmentLoadOp::CLEAR)
            .stencil_load_op(vk::AttachmentLoadOp::DONT_CARE);
        let count = draw.targets.len();
        let mut attachments = vec![cleared.format(COLOR_FORMAT).final_layout(READABLE); count];
        let layout = vk::ImageLayout::COLOR_ATTACHMENT_OPTIMAL;
        let color = |attachment| vk::AttachmentReference { attachment, layout };
        let colors: Vec<_> = (0..count as u32).map(color).collect();
        let mut subpass = vk::SubpassDescription::default().color_attachments(&colors);

        let layout = vk::ImageLayout::DEPTH_STENCIL_ATTACHMENT_OPTIMAL;
        let depth = vk::AttachmentReference { attachment: count as u32, layout };
        if draw.depth.is_some() {
            attachments.push(cleared.format(DEPTH_FORMAT).final_layout(layout));
            subpass = subpass.depth_stencil_attachment(&depth);
        }
        let subpasses = [subpass];
        let then_copy = [vk::SubpassDependency::default()
            .dst_subpass(vk::SUBPASS_EXTERNAL)
            .src_stage_mask(vk::PipelineStageFlags::COLOR_ATTACHMENT_OUTPUT)
            .src_access_mask(vk::AccessFlags::COLOR_ATTACHMENT_WRITE)
            .dst_stage_mask(vk::PipelineStageFlags::TRANSFER)
            .dst_access_mask(vk::AccessFlags::TRANSFER_READ)];
        let info = (vk::RenderPassCreateInfo::default().attachments(&attachments))
            .subpasses(&subpasses)
            .dependencies(&then_copy);
        // SAFETY: see `Scope`.
        let pass = unsafe { self.device.create_render_pass(&info, None)? };
        Ok(self.own(pass, Device::destroy_render_pass))
    }
}
