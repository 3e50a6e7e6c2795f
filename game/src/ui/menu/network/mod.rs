//! The menus of a game over a network.

mod form;
mod hosting;
mod joining;
mod lobby;
mod seats;
mod typing;

use std::sync::Arc;

use bevy::ecs::message::MessageCursor;
use bevy::prelude::*;
use podium_net::protocol::{Seat, Status};
use podium_net::{Grid, RemoteRace};
use podium_sim::Role;

use super::choices;
use super::row::Row;
use super::stack::Menu;
use crate::app::screen::Screen;
use crate::common::mode::Mode;
use crate::session::{self, Loading, Network, NetworkNews, Request};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<form::Form>()
        .init_resource::<seats::SentSeats>()
        .add_systems(OnEnter(Screen::Games), joining::start_search)
        .add_systems(OnExit(Screen::Games), joining::stop_search);
}

pub(super) fn rows(world: &World, screen: &Screen) -> Vec<Row> {
    match screen {
        Screen::Network => joining::rows(world),
        Screen::Games => joining::games(world),
        Screen::Host => hosting::rows(world),
        Screen::NextRace => hosting::next_race(world),
        Screen::Remove => hosting::removable(world),
        Screen::Lobby => lobby::rows(world),
        Screen::RaceMenu => lobby::race_menu(world),
        Screen::Results => lobby::results(world),
        Screen::Keyboard(field) => typing::keyboard(world, *field),
        _ => vec![Row::back("Back")],
    }
}

/// Opens screens over those that lead to a game.
fn show(world: &mut World, screens: impl IntoIterator<Item = Screen>) {
    let mut menu = Menu::default();
    [Screen::Title, Screen::Network].into_iter().chain(screens).for_each(|own| menu.open(own));
    world.insert_resource(menu);
}

/// For a game that the command line has joined.
pub(crate) fn enter_lobby(world: &mut World, network: Network, seat: Seat) {
    let mut form = world.resource_mut::<form::Form>();
    (form.address, form.tune) = (network.address.clone(), seat.tune);
    form.foreign_cars[0] = Some(seat.car).filter(|car| !car.is_empty());
    world.insert_resource(network);
    show(world, [Screen::Lobby]);
}

fn request(world: &World, grid: Arc<Grid>) -> Request {
    let mut plan = grid.plan.clone();
    let mode = if grid.own_cars.is_empty() { Mode::Watch } else { Mode::Race };
    if mode == Mode::Watch {
        plan.participants[0].role = Role::StandIn;
    }
    Request { grid: Some(grid), ..choices::seated(world, mode, plan) }
}

pub(super) fn follow(world: &mut World, mut news: Local<MessageCursor<NetworkNews>>) {
    for news in news.read(world.resource()).cloned().collect::<Vec<_>>() {
        let is_loading =
            world.get_resource::<Loading>().is_some_and(|own| own.request.grid.is_some());
        match news {
            NetworkNews::Race(grid) => session::submit(world, request(world, grid)),
            _ if world.contains_resource::<RemoteRace>() && !is_loading => {
                let mut menu = world.resource_mut::<Menu>();
                menu.close();
                menu.open(Screen::Results);
            }
            _ if is_loading => lobby::back_from_race(world),
            NetworkNews::Disconnected => {
                show(world, []);
                world.resource_mut::<Menu>().set_focus(joining::PASSWORD_ROW);
            }
            NetworkNews::Results => {}
        }
    }
    let Some(network) = world.get_resource::<Network>() else { return };
    let is_between_races = network.client.lobby.as_ref().is_some_and(|lobby| !lobby.is_racing);
    if network.hosting.is_some() && is_between_races {
        if lobby::own_status(network) == Some(Status::NotReady) {
            network.client.set_ready(true);
        }
        hosting::send_changes(world);
    }
    if *world.resource::<Menu>().screen() != Screen::Race {
        seats::send_changes(world);
    }
}
