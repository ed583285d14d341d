//! Copies of unsaved work, for after a crash.
//!
//! Each running editor keeps its copies in a folder of its own, and holds a lock on it. The system
//! releases the lock however the program ends, so an unlocked folder is one that was left behind.

use crate::document::{Document, DocumentId};
use crate::thread::Joined;
use crate::watcher::Stamp;
use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};
use shadeloom_graph::{Graph, file, store};
use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, mpsc};
use std::time::{Duration, Instant};

/// Edits within this time are written together.
const PAUSE: Duration = Duration::from_millis(700);
const LOCK: &str = "lock";

#[derive(Serialize, Deserialize)]
struct Copy {
    path: Option<PathBuf>,
    /// When the file at `path` was last changed, as far as the editor knew.
    modified: Stamp,
    graph: String,
}

/// Work that an earlier run did not save.
pub(crate) struct Recovered {
    pub(crate) path: Option<PathBuf>,
    pub(crate) modified: Stamp,
    pub(crate) graph: Arc<Graph>,
}

/// Folders that earlier runs left. They stay locked while they are offered, and on disk until
/// [`Recovery::discard`].
#[derive(Default)]
pub(crate) struct Leftovers {
    pub(crate) work: Vec<Recovered>,
    folders: Vec<(PathBuf, File)>,
}

enum Order {
    Write(DocumentId, Recovered),
    Remove(DocumentId),
    Discard(Leftovers),
}

pub(crate) struct Recovery {
    known: FxHashMap<DocumentId, Arc<Graph>>,
    orders: mpsc::Sender<Order>,
    /// After `orders`, so that it is told to finish first. Even a panic then loses nothing.
    _writer: Joined,
    failures: mpsc::Receiver<String>,
}

impl Recovery {
    /// Finds what earlier runs left in `state`, and starts keeping copies there.
    pub(crate) fn start(state: &Path) -> (Self, Leftovers) {
        let root = state.join("recovery");
        let leftovers = find_leftovers(&root);
        let (orders, inbox) = mpsc::channel();
        let (report, failures) = mpsc::channel();
        let writer = Joined::spawn(move || Writer { root, own: None }.run(&inbox, &report));
        (Self { known: FxHashMap::default(), orders, _writer: writer, failures }, leftovers)
    }

    fn send(&self, order: Order) {
        let _ = self.orders.send(order);
    }

    /// Keeps a copy of each document that has unsaved work, and of no other.
    pub(crate) fn keep<'a>(&mut self, documents: impl Iterator<Item = &'a Document>) {
        let mut before = std::mem::take(&mut self.known);
        for document in documents.filter(|document| document.is_unsaved()) {
            let graph = document.whole();
            if before.remove(&document.id).is_none_or(|known| !Arc::ptr_eq(&known, &graph)) {
                let (path, modified) = (document.path.clone(), document.stamp);
                self.send(Order::Write(
                    document.id,
                    Recovered { path, modified, graph: graph.clone() },
                ));
            }
            self.known.insert(document.id, graph);
        }
        before.into_keys().for_each(|id| self.send(Order::Remove(id)));
    }

    /// Deletes leftovers, once the copies asked for so far are written.
    pub(crate) fn discard(&self, leftovers: Leftovers) {
        self.send(Order::Discard(leftovers));
    }

    /// Why a copy could not be written, the first time that happens.
    pub(crate) fn failure(&self) -> Option<String> {
        self.failures.try_recv().ok()
    }
}

fn find_leftovers(root: &Path) -> Leftovers {
    let entries = |folder: &Path| {
        fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
    };
    let read = |path: PathBuf| {
        let Copy { path, modified, graph } = serde_json::from_slice(&fs::read(path).ok()?).ok()?;
        Some(Recovered { path, modified, graph: file::parse(&graph).ok()?.into() })
    };
    let mut leftovers = Leftovers::default();
    for folder in entries(root) {
        let Some(lock) = File::open(folder.join(LOCK)).ok().filter(|lock| lock.try_lock().is_ok())
        else {
            continue;
        };
        let copies: Vec<_> = entries(&folder)
            .filter(|path| path.extension().is_some_and(|end| end == "json"))
            .collect();
        // A copy that this release cannot read may be a newer one's, so its folder stays.
        if let Some(work) = copies.into_iter().map(read).collect::<Option<Vec<_>>>() {
            leftovers.work.extend(work);
            leftovers.folders.push((folder, lock));
        }
    }
    leftovers
}

struct Writer {
    root: PathBuf,
    /// Made when it is first needed.
    own: Option<(PathBuf, File)>,
}

impl Writer {
    fn run(mut self, inbox: &mpsc::Receiver<Order>, report: &mpsc::Sender<String>) {
        let mut has_failed = false;
        while let Ok(first) = inbox.recv() {
            let (mut latest, mut discards) = (FxHashMap::default(), Vec::new());
            let deadline = Instant::now() + PAUSE;
            let next = |_: &Order| {
                inbox.recv_timeout(deadline.checked_duration_since(Instant::now())?).ok()
            };
            for order in std::iter::successors(Some(first), next) {
                match order {
                    Order::Write(id, work) => drop(latest.insert(id, Some(work))),
                    Order::Remove(id) => drop(latest.insert(id, None)),
                    Order::Discard(leftovers) => discards.extend(leftovers.folders),
                }
            }
            match latest.into_iter().try_for_each(|(id, work)| self.write(id, work)) {
                Ok(()) => discards.into_iter().for_each(remove_folder),
                Err(error) if !std::mem::replace(&mut has_failed, true) => {
                    drop(report.send(error.to_string()))
                }
                Err(_) => {}
            }
        }
        let is_empty =
            |(folder, _): &(PathBuf, File)| fs::read_dir(folder).is_ok_and(|all| all.count() == 1);
        self.own.filter(is_empty).into_iter().for_each(remove_folder);
    }

    fn write(&mut self, id: DocumentId, work: Option<Recovered>) -> io::Result<()> {
        let path = self.folder()?.join(format!("{id}.json"));
        let Some(Recovered { path: original, modified, graph }) = work else {
            let _ = fs::remove_file(path);
            return Ok(());
        };
        let original = original.filter(|path| path.to_str().is_some());
        let copy = Copy { path: original, modified, graph: file::to_text(&graph) };
        store::write(&path, &serde_json::to_vec(&copy)?).map_err(io::Error::other)
    }

    fn folder(&mut self) -> io::Result<&Path> {
        let own = match self.own.take() {
            Some(own) => own,
            None => {
                let folder = self.root.join(format!("{:016x}", fastrand::u64(..)));
                fs::create_dir_all(&folder)?;
                // Locked before it has its name, so that no other editor can take it for a leftover.
                let lock = File::create(folder.join("locking"))?;
                lock.lock()?;
                fs::rename(folder.join("locking"), folder.join(LOCK))?;
                (folder, lock)
            }
        };
        Ok(&self.own.insert(own).0)
    }
}

fn remove_folder((folder, lock): (PathBuf, File)) {
    drop(lock);
    let _ = fs::remove_dir_all(folder);
}
