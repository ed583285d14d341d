//! The size of one node, and where its rows and sockets are.

use super::board::Side;
use super::lists;
use eframe::egui::{Pos2, Rect, Vec2, pos2, vec2};
use shadeloom_graph::library::{List, ListEditor, Role, SettingDef};
use shadeloom_graph::{Library, Node, NodeDef, PortName, Thumbnail, Type};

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

/// What a socket is for, in the order of their rows.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Kind {
    /// A port that the user made. An input and an output of the same name share a row.
    Own,
    /// A wire to it makes such a port.
    Spare,
    Plain,
    /// An input of the stop or point at this place. It has a row while it is chosen or linked.
    Entry(usize),
    /// An end of the link that pairs a loop, which has no row.
    Tie,
}

#[derive(Clone)]
pub(super) struct Socket {
    pub(super) name: PortName,
    /// `None` for a port that the node does not have.
    pub(super) ty: Option<Type>,
    pub(super) is_linked: bool,
    pub(super) kind: Kind,
    /// How far down the node its row is, unless it is hidden.
    top: Option<f32>,
}

#[derive(Clone)]
pub(super) struct NodeBox {
    pub(super) form: Form,
    pub(super) rect: Rect,
    /// Indexed by [`Side`], and then as the node's definition is.
    pub(super) sockets: [Vec<Socket>; 2],
    pub(super) editor: Option<ListEditor>,
    /// For a node whose definition can come and go, the title that it has with one.
    pub(super) sound_title: Option<String>,
    setting_rows: usize,
    editor_top: f32,
    rows_bottom: f32,
}

impl Socket {
    pub(super) fn new(name: &PortName, ty: Option<Type>) -> Self {
        Self { name: name.clone(), ty, is_linked: false, kind: Kind::Plain, top: None }
    }

    pub(super) fn is_shown(&self) -> bool {
        self.top.is_some()
    }
}

/// The settings that have rows. The others have editors of their own, or have no effect just now.
pub(super) fn shown_settings<'a>(
    node: &'a Node,
    def: &'a NodeDef,
) -> impl Iterator<Item = &'a SettingDef> {
    def.settings.iter().filter(move |setting| match def.role {
        Role::Subgraph => false,
        Role::Code => &*setting.name != "code",
        Role::RepeatStart => node.inputs.links().any(|(port, _)| *port == def.inputs[0].name),
        _ => &*setting.name != List::COUNT || lists::editor_of(def).is_none(),
    })
}

impl NodeBox {
    pub(super) fn new(node: &Node, def: Option<&NodeDef>, generic: Type) -> Self {
        let form = match def.map(|def| def.role) {
            Some(Role::Reroute) if node.label.is_empty() => Form::Dot,
            Some(Role::Reroute | Role::Parameter) => Form::Pill,
            _ => Form::Card,
        };
        let mut shape = Self {
            form,
            rect: Rect::NOTHING,
            sockets: Default::default(),
            editor: def.and_then(lists::editor_of),
            sound_title: def
                .filter(|def| matches!(def.role, Role::Code | Role::Subgraph))
                .map(|def| def.title.clone()),
            setting_rows: def.map_or(0, |def| shown_settings(node, def).count()),
            editor_top: 0.0,
            rows_bottom: HEADER,
        };
        def.into_iter().for_each(|def| shape.add_ports(def, generic));
        shape.add_unknown_inputs(node);
        shape
    }

    /// This shape, for the same node now that it is faulty.
    pub(super) fn stand_in(&self, node: &Node) -> Self {
        let mut shape = self.clone();
        for side in &mut shape.sockets {
            side.retain(|socket| socket.ty.is_some());
            side.iter_mut().for_each(|socket| socket.is_linked = false);
        }
        shape.add_unknown_inputs(node);
        shape
    }

    fn add_ports(&mut self, def: &NodeDef, generic: Type) {
        let spare_sides: &[Side] = match def.role {
            Role::SubgraphInput => &[Side::Output],
            Role::SubgraphOutput => &[Side::Input],
            Role::RepeatStart | Role::RepeatEnd => &[Side::Input, Side::Output],
            _ => &[],
        };
        let base = || Library::builtin().get(&def.ty);
        let is_own = |name: &PortName| {
            !spare_sides.is_empty()
                && base().is_some_and(|base| {
                    base.input_index(name).or(base.output_index(name)).is_none()
                })
        };
        let socket = |name: &PortName, ty| {
            let kind = match self.editor.and_then(|editor| lists::entry_of(editor, name)) {
                Some((place, _)) => Kind::Entry(place),
                None if is_own(name) => Kind::Own,
                None => Kind::Plain,
            };
            Socket { kind, ..Socket::new(name, Some(ty)) }
        };
        self.sockets = [
            def.inputs.iter().map(|port| socket(&port.name, port.ty.resolve(generic))).collect(),
            def.outputs.iter().map(|port| socket(&port.name, port.ty.resolve(generic))).collect(),
        ];
        for &side in spare_sides {
            self.sockets[side as usize]
                .push(Socket { kind: Kind::Spare, ..Socket::new(&"spare".into(), None) });
        }
    }

    fn add_unknown_inputs(&mut self, node: &Node) {
        for (name, _) in node.inputs.iter() {
            if !self.sockets[0].iter().any(|socket| socket.name == *name) {
                self.sockets[0].push(Socket::new(name, None));
            }
        }
    }

    /// Gives out the rows, once it is known which sockets are linked.
    pub(super) fn lay_out(&mut self, chosen_entry: usize) {
        let (has_output_rows, [inputs, outputs]) = (self.has_output_rows(), &mut self.sockets);
        let last_entry = inputs.iter().rev().find_map(|socket| {
            if let Kind::Entry(place) = socket.kind { Some(place) } else { None }
        });
        let chosen = Kind::Entry(chosen_entry.min(last_entry.unwrap_or(0)));
        let stack = |sockets: &mut [Socket], top: f32, is_wanted: &dyn Fn(&Socket) -> bool| {
            sockets.iter_mut().filter(|socket| is_wanted(socket)).fold(top, |top, socket| {
                socket.top = Some(top);
                top + ROW
            })
        };
        let mut top = HEADER + self.setting_rows as f32 * ROW;
        for kind in [Kind::Own, Kind::Spare, Kind::Plain] {
            let [left, right] = [&mut *inputs, &mut *outputs]
                .map(|side| stack(side, top, &|socket| socket.kind == kind));
            top = if has_output_rows { left.max(right) } else { left };
        }
        if !has_output_rows {
            stack(outputs, (HEADER - ROW) / 2.0, &|_| true);
        }
        self.editor_top = top;
        top += self.editor.map_or(0.0, lists::height);
        self.rows_bottom = stack(inputs, top, &|socket| {
            socket.kind == chosen || (socket.is_linked && matches!(socket.kind, Kind::Entry(_)))
        });
    }

    pub(super) fn size(&self, node: &Node) -> Vec2 {
        match self.form {
            Form::Dot => Vec2::splat(DOT),
            Form::Pill => vec2(NODE_WIDTH, PILL_HEIGHT),
            Form::Card => {
                let foot = if self.rows_bottom > HEADER { FOOT } else { 0.0 };
                let picture =
                    if node.thumbnail == Thumbnail::Large { NODE_WIDTH - FOOT } else { 0.0 };
                vec2(NODE_WIDTH, self.rows_bottom + foot + picture)
            }
        }
    }

    /// An only output sits in the header instead.
    pub(super) fn has_output_rows(&self) -> bool {
        !matches!(&self.sockets[1][..], [] | [Socket { kind: Kind::Plain, .. }])
    }

    fn band(&self, top: f32, height: f32) -> Rect {
        Rect::from_min_size(self.rect.min + vec2(0.0, top), vec2(self.rect.width(), height))
    }

    /// The row at `place` among the [`shown_settings`].
    pub(super) fn setting_row(&self, place: usize) -> Rect {
        self.band(HEADER + place as f32 * ROW, ROW)
    }

    pub(super) fn port_row(&self, side: Side, place: usize) -> Rect {
        self.band(self.sockets[side as usize][place].top.unwrap_or(0.0), ROW)
    }

    /// Where the gradient's bar or the curve's plot goes, with its tools.
    pub(super) fn editor_area(&self) -> Option<Rect> {
        Some(self.band(self.editor_top, lists::height(self.editor?)))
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

    /// The output that stands for the node in a picture: the first that is linked, or else the first.
    pub(super) fn main_output(&self) -> Option<&Socket> {
        let has_numbers = |socket: &&Socket| socket.ty.is_some_and(|ty| ty.width().is_some());
        self.sockets[1]
            .iter()
            .filter(has_numbers)
            .min_by_key(|socket| (socket.kind != Kind::Own, !socket.is_linked))
    }

    pub(super) fn socket_position(&self, side: Side, place: usize) -> Pos2 {
        let x = if side == Side::Input { self.rect.left() } else { self.rect.right() };
        match self.form {
            Form::Dot | Form::Pill => pos2(x, self.rect.center().y),
            Form::Card => pos2(x, self.port_row(side, place).center().y),
        }
    }
}
