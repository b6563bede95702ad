//! A draw by way of WGSL: naga reads our text back and makes the SPIR-V.

use std::error::Error;

use ash::vk;
use chamfer::{
    Options, Points, Program, Reflection, ResourceKind, Stage, Target, TranslateOptions,
};
use naga::back::spv;
use naga::valid::{Capabilities, ValidationFlags, Validator};

use super::case::Case;
use super::plan::assemble;
use super::vulkan::{Draw, Resource, SIDE};

/// Clear of the bindings that reflection gives out.
const PARAMETERS: u32 = 1000;
const POINT_PARAMETERS: u32 = 1001;

pub fn plan(
    case: &Case,
    options: &Options,
    how: &TranslateOptions,
) -> Result<Draw, Box<dyn Error>> {
    let program = case.link(options)?;
    let reflection = program.reflect();
    // WebGPU's own points are one pixel, which will do for a program that has no `points`.
    let quads = reflection.points.as_ref().filter(|_| case.points);
    let translate = |stage, entry_point| {
        let code = program.translate(stage, Target::Wgsl, how)?;
        to_spirv(code.text().ok_or("the output is not text")?, entry_point, &reflection)
    };
    let modules = [
        translate(Stage::Vertex, quads.map_or("vertex_main", |it| it.entry_point))?,
        translate(Stage::Fragment, "fragment_main")?,
    ];
    let mut draw = assemble(case, &reflection, how, modules)?;
    if let Some(points) = quads {
        expand_points(&mut draw, points, case.vertex_count);
    }
    let mut parameters = std::mem::take(&mut draw.push_constants);
    parameters.resize(32, 0);
    draw.resources.push((PARAMETERS, Resource::Buffer(parameters)));
    Ok(draw)
}

/// One stage of a run, with the parameters as push constants.
pub fn translate(
    program: &Program,
    stage: Stage,
    how: &TranslateOptions,
) -> Result<Vec<u32>, Box<dyn Error>> {
    let mut how = how.clone();
    how.immediates = true;
    let code = program.translate(stage, Target::Wgsl, &how)?;
    let text = code.text().ok_or("the output is not text")?;
    to_spirv(text, &format!("{}_main", stage.name()), &program.reflect())
}

/// Makes each point an instance of one quad.
fn expand_points(draw: &mut Draw, points: &Points, count: u32) {
    draw.topology = vk::PrimitiveTopology::TRIANGLE_LIST;
    draw.indices = (0..points.vertex_count).collect();
    draw.instances = count;
    draw.input_rate = vk::VertexInputRate::INSTANCE;
    // The viewport's width and height, and then a `gl_InstanceID` of 0.
    let mut bytes = [(SIDE as f32).to_ne_bytes(); 2].concat();
    bytes.resize(points.size as usize, 0);
    draw.resources.push((POINT_PARAMETERS, Resource::Buffer(bytes)));
}

fn to_spirv(
    text: &str,
    entry_point: &str,
    reflection: &Reflection,
) -> Result<Vec<u32>, Box<dyn Error>> {
    let mut module = naga::front::wgsl::parse_str(text).map_err(|it| it.emit_to_string(text))?;
    module.entry_points.retain(|it| it.name == entry_point);
    module.entry_points.first_mut().ok_or("the entry point is missing")?.name = "main".into();
    let mut validator = Validator::new(ValidationFlags::all(), Capabilities::all());
    let info = validator.validate(&module).map_err(|it| it.emit_to_string(text))?;

    let flags = spv::WriterFlags::ADJUST_COORDINATE_SPACE | spv::WriterFlags::FORCE_POINT_SIZE;
    let mut options = spv::Options {
        flags,
        fake_missing_bindings: false,
        force_loop_bounding: false,
        ..Default::default()
    };
    let mut bind = |group, binding, to| {
        let target = spv::BindingInfo { descriptor_set: 0, binding: to, ..Default::default() };
        options.binding_map.insert(naga::ResourceBinding { group, binding }, target);
    };
    for resource in &reflection.resources {
        // Vulkan lets a texture and a sampler share one combined descriptor.
        let to =
            if resource.kind == ResourceKind::Parameters { PARAMETERS } else { resource.binding };
        for group in resource.sampler_group.into_iter().chain([resource.group]) {
            bind(group, resource.binding, to);
        }
    }
    if let Some(points) = &reflection.points {
        bind(points.group, points.binding, POINT_PARAMETERS);
    }
    Ok(spv::write_vec(&module, &info, &options, None)?)
}
