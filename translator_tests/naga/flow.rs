//! Control flow that these targets cannot take as it is.

use chamfer::{Stage, Target, TranslateOptions};
use naga::back::spv;

use super::read_wgsl;
use crate::limits::{lines, nest, on_a_small_stack, shader};
use crate::programs::shader_of;
use crate::support::draw::{GREEN, covering};
use crate::support::shader::{codes, compile, optimized, text_of};

fn deepest_indent(text: &str) -> usize {
    text.lines().map(|line| (line.len() - line.trim_start().len()) / 4).max().unwrap()
}

#[test]
fn a_discard_in_a_callee_ends_the_callers_loops() {
    let source = "precision highp float; float trips;
        void step() { trips++; if (trips > 2.5) discard; }
        void main() {
            for (int i = 0; i < 10; i++) for (int j = 0; j < 10; j++) step();
            gl_FragColor = vec4(trips / 255.0);
        }";
    // The pixel goes on after a `discard`. Without the statement, it also shows how far.
    let wgsl = text_of(&compile(source, Stage::Fragment), Target::Wgsl).replace("discard;", "");
    let (module, info) = read_wgsl(&wgsl.replace("fragment_main", "main"));
    let mut draw = covering(source).plan_by_wgsl(&TranslateOptions::default());
    draw.fragment = spv::write_vec(&module, &info, &spv::Options::default(), None).unwrap();
    assert_eq!(draw.picture().color(), [3; 4]);
}

#[test]
fn long_chains_are_flattened_and_choose_as_before() {
    const LINKS: usize = 70;
    let arms = lines(LINKS, |at| match at {
        3 => "if (i == 3) continue; else ".into(),
        66 => "if (i == 66) { if (one == 1) { sum = -sum; break; } } else ".into(),
        _ => format!("if (i == {at}) sum += {at}; else "),
    });
    let choice = lines(LINKS, |at| format!("n == {at} ? {} : ", at * 2));
    let all = (0..LINKS).fold("true".into(), |rest, at| format!("n != {at} && ({rest})"));
    let text = format!(
        "int twice(int n) {{ return {choice} -1; }}
        bool is_past(int n) {{ return {all}; }}
        void test() {{
            int sum = 0, trips = 0;
            for (int i = zero; i < 80; i++) {{ {arms} sum = 0; trips++; }}
            CHECK(sum == 3 - 65 * 66 / 2 && trips == 65);
            CHECK(twice(one * 69) == 138 && twice(one) == 2 && twice(-one) == -1);
            CHECK(is_past(one * 70) && !is_past(one * 5));
        }}"
    );
    let source = shader_of("", &text);
    for how in [TranslateOptions::default(), optimized()] {
        let wgsl = compile(&source, Stage::Fragment).translate(Target::Wgsl, &how).unwrap();
        assert!(deepest_indent(wgsl.text().unwrap()) < 16);
        assert_eq!(covering(&source).plan_by_wgsl(&how).picture().color(), GREEN);
    }
}

#[test]
fn what_cannot_be_flattened_is_refused_past_wgsls_limit() {
    let refusal = |depth: usize| {
        let source = shader("", &nest(depth, "if (c) { ", "", " x += u; }"));
        let shader = compile(&source, Stage::Fragment);
        shader.translate(Target::Wgsl, &TranslateOptions::default()).err().map(|it| codes(&it)[0])
    };
    assert_eq!(on_a_small_stack(|| [62, 63].map(refusal)), [None, Some("target-limit")]);
}

#[test]
fn a_function_with_more_parameters_than_wgsl_allows_is_refused() {
    let parameters = lines(128, |at| format!("sampler2D s{at}, "));
    let globals = format!("uniform sampler2D s; void f({parameters} int last) {{}}");
    let source = shader(&globals, &format!("f({} 0);", "s, ".repeat(128)));
    let errors = compile(&source, Stage::Fragment).translate(Target::Wgsl, &Default::default());
    assert_eq!(codes(&errors.unwrap_err()), ["target-limit"]);
}

#[test]
fn a_loop_with_no_exit_gets_the_one_that_wgsl_wants() {
    let mut how = TranslateOptions::default();
    how.optimize = true;
    how.safety.bound_loops = false;
    let endless = compile(&shader("", "int i = 0; while (i == 0) x += u;"), Stage::Fragment);
    let wgsl = endless.translate(Target::Wgsl, &how).unwrap();
    assert!(wgsl.text().unwrap().contains("break if false"), "{wgsl:?}");
}
