//! Runs GL programs on a real driver, to show how an engine embeds Chamfer.
//!
//! `replay --via spirv` reads one draw as JSON on each line of its input, and answers each with
//! `{"id", "pixels"}` or `{"id", "log"}`. `plan.rs` is the part that an engine would copy: it sets
//! up a draw from reflection alone. `vulkan/` knows nothing about shaders. `--via wgsl` goes by way
//! of WGSL, and `--via essl` and `--via glsl330` draw on GL instead. `--via source` and
//! `--via source-highp` give OpenGL ES the shaders untranslated. The device is a GPU if there is one,
//! and is named on standard error.
//!
//! A line that has `steps` is a run: a program of any stages under a native spec, and what an
//! application does with it. Its answer is `{"id", "reads"}`. `run/` does those, on Vulkan.

mod case;
mod gl;
mod original;
mod plan;
mod run;
mod vulkan;
mod wgsl;

use std::error::Error;
use std::io::{self, BufRead, Write};
use std::process::ExitCode;

use base64::prelude::{BASE64_STANDARD, Engine};
use chamfer::{GlslVersion, Target, TranslateOptions, Workarounds};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::json;

use case::Case;
use gl::Gl;
use run::{Reads, Run};
use vulkan::{Gpu, SIDE, Session};

const USAGE: &str = "usage: replay --via spirv|wgsl|essl|glsl330|source|source-highp < cases.jsonl";
/// An engine would ask for `ALIASED_POINT_SIZE_RANGE`. This covers the picture many times over.
const LARGEST_POINT_SIZE: f32 = 255.0;

#[derive(Deserialize)]
struct Request {
    #[serde(default)]
    id: serde_json::Value,
    #[serde(default)]
    optimize: bool,
    /// Draws with the top row first on Vulkan. The answer has the bottom row first all the same.
    #[serde(default)]
    flip_y: bool,
    /// Turns on all that works around the faults of GL drivers.
    #[serde(default)]
    workarounds: bool,
    /// If it has these the line is a [`Run`], and else a [`Case`].
    steps: Option<IgnoredAny>,
}

enum Driver {
    Vulkan(Box<Gpu>),
    VulkanByWgsl(Box<Gpu>),
    Gl(Box<Gl>, Target),
    Original { gl: Box<Gl>, all_highp: bool },
}

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let on_gl = |target| Gl::open(target == Target::Essl).map(|it| Driver::Gl(it.into(), target));
    let original =
        |all_highp| Gl::open(true).map(|it| Driver::Original { gl: it.into(), all_highp });
    let driver = match arguments.join(" ").as_str() {
        "--via spirv" => Gpu::open().map(|it| Driver::Vulkan(it.into())),
        "--via wgsl" => Gpu::open().map(|it| Driver::VulkanByWgsl(it.into())),
        "--via essl" => on_gl(Target::Essl),
        "--via glsl330" => on_gl(Target::Glsl(GlslVersion::V330)),
        "--via source" => original(false),
        "--via source-highp" => original(true),
        _ => Err(USAGE.into()),
    };
    match driver.and_then(|driver| serve(&driver)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("replay: {error}");
            ExitCode::from(2)
        }
    }
}

fn serve(driver: &Driver) -> Result<(), Box<dyn Error>> {
    let device = match driver {
        Driver::Vulkan(gpu) | Driver::VulkanByWgsl(gpu) => gpu.name.clone(),
        Driver::Gl(gl, _) | Driver::Original { gl, .. } => gl.name(),
    };
    eprintln!("replay: drawing on {device}");
    let mut output = io::stdout().lock();
    for line in io::stdin().lock().lines() {
        let line = line?;
        let answer = match serde_json::from_str::<Request>(&line) {
            Ok(request) => answer(driver, &request, &line)
                .unwrap_or_else(|error| json!({"id": request.id, "log": error.to_string()})),
            Err(error) => json!({"id": null, "log": error.to_string()}),
        };
        writeln!(output, "{answer}")?;
    }
    Ok(())
}

fn answer(
    driver: &Driver,
    request: &Request,
    line: &str,
) -> Result<serde_json::Value, Box<dyn Error>> {
    Ok(if request.steps.is_some() {
        json!({"id": request.id, "reads": perform(driver, request, &serde_json::from_str(line)?)?})
    } else {
        let pixels = draw(driver, request, &serde_json::from_str(line)?)?;
        json!({"id": request.id, "pixels": BASE64_STANDARD.encode(pixels)})
    })
}

fn perform(driver: &Driver, request: &Request, run: &Run) -> Result<Reads, Box<dyn Error>> {
    let (gpu, translate): (_, run::Translate) = match driver {
        Driver::Vulkan(gpu) => (gpu, run::to_spirv),
        Driver::VulkanByWgsl(gpu) => (gpu, wgsl::translate),
        _ => return Err("a run needs `--via spirv` or `--via wgsl`".into()),
    };
    let mut how = TranslateOptions::default();
    how.optimize = request.optimize;
    run::perform(&mut Session::new(gpu, run.size)?, run, translate, &how)
}

fn draw(driver: &Driver, request: &Request, case: &Case) -> Result<Vec<u8>, Box<dyn Error>> {
    let options = case.options()?;
    let mut how = TranslateOptions::default();
    how.optimize = request.optimize;
    how.flip_y = request.flip_y && matches!(driver, Driver::Vulkan(_) | Driver::VulkanByWgsl(_));
    if request.workarounds {
        how.workarounds = Workarounds::all(LARGEST_POINT_SIZE);
    }
    let pixels = match driver {
        Driver::Vulkan(gpu) => gpu.render(&plan::plan(case, &options, &how)?),
        Driver::VulkanByWgsl(gpu) => gpu.render(&wgsl::plan(case, &options, &how)?),
        Driver::Gl(gl, target) => gl.render(case, &options, *target, &how),
        Driver::Original { gl, all_highp } => original::render(gl, case, &options, *all_highp),
    }?;
    Ok(if how.flip_y { upside_down(&pixels) } else { pixels })
}

fn upside_down(targets: &[u8]) -> Vec<u8> {
    let row_bytes = SIDE as usize * 4;
    let mut flipped = Vec::new();
    for target in targets.chunks(row_bytes * SIDE as usize) {
        flipped.extend(target.chunks(row_bytes).rev().flatten());
    }
    flipped
}
