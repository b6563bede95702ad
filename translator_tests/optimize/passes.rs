//! Each pass by itself, from shader text to the IR that it leaves.

use chamfer::{Stage, Target, TranslateOptions};
use insta::assert_snapshot;

use crate::support::command::Scratch;
use crate::support::draw::{GREEN, covering};
use crate::support::shader::{ESSL_300, codes, compile, optimized};

fn source(text: &str) -> String {
    format!("{ESSL_300}uniform float u; uniform bool c; out float color;\n{text}")
}

fn after(passes: &str, text: &str) -> String {
    let mut options = TranslateOptions::default();
    options.passes = Some(passes.split(',').map(String::from).collect());
    let ir = compile(&source(text), Stage::Fragment).translate(Target::Ir, &options).unwrap();
    ir.text().unwrap().to_owned()
}

/// `name: "passes" "shader";` makes a test with a snapshot.
macro_rules! snapshots {
    ($($name:ident: $passes:literal $text:literal;)*) => {$(
        #[test]
        fn $name() {
            assert_snapshot!(stringify!($name), after($passes, $text), $text);
        }
    )*};
}

snapshots! {
    inline: "inline" "
        float tiny(float x) { return -x; }
        float early(float x) { if (x < 0.0) return 0.0; return sqrt(x); }
        float twice(float x) { return sin(x) * cos(x) + x; }
        void main() { color = early(tiny(tiny(u))) + twice(twice(u)); }";
    dead_functions: "promote,fold-branches,dead-functions" "
        float helper() { return u; }
        void main() { bool wanted = false; if (wanted) color = helper(); }";
    constant_variables: "constant-variables" "
        float weights[3] = float[](1.0, 2.0, 1.0);
        void main() { color = weights[int(u)] / weights[1]; }";
    private_to_local: "private-to-local" "
        vec2 once = vec2(1); float scratch, counter, common_;
        float often() { scratch = u; counter += scratch; return counter + common_; }
        void main() { once.y += often() + often(); common_ = once.y; }";
    split_aggregates: "split-aggregates" "
        struct Light { vec2 at; float range; };
        float reach(Light light) { return light.range; }
        void main() { Light light; light.range = u; color = reach(light); }";
    promote: "promote" "
        void main() {
            vec2 sum = vec2(u);
            for (int i = 0; i < 4; i++) { if (c) continue; sum.y += u; }
            color = sum.y;
        }";
    trivial_phis: "promote,trivial-phis,dead-code" "
        void main() { float x = u, y = x; while (color < x) { x = y; color += x; } }";
    fold: "promote,fold,dead-code" "
        void main() {
            float two = 2.0, zero = 0.0; vec3 v = gl_FragCoord.xyz;
            color = dot(vec4(v, two).zyx * (two / two), vec3(v.x, v.y, v.z)) * zero + zero;
        }";
    fold_branches: "promote,fold-branches,dead-code" "
        void main() {
            int kind = 2; float x = u;
            switch (kind) { case 1: color = 1.0; case 2: color = 2.0; case 3: color += u; break; }
            if (!c) x *= 2.0;
            if (c) x = dFdx(x);
            color += x;
        }";
    common_subexpressions: "common-subexpressions,dead-code" "
        void main() {
            color = sin(u) + dFdx(u) + dFdx(u);
            if (c) color = sin(u) * cos(u) + dFdx(u); else color = cos(u);
        }";
    dead_code: "promote,dead-code" "
        float unread; float pure(float x) { return x * x; }
        void main() {
            float sum = 0.0;
            for (int i = 0; i < 4; i++) sum += pure(u);
            unread = sum;
            if (c) discard;
        }";
}

#[test]
fn a_counter_that_outlives_a_call_stays_global() {
    let counter = "precision highp int; int n; int next() { if (n > 99) discard; return ++n; }";
    for calls in [
        "next(); int last = next();",
        "int last; for (int i = 0; i < 2; i++) last = next();",
        "int last = outer() * 0 + outer();",
    ] {
        let outer = "int outer() { int sum = next(); return sum * sum / sum; }";
        let main = format!("void main() {{ {calls} gl_FragColor = vec4(0, last == 2, 0, 1); }}");
        assert_eq!(covering(&format!("{counter} {outer} {main}")).draw().color(), GREEN, "{calls}");
    }
}

#[test]
fn floats_are_not_folded_on_the_way_to_an_invariant_output() {
    let has_sine = |qualifier: &str| {
        let body =
            "float wave(float x) { return sin(x); } void main() { gl_Position = vec4(wave(1.0)); }";
        let shader = compile(&format!("{qualifier} {body}"), Stage::Vertex);
        shader.translate(Target::Ir, &optimized()).unwrap().text().unwrap().contains("= sin ")
    };
    assert_eq!([has_sine(""), has_sine("invariant gl_Position;")], [false, true]);
}

#[test]
fn the_command_runs_named_passes_and_prints_after_each() {
    let project =
        Scratch::with(&[("a.frag", &source("void main() { float x = 2.0; color = x * x; }"))]);
    let run =
        project.run("compile a.frag -o a.spv --passes promote,inline,fold --print-after-passes");
    let steps: Vec<_> = run.stderr.lines().filter_map(|it| it.strip_prefix("// after ")).collect();
    assert_eq!(
        steps,
        [
            "lowering",
            "zero-variables",
            "outputs-to-temporaries",
            "widen-outputs",
            "promote",
            "fold"
        ]
    );
    project.refuses("compile a.frag --passes promote,flod", 2, &["invalid value 'flod'"]);

    let mut options = TranslateOptions::default();
    options.passes = Some(vec!["flod".into()]);
    let errors =
        compile("void main() {}", Stage::Vertex).translate(Target::Ir, &options).unwrap_err();
    assert_eq!(codes(&errors), ["unknown-name-in-options"]);
}
