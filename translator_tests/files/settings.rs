//! `chamfer.toml` and the presets.

use insta::assert_snapshot;

use super::check;
use crate::support::project::Project;

const TOY: &str = "void mainImage(out vec4 color, in vec2 at) {\n    color = texture(iChannel0, at / iResolution.xy) * iTime;\n}\n";
const CHUNKS: &str = "node_modules/three/src/renderers/shaders/ShaderChunk";

#[test]
fn every_key_of_the_first_release_has_its_effect() {
    let deep = "#include <x.glsl>\n#if !ON || defined OFF || defined GL_EXT_frag_depth || !defined GL_ANGLE_multi_draw\n#error\n#endif\n\
        int a[TWICE(COUNT) == 32 && SCALE * FROM_PRELUDE == 2.5 && gl_MaxVaryingVectors == 15 ? X : -1];\n\
        uniform sampler2D s[2];\n\
        void main() { for (float i = 0.0; i < 2.0; i++) texture2D(s[int(i)], vec2(0)); int n; return; a[0]++; }";
    let files = [
        ("chamfer.toml", include_str!("chamfer-0.1.toml")),
        ("lib/x.glsl", "#define X 1"),
        ("src/deep/a.vert", deep),
        ("src/plain.glsl", "#ifdef ON\n#error\n#endif\nvoid f() {}\nvoid main() {}"),
        ("src/a.toy.glsl", TOY),
        ("toys/b.glsl", TOY),
        ("vendor/c.frag", "wrong"),
    ];
    assert_snapshot!(check(".", &files), @r"
    src/deep/a.vert:7:84: error: `n` is never used
    src/plain.glsl:4:6: warning: `f` is never called
    checked 5 shaders whole, 0 in part, 0 not read: 1 error, 1 warning
    ");
}

#[test]
fn a_flag_wins_over_the_file() {
    let files = [
        ("chamfer.toml", "spec = 'webgl1'\ndefines.N = 0"),
        ("a.vert", "#version 300 es\nint a[N];\nvoid main() {}"),
    ];
    assert!(check("a.vert", &files).contains("not available under webgl1"));
    assert_eq!(check("a.vert --spec webgl2 -D N", &files), "");
}

#[test]
fn a_mistake_in_the_file_is_named_once() {
    let mistakes = [
        "includes = ['lib']",
        "[[files]]\nglob = '*'\npresett = 'three'",
        "[[files]]\nspec = 'gles2'",
        "spec = 2",
        "preset = 'tree'",
        "extensions = ['OES_standard_derivative']",
        "limits.max_varyings = 8",
        "limits.max_views = -1",
        "warnings.unused-locals = 'warn'",
        "defines.'a b' = 1",
        "spec = ",
        "include = ['lib', 2]",
        "[[files]]\nglob = 'a['",
        "quux = 1",
    ];
    let fault = |text| check(".", &[("chamfer.toml", text), ("a.vert", ""), ("b.vert", "")]);
    assert_snapshot!(mistakes.map(fault).concat());
}

#[test]
fn a_preludes_lines_never_show() {
    let wrong = format!("uniform float iTime;\n{}", TOY.replace("* iTime", "* iFrame"));
    let project = Project::with(&[
        ("wrong.glsl", &wrong),
        ("toy.glsl", TOY),
        ("common.glsl", "float now() { return iTime; }"),
    ]);
    let formats = ["human", "angle"].map(|it| {
        project.run(&format!("check wrong.glsl --preset shadertoy --format {it}")).to_string()
    });
    assert_snapshot!(formats.concat());
    assert_eq!(
        project.run("check toy.glsl common.glsl --preset shadertoy --deny-warnings").status,
        0
    );
    assert_eq!(project.run("compile toy.glsl --preset shadertoy -o toy.spv").status, 0);
    project.write("toy.glsl", "\nvoid mainImage(out vec3 color) {}");
    assert!(
        project
            .run("check toy.glsl --preset shadertoy --format short")
            .text()
            .starts_with("toy.glsl:1:1: error")
    );
}

#[test]
fn three_declares_and_renames_and_has_its_chunks() {
    let chunk = format!("{CHUNKS}/half.glsl.js");
    let files = [
        (
            chunk.as_str(),
            "export default /* glsl */`\nconst float HALF = 0.5;\n#if NUM_DIR_LIGHTS > 0\n#endif`;",
        ),
        (
            "src/a.vert",
            "#include <half>\nvarying vec3 c;\nvoid main() { c = color * HALF; gl_Position = projectionMatrix * instanceMatrix * vec4(position, 1); }",
        ),
        (
            "src/a.frag",
            "uniform sampler2D maps[2]; varying vec3 c;\nvoid main() {\n#pragma unroll_loop_start\nfor (int i = 0; i < 2; i++) {\ngl_FragColor += texture2D(maps[ i ], c.xy);\n}\n#pragma unroll_loop_end\n}",
        ),
        ("src/own.frag", "out vec4 color;\nvoid main() { color = viewMatrix[0]; }"),
        (
            "src/raw.js",
            "new RawShaderMaterial({ vertexShader: /* glsl */`precision highp float; attribute vec4 position; void main() { gl_Position = position; }` });",
        ),
        (
            "src/wrong.js",
            "new ShaderMaterial({ vertexShader: /* glsl */`precision highp float; attribute vec3 position; void main() {}` });",
        ),
        ("src/wrong.vert", "#include <halve>\nvoid main() {}"),
    ];
    assert_snapshot!(check(". --preset three", &files));
}

#[test]
fn three_is_read_under_the_material_that_a_shader_needs() {
    let chunk = format!("{CHUNKS}/extras.glsl.js");
    let extras = "/* glsl */`#ifdef USE_FOG\nuniform vec3 fogColor;\n#endif\n\
        #if NUM_DIR_LIGHTS > 0\nuniform vec3 directionalLights[NUM_DIR_LIGHTS];\n#endif`";
    let unrolled = |head: &str, body: &str| {
        format!("\n#pragma unroll_loop_start\nfor ({head}) {{ {body} }}\n#pragma unroll_loop_end\n")
    };
    for (body, expected) in [
        ("vec3 c = fogColor + directionalLights[1];".into(), ""),
        ("vec4 c = color;".into(), ""),
        ("float c = directionalLights[0];".into(), "expected `float`, found `vec3`"),
        ("vec3 c = pointLights[0];".into(), "there is no variable `pointLights`"),
        (unrolled("int i = 1; i < 3; i ++", "position[UNROLLED_LOOP_INDEX - 1];"), ""),
        (unrolled("int j = 0; j < 3; j ++", "position[j];"), ""),
    ] {
        let main = format!("#include <extras>\nvoid main() {{ {body} }}");
        let text = check("a.vert --preset three", &[("a.vert", &main), (&chunk, extras)]);
        let error = text.lines().find_map(|line| Some(line.split_once("error: ")?.1));
        assert_eq!(error.unwrap_or_default(), expected, "{body}");
    }
    let project = Project::with(&[("a.vert", "#version 300 es\nvoid main() {}")]);
    project.run("check a.vert --preset three").assert_finding("three.js writes the `#version`");
}

#[test]
fn a_glob_that_fits_a_folder_fits_all_in_it() {
    let files = [
        ("chamfer.toml", "[[files]]\nglob = ['vendor', 'a/third/', './/d', 'e ']\nskip = true"),
        ("a/vendor/b/c.frag", "wrong"),
        ("a/third/c.frag", "wrong"),
        ("d/c.frag", "wrong"),
        ("e /c.frag", "wrong"),
        ("third/c.frag", "void main() {}"),
    ];
    assert_eq!(
        check(".", &files),
        "checked 1 shader whole, 0 in part, 0 not read: 0 errors, 0 warnings\n"
    );
}

#[test]
fn a_glob_may_start_with_a_dot_or_a_mark() {
    let files = [
        ("chamfer.toml", "files = { glob = ['./a.frag', '#b.frag', '!c.frag'], skip = true }"),
        ("a.frag", "wrong"),
        ("#b.frag", "wrong"),
        ("!c.frag", "wrong"),
        ("deep/a.frag", "void main() {}"),
    ];
    assert_eq!(
        check(".", &files),
        "checked 1 shader whole, 0 in part, 0 not read: 0 errors, 0 warnings\n"
    );
}

#[test]
fn a_float_reaches_the_shader_as_it_is_written() {
    let project = Project::with(&[("chamfer.toml", "defines.N = 1_0.50e1"), ("a.vert", "N")]);
    assert!(project.output("compile a.vert --to preprocessed").ends_with("\n10.50e1\n"));
    let project = Project::with(&[("chamfer.toml", "defines.N = 1e400"), ("a.vert", "N")]);
    assert!(project.output("compile a.vert --to preprocessed").ends_with("\n1e400\n"));
}
