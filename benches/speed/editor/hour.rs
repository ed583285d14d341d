//! An hour of editing by a simulated clock, with an action every four seconds, each left to finish.
//!
//! The actions are chosen at random: rewires, mutes, drags of values and nodes, pastes, undos, images
//! of 2048×2048 and meshes of 130,000 triangles that have changed on disk, and examples that are
//! opened and closed. Memory is the process's resident set,
//! which with a software driver includes the GPU's, and is known only on Linux.

use super::graphs::{self, MIXER};
use super::window::{self, CTRL, EXAMPLES, PLAIN, Window};
use crate::workload::{self, Shape};
use eframe::egui::{Event, Key, vec2};
use std::fmt::Write;
use std::path::Path;

const SPARES: usize = 6;
const ACTIONS_A_MINUTE: usize = 15;

pub fn run() {
    let (gpu, folder) = (window::gpu(), tempfile::tempdir().unwrap());
    let mut rng = fastrand::Rng::with_seed(1);
    let graph = graphs::with_rig(workload::graph(Shape::Layers, 30), SPARES);
    let mut window = Window::editing(&gpu, graph);
    let (image, mesh) = (folder.path().join("image.png"), folder.path().join("mesh.obj"));
    image::RgbImage::from_fn(2048, 2048, |x, y| [x as u8, y as u8, 0].into()).save(&image).unwrap();
    std::fs::write(&mesh, grid(256)).unwrap();
    let example = folder.path().join("example.loom.json");

    super::table(
        "An hour of editing",
        &["minute", "memory, MB", "compiles", "pipelines kept", "spare assets, MB", "undo, MB"],
    );
    for minute in 1..=60 {
        for _ in 0..ACTIONS_A_MINUTE {
            window.clock += 60.0 / ACTIONS_A_MINUTE as f64;
            match rng.usize(..20) {
                0 => try_file(&mut window, &image),
                1 => try_file(&mut window, &mesh),
                2 => {
                    let name = rng.choice(EXAMPLES.names().collect::<Vec<_>>()).unwrap();
                    let graph = EXAMPLES.open(name).unwrap();
                    shadeloom_graph::store::save(&graph, &example, EXAMPLES).unwrap();
                    window.drop_file(&example);
                    window.settle();
                    window.press(CTRL, Key::W);
                }
                action => edit(&mut window, action, &mut rng),
            }
            window.settle();
        }
        if minute == 1 || minute % 10 == 0 {
            let (compiles, kept) = (window.editor.compiles(), window.editor.kept());
            println!(
                "| {minute} | {} | {} | {} | {} | {:.1} |",
                resident_megabytes().map_or("?".into(), |size| size.to_string()),
                compiles.pictures + compiles.inspectors,
                kept.pipelines,
                kept.spare_asset_bytes >> 20,
                kept.undo_bytes as f64 / f64::from(1 << 20),
            );
        }
    }
}

fn edit(window: &mut Window, action: usize, rng: &mut fastrand::Rng) {
    let middle = window.look_at(MIXER, 1.0);
    match action {
        ..5 => {
            let graph = window.graph();
            let others: Vec<_> =
                graph.nodes.iter().filter(|(_, node)| node.label.is_empty()).collect();
            window.look_at(rng.choice(others).unwrap().0, 1.0);
            window.press(PLAIN, Key::M);
        }
        5..8 => {
            let spare = graphs::spare(rng.usize(..SPARES));
            let from = window.rect(&format!("{spare} output out")).center();
            let to = window.rect(&format!("{MIXER} input a")).center();
            window.drag(from, to);
        }
        8..12 => {
            let node = graphs::spare(rng.usize(..SPARES));
            let field = window.rect(&format!("{node} b")).center();
            window.drag(field, field + vec2(rng.f32() * 40.0 - 20.0, 30.0));
        }
        12..15 => {
            window.press(CTRL, Key::A);
            window.drag(middle - vec2(0.0, 20.0), middle + vec2(30.0, 0.0));
        }
        15..17 => {
            window.frame([Event::Paste(graphs::copied(&window.graph(), 20))]);
            window.settle();
            window.press(PLAIN, Key::Delete);
        }
        _ => {
            window.press(CTRL, Key::Z);
            window.settle();
            window.press(CTRL, Key::Y);
        }
    }
}

/// Changes a file's date, so that it is loaded anew, uses it, and takes that back.
fn try_file(window: &mut Window, path: &Path) {
    let file = std::fs::File::options().append(true).open(path).unwrap();
    file.set_modified(std::time::SystemTime::now()).unwrap();
    window.drop_file(path);
    window.settle();
    window.press(CTRL, Key::Z);
}

/// An OBJ file of a square with `side` cells along each edge.
fn grid(side: usize) -> String {
    let (mut text, row) = (String::new(), side + 1);
    for at in 0..row * row {
        writeln!(text, "v {} {} 0", at % row, at / row).unwrap();
    }
    for at in (0..side * side).map(|cell| cell / side * row + cell % side + 1) {
        writeln!(text, "f {at} {} {} {}", at + 1, at + row + 1, at + row).unwrap();
    }
    text
}

fn resident_megabytes() -> Option<usize> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let line = status.lines().find_map(|line| line.strip_prefix("VmRSS:"))?;
    Some(line.split_whitespace().next()?.parse::<usize>().ok()? / 1024)
}
