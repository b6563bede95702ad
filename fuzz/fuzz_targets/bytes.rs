//! Any bytes into the front end and the language server.

#![no_main]

use chamfer::Shader;
use chamfer_fuzz::{ask_as_an_editor, check_translations, choices, options, stages};

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (text, mut rng) = (String::from_utf8_lossy(input), choices(input));
    let options = options(&text, &mut rng);
    let stage = *rng.choice(stages(&text)).unwrap();
    let _ = chamfer::preprocess(&text, stage, &options);
    let diagnostics = match Shader::compile(&text, stage, &options) {
        Ok(shader) => {
            let _ = shader.reflect();
            check_translations(&shader, &options, &mut rng, |to, how| shader.translate(to, how));
            shader.warnings().clone()
        }
        Err(errors) => errors,
    };
    ask_as_an_editor(&text, stage, &mut rng);
    assert_eq!(diagnostics.info_log().lines().count(), diagnostics.len());
    for diagnostic in &diagnostics {
        let related = diagnostic.related.iter().map(|related| related.location);
        let fix = diagnostic.fix.iter().map(|fix| fix.location);
        for at in related.chain(fix).chain([diagnostic.location]) {
            assert!(text.get(at.start as usize..at.end as usize).is_some(), "{diagnostic:?}");
        }
    }
});
