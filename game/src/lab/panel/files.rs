//! Naming the edit, saving it, racing it, and loading another.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use bevy::prelude::World;
use bevy_egui::egui::{Button, TextEdit, Ui};
use podium_catalog::{Catalog, Entry, Location};
use podium_sim::{Edits, Participant};
use podium_storage::mods::{Mods, Source};

use super::cursor;
use crate::common::notices::Notices;
use crate::common::text::file_name;
use crate::common::text::plain;
use crate::lab::bench::Bench;
use crate::lab::saving::{SaveAs, save, save_as_mod};
use crate::lab::state::Lab;
use crate::session::{self, Session};

const MAX_NAME_LENGTH: usize = 24;

/// What a press asks for. It is done once the panel is drawn.
pub enum PanelAction {
    SaveMod { name: String, what: SaveAs, races: bool },
    Save(SaveAs, PathBuf),
    LoadTune(Location),
    LoadCar(Entry),
}

/// What has been typed for one car.
#[derive(Default)]
pub struct Files {
    of: Option<Location>,
    twin: Option<Location>,
    name: String,
    shows_path: bool,
    path: String,
}

impl Files {
    fn suggest(participant: &Participant, mods: &Mods) -> Self {
        let file = &participant.car.location;
        let name = if mods.source(file) == Source::Mods {
            file.stem()
        } else {
            format!("My {}", participant.car.name)
        };
        let path = file.on_disk().map_or(mods.folder.join(file_name(file.path())), Path::to_owned);
        Self {
            of: Some(file.clone()),
            twin: Catalog::twin(file),
            name: plain(name),
            shows_path: false,
            path: path.display().to_string(),
        }
    }

    pub fn draw(
        &mut self,
        ui: &mut Ui,
        bench: &Bench,
        participant: &Participant,
        mods: &Mods,
        catalog: &Catalog,
    ) -> Option<PanelAction> {
        if self.of.as_ref() != Some(&participant.car.location) {
            *self = Self::suggest(participant, mods);
        }
        let mut action = None;
        ui.horizontal(|ui| {
            ui.heading("Name");
            ui.add(
                TextEdit::singleline(&mut self.name)
                    .char_limit(MAX_NAME_LENGTH)
                    .desired_width(f32::INFINITY),
            );
        });
        let buttons = [
            ("Race this car", SaveAs::Car, true),
            ("Save the car", SaveAs::Car, false),
            ("Save as a tune", SaveAs::Tune, false),
        ];
        let name = self.name.trim();
        ui.horizontal(|ui| {
            for (label, what, races) in buttons {
                if cursor::is_pressed(&ui.add_enabled(!name.is_empty(), Button::new(label))) {
                    action = Some(PanelAction::SaveMod { name: name.into(), what, races });
                }
            }
        });
        ui.label("A car goes among your mods, and into the menus. A tune holds only what differs, and fits any car.");
        let cars = catalog.cars.iter().filter(|car| mods.source(&car.location) == Source::Mods);
        if cars
            .clone()
            .chain(&mods.tunes)
            .any(|entry| entry.location.stem().eq_ignore_ascii_case(name))
        {
            ui.colored_label(
                crate::ui::theme::AMBER,
                "You have one of this name, which saving replaces.",
            );
        }

        self.shows_path ^=
            cursor::is_pressed(&ui.checkbox(&mut self.shows_path.clone(), "Save somewhere else"));
        if self.shows_path {
            action = action.or(self.elsewhere(ui, bench));
        }
        ui.separator();
        ui.heading("Load");
        for tune in &mods.tunes {
            if cursor::is_pressed(&ui.button(format!("Tune: {}", plain(&tune.name)))) {
                action = Some(PanelAction::LoadTune(tune.location.clone()));
            }
        }
        for car in cars.clone() {
            if cursor::is_pressed(&ui.button(format!("Car: {}", plain(&car.name)))) {
                action = Some(PanelAction::LoadCar(car.clone()));
            }
        }
        if mods.tunes.is_empty() && cars.count() == 0 {
            ui.label("The cars and tunes among your mods show here.");
        }
        action
    }

    fn elsewhere(&mut self, ui: &mut Ui, bench: &Bench) -> Option<PanelAction> {
        ui.add(TextEdit::singleline(&mut self.path).desired_width(f32::INFINITY));
        let path = Path::new(self.path.trim());
        let mut offers = vec![
            ("Write the car", SaveAs::Car, path.to_owned()),
            ("Write a tune", SaveAs::Tune, path.with_extension("toml")),
        ];
        if let Some(twin) = &self.twin {
            let (own, twin) = (bench.car.file.extension(), file_name(twin.path()));
            ui.label(format!("This race loaded the .{own}, which has a twin, {twin}. POD takes the one for its colour depth."));
            offers.push(("Write both twins", SaveAs::BothDepths, path.to_owned()));
        }
        let mut action = None;
        for (label, what, path) in offers {
            if cursor::is_pressed(&ui.button(if path.exists() {
                format!("{label}, replacing what is there")
            } else {
                label.into()
            })) {
                action = Some(PanelAction::Save(what, path));
            }
        }
        action
    }
}

impl PanelAction {
    pub fn apply(self, world: &mut World) {
        match self.attempt(world) {
            Ok(done) => world.resource_mut::<Notices>().show(done),
            Err(error) => world.resource_mut::<Notices>().warn(format!("{error:#}")),
        }
    }

    fn attempt(self, world: &mut World) -> Result<String> {
        match self {
            Self::SaveMod { name, what, races } => save_as_mod(world, &name, what, races),
            Self::Save(what, path) => {
                world.resource_scope(|world, lab: bevy::prelude::Mut<Lab>| {
                    save(
                        lab.bench.as_ref().context("no car is in the lab")?,
                        world.resource_mut::<Session>().own_mut(),
                        what,
                        &path,
                    )
                })
            }
            Self::LoadTune(tune) => {
                let edits = Edits { tune: Some(tune.clone()), sets: Vec::new() };
                let bench = world
                    .resource_mut::<Lab>()
                    .into_inner()
                    .bench
                    .as_mut()
                    .context("no car is in the lab")?;
                bench.edit(edits.apply(&bench.car, &bench.stock)?, false);
                world.resource_mut::<Session>().own_mut().edits = edits;
                Ok(format!("Loaded {}", tune.stem()))
            }
            Self::LoadCar(car) => {
                let (mut request, done) =
                    (world.resource::<Session>().request.clone(), format!("Loaded {}", car.name));
                *request.own_mut() = Participant {
                    car,
                    garage: None,
                    edits: Edits::default(),
                    ..request.own().clone()
                };
                session::submit(world, request);
                Ok(done)
            }
        }
    }
}
