//! The time that the window's thread spends on a frame: input, layout, submitting the preview,
//! tessellation and the upload of the triangles. Painting them is the GPU's time.
//!
//! Panning, and dragging every node, are timed for 200 frames at each of [`ZOOMS`], which include
//! the most crowded of each level of detail; that with the worst 99th percentile is given. The edits
//! are made at the most crowded zoom that has fields, and their figure is the longest frame from
//! the first event until all that they compile is done. The graph of 30,000 nodes is not linked to
//! its output. A software driver's previews are paused, or the run would be spent waiting for them.

use super::graphs::{self, MIXER};
use super::window::{self, CTRL, PLAIN, Window, button};
use crate::Samples;
use crate::workload::{self, Shape};
use eframe::egui::{Event, Key, PointerButton, Pos2, Vec2, vec2};

const FRAMES: usize = 200;
const ZOOMS: [f32; 6] = [0.02, 0.21, 0.225, 0.4, 0.505, 1.0];
const SPARES: usize = 3;

pub fn run(files: &[&String]) {
    let gpu = window::gpu();
    let name = gpu.adapter.get_info().name;
    super::table(
        &format!("Frames on {name}: median / 99th percentile, or the longest, ms"),
        &[
            "graph",
            "nodes",
            "pan (zoom)",
            "drag all (zoom)",
            "zoom",
            "drag a value",
            "rewire",
            "paste 500",
            "undo",
        ],
    );
    let mut all = graphs::chosen(files, 3_000);
    if files.is_empty() {
        let layers = |size| workload::graph(Shape::Layers, size);
        let others = [layers(300), layers(1_000), graphs::unplugged(layers(30_000))];
        all.extend(others.map(|graph| ("layers".into(), graph)));
        all.push(("lagoon".into(), window::EXAMPLES.open("lagoon").unwrap()));
    }
    for (name, graph) in all {
        let nodes = graph.nodes.len();
        let window = &mut Window::editing(&gpu, graphs::with_rig(graph, SPARES));
        if gpu.adapter.get_info().device_type == shadeloom_render::wgpu::DeviceType::Cpu {
            window.press(PLAIN, Key::K);
        }
        let cells = [
            at_worst_zoom(window, PointerButton::Middle),
            at_worst_zoom(window, PointerButton::Primary),
            zoom(window),
            drag_value(window),
            rewire(window),
            paste(window),
            undo(window),
        ];
        println!("| {name} | {nodes} | {} |", cells.join(" | "));
    }
}

fn measure(window: &mut Window, event: impl Fn(f32) -> Event) -> Samples {
    Samples((0..FRAMES).map(|frame| window.frame([event(frame as f32)])).collect())
}

fn figures(samples: &mut Samples) -> String {
    format!("{:.1} / {:.1}", samples.percentile(50), samples.percentile(99))
}

/// Moves the pointer in circles with a button down.
fn circle(window: &mut Window, held: PointerButton, from: Pos2) -> Samples {
    window.hold(held, from, from + vec2(40.0, 0.0));
    let samples =
        measure(window, |frame| Event::PointerMoved(from + Vec2::angled(frame / 20.0) * 90.0));
    window.frame(button(from + vec2(20.0, 0.0), held, false));
    samples
}

fn at_worst_zoom(window: &mut Window, held: PointerButton) -> String {
    let at_zoom = |zoom: f32| {
        let middle = window.look_at(MIXER, zoom);
        let (before, is_moving) = (window.graph(), held == PointerButton::Primary);
        if is_moving {
            window.press(CTRL, Key::A);
        }
        let mut samples = circle(window, held, middle - vec2(0.0, 20.0 * zoom));
        assert_eq!(before.nodes[0].at != window.graph().nodes[0].at, is_moving, "the drag missed");
        (samples.percentile(99), format!("{} ({zoom})", figures(&mut samples)))
    };
    ZOOMS.map(at_zoom).into_iter().max_by(|a, b| a.0.total_cmp(&b.0)).unwrap().1
}

/// From far out to actual size, so that text comes in sizes that are new.
fn zoom(window: &mut Window) -> String {
    window.look_at(MIXER, 0.1);
    figures(&mut measure(window, |_| Event::Zoom(10f32.powf(1.0 / FRAMES as f32))))
}

fn drag_value(window: &mut Window) -> String {
    window.look_at(MIXER, 0.505);
    let (field, before) = (window.rect(&format!("{MIXER} b")).center(), window.graph());
    let mut samples = circle(window, PointerButton::Primary, field);
    assert_ne!(before.nodes[MIXER], window.graph().nodes[MIXER], "the drag missed");
    window.settle();
    figures(&mut samples)
}

fn longest(frames: impl Iterator<Item = f64>) -> String {
    format!("{:.1}", frames.fold(0.0, f64::max))
}

fn rewire(window: &mut Window) -> String {
    let to = window.rect(&format!("{MIXER} input a")).center();
    longest((1..SPARES).map(|place| {
        let from = window.rect(&format!("{} output out", graphs::spare(place))).center();
        let before = window.editor.compiles().pictures;
        let longest = window.drag(from, to).max(window.settle());
        assert_eq!(window.editor.compiles().pictures, before + 1, "the wire missed");
        longest
    }))
}

fn paste(window: &mut Window) -> String {
    let (text, before) = (graphs::copied(&window.graph(), 500), window.graph().nodes.len());
    longest((0..3).map(|_| {
        window.look_at(MIXER, 0.505);
        let longest = window.frame([Event::Paste(text.clone())]).max(window.settle());
        assert!(window.graph().nodes.len() > before, "nothing was pasted");
        window.press(CTRL, Key::Z);
        longest
    }))
}

/// Back over a rewire, and forward over it and a paste.
fn undo(window: &mut Window) -> String {
    window.look_at(MIXER, 0.505);
    window.press(PLAIN, Key::Escape);
    let keys = [Key::Z, Key::Y, Key::Y, Key::Z].into_iter().cycle().take(20);
    longest(keys.map(|key| window.press(CTRL, key).max(window.settle())))
}
