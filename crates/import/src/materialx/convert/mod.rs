//! Converts one element of a document, and all that it reads.

mod definitions;
mod files;
mod nodes;
mod ports;
mod source;
mod values;

use super::document::{Document, Id};
use super::kind::Kind;
use super::read::NEWEST_VERSION;
use super::search::Search;
use crate::recipe::Book;
use crate::sheet::Sheet;
use crate::term::Term;
use crate::{Imported, Remark, arrange};
use rustc_hash::{FxHashMap, FxHashSet};
use shadeloom_graph::file::MAX_NODES;
use shadeloom_graph::{
    Blend, Cull, Graph, Input, MeshSource, Node, NodeId, ParameterName, SubgraphName, Value,
};
use smol_str::SmolStr;
use std::rc::Rc;
use std::sync::LazyLock;

static BOOK: LazyLock<Book> = LazyLock::new(|| {
    Book::new(&[
        include_str!("../recipes/maths.txt"),
        include_str!("../recipes/colors.txt"),
        include_str!("../recipes/patterns.txt"),
        include_str!("../recipes/geometry.txt"),
        include_str!("../recipes/images.txt"),
        include_str!("../recipes/shaders.txt"),
        include_str!("../recipes/older.txt"),
    ])
});

/// The error ends the import.
type Outcome<T = Term> = Result<T, String>;

/// What all the sheets of one import share.
struct Import<'a> {
    document: &'a Document,
    search: &'a Search,
    /// The parameters and subgraphs so far.
    graph: Graph,
    warnings: Vec<Remark>,
    /// The parameter of each interface input.
    parameters: FxHashMap<Id, ParameterName>,
    textures: Vec<ParameterName>,
    /// The empty texture parameters of images that cannot be read, by their names in the document.
    missing: Vec<(SmolStr, ParameterName)>,
    /// The largest scale of a displacement.
    displacement: f32,
    /// By definition, and what is fixed in this version of it.
    subgraphs: FxHashMap<(Id, String), Rc<definitions::Callee>>,
    /// The definitions being converted, outermost first.
    open: Vec<Id>,
    /// The elements visited and the nodes made, those that were then dropped included.
    work: usize,
}

/// A sheet that is being filled.
#[derive(Default)]
struct Page {
    sheet: Sheet,
    /// The subgraph that it is, unless it is the main one.
    name: Option<SubgraphName>,
    /// What its parameter and constant nodes hold.
    known: FxHashMap<NodeId, Value>,
}

/// What a node gives to the graph that implements it.
#[derive(Default)]
struct Call {
    graph: Option<Id>,
    inputs: FxHashMap<SmolStr, Term>,
    tokens: Vec<(SmolStr, SmolStr)>,
}

/// Converts the document's own nodes, or those of one use of a definition.
struct Converter<'a, 'b> {
    document: &'a Document,
    import: &'b mut Import<'a>,
    page: &'b mut Page,
    call: Call,
    /// What each port carries, and for each node a record of its outputs.
    done: FxHashMap<Id, Term>,
}

pub(super) fn element(document: &Document, chosen: Id, search: &Search) -> Outcome<Imported> {
    let (graph, warnings, parameters, textures, missing) = Default::default();
    let (displacement, subgraphs, open, work) = Default::default();
    let mut import = Import {
        document,
        search,
        graph,
        warnings,
        parameters,
        textures,
        missing,
        displacement,
        subgraphs,
        open,
        work,
    };
    let mut page = Page::default();
    let mut converter = Converter::new(&mut import, &mut page, Call::default());
    if document.version(Id::ROOT) > NEWEST_VERSION {
        let doubt = format!("its version is newer than 1.{NEWEST_VERSION}, and is read as that");
        converter.import.warnings.push(Remark::warning(doubt));
    }
    let mut term = converter.evaluate(chosen)?;
    if document[chosen].is_node() {
        term = converter.output_of(chosen, &term, None).unwrap_or_default();
    }
    let kind = document[chosen].kind();
    let is_pattern = !matches!(kind, Kind::Surface | Kind::Material);
    converter.function(
        chosen,
        if is_pattern { "show_pattern" } else { "show" },
        &[term.clone()],
    )?;

    let mut sheet = page.sheet.finish().graph;
    arrange::by_links(&mut sheet, &import.graph);
    let mut graph = Graph { nodes: sheet.nodes, ..import.graph };
    if graph.node_count() > MAX_NODES {
        return Err(too_large());
    }
    graph.name = match kind {
        Kind::Material => document[chosen].name().into(),
        _ => document.path(chosen),
    };
    if !is_pattern {
        set_material(&mut graph, &term);
        graph.preview.mesh = Some(MeshSource::Builtin(preview_sphere(import.displacement)));
    }
    let read: FxHashSet<String> =
        graph.all_nodes().filter_map(Node::parameter).map(Into::into).collect();
    graph.parameters.retain(|name, _| read.contains(&**name));
    // The document's order, and then the textures.
    let places: FxHashMap<_, _> = import.parameters.iter().map(|(id, name)| (name, id)).collect();
    graph.parameters.sort_by_cached_key(|name, _| (!places.contains_key(name), places.get(name)));
    Ok(Imported::new(graph, import.warnings))
}

fn too_large() -> String {
    format!("it comes to more than {MAX_NODES} nodes, which is the limit")
}

/// Sets how a surface is drawn.
fn set_material(graph: &mut Graph, surface: &Term) {
    let is_on = |part| surface.part(part).is_some_and(|term| term.number() != Some(0.0));
    let output = graph.node_of_type("lit_output").or(graph.node_of_type("unlit_output"));
    let is_opaque = match output.and_then(|(_, node)| node.inputs.get("alpha")) {
        Some(Input::Value(alpha)) => alpha.numbers()[0] >= 1.0,
        alpha => alpha.is_none(),
    };
    if !is_opaque && !is_on("is_cut_out") {
        graph.material.blend = if is_on("is_glassy") { Blend::Premultiplied } else { Blend::Alpha };
        graph.material.depth_write = false;
        // Against a plain background, glass looks like grey plastic.
        graph.preview.backdrop = is_on("is_glassy").then_some(true);
    }
    if is_on("has_back") {
        graph.material.cull = Cull::None;
    }
}

/// MaterialX's viewers show a sphere. One that is displaced is dense, and large enough to stay one.
fn preview_sphere(displacement: f32) -> String {
    const RADII_TO_DISPLACEMENT: f32 = 10.0;
    match (displacement * RADII_TO_DISPLACEMENT).min(1000.0) {
        0.0 => "sphere".into(),
        ..=1.0 => "sphere:segments=256".into(),
        radius => format!("sphere:radius={},segments=256", radius.round()),
    }
}

impl<'a, 'b> Converter<'a, 'b> {
    fn new(import: &'b mut Import<'a>, page: &'b mut Page, call: Call) -> Self {
        Self { document: import.document, import, page, call, done: FxHashMap::default() }
    }

    /// A message that starts with an element and its line.
    fn about(&self, id: Id, message: impl AsRef<str>) -> String {
        format!("{}: {}", self.document.describe(id), message.as_ref())
    }

    fn warn(&mut self, id: Id, node: Option<NodeId>, message: impl AsRef<str>) {
        let warning = Remark::warning(self.about(id, message));
        self.import.warnings.push(Remark { subgraph: self.page.name.clone(), node, ..warning });
    }

    fn spend(&mut self, work: usize) -> Outcome<()> {
        self.import.work += work;
        if self.import.work > 10 * MAX_NODES { Err(too_large()) } else { Ok(()) }
    }

    /// Converts a port or a node, after all that it reads. It keeps its own stack, for long chains.
    fn evaluate(&mut self, wanted: Id) -> Outcome {
        let (mut stack, mut open) = (vec![(wanted, false)], FxHashSet::default());
        while let Some((id, is_ready)) = stack.pop() {
            let is_node = self.document[id].is_node();
            if is_ready {
                let before = self.page.sheet.len();
                let term = if is_node { self.node(id)? } else { self.port(id)? };
                self.done.insert(id, term);
                self.spend(1 + self.page.sheet.len() - before)?;
            } else if !self.done.contains_key(&id) {
                if !open.insert(id) {
                    return Err(self.about(id, "it reads its own result, in a cycle"));
                }
                stack.push((id, true));
                let first = stack.len();
                match is_node {
                    true => stack.extend(self.inputs(id).map(|input| (input, false))),
                    false => stack.extend(self.upstream(id).element().map(|from| (from, false))),
                }
                stack[first..].reverse();
            }
        }
        Ok(self.done[&wanted].clone())
    }

    /// A node's inputs, without any that repeats an earlier one's name.
    fn inputs(&self, node: Id) -> impl Iterator<Item = Id> + use<'a> {
        let document = self.document;
        let counts = move |&id: &Id| document.child(node, "input", document[id].name()) == Some(id);
        document.children(node, "input").filter(counts)
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn every_formula_can_be_read() {
        assert_eq!(super::BOOK.syntax_error(), None);
    }
}
