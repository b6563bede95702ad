//! SPIRV-Tools' validator, called in this process: starting `spirv-val` would take most of the time.

use std::ffi::{CStr, c_char, c_int, c_void};

/// `SPV_ENV_VULKAN_1_0`
const VULKAN_1_0: c_int = 1;

/// `spv_diagnostic_t`
#[repr(C)]
struct Diagnostic {
    position: [usize; 3],
    error: *const c_char,
    is_text_source: bool,
}

#[link(name = "SPIRV-Tools")]
unsafe extern "C" {
    safe fn spvContextCreate(environment: c_int) -> *mut c_void;
    fn spvValidateBinary(
        context: *const c_void,
        words: *const u32,
        count: usize,
        diagnostic: *mut *mut Diagnostic,
    ) -> c_int;
    fn spvDiagnosticDestroy(diagnostic: *mut Diagnostic);
}

thread_local!(static CONTEXT: *mut c_void = spvContextCreate(VULKAN_1_0));

pub fn validate(words: &[u32]) {
    let (context, mut diagnostic) = (CONTEXT.with(|context| *context), std::ptr::null_mut());
    // SAFETY: the context is never destroyed, the slice outlives the call, and the diagnostic is
    // read only if one was made.
    unsafe {
        let status = spvValidateBinary(context, words.as_ptr(), words.len(), &mut diagnostic);
        let message = diagnostic.as_ref().map(|made| CStr::from_ptr(made.error).to_string_lossy());
        assert!(status == 0, "invalid SPIR-V: {}", message.unwrap_or_default());
        spvDiagnosticDestroy(diagnostic);
    }
}
