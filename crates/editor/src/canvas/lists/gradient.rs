//! A gradient's colours, worked out as `gradient.wgsl` does, and its presets.

use super::{Entries, Preset, rounded};
use crate::theme::colors;
use crate::widgets::{paint_checks, swatch_color};
use eframe::egui::ecolor::linear_f32_from_gamma_u8;
use eframe::egui::{Mesh, Pos2, Rangef, Rect, Shape, Stroke, StrokeKind, Ui, vec2};
use glam::{Mat3, Vec3, Vec4};

// Björn Ottosson's Oklab. Each line is a row, so these are the matrices transposed.
const CONES_FROM_RGB: [[f32; 3]; 3] = [
    [0.412_221_5, 0.536_332_5, 0.051_446],
    [0.211_903_5, 0.680_699_5, 0.107_397],
    [0.088_302_5, 0.281_718_8, 0.629_978_7],
];
const LAB_FROM_ROOTS: [[f32; 3]; 3] = [
    [0.210_454_3, 0.793_617_8, -0.004_072],
    [1.977_998_5, -2.428_592_2, 0.450_593_7],
    [0.025_904, 0.782_771_8, -0.808_675_8],
];

#[derive(Clone, Copy, PartialEq)]
enum Blend {
    Linear,
    Smooth,
    Oklab,
    Steps,
}

pub(super) struct Ramp {
    blend: Blend,
    /// Each stop's place, and its colour in the space that is blended in.
    stops: Vec<(f32, Vec4)>,
    /// From Oklab to its cube roots, and from their cubes to RGB.
    back: [Mat3; 2],
}

impl Ramp {
    pub(super) fn new(entries: &Entries) -> Self {
        let blend = match &*entries.style {
            "smooth" => Blend::Smooth,
            "oklab" => Blend::Oklab,
            "steps" => Blend::Steps,
            _ => Blend::Linear,
        };
        let [cones, lab] = [CONES_FROM_RGB, LAB_FROM_ROOTS]
            .map(|rows| Mat3::from_cols_array_2d(&rows).transpose());
        let stops = entries.all.iter().map(|entry| match Vec4::from(entry.values[1].to_vec4()) {
            color if blend == Blend::Oklab => {
                (entry.x(), (lab * (cones * color.truncate()).map(f32::cbrt)).extend(color.w))
            }
            color => (entry.x(), color),
        });
        Self { blend, stops: stops.collect(), back: [lab.inverse(), cones.inverse()] }
    }

    /// The linear colour at `x`.
    pub(super) fn at(&self, x: f32) -> Vec4 {
        let color = self.stops.windows(2).fold(self.stops[0].1, |color, pair| {
            let (low, (high, next)) = (pair[0].0, pair[1]);
            let share = ((x - low) / (high - low).max(1e-20)).clamp(0.0, 1.0);
            match self.blend {
                _ if x >= high => next,
                Blend::Steps => color,
                Blend::Smooth => color.lerp(next, share * share * (3.0 - 2.0 * share)),
                Blend::Linear | Blend::Oklab => color.lerp(next, share),
            }
        });
        if self.blend != Blend::Oklab {
            return color;
        }
        let roots = self.back[0] * color.truncate();
        (self.back[1] * (roots * roots * roots)).max(Vec3::ZERO).extend(color.w)
    }

    /// Paints the colours for `span`. Any transparency shows along the bottom.
    pub(super) fn paint(&self, ui: &Ui, bar: Rect, span: Rangef) {
        let is_opaque = self.stops.iter().all(|(_, color)| color.w >= 1.0);
        let (solid, clear) = bar.split_top_bottom_at_fraction(if is_opaque { 1.0 } else { 0.6 });
        if !is_opaque {
            paint_checks(ui.painter(), clear, clear.height() / 2.0);
        }
        let (columns, mut mesh) = (bar.width().clamp(1.0, 400.0).ceil(), Mesh::default());
        for column in 0..columns as u32 {
            let [left, middle, right] =
                [0.0, 0.5, 1.0].map(|part| (column as f32 + part) / columns);
            let across =
                Rangef::new(bar.left() + bar.width() * left, bar.left() + bar.width() * right);
            let color = self.at(span.min + span.span() * middle).to_array();
            mesh.add_colored_rect(
                Rect::from_x_y_ranges(across, solid.y_range()),
                swatch_color(&color),
            );
            if !is_opaque {
                let faded = swatch_color(&color).gamma_multiply(color[3].clamp(0.0, 1.0));
                mesh.add_colored_rect(Rect::from_x_y_ranges(across, clear.y_range()), faded);
            }
        }
        ui.painter().add(mesh);
        ui.painter().rect_stroke(bar, 2.0, (1.0, colors(ui).border), StrokeKind::Outside);
    }
}

/// A marker in the stop's own colour that points up at the bar.
pub(super) fn paint_stop(ui: &Ui, center: Pos2, color: &[f32], outline: Stroke, scale: f32) {
    let corners = [[0.0, -9.0], [5.0, -3.0], [5.0, 6.0], [-5.0, 6.0], [-5.0, -3.0]];
    let corners = corners.map(|[x, y]| center + vec2(x, y) * scale);
    ui.painter().add(Shape::convex_polygon(corners.into(), swatch_color(color), outline));
}

pub(super) fn presets() -> Vec<Preset> {
    const ALL: &[(&str, &[(f32, u32)])] = &[
        ("Black to white", &[(0.0, 0x000000ff), (1.0, 0xffffffff)]),
        ("Fade out", &[(0.0, 0xffffffff), (1.0, 0xffffff00)]),
        (
            "Fire",
            &[
                (0.0, 0x000000ff),
                (0.3, 0x8c1000ff),
                (0.6, 0xff6a00ff),
                (0.85, 0xffd23cff),
                (1.0, 0xfffbe0ff),
            ],
        ),
        ("Ice", &[(0.0, 0x041430ff), (0.4, 0x1560a8ff), (0.75, 0x6cd0f0ff), (1.0, 0xf2fdffff)]),
        ("Sunset", &[(0.0, 0x1c1248ff), (0.35, 0x8c2a78ff), (0.7, 0xf0624aff), (1.0, 0xffd680ff)]),
        (
            "Terrain",
            &[
                (0.0, 0x0c2a60ff),
                (0.38, 0x2a86b8ff),
                (0.42, 0xdccb94ff),
                (0.5, 0x5a9a3cff),
                (0.72, 0x2c5a2aff),
                (0.86, 0x7a7066ff),
                (0.95, 0xffffffff),
            ],
        ),
        (
            "Rainbow",
            &[
                (0.0, 0xff2020ff),
                (0.2, 0xffd000ff),
                (0.4, 0x20d040ff),
                (0.6, 0x00c8e8ff),
                (0.8, 0x3040ffff),
                (1.0, 0xd020e0ff),
            ],
        ),
        (
            "Three bands",
            &[
                (0.0, 0x383848ff),
                (0.35, 0x383848ff),
                (0.35, 0x9898a8ff),
                (0.7, 0x9898a8ff),
                (0.7, 0xffffffff),
            ],
        ),
    ];
    let stop = |&(at, rgba): &(f32, u32)| {
        let [r, g, b, _] = rgba.to_be_bytes().map(linear_f32_from_gamma_u8);
        vec![rounded(&[at], 3), rounded(&[r, g, b, f32::from(rgba as u8) / 255.0], 5)]
    };
    ALL.iter().map(|(name, stops)| (*name, stops.iter().map(stop).collect())).collect()
}
