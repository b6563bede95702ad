//! What reflection says of bindings, limits and outputs, against what each text has.

use std::collections::BTreeSet;

use chamfer::{LinkOptions, Parameter, Program, ResourceKind, Stage, Target, TranslateOptions};
use insta::assert_snapshot;

use super::{TARGETS, program, read_wgsl, text};
use crate::limits::lines;
use crate::support::shader::{ESSL_300, compile, link, optimized};

#[test]
fn reflection_gives_the_bindings_that_each_text_has() {
    let vertex = format!(
        "{ESSL_300}uniform vec4 at; void main() {{ gl_Position = at * float(gl_InstanceID); }}"
    );
    let fragment = format!(
        "{ESSL_300}uniform Tint {{ vec4 tint; }}; uniform sampler2D maps[2]; out vec4 color;
        void main() {{ color = tint * texture(maps[1], vec2(0)); }}"
    );
    let program = link(&vertex, &fragment, &LinkOptions::default()).unwrap();
    let resources = program.reflect().resources;
    let facts: Vec<_> = resources
        .iter()
        .map(|it| (it.kind, it.group, it.binding, it.sampler_group, it.slot))
        .collect();
    use ResourceKind::*;
    assert_eq!(
        facts,
        [
            (Buffer, 0, 0, None, 0),
            (Parameters, 1, 0, None, 1),
            (Buffer, 0, 2, None, 2),
            (Texture, 0, 3, Some(1), 0),
            (Texture, 0, 4, Some(1), 1)
        ]
    );
    let signs = ["@group", "[[buffer", "[[texture", "[[sampler", "register(", "IndexArray["];
    let mut bound = String::new();
    for (target, stage) in
        TARGETS.into_iter().flat_map(|it| [(it, Stage::Vertex), (it, Stage::Fragment)])
    {
        let code = program.translate(stage, target, &optimized()).unwrap();
        let lines =
            code.text().unwrap().lines().filter(|line| signs.iter().any(|it| line.contains(it)));
        bound.extend(lines.map(|line| format!("{target:?} {stage}: {line}\n")));
    }
    assert_snapshot!(bound);

    let mut how = TranslateOptions::default();
    how.immediates = true;
    assert!(
        program
            .translate(Stage::Vertex, Target::Wgsl, &how)
            .unwrap()
            .text()
            .unwrap()
            .contains("var<immediate>")
    );
}

fn listed(program: &Program, how: &TranslateOptions) -> BTreeSet<(u32, u32)> {
    let mut bindings = BTreeSet::new();
    for resource in program.reflect_for(Target::Wgsl, how).unwrap().resources {
        let groups = resource.sampler_group.into_iter().chain([resource.group]);
        bindings.extend(groups.map(|group| (group, resource.binding)));
    }
    bindings
}

/// What `layout: "auto"` would make of the fragment stage.
fn used(program: &Program, how: &TranslateOptions) -> BTreeSet<(u32, u32)> {
    let (module, info) = read_wgsl(&text(program, Stage::Fragment, Target::Wgsl, how));
    let globals = module.global_variables.iter();
    let used = globals.filter(|&(handle, _)| !info.get_entry_point(0)[handle].is_empty());
    used.filter_map(|(_, global)| global.binding).map(|it| (it.group, it.binding)).collect()
}

#[test]
fn a_targets_reflection_lists_just_what_its_text_uses() {
    let globals = "uniform Idle { vec4 idle; }; uniform Pair { vec4 v; } pairs[2];
        uniform sampler2D maps[2]; uniform float gain; out vec4 color;";
    // A body, and how many bindings it has: plain, and optimised.
    let cases = [
        ("color = gl_FragCoord;", [0, 0]),
        ("color = vec4(gl_DepthRange.far);", [1, 1]),
        ("gain, color = pairs[1].v, pairs[0].v;", [1, 1]),
        ("float unread; unread = gain + texture(maps[0], vec2(0)).x; color = vec4(1);", [3, 0]),
        ("color = texelFetch(maps[1], ivec2(0), 0);", [1, 1]),
        ("color = vec4(textureSize(maps[0], 0), texture(maps[1], vec2(0)));", [3, 3]),
    ];
    for (body, counts) in cases {
        let program = program("void main() {}", &format!("{globals} void main() {{ {body} }}"));
        for (how, count) in [TranslateOptions::default(), optimized()].iter().zip(counts) {
            assert_eq!(listed(&program, how), used(&program, how), "{body}");
            assert_eq!(listed(&program, how).len(), count, "{body}");
        }
    }
}

#[test]
fn a_buffer_that_is_optimised_away_has_no_offsets() {
    let program =
        program("void main() {}", "uniform float u; void main() { float unread; unread = u; }");
    let reflection = program.reflect_for(Target::Wgsl, &optimized()).unwrap();
    assert_eq!((reflection.default_blocks, reflection.uniforms[0].fragment_offset), (vec![], None));
}

#[test]
fn a_parameter_is_listed_only_where_it_is_read() {
    use Parameter::*;
    let program = program(
        "void main() { gl_Position = vec4(gl_VertexID, gl_InstanceID, 0, 1); }",
        "out vec4 color; void main() { color = gl_FragCoord; }",
    );
    let mut flipped = TranslateOptions::default();
    flipped.flip_y = true;
    let cases = [
        (Target::Spirv, [&[BaseInstance][..], &[RenderHeight, BaseInstance]]),
        (Target::Wgsl, [&[BaseInstance], &[RenderHeight, BaseInstance]]),
        (Target::Hlsl, [&[BaseVertex], &[RenderHeight, BaseVertex]]),
        (Target::Essl, [&[], &[]]),
    ];
    for (target, expected) in cases {
        for (how, expected) in [&TranslateOptions::default(), &flipped].into_iter().zip(expected) {
            let reflection = program.reflect_for(target, how).unwrap();
            let read: Vec<_> = reflection.push_constants.iter().map(|it| it.parameter).collect();
            assert_eq!(read, expected, "{target:?}");
            assert_eq!(reflection.resources.len(), expected.len(), "{target:?}");
        }
    }
    flipped.immediates = true;
    let reflection = program.reflect_for(Target::Wgsl, &flipped).unwrap();
    assert_eq!((reflection.resources.len(), reflection.push_constants.len()), (0, 2));
}

#[test]
fn reflection_names_what_a_webgpu_device_must_be_asked_for() {
    let asked = |count: usize, extra: &str| {
        let reads = lines(count, |at| format!("color += texture(maps[{at}], at[{at}].xy);"));
        let program = program(
            &format!("out vec4 at[{count}]; void main() {{}}"),
            &format!(
                "in vec4 at[{count}]; uniform sampler2D maps[{count}]; out vec4 color;
                void main() {{ {reads} {extra} }}"
            ),
        );
        let reflection = program.reflect_for(Target::Wgsl, &TranslateOptions::default()).unwrap();
        assert_eq!(reflection.webgpu_limits, program.reflect().webgpu_limits);
        reflection.webgpu_limits.into_iter().collect::<Vec<_>>()
    };
    assert_eq!(asked(16, ""), []);
    assert_eq!(asked(16, "if (gl_FrontFacing) discard;"), [("maxInterStageShaderVariables", 17)]);
    assert_eq!(
        asked(18, ""),
        [
            ("maxInterStageShaderVariables", 18),
            ("maxSampledTexturesPerShaderStage", 18),
            ("maxSamplersPerShaderStage", 18)
        ]
    );

    let blocks = format!("{ESSL_300}uniform Many {{ vec4 v; }} many[13]; void main() {{}}");
    let limits = compile(&blocks, Stage::Vertex).reflect().unwrap().webgpu_limits;
    assert_eq!(limits["maxUniformBuffersPerShaderStage"], 13);
    let second_color = "#extension GL_EXT_blend_func_extended : require
        void main() { gl_FragColor = gl_SecondaryFragColorEXT = vec4(1); }";
    let reflection = compile(second_color, Stage::Fragment).reflect().unwrap();
    assert_eq!(reflection.webgpu_features, ["dual-source-blending"]);
}

#[test]
fn an_output_is_active_only_if_reachable_code_names_it() {
    let active = |source: &str| {
        let outputs = compile(source, Stage::Fragment).reflect().unwrap().outputs;
        assert!(outputs.iter().all(|it| it.active == it.location.is_some()));
        outputs.into_iter().filter(|it| it.active).map(|it| it.name).collect::<Vec<_>>()
    };
    let head = format!(
        "{ESSL_300}layout(location = 0) out vec4 a; layout(location = 1) out vec4 b;
        void write() {{ b = vec4(1); }}"
    );
    assert_eq!(active(&format!("{head} void main() {{ a = vec4(1); }}")), ["a"]);
    assert_eq!(active(&format!("{head} void main() {{ if (false) write(); }}")), [""; 0]);
    assert_eq!(active(&format!("{head} void main() {{ write(); }}")), ["b"]);
    for color in ["gl_FragColor", "gl_FragData[0]"] {
        let write = format!("void write() {{ {color} = vec4(1); }}");
        assert_eq!(active(&format!("{write} void main() {{}}")), [""; 0]);
        assert_eq!(active(&format!("{write} void main() {{ write(); }}")), [color]);
    }
}
