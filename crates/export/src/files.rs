//! The result of an export, and writing it.

use crate::Error;
use shadeloom_graph::store;
use std::path::{Component, Path, PathBuf};

/// One file, or the files of a folder.
#[derive(Clone, Debug, Default)]
pub struct Files {
    /// Each file's path within the folder. The path of a lone file is empty.
    entries: Vec<(PathBuf, Vec<u8>)>,
    /// The files that went into them.
    sources: Vec<PathBuf>,
}

impl Files {
    /// A lone file.
    pub fn one(contents: impl Into<Vec<u8>>) -> Self {
        Self { entries: vec![(PathBuf::new(), contents.into())], sources: Vec::new() }
    }

    /// Adds a file to a folder.
    ///
    /// # Panics
    ///
    /// If `path` could lead out of the folder, or is taken.
    pub fn add(&mut self, path: impl Into<PathBuf>, contents: impl Into<Vec<u8>>) {
        let path = path.into();
        assert!(path.components().all(|part| matches!(part, Component::Normal(_))), "{path:?}");
        assert!(self.entries.iter().all(|(other, _)| *other != path), "{path:?}");
        self.entries.push((path, contents.into()));
    }

    /// The same files, which refuse to be written over any of `sources`.
    pub fn protecting<'a>(mut self, sources: impl IntoIterator<Item = &'a Path>) -> Self {
        self.sources.extend(sources.into_iter().filter_map(|path| store::real_path(path).ok()));
        self
    }

    /// What the lone file holds, unless this is a folder.
    pub fn as_one(&self) -> Option<&[u8]> {
        match &self.entries[..] {
            [(path, contents)] if path.as_os_str().is_empty() => Some(contents),
            _ => None,
        }
    }

    /// Each file's path within the folder, and what it holds.
    pub fn iter(&self) -> impl Iterator<Item = (&Path, &[u8])> {
        self.entries.iter().map(|(path, contents)| (path.as_path(), contents.as_slice()))
    }

    /// The paths, within `folder`, of the files there that writing would change.
    pub fn replaced(&self, folder: &Path) -> Vec<&Path> {
        let differs = |file: PathBuf, contents| file.exists() && !holds(&file, contents);
        self.iter()
            .filter(|(within, contents)| differs(folder.join(within), *contents))
            .map(|entry| entry.0)
            .collect()
    }

    /// Writes the lone file at `path`, or the folder's files in it. After a failure, what was there
    /// before is whole. Files that would not change are not touched, so hosts do not reload them.
    pub fn write(&self, path: &Path) -> Result<(), Error> {
        let mut changed = Vec::new();
        for (within, contents) in self.iter() {
            let file = if self.as_one().is_some() { path.to_owned() } else { path.join(within) };
            if holds(&file, contents) {
                continue;
            } else if store::real_path(&file).is_ok_and(|real| self.sources.contains(&real)) {
                return Err(Error::Input(format!(
                    "{}: that is the graph itself or a file that it reads; choose another output",
                    file.display()
                )));
            }
            changed.push((file, contents));
        }
        for folder in
            changed.iter().filter(|_| self.as_one().is_none()).filter_map(|(file, _)| file.parent())
        {
            std::fs::create_dir_all(folder)
                .map_err(|error| store::Error::Write(folder.into(), error))?;
        }
        Ok(store::write_all(changed.iter().map(|(file, contents)| (file.as_path(), *contents)))?)
    }
}

fn holds(file: &Path, contents: &[u8]) -> bool {
    let is_same_size =
        file.metadata().is_ok_and(|now| now.is_file() && now.len() == contents.len() as u64);
    is_same_size && std::fs::read(file).is_ok_and(|now| now == contents)
}
