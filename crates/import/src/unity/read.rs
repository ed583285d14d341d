//! Reads both of Shader Graph's file formats.

use super::model::{Node, Object, ShaderGraph, Slot, group_of};
use rustc_hash::FxHashMap;
use serde_json::Value as Json;
use shadeloom_graph::file::MAX_NODES;

/// The most slots of one node, far above any of Unity's own.
const MOST_SLOTS: usize = 256;
/// These bound the memory that a file takes. A graph of 10,000 nodes is within both.
const MOST_OBJECTS: usize = 500_000;
const MOST_VALUES: usize = 3_000_000;

/// Reads a file's bytes, or says what is wrong with them.
pub(super) fn read(bytes: &[u8]) -> Result<ShaderGraph, String> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed {
        return Err("not a Shader Graph: the file is not text".into());
    }
    let count = |sign: u8| text.bytes().filter(|&byte| byte == sign).count();
    if count(b'{') + count(b'[') > MOST_OBJECTS || count(b',') > MOST_VALUES {
        return Err(format!(
            "the file has more than {MOST_OBJECTS} objects or {MOST_VALUES} values, which is the limit"
        ));
    }
    let explain = |error: serde_json::Error| match text
        .lines()
        .position(|line| line.starts_with("<<<<<<<"))
    {
        Some(line) => format!("line {}: an unresolved merge conflict", line + 1),
        None if error.is_eof() => {
            format!("the file is cut short: it ends at line {}", error.line())
        }
        None if text.starts_with("version https://git-lfs") => {
            "it is a Git LFS pointer; run `git lfs pull`".into()
        }
        None => format!("not a Shader Graph: {error}"),
    };
    let finite = with_finite_numbers(&text);
    let mut stream =
        serde_json::Deserializer::from_str(finite.as_deref().unwrap_or(&text)).into_iter::<Json>();
    let mut root = stream.next().ok_or("the file is empty")?.map_err(explain)?;
    let count = |list: &str| root[list].as_array().map(Vec::len);
    if count("m_Nodes").or(count("m_SerializableNodes")) > Some(MAX_NODES) {
        return Err(format!("the graph has more than {MAX_NODES} nodes, which is the limit"));
    }
    let graph = if root["m_SerializableNodes"].is_array() {
        read_old(&mut root)?
    } else if root["m_Nodes"].is_array() {
        read_current(root, stream.collect::<Result<_, _>>().map_err(explain)?)?
    } else {
        return Err("not a Shader Graph: it is JSON, but has no list of nodes".into());
    };
    Ok(ShaderGraph { had_non_finite: finite.is_some(), ..graph })
}

/// The text with numbers for the words that Unity writes and JSON lacks, if it has any. Unity puts
/// each field on a line of its own, and no text can end a line without its closing quote.
fn with_finite_numbers(text: &str) -> Option<String> {
    const WORDS: [(&str, &str); 3] = [("-Infinity", "-3e38"), ("Infinity", "3e38"), ("NaN", "0")];
    let mended = |line: &str| {
        let end = line.trim_end().trim_end_matches(',');
        WORDS.iter().find_map(|(word, number)| {
            Some([end.strip_suffix(word)?, number, &line[end.len()..]].concat())
        })
    };
    WORDS.iter().find(|(word, _)| text.contains(word))?;
    text.lines().find_map(mended)?;
    Some(text.split_inclusive('\n').map(|line| mended(line).unwrap_or(line.into())).collect())
}

fn list(value: &Json) -> &[Json] {
    value.as_array().map_or(&[], |list| list)
}

fn last_part(type_name: &Json) -> String {
    type_name.as_str().and_then(|name| name.rsplit(['.', '+']).next()).unwrap_or_default().into()
}

fn slot(object: Object) -> Slot {
    let id = object.integer("m_Id").unwrap_or_default();
    Slot { id, is_output: object.is_on("m_SlotType"), from: None, object }
}

fn node(object: Object, slots: Result<Vec<Object>, String>) -> Result<Node, String> {
    let node =
        Node { slots: slots?.into_iter().map(slot).collect(), group: group_of(&object), object };
    match node.slots.len() > MOST_SLOTS {
        true => Err(format!(
            "the node {:?} has more than {MOST_SLOTS} slots, which is the limit",
            node.title()
        )),
        false => Ok(node),
    }
}

/// A stream of objects that refer to each other by id.
fn read_current(root: Json, others: Vec<Json>) -> Result<ShaderGraph, String> {
    let object = |fields: Json| {
        let id = fields["m_ObjectId"].as_str().unwrap_or_default().to_owned();
        (id.clone(), Object { class: last_part(&fields["m_Type"]), id, fields })
    };
    let mut objects: FxHashMap<String, Object> = others.into_iter().map(object).collect();
    // Each object has one owner, so taking it also keeps a small file from growing large.
    let mut take = |what: &str, references: &[Json]| -> Result<Vec<Object>, String> {
        let ids = references.iter().filter_map(|reference| reference["m_Id"].as_str());
        let found = |id: &str| {
            objects.remove(id).ok_or_else(|| {
                format!("it refers to the {what} {id}, which is not in the file or is used twice; the file may be cut short")
            })
        };
        ids.filter(|id| !id.is_empty()).map(found).collect()
    };
    let mut graph = ShaderGraph {
        properties: take("property", list(&root["m_Properties"]))?,
        keywords: take("keyword", list(&root["m_Keywords"]))?,
        dropdowns: take("dropdown", list(&root["m_Dropdowns"]))?,
        groups: take("group", list(&root["m_GroupDatas"]))?,
        notes: take("note", list(&root["m_StickyNoteDatas"]))?,
        ..ShaderGraph::default()
    };
    let categories = take("category", list(&root["m_CategoryData"]))?;
    let shown = categories.iter().flat_map(|category| list(&category.fields["m_ChildObjectList"]));
    let places: FxHashMap<&str, usize> =
        shown.filter_map(|child| child["m_Id"].as_str()).zip(0..).collect();
    graph
        .properties
        .sort_by_key(|property| places.get(&*property.id).copied().unwrap_or(usize::MAX));
    for target in take("target", list(&root["m_ActiveTargets"]))? {
        let mut parts =
            take("sub-target", std::slice::from_ref(&target.fields["m_ActiveSubTarget"]))?;
        parts.extend(take("target's data", list(&target.fields["m_Datas"]))?);
        parts.insert(0, target);
        graph.targets.push(parts);
    }
    for object in take("node", list(&root["m_Nodes"]))? {
        let slots = take("slot", list(&object.fields["m_Slots"]));
        graph.nodes.push(node(object, slots)?);
    }
    link(&mut graph, list(&root["m_Edges"]).iter())?;
    graph.root.fields = root;
    Ok(graph)
}

/// One object, whose parts are JSON within strings.
fn read_old(root: &mut Json) -> Result<ShaderGraph, String> {
    let unwrap = |wrapped: &Json| {
        let class = last_part(&wrapped["typeInfo"]["fullName"]);
        let fields: Json =
            serde_json::from_str(wrapped["JSONnodeData"].as_str().unwrap_or_default())
                .map_err(|error| format!("the data of a {class:?} is damaged: {error}"))?;
        let id =
            fields["m_GuidSerialized"].as_str().or(fields["m_Guid"]["m_GuidSerialized"].as_str());
        Ok(Object { class, id: id.unwrap_or_default().into(), fields })
    };
    let all = |wrapped: &Json| list(wrapped).iter().map(unwrap).collect::<Result<Vec<_>, String>>();
    let plain = |fields: &Json| {
        let id = fields["m_GuidSerialized"].as_str().unwrap_or_default().into();
        Object { class: String::new(), id, fields: fields.clone() }
    };
    let mut graph = ShaderGraph {
        properties: all(&root["m_SerializedProperties"])?,
        keywords: all(&root["m_SerializedKeywords"])?,
        groups: list(&root["m_Groups"]).iter().map(plain).collect(),
        notes: list(&root["m_StickyNotes"]).iter().map(plain).collect(),
        ..ShaderGraph::default()
    };
    for object in all(&root["m_SerializableNodes"])? {
        let slots = all(&object.fields["m_SerializableSlots"]);
        graph.nodes.push(node(object, slots)?);
    }
    link(&mut graph, all(&root["m_SerializableEdges"])?.iter().map(|edge| &edge.fields))?;
    graph.root.fields = root.take();
    Ok(graph)
}

fn link<'a>(graph: &mut ShaderGraph, edges: impl Iterator<Item = &'a Json>) -> Result<(), String> {
    let places: FxHashMap<String, usize> =
        graph.nodes.iter().map(|node| node.object.id.clone()).zip(0..).collect();
    for edge in edges {
        let end = |end: &Json| {
            let id = end["m_Node"]["m_Id"]
                .as_str()
                .or(end["m_NodeGUIDSerialized"].as_str())
                .unwrap_or_default();
            let place = places.get(id).ok_or_else(|| {
                format!("an edge refers to the node {id}, which is not in the graph")
            })?;
            Ok::<_, String>((*place, end["m_SlotId"].as_f64().unwrap_or_default() as i64))
        };
        let (from, to) = (end(&edge["m_OutputSlot"])?, end(&edge["m_InputSlot"])?);
        let has_output = graph.nodes[from.0].outputs().any(|slot| slot.id == from.1);
        match graph.nodes[to.0].slots.iter_mut().find(|slot| slot.id == to.1 && !slot.is_output) {
            Some(slot) if has_output => slot.from = Some(from),
            _ => {
                let [source, reader] = [from, to].map(|(place, _)| graph.nodes[place].title());
                return Err(format!(
                    "an edge from slot {} of {source:?} to slot {} of {reader:?} refers to a slot that is not there",
                    from.1, to.1
                ));
            }
        }
    }
    Ok(())
}
