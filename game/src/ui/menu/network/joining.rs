//! Finding a game, and joining it.

use std::sync::Mutex;

use bevy::prelude::*;
use podium_net::discovery::{FoundGame, Search};
use podium_net::{Client, ClientOptions};
use podium_storage::Store;

use super::form::Form;
use super::{seats, typing};
use crate::app::screen::{Screen, TextField};
use crate::common::notices::Notices;
use crate::session::{Data, Network};
use crate::ui::menu::row::Row;
use crate::ui::menu::stack::Menu;
use crate::ui::menu::{choices, players};

/// Among [`rows`]. It is what a player most often has to mend.
pub(super) const PASSWORD_ROW: usize = 3;

/// Present only while the list of games is open, so that nothing is sent at any other time.
#[derive(Resource)]
pub(super) struct Searching(Mutex<Search>);

pub(super) fn start_search(mut notices: ResMut<Notices>, mut commands: Commands) {
    match Search::start() {
        Ok(search) => commands.insert_resource(Searching(Mutex::new(search))),
        Err(error) => notices.warn(error.to_string()),
    }
}

pub(super) fn stop_search(mut commands: Commands) {
    commands.remove_resource::<Searching>();
}

/// The lobby opens at once, and says that it is connecting.
pub(super) fn connect(
    world: &mut World,
    address: String,
    password: String,
) -> Option<Mut<'_, Network>> {
    let cache = world.resource::<Store>().received();
    let options =
        ClientOptions { address: address.clone(), password, seats: seats::wanted(world), cache };
    match Client::connect(options, world.resource::<Data>().0.clone()) {
        Ok(client) => {
            world.insert_resource(Network::new(client, address, Vec::new()));
            super::show(world, [Screen::Lobby]);
        }
        Err(error) => world.resource_mut::<Notices>().warn(format!("{address}: {error}")),
    }
    world.get_resource_mut()
}

fn join(world: &mut World) {
    let Form { address, password, .. } = world.resource::<Form>().clone();
    if address.trim().is_empty() {
        world
            .resource_mut::<Notices>()
            .show("Type the host's address first, or find the game on the LAN");
    } else {
        connect(world, address.trim().into(), password);
    }
}

pub(super) fn rows(world: &World) -> Vec<Row> {
    let mut rows = vec![
        Row::link("Host a game", Screen::Host)
            .with_help("You pick the races, and friends join you."),
        Row::link("Find a game", Screen::Games).with_help("Look for games on this LAN."),
        typing::field(world, TextField::Address)
            .with_help("The host's screen says it. Type it, or accept to enter it with a pad."),
        typing::field(world, TextField::Password)
            .with_help("Leave it empty for a game that has none."),
        Row::button("Join", join),
    ];
    rows.extend((choices::seats(world).len() == 1).then(|| players::name(world, None)));
    rows.push(Row::back("Back"));
    rows
}

pub(super) fn games(world: &World) -> Vec<Row> {
    let search = world.get_resource::<Searching>().and_then(|own| own.0.lock().ok());
    let row = |FoundGame { name, address, has_password }| {
        let pick = move |world: &mut World| {
            let mut form = world.resource_mut::<Form>();
            form.address = address.to_string();
            if has_password && form.password.is_empty() {
                let mut menu = world.resource_mut::<Menu>();
                menu.back();
                menu.set_focus(PASSWORD_ROW);
                world.resource_mut::<Notices>().show("Type the game's password, and then join");
            } else {
                let password = if has_password { form.password.clone() } else { String::new() };
                connect(world, address.to_string(), password);
            }
        };
        Row::button(name.as_str(), pick)
            .with_value(if has_password { "password" } else { "open" })
            .with_help(address.to_string())
    };
    let games = search.map(|mut search| search.games()).unwrap_or_default();
    let back = Row::back("Back")
        .with_help("Looking for games. One shows here when its host lets the LAN join.");
    games.into_iter().map(row).chain([back]).collect()
}
