//! Loads the meshes and images that a graph names.

use crate::Error;
use glam::Vec3;
use shadeloom_graph::{ColorSpace, Environment, MeshSource, Texture, TextureKind, store::Bundle};
use shadeloom_media::{Image, Mesh, Slices, cube::Panorama, mesh::Builtin, skies};

fn failed<E: ToString>(kind: &str, name: &impl std::fmt::Display) -> impl Fn(E) -> Error {
    let what = format!("{kind} {name}");
    move |cause| Error::Asset { what: what.clone(), cause: cause.to_string() }
}

/// Generates or reads a mesh. With no source, it is the quad.
pub fn load_mesh(source: Option<&MeshSource>, bundle: Bundle) -> Result<Mesh, Error> {
    match source {
        None => Ok(Builtin::default().generate()),
        Some(MeshSource::Builtin(text)) => {
            Ok(text.parse::<Builtin>().map_err(failed("mesh", text))?.generate())
        }
        Some(MeshSource::File(path)) => {
            let bytes = bundle.read(path).map_err(failed("mesh", path))?;
            let read_sibling = |relative: &str| bundle.read(&path.sibling(relative));
            Mesh::decode(path.file_name(), &bytes, read_sibling).map_err(failed("mesh", path))
        }
    }
}

/// Reads a texture's image, and cuts it up as its kind needs. With no path, it is white.
pub fn load_image(texture: &Texture, bundle: Bundle) -> Result<Slices, Error> {
    let Some(path) = &texture.path else {
        return Ok(Slices::white(if texture.kind == TextureKind::Cube { 6 } else { 1 }));
    };
    let bytes = bundle.read(path).map_err(failed("texture", path))?;
    let is_srgb = texture.color_space == ColorSpace::Srgb;
    let cut = |image: Image| match texture.kind {
        TextureKind::Flat => Ok(image.into()),
        TextureKind::Array => image.layers(texture.grid),
        TextureKind::Volume => image.volume(texture.grid),
        TextureKind::Cube => Ok(Panorama::new(&image, is_srgb)?.cube()),
    };
    Image::decode(&bytes, is_srgb).and_then(cut).map_err(failed("texture", path))
}

/// Paints or reads an environment, and blurs it for each roughness.
pub fn load_environment(
    source: &Environment,
    bundle: Bundle,
) -> Result<shadeloom_media::Environment, Error> {
    use shadeloom_media::Environment as Blurred;
    let sky: fn(Vec3, Vec3) -> Vec3 = match source {
        Environment::Studio => skies::studio,
        Environment::Day => skies::day,
        Environment::Sunset => skies::sunset,
        Environment::Night => skies::night,
        Environment::White => return Ok(Blurred::uniform(Vec3::ONE)),
        Environment::File(path) => {
            let bytes = bundle.read(path).map_err(failed("environment", path))?;
            let blur = |image| Ok(Blurred::from_panorama(&Panorama::new(&image, true)?));
            return Image::decode(&bytes, true).and_then(blur).map_err(failed("environment", path));
        }
    };
    let sun = Vec3::from(source.sun().direction);
    Ok(Blurred::from_fn(|toward| sky(toward, sun)))
}
