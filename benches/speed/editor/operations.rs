//! The editor's other operations, each as the longest frame that it causes: the median of five.
//!
//! The graphs are not linked to their outputs, and their thumbnails are ready, so that no compile
//! takes the cores. A search is opened and then typed in; a paste is of the whole graph; and all
//! nodes are collapsed into one subgraph, which is then expanded.

use super::graphs;
use super::window::{self, CTRL, PLAIN, Window};
use crate::Samples;
use crate::workload::{self, Shape};
use eframe::egui::{Event, Key, Modifiers};
use shadeloom_editor::Start;

const SIZES: [usize; 3] = [300, 3_000, 30_000];
const NAMES: [&str; 10] = [
    "search the palette",
    "find a node",
    "lay out",
    "save",
    "copy all",
    "paste all",
    "delete all",
    "collapse all",
    "expand",
    "dissolve all",
];

pub fn run() {
    let (gpu, folder) = (window::gpu(), tempfile::tempdir().unwrap());
    let mut columns = SIZES.map(|size| {
        let graph = graphs::unplugged(workload::graph(Shape::Layers, size));
        let path = folder.path().join(format!("{size}.loom.json"));
        let mut window = Window::open(&gpu, Start::File(path, graph.into()));
        window.settle();
        let rounds = [(); 5].map(|()| round(&mut window));
        assert_eq!(window.graph().nodes.len(), size);
        (0..NAMES.len()).map(move |row| Samples(rounds.map(|all| all[row]).into()).percentile(50))
    });
    super::table("Operations: ms", &["nodes", "300", "3,000", "30,000"]);
    for name in NAMES {
        let cells = columns.each_mut().map(|column| format!("{:.1}", column.next().unwrap()));
        println!("| {name} | {} |", cells.join(" | "));
    }
}

/// Does each of [`NAMES`], and leaves the graph as it was.
fn round(window: &mut Window) -> [f64; NAMES.len()] {
    let [palette, find] = [(PLAIN, Key::Space), (CTRL, Key::F)].map(|(modifiers, key)| {
        let opening = window.press(modifiers, key);
        let typing = ["s", "i", "n"].map(|letter| window.frame([Event::Text(letter.into())]));
        window.press(PLAIN, Key::Escape);
        typing.into_iter().fold(opening, f64::max)
    });
    let undone = |window: &mut Window, event: Event| {
        let before = window.graph();
        let time = window.frame([event]).max(window.frame([]));
        assert_ne!(window.graph(), before, "nothing changed");
        window.settle();
        window.press(CTRL, Key::Z);
        window.press(PLAIN, Key::A);
        window.press(CTRL, Key::A);
        window.settle();
        time
    };
    let layout = undone(window, window::key(PLAIN, Key::L));
    let save = window.press(CTRL, Key::S);
    let copy = window.frame([Event::Copy]);
    let paste = undone(window, Event::Paste(window.clipboard.clone()));
    let delete = undone(window, window::key(PLAIN, Key::Delete));
    let dissolve = undone(window, window::key(CTRL, Key::Delete));
    let collapse = window.press(CTRL | Modifiers::SHIFT, Key::G);
    window.press(PLAIN, Key::Escape);
    window.settle();
    let expand = undone(window, window::key(CTRL | Modifiers::SHIFT, Key::U));
    window.press(CTRL, Key::Z);
    window.press(PLAIN, Key::Escape);
    window.press(PLAIN, Key::A);
    window.settle();
    [palette, find, layout, save, copy, paste, delete, collapse, expand, dissolve]
}
