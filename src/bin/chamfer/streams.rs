//! The streams that the commands print to.

use std::fs::File;
use std::io::{self, IsTerminal, Write};

use anstream::stream::{AsLockedWrite, RawStream};
use anstream::{AutoStream, ColorChoice};
use chamfer::host::Stream;

/// Standard output or standard error. An old Windows console gets calls in place of ANSI escapes.
pub struct Standard<S: RawStream>(pub AutoStream<S>);

impl<S: RawStream + AsLockedWrite> Write for Standard<S> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl<S: RawStream + AsLockedWrite> Stream for Standard<S> {
    fn is_terminal(&self) -> bool {
        self.0.is_terminal()
    }

    /// Follows the terminal, `NO_COLOR` and `CLICOLOR_FORCE`.
    fn has_color(&self) -> bool {
        AutoStream::choice(self.0.as_inner()) != ColorChoice::Never
    }
}

/// A device or a pipe that the user has named.
pub struct Device(pub File);

impl Write for Device {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}

impl Stream for Device {
    fn is_terminal(&self) -> bool {
        self.0.is_terminal()
    }
}
