//! Joins the markup, the style, the scripts and the data into one file.

use super::Show;

/// Each after those that it imports.
const MODULES: [&str; 12] = [
    include_str!("page/matrix.js"),
    include_str!("page/camera.js"),
    include_str!("page/steering.js"),
    include_str!("page/fragment.js"),
    include_str!("page/unpack.js"),
    include_str!("page/filters.js"),
    include_str!("page/textures.js"),
    include_str!("page/drawable.js"),
    include_str!("page/renderer.js"),
    include_str!("page/controls.js"),
    include_str!("page/player.js"),
    include_str!("page/main.js"),
];

pub(super) fn write(title: &str, description: &str, show: &Show) -> String {
    let mut page = String::new();
    // In one pass, so that nothing filled in is taken for a blank.
    let mut rest = include_str!("page/index.html");
    while let Some((before, after)) = rest.split_once("{{") {
        let (blank, after) = after.split_once("}}").expect("each blank is closed");
        page.push_str(before);
        page.push_str(&match blank {
            "title" => escape(title),
            "description" => escape(description),
            "style" => compact(include_str!("page/style.css")),
            "script" => MODULES.map(compact).concat(),
            // Only a `<` can end a script element, and JSON has them only within strings.
            "show" => serde_json::to_string(show).expect("keys are text").replace('<', "\\u003c"),
            _ => unreachable!("the page has no blank {blank:?}"),
        });
        rest = after;
    }
    page + rest
}

/// Text that stays text in an element or a quoted attribute.
fn escape(text: &str) -> String {
    let entities = [('&', "&amp;"), ('<', "&lt;"), ('"', "&quot;"), ('\0', "\u{fffd}")];
    entities.iter().fold(text.into(), |text: String, (from, to)| text.replace(*from, to))
}

/// One of our own sources without its indents and lines of comment. A module loses its imports and
/// exports too, since they all share one scope.
pub(super) fn compact(source: &str) -> String {
    let mut is_in_comment = false;
    let mut code = String::new();
    for mut line in source.lines().map(str::trim) {
        if is_in_comment || line.starts_with("/*") {
            let after = line.split_once("*/").map(|(_, after)| after);
            (is_in_comment, line) = (after.is_none(), after.unwrap_or_default());
        }
        if !(line.is_empty() || line.starts_with("//") || line.starts_with("import ")) {
            code.extend([line.strip_prefix("export ").unwrap_or(line), "\n"]);
        }
    }
    code
}
