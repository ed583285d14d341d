//! Files that are dropped on the window.

use super::files::{FilePurpose, has_extension, name_of};
use super::{Editor, TextureUse};
use crate::document::Document;
use crate::panels::parameters;
use shadeloom_media::{image, mesh};
use std::path::{Path, PathBuf};

/// The window learns where the pointer is only after the drag has ended, if at all.
const SECONDS_TO_FIND_POINTER: f64 = 0.25;

/// Those that have not been used yet.
#[derive(Default)]
pub(super) struct Drops {
    files: Vec<PathBuf>,
    /// When the last came, by the window's clock.
    time: f64,
}

impl Drops {
    pub(super) fn is_waiting(&self) -> bool {
        !self.files.is_empty()
    }
}

impl Editor {
    /// Runs after the views, which by then know what is under the pointer.
    pub(super) fn handle_dropped_files(&mut self) {
        let (now, has_pointer) = self.context.input(|input| {
            for dropped in &input.raw.dropped_files {
                self.drops.files.push(dropped.path().into());
                self.drops.time = input.time;
            }
            (input.time, input.pointer.has_pointer())
        });
        if !self.drops.is_waiting() {
            return;
        }
        self.context.request_repaint();
        let needs_place =
            self.drops.files.iter().any(|path| has_extension(path, image::EXTENSIONS));
        if has_pointer || !needs_place || now > self.drops.time + SECONDS_TO_FIND_POINTER {
            std::mem::take(&mut self.drops.files).iter().for_each(|path| self.use_dropped(path));
        }
    }

    fn use_dropped(&mut self, path: &Path) {
        if path.is_dir() {
            return self.fail(format!(
                "{} is a folder. Drop the files in it, or convert them all with `shadeloom import FOLDER`.",
                name_of(path)
            ));
        }
        let (is_image, is_mesh) =
            (has_extension(path, image::EXTENSIONS), has_extension(path, mesh::EXTENSIONS));
        if (is_image || is_mesh) && self.active.is_none() {
            self.add_tab(Document::empty());
        }
        let field = parameters::take_hovered_texture(&self.context);
        let purpose = match self.active {
            Some(id) if is_image => {
                FilePurpose::Texture(id, field.map_or(TextureUse::NewNode, TextureUse::Parameter))
            }
            Some(id) if is_mesh => FilePurpose::Mesh(id),
            _ => FilePurpose::Open,
        };
        self.use_file(path, purpose);
    }
}
