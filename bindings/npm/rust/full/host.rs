//! The library's [`Host`], made of the calls of a [`System`].

use std::borrow::Cow;
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use chamfer::host::{Draft, Entry, FileKind, Host, Stream, Watcher};

use super::system::System;
use super::walk::Walk;

const STDIN: u32 = 0;
const STDOUT: u32 = 1;
const STDERR: u32 = 2;
/// Each read is a call into the script, so fewer are better.
const INPUT_BUFFER_BYTES: usize = 64 << 10;

#[derive(Clone)]
pub struct ScriptHost(pub Arc<System>);

/// Paths have come from the script, so nothing is lost.
fn text(path: &Path) -> Cow<'_, str> {
    path.to_string_lossy()
}

impl ScriptHost {
    fn standard(&self, descriptor: u32) -> File<'_> {
        File { system: &self.0, descriptor, is_standard: true }
    }

    fn open_with(&self, path: &Path, flags: &str) -> io::Result<File<'_>> {
        let descriptor = self.0.open(&text(path), flags)?;
        Ok(File { system: &self.0, descriptor, is_standard: false })
    }
}

impl Host for ScriptHost {
    fn kind(&self, path: &Path) -> Option<FileKind> {
        Some(match &*self.0.kind(&text(path))? {
            "file" => FileKind::File,
            "folder" => FileKind::Folder,
            _ => FileKind::Other,
        })
    }

    fn canonicalize(&self, path: &Path) -> Option<PathBuf> {
        self.0.canonicalize(&text(path)).map(PathBuf::from)
    }

    fn read_link(&self, path: &Path) -> Option<PathBuf> {
        self.0.read_link(&text(path)).map(PathBuf::from)
    }

    fn open(&self, path: &Path) -> io::Result<Box<dyn Read + '_>> {
        Ok(Box::new(self.open_with(path, "r")?))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<OsString>> {
        Ok(self.0.list(&text(folder))?.into_iter().map(OsString::from).collect())
    }

    fn walk(&self, folder: &Path, left_out: &str) -> Box<dyn Iterator<Item = io::Result<Entry>>> {
        Box::new(Walk::new(self.clone(), folder, left_out))
    }

    fn create_folder(&self, path: &Path) -> io::Result<()> {
        Ok(self.0.create_folder(&text(path))?)
    }

    fn draft(&self, path: &Path, contents: &[u8]) -> io::Result<Draft<'_>> {
        let place = text(path).into_owned();
        let draft = DraftFile { system: &self.0, path: Some(self.0.draft(&place, contents)?) };
        Ok(Box::new(move || draft.put_at(&place)))
    }

    fn open_device(&self, path: &Path) -> io::Result<Box<dyn Stream + '_>> {
        Ok(Box::new(self.open_with(path, "a")?))
    }

    fn stdin(&self) -> Box<dyn BufRead + '_> {
        Box::new(BufReader::with_capacity(INPUT_BUFFER_BYTES, self.standard(STDIN)))
    }

    fn stdout(&self) -> Box<dyn Stream + '_> {
        Box::new(self.standard(STDOUT))
    }

    fn stderr(&self) -> Box<dyn Stream + '_> {
        Box::new(self.standard(STDERR))
    }

    fn watcher(&self) -> io::Result<Box<dyn Watcher + '_>> {
        Ok(Box::new(FolderWatcher(&self.0)))
    }
}

struct File<'a> {
    system: &'a System,
    descriptor: u32,
    is_standard: bool,
}

impl Read for File<'_> {
    fn read(&mut self, into: &mut [u8]) -> io::Result<usize> {
        Ok(self.system.read(self.descriptor, into)?)
    }
}

impl Write for File<'_> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        Ok(self.system.write(self.descriptor, bytes)?)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Stream for File<'_> {
    fn is_terminal(&self) -> bool {
        self.system.is_terminal(self.descriptor)
    }

    fn has_color(&self) -> bool {
        self.is_standard && self.system.has_color(self.descriptor)
    }
}

impl Drop for File<'_> {
    fn drop(&mut self) {
        if !self.is_standard {
            let _ = self.system.close(self.descriptor);
        }
    }
}

/// It is removed, unless it has been put in its place.
struct DraftFile<'a> {
    system: &'a System,
    path: Option<String>,
}

impl DraftFile<'_> {
    fn put_at(mut self, place: &str) -> io::Result<()> {
        if let Some(path) = &self.path {
            self.system.rename(path, place)?;
        }
        self.path = None;
        Ok(())
    }
}

impl Drop for DraftFile<'_> {
    fn drop(&mut self) {
        if let Some(path) = &self.path {
            let _ = self.system.remove(path);
        }
    }
}

struct FolderWatcher<'a>(&'a System);

impl Watcher for FolderWatcher<'_> {
    fn watch(&mut self, folder: &Path) -> io::Result<()> {
        Ok(self.0.watch(&text(folder))?)
    }

    fn wait(&mut self, matters: &dyn Fn(&Path) -> bool) -> io::Result<()> {
        while !self.0.next_changes()?.iter().any(|path| matters(Path::new(path))) {}
        Ok(())
    }
}
