//! What a graph names stays attached as the graph changes folders.

use super::driver::*;
use crate::support::*;
use eframe::egui::{Event, Key};
use serde_json::json;
use shadeloom_editor::Start;
use std::fs;
use std::path::Path;

/// The green texture, times the node file's 0.5, times the linked subgraph's 0.5.
const COLOR: [f32; 3] = [0.0, 0.25, 0.0];

/// An editor on `one/p.loom.json`, which names a file of every kind.
fn project() -> App {
    let mut app = App::start(Start::Gallery);
    let put = |name: &str, bytes: &[u8]| {
        let path = app.path("one").join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    };
    let half = |name| {
        format!("//! {name}\n//! Halves.\nfn {name}(x: vec3f) -> vec3f {{ return x * 0.5; }}\n")
    };
    put("nodes/halve.wgsl", half("halve").as_bytes());
    put("lib/nodes/dim.wgsl", half("dim").as_bytes());
    put("art/flat.obj", b"v -1 -1 0\nv 1 -1 0\nv 0 1 0\nf 1 2 3\n");
    for name in ["one/art/green.png", "one/art/sky.png"] {
        image::RgbImage::from_pixel(4, 2, image::Rgb([0, 255, 0])).save(app.path(name)).unwrap();
    }
    let ports = json!([{"name": "x", "type": "vec3"}]);
    let linked = json!({"format": 1, "nodes": {
        "in": {"type": "subgraph_input", "ports": ports},
        "dim": {"type": "dim", "inputs": {"x": "in.x"}},
        "out": {"type": "subgraph_output", "ports": ports, "inputs": {"x": "dim.out"}},
    }});
    put("lib/Dim.loom.json", linked.to_string().as_bytes());
    let main = json!({
        "format": 1,
        "parameters": {"green": {"type": "texture", "default": "art/green.png"}},
        "preview": {"mesh": "art/flat.obj", "camera": [0, 0, 3], "lighting": {"environment": "art/sky.png", "show_environment": true}},
        "subgraphs": {"Dim": {"file": "lib/Dim.loom.json"}},
        "nodes": {
            "green": {"type": "parameter", "at": [-300, 0], "settings": {"name": "green"}},
            "read": {"type": "sample_texture", "at": [-80, 0], "inputs": {"texture": "green.out"}},
            "own": {"type": "halve", "label": "Own", "at": [160, 0], "inputs": {"x": "read.rgba"}},
            "call": {"type": "subgraph", "at": [400, 0], "settings": {"name": "Dim"}, "inputs": {"x": "own.out"}},
            "output": {"type": "unlit_output", "at": [640, 0], "inputs": {"color": "call.x"}},
        },
    });
    put("p.loom.json", main.to_string().as_bytes());
    fs::create_dir_all(app.path("two/deeper")).unwrap();
    app.drop_file(&app.path("one/p.loom.json"));
    assert_attached(&mut app);
    app
}

/// A file that is missing is a problem, even where the picture does without it.
#[track_caller]
fn assert_attached(app: &mut App) {
    app.wait_to_show(COLOR);
    assert!(app.has("Problems"), "{:?}", app.labels("Problems"));
}

#[track_caller]
fn assert_renders(graph: &Path) {
    let name = graph.file_name().unwrap().display();
    let picture = render(graph.parent().unwrap(), &format!("{name} --size 16x16"));
    assert_eq!(picture.get_pixel(8, 8).0, [0, 137, 0, 255]);
}

fn save_as(app: &mut App, name: &str) {
    app.will_choose(&app.path(name));
    app.press_with(CTRL | SHIFT, Key::S);
    assert_eq!(app.labels("Saved ").len(), 1, "{:?}", app.labels(""));
}

#[test]
fn a_closed_project_moves_whole() {
    let mut app = project();
    app.press_with(CTRL, Key::S);
    app.press_with(CTRL, Key::W);
    fs::rename(app.path("one"), app.path("two/deeper/moved")).unwrap();
    app.drop_file(&app.path("two/deeper/moved/p.loom.json"));
    assert_attached(&mut app);
    assert_renders(&app.path("two/deeper/moved/p.loom.json"));
}

#[test]
fn save_as_keeps_all_attached_and_so_does_an_undo_to_before_it() {
    let mut app = project();
    save_as(&mut app, "two/q.loom.json");
    assert_attached(&mut app);
    assert_renders(&app.path("two/q.loom.json"));

    app.press_with(CTRL, Key::A);
    app.press(Key::Delete);
    save_as(&mut app, "two/deeper/r.loom.json");
    app.press_with(CTRL, Key::Z);
    assert_attached(&mut app);
    app.press_with(CTRL, Key::S);
    assert_renders(&app.path("two/deeper/r.loom.json"));
}

#[test]
fn a_project_that_moves_while_it_is_open_is_saved_in_its_new_place() {
    let mut app = project();
    app.fill("Unlit Output alpha", "0.5");
    fs::rename(app.path("one"), app.path("two/moved")).unwrap();
    app.wait_until("its files to be missed", |app| !app.has("Problems"));
    save_as(&mut app, "two/moved/p.loom.json");
    assert_attached(&mut app);
    app.press_with(CTRL, Key::Z);
    assert_attached(&mut app);
    app.press_with(CTRL, Key::S);
    assert_renders(&app.path("two/moved/p.loom.json"));
}

/// Crashes, and restores in a new editor.
fn restored(app: App) -> App {
    let desktop = app.desktop.clone();
    drop(app);
    let mut app = App::on(desktop, Start::Gallery, 1.0);
    app.click("Restore");
    app
}

#[test]
fn restored_work_has_its_files() {
    let mut app = project();
    app.fill("Unlit Output alpha", "0.5");
    let mut app = restored(app);
    assert_attached(&mut app);
    app.press_with(CTRL, Key::S);
    assert!(app.has("p tab"));
}

#[test]
fn pasted_nodes_bring_their_files_to_another_folder_and_to_a_new_graph() {
    let mut source = project();
    source.press_with(CTRL, Key::A);
    source.send([Event::Cut]);
    let paste = |app: &mut App| {
        app.send([Event::Paste(source.clipboard.clone())]);
        assert_attached(app);
    };
    let mut other = App::start(Start::Gallery);
    other.press_with(CTRL, Key::N);
    paste(&mut other);
    let mut other = restored(other);
    assert_attached(&mut other);
    save_as(&mut other, "new.loom.json");
    assert_renders(&other.path("new.loom.json"));

    let mut other = App::editing(&showing("x.out", json!({})));
    paste(&mut other);
    other.press_with(CTRL, Key::S);
    assert_renders(&other.path("g.loom.json"));

    fs::write(other.path("nodes/halve.wgsl"), "its own").unwrap();
    other.send([Event::Paste(source.clipboard.clone())]);
    other.settle();
    assert_eq!(other.labels("a different node file has this name").len(), 1);
    assert_eq!(fs::read_to_string(other.path("nodes/halve.wgsl")).unwrap(), "its own");
}

#[test]
fn a_linked_subgraph_that_is_embedded_or_expanded_brings_its_node_files() {
    for entry in ["Embed the linked file", "Expand the subgraph"] {
        let mut app = project();
        app.select("Dim");
        app.menu("Subgraph", entry);
        assert!(app.graph().all_nodes().any(|node| &*node.ty == "dim"));
        assert_attached(&mut app);
    }
}

#[cfg(unix)]
#[test]
fn an_image_behind_a_symlink_in_the_project_keeps_its_path_there() {
    let mut app = project();
    fs::rename(app.path("one/art"), app.path("two/art")).unwrap();
    std::os::unix::fs::symlink(app.path("two/art"), app.path("one/art")).unwrap();
    app.drop_file(&app.path("one/art/sky.png"));
    app.press_with(CTRL, Key::S);
    let saved = fs::read_to_string(app.path("one/p.loom.json")).unwrap();
    assert_eq!(saved.matches(r#""art/sky.png""#).count(), 2, "{saved}");
}
