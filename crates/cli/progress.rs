//! Shows how far a picture has got, and stops it tidily.

use indicatif::{ProgressBar, ProgressStyle};
use shadeloom_render::job::Output;
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::{flag, low_level};
use std::ops::ControlFlow;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::time::Duration;

const STEPS: f32 = 1000.0;
/// A job that is quicker than this shows nothing.
const PATIENCE: Duration = Duration::from_millis(500);

pub struct Progress {
    /// It draws only on a terminal.
    bar: ProgressBar,
    /// The signal that asked for a stop, or 0.
    signal: Arc<AtomicUsize>,
}

impl Progress {
    /// Runs `job`. If a signal stopped it, the program then ends as that signal would have had it.
    pub fn follow<T>(output: &Output, job: impl FnOnce(&Self) -> T) -> T {
        let style = ProgressStyle::with_template("{wide_bar} {percent:>3}%, {eta} left ");
        let bar = ProgressBar::new(STEPS as u64).with_style(style.expect("a sound template"));
        let progress = Self { bar, signal: Arc::default() };
        // Only numbered frames have anything on the disk to clear away.
        if Output::is_pattern(&output.path) {
            progress.catch_signals();
        }
        let result = job(&progress);
        progress.bar.finish_and_clear();
        if let signal @ 1.. = progress.signal.load(Ordering::SeqCst) {
            let _ = low_level::emulate_default_handler(signal as i32);
        }
        result
    }

    fn catch_signals(&self) {
        let is_stopping = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            // A second one ends the program at once, as does one that cannot be caught.
            let _ = flag::register_conditional_default(signal, is_stopping.clone())
                .and_then(|_| flag::register(signal, is_stopping.clone()))
                .and_then(|_| flag::register_usize(signal, self.signal.clone(), signal as usize));
        }
    }

    /// Shows the share that is `done`, and says whether to go on.
    pub fn show(&self, done: f32) -> ControlFlow<()> {
        if self.bar.elapsed() > PATIENCE {
            self.bar.set_position((done * STEPS) as u64);
        }
        match self.signal.load(Ordering::SeqCst) {
            0 => ControlFlow::Continue(()),
            _ => ControlFlow::Break(()),
        }
    }
}
