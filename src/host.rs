//! All that the commands and the language server ask of the world.
//!
//! They reach files, streams, threads and the terminal through a [`Host`] alone, and never read the
//! environment or the clock. So they run in a process, in WebAssembly or from memory alike.

use std::ffi::OsString;
use std::io::{self, BufRead, ErrorKind, Read, Write};
use std::path::{Path, PathBuf};

/// Files, standard streams and threads. A relative path starts from the host's current folder.
///
/// The text of an error is shown to the user, after what could not be done.
pub trait Host: Send + Sync {
    /// What is at a path, past any symbolic link. `None` if nothing is.
    fn kind(&self, path: &Path) -> Option<FileKind>;

    /// The absolute path with no link, `.` or `..` in it. `None` if nothing is there.
    fn canonicalize(&self, path: &Path) -> Option<PathBuf>;

    /// What a symbolic link holds. `None` for anything else.
    fn read_link(&self, _path: &Path) -> Option<PathBuf> {
        None
    }

    /// Opens a file to read it.
    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>>;

    /// The names of all that is in a folder, in any order.
    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>>;

    /// The folder, and then all under it, depth first and in the order of the names.
    ///
    /// It leaves out what is hidden, what Git would ignore, and whatever has the name `left_out`.
    /// It follows no link. The text of an error starts with the path.
    fn walk(&self, folder: &Path, left_out: &str) -> Box<dyn Iterator<Item = io::Result<Entry>>>;

    /// Makes a folder, and those above it, unless they are there.
    fn create_folder(&self, path: &Path) -> io::Result<()>;

    /// Writes a regular file out of sight. Nothing changes at `path` until the draft is called.
    fn draft(&self, path: &Path, contents: &[u8]) -> io::Result<Draft<'_>>;

    /// Opens a device or a pipe to write to it.
    fn open_device(&self, _path: &Path) -> io::Result<Box<dyn Stream + '_>> {
        Err(ErrorKind::Unsupported.into())
    }

    /// Standard input.
    fn stdin(&self) -> Box<dyn BufRead + '_>;

    /// Standard output.
    fn stdout(&self) -> Box<dyn Stream + '_>;

    /// Standard error.
    fn stderr(&self) -> Box<dyn Stream + '_>;

    /// Calls `work` once with each number below `count`, in any order and on any threads. The host
    /// may show how far it has come.
    fn for_each(&self, count: usize, work: &(dyn Fn(usize) + Sync)) -> io::Result<()> {
        (0..count).for_each(work);
        Ok(())
    }

    /// Calls `work` once, with at least `bytes` of stack. Little of that is used, unless a script
    /// is made to be deep. A host that cannot choose its stack may overflow on such a script.
    fn with_stack(&self, _bytes: usize, work: &mut (dyn FnMut() + Send)) -> io::Result<()> {
        work();
        Ok(())
    }

    /// A watcher that has no folders yet, for `check --watch`.
    fn watcher(&self) -> io::Result<Box<dyn Watcher + '_>> {
        Err(ErrorKind::Unsupported.into())
    }
}

impl dyn Host + '_ {
    pub(crate) fn exists(&self, path: &Path) -> bool {
        self.kind(path).is_some()
    }

    pub(crate) fn is_file(&self, path: &Path) -> bool {
        self.kind(path) == Some(FileKind::File)
    }

    pub(crate) fn is_folder(&self, path: &Path) -> bool {
        self.kind(path) == Some(FileKind::Folder)
    }
}

/// What a path leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FileKind {
    /// A regular file.
    File,
    /// A folder.
    Folder,
    /// A device, a pipe or a socket.
    Other,
}

/// One step of [`Host::walk`]. Its path starts with that of the walked folder, as it was given.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Entry {
    /// A folder, and not a link to one.
    Folder(PathBuf),
    /// Anything else.
    Leaf(PathBuf),
}

/// A file that [`Host::draft`] has written. Calling this puts the file in its place, whole;
/// dropping it changes nothing.
pub type Draft<'a> = Box<dyn FnOnce() -> io::Result<()> + 'a>;

/// Somewhere to print.
pub trait Stream: Write {
    /// Whether it is a terminal, which gets neither binary code nor a shader's control characters.
    fn is_terminal(&self) -> bool {
        false
    }

    /// Whether to colour text with ANSI escapes.
    fn has_color(&self) -> bool {
        false
    }
}

/// Tells of changes to files.
pub trait Watcher {
    /// Watches a folder and what is in it, but not what lies deeper.
    fn watch(&mut self, folder: &Path) -> io::Result<()>;

    /// Returns once a path that `matters` has changed, and the changes that go with that are over.
    fn wait(&mut self, matters: &dyn Fn(&Path) -> bool) -> io::Result<()>;
}
