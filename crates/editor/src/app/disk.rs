//! Keeps open graphs in step with the disk: changed files, and copies for recovery.

use super::Editor;
use super::dialogs::Dialog;
use super::files::name_of;
use crate::document::{Document, DocumentId};
use crate::recovery::Leftovers;
use crate::watcher;
use shadeloom_graph::store;
use std::sync::Arc;

impl Editor {
    pub(super) fn follow_disk(&mut self) {
        if let Some(recovery) = &mut self.recovery {
            recovery.keep(self.tabs.iter().map(|tab| &tab.document));
            if let Some(why) = recovery.failure() {
                self.warn(format!("No recovery copy can be kept, so save often: {why}"));
            }
        }
        let mut paths = Vec::new();
        for tab in &self.tabs {
            paths.extend(tab.document.path.clone());
            paths.extend(tab.document.library_paths().cloned());
            paths.extend(
                tab.document.graph().assets().filter_map(|asset| Some(asset.on_disk()?.to_owned())),
            );
        }
        // A drag holds on to the graph's nodes, so changes wait until it is over.
        if !self.context.input(|input| input.pointer.any_down()) && self.watcher.poll(paths) {
            (0..self.tabs.len()).for_each(|place| self.check_tab(place));
            self.context.request_repaint();
        }
    }

    fn check_tab(&mut self, place: usize) {
        let tab = &mut self.tabs[place];
        tab.preview.check_files(&tab.document.graph());
        tab.document.check_library();
        let (id, now) = (tab.document.id, tab.document.path.as_deref().and_then(watcher::stamp));
        if std::mem::replace(&mut tab.noticed, now) == now {
            return;
        }
        let is_asking = self
            .dialogs
            .iter()
            .any(|dialog| matches!(dialog, Dialog::Changed(other) if *other == id));
        match now {
            None => tab.document.mark_unsaved(),
            Some(_) if !tab.document.is_unsaved() => self.reload(id),
            Some(_) if !is_asking => self.dialogs.push(Dialog::Changed(id)),
            Some(_) => {}
        }
    }

    pub(super) fn reload(&mut self, id: DocumentId) {
        let Some(document) = self.tab_mut(id).map(|tab| &mut tab.document) else { return };
        let Some(path) = document.path.clone() else { return };
        let stamp = watcher::stamp(&path);
        match store::open(&path) {
            Ok(graph) => {
                document.reload(graph, stamp);
                self.inform(format!("Reloaded {}", name_of(&path)));
            }
            Err(error) => self.warn(format!("Not reloaded: {error}")),
        }
    }

    pub(super) fn offer_recovery(&mut self, leftovers: Leftovers) {
        match leftovers.work.is_empty() {
            true => self.settle_recovery(leftovers, false),
            false => self.dialogs.push(Dialog::Recover(leftovers)),
        }
    }

    /// Opens or drops what earlier runs left, and deletes it once this run has its own copies.
    pub(super) fn settle_recovery(&mut self, mut leftovers: Leftovers, restore: bool) {
        for work in leftovers.work.drain(..).filter(|_| restore) {
            self.tabs.retain(|tab| {
                work.path.is_none() || tab.document.path != work.path || tab.document.is_unsaved()
            });
            let mut document = Document::new(Arc::unwrap_or_clone(work.graph), work.path);
            document.stamp = work.modified;
            document.mark_unsaved();
            self.add_tab(document);
        }
        if let Some(recovery) = &mut self.recovery {
            recovery.keep(self.tabs.iter().map(|tab| &tab.document));
            recovery.discard(leftovers);
        }
    }
}
