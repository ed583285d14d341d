//! The rows of a card's settings.

use super::super::lists;
use super::Rows;
use crate::document::Document;
use crate::theme::colors;
use crate::widgets::{NumberField, Place, humanize};
use eframe::egui::{Align2, Ui, vec2};
use egui_phosphor::regular as icons;
use shadeloom_graph::Edit;
use shadeloom_graph::edit::Step;
use shadeloom_graph::library::{List, SettingDef};

impl Rows<'_> {
    pub(super) fn setting(
        &self,
        ui: &mut Ui,
        row: usize,
        setting: &SettingDef,
        document: &mut Document,
    ) {
        let (id, node) = self.sheet.graph.at(self.index);
        let (row, name, current) = (
            self.inner(self.shape.setting_row(row)),
            self.name(&setting.name),
            setting.value(node),
        );
        let label =
            self.text(ui, row, Align2::LEFT_CENTER, &humanize(&setting.name), colors(ui).dim);
        let left = (label.right() + 7.0).max(row.left() + 44.0 * self.sheet.viewport.zoom);
        let place = self.place(ui, row.with_min_x(left), &setting.name, &name);
        if setting.range.is_some() {
            self.whole_number(ui, place, setting, document);
            return;
        }
        let chosen: Option<String> = match setting.choices.is_empty() {
            true => place.text_field(ui, current, "").map(|text| text.trim().into()),
            false => place
                .choose(ui, current, setting.choices.iter().map(|one| one.as_str()), humanize)
                .map(Into::into),
        };
        if let Some(chosen) = chosen {
            let value = (chosen != setting.default).then(|| chosen.into());
            document.apply(Edit::SetSetting(id.clone(), setting.name.clone(), value));
        }
    }

    /// A field between buttons that take one off and add one.
    fn whole_number(
        &self,
        ui: &mut Ui,
        place: Place,
        setting: &SettingDef,
        document: &mut Document,
    ) -> Option<()> {
        let ((id, node), (&lowest, &highest)) = (
            self.sheet.graph.at(self.index),
            setting.range.as_ref().map(|range| (range.start(), range.end()))?,
        );
        let (current, side) = (setting.number(node), place.rect.height());
        let shown = current.unwrap_or(lowest);
        let rect =
            place.rect.with_min_x(place.rect.left().max(place.rect.right() - 84.0 * place.scale));
        let step_button = |rect, verb: &str, glyph, to: Option<u32>| {
            let (name, to) =
                (format!("{verb} {}", place.name), to.filter(|to| (lowest..=highest).contains(to)));
            let button = Place { id: place.id.with(verb), rect, name: &name, ..place };
            to.zip(button.icon_button(ui, glyph, verb, to.is_some()).then_some(Step::Own))
        };
        let fewer = step_button(
            rect.with_max_x(rect.left() + side),
            "Decrease",
            icons::MINUS,
            shown.checked_sub(1),
        );
        let more = step_button(
            rect.with_min_x(rect.right() - side),
            "Increase",
            icons::PLUS,
            shown.checked_add(1),
        );
        let field = NumberField {
            range: Some([lowest as f32, highest as f32]),
            is_whole: true,
            is_angle: false,
        };
        let typed = field
            .show(ui, &Place { rect: rect.shrink2(vec2(side + 1.0, 0.0)), ..place }, shown as f32)
            .1;
        let typed = typed.map(|change| {
            ((change.value.numbers()[0].round() as u32).clamp(lowest, highest), change.step)
        });
        let (number, step) =
            typed.or(fewer).or(more).filter(|(number, _)| Some(*number) != current)?;
        let is_count = &*setting.name == List::COUNT
            && self.sheet.analysis.node(self.index).def?.list.is_some();
        let edit = match is_count {
            true => lists::recount(&document.graph(), document.library(), id, number)?,
            false => Edit::SetSetting(id.clone(), setting.name.clone(), Some(number.into())),
        };
        document.apply_as(edit, step).then_some(())
    }
}
