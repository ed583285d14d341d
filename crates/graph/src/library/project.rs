//! What a graph file can use from the disk: the node files beside it, and the subgraphs it links.

use super::load::{self, MAX_BYTES, Origin};
use super::{Library, SHARED};
use crate::{AssetPath, Graph, IndexMap, NodeType, file, store};
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// The folder, beside a graph, that holds its user's node files and shared subgraphs.
pub const NODES_FOLDER: &str = "nodes";
/// The category of the files that lie directly in it.
const OWN_CATEGORY: &str = "custom";
const MOST_LINKED_FILES: usize = 1000;

#[derive(Clone, Debug, Default)]
pub(super) struct Project {
    folder: Option<PathBuf>,
    node_files: Vec<NodeFile>,
    subgraph_files: Vec<AssetPath>,
    linked: IndexMap<AssetPath, Result<Linked, String>>,
}

/// A user's WGSL file.
#[derive(Clone, Debug)]
pub struct NodeFile {
    /// Where it is.
    pub path: PathBuf,
    /// The node type that it defines, unless it holds shared functions.
    pub ty: Option<NodeType>,
    /// Why it could not be loaded, naming the file and the line.
    pub fault: Option<String>,
}

/// A subgraph's own file.
#[derive(Clone, Debug)]
pub struct Linked {
    /// What it holds.
    pub graph: Arc<Graph>,
    /// The node types that it can use.
    pub library: Library,
}

impl Library {
    /// The built-in nodes, those beside the graph file at `path`, and the subgraphs that `graph`
    /// links, however indirectly. A file that cannot be loaded is a fault of the nodes that use it.
    pub fn for_graph(graph: &Graph, path: Option<&Path>) -> Self {
        let mut by_folder = IndexMap::<PathBuf, Self>::default();
        let mut beside = |path: &Path| {
            let folder = Self::folder_for(path);
            by_folder.entry(folder).or_insert_with_key(|folder| Self::with_folder(folder)).clone()
        };
        let mut library = path.map_or_else(|| Self::builtin().clone(), &mut beside);
        // The files of the built-in nodes in use are read now too.
        graph.all_nodes().for_each(|node| _ = library.get(&node.ty));
        let mut linked = IndexMap::default();
        let offered = library.project.subgraph_files.iter();
        let mut waiting: Vec<AssetPath> = offered.chain(graph.linked_files()).cloned().collect();
        let (mut files, mut bytes, mut nodes) = (0, 0, 0);
        while let Some(asset) = waiting.pop() {
            linked.entry(asset).or_insert_with_key(|asset: &AssetPath| {
                let path = asset.on_disk().ok_or("an example cannot link a file")?;
                if files == MOST_LINKED_FILES || bytes > store::MAX_GRAPH_BYTES || nodes > file::MAX_NODES {
                    return Err(format!(
                        "the linked files come to more than the limit of {MOST_LINKED_FILES} files, {} MiB or {} nodes",
                        store::MAX_GRAPH_BYTES >> 20,
                        file::MAX_NODES,
                    ));
                }
                files += 1;
                bytes += store::stamp(path).map_or(0, |(_, length)| length.min(store::MAX_GRAPH_BYTES));
                let graph = store::open(path).map_err(|error| error.to_string())?;
                nodes += graph.node_count();
                waiting.extend(graph.linked_files().cloned());
                Ok(Linked { graph: Arc::new(graph), library: beside(path) })
            });
        }
        if !linked.is_empty() {
            Arc::make_mut(&mut library.project).linked = linked;
        }
        library
    }

    /// The folder of node files for the graph file at `path`: the one beside it, or the one it is in.
    pub fn folder_for(path: &Path) -> PathBuf {
        let path = store::real_path(path).unwrap_or_else(|_| path.into());
        let within = path.ancestors().skip(1).take(2).find(|folder| folder.ends_with(NODES_FOLDER));
        within.map_or_else(|| path.with_file_name(NODES_FOLDER), Into::into)
    }

    /// The built-in nodes and those in `folder`, which need not exist.
    pub fn with_folder(folder: &Path) -> Self {
        let mut library = Self::builtin().clone();
        let mut project = Project { folder: Some(folder.into()), ..Project::default() };
        let mut files = Self::files_in(folder);
        let category = |path: &Path| match path.parent().filter(|parent| *parent != folder) {
            Some(parent) => parent.file_name().unwrap_or_default().to_string_lossy().into_owned(),
            None => OWN_CATEGORY.to_owned(),
        };
        files.sort_by_key(|path| category(path) != SHARED);
        // A shared file may need a later one, so they are tried for as long as any more load.
        let mut waiting: Vec<_> = files
            .iter()
            .filter(|path| is_wgsl(path) && category(path) == SHARED)
            .cloned()
            .collect();
        let mut count = usize::MAX;
        while waiting.len() < std::mem::replace(&mut count, waiting.len()) {
            waiting.retain(|path| library.load_file(path, SHARED, "").is_err());
        }
        for path in files {
            if !is_wgsl(&path) {
                project.subgraph_files.push(path.into());
                continue;
            }
            let (category, name) =
                (category(&path), path.file_stem().unwrap_or_default().to_string_lossy());
            let ty = (category != SHARED).then(|| NodeType::from(&*name));
            let loaded =
                match project.node_files.iter().find(|other| ty.is_some() && other.ty == ty) {
                    Some(other) => Err(format!("{} has the same name", other.path.display())),
                    None if ty.is_none() && !waiting.contains(&path) => Ok(()),
                    None => library.load_file(&path, &category, &name),
                };
            let of_shared = project
                .node_files
                .iter()
                .find_map(|file| file.fault.as_ref().filter(|_| file.ty.is_none()));
            let besides =
                of_shared.map_or(String::new(), |fault| format!(" (perhaps because of {fault})"));
            let fault = loaded.err().map(|cause| format!("{}: {cause}{besides}", path.display()));
            project.node_files.push(NodeFile { path, ty, fault });
        }
        if !project.node_files.is_empty() {
            library.derived = Arc::default();
        }
        Self { project: Arc::new(project), ..library }
    }

    fn load_file(&mut self, path: &Path, category: &str, name: &str) -> Result<(), String> {
        let bytes = store::read(path, MAX_BYTES as u64).map_err(|error| error.to_string())?;
        let (text, ..) = encoding_rs::UTF_8.decode(&bytes);
        if category == SHARED {
            let helpers = load::shared(&self.shared, &text, Origin::File)
                .map_err(|error| error.to_string())?;
            Arc::make_mut(&mut self.shared).users.extend(helpers);
            return Ok(());
        }
        self.add(category, name, &text).map_err(|error| {
            // The built-in node of that name must not stand in for it unnoticed.
            if self.get(name).is_some_and(|def| def.role == super::Role::Function) {
                Arc::make_mut(&mut self.definitions).shift_remove(name);
            }
            error.to_string()
        })
    }

    /// The node files and graphs in a folder of nodes and in its folders, sorted.
    pub fn files_in(folder: &Path) -> Vec<PathBuf> {
        let entries = |folder: &Path| -> Vec<PathBuf> {
            let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
            let is_hidden =
                |entry: &std::fs::DirEntry| entry.file_name().as_encoded_bytes().starts_with(b".");
            entries.filter(|entry| !is_hidden(entry)).map(|entry| entry.path()).collect()
        };
        let within = |path: PathBuf| if path.is_dir() { entries(&path) } else { vec![path] };
        let is_graph =
            |path: &Path| path.to_string_lossy().to_lowercase().ends_with(file::EXTENSION);
        let mut files: Vec<_> = entries(folder).into_iter().flat_map(within).collect();
        files.retain(|path| is_wgsl(path) || is_graph(path));
        files.sort();
        files
    }

    /// The folder that its user's node files come from.
    pub fn folder(&self) -> Option<&Path> {
        self.project.folder.as_deref()
    }

    /// The WGSL files in that folder.
    pub fn node_files(&self) -> &[NodeFile] {
        &self.project.node_files
    }

    /// The graphs in that folder, which the palette offers as subgraphs.
    pub fn subgraph_files(&self) -> &[AssetPath] {
        &self.project.subgraph_files
    }

    /// The subgraph file at `path`, or why it could not be opened; `None` if it was not asked for.
    pub fn linked(&self, path: &AssetPath) -> Option<Result<&Linked, &str>> {
        Some(self.project.linked.get(path)?.as_ref().map_err(String::as_str))
    }

    /// Every file on disk that it was made from or that its subgraphs name.
    pub fn files(&self) -> Vec<&Path> {
        let linked = || self.project.linked.values().flatten();
        let libraries = [self].into_iter().chain(linked().map(|one| &one.library));
        let node_files = libraries.flat_map(Self::node_files).map(|file| &*file.path);
        let assets = self.project.linked.keys().chain(linked().flat_map(|one| one.graph.assets()));
        let mut files: Vec<_> = node_files.chain(assets.filter_map(AssetPath::on_disk)).collect();
        files.sort();
        files.dedup();
        files
    }
}

fn is_wgsl(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("wgsl"))
}
