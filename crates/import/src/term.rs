//! The values that pass through an importer.

use shadeloom_graph::{Input, Link, Type, Value};
use smol_str::SmolStr;
use std::rc::Rc;

/// Numbers, a matrix or a texture: typed in, or on a node's output.
#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Wire {
    pub(crate) input: Input,
    /// What it stands for.
    pub(crate) ty: Type,
    /// What `input` really holds. Most conversions happen on the link, and need no node.
    pub(crate) held: Type,
}

impl Wire {
    pub(crate) fn linked(link: Link, ty: Type) -> Self {
        Self { input: link.into(), ty, held: ty }
    }

    pub(crate) fn constant(&self) -> Option<Value> {
        if let Input::Value(value) = self.input { Some(value) } else { None }
    }
}

impl From<Value> for Wire {
    fn from(value: Value) -> Self {
        Self { input: value.into(), ty: value.ty(), held: value.ty() }
    }
}

/// What an expression in a recipe comes to.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) enum Term {
    /// Something absent. An input that gets it keeps its default.
    #[default]
    Nothing,
    Wire(Wire),
    Text(SmolStr),
    /// Named parts, such as the outputs of a node. As a wire it is its first part.
    Record(Rc<[(SmolStr, Term)]>),
}

impl Term {
    /// A float or a vector, with numbers beyond a float's range brought within it.
    pub(crate) fn numbers(numbers: &[f64]) -> Self {
        let finite = |&number: &f64| (number as f32).clamp(f32::MIN, f32::MAX);
        Value::new(&numbers.iter().map(finite).collect::<Vec<_>>())
            .map_or(Self::Nothing, Self::from)
    }

    pub(crate) fn record<'a>(parts: impl IntoIterator<Item = (&'a str, Self)>) -> Self {
        Self::Record(parts.into_iter().map(|(name, part)| (name.into(), part)).collect())
    }

    pub(crate) fn part(&self, name: &str) -> Option<&Self> {
        let Self::Record(parts) = self else { return None };
        parts.iter().find(|(own, _)| own == name).map(|(_, part)| part)
    }

    /// The record with one part replaced or added.
    pub(crate) fn with_part(&self, name: &str, part: Self) -> Self {
        let mut parts = if let Self::Record(parts) = self { parts.to_vec() } else { Vec::new() };
        match parts.iter_mut().find(|(own, _)| own == name) {
            Some((_, old)) => *old = part,
            None => parts.push((name.into(), part)),
        }
        Self::Record(parts.into())
    }

    pub(crate) fn wire(&self) -> Option<&Wire> {
        match self {
            Self::Wire(wire) => Some(wire),
            Self::Record(parts) => parts.first()?.1.wire(),
            Self::Nothing | Self::Text(_) => None,
        }
    }

    pub(crate) fn constant(&self) -> Option<Value> {
        self.wire()?.constant()
    }

    /// Its first number, if it is known now. An absent setting counts as 0.
    pub(crate) fn number(&self) -> Option<f32> {
        if *self == Self::Nothing { Some(0.0) } else { Some(self.constant()?.numbers()[0]) }
    }

    pub(crate) fn text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// How many components it has, or 0 if it is not numbers.
    pub(crate) fn width(&self) -> usize {
        self.wire().and_then(|wire| wire.ty.width()).unwrap_or(0)
    }
}

impl From<Wire> for Term {
    fn from(wire: Wire) -> Self {
        Self::Wire(wire)
    }
}

impl From<Value> for Term {
    fn from(value: Value) -> Self {
        Self::Wire(value.into())
    }
}

impl From<bool> for Term {
    fn from(on: bool) -> Self {
        Value::from(on).into()
    }
}

impl From<usize> for Term {
    fn from(count: usize) -> Self {
        Value::whole(count as u32).into()
    }
}

impl From<&str> for Term {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}
