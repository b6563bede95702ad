//! The optimiser on the native language.

use chamfer::{
    EsslVersion, GlslVersion, Options, Shader, Spec, Stage, Target, TranslateOptions, Unroll,
};

use crate::optimize::robustness::seeds;
use crate::support::generate::{COMPUTE_WORDS, compute_shader};
use crate::support::run::{Run, Via};
use crate::support::run_on_gl::on_gl;
use crate::support::shader::{optimized, text_of};

const GLSL_460: Target = Target::Glsl(GlslVersion::V460);

#[test]
fn random_compute_shaders_leave_the_same_memory_on_every_target() {
    let words: Vec<_> = (0..COMPUTE_WORDS as u32).map(|at| at * 7).collect();
    for seed in seeds(0..3) {
        let run = Run::dispatching(&compute_shader(seed), &words);
        let expected = run.results(Via::Spirv);
        assert_ne!(expected, words, "{}", run.text());
        assert_eq!(run.results(Via::Wgsl), expected, "WGSL of\n{}", run.text());
        let essl = Target::EsslVersion(EsslVersion::V310);
        for (target, how) in [(essl, TranslateOptions::default()), (GLSL_460, optimized())] {
            let text = run.translated(target, &how).unwrap();
            let found = on_gl(&[&text]).unwrap_or_else(|log| panic!("{log}\n{}", text.text()));
            assert_eq!(found.concat(), expected, "{}\nfrom\n{}", text.text(), run.text());
        }
    }
}

/// The optimised text of a compute shader with this `main`.
fn optimized_text(body: &str) -> String {
    let source = format!(
        "#version 460
        layout(local_size_x = 8) in;
        layout(std430) buffer Memory {{ coherent int flag; double wide; int words[]; }};
        void main() {{ {body} }}"
    );
    Run::dispatching(&source, &[]).translated(GLSL_460, &optimized()).unwrap().text()
}

#[test]
fn a_loop_that_only_waits_for_a_store_stays() {
    let text = optimized_text("while (flag == 0) {} words[0] = 1;");
    assert!(text.contains("flag == 0") || text.contains("flag != 0"), "{text}");
}

#[test]
fn a_vote_is_taken_again_once_some_invocations_have_left() {
    let text = optimized_text(
        "bool is_odd = (gl_LocalInvocationIndex & 1u) == 1u;
        words[0] = int(anyInvocation(is_odd));
        if (is_odd) return;
        words[1] = int(anyInvocation(is_odd));",
    );
    assert_eq!(text.matches("anyInvocation").count(), 2, "{text}");
}

#[test]
fn doubles_and_bit_functions_fold_as_the_device_computes_them() {
    let body = "
        double third = 1.0lf; third /= 3.0lf;
        dmat2 turn = dmat2(third, 2, 3, 4); turn *= turn;
        int bits = -1000;
        uvec2 halves = unpackDouble2x32(turn[0][0] * 1.0lf);
        words[0] = int(halves.x); words[1] = int(halves.y);
        words[2] = bitfieldExtract(bits, 3, 9) + findMSB(bits) + bitCount(bits);
        words[3] = bitfieldInsert(bitfieldReverse(bits), 5, 4, 3);";
    let text = optimized_text(body);
    assert!(
        !["unpackDouble", "bitfield", "dmat2"].iter().any(|name| text.contains(name)),
        "{text}"
    );

    // `results` compares those constants with what the device makes of the code.
    let source = format!(
        "#version 450
        layout(local_size_x = 1) in;
        layout(std430) buffer Memory {{ int words[]; }};
        void main() {{ {body} }}"
    );
    let high_word = ((1.0_f64 / 9.0 + 6.0).to_bits() >> 32) as u32;
    assert_eq!(Run::dispatching(&source, &[0; 4]).results(Via::Spirv)[1], high_word);
}

#[test]
fn unrolling_does_not_multiply_a_large_array() {
    let source = "#version 450
        uniform int n;
        void main() { for (int i = 0; i < 32; i++) { vec4 a[65536]; a[n].x = i; gl_Position += a[i]; } }";
    let mut options = Options::for_spec(Spec::OpenGl);
    options.unroll = Unroll::IntegerIndex;
    let shader = Shader::compile(source, Stage::Vertex, &options).unwrap();
    let text = text_of(&shader, Target::Glsl(GlslVersion::V460));
    assert_eq!(text.matches("[65536]").count(), 1, "{text}");
}
