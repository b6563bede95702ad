//! three.js, and the libraries that are built on it.

use super::{assert_clean, assert_error, errors, manifest};
use crate::support::project::Project;

const VERTEX: &str = "void main() { gl_Position = projectionMatrix * vec4(position, 1.0); }";

/// Where a chunk of that name is installed.
fn chunk_path(name: &str) -> String {
    format!("node_modules/three/src/renderers/shaders/ShaderChunk/{name}.glsl.js")
}

fn chunk(text: &str) -> String {
    format!("export default /* glsl */`\n{text}\n`;")
}

fn material(class: &str, options: &str, stage: &str, shader: &str) -> String {
    format!(
        "import * as THREE from 'three';\nnew THREE.{class}({{ {options} {stage}Shader: `{shader}` }});"
    )
}

#[test]
fn a_dependency_lets_a_file_be_for_either_material() {
    let package = manifest("three", "0.170.0");
    let raw = "attribute vec3 position; uniform mat4 projectionMatrix;\n".to_owned() + VERTEX;
    assert_clean(&[("package.json", &package), ("a.vert", VERTEX), ("b.vert", &raw)]);
    assert_error(&[("a.vert", VERTEX)], "a.vert:1: there is no variable `projectionMatrix`");
    let forgetful = raw.replace("uniform mat4 projectionMatrix;", "");
    assert_eq!(errors(&[("package.json", &package), ("b.vert", &forgetful)]).len(), 1);
    let opted_out =
        [("package.json", &*package), ("a.vert", VERTEX), ("chamfer.toml", "preset = 'none'")];
    assert_error(&opted_out, "a.vert:1: there is no variable");
}

#[test]
fn the_prelude_is_that_of_the_version() {
    let own = "float luminance(const in vec3 c) { return c.g; }\n";
    let uses = "void main() { gl_FragColor = vec4(luminance(cameraPosition)); }";
    let with = |version: &str, shader: &str| {
        let script = material("ShaderMaterial", "", "fragment", shader);
        errors(&[("package.json", &manifest("three", version)), ("a.js", &script)]).concat()
    };
    assert_eq!(with("0.167.0", uses), "");
    assert_eq!(with("0.166.0", &format!("{own}{uses}")), "");
    assert!(with("0.166.0", uses).contains("there is no function `luminance`"));
    assert!(with("0.167.0", &format!("{own}{uses}")).contains("`luminance` is already defined"));

    let essl_100 =
        "uniform sampler2D texture;\nvoid main() { gl_FragColor = texture2D(texture, vec2(0)); }";
    assert_eq!(with("0.110.0", essl_100), "");
    assert_ne!(with("0.163.0", essl_100), "");
}

#[test]
fn the_options_in_sight_give_the_prelude() {
    let color = "void main() { gl_Position = vec4(color, 1.0); }";
    let alpha = "void main() { gl_Position = color; }";
    let count = "void main() { gl_Position = vec4(COUNT); }";
    let instance = "void main() { gl_Position = instanceMatrix[0]; }";
    let draw = "void main() { gl_Position = vec4(gl_DrawID); }";
    for (options, shader, expected) in [
        ("vertexColors: true,", color, ""),
        ("vertexColors: true,", alpha, ""),
        ("...others,", color, ""),
        ("", color, "there is no variable `color`"),
        ("defines: { COUNT: 2 },", count, ""),
        ("defines: { COUNT: window.count },", count, ""),
        ("defines: { COUNT: 'vec2(1)' },", count, "vec4"),
        ("", instance, ""),
        ("extensions: { multiDraw: true },", draw, ""),
        ("", draw, "gl_DrawID"),
    ] {
        let found =
            errors(&[("a.js", &material("ShaderMaterial", options, "vertex", shader))]).concat();
        assert!(
            found.contains(expected) && found.is_empty() == expected.is_empty(),
            "{options} {found}"
        );
    }
}

#[test]
fn a_raw_material_gets_its_version_from_an_option() {
    let shader = "in vec4 at;\nvoid main() { gl_Position = at; }";
    let raw = |options| material("RawShaderMaterial", options, "vertex", shader);
    assert_clean(&[("a.js", &raw("glslVersion: THREE.GLSL3,"))]);
    assert_error(&[("a.js", &raw(""))], "a.js:2: in ESSL 1.00, `in`");
}

#[test]
fn a_chunk_is_installed_stored_or_out_of_sight() {
    let path = chunk_path("colorspace_fragment");
    let text = chunk("gl_FragColor = linearToOutputTexel(gl_FragColor);");
    let shader =
        |name: &str| format!("void main() {{ gl_FragColor = vec4(1);\n#include <{name}>\n}}");
    let with = |version: &str, name: &str| {
        errors(&[
            ("node_modules/three/package.json", &format!(r#"{{ "version": "{version}" }}"#)),
            (&path, &text),
            ("own.js", "import { ShaderChunk } from 'three';\nShaderChunk.dim = `gl_FragColor *= vec4(0.5);`;"),
            ("a.frag", &shader(name)),
        ])
        .concat()
    };
    assert_eq!(with("0.170.0", "colorspace_fragment"), "");
    assert_eq!(with("0.170.0", "dim"), "");
    assert_eq!(with("0.160.0", "encodings_fragment"), "");
    assert!(
        with("0.170.0", "encodings_fragment")
            .starts_with("a.frag:2: cannot find <encodings_fragment>")
    );

    let package = manifest("three", "0.170.0");
    let project = Project::with(&[("package.json", &package), ("a.frag", &shader("fog_fragment"))]);
    let report = project.run("check . --list").to_string();
    assert!(report.contains("`three` is not installed"), "{report}");
    project.refuses("compile a.frag --preset three", 1, &["cannot find <fog_fragment>"]);
}

#[test]
fn chunks_that_include_each_other_are_refused_once() {
    let text = chunk("#include <twice>\n#include <twice>");
    let files = [(&*chunk_path("twice"), &*text), ("a.vert", "#include <twice>\nvoid main() {}")];
    let found = errors(&files);
    assert!(found.len() == 1 && found[0].contains("<twice> is included in a cycle"), "{found:?}");
}

#[test]
fn the_code_for_lights_is_read_without_a_scene() {
    let package = manifest("three", "0.170.0");
    let shader = "void main() { gl_FragColor = vec4(0);\n#if NUM_POINT_LIGHTS > 0\ngl_FragColor += typo;\n#endif\n}";
    assert_error(
        &[("package.json", &package), ("a.frag", shader)],
        "a.frag:3: there is no variable `typo`",
    );
}

#[test]
fn a_spliced_piece_may_use_what_the_chunks_declare() {
    let path = chunk_path("begin_vertex");
    let text = chunk("vec3 transformed = vec3(position);");
    let script = |name: &str| {
        format!(
            "import 'three';\nmaterial.onBeforeCompile = (shader) => {{\n\
            shader.vertexShader = shader.vertexShader.replace('#include <project_vertex>', \
            `gl_Position = vec4({name}, 1.0);`); }};"
        )
    };
    assert_clean(&[(&path, &text), ("a.js", &script("transformed"))]);
    assert_error(
        &[(&path, &text), ("a.js", &script("transfromed"))],
        "a.js:3: there is no variable",
    );
}

#[test]
fn a_computation_has_its_resolution_and_its_variables() {
    let script = |sampler: &str| {
        format!(
            "import {{ GPUComputationRenderer }} from 'three/addons/misc/GPUComputationRenderer.js';\n\
            new GPUComputationRenderer(8, 8, renderer).addVariable('places', \
            `void main() {{ gl_FragColor = texture2D({sampler}, gl_FragCoord.xy / resolution); }}`, start);"
        )
    };
    assert_clean(&[("a.js", &script("places"))]);
    assert_error(&[("a.js", &script("speeds"))], "a.js:2: there is no variable `speeds`");
}

#[test]
fn a_custom_shader_material_has_its_outputs() {
    assert_clean(&[("a.vert", "void main() { csm_Position = position * 2.0; }")]);
    assert_error(&[("a.vert", "void main() { csm_Position = uv; }")], "a.vert:1: expected `vec3`");
}

#[test]
fn an_effect_is_called_by_its_pass() {
    let effect = "uniform float time;\nfloat readDepth(const in vec2 at) { return at.x; }\n\
        void mainImage(const in vec4 before, const in vec2 uv, const in float depth, out vec4 after) {\n\
        after = texture2D(inputBuffer, uv + texelSize) * readDepth(uv) * getViewZ(depth) * time; }";
    let support =
        "varying vec2 vHalf;\nvoid mainSupport(const in vec2 uv) { vHalf = uv * aspect; }";
    assert_clean(&[("a.frag", effect), ("a.vert", support)]);
    assert_error(
        &[("a.frag", &effect.replace("texelSize", "iResolution"))],
        "a.frag:4: there is no variable",
    );
}
