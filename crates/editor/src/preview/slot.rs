//! The place of one shader: what it was last ordered for, and the last build that arrived.

use super::build::{Drawable, Job, Purpose};
use super::studio::{Lane, Studio};
use crate::document::{Analysed, Document};
use shadeloom_codegen::PreviewOptions;
use shadeloom_graph::{Environment, MeshSource, Texture};

/// Everything that a build depends on.
#[derive(Clone, PartialEq)]
pub(super) struct Wish {
    pub(super) code_version: u64,
    pub(super) options: PreviewOptions,
    pub(super) wireframe: bool,
    pub(super) mesh: Option<MeshSource>,
    pub(super) textures: Vec<Texture>,
    /// The environment, whether it is shown, and whether the backdrop is.
    pub(super) stage: (Environment, bool, Option<bool>),
    pub(super) file_changes: u64,
}

#[derive(Default)]
pub(super) struct Slot {
    pub(super) lane: Lane,
    wish: Option<Wish>,
    pub(super) drawable: Option<Drawable>,
    /// Counts the drawables that have differed by more than their values.
    pub(super) build: u64,
    /// Whether the last order only gets ready for a drag, so that nobody is waiting for it.
    pub(super) is_ahead: bool,
}

impl Slot {
    pub(super) fn want(
        &mut self,
        studio: &Studio,
        document: &Document,
        wish: Wish,
        purpose: Purpose,
    ) {
        if studio.paused_because.is_none() && self.wish.as_ref() != Some(&wish) {
            self.is_ahead = self.wish.take().is_some_and(|mut before| {
                before.options.live.clone_from(&wish.options.live);
                before == wish && (self.is_ahead || !self.lane.is_waiting())
            });
            let options = self.wish.insert(wish).options.clone();
            let Analysed { graph, analysis } = document.shown().clone();
            self.lane.order(studio, Job { graph, analysis, options, purpose });
        }
    }

    pub(super) fn accept(&mut self, drawable: Drawable) {
        self.build += u64::from(!self.drawable.as_ref().is_some_and(|old| old.is_like(&drawable)));
        self.drawable = Some(drawable);
    }

    pub(super) fn refresh_values(&mut self, document: &Document) {
        if let Some(Drawable { values, interface, .. }) = &mut self.drawable {
            values.update(interface, &document.shown().graph);
        }
    }
}
