//! `chamfer check --watch`: the check again, after each change to what it has read or would read.

use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::arguments::Check;
use super::check::{self, check_once};
use super::status::Status;
use super::terminal;
use crate::host::{Host, Watcher};
use crate::project::disk::MOST_ENTRIES;
use crate::project::fault::Fault;
use crate::project::files::{Language, Walk, identify, is_dash};

/// The paths that a check depends on, by their identities.
struct Inputs {
    /// Those in which a new file may have to be checked.
    folders: HashSet<PathBuf>,
    /// Those that were read or looked for.
    files: Vec<PathBuf>,
}

/// Returns only if something fails.
pub fn run(host: &Arc<dyn Host>, arguments: &Check) -> Result<Status, Fault> {
    if arguments.paths.iter().any(|path| is_dash(path)) {
        return Err(Fault("--watch needs files or folders, not standard input".into()));
    }
    let failed = |error| Fault::cannot("watch", "files", error);
    let mut watcher = host.watcher().map_err(failed)?;
    loop {
        let inputs = check_and_watch(host, arguments, &mut *watcher)?;
        terminal::remark(&**host, "waiting for changes");
        watcher.wait(&|changed| inputs.depend_on(&**host, changed)).map_err(failed)?;
    }
}

/// Editors save by replacing a file, so it is always a folder that is watched.
fn check_and_watch(
    host: &Arc<dyn Host>,
    arguments: &Check,
    watcher: &mut dyn Watcher,
) -> Result<Inputs, Fault> {
    let mut project = arguments.project(host)?;
    let host = &**host;
    let mut watch = |folder: &Path| match watcher.watch(&identify(host, folder)) {
        Err(error) if host.exists(folder) => Err(Fault::cannot("watch", folder.display(), error)),
        _ => Ok(()),
    };

    // These are watched before the check, so that a change during it is not missed.
    let walk = check::walk(host, &arguments.paths);
    let named = arguments.paths.iter().filter(|path| !host.is_folder(path));
    let mut files: Vec<_> = named.map(|path| identify(host, path)).collect();
    let mut folders: HashSet<_> = walk.folders.iter().map(|path| identify(host, path)).collect();
    folders.extend(files.iter().filter_map(|file| file.parent()).map(Path::to_owned));
    // A script or a piece anywhere in the project may bear on the verdict.
    let roots: HashSet<_> = folders.iter().map(|folder| project.root_above(folder)).collect();
    let mut around = Walk::default();
    roots.difference(&folders).for_each(|root| around.add(host, root, MOST_ENTRIES));
    for folder in &around.folders {
        // It may well be closed to this user.
        let _ = watch(folder);
    }
    for folder in &folders {
        watch(folder)?;
    }

    check_once(arguments, &mut project, walk)?;

    files.extend(project.files_read().iter().map(|path| identify(host, path)));
    for folder in files.iter().filter_map(|file| file.parent()) {
        watch(folder)?;
    }
    // Making a file that was looked for may start with making its folders, so the nearest folder
    // that exists is watched.
    let sought = project.files_sought();
    let mut nearest_folders = HashSet::new();
    for path in &sought {
        nearest_folders.extend(path.ancestors().find(|above| host.is_folder(above)));
    }
    for folder in nearest_folders {
        // A folder above the project may well be closed to this user.
        let _ = watch(folder);
    }
    files.extend(sought);
    folders.extend(around.folders);
    Ok(Inputs { folders, files })
}

impl Inputs {
    fn depend_on(&self, host: &dyn Host, changed: &Path) -> bool {
        let is_in_folders = changed.parent().is_some_and(|folder| self.folders.contains(folder));
        let bears_on_walk = || {
            changed.ends_with(".gitignore")
                || Language::may_hold_shaders(changed)
                || host.is_folder(changed)
        };
        (is_in_folders && bears_on_walk())
            || self.folders.contains(changed)
            // A folder above a file may have been made, moved or removed.
            || self.files.iter().any(|file| file.starts_with(changed))
    }
}
