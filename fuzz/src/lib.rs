//! What the fuzz targets share: how an input picks its options, and what must hold of the output.

mod editor;
#[expect(dead_code, reason = "the tests use more of it")]
#[path = "../../translator_tests/support/memory.rs"]
mod memory;
#[path = "../../translator_tests/support/mutate.rs"]
mod mutate;
mod spirv_val;

use std::hash::{DefaultHasher, Hash, Hasher};

use chamfer::{
    Diagnostics, EsslVersion, Extension, GlslVersion, Options, Output, Shader, Spec, Stage, Target,
    TranslateOptions, Unroll,
};
use fastrand::Rng;

pub use self::editor::ask_as_an_editor;

/// SPIRV-Tools takes half a minute over what nested loops can unroll to.
const MOST_WORDS_VALIDATED: usize = 1 << 15;

const NATIVE_SPECS: [Spec; 3] = [Spec::Gles31, Spec::Gles32, Spec::OpenGl];

const OTHER_TARGETS: [Target; 12] = [
    Target::Glsl(GlslVersion::Compatibility),
    Target::Glsl(GlslVersion::V130),
    Target::Glsl(GlslVersion::V150),
    Target::Glsl(GlslVersion::V400),
    Target::Glsl(GlslVersion::V460),
    Target::EsslVersion(EsslVersion::V300),
    Target::EsslVersion(EsslVersion::V320),
    Target::Wgsl,
    Target::Msl,
    Target::Hlsl,
    Target::Tree,
    Target::Ir,
];

/// Choices that depend on the input alone, so that a finding can be run again.
pub fn choices(input: &[u8]) -> Rng {
    let mut hasher = DefaultHasher::new();
    input.hash(&mut hasher);
    Rng::with_seed(hasher.finish())
}

/// A browser's, unless the text is in a version that none has.
fn usual_options(text: &str) -> Options {
    if mutate::is_native(text) {
        return Options::for_spec(Spec::OpenGl);
    }
    let mut options = Options::default();
    options.extensions = Extension::ALL.to_vec();
    options
}

pub fn options(text: &str, rng: &mut Rng) -> Options {
    let mut options = usual_options(text);
    match rng.u8(..8) {
        0 | 1 if options.spec.is_none() => {
            options.spec = Some(if text.contains("300 es") { Spec::Gles3 } else { Spec::Gles2 });
        }
        2 => options = Options::for_spec(rng.choice(NATIVE_SPECS).unwrap()),
        _ => {}
    }
    if rng.bool() {
        options.unroll = Unroll::IntegerIndex;
    }
    options.allow_float_sampler_index = rng.bool();
    options
}

/// Takes a valid shader to SPIR-V, to ESSL and to one more target.
pub fn check_translations(
    shader: &Shader,
    options: &Options,
    rng: &mut Rng,
    translate: impl Fn(Target, &TranslateOptions) -> Result<Output, Diagnostics>,
) {
    let mut how = TranslateOptions::default();
    (how.optimize, how.flip_y) = (rng.bool(), rng.bool());
    let attempt = |target| {
        // A target may lack something, but naga must never find fault with what it is given.
        let check = |errors: &Diagnostics| {
            assert!(!errors.to_string().contains("naga cannot"), "{target:?}: {errors}");
        };
        translate(target, &how).inspect_err(check).ok()
    };
    if let Some(module) = attempt(Target::Spirv)
        && module.words().unwrap().len() <= MOST_WORDS_VALIDATED
    {
        spirv_val::validate(module.words().unwrap());
    }
    if let Some(Output::Text(essl)) = attempt(Target::Essl) {
        read_back(&essl, shader.stage(), options);
    }
    let other = rng.choice(OTHER_TARGETS).unwrap();
    // What a browser's shader becomes may need an extension that the native specs lack.
    if let Some(Output::Text(text)) = attempt(other)
        && matches!(other, Target::Glsl(_) | Target::EsslVersion(_))
        && options.spec.is_some_and(|spec| NATIVE_SPECS.contains(&spec))
    {
        read_back(&text, shader.stage(), &Options::for_spec(Spec::OpenGl));
    }
}

/// Panics unless a translation is valid under the options.
pub fn read_back(text: &str, stage: Stage, options: &Options) {
    let mut options = options.clone();
    options.allow_float_sampler_index = true;
    if let Err(errors) = Shader::compile(text, stage, &options) {
        panic!("the translation is refused: {errors}\n{text}");
    }
}

pub fn is_valid(text: &str, stage: Stage) -> bool {
    Shader::compile(text, stage, &usual_options(text)).is_ok()
}

/// The stages that the text may be for.
pub fn stages(text: &str) -> &'static [Stage] {
    if mutate::is_native(text) { Stage::ALL } else { &[Stage::Vertex, Stage::Fragment] }
}

pub fn is_valid_in_some_stage(text: &str) -> bool {
    stages(text).iter().any(|&stage| is_valid(text, stage))
}

/// Changes a few tokens of the text in `data[..size]`, each time trying for a mutant that `wanted`
/// takes, and gives the new size.
pub fn mutate_tokens(
    data: &mut [u8],
    size: usize,
    room: usize,
    seed: u32,
    wanted: impl Fn(&str) -> bool,
) -> usize {
    const TRIES: usize = 4;
    let (mut rng, room) = (Rng::with_seed(seed.into()), room.min(data.len()));
    let mut text = String::from_utf8_lossy(&data[..size]).into_owned();
    for _ in 0..rng.usize(1..=3) {
        let mut mutants = (0..TRIES).map(|_| mutate::mutate(&text, &mut rng).0);
        text = mutants.find(|new| new.len() <= room && wanted(new)).unwrap_or_else(|| text.clone());
    }
    let size = text.len().min(room);
    data[..size].copy_from_slice(&text.as_bytes()[..size]);
    size
}
