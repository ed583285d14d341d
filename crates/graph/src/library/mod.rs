//! The node library. Each node type is one WGSL file in `nodes/`; `docs/node-files.md` has the
//! syntax.

mod body;
mod code;
mod definition;
mod header;
mod items;
mod load;
mod template;
mod tokens;

pub use code::*;
pub use definition::*;

use crate::{IndexMap, NodeType};
use include_dir::{Dir, include_dir};
use std::sync::LazyLock;

static NODES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/nodes");
/// The folder of functions that any node may call.
const SHARED: &str = "shared";

/// The node types that graphs can use.
#[derive(Clone, Debug, Default)]
pub struct Library {
    definitions: IndexMap<NodeType, NodeDef>,
    items: Vec<Item>,
    shared: items::Scope,
}

/// A node file that could not be understood.
#[derive(Debug, thiserror::Error)]
#[error("{file}.wgsl: {message}")]
pub struct LoadError {
    file: String,
    message: String,
}

impl Library {
    /// The nodes that ship with Shadeloom, loaded on first use.
    pub fn builtin() -> &'static Self {
        static BUILTIN: LazyLock<Library> = LazyLock::new(|| {
            Library::load_builtin().unwrap_or_else(|error| panic!("a built-in node: {error}"))
        });
        &BUILTIN
    }

    fn load_builtin() -> Result<Self, LoadError> {
        let mut library = Self::default();
        let mut folders: Vec<_> = NODES.dirs().collect();
        folders.sort_by_key(|folder| folder.path().as_os_str() != SHARED);
        for folder in folders {
            let category = folder.path().to_string_lossy();
            for file in folder.files() {
                let name = file.path().file_stem().unwrap_or_default().to_string_lossy();
                let text = file.contents_utf8().unwrap_or_default();
                if category == SHARED {
                    load::shared(&mut library, text).map_err(LoadError::in_file(&name))?;
                } else {
                    library.add(&category, &name, text)?;
                }
            }
        }
        Ok(library)
    }

    /// Adds the node type `name` from the text of its file.
    pub fn add(&mut self, category: &str, name: &str, text: &str) -> Result<(), LoadError> {
        let in_file = LoadError::in_file(name);
        if self.definitions.contains_key(name) {
            return Err(in_file("another node already has this name".into()));
        }
        let definition = load::node(self, category, name, text).map_err(in_file)?;
        self.definitions.insert(name.into(), definition);
        Ok(())
    }

    /// The node type `name`.
    #[inline]
    pub fn get(&self, name: &str) -> Option<&NodeDef> {
        self.definitions.get(name)
    }

    /// Every node type, category by category.
    pub fn iter(&self) -> impl Iterator<Item = &NodeDef> {
        self.definitions.values()
    }

    /// A function or struct that node code refers to.
    pub fn item(&self, id: ItemId) -> &Item {
        &self.items[id.0]
    }
}

impl LoadError {
    fn in_file(file: &str) -> impl Fn(String) -> Self {
        move |message| Self { file: file.into(), message }
    }
}
