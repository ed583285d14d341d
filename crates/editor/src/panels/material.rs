//! The material's settings.

use super::{choice_row, row};
use crate::document::Document;
use crate::shading::{self, Shading};
use crate::widgets::{NumberField, ValueField, heading};
use eframe::egui::Ui;
use shadeloom_graph::{Blend, Cull, Edit, Graph, Input, InputRef, Material, Node, Value};

pub(crate) fn show(ui: &mut Ui, document: &mut Document) {
    let graph = document.graph();
    heading(ui, "Material");
    if let Some(name) = row(ui, "Title", |ui, place| place.text_field(ui, &graph.name, "Untitled"))
    {
        document.apply(Edit::SetName(name.trim().into()));
    }

    let whole = document.whole();
    if whole.node_of_type(Node::SUBGRAPH_OUTPUT).is_some()
        && let Some(text) = row(ui, "Description", |ui, place| {
            place.text_field(ui, &whole.description, "For the palette")
        })
    {
        document.apply_to_whole(Edit::Replace(
            Graph { description: text.trim().into(), ..Graph::clone(&whole) }.into(),
        ));
    }
    if let Some(current) = shading::of(document) {
        let all = [Shading::Unlit, Shading::Lit].into_iter();
        let chosen = row(ui, "Shading", |ui, place| {
            place.choose(ui, current, all, |one| format!("{one:?}"))
        });
        if chosen.is_some_and(|chosen| chosen != current) {
            shading::switch(document);
        }
    }
    let Material { mut blend, mut cull, mut depth_write, mut depth_test } = graph.material;
    let blends =
        [Blend::Opaque, Blend::Alpha, Blend::Premultiplied, Blend::Additive, Blend::Multiply];
    if let Some(new) = choice_row(ui, "Blend", blend, &blends) {
        // See-through surfaces usually must not hide what is behind them, and solid ones must.
        if (new == Blend::Opaque) != (blend == Blend::Opaque) {
            depth_write = new == Blend::Opaque;
        }
        blend = new;
    }
    cull = choice_row(ui, "Cull", cull, &[Cull::Back, Cull::Front, Cull::None]).unwrap_or(cull);
    for (name, is_on) in [("Depth write", &mut depth_write), ("Depth test", &mut depth_test)] {
        let check_box = |ui: &mut Ui, mut place: crate::widgets::Place| {
            place.rect.set_width(place.rect.height());
            ValueField::default().show(ui, &place, (*is_on).into()).1
        };
        *is_on ^= row(ui, name, check_box).is_some();
    }
    let material = Material { blend, cull, depth_write, depth_test };
    if material != graph.material {
        document.apply(Edit::SetMaterial(material));
    }

    let is_material = document.open_subgraph().is_none() && shading::of(document).is_some();
    let Some(output) = document.analysis().output().filter(|_| is_material) else { return };
    let at = InputRef::new(graph.at(output).0, "alpha_clip");
    let threshold = match graph.input(&at) {
        Some(Input::Link(_)) => return,
        Some(Input::Value(value)) => *value,
        None => Value::ZERO,
    };
    let field = NumberField { range: Some([0.0, 1.0]), ..Default::default() };
    let (response, change) =
        row(ui, "Alpha clip", |ui, place| field.show(ui, &place, threshold.numbers()[0]));
    if response.is_some_and(|response| response.hovered()) {
        document.live.point_at(&at.node);
    }
    if let Some(change) = change {
        document.set_value(at, change.value.convert(Value::ZERO.ty()), change.step);
    }
}
