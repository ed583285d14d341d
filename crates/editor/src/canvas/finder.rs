//! Finds a node that is on the canvas.

use super::{Canvas, nodes};
use crate::document::Document;
use crate::theme::colors;
use crate::widgets::picker::{Entry, Outcome, Picker, Search, ranked};
use eframe::egui::Ui;
use shadeloom_graph::NodeId;

/// Shows the node finder, and returns whether it stays open.
pub(super) fn show(
    ui: &Ui,
    picker: &mut Picker<NodeId>,
    canvas: &mut Canvas,
    document: &mut Document,
) -> bool {
    let (sheet, _) = canvas.sheet(document);
    let entries = |search: &mut Search| {
        ranked(sheet.board.indexed().filter_map(|(index, _)| {
            let (id, title) = (sheet.graph.at(index).0, nodes::title(&sheet, index));
            let kind = sheet.analysis.node(index).def.map_or("Unknown", |def| &def.title);
            let score = search.score([title, kind, id])?;
            let (color, summary) =
                (nodes::color(&sheet, colors(ui), index), format!("Its id is {id}."));
            Some((
                score,
                Entry {
                    title: title.into(),
                    group: kind.into(),
                    color,
                    summary,
                    choice: Some(id.clone()),
                },
            ))
        }))
    };
    match picker.show(ui, entries) {
        Outcome::Open => return true,
        Outcome::Cancelled => {}
        Outcome::Picked(id) => canvas.reveal(document, id),
    }
    false
}
