//! A championship's calendar, its field, and the race of each round.

use anyhow::{Context, Result, ensure};
use bevy::prelude::*;
use podium_catalog::{Catalog, Entry};
use podium_model::track::Difficulty;
use podium_race::DamageMode;
use podium_race::Rules;
use podium_sim::{MAX_CARS, RacePlan};
use podium_sim::{Participant, Role};
use podium_storage::mods::Mods;
use podium_storage::{Calendar, Championship, Contender, Settings, key_of, position_of};

use super::choices::{self, seats_of};
use super::cups::Cup;
use crate::common::mode::Mode;
use crate::session::{Data, Request};

/// A random draw is of up to this many tracks.
const DRAWN: usize = 6;

fn find(
    kind: &str,
    name: &str,
    entries: fn(&Catalog) -> &Vec<Entry>,
    catalog: &Catalog,
) -> Result<Entry> {
    let among = |catalog: &Catalog| {
        position_of(entries(catalog), name).map(|at| entries(catalog)[at].clone())
    };
    let found = among(catalog).or_else(|| among(&Catalog::built_in()));
    found.with_context(|| format!("the championship's {kind} {name} is not among the data in use"))
}

pub(super) fn track(name: &str, catalog: &Catalog) -> Result<Entry> {
    find("track", name, |catalog| &catalog.tracks, catalog)
}

/// Those of a championship that are still to be raced, as far as they can be found.
pub(super) fn to_come(world: &World, championship: &Championship) -> Vec<Entry> {
    let names = championship.tracks.iter().skip(championship.results.len());
    names.filter_map(|name| track(name, world.resource::<Data>()).ok()).collect()
}

pub(super) fn car(name: &str, catalog: &Catalog) -> Result<Entry> {
    find("car", name, |catalog| &catalog.cars, catalog)
}

/// Those that the settings put on the calendar, or that a draw is made from.
pub(super) fn calendar(world: &World) -> Vec<Entry> {
    let (catalog, settings) = (world.resource::<Data>(), world.resource::<Settings>());
    let mut tracks = match settings.calendar {
        Calendar::Own => {
            settings.own_tracks.iter().filter_map(|name| track(name, catalog).ok()).collect()
        }
        Calendar::Random => catalog.tracks.clone(),
        // Those of the player's POD, or else the built-in ones.
        _ => {
            let source = |entry: &Entry| world.resource::<Mods>().source(&entry.location);
            catalog
                .tracks
                .iter()
                .filter(|entry| source(entry) == source(&catalog.tracks[0]))
                .cloned()
                .collect()
        }
    };
    tracks.retain(|entry| {
        settings.calendar == Calendar::Own
            || !world.resource::<Data>().listing.hides(&entry.location)
    });
    tracks
}

/// A new one, for a cup or by the settings. It also returns why any track was left out.
pub(super) fn draw_up(world: &World, cup: Option<&Cup>) -> Result<(Championship, Vec<String>)> {
    let (catalog, settings) = (world.resource::<Data>(), world.resource::<Settings>());
    let mut tracks = cup.map_or_else(|| calendar(world), |cup| cup.tracks.clone());
    ensure!(!tracks.is_empty(), "put a track on your list first");
    let is_drawn = cup.is_none() && settings.calendar == Calendar::Random;
    if is_drawn {
        fastrand::shuffle(&mut tracks);
    }
    let mut request = choices::request(world, Mode::Race);
    if let Some(&Cup { laps, difficulty, .. }) = cup {
        let plan = &mut request.plan;
        plan.rules = Rules { laps, difficulty, damage: DamageMode::of(true, false), ..plan.rules };
        (plan.opponents, plan.opponents_cars) = (MAX_CARS - plan.participants.len(), Vec::new());
    }
    let (mut raceable, mut left_out) = (Vec::new(), Vec::new());
    for entry in tracks {
        match check(&entry, catalog, request.plan.rules.difficulty, request.plan.opponents > 0) {
            Ok(()) => raceable.push(entry),
            Err(error) => left_out.push(format!("{error:#}; it is left out")),
        }
        if is_drawn && raceable.len() == DRAWN {
            break;
        }
    }
    request.plan.track = raceable.first().context("none of the tracks can be raced")?.clone();
    request.plan.rules.reverse = false;
    request.own_mut().edits = default();
    let lineup = request.plan.read(catalog)?;
    let contenders =
        lineup.race.entrants.into_iter().zip(lineup.cars).map(|(entrant, car)| Contender {
            name: entrant.driver.name,
            car: key_of(&catalog.cars, &Entry { name: String::new(), location: car.file }),
            is_human: entrant.is_human,
            skill: entrant.driver.skill,
        });
    let Rules { laps, difficulty, damage, .. } = request.plan.rules;
    let championship = Championship {
        cup: cup.map(|cup| cup.name.into()),
        tracks: raceable.iter().map(|entry| key_of(&catalog.tracks, entry)).collect(),
        laps,
        difficulty,
        reverse: cup.map_or(settings.race.reverse, |cup| cup.reverse),
        damage: damage != DamageMode::Off,
        global_damage: damage == DamageMode::Global,
        contenders: contenders.collect(),
        results: Vec::new(),
    };
    Ok((championship, left_out))
}

pub(super) fn check(
    entry: &Entry,
    catalog: &Catalog,
    difficulty: Difficulty,
    has_rivals: bool,
) -> Result<()> {
    let track = catalog.read_track(&entry.location)?;
    ensure!(track.forward().has_laps(), "{}: it has no laps", entry.name);
    let has_paths = track.forward().paths(difficulty).is_ok();
    ensure!(has_paths || !has_rivals, "{}: the computer cannot drive it", entry.name);
    Ok(())
}

/// The race of the next round, forwards.
pub(super) fn next(world: &World, championship: &Championship) -> Result<Request> {
    let (catalog, round) = (world.resource::<Data>(), championship.results.len());
    let players = championship.contenders.iter().filter(|contender| contender.is_human).count();
    let (seats, mut participants) = (seats_of(players), Vec::new());
    for (number, (contender, slot)) in
        championship.contenders.iter().zip(championship.grid()).enumerate()
    {
        let car = car(&contender.car, catalog)?;
        let own = match seats.get(number) {
            Some(&seat) => choices::participant(world, seat, car),
            None => Participant::new(Role::Rival, car),
        };
        participants.push(Participant {
            name: Some(crate::common::text::plain(&contender.name)),
            skill: contender.skill,
            slot,
            ..own
        });
    }
    let &Championship { laps, difficulty, damage, global_damage, .. } = championship;
    let mut plan = RacePlan {
        track: track(championship.tracks.get(round).context("the championship is over")?, catalog)?,
        rules: Rules {
            laps,
            difficulty,
            damage: DamageMode::of(damage, global_damage),
            ..default()
        },
        participants,
        opponents: 0,
        opponents_cars: Vec::new(),
    };
    plan.reseed();
    Ok(Request { round: Some(round), ..choices::seated(world, Mode::Race, plan) })
}
