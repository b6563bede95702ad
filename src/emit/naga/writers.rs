//! naga's validator and writers, with the bindings that reflection describes.

use std::error::Error;
use std::fmt;

use naga::back::{hlsl, msl, wgsl};
use naga::proc::{BoundsCheckPolicies, BoundsCheckPolicy};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};
use naga::{Module, ResourceBinding};

use crate::emit::Refusal;
use crate::interface::{Resource, ResourceKind};
use crate::ir::TooLarge;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Language {
    Wgsl,
    Msl,
    Hlsl,
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(["WGSL", "MSL", "HLSL"][*self as usize])
    }
}

type Written = Result<String, Box<dyn Error>>;

pub(crate) fn write(
    module: &Module,
    language: Language,
    resources: &[Resource],
) -> Result<String, Refusal> {
    if language == Language::Msl {
        let slots = resources.iter().map(|it| it.slot as usize + 1).max().unwrap_or(0);
        TooLarge::check("textures or buffers in MSL", slots, usize::from(u8::MAX) + 1)?;
    }
    let written = || -> Written {
        let info = Validator::new(ValidationFlags::all(), Capabilities::all())
            .validate(module)
            .map_err(|it| it.into_inner())?;
        match language {
            Language::Wgsl => write_wgsl(module, &info),
            Language::Msl => write_msl(module, &info, resources),
            Language::Hlsl => write_hlsl(module, &info, resources),
        }
    };
    written().map_err(|error| {
        let causes = std::iter::successors(Some(&*error), |&it| it.source());
        let causes: Vec<_> = causes.map(ToString::to_string).collect();
        Refusal::Unsupported {
            message: format!("naga cannot write this as {language}: {}", causes.join(": ")),
            span: None,
        }
    })
}

fn write_wgsl(module: &Module, info: &ModuleInfo) -> Written {
    // GLSL lets a derivative stand in any control flow.
    let text = wgsl::write_string(module, info, wgsl::WriterFlags::empty())?;
    Ok(format!("diagnostic(off, derivative_uniformity);\n\n{text}"))
}

/// A resource's binding, and that of its sampler if it is a texture.
fn bindings(resource: &Resource) -> (ResourceBinding, Option<ResourceBinding>) {
    let at = |group| ResourceBinding { group, binding: resource.binding };
    (at(resource.group), resource.sampler_group.map(at))
}

fn write_msl(module: &Module, info: &ModuleInfo, resources: &[Resource]) -> Written {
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
    let has_size = module.types.iter().any(|(_, ty)| {
        matches!(&ty.inner, naga::TypeInner::Struct { members, .. }
        if members.iter().any(|it| it.binding == Some(naga::Binding::BuiltIn(naga::BuiltIn::PointSize))))
    });
    let pipeline =
        msl::PipelineOptions { allow_and_force_point_size: has_size, ..Default::default() };
    let (text, written) = msl::write_string(module, info, &options, &pipeline)?;
    written.entry_point_names.into_iter().try_for_each(|it| it.map(drop))?;
    Ok(text)
}

fn write_hlsl(module: &Module, info: &ModuleInfo, resources: &[Resource]) -> Written {
    let at = |space, register| hlsl::BindTarget { space, register, ..Default::default() };
    let mut options = hlsl::Options {
        fake_missing_bindings: false,
        restrict_indexing: false,
        force_loop_bounding: false,
        ..Default::default()
    };
    options
        .sampler_buffer_binding_map
        .insert(hlsl::SamplerIndexBufferKey { group: Resource::SECOND_GROUP }, at(2, 0));
    for resource in resources {
        let ((own, sampler), target) = (bindings(resource), at(0, resource.slot));
        options.binding_map.extend(sampler.into_iter().chain([own]).map(|it| (it, target)));
        if resource.kind == ResourceKind::Parameters {
            options.immediates_target = Some(target);
        }
    }
    let (mut text, pipeline) = (String::new(), hlsl::PipelineOptions::default());
    let written = hlsl::Writer::new(&mut text, &options, &pipeline).write(module, info, None)?;
    written.entry_point_names.into_iter().try_for_each(|it| it.map(drop))?;
    Ok(text)
}
