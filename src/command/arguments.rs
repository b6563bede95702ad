//! The command line's grammar. The doc comments here are the text of `--help`.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::error::ErrorKind;
use clap::{Args, CommandFactory, Parser};
use clap_complete::Shell;

use super::extensions::{self, Listed};
use super::fmt::Fmt;
use super::original::Original;
use super::report::Format;
use super::status::Status;
use super::terminal::Printer;
use super::translation::{Translation, one_of};
use super::types::Types;
use crate::host::Host;
use crate::project::Project;
use crate::project::fault::Fault;
use crate::project::files::{identify, is_folder};
use crate::project::settings::{Define, Layer, Preset};
use crate::{Options, Spec, Stage};

/// Validates GLSL as a browser or OpenGL does, and translates it.
#[derive(Parser)]
#[command(name = "chamfer", version, after_help = EXIT_STATUS)]
pub enum Command {
    /// Say whether a browser or OpenGL would accept these shaders, and why not
    Check(Check),
    /// Lay out the shaders in these files, changing only white space
    Fmt(Fmt),
    /// Translate a shader, or several as a program
    Compile(Job),
    /// Print the interface of a shader or a program as JSON
    Reflect(Job),
    /// Write a .d.ts with the names and types of its uniforms beside each shader file
    Types(Types),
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
    /// Also link the files as a program
    #[arg(long)]
    pub link: bool,
    /// Exit with status 1 if there is any warning
    #[arg(long)]
    pub deny_warnings: bool,
    /// Exit with status 1 if a shader is checked only in part
    #[arg(long)]
    pub strict: bool,
    /// List the shaders that are checked only in part, each with the reason
    #[arg(long)]
    pub list: bool,
    /// Apply the certain fixes in place, and then report what is left
    #[arg(long, conflicts_with_all = ["watch", "original"])]
    pub fix: bool,
    /// Check again whenever a file changes
    #[arg(long, conflicts_with = "original")]
    pub watch: bool,
    #[command(flatten)]
    pub original: Original,
    #[command(flatten)]
    pub common: Common,
}

/// One shader or one program to translate or reflect.
#[derive(Args)]
pub struct Job {
    /// A shader; - is standard input
    #[arg(value_name = "FILE")]
    pub first: PathBuf,
    /// The other shaders of a program
    #[arg(value_name = "FILE")]
    pub others: Vec<PathBuf>,
    /// Lay the shader out with this other stage. May be repeated [default: the file beside it with
    /// the same stem]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["others", "alone"])]
    pub with: Vec<PathBuf>,
    /// Lay the shader out by itself
    #[arg(long, conflicts_with = "others")]
    pub alone: bool,
    /// The file to write; for the code of a program, the folder [default: standard output]
    #[arg(short, long, value_name = "OUT")]
    pub output: Option<PathBuf>,
    /// Also write a rule for make or ninja that lists the files that were read
    #[arg(long, value_name = "FILE", requires = "output")]
    pub depfile: Option<PathBuf>,
    #[command(flatten)]
    pub translation: Translation,
    #[command(flatten)]
    pub common: Common,
}

#[derive(Args)]
pub struct Common {
    /// Whose rules apply [default: by the #version; in a web project, webgl1 or webgl2]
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
    /// Accept a float loop index in a sampler array's subscript, as Chromium does
    #[arg(long)]
    allow_float_sampler_index: bool,
    /// How to print errors and warnings
    #[arg(long, value_enum, default_value_t = Format::Human)]
    pub format: Format,
}

#[derive(Args)]
pub struct Preprocessing {
    /// Define a macro, as 1 if no value is given. May be repeated
    #[arg(short = 'D', value_name = "NAME[=VALUE]", value_parser = Define::parse)]
    defines: Vec<Define>,
    /// Leave a macro undefined. May be repeated
    #[arg(short = 'U', value_name = "NAME", value_parser = |name: &str| Define::new(name, None))]
    undefines: Vec<Define>,
    /// Look for included files in this folder. May be repeated
    #[arg(short = 'I', value_name = "FOLDER")]
    include: Vec<PathBuf>,
    /// An extension that the page enables or the driver has, or none. May be repeated [default: all]
    #[arg(long = "extension", value_name = "NAME", value_parser = Listed::parse)]
    extensions: Vec<Listed>,
}

/// clap stops with an error for bad usage, and also when help or the version is asked for.
pub fn help_or_fault(host: &dyn Host, stop: &clap::Error) -> Result<Status, Fault> {
    let (mut printer, status) = match stop.kind() {
        ErrorKind::DisplayHelp | ErrorKind::DisplayVersion => {
            (Printer::stdout(host), Status::Valid)
        }
        ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            (Printer::stderr(host), Status::Fault)
        }
        _ => return Err(Fault(in_one_line(&stop.to_string()))),
    };
    let styled = stop.render();
    let text = if printer.has_color() { styled.ansi().to_string() } else { styled.to_string() };
    // Help that cannot be printed is not worth a complaint.
    let _ = printer.print(text);
    Ok(status)
}

/// clap's complaint and its suggestion of a near name, without the usage.
fn in_one_line(complaint: &str) -> String {
    // The first paragraph is the complaint, and the rest are tips and the usage.
    let mut paragraphs = complaint.trim_start_matches("error: ").split("\n\n");
    let words: Vec<_> = paragraphs.next().unwrap_or_default().split_whitespace().collect();
    let mut tips =
        paragraphs.flat_map(str::lines).filter_map(|line| Some(line.split_once("tip: ")?.1));
    let tip = tips.find(|tip| tip.contains("similar")).unwrap_or("see --help");
    format!("{}; {tip}", words.join(" "))
}

pub fn print_completions(host: &dyn Host, shell: Shell) -> Result<Status, Fault> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "chamfer", &mut script);
    Printer::stdout(host).print(script)?;
    Ok(Status::Valid)
}

impl Preprocessing {
    pub fn layer(&self) -> Result<Layer, Fault> {
        let is_undefined =
            |define: &&Define| self.undefines.iter().any(|other| other.head == define.head);
        if let Some(both) = self.defines.iter().find(is_undefined) {
            return Err(Fault(format!("both -D and -U name the macro `{}`", both.head)));
        }
        Ok(Layer {
            defines: [&self.defines[..], &self.undefines].concat(),
            include: self.include.clone(),
            extensions: extensions::enabled(&self.extensions).map_err(Fault)?,
            ..Layer::default()
        })
    }
}

impl Common {
    pub fn layer(&self) -> Result<Layer, Fault> {
        let Self { spec, stage, .. } = *self;
        let preset = self.preset.map(String::from);
        let allow_float_sampler_index = self.allow_float_sampler_index.then_some(true);
        Ok(Layer { spec, stage, preset, allow_float_sampler_index, ..self.preprocessing.layer()? })
    }
}

impl Check {
    pub fn project(&self, host: &Arc<dyn Host>) -> Result<Project, Fault> {
        Ok(project_of(host, &self.paths, self.common.layer()?))
    }
}

/// For a command that takes files and folders, and translates nothing.
pub fn project_of(host: &Arc<dyn Host>, paths: &[PathBuf], flags: Layer) -> Project {
    let mut project = Project::new(host, Options::for_verdict(), flags);
    let folders = paths.iter().filter(|path| is_folder(&**host, path));
    project.folders = folders.map(|folder| identify(&**host, folder)).collect();
    project
}

impl Job {
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        [self.first.as_path()].into_iter().chain(self.others.iter().map(PathBuf::as_path))
    }

    /// `--stage` is left out if the project may read partners too, since it is not their stage.
    pub fn project(&self, host: &Arc<dyn Host>) -> Result<Project, Fault> {
        // A minified text keeps what is not settled, so nothing need be.
        let is_exact = !self.translation.minify;
        let stage = self.common.stage.filter(|_| !is_exact && self.others.is_empty());
        let layer = Layer { stage, is_exact, ..self.common.layer()? };
        Ok(Project::new(host, self.translation.compile_options(), layer))
    }
}
