//! The ESSL that Chamfer writes is ESSL that it accepts, or the translation is refused.

use chamfer::{Options, Shader, Stage, Target, TranslateOptions, Unroll};
use fastrand::Rng;

use crate::limits::{call_chain, lines, nest, on_a_small_stack, shader};
use crate::support::corpus::corpus;
use crate::support::mutate::mutate;
use crate::support::shader::{ESSL_300, codes, optimized, options, stage_of};
use crate::support::{files_in, generate};

/// Whether the shader was translated, without and with `-O`. If so, the text must be valid.
#[track_caller]
fn is_translated(shader: &Shader, options: &Options) -> [bool; 2] {
    let mut options = options.clone();
    options.allow_float_sampler_index = true;
    [TranslateOptions::default(), optimized()].map(|how| {
        let output = match shader.translate(Target::Essl, &how) {
            Ok(output) => output,
            Err(errors) if codes(&errors) == ["target-limit"] => return false,
            Err(errors) => panic!("{errors}"),
        };
        let text = output.text().unwrap();
        if let Err(errors) = Shader::compile(text, shader.stage(), &options) {
            panic!("with -O {}: {errors}\n{text:.4000}", how.optimize);
        }
        true
    })
}

#[test]
fn random_shaders_and_mutants_give_valid_essl() {
    let mut sources = files_in("shaders");
    sources.extend((0..20).map(|seed| ("random.frag".into(), generate::shader(seed))));
    let mut rng = Rng::with_seed(11);
    let mut valid = 0;
    for (name, source) in sources {
        let mutants: Vec<_> = (0..40).map(|_| mutate(&source, &mut rng).0).collect();
        for text in mutants.into_iter().chain([source]) {
            let mut options = options();
            options.unroll = if rng.bool() { Unroll::IntegerIndex } else { Unroll::SamplerIndex };
            if let Ok(shader) = Shader::compile(&text, stage_of(&name), &options) {
                assert_eq!(is_translated(&shader, &options), [true; 2], "{text}");
                valid += 1;
            }
        }
    }
    assert!(valid > 50, "only {valid} mutants are valid");
}

#[test]
#[ignore = "needs CHAMFER_CASES: a file of requests for `chamfer batch`, each with one shader"]
fn a_corpus_gives_valid_essl() {
    let mut refused = Vec::new();
    for case in corpus() {
        if case.compile().is_ok_and(|it| is_translated(&it, &case.options()) != [true; 2]) {
            refused.push(case.id);
        }
    }
    assert_eq!(refused, [""; 0]);
}

fn old_shader(globals: &str, body: &str) -> String {
    format!("precision mediump float; uniform float u; {globals} void main() {{ {body} }}")
}

/// A shader that grows with a number, the largest number that is valid, and whether the text
/// must then still be written.
type Growing = (fn(usize) -> String, usize, bool);

#[rustfmt::skip]
const NEAR_A_LIMIT: [Growing; 11] = [
    (|n| shader("", &format!("x = {}u;", lines(n, |at| format!("int(u) == {at} ? u * u : ")))), 230, true),
    (|n| shader("", &format!("x = float({});", nest(n, "sin(u) > u && (", "c", ")"))), 230, true),
    (|n| shader("", &format!("x = {}u;", "c ? x++ : ".repeat(n))), 250, false),
    (|n| shader("", &nest(n, "while (c) ", "x = sqrt(x * x + u * u) / float(int(u) / int(x));", "")), 122, false),
    (|n| shader("", &nest(n, "if (c) x = u; else ", "{ float a[2]; x = a[int(u)]; }", "")), 124, false),
    (call_chain, 256, true),
    // With so many exits and an output that needs a temporary, the body becomes one more function.
    (|n| call_chain(n).replace("void main() {", &format!("out vec2 v; void main() {{ v.yx[int(u)] = u; {}", "if (c) return;".repeat(1100))).replace("out float x", "float x"), 256, false),
    (|n| shader(&format!("uniform A {{ vec4 a[{n}]; }}; uniform B {{ vec4 b[{n}]; }};"), "x = float(a == b || a != b);"), 4096, true),
    (|n| old_shader("uniform sampler2D s[4];", &format!("for (int i = 0; i < {n}; i++) {{ vec4 a[4000]; a[i] = texture2D(s[i / 99], vec2(u)); gl_FragColor += a[1]; }}")), 320, false),
    (|n| old_shader(&format!("uniform struct {{ float a; }} {0}; uniform float {1};", "q".repeat(n), "_1".repeat(n / 2)), ""), 256, true),
    (|n| old_shader("uniform vec4 a[2];", &format!("for (int i = 1; i < 3; i++) gl_FragColor = a[{}];", nest(n, "i / (", "i", ")"))), 12, false),
];

#[test]
fn a_shader_near_a_limit_gives_valid_essl_or_none() {
    on_a_small_stack(|| {
        for (at, (source, most, is_written)) in NEAR_A_LIMIT.into_iter().enumerate() {
            for count in [most / 4, most / 2, most - 1, most] {
                println!("shape {at} at {count}");
                let shader = Shader::compile(&source(count), Stage::Fragment, &options()).unwrap();
                let outcome = is_translated(&shader, &options());
                assert!(outcome == [true; 2] || !is_written && count > most / 4);
            }
        }
    });
}

#[test]
fn a_refusal_names_the_limit() {
    let source = format!(
        "{ESSL_300}uniform bool c; out float x; void main() {{ x = {}0.0; }}",
        "c ? x++ : ".repeat(200)
    );
    let shader = Shader::compile(&source, Stage::Fragment, &options()).unwrap();
    let errors = shader.translate(Target::Essl, &TranslateOptions::default()).unwrap_err();
    assert!(errors[0].message.contains("deep"), "{errors}");
}
