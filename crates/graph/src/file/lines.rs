//! Finds where a graph's problems are in its text. Nodes keep no lines, since only errors need them.

use crate::Problem;
use crate::analysis::Fault;
use rustc_hash::FxHashMap;
use serde_json::value::RawValue;

/// For each problem, the line of the file `bytes` that is most to blame, from 1.
pub fn lines_of(bytes: &[u8], problems: &[Problem]) -> Vec<Option<usize>> {
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let mut objects = FxHashMap::<*const u8, FxHashMap<String, &RawValue>>::default();
    let line = |problem| {
        let (mut found, keys) = (None, keys_to(problem));
        let mut within: &str = &text;
        for (depth, key) in keys.iter().enumerate() {
            let entries = objects
                .entry(within.as_ptr())
                .or_insert_with(|| serde_json::from_str(within).unwrap_or_default());
            let Some(value) = entries.get(*key) else { break };
            within = value.get();
            // Keys alternate between a section, such as `nodes`, and one of its entries.
            found = if depth % 2 == 1 { Some(within) } else { found };
        }
        let offset = found?.as_ptr().addr() - text.as_ptr().addr();
        Some(1 + text[..offset].matches('\n').count())
    };
    problems.iter().map(line).collect()
}

/// The keys that lead from the top of a file to a problem.
fn keys_to(problem: &Problem) -> Vec<&str> {
    let mut keys = Vec::new();
    let mut problem = problem;
    while let Fault::InSubgraph(name, inner) = &problem.fault {
        (keys, problem) = (vec!["subgraphs", &**name], inner);
    }
    let Some(node) = &problem.node else { return keys };
    keys.extend(["nodes", &**node]);
    match &problem.fault {
        Fault::UnknownInput(input, _)
        | Fault::MissingNode { input, .. }
        | Fault::UnknownOutput { input, .. }
        | Fault::Mismatch { input, .. } => keys.extend(["inputs", &**input]),
        Fault::UnknownSetting(setting, _)
        | Fault::UnknownChoice { setting, .. }
        | Fault::OutOfRange { setting, .. } => keys.extend(["settings", &**setting]),
        _ => {}
    }
    keys
}
