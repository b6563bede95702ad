//! Printing, on a stream that may be a terminal.

use std::io::{ErrorKind, Write};
use std::path::Path;

use serde::Serialize;

use crate::Output;
use crate::host::{Host, Stream};
use crate::project::fault::Fault;
use crate::project::printable::{acts_on_terminal, printable};

/// A stream, with the name to blame if it fails.
pub struct Printer<'a> {
    stream: Box<dyn Stream + 'a>,
    name: String,
    /// Whether the reader has seen enough and left, as `head` does. That is no fault.
    pub is_closed: bool,
}

impl<'a> Printer<'a> {
    pub fn stdout(host: &'a dyn Host) -> Self {
        Self::new(host.stdout(), "standard output".into())
    }

    pub fn stderr(host: &'a dyn Host) -> Self {
        Self::new(host.stderr(), "standard error".into())
    }

    pub fn device(host: &'a dyn Host, path: &Path) -> Result<Self, Fault> {
        let name = path.display().to_string();
        let stream =
            host.open_device(path).map_err(|error| Fault::cannot("write", &name, error))?;
        Ok(Self::new(stream, name))
    }

    fn new(stream: Box<dyn Stream + 'a>, name: String) -> Self {
        Self { stream, name, is_closed: false }
    }

    pub fn has_color(&self) -> bool {
        self.stream.has_color()
    }

    /// Writes and flushes. Whatever the text quotes must be [`printable`] already.
    pub fn print(&mut self, text: impl AsRef<[u8]>) -> Result<(), Fault> {
        match self.stream.write_all(text.as_ref()).and_then(|()| self.stream.flush()) {
            Ok(()) => {}
            Err(error) if error.kind() == ErrorKind::BrokenPipe => self.is_closed = true,
            Err(error) => return Err(Fault::cannot("write", &self.name, error)),
        }
        Ok(())
    }

    /// A file or a pipe gets the exact bytes, and a terminal what is safe to show.
    pub fn print_code(&mut self, code: Output) -> Result<(), Fault> {
        if !self.stream.is_terminal() {
            return self.print(code.into_bytes());
        }
        let Some(text) = code.text() else {
            return Err(Fault("SPIR-V is binary: pass -o FILE, or --to spvasm to read it".into()));
        };
        self.print(text.lines().map(|line| printable(line) + "\n").collect::<String>())
    }
}

/// Prints a line on standard error. If that fails, there is nowhere left to say so.
pub fn remark(host: &dyn Host, line: &str) {
    let _ = Printer::stderr(host).print(printable(line) + "\n");
}

pub fn show_fault(host: &dyn Host, Fault(message): &Fault) {
    remark(host, &format!("error: {message}"));
}

pub fn json_line(value: &impl Serialize) -> String {
    with_controls_escaped(serde_json::to_string(value))
}

pub fn json_document(value: &impl Serialize) -> String {
    with_controls_escaped(serde_json::to_string_pretty(value))
}

/// JSON escapes only the controls below the space. The others can occur only inside its strings,
/// where an escape means the same.
fn with_controls_escaped(json: serde_json::Result<String>) -> String {
    const DELETE: u8 = 0x7f;
    let json = json.expect("every map has strings for keys");
    // Nearly all are like this, and a page may wait for hundreds of them.
    if json.is_ascii() && memchr::memchr(DELETE, json.as_bytes()).is_none() {
        return json + "\n";
    }
    let mut safe = String::with_capacity(json.len() + 1);
    for c in json.chars() {
        if c > '~' && acts_on_terminal(c) {
            safe += &format!("\\u{:04x}", u32::from(c));
        } else {
            safe.push(c);
        }
    }
    safe + "\n"
}
