//! No shader may hang the translator, fill the memory or overflow the stack.
//!
//! `--release -- --nocapture` runs these at their full size, and prints each one's slowest run.

use std::io::{Seek, Write};
use std::process::Command;
use std::time::Instant;

use chamfer::{
    Diagnostics, GlslVersion, LinkOptions, Options, Program, Severity, Shader, Spec, Stage, Target,
};
use chamfer::{TranslateOptions, Unroll};
use serde_json::json;

use crate::limits::{call_chain, lines, nest, on_a_small_stack, requests_at_the_limits, shader};
use crate::support::command::Run;
use crate::support::shader::{ESSL_300, codes, optimized};

const SCALE: usize = if cfg!(debug_assertions) { 2000 } else { 100_000 };

/// So many copies with commas between, each with its number in place of `@`.
fn list(count: usize, item: &str) -> String {
    (0..count).map(|at| item.replace('@', &at.to_string())).collect::<Vec<_>>().join(",")
}

fn long_name() -> String {
    "q".repeat(1000)
}

/// A call with so many arguments, each a sampler behind four computed subscripts.
fn picked_samplers(count: usize, length: usize) -> String {
    let types = "struct A { sampler2D s; }; struct B { A a[N]; }; struct D { B b[N]; }; struct E { D d[N]; };";
    let globals = format!(
        "{types} uniform E e[N]; uniform int k; void f({}) {{ x += u; }}",
        list(count, "A p@")
    );
    shader(
        &globals.replace('N', &length.to_string()),
        &format!("f({});", list(count, "e[k].d[k].b[k].a[k]")),
    )
}

/// ESSL 1.00, in which a subscript has no temporaries.
fn subscript_after(steps: &str) -> String {
    let body = format!("int j = i; {steps} gl_FragColor += a[j]; s += t; t = j;");
    format!(
        "uniform lowp vec4 a[4]; void main() {{ int s, t; for (int i = 0; i < 4; i++) {{ {body} }} gl_FragColor.x += float(s + t); }}"
    )
}

fn doubling(first: &str, next: fn(usize) -> String) -> String {
    first.to_owned() + &lines(60, next)
}

/// A name, `ok` or the code of the first error, and the shader at a scale of `n`.
type Attack = (&'static str, &'static str, fn(usize) -> String);

#[rustfmt::skip]
const ATTACKS: &[Attack] = &[
    ("parentheses", "parser-depth", |n| shader("", &(nest(n, "(", "u", ")") + ";"))),
    ("sum", "too-deep", |n| shader("", &format!("x = {}u;", "u + ".repeat(n)))),
    ("negations", "parser-depth", |n| shader("", &format!("x = {}u;", "- ".repeat(n)))),
    ("swizzles", "ok", |n| shader("", &format!("x = vec2(u){}.x;", ".yx".repeat(n)))),
    ("ternaries", "parser-depth", |n| shader("", &format!("x = {}u;", "c ? u : ".repeat(n)))),
    ("assignments", "parser-depth", |n| shader("", &format!("{}u;", "x = ".repeat(n)))),
    ("blocks", "too-deep", |n| shader("", &nest(n, "{", "", "}"))),
    ("else if", "too-deep", |n| shader("", &nest(n, "if (c) x = u; else ", ";", ""))),
    ("parentheses in #if", "parser-depth", |n| shader(&format!("#if {}\n#endif", nest(n, "(", "1", ")")), "")),
    ("nested #if", "ok", |n| shader(&nest(n, "#if 1\n", "", "#endif\n"), "")),
    ("errors", "undeclared-name", |n| shader("", &lines(n, |at| format!("int good{at}; wrong{at};")))),
    ("macros that double", "macro-limit", |_| shader(&doubling("#define M0 u;\n", |at| format!("#define M{} M{at} M{at}\n", at + 1)), "M60")),
    ("macros that double to nothing", "macro-limit", |_| shader(&doubling("#define M0\n", |at| format!("#define M{} M{at} M{at}\n", at + 1)), "M60")),
    ("macro calls", "macro-limit", |n| shader("#define F(a) a", &(nest(n / 5, "F(", "u", ")") + ";"))),
    ("call chain", "call-depth", |n| call_chain(n / 2)),
    ("structs that double", "struct", |_| shader(&doubling("struct S0 { int a; };", |at| format!("struct S{} {{ S{at} a, b; }};", at + 1)), "S40 a, b; a == b;")),
    ("two billion elements", "too-large", |_| shader("", "float a[2000000000];")),
    ("functions that double", "ok", |_| shader(&doubling("void f0() { x += u; }", |at| format!("void f{}() {{ f{at}(); f{at}(); }}", at + 1)), "f60();")),
    ("nested flagged loops", "ok", |_| shader("", &(lines(10, |at| format!("for (int i{at} = 0; i{at} < 30; i{at}++)")) + "x += u;"))),
    ("a flagged loop that stands still", "ok", |_| shader("", "for (int i = 0; i < 9; i += 0) x += u;")),
    ("locals and returns", "ok", |n| shader("", &lines(n / 5, |at| format!("float a{at} = x + u; x = a{at}; if (a{at} > 9.0) return;\n")))),
    ("a long chain of values", "ok", |n| shader("", &"x = x * u + 1.0;\n".repeat(n / 2))),
    ("a long chain of insertions", "ok", |n| shader("", &format!("vec4 v; {} x = v.x;", "v.yz = v.zx; v.x += u;\n".repeat(n / 5)))),
    ("branches in a row", "ok", |n| shader("", &"if (x > u) x = sqrt(x);\n".repeat(n / 5))),
    ("loops in a row", "ok", |n| shader("", &"while (x > u) x -= 1.0;\n".repeat(n / 50))),
    ("breaks in a loop", "ok", |n| shader("", &format!("while (c) {{ {} }}", lines(n / 10, |at| format!("float a{at} = x; x += u; if (x > a{at}) break;"))))),
    ("cases", "ok", |n| shader("", &format!("switch (int(u)) {{ {} }}", lines(n / 10, |at| format!("case {at}: x += u;"))))),
    ("functions", "ok", |n| shader(&lines(n / 10, |at| format!("float f{at}(float a) {{ return sin(a) * cos(a) + u; }}")), &lines(n / 10, |at| format!("x = f{at}(x);")))),
    ("overloads", "ok", |n| shader(&lines(n / 20, |at| format!("struct S{at} {{ float a; }}; float f(S{at} s) {{ return s.a; }}")), &lines(n / 20, |at| format!("x = f(S{at}(x));")))),
    ("globals", "ok", |n| shader(&lines(n / 10, |at| format!("float g{at};")), &lines(n / 10, |at| format!("g{at} += u; x += g{at};")))),
    ("uniforms", "ok", |n| shader(&lines(n / 10, |at| format!("uniform float g{at};")), &lines(n / 10, |at| format!("x += g{at};")))),
    ("large arrays", "ok", |n| shader("", &format!("float a[4000], b[4000]; a[int(u)] = u; {}", "b = a; if (a == b) x += b[int(x)];".repeat(n / 50)))),
    ("code as deep as every target takes", "ok", |_| shader("", &nest(24, "while (c) if (x > u) ", "x = u;", ""))),
    ("the tallest expression that passes", "ok", |_| shader("", &format!("x = {};", nest(240, "sin(", "u", ")")))),
    ("the most short circuits that pass", "ok", |_| shader("", &format!("x = float({});", nest(240, "sin(x) > u && (", "c", ")")))),
    ("the longest call chain that passes", "ok", |_| call_chain(256)),
    ("calls that fit nothing", "no-matching-function", |n| shader(&lines(n, |at| format!("void f(float a[{}]);", at + 1)), &"f(1);".repeat(100))),
    ("calls that may fit a wrong overload", "array", |n| shader(&lines(n / 5, |at| format!("void f(float a[{at}]);")), &"f(1);".repeat(n / 5))),
    ("a prototype of many long names", "no-matching-function", |n| shader(&format!("struct {0} {{ int a; }};\n#define T {0}\nvoid f({1});", long_name(), list(n / 10, "T")), &"f(1);".repeat(100))),
    ("names that are nearly right", "undeclared-name", |n| shader(&format!("float {};", list(n / 20, &("a".repeat(58) + "@"))), &lines(100, |at| format!("{}{at};", "b".repeat(60))))),
    ("one mistake many times", "no-such-field", |n| shader(&format!("struct T {{ float {}; }} t;\n#define R(a) {}", list(n / 20, &("a".repeat(58) + "@")), "a ".repeat(1000)), &format!("R(t.{};)", "b".repeat(60)))),
    ("foreign words", "undeclared-name", |n| shader("", &"float3 a = saturate(lerp(u, u, u)) +;".repeat(n))),
    ("foreign calls in one another", "undeclared-name", |n| shader("", &format!("saturate(u); {};", nest(n, "saturate(", "u", ")")))),
    ("calls above their functions", "undeclared-name", |n| shader(&format!("void g() {{ {} }} {}", lines(n / 5, |at| format!("f{at}();")), lines(n / 5, |at| format!("void f{at}() {{}}"))), "")),
    ("lists in lists", "syntax", |n| shader("", &format!("vec2 v = {};", nest(n, "{", "u", "}")))),
    ("casts of casts", "syntax", |n| shader("", &format!("x = {}u;", "(float)".repeat(n)))),
    ("a long sum of integers for a float", "type-mismatch", |n| shader("", &format!("x = {}1;", "1 + ".repeat(n)))),
    ("a long subscript", "ok", |n| subscript_after(&"j *= 3;".repeat(n))),
    ("a subscript that doubles", "ok", |_| subscript_after(&"j *= j;".repeat(60))),
    ("samplers with nothing to pick", "ok", |_| picked_samplers(127, 1)),
    ("a tiny function with many operands", "ok", |n| shader(&format!("float[{}] f(float a) {{ return float[]({}); }}", n / 10, list(n / 10, "a")), &"x += f(x)[0];".repeat(n / 10))),
    ("a flagged loop with many operands", "ok", |n| shader("", &format!("for (int i = 0; i < {}; i++) x = float[](x, {})[i];", n / 100, list(n / 10, "u")))),
    ("whole copies of what is written in parts", "ok", |n| shader("", &format!("vec4 a[64], b[64]; a[0].x = b[1].x = u; {} x = a[2].x;", "a = b; b = a;".repeat(n / 2)))),
    ("labels and locals", "ok", |n| shader("", &format!("float {}; switch (int(u)) {{ {} {}; }} {};", list(n / 10, "a@ = u"), lines(n / 10, |at| format!("case {at}:")), list(n / 10, "a@ = x").replace(',', ";"), list(n / 10, "x += a@").replace(',', ";")))),
];

const TARGETS: [Target; 6] = [
    Target::Spirv,
    Target::Essl,
    Target::Glsl(GlslVersion::V330),
    Target::Wgsl,
    Target::Msl,
    Target::Hlsl,
];

/// Valid shaders that come to far more than their text, and that a target may refuse for it.
#[rustfmt::skip]
const OVERSIZED: &[Attack] = &[
    ("guards within guards", "ok", |_| format!("uniform lowp vec4 a[2]; void main() {{ for (int i = 1; i < 3; i++) gl_FragColor = a[{}]; }}", nest(8, "i / (", "i", ")"))),
    ("the deepest code that passes", "ok", |_| shader("", &nest(60, "while (c) if (x > u) ", "x = u;", ""))),
    ("the most samplers in a call", "ok", |_| picked_samplers(255, 1)),
    ("samplers to pick", "ok", |_| picked_samplers(255, 2)),
    ("uses of many samplers", "ok", |n| shader(&format!("struct T {{ sampler2D s; }}; uniform T t[{}];", n / 50), &"x += texture(t[int(x)].s, vec2(u)).x;".repeat(n / 50))),
    ("nested zeros", "ok", |n| {
        let level = |at| format!("struct S{0} {{ S{at} {1}; }}; S{0} f{0}() {{ if (c) return S{0}({2}); }}", at + 1, list(n / 500, "a@"), list(n / 500, &format!("f{at}()")));
        shader(&format!("#define S0 float\nfloat f0() {{ return u; }}{}", lines(4, level)), "x = f4().a0.a0.a0.a0;")
    }),
    ("zeros with long names", "ok", |n| shader(&format!("struct {0} {{ float a; }}; struct B {{ {0} {1}; }} {2};", long_name(), list(n / 10, "a@"), list(250, "b@")), &lines(250, |at| format!("x += b{at}.a0.a;")))),
    ("copies part by part", "ok", |n| format!("precision highp float; struct A {{ float {}; }} g; void f(inout A a) {{ a.a0[0]++; }} void main() {{ {} }}", list(n / 20, "a@[1]"), "f(g);".repeat(n / 20))),
    ("a constant in many functions", "ok", |n| shader(&format!("const float K[] = float[]({});{}", list(n / 10, "@.0"), lines(n / 10, |at| format!("float f{at}() {{ return K[int(x)]; }}"))), &lines(n / 10, |at| format!("x += f{at}();")))),
    ("a global for each function", "ok", |n| shader(&lines(n / 2, |at| format!("float g{at}; void f{at}() {{ x += g{at} += u; }}")), &lines(n / 2, |at| format!("f{at}();")))),
    ("calls that pass many globals", "ok", |n| shader(&format!("float {}; void f() {{ {} }}", list(n / 10, "g@"), lines(n / 10, |at| format!("x += g{at} += u;"))), &"f();".repeat(n / 10))),
    ("inverses", "ok", |n| shader("uniform mat4 start;", &format!("mat4 m = start; {} x = m[0].x;", "m = inverse(m);".repeat(n / 5)))),
    ("a long name many times", "ok", |n| shader(&format!("float {0};\n#define a {0}", long_name()), &("a = a + a * u;".repeat(n) + "x = a;"))),
];

fn first_error(diagnostics: &Diagnostics) -> &'static str {
    let mut errors = diagnostics.into_iter().filter(|found| found.severity == Severity::Error);
    errors.next().unwrap().code
}

/// Gives the names of those that do not end as they should. `allowed` is the code of a refusal.
fn failures(attacks: &[Attack], allowed: &str) -> Vec<&'static str> {
    let mut options = Options::default();
    options.unroll = Unroll::IntegerIndex;
    let attack = |&(name, expected, source): &Attack| {
        let (source, start) = (source(SCALE), Instant::now());
        // Only OpenGL ES lets a variable into a fragment shader's subscript.
        let mut options = options.clone();
        options.spec = source.contains("int j = i;").then_some(Spec::Gles2);
        let shader = Shader::compile(&source, Stage::Fragment, &options);
        let checked = start.elapsed();
        let mut slowest = Default::default();
        let mut passes = shader.as_ref().map_or_else(first_error, |_| "ok") == expected;
        for (shader, target) in shader.iter().flat_map(|it| TARGETS.map(|target| (it, target))) {
            for how in [TranslateOptions::default(), optimized()] {
                let start = Instant::now();
                let refusal = shader.translate(target, &how).err();
                passes &=
                    refusal.inspect(|it| println!("{it}")).is_none_or(|it| codes(&it) == [allowed]);
                slowest =
                    (start.elapsed(), format!("{target:?}, -O {}", how.optimize)).max(slowest);
            }
        }
        println!("{name}: {:.2?} ({})", checked + slowest.0, slowest.1);
        (!passes).then_some(name)
    };
    on_a_small_stack(|| attacks.iter().filter_map(attack).collect())
}

#[test]
fn each_ends_in_its_verdict_and_translates_if_it_is_valid() {
    assert_eq!(failures(ATTACKS, ""), [""; 0]);
}

#[test]
fn what_is_oversized_translates_or_names_a_limit() {
    assert_eq!(failures(OVERSIZED, "target-limit"), [""; 0]);
}

#[test]
#[ignore = "needs the npm package, which tools/pack-npm builds"]
fn the_webassembly_gives_the_same_answers() {
    let attacks = ATTACKS.iter().chain(OVERSIZED).map(|&(name, _, source)| (name, source(SCALE)));
    let requests = attacks.map(|(name, source)| {
        let spec = source.contains("int j = i;").then_some("gles2");
        json!({"id": name, "stage": "fragment", "source": source, "spec": spec})
    });
    let mut input = tempfile::tempfile().unwrap();
    for request in requests.chain(requests_at_the_limits()) {
        writeln!(input, "{request}").unwrap();
    }
    input.rewind().unwrap();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/bindings/npm/tools/compare-answers.js");
    let mut command = Command::new("node");
    command.args([script, env!("CARGO_BIN_EXE_chamfer"), "essl", "spirv,-O", "wgsl"]).stdin(input);
    let run = Run::of(&mut command);
    assert_eq!(run.status, 0, "{run}");
}

#[test]
fn metal_has_256_textures() {
    let refusal = |count: usize| {
        let source =
            shader(&format!("uniform sampler2D s[{count}];"), "x = texture(s[0], vec2(u)).x;");
        let shader = Shader::compile(&source, Stage::Fragment, &Options::default()).unwrap();
        shader.translate(Target::Msl, &TranslateOptions::default()).err().map(|it| codes(&it)[0])
    };
    assert_eq!([256, 257].map(refusal), [None, Some("target-limit")]);
}

#[test]
fn a_program_lists_no_more_than_it_can_hold() {
    let link = |vertex: String, fragment: String| {
        let [vertex, fragment] =
            [(Stage::Vertex, vertex), (Stage::Fragment, fragment)].map(|(stage, text)| {
                let source = format!("{ESSL_300}{text} void main() {{}}");
                Shader::compile(&source, stage, &Options::default()).unwrap()
            });
        Program::link(&vertex, &fragment, &LinkOptions::default()).map(|it| it.reflect())
    };
    let outputs =
        format!("struct A {{ float {}; }}; out A {};", list(16_000, "a@"), list(250, "v@"));
    assert_eq!(link(outputs, String::new()).unwrap().varyings.len(), 64_000);

    let deep =
        "struct A { float @; }; struct B { A @; }; struct D { B @; };".replace('@', &long_name());
    assert_eq!(link(format!("{deep} uniform D d[65000];"), String::new()).unwrap().uniforms, []);
    let blocks = lines(14, |at| format!("uniform U{at} {{ D d{at}[4096]; }};"));
    assert_eq!(codes(&link(deep + &blocks, String::new()).unwrap_err()), ["resource-limit"]);

    let unlike = |last| {
        format!(
            "struct A {{ float {}; {last} z; }}; uniform A {};",
            list(SCALE / 10, "a@"),
            list(SCALE / 2, "u@")
        )
    };
    assert_eq!(
        codes(&link(unlike("float"), unlike("int")).unwrap_err()),
        ["uniform-mismatch"; 100]
    );
}
