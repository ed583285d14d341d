//! The sheet of shortcuts and gestures.

use crate::command::{GESTURES, MENUS};
use crate::widgets::{answers, heading, modal};
use eframe::egui::{Align, Layout, RichText, ScrollArea, Ui};

/// Returns whether it was closed.
pub(crate) fn show(ui: &Ui) -> bool {
    let window = ui.content_rect().size();
    let content = |ui: &mut Ui| {
        let height = window.y - 170.0;
        ScrollArea::vertical().max_height(height).min_scrolled_height(height.min(500.0)).show(
            ui,
            |ui| {
                ui.spacing_mut().item_spacing = eframe::egui::vec2(28.0, 1.0);
                ui.spacing_mut().interact_size.y = 19.0;
                ui.columns_const(|[first, second, third]| {
                    section(
                        first,
                        "Mouse",
                        GESTURES.iter().map(|&(action, how)| (action, how.into())),
                    );
                    menus(first, &["File"]);
                    menus(second, &["Node", "Subgraph"]);
                    menus(third, &["Edit", "View", "Help"]);
                });
            },
        );
        answers(ui, &["Close"])
    };
    modal(ui, "Shortcuts and gestures", (window.x - 90.0).min(1040.0), content).is_some()
}

fn menus(ui: &mut Ui, titles: &[&str]) {
    let context = ui.ctx().clone();
    for (title, groups) in MENUS.iter().filter(|(title, _)| titles.contains(title)) {
        let commands = groups.iter().flat_map(|group| group.iter());
        section(
            ui,
            title,
            commands
                .map(|command| (command.label(), command.shortcut_text(&context)))
                .filter(|(_, keys)| !keys.is_empty()),
        );
    }
}

fn section(ui: &mut Ui, title: &str, lines: impl Iterator<Item = (&'static str, String)>) {
    heading(ui, title);
    for (action, how) in lines {
        ui.horizontal(|ui| {
            ui.label(RichText::new(action).size(12.5));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.label(RichText::new(how).size(12.0).weak())
            });
        });
    }
    ui.add_space(12.0);
}
