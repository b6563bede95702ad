//! Programs into the linker. An input is a vertex shader, and then each other stage after a line
//! such as `//FRAGMENT` or `//TESS_CONTROL`.

#![no_main]

use chamfer::{FeedbackMode, LinkOptions, Program, Shader, Stage};
use chamfer_fuzz::{check_translations, choices, is_valid, mutate_tokens, options};
use fastrand::Rng;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (text, mut rng) = (String::from_utf8_lossy(input), choices(input));
    let options = options(&text, &mut rng);
    let compile = |(stage, source)| Shader::compile(source, stage, &options);
    let Ok(shaders) = split(&text).into_iter().map(compile).collect::<Result<Vec<_>, _>>() else {
        return;
    };
    let shaders: Vec<_> = shaders.iter().collect();
    let Ok(program) = Program::link_stages(&shaders, &link_options(&shaders, &mut rng)) else {
        return;
    };
    program.reflect();
    for shader in shaders {
        let translate = |to, how: &_| program.translate(shader.stage(), to, how);
        check_translations(shader, &options, &mut rng, translate);
    }
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, room: usize, seed: u32| {
    mutate_tokens(data, size, room, seed, |text| {
        split(text).into_iter().all(|(stage, source)| is_valid(source, stage))
    })
});

/// The stages that have any text, the last first.
fn split(mut text: &str) -> Vec<(Stage, &str)> {
    let mut parts = Vec::new();
    for &stage in Stage::ALL.iter().rev() {
        if let Some((before, own)) = text.split_once(&format!("//{}", stage.name().to_uppercase()))
        {
            parts.push((stage, own.trim_start()));
            text = before;
        }
    }
    parts.push((Stage::Vertex, text));
    parts.retain(|(_, source)| !source.is_empty());
    parts
}

/// Binds some of the attributes and captures some of the varyings.
fn link_options(shaders: &[&Shader], rng: &mut Rng) -> LinkOptions {
    let mut options = LinkOptions::default();
    options.separable = rng.u8(..4) == 0;
    let mut reflections = shaders.iter().flat_map(|shader| shader.reflect()).collect::<Vec<_>>();
    for attribute in reflections.iter().flat_map(|reflection| &reflection.attributes) {
        if rng.u8(..4) == 0 {
            options.attribute_locations.push((attribute.name.clone(), rng.u32(..18)));
        }
    }
    // What the last two stages have between them.
    reflections.truncate(2);
    let varyings = reflections.pop().unwrap_or_default().varyings;
    let captured = varyings.into_iter().filter(|_| rng.u8(..6) == 0);
    options.feedback_varyings = captured.map(|varying| varying.name).collect();
    if rng.bool() {
        options.feedback_mode = FeedbackMode::Separate;
    }
    options
}
