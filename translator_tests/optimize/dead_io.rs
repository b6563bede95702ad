//! What is cut from inputs and outputs, and what must stay.

use chamfer::{LinkOptions, Output, Program, Stage, Target};
use insta::assert_snapshot;

use crate::support::draw::{GREEN, covering};
use crate::support::shader::{ESSL_300, compile, link, optimized};

const VARYINGS: &str = "struct S { float a; mediump vec2 b; vec4 c; };
    out vec2 list[4]; out S record; out float unread, dynamic[3];";

fn vertex() -> String {
    format!(
        "{ESSL_300}{VARYINGS} in vec4 position; in float only_for_unread;
        void main() {{
            gl_Position = position;
            for (int i = 0; i < 4; i++) list[i] = vec2(i);
            record = S(1.0, list[3], vec4(sqrt(only_for_unread)));
            unread = sqrt(only_for_unread);
            dynamic[1] = 5.0;
        }}"
    )
}

fn fragment() -> String {
    format!(
        "{ESSL_300}{} uniform int one; out vec4 color[3];
        void uncalled() {{ color[2].x = unread; }}
        void main() {{ color[0] = vec4(0, round(list[1].x + record.b.y + dynamic[one]) == 9.0, 0, 1); }}",
        VARYINGS.replace("out ", "in ")
    )
}

/// The IR's inputs and outputs.
fn interface(ir: Output) -> String {
    let lines = ir.text().unwrap().lines().filter(|it| it.contains("put "));
    lines.map(|line| format!("{line}\n")).collect()
}

fn program(captured: &[&str]) -> Program {
    let mut options = LinkOptions::default();
    options.feedback_varyings = captured.iter().map(|&it| it.into()).collect();
    link(&vertex(), &fragment(), &options).unwrap()
}

#[test]
fn in_a_program_both_stages_lose_what_the_fragment_shader_never_reads() {
    let ir = |stage| program(&[]).translate(stage, Target::Ir, &optimized()).unwrap();
    assert!(!ir(Stage::Vertex).text().unwrap().contains("sqrt"));
    assert_snapshot!(interface(ir(Stage::Vertex)) + "\n" + &interface(ir(Stage::Fragment)));
    assert_eq!(covering(&fragment()).with_vertex(&vertex()).draw().color(), GREEN);
}

#[test]
fn alone_a_shader_keeps_its_varyings_whole() {
    let ir = |text: &str, stage| compile(text, stage).translate(Target::Ir, &optimized()).unwrap();
    let [vertex, fragment] = [ir(&vertex(), Stage::Vertex), ir(&fragment(), Stage::Fragment)];
    assert_snapshot!(interface(vertex) + "\n" + &interface(fragment));
}

#[test]
fn a_shortened_struct_keeps_its_names_and_precision() {
    let module =
        program(&[]).translate(Stage::Fragment, Target::SpirvAssembly, &optimized()).unwrap();
    let text = module.text().unwrap();
    let id =
        text.lines().find_map(|it| it.strip_prefix("OpName ")?.strip_suffix(" \"S\"")).unwrap();
    let about =
        text.lines().filter(|it| it.starts_with("OpMember") && it.contains(&format!(" {id} ")));
    let about: Vec<_> = about.map(|it| it.split_once(id).unwrap().1.trim()).collect();
    assert_eq!(about, ["0 \"a\"", "1 \"b\"", "1 RelaxedPrecision"]);
}

#[test]
fn reflection_gives_what_is_declared_and_what_is_live() {
    let sizes = |captured| {
        let reflection = program(captured).reflect();
        let ports = reflection.varyings.iter().chain(&reflection.outputs);
        ports
            .map(|it| format!("{} {}/{}", it.name, it.live_size, it.size))
            .collect::<Vec<_>>()
            .join(", ")
    };
    assert_eq!(
        sizes(&[]),
        "list[0] 2/4, record.a 1/1, record.b 1/1, record.c 0/1, unread 0/1, dynamic[0] 3/3, color[0] 1/3"
    );
    assert!(
        sizes(&["list[3]", "record.c", "unread"])
            .starts_with("list[0] 4/4, record.a 1/1, record.b 1/1, record.c 1/1, unread 1/1")
    );
}

#[test]
fn captured_varyings_stay() {
    let ir =
        program(&["unread", "list"]).translate(Stage::Vertex, Target::Ir, &optimized()).unwrap();
    assert_snapshot!(interface(ir));
}

#[test]
fn unused_draw_buffers_are_not_written() {
    let source =
        "#extension GL_EXT_draw_buffers : require\nvoid main() { gl_FragData[1] = vec4(1); }";
    let ir = compile(source, Stage::Fragment).translate(Target::Ir, &optimized()).unwrap();
    assert_eq!(interface(ir).lines().count(), 2);
}
