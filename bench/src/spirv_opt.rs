//! `-O` beside `spirv-opt -O`, on Chamfer's plain modules.

use std::io::{Seek, Write};
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use chamfer::{Stage, Target};

use crate::Outcome;
use crate::compilers::translate;
use crate::inputs::Input;

/// The instructions from `OpSourceContinued` to `OpLine`, which only debuggers read.
const DEBUG_OPCODES: std::ops::RangeInclusive<u32> = 2..=8;
const HEADER_WORDS: usize = 5;
const WORD_BYTES: usize = 4;

/// `added` is the time that `-O` adds to a pass over `inputs`.
pub fn compare(program: &Path, inputs: &[Input], added: Duration) -> Outcome {
    let module = |input, optimize| {
        translate(input, Target::Spirv, optimize)
            .map(|output| output.into_bytes())
            .ok_or("a shader is refused")
    };
    let nothing = Input::new(String::new(), "void main() {}".into(), Stage::Fragment);
    let empty = module(&nothing, false)?;
    let mut net = Duration::ZERO;
    let mut sizes = [0; 3];
    for input in inputs {
        let plain = module(input, false)?;
        let (theirs, time) = run(program, &plain)?;
        // What it takes for an empty shader counts as its start-up.
        let (_, start_up) = run(program, &empty)?;
        net += time.saturating_sub(start_up);
        for (size, module) in sizes.iter_mut().zip([plain, theirs, module(input, true)?]) {
            *size += stripped_size(&module);
        }
    }
    let [plain, theirs, ours] = sizes;
    println!(
        "  bytes without debug names: {plain} plain, {theirs} from spirv-opt -O, {ours} from -O"
    );
    let ratio = net.div_duration_f64(added);
    println!("  spirv-opt -O takes {net:.2?} and -O adds {added:.2?}: {ratio:.0} times less");
    Ok(())
}

fn run(program: &Path, module: &[u8]) -> Outcome<(Vec<u8>, Duration)> {
    let mut file = tempfile::tempfile()?;
    file.write_all(module)?;
    file.rewind()?;
    let start = Instant::now();
    let output = Command::new(program).args(["-O", "-", "-o", "-"]).stdin(file).output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok((output.stdout, start.elapsed()))
}

/// The module's bytes, less its debug instructions.
fn stripped_size(module: &[u8]) -> usize {
    let (words, _) = module.as_chunks::<WORD_BYTES>();
    let mut at = HEADER_WORDS;
    let mut kept = HEADER_WORDS;
    while let Some(&word) = words.get(at) {
        // An instruction's first word has its length in the high half and its opcode in the low.
        let first = u32::from_le_bytes(word);
        let length = (first >> 16).max(1) as usize;
        if !DEBUG_OPCODES.contains(&(first & 0xFFFF)) {
            kept += length;
        }
        at += length;
    }
    kept * WORD_BYTES
}
