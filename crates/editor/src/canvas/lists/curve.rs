//! A curve's heights, worked out as `curve.wgsl` does, and its presets.

use super::{Entries, Preset, rounded};
use crate::theme::colors;
use eframe::egui::emath::RectTransform;
use eframe::egui::{Pos2, Rect, Shape, Ui, lerp, pos2};

#[derive(Clone, Copy, PartialEq)]
enum Style {
    Smooth,
    Linear,
    Steps,
}

pub(super) struct Spline {
    style: Style,
    /// Each point, with the slope there.
    knots: Vec<(Pos2, f32)>,
}

fn secant(a: Pos2, b: Pos2) -> f32 {
    if b.x > a.x { (b.y - a.y) / (b.x - a.x) } else { 0.0 }
}

impl Spline {
    pub(super) fn new(entries: &Entries) -> Self {
        let style = match &*entries.style {
            "smooth" => Style::Smooth,
            "steps" => Style::Steps,
            _ => Style::Linear,
        };
        let last = entries.all.len() - 1;
        let point =
            |place: usize| pos2(entries.all[place].x(), entries.all[place].values[0].numbers()[1]);
        let knot = |place: usize| {
            let before = secant(point(place.saturating_sub(1)), point(place));
            let after = secant(point(place), point((place + 1).min(last)));
            let slope = match before * after {
                _ if place == 0 || place == last => before + after,
                // Fritsch and Butland's harmonic mean.
                product if product > 0.0 => 2.0 * product / (before + after),
                _ => 0.0,
            };
            (point(place), slope)
        };
        Self { style, knots: (0..=last).map(knot).collect() }
    }

    pub(super) fn at(&self, x: f32) -> f32 {
        let Some(place) = self.knots.iter().rposition(|(point, _)| x >= point.x) else {
            return self.knots[0].0.y;
        };
        let ((a, leaving), (b, arriving)) =
            (self.knots[place], self.knots[(place + 1).min(self.knots.len() - 1)]);
        let (run, rise) = (b.x - a.x, b.y - a.y);
        let t = if run > 0.0 { ((x - a.x) / run).min(1.0) } else { 0.0 };
        let bend = (1.0 - t) * (leaving * run - rise) - t * (arriving * run - rise);
        match self.style {
            Style::Smooth => a.y + t * (rise + (1.0 - t) * bend),
            Style::Linear => a.y + t * rise,
            Style::Steps => a.y,
        }
    }

    /// Paints the curve over a grid of the unit square, in `frame`.
    pub(super) fn paint(&self, ui: &Ui, frame: Rect, to_screen: RectTransform, scale: f32) {
        const SAMPLES: u8 = 80;
        let (painter, colors, span) = (ui.painter(), colors(ui), to_screen.from().x_range());
        painter.rect_filled(frame, 4.0 * scale, colors.field);
        for line in [0.0, 0.25, 0.5, 0.75, 1.0] {
            let stroke =
                (1.0, colors.border.gamma_multiply(if line % 1.0 == 0.0 { 1.0 } else { 0.45 }));
            painter
                .line_segment([to_screen * pos2(line, 0.0), to_screen * pos2(line, 1.0)], stroke);
            painter
                .line_segment([to_screen * pos2(0.0, line), to_screen * pos2(1.0, line)], stroke);
        }
        // Both sides of each point are sampled, so that corners and jumps are sharp.
        let even = (0..=SAMPLES).map(|step| lerp(span, f32::from(step) / f32::from(SAMPLES)));
        let mut places: Vec<f32> = even
            .chain(self.knots.iter().flat_map(|(point, _)| [point.x.next_down(), point.x]))
            .collect();
        places.sort_by(f32::total_cmp);
        let mut points: Vec<Pos2> =
            places.into_iter().map(|x| to_screen * pos2(x, self.at(x))).collect();
        points.dedup_by(|a, b| a.distance(*b) < 0.3);
        painter.add(Shape::line(points, ((1.6 * scale).max(1.0), colors.teal)));
    }
}

pub(super) fn presets() -> Vec<Preset> {
    const ALL: &[(&str, &[[f32; 2]])] = &[
        ("Straight", &[[0.0, 0.0], [1.0, 1.0]]),
        ("Ease in", &[[0.0, 0.0], [0.25, 0.03], [0.6, 0.28], [1.0, 1.0]]),
        ("Ease out", &[[0.0, 0.0], [0.4, 0.72], [0.75, 0.97], [1.0, 1.0]]),
        ("Ease in and out", &[[0.0, 0.0], [0.2, 0.05], [0.5, 0.5], [0.8, 0.95], [1.0, 1.0]]),
        ("Hill", &[[0.0, 0.0], [0.5, 1.0], [1.0, 0.0]]),
        ("Flash", &[[0.0, 0.0], [0.1, 1.0], [0.4, 0.25], [1.0, 0.0]]),
        ("Plateau", &[[0.0, 0.0], [0.25, 1.0], [0.75, 1.0], [1.0, 0.0]]),
        ("Overshoot", &[[0.0, 0.0], [0.45, 1.15], [0.75, 0.96], [1.0, 1.0]]),
    ];
    ALL.iter()
        .map(|(name, points)| (*name, points.iter().map(|point| vec![rounded(point, 3)]).collect()))
        .collect()
}
