//! Instructions, counted by callgrind. Unlike a time, a count hardly moves on a busy machine.
//!
//! For each row, the shaders go into a temporary folder, and this program is run again on that
//! folder, under callgrind and with `--one-pass`.

use std::fs;
use std::hint::black_box;
use std::path::Path;
use std::process::Command;

use crate::compilers::{CHECK, Compiler, ESSL, OPTIMIZED, PLAIN, UNLIMITED_ESSL};
use crate::inputs::{self, Input};
use crate::scaling::{GROWTHS, SCALES};
use crate::{Arguments, Outcome, Part};

/// Those that take all the shaders.
const COMPILERS: [Compiler; 4] = [ESSL, CHECK, PLAIN, OPTIMIZED];
/// callgrind counts only inside [`counted_pass`], so reading the files is left out.
const COUNTED_FUNCTION: &str = "*::count::counted_pass*";

pub fn run(arguments: &Arguments, inputs: &[Input], largest: &Input) -> Outcome {
    let scratch = tempfile::tempdir()?;
    let profiles = arguments.profiles.as_deref().unwrap_or(scratch.path());
    fs::create_dir_all(profiles)?;
    println!("{:<44}{:>8}{:>24}{:>10}", "", "shaders", "instructions a shader", "a byte");
    if arguments.wants(Part::All) {
        for compiler in COMPILERS {
            row(compiler.name, compiler, inputs.to_vec(), profiles)?;
        }
    }
    for (title, set) in arguments.other_sets(inputs)? {
        row(&format!("To ESSL, {title}"), ESSL, set, profiles)?;
    }
    if arguments.wants(Part::Scaling) {
        for growth in GROWTHS {
            for scale in SCALES {
                let title = format!("To ESSL, {} times {scale}", growth.name);
                let shader = growth.shader(largest.text.len() * scale);
                row(&title, UNLIMITED_ESSL, vec![shader], profiles)?;
            }
        }
    }
    Ok(())
}

/// Counts one compiler's instructions on those of `inputs` that it accepts, and prints them.
fn row(title: &str, compiler: Compiler, mut inputs: Vec<Input>, profiles: &Path) -> Outcome {
    inputs.retain(compiler.run);
    if inputs.is_empty() {
        return Err(format!("{title}: no shader is accepted").into());
    }
    let folder = tempfile::tempdir()?;
    inputs::write(folder.path(), &inputs)?;
    let profile = profiles.join(profile_name(title));
    let status = Command::new("valgrind")
        .args(["--quiet", "--tool=callgrind"])
        .arg(format!("--toggle-collect={COUNTED_FUNCTION}"))
        .arg(format!("--callgrind-out-file={}", profile.display()))
        .arg(std::env::current_exe()?)
        .arg(folder.path())
        .args(["--one-pass", compiler.name])
        .status()
        .map_err(|error| format!("valgrind: {error}"))?;
    if !status.success() {
        return Err(format!("{title}: valgrind ended with {status}").into());
    }
    let instructions = total_of(&profile)?;
    let a_shader = instructions / inputs.len() as u64;
    let a_byte = instructions as f64 / inputs::bytes(&inputs) as f64;
    println!("{title:<44}{:>8}{a_shader:>24}{a_byte:>10.1}", inputs.len());
    Ok(())
}

/// `To ESSL, small shaders` gives `to-essl-small-shaders.out`.
fn profile_name(title: &str) -> String {
    let words = title.split(|character: char| !character.is_alphanumeric());
    let words: Vec<_> = words.filter(|word| !word.is_empty()).collect();
    words.join("-").to_lowercase() + ".out"
}

fn total_of(profile: &Path) -> Outcome<u64> {
    let text = fs::read_to_string(profile)?;
    let summary = text.lines().find_map(|line| line.strip_prefix("summary:"));
    match summary.ok_or("the profile has no summary")?.trim().parse()? {
        0 => Err("callgrind counted nothing: it needs this program's symbols".into()),
        total => Ok(total),
    }
}

/// What runs under callgrind.
pub fn one_pass(name: &str, inputs: &[Input]) -> Outcome {
    let mut compilers = COMPILERS.into_iter().chain([UNLIMITED_ESSL]);
    let compiler = compilers.find(|compiler| compiler.name == name).ok_or("no such compiler")?;
    counted_pass(compiler, inputs);
    Ok(())
}

#[inline(never)]
fn counted_pass(compiler: Compiler, inputs: &[Input]) {
    for input in inputs {
        black_box((compiler.run)(black_box(input)));
    }
}
