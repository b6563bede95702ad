//! `chamfer glslang`: the browser's verdict, with the flags, output and exit statuses of
//! `glslangValidator`, for the editor plug-ins that run that.

use std::ffi::OsString;
use std::fmt::Write;
use std::path::{Path, PathBuf};
use std::{env, io};

use chamfer::{Options, Stage, TranslateOptions};
use clap::Parser;
use clap::error::ErrorKind;

use super::unit::Unit;
use crate::arguments::{Preprocessing, in_one_line};
use crate::finding::Finding;
use crate::names::Form;
use crate::outcome::Fault;
use crate::output;
use crate::project::{Layer, Project, Text};
use crate::review::{Includers, review};
use crate::terminal::{self, Stream, abridged, printable};

const NAMES: [&str; 2] = ["glslangValidator", "glslang"];

#[derive(Clone, Copy)]
pub enum Exit {
    Success = 0,
    Usage = 1,
    Compile = 2,
    Link = 3,
}

/// Validates WebGL shaders, with the flags and the output of glslangValidator.
#[derive(Parser)]
#[command(name = "chamfer glslang", args_override_self = true)]
struct Arguments {
    /// Shaders
    #[arg(value_name = "FILE", required_unless_present_any = ["stdin", "version"])]
    files: Vec<PathBuf>,
    /// Read the shader from standard input; needs -S
    #[arg(long, requires = "stage", conflicts_with = "files")]
    stdin: bool,
    /// The stage of every file
    #[arg(short = 'S', value_parser = ["vert", "frag"])]
    stage: Option<String>,
    /// Go on after an error, as is done anyway
    #[arg(short = 'C')]
    cascade: bool,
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
    preprocessing: Preprocessing,
}

/// The arguments for this command, if it is the one that is asked for.
pub fn arguments() -> Option<impl Iterator<Item = OsString>> {
    let mut words = env::args_os();
    let is_renamed = Path::new(&words.next()?)
        .file_stem()
        .is_some_and(|it| NAMES.iter().any(|name| it == *name));
    (is_renamed || words.next()? == "glslang")
        .then(|| [OsString::from("chamfer glslang")].into_iter().chain(words))
}

pub fn run(words: impl Iterator<Item = OsString>) -> Exit {
    let arguments = Arguments::try_parse_from(words).map_err(|error| match error.kind() {
        ErrorKind::DisplayHelp => error.exit(),
        ErrorKind::UnknownArgument => {
            Fault(format!("Chamfer only validates: {}", in_one_line(&error.to_string())))
        }
        _ => Fault(in_one_line(&error.to_string())),
    });
    arguments.and_then(|it| validate(&it)).unwrap_or_else(|Fault(message)| {
        terminal::remark(&format!("glslangValidator: Error: {message}"));
        Exit::Usage
    })
}

fn validate(arguments: &Arguments) -> Result<Exit, Fault> {
    if arguments.version {
        let version = env!("CARGO_PKG_VERSION");
        Stream::Out.write(format!("Glslang Version: Chamfer {version}\nESSL Version: OpenGL ES GLSL 3.00 Chamfer {version}\n"))?;
    }
    let stage = arguments
        .stage
        .as_ref()
        .map(|it| if it == "vert" { Stage::Vertex } else { Stage::Fragment });
    let layer = Layer { stage, is_exact: arguments.preprocess, ..arguments.preprocessing.layer()? };
    let project = Project::new(Options::default(), layer);
    let paths = if arguments.stdin { vec![PathBuf::from("-")] } else { arguments.files.clone() };
    if arguments.preprocess {
        return paths.iter().try_fold(Exit::Success, |exit, path| {
            Ok(if preprocess(&project, path)? { exit } else { Exit::Compile })
        });
    }
    let (mut text, mut exit, includers) = (String::new(), Exit::Success, Includers::default());
    let files = paths.iter().map(|it| Text::read(it)).collect::<Result<Vec<_>, _>>()?;
    for file in &files {
        let reviews = review(&project, &includers, file)?;
        if reviews.iter().any(|it| it.lacks_stage) {
            return Err(Fault::cannot(
                "tell the stage of",
                file.path.display(),
                "pass -S vert or -S frag",
            ));
        }
        let findings: Vec<_> = reviews.into_iter().flat_map(|it| it.findings).collect();
        if !findings.is_empty() || arguments.link || files.len() > 1 {
            text += &(name(file) + "\n");
        }
        text += &log(&findings, file, arguments.link);
        exit = if findings.iter().any(Finding::is_error) { Exit::Compile } else { exit };
    }
    if arguments.link && !files.is_empty() && matches!(exit, Exit::Success) {
        let findings = Unit::of(&project, &files, None)?.build(|it| it.check()).1;
        for finding in findings.iter().filter(|it| it.is_error()) {
            let _ = writeln!(
                text,
                "ERROR: Linking {} stage: {}\n",
                finding.place.stage,
                abridged(&finding.message)
            );
            exit = Exit::Link;
        }
    }
    Stream::Out.write(text).map(|()| exit)
}

/// Says whether it went well.
fn preprocess(project: &Project, path: &Path) -> Result<bool, Fault> {
    let file = Text::read(path)?;
    let unit = Unit::of(project, std::slice::from_ref(&file), None)?;
    let (product, findings) =
        unit.build(|it| it.produce(Form::PREPROCESSED, &TranslateOptions::default()));
    Stream::Error.write(log(&findings, &file, true))?;
    let Some(product) = product else { return Ok(false) };
    for (_, text) in product.code {
        output::write_stream(io::stdout(), "standard output", text)?;
    }
    Ok(true)
}

fn name(file: &Text) -> String {
    if file.path == Path::new("<stdin>") {
        "stdin".into()
    } else {
        printable(&file.path.to_string_lossy())
    }
}

/// glslang names files when it links, and else numbers them. A plug-in that knows only numbers
/// takes every line for one of `file`, so what is in an included file is put at its `#include`.
fn log(findings: &[Finding], file: &Text, names_files: bool) -> String {
    let mut text = String::new();
    for finding in findings {
        let (position, message) = finding.log.split_once(": ").unwrap_or_default();
        let (line, own) =
            (position.rsplit(':').next().unwrap_or_default(), name(&finding.place.file));
        let said =
            match finding.chain.iter().find(|it| it.is_in(file) && !finding.place.is_in(file)) {
                _ if names_files => format!("{own}:{line}: {message}"),
                Some(site) => {
                    format!("0:{}: {message} (in {own}, line {line})", site.line_and_column().0)
                }
                None => format!("0:{line}: {message}"),
            };
        let _ = writeln!(text, "{}: {}", finding.log_severity(), abridged(&said));
    }
    match findings.iter().filter(|it| it.is_error()).count() {
        0 if findings.is_empty() => text,
        0 => text + "\n",
        errors => format!("{text}ERROR: {errors} compilation errors.  No code generated.\n\n\n"),
    }
}
