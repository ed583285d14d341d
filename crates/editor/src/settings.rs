//! What the editor remembers between runs.

use serde::{Deserialize, Serialize};
use shadeloom_export::{Options, Target};
use shadeloom_graph::store;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

const FILE_NAME: &str = "settings.json";
const MOST_RECENT: usize = 10;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Settings {
    pub(crate) light_theme: bool,
    pub(crate) show_minimap: bool,
    pub(crate) show_code: bool,
    pub(crate) sidebar_width: f32,
    pub(crate) preview_height: f32,
    pub(crate) code_height: f32,
    pub(crate) function_width: f32,
    /// Newest first.
    pub(crate) recent: Vec<PathBuf>,
    /// Where saving a graph also exports it. Kept here, not in the graph, so that saving a
    /// stranger's file cannot write anywhere else.
    pub(crate) export_on_save: BTreeMap<PathBuf, PathBuf>,
    /// How it does so. Without an entry, it writes plain WGSL.
    pub(crate) options_on_save: BTreeMap<PathBuf, Options>,
    /// The target that was last chosen.
    pub(crate) export_target: Target,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            light_theme: false,
            show_minimap: true,
            show_code: true,
            sidebar_width: 372.0,
            preview_height: 372.0,
            code_height: 170.0,
            function_width: 480.0,
            recent: Vec::new(),
            export_on_save: BTreeMap::new(),
            options_on_save: BTreeMap::new(),
            export_target: Target::Wgsl,
        }
    }
}

impl Settings {
    /// The saved settings, or the defaults if there are none that can be read.
    pub(crate) fn load(folder: &Path) -> Self {
        let bytes = std::fs::read(folder.join(FILE_NAME)).unwrap_or_default();
        serde_json::from_slice(&bytes).unwrap_or_default()
    }

    /// Settings that cannot be saved are not worth interrupting anyone for.
    pub(crate) fn save(&self, folder: &Path) {
        if let (Ok(()), Ok(bytes)) =
            (std::fs::create_dir_all(folder), serde_json::to_vec_pretty(self))
        {
            let _ = store::write(&folder.join(FILE_NAME), &bytes);
        }
    }

    pub(crate) fn remember(&mut self, path: &Path) {
        self.recent.retain(|other| other != path);
        self.recent.insert(0, path.into());
        self.recent.truncate(MOST_RECENT);
    }
}
