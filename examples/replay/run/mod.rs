//! From an OpenGL application's steps to Vulkan's. All that it knows about the shaders comes from
//! reflection: `resources.rs` has what they are bound to, and `uniforms.rs` where a uniform lies.

mod case;
pub mod resources;
mod uniforms;

use std::error::Error;

use ash::vk;
use chamfer::{Program, Stage, Target, TranslateOptions};

pub use self::case::{BufferKind, Run, Slot, Step};
use self::resources::Resources;
use super::vulkan::{Primitives, Session};

/// What each step that reads has found: the bytes of its pixels, or its one word.
pub type Reads = Vec<Vec<u32>>;

/// Gives one stage's SPIR-V.
pub type Translate = fn(&Program, Stage, &TranslateOptions) -> Result<Vec<u32>, Box<dyn Error>>;

const TOPOLOGIES: [(&str, vk::PrimitiveTopology); 11] = [
    ("points", vk::PrimitiveTopology::POINT_LIST),
    ("lines", vk::PrimitiveTopology::LINE_LIST),
    ("line_strip", vk::PrimitiveTopology::LINE_STRIP),
    ("triangles", vk::PrimitiveTopology::TRIANGLE_LIST),
    ("triangle_strip", vk::PrimitiveTopology::TRIANGLE_STRIP),
    ("triangle_fan", vk::PrimitiveTopology::TRIANGLE_FAN),
    ("lines_adjacency", vk::PrimitiveTopology::LINE_LIST_WITH_ADJACENCY),
    ("line_strip_adjacency", vk::PrimitiveTopology::LINE_STRIP_WITH_ADJACENCY),
    ("triangles_adjacency", vk::PrimitiveTopology::TRIANGLE_LIST_WITH_ADJACENCY),
    ("triangle_strip_adjacency", vk::PrimitiveTopology::TRIANGLE_STRIP_WITH_ADJACENCY),
    ("patches", vk::PrimitiveTopology::PATCH_LIST),
];

pub fn to_spirv(
    program: &Program,
    stage: Stage,
    how: &TranslateOptions,
) -> Result<Vec<u32>, Box<dyn Error>> {
    let module = program.translate(stage, Target::Spirv, how)?;
    Ok(module.words().ok_or("the output is not SPIR-V")?.to_vec())
}

/// The session's target must have the run's size.
pub fn perform(
    session: &mut Session<'_>,
    run: &Run,
    translate: Translate,
    how: &TranslateOptions,
) -> Result<Reads, Box<dyn Error>> {
    let program = run.link()?;
    let reflection = program.reflect();
    let (mut resources, mut setup) = Resources::new(session, &reflection, run)?;
    for (stage, _) in run.sources() {
        setup.modules.push((stage_flag(stage), translate(&program, stage, how)?));
    }
    let mut loaded = session.load(setup)?;

    let mut reads = Reads::new();
    for step in &run.steps {
        match step {
            Step::Clear(color) => session.clear(*color),
            Step::Uniform { name, values } => resources.uniforms.set(session, name, values),
            Step::Attribute { name, values } => resources.set_attribute(session, name, values),
            Step::Buffer(slot, bytes) => resources.set_buffer(session, &loaded, *slot, bytes)?,
            Step::Draw { mode, first, count, patch_vertices } => {
                let primitives = primitives(run, mode, *patch_vertices)?;
                session.draw(&mut loaded, primitives, *first, *count)?;
            }
            Step::Dispatch(groups) => session.dispatch(&loaded, *groups)?,
            Step::ReadPixels(places) => {
                let [width, height] = run.size;
                if places.iter().any(|&[x, y]| x >= width || y >= height) {
                    return Err("a pixel is outside the target".into());
                }
                reads.push(session.read_pixels(places)?.into_iter().map(u32::from).collect());
            }
            Step::ReadWord { slot, offset } => {
                reads.push(Vec::from_iter(resources.word(session, *slot, *offset)));
            }
        }
    }
    Ok(reads)
}

fn stage_flag(stage: Stage) -> vk::ShaderStageFlags {
    match stage {
        Stage::Vertex => vk::ShaderStageFlags::VERTEX,
        Stage::TessControl => vk::ShaderStageFlags::TESSELLATION_CONTROL,
        Stage::TessEvaluation => vk::ShaderStageFlags::TESSELLATION_EVALUATION,
        Stage::Geometry => vk::ShaderStageFlags::GEOMETRY,
        Stage::Fragment => vk::ShaderStageFlags::FRAGMENT,
        _ => vk::ShaderStageFlags::COMPUTE,
    }
}

/// It refuses what GL would, and the programs for which GL has fixed stages and Vulkan has none.
fn primitives(run: &Run, mode: &str, patch_vertices: u32) -> Result<Primitives, String> {
    let known = TOPOLOGIES.iter().find(|&&(name, _)| name == mode);
    let &(_, topology) = known.ok_or_else(|| format!("no mode is called {mode:?}"))?;
    if run.vertex.is_none() {
        return Err("Vulkan draws only with a vertex shader".into());
    }
    if run.tess_control.is_some() != run.tess_evaluation.is_some() {
        return Err("Vulkan takes both tessellation shaders, or neither".into());
    }
    if (topology == vk::PrimitiveTopology::PATCH_LIST) != run.tess_evaluation.is_some() {
        return Err("patches and tessellation shaders go only with each other".into());
    }
    Ok(Primitives { topology, patch_vertices })
}
