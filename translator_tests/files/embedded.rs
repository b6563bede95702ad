//! Shaders in JavaScript, TypeScript and HTML.

use insta::assert_snapshot;

use super::check;
use crate::support::files_in;
use crate::support::project::Project;

#[test]
fn positions_are_those_of_the_script() {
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
    ("#define MODE ${mode}\n#if MODE == 1\n#else\nvoid main() { float x = 1; }\n#endif", "type-mismatch"),
    ("float x = 1.0;\nx += scale;", "undeclared-name"),
    ("void main() { gl_PointSize = float(SAMPLES); }`; const defines = { SAMPLES: 4 }; `", ""),
    ("void main() { gl_PointSize = PI; }`; Math.PI; `", "undeclared-name"),
    ("void main() { nothing;\n${rest}\n}", "undeclared-name"),
    ("${header}\nvoid main() {\nfloat x = 1;\n}", "type-mismatch"),
    ("float f() { return 1; }", "type-mismatch"),
    ("void main() { gl_PointSize = float(steps); }`; const m = { defines: { steps: 4 } }; `", ""),
    ("void main() { gl_PointSize = float(steps); }`; const m = { defines: {}, steps: 4 }; `", "undeclared-name"),
    ("#pragma glslify: noise = require('noise')\nvoid main() { gl_PointSize = noise(); }", ""),
    ("void main() { float x =\u{a0}1.0;\n${rest}\n}", "invalid-character"),
    ("void\\x20main() { \\u0066loat x\\u{3b} }", ""),
];

#[test]
fn around_hidden_text_only_what_is_certain_is_reported() {
    for (template, expected) in HOLES {
        let project = Project::with(&[("a.js", &format!("const shader = glsl`{template}`;"))]);
        let found: Vec<serde_json::Value> =
            serde_json::from_slice(&project.run("check a.js --format json").stdout).unwrap();
        let codes: Vec<_> = found.iter().map(|it| it["code"].as_str().unwrap()).collect();
        assert_eq!(codes.join(" "), *expected, "{template}");
    }
    let joined = "const shader = header + glsl`void main() { gl_FragColor = tint; }`;";
    assert_eq!(super::scripts::outcome(&[("a.js", joined)]), "in part");
}

#[test]
fn the_two_shaders_of_a_script_link_and_compile() {
    let script = "glsl`varying vec2 uv; void main() { gl_Position = vec4(uv = vec2(0), 0, 1); }`;\n\
        glsl`varying lowp vec3 uv; void main() { gl_FragColor = uv.xyzz; }`;";
    assert!(check("--link a.js", &[("a.js", script)]).starts_with("a.js:2:24: error"));
    let project =
        Project::with(&[("a.js", &script.replace("vec3", "vec2").replace("xyzz", "xyxy"))]);
    assert_eq!(project.run("compile a.js -o out").status, 0);
    assert!(project.has("out/fragment.spv"));
}

#[test]
fn a_raw_template_keeps_its_backslashes() {
    let script = "/* glsl */ String.raw`#define ONE \\\n1\nvoid main() { gl_PointSize = ONE; }`";
    assert_snapshot!(check("a.js", &[("a.js", script)]), @"a.js:3:30: error: expected `float`, found `int`");
}

#[test]
fn a_name_with_words_for_both_stages_leaves_it_to_the_content() {
    let script = "const perVertexFs = glsl`void main() { gl_FragColor = vec4(1); }`;\n\
        const fsQuadVertex = glsl`void main() { gl_Position = vec4(1); }`;";
    assert_eq!(check("a.js", &[("a.js", script)]), "");
}

#[test]
fn no_mix_of_holes_escapes_and_other_alphabets_stops_the_run() {
    #[rustfmt::skip]
    const PIECES: [&str; 16] = [
        "é", "\u{a0}", "😀", "${a}", "\n${a}\n", "\\", "\\u{", "\\x", "`", "glsl`", "\n#include \"",
        "\n#if ", "\n#line 9\n", "\n#pragma unroll_loop_start\n", "/*", "\r",
    ];
    let (mut rng, project) = (fastrand::Rng::with_seed(1), Project::with(&[]));
    for (at, (_, text)) in files_in("shaders").iter().cycle().take(600).enumerate() {
        let mut text = format!("glsl`{text}`");
        for _ in 0..4 {
            let place = (0..=rng.usize(5..text.len())).rfind(|&it| text.is_char_boundary(it));
            text.insert_str(place.unwrap(), rng.choice(PIECES).unwrap());
        }
        project.write(&format!("{at}.js"), text);
    }
    for preset in ["none", "three"] {
        let run = project.run(&format!("check . --preset {preset}"));
        assert!(run.status == 1 && run.stderr.starts_with("checked"), "{}", run.stderr);
    }
}
