//! Saving the lab's edit.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use bevy::prelude::{Mut, Resource, World};
use podium_catalog::{Catalog, Location};
use podium_formats::FileKind;
use podium_model::car::{Car, Setup, Tune};
use podium_sim::{Edits, Participant};
use podium_storage::mods::Mods;
use podium_storage::{Settings, files};

use super::bench::Bench;
use super::state::Lab;
use crate::common::text::file_name;
use crate::session::{self, Session};

/// What the lab can write.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum SaveAs {
    /// The edits alone.
    Tune,
    /// A car file that holds them.
    Car,
    /// The car, and its twin in the other colour depth beside it.
    BothDepths,
}

/// Returns what to tell the user. The participant then follows the saved file, so that another program's
/// changes to it are reloaded and no edit is applied twice.
pub fn save(
    bench: &Bench,
    participant: &mut Participant,
    what: SaveAs,
    path: &Path,
) -> Result<String> {
    save_car(&bench.car, bench.setup(), participant, what, path)
}

/// Asks the menus for a race in a car that has just been saved.
#[derive(Resource)]
pub(crate) struct RaceThisCar(pub Location);

/// Saves the lab's edit among the mods under a name. With `races`, a race in that car follows.
pub fn save_as_mod(world: &mut World, name: &str, what: SaveAs, races: bool) -> Result<String> {
    let done = world.resource_scope(|world, lab: Mut<Lab>| {
        let bench = lab.bench.as_ref().context("no car is in the lab")?;
        let mut car = Car::clone(&bench.car);
        let mut extension = "toml".to_owned();
        if what != SaveAs::Tune {
            car.file.car.name = name.into();
            extension = car.file.extension();
        }
        let file = Location::Disk(world.resource::<Mods>().path(name, &extension));
        let done = save_car(
            &car,
            bench.setup(),
            world.resource_mut::<Session>().own_mut(),
            what,
            file.path(),
        )?;
        if let Some(draft) = &lab.draft {
            draft.forget(&mut world.resource_mut());
        }
        if what != SaveAs::Tune {
            // A garage that was set for an earlier car of this name would change this one.
            world.resource_mut::<Settings>().garages.remove(&file.stem().to_uppercase());
        }
        if races {
            world.insert_resource(RaceThisCar(file));
        }
        Ok(done)
    });
    session::rescan(world);
    done
}

fn save_car(
    car: &Car,
    setup: &Setup,
    participant: &mut Participant,
    what: SaveAs,
    path: &Path,
) -> Result<String> {
    let name = path.display();
    if what == SaveAs::Tune {
        ensure!(
            FileKind::of(path).is_err(),
            "{name}: a tune is not one of the game's files; end its name in .toml"
        );
        files::write(path, Tune::of_edit(&car.name(), &car.setup, setup).to_string().as_bytes())?;
        participant.edits = Edits { tune: Some(Location::from(&path)), sets: Vec::new() };
        return Ok(format!("Saved {}", file_name(path)));
    }
    ensure!(
        path.extension().is_some_and(|own| own.eq_ignore_ascii_case(car.file.extension())),
        "{name}: its name must end in .{}",
        car.file.extension()
    );
    let mut saves = vec![(path.to_owned(), car.save(setup)?)];
    if what == SaveAs::BothDepths {
        let twin_file = Catalog::twin(&participant.car.location)
            .context("the car has no twin in the other colour depth")?;
        let twin = twin_file.car()?;
        let mut edited = twin.setup.clone();
        Tune::of_edit(&twin.name(), &car.setup, setup).apply(&mut edited, &twin.name())?;
        saves.push((
            path.with_extension(twin_file.path().extension().unwrap_or_default()),
            twin.save(&edited)?,
        ));
    }
    for (path, saved) in &saves {
        files::write_car(path, saved)?;
    }
    if participant
        .car
        .location
        .on_disk()
        .is_some_and(|own| own.canonicalize().ok() == path.canonicalize().ok())
    {
        participant.edits = Edits::default();
        participant.garage = None;
    }
    let paths: Vec<_> = saves.iter().map(|(path, _)| file_name(path)).collect();
    let caveat = setup.past_the_file().map(|own| format!(". {own}")).unwrap_or_default();
    Ok(format!("Saved {}{caveat}", paths.join(" and ")))
}
