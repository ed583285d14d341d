//! The command line. Its options are spelt as those of `shadeloom render`.

use std::{path::PathBuf, str::FromStr};

/// Draws a Shadeloom export to a PNG file.
#[derive(clap::Parser)]
pub struct Options {
    /// The `wgsl` export
    pub shader: PathBuf,
    /// The `manifest` export
    pub manifest: PathBuf,
    /// A GLB file, whose first primitive is drawn
    pub mesh: PathBuf,
    /// The picture to write
    #[arg(short, long, default_value = "picture.png")]
    pub output: PathBuf,
    /// The width and height in pixels
    #[arg(long, value_name = "WxH", default_value = "512x512", value_parser = numbers::<u32, 2>)]
    pub size: [u32; 2],
    /// Seconds
    #[arg(long, default_value_t = 0.0, allow_hyphen_values = true)]
    pub time: f32,
    /// Where the camera is; it looks at the origin [default: as in the preview]
    #[arg(long, value_name = "X,Y,Z", value_parser = numbers::<f32, 3>, allow_hyphen_values = true)]
    pub camera: Option<[f32; 3]>,
    /// See this height without perspective
    #[arg(long, value_name = "HEIGHT")]
    pub ortho: Option<f32>,
    /// Turn the object by degrees about X, then Y, then Z
    #[arg(long, value_name = "X,Y,Z", value_parser = numbers::<f32, 3>, allow_hyphen_values = true)]
    pub rotate: Option<[f32; 3]>,
    /// Then move it
    #[arg(long, value_name = "X,Y,Z", value_parser = numbers::<f32, 3>, allow_hyphen_values = true)]
    pub translate: Option<[f32; 3]>,
    /// A linear colour [default: as in the preview]
    #[arg(long, value_name = "R,G,B,A", value_parser = numbers::<f32, 4>)]
    pub background: Option<[f32; 4]>,
    /// Change a parameter: numbers joined by commas, true or false, or an image's path
    #[arg(long, value_name = "NAME=VALUE")]
    pub set: Vec<String>,
}

fn numbers<T: FromStr, const N: usize>(text: &str) -> Result<[T; N], String> {
    let parts: Option<Vec<T>> = text.split([',', 'x']).map(|part| part.parse().ok()).collect();
    parts.and_then(|parts| parts.try_into().ok()).ok_or(format!("expected {N} numbers"))
}
