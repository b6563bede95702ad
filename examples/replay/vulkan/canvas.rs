//! A colour target that keeps its picture from one draw to the next, and that a shader may store to.

use ash::prelude::VkResult;
use ash::{Device, vk};

use super::descriptors::Bound;
use super::device::Scope;

const FORMAT: vk::Format = vk::Format::R8G8B8A8_UNORM;
const PIXEL_BYTES: usize = 4;
const LAYOUT: vk::ImageLayout = vk::ImageLayout::GENERAL;
const WHOLE: vk::ImageSubresourceRange = vk::ImageSubresourceRange {
    aspect_mask: vk::ImageAspectFlags::COLOR,
    base_mip_level: 0,
    level_count: 1,
    base_array_layer: 0,
    layer_count: 1,
};

pub(super) struct Canvas {
    pub extent: vk::Extent2D,
    pub pass: vk::RenderPass,
    pub framebuffer: vk::Framebuffer,
    image: vk::Image,
    view: vk::ImageView,
    /// A buffer with room for the picture, and where it is mapped.
    copy: (vk::Buffer, *mut u8),
}

impl Canvas {
    /// It starts as zero.
    pub fn new(
        scope: &Scope<'_>,
        commands: vk::CommandBuffer,
        extent: vk::Extent2D,
    ) -> VkResult<Self> {
        use vk::ImageUsageFlags as Usage;
        let info = (vk::ImageCreateInfo::default().image_type(vk::ImageType::TYPE_2D))
            .format(FORMAT)
            .extent(extent.into())
            .samples(vk::SampleCountFlags::TYPE_1)
            .usage(
                Usage::COLOR_ATTACHMENT
                    | Usage::STORAGE
                    | Usage::TRANSFER_SRC
                    | Usage::TRANSFER_DST,
            );
        let (image, view) = scope.image(info, vk::ImageViewType::TYPE_2D, WHOLE)?;
        let pass = keeping_pass(scope)?;
        let views = [view];
        let info = vk::FramebufferCreateInfo::default().render_pass(pass).attachments(&views);
        let info = info.width(extent.width).height(extent.height).layers(1);
        // SAFETY: see `Scope`.
        let framebuffer = unsafe { scope.device.create_framebuffer(&info, None)? };
        let framebuffer = scope.own(framebuffer, Device::destroy_framebuffer);
        let bytes = vec![0; extent.width as usize * extent.height as usize * PIXEL_BYTES];
        let copy = scope.buffer(vk::BufferUsageFlags::TRANSFER_DST, &bytes)?;

        let canvas = Self { extent, pass, framebuffer, image, view, copy };
        scope.make_general(commands, image, WHOLE);
        canvas.clear(scope, commands, [0.0; 4]);
        Ok(canvas)
    }

    pub fn as_storage_image(&self) -> Bound {
        Bound::Image(vk::DescriptorImageInfo::default().image_view(self.view).image_layout(LAYOUT))
    }

    pub fn clear(&self, scope: &Scope<'_>, commands: vk::CommandBuffer, float32: [f32; 4]) {
        let color = vk::ClearColorValue { float32 };
        // SAFETY: see `Scope`.
        unsafe {
            scope.device.cmd_clear_color_image(commands, self.image, LAYOUT, &color, &[WHOLE]);
        }
        scope.barrier(commands);
    }

    /// The RGBA bytes at each place. All must be in the picture.
    pub fn read(
        &self,
        scope: &Scope<'_>,
        commands: vk::CommandBuffer,
        places: &[[u32; 2]],
    ) -> VkResult<Vec<u8>> {
        let vk::Extent2D { width, height } = self.extent;
        let (buffer, mapped) = self.copy;
        let layers = vk::ImageSubresourceLayers::default().aspect_mask(WHOLE.aspect_mask);
        let region = (vk::BufferImageCopy::default().image_subresource(layers.layer_count(1)))
            .image_extent(self.extent.into());
        // SAFETY: see `Scope`. The mapping holds the picture, and is read once the queue is idle.
        let picture = unsafe {
            scope.device.cmd_copy_image_to_buffer(commands, self.image, LAYOUT, buffer, &[region]);
            scope.flush(commands)?;
            std::slice::from_raw_parts(mapped, width as usize * height as usize * PIXEL_BYTES)
        };
        let pixels = picture.as_chunks::<PIXEL_BYTES>().0;
        Ok(places.iter().flat_map(|&[x, y]| pixels[(y * width + x) as usize]).collect())
    }
}

fn keeping_pass(scope: &Scope<'_>) -> VkResult<vk::RenderPass> {
    let attachments = [(vk::AttachmentDescription::default().format(FORMAT))
        .samples(vk::SampleCountFlags::TYPE_1)
        .load_op(vk::AttachmentLoadOp::LOAD)
        .initial_layout(LAYOUT)
        .final_layout(LAYOUT)];
    let colors = [vk::AttachmentReference { attachment: 0, layout: LAYOUT }];
    let subpasses = [vk::SubpassDescription::default().color_attachments(&colors)];
    let info = vk::RenderPassCreateInfo::default().attachments(&attachments).subpasses(&subpasses);
    // SAFETY: see `Scope`.
    let pass = unsafe { scope.device.create_render_pass(&info, None)? };
    Ok(scope.own(pass, Device::destroy_render_pass))
}
