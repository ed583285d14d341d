//! The dialog that chooses an export's target and options.

use super::row;
use crate::theme::colors;
use crate::widgets::picker::Outcome;
use crate::widgets::{NumberField, Place, ValueField, answers, form, heading, modal};
use eframe::egui::{Align, Button, Label, Layout, ScrollArea, Sense, Ui, vec2};
use shadeloom_codegen::{Groups, Name};
use shadeloom_export::{Options, Target};
use shadeloom_graph::{Graph, Parameter, ParameterName};

pub(crate) struct ExportDialog {
    options: Options,
    /// The name that the export has unless another is typed.
    usual_name: Name,
    /// The parameters that can be frozen.
    parameters: Vec<ParameterName>,
    /// Whether the choice is for every save.
    pub(crate) on_every_save: bool,
}

impl ExportDialog {
    pub(crate) fn new(
        graph: &Graph,
        title: &str,
        mut options: Options,
        on_every_save: bool,
    ) -> Self {
        let values =
            graph.parameters.iter().filter(|(_, one)| matches!(one, Parameter::Value { .. }));
        let parameters: Vec<_> = values.map(|(name, _)| name.clone()).collect();
        options.frozen.retain(|name| parameters.contains(name));
        Self { options, usual_name: Name::near(title), parameters, on_every_save }
    }

    pub(crate) fn show(&mut self, ui: &Ui) -> Outcome<Options> {
        const HEIGHT: f32 = 268.0;
        let title = if self.on_every_save { "Export on every save" } else { "Export the material" };
        let answer = modal(ui, title, 600.0, |ui| {
            ui.horizontal_top(|ui| {
                ui.allocate_ui_with_layout(
                    vec2(170.0, HEIGHT),
                    Layout::top_down_justified(Align::LEFT),
                    |ui| self.targets(ui),
                );
                ui.add_space(12.0);
                ui.vertical(|ui| {
                    ui.set_height(HEIGHT);
                    ScrollArea::vertical()
                        .auto_shrink(false)
                        .show(ui, |ui| form(ui, |ui| self.options(ui)));
                });
            });
            answers(ui, &["Export…", "Cancel"])
        });
        match answer {
            Some(0) => Outcome::Picked(self.options.clone()),
            Some(_) => Outcome::Cancelled,
            None => Outcome::Open,
        }
    }

    fn targets(&mut self, ui: &mut Ui) {
        for &target in Target::ALL {
            let button = Button::selectable(target == self.options.target, target.title());
            if ui.add(button.min_size(vec2(0.0, 25.0))).clicked() {
                self.options.target = target;
            }
        }
    }

    fn options(&mut self, ui: &mut Ui) {
        let Options { target, name, groups, frozen } = &mut self.options;
        ui.label(format!("{}.", target.summary()));
        ui.add_space(8.0);
        if target.uses_name() {
            let shown = name.as_ref().map_or_else(String::new, Name::to_string);
            if let Some(text) = row(ui, "Name", |ui, place| {
                place.text_field(ui, &shown, &self.usual_name.to_string())
            }) {
                *name = (!text.trim().is_empty()).then(|| Name::near(&text));
            }
        }
        for (place, label) in ["Scene group", "Material group"]
            .into_iter()
            .enumerate()
            .filter(|_| target.uses_groups())
        {
            let mut numbers = <[u32; 2]>::from(*groups);
            let field = NumberField {
                range: Some([0.0, Groups::HIGHEST as f32]),
                is_whole: true,
                ..Default::default()
            };
            if let Some(change) =
                row(ui, label, |ui, at| field.show(ui, &at, numbers[place] as f32).1)
            {
                let chosen = (change.value.numbers()[0] as u32).min(Groups::HIGHEST);
                // Taking the other group's number trades with it.
                if numbers[1 - place] == chosen {
                    numbers[1 - place] = numbers[place];
                }
                numbers[place] = chosen;
                *groups = numbers.try_into().unwrap_or(*groups);
            }
        }

        if self.parameters.is_empty() {
            return;
        }
        ui.add_space(8.0);
        heading(ui, "Freeze");
        ui.colored_label(
            colors(ui).dim,
            "A frozen parameter becomes a constant, at its present value.",
        );
        for parameter in &self.parameters {
            let (is_frozen, name) = (frozen.contains(parameter), format!("Freeze {parameter}"));
            let check_box = |ui: &mut Ui| {
                let place = Place::allocate(ui, &name, ui.spacing().interact_size.y);
                let is_changed =
                    ValueField::default().show(ui, &place, is_frozen.into()).1.is_some();
                ui.add(Label::new(&**parameter).truncate().sense(Sense::CLICK)).clicked()
                    || is_changed
            };
            if ui.horizontal(check_box).inner {
                frozen.retain(|other| other != parameter);
                frozen.extend((!is_frozen).then(|| parameter.clone()));
            }
        }
    }
}
