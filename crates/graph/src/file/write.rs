//! Graph to text: one entry a line, in a stable order, so that an edit is a small diff.

use super::{FORMAT, parameter::Entry};
use crate::{Graph, Preview, Subgraph};
use serde::Serialize;
use std::io::{self, Write};

/// Writes a graph as it is saved.
pub fn to_text(graph: &Graph) -> String {
    let graph = graph.whole();
    let mut file = Writer::default();
    file.open();
    if !graph.schema.is_empty() {
        file.field("$schema", &graph.schema);
    }
    file.field("format", &FORMAT);
    if !graph.name.is_empty() {
        file.field("name", &graph.name);
    }
    if !graph.description.is_empty() {
        file.field("description", &graph.description);
    }
    if !graph.parameters.is_empty() {
        let needs_order = !graph.parameters.keys().is_sorted();
        let entries = (0..).zip(&graph.parameters).map(|(order, (name, parameter))| {
            (name, Entry::new(parameter, needs_order.then_some(order)))
        });
        file.section("parameters", entries);
    }
    file.field("material", &graph.material);
    if graph.preview != Preview::default() {
        file.field("preview", &graph.preview);
    }
    file.sheet(graph);
    if !graph.subgraphs.is_empty() {
        file.key(&"subgraphs");
        file.open();
        for (name, subgraph) in &graph.subgraphs {
            file.key(name);
            file.subgraph(subgraph);
        }
        file.close();
    }
    file.close();
    String::from_utf8(file.bytes).expect("JSON is UTF-8") + "\n"
}

#[derive(Default)]
struct Writer {
    bytes: Vec<u8>,
    depth: usize,
}

impl Writer {
    fn json(&mut self, value: &impl Serialize) {
        let mut serializer = serde_json::Serializer::with_formatter(&mut self.bytes, OneLine);
        value.serialize(&mut serializer).expect("a graph's keys are strings");
    }

    fn new_line(&mut self) {
        self.bytes.push(b'\n');
        self.bytes.extend(std::iter::repeat_n(b' ', 2 * self.depth));
    }

    fn open(&mut self) {
        self.bytes.push(b'{');
        self.depth += 1;
    }

    fn close(&mut self) {
        self.depth -= 1;
        self.new_line();
        self.bytes.push(b'}');
    }

    fn key(&mut self, key: &impl Serialize) {
        if !self.bytes.ends_with(b"{") {
            self.bytes.push(b',');
        }
        self.new_line();
        self.json(key);
        self.bytes.extend(b": ");
    }

    fn field(&mut self, name: &str, value: &impl Serialize) {
        self.key(&name);
        self.json(value);
    }

    fn section<K: Serialize + Ord, V: Serialize>(
        &mut self,
        name: &str,
        entries: impl IntoIterator<Item = (K, V)>,
    ) {
        let mut entries: Vec<_> = entries.into_iter().collect();
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        self.key(&name);
        self.open();
        for (key, value) in &entries {
            self.key(key);
            self.json(value);
        }
        self.close();
    }

    fn sheet(&mut self, graph: &Graph) {
        if !graph.frames.is_empty() {
            self.section("frames", &graph.frames);
        }
        if !graph.notes.is_empty() {
            self.section("notes", &graph.notes);
        }
        self.section("nodes", &graph.nodes);
    }

    fn subgraph(&mut self, subgraph: &Subgraph) {
        match subgraph {
            Subgraph::File(path) => self.json(&serde_json::json!({"file": path})),
            Subgraph::Inline(sheet) => {
                self.open();
                if !sheet.description.is_empty() {
                    self.field("description", &sheet.description);
                }
                self.sheet(sheet);
                self.close();
            }
        }
    }
}

/// JSON on one line, spaced as people type it.
struct OneLine;

impl serde_json::ser::Formatter for OneLine {
    fn begin_array_value<W: ?Sized + Write>(&mut self, to: &mut W, first: bool) -> io::Result<()> {
        to.write_all(if first { b"" } else { b", " })
    }

    fn begin_object_key<W: ?Sized + Write>(&mut self, to: &mut W, first: bool) -> io::Result<()> {
        self.begin_array_value(to, first)
    }

    fn begin_object_value<W: ?Sized + Write>(&mut self, to: &mut W) -> io::Result<()> {
        to.write_all(b": ")
    }

    fn write_f32<W: ?Sized + Write>(&mut self, to: &mut W, number: f32) -> io::Result<()> {
        // Adding zero turns -0 into 0, which reads back as the same text.
        let number = number + 0.0;
        if number == 0.0 || (1e-6..1e9).contains(&number.abs()) {
            write!(to, "{number}")
        } else {
            write!(to, "{number:e}")
        }
    }
}
