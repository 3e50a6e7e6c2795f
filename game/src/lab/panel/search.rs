//! Choosing what a search may change, and following it.

use bevy_egui::egui::{Button, ProgressBar, Ui};
use podium_model::car::GARAGE;
use podium_sim::RaceSetup;
use podium_sim::trial::Varied;

use super::cursor;
use crate::lab::bench::Bench;
use crate::lab::search::Searching;
use crate::ui::theme::{AMBER, WHITE};

const CHOICES: [(&str, &[&str]); 7] = [
    ("The garage, within its points", &GARAGE),
    ("The final drive", &["gears"]),
    ("Each gear", &["gears.1", "gears.2", "gears.3", "gears.4", "gears.5"]),
    ("The weight, forwards and back", &["chassis.x"]),
    ("Springs and dampers", &["front.spring", "rear.spring", "wheels.damper"]),
    ("The brakes' balance", &["brakes.front_share"]),
    ("The driven wheels", &["drive"]),
];

pub struct Choices([bool; CHOICES.len()]);

impl Default for Choices {
    fn default() -> Self {
        Self(std::array::from_fn(|at| at < 2))
    }
}

impl Choices {
    pub fn draw(
        &mut self,
        ui: &mut Ui,
        search: &mut Option<Searching>,
        bench: &Bench,
        race: &RaceSetup,
    ) {
        ui.label("The computer drives this track with many tunes, and hands over the fastest. It may change:");
        for (is_chosen, (label, _)) in self.0.iter_mut().zip(CHOICES) {
            *is_chosen ^= cursor::is_pressed(&ui.checkbox(&mut is_chosen.clone(), label));
        }
        if let Some((own, progress)) = search.as_ref().and_then(|own| Some((own, own.progress()?)))
        {
            if cursor::is_pressed(&ui.button("Stop, and take the best so far")) {
                own.stop();
            }
            ui.add(ProgressBar::new(progress.share()).fill(AMBER));
            ui.colored_label(WHITE, format!("{:.1}% faster so far", 100.0 * progress.gain()));
            return;
        }
        let keys = self.0.iter().zip(CHOICES).filter(|own| *own.0).flat_map(|(_, (_, keys))| keys);
        let varied = Vec::from_iter(keys.map(|&key| Varied { key: key.into(), range: None }));
        if cursor::is_pressed(&ui.add_enabled(!varied.is_empty(), Button::new("Find the best"))) {
            *search = Searching::start(bench, race, &varied).ok();
        }
        ui.colored_label(WHITE, search.as_ref().and_then(Searching::outcome).unwrap_or_default());
    }
}
