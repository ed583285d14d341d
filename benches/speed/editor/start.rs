//! From starting a process to the second painted frame of an example's preview.
//!
//! The process is this program, which does what the editor's does but for making a window: it
//! finds the adapter, opens the device, loads the fonts and the example, and paints each frame.
//! The first run of each example may fill the driver's cache, and is given by itself.

use super::window::{self, Window};
use crate::Samples;
use shadeloom_editor::Start;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Instant;

/// Names the example that a child process shows.
const EXAMPLE: &str = "SHADELOOM_BENCH_START";
/// A word that picks no other part.
const NOTHING: &str = "child";

pub fn run() {
    super::table(
        "Start, to a moving preview: ms",
        &["example", "first run", "later runs", "of which the device", "first frame", "preview"],
    );
    for name in ["fire", "glow_stick", "grass", "rock"] {
        let (mut samples, mut parts) = (Samples(Vec::new()), String::new());
        for _ in 0..6 {
            let mut command = Command::new(std::env::current_exe().unwrap());
            command.arg(NOTHING).env(EXAMPLE, name).stdout(Stdio::piped());
            parts.clear();
            let mut child = samples.time(|| {
                let mut child = command.spawn().unwrap();
                BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut parts).unwrap();
                child
            });
            assert!(child.wait().unwrap().success());
        }
        let first = samples.0.remove(0);
        println!("| {name} | {first:.0} | {:.0} | {} |", samples.percentile(50), parts.trim());
    }
}

/// In a child process, shows the example, prints how long each part took, and exits.
pub fn run_if_child() {
    let Ok(name) = std::env::var(EXAMPLE) else { return };
    let mut last = Instant::now();
    let mut lap = || std::mem::replace(&mut last, Instant::now()).elapsed().as_millis();
    let (gpu, device) = (window::gpu(), lap());
    let mut window = Window::open(&gpu, Start::Example(name));
    window.paint();
    let first_frame = lap();
    window.wait_for_picture();
    window.paint();
    window.frame([]);
    window.paint();
    println!("{device} | {first_frame} | {}", lap());
    drop(window);
    std::process::exit(0);
}
