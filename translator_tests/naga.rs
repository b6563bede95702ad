//! WGSL, MSL and HLSL. The tests that call `draw_everywhere` check what the WGSL computes.

use ash::vk::BlendFactor;
use chamfer::{LinkOptions, ResourceKind, Stage, Target, TranslateOptions};
use insta::assert_snapshot;

use crate::programs::{self, shader_of};
use crate::support::command::Scratch;
use crate::support::draw::{GREEN, covering};
use crate::support::files_in;
use crate::support::shader::{ESSL_300, codes, compile, link, optimized, stage_of, text_of};

const TARGETS: [Target; 3] = [Target::Wgsl, Target::Msl, Target::Hlsl];

#[test]
fn every_writer_takes_the_projects_shaders() {
    let examples =
        files_in("shaders").into_iter().map(|(name, text)| compile(&text, stage_of(&name)));
    for shader in
        examples.chain(programs::cases().map(|(_, it)| compile(&it.fragment, Stage::Fragment)))
    {
        for (target, how) in TARGETS
            .into_iter()
            .flat_map(|it| [(it, TranslateOptions::default()), (it, optimized())])
        {
            assert!(
                shader
                    .translate(target, &how)
                    .unwrap()
                    .text()
                    .unwrap()
                    .contains(&format!("{}_main", shader.stage()))
            );
        }
    }
}

#[test]
fn what_wgsl_lacks_is_spelled_out() {
    let text = "void test() {
        float x = float(one);
        mat3 m3 = mat3(2, 0, x, 1, 3, 2, 1, 1, 2);
        mat4 m4 = mat4(m3) + outerProduct(vec4(0, x, 0, 2), vec4(1, 0, 0, x));
        CHECK(NEAR(inverse(m3) * m3 * vec3(1, 2, 3), vec3(1, 2, 3)));
        CHECK(NEAR(inverse(m4) * m4 * vec4(1, 2, 3, 4), vec4(1, 2, 3, 4)));
        CHECK(reflect(x, 1.0) == -1.0 && faceforward(2.0, x, x) == -2.0 && normalize(-3.0 * x) == -1.0);
        CHECK(-uint(one) == 0xFFFFFFFFu && (-m3 / 2.0)[0].x == -1.0);
        float undefined = clamp(x, 2.0, 1.0) + smoothstep(1.0, 1.0, x) + 1.0 / 0.0 + sqrt(-1.0);
        failed += int(isnan(undefined)) * zero;
    }";
    assert_eq!(covering(&shader_of("", text)).draw_everywhere().color(), GREEN);
}

#[test]
fn what_a_target_cannot_do_is_named_at_its_line() {
    let enable =
        |name| format!("#version 300 es\n#extension GL_{name} : require\nprecision highp float;");
    let cases = [
        (enable("ANGLE_clip_cull_distance"), "gl_ClipDistance[0]", "`gl_ClipDistance`"),
        (enable("OVR_multiview2"), "float(gl_ViewID_OVR)", "`gl_ViewID_OVR`"),
        (
            enable("OES_shader_multisample_interpolation") + "in float v;",
            "interpolateAtCentroid(v)",
            "interpolation",
        ),
        (
            format!("{ESSL_300}uniform lowp isampler2D s;"),
            "float(texture(s, vec2(0)).x)",
            "integer texture",
        ),
        (
            format!("{ESSL_300}uniform lowp sampler2DShadow s;"),
            "textureLod(s, vec3(0), 1.0)",
            "shadow sampler",
        ),
    ];
    for (head, value, feature) in cases {
        let shader = compile(
            &format!("{head} out float color; void main() {{\ncolor = {value}; }}"),
            Stage::Fragment,
        );
        for (target, name) in TARGETS.into_iter().zip(["WGSL", "MSL", "HLSL"]) {
            let errors = shader.translate(target, &optimized()).unwrap_err();
            let error = errors.into_iter().next().unwrap();
            assert_eq!((error.code, error.location.line), ("target-lacks", 4));
            assert!(
                error.message.contains(feature) && error.message.contains(name),
                "{}",
                error.message
            );
        }
    }
}

#[test]
fn outside_msl_points_are_one_pixel_with_a_warning() {
    let source = "void main() { gl_PointSize = 4.0; }";
    let shader = compile(source, Stage::Vertex);
    assert_eq!(TARGETS.map(|it| codes(&shader.warnings_for(it)).len()), [1, 0, 1]);
    assert!(text_of(&shader, Target::Msl).contains("[[point_size]]"));
    let run = Scratch::with(&[("a.vert", source)]).run("compile a.vert --to wgsl");
    assert!(run.status == 0 && run.stderr.contains("in WGSL a point is one pixel"), "{run}");

    let case =
        covering("void main() { gl_FragColor = vec4(0, gl_PointCoord == vec2(0.5), 0, 1); }");
    assert_eq!(case.plan_by_wgsl(&optimized()).picture().color(), GREEN);
}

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

#[test]
fn the_rows_and_the_second_color_are_as_on_vulkan() {
    let fragment = "#extension GL_EXT_blend_func_extended : require
        void main() { gl_FragColor = vec4(gl_FragCoord.y < 1.0, gl_FrontFacing, 1, 1); gl_SecondaryFragColorEXT = vec4(0.2); }";
    for (flip_y, bottom) in [(false, 0), (true, 15)] {
        let mut how = TranslateOptions::default();
        how.flip_y = flip_y;
        let mut draw = covering(fragment).plan_by_wgsl(&how);
        draw.blend = Some([BlendFactor::SRC1_COLOR, BlendFactor::ZERO]);
        let picture = draw.picture();
        assert_eq!([picture.at(0, bottom), picture.at(0, 8)], [[51; 4], [0, 51, 51, 51]]);
    }
}
