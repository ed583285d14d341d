//! What subgraphs need of the editor: their own files, and the tabs that those open in.

use super::Editor;
use super::files::{FilePurpose, name_of};
use super::saving::spare_newer;
use crate::canvas;
use crate::document::DocumentId;
use crate::panels::function;
use shadeloom_graph::edit::sharing;
use shadeloom_graph::{AssetPath, Library, Node, NodeId, Subgraph, SubgraphName, store};
use std::error::Error;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A subgraph on its way to a file of its own.
pub(super) struct Extraction {
    document: DocumentId,
    name: SubgraphName,
    /// The graph's folder of nodes, where the dialog starts.
    pub(super) folder: Option<PathBuf>,
    /// Whether that was made for the dialog to show.
    has_made_folder: bool,
}

impl Extraction {
    pub(super) fn stem(&self) -> String {
        self.name.replace(|c: char| !c.is_alphanumeric() && !"- ".contains(c), "_")
    }
}

impl Drop for Extraction {
    fn drop(&mut self) {
        // This fails, as it should, once the subgraph is in there.
        let _ = self.folder.as_ref().filter(|_| self.has_made_folder).map(std::fs::remove_dir);
    }
}

impl Editor {
    /// Opens what the selected node stands for: a subgraph, its file, or code.
    pub(super) fn enter(&mut self, id: DocumentId) {
        let Some(tab) = self.tab_mut(id) else { return };
        let Some(node) = tab.document.single_node() else { return };
        match tab.document.selected_subgraph() {
            Some((_, Subgraph::Inline(_))) => tab.document.enter(&node),
            Some((name, Subgraph::File(_))) => {
                let name = name.clone();
                self.visit(&[name], None);
            }
            None => tab.function.open(&mut tab.document, node),
        }
    }

    pub(super) fn visit(&mut self, within: &[SubgraphName], node: Option<NodeId>) -> Option<()> {
        let mut sheet = None;
        for name in within {
            match self.graph()?.subgraphs.get(name)? {
                Subgraph::Inline(_) => sheet = Some(name),
                Subgraph::File(file) => {
                    let before = self.active;
                    self.open_file(file.on_disk()?);
                    (self.active != before).then_some(())?;
                    sheet = None;
                }
            }
        }
        let tab = self.tab_mut(self.active?)?;
        tab.document.go_to(sheet);
        let node = node?;
        if function::base_of(&tab.document, &node).is_some() {
            tab.document.open_code = Some(node.clone());
        }
        tab.canvas.reveal(&mut tab.document, node);
        Some(())
    }

    pub(super) fn ask_where_to_extract(&mut self, id: DocumentId) -> Option<()> {
        let document = &self.tab_mut(id)?.document;
        let (name, folder) = (document.subgraph_to_save()?.clone(), document.library().folder());
        let has_made_folder = folder.is_some_and(|folder| std::fs::create_dir(folder).is_ok());
        let folder = folder.filter(|folder| folder.is_dir()).map(Path::to_owned);
        self.ask_for_file(FilePurpose::Extract(Arc::new(Extraction {
            document: id,
            name,
            folder,
            has_made_folder,
        })));
        Some(())
    }

    pub(super) fn extract(
        &mut self,
        extraction: &Extraction,
        path: &Path,
    ) -> Result<(), Box<dyn Error>> {
        if self.tabs.iter().any(|tab| tab.document.path.as_deref() == Some(path)) {
            return Err(format!("{} is open in a tab. Choose another name.", name_of(path)).into());
        }
        let examples = self.examples;
        let Some(tab) = self.tab_mut(extraction.document) else { return Ok(()) };
        let extracted = sharing::extract(&tab.document.whole(), &extraction.name, path.into());
        let (file, edit) = extracted.ok_or("The subgraph is no longer in the graph.")?;
        tab.document.check_library();
        if tab.document.link_back(&file, path).is_some() {
            let name = name_of(path);
            return Err(format!(
                "{name} would contain itself, because the subgraph uses it. Choose another name."
            )
            .into());
        }
        spare_newer(&store::open(path))?;
        store::copy_node_files(&file, tab.document.library(), path)?;
        store::save(&file, path, examples)?;
        tab.document.apply_to_whole(edit);
        self.inform(format!("Saved {}", name_of(path)));
        Ok(())
    }

    /// Adds a node that calls the subgraph file at `path`.
    pub(super) fn link(&mut self, id: DocumentId, path: &Path) -> Result<(), Box<dyn Error>> {
        let Some(tab) = self.tab_mut(id) else { return Ok(()) };
        let (file, asset) = (store::open(path)?, AssetPath::from(path));
        if file.node_of_type(Node::SUBGRAPH_OUTPUT).is_none() {
            return Err(
                format!("{} is not a subgraph: it has no Subgraph Output.", name_of(path)).into()
            );
        }
        let library = Library::for_graph(&file, Some(path));
        let is_cycle = |own: &Path| {
            own == path || file.linked_files().any(|linked| canvas::leads_to(&library, linked, own))
        };
        if tab.document.path.as_deref().is_some_and(is_cycle) {
            return Err(format!("{} would contain itself.", name_of(path)).into());
        }
        tab.canvas.add_linked(&mut tab.document, asset);
        Ok(())
    }
}
