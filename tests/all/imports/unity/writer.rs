//! Writes small Shader Graph files, in either of Unity's formats.

use serde_json::{Value, json};
use shadeloom_import::{Imported, Importer};
use std::path::{Path, PathBuf};

/// A node's id, and one of its slots'.
pub type End = (String, i64);

#[derive(Default)]
pub struct ShaderGraph {
    /// Each with its class, its fields, and for a node its slots.
    nodes: Vec<(String, Value, Vec<Value>)>,
    edges: Vec<(End, End)>,
    /// By the graph's list that they are in.
    others: Vec<(&'static str, String, Value)>,
    /// Objects that only other objects refer to.
    parts: Vec<(String, Value)>,
    last_id: usize,
}

pub fn vector(numbers: &[f64]) -> Value {
    ["x", "y", "z", "w"]
        .into_iter()
        .zip(numbers)
        .map(|(name, number)| (name, json!(number)))
        .collect()
}

/// An input of the class `{kind}MaterialSlot`.
pub fn input(id: i64, kind: &str, mut fields: Value) -> Value {
    let name = fields.get("m_DisplayName").cloned().unwrap_or(json!(format!("Slot{id}")));
    (fields["m_DisplayName"], fields["m_ShaderOutputName"]) = (name.clone(), name);
    (fields["m_Id"], fields["m_SlotType"]) = (json!(id), json!(0));
    fields["m_Type"] = json!(format!("UnityEditor.ShaderGraph.{kind}MaterialSlot"));
    fields
}

pub fn output(id: i64, kind: &str) -> Value {
    let mut slot = input(id, kind, json!({}));
    slot["m_SlotType"] = json!(1);
    slot
}

/// How a field refers to the asset `guid`.
pub fn asset(guid: &str) -> String {
    json!({"asset": {"fileID": 2800000, "guid": guid, "type": 3}}).to_string()
}

/// Writes an asset and its `.meta` file under `folder`.
pub fn write_asset(
    folder: &Path,
    path: &str,
    guid: &str,
    bytes: impl AsRef<[u8]>,
    settings: &str,
) -> PathBuf {
    let path = folder.join(path);
    std::fs::create_dir_all(path.parent().unwrap()).unwrap();
    std::fs::write(&path, &bytes).unwrap();
    // `fuzz/run` starts from these files.
    if let Some(seeds) = std::env::var_os("UNITY_SEEDS") {
        std::fs::copy(&path, Path::new(&seeds).join(bytes.as_ref().len().to_string())).unwrap();
    }
    let meta = format!(
        "fileFormatVersion: 2\r\nguid: {guid}\r\nImporter:\r\n  {}\r\n",
        settings.replace(", ", "\r\n    ")
    );
    std::fs::write(path.with_added_extension("meta"), meta).unwrap();
    path
}

impl ShaderGraph {
    /// A graph for the Universal pipeline, with a sub-target such as `Lit`.
    pub fn universal(kind: &str, mut target: Value, sub_target: Value) -> Self {
        let mut graph = Self::default();
        target["m_ActiveSubTarget"] = graph.part(&format!("Universal{kind}SubTarget"), sub_target);
        graph.add("m_ActiveTargets", "UniversalTarget", target);
        graph
    }

    pub fn unlit() -> Self {
        Self::universal("Unlit", json!({}), json!({}))
    }

    fn identified(&mut self, mut fields: Value) -> (String, Value) {
        self.last_id += 1;
        let id = format!("{:032x}", self.last_id);
        (fields["m_ObjectId"], fields["m_GuidSerialized"]) = (json!(id), json!(id));
        fields["m_Guid"] = json!({"m_GuidSerialized": id});
        (id, fields)
    }

    /// Adds an object, and gives a reference to it.
    pub fn part(&mut self, class: &str, fields: Value) -> Value {
        let (id, fields) = self.identified(fields);
        self.parts.push((class.into(), fields));
        json!({"m_Id": id})
    }

    /// Adds an object to one of the graph's lists, and gives its id.
    pub fn add(&mut self, list: &'static str, class: &str, fields: Value) -> String {
        let (id, fields) = self.identified(fields);
        self.others.push((list, class.into(), fields));
        id
    }

    pub fn node(&mut self, class: &str, fields: Value, slots: Vec<Value>) -> String {
        let (id, fields) = self.identified(fields);
        self.nodes.push((class.into(), fields, slots));
        id
    }

    pub fn link(&mut self, from: &End, to: &str, slot: i64) {
        self.edges.push((from.clone(), (to.into(), slot)));
    }

    /// A Float or a Vector node.
    pub fn constant(&mut self, numbers: &[f64]) -> End {
        let kind = format!("Vector{}", numbers.len());
        let inputs =
            (1..).zip(numbers).map(|(id, number)| input(id, "Vector1", json!({"m_Value": number})));
        (
            self.node(
                &format!("{kind}Node"),
                json!({}),
                inputs.chain([output(0, &kind)]).collect(),
            ),
            0,
        )
    }

    /// Adds a property of the class `{kind}ShaderProperty`, and gives its id and a node that reads it.
    pub fn property(&mut self, kind: &str, name: &str, mut fields: Value) -> (String, End) {
        fields["m_Name"] = json!(name);
        let id = self.add("m_Properties", &format!("{kind}ShaderProperty"), fields);
        let fields = json!({"m_Property": {"m_Id": id}, "m_PropertyGuidSerialized": id});
        (id, (self.node("PropertyNode", fields, vec![output(0, kind)]), 0))
    }

    /// Adds a block such as `SurfaceDescription.Alpha`, with its own value or a link.
    pub fn block(&mut self, descriptor: &str, kind: &str, value: Value, from: Option<&End>) {
        let fields = json!({"m_SerializedDescriptor": descriptor});
        let id = self.node("BlockNode", fields, vec![input(0, kind, json!({"m_Value": value}))]);
        from.into_iter().for_each(|from| self.link(from, &id, 0));
    }

    pub fn show(&mut self, color: &End) {
        self.block("SurfaceDescription.BaseColor", "ColorRGB", vector(&[0.0; 3]), Some(color));
    }

    /// Makes it a subgraph with these outputs, whose slots' ids count from 1.
    pub fn give(&mut self, outputs: &[(&str, &End)]) {
        let slots = (1..).zip(outputs).map(|(id, (kind, _))| input(id, kind, json!({})));
        let node = self.node("SubGraphOutputNode", json!({}), slots.collect());
        (1..).zip(outputs).for_each(|(id, (_, from))| self.link(from, &node, id));
    }

    /// The file as Unity has saved it since 2020: one object after another.
    pub fn text(&self) -> String {
        let typed = |class: &str, fields: &Value| {
            let mut object = fields.clone();
            object["m_Type"] = json!(format!("UnityEditor.ShaderGraph.{class}"));
            object
        };
        let mut objects: Vec<Value> =
            self.parts.iter().map(|(class, fields)| typed(class, fields)).collect();
        let mut root = typed("GraphData", &json!({"m_Nodes": []}));
        let mut list = |name: &str, object: &Value| match root[name].as_array_mut() {
            Some(list) => list.push(json!({"m_Id": object["m_ObjectId"]})),
            None => root[name] = json!([{"m_Id": object["m_ObjectId"]}]),
        };
        for (name, class, fields) in &self.others {
            list(name, fields);
            objects.push(typed(class, fields));
        }
        for (class, fields, slots) in &self.nodes {
            let (mut node, mut references) = (typed(class, fields), Vec::new());
            for (place, mut slot) in slots.iter().cloned().enumerate() {
                slot["m_ObjectId"] =
                    json!(format!("{}s{place}", node["m_ObjectId"].as_str().unwrap()));
                references.push(json!({"m_Id": slot["m_ObjectId"]}));
                objects.push(slot);
            }
            node["m_Slots"] = references.into();
            list("m_Nodes", &node);
            objects.push(node);
        }
        let end = |(node, slot): &End| json!({"m_Node": {"m_Id": node}, "m_SlotId": slot});
        root["m_Edges"] = self
            .edges
            .iter()
            .map(|(from, to)| json!({"m_OutputSlot": end(from), "m_InputSlot": end(to)}))
            .collect();
        [&root].into_iter().chain(&objects).map(|object| format!("{object:#}\n\n")).collect()
    }

    /// The file as Unity saved it before: one object, with the others as strings within it.
    pub fn old_text(&self) -> String {
        let wrapped = |class: &str, fields: &Value| json!({"typeInfo": {"fullName": class}, "JSONnodeData": fields.to_string()});
        let node = |(class, fields, slots): &(String, Value, Vec<Value>)| {
            let mut fields = fields.clone();
            fields["m_SerializableSlots"] =
                slots.iter().map(|slot| wrapped(slot["m_Type"].as_str().unwrap(), slot)).collect();
            wrapped(class, &fields)
        };
        let end = |(node, slot): &End| json!({"m_NodeGUIDSerialized": node, "m_SlotId": slot});
        let edge = |(from, to): &(End, End)| {
            wrapped("Edge", &json!({"m_OutputSlot": end(from), "m_InputSlot": end(to)}))
        };
        let properties = self.others.iter().filter(|other| other.0 == "m_Properties");
        let root = json!({
            "m_SerializedProperties": properties.map(|(_, class, fields)| wrapped(class, fields)).collect::<Value>(),
            "m_SerializableNodes": self.nodes.iter().map(node).collect::<Value>(),
            "m_SerializableEdges": self.edges.iter().map(edge).collect::<Value>(),
        });
        format!("{root:#}")
    }

    /// Imports it as a file of the project in `folder`.
    pub fn import_in(&self, folder: &Path) -> Imported {
        let path = write_asset(folder, "Assets/Shaders/It.shadergraph", "00", self.text(), "");
        Importer::default().import(&path).unwrap()
    }

    pub fn import(&self) -> Imported {
        self.import_in(tempfile::tempdir().unwrap().path())
    }
}
