//! Writes translated code.
//!
//! A file is written beside its place and then renamed, and no file is renamed until all are
//! written. So a run that fails leaves every output as it was.

use std::fs::{self, File};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use chamfer::Output;
use tempfile::TempPath;

use crate::outcome::Fault;
use crate::project::identify;
use crate::terminal;

pub fn write_files(files: Vec<(PathBuf, Output)>) -> Result<(), Fault> {
    let mut renames = Vec::new();
    for (path, code) in files {
        let failed = |error| Fault::cannot("write", path.display(), error);
        match replaceable(&path) {
            Some(place) => renames.push((draft(&place, code).map_err(failed)?, place)),
            None => {
                let stream = File::options().append(true).create(true).open(&path);
                write_stream(stream.map_err(failed)?, &path.to_string_lossy(), code)?;
            }
        }
    }
    renames.into_iter().try_for_each(|(draft, place)| {
        draft.persist(&place).map_err(|it| Fault::cannot("write", place.display(), it.error))
    })
}

pub fn write_stream(to: impl Write + IsTerminal, name: &str, code: Output) -> Result<(), Fault> {
    let bytes = match code.text() {
        _ if !to.is_terminal() => code.into_bytes(),
        Some(text) => {
            text.lines().map(|line| terminal::printable(line) + "\n").collect::<String>().into()
        }
        None => {
            return Err(Fault("SPIR-V is binary: pass -o FILE, or --to spvasm to read it".into()));
        }
    };
    terminal::send(to, name, &bytes)
}

/// The regular file that `path` names or will name, past any link. `None` for a device or a pipe.
fn replaceable(path: &Path) -> Option<PathBuf> {
    // These lead to a regular file when the stream is redirected, and must not replace it.
    const OPEN_STREAMS: [&str; 4] = ["/dev/stdout", "/dev/stderr", "/dev/fd", "/proc"];
    if OPEN_STREAMS.iter().any(|prefix| path.starts_with(prefix)) {
        return None;
    }
    match path.symlink_metadata() {
        Ok(_) => Some(destination(path)).filter(|place| place.is_file() || !path.exists()),
        Err(_) => Some(path.to_owned()),
    }
}

/// The same for every path that a write would reach one file by, whether or not that exists yet.
pub fn destination(path: &Path) -> PathBuf {
    /// Linux follows no more.
    const MOST_LINKS: usize = 40;
    let mut place = identify(path);
    for _ in 0..MOST_LINKS {
        let Ok(target) = place.read_link() else { break };
        place = identify(&place.with_file_name("").join(target));
    }
    place
}

/// Writes the code beside `place`, with the mode of the file there, or else the usual one.
fn draft(place: &Path, code: Output) -> io::Result<TempPath> {
    let folder = place.parent().unwrap_or(place);
    let mut draft = tempfile::Builder::new().make_in(folder, |path| File::create_new(path))?;
    if let Ok(existing) = fs::metadata(place) {
        draft.as_file().set_permissions(existing.permissions())?;
    }
    draft.as_file_mut().write_all(&code.into_bytes())?;
    Ok(draft.into_temp_path())
}
