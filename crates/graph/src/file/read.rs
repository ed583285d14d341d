//! Text to graph.

use super::{FORMAT, parameter::Ordered, unique};
use crate::{Frame, FrameId, Graph, Material, Node, NodeId, Note, NoteId, ParameterName, Preview};
use crate::{Subgraph, SubgraphName};
use serde::{Deserialize, Deserializer};
use std::sync::Arc;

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
    /// The text is not JSON, or not in the shape of a graph.
    #[error("{0}")]
    Json(serde_json::Error),
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a graph: an object with `format` and `nodes`")]
struct File {
    format: f64,
    #[serde(default)]
    name: String,
    #[serde(default)]
    description: String,
    #[serde(default, deserialize_with = "parameters")]
    parameters: Vec<(ParameterName, Ordered)>,
    #[serde(default)]
    material: Material,
    #[serde(default)]
    preview: Preview,
    #[serde(default, deserialize_with = "frames")]
    frames: Vec<(FrameId, Frame)>,
    #[serde(default, deserialize_with = "notes")]
    notes: Vec<(NoteId, Note)>,
    #[serde(deserialize_with = "nodes")]
    nodes: Vec<(NodeId, Arc<Node>)>,
    #[serde(default, deserialize_with = "subgraphs")]
    subgraphs: Vec<(SubgraphName, Subgraph)>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields, expecting = "a subgraph: an object with `nodes` or `file`")]
struct SubgraphEntry {
    file: Option<crate::AssetPath>,
    #[serde(default)]
    description: String,
    #[serde(default, deserialize_with = "frames")]
    frames: Vec<(FrameId, Frame)>,
    #[serde(default, deserialize_with = "notes")]
    notes: Vec<(NoteId, Note)>,
    #[serde(default, deserialize_with = "nodes")]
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
    subgraphs: "subgraph", SubgraphName, Subgraph;
}

/// Reads a graph from a file's bytes.
pub fn parse_bytes(bytes: &[u8]) -> Result<Graph, ParseError> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed { Err(ParseError::NotText) } else { parse(&text) }
}

/// Reads a graph from text. Unknown node types, ports and settings are kept, for
/// [`Analysis`](crate::Analysis) to report.
pub fn parse(text: &str) -> Result<Graph, ParseError> {
    let mut file: File = serde_json::from_str(text).map_err(|error| explain(text, error))?;
    if file.format != f64::from(FORMAT) {
        return Err(ParseError::Format(file.format));
    }
    file.parameters.sort_by_key(|(_, entry)| entry.order.unwrap_or(i64::MAX));
    Ok(Graph {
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
    })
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
            _ => ParseError::Json(error),
        }
    }
}
