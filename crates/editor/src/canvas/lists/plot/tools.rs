//! The row below a bar or a plot: presets, and buttons that add and remove.

use super::super::curve::{self, Spline};
use super::super::entries::{Entries, Entry};
use super::super::gradient::{self, Ramp};
use super::{Plot, view};
use crate::theme::colors;
use crate::widgets::Place;
use eframe::egui::{Button, Popup, Rect, Ui, vec2};
use egui_phosphor::regular as icons;
use shadeloom_graph::edit::Step;
use shadeloom_graph::library::ListEditor;

impl Plot<'_> {
    pub(super) fn tools(&mut self, ui: &Ui, row: Rect) {
        let (whole, noun) = (self.place, self.noun());
        let side = row.height() + 2.0 * whole.scale;
        let button = |from_right: f32, verb: &str, glyph, is_enabled| {
            let right = row.right() - from_right * side;
            let (rect, name) = (
                row.with_min_x(right - side).with_max_x(right),
                format!("{verb} {} {noun}", whole.name),
            );
            Place { id: whole.id.with(verb), rect, name: &name, ..whole }.icon_button(
                ui,
                glyph,
                &format!("{verb} a {noun}"),
                is_enabled,
            )
        };
        if button(1.0, "Add", icons::PLUS, self.entries.can_add()) {
            self.entries.add(self.entries.gap());
            self.step = Some(Step::Own);
        }
        if button(0.0, "Remove", icons::MINUS, self.entries.can_remove()) {
            self.entries.remove_chosen();
            self.step = Some(Step::Own);
        }
        let (rect, name) = (
            row.with_max_x(row.right() - 2.0 * side - 6.0 * whole.scale),
            format!("{} presets", whole.name),
        );
        let menu = Place { id: whole.id.with("presets"), rect, name: &name, ..whole }
            .dropdown(ui, "Presets");
        if Popup::menu(&menu).show(|ui| self.presets(ui)).is_some_and(|shown| shown.inner) {
            self.step = Some(Step::Own);
        }
    }

    /// Returns whether one was chosen.
    fn presets(&mut self, ui: &mut Ui) -> bool {
        ui.set_min_width(200.0);
        let entries = &mut self.entries;
        let presets = if entries.editor == ListEditor::Gradient {
            gradient::presets()
        } else {
            curve::presets()
        };
        for (name, values) in presets {
            if !entries.can_hold(values.len()) {
                continue;
            }
            let (response, kept) = (ui.button(name), (entries.all.clone(), entries.chosen));
            entries.replace(values);
            paint_sample(
                ui,
                entries,
                response.rect.shrink(4.0).with_min_x(response.rect.right() - 72.0),
            );
            if response.clicked() {
                return true;
            }
            (entries.all, entries.chosen) = kept;
        }
        ui.separator();
        let is_free = !entries.all.iter().any(Entry::is_held);
        let actions: [(_, fn(&mut Entries)); 2] =
            [("Reverse", Entries::reverse), ("Space evenly", Entries::space_evenly)];
        let clicked = actions
            .into_iter()
            .find(|(name, _)| ui.add_enabled(is_free, Button::new(*name)).clicked());
        clicked.map(|(_, action)| action(entries)).is_some()
    }
}

/// A preset's picture in the menu.
fn paint_sample(ui: &Ui, entries: &Entries, rect: Rect) {
    let view = view(entries);
    if entries.editor == ListEditor::Gradient {
        return Ramp::new(entries).paint(ui, rect, view.x_range());
    }
    let spline = Spline::new(entries);
    let point = |step: u8| {
        let x = f32::from(step) / 32.0;
        rect.lerp_inside(vec2(0.3 + 0.7 * x, 1.0 - spline.at(x) / view.bottom()))
    };
    ui.painter().line((0..=32).map(point).collect(), (1.3, colors(ui).teal));
}
