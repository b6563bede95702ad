//! Work that is done once, for any thread that asks.

use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};

use foldhash::HashMap;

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

    /// The value, if its work is done.
    pub fn known(&self, key: &K) -> Option<V> {
        lock(&self.0).get(key)?.get().cloned()
    }

    /// Has the work be done again, and gives what it came to.
    pub fn remove(&mut self, key: &K) -> Option<V> {
        lock(&self.0).remove(key)?.get().cloned()
    }

    /// Those whose work is done, in any order.
    pub fn entries(&self) -> Vec<(K, V)>
    where
        K: Clone,
    {
        let cells = lock(&self.0);
        cells.iter().filter_map(|(key, cell)| Some((key.clone(), cell.get()?.clone()))).collect()
    }
}

/// A map is whole even after a panic in another thread.
fn lock<T>(map: &Mutex<T>) -> MutexGuard<'_, T> {
    map.lock().unwrap_or_else(PoisonError::into_inner)
}
