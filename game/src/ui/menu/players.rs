//! Who plays in the split screen, and each one's choices.

use bevy::prelude::*;
use podium_storage::Settings;

use super::choices::{JoinedPlayers, car_of};
use super::row::{Row, turned};
use super::setup;
use super::stack::Menu;
use crate::app::screen::Screen;
use crate::common::mode::Mode;
use crate::input::{Claim, Devices, Joining};
use crate::session::Request;

const MAX_NAME_LENGTH: usize = 14;
/// For a player who has no keyboard to type with. The first is the seat's own.
const CALL_SIGNS: [&str; 13] = [
    "", "Ace", "Blaze", "Comet", "Dash", "Echo", "Fury", "Glitch", "Havoc", "Jinx", "Nova",
    "Rocket", "Zero",
];

pub(super) fn join(
    mut joining: MessageReader<Joining>,
    devices: Res<Devices>,
    screen: Res<State<Screen>>,
    mut party: ResMut<JoinedPlayers>,
) {
    if **screen == Screen::Players {
        party.0.retain(|claim| !matches!(claim, Claim::Device(pad) if devices.get(*pad).is_none()));
    }
    for &Joining(claim) in joining.read() {
        if party.0.len() < Request::MAX_PLAYERS && !party.0.contains(&claim) {
            party.0.push(claim);
        }
    }
}

pub(super) fn rows(world: &World) -> Vec<Row> {
    let joined = world.resource::<JoinedPlayers>().0.len();
    let mut rows = Vec::new();
    for seat in 0..joined {
        let row = Row::link(world.resource::<Settings>().name_of(Some(seat)), Screen::Seat(seat));
        rows.push(
            row.with_value(car_of(world, Some(seat)).name)
                .with_help("Pick a name, a car, a garage and a gearbox."),
        );
    }
    if joined > 1 {
        rows.extend([
            Row::link(Mode::Race.to_string(), Screen::Setup(Mode::Race)),
            Row::link("Cups", Screen::Cups),
            Row::link("Championship", Screen::Championship),
            Row::link("Network", Screen::Network),
        ]);
    }
    rows.push(Row::back("Back"));
    rows
}

pub(super) fn name(world: &World, seat: Option<usize>) -> Row {
    fn stored(settings: &mut Settings, seat: Option<usize>) -> &mut String {
        match seat {
            Some(seat) => &mut settings.players[seat].name,
            None => &mut settings.name,
        }
    }
    let next = move |settings: &mut Settings, step: i32| {
        let name = stored(settings, seat);
        // A name that was typed is not lost to a stray press.
        if let Some(at) = CALL_SIGNS.iter().position(|sign| sign == name) {
            *name = CALL_SIGNS[turned(at, step, CALL_SIGNS.len())].into();
        }
    };
    let typing = move |world: &mut World, letter: Option<char>| {
        let name = stored(world.resource_mut::<Settings>().into_inner(), seat);
        match letter {
            Some(letter) => name.extend((name.chars().count() < MAX_NAME_LENGTH).then_some(letter)),
            None => *name = name.chars().take(name.chars().count().saturating_sub(1)).collect(),
        }
    };
    let row = Row::choice("Name", world.resource::<Settings>().name_of(seat), next);
    row.with_typing(typing)
        .with_help("Type it, or pick one. It goes into the results and the records.")
}

pub(super) fn seat(world: &World, seat: usize) -> Vec<Row> {
    let leave = Row::button("Leave", move |world| {
        let party = &mut world.resource_mut::<JoinedPlayers>().into_inner().0;
        if seat < party.len() {
            party.remove(seat);
            // Those after it move up, with their choices.
            world.resource_mut::<Settings>().players[seat..].rotate_left(1);
        }
        world.resource_mut::<Menu>().back();
    });
    let own = Some(seat);
    vec![
        name(world, own),
        setup::car(world, own),
        setup::browse(own),
        setup::garage(world, own),
        setup::gearbox(world, own),
        leave,
        Row::back("Back"),
    ]
}
