//! What a drag on the canvas does from its start to its end.

use super::board::{Port, Side, Wire};
use super::curve::Curve;
use super::palette::Anchor;
use super::shape::Kind;
use super::sheet::{Annotation, Hit, Sheet};
use super::viewport::Viewport;
use super::{Surroundings, marks, placement, ports, wires};
use crate::document::Document;
use crate::rest::Rest;
use crate::theme::colors;
use eframe::egui::{Pos2, Rect, Shape, Stroke, StrokeKind, Ui, vec2};
use shadeloom_graph::edit::fragment::Selection;
use shadeloom_graph::edit::{Refusal, Step, compose};
use shadeloom_graph::{Edit, Frame, Graph, NodeIndex, Note};
use std::sync::Arc;

/// Nothing else may change the graph's nodes during a drag, so it can hold their indices.
pub(super) enum Drag {
    Pan { last: Pos2 },
    Select { start: Pos2, end: Pos2, before: Selection },
    Move(Moving),
    Wire(Wiring),
    Cut { stroke: Vec<Pos2>, wires: Vec<Wire> },
    Resize(Annotation),
}

pub(super) struct Moving {
    what: Selection,
    before: Arc<Graph>,
    start: Pos2,
    /// A lone node with no wires, which can be dropped into one.
    loose: Option<NodeIndex>,
    over: Option<Wire>,
}

pub(super) struct Wiring {
    /// The end that stays.
    fixed: Port,
    /// The wire that was picked up.
    lifted: Option<Wire>,
    end: Pos2,
    /// The port that it would join, and why it cannot.
    target: Option<(Port, Option<Refusal>)>,
    rest: Rest<Port>,
}

impl Drag {
    pub(super) fn cut(start: Pos2) -> Self {
        Self::Cut { stroke: vec![start], wires: Vec::new() }
    }

    /// A new wire from `port`, or the wire that already ends there.
    pub(super) fn wire(sheet: &Sheet, port: Port) -> Self {
        let lifted = sheet.board.wires.iter().find(|wire| wire.to == port).copied();
        let fixed = lifted.map_or(port, |wire| wire.from);
        let end = sheet.board.position(port);
        Self::Wire(Wiring { fixed, lifted, end, target: None, rest: Rest::default() })
    }

    pub(super) fn moving(sheet: &Sheet, what: Selection, start: Pos2) -> Self {
        let only =
            what.nodes.iter().next().filter(|_| what.nodes.len() == 1 && what.frames.is_empty());
        let is_loose = |index: &NodeIndex| {
            let sockets = &sheet.board.node(*index).sockets;
            sockets
                .iter()
                .all(|side| !side.is_empty() && side.iter().all(|socket| !socket.is_linked))
        };
        let loose = only.and_then(|id| sheet.graph.index_of(id)).filter(is_loose);
        Self::Move(Moving { what, before: sheet.graph.clone(), start, loose, over: None })
    }

    pub(super) fn update(
        &mut self,
        sheet: &Sheet,
        viewport: &mut Viewport,
        document: &mut Document,
        pointer: Pos2,
    ) {
        let point = viewport.in_graph(pointer);
        match self {
            Self::Pan { last } => viewport.pan(pointer - std::mem::replace(last, pointer)),
            Self::Select { start, end, before } => {
                *end = point;
                let area = Rect::from_two_pos(*start, point);
                document.select(sheet.within(area, |node| area.intersects(node)));
                document.selection.extend(before.clone());
            }
            Self::Move(moving) => {
                document.apply_as(
                    moving.what.movement(&moving.before, (point - moving.start).into()),
                    Step::Gesture,
                );
                moving.over = moving.loose.and_then(|index| {
                    let rect = sheet.board.node(index).rect;
                    sheet
                        .wire_near(rect.center(), rect.size().min_elem() / 2.0)
                        .filter(|&wire| insertion(sheet, index, wire).is_some())
                });
            }
            Self::Wire(wiring) => wiring.update(sheet, pointer),
            Self::Cut { stroke, wires } => {
                let last = stroke[stroke.len() - 1];
                let is_cut = |wire: &&Wire| {
                    !wire.is_named
                        && !wires.contains(wire)
                        && sheet.curve(**wire).crosses(last, point)
                };
                let cut: Vec<Wire> = sheet.board.wires.iter().filter(is_cut).copied().collect();
                wires.extend(cut);
                stroke.extend((last != point).then_some(point));
            }
            Self::Resize(annotation) => {
                let Some(rect) = annotation.rect(&sheet.graph) else { return };
                let size = (point - rect.min).max(vec2(90.0, 40.0)).round().into();
                let edit = match annotation.clone() {
                    Annotation::Frame(id) => Edit::SetFrame(
                        id.clone(),
                        Some(Frame { size, ..sheet.graph.frames[&id].clone() }),
                    ),
                    Annotation::Note(id) => Edit::SetNote(
                        id.clone(),
                        Some(Note { size, ..sheet.graph.notes[&id].clone() }),
                    ),
                };
                document.apply_as(edit, Step::Gesture);
            }
        }
    }

    /// Ends the drag. A wire that was dropped on nothing comes back, for the palette to finish.
    pub(super) fn finish(self, sheet: &Sheet, document: &mut Document) -> Option<Anchor> {
        match self {
            Self::Move(Moving { loose: Some(index), over: Some(wire), .. }) => {
                document.apply_as(insertion(sheet, index, wire)?, Step::Gesture).then_some(())?;
                placement::make_room(document, sheet.graph.at(index).0);
            }
            Self::Wire(wiring) => return wiring.finish(sheet, document),
            Self::Cut { wires, .. } => {
                document.apply(Edit::Batch(
                    wires
                        .iter()
                        .map(|wire| Edit::Reset(sheet.board.input(&sheet.graph, wire.to)))
                        .collect(),
                ));
            }
            _ => {}
        }
        None
    }

    /// Once a wire rests on a port, starts to compile what dropping it there would give.
    pub(super) fn look_ahead(&mut self, ui: &Ui, sheet: &Sheet, around: &mut Surroundings) {
        let Self::Wire(wiring) = self else { return };
        let port =
            wiring.target.as_ref().filter(|target| target.1.is_none()).map(|target| target.0);
        let is_wanted =
            around.preview.can_look_ahead() && around.document.open_subgraph().is_none();
        if wiring.rest.update(ui.ctx(), port, is_wanted)
            && let Some(port) = port
            && let Ok(graph) =
                wiring.edit(sheet, port).apply(&sheet.graph, sheet.analysis.library())
        {
            around.preview.look_ahead(around.studio, around.document, graph);
        }
    }

    /// The wires that ending the drag now would cut or split.
    pub(super) fn marked_wires(&self) -> Vec<Wire> {
        match self {
            Self::Move(moving) => moving.over.into_iter().collect(),
            Self::Cut { wires, .. } => wires.clone(),
            _ => Vec::new(),
        }
    }

    pub(super) fn lifted_wire(&self) -> Option<Wire> {
        if let Self::Wire(wiring) = self { wiring.lifted } else { None }
    }

    pub(super) fn paint(&self, ui: &Ui, sheet: &Sheet) {
        let (painter, colors) = (ui.painter(), colors(ui));
        match self {
            Self::Select { start, end, .. } => {
                let area = sheet.to_screen * Rect::from_two_pos(*start, *end);
                painter.rect(
                    area,
                    2.0,
                    colors.accent.gamma_multiply(0.1),
                    (1.0, colors.accent),
                    StrokeKind::Inside,
                );
            }
            Self::Cut { stroke, .. } => {
                let points: Vec<_> = stroke.iter().map(|&point| sheet.to_screen * point).collect();
                painter.extend(Shape::dashed_line(&points, Stroke::new(1.5, colors.red), 6.0, 4.0));
            }
            Self::Wire(wiring) => {
                let (fixed, ty) =
                    (sheet.board.position(wiring.fixed), sheet.board.socket(wiring.fixed).ty);
                let [from, to] = if wiring.fixed.side == Side::Output {
                    [fixed, wiring.end]
                } else {
                    [wiring.end, fixed]
                };
                let refusal = wiring.target.as_ref().and_then(|(_, refusal)| refusal.as_ref());
                let color = if refusal.is_some() { colors.red } else { colors.of_type(ty) };
                wires::paint_curve(ui, sheet, Curve::between(from, to), ty, [color; 2], 1.2);
                painter.circle_filled(sheet.to_screen * wiring.end, 4.0, color);
                if let Some(refusal) = refusal {
                    marks::callout(
                        ui,
                        sheet.to_screen * wiring.end - vec2(0.0, 14.0),
                        &refusal.to_string(),
                        colors.red,
                    );
                }
            }
            _ => {}
        }
    }
}

fn insertion(sheet: &Sheet, index: NodeIndex, wire: Wire) -> Option<Edit> {
    let node = (sheet.graph.at(index).0, sheet.analysis.node(index).def?);
    compose::insert(&sheet.graph, &sheet.analysis, node, &sheet.board.input(&sheet.graph, wire.to))
}

impl Wiring {
    fn update(&mut self, sheet: &Sheet, pointer: Pos2) {
        let point = sheet.viewport.in_graph(pointer);
        let target = match sheet.hit(pointer) {
            Hit::Socket(port) if port.side != self.fixed.side => Some(port),
            Hit::Socket(Port { node, .. }) | Hit::Node(node) if node != self.fixed.node => {
                self.best_port(sheet, node, point)
            }
            _ => None,
        };
        let is_spare = |port| sheet.board.socket(port).kind == Kind::Spare;
        let target = target.filter(|&port| !(is_spare(port) && is_spare(self.fixed)));
        self.end = target.map_or(point, |port| sheet.board.position(port));
        if target != self.target.as_ref().map(|(port, _)| *port) {
            let refusal =
                |port| self.edit(sheet, port).apply(&sheet.graph, sheet.analysis.library()).err();
            self.target = target.map(|port| (port, refusal(port)));
        }
    }

    /// On a node's body: the port whose row the pointer is on, or else the first free one that fits.
    fn best_port(&self, sheet: &Sheet, node: NodeIndex, point: Pos2) -> Option<Port> {
        let side = if self.fixed.side == Side::Output { Side::Input } else { Side::Output };
        let (board, wire) = (sheet.board, sheet.board.socket(self.fixed).ty);
        board.ports(node, side).min_by_key(|&port| {
            let socket = board.socket(port);
            let is_on_row = board.node(node).port_row(side, port.place).contains(point);
            let fits = socket.kind == Kind::Spare
                || wire.is_none()
                || socket.ty.zip(wire).is_some_and(|(a, b)| a.converts_to(b));
            let moves_vertices = matches!(&*socket.name, "position" | "vertex_normal");
            (!is_on_row, !fits, socket.is_linked && side == Side::Input, moves_vertices)
        })
    }

    fn edit(&self, sheet: &Sheet, target: Port) -> Edit {
        let [from, to] = if self.fixed.side == Side::Output {
            [self.fixed, target]
        } else {
            [target, self.fixed]
        };
        let link = ports::linking(sheet, from, to);
        Edit::Batch(self.unlinking(sheet).into_iter().chain([link]).collect())
    }

    fn unlinking(&self, sheet: &Sheet) -> Option<Edit> {
        self.lifted.map(|wire| Edit::Reset(sheet.board.input(&sheet.graph, wire.to)))
    }

    fn finish(self, sheet: &Sheet, document: &mut Document) -> Option<Anchor> {
        let edit = self
            .target
            .as_ref()
            .map(|(port, _)| self.edit(sheet, *port))
            .or_else(|| self.unlinking(sheet));
        match (edit, self.fixed.side) {
            (Some(edit), _) => {
                document.apply(edit);
                None
            }
            _ if sheet.node_at(self.end).is_some()
                || sheet.board.socket(self.fixed).kind == Kind::Spare =>
            {
                None
            }
            (None, Side::Output) => Some(Anchor::From(sheet.board.link(&sheet.graph, self.fixed))),
            (None, Side::Input) => Some(Anchor::Into(sheet.board.input(&sheet.graph, self.fixed))),
        }
    }
}
