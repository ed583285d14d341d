//! Reads JSON objects without losing entries: serde's maps keep only the last of equal keys.

use crate::SettingName;
use serde::de::{Deserialize, Deserializer, Error, MapAccess, Visitor};
use std::{collections::BTreeMap, fmt, marker::PhantomData, ops::Deref};

/// The entries of an object, sorted by key. `what` names an entry in errors.
pub(crate) fn entries<'de, D, K, V>(from: D, what: &'static str) -> Result<Vec<(K, V)>, D::Error>
where
    D: Deserializer<'de>,
    K: Deserialize<'de> + Ord + Deref<Target = str>,
    V: Deserialize<'de>,
{
    from.deserialize_map(Entries { what, entry: PhantomData })
}

pub(crate) fn settings<'de, D: Deserializer<'de>>(
    from: D,
) -> Result<BTreeMap<SettingName, serde_json::Value>, D::Error> {
    entries(from, "setting").map(BTreeMap::from_iter)
}

struct Entries<K, V> {
    what: &'static str,
    entry: PhantomData<(K, V)>,
}

impl<'de, K, V> Visitor<'de> for Entries<K, V>
where
    K: Deserialize<'de> + Ord + Deref<Target = str>,
    V: Deserialize<'de>,
{
    type Value = Vec<(K, V)>;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "an object with an entry for each {}", self.what)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
        let what = self.what;
        let mut entries: Vec<(K, V)> = Vec::new();
        while let Some(key) = map.next_key::<K>()? {
            if key.is_empty() {
                return Err(Error::custom(format!("{what} names cannot be empty")));
            }
            if entries.len() == super::MAX_NODES {
                return Err(Error::custom(format!("more than {} {what}s", super::MAX_NODES)));
            }
            // serde_json takes the line and column back from the end of the message.
            let named = |error| Error::custom(format!("{what} {:?}: {error}", &*key));
            let value = map.next_value().map_err(named)?;
            entries.push((key, value));
        }
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        match entries.windows(2).find(|pair| pair[0].0 == pair[1].0) {
            Some(pair) => Err(Error::custom(format!("duplicate {what} {:?}", &*pair[0].0))),
            None => Ok(entries),
        }
    }
}
