//! Valid shaders, changed token by token, through every pass and back end.

#![no_main]

use chamfer::{Shader, Stage};
use chamfer_fuzz::{check_translations, choices, is_valid, mutate_tokens, options};

const STAGES: [Stage; 2] = [Stage::Vertex, Stage::Fragment];

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (text, mut rng) = (String::from_utf8_lossy(input), choices(input));
    let options = options(&text, &mut rng);
    for shader in STAGES.iter().flat_map(|&stage| Shader::compile(&text, stage, &options)) {
        let _ = shader.reflect();
        check_translations(&shader, &options, &mut rng, |to, how| shader.translate(to, how));
    }
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, room: usize, seed: u32| {
    mutate_tokens(data, size, room, seed, |text| STAGES.iter().any(|&it| is_valid(text, it)))
});
