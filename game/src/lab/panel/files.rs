//! Where the edit is saved.

use std::path::Path;

use bevy_egui::egui::{TextEdit, Ui};
use podium_assets::{Catalog, Location};

use super::cursor;
use crate::lab::bench::Bench;
use crate::lab::saving::{SaveAs, save};
use crate::notices::Notices;
use crate::plan::RacePlan;
use crate::store::Store;

/// The paths as they have been typed for one car.
#[derive(Default)]
pub struct Paths {
    of: Option<Location>,
    twin: Option<Location>,
    tune: String,
    car: String,
}

fn file_name(file: &Location) -> String {
    sanitize_filename::sanitize(file.path().file_name().unwrap_or_default().to_string_lossy())
}

impl Paths {
    /// Never the game's own folder, unless the user asks for it.
    fn suggest(plan: &RacePlan, store: &Store) -> Self {
        let (file, copy) = (&plan.car.location, store.garage().join(file_name(&plan.car.location)));
        let tune =
            plan.edits.tune.as_ref().map_or(copy.with_extension("toml"), |tune| tune.path().into());
        Self {
            of: Some(file.clone()),
            twin: Catalog::twin(file),
            tune: tune.display().to_string(),
            car: copy.display().to_string(),
        }
    }

    pub fn draw(
        &mut self,
        ui: &mut Ui,
        bench: &Bench,
        plan: &mut RacePlan,
        store: &Store,
        notices: &mut Notices,
    ) {
        if self.of.as_ref() != Some(&plan.car.location) {
            *self = Self::suggest(plan, store);
        }
        let (own, loaded) =
            (plan.car.location.on_disk().map(Path::to_owned), file_name(&plan.car.location));
        let mut offer = |ui: &mut Ui, label: &str, what: SaveAs, path: &str| {
            let path = Path::new(path.trim());
            let label = if path.exists() {
                format!("{label}, replacing what is there")
            } else {
                label.into()
            };
            if cursor::is_pressed(&ui.button(label)) {
                match save(bench, plan, what, path) {
                    Ok(done) => notices.show(done),
                    Err(error) => notices.warn(format!("{error:#}")),
                }
            }
        };
        ui.heading("As a tune");
        ui.label("A small text file of what differs, for --tune. Saving it from an editor reloads it into the race.");
        ui.add(TextEdit::singleline(&mut self.tune).desired_width(f32::INFINITY));
        offer(ui, "Save the tune", SaveAs::Tune, &self.tune);
        ui.separator();
        ui.heading("As a car file");
        ui.label("Only the edited words differ from the original.");
        ui.add(TextEdit::singleline(&mut self.car).desired_width(f32::INFINITY));
        if let Some(own) = own.filter(|_| cursor::is_pressed(&ui.button("Use the car's own path")))
        {
            self.car = own.display().to_string();
        }
        offer(ui, "Save the car", SaveAs::Car, &self.car);
        if let Some(twin) = &self.twin {
            ui.label(format!("This race loaded {loaded}, which has a twin, {}. Podium takes the .BV4 of the two, and POD the one for its colour depth.", file_name(twin)));
            offer(ui, "Save both", SaveAs::BothDepths, &self.car);
        }
    }
}
