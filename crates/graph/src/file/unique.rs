//! Reads JSON objects without losing entries: serde's maps keep only the last of equal keys.

use super::{MAX_ENTRIES, MAX_NODES};
use serde::de::{Deserialize, Deserializer, Error, MapAccess, Visitor};
use std::{cell::Cell, collections::BTreeMap, fmt, marker::PhantomData, ops::Deref};

thread_local! {
    /// How many entries the file being read has had. Derived readers can pass nothing down.
    static COUNT: Cell<usize> = const { Cell::new(0) };
}

pub(super) fn begin_file() {
    COUNT.set(0);
}

/// The entries of an object, sorted by key. `what` names an entry in errors.
pub(crate) fn entries<'de, D, K, V>(from: D, what: &'static str) -> Result<Vec<(K, V)>, D::Error>
where
    D: Deserializer<'de>,
    K: Deserialize<'de> + Ord + Deref<Target = str>,
    V: Deserialize<'de>,
{
    checked_entries(from, what, |_| None)
}

/// [`entries`], which stop at the first for which `objection` has a message.
pub(super) fn checked_entries<'de, D, K, V>(
    from: D,
    what: &'static str,
    objection: impl FnMut(&V) -> Option<String>,
) -> Result<Vec<(K, V)>, D::Error>
where
    D: Deserializer<'de>,
    K: Deserialize<'de> + Ord + Deref<Target = str>,
    V: Deserialize<'de>,
{
    from.deserialize_map(Entries { what, objection, entry: PhantomData })
}

struct Entries<K, V, F> {
    what: &'static str,
    objection: F,
    entry: PhantomData<(K, V)>,
}

impl<'de, K, V, F> Visitor<'de> for Entries<K, V, F>
where
    F: FnMut(&V) -> Option<String>,
    K: Deserialize<'de> + Ord + Deref<Target = str>,
    V: Deserialize<'de>,
{
    type Value = Vec<(K, V)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "an object with an entry for each {}", self.what)
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> Result<Self::Value, A::Error> {
        let what = self.what;
        // Saved files are sorted, so only a file written by hand has strays.
        let (mut sorted, mut strays) = (Vec::<(K, V)>::new(), BTreeMap::new());
        while let Some(key) = map.next_key::<K>()? {
            if key.is_empty() {
                return Err(Error::custom(format!("{what} names cannot be empty")));
            }
            if sorted.len() + strays.len() == MAX_NODES {
                return Err(Error::custom(format!(
                    "more than {MAX_NODES} {what}s, which is the limit"
                )));
            }
            if COUNT.replace(COUNT.get() + 1) >= MAX_ENTRIES {
                return Err(Error::custom(super::too_many_entries()));
            }
            let is_next = sorted.last().is_none_or(|(last, _)| *last < key);
            if !is_next
                && (strays.contains_key(&key)
                    || sorted.binary_search_by(|(one, _)| one.cmp(&key)).is_ok())
            {
                return Err(Error::custom(format!("duplicate {what} {:?}", &*key)));
            }
            // serde_json takes the line and column back from the end of the message.
            let named = |error| Error::custom(format!("{what} {:?}: {error}", &*key));
            let value = map.next_value().map_err(named)?;
            if let Some(message) = (self.objection)(&value) {
                return Err(Error::custom(message));
            }
            if is_next {
                sorted.push((key, value));
            } else {
                strays.insert(key, value);
            }
        }
        if !strays.is_empty() {
            sorted.extend(strays);
            sorted.sort_by(|a, b| a.0.cmp(&b.0));
        }
        Ok(sorted)
    }
}
