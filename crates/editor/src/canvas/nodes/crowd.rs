//! Paints hundreds of nodes at once, as rectangles in one mesh.

use super::super::shape::{Form, HEADER};
use super::{Hit, Pass, color, unfinished};
use crate::theme::colors;
use eframe::egui::emath::GuiRounding;
use eframe::egui::{Mesh, Shape, Ui};
use shadeloom_graph::NodeIndex;

impl Pass<'_, '_> {
    pub(super) fn boxes(&self, ui: &Ui, nodes: &[NodeIndex]) {
        let (sheet, colors, mut mesh) = (self.sheet, colors(ui), with_room(nodes.len()));
        for &index in nodes {
            let fill = match sheet.board.is_selected(index) {
                true => colors.accent,
                false if self.errors.contains_key(sheet.graph.at(index).0) => colors.red,
                false if unfinished(sheet, index).is_some() => colors.orange,
                false => colors.raised.lerp_to_gamma(color(sheet, colors, index), 0.45),
            };
            mesh.add_colored_rect(sheet.to_screen * sheet.board.node(index).rect, fill);
        }
        ui.painter().add(mesh);
    }

    /// An overview whose cards have square corners: all their boxes, then all their thumbnails,
    /// then their titles. Returns the nodes that need more than that.
    pub(super) fn plain_cards(&mut self, ui: &Ui, nodes: &[NodeIndex]) -> Vec<NodeIndex> {
        let (sheet, colors, scale) = (self.sheet, colors(ui), ui.pixels_per_point());
        let [boxes, pictures] = [(); 2].map(|()| ui.painter().add(Shape::Noop));
        let (mut mesh, mut others) = (with_room(4 * nodes.len()), Vec::new());
        for &index in nodes {
            let shape = sheet.board.node(index);
            let is_hit = matches!(*self.hit, Hit::Socket(port) if port.node == index)
                || *self.hit == Hit::Node(index);
            if shape.form != Form::Card
                || sheet.graph.at(index).1.muted
                || is_hit
                || self.renamed == Some(index)
                || self.complaint(index).is_some()
            {
                others.push(index);
                continue;
            }
            let rect = (sheet.to_screen * shape.rect).round_to_pixels(scale);
            let header = rect.with_max_y(rect.top() + HEADER * sheet.viewport.zoom);
            match sheet.board.is_selected(index) {
                true => mesh.add_colored_rect(rect.expand(2.0), colors.accent),
                false => mesh.add_colored_rect(rect.expand(1.0), colors.border),
            }
            mesh.add_colored_rect(rect, colors.raised);
            mesh.add_colored_rect(header, super::header::band(colors, color(sheet, colors, index)));
            if let Some(picture) = self.want_picture(ui, index) {
                mesh.add_colored_rect(picture, colors.field);
                self.pictures.push((pictures, picture));
            }
            self.short_title(ui, index, header);
            self.announce_node(ui, index, rect);
        }
        ui.painter().set(boxes, mesh);
        others
    }
}

fn with_room(rects: usize) -> Mesh {
    let mut mesh = Mesh::default();
    mesh.reserve_vertices(4 * rects);
    mesh.reserve_triangles(2 * rects);
    mesh
}
