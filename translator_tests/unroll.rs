//! The marker that flags loops, and what the unrolled loops draw.

use chamfer::{Options, Shader, Spec, Stage, Target, TranslateOptions, Unroll};
use rspirv::spirv::Op;

use crate::support::draw::{covering, first_texel};
use crate::support::shader::{ESSL_300, codes, compile, text_of};
use crate::support::spirv::module_of;

fn source(body: &str) -> String {
    format!(
        "precision highp float;
        struct Layer {{ sampler2D maps[2]; float weights[2]; }};
        uniform sampler2D maps[4]; uniform Layer layers[2]; uniform int zero, one;
        float red(sampler2D map) {{ return texture2D(map, vec2(0.01)).r; }}
        float total() {{ float sum = 0.0; {body} return sum; }}
        void main() {{ gl_FragColor = vec4(total(), 0, 0, 1); }}"
    )
}

fn with(change: impl FnOnce(&mut Options)) -> Options {
    let mut options = Options::default();
    change(&mut options);
    options
}

/// Whether each `for` is flagged, in the order of the text.
#[track_caller]
fn flags(source: &str, options: &Options) -> Vec<bool> {
    let tree = text_of(&Shader::compile(source, Stage::Fragment, options).unwrap(), Target::Tree);
    let loops = tree.lines().map(str::trim).filter(|line| ["for", "for unroll"].contains(line));
    loops.map(|line| line == "for unroll").collect()
}

const OVER_I: &str = "for (int i = 0; i < 2; i++)";
const OVER_J: &str = "for (int j = 0; j < 2; j++)";
const OVER_X: &str = "for (float x = 0.0; x < 2.0; x++)";

#[test]
fn a_loop_is_flagged_when_its_index_picks_a_sampler() {
    let cases: [(String, &[bool]); 8] = [
        (format!("{OVER_I} sum += red(maps[i]);"), &[true]),
        (format!("{OVER_I} sum += red(maps[3 - 2 * i]);"), &[true]),
        (format!("{OVER_I} sum += red(layers[i].maps[0]);"), &[true]),
        (format!("{OVER_I} sum += red(layers[0].maps[i]);"), &[true]),
        (format!("{OVER_I} sum += layers[i].weights[i] * red(maps[1]);"), &[false]),
        (format!("{OVER_I} {OVER_J} sum += red(maps[i]);"), &[true, false]),
        (format!("{OVER_I} {OVER_J} sum += red(maps[j]);"), &[false, true]),
        (format!("{OVER_I} {OVER_J} sum += red(layers[i].maps[j]);"), &[true, true]),
    ];
    for (body, expected) in cases {
        assert_eq!(flags(&source(&body), &Options::default()), expected, "{body}");
    }
}

#[test]
fn integer_index_flags_every_limited_loop_with_an_integer() {
    let options = with(|it| it.unroll = Unroll::IntegerIndex);
    assert_eq!(flags(&source(&format!("{OVER_I} {OVER_X} sum += x;")), &options), [true, false]);
}

#[test]
fn a_float_index_may_pick_a_sampler_only_on_request() {
    let source = source(&format!("{OVER_X} sum += red(maps[int(x)]);"));
    let errors = Shader::compile(&source, Stage::Fragment, &Options::default()).unwrap_err();
    assert_eq!(codes(&errors), ["float-sampler-index"]);

    let options = with(|it| it.allow_float_sampler_index = true);
    assert_eq!(flags(&source, &options), [true]);
    let draw = covering(&source).with("maps[0]", &[1., 2.]).plan(&options, &Default::default());
    assert_eq!(draw.picture().color()[0], first_texel(1) + first_texel(2));
}

#[test]
fn without_appendix_a_other_loops_are_left_alone() {
    let loops = "for (int i = 0; i < one; i++) {} for (int i = 0; i < 2; i++) i++;";
    let options = with(|it| (it.spec, it.unroll) = (Some(Spec::Gles2), Unroll::IntegerIndex));
    assert_eq!(flags(&source(&format!("{loops} {OVER_I} {{}}")), &options), [false, false, true]);

    let source = format!("{ESSL_300} uniform int one; void main() {{ {loops} {OVER_I} {{}} }}");
    assert_eq!(flags(&source, &with(|it| it.unroll = Unroll::IntegerIndex)), [false, false, true]);
}

#[test]
fn unrolled_loops_keep_their_jumps() {
    let over_all = "for (int i = 0; i < 4; i++)";
    let cases: [(&str, &[u32]); 5] = [
        ("if (i > one) break; sum += red(maps[i]);", &[0, 1]),
        ("if (i == one) continue; sum += red(maps[i]);", &[0, 2, 3]),
        ("if (i == zero) continue; if (i > one + 1) break; sum += red(maps[i]);", &[1, 2]),
        ("sum += red(maps[3 - i]); if (i == one) return sum;", &[3, 2]),
        (
            "for (int j = 0; j < 4; j++) { if (j > one) break; if (j == i) sum += red(maps[i]); }",
            &[0, 1],
        ),
    ];
    // Their first texels are 1, 2, 4 and 8, so that a sum says which were read.
    let seeds = [25, 50, 100, 200];
    for (body, read) in cases {
        let case = covering(&source(&format!("{over_all} {{ {body} }}")));
        let color = case.with("maps[0]", &seeds.map(f64::from)).draw_everywhere().color();
        assert_eq!(
            color[0],
            read.iter().map(|&at| first_texel(seeds[at as usize])).sum::<u8>(),
            "{body}"
        );
    }
}

fn count(source: &str, op: Op) -> usize {
    let module = module_of(&compile(source, Stage::Fragment));
    module.all_inst_iter().filter(|it| it.class.opcode == op).count()
}

#[test]
fn a_flagged_loop_leaves_no_loop_and_no_switch() {
    let source = source(&format!("{OVER_I} {OVER_J} sum += red(layers[i].maps[j]);"));
    assert_eq!([Op::LoopMerge, Op::Switch].map(|op| count(&source, op)), [0, 0]);
}

#[test]
fn a_loop_too_long_to_unroll_picks_its_sampler_with_a_switch() {
    let body = "for (int i = 0; i < 3000; i++) if (i == 2500 * one) sum = red(maps[i / 1000]);";
    assert_eq!([Op::LoopMerge, Op::Switch].map(|op| count(&source(body), op)), [1, 1]);
    let color =
        covering(&source(body)).with("maps[0]", &[1., 2., 3., 4.]).draw_everywhere().color();
    assert_eq!(color[0], first_texel(3));
}

#[test]
fn nested_loops_cannot_multiply_without_bound() {
    let loops: String =
        ('a'..='l').map(|it| format!("for (int {it} = 0; {it} < 9; {it}++)")).collect();
    let body = format!("{loops} sum += red(maps[a + b + c + d + e + f + g + h + i + j + k + l]);");
    let shader = compile(&source(&body), Stage::Fragment);
    let module = shader.translate(Target::Spirv, &TranslateOptions::default()).unwrap();
    assert!(module.words().unwrap().len() < 1 << 20);
}
