//! POD's ghosts of this track beside the lab's car, and the fit to one of them.

use std::sync::Arc;

use bevy_egui::egui::{Button, Grid, Ui};
use podium_catalog::Catalog;
use podium_model::car::Setup;
use podium_model::ghost::Ghost;
use podium_model::track::Track;
use podium_sim::{Comparison, Handling};
use podium_storage::{Store, pod_ghosts};

use super::cursor;
use crate::common::background::Background;
use crate::common::text::clock;
use crate::common::text::figure;
use crate::lab::bench::Bench;
use crate::ui::theme::WHITE;

/// The ghost's figures and the car's, and a fit that has not been taken over yet.
type Outcome = (Handling, Handling, Option<Setup>);

#[derive(Default)]
pub struct Ghosts {
    /// The track that they were read for.
    track: Option<Arc<Track>>,
    /// Each with its direction.
    found: Vec<(Ghost, bool)>,
    /// Which one is being measured.
    job: Option<(usize, Background<Outcome>)>,
    is_taken_over: bool,
}

impl Ghosts {
    fn start(&mut self, number: usize, bench: &Bench, track: &Arc<Track>, fits: bool) {
        let (ghost, reverse) = &self.found[number];
        let comparison = Comparison::new(ghost, track.clone(), *reverse, bench.car.clone());
        let result = Background::start(move || {
            let (setup, own) = if fits {
                comparison.fit()
            } else {
                (comparison.setup.clone(), comparison.drive(&comparison.setup))
            };
            (comparison.ghost, own, fits.then_some(setup))
        });
        (self.job, self.is_taken_over) = (Some((number, result)), false);
    }

    /// A finished fit goes into `setup`.
    pub fn draw(
        &mut self,
        ui: &mut Ui,
        setup: &mut Setup,
        bench: &Bench,
        track: &Arc<Track>,
        catalog: &Catalog,
        store: &Store,
    ) {
        if self.track.as_ref().is_none_or(|known| !Arc::ptr_eq(known, track)) {
            let all = pod_ghosts::all(catalog, store).0.into_iter();
            let found = all
                .filter_map(|ghost| ghost.direction_on(track).map(|reverse| (ghost, reverse)))
                .collect();
            *self = Self { track: Some(track.clone()), found, ..Self::default() };
        }
        ui.label(match self.found.is_empty() {
            true => "None of POD's ghosts (.ght, .seq) in your copy or your mods was driven on this track.",
            false => "Compare has the computer drive this car with the ghost's garage. Fit then edits the car to move as the ghost did.",
        });
        let job = self.job.clone();
        let is_busy = job.as_ref().is_some_and(|(_, result)| result.get().is_none());
        for number in 0..self.found.len() {
            ui.horizontal(|ui| {
                for (label, fits) in [("Compare", false), ("Fit", true)] {
                    if cursor::is_pressed(&ui.add_enabled(!is_busy, Button::new(label))) {
                        self.start(number, bench, track, fits);
                    }
                }
                let ghost = &self.found[number].0;
                ui.label(format!(
                    "{:.16} in {:.12}, {}",
                    ghost.driver,
                    ghost.car,
                    clock(ghost.seconds().into())
                ));
            });
            match job.as_ref().filter(|(own, _)| *own == number).map(|(_, result)| result.get()) {
                Some(Some(outcome)) => table(ui, outcome),
                Some(None) => drop(ui.spinner()),
                None => {}
            }
        }
        if let Some((.., Some(fitted))) = self.job.as_ref().and_then(|(_, result)| result.get())
            && !self.is_taken_over
        {
            *setup = fitted.clone();
            self.is_taken_over = true;
        }
    }
}

fn table(ui: &mut Ui, (ghost, own, fitted): &Outcome) {
    Grid::new("ghost").min_col_width(70.0).striped(true).show(ui, |ui| {
        for heading in ["", "Ghost", if fitted.is_some() { "Fitted" } else { "Podium" }] {
            ui.label(heading);
        }
        ui.end_row();
        for (heading, values) in ghost.beside(own) {
            ui.label(heading);
            for value in values {
                ui.colored_label(WHITE, figure(value));
            }
            ui.end_row();
        }
    });
}
