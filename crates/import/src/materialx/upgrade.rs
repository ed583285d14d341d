//! Rewrites the structure of older versions as today's. Their nodes are in `recipes/older.txt`.

use super::document::{Document, Element, Id};
use rustc_hash::FxHashMap;
use shadeloom_graph::analysis::MAX_DEPTH;
use smol_str::SmolStr;

pub(super) fn upgrade(document: &mut Document) -> Result<(), String> {
    let is_old = |document: &Document, id| document.version(id) < 39;
    let old: Vec<Id> = document.ids().filter(|&id| is_old(document, id)).collect();
    old.iter().for_each(|&id| respell(document, id));
    let declared = old.iter().filter(|&&id| matches!(&*document[id].tag, "material" | "shader"));
    let declared: Declared =
        declared.map(|&id| ((document[id].tag.clone(), document[id].name().into()), id)).collect();
    let mut materials: Vec<(Id, Vec<Id>)> = Vec::new();
    for &id in old.iter().filter(|&&id| document[id].tag == "material") {
        materials.push((id, lineage(document, id, &declared)));
    }
    materials.into_iter().try_for_each(|(id, lineage)| material(document, id, &lineage, &declared))
}

/// Materials and shaders, by tag and name.
type Declared = FxHashMap<(SmolStr, SmolStr), Id>;

fn respell(document: &mut Document, id: Id) {
    let (version, parent) = (document.version(id), document.scope(id));
    let around = document[parent].tag.clone();
    let element = &mut document[id];
    let copy = |element: &mut Element, from: &str, to: &str| {
        if let Some(value) = element.get(from).map(SmolStr::from) {
            element.set(to, &value);
        }
    };
    let name = match (&*around, element.name()) {
        ("atan2", "in1") => Some(if version < 38 { "inx" } else { "iny" }),
        ("atan2", "in2") => Some(if version < 38 { "iny" } else { "inx" }),
        ("constant", "color") if version < 26 => Some("value"),
        _ => None,
    };
    name.iter().for_each(|name| element.set("name", name));
    match &*element.tag {
        "parameter" => {
            element.tag = "input".into();
            element.set("uniform", "true");
        }
        "opgraph" => element.tag = "nodegraph".into(),
        _ => {}
    }
    if version < 35 && element.get("value").is_none() {
        copy(element, "default", "value");
    }
    for (from, to) in
        [("graphname", "nodegraph"), ("opgraph", "nodegraph"), ("graphoutput", "output")]
    {
        copy(element, from, to);
    }
    match element.type_name() {
        "color2" => element.set("type", "vector2"),
        "vector" => element.set("type", "vector3"),
        "matrix" => element.set("type", "matrix44"),
        "opgraphnode" => {
            let from = SmolStr::from(element.get("value").unwrap_or_default());
            element.set("type", "");
            document[if around == "output" { parent } else { id }].set("nodename", &from);
        }
        _ => {}
    }
}

/// A material, and those that it inherits from, nearest first.
fn lineage(document: &Document, material: Id, declared: &Declared) -> Vec<Id> {
    let parent = |&id: &Id| {
        let by_element =
            || document[document.children(id, "materialinherit").next()?].get("material");
        let name = document[id].get("inherit").or_else(by_element)?;
        declared.get(&("material".into(), name.into())).copied()
    };
    std::iter::successors(Some(material), parent).take(MAX_DEPTH).collect()
}

/// Makes a `material` a node, with a node for the first shader of each type that it refers to.
fn material(
    document: &mut Document,
    material: Id,
    lineage: &[Id],
    declared: &Declared,
) -> Result<(), String> {
    let all = |tag| lineage.iter().flat_map(|&id| document.children(id, tag)).collect::<Vec<Id>>();
    let (references, overrides) = (all("shaderref"), all("override"));
    let overrides: FxHashMap<SmolStr, Id> =
        overrides.into_iter().rev().map(|id| (document[id].name().into(), id)).collect();
    for ty in ["surfaceshader", "displacementshader"] {
        let is_of_type = |&id: &Id| {
            let said = ["context", "type", "shadertype", "node"].map(|by| document[id].get(by));
            let displaces = said.iter().flatten().any(|word| word.starts_with("displacement"));
            displaces == (ty == "displacementshader")
        };
        let own: Vec<Id> = references.iter().copied().filter(is_of_type).collect();
        let Some(&reference) = own.first() else { continue };
        let shader = declared.get(&("shader".into(), document[reference].name().into())).copied();
        let said = |by| own.iter().chain(&shader).find_map(|&id| document[id].get(by));
        let tag = ["node", "shadername", "shaderprogram"].into_iter().find_map(said);
        let tag =
            tag.or_else(|| said("nodedef").map(|name| tag_of(name, ty))).unwrap_or("shaderref");

        let mut node =
            Element { tag: tag.into(), children: Vec::new(), ..document[reference].clone() };
        let name = format!("{}.{}", document[material].name(), node.name());
        node.parent = document[material].parent;
        node.set("name", &name);
        node.set("type", ty);
        node.set("colorspace", document.inherited(reference, "colorspace").unwrap_or_default());
        let mut link = Element { tag: "input".into(), parent: Some(material), ..node.clone() };
        link.attributes = [("name", ty), ("type", ty), ("nodename", &*name)]
            .map(|(name, value)| (name.into(), value.into()))
            .into();
        document.add(link)?;
        let node = document.add(node)?;
        // The first of a name counts, so the nearest material's come before the shader's defaults.
        let bound: Vec<Id> =
            own.iter().chain(&shader).flat_map(|&id| document[id].children.clone()).collect();
        for id in bound {
            let mut port =
                Element { parent: Some(node), children: Vec::new(), ..document[id].clone() };
            port.tag = if port.tag == "bindtoken" { "token" } else { "input" }.into();
            if let Some(&given) = port.get("publicname").and_then(|name| overrides.get(name)) {
                port.set("value", document[given].get("value").unwrap_or_default());
            }
            document.add(port)?;
        }
    }
    document[material].tag = "surfacematerial".into();
    document[material].set("type", "material");
    Ok(())
}

/// The node in a standard definition's name, as in `ND_standard_surface_surfaceshader`.
fn tag_of<'a>(definition: &'a str, ty: &str) -> &'a str {
    let name = definition.strip_prefix("ND_").unwrap_or(definition);
    name.split_once(&format!("_{ty}")).map_or(name, |(tag, _)| tag)
}
