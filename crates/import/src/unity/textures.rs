//! Texture parameters, from the assets that a graph refers to.

use super::project::{Asset, Project, Settings};
use shadeloom_graph::store::Swatch;
use shadeloom_graph::{ColorSpace, Filter, Texture, TextureKind, Type, Wrap};
use std::path::Path;

/// The `swizzle` that leaves a texture as it is: a byte for each channel, from the lowest.
const RGBA_ORDER: u32 = 0x0302_0100;

/// A texture as Unity would bind it.
pub(super) struct Found {
    pub(super) texture: Texture,
    pub(super) is_normal_map: bool,
    /// Its file's name without the extension.
    pub(super) name: Option<String>,
    /// Why it has no image, although the graph names one.
    pub(super) lack: Option<String>,
    pub(super) warnings: Vec<String>,
}

/// The asset `guid`, or if there is none, Unity's default of the type that `m_DefaultType` numbers.
pub(super) fn find(project: &Project, guid: Option<&str>, ty: Type, default_type: i64) -> Found {
    let mut texture = Texture::white(ty).unwrap_or_default();
    let (swatch, color_space) = match (texture.kind, default_type) {
        (TextureKind::Cube, _) => (Some(Swatch::GrayCube), ColorSpace::Srgb),
        (TextureKind::Flat, 1) => (Some(Swatch::Black), ColorSpace::Srgb),
        (TextureKind::Flat, 2) => (Some(Swatch::Gray), ColorSpace::Srgb),
        (TextureKind::Flat, 3) => (Some(Swatch::FlatNormal), ColorSpace::Linear),
        (TextureKind::Flat, 4) => (Some(Swatch::Gray), ColorSpace::Linear),
        (TextureKind::Flat, 5) => (Some(Swatch::Red), ColorSpace::Srgb),
        _ => (None, ColorSpace::Srgb),
    };
    (texture.path, texture.color_space) = (swatch.map(Swatch::path), color_space);
    let is_normal_map = swatch == Some(Swatch::FlatNormal);
    let mut found = Found { texture, is_normal_map, name: None, lack: None, warnings: Vec::new() };
    let Some(guid) = guid else { return found };
    let asset = project.find(guid);
    found.warnings.extend(asset.and_then(Asset::doubt));
    let path = asset.map(|asset| asset.path.as_path());
    found.name = path.and_then(Path::file_stem).map(|stem| stem.to_string_lossy().into());
    let cause = match path.map(|path| (path, crate::image::check(path))) {
        Some((path, Ok(()))) => {
            found.take(path);
            return found;
        }
        Some((path, Err(cause))) => format!("{} cannot be used ({cause})", path.display()),
        None => format!("its image (GUID {guid}) was not found under {}", project.root().display()),
    };
    let default = match swatch {
        None => "white",
        Some(Swatch::Black) => "black",
        Some(Swatch::Gray | Swatch::GrayCube) => "grey",
        Some(Swatch::FlatNormal) => "a flat normal",
        Some(Swatch::Red) => "red",
    };
    found.lack = Some(format!("{cause}, so it keeps Unity's default, {default}"));
    found
}

impl Found {
    /// Uses the image at `path`, as its `.meta` file says.
    fn take(&mut self, path: &Path) {
        let (meta, texture) = (Settings::of(path), &mut self.texture);
        let mut warn = |message: &str| self.warnings.push(message.into());
        texture.path = Some(path.into());
        self.is_normal_map = meta.get("textureType") == Some(1);
        let is_single_channel = meta.get("textureType") == Some(10);
        let is_data = self.is_normal_map || is_single_channel || meta.get("sRGBTexture") == Some(0);
        texture.color_space = if is_data { ColorSpace::Linear } else { ColorSpace::Srgb };
        texture.filter = match meta.get("filterMode") {
            Some(0) => Filter::Nearest,
            Some(2) => Filter::Linear,
            _ => Filter::Bilinear,
        };
        if let Some(most @ 2..=16) = meta.get("aniso").filter(|_| texture.filter != Filter::Nearest)
        {
            (texture.filter, texture.anisotropy) = (Filter::Linear, most as u8);
        }
        let [across, up] =
            ["wrapU", "wrapV"].map(|axis| meta.get(axis).or(meta.get("wrapMode")).unwrap_or(0));
        texture.wrap = match across {
            0 => Wrap::Repeat,
            1 => Wrap::Clamp,
            _ => Wrap::Mirror,
        };
        if across != up || across > 2 {
            warn(
                "its image wraps in a way that we lack (differently on each axis, or mirrored once), so the nearest is used",
            );
        }
        if texture.kind.has_grid() {
            texture.grid = Some(
                ["flipbookColumns", "flipbookRows"]
                    .map(|count| meta.get(count).unwrap_or(1).max(1)),
            );
        }
        if self.is_normal_map && meta.get("convertToNormalMap") == Some(1) {
            warn(
                "Unity makes a normal map from its image's grey levels; use Normal from Texture for that",
            );
        }
        let may_have_alpha = !self.is_normal_map && !crate::has_extension(path, &["jpg", "jpeg"]);
        match meta.get("alphaUsage") {
            Some(0) if may_have_alpha => {
                warn("Unity ignores any alpha in its image, and here that counts")
            }
            Some(2) => warn(
                "Unity makes its alpha from its image's grey levels, and here it has the file's own",
            ),
            _ => {}
        }
        if self.is_normal_map && meta.get("flipGreenChannel") == Some(1) {
            warn("Unity inverts its image's green, and here its bumps lean the other way along V");
        }
        if is_single_channel || meta.get("swizzle").is_some_and(|order| order != RGBA_ORDER) {
            warn("Unity picks or reorders its image's channels, and here they are as in the file");
        }
    }
}
