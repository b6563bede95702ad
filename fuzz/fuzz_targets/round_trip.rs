//! The ESSL that Chamfer writes is valid input, also where the source is near a limit.

#![no_main]

use chamfer::{Shader, Target, TranslateOptions};
use chamfer_fuzz::{choices, is_valid_in_some_stage, mutate_tokens, options, read_back, stages};
use fastrand::Rng;

/// The limits on nesting and on names are near this.
const MOST_REPEATS: usize = 260;
const LONGEST_REPEATED: usize = 40;
const TRIES: usize = 32;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (text, mut rng) = (String::from_utf8_lossy(input), choices(input));
    let options = options(&text, &mut rng);
    let mut how = TranslateOptions::default();
    how.emulate_draw_id = rng.bool();
    how.naming.prefix = rng.choice(["", "", "_u", "c", "web"]).unwrap().into();
    for shader in stages(&text).iter().flat_map(|&stage| Shader::compile(&text, stage, &options)) {
        for optimize in [false, true] {
            how.optimize = optimize;
            if let Ok(output) = shader.translate(Target::Essl, &how) {
                read_back(output.text().unwrap(), shader.stage(), &options);
            }
        }
    }
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, room: usize, seed: u32| {
    let wanted = is_valid_in_some_stage;
    let mut rng = Rng::with_seed(seed.into());
    let tries = if size > 0 && rng.bool() { TRIES } else { 0 };
    let mut grown = (0..tries).map(|_| with_a_repeat(&data[..size], &mut rng));
    let most = room.min(data.len());
    match grown.find(|text| text.len() <= most && str::from_utf8(text).is_ok_and(wanted)) {
        Some(text) => {
            data[..text.len()].copy_from_slice(&text);
            text.len()
        }
        None => mutate_tokens(data, size, room, seed, wanted),
    }
});

/// Repeating `c ? a :`, `if (c)` or a letter of a name takes a shader towards a limit.
fn with_a_repeat(text: &[u8], rng: &mut Rng) -> Vec<u8> {
    let (before, rest) = text.split_at(rng.usize(..text.len()));
    let piece = &rest[..rng.usize(1..=LONGEST_REPEATED).min(rest.len())];
    [before, &piece.repeat(rng.usize(1..MOST_REPEATS)), rest].concat()
}
