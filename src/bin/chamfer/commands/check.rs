//! `chamfer check`: the verdict on any number of shaders, or on one program.

use crate::arguments::Check;
use crate::input::{self, Sources};
use crate::outcome::{Fault, Status};
use crate::report::Report;
use crate::terminal::Stream;

pub fn run(Check { paths, link, common }: &Check) -> Result<Status, Fault> {
    let is_folder = |path| !input::is_dash(path) && path.is_dir();
    let several = paths.len() > 1 || is_folder(&paths[0]);
    let options = common.options();
    let mut report = Report::new(common.format, Stream::Out, several);
    let mut check = |sources: Result<Sources, Fault>| match sources {
        Ok(sources) => {
            let mut build = sources.build(&options);
            build.check();
            report.add(&sources, build.found())
        }
        Err(fault) => {
            report.add_fault(fault);
            Ok(())
        }
    };

    if *link {
        let [first, second] = &paths[..] else {
            return Err(Fault("--link takes two files: a vertex and a fragment shader".into()));
        };
        check(Sources::read(first, Some(second), common))?;
    } else {
        for path in paths {
            let files = match is_folder(path) {
                true => input::shaders_under(path).collect(),
                false => vec![Ok(path.clone())],
            };
            for file in files {
                check(file.and_then(|file| Sources::read(&file, None, common)))?;
            }
        }
    }
    if several {
        report.show_count();
    }
    report.finish()
}
