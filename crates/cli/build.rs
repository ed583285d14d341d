//! Rebuilds the program when a bundled graph is added, changed or removed.

fn main() {
    println!("cargo::rerun-if-changed=graphs");
}
