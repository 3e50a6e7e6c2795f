//! "Test this edit", and its figures side by side.

use bevy_egui::egui::{Button, Grid, Ui};

use super::cursor;
use crate::lab::bench::Bench;
use crate::lab::trial::{Figures, Trial};
use crate::session::Session;
use crate::ui::theme::{AMBER, WHITE};

pub fn draw(ui: &mut Ui, trial: &mut Option<Trial>, bench: &Bench, session: &Session) {
    let figures = trial.as_ref().map(Trial::figures);
    ui.horizontal(|ui| {
        let button = ui.add_enabled(figures != Some(None), Button::new("Test this edit"));
        let help =
            "Runs the dyno and a computer's lap of this track, for the file's car and for yours.";
        if cursor::is_pressed(&button.on_hover_text(help)) {
            *trial = Some(Trial::start(bench, &session.lineup.race, session.own_car()));
        }
        if figures == Some(None) {
            ui.spinner();
        } else if trial.as_ref().is_some_and(|trial| trial.edited != *bench.setup()) {
            ui.label("The car has changed since.");
        }
    });
    let Some([file, edit]) = figures.flatten() else { return };
    let rows = |figures: Figures| {
        figures
            .dyno
            .figures()
            .into_iter()
            .chain([("Standing lap, s", figures.lap.map(|lap| lap as f32))])
    };
    Grid::new("trial").min_col_width(70.0).striped(true).show(ui, |ui| {
        for heading in ["", "File", "Edit", "Change"] {
            ui.label(heading);
        }
        ui.end_row();
        for ((name, before), (_, after)) in rows(file).zip(rows(edit)) {
            ui.label(name);
            for value in [before, after] {
                ui.colored_label(
                    WHITE,
                    value.map_or("never".into(), |value| format!("{value:.2}")),
                );
            }
            ui.colored_label(
                AMBER,
                before
                    .zip(after)
                    .map(|(before, after)| after - before)
                    .filter(|change| change.abs() >= 0.005)
                    .map_or(String::new(), |change| format!("{change:+.2}")),
            );
            ui.end_row();
        }
    });
}
