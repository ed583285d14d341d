//! The library. `NODES=noise,divide` narrows these tests to some categories or types.

mod examples;
mod files;
mod noise;
mod reference;
mod validity;

use shadeloom_graph::library::Role;
use shadeloom_graph::{Library, NodeDef};

fn chosen() -> impl Iterator<Item = &'static NodeDef> {
    let only = std::env::var("NODES").unwrap_or_default();
    Library::builtin().iter().filter(move |def| {
        only.is_empty() || only.split(',').any(|name| name == def.category || name == &*def.ty)
    })
}

#[test]
fn every_node_is_documented_and_has_an_example() {
    let lacks = |def: &&NodeDef| {
        // The others have no values of their own, and are tested with the compiler.
        let has_code =
            matches!(def.role, Role::Function | Role::Constant | Role::Swizzle | Role::Sampler);
        *def.title == *def.ty
            || !def.summary.ends_with('.')
            || (has_code && def.examples.is_empty())
    };
    let lacking: Vec<_> = chosen().filter(lacks).map(|def| &def.ty).collect();
    assert!(lacking.is_empty(), "these need a title, a summary and an example: {lacking:?}");
}
