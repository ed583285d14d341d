//! Values that a host can change without recompiling.

use super::AssetPath;
use crate::{Type, Value};
use serde::{Deserialize, Serialize};
use std::fmt;

/// A parameter with its default.
#[derive(Clone, Debug, PartialEq)]
pub enum Parameter {
    /// Numbers or a boolean, held in the material's uniform buffer.
    Value {
        /// The default, whose type is the parameter's.
        default: Value,
        /// Whether it is a `vec4` that is edited as a colour.
        is_color: bool,
        /// The ends of its slider. Values outside them are allowed.
        range: Option<[f32; 2]>,
    },
    /// An image and its sampler.
    Texture(Texture),
}

impl Parameter {
    /// A parameter whose default is zero, false or white.
    pub fn new(kind: ParameterKind) -> Self {
        let is_color = kind == ParameterKind::Color;
        match kind {
            ParameterKind::Texture => Self::Texture(Texture::default()),
            _ => {
                let default = Value::from(is_color).convert(kind.ty());
                Self::Value { default, is_color, range: None }
            }
        }
    }

    /// The kind, as files name it.
    pub fn kind(&self) -> ParameterKind {
        match self {
            Self::Texture(_) => ParameterKind::Texture,
            Self::Value { is_color: true, .. } => ParameterKind::Color,
            Self::Value { default, .. } => match default.ty() {
                Type::Bool => ParameterKind::Bool,
                Type::Vec2 => ParameterKind::Vec2,
                Type::Vec3 => ParameterKind::Vec3,
                Type::Vec4 => ParameterKind::Vec4,
                _ => ParameterKind::Float,
            },
        }
    }

    /// Sets the default. One number fills a vector and three make an opaque colour; any other
    /// count is taken for a mistake.
    pub fn set_default(&mut self, value: Value) -> Result<(), String> {
        let kind = self.kind();
        let Self::Value { default, is_color, .. } = self else {
            return Err("a texture takes the path of an image".into());
        };
        let (given, wanted) = (value.numbers().len(), default.numbers().len());
        *default = match given {
            1 | 3 if *is_color => value.convert(Type::Vec3).convert(Type::Vec4),
            _ if given == 1 || given == wanted => value.convert(default.ty()),
            _ if wanted == 1 => return Err(format!("a {kind} takes one value, not {given}")),
            _ => return Err(format!("a {kind} takes {wanted} numbers, not {given}")),
        };
        Ok(())
    }
}

/// The kinds of parameter.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[expect(missing_docs, reason = "the names say it all")]
pub enum ParameterKind {
    Float,
    Vec2,
    Vec3,
    Vec4,
    Color,
    Bool,
    Texture,
}

impl ParameterKind {
    /// All the kinds.
    pub const ALL: [Self; 7] =
        [Self::Float, Self::Vec2, Self::Vec3, Self::Vec4, Self::Color, Self::Bool, Self::Texture];

    /// A name for a new parameter of this kind.
    pub fn usual_name(self) -> &'static str {
        match self {
            Self::Float => "amount",
            Self::Vec2 | Self::Vec3 | Self::Vec4 => "vector",
            Self::Color => "color",
            Self::Bool => "enabled",
            Self::Texture => "texture",
        }
    }

    /// What the parameter's wires carry.
    pub fn ty(self) -> Type {
        match self {
            Self::Float => Type::Float,
            Self::Vec2 => Type::Vec2,
            Self::Vec3 => Type::Vec3,
            Self::Vec4 | Self::Color => Type::Vec4,
            Self::Bool => Type::Bool,
            Self::Texture => Type::Texture,
        }
    }
}

impl fmt::Display for ParameterKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if *self == Self::Color { f.pad("color") } else { self.ty().fmt(f) }
    }
}

/// An image and how it is read.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Texture {
    /// The default image. Without one, the texture is white.
    pub path: Option<AssetPath>,
    /// How the image's numbers are meant.
    pub color_space: ColorSpace,
    /// How texels are mixed.
    pub filter: Filter,
    /// What lies outside UV 0..1.
    pub wrap: Wrap,
}

/// How an image's numbers are meant.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum ColorSpace {
    /// Colours, decoded to linear on reading.
    #[default]
    Srgb,
    /// Data, read as it is.
    Linear,
}

/// How texels are mixed.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Filter {
    /// Smoothly, and between mip levels too.
    #[default]
    Linear,
    /// Not at all, as in pixel art.
    Nearest,
}

/// What a texture shows outside UV 0..1.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Wrap {
    /// The image again.
    #[default]
    Repeat,
    /// The nearest edge.
    Clamp,
    /// The image again, flipped each time.
    Mirror,
}
