//! The rows of a card: settings, port names, and the values of unlinked inputs.

use super::board::{NodeBox, Port, Side};
use super::menu::{Menu, Subject};
use super::sheet::Sheet;
use super::{Popup, State, Surroundings, nodes};
use crate::app::{Request, TextureUse};
use crate::document::Document;
use crate::theme::colors;
use crate::widgets::{Place, ValueField, fitted_text, humanize, paint_icon};
use eframe::egui::{self, Align2, FontId, Rect, Ui, vec2};
use shadeloom_graph::analysis::Source;
use shadeloom_graph::edit::Step;
use shadeloom_graph::library::{InputDef, InputDefault, PortType, SettingDef, Widget};
use shadeloom_graph::{Edit, NodeIndex, Type, Value};

/// Keeps fields clear of the sockets.
const INSET: egui::Vec2 = vec2(12.0, 2.0);

struct Rows<'a> {
    sheet: &'a Sheet<'a>,
    index: NodeIndex,
    shape: &'a NodeBox,
    is_covered: bool,
}

pub(super) fn show(
    ui: &mut Ui,
    sheet: &Sheet,
    index: NodeIndex,
    is_covered: bool,
    state: &mut State,
    around: &mut Surroundings,
) {
    let rows = Rows { sheet, index, shape: sheet.board.node(index), is_covered };
    let def = sheet.analysis.node(index).def;
    for (place, setting) in def.iter().flat_map(|def| &def.settings).enumerate() {
        rows.setting(ui, place, setting, around.document);
    }

    let mut right_margin = 0.0f32;
    for port in sheet.board.ports(index, Side::Output).filter(|_| rows.shape.has_output_rows()) {
        let width = rows.label(ui, rows.inner(rows.shape.port_row(port.place)), port).width();
        right_margin = right_margin.max(width + 10.0 * sheet.viewport.zoom);
    }
    for port in sheet.board.ports(index, Side::Input) {
        let row = rows.inner(rows.shape.port_row(port.place));
        let row = row.with_max_x(row.right() - right_margin);
        let label = rows.label(ui, row, port);
        if let Some(input) = def
            .and_then(|def| def.inputs.get(port.place))
            .filter(|_| !sheet.board.socket(port).is_linked)
        {
            let rest = row.with_min_x(label.right() + 7.0 * sheet.viewport.zoom);
            rows.value(ui, rest, port, input, state, around);
        }
    }
}

impl Rows<'_> {
    fn inner(&self, row: Rect) -> Rect {
        self.sheet.to_screen * row.shrink2(INSET)
    }

    fn text(&self, ui: &Ui, rect: Rect, align: Align2, text: &str, color: egui::Color32) -> Rect {
        fitted_text(
            ui.painter(),
            rect,
            align,
            text,
            FontId::proportional(12.0 * self.sheet.viewport.zoom),
            color,
        )
    }

    fn label(&self, ui: &Ui, row: Rect, port: Port) -> Rect {
        let (socket, colors) = (self.sheet.board.socket(port), colors(ui));
        let color = match socket.ty {
            None => colors.red,
            Some(_) if socket.is_linked => colors.text,
            Some(_) => colors.dim,
        };
        let align =
            if port.side == Side::Input { Align2::LEFT_CENTER } else { Align2::RIGHT_CENTER };
        // A constant's only input needs no name, and its fields need the room.
        let name = if &*socket.name == "value" { String::new() } else { humanize(&socket.name) };
        self.text(ui, row, align, &name, color)
    }

    fn place<'n>(&self, ui: &Ui, rect: Rect, key: &str, name: &'n str) -> Place<'n> {
        let id = ui.id().with((self.sheet.graph.at(self.index).0, key));
        Place { id, rect, scale: self.sheet.viewport.zoom, name, is_covered: self.is_covered }
    }

    fn name(&self, key: &str) -> String {
        format!("{} {key}", nodes::title(self.sheet, self.index))
    }

    fn setting(&self, ui: &mut Ui, row: usize, setting: &SettingDef, document: &mut Document) {
        let (id, node) = self.sheet.graph.at(self.index);
        let (row, name, current) =
            (self.inner(self.shape.row(row)), self.name(&setting.name), setting.value(node));
        let label =
            self.text(ui, row, Align2::LEFT_CENTER, &humanize(&setting.name), colors(ui).dim);
        let left = (label.right() + 7.0).max(row.left() + 44.0 * self.sheet.viewport.zoom);
        let place = self.place(ui, row.with_min_x(left), &setting.name, &name);
        let chosen: Option<String> = match setting.choices.is_empty() {
            true => place.text_field(ui, current, "").map(|text| text.trim().into()),
            false => place
                .choose(ui, current, setting.choices.iter().map(|one| one.as_str()), humanize)
                .map(Into::into),
        };
        if let Some(chosen) = chosen {
            let value = (chosen != setting.default).then(|| chosen.into());
            document.apply(Edit::SetSetting(id.clone(), setting.name.clone(), value));
        }
    }

    fn value(
        &self,
        ui: &mut Ui,
        rest: Rect,
        port: Port,
        input: &InputDef,
        state: &mut State,
        around: &mut Surroundings,
    ) {
        let (sheet, zoom, colors) = (self.sheet, self.sheet.viewport.zoom, colors(ui));
        let (at, name) = (sheet.board.input(&sheet.graph, port), self.name(&input.name));
        let at_most = |width: f32| rest.with_min_x(rest.left().max(rest.right() - width * zoom));
        let value = match (sheet.analysis.sources(self.index)[port.place], input.default) {
            (Source::Value(value), _) | (Source::Default, InputDefault::Value(value)) => value,
            (Source::Default, InputDefault::Ambient(ambient)) => {
                self.text(
                    ui,
                    rest,
                    Align2::RIGHT_CENTER,
                    &format!("mesh {}", ambient.name()),
                    colors.dim.gamma_multiply(0.6),
                );
                return;
            }
            _ => {
                if self
                    .place(ui, at_most(76.0), &input.name, &name)
                    .dropdown(ui, "Choose")
                    .clicked()
                {
                    around.requests.push(Request::ChooseTexture(TextureUse::Input(at)));
                }
                return;
            }
        };

        let ty = input.ty.resolve(sheet.analysis.node(self.index).generic);
        let is_generic = input.ty == PortType::Generic;
        let shown = if is_generic && !value.ty().is_vector() {
            value.convert(Type::Float)
        } else {
            value.convert(ty)
        };
        let mut rect = at_most(if shown.ty().is_vector() && input.widget != Widget::Color {
            160.0
        } else {
            84.0
        });
        let mut change = None;
        // A generic input may hold a colour, or may want its one number spread into a vector.
        if is_generic && ty.is_vector() && shown.ty() != Type::Vec2 {
            let side = 13.0 * zoom;
            rect.min.x = rect.left().max(rest.left() + side + 2.0);
            let extra = Rect::from_center_size(
                rect.left_center() - vec2(side / 2.0 + 2.0, 0.0),
                vec2(side, rect.height()),
            );
            change = self.extra(ui, extra, input, shown, ty);
        }
        let field = ValueField { widget: input.widget, range: input.range };
        let (responses, typed) = field.show(ui, &self.place(ui, rect, &input.name, &name), shown);
        if let Some(pointer) = responses
            .iter()
            .find(|one| one.secondary_clicked())
            .and_then(|one| one.interact_pointer_pos())
        {
            state.popup = Some(Popup::Menu(Menu::new(pointer, Subject::Input(at.clone()))));
        }
        if let Some((new, step)) = typed.map(|typed| (typed.value, typed.step)).or(change) {
            around.document.set_value(at, if is_generic { new } else { new.convert(ty) }, step);
        }
    }

    fn extra(
        &self,
        ui: &mut Ui,
        rect: Rect,
        input: &InputDef,
        shown: Value,
        ty: Type,
    ) -> Option<(Value, Step)> {
        let key = format!(
            "{} as {}",
            input.name,
            if shown.ty().is_vector() { "color" } else { "vector" }
        );
        let name = self.name(&key);
        let place = self.place(ui, rect, &key, &name);
        if shown.ty().is_vector() {
            let (_, change) =
                ValueField { widget: Widget::Color, range: None }.show(ui, &place, shown);
            return change.map(|change| (change.value, change.step));
        }
        let response = place.button(ui).on_hover_text("Set each component");
        let color =
            if response.hovered() { colors(ui).text } else { colors(ui).dim.gamma_multiply(0.6) };
        paint_icon(
            ui.painter(),
            rect.center(),
            egui_phosphor::regular::DOTS_THREE,
            13.0 * place.scale,
            color,
        );
        response.clicked().then(|| (shown.convert(ty), Step::Own))
    }
}
