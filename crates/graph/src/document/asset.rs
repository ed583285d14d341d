//! References to images and meshes.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::{fmt, path::Path};

/// Where an image or a mesh is.
///
/// In a file it is relative to the graph. [`crate::store`] makes it absolute on opening and
/// relative again on saving, so undo, the clipboard and Save As need not know the folder.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(transparent)]
pub struct AssetPath(String);

const BUNDLED_PREFIX: &str = "example:";

impl AssetPath {
    /// A file that is embedded in the program.
    pub(crate) fn bundled(relative: &str) -> Self {
        Self(format!("{BUNDLED_PREFIX}{relative}"))
    }

    /// The path within the bundle, if the file is embedded in the program.
    pub(crate) fn in_bundle(&self) -> Option<&str> {
        self.0.strip_prefix(BUNDLED_PREFIX)
    }

    /// The path on disk, unless the file is embedded in the program.
    pub fn on_disk(&self) -> Option<&Path> {
        self.in_bundle().is_none().then(|| Path::new(&self.0))
    }

    /// The last part of the path.
    pub fn file_name(&self) -> &str {
        self.0.rsplit(['/', '\\', ':']).next().unwrap_or_default()
    }

    /// The file that `relative` names from this file's folder.
    pub fn sibling(&self, relative: &str) -> Self {
        Self(format!("{}{relative}", &self.0[..self.0.len() - self.file_name().len()]))
    }

    pub(crate) fn as_str(&self) -> &str {
        &self.0
    }
}

impl<P: AsRef<Path>> From<P> for AssetPath {
    fn from(path: P) -> Self {
        Self(path.as_ref().to_string_lossy().into_owned())
    }
}

impl fmt::Display for AssetPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.0)
    }
}

/// A mesh to show a material on.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(from = "String", into = "String")]
pub enum MeshSource {
    /// A generator with its options, such as `torus:thickness=0.1`.
    Builtin(String),
    /// A mesh file.
    File(AssetPath),
}

impl MeshSource {
    /// The file, unless the mesh is built in.
    pub fn path(&self) -> Option<&AssetPath> {
        match self {
            Self::File(path) => Some(path),
            Self::Builtin(_) => None,
        }
    }
}

impl From<String> for MeshSource {
    fn from(text: String) -> Self {
        // Built-in names have no dots or slashes before their options.
        let name = text.split_once(':').map_or(&*text, |(name, _)| name);
        let is_file = name.contains('.') || text.contains(['/', '\\']);
        if is_file { Self::File(AssetPath(text)) } else { Self::Builtin(text) }
    }
}

impl From<MeshSource> for String {
    fn from(source: MeshSource) -> Self {
        match source {
            MeshSource::Builtin(text) | MeshSource::File(AssetPath(text)) => text,
        }
    }
}
