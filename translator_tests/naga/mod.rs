//! WGSL, MSL and HLSL. The tests that call `draw_everywhere` check what the WGSL computes.

mod bindings;
mod buffers;
mod floats;
mod flow;
mod shadows;
mod stages;

use ash::vk::BlendFactor;
use chamfer::{LinkOptions, Program, Stage, Target, TranslateOptions};
use naga::valid::{Capabilities, ModuleInfo, ValidationFlags, Validator};

use crate::limits::lines;
use crate::programs::{self, shader_of};
use crate::support::draw::{GREEN, covering};
use crate::support::files_in;
use crate::support::shader::{ESSL_300, codes, compile, link, optimized, stage_of, text_of};

const TARGETS: [Target; 3] = [Target::Wgsl, Target::Msl, Target::Hlsl];

/// Two ESSL 3.00 shaders, without their first lines.
#[track_caller]
fn program(vertex: &str, fragment: &str) -> Program {
    let [vertex, fragment] = [vertex, fragment].map(|text| format!("{ESSL_300}{text}"));
    link(&vertex, &fragment, &LinkOptions::default()).unwrap()
}

#[track_caller]
fn text(program: &Program, stage: Stage, target: Target, how: &TranslateOptions) -> String {
    program.translate(stage, target, how).unwrap().text().unwrap().to_owned()
}

#[track_caller]
fn read_wgsl(text: &str) -> (naga::Module, ModuleInfo) {
    let module = naga::front::wgsl::parse_str(text).unwrap_or_else(|it| panic!("{it}\n{text}"));
    let info = Validator::new(ValidationFlags::all(), Capabilities::all()).validate(&module);
    (module, info.unwrap())
}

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
        (enable("ANGLE_clip_cull_distance"), "gl_CullDistance[0]", "`gl_CullDistance`"),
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
fn a_refusal_points_at_the_call_that_runs() {
    let source = format!(
        "{ESSL_300}uniform lowp isampler2D s; out int color;
        int unused() {{ return texture(s, vec2(0)).x; }}
        void main() {{ color = 1 + texture(s, vec2(1)).x; }}"
    );
    let shader = compile(&source, Stage::Fragment);
    let errors = shader.translate(Target::Wgsl, &TranslateOptions::default()).unwrap_err();
    assert_eq!(codes(&errors), ["target-lacks"]);
    let line = source.lines().nth(errors[0].location.line as usize - 1).unwrap();
    assert!(line[errors[0].location.column as usize - 1..].starts_with("texture(s, vec2(1))"));
}

#[test]
fn a_constant_that_many_functions_use_is_written_once() {
    let table =
        format!("const float TABLE[] = float[]({}-0.0);", lines(18, |at| format!("{at}.5, ")));
    let functions =
        lines(2, |at| format!("float f{at}(int i) {{ return i < 0 ? 0.0 : TABLE[i + {at}]; }}"));
    let checks =
        lines(2, |at| format!("CHECK(f{at}(one) == {at}.0 + 1.5 && f{at}(zero) == {at}.5);"));
    let source = shader_of("", &format!("{table} {functions} void test() {{ {checks} }}"));
    for target in TARGETS {
        assert_eq!(text_of(&compile(&source, Stage::Fragment), target).matches("17.5").count(), 1);
    }
    assert_eq!(covering(&source).draw_everywhere().color(), GREEN);
}

#[test]
fn text_past_the_budget_is_refused() {
    let long = "q".repeat(1000);
    let doubling = lines(16, |at| format!("#define M{} M{at} M{at}\n", at + 1));
    let source = format!(
        "{ESSL_300}out float {long};\n#define M0 {long}++;\n{doubling} void main() {{ M16 }}"
    );
    let errors = compile(&source, Stage::Fragment).translate(Target::Wgsl, &Default::default());
    assert_eq!(codes(&errors.err().unwrap()), ["target-limit"]);
}

#[test]
fn no_name_in_the_source_renames_an_entry_point() {
    let source = "struct vertex_main { float a; }; struct vertex_points_ { float a; };
        uniform vertex_main first; uniform vertex_points_ second;
        void main() { gl_PointSize = first.a + second.a; }";
    let (module, _) = read_wgsl(&text_of(&compile(source, Stage::Vertex), Target::Wgsl));
    let names: Vec<_> = module.entry_points.iter().map(|it| &it.name).collect();
    assert_eq!(names, ["vertex_main", "vertex_points"]);
}

#[test]
fn a_second_color_alone_gets_a_first() {
    let source = "#extension GL_EXT_blend_func_extended : require
        void main() { gl_SecondaryFragColorEXT = vec4(1); }";
    let wgsl = text_of(&compile(source, Stage::Fragment), Target::Wgsl);
    assert!(wgsl.contains("@blend_src(0)") && wgsl.contains("@blend_src(1)"), "{wgsl}");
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
