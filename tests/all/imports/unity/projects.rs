//! Finding a graph's subgraphs, however the project is laid out.

use super::writer::*;
use crate::support::*;
use serde_json::json;
use std::fs;

/// Writes a graph, the subgraph that it calls and some other files, and gives the status of `import`.
fn status(graph: &str, subgraph: &str, others: &[(&str, &str)], imported: &str) -> Option<i32> {
    let (folder, mut part) = (tempfile::tempdir().unwrap(), ShaderGraph::default());
    let half = part.constant(&[0.5]);
    part.give(&[("Vector1", &half)]);
    let mut source = ShaderGraph::unlit();
    let fields = json!({"m_SerializedSubGraph": asset("e1")});
    let call = source.node("SubGraphNode", fields, vec![output(1, "Vector1")]);
    source.show(&(call, 1));
    write_asset(folder.path(), &format!("{graph}/It.shadergraph"), "0", source.text(), "");
    write_asset(folder.path(), &format!("{subgraph}/Half.shadersubgraph"), "e1", part.text(), "");
    for (path, text) in others {
        let path = folder.path().join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
    let whole = format!("{graph}/It.shadergraph");
    run(folder.path(), &format!("import {}", if imported.is_empty() { &whole } else { imported }))
        .status
}

#[test]
fn a_folder_with_a_meta_file_is_part_of_a_project_whatever_it_looks_like() {
    let named_assets = [("game/Assets/Vendor/Assets.meta", "")];
    assert_eq!(status("game/Assets/Vendor/Assets", "game/Assets/Own", &named_assets, ""), Some(0));
    let licensed = [("kit/Vendor.meta", ""), ("kit/Vendor/LICENSE", ""), ("kit/package.json", "")];
    assert_eq!(status("kit/Vendor", "kit/Own", &licensed, ""), Some(0));
    let named_library = [("kit/Library.meta", ""), ("kit/package.json", "")];
    assert_eq!(status("kit/Own", "kit/Library", &named_library, ""), Some(0));
}

#[test]
fn an_imported_folder_is_the_project_where_nothing_marks_one() {
    assert_eq!(status("kit/Demo", "kit/Parts", &[], "kit"), Some(0));
}

#[test]
fn a_package_that_the_manifest_names_by_its_folder_is_searched() {
    let manifest = r#"{"dependencies": {"parts": "file:../../parts", "other": "1.0.0"}}"#;
    let files = [("game/Packages/manifest.json", manifest), ("parts/package.json", "{}")];
    assert_eq!(status("game/Assets", "parts/Runtime", &files, ""), Some(0));
    assert_eq!(status("game/Assets", "parts/Runtime", &files[..1], ""), Some(1));
}

#[test]
fn of_files_with_one_guid_the_live_one_is_used_and_a_real_rival_is_reported() {
    let import = |copy: &str, value: f64| {
        let folder = tempfile::tempdir().unwrap();
        for (path, value) in [("Live", 0.5), (copy, value)] {
            let mut part = ShaderGraph::default();
            let number = part.constant(&[value]);
            part.give(&[("Vector1", &number)]);
            write_asset(
                folder.path(),
                &format!("Assets/{path}/P.shadersubgraph"),
                "e1",
                part.text(),
                "",
            );
        }
        let mut source = ShaderGraph::unlit();
        let fields = json!({"m_SerializedSubGraph": asset("e1")});
        let call = source.node("SubGraphNode", fields, vec![output(1, "Vector1")]);
        source.show(&(call, 1));
        let imported = source.import_in(folder.path());
        (color_of(&imported.graph)[0], imported.remarks.len())
    };
    assert_eq!(import("Backup~", 0.25), (0.5, 0));
    assert_eq!(import("Copy", 0.5), (0.5, 0));
    assert_eq!(import("Spare", 0.25), (0.5, 1));
}
