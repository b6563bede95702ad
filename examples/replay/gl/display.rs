//! The EGL displays that need no window: each GPU's, and then the system's default.

use std::ffi::{CStr, c_char, c_void};

use khronos_egl as egl;

pub type Egl = egl::DynamicInstance<egl::EGL1_5>;

const PLATFORM_DEVICE: egl::Enum = 0x313F;
const PLATFORM_SURFACELESS: egl::Enum = 0x31DD;
const MOST_DEVICES: usize = 32;

type Device = *mut c_void;
type QueryDevices = unsafe extern "system" fn(egl::Int, *mut Device, *mut egl::Int) -> egl::Boolean;
type QueryDeviceString = unsafe extern "system" fn(Device, egl::Int) -> *const c_char;

/// The most wanted first. None has been initialised.
pub fn candidates(egl: &Egl) -> Vec<egl::Display> {
    let gpus = gpus(egl).unwrap_or_default().into_iter().map(|device| (PLATFORM_DEVICE, device));
    let mut displays = Vec::new();
    for (platform, native) in gpus.chain([(PLATFORM_SURFACELESS, egl::DEFAULT_DISPLAY)]) {
        // SAFETY: each platform gets the kind of handle that it takes.
        displays.extend(unsafe { egl.get_platform_display(platform, native, &[egl::ATTRIB_NONE]) });
    }
    displays
}

/// The devices that are not software, by `EGL_EXT_device_base`.
fn gpus(egl: &Egl) -> Option<Vec<Device>> {
    let query_devices = egl.get_proc_address("eglQueryDevicesEXT")?;
    let query_string = egl.get_proc_address("eglQueryDeviceStringEXT")?;
    // SAFETY: the signatures are the extension's, `devices` has the room that is stated, and the
    // strings live as long as their devices.
    unsafe {
        let query_devices =
            std::mem::transmute::<extern "system" fn(), QueryDevices>(query_devices);
        let query_string =
            std::mem::transmute::<extern "system" fn(), QueryDeviceString>(query_string);
        let mut devices = vec![std::ptr::null_mut(); MOST_DEVICES];
        let mut count = 0;
        query_devices(MOST_DEVICES as egl::Int, devices.as_mut_ptr(), &mut count);
        devices.truncate(count as usize);
        devices.retain(|&device| {
            let extensions = query_string(device, egl::EXTENSIONS);
            !extensions.is_null()
                && !CStr::from_ptr(extensions)
                    .to_string_lossy()
                    .contains("EGL_MESA_device_software")
        });
        Some(devices)
    }
}
