//! The pages that start, pause and end a race.

use bevy::prelude::*;
use podium_assets::{Catalog, Entry};
use podium_model::car::{GARAGE, GARAGE_BUDGET};
use podium_model::track::Difficulty;
use podium_race::Rules;
use strum::VariantArray;

use super::{Cards, Menu, Page, Row, folders, leave_race};
use crate::lab::Lab;
use crate::plan::RacePlan;
use crate::session::{self, Data, Mode};
use crate::store::Settings;

const ENDLESS_LAPS: u32 = 9999;
const GARAGE_STRIDE: i32 = 5;

/// What settings know a track or a car by.
fn stored_name(entry: &Entry) -> String {
    entry.location.stem().to_uppercase()
}

fn chosen(entries: &[Entry], name: &str) -> usize {
    entries.iter().position(|entry| stored_name(entry) == name).unwrap_or(0)
}

/// The race that the settings describe.
pub(super) fn plan(catalog: &Catalog, settings: &Settings, mode: Mode) -> RacePlan {
    let choices = &settings.race;
    let car = catalog.cars[chosen(&catalog.cars, &choices.car)].clone();
    let (opponents, laps) = match mode {
        Mode::Race | Mode::Watch => (choices.opponents.min(7), choices.laps.max(1).into()),
        Mode::TimeAttack => (0, choices.laps.max(1).into()),
        Mode::Lab => (0, ENDLESS_LAPS),
        Mode::Attract => (7, ENDLESS_LAPS),
    };
    let is_legal = |garage: &[u8; 5]| {
        garage.iter().all(|&setting| setting <= 100)
            && garage.map(f64::from).iter().sum::<f64>() <= GARAGE_BUDGET
    };
    let (is_show, seed) = (mode == Mode::Attract, fastrand::u64(..));
    RacePlan {
        track: catalog.tracks[chosen(&catalog.tracks, &choices.track)].clone(),
        garage: settings.garages.get(&stored_name(&car)).copied().filter(is_legal),
        car,
        // A race is won from the back.
        slot: if mode == Mode::Race { opponents.into() } else { 0 },
        opponents: opponents.into(),
        rules: Rules {
            laps,
            reverse: choices.reverse && !is_show,
            difficulty: choices.difficulty,
            damage: choices.damage && !is_show && mode != Mode::Lab,
            seed,
        },
        ..RacePlan::new(catalog)
    }
}

fn quit() -> Row {
    Row::button("Quit", |world| _ = world.write_message(AppExit::Success))
}

pub(super) fn title() -> Vec<Row> {
    let modes = [Mode::Race, Mode::TimeAttack, Mode::Watch, Mode::Lab]
        .map(|mode| Row::link(mode.to_string(), Page::Setup(mode)));
    modes
        .into_iter()
        .chain([
            Row::button("Use my copy of POD", folders::open),
            Row::link("Settings", Page::Settings),
            quit(),
        ])
        .collect()
}

fn pick(
    label: &str,
    entries: &[Entry],
    name: &str,
    field: fn(&mut Settings) -> &mut String,
) -> Row {
    let (at, names) = (chosen(entries, name), entries.iter().map(stored_name).collect::<Vec<_>>());
    Row::choice(label, &entries[at].name, move |settings, step| {
        *field(settings) = names[(at as i32 + step).rem_euclid(names.len() as i32) as usize].clone()
    })
}

fn pick_car(world: &World) -> Row {
    pick(
        "Car",
        &world.resource::<Data>().cars,
        &world.resource::<Settings>().race.car,
        |settings| &mut settings.race.car,
    )
}

pub(super) fn setup(world: &World, mode: Mode) -> Vec<Row> {
    let (catalog, settings) = (world.resource::<Data>(), world.resource::<Settings>());
    let start = move |world: &mut World| {
        session::request(world, mode, plan(world.resource::<Data>(), world.resource(), mode));
        world.resource_mut::<Lab>().is_open = mode == Mode::Lab;
    };
    let next_difficulty = |settings: &mut Settings, step: i32| {
        settings.race.difficulty =
            Difficulty::VARIANTS[(settings.race.difficulty as i32 + step).rem_euclid(3) as usize]
    };
    let (has_field, has_end) = (matches!(mode, Mode::Race | Mode::Watch), mode != Mode::Lab);
    let rows = [
        (true, Row::button("Start", start)),
        (
            true,
            pick("Track", &catalog.tracks, &settings.race.track, |settings| {
                &mut settings.race.track
            }),
        ),
        (true, pick_car(world)),
        (true, Row::link("Garage", Page::Garage)),
        (has_end, Row::slider("Laps", 1..=20, 1, settings, |settings| &mut settings.race.laps)),
        (
            has_field,
            Row::slider("Opponents", 0..=7, 1, settings, |settings| &mut settings.race.opponents),
        ),
        (has_field, Row::choice("Difficulty", settings.race.difficulty, next_difficulty)),
        (
            true,
            Row::switch("Direction", ["forward", "reverse"], settings, |settings| {
                &mut settings.race.reverse
            }),
        ),
        (
            has_end,
            Row::switch("Damage", ["off", "on"], settings, |settings| &mut settings.race.damage),
        ),
        (
            mode.has_player(),
            Row::switch("Gearbox", ["automatic", "manual"], settings, |settings| {
                &mut settings.race.manual_gears
            }),
        ),
        (true, Row::back()),
    ];
    rows.into_iter().filter(|(is_offered, _)| *is_offered).map(|(_, row)| row).collect()
}

pub(super) fn garage(world: &World) -> Vec<Row> {
    let mut rows = vec![pick_car(world)];
    let cards = world.resource::<Cards>();
    if let (Some(plan), Some(Ok(car))) = (&cards.plan, cards.car()) {
        let (name, stock) = (stored_name(&plan.car), plan.stock(car));
        let values = GARAGE.map(|key| stock[key].clamp(0.0, 100.0) as u8);
        let spare = (GARAGE_BUDGET - stock.garage_total()) as i32;
        for (index, key) in GARAGE.into_iter().enumerate() {
            let name = name.clone();
            let change = move |settings: &mut Settings, step: i32| {
                let mut changed = values;
                changed[index] = (i32::from(values[index]) + (step * GARAGE_STRIDE).min(spare))
                    .clamp(0, 100) as u8;
                settings.garages.insert(name.clone(), changed);
            };
            rows.push(
                Row::choice(key.trim_start_matches("garage."), values[index], change)
                    .with_share(f32::from(values[index]) / 100.0),
            );
        }
        let reset = Row::button("Reset", move |world| {
            _ = world.resource_mut::<Settings>().garages.remove(&name)
        });
        rows.push(reset.with_value(format!("{spare} of {GARAGE_BUDGET} to spend"), None));
    }
    rows.push(Row::back());
    rows
}

pub(super) fn pause() -> Vec<Row> {
    let resume = Row::button("Resume", |world| world.resource_mut::<Menu>().back());
    vec![
        resume,
        Row::button("Restart", session::restart),
        Row::link("Settings", Page::Settings),
        Row::button("Main menu", leave_race),
        quit(),
    ]
}

pub(super) fn results() -> Vec<Row> {
    vec![Row::button("Race again", session::restart), Row::button("Main menu", leave_race)]
}
