//! Every overload of the texture and image functions: the original on Mesa's OpenGL, against our text
//! there and our SPIR-V on Vulkan. Each texel, sample, layer, level and face has a value of its own.

mod calls;
mod overloads;
mod shaders;

use std::error::Error;

use chamfer::TranslateOptions;

use self::calls::STRIP;
use self::overloads::Overload;
use self::shaders::{DESKTOP, DESKTOP_COMPUTE, Dialect, ES, ES_COMPUTE, OLD_ES};
use crate::support::run::{Reads, Run, Via, on_vulkan};
use crate::support::run_on_gl::on_gl;
use crate::support::shader::optimized;

/// More would pass the limit on images, and take the driver longer for each.
const CALLS_IN_A_SHADER: usize = 36;
const STRIP_BYTES: usize = (STRIP[0] * STRIP[1] * 4) as usize;

/// With no derivatives, these read level 0.
const READS_IN_COMPUTE: [&str; 4] =
    ["texture", "textureOffset", "textureProj", "textureProjOffset"];

impl Dialect {
    /// Images are in a compute shader, where one invocation can take its turns in order.
    fn covers(&self, overload: &Overload) -> bool {
        let is_its_stage = match self.is_compute {
            true => overload.is_on_image() || READS_IN_COMPUTE.contains(&&*overload.name),
            false => !overload.is_on_image(),
        };
        is_its_stage && self.run(std::slice::from_ref(overload)).link().is_ok()
    }
}

#[test]
fn every_overload_in_the_tables_is_covered() {
    let dialects = [DESKTOP, DESKTOP_COMPUTE, ES, ES_COMPUTE, OLD_ES];
    let mut left = overloads::all();
    assert!(left.iter().any(Overload::is_on_image) && !left.iter().all(Overload::is_on_image));
    left.retain(|overload| !dialects.iter().any(|dialect| dialect.covers(overload)));
    assert_eq!(left.iter().map(Overload::to_string).collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn desktop_textures() {
    compare(&DESKTOP);
}

#[test]
fn desktop_images() {
    compare(&DESKTOP_COMPUTE);
}

#[test]
fn essl_textures() {
    compare(&ES);
    compare(&OLD_ES);
}

#[test]
fn essl_images() {
    compare(&ES_COMPUTE);
}

fn compare(dialect: &Dialect) {
    let mut overloads = overloads::all();
    overloads.retain(|overload| dialect.covers(overload));
    println!("{} overloads", overloads.len());
    let mut faults = Vec::new();
    // The shaders take turns to be optimised.
    let options = [TranslateOptions::default(), optimized()].into_iter().cycle();
    for (overloads, how) in overloads.chunks(CALLS_IN_A_SHADER).zip(options) {
        compare_shader(dialect, overloads, &how, &mut faults);
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

fn compare_shader(
    dialect: &Dialect,
    overloads: &[Overload],
    how: &TranslateOptions,
    faults: &mut Vec<String>,
) {
    let run = dialect.run(overloads);
    let filler = dialect.filler(overloads);
    let gl = |run: Run| on_gl(&Vec::from_iter(filler.iter().chain([&without_external(run)])));
    let picture = |reads: Result<Reads, Box<dyn Error>>| {
        reads.unwrap_or_else(|error| panic!("{error}\n{}", run.text())).concat()
    };
    let expected = picture(gl(dialect.original(overloads)));
    for (overload, strip) in overloads.iter().zip(expected.chunks(STRIP_BYTES)) {
        let varies = strip.chunks(4).any(|pixel| *pixel != strip[..4]);
        if !(varies || overload.measures() && strip[0] > 0) {
            faults.push(format!("{overload} shows nothing: {:?}", &strip[..4]));
        }
    }

    let vulkan = on_vulkan(&Vec::from_iter(filler.iter().chain([&run])), Via::Spirv, how);
    let mut pictures = vec![("SPIR-V".into(), picture(vulkan))];
    for &target in dialect.targets {
        pictures.push((format!("{target:?}"), picture(run.translated(target, how).and_then(gl))));
    }
    for (target, found) in pictures {
        let strips = found.chunks(STRIP_BYTES).zip(expected.chunks(STRIP_BYTES));
        for (overload, (found, expected)) in overloads.iter().zip(strips) {
            let mut pixels = found.chunks(4).zip(expected.chunks(4)).enumerate();
            if let Some((at, (found, expected))) = pixels.find(|(_, (one, other))| one != other) {
                faults
                    .push(format!("{target}: {overload} has {found:?} at {at}, not {expected:?}"));
            }
        }
    }
}

/// Desktop OpenGL has no external textures, which are read as 2D ones are.
fn without_external(run: Run) -> Run {
    let plain = |text: String| {
        let lines = text.lines().filter(|line| !line.contains("GL_OES_EGL_image_external"));
        lines.collect::<Vec<_>>().join("\n").replace("samplerExternalOES", "sampler2D")
    };
    Run { fragment: run.fragment.map(plain), ..run }
}
