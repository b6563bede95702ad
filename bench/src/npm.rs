//! The npm package's `compile` in Node, in turns with native ANGLE.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Duration;

use crate::compilers::Compiler;
use crate::inputs::{self, Input};
use crate::{Outcome, speed};

const SCRIPT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../bindings/npm/tools/time.js");

/// How many times as fast as `angle` it is, over the shaders that this accepts.
pub fn compare(node: &Path, angle: Compiler, inputs: &[Input], rounds: u32) -> Outcome<f64> {
    let inputs: Vec<_> = inputs.iter().filter(|input| (angle.run)(input)).cloned().collect();
    let folder = tempfile::tempdir()?;
    inputs::write(folder.path(), &inputs)?;
    let mut command = Command::new(node);
    command.arg(SCRIPT).arg(folder.path()).stdin(Stdio::piped()).stdout(Stdio::piped());
    let mut script = command.spawn()?;
    let mut turns = script.stdin.take().ok_or("the script has no input")?;
    let mut lines = BufReader::new(script.stdout.take().ok_or("the script has no output")?).lines();
    let mut next_number = || -> Outcome<f64> {
        Ok(lines.next().ok_or("the script has failed; has tools/pack-npm been run?")??.parse()?)
    };

    let gzipped_bytes = next_number()?;
    let mut passes = Vec::new();
    let mut angle_time = Duration::MAX;
    for _ in 0..rounds {
        writeln!(turns)?;
        passes.push(Duration::from_secs_f64(next_number()?));
        angle_time = speed::time(angle, &inputs).min(angle_time);
    }
    drop(turns);
    script.wait()?;

    let best = *passes.iter().min().ok_or("there were no rounds")?;
    println!("\nin Node: {} shaders; a page loads {gzipped_bytes} bytes, gzipped", inputs.len());
    let rows =
        [("compile, its first pass", passes[0]), ("compile", best), (angle.name, angle_time)];
    for (name, time) in rows {
        let each = time.as_secs_f64() * 1e6 / inputs.len() as f64;
        println!("  {name:<26}{each:>10.1} µs a shader");
    }
    Ok(angle_time.div_duration_f64(best))
}
