//! naga's validator and writers, with the bindings that reflection describes.

use std::error::Error;
use std::fmt::{self, Write};
use std::num::TryFromIntError;

use naga::back::{hlsl, msl, wgsl};
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{BuiltIn, Module, ResourceBinding};

use super::globals::resource_binding;
use super::{Setup, wgsl_limits};
use crate::emit::Refusal;
use crate::emit::budget::Text;
use crate::interface::{Binding, MOST_RESOURCES, Points, Resource, ResourceKind};
use crate::ir::TooLarge;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    Wgsl,
    Msl,
    Hlsl,
}

impl Language {
    /// Whether every point is one pixel in it, so that a larger one must be drawn as a quad.
    pub fn expands_points(self) -> bool {
        self != Self::Msl
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Wgsl => "WGSL",
            Self::Msl => "MSL",
            Self::Hlsl => "HLSL",
        })
    }
}

const MSL_VERSION: (u8, u8) = (2, 1);
/// naga numbers Metal's slots with a byte.
const MSL_SLOTS: usize = u8::MAX as usize + 1;
/// Metal's last slot for a buffer has the sizes of those whose arrays have no fixed length.
const MSL_SIZES_SLOT: u8 = 30;
/// The register of the buffer that has `gl_NumWorkGroups`, which Direct3D does not give a shader.
/// It is that of the parameters, of which a compute shader has none.
const WORK_GROUPS_REGISTER: u32 = 1;
/// HLSL's register space for buffers and textures.
const RESOURCE_SPACE: u8 = 0;
/// That of the buffer which says where in its heap each sampler is.
const SAMPLER_INDEX_SPACE: u8 = 2;

type Written = Result<(), Box<dyn Error>>;

pub(crate) fn write(
    module: &Module,
    setup: Setup,
    resources: &[Resource],
) -> Result<String, Refusal> {
    let language = setup.language;
    if language == Language::Hlsl {
        // A full list may have been cut short.
        TooLarge::check("textures and buffers in HLSL", resources.len(), MOST_RESOURCES - 1)?;
    }
    if language == Language::Msl {
        let slots = resources.iter().map(|resource| resource.slot as usize + 1).max().unwrap_or(0);
        TooLarge::check("textures or buffers in MSL", slots, MSL_SLOTS)?;
        let mut types = module.types.iter();
        if types.any(|(_, ty)| ty.inner.is_dynamically_sized(&module.types)) {
            TooLarge::check(
                "slots beside the sizes of buffers in MSL",
                slots,
                MSL_SIZES_SLOT.into(),
            )?;
        }
    }
    let info = analyze(module, language, ValidationFlags::all())?;
    let mut out = Text::default();
    let written = match language {
        Language::Wgsl => write_wgsl(&mut out, module, &info),
        Language::Msl => write_msl(&mut out, module, &info, resources, setup.has_points),
        Language::Hlsl => write_hlsl(&mut out, module, &info, resources),
    };
    // This comes first, since a writer that was stopped has an error of its own.
    let text = out.finish()?;
    written.map_err(|error| refusal(&*error, language))?;
    if language == Language::Wgsl {
        wgsl_limits::check_brackets(&text)?;
    }
    Ok(text)
}

pub(super) fn analyze(
    module: &Module,
    language: Language,
    checks: ValidationFlags,
) -> Result<ModuleInfo, Refusal> {
    let info = Validator::new(checks, Capabilities::all()).validate(module);
    info.map_err(|error| refusal(error.as_inner(), language))
}

fn refusal(error: &dyn Error, language: Language) -> Refusal {
    let causes = std::iter::successors(Some(error), |&error| error.source());
    let causes: Vec<_> = causes.map(ToString::to_string).collect();
    let message = format!("naga cannot write this as {language}: {}", causes.join(": "));
    Refusal::Unsupported { message, span: None }
}

fn write_wgsl(out: &mut Text, module: &Module, info: &ModuleInfo) -> Written {
    // GLSL lets a derivative stand in any control flow.
    out.write_str("diagnostic(off, derivative_uniformity);\n\n")?;
    Ok(wgsl::Writer::new(out, wgsl::WriterFlags::empty()).write(module, info)?)
}

/// The binding of a buffer or a texture.
fn own_binding(resource: &Resource) -> ResourceBinding {
    ResourceBinding { group: resource.group, binding: resource.binding }
}

/// That of a texture's sampler. `None` for a buffer.
fn sampler_binding(resource: &Resource) -> Option<ResourceBinding> {
    Some(ResourceBinding { group: resource.sampler_group?, binding: resource.binding })
}

/// A writer that fails at an entry point says so only in place of its name.
fn check_entry_points<E: Error + 'static>(names: Vec<Result<String, E>>) -> Written {
    for name in names {
        name?;
    }
    Ok(())
}

fn msl_slots(resources: &[Resource]) -> Result<msl::EntryPointResources, TryFromIntError> {
    let mut slots =
        msl::EntryPointResources { sizes_buffer: Some(MSL_SIZES_SLOT), ..Default::default() };
    for resource in resources {
        let slot = u8::try_from(resource.slot)?;
        let mut target = msl::BindTarget::default();
        if let Some(binding) = sampler_binding(resource) {
            let sampler = Some(msl::BindSamplerTarget::Resource(slot));
            slots.resources.insert(binding, msl::BindTarget { sampler, ..Default::default() });
        }
        match resource.kind {
            ResourceKind::Texture | ResourceKind::Image => target.texture = Some(slot),
            _ => target.buffer = Some(slot),
        }
        target.mutable = matches!(resource.kind, ResourceKind::StorageBuffer | ResourceKind::Image);
        slots.resources.insert(own_binding(resource), target);
        if resource.kind == ResourceKind::Parameters {
            slots.immediates_buffer = Some(slot);
        }
    }
    Ok(slots)
}

fn write_msl(
    out: &mut Text,
    module: &Module,
    info: &ModuleInfo,
    resources: &[Resource],
    has_points: bool,
) -> Written {
    let slots = msl_slots(resources)?;
    let names = module.entry_points.iter().map(|entry_point| entry_point.name.clone());
    let options = msl::Options {
        lang_version: MSL_VERSION,
        per_entry_point_map: names.map(|name| (name, slots.clone())).collect(),
        fake_missing_bindings: false,
        // Metal has no robust access for the engine to enable.
        bounds_check_policies: BoundsCheckPolicies {
            image_load: BoundsCheckPolicy::Restrict,
            ..Default::default()
        },
        force_loop_bounding: false,
        zero_initialize_workgroup_memory: false,
        ..Default::default()
    };
    // A size that the shader does not write is then 1.
    let pipeline =
        msl::PipelineOptions { allow_and_force_point_size: has_points, ..Default::default() };
    let written = msl::Writer::new(out).write(module, info, &options, &pipeline)?;
    check_entry_points(written.entry_point_names)
}

fn write_hlsl(
    out: &mut Text,
    module: &Module,
    info: &ModuleInfo,
    resources: &[Resource],
) -> Written {
    let register = |space, register| hlsl::BindTarget { space, register, ..Default::default() };
    // The passes clamp indices, bound loops and zero shared memory, where the options ask for that.
    let mut options = hlsl::Options {
        fake_missing_bindings: false,
        restrict_indexing: false,
        force_loop_bounding: false,
        zero_initialize_workgroup_memory: false,
        ..Default::default()
    };
    let mut inputs = module.entry_points.iter().flat_map(|entry| &entry.function.arguments);
    if inputs.any(|input| input.binding == Some(naga::Binding::BuiltIn(BuiltIn::NumWorkGroups))) {
        options.special_constants_binding = Some(register(RESOURCE_SPACE, WORK_GROUPS_REGISTER));
    }
    let sampler_indices = hlsl::SamplerIndexBufferKey { group: Binding::SAMPLER_SET };
    options.sampler_buffer_binding_map.insert(sampler_indices, register(SAMPLER_INDEX_SPACE, 0));
    for resource in resources {
        let target = register(RESOURCE_SPACE, resource.slot);
        if let Some(binding) = sampler_binding(resource) {
            options.binding_map.insert(binding, target);
        }
        options.binding_map.insert(own_binding(resource), target);
        if resource.kind == ResourceKind::Parameters {
            options.immediates_target = Some(target);
        }
    }
    let points = register(RESOURCE_SPACE, Points::slot(resources));
    options.binding_map.insert(resource_binding(Binding::POINTS), points);
    let pipeline = hlsl::PipelineOptions::default();
    let written = hlsl::Writer::new(out, &options, &pipeline).write(module, info, None)?;
    check_entry_points(written.entry_point_names)
}
