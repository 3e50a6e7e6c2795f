//! The screens of a championship.

use std::collections::HashSet;

use anyhow::Result;
use bevy::prelude::*;
use podium_storage::{
    Calendar, Championship, Championships, Settings, Store, Trophies, key_of, stored_name,
};

use super::cups::{self, Cup};
use super::row::Row;
use super::stack::{Menu, leave_race};
use super::{choices, replacing, rivals, rounds, setup};
use crate::app::screen::Screen;
use crate::common::notices::Notices;
use crate::common::text::plain;
use crate::session::outcome::{self, Outcome};
use crate::session::{self, Data};

pub(super) fn load(
    known: Option<Res<Championship>>,
    mut store: ResMut<Store>,
    mut notices: ResMut<Notices>,
    mut commands: Commands,
) {
    commands.insert_resource(store.load::<Trophies>(Trophies::FILE).unwrap_or_default());
    let Some(stored) = store.load::<Championships>(Championship::FILE) else { return };
    if known.is_none() && stored.latest.is_valid() {
        commands.insert_resource(stored.latest.clone());
    } else if known.is_none() {
        notices.warn(format!(
            "{}: its players, laps or tracks are not those of a championship",
            store.path(Championship::FILE).display()
        ));
    }
    commands.insert_resource(stored);
}

pub(super) fn keep(world: &mut World, championship: Championship) {
    let (before, now) = (world.remove_resource::<Championship>(), championship.clone());
    let put = move |stored: &mut Championships| stored.put(before.as_ref(), now);
    world.resource_mut::<Store>().update_later(Championship::FILE, put);
    world.remove_resource::<Championships>();
    cups::award(world, &championship);
    world.insert_resource(championship);
}

/// The places of a round are saved as soon as the players' are known, and again if others change.
pub(super) fn note_result(world: &mut World) {
    let (Some(outcome), Some(championship)) =
        (world.get_resource::<Outcome>(), world.get_resource::<Championship>())
    else {
        return;
    };
    let Some(round) = outcome.request.round else { return };
    let positions: Vec<_> = outcome.report.cars.iter().map(|car| car.position).collect();
    let is_decided = outcome.players.iter().all(|&player| outcome.report.cars[player].finished);
    if is_decided && championship.results.get(round) != Some(&positions) {
        let mut championship = championship.clone();
        championship.results.truncate(round);
        championship.results.push(positions);
        keep(world, championship);
    }
}

/// From a round's results to the table.
pub(super) fn go_on(world: &mut World) {
    outcome::conclude(world);
    note_result(world);
    leave_race(world);
    world.resource_mut::<Menu>().open(Screen::Table);
}

fn tell_failure(world: &mut World, action: impl FnOnce(&mut World) -> Result<()>) {
    if let Err(error) = action(world) {
        world.resource_mut::<Notices>().warn(format!("{error:#}"));
    }
}

pub(super) fn begin(world: &mut World, cup: Option<&Cup>) {
    tell_failure(world, |world| {
        let (championship, left_out) = rounds::draw_up(world, cup)?;
        for reason in left_out {
            world.resource_mut::<Notices>().warn(reason);
        }
        keep(world, championship);
        race(world)
    });
}

/// The row that goes on with the one under way.
pub(super) fn resume(world: &World, label: &str) -> Option<Row> {
    let running = world.get_resource::<Championship>().filter(|own| !own.is_over())?;
    let round = format!("race {} of {}", running.results.len() + 1, running.tracks.len());
    let tracks = rounds::to_come(world, running);
    let (name, next) = (running.cup.as_deref().unwrap_or("Your championship"), tracks.first());
    let help =
        next.map(|next| plain(format_args!("{name} goes on with {round}, at {}.", next.name)));
    Some(
        Row::link(label, Screen::Table)
            .with_value(round)
            .with_help(help.unwrap_or_default())
            .showing(tracks),
    )
}

fn race(world: &mut World) -> Result<()> {
    let championship = world.resource::<Championship>();
    let mut request = rounds::next(world, championship)?;
    let difficulty = championship.difficulty;
    request.plan.rules.reverse = championship.reverse
        && world
            .resource::<Data>()
            .read_track(&request.plan.track.location)?
            .course(true)
            .is_ok_and(|course| course.paths(difficulty).is_ok());
    session::submit(world, request);
    Ok(())
}

pub(super) fn rows(world: &World) -> Vec<Row> {
    let mut rows = Vec::new();
    let mut start = Row::button("Start", |world| begin(world, None));
    match world.get_resource::<Championship>() {
        Some(last) if last.is_over() => start = start.with_help("The last one is over."),
        Some(_) => {
            rows.extend(resume(world, "Continue"));
            start = start.with_help("A new championship takes the place of the one under way.");
        }
        None => {}
    }
    let stored =
        world.get_resource::<Championships>().into_iter().flat_map(Championships::under_way);
    for other in stored.filter(|&other| Some(other) != world.get_resource()) {
        let (round, own) =
            (format!("race {} of {}", other.results.len() + 1, other.tracks.len()), other.clone());
        let row = Row::button("Continue another", move |world| {
            world.insert_resource(own.clone());
            world.resource_mut::<Menu>().open(Screen::Table);
        });
        rows.push(
            row.showing(rounds::to_come(world, other))
                .with_value(round)
                .with_help("It was under way in another running copy."),
        );
    }
    let calendar = world.resource::<Settings>().calendar;
    rows.extend([
        start,
        Row::one_of("Tracks", world.resource::<Settings>(), |own| &mut own.calendar),
    ]);
    if calendar == Calendar::Own {
        rows.push(
            Row::link("My list", Screen::TrackList)
                .with_value(world.resource::<Settings>().own_tracks.len()),
        );
    }
    if choices::seats(world).len() == 1 {
        rows.extend([
            setup::car(world, None),
            setup::garage(world, None),
            setup::gearbox(world, None),
        ]);
    }
    rows.extend(setup::field(world));
    rows.extend([
        rivals::link(world),
        setup::direction(world),
        setup::damage(world),
        Row::back("Back"),
    ]);
    rows
}

pub(super) fn track_list(world: &World) -> Vec<Row> {
    let (own, mut rows) = (&world.resource::<Settings>().own_tracks, Vec::new());
    let (tracks, mut names) = (&world.resource::<Data>().tracks, HashSet::new());
    for entry in tracks {
        let name = if names.insert(stored_name(entry)) {
            stored_name(entry)
        } else {
            key_of(tracks, entry)
        };
        let place = own.iter().position(|listed| *listed == name);
        let toggle = move |settings: &mut Settings, _| match place {
            Some(_) => settings.own_tracks.retain(|listed| *listed != name),
            None => settings.own_tracks.push(name.clone()),
        };
        let value = place.map_or("-".into(), |place| format!("race {}", place + 1));
        rows.push(
            Row::choice(&entry.name, value, toggle)
                .showing([entry.clone()])
                .with_help("The tracks are raced in the order in which you pick them."),
        );
    }
    rows.push(Row::back("Back"));
    rows
}

pub(super) fn table(world: &World) -> Vec<Row> {
    let mut rows = Vec::new();
    if let Some(championship) =
        world.get_resource::<Championship>().filter(|championship| !championship.is_over())
    {
        let name = &championship.tracks[championship.results.len()];
        let shown = rounds::track(name, world.resource::<Data>())
            .map_or_else(|_| name.clone(), |track| track.name);
        let next = Row::button("Next race", |world| tell_failure(world, race))
            .showing(rounds::to_come(world, championship))
            .with_value(shown)
            .with_help("The leader starts from the pole.");
        rows.extend(replacing::offers(world).unwrap_or(vec![next]));
        let players = championship.contenders.iter().filter(|contender| contender.is_human);
        for (seat, player) in choices::seats_of(players.clone().count()).into_iter().zip(players) {
            let row = setup::garage(world, seat);
            rows.push(if seat.is_some() { row.with_value(&player.name) } else { row });
        }
    }
    rows.push(Row::button("Main menu", leave_race));
    rows
}
