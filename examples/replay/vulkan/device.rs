//! The device, and the objects that live for one case.

use std::cell::RefCell;
use std::error::Error;
use std::ffi::CStr;

use ash::prelude::VkResult;
use ash::{Device, Entry, Instance, vk};

/// The kinds of device, the most wanted first. A software driver is the last resort.
const PREFERENCE: [vk::PhysicalDeviceType; 5] = [
    vk::PhysicalDeviceType::DISCRETE_GPU,
    vk::PhysicalDeviceType::INTEGRATED_GPU,
    vk::PhysicalDeviceType::VIRTUAL_GPU,
    vk::PhysicalDeviceType::OTHER,
    vk::PhysicalDeviceType::CPU,
];

/// Those that some shader may need. Each is enabled if the device has it.
const EXTENSIONS: [&CStr; 5] = [
    ash::ext::provoking_vertex::NAME,
    ash::ext::shader_stencil_export::NAME,
    ash::ext::shader_subgroup_vote::NAME,
    ash::ext::shader_viewport_index_layer::NAME,
    ash::khr::storage_buffer_storage_class::NAME,
];

pub struct Gpu {
    pub name: String,
    /// Keeps the loader in memory.
    _entry: Entry,
    instance: Instance,
    memory: vk::PhysicalDeviceMemoryProperties,
    pub(super) device: Device,
    pub(super) family: u32,
    /// Whether it has `VK_EXT_provoking_vertex`.
    pub(super) can_provoke_last: bool,
}

impl Gpu {
    pub fn open() -> Result<Self, Box<dyn Error>> {
        // SAFETY: each call gets handles that the one before made, and structs that outlive it.
        unsafe {
            let entry = Entry::load().map_err(|error| format!("no Vulkan loader: {error}"))?;
            let application = vk::ApplicationInfo::default().api_version(vk::API_VERSION_1_1);
            let info = vk::InstanceCreateInfo::default().application_info(&application);
            let instance = entry.create_instance(&info, None)?;
            let graphics_family = |physical| {
                let families = instance.get_physical_device_queue_family_properties(physical);
                let draws = |it: &vk::QueueFamilyProperties| {
                    it.queue_flags.contains(vk::QueueFlags::GRAPHICS)
                };
                Some((physical, families.iter().position(draws)? as u32))
            };
            let mut devices = instance.enumerate_physical_devices()?;
            devices.sort_by_key(|&physical| {
                let own = instance.get_physical_device_properties(physical).device_type;
                PREFERENCE.iter().position(|&kind| kind == own).unwrap_or(PREFERENCE.len())
            });
            let (physical, family) =
                devices.into_iter().find_map(graphics_family).ok_or("no Vulkan device can draw")?;

            let properties = instance.get_physical_device_properties(physical);
            let name = properties.device_name_as_c_str()?.to_string_lossy().into_owned();

            let (device, can_provoke_last) = create_device(&instance, physical, family)?;
            let memory = instance.get_physical_device_memory_properties(physical);
            Ok(Self { name, _entry: entry, instance, memory, device, family, can_provoke_last })
        }
    }
}

/// With whether a primitive's last vertex can be the provoking one.
fn create_device(
    instance: &Instance,
    physical: vk::PhysicalDevice,
    family: u32,
) -> VkResult<(Device, bool)> {
    let mut multiview = vk::PhysicalDeviceMultiviewFeatures::default();
    let mut draw_parameters = vk::PhysicalDeviceShaderDrawParametersFeatures::default();
    let mut provoking = vk::PhysicalDeviceProvokingVertexFeaturesEXT::default();
    // SAFETY: the handles are live, and the structs outlive the calls.
    unsafe {
        let offered = instance.enumerate_device_extension_properties(physical)?;
        let is_offered = |name| offered.iter().any(|own| own.extension_name_as_c_str() == Ok(name));
        let names = EXTENSIONS.into_iter().filter(|&name| is_offered(name));
        let names: Vec<_> = names.map(CStr::as_ptr).collect();

        let mut features = vk::PhysicalDeviceFeatures2::default()
            .push_next(&mut multiview)
            .push_next(&mut draw_parameters);
        if is_offered(ash::ext::provoking_vertex::NAME) {
            features = features.push_next(&mut provoking);
        }
        // Every feature that it has, but for this one: the shaders clamp for themselves.
        instance.get_physical_device_features2(physical, &mut features);
        features.features.robust_buffer_access = vk::FALSE;

        let queue = vk::DeviceQueueCreateInfo::default().queue_family_index(family);
        let queues = [queue.queue_priorities(&[1.0])];
        let info = (vk::DeviceCreateInfo::default().queue_create_infos(&queues))
            .enabled_extension_names(&names)
            .push_next(&mut features);
        let device = instance.create_device(physical, &info, None)?;
        Ok((device, provoking.provoking_vertex_last == vk::TRUE))
    }
}

impl Drop for Gpu {
    fn drop(&mut self) {
        // SAFETY: every scope borrowed the device, and has destroyed its objects.
        unsafe {
            self.device.destroy_device(None);
            self.instance.destroy_instance(None);
        }
    }
}

type Destroy<T> = unsafe fn(&Device, T, Option<&vk::AllocationCallbacks<'_>>);

/// Owns Vulkan objects, and destroys them in reverse order when it is dropped.
///
/// Every unsafe block that uses a scope passes it only live handles of that scope.
pub(super) struct Scope<'a> {
    pub gpu: &'a Gpu,
    pub device: &'a Device,
    undo: RefCell<Vec<Box<dyn FnOnce() + 'a>>>,
}

impl<'a> Scope<'a> {
    pub fn new(gpu: &'a Gpu) -> Self {
        Self { gpu, device: &gpu.device, undo: RefCell::default() }
    }

    pub fn own<T: Copy + 'a>(&self, handle: T, destroy: Destroy<T>) -> T {
        let device = self.device;
        // SAFETY: it runs once, when the device is idle.
        self.undo.borrow_mut().push(Box::new(move || unsafe { destroy(device, handle, None) }));
        handle
    }

    fn allocate(
        &self,
        needs: vk::MemoryRequirements,
        flags: vk::MemoryPropertyFlags,
    ) -> VkResult<vk::DeviceMemory> {
        let types = (0..).zip(self.gpu.memory.memory_types_as_slice());
        let (index, _) = (types.filter(|(at, _)| needs.memory_type_bits >> at & 1 == 1))
            .find(|(_, it)| it.property_flags.contains(flags))
            .ok_or(vk::Result::ERROR_OUT_OF_DEVICE_MEMORY)?;
        let info =
            vk::MemoryAllocateInfo::default().allocation_size(needs.size).memory_type_index(index);
        // SAFETY: see `Scope`.
        Ok(self.own(unsafe { self.device.allocate_memory(&info, None)? }, Device::free_memory))
    }

    /// A buffer that starts with `bytes`, and where it is mapped until the scope ends.
    pub fn buffer(
        &self,
        usage: vk::BufferUsageFlags,
        bytes: &[u8],
    ) -> VkResult<(vk::Buffer, *mut u8)> {
        let info = vk::BufferCreateInfo::default().size(bytes.len().max(1) as u64).usage(usage);
        let shared = vk::MemoryPropertyFlags::HOST_VISIBLE | vk::MemoryPropertyFlags::HOST_COHERENT;
        // SAFETY: see `Scope`. The mapping is at least as long as `bytes`.
        unsafe {
            let buffer = self.own(self.device.create_buffer(&info, None)?, Device::destroy_buffer);
            let memory =
                self.allocate(self.device.get_buffer_memory_requirements(buffer), shared)?;
            self.device.bind_buffer_memory(buffer, memory, 0)?;
            let mapped = self.device.map_memory(memory, 0, vk::WHOLE_SIZE, Default::default())?;
            mapped.cast::<u8>().copy_from_nonoverlapping(bytes.as_ptr(), bytes.len());
            Ok((buffer, mapped.cast()))
        }
    }

    pub fn image(
        &self,
        info: vk::ImageCreateInfo<'_>,
        view: vk::ImageViewType,
        range: vk::ImageSubresourceRange,
    ) -> VkResult<(vk::Image, vk::ImageView)> {
        let info = info.mip_levels(range.level_count).array_layers(range.layer_count);
        // SAFETY: see `Scope`.
        unsafe {
            let image = self.own(self.device.create_image(&info, None)?, Device::destroy_image);
            let needs = self.device.get_image_memory_requirements(image);
            self.device.bind_image_memory(image, self.allocate(needs, Default::default())?, 0)?;
            let view = (vk::ImageViewCreateInfo::default().image(image).view_type(view))
                .format(info.format)
                .subresource_range(range);
            let view = self.device.create_image_view(&view, None)?;
            Ok((image, self.own(view, Device::destroy_image_view)))
        }
    }
}

impl Drop for Scope<'_> {
    fn drop(&mut self) {
        // SAFETY: the device is live. If it is lost, nothing is running on it either.
        let _ = unsafe { self.device.device_wait_idle() };
        self.undo.take().into_iter().rev().for_each(|destroy| destroy());
    }
}
