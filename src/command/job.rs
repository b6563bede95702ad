//! What `compile` and `reflect` share: from the arguments to a result, and from that to its files.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;

use super::build::Build;
use super::form::Family;
use super::output::{self, destination};
use super::partner::{self, Search};
use super::report::Report;
use super::status::Status;
use super::terminal::Printer;
use super::unit::{Member, Unit};
use super::{arguments, depfile};
use crate::Output;
use crate::host::Host;
use crate::project::Project;
use crate::project::fault::Fault;
use crate::project::files::{identify, is_dash, native_stage};
use crate::project::review::{Catalogs, Reviewer};

pub struct Job<'a> {
    host: &'a dyn Host,
    arguments: &'a arguments::Job,
    /// The program, the shader alone, or the shader with each of its partners.
    units: Vec<Unit>,
    /// In the order of `units`, if those have partners.
    partner_paths: Vec<PathBuf>,
    /// The files that were read, other than those to translate.
    files_found: Vec<PathBuf>,
}

impl<'a> Job<'a> {
    /// One that has read nothing, and can only write.
    pub fn new(host: &'a dyn Host, arguments: &'a arguments::Job) -> Result<Self, Fault> {
        check_usage(host, arguments)?;
        Ok(Self {
            host,
            arguments,
            units: Vec::new(),
            partner_paths: Vec::new(),
            files_found: Vec::new(),
        })
    }

    pub fn read(host: &'a Arc<dyn Host>, arguments: &'a arguments::Job) -> Result<Self, Fault> {
        let mut job = Self::new(&**host, arguments)?;
        let project = arguments.project(host)?;
        let catalogs = Catalogs::default();
        let reviewer = Reviewer::new(&project, &catalogs);
        let unit = Unit::read(&reviewer, arguments.paths(), arguments.common.stage)?;
        match unit.lone_shader() {
            Some(own) => job.add_programs(&reviewer, own)?,
            None if arguments.alone || !arguments.with.is_empty() => {
                let name = arguments.first.display();
                return Err(Fault(format!(
                    "--with and --alone are for one shader; {name} has two"
                )));
            }
            None => {}
        }
        // A program, or a shader that has no partner, is built as it is.
        if job.units.is_empty() {
            job.units.push(unit);
        }
        job.note_files_read(&project);
        Ok(job)
    }

    pub fn note_files_read(&mut self, project: &Project) {
        let Self { host, arguments, .. } = *self;
        self.files_found.extend(project.files_read());
        // Each file is listed once, and not at all if the command line names it.
        let mut seen: HashSet<_> = arguments.paths().map(|path| identify(host, path)).collect();
        self.files_found.retain(|path| !is_dash(path) && seen.insert(identify(host, path)));
    }

    /// Adds a unit for each program that the shader is to be laid out in.
    fn add_programs(&mut self, reviewer: &Reviewer<'_>, own: &Rc<Member>) -> Result<(), Fault> {
        let with = &self.arguments.with;
        if !with.is_empty() || self.looks_beside(own) {
            let others = partner::rest_of_pipeline(reviewer, own, with)?;
            if !others.is_empty() {
                self.files_found.extend(others.iter().map(|other| other.path().to_owned()));
                self.units.push(Unit::partnered(own, &others));
                return Ok(());
            }
        }
        for partner in self.partners(reviewer, own)? {
            self.partner_paths.push(partner.path().to_owned());
            self.units.push(Unit::partnered(own, &[partner]));
        }
        Ok(())
    }

    /// Whether the files beside the shader count. No partner would help one that has errors.
    fn looks_beside(&self, own: &Member) -> bool {
        let arguments::Job { with, alone, translation, .. } = self.arguments;
        let form = translation.form();
        let shows_layout = form.has_locations() || form.family == Family::Ir;
        with.is_empty() && !alone && shows_layout && own.varyings.is_some()
    }

    /// Those that `--with` names, or else those beside the shader, if the target shows a layout.
    fn partners(
        &mut self,
        reviewer: &Reviewer<'_>,
        own: &Rc<Member>,
    ) -> Result<Vec<Rc<Member>>, Fault> {
        let arguments::Job { first, with, translation, .. } = self.arguments;
        let mut partners = Vec::new();
        for path in with {
            partners.extend(partner::named(reviewer, own, path)?);
            self.files_found.push(path.clone());
        }
        let form = translation.form();
        let Some(varyings) = own.varyings.filter(|_| self.looks_beside(own)) else {
            return Ok(partners);
        };
        let mut search = Search::beside(reviewer, first)?;
        let is_of_pair = !native_stage::is_native(own.stage());
        let beside = if is_of_pair { search.partners(own)? } else { Vec::new() };
        // One varying has the first location under any partner.
        if beside.is_empty() && varyings > 1 && form.has_locations() {
            let unlinked = search
                .unlinked
                .map(|path| format!(", and {} does not link with it", path.display()));
            return Err(Fault(format!(
                "the locations of the {varyings} varyings of {} depend on the other stage{}: \
                name that with --with FILE, or pass --alone",
                own.path().display(),
                unlinked.unwrap_or_default()
            )));
        }
        self.files_found.append(&mut search.files_read);
        Ok(beside)
    }

    /// Runs `work` on each unit, and prints the findings. If the partners give different results,
    /// none is chosen: that is a fault.
    pub fn build_and_report<T: PartialEq>(
        &self,
        work: impl Fn(&mut Build<'_>) -> Option<T>,
    ) -> Result<(Status, Option<T>), Fault> {
        if self.arguments.translation.print_after_passes {
            self.print_traces()?;
        }
        let (mut made, mut findings) = self.units[0].build(&work);
        for (at, unit) in self.units.iter().enumerate().skip(1) {
            let (made_here, found_here) = unit.build(&work);
            findings.extend(found_here);
            if made_here.is_none() {
                made = None;
            } else if made.is_some() && made != made_here {
                return Err(self.disagreement(at));
            }
        }
        // Standard output may be wanted for the result.
        let Self { host, arguments, .. } = *self;
        let is_program = self.units[0].lone_shader().is_none();
        let mut report =
            Report::new(host, arguments.common.format, Printer::stderr(host), is_program);
        report.add(&findings)?;
        let denies_warnings = false;
        Ok((report.finish(denies_warnings)?, made))
    }

    /// Errors are left for the build that follows to report.
    fn print_traces(&self) -> Result<(), Fault> {
        let (traces, _) = self.units[0].build(|build| {
            let compiled = build.check()?;
            build.trace(&compiled, &self.arguments.translation.translate_options())
        });
        for (_, trace) in traces.into_iter().flatten() {
            Printer::stderr(self.host).print(trace.into_bytes())?;
        }
        Ok(())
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
    pub fn write_result(&self, result: Output) -> Result<(), Fault> {
        match self.output() {
            Some(path) => self.write_files(vec![(path.to_owned(), result)], None),
            None => Printer::stdout(self.host).print_code(result),
        }
    }

    /// Writes the files and the depfile. `folder` is made first, if all is well.
    pub fn write_files(
        &self,
        mut files: Vec<(PathBuf, Output)>,
        folder: Option<&Path>,
    ) -> Result<(), Fault> {
        let named: Vec<_> =
            self.arguments.paths().filter(|path| !is_dash(path)).map(Path::to_owned).collect();
        let mut rule_to_print = None;
        if let Some(depfile) = &self.arguments.depfile {
            let outputs: Vec<_> = files.iter().map(|(path, _)| path.as_path()).collect();
            check_depfile_is_no_output(self.host, &outputs, depfile)?;
            let rule = depfile::rule(&outputs, &named, &self.files_found)?;
            if is_dash(depfile) {
                rule_to_print = Some(rule);
            } else {
                files.push((depfile.clone(), Output::Text(rule)));
            }
        }
        self.check_inputs_are_spared(&named, &files)?;
        if let Some(folder) = folder {
            let made = self.host.create_folder(folder);
            made.map_err(|error| Fault::cannot("make the folder", folder.display(), error))?;
        }
        output::write_files(self.host, files)?;
        if let Some(rule) = rule_to_print {
            Printer::stdout(self.host).print(rule)?;
        }
        Ok(())
    }

    fn check_inputs_are_spared(
        &self,
        named: &[PathBuf],
        outputs: &[(PathBuf, Output)],
    ) -> Result<(), Fault> {
        let mut inputs: HashSet<_> =
            named.iter().chain(&self.files_found).map(|path| identify(self.host, path)).collect();
        if standard_input_count(self.arguments) > 0 {
            // It leads to the file, if the shell has redirected one.
            inputs.insert(identify(self.host, Path::new("/dev/stdin")));
        }
        for (path, _) in outputs {
            let place = destination(self.host, path);
            if self.host.is_file(&place) && inputs.contains(&place) {
                return Err(Fault::cannot("write", path.display(), "it is one of the inputs"));
            }
        }
        Ok(())
    }
}

fn check_usage(host: &dyn Host, arguments: &arguments::Job) -> Result<(), Fault> {
    let translation = &arguments.translation;
    translation.check().map_err(|misfit| Fault(format!("{} {}", misfit.flag, misfit.complaint)))?;
    if translation.form().family == Family::Preprocessed && !arguments.with.is_empty() {
        return Err(Fault("--with has no effect on preprocessed text".into()));
    }
    if translation.minify && (arguments.alone || !arguments.with.is_empty()) {
        return Err(Fault("--with and --alone have no effect on minified text".into()));
    }
    if standard_input_count(arguments) > 1 {
        return Err(Fault("only one of the files can be standard input".into()));
    }
    match (&arguments.output, &arguments.depfile) {
        (Some(output), Some(_)) if is_dash(output) => {
            Err(Fault("--depfile needs a file after -o, for its rule to name".into()))
        }
        (Some(output), Some(depfile)) => check_depfile_is_no_output(host, &[output], depfile),
        _ => Ok(()),
    }
}

/// How many of the files to read are `-`.
fn standard_input_count(arguments: &arguments::Job) -> usize {
    let partners = arguments.with.iter().map(PathBuf::as_path);
    arguments.paths().chain(partners).filter(|path| is_dash(path)).count()
}

fn check_depfile_is_no_output(
    host: &dyn Host,
    outputs: &[&Path],
    depfile: &Path,
) -> Result<(), Fault> {
    let place = destination(host, depfile);
    if outputs.iter().any(|output| destination(host, output) == place) {
        return Err(Fault(format!("-o and --depfile both name {}", depfile.display())));
    }
    Ok(())
}
