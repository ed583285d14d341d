//! Graph to text: one entry a line, in a stable order, so that an edit is a small diff.

use super::{FORMAT, parameter::Entry};
use crate::{Graph, Preview};
use serde::Serialize;
use std::io::{self, Write};

/// Writes a graph as it is saved.
pub fn to_text(graph: &Graph) -> String {
    let mut file = Writer(format!("{{\n  \"format\": {FORMAT}").into_bytes());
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
    if !graph.frames.is_empty() {
        file.section("frames", &graph.frames);
    }
    if !graph.notes.is_empty() {
        file.section("notes", &graph.notes);
    }
    file.section("nodes", &graph.nodes);
    file.text("\n}\n");
    String::from_utf8(file.0).expect("JSON is UTF-8")
}

struct Writer(Vec<u8>);

impl Writer {
    fn text(&mut self, text: &str) {
        self.0.extend_from_slice(text.as_bytes());
    }

    fn json(&mut self, value: &impl Serialize) {
        let mut serializer = serde_json::Serializer::with_formatter(&mut self.0, OneLine);
        value.serialize(&mut serializer).expect("a graph's keys are strings");
    }

    fn field(&mut self, name: &str, value: &impl Serialize) {
        self.text(&format!(",\n  \"{name}\": "));
        self.json(value);
    }

    fn section<K: Serialize + Ord, V: Serialize>(
        &mut self,
        name: &str,
        entries: impl IntoIterator<Item = (K, V)>,
    ) {
        let mut entries: Vec<_> = entries.into_iter().collect();
        entries.sort_by(|a, b| a.0.cmp(&b.0));
        self.text(&format!(",\n  \"{name}\": {{"));
        for (index, (key, value)) in entries.iter().enumerate() {
            self.text(if index == 0 { "\n    " } else { ",\n    " });
            self.json(key);
            self.text(": ");
            self.json(value);
        }
        self.text("\n  }");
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
