//! Nodes, their inputs and the links between them.

use super::{Point, Port, is_default};
use crate::{
    NodeDef, NodeId, NodeType, ParameterName, PortName, SettingName, SubgraphName, Value, file,
};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::{collections::BTreeMap, fmt};

/// One use of a node type in a graph.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a node")]
pub struct Node {
    /// The library entry. It need not exist: an unknown node is kept as it is.
    #[serde(rename = "type")]
    #[schemars(schema_with = "file::schema::node_type")]
    pub ty: NodeType,
    /// The top left corner on the canvas.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub at: Option<Point>,
    /// A title in place of the type's. It also names the node's value in WGSL.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub label: String,
    /// A muted node with one output passes its first linked input through.
    #[serde(default, skip_serializing_if = "is_default")]
    pub muted: bool,
    /// How the editor shows the node's value.
    #[serde(default, skip_serializing_if = "is_default")]
    pub thumbnail: Thumbnail,
    /// Choices that shape the node's code.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    #[serde(deserialize_with = "file::settings::read")]
    pub settings: BTreeMap<SettingName, serde_json::Value>,
    /// The ports of a node whose user chooses them: a subgraph's ends, or a loop's start.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub ports: Vec<Port>,
    /// The inputs that do not take their defaults.
    #[serde(default, skip_serializing_if = "Inputs::is_empty")]
    #[schemars(with = "BTreeMap<PortName, Input>")]
    pub inputs: Inputs,
}

impl Node {
    /// The type of the nodes that read a parameter.
    pub const PARAMETER: &str = "parameter";
    /// The type of the nodes that call a subgraph.
    pub const SUBGRAPH: &str = "subgraph";
    /// The setting in which those two name what they stand for.
    pub const NAME_SETTING: &str = "name";
    /// The type of the node that holds a subgraph's inputs.
    pub const SUBGRAPH_INPUT: &str = "subgraph_input";
    /// The type of the node that holds a subgraph's outputs.
    pub const SUBGRAPH_OUTPUT: &str = "subgraph_output";
    /// The type of the node that starts a loop.
    pub const REPEAT_START: &str = "repeat_start";
    /// The type of the node that ends a loop.
    pub const REPEAT_END: &str = "repeat_end";
    /// The port, on both of those, whose link pairs them.
    pub const LOOP_PORT: &str = "loop";

    /// A node with all its defaults and no place yet.
    pub fn new(ty: impl Into<NodeType>) -> Self {
        Self {
            ty: ty.into(),
            at: None,
            label: String::new(),
            muted: false,
            thumbnail: Thumbnail::default(),
            settings: BTreeMap::new(),
            ports: Vec::new(),
            inputs: Inputs::default(),
        }
    }

    /// A node that reads the parameter `name`.
    pub fn reading(name: &ParameterName) -> Self {
        Self::new(Self::PARAMETER).with_setting(Self::NAME_SETTING, &**name)
    }

    /// A node that calls the subgraph `name`.
    pub fn calling(name: &SubgraphName) -> Self {
        Self::new(Self::SUBGRAPH).with_setting(Self::NAME_SETTING, &**name)
    }

    /// The parameter that the node reads, if it is a parameter node.
    pub fn parameter(&self) -> Option<&str> {
        self.name_if(Self::PARAMETER)
    }

    /// The subgraph that the node calls, if it is a subgraph node.
    pub fn subgraph(&self) -> Option<&str> {
        self.name_if(Self::SUBGRAPH)
    }

    fn name_if(&self, ty: &str) -> Option<&str> {
        (&*self.ty == ty).then(|| self.settings.get(Self::NAME_SETTING))??.as_str()
    }

    /// The node at the start of the loop that this one ends.
    pub fn loop_start(&self) -> Option<&NodeId> {
        let input = (&*self.ty == Self::REPEAT_END).then(|| self.inputs.get(Self::LOOP_PORT))??;
        Some(&input.link()?.node)
    }

    /// The name for people: its parameter's, its label, its subgraph's, or else its type's.
    pub fn title<'a>(&'a self, def: Option<&'a NodeDef>) -> &'a str {
        let label = Some(&*self.label).filter(|label| !label.is_empty());
        let own = self.parameter().or(label).or(self.subgraph());
        own.unwrap_or(def.map_or(&self.ty, |def| &def.title))
    }

    /// The node, placed at `at`.
    pub fn placed(self, at: Point) -> Self {
        Self { at: Some(at), ..self }
    }

    /// The node, with an input linked or typed in.
    pub fn with_input(mut self, port: &str, input: impl Into<Input>) -> Self {
        self.inputs.set(port.into(), Some(input.into()));
        self
    }

    /// The node, with a setting chosen.
    pub fn with_setting(mut self, name: &str, value: impl Into<serde_json::Value>) -> Self {
        self.settings.insert(name.into(), value.into());
        self
    }
}

/// The size of a node's live picture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Thumbnail {
    /// No picture.
    Hidden,
    /// A chip beside the title.
    #[default]
    Small,
    /// As wide as the node, below its ports.
    Large,
}

/// An output of a node, which is where a wire starts.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Link {
    /// The node.
    pub node: NodeId,
    /// Its output.
    pub port: PortName,
}

impl Link {
    /// The output `port` of `node`.
    pub fn new(node: &str, port: &str) -> Self {
        Self { node: node.into(), port: port.into() }
    }
}

impl fmt::Display for Link {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}.{}", self.node, self.port)
    }
}

/// An input of a node, which is where a wire ends.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct InputRef {
    /// The node.
    pub node: NodeId,
    /// Its input.
    pub port: PortName,
}

impl InputRef {
    /// The input `port` of `node`.
    pub fn new(node: &str, port: &str) -> Self {
        Self { node: node.into(), port: port.into() }
    }
}

/// What an input holds.
#[derive(Clone, Debug, PartialEq)]
pub enum Input {
    /// A typed-in value.
    Value(Value),
    /// A wire from another node.
    Link(Link),
}

impl Input {
    /// The wire, if it is one.
    #[inline]
    pub fn link(&self) -> Option<&Link> {
        match self {
            Self::Link(link) => Some(link),
            Self::Value(_) => None,
        }
    }
}

impl From<Value> for Input {
    fn from(value: Value) -> Self {
        Self::Value(value)
    }
}

impl From<Link> for Input {
    fn from(link: Link) -> Self {
        Self::Link(link)
    }
}

/// A node's inputs, sorted by port name. A few entries in one allocation beat any map.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Inputs(Vec<(PortName, Input)>);

impl Inputs {
    pub(crate) fn from_sorted(entries: Vec<(PortName, Input)>) -> Self {
        Self(entries)
    }

    /// Whether every input takes its default.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// What `port` holds.
    pub fn get(&self, port: &str) -> Option<&Input> {
        self.0.iter().find(|(name, _)| &**name == port).map(|(_, input)| input)
    }

    /// Fills `port`, or with `None` returns it to its default.
    pub fn set(&mut self, port: PortName, input: Option<Input>) {
        match (self.0.binary_search_by(|(name, _)| name.cmp(&port)), input) {
            (Ok(at), Some(input)) => self.0[at].1 = input,
            (Ok(at), None) => drop(self.0.remove(at)),
            (Err(at), Some(input)) => self.0.insert(at, (port, input)),
            (Err(_), None) => {}
        }
    }

    /// Keeps the inputs for which `keep` is true, and lets it change them.
    pub fn retain(&mut self, mut keep: impl FnMut(&mut Input) -> bool) {
        self.0.retain_mut(|(_, input)| keep(input));
    }

    /// Gives each input the name that `rename` returns for it, or drops it for `None`.
    pub(crate) fn rename(&mut self, rename: impl Fn(&PortName) -> Option<PortName>) {
        for (port, input) in std::mem::take(&mut self.0) {
            rename(&port).into_iter().for_each(|port| self.set(port, Some(input.clone())));
        }
    }

    /// Each port with what it holds.
    #[inline]
    pub fn iter(&self) -> impl Iterator<Item = (&PortName, &Input)> {
        self.0.iter().map(|(port, input)| (port, input))
    }

    /// Each linked port with its source.
    pub fn links(&self) -> impl Iterator<Item = (&PortName, &Link)> {
        self.iter().filter_map(|(port, input)| Some((port, input.link()?)))
    }
}
