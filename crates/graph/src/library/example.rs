//! Reads worked examples. Loading a node keeps them as text, since only tests need more.

use super::{Library, NodeDef};
use crate::{Input, Link, Node, NodeId, PortName, Value};

/// A use of a node with the results it must give.
#[derive(Clone, Debug, Default)]
pub struct Example {
    /// The nodes, each after those it reads. The last is the one whose outputs are checked.
    pub nodes: Vec<(NodeId, Node)>,
    /// The place of the node that it is an example of.
    pub subject: usize,
    /// Outputs with their right values.
    pub expected: Vec<(PortName, Value)>,
}

impl Example {
    /// Reads one of [`NodeDef::examples`]. The ids of its nodes start with `prefix`.
    pub fn parse(
        text: &str,
        def: &NodeDef,
        library: &Library,
        prefix: &str,
    ) -> Result<Self, String> {
        let (given, results) = text.split_once("->").ok_or("expected `inputs -> outputs`")?;
        let mut reader = Reader { example: Self::default(), library, prefix };
        let mut stages = given.split('|').map(str::split_whitespace);
        let mut last = reader.node(&def.ty, stages.next().into_iter().flatten(), None)?;
        reader.example.subject = reader.example.nodes.len() - 1;
        for mut words in stages {
            last = reader.node(words.next().unwrap_or_default(), words, Some(last))?;
        }
        for word in results.split_whitespace() {
            let (name, text) = word.split_once('=').unwrap_or((&last.port, word));
            reader.example.expected.push((name.into(), value(text)?));
        }
        Ok(reader.example)
    }
}

struct Reader<'a> {
    example: Example,
    library: &'a Library,
    prefix: &'a str,
}

impl Reader<'_> {
    /// Adds a node whose first input is `fed`, and returns its first output.
    fn node<'w>(
        &mut self,
        ty: &str,
        words: impl Iterator<Item = &'w str>,
        fed: Option<Link>,
    ) -> Result<Link, String> {
        let def = self.library.get(ty).ok_or_else(|| format!("there is no node `{ty}`"))?;
        let mut node = Node::new(ty);
        if let (Some(link), Some(first)) = (fed, def.inputs.first()) {
            node = node.with_input(&first.name, link);
        }
        for word in words.filter(|word| !word.is_empty()) {
            let (name, text) = word.split_once('=').ok_or("expected `name=value`")?;
            node = match text.strip_prefix('@') {
                _ if def.setting(name).is_some() => node.with_setting(name, text),
                Some(source) => node.with_input(name, self.link(source)?),
                None => node.with_input(name, Input::from(value(text)?)),
            };
        }
        let id = format!("{}{ty}_{}", self.prefix, self.example.nodes.len());
        self.example.nodes.push((id.as_str().into(), node));
        Ok(Link::new(&id, def.outputs.first().map_or("out", |output| &output.name)))
    }

    /// Reads `type`, `type.port` or `type(a=1;b=2).port`.
    fn link(&mut self, text: &str) -> Result<Link, String> {
        let (call, port) = match text.rsplit_once('.') {
            Some((call, port)) if !port.ends_with(')') => (call, Some(port)),
            _ => (text, None),
        };
        let (ty, inner) =
            call.strip_suffix(')').and_then(|call| call.split_once('(')).unwrap_or((call, ""));
        let mut depth = 0;
        let separates = |letter| {
            depth += i32::from(letter == '(') - i32::from(letter == ')');
            letter == ';' && depth == 0
        };
        let words: Vec<&str> = inner.split(separates).collect();
        let first = self.node(ty, words.into_iter(), None)?;
        Ok(Link { port: port.map_or(first.port, Into::into), ..first })
    }
}

fn value(text: &str) -> Result<Value, String> {
    text.parse::<Value>().map_err(|error| error.to_string())
}
