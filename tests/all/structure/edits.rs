//! Collapsing, expanding, sharing and reshaping leave the picture as it was.

use super::subgraphs::amplifier;
use super::*;
use shadeloom_graph::edit::fragment::{self, OutsideLinks, Selection};
use shadeloom_graph::edit::{Refusal, compose, sharing, structure};
use shadeloom_graph::{Edit, NodeId, Port, Type, file, store};
use std::sync::Arc;

fn apply(edit: Edit, graph: &Graph) -> Graph {
    edit.apply(graph, Library::builtin()).unwrap()
}

fn collapse<'a>(
    graph: &Graph,
    ids: impl IntoIterator<Item = &'a str>,
) -> Result<(Graph, NodeId), Refusal> {
    let selection =
        Selection { nodes: ids.into_iter().map(Into::into).collect(), ..Default::default() };
    let made = structure::collapse(graph, &Analysis::new(graph, Library::builtin()), &selection)?;
    Ok((apply(made.edit, graph), made.node))
}

fn expand(graph: &Graph, id: &NodeId) -> Graph {
    apply(structure::expand(graph, &Analysis::new(graph, Library::builtin()), id).unwrap().0, graph)
}

#[test]
fn parts_of_the_bundled_graphs_collapse_and_expand_to_the_same_shader() {
    let mut collapsed = 0;
    for (seed, name) in (0..).zip(EXAMPLES.names().flat_map(|name| [name; 8])) {
        let (graph, mut rng) = (EXAMPLES.open(name).unwrap(), fastrand::Rng::with_seed(seed));
        let order = Analysis::new(&graph, Library::builtin()).order().to_vec();
        let part = order.iter().skip(rng.usize(..order.len())).take(rng.usize(1..30));
        let Ok((folded, id)) = collapse(&graph, part.map(|&index| &**graph.at(index).0)) else {
            continue;
        };
        collapsed += 1;
        assert_eq!(file::parse(&file::to_text(&folded)).unwrap(), folded);
        let (before, after) = (compile(&graph), compile(&folded));
        assert_eq!(after.interface.attributes, before.interface.attributes, "{name}, seed {seed}");
        let expanded = expand(&folded, &id);
        assert_eq!(
            (expanded.nodes.len(), &expanded.subgraphs),
            (graph.nodes.len(), &graph.subgraphs),
            "{name}, seed {seed}"
        );
        assert_eq!(compile(&expanded).cost, before.cost, "{name}, seed {seed}");
    }
    assert!(collapsed >= 4 * EXAMPLES.names().count(), "only {collapsed} parts could be collapsed");
}

#[test]
fn a_collapsed_effect_has_the_same_picture() {
    for name in ["tiles", "glow_stick"] {
        let graph = EXAMPLES.open(name).unwrap();
        let (folded, _) = collapse(&graph, graph.nodes.keys().map(|id| &**id)).unwrap();
        let folder = tempfile::tempdir().unwrap();
        store::save(&folded, &folder.path().join("g.loom.json"), EXAMPLES).unwrap();
        let [before, after] = [name, "g.loom.json"]
            .map(|graph| render(folder.path(), &format!("{graph} --size 96x96 --time 0.7")));
        assert!(before.iter().zip(after.iter()).all(|(a, b)| a.abs_diff(*b) <= 1), "{name}");
    }
}

#[test]
fn a_selection_that_cannot_be_a_subgraph_is_refused_with_the_reason() {
    let graph = showing(
        "c.out",
        json!({
            "start": with_ports("repeat_start", "x:float", json!({})),
            "end": node("repeat_end", json!({"loop": "start.loop"})),
            "a": node("sin", json!({"x": "end.x"})),
            "b": node("interpolate", json!({"x": "a.out"})),
            "c": node("sin", json!({"x": "b.out"})),
        }),
    );
    let cases = [
        (&["a", "c"][..], "leaves the selection and comes back"),
        (&["b"], "which a subgraph cannot"),
        (&["end"], "ends of a loop"),
        (&["start"], "ends of a loop"),
        (&["output"], "Select the nodes"),
    ];
    for (ids, expected) in cases {
        let found = collapse(&graph, ids.iter().copied()).unwrap_err().to_string();
        assert!(found.contains(expected), "{found}\nshould have {expected}");
    }
    compile(&collapse(&graph, ["start", "end", "a"]).unwrap().0);
}

#[test]
fn expanding_keeps_conversions_and_defaults() {
    let graph = calling(
        "it.y",
        json!({"uv": {"type": "uv"}, "it": call("amp", json!({"x": "uv.out"}))}),
        json!({"amp": amplifier()}),
    );
    assert_near(&color_of(&expand(&graph, &"it".into())), &[0.9; 3]);
}

/// `outer` calls `amp` with the parameter `gain`, which is 5. The picture is 10.
fn two_levels() -> Graph {
    let outer = subgraph(
        ("x:float", json!({})),
        ("y:float", json!({"y": "amp.y"})),
        json!({
            "gain": {"type": "parameter", "settings": {"name": "gain"}},
            "amp": call("amp", json!({"x": "in.x", "gain": "gain.out"})),
        }),
    );
    graph(json!({
        "parameters": {"gain": {"type": "float", "default": 5}},
        "nodes": {"time": {"type": "time"}, "it": call("outer", json!({"x": "time.out"})), "output": node("unlit_output", json!({"color": "it.y"}))},
        "subgraphs": {"amp": amplifier(), "outer": outer},
    }))
}

#[test]
fn renaming_and_removing_reach_every_sheet() {
    let inside = |name: &str, edit: Edit| Edit::Inside(name.into(), edit.into());
    let graph = apply(
        Edit::Batch(vec![
            inside("amp", Edit::RenamePort("in".into(), "x".into(), "signal".into())),
            inside("outer", Edit::RenamePort("out".into(), "y".into(), "loud".into())),
            inside("outer", Edit::RenameParameter("gain".into(), "volume".into())),
            Edit::RenameSubgraph("amp".into(), "boost".into()),
        ]),
        &two_levels(),
    );
    assert_eq!(color_of(&graph)[0], 10.0);
    let view = Arc::new(graph.clone()).inside("boost").unwrap();
    let removal = compose::remove_parameter(&view, Library::builtin(), &"volume".into());
    assert_eq!(color_of(&apply(inside("boost", removal), &graph))[0], 10.0);

    let only_signal = Edit::SetPorts("in".into(), vec![Port::new("signal".into(), Type::Vec2)]);
    assert_eq!(color_of(&apply(inside("boost", only_signal), &graph))[0], 2.0);
    let clash = inside("boost", Edit::RenamePort("in".into(), "signal".into(), "gain".into()));
    assert_eq!(
        clash.apply(&graph, Library::builtin()).unwrap_err().to_string(),
        "It cannot have two ports named \"gain\""
    );
}

#[test]
fn a_pasted_call_brings_its_subgraphs_and_leaves_others_of_their_names_alone() {
    let source = two_levels();
    let copied =
        file::parse(&file::to_text(&fragment::copy(&source, &Selection::of("it".into())))).unwrap();
    let paste = |graph: &Graph| {
        let pasted =
            fragment::paste(graph, Library::builtin(), &copied, [0.0; 2], OutsideLinks::Keep);
        let link = Edit::Link(
            Link::new(&pasted.ids["it"], "y"),
            shadeloom_graph::InputRef::new("output", "color"),
        );
        apply(link, &apply(pasted.edit, graph))
    };
    assert_eq!(paste(&source).subgraphs, source.subgraphs);

    let mut other_amp = amplifier();
    other_amp["nodes"]["product"]["type"] = json!("add");
    let target = calling("time.out", json!({"time": {"type": "time"}}), json!({"amp": other_amp}));
    let pasted = paste(&target);
    assert_eq!((color_of(&pasted)[0], &pasted.subgraphs["amp"]), (10.0, &target.subgraphs["amp"]));
}

#[test]
fn a_subgraph_moves_to_its_own_file_and_back() {
    let folder = tempfile::tempdir().unwrap();
    let (path, name) = (folder.path().join("outer.loom.json"), "outer".into());
    let (own, edit) = sharing::extract(&two_levels(), &name, (&path).into()).unwrap();
    store::save(&own, &path, EXAMPLES).unwrap();
    let mut graph = apply(edit, &two_levels());
    assert_eq!(graph.subgraphs.keys().collect::<Vec<_>>(), [&name]);
    graph.parameters["gain"].set_default("7".parse().unwrap()).unwrap();

    let library = Library::for_graph(&graph, None);
    assert_eq!(
        evaluate(&shadeloom_codegen::compile(&graph, &library).unwrap(), &graph, 0)[0],
        14.0
    );
    assert_eq!(color_of(&apply(sharing::embed(&graph, &library, &name).unwrap(), &graph))[0], 14.0);
    let (expansion, _) =
        structure::expand(&graph, &Analysis::new(&graph, &library), &"it".into()).unwrap();
    assert_eq!(color_of(&apply(expansion, &graph))[0], 14.0);
}
