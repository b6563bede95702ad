//! `chamfer check` beside `glslangValidator`, each as a whole process.

use std::path::Path;
use std::process::{Command, ExitStatus, Stdio};
use std::time::{Duration, Instant};

use crate::Outcome;
use crate::compilers::Compiler;
use crate::inputs::Input;

const RUNS: usize = 200;

/// `linked_glslang` finds a shader that glslang accepts.
pub fn compare(chamfer: &Path, linked_glslang: Compiler, inputs: &[Input]) -> Outcome {
    let mut modern: Vec<_> = inputs.iter().filter(|input| input.is_webgl2).collect();
    modern.sort_by_key(|input| input.text.len());
    let median = modern[modern.len() / 2..].iter().find(|input| (linked_glslang.run)(input));
    let Input { name, text, .. } = median.ok_or("there is no ESSL 3.00 shader")?;
    let [empty, ours, theirs] = medians(
        &[0],
        [
            &mut Command::new("true"),
            Command::new(chamfer).args(["check", name]),
            &mut glslang(name),
        ],
    )?;
    // What an empty process takes is the system's time, and neither compiler's.
    let ratio = (theirs - empty).div_duration_f64(ours.saturating_sub(empty));
    println!("\na process, on the median ESSL 3.00 shader of {} bytes", text.len());
    println!("  empty {empty:.2?}, Chamfer {ours:.2?}, glslang {theirs:.2?}: {ratio:.1} times");
    Ok(())
}

pub fn glslang(file: &str) -> Command {
    let mut command = Command::new("glslangValidator");
    command.arg(file);
    command
}

/// The median time of each command, run in turns. Each run must end with one of `statuses`.
pub fn medians<const N: usize>(
    statuses: &[i32],
    mut commands: [&mut Command; N],
) -> Outcome<[Duration; N]> {
    let mut times = [const { Vec::new() }; N];
    for _ in 0..RUNS {
        for (command, times) in commands.iter_mut().zip(&mut times) {
            let start = Instant::now();
            let status = command.stdout(Stdio::null()).stderr(Stdio::null()).status();
            times.push(start.elapsed());
            let code = status.as_ref().ok().and_then(ExitStatus::code);
            if !code.is_some_and(|code| statuses.contains(&code)) {
                return Err(format!("{command:?}: {status:?}").into());
            }
        }
    }
    Ok(times.map(|mut times| {
        times.sort();
        times[RUNS / 2]
    }))
}
