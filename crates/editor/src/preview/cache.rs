//! A small cache that forgets what was used longest ago.

use std::sync::{Mutex, PoisonError};

pub(super) struct Cache<K, V> {
    /// The most recently used is last.
    entries: Mutex<Vec<(K, V)>>,
    capacity: usize,
}

impl<K: PartialEq, V: Clone> Cache<K, V> {
    pub(super) fn new(capacity: usize) -> Self {
        Self { entries: Mutex::default(), capacity }
    }

    /// The value for `key`, from `make` if it is not here. Others may use the cache meanwhile.
    pub(super) fn get_or_make<E>(
        &self,
        key: K,
        make: impl FnOnce() -> Result<V, E>,
    ) -> Result<V, E> {
        let entries = || self.entries.lock().unwrap_or_else(PoisonError::into_inner);
        let known = entries().extract_if(.., |(other, _)| *other == key).next();
        let value = match known {
            Some((_, value)) => value,
            None => make()?,
        };
        let mut entries = entries();
        entries.push((key, value.clone()));
        let excess = entries.len().saturating_sub(self.capacity);
        entries.drain(..excess);
        Ok(value)
    }
}
