//! A draw by way of WGSL: naga reads our text back and makes the SPIR-V.

use std::error::Error;

use chamfer::{Options, Reflection, ResourceKind, Stage, Target, TranslateOptions};
use naga::back::spv;
use naga::valid::{Capabilities, ValidationFlags, Validator};

use super::case::Case;
use super::plan::assemble;
use super::vulkan::{Draw, Resource};

/// Clear of the bindings that reflection gives out.
const PARAMETERS: u32 = 1000;

pub fn plan(
    case: &Case,
    options: &Options,
    how: &TranslateOptions,
) -> Result<Draw, Box<dyn Error>> {
    let program = case.link(options)?;
    let reflection = program.reflect();
    let translate = |stage| {
        let code = program.translate(stage, Target::Wgsl, how)?;
        to_spirv(code.text().ok_or("the output is not text")?, &reflection)
    };
    let mut draw =
        assemble(case, &reflection, how, [translate(Stage::Vertex)?, translate(Stage::Fragment)?])?;
    let mut parameters = std::mem::take(&mut draw.push_constants);
    parameters.resize(32, 0);
    draw.resources.push((PARAMETERS, Resource::Buffer(parameters)));
    Ok(draw)
}

fn to_spirv(text: &str, reflection: &Reflection) -> Result<Vec<u32>, Box<dyn Error>> {
    let mut module = naga::front::wgsl::parse_str(text).map_err(|it| it.emit_to_string(text))?;
    module.entry_points[0].name = "main".into();
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::all());
    let info = validator.validate(&module).map_err(|it| it.emit_to_string(text))?;

    let flags = spv::WriterFlags::ADJUST_COORDINATE_SPACE;
    let mut options = spv::Options {
        flags,
        fake_missing_bindings: false,
        force_loop_bounding: false,
        ..Default::default()
    };
    for resource in &reflection.resources {
        // Vulkan lets a texture and a sampler share one combined descriptor.
        let binding =
            if resource.kind == ResourceKind::Parameters { PARAMETERS } else { resource.binding };
        for group in resource.sampler_group.into_iter().chain([resource.group]) {
            let target = spv::BindingInfo { descriptor_set: 0, binding, ..Default::default() };
            options
                .binding_map
                .insert(naga::ResourceBinding { group, binding: resource.binding }, target);
        }
    }
    Ok(spv::write_vec(&module, &info, &options, None)?)
}
