//! The screens over a race: paused, and ended.

use std::path::Path;
use std::sync::Arc;

use anyhow::Result;
use bevy::prelude::*;
use podium_sim::replay::{Playing, Replay};
use podium_storage::{Settings, Store, key_of, replays};

use super::choices::chosen;
use super::row::Row;
use super::stack::{Menu, leave_race};
use super::{championship, designs, title};
use crate::app::screen::Screen;
use crate::common::mode::Mode;
use crate::common::notices::Notices;
use crate::editor::{self, Editor};
use crate::lab::Lab;
use crate::session::outcome::{self, Outcome};
use crate::session::{self, Data, LabCar, Request, Session};

pub(super) fn pause(world: &mut World) -> Vec<Row> {
    if world.contains_resource::<Editor>() {
        return vec![
            Row::button("Back to the editor", editor::resume),
            Row::back("Resume"),
            Row::button("Restart", session::restart),
        ];
    }
    let mut rows = vec![Row::back("Resume"), Row::button("Restart", session::restart)];
    rows.extend(designs::way_back(world));
    let is_attack =
        world.get_resource::<Session>().is_some_and(|session| session.mode == Mode::TimeAttack);
    let help = if is_attack {
        "Your laps and medal, and the replay and ghost to keep."
    } else {
        "The places as they stand, and the replay."
    };
    rows.push(Row::link("Results", Screen::Results).with_help(help));
    if world.query::<&LabCar>().iter(world).next().is_some() {
        let toggle = Row::button(
            if world.resource::<Lab>().is_open { "Close the lab" } else { "Open the lab" },
            |world| {
                world.resource_mut::<Lab>().is_open ^= true;
                world.resource_mut::<Menu>().back();
            },
        );
        rows.push(
            toggle.with_help(
                "Edit the car's physics while you drive. An edited car sets no records.",
            ),
        );
    }
    rows.extend([
        Row::link("Settings", Screen::Settings),
        Row::button("Main menu", leave_race),
        title::quit(),
    ]);
    rows
}

pub(super) fn rows(world: &World) -> Vec<Row> {
    let Some(outcome) = world.get_resource::<Outcome>() else {
        return vec![Row::button("Main menu", leave_race)];
    };
    let (request, mut rows) = (&outcome.request, Vec::new());
    let is_decided = outcome.players.iter().all(|&player| outcome.report.cars[player].finished);
    if world.resource::<Menu>().pauses() && !world.contains_resource::<Playing>() {
        rows.push(Row::back("Back"));
    }
    if request.round.is_some() && is_decided {
        rows.push(Row::button("Continue", championship::go_on));
    } else if request.round.is_none() && request.replay.is_none() {
        let tracks = &world.resource::<Data>().tracks;
        let next = tracks
            [(chosen(tracks, &key_of(tracks, &request.plan.track)) + 1) % tracks.len()]
        .clone();
        rows.push(Row::button("Race again", |world| race_again(world, |_| {})));
        let row = Row::button("Next track", {
            let (key, next) = (key_of(tracks, &next), next.clone());
            move |world| {
                world.resource_mut::<Settings>().race.track = key.clone();
                race_again(world, |request| request.plan.track = next.clone());
            }
        });
        rows.push(row.with_value(next.name));
    }
    rows.extend(designs::way_back(world));
    rows.push(Row::button("Watch replay", watch));
    if request.replay.is_none() {
        rows.push(save_replay_row());
    }
    if outcome.ghost.is_some() {
        rows.push(
            Row::button("Save ghost", save_ghost)
                .with_help("Keep this best lap, to race against or to send."),
        );
    }
    rows.push(Row::button("Main menu", leave_race));
    rows
}

pub(super) fn save_replay_row() -> Row {
    Row::button("Save replay", save_replay)
        .with_help("It is a small file, which a friend can open.")
}

fn race_again(world: &mut World, change: impl Fn(&mut Request)) {
    let mut request = world.resource::<Outcome>().request.clone();
    change(&mut request);
    if !world.contains_resource::<Playing>()
        && world.resource::<Session>().plan.track == request.plan.track
    {
        return session::restart(world);
    }
    request.plan.reseed();
    session::submit(world, request);
}

fn conclude(world: &mut World) -> Option<Arc<Replay>> {
    let replay = outcome::conclude(world);
    championship::note_result(world);
    replay
}

fn watch(world: &mut World) {
    match conclude(world)
        .map(|replay| Request::to_show(replay, None, world.resource::<Data>(), world.resource()))
    {
        Some(Ok(mut request)) => {
            request.seats[0].car =
                world.resource::<Outcome>().players.first().copied().unwrap_or(0);
            session::submit(world, request)
        }
        Some(Err(error)) => world.resource_mut::<Notices>().warn(format!("the replay: {error:#}")),
        None => {}
    }
}

fn save(
    world: &mut World,
    name: &str,
    news: &str,
    write: impl FnOnce(&Path, &mut Store) -> Result<()>,
) {
    let path = world.resource::<Store>().path(name);
    match write(&path, &mut world.resource_mut()) {
        Ok(()) => world.resource_mut::<Notices>().show(news),
        Err(error) => world.resource_mut::<Notices>().warn(format!("It was not saved: {error:#}")),
    }
}

fn save_replay(world: &mut World) {
    let Some(replay) = conclude(world) else { return };
    let stem =
        format!("{} {:.40}", jiff::Zoned::now().strftime("%Y-%m-%d %H.%M.%S"), replay.report.track);
    let name =
        format!("{}/{}.{}", replays::FOLDER, sanitize_filename::sanitize(stem), replays::EXTENSION);
    save(world, &name, "Saved. It is among your Replays", |path, store| {
        replays::write(path, &replay, store)
    });
}

fn save_ghost(world: &mut World) {
    conclude(world);
    if let Some(ghost) = world.resource::<Outcome>().ghost.clone() {
        save(world, &ghost.file(), "Saved. It is among the Ghosts of Time Attack", |path, _| {
            ghost.write(path)
        });
    }
}
