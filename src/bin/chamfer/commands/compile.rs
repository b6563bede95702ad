//! `chamfer compile`: a shader or a program in another language.

use std::path::{Path, PathBuf};
use std::{fs, io};

use chamfer::{Output, Stage, Target};

use super::unit::Unit;
use crate::arguments::Compile;
use crate::names::Form;
use crate::outcome::{Fault, Status};
use crate::output;
use crate::project::{identify, is_dash};
use crate::report::Report;
use crate::terminal::Stream;

pub fn run(arguments: &Compile) -> Result<Status, Fault> {
    let (project, how) = (arguments.unit.common.project(), arguments.translate_options());
    let unit = Unit::read(&project, arguments.unit.paths())?;
    if arguments.print_after_passes {
        let form = Form { target: Some(Target::IrAfterEachPass), ..arguments.to };
        for (_, trace) in
            unit.build(|it| it.produce(form, &how)).0.into_iter().flat_map(|it| it.code)
        {
            Stream::Error.write(trace.into_bytes())?;
        }
    }
    let (product, findings) = unit.build(|it| it.produce(arguments.to, &how));
    let status = Report::aside(arguments.unit.common.format, unit.0.len(), &findings)?;
    let Some(product) = product else { return Ok(status) };
    match arguments.output.as_deref().filter(|path| !is_dash(path)) {
        Some(path) => {
            let named = arguments.unit.paths().filter(|it| !is_dash(it)).map(Path::to_owned);
            save(
                product.code,
                arguments,
                path,
                &named.chain(project.files_read()).collect::<Vec<_>>(),
            )?;
        }
        None => print(product.code, arguments.to)?,
    }
    Ok(status)
}

fn save(
    code: Vec<(Stage, Output)>,
    arguments: &Compile,
    out: &Path,
    inputs: &[PathBuf],
) -> Result<(), Fault> {
    let is_program = code.len() > 1;
    let path_for = |stage: Stage| match is_program {
        true => out.join(stage.name()).with_extension(arguments.to.extension),
        false => out.to_owned(),
    };
    let mut files: Vec<_> = code.into_iter().map(|(stage, code)| (path_for(stage), code)).collect();
    if let Some(depfile) = &arguments.depfile {
        let rule =
            format!("{}: {}\n", for_make(files.iter().map(|it| &it.0))?, for_make(inputs.iter())?);
        files.push((depfile.clone(), Output::Text(rule)));
    }
    let is_input =
        |path: &Path| path.is_file() && inputs.iter().any(|it| identify(it) == identify(path));
    if let Some((path, _)) = files.iter().find(|(path, _)| is_input(path)) {
        return Err(Fault::cannot("write", path.display(), "it is being compiled"));
    }
    if is_program {
        fs::create_dir_all(out)
            .map_err(|it| Fault::cannot("make the folder", out.display(), it))?;
    }
    output::write_files(files)
}

fn for_make<'a>(paths: impl Iterator<Item = &'a PathBuf>) -> Result<String, Fault> {
    const ESCAPES: [(char, &str); 4] = [(' ', "\\ "), ('#', "\\#"), (':', "\\:"), ('$', "$$")];
    let escaped = |path: &PathBuf| {
        let name = path.to_str().filter(|it| !it.contains(char::is_control));
        let name = name.ok_or_else(|| {
            Fault::cannot("name in a depfile", path.display(), "make cannot read it")
        })?;
        Ok(ESCAPES
            .iter()
            .fold(name.to_owned(), |name, (plain, escape)| name.replace(*plain, escape)))
    };
    Ok(paths.map(escaped).collect::<Result<Vec<_>, Fault>>()?.join(" "))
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
