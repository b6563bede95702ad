//! Finds the other stages of a shader that is translated by itself.

use std::path::{Path, PathBuf};
use std::rc::Rc;

use super::unit::{Member, Unit};
use crate::Stage;
use crate::diagnostic::Code;
use crate::project::fault::Fault;
use crate::project::files::{Text, is_dash, native_stage};
use crate::project::partners::{self, Folder, Relation};
use crate::project::review::Reviewer;

/// The shaders of the other stage in a file that `--with` names.
pub fn named(reviewer: &Reviewer<'_>, own: &Member, path: &Path) -> Result<Vec<Rc<Member>>, Fault> {
    let file = Text::read(reviewer.project().host(), path)?;
    let wanted = if own.stage() == Stage::Vertex { Stage::Fragment } else { Stage::Vertex };
    let mut partners = Vec::new();
    for entry in reviewer.shaders_in(&file) {
        let mut reading = reviewer.read(&entry, None)?;
        if reading.lacks_stage {
            reading = reviewer.read(&entry, Some(wanted))?;
        }
        if reading.assembly.stage == wanted {
            partners.push(Member::new(reading)?);
        }
    }
    if partners.is_empty() {
        let name = file.path.display();
        return Err(Fault(format!("--with needs a {wanted} shader; {name} has none")));
    }
    Ok(partners)
}

/// The other shaders of a native program that has a stage between the usual two: those that `--with`
/// names, or else those that are named as this one is. There are none for any other program.
pub fn rest_of_pipeline(
    reviewer: &Reviewer<'_>,
    own: &Member,
    with: &[PathBuf],
) -> Result<Vec<Rc<Member>>, Fault> {
    let host = reviewer.project().host();
    let paths = match with {
        _ if !own.is_native() => return Ok(Vec::new()),
        [] => native_stage::rest_of_pipeline(own.path(), |path| host.is_file(path)),
        // It can be read only once, so it is taken for the usual partner.
        _ if with.iter().any(|path| is_dash(path)) => return Ok(Vec::new()),
        named => named.to_vec(),
    };
    let mut others = Vec::new();
    for path in &paths {
        let file = Text::read(host, path)?;
        for entry in reviewer.shaders_in(&file) {
            others.push(Member::new(reviewer.read(&entry, None)?)?);
        }
    }
    let mut stages = others.iter().map(|other| other.stage()).chain([own.stage()]);
    Ok(if stages.any(native_stage::is_native) { others } else { Vec::new() })
}

/// A look at the files beside a shader.
pub struct Search<'a> {
    reviewer: &'a Reviewer<'a>,
    folder: Folder,
    /// Those that the choice depends on.
    pub files_read: Vec<PathBuf>,
    /// One of the other stage that does not link with the shader.
    pub unlinked: Option<PathBuf>,
}

impl<'a> Search<'a> {
    pub fn beside(reviewer: &'a Reviewer<'a>, path: &Path) -> Result<Self, Fault> {
        let host = reviewer.project().host();
        let mut names = Vec::new();
        if !is_dash(path) && host.is_file(path) {
            let folder = path.with_file_name(".");
            let failed = |error| Fault::cannot("look for a partner in", folder.display(), error);
            names = host.list(&folder).map_err(failed)?;
        }
        Ok(Self { reviewer, folder: Folder::new(names), files_read: Vec::new(), unlinked: None })
    }

    /// The shaders that may be the partner. There are several if the names do not tell which.
    pub fn partners(&mut self, own: &Rc<Member>) -> Result<Vec<Rc<Member>>, Fault> {
        partners::choose(own, |member, relation| self.linking(member, relation))
    }

    /// The shaders that link with this one, among the files whose names are so related to its own.
    fn linking(&mut self, own: &Rc<Member>, relation: Relation) -> Result<Vec<Rc<Member>>, Fault> {
        let mut paths = self.folder.related(own.path(), own.stage(), relation);
        paths.retain(|path| self.reviewer.project().host().is_file(path));
        let mut partners = Vec::new();
        for path in &paths {
            self.files_read.push(path.clone());
            let Some(other) = self.shader_in(path)? else { continue };
            if other.stage() == own.stage() {
                continue;
            }
            // One that waits for a setting may well link once that is given, and then its own run
            // would choose this shader.
            let is_undecided = other
                .obstacles
                .iter()
                .any(|obstacle| obstacle.code == Code::MISSING_SETTING.name());
            if is_undecided || links(own, &other) {
                partners.push(other);
            } else {
                self.unlinked.get_or_insert_with(|| path.clone());
            }
        }
        Ok(partners)
    }

    /// `None` unless the file holds one whole shader, of a known stage.
    fn shader_in(&self, path: &Path) -> Result<Option<Rc<Member>>, Fault> {
        let file = Text::read(self.reviewer.project().host(), path)?;
        let [entry] = &self.reviewer.shaders_in(&file)[..] else { return Ok(None) };
        let reading = self.reviewer.read(entry, None)?;
        let is_shader = !reading.lacks_stage && reading.is_whole;
        Ok(Member::new(reading).ok().filter(|_| is_shader))
    }
}

fn links(own: &Rc<Member>, other: &Rc<Member>) -> bool {
    let (program, _) =
        Unit::partnered(own, std::slice::from_ref(other)).build(|build| build.check());
    program.is_some()
}
