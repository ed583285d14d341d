//! What an import has to tell.

use shadeloom_graph::analysis::Fault;
use shadeloom_graph::{
    Analysis, Graph, Library, NodeId, Parameter, ParameterName, Preview, Problem, SubgraphName,
};
use std::fmt;

/// How much a remark matters.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Severity {
    /// The graph cannot be exported until someone deals with it.
    Error,
    /// The graph works, but may not look as the original did.
    Warning,
}

/// Something that did not carry over as it was.
#[derive(Clone, Debug, PartialEq)]
pub struct Remark {
    /// How much it matters.
    pub severity: Severity,
    /// The subgraph that it is in, unless it is on the main sheet.
    pub subgraph: Option<SubgraphName>,
    /// The node that it is about, if there is one.
    pub node: Option<NodeId>,
    /// The texture parameter that lacks its image, if that is what it is about.
    pub parameter: Option<ParameterName>,
    /// What happened, as a sentence without its full stop.
    pub message: String,
}

impl Remark {
    pub(crate) fn warning(message: impl Into<String>) -> Self {
        Self {
            severity: Severity::Warning,
            subgraph: None,
            node: None,
            parameter: None,
            message: message.into(),
        }
    }

    /// Whether the edits from `imported` to `now` have dealt with it: its parameter has another
    /// image, its node has gone, or its placeholder has been finished.
    pub fn is_settled(&self, imported: &Graph, now: &Graph) -> bool {
        let image = |graph: &Graph, name: &ParameterName| match graph.parameters.get(name)? {
            Parameter::Texture(texture) => Some(texture.path.as_ref()?.file_name().to_owned()),
            Parameter::Value { .. } => None,
        };
        if let Some(name) = &self.parameter {
            return image(now, name).is_some_and(|own| Some(own) != image(imported, name));
        }
        let is_unfinished = |graph: &Graph| {
            let sheet = self
                .subgraph
                .as_ref()
                .map_or(Some(graph), |name| Some(&**graph.inline_subgraph(name)?))?;
            let code = sheet.nodes.get(self.node.as_ref()?)?.settings.get("code");
            Some(
                code.and_then(|code| code.as_str())
                    .is_some_and(|code| code.contains("//! @unfinished")),
            )
        };
        matches!([imported, now].map(is_unfinished), [Some(_), None] | [Some(true), Some(false)])
    }

    fn of(mut problem: &Problem) -> Self {
        let mut subgraph = None;
        while let Fault::InSubgraph(name, inner) = &problem.fault {
            (subgraph, problem) = (Some(name.clone()), inner);
        }
        let message = match &problem.fault {
            Fault::Unfinished(reason) => reason.clone(),
            other => other.to_string(),
        };
        Self {
            severity: Severity::Error,
            subgraph,
            node: problem.node.clone(),
            parameter: None,
            message,
        }
    }
}

impl fmt::Display for Remark {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.subgraph.iter().try_for_each(|name| write!(f, "subgraph {:?}: ", &**name))?;
        self.node.iter().try_for_each(|id| write!(f, "node {:?}: ", &**id))?;
        f.write_str(&self.message)
    }
}

/// A converted graph, with what there is to say about it.
#[derive(Clone, Debug)]
pub struct Imported {
    /// The graph. Its paths are absolute, as [`shadeloom_graph::store::save`] expects.
    pub graph: Graph,
    /// The errors, and then the warnings.
    pub remarks: Vec<Remark>,
}

impl Imported {
    /// Joins the importer's warnings with whatever would stop the graph from compiling. A warning
    /// about a placeholder gives way to the error that it is when it reaches the output.
    pub(crate) fn new(mut graph: Graph, warnings: Vec<Remark>) -> Self {
        graph.preview.camera = graph.preview.mesh.is_none().then_some(Preview::SQUARE_ON);
        let analysis = Analysis::new(&graph, Library::builtin());
        let mut remarks: Vec<Remark> = analysis.problems().iter().map(Remark::of).collect();
        if analysis.problems().iter().all(Problem::is_placeholder)
            && let Err(error) = shadeloom_codegen::compile_picture(&graph, Library::builtin())
        {
            remarks.extend(error.0.iter().map(Remark::of));
        }
        for mut warning in warnings {
            let sheet = warning.subgraph.as_ref().and_then(|name| graph.inline_subgraph(name));
            let sheet = sheet.map_or(&graph, |sheet| sheet);
            warning.node = warning.node.filter(|id| sheet.nodes.contains_key(id));
            remarks.push(warning);
        }
        let mut seen = rustc_hash::FxHashSet::default();
        remarks.retain(|one| {
            seen.insert((one.subgraph.clone(), one.node.clone(), one.message.clone()))
        });
        Self { graph, remarks }
    }

    /// Whether all that reaches the output was converted.
    pub fn is_complete(&self) -> bool {
        self.remarks.iter().all(|remark| remark.severity == Severity::Warning)
    }
}
