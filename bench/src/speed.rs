//! Several compilers over the same shaders, in turns.

use std::hint::black_box;
use std::time::{Duration, Instant};

use crate::Outcome;
use crate::compilers::Compiler;
use crate::inputs::{self, Input};

/// A pass over few shaders is repeated up to this many bytes, so that it is long enough to time.
const BYTES_A_ROUND: usize = 2 << 20;

pub struct Race {
    /// Those that every compiler accepts.
    pub inputs: Vec<Input>,
    /// Each compiler's best pass over them.
    times: Vec<(&'static str, Duration)>,
}

impl Race {
    /// Runs it and prints its table.
    pub fn run(
        title: &str,
        compilers: &[Compiler],
        mut inputs: Vec<Input>,
        rounds: u32,
    ) -> Outcome<Self> {
        let found = inputs.len();
        // A compiler that stops at an error would look faster than it is. This pass also warms up.
        for compiler in compilers {
            inputs.retain(compiler.run);
        }
        let bytes = inputs::bytes(&inputs);
        if bytes == 0 {
            return Err(format!("{title}: no shader is accepted by every compiler").into());
        }
        let mut times: Vec<_> =
            compilers.iter().map(|compiler| (compiler.name, Duration::MAX)).collect();
        for _ in 0..rounds {
            for (&compiler, (_, best)) in compilers.iter().zip(&mut times) {
                *best = time(compiler, &inputs).min(*best);
            }
        }
        println!("\n{title}: {} of {found} are accepted by all, {bytes} bytes", inputs.len());
        for (name, time) in &times {
            let seconds = time.as_secs_f64();
            let each = seconds * 1e6 / inputs.len() as f64;
            let speed = bytes as f64 / 1e6 / seconds;
            println!("  {name:<26}{each:>10.1} µs a shader{speed:>10.1} MB/s");
        }
        Ok(Self { inputs, times })
    }

    pub fn time(&self, compiler: Compiler) -> Duration {
        let (_, time) =
            self.times.iter().find(|(name, _)| *name == compiler.name).expect("it was in the race");
        *time
    }

    /// How many times as fast `ours` is as `theirs`.
    pub fn ratio(&self, ours: Compiler, theirs: Compiler) -> f64 {
        self.time(theirs).div_duration_f64(self.time(ours))
    }
}

/// One pass over the inputs.
pub fn time(compiler: Compiler, inputs: &[Input]) -> Duration {
    let repeats = BYTES_A_ROUND.div_ceil(inputs::bytes(inputs)) as u32;
    let start = Instant::now();
    for input in (0..repeats).flat_map(|_| inputs) {
        black_box((compiler.run)(black_box(input)));
    }
    start.elapsed() / repeats
}
