//! The lobby, and the menus over its races.

use bevy::prelude::*;
use podium_net::Host;
use podium_net::protocol::{Lobby, Status};

use super::{hosting, seats, typing};
use crate::app::screen::{Screen, TextField};
use crate::session::{self, Network};
use crate::ui::menu::row::Row;
use crate::ui::menu::{results, setup};

pub(super) fn own_status(network: &Network) -> Option<Status> {
    let mut players = network.client.lobby.as_ref()?.players.iter();
    players.find(|own| own.member == network.client.member).map(|own| own.status)
}

fn leave(network: &Network) -> Row {
    let row = Row::button(
        if network.hosting.is_some() { "Close the game" } else { "Leave the game" },
        |world| {
            world.remove_resource::<Network>();
            if world.get_resource::<session::Session>().is_some_and(|own| own.grid.is_some()) {
                session::leave(world);
            }
            super::show(world, []);
        },
    );
    row.with_help(if network.hosting.is_some() { "It ends for everyone." } else { "" })
}

fn start(lobby: &Lobby) -> Row {
    let ready = lobby.players.iter().filter(|own| own.status == Status::Ready).count();
    Row::button("Start the race", |world| hosting::order(world, Host::start_race))
        .with_value(format!("{ready} of {} ready", lobby.players.len()))
        .with_help("Those who are not ready watch.")
}

fn ready(network: &Network) -> Row {
    let status = own_status(network);
    let is_ready = status == Some(Status::Ready);
    let value = match status {
        Some(Status::Ready) => "yes".into(),
        Some(Status::NotReady) | None => "no".into(),
        Some(status) => status.to_string(),
    };
    Row::wide_choice("Ready", value, move |world, _| {
        world.get_resource::<Network>().into_iter().for_each(|own| own.client.set_ready(!is_ready));
    })
    .with_help("You race if you are ready when it starts. Otherwise you watch.")
}

fn chat(world: &World) -> Row {
    typing::field(world, TextField::Chat)
        .with_help("Type a line and accept it. With a pad, accept first.")
}

pub(super) fn rows(world: &World) -> Vec<Row> {
    let Some(network) = world.get_resource::<Network>() else { return Vec::new() };
    let Some(lobby) = network.client.lobby.as_ref().filter(|_| !network.client.cars.is_empty())
    else {
        return vec![leave(network)];
    };
    let mut rows = match network.hosting {
        Some(_) => vec![
            start(lobby),
            Row::link("Next race", Screen::NextRace)
                .with_help("The track, the rules and the computer's drivers."),
        ],
        None => vec![ready(network)],
    };
    rows.extend(seats::rows(world, &network.client.cars));
    rows.extend(
        setup::tune(world)
            .filter(|_| lobby.allows_tunes && crate::ui::menu::choices::seats(world).len() == 1),
    );
    rows.push(chat(world));
    rows.extend(lobby.championship.is_some().then(|| Row::link("Points", Screen::Points)));
    rows.extend(network.hosting.is_some().then(|| Row::link("Remove a player", Screen::Remove)));
    rows.push(leave(network));
    rows
}

pub(super) fn race_menu(world: &World) -> Vec<Row> {
    let mut rows = vec![Row::back("Resume").with_help("The race goes on, and your car brakes.")];
    let Some(network) = world.get_resource::<Network>() else { return rows };
    rows.push(chat(world));
    if own_status(network) != Some(Status::Racing) {
        rows.push(ready(network).with_help("For the next race."));
    }
    rows.push(Row::link("Settings", Screen::Settings));
    if network.hosting.is_some() {
        let end = Row::button("End the race", |world| hosting::order(world, Host::end_race));
        rows.extend([
            Row::link("Remove a player", Screen::Remove),
            end.with_help("For everyone, with the places as they stand."),
        ]);
    }
    rows.push(leave(network));
    rows
}

pub(super) fn results(world: &World) -> Vec<Row> {
    let label = if world.contains_resource::<Network>() { "Back to the lobby" } else { "Continue" };
    vec![Row::button(label, back_from_race), results::save_replay_row()]
}

pub(super) fn back_from_race(world: &mut World) {
    session::leave(world);
    super::show(world, world.contains_resource::<Network>().then_some(Screen::Lobby));
}
