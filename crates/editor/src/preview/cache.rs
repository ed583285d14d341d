//! A small cache that forgets what was used longest ago.

use crate::thread::lock;
use std::sync::{Arc, Mutex};

/// It limits only its spare values: those that nobody else holds. Forgetting another would free
/// nothing, and a graph with more textures than the limit would load them all for each edit.
pub(super) struct Cache<K, V> {
    /// The most recently used is last.
    entries: Mutex<Vec<(K, Slot<V>)>>,
    most_spares: usize,
    most_spare_bytes: usize,
}

/// A value with its size in bytes. It is locked while that is being made.
type Slot<V> = Arc<Mutex<Option<(Arc<V>, usize)>>>;

/// The size of a spare value, which is 0 for one that could not be made.
fn spare_bytes<V>(slot: &Slot<V>) -> Option<usize> {
    match &*(Arc::strong_count(slot) == 1).then(|| lock(slot))? {
        Some((value, bytes)) => (Arc::strong_count(value) == 1).then_some(*bytes),
        None => Some(0),
    }
}

impl<K: PartialEq, V> Cache<K, V> {
    pub(super) fn new(most_spares: usize, most_spare_bytes: usize) -> Self {
        Self { entries: Mutex::default(), most_spares, most_spare_bytes }
    }

    /// The value for `key`, from `make` if it is not here, which also gives its size in bytes.
    /// Meanwhile, others wait only if they want the same key.
    pub(super) fn get_or_make<E>(
        &self,
        key: K,
        make: impl FnOnce() -> Result<(V, usize), E>,
    ) -> Result<Arc<V>, E> {
        let slot = {
            let mut entries = lock(&self.entries);
            let known = entries.extract_if(.., |(other, _)| *other == key).next();
            let slot = known.map_or_else(Slot::default, |(_, slot)| slot);
            entries.push((key, slot.clone()));
            slot
        };
        self.trim();
        let mut made = lock(&slot);
        let (value, bytes) = match made.take() {
            Some(known) => known,
            None => make().map(|(value, bytes)| (Arc::new(value), bytes))?,
        };
        Ok(made.insert((value, bytes)).0.clone())
    }

    /// Forgets the oldest spares until the rest are within the limits.
    pub(super) fn trim(&self) {
        let mut entries = lock(&self.entries);
        let (mut count, mut bytes, mut forgotten) = (0, 0, Vec::new());
        for place in (0..entries.len()).rev() {
            let Some(size) = spare_bytes(&entries[place].1) else { continue };
            if count < self.most_spares && bytes + size <= self.most_spare_bytes {
                (count, bytes) = (count + 1, bytes + size);
            } else {
                forgotten.push(entries.remove(place));
            }
        }
        // Before the values, which are slow to free.
        drop(entries);
    }

    pub(super) fn len(&self) -> usize {
        lock(&self.entries).len()
    }

    pub(super) fn spare_bytes(&self) -> usize {
        lock(&self.entries).iter().filter_map(|(_, slot)| spare_bytes(slot)).sum()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::sync::atomic::{AtomicUsize, Ordering};

    fn get(cache: &Cache<u32, u32>, key: u32, bytes: usize, made: &AtomicUsize) -> Arc<u32> {
        let make = || {
            made.fetch_add(1, Ordering::Relaxed);
            std::thread::sleep(std::time::Duration::from_millis(2));
            Ok::<_, ()>((key, bytes))
        };
        cache.get_or_make(key, make).unwrap()
    }

    #[test]
    fn spares_are_limited_in_number_and_in_bytes() {
        for (bytes, kept) in [(1, 4), (40, 2), (101, 0)] {
            let (cache, made) = (Cache::new(4, 100), AtomicUsize::new(0));
            (0..10).for_each(|key| drop(get(&cache, key, bytes, &made)));
            cache.trim();
            assert_eq!((cache.len(), cache.spare_bytes()), (kept, kept * bytes));
            (10 - kept as u32..10).for_each(|key| drop(get(&cache, key, bytes, &made)));
            assert_eq!(made.into_inner(), 10);
        }
    }

    #[test]
    fn values_in_use_stay_however_large_they_are() {
        let (cache, made) = (Cache::new(1, 100), AtomicUsize::new(0));
        let _held: Vec<_> = (0..6).map(|turn| get(&cache, turn % 3, 1000, &made)).collect();
        assert_eq!(made.into_inner(), 3);
    }

    #[test]
    fn threads_that_want_one_key_make_it_once() {
        let (cache, made) = (Cache::new(1, 100), AtomicUsize::new(0));
        std::thread::scope(|scope| {
            (0..4).for_each(|_| drop(scope.spawn(|| get(&cache, 7, 1, &made))))
        });
        assert_eq!(made.into_inner(), 1);
    }
}
