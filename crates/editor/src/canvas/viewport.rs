//! Which part of the graph is in view.

use eframe::egui::emath::TSTransform;
use eframe::egui::{Event, MouseWheelUnit, Pos2, Rect, Ui, Vec2};

const ZOOM_LIMITS: [f32; 2] = [0.01, 2.5];

/// How much of each node is drawn.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(super) enum Detail {
    /// Plain boxes, in one mesh.
    Boxes,
    /// Titles and thumbnails.
    Overview,
    /// Ports and fields too.
    Full,
}

#[derive(Clone, Copy)]
pub(super) struct Viewport {
    /// The canvas, on the screen.
    pub(super) area: Rect,
    pub(super) center: Pos2,
    pub(super) zoom: f32,
}

impl Default for Viewport {
    fn default() -> Self {
        Self {
            area: Rect::from_min_size(Pos2::ZERO, Vec2::splat(600.0)),
            center: Pos2::ZERO,
            zoom: 1.0,
        }
    }
}

impl Viewport {
    /// From the graph to the screen.
    pub(super) fn transform(&self) -> TSTransform {
        // Whole points, so that text does not shimmer against its box while panning.
        TSTransform::new((self.area.center() - self.center * self.zoom).round(), self.zoom)
    }

    pub(super) fn in_graph(&self, on_screen: Pos2) -> Pos2 {
        self.transform().inverse() * on_screen
    }

    /// What is in view, in the graph's units.
    pub(super) fn visible(&self) -> Rect {
        self.transform().inverse() * self.area
    }

    pub(super) fn detail(&self) -> Detail {
        match self.zoom {
            ..0.22 => Detail::Boxes,
            ..0.5 => Detail::Overview,
            _ => Detail::Full,
        }
    }

    pub(super) fn pan(&mut self, on_screen: Vec2) {
        self.center -= on_screen / self.zoom;
    }

    /// Zooms, and keeps what is at `pivot` on the screen there.
    pub(super) fn zoom_about(&mut self, pivot: Pos2, factor: f32) {
        let offset = pivot - self.area.center();
        let fixed = self.center + offset / self.zoom;
        self.zoom = (self.zoom * factor).clamp(ZOOM_LIMITS[0], ZOOM_LIMITS[1]);
        self.center = fixed - offset / self.zoom;
    }

    /// Shows all of `bounds`, at no more than actual size.
    pub(super) fn fit(&mut self, bounds: Rect) {
        if bounds.is_finite() && bounds.size().is_finite() {
            self.center = bounds.center();
            self.zoom = ((self.area.size() - Vec2::splat(48.0)) / bounds.size())
                .min_elem()
                .clamp(ZOOM_LIMITS[0], 1.0);
        }
    }

    /// Moves and widens the view as little as it takes to show `bounds`.
    pub(super) fn include(&mut self, bounds: Rect) {
        let (visible, wanted) = (self.visible(), bounds.expand(16.0));
        if (visible.size() - wanted.size()).min_elem() < 0.0 {
            let zoom = self.zoom;
            self.fit(visible.shrink(24.0 / zoom).union(bounds));
        } else {
            self.center += (wanted.max - visible.max).max(Vec2::ZERO)
                + (wanted.min - visible.min).min(Vec2::ZERO);
        }
    }

    /// A wheel and a pinch zoom. Two fingers on a touchpad pan.
    pub(super) fn follow_wheel(&mut self, ui: &Ui, pointer: Pos2) {
        const PER_NOTCH: f32 = 1.16;
        ui.input(|input| {
            for event in &input.events {
                match *event {
                    Event::Zoom(factor) => self.zoom_about(pointer, factor),
                    Event::MouseWheel { unit: MouseWheelUnit::Point, delta, modifiers, .. }
                        if modifiers.command =>
                    {
                        self.zoom_about(pointer, (delta.y / 200.0).exp());
                    }
                    Event::MouseWheel { unit: MouseWheelUnit::Point, delta, .. } => self.pan(delta),
                    Event::MouseWheel { delta, .. } => {
                        self.zoom_about(pointer, PER_NOTCH.powf(delta.y))
                    }
                    _ => {}
                }
            }
        });
    }
}
