//! The language server on the shaders of the native specs. `¦` marks the cursor.

use serde_json::{Value, json};

use crate::support::editor::{Editor, edited};

const GEOMETRY: &str = "#version 430\nlayout(points) in;\nlayout(points, max_vertices = 1) out;\n\
    in Data { vec2 uv; } data[];\nlayout(std430) buffer Store { float weights[]; };\n";
const COMPUTE: &str = "#version 310 es\nlayout(local_size_x = 8) in;\nshared float tile[8];\n";

fn ask(method: &str, name: &str, text: &str) -> Value {
    let mut editor = Editor::start(&[], json!({}));
    let place = editor.open(name, text);
    editor.request(&format!("textDocument/{method}"), place)["result"].take()
}

fn choices(name: &str, text: &str) -> Vec<String> {
    let answer = ask("completion", name, text);
    let items = answer.as_array().or(answer["items"].as_array()).unwrap();
    items.iter().map(|item| item["label"].as_str().unwrap().to_owned()).collect()
}

#[test]
fn diagnostics_follow_the_stage_and_the_version() {
    let mut editor = Editor::start(&[], json!({}));
    editor.open("a.comp", &format!("{COMPUTE}void main() {{ tile[0] = 1.0; barrier(); }}"));
    editor.open("b.comp", &format!("{COMPUTE}void main() {{ gl_FragCoord; }}"));
    assert_eq!(editor.summary("a.comp"), "");
    assert!(editor.summary("b.comp").starts_with("3:14-3:26 "));
}

#[test]
fn a_shader_is_offered_only_what_it_has() {
    let words =
        ["barrier", "gl_WorkGroupID", "EmitVertex", "gl_in", "dvec2", "gl_Vertex", "buffer"];
    let offered = |name: &str, head: &str| {
        let all = choices(name, &format!("{head}void main() {{ ¦ }}"));
        words.into_iter().filter(|&word| all.iter().any(|own| own == word)).collect::<Vec<_>>()
    };
    assert_eq!(offered("a.comp", COMPUTE), ["barrier", "gl_WorkGroupID", "buffer"]);
    assert_eq!(offered("a.geom", GEOMETRY), ["EmitVertex", "gl_in", "dvec2", "buffer"]);
    assert_eq!(offered("a.vert", "#version 120\n"), ["gl_Vertex"]);
    assert_eq!(offered("a.vert", "#version 300 es\n"), [""; 0]);
}

#[test]
fn the_members_of_blocks_are_offered() {
    let after =
        |operand: &str| choices("a.geom", &format!("{GEOMETRY}void main() {{ {operand}.¦ }}"));
    assert_eq!(after("data[0]"), ["uv"]);
    assert_eq!(after("weights"), ["length"]);
    assert!(after("gl_in[0]").iter().any(|member| member == "gl_Position"));
}

#[test]
fn a_hover_describes_the_new_declarations_and_built_ins() {
    for (name, head, body, expected) in [
        ("a.comp", COMPUTE, "¦tile[0];", "shared highp float[8] tile"),
        ("a.comp", COMPUTE, "¦gl_LocalInvocationID;", "in its work group"),
        ("a.comp", COMPUTE, "¦gl_MaxComputeWorkGroupSize;", "ivec3(1024, 1024, 1024)"),
        ("a.geom", GEOMETRY, "¦EmitVertex();", "void EmitVertex()"),
        ("a.geom", GEOMETRY, "¦gl_in[0].gl_Position;", "in gl_PerVertex gl_in[]"),
        ("a.geom", GEOMETRY, "gl_in[0].¦gl_Position;", "vec4 gl_Position"),
        ("a.geom", GEOMETRY, "data[0].¦uv;", "vec2 uv"),
        ("a.geom", GEOMETRY, "¦weights[0];", "float[] weights"),
        ("a.geom", GEOMETRY, "¦data[0].uv;", "in Data[1] data"),
        ("a.vert", "#version 110\n", "¦gl_LightSource[0];", "gl_LightSource[8]"),
    ] {
        let hover = ask("hover", name, &format!("{head}void main() {{ {body} }}"));
        assert!(hover["contents"].to_string().contains(expected), "{body}: {hover}");
    }
}

#[test]
fn a_member_of_a_block_is_renamed_at_both_ends() {
    let vertex = "#version 330\nout Data { vec2 uv; };\nvoid main() { ¦uv = vec2(0); }";
    let fragment = "#version 330\nin Data { vec2 uv; } data;\nvoid main() { data.uv; }";
    let saved = vertex.replace('¦', "");
    let mut editor = Editor::start(&[("x.vert", &saved), ("x.frag", fragment)], json!({}));
    let mut params = editor.open("x.vert", vertex);
    params["newName"] = "st".into();
    let answer = editor.request("textDocument/rename", params);
    for (name, text) in [("x.vert", &*saved), ("x.frag", fragment)] {
        let edits = &answer["result"]["changes"][editor.uri(name)];
        assert!(edits.is_array(), "{name}: {answer}");
        assert_eq!(edited(text, edits), text.replace("uv", "st"));
    }
}

#[test]
fn a_varying_is_renamed_in_the_stage_that_reads_it() {
    let vertex = "#version 330\nout float ¦a;\nvoid main() { a = 1.0; }";
    let geometry = "#version 330\nlayout(points) in;\nin float a[];\nvoid main() { a[0]; }";
    let files = [
        ("x.vert", &*vertex.replace('¦', "")),
        ("x.geom", geometry),
        ("x.frag", "#version 330\nvoid main() {}"),
    ];
    let mut editor = Editor::start(&files, json!({}));
    let mut params = editor.open("x.vert", vertex);
    params["newName"] = "fma".into();
    assert!(editor.request("textDocument/rename", params.clone())["error"].is_object());
    params["newName"] = "b".into();
    let answer = editor.request("textDocument/rename", params);
    let renamed = edited(geometry, &answer["result"]["changes"][editor.uri("x.geom")]);
    assert_eq!(renamed, geometry.replace("a[", "b["));
}
