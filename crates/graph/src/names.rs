//! Typed names. All are cheap to clone, and the usual short ones need no allocation.

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;
use std::{borrow::Borrow, fmt, ops::Deref};

macro_rules! names {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
        #[derive(schemars::JsonSchema)]
        #[serde(transparent)]
        pub struct $name(#[schemars(with = "String")] SmolStr);

        impl From<&str> for $name {
            fn from(text: &str) -> Self {
                Self(SmolStr::new(text))
            }
        }

        impl Deref for $name {
            type Target = str;
            #[inline]
            fn deref(&self) -> &str {
                &self.0
            }
        }

        impl Borrow<str> for $name {
            fn borrow(&self) -> &str {
                &self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.pad(&self.0)
            }
        }
    )*};
}

names! {
    /// Identifies a node within its graph.
    NodeId;
    /// Identifies a frame within its graph.
    FrameId;
    /// Identifies a note within its graph.
    NoteId;
    /// Names an entry of the node library, such as `multiply`.
    NodeType;
    /// Names an input or an output of a node.
    PortName;
    /// Names a setting of a node.
    SettingName;
    /// Names a parameter of a graph.
    ParameterName;
    /// Names a subgraph within its file.
    SubgraphName;
}

const RANDOM_LENGTH: usize = 4;

/// Makes `stem_xxxx`. The random ending keeps two branches of a file from picking the same id.
pub(crate) fn fresh<Id: for<'a> From<&'a str>>(stem: &str, taken: impl Fn(&str) -> bool) -> Id {
    loop {
        // A leading digit tells these endings from words that people type.
        let rest = (1..RANDOM_LENGTH).map(|_| fastrand::digit(36));
        let ending: String = std::iter::once(fastrand::digit(10)).chain(rest).collect();
        let id = format!("{stem}_{ending}");
        if !taken(&id) {
            return Id::from(&id);
        }
    }
}

/// `wanted`, numbered if it is taken.
pub(crate) fn numbered<Name: for<'a> From<&'a str>>(
    wanted: &str,
    taken: impl Fn(&str) -> bool,
) -> Name {
    let numbered = (2..).map(|number| format!("{wanted}_{number}"));
    let free = std::iter::once(wanted.to_owned()).chain(numbered).find(|name| !taken(name));
    Name::from(&free.expect("there are endless numbers"))
}

impl NodeId {
    /// The id without the random ending that the editor gives it.
    #[inline]
    pub fn stem(&self) -> &str {
        match self.len().checked_sub(RANDOM_LENGTH + 1).and_then(|at| self.split_at_checked(at)) {
            Some((stem, ending)) if matches!(ending.as_bytes(), [b'_', b'0'..=b'9', ..]) => stem,
            _ => self,
        }
    }
}
