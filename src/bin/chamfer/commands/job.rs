//! What `compile` and `reflect` share: from the arguments to a result, and from that to its files.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::{fs, io};

use chamfer::Output;

use super::partner::{self, Search};
use super::unit::{Member, Unit};
use crate::build::Build;
use crate::names::Family;
use crate::outcome::{Fault, Status};
use crate::output::{self, destination};
use crate::project::{Project, identify, is_dash};
use crate::report::Report;
use crate::terminal::Stream;
use crate::{arguments, depfile};

pub struct Job<'a> {
    arguments: &'a arguments::Job,
    /// The program, the shader alone, or the shader with each of its partners. Never empty.
    units: Vec<Unit>,
    partner_paths: Vec<PathBuf>,
    /// The files that were read, other than those to translate.
    files_found: Vec<PathBuf>,
}

impl<'a> Job<'a> {
    pub fn read(arguments: &'a arguments::Job) -> Result<Self, Fault> {
        check_usage(arguments)?;
        let project = arguments.project()?;
        let unit = Unit::read(&project, arguments.paths(), arguments.common.stage)?;
        let mut job = Self {
            arguments,
            units: Vec::new(),
            partner_paths: Vec::new(),
            files_found: Vec::new(),
        };
        match unit.lone_shader() {
            Some(own) => {
                for partner in job.partners(&project, own)? {
                    job.units.push(Unit::partnered(own, &partner));
                    job.partner_paths.push(partner.path().to_owned());
                }
            }
            None if arguments.alone || !arguments.with.is_empty() => {
                let name = arguments.first.display();
                return Err(Fault(format!(
                    "--with and --alone are for one shader; {name} has two"
                )));
            }
            None => {}
        }
        if job.units.is_empty() {
            job.units.push(unit);
        }
        job.files_found.extend(project.files_read());
        let mut seen: HashSet<_> = arguments.paths().map(identify).collect();
        job.files_found.retain(|path| !is_dash(path) && seen.insert(identify(path)));
        Ok(job)
    }

    fn partners(&mut self, project: &Project, own: &Rc<Member>) -> Result<Vec<Rc<Member>>, Fault> {
        let arguments::Job { first, with, alone, translation, .. } = self.arguments;
        let mut partners = Vec::new();
        for path in with {
            partners.extend(partner::named(project, own, path)?);
            self.files_found.push(path.clone());
        }
        let form = translation.form();
        let looks_beside = with.is_empty() && !alone;
        let shows_layout = form.has_locations() || form.family == Family::Ir;
        let Some(varyings) = own.varyings.filter(|_| looks_beside && shows_layout) else {
            return Ok(partners);
        };
        let mut search = Search::beside(project, first)?;
        let partners = search.partners(own)?;
        if partners.is_empty() && varyings > 1 && form.has_locations() {
            let misfit =
                search.misfit.map(|it| format!(", and {} does not link with it", it.display()));
            return Err(Fault(format!(
                "the locations of the {varyings} varyings of {} depend on the other stage{}: \
                name that with --with FILE, or pass --alone",
                own.path().display(),
                misfit.unwrap_or_default()
            )));
        }
        self.files_found.append(&mut search.files_read);
        Ok(partners)
    }

    /// Reports what is found on the way. The result is the same under every partner.
    pub fn make<T: PartialEq>(
        &self,
        work: impl Fn(&mut Build<'_>) -> Option<T>,
    ) -> Result<(Status, Option<T>), Fault> {
        let translation = &self.arguments.translation;
        if translation.print_after_passes {
            let (traces, _) = self.units[0].build(|build| {
                let unit = build.check()?;
                build.trace(&unit, &translation.translate_options())
            });
            for (_, trace) in traces.into_iter().flatten() {
                Stream::Error.write(trace.into_bytes())?;
            }
        }
        let (mut made, mut findings) = self.units[0].build(&work);
        for (at, unit) in self.units.iter().enumerate().skip(1) {
            let (other, more) = unit.build(&work);
            findings.extend(more);
            match (&made, other) {
                (Some(first), Some(other)) if *first != other => return Err(self.disagreement(at)),
                (_, None) => made = None,
                _ => {}
            }
        }
        let shaders = self.units[0].shader_count();
        Ok((Report::aside(self.arguments.common.format, shaders, &findings)?, made))
    }

    fn disagreement(&self, other: usize) -> Fault {
        Fault(format!(
            "{} and {} lay the shader out differently: name one with --with FILE, or pass --alone",
            self.partner_paths[0].display(),
            self.partner_paths[other].display()
        ))
    }

    /// `None` for standard output.
    pub fn output(&self) -> Option<&Path> {
        self.arguments.output.as_deref().filter(|path| !is_dash(path))
    }

    /// Writes one text or module where `-o` says.
    pub fn deliver(&self, result: Output) -> Result<(), Fault> {
        match self.output() {
            Some(path) => self.save(vec![(path.to_owned(), result)], None),
            None => output::write_stream(io::stdout(), "standard output", result),
        }
    }

    /// Writes the files and the depfile. `folder` is made first, if all is well.
    pub fn save(
        &self,
        mut files: Vec<(PathBuf, Output)>,
        folder: Option<&Path>,
    ) -> Result<(), Fault> {
        let named: Vec<_> =
            self.arguments.paths().filter(|it| !is_dash(it)).map(Path::to_owned).collect();
        let mut rule_to_print = None;
        if let Some(depfile) = &self.arguments.depfile {
            let outputs: Vec<_> = files.iter().map(|(path, _)| path.as_path()).collect();
            check_apart(&outputs, depfile)?;
            let rule = depfile::rule(&outputs, &named, &self.files_found)?;
            match is_dash(depfile) {
                true => rule_to_print = Some(rule),
                false => files.push((depfile.clone(), Output::Text(rule))),
            }
        }

        let mut inputs: HashSet<_> =
            named.iter().chain(&self.files_found).map(|it| identify(it)).collect();
        if standard_inputs(self.arguments) > 0 {
            inputs.insert(identify(Path::new("/dev/stdin")));
        }
        for (path, _) in &files {
            let place = destination(path);
            if place.is_file() && inputs.contains(&place) {
                return Err(Fault::cannot("write", path.display(), "it is one of the inputs"));
            }
        }
        if let Some(folder) = folder {
            fs::create_dir_all(folder)
                .map_err(|error| Fault::cannot("make the folder", folder.display(), error))?;
        }
        output::write_files(files)?;
        rule_to_print.map_or(Ok(()), |rule| Stream::Out.write(rule))
    }
}

fn check_usage(arguments: &arguments::Job) -> Result<(), Fault> {
    let translation = &arguments.translation;
    translation.check().map_err(|misfit| Fault(format!("{} {}", misfit.flag, misfit.complaint)))?;
    if translation.form().family == Family::Preprocessed && !arguments.with.is_empty() {
        return Err(Fault("--with has no effect on preprocessed text".into()));
    }
    if standard_inputs(arguments) > 1 {
        return Err(Fault("only one of the files can be standard input".into()));
    }
    match (&arguments.output, &arguments.depfile) {
        (Some(output), Some(_)) if is_dash(output) => {
            Err(Fault("--depfile needs a file after -o, for its rule to name".into()))
        }
        (Some(output), Some(depfile)) => check_apart(&[output], depfile),
        _ => Ok(()),
    }
}

fn standard_inputs(arguments: &arguments::Job) -> usize {
    let partners = arguments.with.iter().map(PathBuf::as_path);
    arguments.paths().chain(partners).filter(|path| is_dash(path)).count()
}

fn check_apart(outputs: &[&Path], depfile: &Path) -> Result<(), Fault> {
    let place = destination(depfile);
    match outputs.iter().any(|output| destination(output) == place) {
        true => Err(Fault(format!("-o and --depfile both name {}", depfile.display()))),
        false => Ok(()),
    }
}
