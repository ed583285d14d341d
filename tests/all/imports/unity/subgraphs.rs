//! Subgraphs, and the placeholders for what cannot be converted.

use super::writer::*;
use crate::support::*;
use serde_json::{Value, json};
use shadeloom_graph::{Graph, Library};
use shadeloom_import::Severity;
use std::path::Path;

/// Adds a call of the subgraph `guid`, with a slot for each of these properties.
fn call(
    source: &mut ShaderGraph,
    guid: &str,
    inputs: &[(&str, &str, Value)],
    outputs: &[&str],
    mut fields: Value,
) -> String {
    fields["m_SerializedSubGraph"] = json!(asset(guid));
    fields["m_PropertyGuids"] = inputs.iter().map(|(property, ..)| *property).collect();
    fields["m_PropertyIds"] = (1..=inputs.len() as i64).map(|id| -id).collect();
    let inputs =
        (1..).zip(inputs).map(|(id, (_, kind, value))| input(-id, kind, json!({"m_Value": value})));
    source.node(
        "SubGraphNode",
        fields,
        inputs.chain((1..).zip(outputs).map(|(id, kind)| output(id, kind))).collect(),
    )
}

fn save(folder: &Path, name: &str, guid: &str, subgraph: &ShaderGraph) {
    write_asset(
        folder,
        &format!("Packages/parts/{name}.shadersubgraph"),
        guid,
        subgraph.text(),
        "",
    );
}

fn dynamic(id: i64, number: f64) -> Value {
    input(id, "DynamicVector", json!({"m_Value": vector(&[number; 4])}))
}

#[test]
fn a_subgraph_takes_its_callers_values_dropdown_entries_and_links() {
    let (folder, mut part) = (tempfile::tempdir().unwrap(), ShaderGraph::default());
    let (property, amount) =
        part.property("Vector1", "Amount", json!({"m_Value": 9, "m_UseCustomSlotLabel": true}));
    let entries = json!([{"id": 5, "displayName": "Given"}, {"id": 3, "displayName": "Seven"}]);
    let dropdown = part.add(
        "m_Dropdowns",
        "ShaderDropdown",
        json!({"m_Name": "Mode", "m_DefaultReferenceName": "_Mode", "m_Entries": entries}),
    );
    let slots = vec![
        input(0, "PropertyConnectionState", json!({})),
        dynamic(1, 0.0),
        dynamic(2, 2.0),
        output(3, "DynamicVector"),
    ];
    let either = part.node("BranchOnInputConnectionNode", json!({}), slots);
    [0, 1].into_iter().for_each(|slot| part.link(&amount, &either, slot));
    let chosen = part.node(
        "DropdownNode",
        json!({"m_Dropdown": {"m_Id": dropdown}}),
        vec![dynamic(3, 7.0), dynamic(5, 0.0), output(0, "DynamicVector")],
    );
    part.link(&(either, 3), &chosen, 5);
    part.give(&[("Vector1", &(chosen, 0))]);
    save(folder.path(), "Choice", "c1", &part);

    let mut source = ShaderGraph::unlit();
    let [linked, unlinked, seven] = ["Given", "Given", "Seven"].map(|entry| {
        let fields = json!({"m_Dropdowns": ["_Mode"], "m_DropdownSelectedEntries": [entry]});
        (call(&mut source, "c1", &[(&property, "Vector1", json!(4))], &["Vector1"], fields), 1)
    });
    let three = source.constant(&[3.0]);
    source.link(&three, &linked.0, -1);
    let all = source.constant(&[0.0; 3]);
    (1..)
        .zip([&linked, &unlinked, &seven])
        .for_each(|(slot, from)| source.link(from, &all.0, slot));
    source.show(&all);
    let imported = source.import_in(folder.path());
    assert_eq!((&imported.remarks[..], color_of(&imported.graph)), (&[][..], [3.0, 2.0, 7.0]));
    assert_eq!(
        imported.graph.subgraphs.keys().map(|name| &**name).collect::<Vec<_>>(),
        ["Choice", "Choice_2"]
    );
}

#[test]
fn textures_and_samplers_pass_into_and_out_of_a_subgraph() {
    let (folder, mut part) = (tempfile::tempdir().unwrap(), ShaderGraph::default());
    let (image_id, image) = part.property("Texture2D", "Image", json!({}));
    let (sampler_id, sampler) = part.property("SamplerState", "Sampler", json!({}));
    let sample = |graph: &mut ShaderGraph, image: &End, sampler: &End, uv: &[f64]| {
        let slots = vec![
            input(1, "Texture2DInput", json!({})),
            input(2, "UV", json!({})),
            input(3, "SamplerState", json!({})),
            output(0, "Vector4"),
        ];
        let (node, uv) = (graph.node("SampleTexture2DNode", json!({}), slots), graph.constant(uv));
        (1..).zip([image, &uv, sampler]).for_each(|(slot, from)| graph.link(from, &node, slot));
        (node, 0)
    };
    let green = sample(&mut part, &image, &sampler, &[1.3, 0.6]);
    part.give(&[("Vector4", &green), ("Texture2DInput", &image), ("SamplerState", &sampler)]);
    save(folder.path(), "Read", "d1", &part);

    let mut source = ShaderGraph::unlit();
    let fields = json!({"m_Texture": {"m_SerializedTexture": asset("gone")}});
    let image = (source.node("Texture2DAssetNode", fields, vec![output(0, "Texture2D")]), 0);
    let clamped = (
        source.node(
            "SamplerStateNode",
            json!({"m_filter": 1, "m_wrap": 1}),
            vec![output(0, "SamplerState")],
        ),
        0,
    );
    let inputs =
        [(&*image_id, "Texture2DInput", json!({})), (&*sampler_id, "SamplerState", json!({}))];
    let read =
        call(&mut source, "d1", &inputs, &["Vector4", "Texture2D", "SamplerState"], json!({}));
    [(-1, &image), (-2, &clamped)]
        .into_iter()
        .for_each(|(slot, from)| source.link(from, &read, slot));
    let blue = sample(&mut source, &(read.clone(), 2), &(read.clone(), 3), &[-0.3, 0.4]);
    let sum = source.node(
        "AddNode",
        json!({}),
        vec![dynamic(0, 0.0), dynamic(1, 0.0), output(2, "DynamicVector")],
    );
    (0..).zip([&(read, 1), &blue]).for_each(|(slot, from)| source.link(from, &sum, slot));
    source.show(&(sum, 2));
    let graph = source.import_in(folder.path()).graph;
    assert_eq!((color_of(&graph), graph.textures().count()), ([0.0, 1.0, 1.0], 1));
}

#[test]
fn unity_6s_sliders_on_a_call_and_promoted_properties_carry_over() {
    let (folder, mut part) = (tempfile::tempdir().unwrap(), ShaderGraph::default());
    let (property, amount) = part.property("Vector1", "Amount", json!({"m_Value": 9}));
    let promoted =
        json!({"m_Value": 0.5, "m_DefaultReferenceName": "_Wind", "promotedFromAssetID": "e1"});
    let (_, wind) = part.property("Vector1", "Wind", promoted);
    let sum = part.node(
        "AddNode",
        json!({}),
        vec![dynamic(0, 0.0), dynamic(1, 0.0), output(2, "DynamicVector")],
    );
    part.link(&amount, &sum, 0);
    part.link(&wind, &sum, 1);
    part.give(&[("Vector1", &(sum, 2))]);
    save(folder.path(), "Sway", "e1", &part);

    let mut source = ShaderGraph::unlit();
    let node = call(&mut source, "e1", &[(&property, "Slid", json!(2))], &["Vector1"], json!({}));
    source.show(&(node, 1));
    let text = source.text().replace("SlidMaterialSlot", "Vector1MaterialRangeSlot");
    let path = write_asset(folder.path(), "Assets/It.shadergraph", "0", text, "");
    let mut graph = shadeloom_import::Importer::default().import(&path).unwrap().graph;
    assert_eq!(color_of(&graph)[0], 2.5);
    graph.parameters["Wind"].set_default("3".parse().unwrap()).unwrap();
    assert_eq!(color_of(&graph)[0], 5.0);
}

/// A subgraph whose first output is 0.5, and whose second comes from HLSL.
fn half_portable() -> ShaderGraph {
    let mut part = ShaderGraph::default();
    let half = part.constant(&[0.5]);
    let body = "Out = In * 2; // doubled\u{2028}fn broken(\n/* #open";
    let fields = json!({"m_SourceType": 1, "m_FunctionName": "Double", "m_FunctionBody": body});
    let slots = vec![
        input(0, "Vector1", json!({"m_DisplayName": "in"})),
        input(2, "Vector2", json!({"m_DisplayName": "色"})),
        output(1, "Vector1"),
    ];
    let function = part.node("CustomFunctionNode", fields, slots);
    part.link(&half, &function, 0);
    part.give(&[("Vector1", &half), ("Vector1", &(function, 1))]);
    part
}

fn export_error(graph: &Graph) -> Option<String> {
    shadeloom_codegen::compile(graph, Library::builtin()).err().map(|error| error.to_string())
}

#[test]
fn a_custom_function_stops_an_export_only_where_it_feeds_the_output_and_until_it_is_ported() {
    let folder = tempfile::tempdir().unwrap();
    save(folder.path(), "Half", "e1", &half_portable());
    let [unused, used] = [1, 2].map(|slot| {
        let mut source = ShaderGraph::unlit();
        let node = call(&mut source, "e1", &[], &["Vector1"; 2], json!({}));
        source.show(&(node, slot));
        source.import_in(folder.path())
    });
    for (imported, severity) in [(&unused, Severity::Warning), (&used, Severity::Error)] {
        let [remark] = &imported.remarks[..] else { panic!("{:?}", imported.remarks) };
        assert!(
            remark.severity == severity && remark.message.contains("Custom Function \"Double\""),
            "{remark}"
        );
        let sheet = imported.graph.inline_subgraph(remark.subgraph.as_ref().unwrap()).unwrap();
        assert!(
            sheet.nodes[remark.node.as_ref().unwrap()].settings["code"]
                .as_str()
                .unwrap()
                .contains("// Out = In * 2;")
        );
    }
    assert_eq!(color_of(&unused.graph), [0.5; 3]);
    assert!(export_error(&used.graph).unwrap().contains("Double"));

    let text = shadeloom_graph::file::to_text(&used.graph);
    let ported = text.replace("//! @unfinished", "//").replace("return out;", "return In * 2.0;");
    assert_eq!(color_of(&shadeloom_graph::file::parse(&ported).unwrap()), [1.0; 3]);
}

#[test]
fn a_missing_subgraph_or_an_engines_node_is_written_named_and_drawn_but_not_exported() {
    for (is_subgraph, cause) in [(true, "GUID f00d"), (false, "EyeIndexNode")] {
        let (folder, mut source) = (tempfile::tempdir().unwrap(), ShaderGraph::unlit());
        let node = match is_subgraph {
            true => {
                call(&mut source, "f00d", &[("a", "Vector1", json!(1))], &["Vector1"], json!({}))
            }
            false => source.node("EyeIndexNode", json!({}), vec![output(1, "Vector1")]),
        };
        source.show(&(node, 1));
        write_asset(folder.path(), "It.shadergraph", "0", source.text(), "");
        for command in
            ["import It.shadergraph -o it.loom.json", "check it.loom.json", "export it.loom.json"]
        {
            let run = run(folder.path(), command);
            assert!(
                run.status == Some(1) && run.stderr.contains(cause) && run.stdout.is_empty(),
                "{command}: {}",
                run.stderr
            );
        }
        let run = run(folder.path(), "render it.loom.json --size 4x4 -o it.png");
        assert!(
            run.status == Some(0)
                && run.stderr.starts_with("warning: ")
                && run.stderr.contains(cause),
            "{}",
            run.stderr
        );
    }
}

#[test]
fn a_loop_or_a_tower_of_subgraphs_is_an_error() {
    let calling = |guid: &str| {
        let mut part = ShaderGraph::default();
        let node = call(&mut part, guid, &[], &["Vector1"], json!({}));
        part.give(&[("Vector1", &(node, 1))]);
        part
    };
    let folder = tempfile::tempdir().unwrap();
    save(folder.path(), "A", "a", &calling("b"));
    save(folder.path(), "B", "b", &calling("a"));
    (0..40).for_each(|level| {
        save(
            folder.path(),
            &format!("T{level}"),
            &format!("{level}"),
            &calling(&format!("{}", level + 1)),
        )
    });
    for (name, cause) in [
        ("A", "A.shadersubgraph → B.shadersubgraph → A.shadersubgraph"),
        ("T0", "more than 32 deep"),
    ] {
        let run = run(
            folder.path(),
            &format!("import Packages/parts/{name}.shadersubgraph -o out.loom.json"),
        );
        assert!(run.status == Some(1) && run.stderr.contains(cause), "{}", run.stderr);
        assert!(!folder.path().join("out.loom.json").exists());
    }
}

#[test]
fn an_option_names_a_project_that_the_file_is_not_in() {
    let (folder, mut source) = (tempfile::tempdir().unwrap(), ShaderGraph::unlit());
    write_asset(
        folder.path(),
        "game/Library/PackageCache/parts@1/Half.shadersubgraph",
        "e1",
        half_portable().text(),
        "",
    );
    let node = call(&mut source, "e1", &[], &["Vector1"; 2], json!({}));
    source.show(&(node, 1));
    write_asset(folder.path(), "loose/It.shadergraph", "0", source.text(), "");
    assert_eq!(run(folder.path(), "import loose/It.shadergraph").status, Some(1));
    assert_eq!(
        run(folder.path(), "import loose/It.shadergraph --force --project game").status,
        Some(0)
    );
    assert_eq!(run(folder.path(), "check loose/It.loom.json").status, Some(0));
}
