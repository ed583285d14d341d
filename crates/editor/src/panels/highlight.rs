//! Colours WGSL.

use crate::theme::Colors;
use eframe::egui::text::LayoutJob;
use eframe::egui::{Color32, FontId, TextFormat};

const KEYWORDS: &[&str] = &[
    "fn", "let", "var", "return", "struct", "if", "else", "for", "discard", "true", "false",
    "const", "while", "loop", "break", "continue", "switch", "case", "default",
];
const TYPE_STEMS: &[&str] = &[
    "vec2",
    "vec3",
    "vec4",
    "mat4x4",
    "f32",
    "i32",
    "u32",
    "bool",
    "mat2x2",
    "mat3x3",
    "texture_2d",
    "texture_2d_array",
    "texture_3d",
    "texture_cube",
    "sampler",
    "array",
];

pub(super) fn wgsl(text: &str, font: &FontId, colors: &Colors) -> LayoutJob {
    let mut job = LayoutJob::default();
    let mut rest = text;
    while !rest.is_empty() {
        let (length, color) = token(rest, colors);
        job.append(&rest[..length], 0.0, TextFormat::simple(font.clone(), color));
        rest = &rest[length..];
    }
    job
}

/// The length and colour of the first token.
fn token(text: &str, colors: &Colors) -> (usize, Color32) {
    let is_word = |c: char| c.is_alphanumeric() || c == '_';
    let run = |belongs: &dyn Fn(char) -> bool| {
        text.char_indices().skip(1).find(|(_, c)| !belongs(*c)).map_or(text.len(), |(at, _)| at)
    };
    match text.chars().next() {
        _ if text.starts_with("//!") => (run(&|c| c != '\n'), colors.green),
        _ if text.starts_with("//") => (run(&|c| c != '\n'), colors.dim),
        _ if text.starts_with("/*") => {
            (text.find("*/").map_or(text.len(), |at| at + 2), colors.dim)
        }
        Some('@') => (run(&is_word), colors.yellow),
        Some('0'..='9') => (run(&|c| is_word(c) || c == '.'), colors.orange),
        Some(first) if is_word(first) => {
            let (word, after) = text.split_at(run(&is_word));
            let is_type = first.is_uppercase()
                || TYPE_STEMS.iter().any(|stem| {
                    word.strip_prefix(stem).is_some_and(|end| matches!(end, "" | "f" | "i" | "u"))
                });
            let color = match () {
                () if KEYWORDS.contains(&word) => colors.purple,
                () if is_type => colors.teal,
                () if after.starts_with('(') => colors.blue,
                () => colors.text,
            };
            (word.len(), color)
        }
        _ => (run(&|c| !is_word(c) && c != '/' && c != '@'), colors.dim),
    }
}
