//! Copies that stay tied to their originals.

use crate::editor::driver::*;
use crate::support::*;
use eframe::egui::{Event, Key, vec2};
use serde_json::json;
use shadeloom_graph::{Graph, InputRef, NodeId};

const ORIGINALS: [&str; 3] = ["gain", "times", "plus"];

/// Parameter → Multiply → Add in a frame. The Multiply also reads a node outside it.
fn framed() -> Graph {
    graph(json!({
        "parameters": {"gain": {"type": "float", "default": 0.5}},
        "frames": {"f": {"title": "Gain", "at": [-20, -50], "size": [640, 200]}},
        "nodes": {
            "gain": {"type": "parameter", "at": [0, 0], "settings": {"name": "gain"}},
            "times": {"type": "multiply", "at": [200, 0], "inputs": {"a": "gain.out", "b": "uv.out"}},
            "plus": {"type": "add", "at": [420, 0], "inputs": {"a": "times.out", "b": 0.25}},
            "uv": {"type": "uv", "at": [-240, 0]},
            "output": {"type": "unlit_output", "at": [680, 0], "inputs": {"color": "plus.out"}},
        },
    }))
}

fn paste(app: &mut App, text: &str) {
    app.hover(app.spot(0.5, 0.85));
    app.send([Event::Paste(text.into())]);
    app.settle();
}

/// The ids of the three nodes that `before` lacks, once they are seen to be linked to each other.
#[track_caller]
fn copies(app: &App, before: &Graph) -> [NodeId; 3] {
    let now = app.graph();
    assert_eq!(
        (now.nodes.len(), now.frames.len()),
        (before.nodes.len() + 3, before.frames.len() + 1)
    );
    let new =
        |ty| now.nodes.iter().find(|(id, node)| &*node.ty == ty && !before.nodes.contains_key(*id));
    let [gain, times, plus] = ["parameter", "multiply", "add"].map(|ty| new(ty).unwrap().0.clone());
    let source = |id, port| Some(now.input(&InputRef::new(id, port))?.link()?.node.clone());
    assert_eq!(
        [source(&times, "a"), source(&plus, "a")],
        [Some(gain.clone()), Some(times.clone())]
    );
    assert_eq!(source(&times, "b"), None);
    assert_eq!(
        (now.nodes[&gain].parameter(), &now.parameters),
        (Some("gain"), &framed().parameters)
    );
    [gain, times, plus]
}

#[test]
fn copy_and_paste() {
    let mut app = App::editing(&framed());
    let before = app.text();
    app.click_at(app.rect("Gain frame").left_center());
    app.send([Event::Copy]);
    let copied = app.clipboard.clone();
    for ordinary in ["just some words", "", "{}", "[1, 2]"] {
        paste(&mut app, ordinary);
        assert!(app.text() == before && app.has("g tab"));
    }

    paste(&mut app, &copied);
    let ids = copies(&app, &framed());
    app.assert_one_step_from(&before);
    let pasted = app.graph();

    // A frame holds the nodes that lie in it, so moving the new one shows whose it is.
    app.press(Key::A);
    let lowest = |app: &App, label| {
        app.rects(label).into_iter().max_by_key(|rect| rect.top() as i32).unwrap()
    };
    app.press(Key::Escape);
    let title = lowest(&app, "Gain frame").center();
    app.drag(title, title + vec2(0.0, 20.0));
    assert!(ids.iter().all(|id| app.graph().nodes[id].at != pasted.nodes[id].at));
    app.click_at(lowest(&app, "Add b").center());
    app.enter("7");
    assert_eq!(app.input(&ids[2], "b"), "7");
    assert!(ORIGINALS.iter().all(|id| app.graph().nodes[*id] == framed().nodes[*id]));
    assert_eq!(app.graph().frames["f"], framed().frames["f"]);
    (0..3).for_each(|_| app.press_with(CTRL, Key::Z));
    assert_eq!(app.text(), before);

    let mut other = App::start(shadeloom_editor::Start::Gallery);
    other.press_with(CTRL, Key::N);
    let (empty, empty_text) = (other.graph(), other.text());
    assert!(empty.parameters.is_empty());
    paste(&mut other, &copied);
    copies(&other, &empty);
    other.assert_one_step_from(&empty_text);
}
