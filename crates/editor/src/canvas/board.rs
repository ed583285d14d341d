//! Where every node, port and wire is, in the graph's own units.

use eframe::egui::{Pos2, Rect, Vec2, pos2, vec2};
use rustc_hash::FxHashSet;
use shadeloom_graph::NodeId;
use shadeloom_graph::library::Role;
use shadeloom_graph::{
    Analysis, Graph, InputRef, Link, Node, NodeDef, NodeIndex, PortName, Thumbnail, Type, layout,
};
use std::sync::Arc;

pub(super) const NODE_WIDTH: f32 = 184.0;
pub(super) const HEADER: f32 = 46.0;
pub(super) const ROW: f32 = 22.0;
const FOOT: f32 = 4.0;
pub(super) const PILL_HEIGHT: f32 = 30.0;
const DOT: f32 = 22.0;

/// How a node is drawn.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Form {
    /// A header above rows of settings and ports.
    Card,
    /// A name, for a parameter or a named reroute.
    Pill,
    /// A reroute point.
    Dot,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Side {
    Input,
    Output,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Port {
    pub(super) node: NodeIndex,
    pub(super) side: Side,
    pub(super) place: usize,
}

pub(super) struct Socket {
    pub(super) name: PortName,
    /// `None` for a port that the node's type does not have.
    pub(super) ty: Option<Type>,
    pub(super) is_linked: bool,
}

pub(super) struct NodeBox {
    pub(super) form: Form,
    pub(super) rect: Rect,
    /// Indexed by [`Side`].
    pub(super) sockets: [Vec<Socket>; 2],
    setting_rows: usize,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) struct Wire {
    pub(super) from: Port,
    pub(super) to: Port,
    /// Whether it leaves a named reroute, and so is drawn as a tag.
    pub(super) is_named: bool,
}

#[derive(Default)]
pub(super) struct Board {
    pub(super) nodes: Vec<NodeBox>,
    pub(super) wires: Vec<Wire>,
    /// Back to front: left to right, which Tab follows too, and then the selected ones.
    stack: Vec<NodeIndex>,
    /// The graph that was measured, and the code version that was wired.
    source: Option<(Arc<Graph>, u64)>,
}

impl NodeBox {
    fn new(node: &Node, def: Option<&NodeDef>, generic: Type) -> Self {
        let socket = |name: &PortName, ty| Socket { name: name.clone(), ty, is_linked: false };
        let (mut inputs, mut outputs) = (Vec::new(), Vec::new());
        if let Some(def) = def {
            inputs.extend(
                def.inputs.iter().map(|port| socket(&port.name, Some(port.ty.resolve(generic)))),
            );
            outputs.extend(
                def.outputs.iter().map(|port| socket(&port.name, Some(port.ty.resolve(generic)))),
            );
        }
        let unknown = node
            .inputs
            .iter()
            .filter(|(name, _)| def.is_none_or(|def| def.input_index(name).is_none()));
        inputs.extend(unknown.map(|(name, _)| socket(name, None)));
        let form = match def.map(|def| def.role) {
            Some(Role::Reroute) if node.label.is_empty() => Form::Dot,
            Some(Role::Reroute | Role::Parameter) => Form::Pill,
            _ => Form::Card,
        };
        let setting_rows = def.map_or(0, |def| def.settings.len());
        Self { form, rect: Rect::NOTHING, sockets: [inputs, outputs], setting_rows }
    }

    fn size(&self, node: &Node) -> Vec2 {
        match self.form {
            Form::Dot => Vec2::splat(DOT),
            Form::Pill => vec2(NODE_WIDTH, PILL_HEIGHT),
            Form::Card => {
                let output_rows = if self.has_output_rows() { self.sockets[1].len() } else { 0 };
                let rows = self.setting_rows + self.sockets[0].len().max(output_rows);
                let picture =
                    if node.thumbnail == Thumbnail::Large { NODE_WIDTH - FOOT } else { 0.0 };
                vec2(
                    NODE_WIDTH,
                    HEADER + rows as f32 * ROW + if rows > 0 { FOOT } else { 0.0 } + picture,
                )
            }
        }
    }

    /// An only output sits in the header instead.
    pub(super) fn has_output_rows(&self) -> bool {
        self.sockets[1].len() > 1
    }

    /// The row at `place`, counting the settings first.
    pub(super) fn row(&self, place: usize) -> Rect {
        Rect::from_min_size(
            self.rect.min + vec2(0.0, HEADER + place as f32 * ROW),
            vec2(self.rect.width(), ROW),
        )
    }

    pub(super) fn port_row(&self, place: usize) -> Rect {
        self.row(self.setting_rows + place)
    }

    /// Where the thumbnail goes.
    pub(super) fn picture(&self, size: Thumbnail) -> Option<Rect> {
        match size {
            _ if self.form != Form::Card => None,
            Thumbnail::Hidden => None,
            Thumbnail::Small => Some(Rect::from_min_size(
                self.rect.min + vec2(5.0, 5.0),
                Vec2::splat(HEADER - 10.0),
            )),
            Thumbnail::Large => {
                Some(self.rect.with_min_y(self.rect.bottom() - NODE_WIDTH).shrink(FOOT + 1.0))
            }
        }
    }

    pub(super) fn socket_position(&self, side: Side, place: usize) -> Pos2 {
        let x = if side == Side::Input { self.rect.left() } else { self.rect.right() };
        match self.form {
            Form::Dot | Form::Pill => pos2(x, self.rect.center().y),
            Form::Card if side == Side::Output && !self.has_output_rows() => {
                pos2(x, self.rect.top() + HEADER / 2.0)
            }
            Form::Card => pos2(x, self.port_row(place).center().y),
        }
    }
}

impl Board {
    /// Brings the board up to date. Moving nodes only measures them again.
    pub(super) fn update(&mut self, graph: &Arc<Graph>, analysis: &Analysis, code_version: u64) {
        match &self.source {
            Some((known, _)) if Arc::ptr_eq(known, graph) => return,
            Some((_, version)) if *version == code_version => {}
            _ => self.wire(graph, analysis),
        }
        self.measure(graph);
        self.source = Some((graph.clone(), code_version));
    }

    /// Puts the selected nodes in front.
    pub(super) fn restack(&mut self, graph: &Graph, selected: &FxHashSet<NodeId>) {
        let is_selected: Vec<bool> = graph.nodes.keys().map(|id| selected.contains(id)).collect();
        let key = |index: &NodeIndex| {
            let corner = self.nodes[index.get()].rect.min;
            (is_selected[index.get()], corner.x as i32, corner.y as i32)
        };
        // Nearly sorted from the last frame, so this is one pass.
        self.stack.sort_by_key(key);
    }

    /// The board of a graph that is not on the canvas.
    pub(super) fn of(graph: &Graph, analysis: &Analysis) -> Self {
        let mut board = Self::default();
        board.wire(graph, analysis);
        board.measure(graph);
        board
    }

    fn measure(&mut self, graph: &Graph) {
        for (shape, node) in self.nodes.iter_mut().zip(graph.nodes.values()) {
            shape.rect = Rect::from_min_size(node.at.unwrap_or_default().into(), shape.size(node));
        }
    }

    fn wire(&mut self, graph: &Graph, analysis: &Analysis) {
        let nodes =
            || graph.nodes.values().enumerate().map(|(place, node)| (NodeIndex::new(place), node));
        let shape = |(index, node): (NodeIndex, &Arc<Node>)| {
            NodeBox::new(node, analysis.node(index).def, analysis.node(index).generic)
        };
        self.nodes = nodes().map(shape).collect();
        if self.stack.len() != self.nodes.len() {
            self.stack = nodes().map(|(index, _)| index).collect();
        }
        self.wires.clear();
        for (index, node) in nodes() {
            for (port, link) in node.inputs.links() {
                let Some(source) = graph.index_of(&link.node) else { continue };
                let from = self.link_socket(source, Side::Output, &link.port);
                let to = self.link_socket(index, Side::Input, port);
                let input = analysis.node(index).def.and_then(|def| def.inputs.get(to.place));
                if let Some(ty) = self.socket(from).ty.filter(|ty| ty.width().is_some())
                    && input.is_some_and(|input| input.takes_any_width)
                {
                    self.nodes[index.get()].sockets[0][to.place].ty = Some(ty);
                }
                let source = &self.nodes[source.get()];
                self.wires.push(Wire {
                    from,
                    to,
                    is_named: source.form == Form::Pill && !source.sockets[0].is_empty(),
                });
            }
        }
    }

    /// Marks a port as linked. One that the node does not have is added, so that its wire shows.
    fn link_socket(&mut self, node: NodeIndex, side: Side, name: &PortName) -> Port {
        let sockets = &mut self.nodes[node.get()].sockets[side as usize];
        let place = sockets.iter().position(|socket| socket.name == *name).unwrap_or_else(|| {
            sockets.push(Socket { name: name.clone(), ty: None, is_linked: false });
            sockets.len() - 1
        });
        sockets[place].is_linked = true;
        Port { node, side, place }
    }

    pub(super) fn node(&self, index: NodeIndex) -> &NodeBox {
        &self.nodes[index.get()]
    }

    /// The nodes, back to front.
    pub(super) fn indexed(&self) -> impl DoubleEndedIterator<Item = (NodeIndex, &NodeBox)> {
        self.stack.iter().map(|&index| (index, self.node(index)))
    }

    pub(super) fn socket(&self, port: Port) -> &Socket {
        &self.node(port.node).sockets[port.side as usize][port.place]
    }

    pub(super) fn position(&self, port: Port) -> Pos2 {
        self.node(port.node).socket_position(port.side, port.place)
    }

    /// The ports of a node on one side.
    pub(super) fn ports(&self, node: NodeIndex, side: Side) -> impl Iterator<Item = Port> + use<> {
        (0..self.node(node).sockets[side as usize].len()).map(move |place| Port {
            node,
            side,
            place,
        })
    }

    pub(super) fn link(&self, graph: &Graph, port: Port) -> Link {
        Link { node: graph.at(port.node).0.clone(), port: self.socket(port).name.clone() }
    }

    pub(super) fn input(&self, graph: &Graph, port: Port) -> InputRef {
        InputRef { node: graph.at(port.node).0.clone(), port: self.socket(port).name.clone() }
    }

    /// Lays out the nodes for which `is_wanted` holds, with their top left at `corner`.
    pub(super) fn arrange(
        &self,
        analysis: &Analysis,
        corner: Pos2,
        is_wanted: impl Fn(NodeIndex) -> bool,
    ) -> impl Iterator<Item = (NodeIndex, Pos2)> {
        let size = |index| is_wanted(index).then(|| self.node(index).rect.size().into());
        layout::arrange(analysis, size)
            .into_iter()
            .map(move |(index, at)| (index, corner.round() + at.into()))
    }
}

/// The graph with a place for every node. Those that had none are laid out below the rest.
pub(crate) fn place_missing(mut graph: Graph, analysis: &Analysis) -> Graph {
    if graph.nodes.values().all(|node| node.at.is_some()) {
        return graph;
    }
    let board = Board::of(&graph, analysis);
    let is_missing = |index| graph.at(index).1.at.is_none();
    let placed = board
        .indexed()
        .filter(|(index, _)| !is_missing(*index))
        .map(|(_, shape)| shape.rect)
        .reduce(Rect::union);
    let corner = placed.map_or(Pos2::ZERO, |placed| placed.left_bottom() + vec2(0.0, 60.0));
    for (index, at) in board.arrange(analysis, corner, is_missing).collect::<Vec<_>>() {
        Arc::make_mut(&mut graph.nodes[index.get()]).at = Some(at.into());
    }
    graph
}
