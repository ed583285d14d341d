//! The path of a wire.

use eframe::egui::{Pos2, Rect, vec2};

/// Enough for hit tests.
const SEGMENTS: usize = 24;

/// A cubic Bézier curve that leaves and arrives level.
#[derive(Clone, Copy)]
pub(super) struct Curve([Pos2; 4]);

impl Curve {
    pub(super) fn between(from: Pos2, to: Pos2) -> Self {
        let (run, rise) = (to.x - from.x, (to.y - from.y).abs());
        let reach = match run {
            0.0.. => (run * 0.5).min(160.0).max((rise * 0.25).min(44.0)),
            _ => (44.0 - run * 0.3).min(170.0),
        };
        Self([from, from + vec2(reach, 0.0), to - vec2(reach, 0.0), to])
    }

    pub(super) fn bounds(&self) -> Rect {
        Rect::from_points(&self.0)
    }

    pub(super) fn at(&self, t: f32) -> Pos2 {
        let ([a, b, c, d], s) = (self.0.map(Pos2::to_vec2), 1.0 - t);
        (a * (s * s * s) + b * (3.0 * s * s * t) + c * (3.0 * s * t * t) + d * (t * t * t))
            .to_pos2()
    }

    /// The ends of `segments` straight pieces.
    pub(super) fn points(self, segments: usize) -> impl Iterator<Item = Pos2> + Clone {
        (0..=segments).map(move |step| self.at(step as f32 / segments as f32))
    }

    fn segments(self) -> impl Iterator<Item = (Pos2, Pos2)> {
        self.points(SEGMENTS).zip(self.points(SEGMENTS).skip(1))
    }

    pub(super) fn distance_to(self, point: Pos2) -> f32 {
        let distance = |(a, b): (Pos2, Pos2)| {
            let along = ((point - a).dot(b - a) / (b - a).length_sq().max(1e-6)).clamp(0.0, 1.0);
            a.lerp(b, along).distance(point)
        };
        self.segments().map(distance).fold(f32::INFINITY, f32::min)
    }

    /// Whether the straight line from `c` to `d` crosses it.
    pub(super) fn crosses(self, c: Pos2, d: Pos2) -> bool {
        let is_left =
            |from: Pos2, to: Pos2, point: Pos2| (to - from).rot90().dot(point - from) > 0.0;
        self.bounds().intersects(Rect::from_two_pos(c, d))
            && self.segments().any(|(a, b)| {
                is_left(a, b, c) != is_left(a, b, d) && is_left(c, d, a) != is_left(c, d, b)
            })
    }
}
