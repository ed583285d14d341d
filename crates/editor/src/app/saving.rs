//! Saving, and what it must not replace.

use super::Editor;
use super::dialogs::Dialog;
use super::files::{Afterwards, FilePurpose, name_of};
use crate::document::DocumentId;
use crate::{thread, watcher};
use shadeloom_graph::{Graph, file, store};
use std::fs::File;
use std::path::Path;
use std::time::Duration;

/// What to do if a document's file is no longer as the document knew it.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum IfChanged {
    Ask,
    Overwrite,
}

/// Refuses to replace a file that a later release wrote, given the result of opening it.
pub(super) fn spare_newer(opened: &Result<Graph, store::Error>) -> Result<(), String> {
    match opened {
        Err(error @ store::Error::Parse(_, file::ParseError::Format(format)))
            if *format > f64::from(file::FORMAT) =>
        {
            Err(format!("{error}. It was left as it is; choose another name."))
        }
        _ => Ok(()),
    }
}

impl Editor {
    pub(super) fn save(&mut self, id: DocumentId, afterwards: Afterwards) {
        match self.tab_mut(id).map(|tab| tab.document.path.clone()) {
            Some(Some(path)) => self.save_to(id, &path, afterwards, IfChanged::Ask),
            Some(None) => self.ask_for_file(FilePurpose::Save(id, afterwards)),
            None => {}
        }
    }

    pub(super) fn save_to(
        &mut self,
        id: DocumentId,
        path: &Path,
        afterwards: Afterwards,
        if_changed: IfChanged,
    ) {
        match self.write_document(id, path, if_changed) {
            Ok(true) => {}
            Ok(false) => {
                self.dialogs.retain(|one| !matches!(one, Dialog::Changed(other) if *other == id));
                return self.dialogs.insert(0, Dialog::Overwrite(id, path.into(), afterwards));
            }
            Err(error) => return self.fail(error),
        }
        self.settings.remember(path);
        self.inform(format!("Saved {}", name_of(path)));
        if let Some(export) = self.settings.export_on_save.get(path).cloned() {
            let options = self.settings.options_on_save.get(path).cloned().unwrap_or_default();
            self.export(id, options, &export, false);
        }
        if afterwards != Afterwards::Stay {
            self.discard_tab(id, afterwards);
        }
    }

    /// Returns false, and writes nothing, if the user has to be asked first.
    fn write_document(
        &mut self,
        id: DocumentId,
        path: &Path,
        if_changed: IfChanged,
    ) -> Result<bool, String> {
        let name = name_of(path);
        if shadeloom_import::can_import(path) {
            return Err(format!("{name} is another program's file. Choose another name."));
        }
        let mut others = self.tabs.iter().map(|tab| &tab.document).filter(|other| other.id != id);
        if others.any(|other| other.path.as_deref() == Some(path)) {
            return Err(format!(
                "{name} is open in another tab. Close that first, or choose another name."
            ));
        }
        let (examples, _turn) = (self.examples, self.wait_for_turn());
        let tab = self.tab_mut(id).ok_or("The graph is no longer open.")?;
        let document = &mut tab.document;
        document.check_library();
        if let Some(linked) = document.link_back(&document.whole(), path) {
            return Err(format!(
                "{name} would contain itself, because this graph links {}. Remove that subgraph, \
                 or save under another name.",
                linked.file_name()
            ));
        }
        if path.is_file() {
            let there = store::open(path);
            spare_newer(&there)?;
            let must_match = if_changed == IfChanged::Ask && document.path.as_deref() == Some(path);
            if must_match && !there.is_ok_and(|graph| document.knows(&graph)) {
                tab.noticed = watcher::stamp(path);
                return Ok(false);
            }
        }
        document
            .save(path, examples)
            .map_err(|error| format!("The graph was not saved, and is still open: {error}"))?;
        tab.noticed = watcher::stamp(path);
        Ok(true)
    }

    /// A lock that keeps the user's other windows from saving between a check and its write.
    fn wait_for_turn(&self) -> Option<File> {
        // A window that was stopped in mid-save must not hold up the others for ever.
        const PATIENCE: Duration = Duration::from_secs(5);
        let folder = self.desktop.state_folder()?;
        std::fs::create_dir_all(&folder).ok()?;
        let file = File::create(folder.join("saving.lock")).ok()?;
        thread::lock_file(&file, PATIENCE).then_some(file)
    }
}
