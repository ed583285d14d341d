//! Adds nodes by search or by formula, and finds the ones that are there.

use super::board::{Board, HEADER, NODE_WIDTH, Side, place_missing};
use super::curve::Curve;
use super::sheet::Sheet;
use super::{Canvas, Popup, Renaming, nodes, placement, wires};
use crate::document::Document;
use crate::theme::{Colors, colors};
use crate::widgets::picker::{Entry, Outcome, Picker, Search, ranked};
use crate::widgets::{count, humanize};
use eframe::egui::{Pos2, Ui, Vec2, vec2};
use shadeloom_graph::edit::formula::{self, Formula};
use shadeloom_graph::edit::fragment::{self, OutsideLinks, Selection};
use shadeloom_graph::edit::{Step, compose};
use shadeloom_graph::library::Role;
use shadeloom_graph::{
    Analysis, Edit, InputRef, Link, Node, NodeDef, NodeId, Parameter, ParameterKind, ParameterName,
    Type,
};

/// What the new node is to be linked to.
#[derive(Clone)]
pub(super) enum Anchor {
    Free,
    From(Link),
    Into(InputRef),
    /// The wire that reaches this input.
    Within(InputRef),
}

enum Choice {
    Node(shadeloom_graph::NodeType),
    Parameter(ParameterName),
    NewParameter(ParameterKind),
    /// A new parameter with what the anchor's input holds.
    Promote,
    /// A named reroute that is already in the graph.
    Named(NodeId),
    Formula(Box<Formula>),
}

pub(super) struct Palette {
    picker: Picker<Choice>,
    target: Target,
}

struct Target {
    at: Pos2,
    anchor: Anchor,
    /// The type of the anchor's port.
    ty: Option<Type>,
}

impl Palette {
    pub(super) fn popup(sheet: &Sheet, on_screen: Pos2, anchor: Anchor) -> Popup {
        let of_wire = |link| compose::wire_type(&sheet.graph, &sheet.analysis, link);
        let ty = match &anchor {
            Anchor::Free => None,
            Anchor::From(link) => of_wire(link),
            Anchor::Within(at) => sheet.graph.input(at).and_then(|input| of_wire(input.link()?)),
            Anchor::Into(at) => sheet
                .port(&at.node, Side::Input, &at.port)
                .and_then(|port| sheet.board.socket(port).ty),
        };
        let target = Target { at: sheet.viewport.in_graph(on_screen).round(), anchor, ty };
        Popup::Palette(Box::new(Self {
            picker: Picker::new(on_screen, "Search, or type a formula"),
            target,
        }))
    }

    /// Keeps the dropped wire in view while its node is chosen.
    pub(super) fn paint_wire(&self, ui: &Ui, sheet: &Sheet) -> Option<()> {
        let Target { at, anchor, ty } = &self.target;
        let position = |node, side, name| Some(sheet.board.position(sheet.port(node, side, name)?));
        let curve = match anchor {
            Anchor::From(link) => {
                Curve::between(position(&link.node, Side::Output, &link.port)?, *at)
            }
            Anchor::Into(input) => {
                Curve::between(*at, position(&input.node, Side::Input, &input.port)?)
            }
            Anchor::Free | Anchor::Within(_) => return None,
        };
        wires::paint_curve(ui, sheet, curve, *ty, [colors(ui).of_type(*ty); 2], 1.0);
        Some(())
    }

    /// Returns whether it stays open.
    pub(super) fn show(&mut self, ui: &Ui, canvas: &mut Canvas, document: &mut Document) -> bool {
        let choice = match self
            .picker
            .show(ui, |search| self.target.entries(search, document, colors(ui)))
        {
            Outcome::Picked(choice) => choice,
            unanswered => return matches!(unanswered, Outcome::Open),
        };
        let needs_name = matches!(choice, Choice::NewParameter(_) | Choice::Promote);
        if self.target.add(choice, document).is_some() {
            let (sheet, state) = canvas.sheet(document);
            sheet
                .bounds(Some(&document.selection))
                .into_iter()
                .for_each(|added| state.viewport.include(added));
            state.renaming = document.single_node().filter(|_| needs_name).map(Renaming::Node);
        }
        false
    }
}

impl Target {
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

    fn entries(
        &self,
        search: &mut Search,
        document: &Document,
        colors: &Colors,
    ) -> Vec<Entry<Choice>> {
        let (graph, analysis) = (document.graph(), document.analysis());
        let mut found = Vec::new();
        let mut offer =
            |score: Option<i64>, title: &str, group: &str, color, summary: &str, choice| {
                let entry = || Entry {
                    title: title.into(),
                    group: humanize(group),
                    color,
                    summary: summary.into(),
                    choice,
                };
                found.extend(score.map(|score| (score, entry())));
            };

        if !self.takes_input()
            && search.text.contains(|c: char| "+-*/%^().".contains(c) || c.is_ascii_digit())
        {
            let (summary, choice, score) =
                match formula::build(&search.text, &graph, document.library()) {
                    Ok(made) => (
                        format!("Makes {}.", count(made.fragment.nodes.len(), "node")),
                        Some(Choice::Formula(made.into())),
                        3000,
                    ),
                    Err(why) => (why, None, -1000),
                };
            let color = if choice.is_some() { colors.accent } else { colors.red };
            offer(Some(score), &search.text, "formula", color, &summary, choice);
        }
        if let Anchor::Into(at) = &self.anchor
            && compose::promote(&graph, &analysis, at, [0.0; 2]).is_some()
        {
            let (title, summary) =
                ("New parameter", "A parameter with the value that the input has now.");
            offer(
                search.score([title]),
                title,
                "parameter",
                colors.of_type(self.ty),
                summary,
                Some(Choice::Promote),
            );
        }
        for (name, parameter) in
            graph.parameters.iter().filter(|(_, one)| self.takes_source(one.kind().ty()))
        {
            let (color, summary) = (
                colors.of_type(Some(parameter.kind().ty())),
                format!("Reads this {} parameter.", parameter.kind()),
            );
            offer(
                search.score([&**name]),
                name,
                "parameter",
                color,
                &summary,
                Some(Choice::Parameter(name.clone())),
            );
        }
        for &index in analysis.order().iter().filter(|_| matches!(self.anchor, Anchor::Into(_))) {
            let ((id, node), info) = (graph.at(index), analysis.node(index));
            if info.def.is_some_and(|def| def.role == Role::Reroute)
                && !node.label.is_empty()
                && self.takes_source(info.generic)
            {
                let (color, choice) =
                    (colors.of_type(Some(info.generic)), Some(Choice::Named(id.clone())));
                offer(
                    search.score([&*node.label]),
                    &node.label,
                    "named_link",
                    color,
                    "Links to this name, with no wire.",
                    choice,
                );
            }
        }
        let is_offered = |def: &&NodeDef| {
            def.role != Role::Parameter && (def.role != Role::Output || analysis.output().is_none())
        };
        for def in document.library().iter().filter(is_offered).filter(|def| self.fits(def)) {
            let others = def.search.iter().map(|word| word.as_str());
            let operator = def.operator.map(String::from).unwrap_or_default();
            let score = search.score([&def.title, &*def.ty, &operator].into_iter().chain(others));
            let score = score
                .or_else(|| def.category.starts_with(&search.text.to_lowercase()).then_some(-500));
            offer(
                score,
                &def.title,
                &def.category,
                colors.of_category(&def.category),
                &def.summary,
                Some(Choice::Node(def.ty.clone())),
            );
        }
        for kind in ParameterKind::ALL.into_iter().filter(|kind| self.takes_source(kind.ty())) {
            let (title, color) = (format!("New {kind} parameter"), colors.of_type(Some(kind.ty())));
            let summary = "A value that the program drawing the material can change.";
            offer(
                search.score([&*title]),
                &title,
                "parameter",
                color,
                summary,
                Some(Choice::NewParameter(kind)),
            );
        }
        ranked(found)
    }

    /// Where a node goes so that its port is about where the wire was dropped.
    fn corner(&self) -> Pos2 {
        self.at
            - match self.anchor {
                Anchor::Free => Vec2::ZERO,
                Anchor::From(_) => vec2(0.0, HEADER + 11.0),
                Anchor::Into(_) => vec2(NODE_WIDTH, HEADER / 2.0),
                Anchor::Within(_) => vec2(NODE_WIDTH / 2.0, HEADER),
            }
    }

    fn add(&self, choice: Choice, document: &mut Document) -> Option<()> {
        let (graph, analysis) = (document.graph(), document.analysis());
        let mut edits = Vec::new();
        let node = match (choice, &self.anchor) {
            (Choice::Node(ty), _) => document.library().starter(&ty),
            (Choice::Parameter(name), _) => Node::reading(&name),
            (Choice::NewParameter(kind), _) => {
                let name = graph.fresh_parameter_name(kind.usual_name());
                edits.push(Edit::SetParameter(name.clone(), Parameter::new(kind)));
                Node::reading(&name)
            }
            (Choice::Formula(formula), _) => return self.add_formula(*formula, document),
            (Choice::Promote, Anchor::Into(at)) => {
                return promote(document, at, self.corner()).map(drop);
            }
            (Choice::Named(id), Anchor::Into(at)) => {
                return document.apply(Edit::Link(Link::new(&id, "out"), at.clone())).then_some(());
            }
            (Choice::Promote | Choice::Named(_), _) => return None,
        };
        let (id, def) = (graph.fresh_node_id(&node.ty), document.library().get(&node.ty)?);
        edits.push(Edit::SetNode(id.clone(), node.placed(self.corner().into())));
        edits.extend(self.ty.and_then(|ty| match &self.anchor {
            Anchor::Free => None,
            Anchor::From(link) => {
                Some(Edit::Link(link.clone(), InputRef::new(&id, compose::best_input(def, ty)?)))
            }
            Anchor::Into(_) if def.role == Role::Parameter => self.linking(Link::new(&id, "out")),
            Anchor::Into(_) => self.linking(Link::new(&id, compose::best_output(def, ty)?)),
            Anchor::Within(at) => compose::insert(&graph, &analysis, (&id, def), at),
        }));
        document.apply_as(Edit::Batch(edits), Step::Gesture).then_some(())?;
        if let Anchor::Within(_) = self.anchor {
            placement::make_room(document, &id);
        }
        document.end_gesture();
        document.select(Selection::of(id));
        Some(())
    }

    fn linking(&self, from: Link) -> Option<Edit> {
        if let Anchor::Into(at) = &self.anchor { Some(Edit::Link(from, at.clone())) } else { None }
    }

    fn add_formula(
        &self,
        Formula { mut fragment, result }: Formula,
        document: &mut Document,
    ) -> Option<()> {
        let (graph, library) = (document.graph(), document.library());
        fragment.parameters = graph.parameters.clone();
        let analysis = Analysis::new(&fragment, library);
        let fragment = place_missing(fragment, &analysis);
        // The result goes where a single node would, and what it reads lies to its left.
        let result_corner =
            Board::of(&fragment, &analysis).node(fragment.index_of(&result.node)?).rect.min;
        let pasted = fragment::paste(
            &graph,
            library,
            &fragment,
            (self.corner() - result_corner).into(),
            OutsideLinks::Drop,
        );
        let link = self.linking(Link::new(pasted.ids.get(&result.node)?, &result.port));
        document
            .apply(Edit::Batch([pasted.edit].into_iter().chain(link).collect()))
            .then(|| document.select(pasted.selection))
    }
}

/// Turns an input into a parameter, and selects and returns the node that reads it.
pub(super) fn promote(document: &mut Document, at: &InputRef, corner: Pos2) -> Option<NodeId> {
    let (reader, edit) =
        compose::promote(&document.graph(), &document.analysis(), at, corner.into())?;
    document.apply(edit).then(|| document.select(Selection::of(reader.clone())))?;
    Some(reader)
}

pub(super) fn add_reader(
    sheet: &Sheet,
    document: &mut Document,
    name: &ParameterName,
    center: Pos2,
    input: Option<InputRef>,
) {
    let target = match input.and_then(|at| Some((placement::beside(sheet, &at)?, at))) {
        Some((corner, at)) => {
            let ty = sheet.graph.parameters.get(name).map(|parameter| parameter.kind().ty());
            Target { at: corner + vec2(NODE_WIDTH, HEADER / 2.0), anchor: Anchor::Into(at), ty }
        }
        None => Target {
            at: (center - vec2(NODE_WIDTH / 2.0, 15.0)).round(),
            anchor: Anchor::Free,
            ty: None,
        },
    };
    target.add(Choice::Parameter(name.clone()), document);
}

/// Puts a reroute into the wire that reaches `to`. With a name, it is a named link.
pub(super) fn add_reroute(
    document: &mut Document,
    to: &InputRef,
    center: Pos2,
    name: &str,
) -> Option<NodeId> {
    let (graph, def) =
        (document.graph(), document.library().iter().find(|def| def.role == Role::Reroute)?);
    let id = graph.fresh_node_id(&def.ty);
    let node = Node {
        label: name.into(),
        ..Node::new(def.ty.clone()).placed((center - Vec2::splat(11.0)).round().into())
    };
    let insertion = compose::insert(&graph, &document.analysis(), (&id, def), to)?;
    document
        .apply(Edit::Batch(vec![Edit::SetNode(id.clone(), node), insertion]))
        .then(|| document.select(Selection::of(id.clone())))?;
    Some(id)
}

/// Shows the node finder, and returns whether it stays open.
pub(super) fn find(
    ui: &Ui,
    picker: &mut Picker<NodeId>,
    canvas: &mut Canvas,
    document: &mut Document,
) -> bool {
    let (sheet, _) = canvas.sheet(document);
    let entries = |search: &mut Search| {
        ranked(sheet.board.indexed().filter_map(|(index, _)| {
            let (id, title) = (sheet.graph.at(index).0, nodes::title(&sheet, index));
            let kind = sheet.analysis.node(index).def.map_or("Unknown", |def| &def.title);
            let score = search.score([title, kind, id])?;
            let (color, summary) =
                (nodes::color(&sheet, colors(ui), index), format!("Its id is {id}."));
            Some((
                score,
                Entry {
                    title: title.into(),
                    group: kind.into(),
                    color,
                    summary,
                    choice: Some(id.clone()),
                },
            ))
        }))
    };
    match picker.show(ui, entries) {
        Outcome::Open => return true,
        Outcome::Cancelled => {}
        Outcome::Picked(id) => canvas.reveal(document, id),
    }
    false
}
