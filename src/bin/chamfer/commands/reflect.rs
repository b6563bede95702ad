//! `chamfer reflect`: the interface of a shader or a program, as JSON.

use crate::arguments::Unit;
use crate::input::Sources;
use crate::outcome::{Fault, Status};
use crate::report::Report;
use crate::terminal::{self, Stream};

pub fn run(Unit { first, second, common }: &Unit) -> Result<Status, Fault> {
    let sources = Sources::read(first, second.as_deref(), common)?;
    let options = common.options();
    let mut build = sources.build(&options);
    let reflection = build.reflect();
    let status = Report::aside(common.format, &sources, build.found())?;
    if let Some(reflection) = reflection {
        Stream::Out.write(terminal::json_document(&reflection))?;
    }
    Ok(status)
}
