//! `cargo bench [-- PART... GRAPH...]`. `docs/performance.md` has the parts, methods and figures.

mod compile;
mod crowds;
mod editor;
mod exports;
mod growth;
mod images;
mod imports;
mod library;
mod meshes;
mod renders;
mod savings;
mod shaders;
mod timer;
mod unity;
mod workload;

use std::time::Instant;

/// The program's.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() {
    let words: Vec<String> =
        std::env::args().skip(1).filter(|word| !word.starts_with("--")).collect();
    let wants = |part: &str| words.is_empty() || words.iter().any(|word| word == part);
    let files: Vec<_> = words.iter().filter(|word| word.ends_with(".json")).collect();
    if wants("compile") || !files.is_empty() {
        compile::run(&files);
    }
    if wants("exports") {
        exports::run();
    }
    if wants("unity") {
        unity::run();
    }
    let documents: Vec<_> = words.iter().filter(|word| word.ends_with(".mtlx")).collect();
    if wants("imports") || !documents.is_empty() {
        imports::run(&documents);
    }
    if wants("library") {
        library::run();
    }
    if wants("shaders") {
        shaders::run();
    }
    if wants("savings") {
        savings::run();
    }
    editor::run(&wants, &files);
    if wants("crowds") {
        crowds::run();
    }
    if wants("meshes") {
        meshes::run();
    }
    if wants("images") {
        images::run();
    }
    if wants("renders") {
        renders::run();
    }
}

/// Durations in milliseconds.
struct Samples(Vec<f64>);

impl Samples {
    /// Times `work` for about half a second, and at least five times.
    fn of<T>(mut work: impl FnMut() -> T) -> Self {
        let (start, mut samples) = (Instant::now(), Self(Vec::new()));
        while samples.0.len() < 5 || start.elapsed().as_secs_f64() < 0.5 {
            samples.time(&mut work);
        }
        samples
    }

    fn time<T>(&mut self, work: impl FnOnce() -> T) -> T {
        let start = Instant::now();
        let result = std::hint::black_box(work());
        self.0.push(start.elapsed().as_secs_f64() * 1e3);
        result
    }

    fn percentile(&mut self, percent: usize) -> f64 {
        self.0.sort_by(f64::total_cmp);
        self.0[(self.0.len() - 1) * percent / 100]
    }
}
