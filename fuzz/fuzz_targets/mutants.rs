//! Valid shaders, changed token by token, through every pass and back end.

#![no_main]

use chamfer::Shader;
use chamfer_fuzz::{
    check_translations, choices, is_valid_in_some_stage, mutate_tokens, options, stages,
};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (text, mut rng) = (String::from_utf8_lossy(input), choices(input));
    let options = options(&text, &mut rng);
    for shader in stages(&text).iter().flat_map(|&stage| Shader::compile(&text, stage, &options)) {
        let _ = shader.reflect();
        check_translations(&shader, &options, &mut rng, |to, how| shader.translate(to, how));
    }
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, room: usize, seed: u32| {
    mutate_tokens(data, size, room, seed, is_valid_in_some_stage)
});
