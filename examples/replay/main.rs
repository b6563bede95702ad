//! Draws WebGL programs on a real driver, to show how an engine embeds Chamfer.
//!
//! `replay --via spirv` reads one draw as JSON on each line of its input, and answers each with
//! `{"id", "pixels"}` or `{"id", "log"}`. `plan.rs` is the part that an engine would copy: it sets
//! up a draw from reflection alone. `vulkan/` knows nothing about shaders. `--via wgsl` goes by way of WGSL,
//! and `--via essl` and `--via glsl330` draw on GL instead.

mod case;
mod gl;
mod plan;
mod vulkan;
mod wgsl;

use std::error::Error;
use std::io::{self, BufRead, Write};
use std::process::ExitCode;

use base64::prelude::{BASE64_STANDARD, Engine};
use chamfer::{GlslVersion, Target, TranslateOptions};
use serde::Deserialize;
use serde_json::json;

use case::Case;
use gl::Gl;
use vulkan::Gpu;

#[derive(Deserialize)]
struct Request {
    #[serde(default)]
    id: serde_json::Value,
    #[serde(default)]
    optimize: bool,
    #[serde(flatten)]
    case: Case,
}

enum Driver {
    Vulkan(Box<Gpu>),
    VulkanByWgsl(Box<Gpu>),
    Gl(Box<Gl>, Target),
}

fn main() -> ExitCode {
    let arguments: Vec<_> = std::env::args().skip(1).collect();
    let on_gl = |target| Gl::open(target == Target::Essl).map(|it| Driver::Gl(it.into(), target));
    let driver = match arguments.join(" ").as_str() {
        "--via spirv" => Gpu::open().map(|it| Driver::Vulkan(it.into())),
        "--via wgsl" => Gpu::open().map(|it| Driver::VulkanByWgsl(it.into())),
        "--via essl" => on_gl(Target::Essl),
        "--via glsl330" => on_gl(Target::Glsl(GlslVersion::V330)),
        _ => Err("usage: replay --via spirv|wgsl|essl|glsl330 < draws.jsonl".into()),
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
    let mut output = io::stdout().lock();
    for line in io::stdin().lock().lines() {
        let answer = match serde_json::from_str::<Request>(&line?) {
            Ok(request) => match draw(driver, &request) {
                Ok(pixels) => json!({"id": request.id, "pixels": BASE64_STANDARD.encode(pixels)}),
                Err(error) => json!({"id": request.id, "log": error.to_string()}),
            },
            Err(error) => json!({"id": null, "log": error.to_string()}),
        };
        writeln!(output, "{answer}")?;
    }
    Ok(())
}

fn draw(
    driver: &Driver,
    Request { case, optimize, .. }: &Request,
) -> Result<Vec<u8>, Box<dyn Error>> {
    let (options, mut how) = (case.options()?, TranslateOptions::default());
    how.optimize = *optimize;
    match driver {
        Driver::Vulkan(gpu) => gpu.render(&plan::plan(case, &options, &how)?),
        Driver::VulkanByWgsl(gpu) => gpu.render(&wgsl::plan(case, &options, &how)?),
        Driver::Gl(gl, target) => gl.render(case, &options, *target, &how),
    }
}
