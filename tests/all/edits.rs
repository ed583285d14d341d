//! Edits and undo.

use crate::random;
use crate::support::*;
use serde_json::json;
use shadeloom_graph::edit::{Refusal, Step, formula};
use shadeloom_graph::{Analysis, Edit, Graph, History, InputRef, Library, Link, file, layout};

#[test]
fn any_run_of_edits_undoes_and_redoes_to_the_same_bytes() {
    let library = Library::builtin();
    for seed in 0..40 {
        let mut rng = fastrand::Rng::with_seed(seed);
        let mut history = History::new(random::graph(seed, 25));
        let mut states = vec![file::to_text(history.graph())];
        for _ in 0..80 {
            let Some(edit) = random::edit(&mut rng, history.graph()) else { continue };
            let wgsl = |history: &History| {
                shadeloom_codegen::compile(history.graph(), library).map(|shader| shader.wgsl).ok()
            };
            let before = (history.code_version(), wgsl(&history));
            let result = history.apply(edit, Step::Own, library);
            let text = file::to_text(history.graph());
            assert_eq!(file::to_text(&file::parse(&text).unwrap()), text, "seed {seed}");
            assert!(
                history.code_version() != before.0 || wgsl(&history) == before.1,
                "seed {seed}: the shader changed unannounced"
            );
            if states.last() != Some(&text) {
                assert_eq!(result, Ok(()), "seed {seed}: a refused edit changed the graph");
                states.push(text);
            }
        }
        assert!(states.len() > 15, "seed {seed} made too few edits to mean much");
        for state in states.iter().rev().skip(1) {
            history.undo();
            assert_eq!(&file::to_text(history.graph()), state, "seed {seed}");
        }
        assert!(!history.can_undo());
        for state in &states[1..] {
            history.redo();
            assert_eq!(&file::to_text(history.graph()), state, "seed {seed}");
        }
    }
}

#[test]
fn a_cycle_is_refused_but_a_file_that_has_one_can_be_repaired() {
    let link = |from, to, port| Edit::Link(Link::new(from, "out"), InputRef::new(to, port));
    let graph = showing(
        "b.out",
        json!({
            "a": {"type": "sin"}, "b": {"type": "sin", "inputs": {"x": "a.out"}},
            "knot": {"type": "add", "inputs": {"a": "knot.out"}},
        }),
    );
    assert_eq!(link("b", "a", "x").apply(&graph, Library::builtin()), Err(Refusal::Cycle));
    assert!(link("a", "knot", "b").apply(&graph, Library::builtin()).is_ok());
    compile(&link("a", "knot", "a").apply(&graph, Library::builtin()).unwrap());
}

#[test]
fn faulty_formulas_say_why() {
    let cases = [
        ("sin(", "The formula ends too soon"),
        ("sin(1", "A \")\" is missing"),
        ("tiem * 2", "No node or parameter is named \"tiem\"; did you mean \"time\"?"),
        ("sin(1, 2)", "Sine has no input for value 2"),
        ("lerp(1, 2, tt=3)", "Lerp has no input \"tt\"; choose from: a, b, t"),
        ("uv(set=uv9)", "\"set\" is one of: uv0, uv1, uv2, uv3"),
        ("uv.q", "There is no \".q\""),
        ("1e39 * time", "A number in the formula is not finite"),
        (&"(".repeat(5000), "A formula has at most 600 characters"),
    ];
    for (text, message) in cases {
        assert_eq!(
            formula::build(text, &Graph::default(), Library::builtin()).unwrap_err(),
            message
        );
    }
}

#[test]
fn automatic_layout_overlaps_nothing_and_runs_left_to_right() {
    for seed in 0..20 {
        let graph = random::graph(seed, 120);
        let analysis = Analysis::new(&graph, Library::builtin());
        let size =
            |index: shadeloom_graph::NodeIndex| [180.0, 40.0 + (index.get() % 5) as f32 * 30.0];
        let placed: std::collections::BTreeMap<_, _> =
            layout::arrange(&analysis, |index| Some(size(index))).into_iter().collect();
        assert_eq!(placed.len(), graph.nodes.len());
        for (&index, [x, y]) in &placed {
            assert!(analysis.upstream(index).all(|from| placed[&from][0] + 180.0 < *x));
            let is_clear = |(&other, [a, b]): (&_, &[f32; 2])| {
                other == index || a != x || *b >= y + size(index)[1] || b + size(other)[1] <= *y
            };
            assert!(placed.iter().all(is_clear), "seed {seed}");
        }
    }
}
