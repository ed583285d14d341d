//! The importer of MaterialX documents.

mod corpus;
mod documents;
mod faults;
mod materials;
mod nodes;

use crate::support::*;
use shadeloom_import::{Error, Imported, Importer};
use std::path::Path;

/// A document of today's version. Single quotes do for XML's attributes.
fn document(body: &str) -> String {
    format!("<materialx version='1.39'>\n{body}\n</materialx>")
}

/// A node, with inputs written `name:type=value`, or `name:type<node` for a link, between `;`s.
fn node(tag: &str, name: &str, ty: &str, inputs: &str) -> String {
    let input = |text: &str| {
        let (name, rest) = text.trim().split_once(':').unwrap();
        let (ty, value) = rest.split_once(['=', '<']).unwrap();
        let how = if rest[ty.len()..].starts_with('<') { "nodename" } else { "value" };
        format!("<input name='{name}' type='{ty}' {how}='{value}'/>")
    };
    let inputs: String = inputs.split(';').filter(|text| !text.is_empty()).map(input).collect();
    format!("<{tag} name='{name}' type='{ty}'>{inputs}</{tag}>")
}

/// Imports `text` as `it.mtlx` in `folder`. With `MATERIALX_SEEDS`, it also becomes a fuzzer's seed.
fn import_in(folder: &Path, text: &str, element: Option<&str>) -> Result<Imported, Error> {
    if let Some(seeds) = std::env::var_os("MATERIALX_SEEDS").filter(|_| text.len() < 10_000) {
        let hash = text.bytes().fold(0u32, |hash, byte| hash.wrapping_mul(31) ^ u32::from(byte));
        std::fs::write(Path::new(&seeds).join(hash.to_string()), text).unwrap();
    }
    std::fs::write(folder.join("it.mtlx"), text).unwrap();
    let mut importer = Importer::default();
    importer.element = element.map(Into::into);
    importer.import(&folder.join("it.mtlx"))
}

fn try_import(text: &str) -> Result<Imported, Error> {
    import_in(tempfile::tempdir().unwrap().path(), text, None)
}

fn import(body: &str) -> Imported {
    try_import(&document(body)).unwrap()
}

fn messages(imported: &Imported) -> Vec<String> {
    imported.remarks.iter().map(|remark| remark.message.clone()).collect()
}

/// Checks that there is nothing to report, and the colour at UV (0.3, 0.9), as MaterialX counts it.
#[track_caller]
fn assert_gives(imported: &Imported, expected: [f32; 3]) {
    assert_eq!(messages(imported), [""; 0]);
    assert_near(&color_of(&imported.graph), &expected);
}
