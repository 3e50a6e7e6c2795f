//! Hosting a game: who can join it, what is raced, and who stays.

use std::net::{Ipv4Addr, SocketAddr};

use anyhow::{Context, Result};
use bevy::prelude::*;
use podium_net::discovery::Announcement;
use podium_net::{GameSettings, Host, Server, ServerOptions, StartRule};
use podium_sim::MAX_CARS;
use podium_storage::Settings;
use strum::VariantArray;

use super::form::{Form, Reach};
use super::{joining, typing};
use crate::app::screen::TextField;
use crate::common::mode::Mode;
use crate::common::notices::Notices;
use crate::session::{Data, Hosting, Network, calendar};
use crate::ui::menu::row::{Row, turned};
use crate::ui::menu::{choices, setup};

const MAX_ROUNDS: i32 = 12;

/// As the server last had them.
#[derive(Resource)]
pub(super) struct SentSettings(GameSettings);

fn settings(world: &World) -> GameSettings {
    let (plan, form, catalog) =
        (choices::plan(world, Mode::Race), world.resource::<Form>(), world.resource::<Data>());
    GameSettings {
        tracks: calendar(catalog, &plan.track, form.rounds.into()),
        rules: plan.rules,
        opponents: plan.opponents,
        first_slot: MAX_CARS,
        allows_tunes: form.allows_tunes,
        ..GameSettings::new(catalog)
    }
}

fn host(world: &mut World) -> Result<()> {
    let Form { host_password: password, port, reach, is_open, .. } =
        world.resource::<Form>().clone();
    let ip = if reach == Reach::Loopback { Ipv4Addr::LOCALHOST } else { Ipv4Addr::UNSPECIFIED };
    let address =
        SocketAddr::from((ip, port.parse().ok().context("The port is a number up to 65535")?));
    let options = ServerOptions {
        address,
        password: password.clone(),
        is_open,
        start: StartRule::ByHost,
        records: false,
    };
    let settings = settings(world);
    let host =
        Host::start(Server::bind(options, settings.clone(), world.resource::<Data>().0.clone())?)?;
    let (port, name) =
        (host.address.port(), world.resource::<Settings>().name_of(choices::seats(world)[0]));
    let announce = || Announcement::start(&name, port, !password.is_empty());
    let announcement = (reach == Reach::Announced).then(announce).and_then(|own| {
        own.inspect_err(|error| world.resource_mut::<Notices>().warn(error.to_string())).ok()
    });
    world.insert_resource(SentSettings(settings));
    if let Some(mut network) =
        joining::connect(world, format!("{}:{port}", Ipv4Addr::LOCALHOST), password.clone())
    {
        network.hosting = Some(Hosting { host, password, _announcement: announcement });
    }
    Ok(())
}

pub(super) fn rows(world: &World) -> Vec<Row> {
    let form = world.resource::<Form>();
    let open = |world: &mut World| {
        if let Err(error) = host(world) {
            world.resource_mut::<Notices>().warn(format!("{error:#}"));
        }
    };
    let turn = |form: &mut Form, step| {
        form.reach = Reach::VARIANTS[turned(form.reach as usize, step, Reach::VARIANTS.len())]
    };
    let help = match form.reach {
        Reach::Loopback => "Only another window on this computer. Change it to let friends in.",
        Reach::Announced => {
            "Friends on the LAN or a VPN find it in their list. Others type your address."
        }
        Reach::Unlisted => "It is in no list. Friends type your address.",
    };
    let mut rows = vec![
        Row::choice("Who can join", form.reach, turn).with_help(help),
        typing::field(world, TextField::HostPassword)
            .with_help("Tell it to your friends. It never goes over the network."),
    ];
    if form.host_password.is_empty() && form.reach != Reach::Loopback {
        let row = Row::switch("Open to anyone", ["no", "yes"], form, |form| &mut form.is_open);
        rows.push(row.with_help("With no password, anyone who reaches this computer can join."));
    }
    rows.extend([
        typing::field(world, TextField::Port).with_help("UDP."),
        Row::button("Open the lobby", open),
        Row::back("Back"),
    ]);
    rows
}

pub(super) fn next_race(world: &World) -> Vec<Row> {
    let form = world.resource::<Form>();
    let mut rows = vec![setup::track(world)];
    rows.extend(setup::field(world));
    rows.extend([
        setup::direction(world),
        setup::damage(world),
        Row::slider("Races", 1..=MAX_ROUNDS, 1, form, |form| &mut form.rounds)
            .with_help("More than one make a championship, from this track on."),
        Row::switch("Tunes", ["not allowed", "allowed"], form, |form| &mut form.allows_tunes)
            .with_help("Everyone sees which cars are tuned."),
        Row::back("Back"),
    ]);
    rows
}

pub(super) fn removable(world: &World) -> Vec<Row> {
    let client = world.get_resource::<Network>().map(|network| &network.client);
    let others = client.into_iter().flat_map(|client| {
        client
            .lobby
            .iter()
            .flat_map(|lobby| &lobby.players)
            .filter(|own| own.member != client.member)
    });
    let row = |player: &podium_net::protocol::Player| {
        let member = player.member;
        Row::button(player.name.as_str(), move |world| order(world, |host| host.remove(member)))
            .with_help("Everyone at that computer leaves, and cannot join this game again.")
    };
    others.map(row).chain([Row::back("Back")]).collect()
}

pub(super) fn order(world: &World, give: impl FnOnce(&Host)) {
    if let Some(hosting) = world.get_resource::<Network>().and_then(|own| own.hosting.as_ref()) {
        give(&hosting.host);
    }
}

pub(super) fn send_changes(world: &mut World) {
    let Some(SentSettings(sent)) = world.get_resource() else { return };
    let mut now = settings(world);
    now.rules.seed = sent.rules.seed;
    let chosen =
        |own: &GameSettings| (own.tracks.clone(), own.rules, own.opponents, own.allows_tunes);
    if chosen(&now) != chosen(sent) {
        order(world, |host| host.change(now.clone()));
        world.insert_resource(SentSettings(now));
    }
}
