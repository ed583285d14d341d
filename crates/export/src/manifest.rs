//! The `manifest` target.

use crate::{Error, Export, Files};
use shadeloom_codegen::manifest::{self, Manifest};
use std::path::Path;

pub(crate) fn files(export: Export) -> Result<Files, Error> {
    let (shader, module) = export.shader()?;
    let folder = export.destination.and_then(Path::parent).filter(|path| *path != Path::new(""));
    let locate = |asset: &_| manifest::uri(asset, folder.unwrap_or(Path::new(".")), export.bundle);
    let manifest = Manifest::new(&shader, &module, export.graph, locate)
        .map_err(|unreadable| Error::Input(format!("texture {unreadable}")))?;
    Ok(Files::one(manifest.to_json()))
}
