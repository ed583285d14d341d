//! A search field over a list, at the pointer: the node palette and the node finder.

use super::fitted_text;
use crate::fonts;
use crate::theme::colors;
use eframe::egui::{
    Align2, Area, Color32, FontId, Frame, Id, Key, Label, Modifiers, Order, Pos2, Rect,
};
use eframe::egui::{RichText, ScrollArea, Sense, TextEdit, Ui, WidgetInfo, WidgetType, vec2};
use nucleo_matcher::pattern::{AtomKind, CaseMatching, Normalization, Pattern};
use nucleo_matcher::{Config, Matcher, Utf32Str};

const WIDTH: f32 = 330.0;
const ROW: f32 = 24.0;
const VISIBLE_ROWS: f32 = 11.0;

/// One line of the list.
pub(crate) struct Entry<T> {
    pub(crate) title: String,
    pub(crate) group: String,
    pub(crate) color: Color32,
    pub(crate) summary: String,
    /// What picking it gives. Without one, the line only explains.
    pub(crate) choice: Option<T>,
}

pub(crate) enum Outcome<T> {
    Open,
    Cancelled,
    Picked(T),
}

pub(crate) struct Picker<T> {
    at: Pos2,
    hint: &'static str,
    query: String,
    /// The entries for `query`, once they are known.
    entries: Option<Vec<Entry<T>>>,
    cursor: usize,
    is_new: bool,
}

impl<T> Picker<T> {
    pub(crate) fn new(at: Pos2, hint: &'static str) -> Self {
        Self { at, hint, query: String::new(), entries: None, cursor: 0, is_new: true }
    }

    /// Shows the picker. `search` is asked again only when the query changes.
    pub(crate) fn show(
        &mut self,
        ui: &Ui,
        search: impl Fn(&mut Search) -> Vec<Entry<T>>,
    ) -> Outcome<T> {
        let pressed = |key| ui.input_mut(|input| input.count_and_consume_key(Modifiers::NONE, key));
        let [up, down, enter, escape] =
            [Key::ArrowUp, Key::ArrowDown, Key::Enter, Key::Escape].map(pressed);
        let area =
            Area::new(Id::new("picker")).order(Order::Foreground).fixed_pos(self.at).fade_in(false);
        let shown = area.show(ui.ctx(), |ui| {
            Frame::menu(ui.style()).show(ui, |ui| {
                ui.set_width(WIDTH);
                let has_typed = self.field(ui);
                if has_typed || self.entries.is_none() {
                    (self.entries, self.cursor) = (Some(search(&mut Search::new(&self.query))), 0);
                }
                let last =
                    self.entries.as_ref().map_or(0, |entries| entries.len().saturating_sub(1));
                self.cursor = (self.cursor + down).saturating_sub(up).min(last);
                self.list(ui, has_typed || self.is_new || up + down > 0)
            })
        });
        let is_outside = |at| !shown.response.rect.contains(at);
        let left = ui.input(|input| {
            input.pointer.any_pressed() && input.pointer.interact_pos().is_some_and(is_outside)
        });
        let was_new = std::mem::take(&mut self.is_new);
        let entry = self.entries.as_mut().and_then(|entries| entries.get_mut(self.cursor));
        let outcome = match entry
            .filter(|_| shown.inner.inner || enter > 0)
            .and_then(|entry| entry.choice.take())
        {
            Some(choice) => Outcome::Picked(choice),
            None if escape > 0 || (left && !was_new) => Outcome::Cancelled,
            None => return Outcome::Open,
        };
        // Otherwise the next key would go to a field that is gone.
        ui.memory_mut(|memory| memory.stop_text_input());
        outcome
    }

    fn field(&mut self, ui: &mut Ui) -> bool {
        let id = Id::new("picker field");
        if !ui.memory(|memory| memory.has_focus(id)) {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        // The first pass only measures, with widgets disabled; text typed by then must not be lost.
        let typed = |event: &eframe::egui::Event| {
            if let eframe::egui::Event::Text(text) = event { Some(text.clone()) } else { None }
        };
        let early: String = if ui.is_enabled() {
            String::new()
        } else {
            ui.input(|input| input.events.iter().filter_map(typed).collect())
        };
        self.query += &early;
        let field = TextEdit::singleline(&mut self.query)
            .id(id)
            .hint_text(self.hint)
            .margin(vec2(8.0, 6.0));
        ui.add(field.desired_width(f32::INFINITY)).changed() || !early.is_empty()
    }

    /// Returns whether the entry at the cursor was clicked.
    fn list(&mut self, ui: &mut Ui, follow_cursor: bool) -> bool {
        let (entries, colors) = (self.entries.as_deref().unwrap_or_default(), colors(ui));
        let (height, mut was_clicked) = (ROW * VISIBLE_ROWS, false);
        ui.spacing_mut().item_spacing.y = 0.0;
        let scroll = ScrollArea::vertical()
            .auto_shrink(false)
            .animated(false)
            .max_height(height)
            .min_scrolled_height(height);
        scroll.show_rows(ui, ROW, entries.len(), |ui, rows| {
            if follow_cursor {
                let top = ui.cursor().top() + (self.cursor as f32 - rows.start as f32) * ROW;
                ui.scroll_to_rect(
                    Rect::from_x_y_ranges(ui.max_rect().x_range(), top..=top + ROW),
                    None,
                );
            }
            for (place, entry) in rows.clone().zip(&entries[rows]) {
                let (rect, response) =
                    ui.allocate_exact_size(vec2(ui.available_width(), ROW), Sense::CLICK);
                response
                    .widget_info(|| WidgetInfo::labeled(WidgetType::Button, true, &entry.title));
                was_clicked |= response.clicked();
                if response.clicked()
                    || (response.hovered()
                        && ui.input(|input| input.pointer.delta().length() > 0.0))
                {
                    self.cursor = place;
                }
                if place == self.cursor && entry.choice.is_some() {
                    ui.painter().rect_filled(rect, 5.0, ui.visuals().selection.bg_fill);
                }
                ui.painter().circle_filled(rect.left_center() + vec2(11.0, 0.0), 3.5, entry.color);
                let inner = rect.with_min_x(rect.left() + 22.0).with_max_x(rect.right() - 8.0);
                let group = fitted_text(
                    ui.painter(),
                    inner,
                    Align2::RIGHT_CENTER,
                    &entry.group,
                    FontId::proportional(11.0),
                    colors.dim,
                );
                fitted_text(
                    ui.painter(),
                    inner.with_max_x(group.left() - 6.0),
                    Align2::LEFT_CENTER,
                    &entry.title,
                    fonts::strong(12.5),
                    colors.text,
                );
            }
        });
        ui.separator();
        let summary = entries.get(self.cursor).map_or("Nothing matches.", |entry| &entry.summary);
        Frame::NONE.inner_margin(5).show(ui, |ui| {
            ui.set_min_height(46.0);
            ui.add(Label::new(RichText::new(summary).size(12.0).color(colors.dim)).wrap());
        });
        was_clicked
    }
}

/// A fuzzy query.
pub(crate) struct Search {
    pub(crate) text: String,
    pattern: Pattern,
    matcher: Matcher,
    buffer: Vec<char>,
}

impl Search {
    fn new(query: &str) -> Self {
        let pattern =
            Pattern::new(query, CaseMatching::Ignore, Normalization::Smart, AtomKind::Fuzzy);
        Self {
            text: query.trim().into(),
            pattern,
            matcher: Matcher::new(Config::DEFAULT),
            buffer: Vec::new(),
        }
    }

    /// How well the best of `words` matches; higher is better. Earlier and shorter words win ties,
    /// and with no query everything ties.
    pub(crate) fn score<'a>(&mut self, words: impl IntoIterator<Item = &'a str>) -> Option<i64> {
        if self.text.is_empty() {
            return Some(0);
        }
        let scores = words.into_iter().enumerate().filter_map(|(place, word)| {
            let fuzzy =
                self.pattern.score(Utf32Str::new(word, &mut self.buffer), &mut self.matcher)?;
            let is_prefix = word
                .get(..self.text.len())
                .is_some_and(|start| start.eq_ignore_ascii_case(&self.text));
            let bonus =
                i64::from(is_prefix) * if word.len() == self.text.len() { 4000 } else { 1000 };
            Some(bonus + 10 * i64::from(fuzzy) - 40 * place.min(2) as i64 - word.len() as i64)
        });
        scores.max()
    }
}

/// The entries, best first.
pub(crate) fn ranked<T>(scored: impl IntoIterator<Item = (i64, Entry<T>)>) -> Vec<Entry<T>> {
    let mut scored: Vec<_> = scored.into_iter().collect();
    scored.sort_by_key(|(score, _)| -score);
    scored.into_iter().map(|(_, entry)| entry).collect()
}
