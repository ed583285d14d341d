//! The editor, driven by the events that a window would send it.

mod frames;
pub mod graphs;
mod hour;
mod latency;
mod opening;
mod operations;
mod start;
mod window;

/// Runs the parts that `wants` picks. Graph `files` take the place of the generated graphs.
pub fn run(wants: &dyn Fn(&str) -> bool, files: &[&String]) {
    start::run_if_child();
    let parts: [(&str, &dyn Fn()); 6] = [
        ("opening", &|| opening::run(files)),
        ("frames", &|| frames::run(files)),
        ("latency", &|| latency::run(files)),
        ("start", &start::run),
        ("operations", &operations::run),
        ("hour", &hour::run),
    ];
    parts.into_iter().filter(|(word, _)| wants(word)).for_each(|(_, run)| run());
}

/// Prints the head of a table whose first column is text.
fn table(title: &str, columns: &[&str]) {
    println!("\n{title}\n\n| {} |\n|---|{}", columns.join(" | "), "--:|".repeat(columns.len() - 1));
}
