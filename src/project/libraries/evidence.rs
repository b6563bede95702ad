//! What the project's scripts show, taken together.

use std::collections::{HashMap, HashSet};

use crate::project::passage::Passage;
use crate::project::script::Chunk;

#[derive(Default)]
pub struct Evidence {
    /// As [`Script::packages`](crate::project::script::Script::packages).
    pub packages: HashSet<String>,
    pub chunks: StoredChunks,
}

/// By table, and then by name. Of two with one name, the later counts.
#[derive(Default)]
pub struct StoredChunks(HashMap<String, HashMap<String, Passage>>);

impl StoredChunks {
    pub(super) fn get(&self, table: &str, name: &str) -> Option<&Passage> {
        self.0.get(table)?.get(name)
    }
}

impl Extend<Chunk> for StoredChunks {
    fn extend<Chunks: IntoIterator<Item = Chunk>>(&mut self, chunks: Chunks) {
        for Chunk { table, name, passage } in chunks {
            self.0.entry(table).or_default().insert(name, passage);
        }
    }
}
