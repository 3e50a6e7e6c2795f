//! What holds for the whole track: its sky, its fog and its opponents.

use std::path::Path;

use anyhow::Result;
use bevy_egui::egui::{ComboBox, DragValue, Slider, SliderClamping, TextEdit, Ui};
use podium_builder::editing::{Edit, Rival};
use podium_builder::sky::{SkyChoice, SkyName};
use podium_catalog::Entry;
use podium_formats::track::TrackFile;
use podium_model::track::Difficulty;

use super::committed;
use crate::common::images;
use crate::common::text::plain;
use crate::editor::state::Editor;

const TEMPERS: [(&str, i32); 3] = [("calm", 1), ("blocks", 2), ("shoves", 3)];
const MAX_NAME: usize = 16;

pub(super) fn draw(
    ui: &mut Ui,
    editor: &mut Editor,
    file: &TrackFile,
    cars: &[Entry],
) -> Result<Option<Edit>> {
    let sky = sky(ui, &mut editor.panorama)?.map(Edit::SetSky);
    let fog = fog(ui, file);
    ui.separator();
    ui.horizontal(|ui| {
        ui.label("Opponents on");
        for (level, name) in <Difficulty as strum::VariantNames>::VARIANTS.iter().enumerate() {
            ui.selectable_value(&mut editor.level, level, *name);
        }
    });
    let rows = |ui: &mut Ui, all: &mut Vec<Rival>| {
        for (number, own) in all.iter_mut().enumerate() {
            ui.push_id(number, |ui| ui.horizontal(|ui| rival(ui, own, cars)));
        }
    };
    let rivals = committed(ui, ("rivals", editor.level), Rival::all(file, editor.level), rows);
    Ok(sky.or(fog).or(rivals.map(|all| Edit::SetRivals(editor.level, all))))
}

fn sky(ui: &mut Ui, panorama: &mut String) -> Result<Option<SkyChoice>> {
    let names = |ui: &mut Ui| {
        ui.label("Sky");
        let picked = <SkyName as strum::VariantArray>::VARIANTS
            .iter()
            .filter(|name| ui.button(name.to_string()).clicked());
        Vec::from_iter(picked).pop().map(|&name| SkyChoice::Named(name))
    };
    let named = ui.horizontal_wrapped(names).inner;
    let path = |ui: &mut Ui| {
        ui.add(
            TextEdit::singleline(panorama).hint_text("the path of a panorama").desired_width(200.0),
        );
        ui.button("Use it").clicked()
    };
    if ui.horizontal(path).inner {
        let image = images::read(Path::new(panorama.trim().trim_matches('"')))?;
        return Ok(Some(SkyChoice::of_image(&image.into_rgba8())));
    }
    Ok(named)
}

fn fog(ui: &mut Ui, file: &TrackFile) -> Option<Edit> {
    let sky = &file.world.sky;
    let sliders = |ui: &mut Ui, (distance, strength): &mut (f32, u8)| {
        let reach = Slider::new(distance, 400.0..=6000.0).clamping(SliderClamping::Edits);
        ui.add(reach.logarithmic(true).max_decimals(0).text("fog's distance"));
        ui.add(Slider::new(strength, 0..=255).text("its strength"));
    };
    let present = (sky.fog_distance.to_f32(), sky.fog_strength.clamp(0, 255) as u8);
    committed(ui, "fog", present, sliders)
        .map(|(distance, strength)| Edit::SetFog(distance, strength))
}

fn rival(ui: &mut Ui, rival: &mut Rival, cars: &[Entry]) {
    ui.spacing_mut().item_spacing.x = 3.0;
    ui.add_sized([68.0, 18.0], TextEdit::singleline(&mut rival.name).char_limit(MAX_NAME));
    ui.add(
        DragValue::new(&mut rival.skill).range(0..=5).clamp_existing_to_range(false).speed(0.05),
    )
    .on_hover_text("Skill");
    let temper = TEMPERS.iter().position(|own| own.1 == rival.temper).unwrap_or(0);
    if ui.add_sized([56.0, 18.0], bevy_egui::egui::Button::new(TEMPERS[temper].0)).clicked() {
        rival.temper = TEMPERS[(temper + 1) % TEMPERS.len()].1;
    }
    let shown = if rival.car.is_empty() { "by number".into() } else { plain(&rival.car) };
    ComboBox::from_id_salt("car").selected_text(shown).width(96.0).truncate().show_ui(ui, |ui| {
        ui.selectable_value(&mut rival.car, String::new(), "by number")
            .on_hover_text("The car of the race list that the file gives it");
        for car in cars {
            ui.selectable_value(&mut rival.car, car.name.clone(), plain(&car.name));
        }
    });
}
