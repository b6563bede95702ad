//! Engines that join a shader with their own modules and chunks, and read its conditions themselves.

use super::{assert_clean, assert_error, manifest};

#[test]
fn babylon_finds_a_chunk_beside_its_files() {
    let chunk = ("ShadersInclude/lamp.fx", "#ifdef LAMP{X}\nuniform vec4 lamp{X};\n#endif");
    let shader = "#define LAMP0\n#include<lamp>[0]\nvoid main() { glFragColor = vec4(lamp0); }";
    assert_clean(&[chunk, ("a.fragment.fx", shader)]);
    let wrong = shader.replace("lamp0", "lamp1");
    assert_error(
        &[chunk, ("a.fragment.fx", &wrong)],
        "a.fragment.fx:3: there is no variable `lamp1`",
    );
}

#[test]
fn babylon_closes_a_condition_and_turns_on_multiview() {
    let shader = |value: &str| {
        format!(
            "#define ONE\n#define TWO\nvoid main() {{\n#if ONE && ((TWO || defined(THREE)) && !FOUR\n\
            gl_Position = vec4({value});\n#endif\n#ifdef MULTIVIEW\ngl_Position.x = float(gl_ViewID_OVR);\n#endif\n}}"
        )
    };
    assert_clean(&[("a.vertex.fx", &shader("1"))]);
    assert_error(&[("a.vertex.fx", &shader("one"))], "a.vertex.fx:5: there is no variable `one`");
}

#[test]
fn a_chunk_in_sight_excuses_no_other_name() {
    let package = manifest("three", "0.170.0");
    let chunk = "node_modules/three/src/renderers/shaders/ShaderChunk/common.glsl.js";
    let files = |shader| {
        [
            ("package.json", package.as_str()),
            (chunk, "export default /* glsl */`const float PI = 3.14;`;"),
            ("a.frag", shader),
        ]
    };
    assert_clean(&files("#include <common>\nvoid main() { gl_FragColor = vec4(PI); }"));
    let wrong = files("#include <common>\nvoid main() { gl_FragColor = vec4(time); }");
    assert_error(&wrong, "a.frag:2: there is no variable `time`");
}

#[test]
fn the_common_chunks_of_three_are_known_without_it() {
    let package = manifest("three", "0.170.0");
    let shader = "#include <common>\nvoid main() { gl_FragColor = vec4(rand(vec2(PI))); }";
    assert_clean(&[("package.json", &package), ("a.frag", shader)]);
    assert_error(
        &[("package.json", &package), ("a.frag", &shader.replace("PI", "time"))],
        "a.frag:2: there is no variable `time`",
    );
}

#[test]
fn playcanvas_has_its_head_its_conditions_and_the_words_of_its_chunks() {
    let package = manifest("playcanvas", "2.8.0");
    let chunk =
        "node_modules/playcanvas/build/playcanvas/src/scene/shader-lib/glsl/chunks/common/gamma.js";
    let shader = "#include \"gammaPS\"\nvarying vec2 at; uniform sampler2D map;\nvoid main() {\n\
        #ifdef MAPPED || TILED\ngl_FragColor = texture2DLod(map, at, 0.0);\n#endif\n\
        #if FOG == LINEAR\nfloat fog = at.x;\n#endif\n#if FOG == exp\nfloat fog = at.y;\n#endif\n\
        pcFragColor1.rgb = gammaCorrectOutput(at.xyx); }";
    let files = |shader| {
        [
            ("package.json", package.as_str()),
            (chunk, "export default `vec3 gammaCorrectOutput(vec3 color) { return color; }`;"),
            ("a.frag", shader),
        ]
    };
    assert_clean(&files(shader));
    let in_group = shader.replace("at.y", "depth");
    assert_error(&files(&in_group), "a.frag:11: there is no variable `depth`");
    let misspelt = shader.replace("Correct", "");
    assert_error(&files(&misspelt), "a.frag:13: there is no function `gammaOutput`");
}

#[test]
fn a_layer_of_deck_has_the_names_of_its_modules() {
    let package = manifest("@deck.gl/core", "9.1.0");
    let shader = "#version 300 es\nin vec2 at; out vec4 color;\n\
        void main() { geometry.uv = at; color = picking_filterColor(at.xyxy); DECKGL_FILTER_COLOR(color, geometry); }";
    assert_clean(&[("package.json", &package), ("a.frag", shader)]);
    assert_error(
        &[("package.json", &package), ("a.frag", &shader.replace("in vec2 at;", ""))],
        "a.frag:3: there is no variable `at`",
    );
    let other = manifest("@luma.gl/engine", "9.1.0");
    assert_error(
        &[("package.json", &other), ("a.frag", shader)],
        "a.frag:3: there is no variable `geometry`",
    );
}

#[test]
fn luma_turns_on_extensions_before_version_9() {
    let shader = "varying vec2 at;\nvoid main() { gl_FragColor = fwidth(at).xyxy; }";
    assert_clean(&[("package.json", &manifest("luma.gl", "8.5.0")), ("a.frag", shader)]);
}

#[test]
fn each_buffer_of_glsl_canvas_is_read() {
    let shader = "precision mediump float; uniform float u_time;\nvoid main() {\n\
        #ifdef BUFFER_0\ngl_FragColor = vec4(u_time);\n#else\ngl_FragColor = vec4(1);\n#endif\n}";
    assert_clean(&[("a.frag", shader)]);
    let wrong = shader.replace("(u_time)", "(u_tim)");
    assert_error(&[("a.frag", &wrong)], "a.frag:4: there is no variable `u_tim`");
}

#[test]
fn a_field_of_a_material_may_turn_on_a_group() {
    let shader =
        ("a.vertex.fx", "void main() {\n#ifdef WAVY\ngl_Position = vec4(wave);\n#endif\n}");
    assert_clean(&[shader]);
    for script in
        ["class ShaderFlags { WAVY = false; }", "function ShaderFlags() { this.WAVY = false; }"]
    {
        assert_error(&[shader, ("a.js", script)], "a.vertex.fx:3: there is no variable `wave`");
    }
}
