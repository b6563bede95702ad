//! The shaders in `programs/` check their own results on the driver.
//!
//! Each is the inside of a fragment shader that defines `void test()`. `CHECK(condition)` notes
//! the first line on which a condition fails, and that number comes back as the pixel.

use crate::support::draw::{Case, GREEN, covering};
use crate::support::files_in;

/// The whole shader for a file. Names that end in `.100.frag` are ESSL 1.00.
pub fn shader_of(name: &str, text: &str) -> String {
    let (version, color) = match name.ends_with(".100.frag") {
        true => ("#version 100", "#define color gl_FragColor"),
        false => ("#version 300 es", "out highp vec4 color;"),
    };
    format!(
        "{version}\n{color}
        precision highp float; precision highp int;
        uniform int zero, one;
        int failed = -1;
        #define CHECK(condition) if (!(condition) && failed <= 0) failed = __LINE__; else if (failed < 0) failed = 0
        #define NEAR(a, b) (distance(a, b) < 0.005)
        #line 1\n{text}
        void main() {{
            test();
            color = failed == 0 ? vec4(0, 1, 0, 1) : vec4(float(failed) / 255.0, 0, 0, 1);
        }}"
    )
}

pub fn cases() -> impl Iterator<Item = (String, Case)> {
    let case = |(name, text): (String, String)| {
        let case = covering(&shader_of(&name, &text));
        (name, case.with("first", &[1.0]).with("second", &[2.0]))
    };
    files_in("translator_tests/programs").into_iter().map(case)
}

#[test]
fn every_check_holds() {
    for (name, case) in cases() {
        let color = case.draw_everywhere().color();
        assert_eq!(color, GREEN, "{name} fails on line {}", color[0]);
    }
}

#[test]
fn a_failed_check_gives_its_line() {
    let text = "void test() {\nCHECK(one == 1);\nCHECK(one == 2);\nCHECK(one == 3);\n}";
    assert_eq!(covering(&shader_of("", text)).draw().color(), [3, 0, 0, 255]);
}
