//! Libraries that add nothing or little to a shader, in projects that have others too.

use super::{assert_clean, assert_error, manifest};

const WITHOUT_PRECISION: &str = "uniform float level; void main() { gl_FragColor = vec4(level); }";
const ESSL_300: &str = "#version 300 es\nout lowp vec4 color; void main() { color = vec4(1); }";

#[test]
fn a_thin_library_takes_nothing_from_another() {
    let package = manifest("three", "0.170.0");
    for call in [
        "const regl = require('regl')(); regl({ frag })",
        "import { Program } from 'ogl'; new Program(gl, { fragment: frag })",
        "import * as twgl from 'twgl.js'; twgl.createProgramInfo(gl, [vert, frag])",
        "import { Plane } from 'curtainsjs'; new Plane(all, box, { fragmentShader: frag })",
        "import createShader from 'gl-shader'; createShader(gl, vert, frag)",
        "import PicoGL from 'picogl'; PicoGL.createApp(box).createProgram(vert, frag)",
        "webglUtils.createProgramFromSources(gl, [vert, frag])",
    ] {
        let script = format!("const frag = `{WITHOUT_PRECISION}`;\n{call};");
        assert_error(
            &[("package.json", &package), ("a.js", &script)],
            "a.js:1: `float` has no default precision",
        );
    }
}

#[test]
fn twgl_takes_away_one_blank_line() {
    let script = |blanks: &str| {
        format!(
            "import * as twgl from 'twgl.js';\nconst fs = `{blanks}{ESSL_300}`;\ntwgl.createProgramInfo(gl, [vs, fs]);"
        )
    };
    assert_clean(&[("a.js", &script(" \n"))]);
    assert_error(&[("a.js", &script("\n\n"))], "a.js:4: `#version");
}

#[test]
fn a_page_with_its_own_library_or_context_has_no_other() {
    let other = ("other.html", "<script src=\"three.min.js\"></script>");
    let element =
        format!("<script id=\"fs\" type=\"x-shader/x-fragment\">{WITHOUT_PRECISION}</script>");
    assert_clean(&[other, ("a.html", &element)]);
    for own in [
        "<script src=\"twgl.min.js\"></script>",
        "<script>new Quad(box.getContext('webgl'), { fragment: document.getElementById('fs').text })</script>",
    ] {
        assert_error(
            &[other, ("a.html", &format!("{element}\n{own}"))],
            "a.html:1: `float` has no default precision",
        );
    }
}

#[test]
fn a_frame_makes_a_material_of_three() {
    let script = "AFRAME.registerShader('flat', { vertexShader:\n\
        `void main() { gl_Position = modelViewMatrix * vec4(position, 1.0); }` });";
    assert_clean(&[("a.js", script)]);
    let wrong = script.replace("position", "place");
    assert_error(&[("a.js", &wrong)], "a.js:2: there is no variable `place`");
}
