//! Counts the shaders of a run by how much of each was checked.

use std::collections::BTreeSet;
use std::collections::btree_map::{BTreeMap, Entry};
use std::fmt;
use std::path::{Path, PathBuf};

use super::terminal;
use crate::Stage;
use crate::diagnostic::Code;
use crate::host::Host;
use crate::project::Finding;
use crate::project::passage::Origin;
use crate::project::printable::{abridged, printable_path};
use crate::project::review::{Coverage, Review};

pub struct Census {
    /// Whether it is an error for a shader to be checked in part.
    is_strict: bool,
    /// By the identity of the file and the offset there, since many scripts may use one shader.
    shaders: BTreeMap<(PathBuf, usize), (Origin, Coverage)>,
    /// The identities of the files that have a shader, or that the settings skip.
    files: BTreeSet<PathBuf>,
}

impl Census {
    pub fn new(is_strict: bool) -> Self {
        Self { is_strict, shaders: BTreeMap::new(), files: BTreeSet::new() }
    }

    /// Gives an error for each shader of which too little was checked.
    pub fn add(&mut self, review: &Review) -> Vec<Finding> {
        if review.is_skipped || !review.shaders.is_empty() {
            self.files.insert(review.file.clone());
        }
        let mut errors = Vec::new();
        for (origin, coverage) in &review.shaders {
            match self.shaders.entry((origin.file.identity.clone(), origin.range.start)) {
                Entry::Vacant(new) => drop(new.insert((origin.clone(), coverage.clone()))),
                Entry::Occupied(known) if known.get().1.shortfall().is_some() => continue,
                Entry::Occupied(mut known) => known.get_mut().1 = coverage.clone(),
            }
            let is_error = match coverage {
                Coverage::Unread(_) => true,
                Coverage::Part(_) => self.is_strict,
                Coverage::Whole => false,
            };
            errors.extend(is_error.then(|| shortfall(origin, coverage)));
        }
        errors
    }

    pub fn has_any_in(&self, folder: &Path) -> bool {
        // Paths are in the order of their parts, so all that is in a folder follows it.
        self.files.range(folder.to_owned()..).next().is_some_and(|file| file.starts_with(folder))
    }

    pub fn is_empty(&self) -> bool {
        self.shaders.is_empty()
    }

    pub fn is_all_whole(&self) -> bool {
        self.shaders.values().all(|(_, coverage)| matches!(coverage, Coverage::Whole))
    }

    /// On standard error, so that a document on standard output stays whole.
    pub fn list(&self, host: &dyn Host) {
        for (Origin { file, range, .. }, coverage) in self.shaders.values() {
            if let Some(shortfall) = coverage.shortfall() {
                let (line, column) = file.line_and_column(range.start);
                let name = printable_path(&file.path);
                terminal::remark(
                    host,
                    &format!("{name}:{line}:{column}: {}", abridged(&shortfall)),
                );
            }
        }
    }
}

/// The error for a shader that was not checked whole.
pub fn shortfall(origin: &Origin, coverage: &Coverage) -> Finding {
    let is_unread = matches!(coverage, Coverage::Unread(_));
    let code = if is_unread { Code::NOT_READ } else { Code::CHECKED_IN_PART };
    let start = Origin::new(&origin.file, origin.range.start..origin.range.start);
    Finding::error(code, &start, Stage::Fragment, "", &coverage.shortfall().unwrap_or_default())
}

/// `3 shaders whole, 1 in part, 0 not read`
impl fmt::Display for Census {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let count = |fits: fn(&Coverage) -> bool| {
            self.shaders.values().filter(|(_, coverage)| fits(coverage)).count()
        };
        let whole = count(|coverage| matches!(coverage, Coverage::Whole));
        let in_part = count(|coverage| matches!(coverage, Coverage::Part(_)));
        let unread = count(|coverage| matches!(coverage, Coverage::Unread(_)));
        let plural = if whole == 1 { "" } else { "s" };
        write!(f, "{whole} shader{plural} whole, {in_part} in part, {unread} not read")
    }
}
