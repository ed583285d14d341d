//! Loads the meshes and images that a graph names.

use crate::Error;
use shadeloom_graph::{ColorSpace, MeshSource, Texture, store::Bundle};
use shadeloom_media::{Image, Mesh, mesh::Builtin};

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

/// Reads a texture's image. With no path, it is white.
pub fn load_image(texture: &Texture, bundle: Bundle) -> Result<Image, Error> {
    let Some(path) = &texture.path else { return Ok(Image::white()) };
    let bytes = bundle.read(path).map_err(failed("texture", path))?;
    Image::decode(&bytes, texture.color_space == ColorSpace::Srgb).map_err(failed("texture", path))
}
