//! The main menu.

use bevy::prelude::*;

use super::row::Row;
use super::{championship, folders, owners_report};
use crate::app::screen::Screen;
use crate::common::mode::Mode;

pub(super) fn quit() -> Row {
    Row::button("Quit", |world| {
        world.write_message(AppExit::Success);
    })
}

pub(super) fn rows(world: &World) -> Vec<Row> {
    let mode = |mode: Mode| Row::link(mode.to_string(), Screen::Setup(mode));
    let mut rows = Vec::from_iter(
        championship::resume(world, "Continue championship").map(|row| row.with_value("")),
    );
    rows.extend([
        mode(Mode::Race).with_help("One race against the computer, from the back of the grid."),
        Row::link("Cups", Screen::Cups)
            .with_help("A few races each, from easy to hard, for a trophy."),
        Row::link("Championship", Screen::Championship)
            .with_help("Your own calendar and rules, for points. It is saved after each race."),
        mode(Mode::TimeAttack)
            .with_help("Endless laps against your ghost, for records and medals."),
        Row::link("Split Screen", Screen::Players)
            .opening("With friends")
            .with_help("Two to four players, in a race or a championship."),
        Row::link("Network", Screen::Network)
            .with_help("Race friends on a LAN or over the internet."),
        mode(Mode::Watch)
            .opening("Under the bonnet")
            .with_help("See the computer race, and what its drivers are thinking."),
        mode(Mode::Lab).with_help("Edit a car's physics while you drive it."),
        Row::link("Workshop", Screen::Workshop)
            .with_help("The track editor, and your own tracks, cars and tunes."),
        Row::link("Medals", Screen::Medals)
            .opening("Your best")
            .with_help("What you have won on each track."),
        Row::link("Records", Screen::Records).with_help("The best lap for each track and car."),
        Row::link("Replays", Screen::Replays).with_help("The races that you have saved."),
        Row::button("Use my copy of POD", folders::open)
            .opening("The game")
            .with_help("Race the original tracks and cars, from the game's folder."),
    ]);
    rows.extend(owners_report::row(world));
    rows.extend([
        Row::link("Settings", Screen::Settings).with_help("Display, sound and controls."),
        quit(),
    ]);
    rows
}
