//! Meshes, textures and environments, loaded once and again whenever their files change.

use super::cache::Cache;
use crate::watcher::{self, Stamp};
use eframe::egui::{Color32, ColorImage, Rgba};
use glam::{Vec2, Vec3, Vec4};
use shadeloom_graph::{AssetPath, Attribute, Environment, MeshSource, Texture, store::Bundle};
use shadeloom_media::{Mesh, Slices, image::Texels};
use shadeloom_render::{Error, Format, GpuMesh, GpuTexture, Needs, Renderer, Stage};
use std::sync::{Arc, OnceLock};

/// How much is kept of what no graph is using, for an undo or a graph that is opened again.
const MOST_SPARE_BYTES: usize = 128 << 20;

pub(crate) struct Model {
    pub(crate) mesh: Mesh,
    pub(crate) sphere: (Vec3, f32),
    pub(super) bounds: [Vec3; 2],
    /// Tangents are slow to make, so all uploads share them.
    with_tangents: OnceLock<Mesh>,
    uploads: Cache<Vec<Attribute>, GpuMesh>,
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
            renderer.checked(|| (renderer.mesh(mesh, attributes), mesh_bytes(mesh)))
        })
    }
}

/// A texture, with a small copy for the interface.
pub(crate) struct LoadedTexture {
    pub(crate) gpu: GpuTexture,
    pub(crate) swatch: Arc<ColorImage>,
}

pub(super) struct Assets {
    pub(super) renderer: Renderer,
    bundle: Bundle,
    /// Whether every mesh is the quad, and every texture white.
    is_stand_in: bool,
    models: Cache<(Option<MeshSource>, Stamp), Model>,
    textures: Cache<(Texture, Stamp), LoadedTexture>,
    /// These are slow to make, so another device's assets may share them.
    blurred: Arc<Cache<Source, shadeloom_media::Environment>>,
    environments: Cache<Source, GpuTexture>,
    stages: Cache<StageKey, Stage>,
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
            is_stand_in: false,
            models: Cache::new(10, MOST_SPARE_BYTES),
            textures: Cache::new(24, MOST_SPARE_BYTES),
            // Environments are resampled to one small size, so their number is limit enough.
            blurred: Arc::new(Cache::new(4, usize::MAX)),
            environments: Cache::new(8, usize::MAX),
            stages: Cache::new(12, usize::MAX),
        }
    }

    /// Assets for another device, whose draws only make the driver compile.
    pub(super) fn stand_ins(&self, renderer: Renderer) -> Self {
        Self {
            is_stand_in: true,
            blurred: self.blurred.clone(),
            ..Self::new(renderer, self.bundle)
        }
    }

    /// Frees the meshes and textures that have been out of use for longest.
    pub(super) fn trim(&self) {
        self.models.trim();
        self.textures.trim();
    }

    pub(super) fn spare_bytes(&self) -> usize {
        self.models.spare_bytes() + self.textures.spare_bytes()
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
            Ok((self.renderer.checked(set)?, 0))
        })
    }

    fn environment(&self, environment: &Environment) -> Result<GpuTexture, Error> {
        let source = (environment.clone(), stamp(environment.path()));
        let uploaded = self.environments.get_or_make(source.clone(), || {
            let load = || shadeloom_render::load_environment(environment, self.bundle);
            let blurred = self.blurred.get_or_make(source, || load().map(|loaded| (loaded, 0)))?;
            self.renderer.checked(|| (self.renderer.environment(&blurred), 0))
        });
        uploaded.map(Arc::unwrap_or_clone)
    }

    pub(super) fn model(&self, source: Option<&MeshSource>) -> Result<Arc<Model>, Error> {
        let source = source.filter(|_| !self.is_stand_in);
        let path = source.and_then(MeshSource::path);
        self.models.get_or_make((source.cloned(), stamp(path)), || {
            let mesh = shadeloom_render::load_mesh(source, self.bundle)?;
            let (sphere, bounds) = (mesh.bounding_sphere(), mesh.bounds());
            // With its tangents and an upload, it is there three times.
            let (bytes, uploads) = (3 * mesh_bytes(&mesh), Cache::new(4, MOST_SPARE_BYTES / 2));
            Ok((Model { sphere, bounds, mesh, with_tangents: OnceLock::new(), uploads }, bytes))
        })
    }

    pub(super) fn texture(&self, texture: &Texture) -> Result<Arc<LoadedTexture>, Error> {
        let path = texture.path.clone().filter(|_| !self.is_stand_in);
        let texture = &Texture { path, ..texture.clone() };
        self.textures.get_or_make((texture.clone(), stamp(texture.path.as_ref())), || {
            let image = shadeloom_render::load_image(texture, self.bundle)?;
            let gpu = self.renderer.checked(|| self.renderer.texture(&image, texture))?;
            let bytes = image.texels.bytes().len();
            // Mip levels add a third.
            Ok((LoadedTexture { gpu, swatch: Arc::new(swatch(&image)) }, bytes + bytes / 3))
        })
    }
}

fn mesh_bytes(mesh: &Mesh) -> usize {
    let Mesh { positions, normals, tangents, colors, uvs, triangles } = mesh;
    size_of::<Vec3>() * (positions.len() + normals.len())
        + size_of::<Vec4>() * (tangents.len() + colors.len())
        + size_of::<Vec2>() * uvs.iter().map(Vec::len).sum::<usize>()
        + size_of_val(&triangles[..])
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
            Texels::Words(all) => {
                let [r, g, b] = [0, 1, 2].map(|part| f32::from(all[at + part]) / 65535.0);
                Rgba::from_rgb(r, g, b).into()
            }
            Texels::Linear(all) => {
                Rgba::from_rgb(all[at].into(), all[at + 1].into(), all[at + 2].into()).into()
            }
        }
    };
    ColorImage::new([SIDE; 2], (0..SIDE * SIDE).map(pixel).collect())
}
