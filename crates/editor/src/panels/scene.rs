//! What the preview shows the material on: the mesh, the background and the saved camera.

use super::row;
use crate::app::Request;
use crate::canvas::Surroundings;
use crate::widgets::{NumberField, Place, ValueField, beside, humanize};
use eframe::egui::{Button, Popup, PopupCloseBehavior, Ui};
use shadeloom_graph::edit::Step;
use shadeloom_graph::library::Widget;
use shadeloom_graph::{Edit, MeshSource, Preview, Value};
use shadeloom_media::mesh::{Builtin, SHAPES};
use shadeloom_render::{Crowd, DEFAULT_BACKGROUND};

pub(super) fn menu(ui: &mut Ui, around: &mut Surroundings) {
    let before = around.document.graph().preview.clone();
    let (builtin, name) = match &before.mesh {
        None => (Some(Builtin::default()), "Quad".into()),
        Some(MeshSource::Builtin(text)) => {
            (text.parse().ok(), humanize(text.split(':').next().unwrap_or_default()))
        }
        Some(MeshSource::File(path)) => (None, path.file_name().into()),
    };
    let mut scene = before.clone();
    let mut step = Step::Own;

    let button = Place::allocate(ui, "Mesh", 112.0).dropdown(ui, &name);
    beside(Popup::menu(&button))
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .width(270.0)
        .show(|ui| {
            ui.set_width(270.0);
            step = meshes(ui, around, builtin, &mut scene);
            ui.separator();
            crowd(ui, around);
            let keep = ui.add_enabled(
                around.preview.camera.is_some(),
                Button::new("Save this view with the graph"),
            );
            if let Some(camera) = around.preview.camera.take_if(|_| keep.clicked()) {
                scene.camera = Some(
                    (camera.position - camera.target)
                        .to_array()
                        .map(|one| (one * 1e3).round() / 1e3),
                );
            }
        });

    let background =
        Value::new(&before.background.unwrap_or(DEFAULT_BACKGROUND)[..3]).unwrap_or(Value::ZERO);
    let place = Place::allocate(ui, "Background", 30.0);
    let (parts, change) =
        ValueField { widget: Widget::Color, range: None }.show(ui, &place, background);
    parts.into_iter().for_each(|swatch| drop(swatch.on_hover_text("Background")));
    if let Some(change) = change {
        (scene.background, step) = (Some(change.value.to_vec4()), change.step);
    }
    if scene != before {
        around.document.apply_as(Edit::SetPreview(scene), step);
    }
}

fn meshes(
    ui: &mut Ui,
    around: &mut Surroundings,
    current: Option<Builtin>,
    scene: &mut Preview,
) -> Step {
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().button_padding.x = 7.0;
        for shape in SHAPES {
            let is_current =
                current.as_ref().is_some_and(|builtin| builtin.shape.name == shape.name);
            if ui.selectable_label(is_current, humanize(shape.name)).clicked() && !is_current {
                (scene.mesh, scene.camera, around.preview.camera) =
                    (Some(MeshSource::Builtin(shape.name.into())), None, None);
            }
        }
        if ui.selectable_label(current.is_none(), "File…").clicked() {
            around.requests.push(Request::ChooseMesh);
            ui.close();
        }
    });
    let (Some(mut builtin), mut step) = (current, Step::Own) else { return Step::Own };
    ui.separator();
    for (place, option) in builtin.shape.options.iter().enumerate() {
        let field = NumberField { is_whole: option.is_whole, ..Default::default() };
        if let Some(change) =
            row(ui, &humanize(option.name), |ui, at| field.show(ui, &at, builtin.values[place]).1)
        {
            let number = change.value.numbers()[0].clamp(option.limits[0], option.limits[1]);
            builtin.values[place] = if option.is_whole { number.round() } else { number };
            (scene.mesh, step) = (Some(MeshSource::Builtin(builtin.to_string())), change.step);
        }
    }
    step
}

fn crowd(ui: &mut Ui, around: &mut Surroundings) {
    let field = NumberField { is_whole: true, ..Default::default() };
    let side = around.preview.crowd.size[0] as f32;
    if let Some(change) = row(ui, "Crowd, per side", |ui, place| field.show(ui, &place, side).1) {
        around.preview.set_crowd(Crowd {
            size: [(change.value.numbers()[0] as u32).clamp(1, Crowd::MAX_SIDE); 2],
        });
    }
}
