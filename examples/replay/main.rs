//! Draws WebGL programs on a Vulkan driver, to show how an engine embeds Chamfer.
//!
//! `replay --via spirv` reads one draw as JSON on each line of its input, and answers each with
//! `{"id", "pixels"}` or `{"id", "log"}`. `plan.rs` is the part that an engine would copy: it sets
//! up a draw from reflection alone. `vulkan/` knows nothing about shaders.

mod case;
mod plan;
mod vulkan;

use std::error::Error;
use std::io::{self, BufRead, Write};
use std::process::ExitCode;

use base64::prelude::{BASE64_STANDARD, Engine};
use chamfer::TranslateOptions;
use serde::Deserialize;
use serde_json::json;

use case::Case;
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

fn main() -> ExitCode {
    if std::env::args().skip(1).ne(["--via", "spirv"]) {
        eprintln!("usage: replay --via spirv < draws.jsonl");
        return ExitCode::from(2);
    }
    match serve() {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("replay: {error}");
            ExitCode::FAILURE
        }
    }
}

fn serve() -> Result<(), Box<dyn Error>> {
    let gpu = Gpu::open()?;
    let mut output = io::stdout().lock();
    for line in io::stdin().lock().lines() {
        let answer = match serde_json::from_str::<Request>(&line?) {
            Ok(request) => match draw(&gpu, &request) {
                Ok(pixels) => json!({"id": request.id, "pixels": BASE64_STANDARD.encode(pixels)}),
                Err(error) => json!({"id": request.id, "log": error.to_string()}),
            },
            Err(error) => json!({"id": null, "log": error.to_string()}),
        };
        writeln!(output, "{answer}")?;
    }
    Ok(())
}

fn draw(gpu: &Gpu, request: &Request) -> Result<Vec<u8>, Box<dyn Error>> {
    let mut translation = TranslateOptions::default();
    translation.optimize = request.optimize;
    let draw = plan::plan(&request.case, &request.case.options()?, &translation)?;
    gpu.render(&draw)
}
