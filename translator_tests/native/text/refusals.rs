//! What a target cannot hold.

use chamfer::EsslVersion::{V300, V320};
use chamfer::GlslVersion::{V130, V460};
use chamfer::Target::{Essl, EsslVersion, Glsl};
use chamfer::{Stage, Target, TranslateOptions};

use crate::support::shader::{codes, compile_native};

#[test]
fn what_a_target_cannot_hold_is_refused_at_its_line() {
    #[rustfmt::skip]
    let cases = [
        (Essl, "uniform double d;", "ESSL 3.20 lacks `double`: ask for GLSL 4.00 or later"),
        (Essl, "uniform float f = 1.0;", "ESSL 3.20 lacks initialisers on uniforms: ask for desktop GLSL"),
        (Essl, "uniform sampler1D map;", "ESSL 3.20 lacks `sampler1D`: ask for desktop GLSL"),
        (Essl, "layout(rg8) readonly uniform image2D i;", "ESSL 3.20 lacks the format `rg8`: ask for GLSL 4.20 or later"),
        (Essl, "float f() { return dFdxFine(gl_FragCoord.x); }", "ESSL 3.20 lacks `dFdxFine(float)`: ask for GLSL 4.50 or later"),
        (Essl, "in Data { float x; } data[2][2];", "ESSL 3.20 lacks arrays of arrays of blocks: ask for desktop GLSL"),
        (Essl, "uniform Data { float x; } data[2][2];", "ESSL 3.20 lacks arrays of arrays of blocks: ask for desktop GLSL"),
        (Essl, "out vec4 colors[2][2];", "ESSL 3.20 lacks arrays of arrays of colours: ask for desktop GLSL"),
        (Essl, "layout(location = 0) out vec4 a; layout(location = 0) out vec4 b;", "ESSL 3.20 lacks colours that share a location: ask for desktop GLSL"),
        (Essl, "struct S { float x; }; in S s; float f() { return interpolateAtCentroid(s.x); }", "ESSL 3.20 lacks interpolation of a part of an input: ask for desktop GLSL"),
        (EsslVersion(V300), "buffer Data { int n; };", "ESSL 3.00 lacks storage blocks: ask for ESSL 3.10 or later"),
        (EsslVersion(V300), "uniform float a[2][2];", "ESSL 3.00 lacks arrays of arrays: ask for ESSL 3.10 or later"),
        (EsslVersion(V300), "layout(binding = 1) uniform sampler2D map;", "ESSL 3.00 lacks `layout(binding)`: ask for ESSL 3.10 or later"),
        (EsslVersion(V300), "float f() { return float(gl_Layer); }", "ESSL 3.00 lacks `gl_Layer`: ask for ESSL 3.20 or later"),
        (EsslVersion(V320), "in Data { float x; } data; float f() { return interpolateAtCentroid(data.x); }", "ESSL 3.20 lacks interpolation of a part of an input: ask for desktop GLSL"),
        (EsslVersion(V300), "uniform sampler2D s; float f() { return textureOffset(s, vec2(0), ivec2(8, 0)).x; }", "in a browser, a texture offset must be from -8 to 7"),
        (EsslVersion(V300), "uniform int i; vec4 a[4096]; float f() { return a[i].x; }", "ESSL 3.00 lacks variables of 64 KiB or more, in a browser: ask for ESSL 3.10 or later"),
        (EsslVersion(V300), "uniform int i; float f() { vec4 a[4096]; return a[i].x; }", "ESSL 3.00 lacks variables of 64 KiB or more, in a browser: ask for ESSL 3.10 or later"),
        (EsslVersion(V300), "uniform vec4 u[4096]; float g(vec4 a[4096]) { return a[1].x; } float f() { return g(u); }", "ESSL 3.00 lacks variables of 64 KiB or more, in a browser: ask for ESSL 3.10 or later"),
        (EsslVersion(V300), "float f() { gl_DepthRangeParameters d = gl_DepthRange; return d.far; }", "ESSL 3.00 lacks `gl_DepthRange` as a whole, in a browser: ask for ESSL 3.10 or later"),
        (EsslVersion(V300), "in vec4 a[4096];", "ESSL 3.00 lacks variables of 64 KiB or more, in a browser: ask for ESSL 3.10 or later"),
        (EsslVersion(V300), "struct A { int a; }; struct B { A a; }; struct C { B a; }; struct D { C a; }; uniform U { D d; };", "ESSL 3.00 lacks structs that nest so deep, in a browser: ask for ESSL 3.10 or later"),
        (Glsl(V130), "uniform Data { int n; } data;", "GLSL 1.30 lacks instance names on blocks: ask for GLSL 1.50 or later"),
    ];
    for (target, line, message) in cases {
        let body = if line.contains("f()") { "gl_FragDepth = f();" } else { "" };
        let shader = compile_native(
            &format!("#version 450\n{line}\nvoid main() {{ {body} }}"),
            Stage::Fragment,
        );
        let errors = shader.translate(target, &TranslateOptions::default()).unwrap_err();
        assert_eq!((codes(&errors), &*errors[0].message), (vec!["target-lacks"], message));
        assert!(errors.info_log().starts_with("ERROR: 0:2:"), "{}", errors.info_log());
    }
}

#[test]
fn colors_that_cannot_all_have_a_location_get_no_essl() {
    let source = "#version 150\nout vec4 first;\nout vec2 rest[8];\nvoid main() {}";
    let (shader, how) = (compile_native(source, Stage::Fragment), TranslateOptions::default());
    let log = shader.translate(Essl, &how).unwrap_err().info_log();
    assert!(log.starts_with("ERROR: 0:3:") && log.contains("fit in 8 draw buffers"), "{log}");
    compile_native(shader.translate(Glsl(V460), &how).unwrap().text().unwrap(), Stage::Fragment);
}

#[test]
fn wgsl_needs_a_position() {
    let source = "#version 150\nout gl_PerVertex { float gl_PointSize; }; void main() {}";
    let wgsl =
        compile_native(source, Stage::Vertex).translate(Target::Wgsl, &TranslateOptions::default());
    let message = "WGSL output cannot have a vertex shader with no `gl_Position`";
    assert_eq!(wgsl.unwrap_err()[0].message, message);
}
