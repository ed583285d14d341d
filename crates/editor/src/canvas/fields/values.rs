//! The fields of a card's unlinked inputs.

use super::super::board::Port;
use super::super::lists::{self, Entries};
use super::super::menu::{Menu, Subject};
use super::super::{Popup, State, Surroundings};
use super::{Rows, entry_key};
use crate::app::{Request, TextureUse};
use crate::theme::colors;
use crate::widgets::{ValueField, paint_icon};
use eframe::egui::{Align2, Rect, Response, Ui, vec2};
use egui_phosphor::regular as icons;
use shadeloom_graph::analysis::Source;
use shadeloom_graph::edit::Step;
use shadeloom_graph::library::{InputDef, InputDefault, PortType, Widget};
use shadeloom_graph::{Ambient, Type, Value};

/// What an input reads when it holds nothing and has no field.
fn stand_in(default: InputDefault) -> String {
    match default {
        InputDefault::Ambient(Ambient::Host(input)) => input.name().replace('_', " "),
        InputDefault::Ambient(ambient) => {
            format!("{} {}", ambient.scope(), ambient.name().replace('_', " "))
        }
        InputDefault::Implied(text) => text.into(),
        InputDefault::Neutral | InputDefault::Value(_) => "identity".into(),
    }
}

impl Rows<'_> {
    pub(super) fn value(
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
            (_, default)
                if !sheet.board.socket(port).ty.is_some_and(Type::is_texture)
                    || matches!(default, InputDefault::Implied(_)) =>
            {
                self.text(
                    ui,
                    rest,
                    Align2::RIGHT_CENTER,
                    &stand_in(default),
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
        let could_be_color = input.widget == Widget::Plain || !shown.ty().is_vector();
        if is_generic && ty.is_vector() && shown.ty() != Type::Vec2 && could_be_color {
            let side = 13.0 * zoom;
            rect.min.x = rect.left().max(rest.left() + side + 2.0);
            let extra = Rect::from_center_size(
                rect.left_center() - vec2(side / 2.0 + 2.0, 0.0),
                vec2(side, rect.height()),
            );
            change = self.extra(ui, extra, input, shown, ty);
        }
        let field = ValueField { widget: input.widget, range: input.range };

        let entry = self.shape.editor.and_then(|editor| lists::entry_of(editor, &input.name));
        let key = entry.map_or_else(|| input.name.to_string(), |(_, field)| entry_key(field));
        let (responses, typed) = field.show(ui, &self.place(ui, rect, &key, &name), shown);
        if responses.iter().any(Response::hovered) {
            around.document.live.point_at(&at.node);
        }
        if let Some(pointer) = responses
            .iter()
            .find(|one| one.secondary_clicked())
            .and_then(|one| one.interact_pointer_pos())
        {
            state.popup = Some(Popup::Menu(Menu::new(pointer, Subject::Input(at.clone()))));
        }
        if let Some((new, step)) = typed.map(|typed| (typed.value, typed.step)).or(change) {
            let new = if is_generic { new } else { new.convert(ty) };
            match entry.and_then(|entry| Some((entry, Entries::of(around.document, &at.node)?))) {
                Some(((place, field), mut entries)) => {
                    entries.set(place, field, new);
                    entries.write(around.document, step);
                }
                None => around.document.set_value(at, new, step),
            }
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
        paint_icon(ui.painter(), rect.center(), icons::DOTS_THREE, 13.0 * place.scale, color);
        response.clicked().then(|| (shown.convert(ty), Step::Own))
    }
}
