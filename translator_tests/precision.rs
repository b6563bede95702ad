//! ESSL computes at no less than the source's precision. Mesa's OpenGL ES has 16 bits for `mediump`.

use chamfer::{Stage, Target, TranslateOptions};

use crate::support::draw::{GREEN, covering};
use crate::support::shader::{ESSL_300, compile, optimized};

const NUMBERS: &str = "
    uniform mediump float three; uniform mediump int five; uniform mediump int odd;
    const highp float FAR = 100000.0, NEAR = 3.0001; const highp int BIG = 100001;
    highp float third(highp float x) { return x * 50000.0 / 150000.0; }";

/// Each sets `ok`, in either version of the language.
const PROGRAMS: [&str; 15] = [
    "ok = three < NEAR;",
    "ok = all(lessThan(vec2(three), vec2(NEAR)));",
    "ok = three != NEAR && five != BIG - 34460;",
    "highp float x = three; ok = abs(-x * 40000.0 / 120000.0 + 1.0) < 0.01;",
    "highp float x = three > 9.0 ? three : FAR; ok = x * 0.001 < 101.0;",
    "highp float x = three > 9.0 ? sqrt(three) : FAR; ok = x * 0.001 < 101.0;",
    "highp vec2 v = vec2(three, FAR); ok = v.y * 0.001 < 101.0 * float(five == 5);",
    "highp vec2 v = vec2(three); ok = (v.yx * 40000.0).x / 120000.0 < 1.01;",
    "highp mat2 m = mat2(three); ok = (m * 40000.0)[1][1] / 120000.0 < 1.01;",
    "highp int i = odd; ok = float(i) - 4096.0 == 1.0;",
    "highp int i = five; ok = i * 20000 / 10000 == 10;",
    "highp float x = float(five == 5); x = x * 90000.0 / 45000.0; float y = x; ok = y == 2.0;",
    "ok = abs(third(three) - 1.0) < 0.01;",
    "struct S { highp float x; }; ok = S(three).x * 40000.0 / 120000.0 < 1.01;",
    "int n = 0; for (int i = 0; i < BIG - 34460; i++) { n++; if (i == 9) break; } ok = n == 10;",
];

#[test]
fn no_operation_loses_its_precise_operand() {
    let versions = [("", "gl_FragColor"), ("#version 300 es\nout mediump vec4 color;", "color")];
    for (program, (header, color)) in PROGRAMS.iter().flat_map(|it| versions.map(|v| (it, v))) {
        let fragment = format!(
            "{header} precision mediump float; {NUMBERS}
            void main() {{ bool ok; {program} {color} = vec4(!ok, ok, 0, 1); }}"
        );
        let case =
            covering(&fragment).with("three", &[3.]).with("five", &[5.]).with("odd", &[4097.]);
        for how in [TranslateOptions::default(), optimized()] {
            let color = case.draw_on_gl(Target::Essl, &how).color();
            assert_eq!(color, GREEN, "with -O {}: {header}\n{program}", how.optimize);
        }
    }
}

#[test]
fn a_switch_compares_at_the_precision_of_its_selector() {
    let fragment = format!(
        "{ESSL_300}uniform mediump int five; out vec4 color;
        void main() {{ int n = five; switch (n) {{ case 65541: break; default: color = vec4(0, 1, 0, 1); }} }}"
    );
    let case = covering(&fragment).with("five", &[5.]);
    assert_eq!(case.draw_on_gl(Target::Essl, &optimized()).color(), GREEN);
}

fn essl(source: &str, how: &TranslateOptions) -> String {
    let output = compile(source, Stage::Fragment).translate(Target::Essl, how).unwrap();
    let text = output.text().unwrap().to_owned();
    compile(&text, Stage::Fragment);
    text
}

#[test]
fn a_subscript_of_essl_100_is_widened_with_no_variable() {
    let source = "uniform lowp vec4 list[3000];
        void main() { for (int i = 0; i < 3; i++) gl_FragColor += list[i * 1049 + 1]; }";
    let text = essl(source, &TranslateOptions::default());
    assert!(
        text.contains("const int _1 = 0;") && text.contains("float(i * 1049 + 1 + _1)"),
        "{text}"
    );
}

#[test]
fn a_parameter_that_widens_a_sampler_stays() {
    let source = format!(
        "{ESSL_300}uniform lowp sampler2D map; out vec4 color;
        vec4 read(highp sampler2D s) {{ return texture(s, vec2(0)); }}
        void main() {{ color = read(map); }}"
    );
    assert!(essl(&source, &optimized()).contains("highp sampler2D s"));
}
