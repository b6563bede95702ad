//! `chamfer compile`: a shader or a program in another language.

use std::path::{Path, PathBuf};
use std::{fs, io};

use chamfer::{Output, Stage, Target};

use crate::arguments::{Compile, Unit};
use crate::input::{self, Sources};
use crate::names::Form;
use crate::outcome::{Fault, Status};
use crate::output;
use crate::report::Report;
use crate::terminal::Stream;

pub fn run(arguments: &Compile) -> Result<Status, Fault> {
    let Unit { first, second, common } = &arguments.unit;
    let sources = Sources::read(first, second.as_deref(), common)?;
    let options = common.options();
    let how = arguments.translate_options();
    if arguments.print_after_passes {
        let form = Form { target: Some(Target::IrAfterEachPass), ..arguments.to };
        for (_, trace) in
            sources.build(&options).produce(form, &how).into_iter().flat_map(|it| it.code)
        {
            Stream::Error.write(trace.into_bytes())?;
        }
    }
    let mut build = sources.build(&options);
    let product = build.produce(arguments.to, &how);
    let status = Report::aside(common.format, &sources, build.found())?;
    if let Some(product) = product {
        match arguments.output.as_deref().filter(|path| !input::is_dash(path)) {
            Some(path) => save(product.code, arguments.to, path, &sources)?,
            None => print(product.code, arguments.to)?,
        }
    }
    Ok(status)
}

fn save(code: Vec<(Stage, Output)>, form: Form, out: &Path, from: &Sources) -> Result<(), Fault> {
    let is_program = code.len() > 1;
    let path_for = |stage: Stage| match is_program {
        true => out.join(stage.name()).with_extension(form.extension),
        false => out.to_owned(),
    };
    let files: Vec<_> = code.into_iter().map(|(stage, code)| (path_for(stage), code)).collect();
    if let Some((path, _)) = files.iter().find(|(path, _)| is_among(path, from)) {
        return Err(Fault::cannot("write", path.display(), "it is the shader being compiled"));
    }
    if is_program {
        fs::create_dir_all(out)
            .map_err(|it| Fault::cannot("make the folder", out.display(), it))?;
    }
    output::write_files(files)
}

fn is_among(path: &Path, sources: &Sources) -> bool {
    let inputs: Vec<PathBuf> = sources.all().iter().flat_map(|it| it.path.canonicalize()).collect();
    path.canonicalize().is_ok_and(|path| path.is_file() && inputs.contains(&path))
}

/// The two texts of a program come one after the other, each under a comment that names its stage.
fn print(code: Vec<(Stage, Output)>, form: Form) -> Result<(), Fault> {
    let whole = match (<[_; 1]>::try_from(code), form.comment) {
        (Ok([(_, only)]), _) => only,
        (Err(stages), Some(comment)) => {
            let headed = |(stage, code): &(Stage, Output)| {
                format!(
                    "{comment} {stage} shader\n{}\n",
                    code.text().unwrap_or_default().trim_end()
                )
            };
            Output::Text(stages.iter().map(headed).collect())
        }
        (Err(_), None) => return Err(Fault("a program makes two modules: pass -o FOLDER".into())),
    };
    output::write_stream(io::stdout(), "standard output", whole)
}
