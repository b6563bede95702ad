//! No native shader may hang the translator, fill the memory or overflow the stack.

use chamfer::Stage::{Compute, Fragment, Geometry, Vertex};
use chamfer::{LinkOptions, Program, Stage, Target, TranslateOptions};

use super::stages::try_compile;
use crate::limits::{lines, on_a_small_stack};
use crate::support::shader::{codes, optimized};

const SCALE: usize = if cfg!(debug_assertions) { 2000 } else { 100_000 };

/// How far a shader gets.
#[derive(Debug, PartialEq)]
enum End {
    Refused,
    Compiled,
    Linked,
}
use End::{Compiled, Linked, Refused};

type Attack = (&'static str, End, Stage, fn() -> String);

#[rustfmt::skip]
const ATTACKS: &[Attack] = &[
    ("the most dimensions", Linked, Compute, || format!("buffer B {{ int a{0}; }}; | int b{0} = a; a = b;", "[1]".repeat(32))),
    ("one more", Refused, Compute, || format!("int a{};", "[1]".repeat(33))),
    ("dimensions without end", Refused, Compute, || format!("int a{};", "[1]".repeat(SCALE))),
    ("dimensions that overflow", Refused, Compute, || "| int a[65536][65536][65536];".into()),
    ("lists in lists", Refused, Compute, || format!("int a[1] = {}1{};", "{".repeat(SCALE), "}".repeat(SCALE))),
    ("all the shared memory", Linked, Compute, || "shared int a[4096], b[4096]; | a[0] = b[1];".into()),
    ("more shared memory", Refused, Compute, || "shared int a[4096], b[4097]; | a[0] = b[1];".into()),
    ("shared memory that overflows", Refused, Compute, || "shared vec4 a[65536][65536]; | a[0][0].x = 1.0;".into()),
    ("the largest work group", Linked, Compute, || "!layout(local_size_x = 32, local_size_y = 32) in;".into()),
    ("a larger one", Refused, Compute, || "!layout(local_size_x = 32, local_size_y = 32, local_size_z = 2) in;".into()),
    ("a work group that overflows", Refused, Compute, || "!layout(local_size_x = 65536, local_size_y = 65536) in;".into()),
    ("an empty work group", Refused, Compute, || "!layout(local_size_x = 0) in;".into()),
    ("a million structs in a buffer", Linked, Compute, || "struct S { vec4 a, b; }; buffer B { S s[1000000]; }; | s[9].a = s[0].b;".into()),
    ("a million that must be listed", Compiled, Compute, || "struct S { vec4 a, b; }; buffer B { S s[2][1000000]; }; | s[1][9].a.x = 1.0;".into()),
    ("a million blocks", Compiled, Compute, || "buffer B { int a; } b[1000][1000]; | b[9][9].a = 1;".into()),
    ("a million uniforms", Compiled, Fragment, || "uniform float a[100][100][100]; | gl_FragDepth = a[1][2][3];".into()),
    ("a million that are idle", Linked, Fragment, || "uniform float a[1000][1000][2];".into()),
    ("a million varyings", Compiled, Geometry, || "out float a[1000][1000][1]; | a[9][9][0] = 1.0;".into()),
    ("many varyings", Linked, Vertex, || lines(SCALE, |at| format!("out float a{at};"))),
    ("many blocks of varyings", Linked, Vertex, || lines(SCALE, |at| format!("out B{at} {{ float a; }} b{at};"))),
    ("a long name for many members", Refused, Vertex, || format!("out {} {{ {} }} b;", "B".repeat(60_000), lines(1000, |at| format!("float a{at};")))),
    ("an initialiser for many uniforms", Linked, Vertex, || format!("const int c[] = {{ {} }}; {}", "1,".repeat(SCALE), lines(SCALE, |at| format!("uniform int a{at}[] = c;")))),
    ("alignment without end", Refused, Compute, || "layout(std140, align = 1073741824) uniform B { float a, b, c, d, e, f; };".into()),
    ("swizzled numbers without end", Refused, Compute, || format!("float a = {};", "0..x.".repeat(10_000))),
    ("many locations", Linked, Vertex, || lines(SCALE / 2, |at| format!("layout(location = {at}) uniform int a{at};"))),
];

/// Whatever compiles is also reflected and translated, which may end at a limit.
fn end_of(stage: Stage, text: &str) -> End {
    let Ok(shader) = try_compile("450", (stage, text)) else { return Refused };
    if let Err(errors) = shader.reflect() {
        assert_eq!(codes(&errors), ["resource-limit"]);
    }
    for target in [Target::Spirv, Target::Essl] {
        for how in [TranslateOptions::default(), optimized()] {
            if let Err(errors) = shader.translate(target, &how) {
                assert!(errors[0].code.starts_with("target-"), "{errors}");
            }
        }
    }
    let mut options = LinkOptions::default();
    options.separable = true;
    match Program::link_stages(&[&shader], &options).map(|program| program.reflect()) {
        Ok(_) => Linked,
        Err(_) => Compiled,
    }
}

#[test]
fn each_ends_where_it_should() {
    let wrong = on_a_small_stack(|| {
        let mut wrong = Vec::new();
        for (name, expected, stage, text) in ATTACKS {
            let end = end_of(*stage, &text());
            if end != *expected {
                wrong.push((*name, end));
            }
        }
        wrong
    });
    assert_eq!(wrong, []);
}
