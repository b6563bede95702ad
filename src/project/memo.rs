//! Work that is done once, for any thread that asks.

use std::hash::Hash;
use std::sync::{Arc, Mutex, OnceLock};

use foldhash::HashMap;

use super::cache::lock;

pub struct Memo<K, V>(Mutex<HashMap<K, Arc<OnceLock<V>>>>);

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Eq + Hash, V: Clone> Memo<K, V> {
    /// Whoever asks for the same key meanwhile waits, so `work` must not ask for it in turn.
    pub fn get(&self, key: K, work: impl FnOnce() -> V) -> V {
        let cell = lock(&self.0).entry(key).or_default().clone();
        cell.get_or_init(work).clone()
    }
}
