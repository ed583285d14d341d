//! Making, entering, editing and sharing subgraphs.

use super::driver::*;
use crate::support::*;
use eframe::egui::{Event, Key, Modifiers, PointerButton, vec2};
use serde_json::json;
use shadeloom_graph::{Graph, Input, InputRef, Subgraph, store};

/// Two calls of Scale, of 0.5 and of 0.2. The first is the colour.
pub fn scaled_twice() -> Graph {
    let mut graph = material(
        "first.out",
        json!({
            "first": {"type": "subgraph", "at": [300, 0], "label": "First", "settings": {"name": "Scale"}, "inputs": {"x": 0.5}},
            "second": {"type": "subgraph", "at": [300, 140], "label": "Second", "settings": {"name": "Scale"}, "inputs": {"x": 0.2}},
        }),
    );
    let sheet = crate::support::graph(json!({"nodes": {
        "inputs": {"type": "subgraph_input", "at": [0, 0], "ports": [{"name": "x", "type": "float"}], "inputs": {"x": 0.8}},
        "times": {"type": "multiply", "at": [280, 0], "inputs": {"a": "inputs.x", "b": 0.5}},
        "outputs": {"type": "subgraph_output", "at": [560, 0], "ports": [{"name": "out", "type": "float"}], "inputs": {"out": "times.out"}},
    }}));
    graph.subgraphs.insert("Scale".into(), Subgraph::Inline(sheet.into()));
    graph
}

fn inside(call: &str) -> App {
    let mut app = App::editing(&scaled_twice());
    app.double_click(app.head(call));
    app
}

fn ports(app: &App, node: &str) -> Vec<String> {
    app.sheet("Scale").nodes[node]
        .ports
        .iter()
        .map(|port| format!("{} {}", port.name, port.kind))
        .collect()
}

#[test]
fn collapsing_and_expanding_keep_the_picture() {
    let mut app = App::editing(&wave());
    let before = app.text();
    app.select("Sine");
    app.press_with(CTRL | SHIFT, Key::G);
    app.press(Key::Escape);
    assert_eq!(app.input("output", "color"), "subgraph.color");
    app.assert_one_step_from(&before);
    app.select("subgraph");
    app.press(Key::F2);
    app.enter("Wave");
    assert_eq!(app.sheet("Wave").nodes.len(), 3);
    app.assert_shows(WAVE_MIDDLE);

    let collapsed = app.text();
    app.menu("Subgraph", "Expand the subgraph");
    assert!(app.graph().subgraphs.is_empty() && app.input("output", "color") == "sin.out");
    app.assert_shows(WAVE_MIDDLE);
    app.assert_one_step_from(&collapsed);
}

#[test]
fn expanding_makes_room_for_the_nodes() {
    let mut app = App::editing(&material(
        "last.out",
        json!({
            "uv": {"type": "uv", "at": [-320, 0]},
            "first": {"type": "sin", "at": [-80, 0], "inputs": {"x": "uv.out"}},
            "last": {"type": "cos", "at": [400, 0], "inputs": {"x": "first.out"}},
        }),
    ));
    app.select("Sine");
    app.drag_with(app.head("Cosine"), app.head("Cosine"), PointerButton::Primary, SHIFT);
    app.press_with(CTRL | SHIFT, Key::G);
    app.enter("Both");
    app.press_with(CTRL, Key::A);
    app.press(Key::L);
    app.select("Both");
    app.press_with(CTRL | SHIFT, Key::U);
    app.press(Key::A);
    let rects =
        ["UV", "Sine", "Cosine", "Unlit Output"].map(|title| app.rect(&format!("{title} node")));
    assert!(rects.windows(2).all(|pair| pair[0].right() < pair[1].left()), "{rects:?}");
}

#[test]
fn inside_everything_shows_the_call_that_was_entered() {
    let mut app = inside("Second");
    let chip = |app: &App, title: &str| app.rect(&format!("{title} node")).min + vec2(23.0, 23.0);
    app.assert_shows([0.25; 3]);
    app.assert_color(chip(&app, "Multiply"), [0.1; 3], 2);
    app.assert_color(chip(&app, "Subgraph Output"), [0.1; 3], 2);
    app.select("Multiply");
    app.press(Key::S);
    app.assert_shows([0.1; 3]);
    app.press(Key::P);
    app.click("Preview");
    assert!(app.has("Multiply out is 0.1"));

    app.press_with(SHIFT, Key::Enter);
    app.select("First");
    app.press(Key::Enter);
    assert!(app.has("Multiply out is 0.25"));
    app.press(Key::P);
    let field = app.at("Multiply b");
    app.hold(field, field + vec2(20.0, 0.0), PointerButton::Primary, Modifiers::NONE);
    app.settle();
    let compiles = app.editor().compiles();
    app.send([Event::PointerMoved(field + vec2(50.0, 0.0))]);
    let factor = app.sheet("Scale").input(&InputRef::new("times", "b")).cloned();
    let Some(Input::Value(factor)) = factor else { panic!("{factor:?}") };
    assert!(factor.numbers()[0] > 0.9);
    app.assert_shows([0.5 * factor.numbers()[0]; 3]);
    app.release(field, PointerButton::Primary, Modifiers::NONE);
    assert_eq!(app.editor().compiles().pictures, compiles.pictures);
}

#[test]
fn each_level_keeps_its_view_and_undo_goes_to_where_the_edit_was() {
    let mut app = App::editing(&scaled_twice());
    let pan = |app: &mut App| {
        app.drag_with(
            app.spot(0.5, 0.9),
            app.spot(0.52, 0.8),
            PointerButton::Middle,
            Modifiers::NONE,
        )
    };
    pan(&mut app);
    let outside = app.rect("First node");
    app.click("Open First");
    pan(&mut app);
    let within = app.rect("Multiply node");
    app.fill("Multiply b", "2");
    app.click("Back to g");
    assert_eq!(app.rect("First node"), outside);
    app.fill("First x", "0.3");
    app.assert_shows([0.6; 3]);

    app.press_with(CTRL, Key::Z);
    assert!(app.has("First node"));
    app.press_with(CTRL, Key::Z);
    assert_eq!(app.rect("Multiply node"), within);
    app.assert_shows([0.25; 3]);
    app.press_with(CTRL, Key::Y);
    app.press_with(CTRL, Key::Y);
    assert!(app.has("First node"));
}

#[test]
fn saving_exporting_and_the_material_are_of_the_whole_graph_from_inside() {
    let mut app = inside("First");
    app.fill("Subgraph name", "Half");
    app.fill("Subgraph description", "Halves it.");
    app.press_with(CTRL, Key::A);
    app.press(Key::Delete);
    assert_eq!(app.sheet("Half").nodes.len(), 2, "both ends stay");
    app.press_with(CTRL, Key::Z);
    app.press_with(CTRL, Key::S);
    let saved = store::open(&app.path("g.loom.json")).unwrap();
    assert_eq!(
        (saved.nodes["first"].subgraph(), &*saved.inline_subgraph("Half").unwrap().description),
        (Some("Half"), "Halves it.")
    );
    app.will_choose(&app.path("g.wgsl"));
    app.press_with(CTRL, Key::E);
    app.press(Key::Enter);
    assert_eq!(std::fs::read_to_string(app.path("g.wgsl")).unwrap(), compile(&saved).wgsl);
}

#[test]
fn a_wire_on_the_spare_socket_makes_a_port_like_its_other_end() {
    let mut app = inside("First");
    let before = app.text();
    app.connect("Multiply input b", "Subgraph Input output spare");
    assert_eq!(ports(&app, "inputs"), ["x float", "b float"]);
    app.assert_shows([0.25; 3]);
    app.assert_one_step_from(&before);
    app.connect("Multiply output out", "Subgraph Output input spare");
    assert_eq!(ports(&app, "outputs"), ["out float", "multiply float"]);
    app.click("Back to g");
    assert!(app.has("First input b") && app.has("Second output multiply"));
}

#[test]
fn ports_are_added_renamed_retyped_moved_and_removed() {
    let mut app = inside("First");
    app.click("Add a port to Subgraph Input");
    app.enter("tint");
    app.click("Subgraph Input port tint");
    app.click("Color");
    app.click("Move up");
    assert_eq!(ports(&app, "inputs"), ["tint color", "x float"]);
    app.press(Key::Escape);

    app.click("Subgraph Input port x");
    app.enter("tint");
    assert!(!app.labels("two ports named").is_empty());
    app.click("Has a range");
    assert_eq!(app.sheet("Scale").nodes["inputs"].ports[1].range, Some([0.0, 1.0]));
    app.fill("Port name", "amount");
    assert_eq!(app.input("first", "amount"), "0.5");
    app.assert_shows([0.25; 3]);

    let before = app.text();
    app.click("Subgraph Input port amount");
    app.click("Remove the port");
    assert_eq!(
        (ports(&app, "inputs"), app.input("first", "amount")),
        (vec!["tint color".into()], "default".into())
    );
    app.assert_one_step_from(&before);
}

#[test]
fn the_palette_offers_those_that_fit_and_none_inside_itself() {
    let mut app = App::editing(&scaled_twice());
    app.drag(app.at("Unlit Output input alpha"), app.spot(0.8, 0.8));
    app.enter("scale");
    assert_eq!(app.input("output", "alpha"), "subgraph.out");
    app.select("First");
    app.send([Event::Copy]);
    app.press(Key::Enter);
    let before = app.text();
    app.send([Event::Paste(app.clipboard.clone())]);
    app.settle();
    assert!(app.text() == before && app.has("A subgraph cannot be put inside itself"));

    app.add(app.spot(0.3, 0.75), "new subgraph");
    app.enter("Inner");
    app.press(Key::Enter);
    app.press(Key::Space);
    app.write("subgraph");
    assert!(
        app.has("Back to Scale")
            && app.has("New subgraph")
            && !app.has("Scale")
            && !app.has("Inner")
    );
}

#[test]
fn an_unused_subgraph_shows_its_own_output_and_can_be_deleted() {
    let mut graph = scaled_twice();
    graph.subgraphs.insert("Spare".into(), graph.subgraphs["Scale"].clone());
    let mut app = App::editing(&graph);
    assert!(!app.has("Delete Scale"));
    app.click("Spare subgraph");
    app.assert_shows([0.4; 3]);
    let before = app.text();
    app.click("Delete Spare");
    assert!(app.has("First node") && app.graph().subgraphs.len() == 1);
    app.assert_one_step_from(&before);
}

#[test]
fn a_problem_inside_a_subgraph_leads_there() {
    let mut graph = scaled_twice();
    let faulty = with(
        Graph::clone(graph.inline_subgraph("Scale").unwrap()),
        json!({"stray": {"type": "gone", "at": [0, 200]}}),
    );
    graph.subgraphs.insert("Scale".into(), Subgraph::Inline(faulty.into()));
    let mut app = App::editing(&graph);
    app.click("Problems (1)");
    app.click(&app.labels("Scale › gone: ")[0]);
    assert!(app.has("gone node") && app.has("Problems (1)"));
    app.press(Key::Delete);
    assert!(app.has("Problems"));
}

#[test]
fn a_subgraph_moves_to_a_file_is_edited_in_its_tab_and_comes_back() {
    let mut app = App::editing(&scaled_twice());
    let (before, path) = (app.text(), app.path("nodes/Scale.loom.json"));
    app.select("First");
    app.menu("Subgraph", "Save to its own file…");
    app.press(Key::Escape);
    assert!(!app.path("nodes").exists());
    app.menu("Subgraph", "Save to its own file…");
    app.press(Key::Enter);
    assert_eq!(app.graph().subgraphs["Scale"], Subgraph::File((&path).into()));
    app.assert_shows([0.25; 3]);
    app.assert_one_step_from(&before);

    app.double_click(app.head("First"));
    assert!(app.has("Scale tab"));
    app.assert_shows([0.4; 3]);
    app.press(Key::Space);
    app.write("subgraph");
    assert!(app.has("New subgraph") && !app.has("Scale"));
    app.press(Key::Escape);
    app.fill("Multiply b", "1.5");
    app.fill("Description", "Scales it.");
    app.press_with(CTRL, Key::S);
    app.press_with(CTRL, Key::W);
    app.wait_to_show([0.75; 3]);

    app.select("Second");
    app.menu("Subgraph", "Embed the linked file");
    assert_eq!(app.sheet("Scale").description, "Scales it.");
    app.assert_shows([0.75; 3]);
}

#[test]
fn only_a_subgraph_file_can_be_linked() {
    let mut app = App::editing(&wave());
    store::save(
        scaled_twice().inline_subgraph("Scale").unwrap(),
        &app.path("half.loom.json"),
        EXAMPLES,
    )
    .unwrap();
    app.will_choose(&app.path("g.loom.json"));
    app.menu("Subgraph", "Link a subgraph file…");
    assert!(!app.labels("is not a subgraph").is_empty());
    app.press(Key::Enter);
    app.will_choose(&app.path("half.loom.json"));
    app.menu("Subgraph", "Link a subgraph file…");
    app.connect("half output out", "Unlit Output input color");
    app.assert_shows([0.4; 3]);
}
