//! What passes between the stages, and the entry point for points. `drawing` draws those.

use chamfer::{LinkOptions, Program, Stage, Target, TranslateOptions};
use naga::{Binding, Module, TypeInner};

use super::{program, read_wgsl, text};
use crate::support::draw::{GREEN, covering};
use crate::support::shader::{ESSL_300, compile, link, optimized, text_of};

const SIZED: &str = "void main() { gl_PointSize = 4.0; }";
const SPRITE: &str = "out vec4 color; void main() { color = gl_PointCoord.xyxy; }";
const PLAIN: &str = "void main() {}";

/// Each varying of an entry point, as its binding and its type.
fn varyings(module: &Module, entry: usize) -> Vec<(Binding, TypeInner)> {
    let function = &module.entry_points[entry].function;
    let mut ports: Vec<_> = function.arguments.iter().map(|it| (&it.binding, it.ty)).collect();
    if module.entry_points[entry].stage == naga::ShaderStage::Vertex
        && let TypeInner::Struct { members, .. } =
            &module.types[function.result.as_ref().unwrap().ty].inner
    {
        ports = members.iter().map(|it| (&it.binding, it.ty)).collect();
    }
    ports.retain(|(binding, _)| matches!(binding, Some(Binding::Location { .. })));
    ports
        .into_iter()
        .map(|(at, ty)| (at.clone().unwrap(), module.types[ty].inner.clone()))
        .collect()
}

/// Each input of the fragment stage is an output of every vertex entry point. Gives their number.
#[track_caller]
fn assert_stages_meet([vertex, fragment]: [String; 2]) -> usize {
    let (vertex, fragment) = (read_wgsl(&vertex).0, read_wgsl(&fragment).0);
    let inputs = varyings(&fragment, 0);
    for entry in 0..vertex.entry_points.len() {
        let outputs = varyings(&vertex, entry);
        assert!(inputs.iter().all(|it| outputs.contains(it)), "{inputs:?}\n{outputs:?}");
    }
    inputs.len()
}

fn texts(program: &Program, target: Target, how: &TranslateOptions) -> [String; 2] {
    [Stage::Vertex, Stage::Fragment].map(|stage| text(program, stage, target, how))
}

#[test]
fn a_program_that_uses_points_has_an_entry_point_for_them() {
    let how = TranslateOptions::default();
    for (vertex, fragment, uses_points) in
        [(SIZED, PLAIN, true), (PLAIN, SPRITE, true), (PLAIN, PLAIN, false)]
    {
        let program = program(vertex, fragment);
        for target in [Target::Wgsl, Target::Hlsl] {
            let code = text(&program, Stage::Vertex, target, &how);
            assert_eq!(code.contains(" vertex_points("), uses_points);
            assert_eq!(program.reflect_for(target, &how).unwrap().points.is_some(), uses_points);
        }
        let inputs = assert_stages_meet(texts(&program, Target::Wgsl, &how));
        assert_eq!(inputs, usize::from(fragment == SPRITE));
        let msl = text(&program, Stage::Vertex, Target::Msl, &how);
        assert_eq!(msl.contains("[[point_size]]"), uses_points);
        assert_eq!(program.reflect_for(Target::Msl, &how).unwrap().points, None);
    }
}

#[test]
fn the_buffer_for_points_is_where_reflection_says() {
    let vertex = "uniform Size { float size; }; void main() { gl_PointSize = size; }";
    let program = program(vertex, SPRITE);
    let points = program.reflect().points.unwrap();
    let [wgsl, hlsl] =
        [Target::Wgsl, Target::Hlsl].map(|it| text(&program, Stage::Vertex, it, &optimized()));
    let binding =
        format!("@group({}) @binding({})\nvar<uniform> points", points.group, points.binding);
    assert!(wgsl.contains(&binding), "{wgsl}");
    assert!(points.slot == 3 && hlsl.contains("cbuffer points : register(b3)"), "{hlsl}");
}

#[test]
fn through_the_first_entry_point_a_point_is_its_centre() {
    let case = covering(
        "void main() { gl_FragColor = vec4(0, distance(gl_PointCoord, vec2(0.5)) < 0.001, 0, 1); }",
    );
    assert_eq!(case.plan_by_wgsl(&optimized()).picture().color(), GREEN);
}

#[test]
fn shaders_alone_agree_on_the_point_coordinate() {
    let vertex = format!("{ESSL_300}out vec2 a; out vec3 only_here; {SIZED}");
    let fragment = format!("{ESSL_300}in vec2 a; {SPRITE}");
    let sources = [(vertex, Stage::Vertex), (fragment, Stage::Fragment)];
    let alone = sources.map(|(source, stage)| text_of(&compile(&source, stage), Target::Wgsl));
    assert_eq!(assert_stages_meet(alone), 1);
}

#[test]
fn the_point_coordinate_shares_a_location_rather_than_raise_a_limit() {
    let program = program(
        &format!("out vec4 a[15]; out vec2 b; {SIZED}"),
        "in vec4 a[15]; in vec2 b; out vec4 color; void main() { color = a[14] + vec4(b, gl_PointCoord); }",
    );
    assert_eq!(assert_stages_meet(texts(&program, Target::Wgsl, &Default::default())), 16);
    assert!(program.reflect().webgpu_limits.is_empty());
}

#[test]
fn both_stages_interpolate_as_the_fragment_shader_says() {
    let program = program(
        "out vec2 a; centroid out vec2 b; void main() {}",
        "centroid in vec2 a; in vec2 b; out vec4 color; void main() { color = vec4(a, b); }",
    );
    assert_eq!(assert_stages_meet(texts(&program, Target::Wgsl, &optimized())), 2);
}

#[test]
fn clip_distances_are_built_in_and_reach_the_fragment_shader() {
    let head =
        "#version 300 es\n#extension GL_ANGLE_clip_cull_distance : require\nprecision highp float;";
    let vertex = format!("{head} void main() {{ gl_ClipDistance[1] = 1.0; }}");
    let fragment = format!("{head} out float color; void main() {{ color = gl_ClipDistance[1]; }}");
    let program = link(&vertex, &fragment, &LinkOptions::default()).unwrap();
    let wgsl = texts(&program, Target::Wgsl, &optimized());
    assert!(wgsl[0].contains("@builtin(clip_distances)"));
    assert_eq!(assert_stages_meet(wgsl), 1);
    assert!(texts(&program, Target::Msl, &optimized())[0].contains("[[clip_distance]]"));
    assert_eq!(program.reflect().webgpu_features, ["clip-distances"]);
}

/// The members of one of naga's interface structs, without their names.
fn signature(hlsl: &str, name: &str) -> Vec<String> {
    let members = hlsl.split(&format!("struct {name} {{\n")).nth(1).unwrap().split("};").next();
    let mut signature = Vec::new();
    for member in members.unwrap().lines() {
        let (declaration, semantic) = member.split_once(" : ").unwrap();
        signature.push(format!("{} {semantic}", declaration.rsplit_once(' ').unwrap().0.trim()));
    }
    signature
}

#[test]
fn the_stages_have_one_signature_in_hlsl() {
    let varyings = "VARYING vec3 unread; flat VARYING ivec2 uncalled; VARYING mat2 cut[2]; VARYING float read;";
    let vertex =
        format!("{ESSL_300}{} out vec2 captured; {SIZED}", varyings.replace("VARYING", "out"));
    let fragment = format!(
        "{ESSL_300}{} out vec4 color; int never() {{ return uncalled.x; }}
        void main() {{ vec3 copy; copy = unread; color = vec4(cut[0][1], read, gl_PointCoord.x); }}",
        varyings.replace("VARYING", "in")
    );
    let mut options = LinkOptions::default();
    options.feedback_varyings.push("captured".into());
    let program = link(&vertex, &fragment, &options).unwrap();
    for how in [TranslateOptions::default(), optimized()] {
        let [vertex, fragment] = texts(&program, Target::Hlsl, &how);
        let inputs = signature(&fragment, "FragmentInput_fragment_main");
        assert_eq!(inputs.len(), 10, "{fragment}");
        assert_eq!(signature(&vertex, "VertexOutput_vertex_main"), inputs);
        assert_eq!(signature(&vertex, "VertexOutput_vertex_points"), inputs);
    }
}

#[test]
fn stages_alone_fit_whichever_of_them_speaks_of_points() {
    let alone = |source: &str, stage, target| text_of(&compile(source, stage), target);
    for (size, color) in [("gl_PointSize = 2.0;", "uv"), ("", "gl_PointCoord")] {
        let vertex = format!("varying vec2 uv; void main() {{ uv = vec2(1); {size} }}");
        let fragment =
            format!("varying lowp vec2 uv; void main() {{ gl_FragColor.xy = uv + {color}; }}");
        let outputs =
            signature(&alone(&vertex, Stage::Vertex, Target::Hlsl), "VertexOutput_vertex_main");
        let inputs = signature(
            &alone(&fragment, Stage::Fragment, Target::Hlsl),
            "FragmentInput_fragment_main",
        );
        assert_eq!(outputs, inputs);
        assert!(alone(&vertex, Stage::Vertex, Target::Wgsl).contains("@location(14)"));
    }
}

#[test]
fn in_hlsl_the_vertex_counts_the_draws_first_and_the_instance_does_not() {
    let vertex = "void main() { gl_Position = vec4(gl_VertexID, gl_InstanceID, 0, 1); }";
    let hlsl = text(&program(vertex, PLAIN), Stage::Vertex, Target::Hlsl, &optimized());
    assert!(hlsl.contains("parameters.base_vertex") && !hlsl.contains("parameters.base_instance"));
}
