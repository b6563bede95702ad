//! `chamfer reflect`: the interface of a shader or a program, as JSON.

use super::unit::Unit;
use crate::arguments;
use crate::outcome::{Fault, Status};
use crate::report::Report;
use crate::terminal::{self, Stream};

pub fn run(arguments: &arguments::Unit) -> Result<Status, Fault> {
    let unit = Unit::read(&arguments.common.project(), arguments.paths())?;
    let (reflection, findings) = unit.build(|build| build.reflect());
    let status = Report::aside(arguments.common.format, unit.0.len(), &findings)?;
    if let Some(reflection) = reflection {
        Stream::Out.write(terminal::json_document(&reflection))?;
    }
    Ok(status)
}
