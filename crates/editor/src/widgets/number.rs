//! A number that is dragged or typed.

use super::text::{self, TextOutcome, edit_text, fitted_text};
use super::{Change, Place};
use crate::theme::colors;
use eframe::egui::{Align2, CursorIcon, PointerButton, Response, Sense, Ui, WidgetInfo, vec2};
use shadeloom_graph::Value;
use shadeloom_graph::edit::{Step, formula};

#[derive(Clone, Copy, Default)]
pub(crate) struct NumberField {
    /// The ends for dragging. Typing can go past them.
    pub(crate) range: Option<[f32; 2]>,
    /// Whether the number is radians, shown as degrees.
    pub(crate) is_angle: bool,
    /// Whether dragging gives whole numbers.
    pub(crate) is_whole: bool,
}

/// A number in at most about `digits` characters.
pub(crate) fn short_number(number: f32, digits: usize) -> String {
    let size = number.abs();
    if number != 0.0 && number.is_finite() && !(0.001..1e6).contains(&size) {
        return format!("{number:.*e}", usize::from(digits > 5));
    }
    let whole_digits = size.clamp(1.0, 1e6).log10() as usize + 1 + usize::from(number < 0.0);
    let text = format!("{:.*}", digits.saturating_sub(whole_digits + 1).min(4), number + 0.0);
    if text.contains('.') { text.trim_end_matches('0').trim_end_matches('.').into() } else { text }
}

/// One number or formula, or several with a semicolon, a comma and a space, or spaces between.
fn parse(text: &str) -> Option<Vec<f32>> {
    let text = text.trim().trim_end_matches('°');
    let list = |separator| {
        text.split(separator).filter(|part| !part.is_empty()).map(formula::number).collect()
    };
    formula::number(text)
        .map(|one| vec![one])
        .or_else(|| [";", ", ", " ", ","].into_iter().find_map(list))
}

impl NumberField {
    /// Shows `number`. Typing a list gives a vector; text that is no finite number changes nothing.
    pub(crate) fn show(
        self,
        ui: &mut Ui,
        place: &Place,
        number: f32,
    ) -> (Option<Response>, Option<Change<Value>>) {
        let unit = if self.is_angle { 1f64.to_degrees() } else { 1.0 };
        // Rounded, so that a quarter turn reads 90 and not 90.00001.
        let shown = if self.is_angle {
            ((f64::from(number) * unit * 1e4).round() / 1e4) as f32
        } else {
            number
        };
        let change = |numbers: &[f32], step| {
            let numbers: Vec<f32> =
                numbers.iter().map(|&one| (f64::from(one) / unit) as f32).collect();
            Value::new(&numbers).map(|value| Change { value, step })
        };

        if text::is_editing(ui, place) || ui.memory(|memory| memory.has_focus(place.id)) {
            let initial = if (1e-6..1e9).contains(&shown.abs()) || shown == 0.0 {
                shown.to_string()
            } else {
                format!("{shown:e}")
            };
            return match edit_text(ui, place, &initial, false) {
                TextOutcome::Done(text) if text != initial => {
                    (None, parse(&text).and_then(|all| change(&all, Step::Own)))
                }
                _ => (None, None),
            };
        }

        let response = place
            .interact(ui, Sense::click_and_drag())
            .on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal);
        response.widget_info(|| WidgetInfo {
            label: Some(place.name.into()),
            ..WidgetInfo::drag_value(true, shown.into())
        });
        if response.clicked() {
            response.request_focus();
        }
        let range = self.range.map(|ends| ends.map(|end| (f64::from(end) * unit) as f32));
        let dragged = Self { range, ..self }.drag(ui, &response, shown);
        Self { range, ..self }.paint(ui, place, &response, dragged.unwrap_or(shown));
        (Some(response), dragged.and_then(|new| change(&[new], Step::Gesture)))
    }

    fn drag(self, ui: &Ui, response: &Response, shown: f32) -> Option<f32> {
        if !response.dragged_by(PointerButton::Primary) {
            return None;
        }
        // The exact position is kept aside, since the value itself is rounded.
        let known = ui
            .data(|data| data.get_temp::<[f64; 2]>(response.id))
            .filter(|_| !response.drag_started());
        let [start, mut exact] = known.unwrap_or([shown.into(); 2]);
        let per_point = match self.range {
            Some([low, high]) if high > low && !self.is_whole => f64::from(high - low) / 180.0,
            _ if self.is_angle => 1.0,
            _ => (start.abs() * 0.01).max(if self.is_whole { 0.2 } else { 0.01 }),
        } * if ui.input(|input| input.modifiers.shift) { 0.1 } else { 1.0 };
        exact += f64::from(response.drag_delta().x) * per_point;
        if let Some([low, high]) = self.range {
            exact = exact.clamp(f64::from(low).min(start), f64::from(high).max(start));
        }
        ui.data_mut(|data| data.insert_temp(response.id, [start, exact]));
        let steps = if self.is_whole { 1.0 } else { 10f64.powf(-per_point.log10().round()) };
        (response.drag_delta().x != 0.0).then_some(((exact * steps).round() / steps) as f32)
    }

    fn paint(self, ui: &Ui, place: &Place, response: &Response, shown: f32) {
        let (rect, colors) = (place.rect, colors(ui));
        place.paint_background(ui, response);
        if let Some([low, high]) = self.range.filter(|[low, high]| high > low && !self.is_whole) {
            let filled = rect.with_max_x(
                rect.left() + rect.width() * ((shown - low) / (high - low)).clamp(0.0, 1.0),
            );
            ui.painter().with_clip_rect(filled).rect_filled(
                rect,
                4.0 * place.scale,
                colors.accent.gamma_multiply(0.3),
            );
        }
        let digits = (rect.width() / place.scale / 6.9) as usize;
        let text = short_number(shown, digits) + if self.is_angle { "°" } else { "" };
        let font = text::font(place.scale * if digits < 5 { 0.9 } else { 1.0 });
        fitted_text(
            ui.painter(),
            rect.expand2(vec2(1.0, 0.0)),
            Align2::CENTER_CENTER,
            &text,
            font,
            colors.text,
        );
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn typed_text_is_read_as_people_mean_it() {
        assert_eq!(parse("0,5"), Some(vec![0.5]));
        assert_eq!(parse("pi/2"), Some(vec![std::f32::consts::FRAC_PI_2]));
        assert_eq!(parse("1 - 3"), Some(vec![-2.0]));
        assert_eq!(parse("1, 0.5, -2"), Some(vec![1.0, 0.5, -2.0]));
        assert_eq!(parse("0,5 1,5"), Some(vec![0.5, 1.5]));
        assert_eq!(parse("1,2,3"), Some(vec![1.0, 2.0, 3.0]));
        assert_eq!(parse("1e21"), Some(vec![1e21]));
        for refused in ["inf", "-inf", "NaN", "1e39", "1/0", "x"] {
            assert_eq!(parse(refused), None, "{refused}");
        }
    }

    #[test]
    fn numbers_shorten_to_fit() {
        let cases = [
            (0.15, 4, "0.15"),
            (1200.0, 4, "1200"),
            (-0.999, 5, "-1"),
            (1e21, 4, "1e21"),
            (f32::NAN, 6, "NaN"),
        ];
        for (number, digits, text) in cases {
            assert_eq!(short_number(number, digits), text);
        }
    }
}
