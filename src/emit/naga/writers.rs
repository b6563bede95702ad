//! naga's validator and writers, with the bindings that reflection describes.

use std::error::Error;
use std::fmt;

use naga::back::{hlsl, msl, wgsl};
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Module, ResourceBinding};

use super::globals::resource_binding;
use super::{Setup, wgsl_limits};
use crate::emit::Refusal;
use crate::interface::{Binding, Points, Resource, ResourceKind};
use crate::ir::TooLarge;
use crate::lang::limits::OUTPUT_BYTES;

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
        f.write_str(["WGSL", "MSL", "HLSL"][*self as usize])
    }
}

type Written = Result<(), Box<dyn Error>>;

/// Text that stops its writer once it is longer than any output may be.
#[derive(Default)]
struct Budgeted {
    text: String,
}

impl fmt::Write for Budgeted {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        self.text.push_str(more);
        if self.text.len() > OUTPUT_BYTES { Err(fmt::Error) } else { Ok(()) }
    }
}

pub(crate) fn write(
    module: &Module,
    setup: Setup,
    resources: &[Resource],
) -> Result<String, Refusal> {
    let language = setup.language;
    if language == Language::Msl {
        let slots = resources.iter().map(|it| it.slot as usize + 1).max().unwrap_or(0);
        TooLarge::check("textures or buffers in MSL", slots, usize::from(u8::MAX) + 1)?;
    }
    let info = analyze(module, language, ValidationFlags::all())?;
    let mut out = Budgeted::default();
    let written = match language {
        Language::Wgsl => write_wgsl(&mut out, module, &info),
        Language::Msl => write_msl(&mut out, module, &info, resources, setup.has_points),
        Language::Hlsl => write_hlsl(&mut out, module, &info, resources),
    };
    TooLarge::check("bytes of text", out.text.len(), OUTPUT_BYTES)?;
    written.map_err(|error| refusal(&*error, language))?;
    if language == Language::Wgsl {
        wgsl_limits::check_brackets(&out.text)?;
    }
    Ok(out.text)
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
    let causes = std::iter::successors(Some(error), |&it| it.source());
    let causes: Vec<_> = causes.map(ToString::to_string).collect();
    let message = format!("naga cannot write this as {language}: {}", causes.join(": "));
    Refusal::Unsupported { message, span: None }
}

fn write_wgsl(out: &mut Budgeted, module: &Module, info: &ModuleInfo) -> Written {
    // GLSL lets a derivative stand in any control flow.
    out.text.push_str("diagnostic(off, derivative_uniformity);\n\n");
    Ok(wgsl::Writer::new(out, wgsl::WriterFlags::empty()).write(module, info)?)
}

/// A resource's binding, and that of its sampler if it is a texture.
fn bindings(resource: &Resource) -> (ResourceBinding, Option<ResourceBinding>) {
    let at = |group| ResourceBinding { group, binding: resource.binding };
    (at(resource.group), resource.sampler_group.map(at))
}

fn write_msl(
    out: &mut Budgeted,
    module: &Module,
    info: &ModuleInfo,
    resources: &[Resource],
    has_points: bool,
) -> Written {
    let mut slots = msl::EntryPointResources::default();
    for resource in resources {
        let slot = u8::try_from(resource.slot)?;
        let ((own, sampler), mut target) = (bindings(resource), msl::BindTarget::default());
        *(if sampler.is_some() { &mut target.texture } else { &mut target.buffer }) = Some(slot);
        let of_sampler = msl::BindTarget {
            sampler: Some(msl::BindSamplerTarget::Resource(slot)),
            ..Default::default()
        };
        slots
            .resources
            .extend(sampler.map(|it| (it, of_sampler)).into_iter().chain([(own, target)]));
        if resource.kind == ResourceKind::Parameters {
            slots.immediates_buffer = Some(slot);
        }
    }
    let options = msl::Options {
        lang_version: (2, 1),
        per_entry_point_map: module
            .entry_points
            .iter()
            .map(|it| (it.name.clone(), slots.clone()))
            .collect(),
        fake_missing_bindings: false,
        // Metal has no robust access for the engine to enable.
        bounds_check_policies: BoundsCheckPolicies {
            image_load: BoundsCheckPolicy::Restrict,
            ..Default::default()
        },
        force_loop_bounding: false,
        ..Default::default()
    };
    // A size that the shader does not write is then 1.
    let pipeline =
        msl::PipelineOptions { allow_and_force_point_size: has_points, ..Default::default() };
    let written = msl::Writer::new(out).write(module, info, &options, &pipeline)?;
    Ok(written.entry_point_names.into_iter().try_for_each(|it| it.map(drop))?)
}

fn write_hlsl(
    out: &mut Budgeted,
    module: &Module,
    info: &ModuleInfo,
    resources: &[Resource],
) -> Written {
    let at = |space, register| hlsl::BindTarget { space, register, ..Default::default() };
    let mut options = hlsl::Options {
        fake_missing_bindings: false,
        restrict_indexing: false,
        force_loop_bounding: false,
        ..Default::default()
    };
    options
        .sampler_buffer_binding_map
        .insert(hlsl::SamplerIndexBufferKey { group: Binding::SAMPLER_SET }, at(2, 0));
    for resource in resources {
        let ((own, sampler), target) = (bindings(resource), at(0, resource.slot));
        options.binding_map.extend(sampler.into_iter().chain([own]).map(|it| (it, target)));
        if resource.kind == ResourceKind::Parameters {
            options.immediates_target = Some(target);
        }
    }
    options.binding_map.insert(resource_binding(Binding::POINTS), at(0, Points::slot(resources)));
    let pipeline = hlsl::PipelineOptions::default();
    let written = hlsl::Writer::new(out, &options, &pipeline).write(module, info, None)?;
    Ok(written.entry_point_names.into_iter().try_for_each(|it| it.map(drop))?)
}
