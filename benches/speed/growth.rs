//! A table of jobs at their usual size and at ten times that, each beside a baseline.

use crate::Samples;
use std::path::Path;
use std::process::Command;
use std::time::Instant;

pub fn header() {
    println!("| job | usual | baseline | ten times | baseline | growth | the baseline is |");
    println!("|---|--:|--:|--:|--:|--:|---|");
}

/// `times` gives the job's time and the baseline's for one of the two `sizes`.
pub fn row<T>(job: &str, baseline: &str, sizes: &[T; 2], times: impl Fn(&T) -> [f64; 2]) {
    let [[usual, usual_base], [large, large_base]] = sizes.each_ref().map(times);
    println!(
        "| {job} | {usual:.1} | {usual_base:.1} | {large:.0} | {large_base:.0} | {:.1}× | {baseline} |",
        large / usual
    );
}

/// The median of up to seven runs, in milliseconds. None is started after half a second.
pub fn time<T>(mut work: impl FnMut() -> T) -> f64 {
    let (start, mut samples) = (Instant::now(), Samples(Vec::new()));
    while samples.0.len() < 7 && start.elapsed().as_secs_f64() < 0.5 {
        samples.time(&mut work);
    }
    samples.percentile(50)
}

/// The time of the whole program, run in `folder`. Its last argument is the file that it writes.
pub fn program(folder: &Path, arguments: &str) -> f64 {
    time(|| {
        // A file that would not change is not written.
        _ = std::fs::remove_file(folder.join(arguments.rsplit(' ').next().unwrap()));
        let mut command = Command::new(env!("CARGO_BIN_EXE_shadeloom"));
        let output = command.current_dir(folder).args(arguments.split(' ')).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    })
}
