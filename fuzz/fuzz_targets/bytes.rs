//! Any bytes into the front end.

#![no_main]

use chamfer::analysis::{Conditions, Survey, version_line};
use chamfer::{Options, Shader, Stage};
use chamfer_fuzz::{check_translations, choices, options};
use fastrand::Rng;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    let (text, mut rng) = (String::from_utf8_lossy(input), choices(input));
    let options = options(&text, &mut rng);
    let stage = if rng.bool() { Stage::Vertex } else { Stage::Fragment };
    let _ = chamfer::preprocess(&text, stage, &options);
    let diagnostics = match Shader::compile(&text, stage, &options) {
        Ok(shader) => {
            let _ = shader.reflect();
            check_translations(&shader, &options, &mut rng, |to, how| shader.translate(to, how));
            shader.warnings().clone()
        }
        Err(errors) => errors,
    };
    ask_as_an_editor(&text, stage, &options, &mut rng);
    assert_eq!(diagnostics.info_log().lines().count(), diagnostics.len());
    for diagnostic in &diagnostics {
        let related = diagnostic.related.iter().map(|it| it.location);
        let fix = diagnostic.fix.iter().map(|it| it.location);
        for at in related.chain(fix).chain([diagnostic.location]) {
            assert!(text.get(at.start as usize..at.end as usize).is_some(), "{diagnostic:?}");
        }
    }
});

fn ask_as_an_editor(text: &str, stage: Stage, options: &Options, rng: &mut Rng) {
    let mut conditions = Conditions::new(&text[..version_line(text).unwrap_or(0)], stage, options);
    conditions.read(text, &mut |conditions, word| {
        conditions.read(&text[..word.end.min(text.floor_char_boundary(200))], &mut |_, _| {});
    });
    let survey = Survey::of(text, stage, options, &[]);
    survey.outline();
    assert!(survey.inactive().all(|range| text.get(range).is_some()));
    let guide = survey.guide();
    for offset in (0..4).map(|_| text.floor_char_boundary(rng.usize(..=text.len()))) {
        guide.describe(offset);
        guide.call_at(offset);
        guide.objection(offset, "other");
        let names = guide.references(offset).into_iter().chain(guide.definition(offset));
        assert!({ names }.all(|range| text.get(range).is_some()));
    }
    guide.completions(text.floor_char_boundary(rng.usize(..=text.len())));
}
