//! The calls that the script side makes for this module. `src/system.ts` says what each does.

use std::io::{self, ErrorKind};

use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(typescript_type = "import('../../src/system.js').System")]
    pub type System;

    #[wasm_bindgen(method)]
    pub fn kind(this: &System, path: &str) -> Option<String>;
    #[wasm_bindgen(method)]
    pub fn canonicalize(this: &System, path: &str) -> Option<String>;
    #[wasm_bindgen(method, js_name = readLink)]
    pub fn read_link(this: &System, path: &str) -> Option<String>;
    #[wasm_bindgen(method, catch)]
    pub fn list(this: &System, folder: &str) -> Result<Vec<String>, Failure>;
    #[wasm_bindgen(method, js_name = globalIgnoreFile)]
    pub fn global_ignore_file(this: &System) -> Option<String>;
    #[wasm_bindgen(method, catch, js_name = createFolder)]
    pub fn create_folder(this: &System, path: &str) -> Result<(), Failure>;

    #[wasm_bindgen(method, catch)]
    pub fn draft(this: &System, path: &str, contents: &[u8]) -> Result<String, Failure>;
    #[wasm_bindgen(method, catch)]
    pub fn rename(this: &System, draft: &str, path: &str) -> Result<(), Failure>;
    #[wasm_bindgen(method, catch)]
    pub fn remove(this: &System, draft: &str) -> Result<(), Failure>;

    #[wasm_bindgen(method, catch)]
    pub fn open(this: &System, path: &str, flags: &str) -> Result<u32, Failure>;
    #[wasm_bindgen(method, catch)]
    pub fn read(this: &System, descriptor: u32, into: &mut [u8]) -> Result<usize, Failure>;
    #[wasm_bindgen(method, catch)]
    pub fn write(this: &System, descriptor: u32, bytes: &[u8]) -> Result<usize, Failure>;
    #[wasm_bindgen(method, catch)]
    pub fn close(this: &System, descriptor: u32) -> Result<(), Failure>;
    #[wasm_bindgen(method, js_name = isTerminal)]
    pub fn is_terminal(this: &System, descriptor: u32) -> bool;
    #[wasm_bindgen(method, js_name = hasColor)]
    pub fn has_color(this: &System, descriptor: u32) -> bool;

    #[wasm_bindgen(method, catch)]
    pub fn watch(this: &System, folder: &str) -> Result<(), Failure>;
    #[wasm_bindgen(method, catch, js_name = nextChanges)]
    pub fn next_changes(this: &System) -> Result<Vec<String>, Failure>;

    /// An error as Node throws it.
    pub type Failure;

    #[wasm_bindgen(method, getter)]
    fn code(this: &Failure) -> Option<String>;
    #[wasm_bindgen(method, getter)]
    fn errno(this: &Failure) -> Option<i32>;
    #[wasm_bindgen(method, getter)]
    fn message(this: &Failure) -> Option<String>;
}

/// Node's codes, with the words that the native program has from the C library.
const CAUSES: [(&str, ErrorKind, &str); 12] = [
    ("EACCES", ErrorKind::PermissionDenied, "Permission denied"),
    ("EBADF", ErrorKind::Other, "Bad file descriptor"),
    ("EEXIST", ErrorKind::AlreadyExists, "File exists"),
    ("EISDIR", ErrorKind::IsADirectory, "Is a directory"),
    ("ELOOP", ErrorKind::Other, "Too many levels of symbolic links"),
    ("ENAMETOOLONG", ErrorKind::InvalidFilename, "File name too long"),
    ("ENOENT", ErrorKind::NotFound, "No such file or directory"),
    ("ENOSPC", ErrorKind::StorageFull, "No space left on device"),
    ("ENOTDIR", ErrorKind::NotADirectory, "Not a directory"),
    ("EPERM", ErrorKind::PermissionDenied, "Operation not permitted"),
    ("EPIPE", ErrorKind::BrokenPipe, "Broken pipe"),
    ("EROFS", ErrorKind::ReadOnlyFilesystem, "Read-only file system"),
];

impl From<Failure> for io::Error {
    fn from(failure: Failure) -> Self {
        let code = failure.code().unwrap_or_default();
        match CAUSES.iter().find(|(known, ..)| *known == code).zip(failure.errno()) {
            Some((&(_, kind, words), number)) => {
                Self::new(kind, format!("{words} (os error {})", number.unsigned_abs()))
            }
            None => Self::other(failure.message().unwrap_or(code)),
        }
    }
}
