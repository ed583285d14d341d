//! Pieces of Rust source.

/// rustfmt's longest line.
const WIDTH: usize = 100;

pub(super) fn when(condition: bool, text: &str) -> &str {
    if condition { text } else { "" }
}

/// Users' text for a doc comment: on one line, and inert in Markdown.
pub(super) fn quoted(text: &str) -> String {
    format!("`{}`", format!("{text:?}").replace('`', "\\u{60}"))
}

/// `items` between `start` and `end`: on one line if they fit, or else each on its own.
pub(super) fn list(start: &str, items: &[String], end: &str, indent: &str) -> String {
    let line = format!("{start}{}{end}", items.join(", "));
    if line.len() <= WIDTH && !line.contains('\n') {
        return line;
    }
    let lines =
        items.iter().map(|item| format!("\n{item},").replace('\n', &format!("\n{indent}    ")));
    format!("{}{}\n{indent}{}", start.trim_end(), lines.collect::<String>(), end.trim_start())
}

/// A constant slice, broken into lines as rustfmt would.
pub(super) fn slice_constant(declaration: &str, items: &[String]) -> String {
    let (start, value) = (format!("const {declaration} ="), format!("&[{}];", items.join(", ")));
    let fits_after = |length: usize| length + value.len() <= WIDTH && !value.contains('\n');
    match items {
        _ if fits_after(start.len() + 1) => format!("{start} {value}\n"),
        _ if fits_after(4) => format!("{start}\n    {value}\n"),
        [_] => format!("{start} {value}\n"),
        _ => list(&format!("{start} &["), items, "];\n", ""),
    }
}
