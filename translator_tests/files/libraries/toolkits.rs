//! PixiJS, Babylon.js, p5.js and CesiumJS.

use super::{assert_clean, assert_error, manifest};
use crate::support::project::Project;

const PIXI_VERTEX: &str =
    "in vec2 aPosition; out vec2 vAt;\nvoid main() { vAt = aPosition; gl_Position = vAt.xyxy; }";
const PIXI_FRAGMENT: &str = "in vec2 vAt; uniform sampler2D uTexture; out vec4 finalColor;\n\
    void main() { finalColor = texture(uTexture, vAt); }";

fn pixi_program(vertex: &str, fragment: &str) -> String {
    format!(
        "import {{ GlProgram }} from 'pixi.js';\nGlProgram.from({{ vertex: `{vertex}`, fragment: `{fragment}` }});"
    )
}

#[test]
fn pixi_8_writes_essl_100_unless_the_fragment_shader_asks() {
    let package = manifest("pixi.js", "8.1.0");
    let with = |script| [("package.json", package.as_str()), ("a.js", script)];
    let unsigned = PIXI_VERTEX.replace("vAt.xyxy", "vec4(1u)");
    let plain = pixi_program(PIXI_VERTEX, PIXI_FRAGMENT);
    let newer = pixi_program(&unsigned, &format!("\n  #version 300 es\n{PIXI_FRAGMENT}"));
    let mixed = pixi_program(&unsigned, PIXI_FRAGMENT);
    assert_clean(&with(&plain));
    assert_clean(&with(&newer));
    assert_error(&with(&mixed), "a.js:3: ");
}

#[test]
fn pixi_7_adds_only_a_precision() {
    let package = manifest("pixi.js", "7.4.0");
    let shader = "float half_of(in float x) { return x * 0.5; }\nvoid main() { gl_FragColor = vec4(half_of(1.0)); }";
    assert_clean(&[("package.json", &package), ("a.frag", shader)]);
    assert_error(
        &[("package.json", &package), ("a.frag", PIXI_FRAGMENT)],
        "a.frag:1: in ESSL 1.00",
    );
}

#[test]
fn babylon_fills_in_its_includes_and_converts_to_essl_300() {
    let chunk = |name: &str, text: &str| {
        let path = format!("node_modules/@babylonjs/core/Shaders/ShadersInclude/{name}.js");
        let store = "ShaderStore.IncludesShadersStore[name] = shader;";
        (path, format!("const name = \"{name}\";\nconst shader = `{text}`;\n{store}"))
    };
    let shader = "#extension GL_OES_standard_derivatives : enable\nvarying vec2 vUV; uniform sampler2D map;\n\
        #include<__decl__lampFragment>[0..lamps]\n\
        void main(void) { vec4 sum = texture2D(map, dFdx(vUV));\n\
        #include<addLamp>(color,sum)[1]\ngl_FragColor = sum; }";
    let project = Project::with(&[("a.frag", shader)]);
    for (path, text) in
        [chunk("lampUboDeclaration", "uniform vec4 lamp{X};"), chunk("addLamp", "color+=lamp{X};")]
    {
        project.write(&path, text);
    }
    project.output("check a.frag -D lamps=2");
    project.refuses("compile a.frag --preset babylon", 1, &["pass -D lamps=N"]);
    let text = project.output("compile a.frag --preset babylon -D lamps=2 --to preprocessed");
    let code: String = text.split_whitespace().collect();
    for expected in
        ["invec2vUV;", "lamp0;uniformvec4lamp1;", "texture(map", "sum+=lamp1;", "glFragColor=sum;"]
    {
        assert!(code.contains(expected), "{expected}: {text}");
    }
}

#[test]
fn p5_adds_nothing() {
    let sketch = |head: &str| {
        format!(
            "import 'p5';\ncreateFilterShader(`{head}void main() {{ float x = 1.0; gl_FragColor = vec4(x); }}`);"
        )
    };
    let package = manifest("three", "0.170.0");
    assert_clean(&[("a.js", &sketch("precision highp float; "))]);
    assert_error(
        &[("package.json", &package), ("a.js", &sketch(""))],
        "a.js:2: `float` has no default precision",
    );
}

#[test]
fn cesium_declares_its_own_names() {
    let package = manifest("cesium", "1.120.0");
    let shader = "in vec2 at;\nvoid main() { czm_ray ray; out_FragColor = vec4(at, czm_pi, 1.0); }";
    assert_clean(&[("package.json", &package), ("a.frag", shader)]);
    let wrong = shader.replace("czm_pi", "pi");
    assert_error(
        &[("package.json", &package), ("a.frag", &wrong)],
        "a.frag:2: there is no variable `pi`",
    );
}

#[test]
fn babylon_takes_a_name_alone_as_a_test_of_the_macro() {
    let shader = "#define WIDE\n#if WIDE\nvoid main() { gl_Position = vec4(1); }\n#endif";
    assert_clean(&[("package.json", &manifest("babylonjs", "7.0.0")), ("a.vert", shader)]);
}

#[test]
fn replacements_that_grow_without_end_are_refused() {
    let store = "BABYLON.Effect.IncludesShadersStore['seed'] = `float a = 1.0;`;";
    let shader = format!("#include<seed>({}a,a)\nvoid main() {{}}", "a,aaaa,".repeat(40));
    let project = Project::with(&[("store.js", store), ("a.vert", &shader)]);
    project.run("check . --preset babylon --format short").assert_finding("at most 16 MiB");
}
