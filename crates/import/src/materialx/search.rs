//! Finds the files that a document names.

use std::path::{Path, PathBuf};

/// The folders that a relative path may start from, after that of the file which has it.
pub(super) struct Search(Vec<PathBuf>);

impl Search {
    /// `root`, MaterialX's own search path, and then the folders above the document, nearest first.
    pub(super) fn around(document: &Path, root: Option<&Path>) -> Self {
        let listed = std::env::var_os("MATERIALX_SEARCH_PATH").unwrap_or_default();
        let given = root.map(Path::to_owned).into_iter().chain(std::env::split_paths(&listed));
        let document = real(document);
        Self(given.chain(document.ancestors().skip(1).map(Path::to_owned)).collect())
    }

    /// The file that `name` means in the document at `from`.
    pub(super) fn find(&self, name: &str, from: &Path) -> Option<PathBuf> {
        let name = name.replace('\\', "/");
        // On Windows, even looking for such a path would reach out to another machine.
        if name.starts_with("//") {
            return None;
        }
        let folders = from.parent().into_iter().chain(self.0.iter().map(PathBuf::as_path));
        let mut folders = folders.filter(|folder| !folder.as_os_str().is_empty());
        folders.find_map(|folder| {
            let path = folder.join(&name);
            path.is_file().then(|| real(&path))
        })
    }
}

/// The file beside the document at `from` that has the longest end of the path `name`, in any case.
/// That finds images after a move from another computer, or from under a variable such as `$HIP`.
pub(super) fn beside(name: &str, from: &Path) -> Option<PathBuf> {
    const MOST_PARTS: usize = 3;
    let parts: Vec<&str> = name.split(['/', '\\']).collect();
    let within = |folder: PathBuf, part: &&str| {
        let entries = std::fs::read_dir(folder).ok()?.flatten();
        let alike = entries.filter(|entry| entry.file_name().eq_ignore_ascii_case(part));
        alike.map(|entry| entry.path()).min()
    };
    (parts.len().saturating_sub(MOST_PARTS)..parts.len()).find_map(|start| {
        let path = parts[start..].iter().try_fold(from.parent()?.to_owned(), within)?;
        path.is_file().then(|| real(&path))
    })
}

/// The absolute path, with no links in it.
pub(super) fn real(path: &Path) -> PathBuf {
    shadeloom_graph::store::real_path(path).unwrap_or_else(|_| path.into())
}
