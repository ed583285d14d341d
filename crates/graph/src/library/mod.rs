//! The node library. Each node type is one WGSL file; `docs/node-files.md` has the syntax.

mod body;
mod check;
mod code;
mod declaration;
mod definition;
mod derived;
mod example;
mod header;
mod item;
mod load;
mod pieces;
mod project;
mod scope;
mod template;
mod tokens;

pub use check::{Invalid, validate};
pub use code::*;
pub use definition::*;
pub(crate) use derived::{input_for, output_for};
pub use example::Example;
pub use project::{Linked, NODES_FOLDER, NodeFile};

use crate::{IndexMap, NodeType, Surface};
use include_dir::{Dir, include_dir};
use load::{Origin, Source};
use std::fmt;
use std::sync::{Arc, LazyLock};

static NODES: Dir<'_> = include_dir!("$CARGO_MANIFEST_DIR/nodes");
/// The folder of functions that any node may call.
const SHARED: &str = "shared";
/// The file there that defines `surface`.
const SURFACE: &str = "surface";

/// What a graph's nodes can stand for: the built-in types, a user's own, and subgraphs in other
/// files. Clones are cheap.
#[derive(Clone, Debug, Default)]
pub struct Library {
    definitions: Arc<IndexMap<NodeType, Arc<NodeDef>>>,
    shared: Arc<scope::Helpers>,
    surface: Arc<[Body]>,
    project: Arc<project::Project>,
    derived: Arc<derived::Cache>,
}

/// Code that could not be understood.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub struct SyntaxError {
    /// The line at fault, counted from 1.
    pub line: Option<u32>,
    /// The cause.
    pub message: String,
}

impl fmt::Display for SyntaxError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.line.iter().try_for_each(|line| write!(f, "line {line}: "))?;
        f.write_str(&self.message)
    }
}

impl From<String> for SyntaxError {
    fn from(message: String) -> Self {
        Self { line: None, message }
    }
}

impl Library {
    /// The nodes that ship with Shadeloom, loaded on first use.
    pub fn builtin() -> &'static Self {
        static BUILTIN: LazyLock<Library> = LazyLock::new(Library::load_builtin);
        &BUILTIN
    }

    /// Loads the nodes that ship with Shadeloom afresh, which is only of use for timing that.
    pub fn load_builtin() -> Self {
        let sources = NODES.dirs().flat_map(Dir::files).filter_map(|file| {
            let (path, text) = (file.path(), file.contents_utf8()?);
            let (category, name) = (path.parent()?.to_str()?, path.file_stem()?.to_str()?);
            Some(Source { category, name, text, origin: Origin::Builtin })
        });
        Self::of(sources.collect()).unwrap_or_else(|error| panic!("a built-in node: {error}"))
    }

    fn of(sources: Vec<Source>) -> Result<Self, String> {
        let (shared, nodes): (Vec<_>, Vec<_>) =
            sources.into_iter().partition(|one| one.category == SHARED);
        let (surface, helpers): (Vec<_>, Vec<_>) =
            shared.iter().partition(|one| one.name == SURFACE);
        let joined =
            |files: Vec<&Source>| files.iter().map(|one| one.text).collect::<Vec<_>>().join("\n");
        let in_shared = |error| format!("{SHARED}: {error}");
        let helpers = load::shared(&Default::default(), &joined(helpers), Origin::Builtin)
            .map_err(in_shared)?;
        let mut library = Self {
            surface: load::surface(&helpers, &joined(surface)).map_err(in_shared)?.into(),
            shared: Arc::new(helpers),
            ..Self::default()
        };
        for source in nodes {
            library.insert(source).map_err(|error| format!("{}.wgsl: {error}", source.name))?;
        }
        Ok(library)
    }

    /// Adds the node type `name` from the text of its file.
    pub fn add(&mut self, category: &str, name: &str, text: &str) -> Result<(), SyntaxError> {
        self.insert(Source { category, name, text, origin: Origin::File })
    }

    fn insert(&mut self, source: Source) -> Result<(), SyntaxError> {
        // A user's node hides a built-in one, so that a later release cannot change their graphs.
        let hidden = self.get(source.name);
        if hidden.is_some_and(|def| source.origin == Origin::Builtin || def.role != Role::Function)
        {
            return Err("a built-in node already has this name".to_owned().into());
        }
        let definition = Arc::new(load::node(&self.shared, source, None)?);
        Arc::make_mut(&mut self.definitions).insert(source.name.into(), definition);
        Ok(())
    }

    /// The node type `name`. [`Analysis`](crate::Analysis) knows the ports of a particular node,
    /// which for subgraphs, loops, code and lists are not those of its type.
    #[inline]
    pub fn get(&self, name: &str) -> Option<&NodeDef> {
        self.definitions.get(name).map(|def| &**def)
    }

    #[inline]
    pub(crate) fn place_of(&self, name: &NodeType) -> Option<usize> {
        self.definitions.get_index_of(name)
    }

    #[inline]
    pub(crate) fn at(&self, place: usize) -> Option<&NodeDef> {
        self.definitions.get_index(place).map(|(_, def)| &**def)
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.definitions.len()
    }

    /// Every node type, category by category.
    pub fn iter(&self) -> impl Iterator<Item = &NodeDef> {
        self.definitions.values().map(|def| &**def)
    }

    /// The code that gives a value of the surface.
    pub fn surface(&self, value: Surface) -> &Body {
        &self.surface[value as usize]
    }
}
