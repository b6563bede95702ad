//! Formats that a file shows by itself: Shadertoy's, gl-transitions' and ISF.

use super::{assert_clean, assert_error};
use crate::support::project::Project;

fn toy(value: &str) -> String {
    format!("void mainImage(out vec4 color, in vec2 at) {{\ncolor = {value}; }}")
}

#[test]
fn a_toy_is_known_by_its_entry_point() {
    assert_clean(&[
        ("flat.glsl", &toy("texture(iChannel0, at / iResolution.xy)")),
        ("cube.glsl", &toy("texture(iChannel1, iResolution)")),
        ("noise.glsl", "vec2 mainSound(int samp, float time) { return vec2(time * iSampleRate); }"),
        ("old-noise.glsl", "vec2 mainSound(float time) { return vec2(time); }"),
        (
            "sky.glsl",
            "void mainCubemap(out vec4 c, vec2 at, vec3 from, vec3 way) { c = way.xyzz; }",
        ),
    ]);
    assert_error(&[("a.glsl", &toy("vec4(iTim)"))], "a.glsl:2: there is no variable `iTim`");
    assert_error(&[("a.glsl", &toy("texture(iChannel0, at) * 2"))], "a.glsl:2: `*` does not apply");
    let project = Project::with(&[("a.glsl", &toy("vec4(iTime)"))]);
    project.refuses("compile a.glsl --stage fragment", 1, &["iTime"]);
}

#[test]
fn the_common_tab_comes_before_each_pass() {
    let common = ("Common.glsl", "vec4 tint() { return vec4(iTime); }");
    assert_clean(&[common, ("Image.glsl", &toy("tint()")), ("Buffer A.glsl", &toy("tint()"))]);
    assert_error(&[common, ("Image.glsl", &toy("tint().x"))], "Image.glsl:2: expected `vec4`");
    let project = Project::with(&[common, ("Image.glsl", &toy("tint()"))]);
    assert!(project.output("compile Image.glsl --preset shadertoy --to essl").contains("tint"));
}

#[test]
fn the_editor_extensions_directives_are_carried_out() {
    let head = "#iChannel0 \"file://sky_{}.jpg\"\r\n#iChannel0::Type \"CubeMap\"\r\n#iKeyboard\r\n\
        #StrictCompatibility\r\n#include \"tint.glsl\"\r\n#iUniform color3 shade = color3(1.0)\r\n\
        #iUniform float gain = 1.0 in { 0.0, 2.0 } step 0.5\r\n";
    let tint =
        ("tint.glsl", "#iUniform vec2 shift = vec2(0.0)\nvec3 tint() { return shade + shift.x; }");
    let shader = |value| format!("{head}{}", toy(value));
    assert_clean(&[
        tint,
        ("a.glsl", &shader("isKeyDown(Key_A) ? texture(iChannel0, tint()) : vec4(gain)")),
    ]);
    assert_error(&[tint, ("a.glsl", &shader("gain"))], "a.glsl:9: expected `vec4`, found `float`");
    assert_clean(&[("a.frag", "void main() { gl_FragColor = vec4(iGlobalTime); }")]);
}

#[test]
fn a_forgotten_uniform_makes_no_toy() {
    let shader = "precision mediump float;\nuniform vec2 iResolution;\nvoid main() { gl_FragColor = vec4(iTime); }";
    assert_error(&[("a.frag", shader)], "a.frag:3: there is no variable `iTime`");
}

#[test]
fn a_transition_has_its_images_and_its_progress() {
    let fade = "vec4 transition(vec2 uv) {\nreturn mix(getFromColor(uv), getToColor(uv), progress * ratio); }";
    assert_clean(&[("fade.glsl", fade)]);
    assert_error(&[("fade.glsl", &fade.replace("ratio", "2"))], "fade.glsl:2: `*` does not apply");
}

const ISF_HEADER: &str = r#"/*{ "DESCRIPTION": "a \"glow\",]", "INPUTS": [
    { "NAME": "inputImage", "TYPE": "image" }, { "NAME": "level", "TYPE": "float" },
    { "NAME": "mode", "TYPE": "long" }, { "NAME": "centre", "TYPE": "point2D" },
], "PASSES": [{ "TARGET": "blurred" }, { "TARGET": "blurred" }, {}], "IMPORTED": { "noise": {} } }*/
"#;

#[test]
fn an_isf_file_declares_its_inputs_in_json() {
    let shader = |value: &str| format!("{ISF_HEADER}void main() {{ gl_FragColor = {value}; }}");
    let all = "IMG_THIS_PIXEL(inputImage) + IMG_PIXEL(blurred, vec2(level, mode) + IMG_SIZE(noise)) * TIME";
    let vertex = "void main() { isf_vertShaderInit(); gl_Position.xy += centre; }";
    assert_clean(&[("glow.fs", &shader(all)), ("glow.vs", vertex)]);
    assert_error(&[("glow.fs", &shader("vec4(levle)"))], "glow.fs:5: there is no variable `levle`");
    assert_error(&[("glow.fs", &shader("vec4(level * mode)"))], "glow.fs:5: `*` does not apply");
    let broken = shader("vec4(1)").replace("\"long\" },", "\"long\" }");
    assert_error(&[("glow.fs", &broken)], "glow.fs:3: the JSON in this comment is not valid");
}

#[test]
fn a_toy_may_have_a_main_for_another_host() {
    let wrapper =
        "#ifdef DESKTOP\nout vec4 own; void main() { mainImage(own, gl_FragCoord.xy); }\n#endif";
    assert_clean(&[("a.glsl", &format!("{}\n{wrapper}", toy("iDate")))]);
}
