//! A graph's library, and the files that it was loaded from.

use crate::watcher::{self, Stamp};
use shadeloom_graph::{AssetPath, Graph, Library};
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub(super) struct Sources {
    pub(super) library: Library,
    /// The subgraph files that the graph linked when the library was loaded.
    linked: Vec<AssetPath>,
    /// Files and folders. A folder's stamp changes when a file appears in it or vanishes.
    stamps: BTreeMap<PathBuf, Stamp>,
}

impl Sources {
    pub(super) fn load(graph: &Graph, path: Option<&Path>) -> Self {
        let library = Library::for_graph(graph, path);
        let linked: Vec<AssetPath> = graph.linked_files().cloned().collect();
        let others = linked.iter().filter_map(|file| library.linked(file)?.ok()?.library.folder());
        let folders = library.folder().into_iter().chain(others).flat_map(with_subfolders);
        let paths = library.files().into_iter().map(Path::to_owned).chain(folders);
        let stamps = paths.map(|path| (path.clone(), watcher::stamp(&path))).collect();
        Self { library, linked, stamps }
    }

    pub(super) fn reload(&mut self, graph: &Graph, path: Option<&Path>) {
        // Stamped first, so that a file that changes while it is being read is read again.
        let before: Vec<_> =
            self.paths().map(|path| (path.clone(), watcher::stamp(path))).collect();
        *self = Self::load(graph, path);
        for (path, stamp) in before {
            self.stamps.entry(path).and_modify(|known| *known = stamp);
        }
    }

    pub(super) fn paths(&self) -> impl Iterator<Item = &PathBuf> {
        self.stamps.keys()
    }

    /// Whether they have the subgraph files that `graph` links.
    pub(super) fn suit(&self, graph: &Graph) -> bool {
        graph.linked_files().eq(&self.linked)
    }

    pub(super) fn have_changed(&self) -> bool {
        self.stamps.iter().any(|(path, stamp)| watcher::stamp(path) != *stamp)
    }
}

fn with_subfolders(folder: &Path) -> Vec<PathBuf> {
    let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
    entries.map(|entry| entry.path()).filter(|path| path.is_dir()).chain([folder.into()]).collect()
}
