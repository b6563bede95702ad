//! Times Chamfer, ANGLE and glslang on the same shaders, in one process and on one thread.

mod compilers;
mod engines;
mod spirv_opt;

use std::error::Error;
use std::fs;
use std::hint::black_box;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

use chamfer::Stage;
use clap::Parser;

use compilers::{ANGLE, COMPILERS, Compiler, Input, OPTIMIZED, PLAIN};

/// A pass over few shaders is repeated up to this many bytes, so that it is long enough to time.
const BYTES_A_ROUND: usize = 2 << 20;

#[derive(Parser)]
#[command(about = "Times Chamfer, ANGLE and glslang on the same shaders")]
struct Arguments {
    /// A folder of .vert and .frag files
    #[arg(default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../shaders"))]
    folder: PathBuf,
    /// How often each compiler takes its turn. Its best time counts
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Time only the rows whose name contains one of these
    #[arg(long, value_delimiter = ',', default_value = "")]
    only: Vec<String>,
    /// Also compare -O with this spirv-opt, in size and time
    #[arg(long, value_name = "PROGRAM")]
    spirv_opt: Option<PathBuf>,
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    match run(&arguments) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("{}: {error}", arguments.folder.display());
            ExitCode::from(2)
        }
    }
}

fn run(arguments: &Arguments) -> Result<(), Box<dyn Error>> {
    engines::start()?;
    let compilers: Vec<_> = COMPILERS
        .iter()
        .filter(|it| arguments.only.iter().any(|part| it.name.contains(part)))
        .collect();
    let mut inputs = Vec::new();
    read_folder(&arguments.folder, &mut inputs)?;
    let found = inputs.len();
    // A compiler that stops at an error would look faster than it is. This pass also warms up.
    for compiler in &compilers {
        let before = inputs.len();
        inputs.retain(compiler.run);
        if inputs.len() < before {
            println!("left out: {} that \"{}\" refuses", before - inputs.len(), compiler.name);
        }
    }
    let bytes: usize = inputs.iter().map(|input| input.text.len()).sum();
    if bytes == 0 {
        return Err("no shader here is accepted by every compiler".into());
    }
    println!("{} of {found} shaders are accepted by all: {bytes} bytes", inputs.len());

    engines::compare(&inputs);

    let repeats = BYTES_A_ROUND.div_ceil(bytes) as u32;
    let mut best = vec![Duration::MAX; compilers.len()];
    for _ in 0..arguments.rounds {
        for (compiler, best) in compilers.iter().zip(&mut best) {
            *best = time(compiler, &inputs, repeats).min(*best);
        }
    }
    print_table(&compilers, &best, bytes);
    if let Some(program) = &arguments.spirv_opt {
        let time = |name| compilers.iter().position(|it| it.name == name).map(|at| best[at]);
        let times = time(OPTIMIZED).zip(time(PLAIN)).ok_or("--spirv-opt needs both SPIR-V rows")?;
        spirv_opt::compare(program, &inputs, times.0.saturating_sub(times.1))?;
    }
    Ok(())
}

fn read_folder(folder: &Path, inputs: &mut Vec<Input>) -> Result<(), Box<dyn Error>> {
    let mut paths =
        fs::read_dir(folder)?.map(|it| Ok(it?.path())).collect::<std::io::Result<Vec<_>>>()?;
    paths.sort();
    for path in paths {
        let name = path.display().to_string();
        match path.extension().and_then(|it| it.to_str()) {
            _ if path.is_dir() => read_folder(&path, inputs)?,
            Some("vert") => inputs.push(Input::new(name, fs::read_to_string(path)?, Stage::Vertex)),
            Some("frag") => {
                inputs.push(Input::new(name, fs::read_to_string(path)?, Stage::Fragment))
            }
            _ => {}
        }
    }
    Ok(())
}

fn time(compiler: &Compiler, inputs: &[Input], repeats: u32) -> Duration {
    let start = Instant::now();
    for input in (0..repeats).flat_map(|_| inputs) {
        black_box((compiler.run)(black_box(input)));
    }
    start.elapsed() / repeats
}

fn print_table(compilers: &[&Compiler], best: &[Duration], bytes: usize) {
    let angle = compilers.iter().position(|it| it.name == ANGLE).map(|at| best[at]);
    println!("{:<28}{:>10}{:>10}{:>16}", "", "ms", "MB/s", "times ANGLE");
    for (compiler, time) in compilers.iter().zip(best) {
        let (milliseconds, speed) =
            (time.as_secs_f64() * 1e3, bytes as f64 / 1e6 / time.as_secs_f64());
        let ratio = angle.map_or("-".into(), |it| format!("{:.2}", it.div_duration_f64(*time)));
        println!("{:<28}{milliseconds:>10.2}{speed:>10.1}{ratio:>16}", compiler.name);
    }
}
