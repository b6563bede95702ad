//! The one limit on the size of a translation.

use std::fmt;

use crate::ir::TooLarge;
use crate::lang::limits::OUTPUT_BYTES;

/// Fails if a translation of so many bytes is past the limit.
#[inline]
pub(crate) fn check(bytes: usize) -> Result<(), TooLarge> {
    TooLarge::check("bytes of output", bytes, OUTPUT_BYTES)
}

/// Text that takes no more once it has passed the limit, so that its writer stops.
#[derive(Default)]
pub(crate) struct Text(String);

impl Text {
    pub fn finish(self) -> Result<String, TooLarge> {
        check(self.0.len())?;
        Ok(self.0)
    }

    /// All that `write` writes. It can fail only by passing the limit.
    pub fn of(write: impl FnOnce(&mut Self) -> fmt::Result) -> Result<String, TooLarge> {
        let mut text = Self::default();
        // `finish` says which limit that was.
        let _ = write(&mut text);
        text.finish()
    }
}

impl fmt::Write for Text {
    fn write_str(&mut self, more: &str) -> fmt::Result {
        check(self.0.len()).map_err(|_| fmt::Error)?;
        self.0.push_str(more);
        Ok(())
    }
}
