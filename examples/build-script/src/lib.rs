//! A shader that `build.rs` compiled from `stripes.loom.json`.

/// The shader.
pub const WGSL: &str = include_str!(concat!(env!("OUT_DIR"), "/stripes.wgsl"));
/// What it needs of its host.
pub const MANIFEST: &str = include_str!(concat!(env!("OUT_DIR"), "/stripes.json"));

#[test]
fn the_shader_has_its_count_built_in_and_keeps_its_tint() {
    assert_eq!(naga::front::wgsl::parse_str(WGSL).unwrap().entry_points.len(), 2);
    assert!(WGSL.contains("* 12.0") && WGSL.contains("params.tint"), "{WGSL}");
    assert!(MANIFEST.contains("\"tint\"") && !MANIFEST.contains("\"count\""), "{MANIFEST}");
}

#[test]
fn the_docs_show_this_script() {
    assert!(include_str!("../../../docs/exporting.md").contains(include_str!("../build.rs")));
}
