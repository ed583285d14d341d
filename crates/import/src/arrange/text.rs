//! How much room the editor needs for a note, a frame's title or a tag, judged without its font.

use shadeloom_graph::Point;

const NOTE_MARGIN: Point = [10.0, 7.0];
const NOTE_FONT: f32 = 14.5;
const LINE_HEIGHT: f32 = 18.0;
const TITLE_FONT: f32 = 15.0;
const TAG_FONT: f32 = 11.0;

/// A little more than its width, in font sizes.
fn width_of(text: &str) -> f32 {
    let of_letter = |letter: char| match letter {
        ' ' | 'i' | 'j' | 'l' | 'I' | '.' | ',' | ':' | ';' | '\'' | '!' => 0.3,
        'f' | 'r' | 't' | '(' | ')' | '/' => 0.4,
        'm' | 'w' | 'M' | 'W' | '%' | '@' | '\t' | '\u{2000}'.. => 1.05,
        _ if letter.is_lowercase() => 0.62,
        _ => 0.74,
    };
    text.chars().map(of_letter).sum()
}

/// The width of a frame that shows all of `title`, unless that is a long sentence.
pub(crate) fn title_width(title: &str) -> f32 {
    (width_of(title) * TITLE_FONT + 32.0).min(560.0)
}

/// The width of a named link's tag, less the part that the usual gap between nodes has room for.
pub(super) fn tag_width(name: &str) -> f32 {
    (width_of(name) * TAG_FONT).min(400.0).round()
}

/// The size of a note that shows all of `text`. It keeps `width` unless that would make it tall.
pub(crate) fn note_size(text: &str, width: f32) -> Point {
    let squarish = (width_of(text) * NOTE_FONT * LINE_HEIGHT * 1.5).sqrt();
    let width = width.max(squarish).clamp(160.0, 640.0).round();
    let room = (width - 2.0 * NOTE_MARGIN[0]) / NOTE_FONT;
    let mut rows = 0.0;
    for line in text.split('\n') {
        let mut used = 0.0;
        for word in line.split_inclusive(' ').map(width_of) {
            if used > 0.0 && used + word > room {
                (rows, used) = (rows + 1.0, 0.0);
            }
            rows += ((used + word) / room).floor();
            used = (used + word) % room;
        }
        rows += 1.0;
    }
    [width, rows * LINE_HEIGHT + 2.0 * NOTE_MARGIN[1] + 4.0]
}
