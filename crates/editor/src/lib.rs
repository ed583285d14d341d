//! x
#![allow(missing_docs)]
pub enum Start {
    Gallery,
    Example(String),
    File(std::path::PathBuf, shadeloom_graph::Graph),
}
pub fn run(_: Start, _: shadeloom_graph::store::Bundle) -> std::io::Result<()> {
    Ok(())
}
