//! What the palette offers for a query, given the wire that it was opened with.

use super::palette::Anchor;
use super::subgraphs::Callable;
use crate::document::Document;
use crate::theme::Colors;
use crate::widgets::picker::{Entry, Search, ranked};
use crate::widgets::{count, humanize};
use eframe::egui::Color32;
use shadeloom_graph::edit::compose;
use shadeloom_graph::edit::formula::{self, Formula};
use shadeloom_graph::library::Role;
use shadeloom_graph::{
    AssetPath, Node, NodeDef, NodeId, NodeType, ParameterKind, ParameterName, SubgraphName, Type,
};

/// Nodes that are wanted more often than the others that share their words.
const EVERYDAY: [&str; 12] = [
    "add",
    "color",
    "gradient",
    "gradient_noise",
    "lerp",
    "multiply",
    "normalize",
    "position",
    "sample_texture",
    "smoothstep",
    "tiling_offset",
    "time",
];

pub(super) enum Choice {
    Node(NodeType),
    Parameter(ParameterName),
    NewParameter(ParameterKind),
    /// A new parameter with what the anchor's input holds.
    Promote,
    /// A named reroute that is already in the graph.
    Named(NodeId),
    Formula(Box<Formula>),
    Loop,
    Subgraph(SubgraphName),
    /// A subgraph in a file of its own.
    File(AssetPath),
    NewSubgraph,
}

pub(super) struct Offers<'a> {
    anchor: &'a Anchor,
    /// The type of the anchor's port.
    ty: Option<Type>,
    document: &'a Document,
    colors: &'a Colors,
    search: &'a mut Search,
    found: Vec<(i64, Entry<Choice>)>,
}

fn entry(title: &str, group: &str, color: Color32, summary: &str, choice: Choice) -> Entry<Choice> {
    Entry {
        title: title.into(),
        group: humanize(group),
        color,
        summary: summary.into(),
        choice: Some(choice),
    }
}

/// Where a node stands with no query. Code and loops come next to subgraphs.
fn listed(entry: &Entry<Choice>) -> (bool, &str, &str) {
    (entry.group != "Structure", &entry.group, &entry.title)
}

impl<'a> Offers<'a> {
    pub(super) fn new(
        anchor: &'a Anchor,
        ty: Option<Type>,
        document: &'a Document,
        colors: &'a Colors,
        search: &'a mut Search,
    ) -> Self {
        Self { anchor, ty, document, colors, search, found: Vec::new() }
    }

    /// Best first. With no query, the graph's own things come first and then each category.
    pub(super) fn all(mut self, callable: &[Callable]) -> Vec<Entry<Choice>> {
        self.formula();
        self.parameters();
        self.named_links();
        self.subgraphs(callable);
        let own = self.found.len();
        self.nodes();
        self.found[own..].sort_by(|(_, a), (_, b)| listed(a).cmp(&listed(b)));
        ranked(self.found)
    }

    fn offer<'w>(&mut self, words: impl IntoIterator<Item = &'w str>, entry: Entry<Choice>) {
        let words: Vec<&str> = words.into_iter().collect();
        let (query, title) = (self.search.text.to_lowercase(), entry.title.to_lowercase());
        if query.is_empty() {
            return self.found.push((0, entry));
        }
        let score = self.search.score([&[&*entry.title], &words[..]].concat());
        // A category's name finds its nodes, alone or with a word of the title.
        let full = format!("{} {title}", entry.group.to_lowercase());
        let is_in_group =
            query.split(' ').all(|word| full.split(' ').any(|own| own.starts_with(word)));
        let is_everyday =
            matches!(&entry.choice, Some(Choice::Node(ty)) if EVERYDAY.contains(&&**ty));
        let bonus =
            if is_everyday && title.contains(&query) { 150 } else { 0 } - title.len() as i64;
        self.found
            .extend(score.max(is_in_group.then_some(900)).map(|score| (score + bonus, entry)));
    }

    fn takes_input(&self) -> bool {
        matches!(self.anchor, Anchor::From(_) | Anchor::Within(_))
    }

    fn fits(&self, def: &NodeDef) -> bool {
        let Some(ty) = self.ty else { return true };
        let needs_output = matches!(self.anchor, Anchor::Into(_) | Anchor::Within(_));
        (!self.takes_input() || compose::best_input(def, ty).is_some())
            && (!needs_output || compose::best_output(def, ty).is_some())
    }

    /// Whether something with no inputs that gives `ty` can be linked.
    fn takes_source(&self, ty: Type) -> bool {
        !self.takes_input() && self.ty.is_none_or(|wanted| ty.converts_to(wanted))
    }

    fn formula(&mut self) {
        let text = &self.search.text;
        if self.takes_input()
            || !text.contains(|c: char| "+-*/%^().".contains(c) || c.is_ascii_digit())
        {
            return;
        }
        let (score, color, summary, choice) =
            match formula::build(text, &self.document.graph(), self.document.library()) {
                Ok(made) => (
                    3000,
                    self.colors.accent,
                    format!("Makes {}.", count(made.fragment.nodes.len(), "node")),
                    Some(Choice::Formula(made.into())),
                ),
                Err(why) => (-1000, self.colors.red, why, None),
            };
        self.found.push((
            score,
            Entry { title: text.clone(), group: "Formula".into(), color, summary, choice },
        ));
    }

    fn parameters(&mut self) {
        let (graph, colors) = (self.document.graph(), self.colors);
        if let Anchor::Into(at) = self.anchor
            && compose::promote(&graph, &self.document.analysis(), at, [0.0; 2]).is_some()
        {
            let summary = "A parameter with the value that the input has now.";
            self.offer(
                [],
                entry("New parameter", "", colors.of_type(self.ty), summary, Choice::Promote),
            );
        }
        for (name, kind) in
            graph.parameters.iter().map(|(name, parameter)| (name, parameter.kind()))
        {
            if self.takes_source(kind.ty()) {
                let (color, summary) =
                    (colors.of_type(Some(kind.ty())), format!("Reads this {kind} parameter."));
                self.offer(
                    [],
                    entry(name, "parameter", color, &summary, Choice::Parameter(name.clone())),
                );
            }
        }
        for kind in ParameterKind::ALL {
            if self.takes_source(kind.ty()) {
                let (title, color) = (
                    format!("New {kind} parameter").replace('_', " "),
                    colors.of_type(Some(kind.ty())),
                );
                let summary = "A value that the program drawing the material can change.";
                self.offer(
                    [],
                    entry(&title, "parameter", color, summary, Choice::NewParameter(kind)),
                );
            }
        }
    }

    fn named_links(&mut self) {
        let (graph, analysis) = (self.document.graph(), self.document.analysis());
        for &index in analysis.order().iter().filter(|_| matches!(self.anchor, Anchor::Into(_))) {
            let ((id, node), info) = (graph.at(index), analysis.node(index));
            if info.def.is_some_and(|def| def.role == Role::Reroute)
                && !node.label.is_empty()
                && self.takes_source(info.generic)
            {
                let (color, summary) =
                    (self.colors.of_type(Some(info.generic)), "Links to this name, with no wire.");
                self.offer(
                    [],
                    entry(&node.label, "named_link", color, summary, Choice::Named(id.clone())),
                );
            }
        }
    }

    fn subgraphs(&mut self, callable: &[Callable]) {
        let color = self.colors.of_category("subgraph");
        for Callable { name, file, def } in callable {
            let choice = file.clone().map_or_else(|| Choice::Subgraph(name.clone()), Choice::File);
            let place = file
                .as_ref()
                .map_or_else(String::new, |file| format!("\nFrom {}.", file.file_name()));
            match def {
                Ok(def) if self.fits(def) => self.offer(
                    [],
                    entry(name, "subgraph", color, &(def.summary.clone() + &place), choice),
                ),
                Err(fault) if self.ty.is_none() => self
                    .offer([], entry(name, "subgraph", self.colors.red, &fault.sentence(), choice)),
                _ => {}
            }
        }
        if self.ty.is_none_or(|ty| ty.width().is_some()) {
            let summary = "An empty subgraph. To make one of nodes that you have, select them and collapse them.";
            self.offer(
                ["group", "sub graph", "sub-graph"],
                entry("New subgraph", "subgraph", color, summary, Choice::NewSubgraph),
            );
        }
    }

    fn nodes(&mut self) {
        let (graph, library) = (self.document.graph(), self.document.library());
        let has = |ty| graph.node_of_type(ty).is_some();
        let lacks_output =
            self.document.analysis().output().is_none() && !has(Node::SUBGRAPH_OUTPUT);
        for def in library.iter() {
            let is_offered = match def.role {
                Role::Parameter | Role::Subgraph | Role::RepeatEnd => false,
                Role::Output => lacks_output && graph.view_of.is_none() && self.fits(def),
                Role::SubgraphOutput => lacks_output && self.fits(def),
                Role::SubgraphInput => {
                    has(Node::SUBGRAPH_OUTPUT) && !has(Node::SUBGRAPH_INPUT) && self.fits(def)
                }
                Role::RepeatStart => self.ty.is_none_or(|ty| !ty.is_texture() && ty != Type::Loop),
                Role::Code => self.ty.is_none_or(|ty| ty.width().is_some()),
                _ => self.fits(def),
            };
            if is_offered {
                self.node(def);
            }
        }
    }

    fn node(&mut self, def: &NodeDef) {
        let (title, choice) = match def.role {
            Role::RepeatStart => ("Repeat", Choice::Loop),
            _ => (&*def.title, Choice::Node(def.ty.clone())),
        };
        let query = self.search.text.to_lowercase();
        let is_asked_for = |name: &str| {
            !query.is_empty()
                && !title.to_lowercase().contains(&query)
                && name.to_lowercase().contains(&query)
        };
        let summary = match def.unity.iter().find(|(name, _)| is_asked_for(name)) {
            Some((name, note)) if note.is_empty() => format!("Unity's {name}.\n{}", def.summary),
            Some((name, note)) => format!("Unity's {name}: {note}\n{}", def.summary),
            None => def.summary.clone(),
        };
        let operator = def.operator.map(String::from).unwrap_or_default();
        let others = def
            .search
            .iter()
            .map(|word| word.as_str())
            .chain(def.unity.iter().map(|(name, _)| name.as_str()));
        let color = self.colors.of_category(&def.category);
        self.offer(
            [&*def.ty, &operator].into_iter().chain(others),
            entry(title, &def.category, color, &summary, choice),
        );
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_everyday_nodes_exist() {
        for ty in super::EVERYDAY {
            assert!(shadeloom_graph::Library::builtin().get(ty).is_some(), "{ty}");
        }
    }
}
