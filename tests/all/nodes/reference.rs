//! Writes the node reference from the library. `INSTA_UPDATE=always scripts/test reference` renews it.

use crate::support::in_project;
use shadeloom_graph::library::{InputDefault, PortType, SettingDef};
use shadeloom_graph::{IndexMap, Library, NodeDef};
use std::collections::BTreeMap;
use std::fmt::Write;

const GENERATED: &str = "<!-- Generated from the node files; `INSTA_UPDATE=always scripts/test reference` renews it. -->\n";

fn cell(text: &str) -> String {
    text.replace('|', "\\|").replace('*', "\\*").replace('<', "&lt;")
}

fn type_name(ty: PortType) -> String {
    if let PortType::Fixed(ty) = ty { ty.to_string() } else { "T".into() }
}

fn values(setting: &SettingDef) -> String {
    match &setting.range {
        Some(range) => format!("{} to {}", range.start(), range.end()),
        None => setting
            .choices
            .iter()
            .map(|choice| format!("`{choice}`"))
            .collect::<Vec<_>>()
            .join(", "),
    }
}

fn entry(def: &NodeDef) -> String {
    let mut text = format!("\n## {}\n\n**{}.** {}\n", def.ty, def.title, cell(&def.summary));
    let settings = def.settings.iter().map(|setting| {
        let default = if setting.default.is_empty() {
            String::new()
        } else {
            format!("`{}`", setting.default)
        };
        ["setting".into(), format!("`{}`", setting.name), String::new(), default, values(setting)]
    });
    let inputs = def.inputs.iter().map(|input| {
        let default = match input.default {
            InputDefault::Value(value) => value.to_string(),
            InputDefault::Ambient(ambient) => format!("`{ambient}`"),
            InputDefault::Neutral | InputDefault::Implied(_) => String::new(),
        };
        ["in".into(), format!("`{}`", input.name), type_name(input.ty), default, cell(&input.doc)]
    });
    let outputs = def.outputs.iter().map(|output| {
        [
            "out".into(),
            format!("`{}`", output.name),
            type_name(output.ty),
            String::new(),
            cell(&output.doc),
        ]
    });
    let rows: Vec<[String; 5]> = settings.chain(inputs).chain(outputs).collect();
    if !rows.is_empty() {
        text.push_str("\n| | name | type | default | |\n|---|---|---|---|---|\n");
        rows.iter().for_each(|row| writeln!(text, "| {} |", row.join(" | ")).unwrap());
    }
    if def.reach(u32::MAX) > Default::default() {
        text.push_str("\nIt works only for pixels.\n");
    }
    text
}

fn link(def: &NodeDef) -> String {
    format!("[`{0}`](nodes/{1}.md#{0})", def.ty, def.category)
}

/// Each page's path within `docs`, with its text.
fn pages() -> BTreeMap<String, String> {
    let mut categories = IndexMap::<&str, Vec<&NodeDef>>::default();
    Library::builtin()
        .iter()
        .for_each(|def| categories.entry(&def.category).or_default().push(def));
    let mut index = format!(
        "# Node reference\n\n{GENERATED}\nThere are {} nodes. `T` is float to vec4, [as its links decide](graphs.md#types), and a default\n\
         such as `mesh.uv0` is [a value of the mesh or the scene](node-files.md#what-code-can-read).\n\
         [Unity's names](unity-nodes.md) lead to ours.\n\n| category | nodes |\n|---|---|\n",
        Library::builtin().iter().count()
    );
    let mut pages = BTreeMap::new();
    for (category, defs) in &categories {
        let names: Vec<String> = defs.iter().map(|def| link(def)).collect();
        writeln!(index, "| [{category}](nodes/{category}.md) | {} |", names.join(" ")).unwrap();
        let entries: String = defs.iter().map(|def| entry(def)).collect();
        pages.insert(
            format!("nodes/{category}.md"),
            format!("# Nodes: {category}\n\n{GENERATED}{entries}"),
        );
    }

    let rows = Library::builtin().iter().flat_map(|def| {
        def.unity
            .iter()
            .map(move |(name, note)| format!("| {name} | {} | {} |\n", link(def), cell(note)))
    });
    let mut rows: Vec<String> = rows.collect();
    rows.sort();
    let unity = format!(
        "# Unity's nodes and ours\n\n{GENERATED}\nThe palette finds our nodes by these names too. Here space is right-handed, V runs down the image,\n\
         angles are radians and colours are linear.\n\n| Shader Graph | Shadeloom | |\n|---|---|---|\n{}",
        rows.concat()
    );
    pages.extend([("nodes.md".into(), index), ("unity-nodes.md".into(), unity)]);
    pages
}

#[test]
fn the_reference_is_current() {
    let (docs, pages) = (in_project("docs"), pages());
    if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        std::fs::remove_dir_all(docs.join("nodes")).ok();
        std::fs::create_dir(docs.join("nodes")).unwrap();
        pages.iter().for_each(|(path, text)| std::fs::write(docs.join(path), text).unwrap());
    }
    for (path, text) in &pages {
        let is_current = std::fs::read_to_string(docs.join(path)).is_ok_and(|saved| saved == *text);
        assert!(
            is_current,
            "docs/{path} is out of date; run `INSTA_UPDATE=always scripts/test reference`"
        );
    }
    assert_eq!(
        docs.join("nodes").read_dir().unwrap().count() + 2,
        pages.len(),
        "docs/nodes has a page too many"
    );
}
