//! From a WebGL draw to a Vulkan one. All that it knows about the shaders comes from reflection.

use std::error::Error;
use std::iter::repeat;

use ash::vk;
use base64::prelude::{BASE64_STANDARD, Engine};
use chamfer::{
    DataType, DefaultBlock, Options, Parameter, Reflection, Stage, Target, TranslateOptions,
};

use super::case::Case;
use super::vulkan::{Draw, Resource, SIDE, Shape, Stream, Texture};

pub fn plan(
    case: &Case,
    options: &Options,
    translation: &TranslateOptions,
) -> Result<Draw, Box<dyn Error>> {
    let program = case.link(options)?;
    let translate = |stage| -> Result<_, Box<dyn Error>> {
        let module = program.translate(stage, Target::Spirv, translation)?;
        Ok(module.words().ok_or("the output is not SPIR-V")?.to_vec())
    };
    let modules = [translate(Stage::Vertex)?, translate(Stage::Fragment)?];
    assemble(case, &program.reflect(), translation, modules)
}

pub fn assemble(
    case: &Case,
    reflection: &Reflection,
    translation: &TranslateOptions,
    [vertex, fragment]: [Vec<u32>; 2],
) -> Result<Draw, Box<dyn Error>> {
    let (topology, indices) = match case.points {
        true => (vk::PrimitiveTopology::POINT_LIST, (0..case.vertex_count).collect()),
        false => (vk::PrimitiveTopology::TRIANGLE_LIST, triangles(case.vertex_count)),
    };
    Ok(Draw {
        vertex,
        fragment,
        topology,
        indices,
        instances: 1,
        input_rate: vk::VertexInputRate::VERTEX,
        // Vulkan's y points down, so an unflipped picture has GL's winding mirrored.
        front_face: match translation.flip_y {
            true => vk::FrontFace::COUNTER_CLOCKWISE,
            false => vk::FrontFace::CLOCKWISE,
        },
        streams: streams(case, reflection),
        resources: resources(case, reflection)?,
        push_constants: push_constants(reflection, SIDE),
        targets: case.written_targets(reflection)?,
        depth: case.depth.map(|it| (vk::CompareOp::from_raw(it.test as i32), it.clear)),
        blend: None,
    })
}

/// GL takes a flat value from a triangle's last vertex, and Vulkan from its first.
fn triangles(vertex_count: u32) -> Vec<u32> {
    let mut indices = Vec::new();
    for triangle in 0..vertex_count / 3 {
        indices.extend([2, 0, 1].map(|corner| triangle * 3 + corner));
    }
    indices
}

/// The four bytes that stand for a number in a buffer.
pub fn encode(ty: DataType, number: f64) -> [u8; 4] {
    match ty.name().split('_').next() {
        Some("FLOAT") => (number as f32).to_ne_bytes(),
        Some("BOOL") => u32::from(number != 0.0).to_ne_bytes(),
        _ => (number as i64 as u32).to_ne_bytes(),
    }
}

/// That of a stream with four numbers for each vertex.
pub fn stream_format(ty: DataType) -> vk::Format {
    match ty.name().split('_').next() {
        Some("FLOAT") => vk::Format::R32G32B32A32_SFLOAT,
        Some("INT") => vk::Format::R32G32B32A32_SINT,
        _ => vk::Format::R32G32B32A32_UINT,
    }
}

fn streams(case: &Case, reflection: &Reflection) -> Vec<Stream> {
    let mut streams = Vec::new();
    for attribute in &reflection.attributes {
        let Some(first) = attribute.location else { continue };
        let format = stream_format(attribute.ty);
        let columns = case.attributes.get(&attribute.name);
        for column in 0..attribute.ty.columns() {
            let given = columns.and_then(|it| it.get(column as usize)).into_iter().flatten();
            let numbers = given.chain([0.0, 0.0, 0.0, 1.0].iter().cycle());
            let numbers = numbers.take(case.vertex_count as usize * 4);
            let bytes = numbers.flat_map(|&number| encode(attribute.ty, number)).collect();
            streams.push(Stream { location: first + column, format, bytes });
        }
    }
    streams
}

fn resources(case: &Case, reflection: &Reflection) -> Result<Vec<(u32, Resource)>, Box<dyn Error>> {
    let mut resources = Vec::new();
    for block in &reflection.default_blocks {
        resources.push((block.binding, Resource::Buffer(default_block(case, reflection, block))));
    }
    for block in &reflection.blocks {
        let mut bytes = BASE64_STANDARD.decode(case.blocks.get(&block.name).map_or("", |it| it))?;
        bytes.resize(block.size as usize, 0);
        resources.push((block.binding, Resource::Buffer(bytes)));
    }
    for uniform in &reflection.uniforms {
        let Some(first) = uniform.binding else { continue };
        let seeds = case.uniforms.get(&uniform.name).into_iter().flatten().chain(repeat(&0.0));
        for (binding, &seed) in (first..first + uniform.size).zip(seeds) {
            resources.push((binding, Resource::Texture(texture(uniform.ty, seed as u32))));
        }
    }
    Ok(resources)
}

fn default_block(case: &Case, reflection: &Reflection, block: &DefaultBlock) -> Vec<u8> {
    let mut bytes = vec![0; block.size as usize];
    for uniform in &reflection.uniforms {
        let offset = match block.stage {
            Stage::Vertex => uniform.vertex_offset,
            _ => uniform.fragment_offset,
        };
        let (Some(offset), Some(numbers)) = (offset, case.uniforms.get(&uniform.name)) else {
            continue;
        };
        let (columns, rows) = (uniform.ty.columns(), uniform.ty.rows());
        for (at, &number) in (0..uniform.size * columns * rows).zip(numbers) {
            let (element, column, row) = (at / rows / columns, at / rows % columns, at % rows);
            let start =
                offset + element * uniform.array_stride + column * uniform.matrix_stride + row * 4;
            bytes[start as usize..][..4].copy_from_slice(&encode(uniform.ty, number));
        }
    }
    bytes
}

/// The texture for a sampler or an image of this type.
pub fn texture(ty: DataType, seed: u32) -> Texture {
    // The first that the type's name has.
    const SHAPES: [(&str, Shape); 10] = [
        ("MULTISAMPLE_ARRAY", Shape::MultisampleArray),
        ("MULTISAMPLE", Shape::Multisample),
        ("CUBE_MAP_ARRAY", Shape::CubeArray),
        ("CUBE", Shape::Cube),
        ("1D_ARRAY", Shape::D1Array),
        ("1D", Shape::D1),
        ("2D_ARRAY", Shape::D2Array),
        ("3D", Shape::D3),
        ("RECT", Shape::Rectangle),
        ("BUFFER", Shape::Buffer),
    ];
    const FORMATS: [(&str, vk::Format); 3] = [
        ("SHADOW", vk::Format::D32_SFLOAT),
        ("UNSIGNED", vk::Format::R8G8B8A8_UINT),
        ("INT", vk::Format::R8G8B8A8_SINT),
    ];
    let shape = SHAPES.iter().find(|(word, _)| ty.name().contains(word));
    let format = FORMATS.iter().find(|(word, _)| ty.name().contains(word));
    Texture {
        shape: shape.map_or(Shape::D2, |&(_, shape)| shape),
        format: format.map_or(vk::Format::R8G8B8A8_UNORM, |&(_, format)| format),
        seed,
    }
}

pub fn push_constants(reflection: &Reflection, height: u32) -> Vec<u8> {
    let end = reflection.push_constants.iter().map(|it| it.offset + 4).max().unwrap_or(0);
    let mut bytes = vec![0; end as usize];
    for constant in &reflection.push_constants {
        let value = match constant.parameter {
            Parameter::DepthFar => 1f32.to_bits(),
            Parameter::RenderHeight => (height as f32).to_bits(),
            Parameter::SampleCount => 1,
            _ => 0,
        };
        bytes[constant.offset as usize..][..4].copy_from_slice(&value.to_ne_bytes());
    }
    bytes
}
