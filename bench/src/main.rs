//! Times Chamfer, ANGLE and glslang on the same shaders, in one process and on one thread.

mod chart;
mod compilers;
mod editor;
mod engines;
mod heap;
mod inputs;
mod process;
mod scaling;
mod speed;
mod spirv_opt;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};

use compilers::{ANGLE, ANGLE_CHECK, CHECK, ESSL, GLSLANG, OPTIMIZED, PLAIN, SCAN};
use inputs::Input;
use speed::Race;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

#[derive(Parser)]
#[command(about = "Times Chamfer, ANGLE and glslang on the same shaders")]
struct Arguments {
    /// A folder of .vert and .frag files
    #[arg(default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../shaders"))]
    folder: PathBuf,
    /// Also time the shaders whose path lacks this text
    #[arg(long, value_name = "TEXT")]
    without: Option<String>,
    /// Also time this folder of small shaders
    #[arg(long, value_name = "FOLDER")]
    small: Option<PathBuf>,
    /// Also time this `chamfer` beside `glslangValidator`, as a process and as a language server
    #[arg(long, value_name = "PROGRAM")]
    chamfer: Option<PathBuf>,
    /// Also compare -O with this spirv-opt, in size and time
    #[arg(long, value_name = "PROGRAM")]
    spirv_opt: Option<PathBuf>,
    /// Draw the ratios to this SVG file
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// How often each compiler takes its turn. Its best time counts
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Run only these parts
    #[arg(long, value_delimiter = ',')]
    only: Vec<Part>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Part {
    All,
    Without,
    Preprocessed,
    Glslang,
    Small,
    Heap,
    Scaling,
    Process,
    Editor,
}

fn main() -> ExitCode {
    match run(&Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error}");
            ExitCode::from(2)
        }
    }
}

fn run(arguments: &Arguments) -> Outcome {
    engines::start()?;
    let wants = |part| arguments.only.is_empty() || arguments.only.contains(&part);
    let inputs = inputs::read(&arguments.folder)?;
    let largest = inputs.iter().max_by_key(|it| it.text.len()).ok_or("there are no shaders")?;
    let (mut bars, rounds) = (Vec::new(), arguments.rounds);
    let mut to_essl = |title: &str, inputs: Vec<Input>| -> Outcome {
        let race = Race::run(title, &[ESSL, ANGLE], inputs, rounds)?;
        bars.push((format!("To ESSL, {title}"), race.ratio(ESSL, ANGLE)));
        Ok(())
    };
    if let Some(text) = arguments.without.as_ref().filter(|_| wants(Part::Without)) {
        let others = inputs.iter().filter(|it| !it.name.contains(text)).cloned();
        to_essl(&format!("without {text}"), others.collect())?;
    }
    if wants(Part::Preprocessed) {
        to_essl("preprocessed first", inputs.iter().filter_map(Input::preprocessed).collect())?;
    }
    if let Some(folder) = arguments.small.as_ref().filter(|_| wants(Part::Small)) {
        to_essl("small shaders", inputs::read(folder)?)?;
    }
    if wants(Part::All) {
        let compilers = [SCAN, PLAIN, OPTIMIZED, ESSL, CHECK, ANGLE, ANGLE_CHECK];
        let race = Race::run("all shaders", &compilers, inputs.clone(), rounds)?;
        engines::compare(&race.inputs);
        bars.insert(0, ("To ESSL".into(), race.ratio(ESSL, ANGLE)));
        bars.push(("To SPIR-V, beside ANGLE to ESSL".into(), race.ratio(PLAIN, ANGLE)));
        bars.push(("Check only".into(), race.ratio(CHECK, ANGLE_CHECK)));
        if let Some(program) = &arguments.spirv_opt {
            let added = race.time(OPTIMIZED).saturating_sub(race.time(PLAIN));
            spirv_opt::compare(program, &race.inputs, added)?;
        }
    }
    if wants(Part::Glslang) {
        let race = Race::run("beside glslang", &[CHECK, GLSLANG], inputs.clone(), rounds)?;
        bars.push(("Check only, beside glslang".into(), race.ratio(CHECK, GLSLANG)));
    }
    if wants(Part::Heap) {
        heap::compare(largest, &[PLAIN, OPTIMIZED, ESSL, ANGLE]);
    }
    if wants(Part::Scaling) {
        scaling::run(largest.text.len(), rounds)?;
    }
    if let Some(chamfer) = &arguments.chamfer {
        if wants(Part::Process) {
            process::compare(chamfer, &inputs)?;
        }
        if wants(Part::Editor) {
            editor::compare(chamfer, largest)?;
        }
    }
    println!("\ntimes as fast");
    bars.iter().for_each(|(title, ratio)| println!("  {title:<34}{ratio:>8.1}"));
    if let Some(path) = &arguments.chart {
        std::fs::write(path, chart::draw(&bars))?;
    }
    Ok(())
}
