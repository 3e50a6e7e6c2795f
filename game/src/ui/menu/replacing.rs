//! Going on with a championship whose next track, or one of whose cars, is gone.

use bevy::prelude::*;
use podium_storage::{Championship, key_of};

use super::championship::keep;
use super::rounds;
use super::row::Row;
use super::stack::Menu;
use crate::app::screen::Screen;
use crate::common::text::plain;
use crate::session::Data;

/// Present while the next round cannot be raced.
#[derive(Resource)]
pub(super) struct Missing {
    /// `None` for the track.
    car: Option<String>,
    reason: String,
}

/// It reads the files, so it is not for every frame.
pub(super) fn look(world: &mut World) {
    world.remove_resource::<Missing>();
    let Some(championship) = world.get_resource::<Championship>() else { return };
    let Some(track) = championship.tracks.get(championship.results.len()) else { return };
    let (catalog, has_rivals) =
        (world.resource::<Data>(), championship.contenders.iter().any(|own| !own.is_human));
    let track = rounds::track(track, catalog)
        .and_then(|entry| rounds::check(&entry, catalog, championship.difficulty, has_rivals));
    let cars = championship.contenders.iter().filter_map(|own| {
        let fault =
            rounds::car(&own.car, catalog).and_then(|entry| Ok(entry.location.car()?)).err()?;
        Some((Some(own.car.clone()), fault))
    });
    let first = track.err().map(|fault| (None, fault)).into_iter().chain(cars).next();
    if let Some((car, fault)) = first {
        world.insert_resource(Missing { car, reason: plain(format_args!("{fault:#}")) });
    }
}

fn change(world: &mut World, change: impl FnOnce(&mut Championship, usize)) {
    let mut championship = world.resource::<Championship>().clone();
    let round = championship.results.len();
    change(&mut championship, round);
    keep(world, championship);
    look(world);
}

/// In place of the row for the next race.
pub(super) fn offers(world: &World) -> Option<Vec<Row>> {
    let Missing { car, reason } = world.get_resource()?;
    let skip = Row::button("Skip this race", |world| {
        change(world, |own, round| _ = own.tracks.remove(round))
    });
    let rows = match car {
        Some(_) => vec![Row::link("Replace the car", Screen::Replacement)],
        None if world.resource::<Championship>().tracks.len() == 1 => {
            vec![Row::link("Replace the track", Screen::Replacement)]
        }
        None => vec![Row::link("Replace the track", Screen::Replacement), skip],
    };
    Some(rows.into_iter().map(|row| row.with_help(reason)).collect())
}

pub(super) fn rows(world: &World) -> Vec<Row> {
    let (catalog, gone) =
        (world.resource::<Data>(), world.get_resource::<Missing>().and_then(|own| own.car.clone()));
    let entries = if gone.is_some() { &catalog.cars } else { &catalog.tracks };
    let row = |entry| {
        let (key, gone) = (key_of(entries, entry), gone.clone());
        Row::button(plain(&entry.name), move |world| {
            change(world, |championship, round| match &gone {
                None => championship.tracks[round] = key.clone(),
                Some(gone) => championship
                    .contenders
                    .iter_mut()
                    .filter(|own| own.car == *gone)
                    .for_each(|own| own.car = key.clone()),
            });
            world.resource_mut::<Menu>().back();
        })
    };
    entries.iter().map(row).chain([Row::back("Back")]).collect()
}
