//! Times Chamfer, ANGLE and glslang on the same shaders, in one process and on one thread, or
//! counts Chamfer's instructions.

mod chart;
mod compilers;
mod count;
mod editor;
mod heap;
mod inputs;
mod npm;
mod peers;
mod process;
mod projects;
mod scaling;
mod speed;
mod spirv_opt;
mod timing;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};

use inputs::Input;

type Outcome<T = ()> = Result<T, Box<dyn std::error::Error>>;

#[derive(Parser)]
#[command(about = "Times Chamfer, ANGLE and glslang on the same shaders")]
struct Arguments {
    /// A folder of .vert and .frag files
    #[arg(default_value = concat!(env!("CARGO_MANIFEST_DIR"), "/../shaders"))]
    folder: PathBuf,
    /// Also measure the shaders whose path lacks this text
    #[arg(long, value_name = "TEXT")]
    without: Option<String>,
    /// Also measure this folder of small shaders
    #[arg(long, value_name = "FOLDER")]
    small: Option<PathBuf>,
    /// Also time this `chamfer` beside `glslangValidator`, as a process and as a language
    /// server, and alone on projects that grow
    #[arg(long, value_name = "PROGRAM")]
    chamfer: Option<PathBuf>,
    /// Also time `chamfer check .`, and edits, in each of these folders
    #[arg(long, value_name = "FOLDER", num_args = 1.., requires = "chamfer")]
    projects: Vec<PathBuf>,
    /// Also compare -O with this spirv-opt, in size and time
    #[arg(long, value_name = "PROGRAM")]
    spirv_opt: Option<PathBuf>,
    /// Also time the npm package, as `tools/pack-npm` has built it, in this Node
    #[arg(long, value_name = "PROGRAM")]
    node: Option<PathBuf>,
    /// Draw the ratios to this SVG file
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// How often each compiler takes its turn. Its best time counts
    #[arg(long, default_value_t = 5, value_parser = clap::value_parser!(u32).range(1..))]
    rounds: u32,
    /// Run only these parts
    #[arg(long, value_delimiter = ',')]
    only: Vec<Part>,
    /// Count Chamfer's instructions with `valgrind --tool=callgrind`, in place of timing
    #[arg(long, conflicts_with_all = ["chamfer", "spirv_opt", "node", "chart", "rounds"])]
    count: bool,
    /// Keep each row's profile in this folder, for `callgrind_annotate`
    #[arg(long, value_name = "FOLDER", requires = "count")]
    profiles: Option<PathBuf>,
    /// Run the compiler of this name once over the folder. `--count` does so under callgrind
    #[arg(long, value_name = "COMPILER", hide = true)]
    one_pass: Option<String>,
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
    Npm,
    Process,
    Editor,
    EditorProjects,
    EditorGrowth,
    EditorShapes,
    Projects,
    ProjectGrowth,
}

impl Arguments {
    fn wants(&self, part: Part) -> bool {
        self.only.is_empty() || self.only.contains(&part)
    }

    /// The other sets of shaders that go to ESSL, each with its title.
    fn other_sets(&self, inputs: &[Input]) -> Outcome<Vec<(String, Vec<Input>)>> {
        let mut sets = Vec::new();
        if let Some(text) = &self.without
            && self.wants(Part::Without)
        {
            let others = inputs.iter().filter(|input| !input.name.contains(text));
            sets.push((format!("without {text}"), others.cloned().collect()));
        }
        if self.wants(Part::Preprocessed) {
            let preprocessed = inputs.iter().filter_map(Input::preprocessed);
            sets.push(("preprocessed first".into(), preprocessed.collect()));
        }
        if let Some(folder) = &self.small
            && self.wants(Part::Small)
        {
            sets.push(("small shaders".into(), inputs::read(folder)?));
        }
        Ok(sets)
    }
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
    let inputs = inputs::read(&arguments.folder)?;
    let largest =
        inputs.iter().max_by_key(|input| input.text.len()).ok_or("there are no shaders")?;
    match &arguments.one_pass {
        Some(compiler) => count::one_pass(compiler, &inputs),
        None if arguments.count => count::run(arguments, &inputs, largest),
        None => timing::run(arguments, &inputs, largest),
    }
}
