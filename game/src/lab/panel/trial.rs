//! "Test this edit", and its figures side by side.

use bevy_egui::egui::{Button, Grid, Ui};
use podium_sim::trial::LapTimes;

use super::cursor;
use crate::lab::bench::Bench;
use crate::lab::trial::Trial;
use crate::session::Session;
use crate::ui::theme::{AMBER, WHITE};

pub fn draw(ui: &mut Ui, trial: &mut Option<Trial>, bench: &Bench, session: &Session) {
    let is_busy = trial.as_ref().is_some_and(|own| own.figures().is_none());
    ui.horizontal(|ui| {
        let button = ui.add_enabled(!is_busy, Button::new("Test this edit"));
        let help =
            "Runs the dyno and the computer's flying laps of this track, for the file's car and for yours.";
        if cursor::is_pressed(&button.on_hover_text(help)) {
            *trial = Some(Trial::start(bench, &session.lineup.race)) ;
        }
        if is_busy {
            ui.spinner();
        } else if trial.as_ref().is_some_and(|trial| trial.edited != *bench.setup()) {
            ui.label("The car has changed since.");
        }
    });
    let Some([file, edit]) = trial.as_ref().and_then(Trial::figures) else { return };
    Grid::new("trial").min_col_width(70.0).striped(true).show(ui, |ui| {
        for heading in ["", "File", "Edit", "Change"] {
            ui.label(heading);
        }
        ui.end_row();
        for ((name, before), (_, after)) in file.dyno.figures().into_iter().zip(edit.dyno.figures())
        {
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
        ui.label("Flying lap, s");
        for own in [file, edit] {
            ui.colored_label(WHITE, own.laps.as_ref().map_or("never".into(), LapTimes::to_string));
        }
        let both = edit.laps.as_ref().zip(file.laps.as_ref());
        ui.colored_label(AMBER, both.map(|(edit, file)| edit.verdict(file)).unwrap_or_default());
    });
}
