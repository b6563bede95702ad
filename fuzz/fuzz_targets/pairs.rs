//! Pairs into the linker. An input is a vertex shader, a line `//FRAGMENT`, and a fragment shader.

#![no_main]

use chamfer::{FeedbackMode, LinkOptions, Program, Shader, Stage};
use chamfer_fuzz::{check_translations, choices, is_valid, mutate_tokens, options};
use fastrand::Rng;

const DIVIDER: &str = "//FRAGMENT";

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (text, mut rng) = (String::from_utf8_lossy(input), choices(input));
    let Some((vertex, fragment)) = text.split_once(DIVIDER) else { return };
    let options = options(vertex, &mut rng);
    let Ok(vertex) = Shader::compile(vertex, Stage::Vertex, &options) else { return };
    let Ok(fragment) = Shader::compile(fragment.trim_start(), Stage::Fragment, &options) else {
        return;
    };
    let Ok(program) = Program::link(&vertex, &fragment, &link_options(&vertex, &mut rng)) else {
        return;
    };
    program.reflect();
    for shader in [&vertex, &fragment] {
        let translate = |to, how: &_| program.translate(shader.stage(), to, how);
        check_translations(shader, &options, &mut rng, translate);
    }
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, room: usize, seed: u32| {
    mutate_tokens(data, size, room, seed, |text| {
        text.split_once(DIVIDER).is_some_and(|(vertex, fragment)| {
            is_valid(vertex, Stage::Vertex) && is_valid(fragment.trim_start(), Stage::Fragment)
        })
    })
});

/// Binds some of the attributes and captures some of the varyings.
fn link_options(vertex: &Shader, rng: &mut Rng) -> LinkOptions {
    let mut options = LinkOptions::default();
    let Ok(reflection) = vertex.reflect() else { return options };
    for attribute in reflection.attributes {
        options
            .attribute_locations
            .extend((rng.u8(..4) == 0).then(|| (attribute.name, rng.u32(..18))));
    }
    let captured = reflection.varyings.into_iter().filter(|_| rng.u8(..6) == 0);
    options.feedback_varyings = captured.map(|it| it.name).collect();
    if rng.bool() {
        options.feedback_mode = FeedbackMode::Separate;
    }
    options
}
