//! Meshes, textures and environments, loaded once and again whenever their files change.

use super::cache::Cache;
use crate::watcher::{self, Stamp};
use eframe::egui::{Color32, ColorImage, Rgba};
use glam::Vec3;
use shadeloom_graph::{AssetPath, Attribute, Environment, MeshSource, Texture, store::Bundle};
use shadeloom_media::{Mesh, Slices, image::Texels};
use shadeloom_render::{Error, Format, GpuMesh, GpuTexture, Needs, Renderer, Stage};
use std::sync::{Arc, OnceLock};

pub(crate) struct Model {
    pub(crate) mesh: Mesh,
    pub(crate) sphere: (Vec3, f32),
    pub(super) bounds: [Vec3; 2],
    /// Tangents are slow to make, so all uploads share them.
    with_tangents: OnceLock<Mesh>,
    uploads: Cache<Vec<Attribute>, Arc<GpuMesh>>,
}

impl Model {
    pub(super) fn upload(
        &self,
        renderer: &Renderer,
        attributes: &[Attribute],
    ) -> Result<Arc<GpuMesh>, Error> {
        self.uploads.get_or_make(attributes.into(), || {
            let mesh = match attributes.contains(&Attribute::Tangent) {
                true => self.with_tangents.get_or_init(|| self.mesh.with_tangents().into_owned()),
                false => &self.mesh,
            };
            renderer.checked(|| Arc::new(renderer.mesh(mesh, attributes)))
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
    /// These are slow to make, so another device's assets may share them.
    blurred: Arc<Cache<Source, Arc<shadeloom_media::Environment>>>,
    environments: Cache<Source, GpuTexture>,
    stages: Cache<StageKey, Arc<Stage>>,
}

type Source = (Environment, Stamp);
type StageKey = (Needs, Option<GpuTexture>, [Vec3; 2]);

fn stamp(path: Option<&AssetPath>) -> Stamp {
    watcher::stamp(path?.on_disk()?)
}

impl Assets {
    pub(super) fn new(renderer: Renderer, bundle: Bundle) -> Self {
        Self {
            renderer,
            bundle,
            models: Cache::new(10),
            textures: Cache::new(24),
            blurred: Arc::new(Cache::new(4)),
            environments: Cache::new(8),
            stages: Cache::new(12),
        }
    }

    /// The same assets for another device.
    pub(super) fn for_device(&self, renderer: Renderer) -> Self {
        Self { blurred: self.blurred.clone(), ..Self::new(renderer, self.bundle) }
    }

    pub(super) fn stage(
        &self,
        needs: Needs,
        environment: &Environment,
        bounds: [Vec3; 2],
    ) -> Result<Arc<Stage>, Error> {
        let environment = needs.environment().then(|| self.environment(environment)).transpose()?;
        self.stages.get_or_make((needs, environment.clone(), bounds), || {
            let set = || self.renderer.stage(needs, environment, bounds, Format::Multisampled);
            self.renderer.checked(set).map(Arc::new)
        })
    }

    fn environment(&self, environment: &Environment) -> Result<GpuTexture, Error> {
        let source = (environment.clone(), stamp(environment.path()));
        self.environments.get_or_make(source.clone(), || {
            let load =
                || shadeloom_render::load_environment(environment, self.bundle).map(Arc::new);
            let blurred = self.blurred.get_or_make(source, load)?;
            self.renderer.checked(|| self.renderer.environment(&blurred))
        })
    }

    pub(super) fn model(&self, source: Option<&MeshSource>) -> Result<Arc<Model>, Error> {
        let path = source.and_then(MeshSource::path);
        self.models.get_or_make((source.cloned(), stamp(path)), || {
            let mesh = shadeloom_render::load_mesh(source, self.bundle)?;
            let (sphere, bounds) = (mesh.bounding_sphere(), mesh.bounds());
            Ok(Arc::new(Model {
                sphere,
                bounds,
                mesh,
                with_tangents: OnceLock::new(),
                uploads: Cache::new(4),
            }))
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

/// The first slice, made small.
fn swatch(image: &Slices) -> ColorImage {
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
