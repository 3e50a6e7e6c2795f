//! Who is in a game over a network, its chat and its points.

use std::net::IpAddr;

use bevy::prelude::{DetectChanges, Local, Res, Result, State};
use bevy_egui::EguiContexts;
use bevy_egui::egui::{Rect, vec2};
use podium_net::protocol::{Lobby, Status, Table};
use podium_race::DamageMode;
use podium_sim::MAX_CARS;

use super::rows::beside_rows;
use super::sheet::Sheet;
use crate::app::screen::Screen;
use crate::session::{Hosting, Network};
use crate::ui::theme::{AMBER, Brush, GREEN, GREY, WHITE};

pub fn draw(
    mut contexts: EguiContexts,
    screen: Res<State<Screen>>,
    network: Res<Network>,
    mut addresses: Local<Vec<IpAddr>>,
) -> Result {
    let brush = Brush::new(contexts.ctx_mut()?);
    let room = beside_rows(&screen, brush.screen);
    if screen.is_changed() && network.hosting.is_some() {
        *addresses = podium_net::discovery::own_addresses();
    }
    match (&**screen, &network.client.lobby) {
        (Screen::Lobby, None) => {
            Sheet::new(&brush, room.with_max_y(room.top() + 130.0), "Connecting", "", &[])
                .remark(WHITE, &network.address)
        }
        (Screen::Lobby | Screen::RaceMenu | Screen::Remove, Some(lobby)) => {
            players(&brush, room, &network, lobby, &addresses)
        }
        (Screen::Points, Some(Lobby { championship: Some(table), .. })) => {
            points(&brush, room, table)
        }
        _ => {}
    }
    Ok(())
}

fn rules(lobby: &Lobby) -> String {
    let (rules, rivals) =
        (lobby.rules, usize::from(lobby.opponents).min(MAX_CARS - lobby.players.len()));
    let parts = [
        Some(format!("{} {}", rules.laps, if rules.laps == 1 { "lap" } else { "laps" })),
        rules.reverse.then(|| "in reverse".into()),
        (rivals > 0).then(|| format!("{rivals} computer, {}", rules.difficulty)),
        Some(if rules.damage == DamageMode::Off { "no damage" } else { "damage" }.into()),
        lobby.allows_tunes.then(|| "tunes allowed".into()),
    ];
    Vec::from_iter(parts.into_iter().flatten()).join("   /   ")
}

fn invitation(hosting: &Hosting, addresses: &[IpAddr]) -> [String; 2] {
    let (own, password) = (hosting.host.address, &hosting.password);
    let password =
        if password.is_empty() { "no password".into() } else { format!("password {password}") };
    if own.ip().is_loopback() {
        return [
            format!("Join at {own}, {password}"),
            "Only this computer can join this game".into(),
        ];
    }
    let all = Vec::from_iter(addresses.iter().take(3).map(|ip| format!("{ip}:{}", own.port())));
    [
        format!("Tell friends: {}, {password}", all.join(" or ")),
        format!(
            "Over the internet, forward UDP port {} and give them your public address",
            own.port()
        ),
    ]
}

fn players(brush: &Brush, room: Rect, network: &Network, lobby: &Lobby, addresses: &[IpAddr]) {
    let round = |table: &Table| {
        format!("race {} of {}", table.raced % table.rounds.max(1) + 1, table.rounds)
    };
    let note = if lobby.is_racing {
        "a race is on".into()
    } else {
        lobby.championship.as_ref().map(round).unwrap_or_default()
    };
    let mut sheet = Sheet::new(brush, room, &lobby.track.name, &note, &[0.025, 0.34, 0.64, 0.76]);
    sheet.remark(WHITE, &rules(lobby));
    for line in network.hosting.iter().flat_map(|own| invitation(own, addresses)) {
        sheet.remark(AMBER, &line);
    }
    if let Some((name, share)) = network.client.download() {
        sheet.remark(AMBER, &format!("Getting {name}: {:.0}%", 100.0 * share));
        brush.bar(sheet.take(16.0).shrink2(vec2(0.0, 3.0)), share, AMBER);
    }
    sheet.header(&["driver", "car", "ping", ""]);
    for player in &lobby.players {
        let car = if player.is_tuned {
            format!("{} (tuned)", player.car)
        } else {
            player.car.to_string()
        };
        let cells =
            [player.name.to_string(), car, player.ping.to_string(), player.status.to_string()];
        sheet.line((player.status == Status::Ready).then_some(GREEN), &cells);
    }
    sheet.take(8.0);
    let lines = (sheet.room.height() / 23.0) as usize;
    for (is_said, line) in network.chat.iter().skip(network.chat.len().saturating_sub(lines)) {
        sheet.remark(if *is_said { WHITE } else { GREY }, line);
    }
}

fn points(brush: &Brush, room: Rect, table: &Table) {
    let note = format!("{} of {} raced", table.raced, table.rounds);
    let mut sheet = Sheet::new(brush, room, "Championship", &note, &[0.025, 0.12, 0.8]);
    sheet.header(&["", "driver", "points"]);
    for (place, (name, points)) in (1..).zip(&table.standings) {
        let is_champion = place == 1 && table.raced == table.rounds;
        sheet.line(
            is_champion.then_some(AMBER),
            &[place.to_string(), name.to_string(), points.to_string()],
        );
    }
}
