//! The `html` target: one page that shows the material through WebGPU.
//!
//! The page's scripts are the same for every graph. They draw a [`Show`], which is JSON.

mod pack;
mod page;
mod show;

use crate::{Error, Export, Files, Options};
use shadeloom_codegen::Groups;
use show::Show;

pub(crate) fn files(export: Export) -> Result<Files, Error> {
    // The page is the only host, and a browser may have no more than four groups.
    let options = &Options { groups: Groups::default(), ..export.options.clone() };
    let show = Show::new(Export { options, ..export })?;
    let title = match export.graph.name.trim() {
        "" => export.name().to_string(),
        name => name.into(),
    };
    Ok(Files::one(page::write(&title, &export.graph.description, &show)))
}
