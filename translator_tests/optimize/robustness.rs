//! Random shaders, and those that are made to blow up an optimiser.

use std::env;
use std::ops::Range;

use chamfer::{Options, Shader, Stage, Target, TranslateOptions, Unroll};

use crate::support::draw::{Picture, covering};
use crate::support::generate;
use crate::support::shader::{ESSL_300, optimized};
use crate::support::spirv::validate;

/// `CHAMFER_SEEDS=0..20000` runs others.
pub fn seeds(usual: Range<u64>) -> impl Iterator<Item = u64> {
    let parse = |text: String| {
        let (first, end) = text.split_once("..").expect("CHAMFER_SEEDS is FIRST..END");
        first.parse().unwrap()..end.parse().unwrap()
    };
    env::var("CHAMFER_SEEDS").map_or(usual, parse).inspect(|seed| println!("seed {seed}"))
}

#[test]
fn random_shaders_draw_the_same_when_optimised() {
    let mut varied = 0;
    for seed in seeds(0..40) {
        let picture = covering(&generate::shader(seed)).draw();
        varied += u32::from((1..16).any(|at| picture.at(at, at) != picture.at(0, 0)));
    }
    assert!(varied > 0, "no picture depends on its pixel");
}

#[test]
fn random_shaders_draw_the_same_as_text() {
    for seed in seeds(100..112) {
        covering(&generate::shader(seed)).draw_everywhere();
    }
}

/// Mesa's OpenGL ES computes `mediump` in 16 bits.
#[test]
fn random_shaders_keep_their_precision_as_essl() {
    for seed in seeds(200..230) {
        let case = covering(&generate::shader(seed));
        let expected = case.plan(&case.options().unwrap(), &TranslateOptions::default()).picture();
        let pixels =
            |picture: &Picture| [0, 5, 10, 15].map(|x| [0, 5, 10, 15].map(|y| picture.at(x, y)));
        for how in [TranslateOptions::default(), optimized()] {
            let is_same = pixels(&case.draw_on_gl(Target::Essl, &how)) == pixels(&expected);
            assert!(is_same, "with -O {}:\n{}", how.optimize, case.fragment);
        }
    }
}

#[track_caller]
fn optimized_bytes(source: &str) -> usize {
    let mut options = Options::default();
    options.unroll = Unroll::IntegerIndex;
    let shader = Shader::compile(source, Stage::Fragment, &options).unwrap();
    let module = shader.translate(Target::Spirv, &optimized()).unwrap().into_bytes();
    validate(&module);
    module.len()
}

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(line).collect()
}

fn shader(globals: &str, body: &str) -> String {
    format!("{ESSL_300}uniform float u; out float color; {globals} void main() {{ {body} }}")
}

#[test]
fn functions_that_each_call_the_last_twice_stay_small() {
    let chain = lines(60, |at| format!("float f{}(float x) {{ return f{at}(f{at}(x)); }}", at + 1));
    let globals = format!("float f0(float x) {{ return x * u; }} {chain}");
    assert!(optimized_bytes(&shader(&globals, "color = f60(u);")) < 10_000);
}

#[test]
fn ten_nested_flagged_loops_stay_within_the_budget() {
    let loops = lines(10, |at| format!("for (int i{at} = 0; i{at} < 8; i{at}++)"));
    assert!(optimized_bytes(&shader("", &format!("{loops} color = color * u + 1.0;"))) < 2 << 20);
}

#[test]
fn a_long_chain_of_nested_code_is_not_inlined_into_one() {
    let nest = "if (x > u)".repeat(20);
    let chain = lines(200, |at| format!("void f{}(float x) {{ {nest} f{at}(x - 1.0); }}", at + 1));
    let globals = format!("void f0(float x) {{ color = x; }} {chain}");
    assert!(optimized_bytes(&shader(&globals, "f200(gl_FragCoord.x);")) < 1 << 20);
}

#[test]
fn many_variables_and_many_exits_do_not_multiply() {
    let variables = lines(400, |at| format!("float v{at};"));
    let trip = lines(400, |at| format!("v{at} += u; if (v{at} > 9.0) break;"));
    let sum = lines(400, |at| format!("color += v{at};"));
    let body = format!("{variables} while (u > 0.0) {{ {trip} }} {sum}");
    assert!(optimized_bytes(&shader("", &body)) < 200_000);
}
