//! Asks which of a file's materials or outputs to import.

use crate::widgets::picker::{Outcome, Search};
use crate::widgets::{answers, modal};
use eframe::egui::{Align, Button, Key, Layout, Modifiers, ScrollArea, TextEdit, Ui, vec2};

const HEIGHT: f32 = 300.0;
/// Each becomes a tab.
const MOST_AT_ONCE: usize = 32;

pub(crate) struct ElementDialog {
    choices: Vec<String>,
    query: String,
    /// The places of the choices that match the query.
    shown: Vec<usize>,
    /// A place among those.
    cursor: usize,
}

impl ElementDialog {
    pub(crate) fn new(choices: Vec<String>) -> Self {
        Self { shown: (0..choices.len()).collect(), choices, query: String::new(), cursor: 0 }
    }

    pub(crate) fn show(&mut self, ui: &Ui, file_name: &str) -> Outcome<Vec<String>> {
        let content = |ui: &mut Ui| {
            ui.label(format!("{file_name} has {} materials or outputs.", self.choices.len()));
            let [up, down] = [Key::ArrowUp, Key::ArrowDown]
                .map(|key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key)));
            let has_typed = self.field(ui);
            self.cursor =
                (self.cursor + down).saturating_sub(up).min(self.shown.len().saturating_sub(1));
            let is_taken = self.list(ui, has_typed || up + down > 0);
            let all = format!("Import all {}", self.shown.len());
            let mut buttons = vec!["Import", "Cancel"];
            if (2..=MOST_AT_ONCE).contains(&self.shown.len()) {
                buttons.insert(1, &all);
            }
            let places = match answers(ui, &buttons).or(is_taken.then_some(0)) {
                Some(0) => self.shown.get(self.cursor..=self.cursor),
                Some(place) if buttons[place] == all => Some(&self.shown[..]),
                Some(_) => return Outcome::Cancelled,
                None => None,
            };
            let named =
                |places: &[usize]| places.iter().map(|&at| self.choices[at].clone()).collect();
            places.map(named).map_or(Outcome::Open, Outcome::Picked)
        };
        modal(ui, "Import which?", 460.0, content)
    }

    /// Returns whether the query changed.
    fn field(&mut self, ui: &mut Ui) -> bool {
        let field = TextEdit::singleline(&mut self.query).hint_text("Search").return_key(None);
        let response = ui.add(field.margin(vec2(8.0, 6.0)).desired_width(f32::INFINITY));
        if ui.memory(|memory| memory.focused().is_none()) {
            response.request_focus();
        }
        if response.changed() {
            let mut search = Search::new(&self.query);
            let scored = (self.choices.iter().enumerate())
                .filter_map(|(place, choice)| Some((search.score([&**choice])?, place)));
            let mut scored = Vec::from_iter(scored);
            scored.sort_by_key(|&(score, _)| std::cmp::Reverse(score));
            (self.shown, self.cursor) = (scored.into_iter().map(|(_, place)| place).collect(), 0);
        }
        response.changed()
    }

    /// Returns whether a choice was double-clicked.
    fn list(&mut self, ui: &mut Ui, follows_cursor: bool) -> bool {
        let (row, mut is_taken) = (22.0, false);
        let step = row + ui.spacing().item_spacing.y;
        let height = HEIGHT.min(step * self.choices.len() as f32);
        let mut scroll = ScrollArea::vertical()
            .auto_shrink(false)
            .max_height(height)
            .min_scrolled_height(height);
        if follows_cursor {
            scroll =
                scroll.vertical_scroll_offset((step * self.cursor as f32 - height / 2.0).max(0.0));
        }
        scroll.show_rows(ui, row, self.shown.len(), |ui, rows| {
            ui.with_layout(Layout::top_down_justified(Align::Min), |ui| {
                if self.shown.is_empty() {
                    ui.weak("Nothing matches.");
                }
                for at in rows {
                    let button =
                        Button::selectable(at == self.cursor, &self.choices[self.shown[at]]);
                    let response = ui.add(button.truncate());
                    self.cursor = if response.clicked() { at } else { self.cursor };
                    is_taken |= response.double_clicked();
                }
            });
        });
        is_taken
    }
}
