//! A championship's calendar, its field, and the race of each round.

use anyhow::{Context, Result, ensure};
use bevy::prelude::*;
use podium_catalog::{Catalog, Entry};
use podium_model::track::Difficulty;
use podium_race::DamageMode;
use podium_race::Rules;

use super::choices::{self, seats_of};
use crate::mode::Mode;
use crate::mods::Mods;
use crate::plan::{Field, Member, RacePlan, key_of, new_seed, position_of};
use crate::session::{Data, Request};
use crate::store::{Calendar, Championship, Contender, Settings};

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

pub(super) fn car(name: &str, catalog: &Catalog) -> Result<Entry> {
    find("car", name, |catalog| &catalog.cars, catalog)
}

/// A new one, by the settings. It also returns why any track was left out.
pub(super) fn draw_up(world: &World) -> Result<(Championship, Vec<String>)> {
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
    ensure!(!tracks.is_empty(), "put a track on your list first");
    let is_drawn = settings.calendar == Calendar::Random;
    if is_drawn {
        fastrand::shuffle(&mut tracks);
    }
    let mut request = choices::request(world, Mode::Race);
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
    request.plan.edits = default();
    let first = catalog.read_track(&request.plan.track.location)?.into();
    let lineup = request
        .plan
        .line_up_field(&request.field, catalog, first, |file| Ok(file.car()?.into()))?;
    let contenders =
        lineup.race.entrants.into_iter().zip(lineup.files).map(|(entrant, file)| Contender {
            name: entrant.driver.name,
            car: key_of(&catalog.cars, &Entry { name: String::new(), location: file }),
            is_human: entrant.is_human,
            skill: entrant.driver.skill,
        });
    let Rules { laps, difficulty, damage, .. } = request.plan.rules;
    let championship = Championship {
        tracks: raceable.iter().map(|entry| key_of(&catalog.tracks, entry)).collect(),
        laps,
        difficulty,
        reverse: world.resource::<Settings>().race.reverse,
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
    let (seats, mut members) = (seats_of(players), Vec::new());
    for (number, Contender { name, car, is_human, skill }) in
        championship.contenders.iter().enumerate()
    {
        let own =
            choices::member(world, seats.get(number).copied().flatten(), self::car(car, catalog)?);
        members.push(Member {
            name: crate::text::plain(name),
            is_human: *is_human,
            skill: *skill,
            ..own
        });
    }
    let &Championship { laps, difficulty, damage, global_damage, .. } = championship;
    let plan = RacePlan {
        track: track(championship.tracks.get(round).context("the championship is over")?, catalog)?,
        car: members[0].car.clone(),
        garage: members[0].garage,
        opponents: 0,
        rules: Rules {
            laps,
            reverse: false,
            difficulty,
            damage: DamageMode::of(damage, global_damage),
            seed: new_seed(),
        },
        ..RacePlan::new(catalog)
    };
    let request = choices::seat_players(world, Request::new(Mode::Race, plan), players);
    Ok(Request {
        field: Field { members, grid: Some(championship.grid()) },
        round: Some(round),
        ..request
    })
}
