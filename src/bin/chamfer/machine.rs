//! The host that is the operating system.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, BufRead, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::LazyLock;
use std::time::{Duration, Instant};
use std::{panic, thread};

use anstream::AutoStream;
use chamfer::host::{Draft, Entry, FileKind, Host, Stream, Watcher};
use indicatif::{ProgressBar, ProgressDrawTarget};
use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuildError, ThreadPoolBuilder};

use crate::streams::{Device, Standard};
use crate::watcher::FolderWatcher;

/// Work that is over sooner shows no progress bar.
const PROGRESS_DELAY: Duration = Duration::from_millis(500);
/// As much as the main thread has, which a build without optimisation needs.
const STACK_BYTES: usize = 8 << 20;
/// What a thread of the pool always has left of that.
const SPARE_STACK_BYTES: usize = 6 << 20;

pub struct Machine;

impl Host for Machine {
    fn kind(&self, path: &Path) -> Option<FileKind> {
        Some(match fs::metadata(path).ok()?.file_type() {
            kind if kind.is_file() => FileKind::File,
            kind if kind.is_dir() => FileKind::Folder,
            _ => FileKind::Other,
        })
    }

    fn canonicalize(&self, path: &Path) -> Option<PathBuf> {
        fs::canonicalize(path).ok()
    }

    fn read_link(&self, path: &Path) -> Option<PathBuf> {
        fs::read_link(path).ok()
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(File::open(path)?))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        fs::read_dir(folder)?.map(|entry| Ok(entry?.file_name())).collect()
    }

    fn walk(&self, folder: &Path, left_out: &str) -> Box<dyn Iterator<Item = io::Result<Entry>>> {
        let left_out = OsString::from(left_out);
        // In a repository, this keeps out the `.gitignore`s above it.
        let is_in_repository = fs::canonicalize(folder)
            .is_ok_and(|folder| folder.ancestors().any(|above| above.join(".git").exists()));
        let walk = ignore::WalkBuilder::new(folder)
            .require_git(is_in_repository)
            .sort_by_file_name(Ord::cmp)
            .filter_entry(move |entry| entry.file_name() != left_out)
            .build();
        Box::new(walk.map(|entry| {
            let entry = entry.map_err(io::Error::other)?;
            Ok(match entry.file_type() {
                Some(kind) if kind.is_dir() => Entry::Folder(entry.into_path()),
                _ => Entry::Leaf(entry.into_path()),
            })
        }))
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        fs::create_dir_all(path)
    }

    /// The draft lies beside its place, as only a rename within one file system is atomic.
    fn draft(&self, path: &Path, contents: &[u8]) -> io::Result<Draft<'_>> {
        let folder = path.parent().unwrap_or(path);
        // Left to itself, `tempfile` would make a file that only its owner can read.
        let mut file = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
        let existing = fs::metadata(path).ok();
        if let Some(existing) = &existing {
            // A rename would replace even a file that this user may not write.
            File::options().append(true).open(path)?;
            keep_owner(file.as_file(), existing);
            file.as_file().set_permissions(existing.permissions())?;
        }
        file.as_file_mut().write_all(contents)?;
        if existing.is_some() {
            // Else a crash, or a full disk that is reported late, could leave neither content.
            file.as_file().sync_data()?;
        }
        let draft = file.into_temp_path();
        let place = path.to_owned();
        Ok(Box::new(move || draft.persist(place).map_err(|failure| failure.error)))
    }

    fn open_device(&self, path: &Path) -> io::Result<Box<dyn Stream + '_>> {
        Ok(Box::new(Device(File::options().append(true).create(true).open(path)?)))
    }

    fn stdin(&self) -> Box<dyn BufRead + '_> {
        Box::new(io::stdin().lock())
    }

    fn stdout(&self) -> Box<dyn Stream + '_> {
        Box::new(Standard(AutoStream::always(io::stdout())))
    }

    fn stderr(&self) -> Box<dyn Stream + '_> {
        Box::new(Standard(AutoStream::always(io::stderr())))
    }

    fn for_each(&self, count: usize, work: &(dyn Fn(usize) + Sync)) -> io::Result<()> {
        // The server shares out work at each edit, which new threads would slow.
        static POOL: LazyLock<Result<ThreadPool, ThreadPoolBuildError>> =
            LazyLock::new(|| ThreadPoolBuilder::new().stack_size(STACK_BYTES).build());
        // A thread that waits would take on other work, which may want a lock that it holds.
        if rayon::current_thread_index().is_some() {
            (0..count).for_each(work);
            return Ok(());
        }
        let pool = POOL.as_ref().map_err(|error| io::Error::other(error.to_string()))?;
        let start = Instant::now();
        let progress = ProgressBar::hidden();
        progress.set_length(count as u64);
        let work_and_advance = |number| {
            work(number);
            if progress.is_hidden() && start.elapsed() > PROGRESS_DELAY {
                progress.set_draw_target(ProgressDrawTarget::stderr());
            }
            progress.inc(1);
        };
        pool.install(|| (0..count).into_par_iter().for_each(work_and_advance));
        progress.finish_and_clear();
        Ok(())
    }

    fn with_stack(&self, bytes: usize, work: &mut (dyn FnMut() + Send)) -> io::Result<()> {
        if bytes <= SPARE_STACK_BYTES && rayon::current_thread_index().is_some() {
            work();
            return Ok(());
        }
        thread::scope(|scope| {
            let worker = thread::Builder::new().stack_size(bytes).spawn_scoped(scope, work)?;
            worker.join().unwrap_or_else(|cause| panic::resume_unwind(cause));
            Ok(())
        })
    }

    fn watcher(&self) -> io::Result<Box<dyn Watcher + '_>> {
        Ok(Box::new(FolderWatcher::new()?))
    }
}

/// Only root can give a file away, and others only to their own groups. The rest is theirs to keep.
#[cfg(unix)]
fn keep_owner(file: &File, of: &fs::Metadata) {
    use std::os::unix::fs::{MetadataExt, fchown};
    let _ = fchown(file, None, Some(of.gid()));
    let _ = fchown(file, Some(of.uid()), None);
}

#[cfg(not(unix))]
fn keep_owner(_: &File, _: &fs::Metadata) {}
