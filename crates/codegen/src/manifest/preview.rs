//! The scene that a graph was made in, as a hint.

use serde::{Deserialize, Serialize};
use shadeloom_graph::{AssetPath, Lighting, MeshSource, Sun, ToneMapping};

/// The scene that shows a material at its best.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Preview {
    /// The mesh, unless its file is missing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub mesh: Option<Source>,
    /// The camera's position, if the graph has one. It looks at the origin.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub camera: Option<[f32; 3]>,
    /// The background as linear RGBA, if the graph has one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub background: Option<[f32; 4]>,
    /// The light from all around, unless its file is missing.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub environment: Option<Source>,
    /// Whether that is seen in place of the background.
    pub show_environment: bool,
    /// The values for the binding whose role is [`Lighting`](super::Role::Lighting).
    pub lighting: HostLighting,
}

/// Where a mesh or an environment comes from.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Source {
    /// One of Shadeloom's own, as the command line names it.
    BuiltIn(String),
    /// A file.
    Uri(String),
}

/// The shader's struct of this name, member for member.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct HostLighting {
    /// The unit vector toward the sun.
    pub light_direction: [f32; 3],
    /// A factor for lit surfaces.
    pub exposure: f32,
    /// The sun's irradiance over π.
    pub light_color: [f32; 3],
    /// 1 for Khronos PBR Neutral, 0 for none.
    pub tone_mapping: f32,
    /// The fog's linear colour.
    pub fog_color: [f32; 3],
    /// At a distance d, the fog hides `1 - exp(-density d)`.
    pub fog_density: f32,
    /// The cosine and sine of the environment's turn about +Y.
    pub environment_turn: [f32; 2],
    /// A factor for the environment.
    pub environment_strength: f32,
}

impl From<&Lighting> for HostLighting {
    fn from(lighting: &Lighting) -> Self {
        let Sun { direction, color, strength } = lighting.sun();
        let length = direction.iter().map(|&part| f64::from(part).powi(2)).sum::<f64>().sqrt();
        let (sin, cos) = lighting.environment_turn.sin_cos();
        Self {
            light_direction: match length.is_normal() {
                true => direction.map(|part| (f64::from(part) / length) as f32),
                false => [0.0, 1.0, 0.0],
            },
            exposure: lighting.exposure.min(64.0).exp2(),
            // JSON has no infinity.
            light_color: color.map(|part| (part * strength).clamp(f32::MIN, f32::MAX)),
            tone_mapping: (lighting.tone_mapping != ToneMapping::None).into(),
            fog_color: lighting.fog_color,
            fog_density: lighting.fog_density,
            environment_turn: [cos, sin],
            environment_strength: lighting.environment_strength,
        }
    }
}

impl Preview {
    pub(super) fn new(
        preview: &shadeloom_graph::Preview,
        mut locate: impl FnMut(&AssetPath) -> Option<String>,
    ) -> Self {
        let lighting = &preview.lighting;
        Self {
            mesh: match &preview.mesh {
                None => Some(Source::BuiltIn("quad".into())),
                Some(MeshSource::Builtin(text)) => Some(Source::BuiltIn(text.clone())),
                Some(MeshSource::File(path)) => locate(path).map(Source::Uri),
            },
            camera: preview.camera.filter(|&position| position != [0.0; 3]),
            background: preview.background,
            environment: match lighting.environment.path() {
                None => Some(Source::BuiltIn(lighting.environment.to_string())),
                Some(path) => locate(path).map(Source::Uri),
            },
            show_environment: lighting.show_environment,
            lighting: lighting.into(),
        }
    }
}
