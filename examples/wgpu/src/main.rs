//! Draws `shaders/march.vert` and `shaders/march.frag` with wgpu, into the PNG file that is named.

use std::borrow::Cow;
use std::error::Error;
use std::fs::File;

use chamfer::{
    Extension, LinkOptions, Options, Parameter, Program, Reflection, Resource, ResourceKind,
    Shader, Stage, TranslateOptions, naga_31,
};
use wgpu::util::{BufferInitDescriptor, DeviceExt};
use wgpu::{BufferUsages, Device, TextureFormat, TextureUsages};

/// A row of this many pixels needs no padding when it is copied.
const WIDTH: u32 = 512;
const HEIGHT: u32 = 256;
const FORMAT: TextureFormat = TextureFormat::Rgba8Unorm;
const UNIFORMS: [(&str, &[f32]); 2] =
    [("resolution", &[WIDTH as f32, HEIGHT as f32]), ("time", &[0.5])];
const CORNERS: [f32; 6] = [-1.0, -1.0, 3.0, -1.0, -1.0, 3.0];

type Outcome<T> = Result<T, Box<dyn Error>>;

fn main() -> Outcome<()> {
    let path = std::env::args_os().nth(1).ok_or("usage: chamfer-wgpu PICTURE.png")?;
    let mut options = Options::default();
    options.extensions.push(Extension::StandardDerivatives);
    let vertex =
        Shader::compile(include_str!("../../../shaders/march.vert"), Stage::Vertex, &options)?;
    let fragment =
        Shader::compile(include_str!("../../../shaders/march.frag"), Stage::Fragment, &options)?;
    let pixels = draw(&Program::link(&vertex, &fragment, &LinkOptions::default())?)?;

    let mut encoder = png::Encoder::new(File::create(path)?, WIDTH, HEIGHT);
    encoder.set_color(png::ColorType::Rgba);
    Ok(encoder.write_header()?.write_image_data(&pixels)?)
}

fn bytes_of(numbers: &[f32]) -> Vec<u8> {
    numbers.iter().flat_map(|it| it.to_ne_bytes()).collect()
}

fn pipeline(
    device: &Device,
    program: &Program,
    reflection: &Reflection,
) -> Outcome<wgpu::RenderPipeline> {
    // A PNG starts with its top row.
    let mut how = TranslateOptions::default();
    how.flip_y = true;
    let module = |stage| -> Outcome<_> {
        let source =
            wgpu::ShaderSource::Naga(Cow::Owned(naga_31::program_module(program, stage, &how)?));
        Ok(device.create_shader_module(wgpu::ShaderModuleDescriptor { label: None, source }))
    };
    let location = reflection.attributes[0].location.ok_or("the position is not active")?;
    let attributes = &wgpu::vertex_attr_array![location => Float32x2];
    let corners =
        wgpu::VertexBufferLayout { array_stride: 8, step_mode: Default::default(), attributes };
    Ok(device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module: &module(Stage::Vertex)?,
            entry_point: Some("vertex_main"),
            compilation_options: Default::default(),
            buffers: &[Some(corners)],
        },
        fragment: Some(wgpu::FragmentState {
            module: &module(Stage::Fragment)?,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(FORMAT.into())],
        }),
        primitive: Default::default(),
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    }))
}

/// The bytes of one of the fragment shader's two buffers.
fn contents(resource: &Resource, reflection: &Reflection) -> Vec<u8> {
    let mut bytes = vec![0; reflection.default_blocks[0].size.max(32) as usize];
    let mut put = |offset: u32, numbers| {
        let new = bytes_of(numbers);
        bytes[offset as usize..][..new.len()].copy_from_slice(&new);
    };
    if resource.kind == ResourceKind::Parameters {
        let height =
            reflection.push_constants.iter().filter(|it| it.parameter == Parameter::RenderHeight);
        height.for_each(|it| put(it.offset, &[HEIGHT as f32]));
    } else {
        for (name, numbers) in UNIFORMS {
            let uniform = reflection.uniforms.iter().filter(|it| it.name == name);
            uniform.filter_map(|it| it.fragment_offset).for_each(|offset| put(offset, numbers));
        }
    }
    bytes
}

fn draw(program: &Program) -> Outcome<Vec<u8>> {
    let adapter =
        pollster::block_on(wgpu::Instance::default().request_adapter(&Default::default()))?;
    let (device, queue) = pollster::block_on(adapter.request_device(&Default::default()))?;
    let buffer = |usage, contents: &[u8]| {
        device.create_buffer_init(&BufferInitDescriptor { label: None, contents, usage })
    };
    let reflection = program.reflect();
    let pipeline = pipeline(&device, program, &reflection)?;
    let size = wgpu::Extent3d { width: WIDTH, height: HEIGHT, depth_or_array_layers: 1 };
    let target = device.create_texture(&wgpu::TextureDescriptor {
        label: None,
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });

    let (mut commands, view) = (
        device.create_command_encoder(&Default::default()),
        &target.create_view(&Default::default()),
    );
    let color = wgpu::RenderPassColorAttachment {
        view,
        depth_slice: None,
        resolve_target: None,
        ops: Default::default(),
    };
    let mut pass = commands.begin_render_pass(&wgpu::RenderPassDescriptor {
        color_attachments: &[Some(color)],
        ..Default::default()
    });
    pass.set_pipeline(&pipeline);
    pass.set_vertex_buffer(0, buffer(BufferUsages::VERTEX, &bytes_of(&CORNERS)).slice(..));
    // In this program each group has one buffer.
    for resource in &reflection.resources {
        let uniforms = buffer(BufferUsages::UNIFORM, &contents(resource, &reflection));
        let entries = &[wgpu::BindGroupEntry {
            binding: resource.binding,
            resource: uniforms.as_entire_binding(),
        }];
        let layout = &pipeline.get_bind_group_layout(resource.group);
        let group =
            device.create_bind_group(&wgpu::BindGroupDescriptor { label: None, layout, entries });
        pass.set_bind_group(resource.group, &group, &[]);
    }
    pass.draw(0..3, 0..1);
    drop(pass);

    let picture = &buffer(
        BufferUsages::COPY_DST | BufferUsages::MAP_READ,
        &vec![0; (WIDTH * HEIGHT * 4) as usize],
    );
    let layout =
        wgpu::TexelCopyBufferLayout { bytes_per_row: Some(WIDTH * 4), ..Default::default() };
    commands.copy_texture_to_buffer(
        target.as_image_copy(),
        wgpu::TexelCopyBufferInfo { buffer: picture, layout },
        size,
    );
    queue.submit([commands.finish()]);
    picture.map_async(wgpu::MapMode::Read, .., drop);
    device.poll(wgpu::PollType::wait_indefinitely())?;
    Ok(picture.get_mapped_range(..)?.to_vec())
}
