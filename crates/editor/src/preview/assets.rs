//! Meshes and textures, loaded once and again whenever their files change.

use super::cache::Cache;
use crate::watcher::{self, Stamp};
use eframe::egui::{Color32, ColorImage, Rgba};
use glam::Vec3;
use shadeloom_graph::{AssetPath, Attribute, MeshSource, Texture, store::Bundle};
use shadeloom_media::Mesh;
use shadeloom_media::image::{Image, Texels};
use shadeloom_render::{Error, GpuMesh, GpuTexture, Renderer};
use std::sync::Arc;

pub(crate) struct Model {
    pub(crate) mesh: Mesh,
    pub(crate) sphere: (Vec3, f32),
    uploads: Cache<Vec<Attribute>, Arc<GpuMesh>>,
}

impl Model {
    pub(super) fn upload(
        &self,
        renderer: &Renderer,
        attributes: &[Attribute],
    ) -> Result<Arc<GpuMesh>, Error> {
        self.uploads.get_or_make(attributes.into(), || {
            renderer.checked(|| Arc::new(renderer.mesh(&self.mesh, attributes)))
        })
    }
}

/// A texture, with a small copy for the interface.
#[derive(Clone)]
pub(crate) struct LoadedTexture {
    pub(crate) gpu: GpuTexture,
    pub(crate) swatch: Arc<ColorImage>,
}

pub(super) struct Assets {
    pub(super) renderer: Renderer,
    bundle: Bundle,
    models: Cache<(Option<MeshSource>, Stamp), Arc<Model>>,
    textures: Cache<(Texture, Stamp), LoadedTexture>,
}

fn stamp(path: Option<&AssetPath>) -> Stamp {
    watcher::stamp(path?.on_disk()?)
}

impl Assets {
    pub(super) fn new(renderer: Renderer, bundle: Bundle) -> Self {
        Self { renderer, bundle, models: Cache::new(10), textures: Cache::new(24) }
    }

    pub(super) fn model(&self, source: Option<&MeshSource>) -> Result<Arc<Model>, Error> {
        let path = source.and_then(MeshSource::path);
        self.models.get_or_make((source.cloned(), stamp(path)), || {
            let mesh = shadeloom_render::load_mesh(source, self.bundle)?;
            Ok(Arc::new(Model { sphere: mesh.bounding_sphere(), mesh, uploads: Cache::new(4) }))
        })
    }

    pub(super) fn texture(&self, texture: &Texture) -> Result<LoadedTexture, Error> {
        self.textures.get_or_make((texture.clone(), stamp(texture.path.as_ref())), || {
            let image = shadeloom_render::load_image(texture, self.bundle)?;
            let gpu = self.renderer.checked(|| self.renderer.texture(&image, texture))?;
            Ok(LoadedTexture { gpu, swatch: Arc::new(swatch(&image)) })
        })
    }
}

fn swatch(image: &Image) -> ColorImage {
    const SIDE: usize = 96;
    let [width, height] = image.size.map(|side| side as usize);
    let pixel = |place: usize| {
        let at = 4 * (place / SIDE * height / SIDE * width + place % SIDE * width / SIDE);
        match &image.texels {
            Texels::Bytes(all) => {
                Color32::from_rgba_unmultiplied(all[at], all[at + 1], all[at + 2], all[at + 3])
            }
            Texels::Linear(all) => {
                Rgba::from_rgb(all[at].into(), all[at + 1].into(), all[at + 2].into()).into()
            }
        }
    };
    ColorImage::new([SIDE; 2], (0..SIDE * SIDE).map(pixel).collect())
}
