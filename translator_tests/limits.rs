//! Each limit is where the manual says.

use chamfer::{Options, Shader, Spec, Stage};

use crate::support::shader::{ESSL_300, codes};

pub fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

pub fn shader(globals: &str, body: &str) -> String {
    format!(
        "{ESSL_300}uniform float u; uniform bool c; out float x;\n{globals}\nvoid main() {{\n{body}\n}}"
    )
}

pub fn nest(count: usize, open: &str, inner: &str, close: &str) -> String {
    [&open.repeat(count), inner, &close.repeat(count)].concat()
}

/// The code of the first error, or `ok`.
fn verdict(source: &str, spec: Spec) -> &'static str {
    let mut options = Options::default();
    options.spec = Some(spec);
    Shader::compile(source, Stage::Fragment, &options).err().map_or("ok", |it| codes(&it)[0])
}

pub fn call_chain(length: usize) -> String {
    let chain = lines(length - 2, |at| format!("void f{}() {{ f{at}(); }}\n", at + 1));
    shader(&format!("void f0() {{ x = u; }} {chain}"), &format!("f{}();", length - 2))
}

fn struct_nest(depth: usize) -> String {
    shader(
        &lines(depth, |at| format!("struct S{} {{ S{at} s; }};", at + 1)).replacen("S0", "int", 1),
        "",
    )
}

/// The largest count that passes, the code of the error past it, and a shader of a given count.
type Limit = (usize, &'static str, Spec, fn(usize) -> String);

#[rustfmt::skip]
const LIMITS: [Limit; 17] = [
    (16 << 20, "source-too-long", Spec::WebGl1, |n| format!("void main() {{}}{}", " ".repeat(n - 14))),
    (256, "token-too-long", Spec::WebGl1, |n| format!("int {}; void main() {{}}", "a".repeat(n))),
    (1024, "token-too-long", Spec::WebGl2, |n| shader(&format!("int {};", "a".repeat(n)), "")),
    (126, "too-deep", Spec::WebGl2, |n| shader("", &nest(n - 1, "if (c) x = u; else ", "if (c) x = u;", ""))),
    (252, "too-deep", Spec::WebGl2, |n| shader("", &format!("x = {}u;", "u + ".repeat(n)))),
    (398, "parser-depth", Spec::WebGl2, |n| shader("", &(nest(n, "(", "u", ")") + ";"))),
    (256, "call-depth", Spec::WebGl2, call_chain),
    (255, "too-large", Spec::WebGl2, |n| shader(&format!("void f({}int) {{}}", "int, ".repeat(n - 1)), "")),
    (4, "struct", Spec::WebGl2, struct_nest),
    (64, "struct", Spec::Gles3, struct_nest),
    (16_383, "too-large", Spec::WebGl2, |n| shader(&format!("struct S {{ {} }};", lines(n, |at| format!("int a{at};"))), "")),
    (4095, "too-large", Spec::WebGl2, |n| shader("", &format!("vec4 a[{n}];"))),
    (256, "too-large", Spec::WebGl2, |n| shader("", &lines(n, |at| format!("vec4 a{at}[4095];")))),
    ((1 << 27) - 1, "too-large", Spec::WebGl2, |n| shader(&format!("uniform vec4 a[{n}];"), "")),
    ((1 << 27) - 1, "too-large", Spec::WebGl2, |n| shader(&format!("uniform sampler2D s[{n}];"), "")),
    (16_383, "too-large", Spec::WebGl2, |n| shader(&format!("void f(sampler2D s[{n}]) {{}}"), "")),
    (200, "macro-limit", Spec::WebGl2, |n| shader("#define F(a) a", &(nest(n, "F(", "u", ")") + ";"))),
];

#[test]
fn each_limit_lets_its_count_pass_and_no_more() {
    let test = |(at, &(most, code, spec, source)): (usize, &Limit)| {
        let verdicts = [most, most + 1].map(|count| verdict(&source(count), spec));
        (verdicts != ["ok", code]).then_some((at, verdicts))
    };
    assert_eq!(
        on_a_small_stack(|| LIMITS.iter().enumerate().filter_map(test).collect::<Vec<_>>()),
        []
    );
}

/// An optimised build must do with 512 KiB. Unoptimised frames are several times as large.
pub fn on_a_small_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
    let size = if cfg!(debug_assertions) { 16 << 20 } else { 512 << 10 };
    std::thread::scope(|scope| {
        std::thread::Builder::new()
            .stack_size(size)
            .spawn_scoped(scope, work)
            .unwrap()
            .join()
            .unwrap()
    })
}
