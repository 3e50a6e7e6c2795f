//! The choices for a race.

use bevy::prelude::*;
use podium_model::car::GARAGE_BUDGET;
use podium_model::track::Difficulty;
use podium_sim::MAX_CARS;
use podium_storage::mods::{Kind, Mods};
use podium_storage::{Settings, key_of};
use strum::VariantArray;

use super::choices::{self, car_of, chosen};
use super::library::Library;
use super::row::{Row, turned};
use super::{browse, rivals};
use crate::app::screen::Screen;
use crate::common::mode::Mode;
use crate::lab::Lab;
use crate::session::{self, Data};

pub(super) fn start(world: &mut World, mode: Mode) {
    let mut request = choices::request(world, mode);
    if mode == Mode::TimeAttack {
        request.ghosts = world.resource::<Library>().picked_ghosts.clone();
    }
    session::submit(world, request);
    world.resource_mut::<Lab>().is_open = mode == Mode::Lab;
}

pub(super) fn track(world: &World) -> Row {
    let tracks = &world.resource::<Data>().tracks;
    let at = chosen(tracks, &world.resource::<Settings>().race.track);
    Row::wide_choice("Track", &tracks[at].name, move |world, step| {
        let (tracks, listing) =
            (&world.resource::<Data>().tracks, &world.resource::<Data>().listing);
        let mut onward = (1..=tracks.len() as i32)
            .map(|steps| &tracks[turned(at, steps * step, tracks.len())].location);
        if let Some(next) = onward.find(|track| !listing.hides(track)).cloned() {
            browse::choose(world, Kind::Track, &next, None);
        }
    })
    .with_help(browse::origin(world, &tracks[at]))
}

pub(super) fn car(world: &World, seat: Option<usize>) -> Row {
    let car = car_of(world, seat);
    let origin = browse::origin(world, &car);
    Row::wide_choice("Car", car.name.clone(), move |world, step| {
        let cars = &world.resource::<Data>().cars;
        let name = key_of(cars, &cars[turned(chosen(cars, &key_of(cars, &car)), step, cars.len())]);
        match seat {
            Some(seat) => world.resource_mut::<Settings>().players[seat].car = name,
            None => world.resource_mut::<Settings>().race.car = name,
        }
    })
    .with_help(origin)
}

pub(super) fn browse(seat: Option<usize>) -> Row {
    Row::link("Browse", Screen::Browse(seat)).with_help(
        "Search all that is on offer: built in, in your copy of POD and among your mods.",
    )
}

/// `None` while there are no tunes.
pub(super) fn tune(world: &World) -> Option<Row> {
    let (tunes, own) = (&world.resource::<Mods>().tunes, choices::tune(world));
    // None comes before the first.
    let at = own.and_then(|own| tunes.iter().position(|tune| tune == own)).map_or(0, |at| at + 1);
    let change = move |world: &mut World, step| {
        let tunes = &world.resource::<Mods>().tunes;
        let next = turned(at, step, tunes.len() + 1).checked_sub(1);
        world.resource_mut::<Settings>().tune =
            next.map(|next| key_of(tunes, &tunes[next])).unwrap_or_default();
    };
    let row = Row::wide_choice("Tune", own.map_or("none", |own| &own.name), change);
    (!tunes.is_empty())
        .then(|| row.with_help("An edit from among your mods. A tuned car sets no records."))
}

/// Points that the player has taken from one setting and not given to another.
pub(super) fn unspent(world: &World, seat: Option<usize>) -> Option<String> {
    let garage = choices::participant(world, seat, car_of(world, seat)).garage?;
    let spare = GARAGE_BUDGET - garage.into_iter().map(f64::from).sum::<f64>();
    (spare > 0.0).then(|| format!("{spare} points unspent"))
}

pub(super) fn garage(world: &World, seat: Option<usize>) -> Row {
    Row::link("Garage", Screen::Garage(seat))
        .with_value(unspent(world, seat).unwrap_or_default())
        .with_help("Share out the car's points to suit the track.")
}

pub(super) fn gearbox(world: &World, seat: Option<usize>) -> Row {
    let words = ["automatic", "manual"];
    let row = match seat {
        Some(seat) => Row::switch("Gearbox", words, world.resource::<Settings>(), move |stored| {
            &mut stored.players[seat].manual_gears
        }),
        None => Row::switch("Gearbox", words, world.resource::<Settings>(), |settings| {
            &mut settings.race.manual_gears
        }),
    };
    row.with_help("With the automatic one, holding the brake at a standstill reverses.")
}

/// The laps, the opponents and their level.
pub(super) fn field(world: &World) -> [Row; 3] {
    let settings = world.resource::<Settings>();
    let most = (MAX_CARS - choices::seats(world).len()) as u8;
    let mut shown = settings.clone();
    shown.race.opponents = shown.race.opponents.min(most);
    let harder = |settings: &mut Settings, step: i32| {
        let all = Difficulty::VARIANTS;
        settings.race.difficulty = all[turned(settings.race.difficulty as usize, step, all.len())];
    };
    [
        Row::slider("Laps", 1..=20, 1, settings, |settings| &mut settings.race.laps),
        Row::slider("Opponents", 0..=most.into(), 1, &shown, |settings| {
            &mut settings.race.opponents
        }),
        Row::choice("Difficulty", settings.race.difficulty, harder)
            .with_help("How well the computer drives. It never waits for you."),
    ]
}

pub(super) fn direction(world: &World) -> Row {
    Row::switch("Direction", ["forward", "reverse"], world.resource::<Settings>(), |settings| {
        &mut settings.race.reverse
    })
}

pub(super) fn damage(world: &World) -> Row {
    const KINDS: [(&str, &str); 3] = [
        ("off", "Knocks do no harm."),
        ("global", "Knocks wear the whole car and slow it. The pit lane repairs it."),
        (
            "by sector",
            "Knocks wear the part that takes them and slow the car. The pit lane repairs it.",
        ),
    ];
    let is_on = world.resource::<Settings>().race.damage;
    let at = if !is_on {
        0
    } else if world.resource::<Settings>().global_damage {
        1
    } else {
        2
    };
    let change = move |world: &mut World, step| {
        let next = turned(at, step, KINDS.len());
        world.resource_mut::<Settings>().race.damage = next != 0;
        world.resource_mut::<Settings>().global_damage = next == 1;
    };
    Row::wide_choice("Damage", KINDS[at].0, change).with_help(KINDS[at].1)
}

pub(super) fn rows(world: &World, mode: Mode) -> Vec<Row> {
    let is_alone = choices::seats(world).len() == 1;
    let mut rows = vec![Row::button("Start", move |world| start(world, mode)), track(world)];
    let tracks = &world.resource::<Data>().tracks;
    let file = &tracks[chosen(tracks, &world.resource::<Settings>().race.track)].location;
    if file.is_model() {
        let file = file.clone();
        let row = Row::button("Model", move |world| super::model::open(world, file.clone()));
        rows.push(
            row.with_help("See its lap from above, and change its road, its scale and its start."),
        );
    }
    if is_alone {
        rows.extend(
            [car(world, None), browse(None)]
                .into_iter()
                .chain(tune(world))
                .chain([garage(world, None)]),
        );
    } else {
        rows.push(browse(None));
    }
    match mode {
        Mode::Race | Mode::Watch => {
            rows.extend(field(world).into_iter().chain([rivals::link(world)]))
        }
        Mode::TimeAttack => rows.push(
            Row::link("Ghosts", Screen::Ghosts)
                .with_help("Race the medals' ghosts and saved ones, as well as your best lap."),
        ),
        Mode::Lab | Mode::Attract => {}
    }
    rows.push(match world.resource::<Data>().listing.is_one_way(file) {
        true => Row::button("Direction", |_| {})
            .with_value("forward")
            .with_help("POD's list has no reverse race for this track."),
        false => direction(world),
    });
    if mode != Mode::Lab {
        rows.push(damage(world));
    }
    if is_alone && mode.has_player() {
        rows.push(gearbox(world, None));
    }
    rows.push(Row::back("Back"));
    rows
}
