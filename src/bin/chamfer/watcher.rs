//! Changes to files, as the operating system tells of them.

use std::path::Path;
use std::sync::mpsc::{self, Receiver};
use std::time::Duration;
use std::{io, thread};

use chamfer::host::Watcher;
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher as _};

/// Saving a file is several events, which come within this time.
const SETTLING: Duration = Duration::from_millis(50);

pub struct FolderWatcher {
    watcher: RecommendedWatcher,
    events: Receiver<notify::Result<Event>>,
}

impl FolderWatcher {
    pub fn new() -> io::Result<Self> {
        let (sender, events) = mpsc::channel();
        let watcher = notify::recommended_watcher(sender).map_err(io::Error::other)?;
        Ok(Self { watcher, events })
    }
}

impl Watcher for FolderWatcher {
    fn watch(&mut self, folder: &Path) -> io::Result<()> {
        self.watcher.watch(folder, RecursiveMode::NonRecursive).map_err(io::Error::other)
    }

    fn wait(&mut self, matters: &dyn Fn(&Path) -> bool) -> io::Result<()> {
        for event in self.events.iter().flatten() {
            let is_change = !event.kind.is_access() && event.paths.iter().any(|path| matters(path));
            // A rescan is asked for when events have been lost, and any of those may have mattered.
            if is_change || event.need_rescan() {
                thread::sleep(SETTLING);
                // The check that follows sees these changes too.
                self.events.try_iter().for_each(drop);
                return Ok(());
            }
        }
        Err(io::Error::other("the system has stopped telling of changes"))
    }
}
