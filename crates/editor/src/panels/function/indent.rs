//! Enter and Tab, as a code editor has them.

use eframe::egui::text::{CCursor, CCursorRange};
use eframe::egui::{Event, Id, Key, TextEdit, Ui};
use std::ops::Range;

const STEP: &str = "    ";

/// Rewrites this frame's keys for the text field `id`. Returns whether it changed `text` itself.
pub(super) fn handle_keys(ui: &Ui, id: Id, text: &mut String) -> bool {
    let Some(mut state) = TextEdit::load_state(ui.ctx(), id) else { return false };
    let Some(cursors) = state.cursor.char_range().map(|range| range.sorted_cursors()) else {
        return false;
    };
    let [start, end] = cursors
        .map(|cursor| text.char_indices().nth(cursor.index.0).map_or(text.len(), |(at, _)| at));
    let mut shifted = None;
    ui.input_mut(|input| {
        input.events.retain_mut(|event| {
            let Event::Key { key, pressed: true, modifiers, .. } = *event else { return true };
            match key {
                // A paste is the one event that takes any text.
                Key::Enter if modifiers.is_none() => {
                    *event = Event::Paste(new_line(&text[..start]))
                }
                Key::Tab if modifiers.shift || text[start..end].contains('\n') => {
                    shifted = Some(!modifiers.shift);
                    return false;
                }
                Key::Tab => *event = Event::Text(STEP.into()),
                _ => {}
            }
            true
        })
    });
    let Some(is_inward) = shifted else { return false };
    let lines = shift(text, start..end, is_inward);
    let [first, last] = [lines.start, lines.end].map(|at| CCursor::new(text[..at].chars().count()));
    state
        .cursor
        .set_char_range(Some(CCursorRange::two(if start == end { last } else { first }, last)));
    state.store(ui.ctx(), id);
    true
}

/// A line break with the indentation of the line before, and more after an opening bracket.
fn new_line(before: &str) -> String {
    let line = before.rsplit('\n').next().unwrap_or_default();
    let indentation = &line[..line.len() - line.trim_start().len()];
    ["\n", indentation, if line.trim_end().ends_with(['{', '(']) { STEP } else { "" }].concat()
}

/// Moves the lines that `selected` touches by one step, and returns where they are then.
fn shift(text: &mut String, selected: Range<usize>, is_inward: bool) -> Range<usize> {
    let start = text[..selected.start].rfind('\n').map_or(0, |at| at + 1);
    let last = selected.end - usize::from(text[selected].ends_with('\n'));
    let end = text[last..].find('\n').map_or(text.len(), |at| last + at);
    let moved = text[start..end].split('\n').map(|line| match is_inward {
        true if line.is_empty() => String::new(),
        true => [STEP, line].concat(),
        false => {
            line[line.bytes().take(STEP.len()).take_while(|byte| *byte == b' ').count()..].into()
        }
    });
    let moved = moved.collect::<Vec<_>>().join("\n");
    text.replace_range(start..end, &moved);
    start..start + moved.len()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shifting_moves_whole_lines_and_loses_nothing() {
        let mut text = "é {\n  a\n\nb\n}".to_owned();
        assert_eq!(shift(&mut text, 7..12, true), 5..19);
        assert_eq!(text, "é {\n      a\n\n    b\n}");
        shift(&mut text, 0..19, false);
        assert_eq!(text, "é {\n  a\n\nb\n}");
    }
}
