//! The cups, and the grid of medals.

use bevy::prelude::*;
use podium_catalog::Entry;
use podium_model::track::Difficulty;
use podium_storage::mods::{Kind, Mods, Source};
use podium_storage::{Championship, Medal, Settings, Store, Trophies, key_of};

use super::row::Row;
use super::stack::Menu;
use super::{browse, championship, choices, setup};
use crate::app::screen::Screen;
use crate::common::mode::Mode;
use crate::common::text::plain;
use crate::session::Data;

/// From the first cup to the last, for each source of tracks.
const NAMES: [(Source, [&str; 4]); 2] = [
    (Source::Install, ["Colony Cup", "Outbreak Cup", "Evacuation Cup", "Last Ship Cup"]),
    (Source::BuiltIn, ["Dust Cup", "Storm Cup", "Inferno Cup", "Exodus Cup"]),
];
const MAX_ROUNDS: usize = 6;

/// A championship whose tracks and rules are set.
#[derive(Clone)]
pub(super) struct Cup {
    pub name: &'static str,
    pub tracks: Vec<Entry>,
    pub difficulty: Difficulty,
    pub reverse: bool,
    pub laps: u32,
}

/// Each of the first three has a third of the tracks, and the last has some from all of them.
fn cups_of(names: [&'static str; 4], tracks: &[Entry]) -> Vec<Cup> {
    let third = |number: usize| (number * tracks.len()).div_ceil(3);
    let levels = [Difficulty::Easy, Difficulty::Medium, Difficulty::Hard];
    let mut cups = Vec::from_iter(levels.into_iter().enumerate().map(|(number, difficulty)| Cup {
        name: names[number],
        tracks: tracks[third(number)..third(number + 1)].iter().take(MAX_ROUNDS).cloned().collect(),
        difficulty,
        reverse: false,
        laps: if number == 0 { 2 } else { 3 },
    }));
    let rounds = tracks.len().min(MAX_ROUNDS);
    let tracks = (0..rounds).map(|round| tracks[round * tracks.len() / rounds].clone()).collect();
    cups.push(Cup { name: names[3], tracks, difficulty: Difficulty::Hard, reverse: true, laps: 3 });
    cups.retain(|cup| !cup.tracks.is_empty());
    cups
}

fn listed_tracks(world: &World) -> impl Iterator<Item = &Entry> {
    let catalog = world.resource::<Data>();
    catalog.tracks.iter().filter(|entry| !catalog.listing.hides(&entry.location))
}

pub(super) fn rows(world: &World) -> Vec<Row> {
    let of_source = |(source, names)| {
        let own = listed_tracks(world)
            .filter(|own| world.resource::<Mods>().source(&own.location) == source);
        cups_of(names, &Vec::from_iter(own.cloned()))
    };
    let running = world.get_resource::<Championship>().filter(|own| !own.is_over());
    let row = |cup: Cup| {
        let way = if cup.reverse { ", in reverse" } else { "" };
        let is_running = running.is_some_and(|own| own.cup.as_deref() == Some(cup.name));
        let help = match running {
            _ if is_running => " It is under way.",
            Some(_) => " It takes the place of the championship under way.",
            None => "",
        };
        let own = cup.clone();
        match is_running {
            true => Row::link(cup.name, Screen::Table),
            false => Row::button(cup.name, move |world| championship::begin(world, Some(&own))),
        }
        .with_value(cup.difficulty)
        .with_medals([world.resource::<Trophies>().cups.get(cup.name).copied()])
        .with_help(format!(
            "{} laps of each track{way}. The first three win a trophy.{help}",
            cup.laps
        ))
        .showing(cup.tracks)
    };
    let mut rows = Vec::from_iter(NAMES.into_iter().flat_map(of_source).map(row));
    if choices::seats(world).len() == 1 {
        rows.extend([setup::car(world, None), setup::garage(world, None)]);
    }
    rows.push(Row::back("Back"));
    rows
}

/// Keeps the trophy of a cup that is over.
pub(super) fn award(world: &mut World, championship: &Championship) {
    let medal = championship.best_place().and_then(|place| Medal::ALL.get(place).copied());
    if let Some((cup, medal)) =
        championship.cup.clone().zip(medal).filter(|_| championship.is_over())
        && world.resource_mut::<Trophies>().offer_cup(&cup, medal)
    {
        let offer = move |stored: &mut Trophies| _ = stored.offer_cup(&cup, medal);
        world.resource_mut::<Store>().update_later(Trophies::FILE, offer);
    }
}

/// A press opens the time attack for the medal that is further from gold.
pub(super) fn medals(world: &World) -> Vec<Row> {
    let catalog = world.resource::<Data>();
    let row = |entry: &Entry| {
        let ways = if catalog.listing.is_one_way(&entry.location) { 1 } else { 2 };
        let medal =
            |reverse| world.resource::<Trophies>().medal(&key_of(&catalog.tracks, entry), reverse);
        let medals = Vec::from_iter([false, true].into_iter().take(ways).map(medal));
        let (file, reverse) = (entry.location.clone(), medals.last() < medals.first());
        let attack = move |world: &mut World| {
            browse::choose(world, Kind::Track, &file, None);
            world.resource_mut::<Settings>().race.reverse = reverse;
            world.resource_mut::<Menu>().open(Screen::Setup(Mode::TimeAttack));
        };
        Row::button(plain(&entry.name), attack)
            .with_medals(medals)
            .showing([entry.clone()])
            .with_help(
                "The best medal forwards and in reverse, in any car. Press to go for a better one.",
            )
    };
    listed_tracks(world).map(row).chain([Row::back("Back")]).collect()
}
