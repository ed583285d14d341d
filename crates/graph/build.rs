//! Rebuilds the crate when a node file is added, changed or removed.

fn main() {
    println!("cargo::rerun-if-changed=nodes");
}
