//! Nodes' settings. Ours are text or numbers, but an unknown node's can be any JSON, and are kept.

use crate::SettingName;
use serde::de::{Deserialize, Deserializer, Error};
use serde_json::{Value, value::RawValue};
use std::{cell::Cell, collections::BTreeMap};

/// The most text, in one file, of settings that are arrays or objects. In memory those take up to
/// a hundred times as much.
const MOST_NESTED_BYTES: usize = 1 << 20;

thread_local! {
    /// How much of that the file being read has used. Derived readers can pass nothing down.
    static NESTED_BYTES: Cell<usize> = const { Cell::new(0) };
}

pub(super) fn begin_file() {
    NESTED_BYTES.set(0);
}

struct Setting(Value);

impl<'de> Deserialize<'de> for Setting {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let text = <&RawValue>::deserialize(from)?.get();
        if text.starts_with(['[', '{']) {
            NESTED_BYTES.set(NESTED_BYTES.get() + text.len());
            if NESTED_BYTES.get() > MOST_NESTED_BYTES {
                return Err(Error::custom(
                    "settings that are arrays or objects come to more than the limit of 1 MiB",
                ));
            }
        }
        // The place of an error within the value would pass for its place in the file.
        let cause = |error: serde_json::Error| {
            error.to_string().split(" at line ").next().map(String::from)
        };
        text.parse().map(Self).map_err(|error| Error::custom(cause(error).unwrap_or_default()))
    }
}

pub(crate) fn read<'de, D: Deserializer<'de>>(
    from: D,
) -> Result<BTreeMap<SettingName, Value>, D::Error> {
    let entries = super::unique::entries(from, "setting")?;
    Ok(entries.into_iter().map(|(name, Setting(value))| (name, value)).collect())
}
