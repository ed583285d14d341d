//! Colours and spacing, in a dark theme and a light one.

use crate::fonts;
use eframe::egui::{Color32, Context, CornerRadius, FontId, Margin, Shadow, Stroke, Style};
use eframe::egui::{TextStyle, Theme, Ui, style::ScrollStyle, vec2};
use shadeloom_graph::{Tint, Type};

const fn rgb(hex: u32) -> Color32 {
    Color32::from_rgb((hex >> 16) as u8, (hex >> 8) as u8, hex as u8)
}

pub(crate) struct Colors {
    pub(crate) canvas: Color32,
    pub(crate) grid: Color32,
    pub(crate) panel: Color32,
    /// Nodes, cards and menus.
    pub(crate) raised: Color32,
    pub(crate) field: Color32,
    pub(crate) hover: Color32,
    pub(crate) border: Color32,
    pub(crate) text: Color32,
    pub(crate) dim: Color32,
    pub(crate) accent: Color32,
    pub(crate) shadow: Color32,
    pub(crate) gray: Color32,
    pub(crate) red: Color32,
    pub(crate) orange: Color32,
    pub(crate) yellow: Color32,
    pub(crate) green: Color32,
    pub(crate) teal: Color32,
    pub(crate) blue: Color32,
    pub(crate) purple: Color32,
    pub(crate) pink: Color32,
    pub(crate) sky: Color32,
    indigo: Color32,
    orchid: Color32,
    lime: Color32,
    sand: Color32,
}

const DARK: Colors = Colors {
    canvas: rgb(0x15171b),
    grid: rgb(0x1c1f24),
    panel: rgb(0x1d2025),
    raised: rgb(0x292d34),
    field: rgb(0x131518),
    hover: rgb(0x383d47),
    border: rgb(0x363b44),
    text: rgb(0xe2e5ea),
    dim: rgb(0x979fac),
    accent: rgb(0x62a5ff),
    shadow: Color32::from_black_alpha(80),
    gray: rgb(0x9aa4b2),
    red: rgb(0xf7706f),
    orange: rgb(0xf0a05a),
    yellow: rgb(0xe6cd68),
    green: rgb(0x7fd08a),
    teal: rgb(0x5cc9c9),
    blue: rgb(0x6ea8f5),
    purple: rgb(0xb196f5),
    pink: rgb(0xee8fc8),
    sky: rgb(0x5fc8f2),
    indigo: rgb(0x8a8cff),
    orchid: rgb(0xdc82ff),
    lime: rgb(0xb5d45f),
    sand: rgb(0xcfae8a),
};

const LIGHT: Colors = Colors {
    canvas: rgb(0xe9ebef),
    grid: rgb(0xdfe2e7),
    panel: rgb(0xf6f7f9),
    raised: rgb(0xffffff),
    field: rgb(0xe8eaee),
    hover: rgb(0xdadee5),
    border: rgb(0xcbd0d8),
    text: rgb(0x1d2128),
    dim: rgb(0x5f6875),
    accent: rgb(0x1a6fe0),
    shadow: Color32::from_black_alpha(28),
    gray: rgb(0x6b7583),
    red: rgb(0xd03535),
    orange: rgb(0xc4650f),
    yellow: rgb(0xb08a00),
    green: rgb(0x24913f),
    teal: rgb(0x0d8b92),
    blue: rgb(0x2b6fd1),
    purple: rgb(0x7a52d6),
    pink: rgb(0xc93c92),
    sky: rgb(0x0a84b8),
    indigo: rgb(0x4c4fd6),
    orchid: rgb(0xa832d0),
    lime: rgb(0x6a8c0a),
    sand: rgb(0x94693a),
};

pub(crate) fn colors(ui: &Ui) -> &'static Colors {
    if ui.visuals().dark_mode { &DARK } else { &LIGHT }
}

impl Colors {
    pub(crate) fn of_type(&self, ty: Option<Type>) -> Color32 {
        match ty {
            Some(Type::Float) => self.teal,
            Some(Type::Vec2) => self.green,
            Some(Type::Vec3) => self.yellow,
            Some(Type::Vec4) => self.pink,
            Some(Type::Bool) => self.purple,
            Some(Type::Mat4 | Type::Loop) => self.blue,
            Some(Type::Texture | Type::TextureArray | Type::Texture3d | Type::TextureCube) => {
                self.orange
            }
            None => self.gray,
        }
    }

    pub(crate) fn of_category(&self, category: &str) -> Color32 {
        match category {
            "math" | "trigonometry" | "derivative" => self.blue,
            "range" | "wave" | "easing" => self.teal,
            "vector" | "channel" | "matrix" => self.purple,
            "mesh" | "scene" => self.green,
            "texture" | "uv" => self.orange,
            "pattern" | "noise" | "shape" => self.pink,
            "sdf_2d" | "sdf_3d" | "distance" => self.indigo,
            "color" => self.orchid,
            "normal" | "lighting" => self.lime,
            "logic" => self.yellow,
            "output" => self.red,
            "value" | "structure" => self.gray,
            "subgraph" => self.sky,
            // Users' own nodes, in `custom` or in a folder that they named.
            _ => self.sand,
        }
    }

    pub(crate) fn of_tint(&self, tint: Tint) -> Color32 {
        match tint {
            Tint::Gray => self.gray,
            Tint::Blue => self.blue,
            Tint::Green => self.green,
            Tint::Yellow => self.yellow,
            Tint::Red => self.red,
            Tint::Purple => self.purple,
        }
    }
}

pub(crate) fn install(context: &Context) {
    fonts::install(context);
    context.style_mut_of(Theme::Dark, |style| apply(style, &DARK));
    context.style_mut_of(Theme::Light, |style| apply(style, &LIGHT));
}

fn apply(style: &mut Style, colors: &Colors) {
    style.text_styles = [
        (TextStyle::Small, FontId::proportional(11.0)),
        (TextStyle::Body, FontId::proportional(13.0)),
        (TextStyle::Button, FontId::proportional(13.0)),
        (TextStyle::Heading, fonts::strong(16.0)),
        (TextStyle::Monospace, FontId::monospace(12.0)),
    ]
    .into();
    style.interaction.selectable_labels = false;
    // On the canvas, a near miss of a field must reach the node behind it.
    style.interaction.interact_radius = 0.0;

    let spacing = &mut style.spacing;
    spacing.item_spacing = vec2(6.0, 5.0);
    spacing.button_padding = vec2(8.0, 3.0);
    spacing.interact_size.y = 22.0;
    spacing.menu_margin = Margin::same(6);
    spacing.window_margin = Margin::same(16);
    spacing.tooltip_width = 320.0;
    spacing.slider_rail_height = 4.0;
    spacing.scroll = ScrollStyle::thin();

    let visuals = &mut style.visuals;
    let border = Stroke::new(1.0, colors.border);
    let shadow = Shadow { offset: [0, 4], blur: 16, spread: 0, color: colors.shadow };
    (visuals.panel_fill, visuals.window_fill, visuals.window_stroke) =
        (colors.panel, colors.raised, border);
    (visuals.window_shadow, visuals.popup_shadow) = (shadow, shadow);
    (visuals.window_corner_radius, visuals.menu_corner_radius) =
        (CornerRadius::same(8), CornerRadius::same(8));
    (visuals.extreme_bg_color, visuals.faint_bg_color) = (colors.field, colors.raised);
    (visuals.warn_fg_color, visuals.error_fg_color) = (colors.orange, colors.red);
    visuals.weak_text_color = Some(colors.dim);
    visuals.selection.bg_fill = colors.panel.lerp_to_gamma(colors.accent, 0.32);
    visuals.selection.stroke = Stroke::new(1.0, colors.text);
    visuals.slider_trailing_fill = true;

    let widgets = &mut visuals.widgets;
    let resting = colors.raised.lerp_to_gamma(colors.hover, 0.6);
    let pressed = colors.hover.lerp_to_gamma(colors.accent, 0.25);
    for (widget, fill) in [
        (&mut widgets.noninteractive, colors.panel),
        (&mut widgets.inactive, resting),
        (&mut widgets.hovered, colors.hover.lerp_to_gamma(colors.text, 0.06)),
        (&mut widgets.open, colors.hover),
        (&mut widgets.active, pressed),
    ] {
        (widget.bg_fill, widget.weak_bg_fill, widget.bg_stroke) = (fill, fill, Stroke::NONE);
        widget.fg_stroke = Stroke::new(1.3, colors.text);
        widget.corner_radius = CornerRadius::same(5);
        widget.expansion = 0.0;
    }
    widgets.noninteractive.bg_stroke = border;
}
