//! Notices when files change on disk. Polling a few files costs next to nothing, and unlike
//! notifications it survives atomic saves, renamed folders and network drives.

use eframe::egui::Context;
pub(crate) use shadeloom_graph::store::{Stamp, stamp};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, mpsc};
use std::time::Duration;

const INTERVAL: Duration = Duration::from_millis(500);

pub(crate) struct Watcher {
    paths: Vec<PathBuf>,
    updates: mpsc::Sender<Vec<PathBuf>>,
    has_changed: Arc<AtomicBool>,
}

impl Watcher {
    pub(crate) fn start(context: Context) -> Self {
        let (updates, inbox) = mpsc::channel::<Vec<PathBuf>>();
        let has_changed = Arc::new(AtomicBool::new(false));
        let flag = has_changed.clone();
        std::thread::spawn(move || {
            let (mut paths, mut stamps) = (Vec::new(), Vec::new());
            loop {
                match inbox.recv_timeout(INTERVAL) {
                    // Forgetting the stamps reports a change, which covers the time before now.
                    Ok(new) => (paths, stamps) = (new, Vec::new()),
                    Err(mpsc::RecvTimeoutError::Timeout) => {}
                    Err(mpsc::RecvTimeoutError::Disconnected) => return,
                }
                let now: Vec<Stamp> = paths.iter().map(|path| stamp(path)).collect();
                if now != stamps {
                    stamps = now;
                    flag.store(true, Ordering::Relaxed);
                    context.request_repaint();
                }
            }
        });
        Self { paths: Vec::new(), updates, has_changed }
    }

    /// Watches `paths` from now on, and says whether any may have changed since the last call.
    pub(crate) fn poll(&mut self, paths: Vec<PathBuf>) -> bool {
        if paths != self.paths {
            self.paths.clone_from(&paths);
            let _ = self.updates.send(paths);
        }
        self.has_changed.swap(false, Ordering::Relaxed)
    }
}
