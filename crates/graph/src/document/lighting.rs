//! The light that a preview is seen in. A host has its own, so none of this is in the shader.

use super::{AssetPath, is_default};
use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de::Error};
use std::fmt;

/// The environment, the sun and the fog, and how light becomes colour.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = "lighting settings")]
pub struct Lighting {
    /// The light from all around.
    #[serde(skip_serializing_if = "is_default")]
    pub environment: Environment,
    /// What its light is multiplied by.
    #[serde(skip_serializing_if = "is_one", deserialize_with = "amount")]
    pub environment_strength: f32,
    /// Its turn about +Y, in radians.
    #[serde(skip_serializing_if = "is_default")]
    pub environment_turn: f32,
    /// Whether it is seen in place of the background.
    #[serde(skip_serializing_if = "is_default")]
    pub show_environment: bool,
    /// A vector toward the sun, in place of the environment's own.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "direction")]
    pub sun_direction: Option<[f32; 3]>,
    /// The sun's linear colour, likewise.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub sun_color: Option<[f32; 3]>,
    /// What that colour is multiplied by, likewise.
    #[serde(skip_serializing_if = "Option::is_none", deserialize_with = "some_amount")]
    pub sun_strength: Option<f32>,
    /// How many times the light of lit surfaces is doubled.
    #[serde(skip_serializing_if = "is_default")]
    pub exposure: f32,
    /// How that light is brought into the screen's range.
    #[serde(skip_serializing_if = "is_default")]
    pub tone_mapping: ToneMapping,
    /// The fog's linear colour.
    #[serde(skip_serializing_if = "is_usual_fog")]
    pub fog_color: [f32; 3],
    /// At a distance d, the fog hides `1 - exp(-density d)`.
    #[serde(skip_serializing_if = "is_default", deserialize_with = "amount")]
    pub fog_density: f32,
}

const FOG_COLOR: [f32; 3] = [0.4, 0.45, 0.5];

impl Default for Lighting {
    fn default() -> Self {
        Self {
            environment: Environment::default(),
            environment_strength: 1.0,
            environment_turn: 0.0,
            show_environment: false,
            sun_direction: None,
            sun_color: None,
            sun_strength: None,
            exposure: 0.0,
            tone_mapping: ToneMapping::default(),
            fog_color: FOG_COLOR,
            fog_density: 0.0,
        }
    }
}

impl Lighting {
    /// The environment's sun, turned with it, but for whatever has been set.
    pub fn sun(&self) -> Sun {
        let Sun { direction: [x, y, z], color, strength } = self.environment.sun();
        let (sin, cos) = self.environment_turn.sin_cos();
        Sun {
            direction: self.sun_direction.unwrap_or([x * cos + z * sin, y, z * cos - x * sin]),
            color: self.sun_color.unwrap_or(color),
            strength: self.sun_strength.unwrap_or(strength),
        }
    }
}

/// A light that is infinitely far away.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sun {
    /// A vector toward it, of any length.
    pub direction: [f32; 3],
    /// Its linear colour.
    pub color: [f32; 3],
    /// How bright a white matt surface is when it faces the sun.
    pub strength: f32,
}

/// The light from all around.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub enum Environment {
    /// A grey room with soft boxes.
    #[default]
    Studio,
    /// A blue sky.
    Day,
    /// A low orange sun.
    Sunset,
    /// Moonlight.
    Night,
    /// 1 in every direction.
    White,
    /// An image of the view all round.
    File(AssetPath),
}

impl Environment {
    /// All but files.
    pub const BUILT_IN: [Self; 5] =
        [Self::Studio, Self::Day, Self::Sunset, Self::Night, Self::White];

    /// The file, unless it is built in.
    pub fn path(&self) -> Option<&AssetPath> {
        match self {
            Self::File(path) => Some(path),
            _ => None,
        }
    }

    /// The sun that belongs to it. A photograph has its own in the picture, so this one is off.
    pub fn sun(&self) -> Sun {
        let (direction, color, strength) = match self {
            Self::Studio => ([-0.4, 0.65, 0.65], [1.0; 3], 0.35),
            Self::Day => ([-0.45, 0.7, 0.55], [1.0, 0.93, 0.8], 0.9),
            Self::Sunset => ([-0.85, 0.2, 0.5], [1.0, 0.55, 0.25], 0.9),
            Self::Night => ([-0.6, 0.6, 0.5], [0.55, 0.7, 1.0], 0.35),
            Self::White | Self::File(_) => ([-0.4, 0.65, 0.65], [1.0; 3], 0.0),
        };
        Sun { direction, color, strength }
    }
}

impl fmt::Display for Environment {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Studio => "studio",
            Self::Day => "day",
            Self::Sunset => "sunset",
            Self::Night => "night",
            Self::White => "white",
            Self::File(path) => path.as_str(),
        })
    }
}

impl TryFrom<String> for Environment {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        if text.contains(['.', '/', '\\']) {
            return Ok(Self::File(text.into()));
        }
        Self::BUILT_IN.into_iter().find(|one| one.to_string() == text).ok_or_else(|| {
            let known = Self::BUILT_IN.map(String::from).join(", ");
            format!("{text:?} is not a built-in environment ({known}), nor an image's path")
        })
    }
}

impl From<Environment> for String {
    fn from(environment: Environment) -> Self {
        environment.to_string()
    }
}

/// How light is brought into the screen's range.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ToneMapping {
    /// Khronos PBR Neutral, which keeps base colours and rolls highlights off to white.
    #[default]
    Neutral,
    /// It is left as it is, to be clipped.
    None,
}

fn is_one(number: &f32) -> bool {
    *number == 1.0
}

fn is_usual_fog(color: &[f32; 3]) -> bool {
    *color == FOG_COLOR
}

fn amount<'de, D: Deserializer<'de>>(from: D) -> Result<f32, D::Error> {
    Some(f32::deserialize(from)?)
        .filter(|&number| number >= 0.0)
        .ok_or_else(|| Error::custom("a strength or a density cannot be negative"))
}

fn some_amount<'de, D: Deserializer<'de>>(from: D) -> Result<Option<f32>, D::Error> {
    amount(from).map(Some)
}

fn direction<'de, D: Deserializer<'de>>(from: D) -> Result<Option<[f32; 3]>, D::Error> {
    match <[f32; 3]>::deserialize(from)? {
        [0.0, 0.0, 0.0] => Err(Error::custom("`sun_direction` cannot be zero")),
        vector => Ok(Some(vector)),
    }
}
