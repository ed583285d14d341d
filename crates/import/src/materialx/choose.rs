//! Picks the element to convert.

use super::document::{Document, Id};
use super::kind::Kind;
use rustc_hash::FxHashSet;

/// What is worth converting: the materials, or else the outputs and shaders, or else the nodes that
/// nothing reads. Included files count only if the document itself has none.
fn candidates(document: &Document) -> Vec<Id> {
    let read: FxHashSet<Id> = document
        .ids()
        .filter_map(|id| {
            let scope = document.scope(id);
            let scope = if document[id].tag == "output" { scope } else { document.scope(scope) };
            document.find(id, scope, "node", document[id].get("nodename")?)
        })
        .collect();
    let rank = |id: Id| {
        let (element, scope) = (&document[id], document.scope(id));
        let in_graph = document[scope].tag == "nodegraph";
        let is_output = element.tag == "output" && (in_graph || scope == Id::ROOT);
        let is_within_reach = scope == Id::ROOT || in_graph && element.kind() == Kind::Material;
        let is_end = element.is_node() && is_within_reach && !read.contains(&id);
        let rank = match element.kind() {
            kind if !kind.can_be_shown() || !is_output && !is_end => return None,
            _ if in_graph && document[scope].get("nodedef").is_some() => 3,
            Kind::Material => 0,
            Kind::Surface => 1,
            _ if is_output => 1,
            _ => 2,
        };
        Some((rank == 3, element.file > 0, rank))
    };
    let best = document.ids().filter_map(rank).min();
    document.ids().filter(|&id| best.is_some() && rank(id) == best).collect()
}

/// The document's one material or output. The error lists them if there are several.
pub(super) fn only(document: &Document) -> Result<Id, (String, Vec<String>)> {
    match &candidates(document)[..] {
        [] => Err(("it has no material, and no output that can be shown".into(), Vec::new())),
        [only] => Ok(*only),
        several => {
            let are_materials = document[several[0]].kind() == Kind::Material;
            let what = if are_materials { "materials" } else { "outputs" };
            let paths = several.iter().map(|&id| document.path(id)).collect();
            Err((format!("it has {} {what}", several.len()), paths))
        }
    }
}

/// The material, output or node at a path. A graph with one output stands for that.
pub(super) fn named(document: &Document, path: &str) -> Result<Id, String> {
    let mut id = Id::ROOT;
    for name in path.trim_matches('/').split('/') {
        let child = ["output", "node"].iter().find_map(|class| document.child(id, class, name));
        id = child.ok_or_else(|| {
            const MOST_LISTED: usize = 20;
            let all = candidates(document);
            let paths: Vec<_> = all.iter().take(MOST_LISTED).map(|&id| document.path(id)).collect();
            let rest = if all.len() > MOST_LISTED { " and more" } else { "" };
            let has = if all.is_empty() { "" } else { "; it has " };
            format!("it has no element {path:?}{has}{}{rest}", paths.join(", "))
        })?;
    }
    if document[id].tag == "nodegraph" {
        let outputs: Vec<Id> = document.children(id, "output").collect();
        let [only] = outputs[..] else {
            let (graph, count) = (document.describe(id), outputs.len());
            return Err(format!("{graph} has {count} outputs; name one, as in {path}/OUTPUT"));
        };
        id = only;
    }
    if !document[id].kind().can_be_shown() {
        let ty = document[id].type_name();
        return Err(format!("{} is of type {ty:?}, which cannot be shown", document.describe(id)));
    }
    Ok(id)
}
