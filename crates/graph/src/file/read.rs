//! Text to graph.

use super::parameter::{Entry, Ordered};
use super::{FORMAT, MAX_NODES, unique};
use crate::{Frame, FrameId, Graph, Material, Node, NodeId, Note, NoteId, ParameterName, Preview};
use crate::{Subgraph, SubgraphName, Suggestion};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer};
use std::{collections::BTreeMap, sync::Arc};

/// Why some text is not a graph.
#[derive(Debug, thiserror::Error)]
pub enum ParseError {
    /// The bytes are not text.
    #[error("not a graph: the file is not text (UTF-8, or UTF-16 with a byte-order mark)")]
    NotText,
    /// There is nothing but white space.
    #[error("the file is empty")]
    Empty,
    /// The format is one that this release does not know.
    #[error("the file has format {0}, and this Shadeloom reads format {FORMAT}")]
    Format(f64),
    /// Git left both sides of a merge in the file.
    #[error("line {0}: an unresolved merge conflict; keep one side and remove git's markers")]
    Conflict(usize),
    /// There are too many nodes.
    #[error("the graph has more than {MAX_NODES} nodes, which is the limit")]
    TooManyNodes,
    /// The text is not JSON, or not in the shape of a graph.
    #[error("line {line}, column {column}: {cause}")]
    Json {
        /// The line, from 1.
        line: usize,
        /// The byte in that line, from 1.
        column: usize,
        /// What is wrong there.
        cause: String,
    },
}

impl ParseError {
    /// The message without its place in the text.
    pub(super) fn cause(&self) -> String {
        match self {
            Self::Json { cause, .. } => cause.clone(),
            other => other.to_string(),
        }
    }
}

/// A Shadeloom material: nodes, the parameters they read, and how it is drawn.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a graph: an object with `format` and `nodes`")]
#[schemars(rename = "Graph")]
pub(super) struct File {
    /// Where text editors find this schema.
    #[serde(default, rename = "$schema")]
    schema: String,
    /// The version of the format.
    #[schemars(extend("const" = FORMAT))]
    format: f64,
    /// A title for people.
    #[serde(default)]
    name: String,
    /// One sentence on what the material does.
    #[serde(default)]
    description: String,
    /// What a host can set, by name.
    #[serde(default, deserialize_with = "parameters")]
    #[schemars(with = "BTreeMap<ParameterName, Entry>")]
    parameters: Vec<(ParameterName, Ordered)>,
    #[serde(default)]
    material: Material,
    #[serde(default)]
    preview: Preview,
    #[serde(default, deserialize_with = "frames")]
    #[schemars(with = "BTreeMap<FrameId, Frame>")]
    frames: Vec<(FrameId, Frame)>,
    #[serde(default, deserialize_with = "notes")]
    #[schemars(with = "BTreeMap<NoteId, Note>")]
    notes: Vec<(NoteId, Note)>,
    /// The nodes, by id.
    #[serde(deserialize_with = "nodes")]
    #[schemars(with = "BTreeMap<NodeId, Node>")]
    nodes: Vec<(NodeId, Arc<Node>)>,
    /// What `subgraph` nodes can call, by name.
    #[serde(default, deserialize_with = "subgraphs")]
    #[schemars(with = "BTreeMap<SubgraphName, SubgraphEntry>")]
    subgraphs: Vec<(SubgraphName, Subgraph)>,
}

/// A sheet of nodes, or else the file that holds one.
#[derive(Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a subgraph: an object with `nodes` or `file`")]
#[schemars(rename = "Subgraph")]
struct SubgraphEntry {
    file: Option<crate::AssetPath>,
    #[serde(default)]
    description: String,
    #[serde(default, deserialize_with = "frames")]
    #[schemars(with = "BTreeMap<FrameId, Frame>")]
    frames: Vec<(FrameId, Frame)>,
    #[serde(default, deserialize_with = "notes")]
    #[schemars(with = "BTreeMap<NoteId, Note>")]
    notes: Vec<(NoteId, Note)>,
    #[serde(default, deserialize_with = "nodes")]
    #[schemars(with = "BTreeMap<NodeId, Node>")]
    nodes: Vec<(NodeId, Arc<Node>)>,
}

impl<'de> Deserialize<'de> for Subgraph {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        let SubgraphEntry { file, description, frames, notes, nodes } =
            SubgraphEntry::deserialize(from)?;
        let sheet = Graph {
            description,
            frames: frames.into_iter().collect(),
            notes: notes.into_iter().collect(),
            nodes: nodes.into_iter().collect(),
            ..Graph::default()
        };
        match file {
            None => Ok(Self::Inline(Arc::new(sheet))),
            Some(path) if sheet == Graph::default() => Ok(Self::File(path)),
            Some(_) => Err(serde::de::Error::custom("with a `file`, it can have no other field")),
        }
    }
}

macro_rules! sections {
    ($($section:ident: $what:literal, $key:ty, $value:ty;)*) => {$(
        fn $section<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<($key, $value)>, D::Error> {
            unique::entries(from, $what)
        }
    )*};
}

sections! {
    parameters: "parameter", ParameterName, Ordered;
    frames: "frame", FrameId, Frame;
    notes: "note", NoteId, Note;
    nodes: "node", NodeId, Arc<Node>;
}

/// Stops at the limit, rather than read a great many subgraphs that are each within it.
fn subgraphs<'de, D: Deserializer<'de>>(
    from: D,
) -> Result<Vec<(SubgraphName, Subgraph)>, D::Error> {
    let mut nodes = 0;
    unique::checked_entries(from, "subgraph", |subgraph| {
        if let Subgraph::Inline(sheet) = subgraph {
            nodes += sheet.nodes.len();
        }
        (nodes > MAX_NODES).then(|| ParseError::TooManyNodes.to_string())
    })
}

/// Reads a graph from a file's bytes.
pub fn parse_bytes(bytes: &[u8]) -> Result<Graph, ParseError> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed { Err(ParseError::NotText) } else { parse(&text) }
}

/// Reads a graph from text. Unknown node types, ports and settings are kept, for
/// [`Analysis`](crate::Analysis) to report.
pub fn parse(text: &str) -> Result<Graph, ParseError> {
    super::settings::begin_file();
    unique::begin_file();
    let mut file: File = serde_json::from_str(text).map_err(|error| explain(text, error))?;
    if file.format != f64::from(FORMAT) {
        return Err(ParseError::Format(file.format));
    }
    file.parameters.sort_by_key(|(_, entry)| entry.order.unwrap_or(i64::MAX));
    let graph = Graph {
        schema: file.schema,
        name: file.name,
        description: file.description,
        parameters: file.parameters.into_iter().map(|(name, p)| (name, p.parameter)).collect(),
        material: file.material,
        preview: file.preview,
        frames: file.frames.into_iter().collect(),
        notes: file.notes.into_iter().collect(),
        nodes: file.nodes.into_iter().collect(),
        subgraphs: file.subgraphs.into_iter().collect(),
        view_of: None,
    };
    if graph.node_count() > MAX_NODES { Err(ParseError::TooManyNodes) } else { Ok(graph) }
}

/// Finds the cause behind a JSON error, where there is a plainer one.
fn explain(text: &str, error: serde_json::Error) -> ParseError {
    #[derive(Deserialize)]
    struct Version {
        format: f64,
    }
    if text.trim().is_empty() {
        ParseError::Empty
    } else if let Some(line) = text.lines().position(|line| line.starts_with("<<<<<<<")) {
        ParseError::Conflict(line + 1)
    } else {
        match serde_json::from_str(text) {
            Ok(Version { format }) if format != f64::from(FORMAT) => ParseError::Format(format),
            _ => {
                let (line, column, message) = (error.line(), error.column(), error.to_string());
                let cause = message.trim_end_matches(&format!(" at line {line} column {column}"));
                let cause = with_suggestion(cause).unwrap_or_else(|| with_advice(cause));
                ParseError::Json { line, column, cause }
            }
        }
    }
}

/// Turns serde's "unknown field `a`, expected one of `b`, `c`" into a suggestion.
fn with_suggestion(cause: &str) -> Option<String> {
    let (start, expected) = cause.rsplit_once("`, expected ")?;
    let (place, kind, name) =
        [("unknown field `", "field"), ("unknown variant `", "value")].into_iter().find_map(
            |(words, kind)| start.split_once(words).map(|(place, name)| (place, kind, name)),
        )?;
    let suggestion = Suggestion::new(name, expected.split('`').skip(1).step_by(2));
    Some(format!("{place}unknown {kind} {name:?}{suggestion}"))
}

/// Says what is usually behind the errors of syntax.
fn with_advice(cause: &str) -> String {
    const ADVICE: [(&str, &str); 7] = [
        (
            "expected value",
            "JSON needs straight double quotes, and has no comments, NaN or Infinity",
        ),
        ("trailing comma", "JSON allows none after the last entry"),
        ("expected `,` or `}`", "is a comma missing before this?"),
        ("expected `,` or `]`", "is a comma missing before this?"),
        ("key must be a string", "JSON needs straight double quotes, and has no comments"),
        ("invalid escape", "write a path with / or with \\\\"),
        ("EOF while parsing", "the file ends too soon"),
    ];
    let cause = cause
        .replace("expected f32", "expected a number")
        .replace("expected f64", "expected a number");
    match ADVICE.iter().find(|(error, _)| cause.contains(error)) {
        Some((_, advice)) => format!("{cause}; {advice}"),
        None => cause,
    }
}
