//! The ports that users give to subgraphs and loops.

use crate::{PortName, Suggestion, Type};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::fmt;

/// An input or output of a subgraph, or a value that a loop carries.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a port")]
pub struct Port {
    /// Any text without a dot.
    pub name: PortName,
    /// What it carries.
    #[serde(rename = "type")]
    pub kind: PortKind,
    /// The ends of its slider.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub range: Option<[f32; 2]>,
}

impl Port {
    /// A port for wires of type `ty`.
    pub fn new(name: PortName, ty: Type) -> Self {
        Self { name, kind: PortKind::Plain(ty), range: None }
    }
}

/// What a [`Port`] carries.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum PortKind {
    /// Values of this type.
    Plain(Type),
    /// A `vec4` that is edited as a colour.
    Color,
}

impl PortKind {
    /// All the kinds.
    pub fn all() -> impl Iterator<Item = Self> {
        let (values, others) = const { &Type::IN_CODE }.split_at(5);
        let plain = |types: &'static [Type]| types.iter().copied().map(Self::Plain);
        plain(values).chain([Self::Color]).chain(plain(others))
    }

    /// What its wires carry.
    pub fn ty(self) -> Type {
        match self {
            Self::Plain(ty) => ty,
            Self::Color => Type::Vec4,
        }
    }
}

impl fmt::Display for PortKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::Color { f.pad("color") } else { self.ty().fmt(f) }
    }
}

impl From<PortKind> for String {
    fn from(kind: PortKind) -> Self {
        kind.to_string()
    }
}

impl TryFrom<String> for PortKind {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        Self::all().find(|kind| kind.to_string() == text).ok_or_else(|| {
            let known: Vec<String> = Self::all().map(String::from).collect();
            let suggestion = Suggestion::new(&text, known.iter().map(String::as_str));
            format!("a port cannot have the type {text:?}{suggestion}")
        })
    }
}
