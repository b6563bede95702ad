//! What an engine or a script may still add, define, include or look for.

use super::{HIGHP, as_file, assert_has};
use crate::support::project::Project;

const THREE: (&str, &str) = ("package.json", r#"{"dependencies": {"three": "0.170.0"}}"#);
const WITH_HELPER: &str = "precision highp float;
    float helper(float amount) { amount *= 2.; return amount; }
    void main() {\n#ifdef BRIGHT\ndiscard;\n#endif\ngl_FragColor = vec4(helper(1.)); }";

#[test]
fn a_librarys_prelude_is_known_and_is_not_written() {
    let source =
        "varying vec2 vUv;\nvoid main() { vec4 moved = modelViewMatrix * vec4(position, 1.0);
        moved.y += 1.0; vUv = uv; gl_Position = projectionMatrix * moved; }";
    let expected = "varying vec2 vUv;void main(){vec4 e=modelViewMatrix*vec4(position,1);e.y+=1.;vUv=uv;\
        gl_Position=projectionMatrix*e;}";
    assert_eq!(
        Project::with(&[THREE, ("a.vert", source)]).output("compile a.vert --minify"),
        expected
    );
    assert_eq!(
        Project::with(&[("a.vert", source)]).output("compile a.vert --minify --preset three"),
        expected
    );
}

#[test]
fn a_chunk_may_use_any_global_or_macro_and_the_locals_around_it() {
    let source =
        "#define STANDARD\n  #include <common>\nfloat spare(float amount) { return amount; }
        void main() { vec3 transformed = position;\n  #include <project_vertex>\n}";
    let text = Project::with(&[THREE, ("a.vert", source)]).output("compile a.vert --minify");
    let wanted = [
        "#define STANDARD\n#include <common>\n",
        "spare(",
        "vec3 transformed=position;\n#include <project_vertex>\n",
    ];
    assert_has(&text, &wanted, &["amount"]);
}

#[test]
fn a_loop_that_three_unrolls_stays_as_it_is_written() {
    let unrolled = "#pragma unroll_loop_start\nfor ( int i = 0; i < NUM_DIR_LIGHTS; i ++ ) {\nsum += tints[ i ];\n}\n#pragma unroll_loop_end\n";
    let source = format!(
        "uniform vec4 tints[ 4 ];\nvoid main() {{ vec4 sum = vec4( 0 );\n{unrolled}gl_FragColor = sum; }}"
    );
    assert_has(&as_file(&source, "--preset three"), &[unrolled, "vec4 sum=vec4(0);"], &[]);
}

#[test]
fn a_text_with_no_main_keeps_its_globals() {
    let piece = "const float GAIN = 2.0;\nfloat boost(float amount) { return amount * GAIN; }\n";
    let text = Project::with(&[("a.glsl", piece)]).output("compile a.glsl --minify");
    assert_eq!(text, "const float GAIN=2.;float boost(float e){return e*GAIN;}\n");
    let toy = "void mainImage(out vec4 shade, in vec2 place) { shade = vec4(place, iTime, 1.0); }";
    assert_eq!(as_file(toy, ""), "void mainImage(out vec4 e,vec2 o){e=vec4(o,iTime,1);}");
}

#[test]
fn a_new_global_has_a_name_that_no_prefix_is_likely_to() {
    assert_has(&as_file(WITH_HELPER, ""), &["float _e(float e)"], &[]);
    let settings = ("chamfer.toml", "prelude = \"#define e 2.718\\nuniform mediump float _e;\"");
    let text =
        Project::with(&[settings, ("a.frag", WITH_HELPER)]).output("compile a.frag --minify");
    assert_has(&text, &["float _o(float o)"], &["2.718", "uniform"]);
}

#[test]
fn each_declaration_of_the_interface_starts_a_line_of_its_own() {
    let source = format!("{HIGHP}varying vec2 a; varying vec2 b; void main() {{}}");
    assert_eq!(
        as_file(&source, ""),
        format!("{HIGHP}\nvarying vec2 a;\nvarying vec2 b;void main(){{}}")
    );
}

#[test]
fn what_a_script_replaces_stays() {
    let script = "import text from './a.frag';
        const fill = (text) => text.replace('{COUNT}', 3).replace('// HOOK', 'shade *= 2.;')
            .replace('vec4( shade, opacity )', 'vec4( 1 )');";
    let source = format!(
        "{HIGHP}uniform float weights[{{COUNT}}];\nvoid main() {{ // set up\nvec3 shade = vec3(1.0);\n// HOOK\n\
        float opacity = 1.0;\ngl_FragColor = vec4( shade, opacity );\n}}"
    );
    let exporting = |value: &str| {
        let script = format!("{script}\nexport const shader = {value};");
        Project::with(&[("a.js", &script), ("a.frag", &source)]).output("compile a.frag --minify")
    };
    let text = exporting("[text].map(fill)");
    assert_has(&text, &["[{COUNT}]", "\n// HOOK\n", "vec4( shade, opacity )"], &["set up"]);
    // Here it is seen which file is changed.
    assert_eq!(exporting("fill(text)"), source);
}

#[test]
fn comments_that_a_library_reads_stay() {
    let header = r#"/*{ "INPUTS": [{"NAME": "level", "TYPE": "float"}] }*/"#;
    assert_has(
        &as_file(&format!("{header}\nvoid main() {{ gl_FragColor = vec4(level); }}"), ""),
        &[header],
        &[],
    );
    let transition =
        "uniform float size; // = 2.0\nvec4 transition(vec2 at) { return getToColor(at * size); }";
    assert_has(&as_file(transition, ""), &["uniform float size; // = 2.0\nvec4 transition("], &[]);
}

#[test]
fn a_text_is_final_if_every_script_sends_it_as_it_is() {
    let minified = |sent: &str| {
        let script = format!("import text from './a.frag'; gl.shaderSource(shader, {sent});");
        Project::with(&[("a.js", &script), ("a.frag", WITH_HELPER)])
            .output("compile a.frag --minify")
    };
    assert_has(&minified("text"), &[], &["BRIGHT"]);
    assert_has(&minified("head() + text"), &["#ifdef BRIGHT", "helper"], &[]);
}

#[test]
fn a_text_is_final_if_it_has_an_engines_own_prefix() {
    let after = |prefix: &str| as_file(&format!("{prefix}\n{WITH_HELPER}"), "");
    assert_has(&after("#define SHADER_TYPE ShaderMaterial\n#define SHADER_NAME "), &[], &["#"]);
    assert_has(&after("#define SHADER_NAME fragment:blur"), &[], &["#"]);
    assert_has(&after("#define SHADER_NAME my-layer"), &["SHADER_NAME", "#ifdef BRIGHT"], &[]);
}

#[test]
fn files_are_included_in_every_group() {
    let project = Project::with(&[
        ("once.glsl", "#pragma once\nuniform vec4 tint;"),
        ("fog.glsl", "#include \"once.glsl\"\nuniform vec4 fog;"),
        (
            "a.frag",
            "precision highp float;\n#ifdef FOG\n#include \"fog.glsl\"\n#endif\n#include \"once.glsl\"\nvoid main() { gl_FragColor = tint; }",
        ),
    ]);
    let text = project.output("compile a.frag --minify");
    assert_has(&text, &["uniform vec4 fog;"], &["#include"]);
    project.write("b.frag", text);
    for define in ["-D", "-U"] {
        project.output(&format!("check b.frag {define} FOG"));
    }
}

#[test]
fn a_module_of_glslify_keeps_its_export_and_is_bundled_into_what_requires_it() {
    let project = Project::with(&[
        (
            "half.glsl",
            "float halved(float amount) { return amount * 0.5; }\n#pragma glslify: export(halved)",
        ),
        (
            "a.vert",
            "#pragma glslify: part = require(./half.glsl)\nvoid main() { gl_Position = vec4(part(1.)); }",
        ),
    ]);
    let module = "float halved(float e){return e*.5;}\n#pragma glslify: export(halved)\n";
    assert_eq!(project.output("compile half.glsl --minify"), module);
    assert_has(&project.output("compile a.vert --minify"), &["*.5"], &["#pragma"]);
}

#[test]
fn a_file_with_no_guard_of_its_own_is_included_within_itself() {
    let project = Project::with(&[
        (
            "passes.glsl",
            "#ifndef SECOND\n#define SECOND\n#include \"passes.glsl\"\n#else\nuniform vec4 tint;\n#endif",
        ),
        (
            "guarded.glsl",
            "#ifndef SEEN\n#define SEEN\n#include \"guarded.glsl\"\nuniform vec4 fog;\n#endif",
        ),
        ("a.vert", "#include \"passes.glsl\"\n#include \"guarded.glsl\"\nvoid main() {}"),
    ]);
    assert_eq!(
        project.output("compile a.vert --minify --final"),
        "uniform vec4 tint,fog;void main(){}"
    );
}

#[test]
fn pieces_that_are_joined_do_not_guard_each_others_files() {
    let piece = |name: &str| {
        let included = format!("#pragma once\nuniform vec4 {name};");
        let source = "#ifdef A\n#include \"once.glsl\"\n#endif\n";
        Project::with(&[("once.glsl", &included), ("a.glsl", source)])
            .output("compile a.glsl --minify --stage vertex")
    };
    let main = "void main() { gl_Position = tint + fog; }";
    let joined = [&piece("tint"), &piece("fog"), main].concat();
    Project::with(&[("a.vert", &joined)]).output("compile a.vert -D A --to essl");
}
