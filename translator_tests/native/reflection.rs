//! What an engine learns of a native program, and where its interface is put.

use chamfer::Stage::{Compute, Fragment, Geometry, TessControl, TessEvaluation, Vertex};
use chamfer::{
    Access, LinkOptions, Port, Program, Reflection, ResourceKind, Target, TranslateOptions, Uniform,
};

use super::stages::{compile, link, link_with};
use crate::support::shader::{codes, optimized};
use crate::support::spirv;

fn uniform<'a>(list: &'a [Uniform], name: &str) -> &'a Uniform {
    list.iter()
        .find(|uniform| uniform.name == name)
        .unwrap_or_else(|| panic!("no {name} in {list:?}"))
}

/// The name, location and component of each that has a place.
fn places(ports: &[Port]) -> Vec<(&str, u32, u32)> {
    ports.iter().filter_map(|port| Some((&*port.name, port.location?, port.component))).collect()
}

/// Its reflection, once every stage has given valid SPIR-V.
fn validated(program: &Program) -> Reflection {
    for stage in program.stages() {
        let module = program.translate(stage, Target::Spirv, &TranslateOptions::default()).unwrap();
        spirv::validate(&spirv::bytes(module.words().unwrap()));
    }
    program.reflect()
}

#[test]
fn each_stage_has_a_default_block_and_says_its_modes() {
    let reads = "uniform float u; | gl_Position = vec4(u); ";
    let parts = [
        (Vertex, "uniform vec4 first; uniform float u; | gl_Position = first * u;"),
        (TessControl, "uniform float u; | gl_TessLevelOuter[0] = u;"),
        (TessEvaluation, &format!("!layout(quads, fractional_odd_spacing, cw) in; {reads}")),
        (Geometry, &format!("layout(invocations = 2) in; {reads} EmitVertex();")),
        (Fragment, ""),
    ];
    let reflection = validated(&link("320 es", &parts));
    let blocks: Vec<_> =
        reflection.default_blocks.iter().map(|block| (block.stage, block.binding)).collect();
    assert_eq!(blocks, [(Vertex, 0), (TessControl, 2), (TessEvaluation, 3), (Geometry, 4)]);
    let offsets = parts.map(|(stage, _)| uniform(&reflection.uniforms, "u").offset_in(stage));
    assert_eq!(offsets, [Some(16), Some(0), Some(0), Some(0), None]);

    let patches = reflection.tessellation.unwrap();
    assert_eq!((patches.output_vertices, patches.primitive), (Some(3), Some("quads")));
    assert_eq!((patches.spacing, patches.clockwise), (Some("fractional_odd_spacing"), true));
    let geometry = reflection.geometry.unwrap();
    assert_eq!((geometry.input, geometry.output, geometry.invocations), ("triangles", "points", 2));
}

#[test]
fn a_storage_block_lists_one_element_of_an_array_of_structs() {
    let source = "!layout(local_size_x = 512, local_size_y = 2) in;
        struct P { vec3 at; float w[2]; };
        layout(std430, binding = 3) buffer B { readonly int count; float fixed_size[1000000]; P rest[]; } b[2][2];
        | b[1][0].rest[gl_LocalInvocationID.x].at.x = float(b[0][0].count);";
    let reflection = validated(&link("450", &[(Compute, source)]));
    assert_eq!(reflection.work_group_size, Some([512, 2, 1]));
    assert_eq!(reflection.webgpu_limits["maxComputeInvocationsPerWorkgroup"], 1024);
    assert_eq!(reflection.attributes, []);

    let block = &reflection.storage_blocks[2];
    assert_eq!((&*block.name, block.gl_binding, block.binding), ("B[1][0]", Some(5), 7));
    assert_eq!((block.size, block.runtime_array_stride), (4_000_048, Some(32)));
    let members = reflection.storage_members.iter();
    let members: Vec<_> = members
        .map(|member| (&*member.name, member.offset.unwrap(), member.array_stride))
        .collect();
    let expected = [
        ("B.count", 0, 0),
        ("B.fixed_size[0]", 4, 4),
        ("B.rest[0].at", 4_000_016, 0),
        ("B.rest[0].w[0]", 4_000_028, 4),
    ];
    assert_eq!(members, expected);
    assert_eq!(reflection.storage_members[0].access, Some(Access::ReadOnly));
    let outer = reflection.storage_members[2].outer_array.unwrap();
    assert_eq!((outer.size, outer.stride), (0, 32));
}

#[test]
fn counters_of_one_binding_share_a_storage_buffer() {
    let vertex =
        "layout(binding = 2, offset = 4) uniform atomic_uint a[2]; | atomicCounterIncrement(a[1]);";
    let fragment = "layout(binding = 2, offset = 16) uniform atomic_uint b; layout(binding = 0) uniform atomic_uint c;
        | atomicCounterIncrement(b); atomicCounterIncrement(c);";
    let reflection = validated(&link("450", &[(Vertex, vertex), (Fragment, fragment)]));
    let buffers = reflection.counter_buffers.iter();
    let buffers: Vec<_> = buffers
        .map(|buffer| (buffer.gl_binding, buffer.binding, buffer.size, buffer.stages.len()))
        .collect();
    assert_eq!(buffers, [(2, 5, 20, 2), (0, 6, 4, 1)]);
    let counters = uniform(&reflection.uniforms, "a[0]");
    assert!(counters.ty.is_counter());
    assert_eq!((counters.binding, counters.offset, counters.array_stride), (Some(5), Some(4), 4));
    assert_eq!(reflection.default_blocks, []);
}

#[test]
fn images_and_samplers_have_a_binding_for_each_element_beside_those_of_gl() {
    let source = "layout(binding = 1) uniform sampler2D maps[2][3];
        layout(binding = 4, rgba8) writeonly uniform image2D target; buffer B { vec2 at; };
        | imageStore(target, ivec2(0), textureLod(maps[1][2], at, 0.0));";
    let program = link("450", &[(Compute, source)]);
    let reflection = validated(&program);
    let second_row = uniform(&reflection.uniforms, "maps[1][0]");
    assert_eq!((second_row.size, second_row.gl_binding, second_row.binding), (3, Some(4), Some(9)));
    let image = uniform(&reflection.uniforms, "target");
    assert_eq!((image.format, image.access), (Some("rgba8"), Some(Access::WriteOnly)));
    assert_eq!((image.gl_binding, image.binding), (Some(4), Some(12)));

    let narrowed = program.reflect_for(Target::Spirv, &optimized()).unwrap();
    let bound =
        narrowed.resources.iter().map(|resource| (resource.kind, resource.binding, resource.slot));
    let expected = [
        (ResourceKind::Texture, 11, 5),
        (ResourceKind::Image, 12, 6),
        (ResourceKind::StorageBuffer, 5, 7),
    ];
    assert_eq!(bound.collect::<Vec<_>>(), expected);
}

#[test]
fn a_uniform_has_the_location_and_the_value_that_any_stage_gives_it() {
    let declaration = "struct S { dvec2 d; bool on[2]; int n; }; uniform S s";
    let vertex = format!("{declaration}; | gl_Position.x = float(s.n);");
    let stated = declaration.replace("uniform", "layout(location = 4) uniform");
    let fragment = format!("{stated} = S(dvec2(0.1lf, 2), bool[](true, false), -3);");
    let reflection = link("450", &[(Vertex, &vertex), (Fragment, &fragment)]).reflect();
    let listed = reflection.uniforms.iter().map(|uniform| {
        let values: Vec<_> = uniform.initial_value.iter().map(|number| number.as_f64()).collect();
        (uniform.gl_location.unwrap(), values)
    });
    assert_eq!(
        listed.collect::<Vec<_>>(),
        [(4, vec![0.1, 2.0]), (5, vec![1.0, 0.0]), (7, vec![-3.0])]
    );
    assert!(reflection.uniforms[0].ty.is_double());
}

#[test]
fn every_stage_keeps_room_for_the_longest_use_of_an_array_with_no_size() {
    let vertex = "uniform vec4 a[]; uniform vec4 after; | gl_Position = a[0] + after;";
    let fragment = "uniform vec4 a[]; | gl_FragColor = a[2];";
    let reflection = validated(&link("120", &[(Vertex, vertex), (Fragment, fragment)]));
    assert_eq!(uniform(&reflection.uniforms, "a[0]").size, 3);
    assert_eq!(uniform(&reflection.uniforms, "after").vertex_offset, Some(48));
}

#[test]
fn varyings_keep_stated_places_and_the_rest_fill_the_gaps() {
    let declarations =
        "layout(location = 1, component = 2) flat out vec2 a; flat out dvec3 b; flat out float c;";
    let fragment =
        format!("{} | gl_FragDepth = a.x + float(b.z) + c;", declarations.replace(" out ", " in "));
    let reflection = validated(&link("450", &[(Vertex, declarations), (Fragment, &fragment)]));
    assert_eq!(places(&reflection.varyings), [("a", 1, 2), ("b", 2, 0), ("c", 0, 0)]);
}

#[test]
fn a_control_shader_has_a_place_for_each_output_that_it_uses() {
    let control =
        "in B { vec2 uv; } b[]; out float own[]; patch out mat2 shared_by_all; out float idle[];
        | own[gl_InvocationID] = b[0].uv.x; barrier(); shared_by_all = mat2(own[0]);";
    let evaluation = "patch in mat2 shared_by_all; | gl_Position = vec4(shared_by_all);";
    let parts =
        [(Vertex, "out B { vec2 uv; };"), (TessControl, control), (TessEvaluation, evaluation)];
    let reflection = validated(&link("450", &parts));
    assert_eq!(
        places(&reflection.varyings),
        [("B.uv", 0, 0), ("own", 2, 0), ("shared_by_all", 0, 0)]
    );
    let ends: Vec<_> = reflection
        .varyings
        .iter()
        .map(|port| (port.producer.unwrap(), port.consumer, port.patch))
        .collect();
    assert_eq!(
        ends[..3],
        [
            (Vertex, Some(TessControl), false),
            (TessControl, None, false),
            (TessControl, Some(TessEvaluation), true)
        ]
    );
}

#[test]
fn varyings_that_need_more_locations_than_there_are_share_them() {
    let vertex = "out vec3 wide[30]; out float narrow[30]; flat out int whole;";
    let geometry = "in vec3 wide[][30]; in float narrow[][30]; flat in int whole[];
        | gl_Position = vec4(wide[0][whole[0]], narrow[1][29]); EmitVertex();";
    let reflection = link("450", &[(Vertex, vertex), (Geometry, geometry)]).reflect();
    assert_eq!(
        places(&reflection.varyings),
        [("wide[0]", 0, 0), ("narrow[0]", 0, 3), ("whole", 30, 0)]
    );
}

#[test]
fn plain_varyings_are_packed_if_sharing_is_not_enough_also_at_an_open_end() {
    let vertex = (Vertex, "out vec3 a[20], b[20]; | a[0] = b[0] = vec3(1);");
    let fragment = (Fragment, "in vec3 a[20], b[20]; | gl_FragDepth = a[19].z + b[19].z;");
    for parts in [&[vertex, fragment][..], &[vertex], &[fragment]] {
        let reflection = validated(&link("450", parts));
        assert_eq!(places(&reflection.varyings), [("a[0]", 0, 0), ("b[0]", 15, 0)]);
    }
}

#[test]
fn attributes_that_overlap_in_vulkan_move_to_a_gap() {
    let vertex =
        "layout(location = 0) in dvec4 wide; layout(location = 1) in vec4 next; in vec4 free;
        | gl_Position = vec4(wide) + next + free;";
    let reflection = validated(&link("450", &[(Vertex, vertex)]));
    assert_eq!(places(&reflection.attributes), [("wide", 0, 0), ("next", 3, 0), ("free", 2, 0)]);
}

#[test]
fn a_shader_alone_has_places_for_more_than_a_device_takes() {
    let source = "out vec4 a[300]; layout(location = 1) out vec4 b; out vec4 c[300];";
    let reflection = compile("450", (Vertex, source)).reflect().unwrap();
    assert_eq!(places(&reflection.varyings), [("a[0]", 256, 0), ("b", 1, 0), ("c[0]", 556, 0)]);
}

#[test]
fn stages_that_are_translated_alone_have_no_binding_in_common() {
    let source = "uniform float u; buffer B { float a; }; | a = u;";
    let mut bindings = Vec::new();
    for stage in [Vertex, TessControl, TessEvaluation, Geometry, Fragment] {
        let reflection = compile("450", (stage, source)).reflect().unwrap();
        bindings.extend(reflection.resources.iter().map(|resource| resource.binding));
    }
    bindings.sort_unstable();
    bindings.dedup();
    assert_eq!(bindings.len(), 10);
}

fn captures(reflection: &Reflection) -> Vec<(&str, u32, u32)> {
    reflection
        .feedback
        .iter()
        .map(|captured| (&*captured.name, captured.buffer, captured.offset))
        .collect()
}

#[test]
fn a_shader_says_what_is_captured_alone_and_in_a_program() {
    let source = "struct S { float f; double d; }; layout(xfb_offset = 8) out S s;
        layout(xfb_buffer = 1, xfb_offset = 4) out B { vec2 a; } b[1][2]; layout(xfb_buffer = 1, xfb_stride = 32) out;";
    let in_program = validated(&link("450", &[(Vertex, source), (Fragment, "")]));
    for reflection in [in_program, compile("450", (Vertex, source)).reflect().unwrap()] {
        assert_eq!(
            captures(&reflection),
            [("s.f", 0, 8), ("s.d", 0, 16), ("B[0][0].a", 1, 4), ("B[0][1].a", 2, 4)]
        );
        assert_eq!(reflection.feedback_strides, [24, 32, 12]);
    }
}

#[test]
fn the_application_names_outputs_of_the_last_stage_before_the_rasteriser() {
    let parts = [
        (Vertex, "out float early;"),
        (Geometry, "out B { vec2 a[2]; } b[2][2]; out double d; | EmitVertex();"),
    ];
    let capturing = |names: &[&str]| {
        let mut options = LinkOptions::default();
        options.feedback_varyings = names.iter().map(|&name| name.into()).collect();
        link_with("450", &parts, &options).map_err(|errors| codes(&errors))
    };
    let names = ["gl_SkipComponents1", "B[1][0].a[1]", "gl_NextBuffer", "d", "gl_SkipComponents2"];
    let reflection = validated(&capturing(&names).unwrap());
    assert_eq!(captures(&reflection), [("B[1][0].a[1]", 0, 4), ("d", 1, 0)]);
    assert_eq!(reflection.feedback_strides, [12, 16]);
    for wrong in [&["early"][..], &["gl_SkipComponents1", "d"]] {
        assert_eq!(capturing(wrong).unwrap_err(), ["transform-feedback"]);
    }
}

#[test]
fn the_desktop_s_one_colour_goes_to_every_draw_buffer() {
    let vertex = (Vertex, "| gl_Position = gl_Vertex;");
    let program = link("120", &[vertex, (Fragment, "| gl_FragColor = vec4(1);")]);
    assert_eq!(validated(&program).outputs[0].size, 8);
    let text = |target| {
        let output = program.translate(Fragment, target, &TranslateOptions::default()).unwrap();
        output.text().unwrap().to_owned()
    };
    assert!(text(Target::SpirvAssembly).contains("Location 7"));
    assert!(text(Target::Glsl(chamfer::GlslVersion::V330)).contains("[8]"));
    for target in [Target::Essl, Target::Glsl(chamfer::GlslVersion::Compatibility)] {
        assert!(!text(target).contains('['), "{}", text(target));
    }
}

#[test]
fn varyings_past_the_last_location_get_no_module() {
    let outputs = "out float a[20][2]; | a[0][0] = 1.0;";
    let inputs = "in float a[20][2]; out vec4 c; | c = vec4(a[19][1]);";
    let program = link("450", &[(Vertex, outputs), (Fragment, inputs)]);
    for stage in program.stages() {
        let refusal = program.translate(stage, Target::Spirv, &TranslateOptions::default());
        assert_eq!(codes(&refusal.unwrap_err()), ["target-limit"]);
    }
}
