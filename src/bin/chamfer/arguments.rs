//! The command line's grammar. The doc comments here are the text of `--help`.

use std::path::{Path, PathBuf};

use chamfer::{Options, Spec, Stage, TranslateOptions, Unroll};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser};
use clap_complete::Shell;

use crate::names::{Form, Named};
use crate::outcome::{Fault, Status};
use crate::project::{Define, Layer, Preset, Project};
use crate::report::Format;
use crate::terminal::Stream;

/// Validates WebGL shaders as a browser does, and translates them.
#[derive(Parser)]
#[command(name = "chamfer", version, after_help = EXIT_STATUS)]
pub enum Command {
    /// Say whether a browser would accept these shaders, and why not
    Check(Check),
    /// Translate a shader, or a vertex and a fragment shader as a program
    Compile(Compile),
    /// Print the interface of a shader or a program as JSON
    Reflect(Unit),
    /// Answer JSON requests from standard input, one a line
    Batch,
    /// Serve an editor on standard input and output
    Lsp {
        /// Some editors always pass it
        #[arg(long, hide = true)]
        stdio: bool,
    },
    /// Stand in for glslangValidator, with its flags and its form of output
    Glslang,
    /// Explain a diagnostic code, or list them all
    Explain {
        /// Such as undeclared-name
        code: Option<String>,
    },
    /// Print a script that makes a shell complete these commands
    Completions { shell: Shell },
}

const EXIT_STATUS: &str = "Exit status: 0 valid, 1 a shader has errors, \
    2 bad usage or a file that cannot be read or written.";

#[derive(Args)]
pub struct Check {
    /// Files or folders; - is standard input
    #[arg(required = true, value_name = "PATH")]
    pub paths: Vec<PathBuf>,
    /// Also link the two files as a program
    #[arg(long)]
    pub link: bool,
    /// Exit with status 1 if there is any warning
    #[arg(long)]
    pub deny_warnings: bool,
    /// Check again whenever a file changes
    #[arg(long)]
    pub watch: bool,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct Compile {
    /// What to translate to
    #[arg(long, value_name = "TARGET", value_parser = one_of::<Form>(), default_value = "spirv")]
    pub to: Form,
    /// The file to write; for a program, the folder [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
    /// Also write a rule for make or ninja that lists the files that were read
    #[arg(long, value_name = "FILE", requires = "output")]
    pub depfile: Option<PathBuf>,
    /// Optimise
    #[arg(short = 'O')]
    optimize: bool,
    /// Run just these optimising passes, in this order
    #[arg(long, value_name = "LIST", value_delimiter = ',', conflicts_with = "optimize")]
    #[arg(value_parser = PossibleValuesParser::new(chamfer::pass_names()))]
    passes: Option<Vec<String>>,
    /// Print the IR to standard error after each pass that changes it
    #[arg(long)]
    pub print_after_passes: bool,
    /// In ESSL and GLSL, put this in front of every name
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    prefix: String,
    /// In ESSL and GLSL, replace a name that is longer than this by a hash
    #[arg(long, value_name = "LENGTH")]
    longest_name: Option<usize>,
    /// Turn the picture over, so that row 0 is GL's top row
    #[arg(long)]
    flip_y: bool,
    /// Leave clip depth at GL's -1 to 1, instead of mapping it to 0 to 1
    #[arg(long)]
    no_remap_depth: bool,
    #[command(flatten)]
    pub unit: Unit,
}

/// One shader or one program.
#[derive(Args)]
pub struct Unit {
    /// A shader; - is standard input
    #[arg(value_name = "FILE")]
    pub first: PathBuf,
    /// The other shader of a program
    #[arg(value_name = "FILE")]
    pub second: Option<PathBuf>,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct Common {
    /// Whose rules apply [default: webgl2 for `#version 300 es`, else webgl1]
    #[arg(long, value_parser = one_of::<Spec>())]
    spec: Option<Spec>,
    /// The shader's stage [default: from the file name, else from the content]
    #[arg(long, value_parser = one_of::<Stage>())]
    pub stage: Option<Stage>,
    /// Declare what this library or site declares before a shader
    #[arg(long, value_parser = one_of::<Preset>())]
    preset: Option<Preset>,
    #[command(flatten)]
    preprocessing: Preprocessing,
    /// Which loops to unroll
    #[arg(long, value_name = "LOOPS", value_parser = one_of::<Unroll>())]
    #[arg(default_value = "sampler-index")]
    unroll: Unroll,
    /// Accept a float loop index in a sampler array's subscript, as Chromium does
    #[arg(long)]
    allow_float_sampler_index: bool,
    /// Keep this function and export it, for spirv-link. May be repeated
    #[arg(long, value_name = "NAME")]
    keep: Vec<String>,
    /// How to print errors and warnings
    #[arg(long, value_enum, default_value_t = Format::Human)]
    pub format: Format,
}

#[derive(Args)]
pub struct Preprocessing {
    /// Define a macro, as 1 if no value is given. May be repeated
    #[arg(short = 'D', value_name = "NAME[=VALUE]", value_parser = Define::parse)]
    defines: Vec<Define>,
    /// Look for included files in this folder. May be repeated
    #[arg(short = 'I', value_name = "FOLDER")]
    include: Vec<PathBuf>,
}

fn one_of<T: Named>() -> impl TypedValueParser<Value = T> {
    PossibleValuesParser::new(T::choices().map(|choice| choice.0)).try_map(|name| T::named(&name))
}

impl Command {
    /// Does not return if help or the version is asked for.
    pub fn from_arguments() -> Result<Self, Fault> {
        Self::try_parse().map_err(|error| match error.kind() {
            ErrorKind::DisplayHelp
            | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand
            | ErrorKind::DisplayVersion => error.exit(),
            _ => Fault(in_one_line(&error.to_string())),
        })
    }

    pub fn print_completions(shell: Shell) -> Result<Status, Fault> {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut Self::command(), "chamfer", &mut script);
        Stream::Out.write(script).map(|()| Status::Valid)
    }
}

/// clap's complaint and its suggestion of a near name, without the usage.
pub fn in_one_line(complaint: &str) -> String {
    let mut paragraphs = complaint.trim_start_matches("error: ").split("\n\n");
    let words: Vec<_> = paragraphs.next().unwrap_or_default().split_whitespace().collect();
    let mut advice = paragraphs.flat_map(str::lines).filter_map(|line| line.split_once("tip: "));
    let tip = advice.find(|(_, tip)| tip.contains("similar")).map_or("see --help", |(_, tip)| tip);
    format!("{}; {tip}", words.join(" "))
}

impl Preprocessing {
    pub fn layer(&self) -> Layer {
        Layer { defines: self.defines.clone(), include: self.include.clone(), ..Layer::default() }
    }
}

impl Common {
    pub fn project(&self) -> Project {
        let mut options = Options::default();
        options.unroll = self.unroll;
        options.keep = self.keep.clone();
        let Self { spec, stage, preset, .. } = *self;
        let allow_float_sampler_index = self.allow_float_sampler_index.then_some(true);
        Project::new(
            options,
            Layer { spec, stage, preset, allow_float_sampler_index, ..self.preprocessing.layer() },
        )
    }
}

impl Unit {
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        [self.first.as_path()].into_iter().chain(self.second.as_deref())
    }
}

impl Compile {
    pub fn translate_options(&self) -> TranslateOptions {
        let mut options = TranslateOptions::default();
        options.optimize = self.optimize;
        options.passes = self.passes.clone();
        options.naming.prefix = self.prefix.clone();
        options.naming.longest = self.longest_name;
        options.flip_y = self.flip_y;
        options.remap_depth = !self.no_remap_depth;
        options
    }
}
