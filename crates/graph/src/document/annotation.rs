//! Things on the canvas that are only there for people to read.

use super::{Point, is_default};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// A titled area. The nodes that lie inside it move with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a frame")]
pub struct Frame {
    /// The heading.
    #[serde(default)]
    pub title: String,
    /// The top left corner.
    pub at: Point,
    /// The width and height.
    pub size: Point,
    /// The colour.
    #[serde(default, skip_serializing_if = "is_default")]
    pub tint: Tint,
}

/// A frame's colour, which each theme renders in its own way.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Tint {
    #[default]
    Gray,
    Blue,
    Green,
    Yellow,
    Red,
    Purple,
}

/// A piece of text.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, expecting = "a note")]
pub struct Note {
    /// The top left corner.
    pub at: Point,
    /// The width and height.
    pub size: Point,
    /// What it says.
    #[serde(default)]
    pub text: String,
}
