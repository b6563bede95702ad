//! `chamfer glslang`: Chamfer's verdict, with the flags, output and exit statuses of
//! `glslangValidator`, for the editor plug-ins that run that.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Parser;
use clap::error::ErrorKind;

use super::arguments::{Preprocessing, help_or_fault};
use super::census::Census;
use super::form::Form;
use super::original::Original;
use super::terminal::{self, Printer};
use super::unit::{Unit, read_program};
use crate::diagnostic::{Code, LogLine};
use crate::host::Host;
use crate::project::fault::Fault;
use crate::project::files::{STDIN_NAME, Text, native_stage};
use crate::project::printable::{abridged, printable_path};
use crate::project::review::{Catalogs, Review, Reviewer};
use crate::project::settings::Layer;
use crate::project::{Finding, Project};
use crate::source::Stage;
use crate::{Options, TranslateOptions};

/// Under one of these names, the program is this command.
const NAMES: [&str; 2] = ["glslangValidator", "glslang"];
const OWN_NAME: &str = "chamfer glslang";

/// The exit statuses of `glslangValidator`.
#[derive(Clone, Copy, PartialEq)]
pub enum Exit {
    Success = 0,
    Usage = 1,
    Compile = 2,
    Link = 3,
}

/// Validates shaders, with the flags and the output of glslangValidator.
#[derive(Parser)]
#[command(name = OWN_NAME, args_override_self = true)]
struct Arguments {
    /// Shaders
    #[arg(value_name = "FILE", required_unless_present_any = ["stdin", "version"])]
    files: Vec<PathBuf>,
    /// Read the shader from standard input; needs -S
    #[arg(long, requires = "stage", conflicts_with = "files")]
    stdin: bool,
    /// The stage of every file
    #[arg(short = 'S', value_parser = native_stage::EXTENSIONS.map(|(extension, _)| extension))]
    stage: Option<String>,
    /// Go on after an error, as is done anyway
    #[arg(short = 'C')]
    cascade: bool,
    /// With no #version, take a shader for desktop GLSL 1.10
    #[arg(short = 'd')]
    is_desktop_by_default: bool,
    /// Link the files as a program
    #[arg(short)]
    link: bool,
    /// Print the preprocessed text
    #[arg(short = 'E', conflicts_with = "link")]
    preprocess: bool,
    /// Print the version
    #[arg(short, long)]
    version: bool,
    #[command(flatten)]
    original: Original,
    #[command(flatten)]
    preprocessing: Preprocessing,
}

/// The rest of a command line, if this command is the one that it asks for.
pub fn arguments_if_called(words: &[OsString]) -> Option<&[OsString]> {
    let is_own_name = |program: &OsString| {
        let stem = Path::new(program).file_stem().unwrap_or_default();
        NAMES.iter().any(|name| stem == *name)
    };
    match words {
        [program, rest @ ..] if is_own_name(program) => Some(rest),
        [_, command, rest @ ..] if command == "glslang" => Some(rest),
        _ => None,
    }
}

pub fn run(host: &Arc<dyn Host>, words: &[OsString]) -> Exit {
    let line = [OsString::from(OWN_NAME)].into_iter().chain(words.iter().cloned());
    let outcome = match Arguments::try_parse_from(line) {
        Ok(arguments) => carry_out(host, &arguments),
        Err(stop) => match help_or_fault(&**host, &stop) {
            Ok(_) => Ok(Exit::Success),
            // It is most likely a flag that asks for SPIR-V.
            Err(Fault(message)) if stop.kind() == ErrorKind::UnknownArgument => {
                Err(Fault(format!("Chamfer only validates: {message}")))
            }
            Err(fault) => Err(fault),
        },
    };
    outcome.unwrap_or_else(|Fault(message)| {
        terminal::remark(&**host, &format!("glslangValidator: Error: {message}"));
        Exit::Usage
    })
}

fn carry_out(host: &Arc<dyn Host>, arguments: &Arguments) -> Result<Exit, Fault> {
    if arguments.version {
        let version = env!("CARGO_PKG_VERSION");
        Printer::stdout(&**host).print(format!(
            "Glslang Version: Chamfer {version}\n\
            ESSL Version: OpenGL ES GLSL 3.20 Chamfer {version}\n\
            GLSL Version: 4.60 Chamfer {version}\n"
        ))?;
    }
    let stage = arguments.stage.as_deref().and_then(native_stage::with_extension);
    let layer = Layer {
        stage,
        is_exact: arguments.preprocess,
        is_desktop_by_default: arguments.is_desktop_by_default,
        ..arguments.preprocessing.layer()?
    };
    let mut project = Project::new(host, Options::default(), layer);
    let paths = if arguments.stdin { vec![PathBuf::from("-")] } else { arguments.files.clone() };
    arguments.original.check_use(&**host, &paths)?;
    let files = paths.iter().map(|path| arguments.original.read(&**host, path));
    let files = files.collect::<Result<Vec<_>, _>>()?;
    // The shaders that include a file get the copy's text too.
    for file in &files {
        project.hold(file.clone());
    }
    let catalogs = Catalogs::default();
    let reviewer = Reviewer::new(&project, &catalogs);
    if arguments.preprocess {
        preprocess(&reviewer, &files)
    } else {
        validate(&reviewer, &files, arguments.link)
    }
}

fn validate(reviewer: &Reviewer<'_>, files: &[Arc<Text>], links: bool) -> Result<Exit, Fault> {
    let project = reviewer.project();
    let mut text = String::new();
    let mut exit = Exit::Success;
    for file in files {
        let review = reviewer.review(file)?;
        let is_strict = false;
        let unread = Census::new(is_strict).add(&review);
        let Review { mut findings, lacks_stage, is_desktop, .. } = review;
        findings.extend(unread);
        findings.retain(|found| !is_left_to_linking(found, is_desktop));
        if lacks_stage {
            let advice = "pass -S vert, -S frag or the like";
            return Err(Fault::cannot("tell the stage of", file.path.display(), advice));
        }
        if !findings.is_empty() || links || files.len() > 1 {
            text += &format!("{}\n", shown_name(file));
        }
        text += &log(&findings, file, links);
        if findings.iter().any(Finding::is_error) {
            exit = Exit::Compile;
        }
    }
    if links && !files.is_empty() && exit == Exit::Success {
        for Finding { place, message, .. } in link_errors(reviewer, files)? {
            text += &format!("ERROR: Linking {} stage: {}\n\n", place.stage, abridged(&message));
            exit = Exit::Link;
        }
    }
    Printer::stdout(project.host()).print(text)?;
    Ok(exit)
}

/// Only when it links does glslang miss `main`, or a `layout` that the stage needs, which Chamfer
/// reports at `main`. On the desktop, another file may have any function's body.
fn is_left_to_linking(Finding { code, place, .. }: &Finding, is_desktop: bool) -> bool {
    let word = place.file.content.get(place.range.clone()).unwrap_or_default();
    *code == Code::MAIN.name() && word.is_empty()
        || *code == Code::LAYOUT.name() && word == "main"
        || *code == Code::UNDEFINED_FUNCTION.name() && is_desktop
}

/// A compute shader is a program of its own. glslang takes one beside other stages.
fn link_errors(reviewer: &Reviewer<'_>, files: &[Arc<Text>]) -> Result<Vec<Finding>, Fault> {
    let readings = read_program(reviewer, files, None)?;
    let (compute, others): (Vec<_>, _) =
        readings.into_iter().partition(|reading| reading.assembly.stage == Stage::Compute);
    let mut findings = Vec::new();
    for program in [others, compute].into_iter().filter(|program| !program.is_empty()) {
        findings.extend(errors_in_program(&Unit::from_readings(program)?));
    }
    Ok(findings)
}

fn errors_in_program(unit: &Unit) -> Vec<Finding> {
    let (_, mut findings) = unit.build(|build| {
        // glslang links any stages that it is given, even just one.
        if unit.is_native() {
            build.is_program = true;
            build.link_options.separable = true;
        }
        build.check()
    });
    findings.retain(Finding::is_error);
    findings
}

fn preprocess(reviewer: &Reviewer<'_>, files: &[Arc<Text>]) -> Result<Exit, Fault> {
    let host = reviewer.project().host();
    let mut exit = Exit::Success;
    for file in files {
        let unit = Unit::from_texts(reviewer, std::slice::from_ref(file), None)?;
        let (code, findings) =
            unit.build(|build| build.produce(Form::PREPROCESSED, &TranslateOptions::default()));
        let names_files = true;
        Printer::stderr(host).print(log(&findings, file, names_files))?;
        let Some(code) = code else {
            exit = Exit::Compile;
            continue;
        };
        for (_, text) in code {
            Printer::stdout(host).print_code(text)?;
        }
    }
    Ok(exit)
}

fn shown_name(file: &Text) -> String {
    if file.path == Path::new(STDIN_NAME) { "stdin".into() } else { printable_path(&file.path) }
}

/// glslang names files when it links, and else numbers them.
fn log(findings: &[Finding], file: &Text, names_files: bool) -> String {
    let mut lines = String::new();
    for finding in findings {
        let LogLine { line, text, .. } = &finding.log;
        let own_name = shown_name(&finding.place.file);
        let include = finding.chain.iter().find(|step| step.is_in(file));
        let body = match include {
            _ if names_files => format!("{own_name}:{line}: {text}"),
            // A plug-in that knows only numbers takes every line for one of `file`.
            Some(include) if !finding.place.is_in(file) => {
                format!("0:{}: {text} (in {own_name}, line {line})", include.line())
            }
            _ => format!("0:{line}: {text}"),
        };
        lines += &format!("{}: {}\n", finding.log.heading(), abridged(&body));
    }
    let errors = findings.iter().filter(|finding| finding.is_error()).count();
    if errors > 0 {
        lines += &format!("ERROR: {errors} compilation errors.  No code generated.\n\n\n");
    } else if !findings.is_empty() {
        lines.push('\n');
    }
    lines
}
