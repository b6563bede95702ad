//! No shader may hang the translator or overflow its stack, and each limit is where the manual says.

use std::time::Instant;

use chamfer::{GlslVersion, Options, Shader, Spec, Stage, Target, TranslateOptions, Unroll};

use crate::support::shader::{ESSL_300, codes, optimized};

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

fn shader(globals: &str, body: &str) -> String {
    format!(
        "{ESSL_300}uniform float u; uniform bool c; out float x;\n{globals}\nvoid main() {{\n{body}\n}}"
    )
}

fn nest(count: usize, open: &str, inner: &str, close: &str) -> String {
    [&open.repeat(count), inner, &close.repeat(count)].concat()
}

/// The code of the first error, or `ok`.
fn verdict(source: &str, spec: Spec) -> &'static str {
    let mut options = Options::default();
    options.spec = Some(spec);
    Shader::compile(source, Stage::Fragment, &options).err().map_or("ok", |it| codes(&it)[0])
}

fn call_chain(length: usize) -> String {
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
const LIMITS: [Limit; 15] = [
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
fn on_a_small_stack<T: Send>(work: impl FnOnce() -> T + Send) -> T {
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

fn doubling(first: &str, next: fn(usize) -> String) -> String {
    first.to_owned() + &lines(60, next)
}

/// A name, whether the shader is valid, and the shader at a scale of `n`.
type Attack = (&'static str, bool, fn(usize) -> String);

#[rustfmt::skip]
const ATTACKS: &[Attack] = &[
    ("parentheses", false, |n| shader("", &(nest(n, "(", "u", ")") + ";"))),
    ("sum", false, |n| shader("", &format!("x = {}u;", "u + ".repeat(n)))),
    ("negations", false, |n| shader("", &format!("x = {}u;", "- ".repeat(n)))),
    ("swizzles", true, |n| shader("", &format!("x = vec2(u){}.x;", ".yx".repeat(n)))),
    ("ternaries", false, |n| shader("", &format!("x = {}u;", "c ? u : ".repeat(n)))),
    ("assignments", false, |n| shader("", &format!("{}u;", "x = ".repeat(n)))),
    ("blocks", false, |n| shader("", &nest(n, "{", "", "}"))),
    ("else if", false, |n| shader("", &nest(n, "if (c) x = u; else ", ";", ""))),
    ("parentheses in #if", false, |n| shader(&format!("#if {}\n#endif", nest(n, "(", "1", ")")), "")),
    ("nested #if", true, |n| shader(&nest(n, "#if 1\n", "", "#endif\n"), "")),
    ("errors", false, |n| shader("", &lines(n, |at| format!("int good{at}; wrong{at};")))),
    ("macros that double", false, |_| shader(&doubling("#define M0 u;\n", |at| format!("#define M{} M{at} M{at}\n", at + 1)), "M60")),
    ("macros that double to nothing", false, |_| shader(&doubling("#define M0\n", |at| format!("#define M{} M{at} M{at}\n", at + 1)), "M60")),
    ("macro calls", false, |n| shader("#define F(a) a", &(nest(n / 5, "F(", "u", ")") + ";"))),
    ("call chain", false, |n| call_chain(n / 2)),
    ("structs that double", false, |_| shader(&doubling("struct S0 { int a; };", |at| format!("struct S{} {{ S{at} a, b; }};", at + 1)), "S40 a, b; a == b;")),
    ("two billion elements", false, |_| shader("", "float a[2000000000];")),
    ("functions that double", true, |_| shader(&doubling("void f0() { x += u; }", |at| format!("void f{}() {{ f{at}(); f{at}(); }}", at + 1)), "f60();")),
    ("nested flagged loops", true, |_| shader("", &(lines(10, |at| format!("for (int i{at} = 0; i{at} < 30; i{at}++)")) + "x += u;"))),
    ("a flagged loop that stands still", true, |_| shader("", "for (int i = 0; i < 9; i += 0) x += u;")),
    ("locals and returns", true, |n| shader("", &lines(n / 5, |at| format!("float a{at} = x + u; x = a{at}; if (a{at} > 9.0) return;\n")))),
    ("a long chain of values", true, |n| shader("", &"x = x * u + 1.0;\n".repeat(n / 2))),
    ("a long chain of insertions", true, |n| shader("", &format!("vec4 v; {} x = v.x;", "v.yz = v.zx; v.x += u;\n".repeat(n / 5)))),
    ("branches in a row", true, |n| shader("", &"if (x > u) x = sqrt(x);\n".repeat(n / 5))),
    ("loops in a row", true, |n| shader("", &"while (x > u) x -= 1.0;\n".repeat(n / 50))),
    ("breaks in a loop", true, |n| shader("", &format!("while (c) {{ {} }}", lines(n / 10, |at| format!("float a{at} = x; x += u; if (x > a{at}) break;"))))),
    ("cases", true, |n| shader("", &format!("switch (int(u)) {{ {} }}", lines(n / 10, |at| format!("case {at}: x += u;"))))),
    ("functions", true, |n| shader(&lines(n / 10, |at| format!("float f{at}(float a) {{ return sin(a) * cos(a) + u; }}")), &lines(n / 10, |at| format!("x = f{at}(x);")))),
    ("overloads", true, |n| shader(&lines(n / 20, |at| format!("struct S{at} {{ float a; }}; float f(S{at} s) {{ return s.a; }}")), &lines(n / 20, |at| format!("x = f(S{at}(x));")))),
    ("globals", true, |n| shader(&lines(n / 10, |at| format!("float g{at};")), &lines(n / 10, |at| format!("g{at} += u; x += g{at};")))),
    ("uniforms", true, |n| shader(&lines(n / 10, |at| format!("uniform float g{at};")), &lines(n / 10, |at| format!("x += g{at};")))),
    ("large arrays", true, |n| shader("", &format!("float a[4000], b[4000]; a[int(u)] = u; {}", "b = a; if (a == b) x += b[int(x)];".repeat(n / 50)))),
    ("the deepest code that passes", true, |_| shader("", &nest(60, "while (c) if (x > u) ", "x = u;", ""))),
    ("the tallest expression that passes", true, |_| shader("", &format!("x = {};", nest(240, "sin(", "u", ")")))),
    ("the most short circuits that pass", true, |_| shader("", &format!("x = float({});", nest(240, "sin(x) > u && (", "c", ")")))),
    ("the longest call chain that passes", true, |_| call_chain(256)),
    ("guards within guards", true, |_| format!("uniform lowp vec4 a[2]; void main() {{ for (int i = 1; i < 3; i++) gl_FragColor = a[{}]; }}", nest(8, "i / (", "i", ")"))),
];

const TARGETS: [Target; 6] = [
    Target::Spirv,
    Target::Essl,
    Target::Glsl(GlslVersion::V330),
    Target::Wgsl,
    Target::Msl,
    Target::Hlsl,
];

/// `--release -- --nocapture` runs them at their full size, and prints each one's slowest run.
#[test]
fn hostile_shaders_end_in_a_verdict() {
    let scale = if cfg!(debug_assertions) { 2000 } else { 100_000 };
    let mut options = Options::default();
    options.unroll = Unroll::IntegerIndex;
    let attack = |&(name, is_valid, source): &Attack| {
        let (source, start) = (source(scale), Instant::now());
        let shader = Shader::compile(&source, Stage::Fragment, &options);
        let (checked, mut slowest, mut passes) =
            (start.elapsed(), Default::default(), shader.is_ok() == is_valid);
        for (shader, target) in shader.iter().flat_map(|it| TARGETS.map(|target| (it, target))) {
            for how in [TranslateOptions::default(), optimized()] {
                let start = Instant::now();
                passes &= shader.translate(target, &how).inspect_err(|it| println!("{it}")).is_ok();
                slowest =
                    (start.elapsed(), format!("{target:?}, -O {}", how.optimize)).max(slowest);
            }
        }
        println!("{name}: {:.2?} ({})", checked + slowest.0, slowest.1);
        (!passes).then_some(name)
    };
    assert_eq!(on_a_small_stack(|| ATTACKS.iter().filter_map(attack).collect::<Vec<_>>()), [""; 0]);
}
