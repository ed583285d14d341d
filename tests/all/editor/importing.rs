//! Opening other tools' files.

use super::driver::*;
use super::shader_graph::ShaderGraph;
use eframe::egui::{Event, Key};
use egui_kittest::kittest::Queryable;
use serde_json::json;
use shadeloom_editor::Start;
use std::fs;
use std::path::Path;

/// One minus 0.5, as its colour.
fn write_gray(path: &Path) {
    let mut source = ShaderGraph::default();
    let gray = source.unary("OneMinusNode", [0, 0], None, "");
    source.master([300, 0], gray);
    source.save(path);
}

#[test]
fn every_way_of_opening_gives_a_new_unsaved_graph() {
    let desktop = App::new_desktop();
    let path = desktop.folder.path().join("Gray Day.ShaderGraph");
    write_gray(&path);
    let mut app = App::on(desktop, Start::Import(path.clone()), 1.0);
    app.assert_shows([0.5; 3]);
    for command in ["Open…", "Import…"] {
        app.will_choose(&path);
        app.menu("File", command);
        app.settle();
    }
    app.drop_file(&path);
    assert_eq!(app.rects("Gray Day tab, unsaved").len(), 4);
    assert!(app.has("Import: all of it carried over") && !app.has("Close the report"));
}

#[test]
fn saving_suggests_a_graph_beside_the_source_and_spares_the_source() {
    let mut app = App::editing(&wave());
    fs::create_dir(app.path("Assets")).unwrap();
    let path = app.path("Assets/Gray Day.shadergraph");
    write_gray(&path);
    let source = fs::read(&path).unwrap();
    app.drop_file(&path);
    app.press_with(CTRL, Key::S);
    app.press(Key::Enter);
    assert!(app.path("Assets/Gray Day.loom.json").is_file() && app.has("Gray Day tab"));

    app.will_choose(&path);
    app.press_with(CTRL | SHIFT, Key::S);
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&path, app.path("link.loom.json")).unwrap();
        app.will_choose(&app.path("link.loom.json"));
        app.press_with(CTRL | SHIFT, Key::S);
        assert_eq!(app.labels("is another program's file").len(), 1);
    }
    assert_eq!(fs::read(&path).unwrap(), source);
}

#[test]
fn a_failed_import_is_a_message_and_changes_nothing() {
    let mut app = App::editing(&wave());
    let before = app.text();
    fs::write(app.path("cut.shadergraph"), "{\"m_Nodes\": [").unwrap();
    app.drop_file(&app.path("cut.shadergraph"));
    assert_eq!(app.labels("cut.shadergraph was not imported: the file is cut short").len(), 1);
    app.press(Key::Enter);
    assert_eq!((app.text(), app.labels(" tab")), (before, vec!["g tab".into(), "New tab".into()]));
}

#[test]
fn the_report_leads_to_placeholders_which_are_marked_and_stop_an_export() {
    const GUID: &str = "0123456789abcdef0123456789abcdef";
    let mut app = App::start(Start::Gallery);
    let mut inner = ShaderGraph::default();
    let needed = inner.custom_function("Needed", [0, 0]);
    inner.node("SubGraphOutputNode", [300, 0], &[("Out", Some(needed))], json!({}));
    inner.save(&app.path("Inner.shadersubgraph"));
    fs::write(
        app.path("Inner.shadersubgraph.meta"),
        format!("fileFormatVersion: 2\nguid: {GUID}\n"),
    )
    .unwrap();
    let mut outer = ShaderGraph::default();
    outer.custom_function("Spare", [0, 300]);
    let asset = json!({"subGraph": {"guid": GUID}}).to_string();
    let call = outer.node("SubGraphNode", [0, 0], &[], json!({"m_SerializedSubGraph": asset}));
    let lighter = outer.unary("OneMinusNode", [300, 0], Some(call), "");
    outer.master([600, 0], lighter);
    outer.save(&app.path("Outer.shadergraph"));
    app.drop_file(&app.path("Outer.shadergraph"));
    app.assert_shows([1.0; 3]);
    assert!(app.has("Spare runs: placeholder · unused"), "{:#?}", app.labels("runs"));

    let line = |app: &App, name: &str| {
        let reason =
            format!("Custom Function {name:?} was not converted: it is HLSL, to be ported to WGSL");
        app.labels(&reason).into_iter().find(|label| label.ends_with(&reason)).unwrap()
    };
    let [error, warning] = ["Needed", "Spare"].map(|name| line(&app, name));
    assert!(app.at(&error).y < app.at(&warning).y);
    app.click("Close the report");
    assert!(!app.has(&error));
    app.click("Import: 1 error, 1 warning");
    app.click(&error);
    assert!(app.has("Needed runs: placeholder · pixel") && !app.has("Spare node"));
    assert!(app.rect("Canvas").contains_rect(app.rect("Needed node")));
    app.click(&warning);
    assert!(app.has("Spare node"));

    app.click("Close the code");
    assert_eq!(app.labels("frac(In)"), [""; 0]);
    app.double_click(app.head("Spare"));
    assert!(
        app.harness
            .query_all(egui_kittest::kittest::by().predicate(|node| {
                node.value().is_some_and(|text| text.contains("// Out = frac(In);"))
            }))
            .next()
            .is_some()
    );

    app.press_with(CTRL, Key::E);
    assert!(app.labels("The graph cannot be exported")[0].contains("\"Needed\" was not converted"));
    app.press(Key::Enter);
    assert!(app.has("Needed node"), "the refusal leads to its cause");
    app.press(Key::Delete);
    assert!(app.has("Import: 1 warning"), "{:?}", app.labels("Import:"));
}

#[test]
fn a_document_of_a_hundred_materials_asks_which() {
    let mut app = App::start(Start::Gallery);
    let material = |number: u8| {
        let red = f32::from(number) / 100.0;
        format!(
            r#"<surface_unlit name="shader{number}" type="surfaceshader">
                <input name="emission_color" type="color3" value="{red}, 0, 1"/>
            </surface_unlit>
            <surfacematerial name="paint{number:02}" type="material">
                <input name="surfaceshader" type="surfaceshader" nodename="shader{number}"/>
            </surfacematerial>"#
        )
    };
    let (materials, path) = ((0..100).map(material).collect::<String>(), app.path("paints.mtlx"));
    fs::write(&path, format!(r#"<materialx version="1.39">{materials}</materialx>"#)).unwrap();
    app.drop_file(&path);
    assert!(app.has("paint00") && !app.has("paint75"));
    app.press(Key::Escape);
    assert!(app.editor().graph().is_none() && !app.has("paint00"));

    app.drop_file(&path);
    app.enter("75");
    app.assert_shows([0.75, 0.0, 1.0]);

    app.drop_file(&path);
    (0..20).for_each(|_| app.press(Key::ArrowDown));
    app.double_click(app.at("paint21"));
    app.assert_shows([0.21, 0.0, 1.0]);
}

#[test]
fn all_materials_can_be_taken_at_once_repaired_by_a_drop_and_discarded_together() {
    let mut app = App::start(Start::Gallery);
    let material = |name: &str| {
        format!(
            "<image name='{name}_map' type='color3'><input name='file' type='filename' value='gone.png'/></image>
            <output name='{name}' type='color3' nodename='{name}_map'/>"
        )
    };
    let (path, image) = (app.path("woods.mtlx"), app.path("red.png"));
    let body = ["ash", "elm", "oak"].map(material).concat();
    fs::write(&path, format!("<materialx version='1.39'>{body}</materialx>")).unwrap();
    image::RgbImage::from_pixel(2, 2, image::Rgb([255, 0, 0])).save(&image).unwrap();
    app.drop_file(&path);
    app.click("Import all 3");
    app.settle();
    app.click("elm tab, unsaved");
    app.assert_shows([0.0; 3]);
    assert!(app.has("Import: 1 warning"));

    // As on a real desktop, the pointer is found only after the drop.
    let field = app.at("gone");
    app.harness.event(Event::PointerGone);
    app.harness.step();
    app.start_dropping(&image);
    app.harness.step();
    app.harness.event(Event::PointerMoved(field));
    app.settle();
    app.assert_shows([1.0, 0.0, 0.0]);
    assert!(app.has("Import: all dealt with"));

    app.press_with(CTRL, Key::S);
    app.press(Key::Enter);
    assert!(app.path("woods.elm.loom.json").is_file());
    app.press_with(CTRL, Key::Q);
    app.click("Discard all 2");
    assert_eq!(app.labels("unsaved"), [""; 0]);
}
