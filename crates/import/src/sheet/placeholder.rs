//! Code nodes that stand for what could not be converted.

use super::Sheet;
use crate::term::{Term, Wire};
use shadeloom_graph::library::MAX_PORTS;
use shadeloom_graph::{Link, Node, NodeId, Type};
use std::fmt::Write;

/// The most of the source's code that is shown. A code node has a limit.
const MOST_SHOWN: usize = 100_000;

/// A node with the ports and links of the original, which gives zeros and stops an export.
pub(crate) struct Placeholder<'a> {
    pub(crate) title: &'a str,
    /// What is missing, as a sentence without its full stop.
    pub(crate) reason: &'a str,
    pub(crate) inputs: Vec<(&'a str, Wire)>,
    pub(crate) outputs: Vec<(&'a str, Type)>,
    /// The original's code, to be shown in comments.
    pub(crate) source: &'a str,
}

/// Text that cannot leave the line of a comment, or become a list's `#` line.
fn one_line(text: &str) -> String {
    let is_break = |letter: char| {
        letter.is_control() && letter != '\t' || matches!(letter, '\u{2028}' | '\u{2029}')
    };
    text.replace(is_break, " ").trim_end().into()
}

/// Distinct WGSL names for `names`. A capital keeps them clear of keywords and of our own functions.
fn identifiers<'a>(names: impl Iterator<Item = &'a str>) -> Vec<String> {
    let mut taken: Vec<String> = Vec::new();
    for name in names {
        let parts = name.split(|sign: char| !sign.is_ascii_alphanumeric());
        let mut word = Vec::from_iter(parts.filter(|part| !part.is_empty())).join("_");
        word.truncate(40);
        if !word.starts_with(|first: char| first.is_ascii_alphabetic()) {
            word.insert_str(0, "Port");
        }
        word[..1].make_ascii_uppercase();
        while taken.contains(&word) || ["T", "Self", "NULL", "Results"].contains(&&*word) {
            word.push('_');
        }
        taken.push(word);
    }
    taken
}

impl Sheet {
    /// Adds the node, and gives each of its outputs. One that code cannot have is nothing.
    pub(crate) fn placeholder(&mut self, mut it: Placeholder) -> (NodeId, Vec<Term>) {
        it.inputs.truncate(MAX_PORTS);
        let is_possible = |place: &usize| !it.outputs[*place].1.is_texture();
        let places: Vec<usize> =
            (0..it.outputs.len()).filter(is_possible).take(MAX_PORTS).collect();
        let port_names =
            it.inputs.iter().map(|input| input.0).chain(places.iter().map(|&at| it.outputs[at].0));
        let names = identifiers(port_names.chain([it.title]));
        let (function, names) = names.split_last().expect("the title is one");
        let (inputs, outputs) = names.split_at(it.inputs.len());

        let title = one_line(it.title);
        let mut code = format!(
            "//! {}\n//! @unfinished {}\n\n",
            title.trim_start_matches(['@', ' ']),
            one_line(it.reason)
        );
        for line in
            it.source[..it.source.floor_char_boundary(MOST_SHOWN)].lines().take(MOST_SHOWN / 10)
        {
            writeln!(code, "{}", format!("// {}", one_line(line)).trim_end()).ok();
        }
        let declare = |(name, ty): (&String, Type)| format!("{name}: {}", ty.wgsl());
        let result = match places[..] {
            [] => "f32",
            [only] => it.outputs[only].1.wgsl(),
            _ => {
                let members =
                    outputs.iter().zip(places.iter().map(|&at| it.outputs[at].1)).map(declare);
                writeln!(
                    code,
                    "struct Results {{\n    {},\n}}\n",
                    members.collect::<Vec<_>>().join(",\n    ")
                )
                .ok();
                "Results"
            }
        };
        let parameters: Vec<_> =
            inputs.iter().zip(it.inputs.iter().map(|input| input.1.ty)).map(declare).collect();
        writeln!(
            code,
            "fn {function}({}) -> {result} {{\n    var out: {result};\n    return out;\n}}",
            parameters.join(", ")
        )
        .ok();

        let mut node = Node::new("code").with_setting("code", code);
        for (name, (_, wire)) in inputs.iter().zip(&it.inputs) {
            node = node.with_input(name, wire.input.clone());
        }
        let id = self.add(node);
        self.keep(id.clone());
        let mut terms = vec![Term::Nothing; it.outputs.len()];
        for (name, &place) in outputs.iter().zip(&places) {
            let port = if places.len() == 1 { "out" } else { name };
            terms[place] = Wire::linked(Link::new(&id, port), it.outputs[place].1).into();
        }
        (id, terms)
    }
}
