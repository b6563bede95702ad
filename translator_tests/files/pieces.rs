//! What other files may do for a shader, and what they may not.

use insta::assert_snapshot;

use super::findings;

const USES_TINT: &str = "precision lowp float;\nvoid main() { gl_FragColor = tint; }";
const NO_TINT: &str = "a.frag:2:30: error: there is no variable `tint`\n";
const TINT: &str = "uniform lowp vec4 tint;";

#[test]
fn only_a_loose_piece_excuses_a_name() {
    let whole = format!("{TINT} void main() {{ gl_FragColor = tint; }}");
    let includer = "#include \"b.glsl\"\nvoid main() { gl_FragColor = tint; }";
    let in_string = format!("export const head = '{TINT}';");
    let local = "void f() { lowp vec4 tint; }";
    let handed_on = "import head from './b.glsl'; engine.add([head]);";
    let others: [(&[(&str, &str)], &str); 7] = [
        (&[("b.glsl", TINT)], ""),
        (&[("b.js", &in_string)], ""),
        (&[("b.glsl", TINT), ("c.frag", includer), ("c.js", handed_on)], ""),
        (&[("b.frag", &whole)], NO_TINT),
        (&[("b.glsl", TINT), ("c.frag", includer)], NO_TINT),
        (&[("b.glsl", local)], NO_TINT),
        (&[("b.js", "const uniforms = { tint: 1 }; gl.getUniformLocation(p, 'tint');")], NO_TINT),
    ];
    for (others, expected) in others {
        let files = [&[("a.frag", USES_TINT)], others].concat();
        assert_eq!(findings("a.frag", &files), expected, "{others:?}");
        assert_eq!(findings(".", &files), expected, "{others:?}");
    }
}

#[test]
fn nothing_excuses_a_text_that_is_seen_to_go_to_the_browser_or_a_library() {
    for script in [
        "import fs from './a.frag'; gl.shaderSource(gl.createShader(gl.FRAGMENT_SHADER), fs);",
        "import fs from './a.frag'; import * as T from 'three'; new T.RawShaderMaterial({ fragmentShader: fs });",
    ] {
        let files = [("a.frag", USES_TINT), ("b.glsl", TINT), ("c.js", script)];
        assert_eq!(findings("a.frag", &files), NO_TINT, "{script}");
    }
}

#[test]
fn a_loose_piece_may_bring_the_version_and_the_precision() {
    let head = ("head.glsl", "precision highp float;\nout vec4 color;");
    let shader = "in vec2 uv;\nvoid main() {\ncolor = uv.xyxy * SCALE;\n#ifdef DEBUG\ncolor = missing;\n#endif\n}";
    assert_snapshot!(
        findings(".", &[head, ("a.frag", shader)]),
        @"a.frag:5:9: error: there is no variable `missing` (with `DEBUG` defined)"
    );
    assert!(findings(".", &[("a.frag", shader)]).contains("`in` is for parameters only"));
}

#[test]
fn a_joined_shader_may_have_names_that_scripts_spell_or_join() {
    let shader = "void main() { gl_FragColor = tint * u_mapScale * engineTime * u_mapScael; }";
    let script = "add('u_map'); const shaderNames = { engineTime: 1 }; add(`${name}Scale`);";
    assert_snapshot!(
        findings(".", &[("a.frag", shader), ("b.glsl", TINT), ("c.js", script)]),
        @"a.frag:1:63: error: there is no variable `u_mapScael`"
    );
}

#[test]
fn a_file_named_for_a_stage_needs_main_unless_something_uses_it() {
    let piece = ("b.frag", TINT);
    assert_snapshot!(findings(".", &[piece]), @"b.frag:1:1: error: the shader has no `main` function");
    for user in [
        ("a.frag", USES_TINT),
        ("a.frag", "#include \"b.frag\"\nvoid main() {}"),
        ("a.js", "import text from './b.frag'; register(text);"),
    ] {
        assert_eq!(findings(".", &[piece, user]), "", "{user:?}");
    }
    let own = ("a.frag", "uniform lowp vec4 tint; void main() { gl_FragColor = tint; }");
    assert!(findings(".", &[piece, own]).contains("no `main`"));
}

#[test]
fn statements_are_checked_as_if_in_a_function() {
    let host = ("a.frag", "void main() { lowp vec4 color = vec4(1); gl_FragColor = color; }");
    for (piece, expected) in [
        ("color.a = 0.5;\ngl_FragColor = color;\nreturn;", ""),
        ("gl_FragColor = color; }\nvec2 more() {", ""),
        ("{ gl_FragColor = color; }", ""),
        ("#ifdef A\nif (true) {\n#endif\n#ifndef A\nif (false) {\n#endif\ndiscard; }", ""),
        ("#ifndef A\ngl_FragColor = vec4(color;", "expected `,` or `)`"),
        ("gl_FragColor = colour;", "there is no variable `colour`"),
        ("gl_FragColor = color 2.0;", "expected `;`"),
        ("vec4 half_of = (true + 1.0) * color;", "`+` does not apply"),
    ] {
        let script = format!("source.replace('// here', `{piece}`);");
        let found = findings("b.js", &[host, ("b.js", &script)]);
        assert!(
            found.contains(expected) && found.is_empty() == expected.is_empty(),
            "{piece}: {found}"
        );
    }
}

#[test]
fn a_macros_default_in_a_piece_may_name_what_its_includer_declares() {
    let piece = "#ifndef NEAR\n#define NEAR u_near\n#endif\nfloat depth() { return NEAR + far; }";
    assert_snapshot!(findings("a.glsl", &[("a.glsl", piece)]), @"a.glsl:4:31: error: there is no variable `far`");
}

#[test]
fn a_uniform_that_another_shader_declares_is_missed_in_a_joined_shader_too() {
    let files = [
        ("a.frag", "void main() { gl_FragColor = tint * fade; }"),
        ("b.glsl", TINT),
        ("c.frag", "uniform lowp float fade; void main() { gl_FragColor = vec4(fade); }"),
        ("d.js", "shader.setUniform('fade', 1);"),
    ];
    assert_snapshot!(findings(".", &files), @"a.frag:1:37: error: there is no variable `fade`");
}

#[test]
fn a_piece_may_use_what_an_imported_package_declares() {
    let files = [
        ("package.json", "{}"),
        ("node_modules/rays/package.json", "{}"),
        (
            "node_modules/rays/hit.glsl.js",
            "export const hit = `float hit(vec3 p) { return p.x; }`;",
        ),
        (
            "a.js",
            "import 'rays'; export const far = `float far() { return hit(vec3(9)) + hti(); }`;",
        ),
    ];
    assert_snapshot!(findings(".", &files), @"a.js:1:72: error: there is no function `hti`");
}

#[test]
fn a_shader_that_a_package_hands_on_out_of_sight_is_read_under_any_macro() {
    let shader = ("a.vert", "void main() {\n#ifdef DEBUG\ngl_PointSize = 1;\n#endif\n}");
    assert_eq!(findings(".", &[shader]), "");
    assert!(findings(".", &[shader, ("package.json", "{}")]).contains("(with `DEBUG` defined)"));
}

#[test]
fn a_placeholder_that_a_script_names_is_a_hole() {
    let shader = ("a.vert", "uniform float a[{COUNT}];\nvoid main() { gl_PointSize = $SIZE * b; }");
    let script = ("b.js", "shader.replace('{COUNT}', 4).replace('$SIZE', size);");
    assert_snapshot!(findings("a.vert", &[shader, script]), @"a.vert:2:38: error: there is no variable `b`");
    assert!(findings("a.vert", &[shader]).contains("expected an expression, found `{`"));
}

#[test]
fn a_text_whose_main_is_misspelt_is_no_piece() {
    for (name, text, expected) in [
        ("a.js", "draw({ frag: `void mian() { gl_FragColor = vec4(1); }` });", "no `main`"),
        ("a.js", "export const fs = glsl`main() { gl_FragColor = vec4(1); }`;", "expected a type"),
        ("a.glsl", "void Main() { gl_FragColor = vec4(1); }", "no `main`"),
    ] {
        let found = findings(name, &[(name, text)]);
        assert!(found.contains(expected), "{text}: {found}");
    }
    assert_eq!(findings("a.glsl", &[("a.glsl", "float gain(float x) { return x; }")]), "");
}

#[test]
fn a_material_that_asks_for_glsl3_is_not_tried_under_webgl_1() {
    let script = "new THREE.ShaderMaterial({ glslVersion: THREE.GLSL3, \
        fragmentShader: `void main() { gl_FragColor = vec4(1); }` });";
    assert!(findings("a.js", &[("a.js", script)]).contains("gl_FragColor"));
}

#[test]
fn a_tools_pragma_gets_no_warning_and_may_declare_its_words() {
    let shader = "#pragma engine: define lowp vec4 tint\n#pragma mystery\nvoid main() { gl_FragColor = tint; }";
    assert_snapshot!(findings("a.frag", &[("a.frag", shader)]), @"a.frag:2:2: warning: this pragma has no effect");
}

#[test]
fn one_text_with_both_stages_is_checked_as_each_and_linked() {
    let text = |varying: &str| {
        format!(
            "#ifdef VERTEX\nvarying vec2 uv;\nvoid main() {{ gl_Position = vec4(uv = vec2(0), 0, 1); }}\n\
            #else\n{varying}\nvoid main() {{ gl_FragColor = uv.xyxy; }}\n#endif"
        )
    };
    assert_eq!(findings("a.glsl", &[("a.glsl", &text("varying lowp vec2 uv;"))]), "");
    let found = findings("a.glsl", &[("a.glsl", &text("varying lowp vec3 uv;"))]);
    assert!(found.starts_with("a.glsl:5:") && found.contains("the shaders disagree"), "{found}");
}

#[test]
fn files_that_a_script_uses_together_are_linked() {
    let files = [
        ("package.json", "{}"),
        ("a.vert", "void main() { gl_Position = vec4(0); }"),
        ("b.frag", "varying lowp vec4 shade;\nvoid main() { gl_FragColor = shade; }"),
        ("c.js", "import vert from './a.vert'; import frag from './b.frag'; regl({ vert, frag });"),
    ];
    for path in [".", "b.frag", "c.js"] {
        let found = findings(path, &files);
        assert!(
            found.starts_with("b.frag:1:19: error") && found.lines().count() == 1,
            "{path}: {found}"
        );
    }
    assert_eq!(findings(".", &files[..3]), "");
}
