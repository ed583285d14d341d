//! The real program in a real window, under Xvfb.

use crate::support::*;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::time::Duration;

/// A process that is killed, as by `kill -9`, when it is dropped.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

struct Screen {
    display: String,
    _server: Running,
}

#[track_caller]
fn wait_until(what: &str, mut is_done: impl FnMut() -> bool) {
    let done = (0..600).any(|_| {
        std::thread::sleep(Duration::from_millis(100));
        is_done()
    });
    assert!(done, "gave up waiting for {what}");
}

impl Screen {
    fn new() -> Self {
        let arguments =
            ["-displayfd", "1", "-screen", "0", "1280x720x24", "-nolisten", "tcp", "-noreset"];
        let mut server = Command::new("Xvfb")
            .args(arguments)
            .stdout(Stdio::piped())
            .stderr(Stdio::null())
            .spawn()
            .map(Running)
            .expect("this test needs Xvfb");
        let number =
            BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        Self { display: format!(":{number}"), _server: server }
    }

    fn xdotool(&self, arguments: &str) -> String {
        let run = Command::new("xdotool")
            .args(arguments.split(' '))
            .env("DISPLAY", &self.display)
            .output();
        String::from_utf8(run.expect("this test needs xdotool").stdout).unwrap()
    }

    fn editor(&self, folder: &Path) -> Command {
        let mut command = program(folder);
        command
            .env("DISPLAY", &self.display)
            .env_remove("WAYLAND_DISPLAY")
            .env("XDG_STATE_HOME", folder)
            .env("LC_ALL", "C.UTF-8");
        command
    }

    /// Sends `keys` until the window's title holds `title`, since early ones may find it not ready.
    #[track_caller]
    fn press_until(&self, keys: &str, title: &str) {
        wait_until(title, || {
            let window = self.xdotool("search --onlyvisible --class shadeloom");
            let has_title =
                || self.xdotool(&format!("getwindowname {}", window.trim())).contains(title);
            !window.is_empty()
                && (has_title() || {
                    self.xdotool(&format!(
                        "windowfocus {} mousemove 300 200 key --delay 300 {keys} sleep 1",
                        window.trim()
                    ));
                    has_title()
                })
        });
    }
}

fn has_recovery_copy(folder: &Path) -> bool {
    let runs = folder.join("shadeloom/recovery").read_dir().into_iter().flatten().flatten();
    runs.flat_map(|run| run.path().read_dir().into_iter().flatten().flatten())
        .any(|entry| entry.path().extension().is_some_and(|end| end == "json"))
}

#[test]
fn work_survives_being_killed_and_is_then_saved() {
    let (screen, folder) = (Screen::new(), folder_with(&EXAMPLES.open("spin").unwrap()));
    let saved = || shadeloom_graph::store::open(&folder.path().join("g.loom.json")).unwrap();

    let first = Running(screen.editor(folder.path()).arg("g.loom.json").spawn().unwrap());
    screen.press_until("ctrl+a Delete", "• g");
    wait_until("a recovery copy", || has_recovery_copy(folder.path()));
    drop(first);
    assert_eq!(saved().nodes.len(), 7);

    let mut second = Running(screen.editor(folder.path()).spawn().unwrap());
    screen.press_until("Return", "• g");
    screen.xdotool("key --delay 300 ctrl+s ctrl+q");
    wait_until("the editor to quit", || second.0.try_wait().unwrap().is_some());
    assert!(second.0.wait().unwrap().success());
    assert_eq!(saved().nodes.len(), 1);
    assert!(!has_recovery_copy(folder.path()));
}

#[test]
fn a_window_with_no_adapter_is_a_plain_fault() {
    let (screen, folder) = (Screen::new(), tempfile::tempdir().unwrap());
    let run = finish(screen.editor(folder.path()).envs(NO_ADAPTER));
    assert_eq!(run.status, Some(1));
    assert!(
        run.stderr.contains("no GPU adapter") && run.stderr.lines().count() == 1,
        "{}",
        run.stderr
    );
}
