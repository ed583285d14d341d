//! One consistent state of the graph as it lies on the screen, and what is under a point of it.

use super::board::{Board, Port, Side, Wire};
use super::curve::Curve;
use super::shape::{Form, Kind};
use super::viewport::{Detail, Viewport};
use eframe::egui::emath::TSTransform;
use eframe::egui::{Pos2, Rect, Vec2};
use shadeloom_graph::edit::fragment::Selection;
use shadeloom_graph::{Analysis, FrameId, Graph, NodeId, NodeIndex, NoteId, Point, PortName};
use std::sync::Arc;

pub(super) const FRAME_TITLE: f32 = 36.0;

/// A frame or a note.
#[derive(Clone, Debug, PartialEq)]
pub(super) enum Annotation {
    Frame(FrameId),
    Note(NoteId),
}

#[derive(Clone, PartialEq)]
pub(super) enum Hit {
    Socket(Port),
    Node(NodeIndex),
    Wire(Wire),
    /// A note, or a frame's title.
    Annotation(Annotation),
    /// The corner that resizes one.
    Corner(Annotation),
    Nothing,
}

pub(super) struct Sheet<'a> {
    pub(super) graph: Arc<Graph>,
    pub(super) analysis: Arc<Analysis>,
    pub(super) board: &'a Board,
    pub(super) viewport: Viewport,
    pub(super) to_screen: TSTransform,
}

pub(super) fn rect_of(at: Point, size: Point) -> Rect {
    Rect::from_min_size(at.into(), size.into())
}

impl Annotation {
    pub(super) fn rect(&self, graph: &Graph) -> Option<Rect> {
        match self {
            Self::Frame(id) => graph.frames.get(id).map(|frame| rect_of(frame.at, frame.size)),
            Self::Note(id) => graph.notes.get(id).map(|note| rect_of(note.at, note.size)),
        }
    }

    pub(super) fn selection(&self) -> Selection {
        let mut selection = Selection::default();
        match self.clone() {
            Self::Frame(id) => selection.frames.insert(id),
            Self::Note(id) => selection.notes.insert(id),
        };
        selection
    }
}

impl Sheet<'_> {
    /// Frames, then notes, which is the order they are painted in.
    pub(super) fn annotations(&self) -> impl DoubleEndedIterator<Item = (Annotation, Rect)> {
        let frames = self
            .graph
            .frames
            .iter()
            .map(|(id, one)| (Annotation::Frame(id.clone()), rect_of(one.at, one.size)));
        frames.chain(
            self.graph
                .notes
                .iter()
                .map(|(id, one)| (Annotation::Note(id.clone()), rect_of(one.at, one.size))),
        )
    }

    /// A frame's title bar. It stays large enough to read when the view is far out.
    pub(super) fn title_bar(&self, frame: Rect) -> Rect {
        let height = FRAME_TITLE.max(18.0 / self.viewport.zoom).min(frame.height());
        frame.with_max_y(frame.top() + height)
    }

    pub(super) fn port(&self, node: &NodeId, side: Side, name: &PortName) -> Option<Port> {
        self.board
            .ports(self.graph.index_of(node)?, side)
            .find(|&port| self.board.socket(port).name == *name)
    }

    pub(super) fn curve(&self, wire: Wire) -> Curve {
        Curve::between(self.board.position(wire.from), self.board.position(wire.to))
    }

    /// The uppermost node at a point of the graph.
    pub(super) fn node_at(&self, point: Pos2) -> Option<NodeIndex> {
        self.board.indexed().rfind(|(_, shape)| shape.rect.contains(point)).map(|(index, _)| index)
    }

    /// What is at a point of the screen.
    pub(super) fn hit(&self, on_screen: Pos2) -> Hit {
        let (point, zoom) = (self.viewport.in_graph(on_screen), self.viewport.zoom);
        let reach = (11.0f32).max(6.0 / zoom);
        let has_sockets = self.viewport.detail() > Detail::Boxes;
        for (index, shape) in
            self.board.indexed().rev().filter(|(_, shape)| shape.rect.expand(reach).contains(point))
        {
            // A dot is all reach, so its middle is kept for moving it.
            let is_handle = shape.form == Form::Dot && shape.rect.center().distance(point) < 7.0;
            let ports =
                self.board.ports(index, Side::Output).chain(self.board.ports(index, Side::Input));
            let distances = ports.map(|port| (self.board.position(port).distance(point), port));
            match distances.min_by(|a, b| a.0.total_cmp(&b.0)) {
                Some((distance, port)) if distance <= reach && has_sockets && !is_handle => {
                    return Hit::Socket(port);
                }
                _ if shape.rect.contains(point) => return Hit::Node(index),
                _ => {}
            }
        }
        if let Some(wire) = self.wire_near(point, 6.0 / zoom).filter(|_| has_sockets) {
            return Hit::Wire(wire);
        }
        let on_annotation = self.annotations().rev().find_map(|(annotation, rect)| {
            let handle =
                if let Annotation::Frame(_) = annotation { self.title_bar(rect) } else { rect };
            match Rect::from_center_size(rect.max, Vec2::splat(22.0 / zoom)).contains(point) {
                true => Some(Hit::Corner(annotation)),
                false => handle.contains(point).then_some(Hit::Annotation(annotation)),
            }
        });
        on_annotation.unwrap_or(Hit::Nothing)
    }

    /// The input whose socket or row is at a point of the screen.
    pub(super) fn input_at(&self, on_screen: Pos2) -> Option<Port> {
        let port = match self.hit(on_screen) {
            Hit::Socket(port) => Some(port).filter(|port| port.side == Side::Input),
            Hit::Node(index) => {
                let (shape, point) = (self.board.node(index), self.viewport.in_graph(on_screen));
                self.board
                    .ports(index, Side::Input)
                    .find(|port| shape.port_row(port.side, port.place).contains(point))
            }
            _ => None,
        };
        port.filter(|&port| self.board.socket(port).kind != Kind::Spare)
    }

    /// The drawn wire nearest to `point`, if it is within `reach`.
    pub(super) fn wire_near(&self, point: Pos2, reach: f32) -> Option<Wire> {
        let near = self.board.wires.iter().filter(|wire| !wire.is_named).filter_map(|&wire| {
            let curve = self.curve(wire);
            curve.bounds().expand(reach).contains(point).then(|| (curve.distance_to(point), wire))
        });
        near.filter(|(distance, _)| *distance <= reach)
            .min_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, wire)| wire)
    }

    /// The nodes for which `takes_node` holds, and the frames and notes that lie wholly in `area`.
    pub(super) fn within(&self, area: Rect, takes_node: impl Fn(Rect) -> bool) -> Selection {
        let mut found = Selection::default();
        let nodes = self.board.indexed().filter(|(_, shape)| takes_node(shape.rect));
        found.nodes.extend(nodes.map(|(index, _)| self.graph.at(index).0.clone()));
        for (annotation, _) in self.annotations().filter(|(_, rect)| area.contains_rect(*rect)) {
            found.extend(annotation.selection());
        }
        found
    }

    /// The selection, with whatever lies in its frames.
    pub(super) fn with_contents(&self, selection: &Selection) -> Selection {
        let mut all = selection.clone();
        for frame in selection.frames.iter().filter_map(|id| self.graph.frames.get(id)) {
            let area = rect_of(frame.at, frame.size);
            all.extend(self.within(area, |node| area.contains(node.center())));
        }
        all
    }

    /// The box around a selection, or with `None` around everything.
    pub(super) fn bounds(&self, selection: Option<&Selection>) -> Option<Rect> {
        let has = |annotation: &Annotation| {
            selection.is_none_or(|selection| selection.includes(&annotation.selection()))
        };
        let nodes = selection.map_or(self.board.bounds, |selection| {
            let indices = selection.nodes.iter().filter_map(|id| self.graph.index_of(id));
            indices.map(|index| self.board.node(index).rect).reduce(Rect::union)
        });
        nodes
            .into_iter()
            .chain(self.annotations().filter(|(one, _)| has(one)).map(|(_, rect)| rect))
            .reduce(Rect::union)
    }
}
