//! The name that an export goes by.

use serde::{Deserialize, Serialize};
use std::{fmt, str::FromStr};

/// Lower-case ASCII words joined by underscores, which suit WGSL, Rust and any file system.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Name(String);

impl Name {
    /// The name nearest to any text.
    pub fn near(text: &str) -> Self {
        const MOST_WORDS: usize = 8;
        let words = text
            .split(|letter: char| !letter.is_ascii_alphanumeric())
            .filter(|word| !word.is_empty());
        let joined = words
            .take(MOST_WORDS)
            .map(|word| &word[..word.len().min(24)])
            .collect::<Vec<_>>()
            .join("_");
        Self(match joined.bytes().next() {
            None => "material".into(),
            Some(b'0'..=b'9') => format!("material_{joined}").to_lowercase(),
            Some(_) => joined.to_lowercase(),
        })
    }

    /// As `GlowStick`.
    pub fn capitalised(&self) -> String {
        capitalised(&self.0)
    }
}

/// The ASCII words of `text`, each with a capital, run together.
pub(crate) fn capitalised(text: &str) -> String {
    let words =
        text.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.map(|word| word[..1].to_uppercase() + &word[1..]).collect()
}

impl FromStr for Name {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let near = Self::near(text);
        // A prefix is often typed with its underscore.
        if near.0 == text.strip_suffix('_').unwrap_or(text) {
            return Ok(near);
        }
        Err(format!("a name is lower-case ASCII words joined by underscores, such as {near}"))
    }
}

impl TryFrom<String> for Name {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        text.parse()
    }
}

impl fmt::Display for Name {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}
