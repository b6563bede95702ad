//! `chamfer check --watch`: the check again, after each change to what it has read or would read.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc;
use std::time::Duration;

use notify::{Event, RecursiveMode, Watcher};

use super::check;
use crate::arguments::Check;
use crate::outcome::{Fault, Status};
use crate::project::{Language, identify, is_dash};
use crate::terminal;

/// Saving a file is several events.
const SETTLING: Duration = Duration::from_millis(50);

pub fn run(arguments: &Check) -> Result<Status, Fault> {
    if arguments.paths.iter().any(|it| is_dash(it)) {
        return Err(Fault("--watch needs files or folders, not standard input".into()));
    }
    let (sender, events) = mpsc::channel();
    let mut watcher =
        notify::recommended_watcher(sender).map_err(|it| Fault::cannot("watch", "files", it))?;
    // Editors save by replacing a file, so it is the folder that is watched.
    let mut watch =
        |folder: &Path| match watcher.watch(&identify(folder), RecursiveMode::NonRecursive) {
            Err(error) if folder.exists() => Err(Fault::cannot("watch", folder.display(), error)),
            _ => Ok(()),
        };
    loop {
        let (mut project, walk) = (arguments.project()?, check::walk(&arguments.paths));
        let mut files: Vec<_> =
            arguments.paths.iter().filter(|it| !it.is_dir()).map(|it| identify(it)).collect();
        let mut folders: HashSet<_> = walk.folders.iter().map(|it| identify(it)).collect();
        folders.extend(files.iter().filter_map(|it| Some(it.parent()?.to_owned())));
        folders.iter().try_for_each(|it| watch(it))?;
        check::once(arguments, &mut project, walk)?;
        files.extend(project.files_read().iter().map(|it| identify(it)));
        files.iter().filter_map(|it| it.parent()).try_for_each(&mut watch)?;
        let sought = project.files_sought();
        // A folder above the project may well be closed to this user.
        let nearest = sought.iter().filter_map(|it| it.ancestors().find(|it| it.is_dir()));
        nearest.collect::<HashSet<_>>().into_iter().for_each(|it| drop(watch(it)));
        terminal::remark("waiting for changes");

        let matters = |path: &PathBuf| {
            let is_near = path.parent().is_some_and(|it| folders.contains(it));
            let is_walked = path.ends_with(".gitignore") || Language::of(path).is_some();
            is_near && (is_walked || path.is_dir())
                || folders.contains(path)
                || files.iter().chain(&sought).any(|it| it.starts_with(path))
        };
        let is_change =
            |it: &Event| !it.kind.is_access() && it.paths.iter().any(matters) || it.need_rescan();
        if !events.iter().flatten().any(|it| is_change(&it)) {
            return Err(Fault::cannot(
                "watch",
                "files",
                "the system has stopped telling of changes",
            ));
        }
        std::thread::sleep(SETTLING);
        events.try_iter().for_each(drop);
    }
}
