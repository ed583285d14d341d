//! What the editor asks of the desktop.

use std::path::PathBuf;
use std::time::{Duration, Instant};

/// The desktop's services.
pub trait Desktop: Send + Sync {
    /// The folder for settings and recovery files, if there is one.
    fn state_folder(&self) -> Option<PathBuf>;

    /// Asks the user for a file. It is called off the window's thread, and may block.
    fn choose_file(&self, request: &FileRequest) -> Choice;
}

/// A question for a file dialog.
#[derive(Clone, Debug)]
pub struct FileRequest {
    /// What the file is for.
    pub title: &'static str,
    /// The endings of the files to list. With none, a folder is wanted.
    pub extensions: &'static [&'static str],
    /// Where to start.
    pub folder: PathBuf,
    /// The name to suggest, when the file is to be written.
    pub save_as: Option<String>,
}

/// A file dialog's answer.
#[derive(Clone, Debug, PartialEq)]
pub enum Choice {
    /// This file.
    File(PathBuf),
    /// None after all.
    Cancelled,
    /// The desktop has no dialog, so the editor shows its own.
    NoDialog,
}

pub(crate) struct Native;

impl Desktop for Native {
    fn state_folder(&self) -> Option<PathBuf> {
        let folders = directories::ProjectDirs::from("", "", "shadeloom")?;
        Some(folders.state_dir().unwrap_or(folders.data_local_dir()).into())
    }

    fn choose_file(&self, request: &FileRequest) -> Choice {
        // A dialog that failed to open looks like a cancelled one, but nobody cancels this fast.
        const TOO_FAST: Duration = Duration::from_millis(400);

        let dialog = rfd::FileDialog::new().set_title(request.title).set_directory(&request.folder);
        let filtered =
            || dialog.clone().add_filter(request.extensions.join(", "), request.extensions);
        let start = Instant::now();
        let chosen = match &request.save_as {
            _ if request.extensions.is_empty() => dialog.pick_folder(),
            Some(name) => filtered().set_file_name(name).save_file(),
            None => filtered().pick_file(),
        };
        match chosen {
            Some(path) => Choice::File(path),
            None if start.elapsed() < TOO_FAST => Choice::NoDialog,
            None => Choice::Cancelled,
        }
    }
}
