//! Writes small Shader Graphs in Unity's older format, for the editor to import.

use serde_json::{Value, json};
use std::path::Path;

#[derive(Default)]
pub struct ShaderGraph {
    nodes: Vec<Value>,
    edges: Vec<Value>,
    groups: Vec<Value>,
    notes: Vec<Value>,
}

fn wrapped(class: &str, fields: Value) -> Value {
    json!({"typeInfo": {"fullName": class}, "JSONnodeData": fields.to_string()})
}

impl ShaderGraph {
    /// Adds a node with these inputs, each a float with a name and perhaps a node that feeds it.
    /// All but a master or a subgraph's output have an output, in the slot after those.
    pub fn node(
        &mut self,
        class: &str,
        [x, y]: [i32; 2],
        inputs: &[(&str, Option<usize>)],
        mut fields: Value,
    ) -> usize {
        let place = self.nodes.len();
        let slot = |id: usize, name: &str, is_output: bool| {
            let kind = u8::from(is_output);
            let fields = json!({"m_Id": id, "m_DisplayName": name, "m_ShaderOutputName": name, "m_SlotType": kind, "m_Value": 0.5});
            wrapped("Vector1MaterialSlot", fields)
        };
        let mut slots = Vec::new();
        for (id, &(name, from)) in inputs.iter().enumerate() {
            slots.push(slot(id, name, false));
            let end = |node: usize, slot| json!({"m_NodeGUIDSerialized": node.to_string(), "m_SlotId": slot});
            self.edges.extend(from.map(|from| {
                let output = self.nodes[from]["output"].clone();
                wrapped("Edge", json!({"m_OutputSlot": end(from, output), "m_InputSlot": end(place, id.into())}))
            }));
        }
        let is_last = class.ends_with("MasterNode") || class.ends_with("OutputNode");
        slots.extend((!is_last).then(|| slot(inputs.len(), "Out", true)));
        fields["m_GuidSerialized"] = place.to_string().into();
        fields["m_DrawState"] = json!({"m_Position": {"x": x, "y": y}});
        fields["m_SerializableSlots"] = slots.into();
        self.nodes.push(wrapped(class, fields));
        self.nodes[place]["output"] = inputs.len().into();
        place
    }

    /// A node of one input, in the group with this title unless that is empty.
    pub fn unary(&mut self, class: &str, at: [i32; 2], from: Option<usize>, group: &str) -> usize {
        let own = json!({"m_GuidSerialized": group, "m_Title": group});
        if !group.is_empty() && !self.groups.contains(&own) {
            self.groups.push(own);
        }
        self.node(class, at, &[("In", from)], json!({"m_GroupGuidSerialized": group}))
    }

    pub fn custom_function(&mut self, name: &str, at: [i32; 2]) -> usize {
        let fields =
            json!({"m_FunctionName": name, "m_SourceType": 1, "m_FunctionBody": "Out = frac(In);"});
        self.node("CustomFunctionNode", at, &[("In", None)], fields)
    }

    pub fn master(&mut self, at: [i32; 2], color: usize) {
        self.node("UnlitMasterNode", at, &[("Color", Some(color))], json!({}));
    }

    pub fn note(&mut self, text: &str, [x, y]: [i32; 2], group: &str) {
        let place = json!({"x": x, "y": y, "width": 200, "height": 100});
        self.notes
            .push(json!({"m_Content": text, "m_Position": place, "m_GroupGuidSerialized": group}));
    }

    pub fn save(&self, path: &Path) {
        let file = json!({
            "m_SerializableNodes": self.nodes, "m_SerializableEdges": self.edges,
            "m_Groups": self.groups, "m_StickyNotes": self.notes,
        });
        std::fs::write(path, file.to_string()).unwrap();
    }
}
