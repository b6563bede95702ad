//! Shaders in JavaScript, TypeScript and HTML.

use insta::assert_snapshot;

use super::check;
use crate::support::command::Scratch;

#[test]
fn only_marked_templates_are_shaders_and_positions_are_the_hosts() {
    let script = r#"// glsl`wrong` and /* glsl */ `wrong` in a comment
const quote = '/* glsl */ `wrong`', tick = /[`'/]/g, half = a / b, plain = `wrong ${`${{}}`}`;
export const blurVs = /* glsl */ `void main() { gl_PointSize = 1; }`;
const é: string = glsl`
    #version 300 es
    precision lowp float; out vec4 color; // \`quoted\`
    #define ONE \\
        1
    void main() {\n\tcolor = vec4(ONE).xyzq; }`;
"#;
    assert_snapshot!(check("a.ts", &[("a.ts", script)]), @r"
    a.ts:3:64: error: expected `float`, found `int`
    a.ts:9:40: error: `xyzq` is no swizzle of `vec4`
    ");
}

#[test]
fn a_page_has_shader_scripts_and_templates() {
    let page = r#"<!-- <script type="x-shader/x-vertex">wrong</script> -->
<SCRIPT id='a>b' TYPE=x-shader/x-vertex>
#version 300 es
void main() { discard; }
</SCRIPT>
<script type="x-shader/x-fragment">void main() { float x; }</script>
<script type="module">const vs = glsl`void main() { nothing; }`;</script>"#;
    assert_snapshot!(check("a.html", &[("a.html", page)]));
}

/// A template, and the code of the one error that is certain in it.
#[rustfmt::skip]
const HOLES: &[(&str, &str)] = &[
    ("${header}\nvoid main() { gl_FragColor = tint(color); }", ""),
    ("${version}\nout vec4 c; void main() { c = vec4(uvec4(1u << 2u)); }", ""),
    ("void main() { float x = ${n}.0; vec${n} v; v.${part} = 1.${n}; }", ""),
    ("uniform float a[${n}];\nvoid main() { for (int i = 0; i < ${n}; i++) gl_PointSize = a[i]; }", ""),
    ("void main() { gl_Position = vec4(1.0, 2.0\n${rest}\n); }", ""),
    ("float f() {\n${body}\n}\nvoid main() { f();\n${end}", ""),
    ("#define MODE ${mode}\n#if MODE == 1\n#else\nvoid main() { float x = 1; }\n#endif", ""),
    ("float x = 1.0;\nx += scale;", ""),
    ("void main() { gl_PointSize = float(SAMPLES); }`; const defines = { SAMPLES: 4 }; `", ""),
    ("void main() { gl_PointSize = PI; }`; Math.PI; `", "undeclared-name"),
    ("void main() { nothing;\n${rest}\n}", "undeclared-name"),
    ("${header}\nvoid main() {\nfloat x = 1;\n}", "type-mismatch"),
    ("float f() { return 1; }", "type-mismatch"),
];

#[test]
fn around_hidden_text_only_what_is_certain_is_reported() {
    for (template, expected) in HOLES {
        let project = Scratch::with(&[("a.js", &format!("const shader = glsl`{template}`;"))]);
        let found: Vec<serde_json::Value> =
            serde_json::from_slice(&project.run("check a.js --format json").stdout).unwrap();
        let codes: Vec<_> = found.iter().map(|it| it["code"].as_str().unwrap()).collect();
        assert_eq!(codes.join(" "), *expected, "{template}");
    }
    let joined = "const shader = header + glsl`void main() { gl_FragColor = tint; }`;";
    assert_eq!(check("a.js", &[("a.js", joined)]), "");
}

#[test]
fn the_two_shaders_of_a_script_link_and_compile() {
    let script = "glsl`varying vec2 uv; void main() { gl_Position = vec4(uv = vec2(0), 0, 1); }`;\n\
        glsl`varying lowp vec3 uv; void main() { gl_FragColor = uv.xyzz; }`;";
    assert!(check("--link a.js", &[("a.js", script)]).starts_with("a.js:2:24: error"));
    let project =
        Scratch::with(&[("a.js", &script.replace("vec3", "vec2").replace("xyzz", "xyxy"))]);
    assert_eq!(project.run("compile a.js -o out").status, 0);
    assert!(project.path("out/fragment.spv").exists());
}
